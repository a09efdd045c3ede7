/* From a montage's poses to a curve for each joint. */
#include "script/define/define.h"

enum { MAX_TRACKS = 256, MAX_KEYS = 4096 };

/* Seconds. */
#define SHORTEST_SPAN 0.001F
#define LONGEST_MONTAGE 3600.0F

typedef struct JointKey {
    float yaw, pitch, roll;
    float right, up, ahead;
} JointKey;

void define_montage_option(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    static const Option options[] = {
        NUMBER_OPTION(Montage, duration, SHORTEST_SPAN, LONGEST_MONTAGE),
        NUMBER_OPTION(Montage, blend_in, 0, LONGEST_MONTAGE),
        NUMBER_OPTION(Montage, blend_out, 0, LONGEST_MONTAGE),
        OPTION(Montage, loop, OPTION_BOOLEAN),
        OPTION(Montage, additive, OPTION_BOOLEAN),
        OPTION(Montage, mirror, OPTION_BOOLEAN),
        OPTION(Montage, slot, OPTION_STRING),
        {0},
    };
    (void)level;
    reader_read_option(reader, value, option_find(options, reader->route[0]), &script->as.montage);
}

void define_mask(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    static const Option weight = {.key = "weight", .type = OPTION_NUMBER, .min = 0, .max = 1};
    (void)level;
    reader_check_fields(reader, value);
    mcam_value *entries = mod_state_allocate(reader->lua, value->as.table.count * sizeof *entries);
    for (uint32_t i = 0; i < value->as.table.count; i++) {
        const Reader joint = reader_at(reader, value->as.table.entries[i].key);
        float checked = 0;
        reader_read_option(&joint, &value->as.table.entries[i], &weight, &checked);
        entries[i] = value->as.table.entries[i];
        entries[i].line = reader_line(&joint);
    }
    script->as.montage.mask = mcam_table(NULL, entries, value->as.table.count);
}

void define_clip(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    (void)level;
    const bool is_withdrawn = value->type == MCAM_BOOLEAN && !value->as.boolean;
    if (!is_withdrawn && (value->type != MCAM_STRING || value->as.string[0] == '\0')) {
        reader_fail(reader, "must be a clip's name in quotes, or false");
    }
    script->as.montage.clip = *value;
    script->as.montage.clip.line = reader_line(reader);
    script->as.montage.clip_path = is_withdrawn ? NULL : reader->path;
}

static void check_key(const Reader *reader, const mcam_value *key, const mcam_value *previous)
{
    const uint32_t count = key->type == MCAM_TABLE ? key->as.table.count : 0;
    const mcam_value *entries = count > 0 ? key->as.table.entries : NULL;
    if (!entries || entries[0].key || entries[0].type != MCAM_NUMBER || (count > 1 && !entries[1].key)) {
        reader_fail(reader, "must be a time and then joints by name, as in { 0.2, head = { yaw = 30 } }");
    }
    const double time = entries[0].as.number;
    if (time < 0 || time > LONGEST_MONTAGE) {
        reader_fail(reader, "must have a time from 0 to %g (got %g)", LONGEST_MONTAGE, time);
    }
    if (previous && time < previous->as.table.entries[0].as.number + SHORTEST_SPAN / 2) {
        reader_fail(reader, "must come later than the key before it (got %g)", time);
    }
}

/* The root's is the first. */
typedef struct Tracks {
    uint32_t count;
    JointTrack items[MAX_TRACKS + 1];
} Tracks;

/* The count when there is none. */
static uint32_t find_track(const Tracks *tracks, const char *joint)
{
    const uint32_t hash = name_hash(joint);
    uint32_t index = 0;
    while (index < tracks->count &&
           (tracks->items[index].hash != hash || strcmp(tracks->items[index].joint, joint) != 0)) {
        index++;
    }
    return index;
}

static JointTrack *track_for(const Reader *reader, Tracks *tracks, const char *joint)
{
    const uint32_t index = find_track(tracks, joint);
    if (index == COUNT_OF(tracks->items)) {
        reader_fail(reader, "may name %d joints, and no more", MAX_TRACKS);
    }
    if (index == tracks->count) {
        tracks->items[tracks->count++] = (JointTrack){.joint = joint, .hash = name_hash(joint)};
    }
    return &tracks->items[index];
}

/* Counts each joint's keys, and gives it room for them. */
static void lay_out_tracks(const Reader *reader, const mcam_value *keys, Tracks *tracks)
{
    size_t total = 0;
    for (uint32_t i = 0; i < keys->as.table.count; i++) {
        const mcam_value *key = &keys->as.table.entries[i];
        const Reader item = reader_item(reader, i);
        check_key(&item, key, i > 0 ? key - 1 : NULL);
        for (uint32_t j = 1; j < key->as.table.count; j++) {
            track_for(reader, tracks, key->as.table.entries[j].key)->count++;
            total++;
        }
    }
    CurveKey *room = mod_state_allocate(reader->lua, 2 * (total + 2 * (size_t)tracks->count) * sizeof(CurveKey));
    for (uint32_t i = 0; i < tracks->count; i++) {
        JointTrack *track = &tracks->items[i];
        track->turns = room + 1;
        room += 2 * ((size_t)track->count + 2);
    }
}

static void read_joint(const Reader *reader, const mcam_value *value, float time, JointTrack *track, uint32_t index)
{
    static const Option options[] = {
        NUMBER_OPTION(JointKey, pitch, -3600, 3600),
        NUMBER_OPTION(JointKey, yaw, -3600, 3600),
        NUMBER_OPTION(JointKey, roll, -3600, 3600),
        NUMBER_OPTION(JointKey, right, -100, 100),
        NUMBER_OPTION(JointKey, up, -100, 100),
        NUMBER_OPTION(JointKey, ahead, -100, 100),
        {0},
    };
    JointKey key = {0};
    reader_read(reader, value, options, &key);
    if ((key.pitch != 0 || key.roll != 0) && strcmp(track->joint, "root") == 0) {
        reader_fail(reader, "can turn by yaw alone; pitch or roll the hips instead");
    }
    CurveKey *moves = track->turns + track->count + 2;
    track->turns[index] = (CurveKey){.at = time, .value = vec3_make(key.yaw, key.pitch, key.roll)};
    moves[index] = (CurveKey){.at = time, .value = vec3_make(key.right, key.up, -key.ahead)};
    if (mcam_field(value, "right") || mcam_field(value, "up") || mcam_field(value, "ahead")) {
        track->moves = moves;
    }
}

void define_keys(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    (void)level;
    reader_check_list(reader, value);
    if (value->as.table.count == 0 || value->as.table.count > MAX_KEYS) {
        reader_fail(reader, "must hold from 1 to %d keys", MAX_KEYS);
    }
    Tracks tracks;
    tracks.count = 0;
    track_for(reader, &tracks, "root");
    lay_out_tracks(reader, value, &tracks);

    Montage *montage = &script->as.montage;
    uint32_t filled[MAX_TRACKS + 1] = {0};
    for (uint32_t i = 0; i < value->as.table.count; i++) {
        const mcam_value *key = &value->as.table.entries[i];
        const Reader item = reader_item(reader, i);
        montage->last_key = (float)key->as.table.entries[0].as.number;
        for (uint32_t j = 1; j < key->as.table.count; j++) {
            const mcam_value *entry = &key->as.table.entries[j];
            const Reader joint = reader_at(&item, entry->key);
            const uint32_t track = find_track(&tracks, entry->key);
            read_joint(&joint, entry, montage->last_key, &tracks.items[track], filled[track]++);
        }
    }
    /* Keys that replace a parent's would never show under its clip. */
    if (montage->clip_path != reader->path) {
        montage->clip = (mcam_value){0};
        montage->clip_path = NULL;
    }
    montage->root = tracks.items[0];
    montage->track_count = tracks.count - 1;
    const size_t size = montage->track_count * sizeof(JointTrack);
    montage->tracks = memcpy(mod_state_allocate(reader->lua, size), tracks.items + 1, size);
}

static const char *other_side(lua_State *lua, const char *joint)
{
    static const char *const sides[] = {"left_", "right_"};
    for (int side = 0; side < 2; side++) {
        const size_t length = strlen(sides[side]);
        if (strncmp(joint, sides[side], length) == 0) {
            const char *other = lua_pushfstring(lua, "%s%s", sides[1 - side], joint + length);
            mod_state_keep(lua);
            return other;
        }
    }
    return joint;
}

static void mirror_track(lua_State *lua, JointTrack *track)
{
    track->joint = other_side(lua, track->joint);
    track->hash = name_hash(track->joint);
    for (uint32_t i = 0; i < track->count; i++) {
        track->turns[i].value = glms_vec3_mul(track->turns[i].value, vec3_make(-1, 1, -1));
        if (track->moves) {
            track->moves[i].value.x *= -1;
        }
    }
}

static void mirror(lua_State *lua, Montage *montage)
{
    if (montage->tracks) {
        mirror_track(lua, &montage->root);
        for (uint32_t i = 0; i < montage->track_count; i++) {
            mirror_track(lua, &montage->tracks[i]);
        }
    }
    mcam_value *mask = (mcam_value *)montage->mask.as.table.entries; /* define_mask's own copy */
    for (uint32_t i = 0; i < montage->mask.as.table.count; i++) {
        mask[i].key = other_side(lua, mask[i].key);
    }
}

void define_finish_montage(const Reader *reader, Montage *montage)
{
    const bool has_clip = montage->clip.type == MCAM_STRING;
    if (!montage->tracks && !has_clip) {
        reader_fail(reader, "needs `keys = { { 0, head = { yaw = 30 } } }`, a `clip`, or a montage that it `extends`");
    }
    if (montage->duration == 0) {
        montage->is_timed_by_clip = has_clip && montage->last_key < SHORTEST_SPAN;
        montage->duration = montage->last_key >= SHORTEST_SPAN ? montage->last_key : 1;
    }
    if (montage->duration < montage->last_key) {
        const Reader duration = reader_at(reader, "duration");
        reader_fail(&duration, "is %g, which ends before the last key, at %g", montage->duration, montage->last_key);
    }
    if (montage->mirror) {
        mirror(reader->lua, montage);
    }
    joint_track_smooth(&montage->root, 0);
    for (uint32_t i = 0; i < montage->track_count; i++) {
        joint_track_smooth(&montage->tracks[i], montage->loop ? montage->duration : 0);
    }
}
