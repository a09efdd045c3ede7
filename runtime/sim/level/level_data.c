#include "sim/level/level_data.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/level/fields.h"
#include "sim/level/import.h"
#include "sim/skeleton/cast.h"

#define MAX_FILE_BYTES (16U << 20U)
#define MAX_SOLIDS 100000U
#define MAX_NPCS 4096U
#define MAX_STAIR_STEPS 1000U

#define STAIR_RISE 0.18F /* metres, when the steps are not counted */
#define NPC_COLOUR 0x6F8FB0U
#define NPC_SPEED 1.2F

typedef enum SolidShape {
    SHAPE_BOX,
    SHAPE_RAMP,
    SHAPE_STAIRS,
    SHAPE_CYLINDER,
    SHAPE_SPHERE,
    SHAPE_ROCK,
    SHAPE_MESH,
    SHAPE_COUNT
} SolidShape;

/* The shapes come first, in their order. */
static const char *const solid_keys[] = {"box",  "ramp", "stairs", "cylinder", "sphere", "rock",    "mesh",
                                         "at",   "yaw",  "pitch",  "roll",     "scale",  "z_up",    "steps",
                                         "seed", "name", "tags",   "colour",   "travel", "explodes"};

static bool find_shape(const Fields *fields, SolidShape *result)
{
    int count = 0;
    for (SolidShape shape = 0; shape < SHAPE_COUNT; shape++) {
        if (mcam_field(fields->table, solid_keys[shape])) {
            *result = shape;
            count++;
        }
    }
    return count == 1 ||
           fields_refuse(fields, NULL,
                         "a solid needs exactly one of box, ramp, stairs, cylinder, sphere, rock or mesh");
}

/* Refuses a key where it would do nothing. */
static bool only_for(const Fields *fields, const char *key, bool applies, const char *what)
{
    const mcam_value *value = mcam_field(fields->table, key);
    return !value || applies || fields_refuse(fields, value, "'%s' is only for %s", key, what);
}

static bool check_shape_keys(const Fields *fields, SolidShape shape)
{
    return only_for(fields, "steps", shape == SHAPE_STAIRS, "stairs") &&
           only_for(fields, "seed", shape == SHAPE_ROCK, "a rock") &&
           only_for(fields, "z_up", shape == SHAPE_MESH, "a mesh");
}

static bool read_mesh(LevelImports *imports, const Fields *fields, float scale, const Solid *solid)
{
    const mcam_value *name = mcam_field(fields->table, "mesh");
    bool z_up = false;
    if (name->type != MCAM_STRING || name->as.string[0] == '\0') {
        return fields_refuse(fields, name, "'mesh' must be a file's path, in quotes");
    }
    if (!field_flag(fields, "z_up", &z_up)) {
        return false;
    }
    char *path = path_beside(fields->path, name->as.string);
    const LevelSource source = {.path = path, .scale = mcam_field(fields->table, "scale") ? scale : 0, .z_up = z_up};
    Fault cause;
    const bool loaded = imports_place(imports, source, solid, &cause);
    free(path);
    return loaded || fields_refuse(fields, name, "%s", cause.text);
}

static bool read_shape(const Fields *fields, SolidShape shape, float scale, Solid *solid)
{
    vec3s size = glms_vec3_one();
    if (!field_size(fields, solid_keys[shape], &size)) {
        return false;
    }
    size = glms_vec3_scale(size, scale);
    if (glms_vec3_max(size) > WORLD_REACH) {
        return fields_refuse(fields, NULL, "the solid is over the limit of 1,000 km");
    }
    uint32_t steps = (uint32_t)glm_clamp(roundf(size.y / STAIR_RISE), 1, MAX_STAIR_STEPS);
    uint32_t seed = 1;
    if (!field_whole(fields, "steps", 1, MAX_STAIR_STEPS, &steps) ||
        !field_whole(fields, "seed", 0, UINT32_MAX, &seed)) {
        return false;
    }
    switch (shape) {
    case SHAPE_RAMP:
        solid->mesh = mesh_ramp(size);
        break;
    case SHAPE_STAIRS:
        solid->mesh = mesh_stairs(size, steps);
        break;
    case SHAPE_CYLINDER:
        solid->mesh = mesh_cylinder(size);
        break;
    case SHAPE_SPHERE:
        solid->mesh = mesh_sphere(size);
        break;
    case SHAPE_ROCK:
        solid->mesh = mesh_rock(size, seed);
        break;
    default:
        solid->mesh = mesh_box(size);
        solid->box = size;
    }
    solid->is_drawn = true;
    solid->round = shape == SHAPE_CYLINDER || shape == SHAPE_SPHERE;
    return true;
}

static bool read_travel(const Fields *solid_fields, Solid *solid)
{
    static const char *const keys[] = {"by", "turn", "hinge", "time", "wait"};
    const Fields fields = fields_within(solid_fields, mcam_field(solid_fields->table, "travel"), "'travel'");
    if (!fields.table) {
        return true;
    }
    Travel *travel = &solid->travel;
    *travel = (Travel){.hinge = solid->rest.position, .time = 3, .wait = 1};
    solid->moves = true;
    return fields_check(&fields, keys, COUNT_OF(keys)) && field_vector(&fields, "by", &travel->by) &&
           field_number(&fields, "turn", -36000, 36000, &travel->turn) &&
           field_vector(&fields, "hinge", &travel->hinge) && field_number(&fields, "time", 0.1, 86400, &travel->time) &&
           field_number(&fields, "wait", 0, 86400, &travel->wait);
}

static bool read_solid(LevelImports *imports, const Fields *fields, Solid *solid)
{
    Level *level = imports->level;
    SolidShape shape = SHAPE_BOX;
    mcam_angles angles = {0};
    float scale = 1;
    const char *name = NULL; /* for the reader of the file alone */
    solid->colour = SOLID_COLOUR;
    const bool read = fields_check(fields, solid_keys, COUNT_OF(solid_keys)) && find_shape(fields, &shape) &&
                      check_shape_keys(fields, shape) && field_vector(fields, "at", &solid->rest.position) &&
                      field_angles(fields, &angles) &&
                      field_number(fields, "scale", LEVEL_MIN_SCALE, LEVEL_MAX_SCALE, &scale) &&
                      field_name(fields, "name", &name) && field_colour(fields, &solid->colour) &&
                      field_tags(fields, level->runtime, &solid->tags) && read_travel(fields, solid) &&
                      field_number(fields, "explodes", 0, 1000, &solid->explosive.reach);
    solid->rest.rotation = rotation_of(angles);
    if (!read) {
        return false;
    }
    if (shape == SHAPE_MESH) {
        return read_mesh(imports, fields, scale, solid);
    }
    return read_shape(fields, shape, scale, solid) &&
           (level_hold_mesh(level, level_add_solid(level, solid), solid->mesh) ||
            fields_refuse(fields, NULL, "the level is over the limit of 20 million triangles"));
}

static bool read_solids(Level *level, const Fields *file)
{
    const mcam_value *items = NULL;
    uint32_t count = 0;
    LevelImports imports = {.level = level};
    bool is_read = field_list(file, "solids", MAX_SOLIDS, &items, &count);
    for (uint32_t i = 0; is_read && i < count; i++) {
        const Fields fields = fields_within(file, &items[i], "a solid");
        is_read = read_solid(&imports, &fields, &(Solid){0});
    }
    imports_free(&imports);
    return is_read;
}

static bool read_npc(Level *level, const Fields *fields, NpcDef *npc)
{
    static const char *const keys[] = {"at", "name", "yaw", "tags", "colour", "patrol", "speed", "character"};
    *npc = (NpcDef){.name = "npc", .tags = MCAM_TAG_PAWN, .speed = NPC_SPEED};
    npc->tag_names = mcam_field(fields->table, "tags");
    const bool is_read =
        fields_check(fields, keys, COUNT_OF(keys)) && field_name(fields, "name", &npc->name) &&
        field_vector(fields, "at", &npc->position) && field_number(fields, "yaw", -1e6, 1e6, &npc->yaw) &&
        field_tags(fields, level->runtime, &npc->tags) &&
        field_points(fields, "patrol", 1, &npc->patrol, &npc->patrol_count) &&
        field_number(fields, "speed", 0, 20, &npc->speed) && cast_read_field(level, fields, &npc->character);
    npc->colour = character_skeleton(npc->character) ? NO_TINT : NPC_COLOUR;
    return is_read && field_colour(fields, &npc->colour);
}

static bool read_npcs(Level *level, const Fields *file)
{
    const mcam_value *items = NULL;
    if (!field_list(file, "npcs", MAX_NPCS, &items, &level->npc_count)) {
        return false;
    }
    level->npcs = must_allocate(level->npc_count, sizeof *level->npcs);
    for (uint32_t i = 0; i < level->npc_count; i++) {
        const Fields fields = fields_within(file, &items[i], "an NPC");
        if (!read_npc(level, &fields, &level->npcs[i])) {
            return false;
        }
    }
    return true;
}

static bool read_marker_path(const Fields *fields, mcam_marker_def *def)
{
    vec3s *points = NULL;
    const bool read = field_points(fields, "path", 2, &points, &def->point_count);
    if (read && points) {
        mcam_vec3 *own = must_allocate(def->point_count, sizeof *own);
        for (uint32_t i = 0; i < def->point_count; i++) {
            own[i] = vec3_to_public(points[i]);
        }
        def->points = own;
        def->kind = MCAM_MARKER_PATH;
    }
    free(points);
    return read;
}

static bool check_marker_keys(const Fields *fields, bool is_path)
{
    static const char *const placing[] = {"at", "yaw", "pitch", "roll"};
    for (size_t i = 0; i < COUNT_OF(placing); i++) {
        if (!only_for(fields, placing[i], !is_path, "a pose or a volume; a path's points are places in the level")) {
            return false;
        }
    }
    return only_for(fields, "closed", is_path, "a path");
}

static bool read_marker(mcam_runtime *runtime, const Fields *fields, LevelMarker *marker)
{
    static const char *const keys[] = {"at", "name", "yaw", "pitch", "roll", "box", "path", "closed", "tags", "data"};
    vec3s position = glms_vec3_zero();
    vec3s size = glms_vec3_zero();
    mcam_marker_def *def = &marker->def;
    marker->tag_names = mcam_field(fields->table, "tags");
    *def = mcam_default_marker_def();
    def->kind = mcam_field(fields->table, "box") ? MCAM_MARKER_VOLUME : MCAM_MARKER_POSE;
    def->data = mcam_field(fields->table, "data");
    if (!fields_check(fields, keys, COUNT_OF(keys)) || !field_name(fields, "name", &def->name) ||
        !field_vector(fields, "at", &position) || !field_angles(fields, &def->rotation) ||
        !field_size(fields, "box", &size) || !read_marker_path(fields, def) ||
        !field_flag(fields, "closed", &def->closed) || !field_tags(fields, runtime, &def->tags)) {
        return false;
    }
    def->position = vec3_to_public(position);
    def->half_size = vec3_to_public(glms_vec3_scale(size, 0.5F));
    if (def->points && size.x > 0) {
        return fields_refuse(fields, NULL, "a marker has a 'box' or a 'path', not both");
    }
    if (!check_marker_keys(fields, def->points != NULL)) {
        return false;
    }
    return !def->data || def->data->type == MCAM_TABLE || fields_refuse(fields, def->data, "'data' must be a table");
}

bool level_read_markers(mcam_runtime *runtime, const Fields *file, LevelMarker **markers, uint32_t *count)
{
    const mcam_value *items = NULL;
    if (!field_list(file, "markers", LEVEL_MAX_MARKERS, &items, count)) {
        return false;
    }
    *markers = must_allocate(*count, sizeof **markers);
    for (uint32_t i = 0; i < *count; i++) {
        const Fields fields = fields_within(file, &items[i], "a marker");
        if (!read_marker(runtime, &fields, &(*markers)[i])) {
            return false;
        }
    }
    return true;
}

static bool read_spawn(Level *level, const Fields *file)
{
    static const char *const keys[] = {"at", "yaw"};
    const Fields fields = fields_within(file, mcam_field(file->table, "spawn"), "'spawn'");
    level->has_spawn = fields.table != NULL;
    return !fields.table ||
           (fields_check(&fields, keys, COUNT_OF(keys)) && field_vector(&fields, "at", &level->spawn) &&
            field_number(&fields, "yaw", -1e6, 1e6, &level->spawn_yaw));
}

bool level_parse_file(mcam_runtime *runtime, const char *path, const char *what, const mcam_value **result,
                      Fault *fault)
{
    FILE *file = file_open(path, what, fault);
    if (!file) {
        return false;
    }
    char *text = must_resize(NULL, MAX_FILE_BYTES + 1, 1);
    const size_t length = fread(text, 1, MAX_FILE_BYTES + 1, file);
    bool parsed = false;
    if (ferror(file)) {
        fault_at(fault, path, 0, "cannot read the %s: %s", what, strerror(errno));
    } else if (length > MAX_FILE_BYTES) {
        fault_at(fault, path, 0, "the %s is over the limit of 16 MiB; put large geometry in a mesh file", what);
    } else {
        parsed = mcam_parse_data(runtime, path, text, length, result) == MCAM_OK ||
                 fault_set(fault, "%s", library_error(runtime));
    }
    free(text);
    fclose(file);
    return parsed;
}

bool level_read_data(Level *level, Fault *fault)
{
    static const char *const keys[] = {"solids", "spawn", "npcs", "markers", "character"};
    if (!level_parse_file(level->runtime, level->source.path, "level", &level->data, fault)) {
        return false;
    }
    if (!level->data || level->data->type != MCAM_TABLE) {
        return fault_at(fault, level->source.path, 1, "a level must return a table, such as { solids = { ... } }");
    }
    const Fields file = {level->source.path, level->data, "a level", fault};
    /* Solids come last, so that the file's own spawn, names and tags come before any that its meshes bring. */
    return fields_check(&file, keys, COUNT_OF(keys)) && read_spawn(level, &file) &&
           (level->source.character || cast_read_field(level, &file, &level->character)) && read_npcs(level, &file) &&
           level_read_markers(level->runtime, &file, &level->markers, &level->marker_count) &&
           read_solids(level, &file);
}
