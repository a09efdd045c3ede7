#include "sim/level/roles.h"

#include <cglm/struct/mat4.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

/* Of a runtime's 64 tags. The rest stay free for the stock scripts and for mods. */
#define MAX_OWN_TAGS 40U
/* How many meshes of one name are compared to find a stand-in's owner, so that the search stays linear. */
#define MAX_NAMESAKES 1024U

#define DIGITS "0123456789"
#define SPACES " \t\r\n"

static const char *const volume_tags[] = {"camera_trigger", "confine", "volume"};
static const char *const other_stock_tags[] = {"rail", "no_climb", "ignore_camera", "passable", "camera_only"};

/* What a name asks for, and the part of it that names the object. */
typedef struct NameHint {
    NodeKind kind;
    Collider collider;
    const char *stem;
    size_t stem_length;
} NameHint;

typedef struct RoleReader {
    Level *level;
    LevelModel *file;
    mcam_tags volume_tags;
} RoleReader;

/* Where Blender's ".001" starts, or else the end. */
static const char *copy_number(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && dot[1] && dot[1 + strspn(dot + 1, DIGITS)] == '\0' ? dot : name + strlen(name);
}

static size_t length_without(const char *text, size_t length, const char *trailing)
{
    while (length > 0 && strchr(trailing, text[length - 1])) {
        length--;
    }
    return length;
}

static NameHint read_name(const char *name)
{
    static const char *const unreal_prefixes[] = {"UCX_", "UBX_", "USP_", "UCP_"};
    static const struct {
        const char *word;
        NodeKind kind;
        Collider collider;
    } godot_suffixes[] = {{"colonly", NODE_STAND_IN, COLLIDER_TRIANGLES},
                          {"convcolonly", NODE_STAND_IN, COLLIDER_HULL},
                          {"convcol", NODE_MESH, COLLIDER_HULL},
                          {"col", NODE_MESH, COLLIDER_TRIANGLES},
                          {"noimp", NODE_SKIPPED, COLLIDER_NONE}};
    const size_t end = length_without(name, strlen(name), DIGITS "._ ");
    for (size_t i = 0; i < COUNT_OF(godot_suffixes); i++) {
        const size_t length = strlen(godot_suffixes[i].word);
        char word[16] = "";
        if (end > length && strchr("-_$", name[end - length - 1]) &&
            text_equals_in_any_case(memcpy(word, name + end - length, length), godot_suffixes[i].word)) {
            return (NameHint){godot_suffixes[i].kind, godot_suffixes[i].collider, name, end - length - 1};
        }
    }
    for (size_t i = 0; i < COUNT_OF(unreal_prefixes); i++) {
        if (strncmp(name, unreal_prefixes[i], 4) == 0) {
            return (NameHint){NODE_STAND_IN, COLLIDER_HULLS, name + 4, (size_t)(copy_number(name) - name) - 4};
        }
    }
    return (NameHint){NODE_MESH, COLLIDER_TRIANGLES, name, (size_t)(copy_number(name) - name)};
}

static bool is_among(const char *name, const char *const *names, size_t count)
{
    while (count > 0 && strcmp(names[count - 1], name) != 0) {
        count--;
    }
    return count > 0;
}

/* The tag with a meaning of mooncam's that is spelt so in any case, or null. */
static const char *known_tag(const char *name)
{
    const char *known = text_equals_in_any_case(name, "gravity") ? "gravity" : NULL;
    for (size_t i = 0; i < COUNT_OF(volume_tags); i++) {
        known = text_equals_in_any_case(name, volume_tags[i]) ? volume_tags[i] : known;
    }
    for (size_t i = 0; i < COUNT_OF(other_stock_tags); i++) {
        known = text_equals_in_any_case(name, other_stock_tags[i]) ? other_stock_tags[i] : known;
    }
    return known;
}

/* Zero, with a warning, for a tag that cannot be had. */
static mcam_tags find_tag(RoleReader *reader, const NodeRole *role, const char *name)
{
    static const char *const often_misspelt[] = {"camera_trigger", "ignore_camera", "camera_only"};
    Level *level = reader->level;
    const char *path = reader->file->path;
    const json_t *known = json_object_get(reader->file->tag_bits, name);
    if (known) {
        return (mcam_tags)json_integer_value(known);
    }
    const bool is_stock = is_among(name, volume_tags, COUNT_OF(volume_tags)) ||
                          is_among(name, other_stock_tags, COUNT_OF(other_stock_tags));
    const bool is_new = !is_stock && !json_object_get(level->file_tags, name);
    mcam_tags tag = 0;
    if (is_new && json_object_size(level->file_tags) >= MAX_OWN_TAGS) {
        level_warn(level, path, 0, "'%s' loses the tag '%s': mesh files may add %u names", role->name, name,
                   MAX_OWN_TAGS);
    } else if (mcam_tag(level->runtime, name, &tag) != MCAM_OK) {
        level_warn(level, path, 0, "'%s' loses the tag '%s': %s", role->name, name, library_error(level->runtime));
    } else if (is_new) {
        json_object_set_new_nocheck(level->file_tags, name, json_true());
        const char *meant = known_tag(name);
        meant = meant ? meant : mcam_nearest_name(name, often_misspelt, COUNT_OF(often_misspelt));
        if (meant && strcmp(meant, name) != 0) {
            level_warn(level, path, 0, "'%s' has the tag '%s' (did you mean '%s'?)", role->name, name, meant);
        }
    }
    json_object_set_new_nocheck(reader->file->tag_bits, name, json_integer((json_int_t)tag));
    reader->volume_tags |= is_among(name, volume_tags, COUNT_OF(volume_tags)) ? tag : 0;
    return tag;
}

/* FBX has no lists, so Blender writes one as the text ['a', 'b']. */
static mcam_tags read_tag_names(RoleReader *reader, const NodeRole *role, const json_t *names)
{
    static const char trimmed[] = SPACES "[]'\"";
    if (!json_is_string(names)) {
        level_warn(reader->level, reader->file->path, 0,
                   "the 'tags' of '%s' must be a list of names, or names with commas between", role->name);
        return 0;
    }
    mcam_tags tags = 0;
    for (const char *rest = json_string_value(names); *rest; rest += *rest == ',') {
        rest += strspn(rest, trimmed);
        const size_t length = strcspn(rest, ",");
        char *name = must_format("%.*s", (int)length_without(rest, length, trimmed), rest);
        tags |= name[0] ? find_tag(reader, role, name) : 0;
        free(name);
        rest += length;
    }
    return tags;
}

static mcam_tags read_tags(RoleReader *reader, const NodeRole *role)
{
    const json_t *value = json_object_get(role->properties, "tags");
    if (!json_is_array(value)) {
        return value && !json_is_null(value) ? read_tag_names(reader, role, value) : 0;
    }
    mcam_tags tags = 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        tags |= read_tag_names(reader, role, json_array_get(value, i));
    }
    return tags;
}

static bool is_empty(const ModelNode *node)
{
    return node->mesh == MODEL_NONE && !node->is_camera && !node->is_light;
}

/* GPU instances and gltfpack's meshes are nameless children. Blender before 3.2 puts a camera or a light in a child
 * named NAME_Orientation. */
static bool stands_for_parent(const ModelNode *node, const ModelNode *parent)
{
    const size_t length = strlen(parent->name);
    const bool is_orientation =
        strncmp(node->name, parent->name, length) == 0 && strcmp(node->name + length, "_Orientation") == 0;
    return node->parent > 0 && is_empty(parent) && !parent->is_bone &&
           (is_orientation || (!node->name[0] && !is_empty(node)));
}

static void count_primitives(const Model *model, const ModelNode *node, bool *has_triangles, bool *has_lines)
{
    for (uint32_t i = 0; node->mesh != MODEL_NONE && i < model->meshes.items[node->mesh].parts.count; i++) {
        const MeshPart *part = &model->meshes.items[node->mesh].parts.items[i];
        *has_triangles = *has_triangles || part->triangle_count > 0;
        *has_lines = *has_lines || part->line_count > 0;
    }
}

static bool has_data(const NodeRole *role)
{
    return json_object_size(role->properties) > (json_object_get(role->properties, "tags") ? 1U : 0U);
}

/* What is known of a node from its relatives. */
typedef struct NodeFamily {
    bool has_children;
    bool is_split; /* a child stands for it */
    bool is_in_skeleton;
} NodeFamily;

static NodeKind kind_of_empty(const RoleReader *reader, const NodeRole *role, NodeFamily family)
{
    if (family.is_split || family.is_in_skeleton) {
        return NODE_UNUSED;
    }
    if (role->tags & reader->volume_tags) {
        return NODE_VOLUME;
    }
    if (text_equals_in_any_case(role->name, "spawn")) {
        return NODE_SPAWN;
    }
    const bool is_marked = role->name[0] || json_object_size(role->properties) > 0;
    return (family.has_children ? has_data(role) : is_marked) ? NODE_POSE : NODE_UNUSED;
}

static void choose_kind(const RoleReader *reader, const ModelNode *node, NodeFamily family, NodeRole *role)
{
    bool has_triangles = false;
    bool has_lines = false;
    count_primitives(reader->file->model, node, &has_triangles, &has_lines);
    if (has_triangles || has_lines) {
        const NameHint hint = read_name(role->name);
        const bool is_volume = (role->tags & reader->volume_tags) != 0;
        role->kind = is_volume ? NODE_VOLUME : (has_triangles ? hint.kind : NODE_PATH);
        role->collider = !is_volume && has_triangles ? hint.collider : COLLIDER_NONE;
    } else if (node->is_camera) {
        role->kind = NODE_POSE;
    } else if (!node->is_light && node->parent != MODEL_NONE) {
        role->kind = kind_of_empty(reader, role, family);
    }
}

/* Of what was likely meant to do something, and does not. */
static void warn_of_slips(const RoleReader *reader, const NodeRole *role, NodeFamily family)
{
    Level *level = reader->level;
    const char *path = reader->file->path;
    const mcam_tags rail = (mcam_tags)json_integer_value(json_object_get(reader->file->tag_bits, "rail"));
    if ((role->tags & rail) && role->kind != NODE_PATH && !family.has_children) {
        level_warn(level, path, 0, "'%s' is tagged rail but is no path, which is a mesh of lines alone%s", role->name,
                   role->collider ? "" : "; in Blender, export Loose Edges");
    }
    if (role->kind == NODE_POSE && read_name(role->name).kind == NODE_STAND_IN) {
        level_warn(level, path, 0, "'%s' is named for collision, but has no mesh to collide with", role->name);
    }
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(role->properties, key, value)
    {
        if (strcmp(key, "tags") != 0 && (text_equals_in_any_case(key, "tags") || text_equals_in_any_case(key, "tag")) &&
            !role->tags) {
            level_warn(level, path, 0, "'%s' has the property '%s' (did you mean 'tags'?)", role->name, key);
        } else if (known_tag(key) && json_is_true(value) && !role->tags) {
            level_warn(level, path, 0, "'%s' has the property '%s' (did you mean tags = \"%s\"?)", role->name, key,
                       known_tag(key));
        } else if (role->collider && strcmp(key, "camera") == 0 && json_is_string(value)) {
            level_warn(level, path, 0, "'%s' names a camera, but is solid; tag it camera_trigger", role->name);
        }
    }
}

static void assign_role(RoleReader *reader, uint32_t index, NodeFamily family)
{
    const ModelNode *nodes = reader->file->model->nodes.items;
    const ModelNode *node = &nodes[index];
    NodeRole *role = &reader->file->roles[index];
    const NodeRole parent = node->parent != MODEL_NONE ? reader->file->roles[node->parent] : (NodeRole){0};
    *role = (NodeRole){.name = node->name, .properties = json_incref(node->properties)};
    if (parent.kind == NODE_SKIPPED || (index > 0 && read_name(node->name).kind == NODE_SKIPPED)) {
        role->kind = NODE_SKIPPED;
        return;
    }
    /* A crate that is parented to a trigger is still a crate. */
    role->tags = read_tags(reader, role);
    role->tags |= parent.tags & ~reader->volume_tags;
    if (node->parent != MODEL_NONE && stands_for_parent(node, &nodes[node->parent])) {
        role->name = nodes[node->parent].name;
        role->tags |= parent.tags;
        json_decref(role->properties);
        role->properties = node->properties ? json_copy(node->properties) : json_incref(parent.properties);
        if (node->properties) {
            json_object_update(role->properties, parent.properties);
        }
    }
    choose_kind(reader, node, family, role);
    warn_of_slips(reader, role, family);
}

static NodeFamily *find_families(const Model *model)
{
    const ModelNode *nodes = model->nodes.items;
    NodeFamily *families = must_allocate(model->nodes.count, sizeof *families);
    for (uint32_t i = 1; i < model->nodes.count; i++) {
        NodeFamily *parent = &families[nodes[i].parent != MODEL_NONE ? nodes[i].parent : 0];
        parent->has_children = true;
        parent->is_split = parent->is_split || stands_for_parent(&nodes[i], &nodes[parent - families]);
        /* An empty on a bone is a socket or the bone's tip, unless it was given properties. */
        families[i].is_in_skeleton =
            nodes[i].is_bone || (parent->is_in_skeleton && json_object_size(nodes[i].properties) == 0);
    }
    return families;
}

/* The drawn meshes by name. Those of one name form a ring, which the table enters where the last search ended. */
typedef struct MeshNames {
    json_t *entries;
    uint32_t *next;
} MeshNames;

static MeshNames list_meshes(const LevelModel *file)
{
    MeshNames names = {json_object(), must_allocate(file->model->nodes.count, sizeof(uint32_t))};
    for (uint32_t i = file->model->nodes.count; i-- > 0;) {
        if (file->roles[i].kind != NODE_MESH) {
            continue;
        }
        const json_t *entry = json_object_get(names.entries, file->roles[i].name);
        const uint32_t last = entry ? (uint32_t)json_integer_value(entry) : i;
        names.next[i] = entry ? names.next[last] : i;
        names.next[last] = i;
        if (!entry) {
            json_object_set_new_nocheck(names.entries, file->roles[i].name, json_integer(i));
        }
    }
    return names;
}

static vec3s centre_of(const Model *model, uint32_t index)
{
    const ModelNode *node = &model->nodes.items[index];
    const Bounds bounds = model->meshes.items[node->mesh].bounds;
    return glms_mat4_mulv3(node->world, glms_vec3_center(bounds.low, bounds.high), 1);
}

static uint32_t nearest_namesake(const Model *model, const MeshNames *names, json_t *entry, uint32_t stand_in)
{
    const vec3s centre = centre_of(model, stand_in);
    const uint32_t start = (uint32_t)json_integer_value(entry);
    uint32_t nearest = start;
    float least = INFINITY;
    uint32_t index = start;
    for (uint32_t tried = 0; tried < MAX_NAMESAKES && (tried == 0 || index != start); tried++) {
        const float distance = glms_vec3_distance2(centre, centre_of(model, index));
        nearest = distance < least ? index : nearest;
        least = fminf(distance, least);
        index = names->next[index];
    }
    json_integer_set(entry, nearest);
    return nearest;
}

/* "UCX_Wall_00.001" is tried as "Wall_00.001", "Wall.001", "Wall_00" and "Wall". */
static json_t *find_namesakes(const MeshNames *names, const char *name)
{
    const NameHint hint = read_name(name);
    const size_t undigited = length_without(hint.stem, hint.stem_length, DIGITS);
    const bool is_numbered = undigited > 0 && undigited < hint.stem_length && hint.stem[undigited - 1] == '_';
    json_t *entry = NULL;
    for (unsigned form = 0; form < 4 && !entry; form++) {
        const size_t length = is_numbered && form % 2 == 1 ? undigited - 1 : hint.stem_length;
        char *candidate = must_format("%.*s%s", (int)length, hint.stem, form < 2 ? copy_number(name) : "");
        entry = candidate[0] ? json_object_get(names->entries, candidate) : NULL;
        free(candidate);
    }
    return entry;
}

/* A mesh of its name beside it comes first, then its parent, then a mesh of its name anywhere. */
static int32_t find_owner(const LevelModel *file, const MeshNames *names, uint32_t stand_in)
{
    const ModelNode *nodes = file->model->nodes.items;
    const int32_t parent = nodes[stand_in].parent;
    json_t *entry = find_namesakes(names, file->roles[stand_in].name);
    const int32_t namesake = entry ? (int32_t)nearest_namesake(file->model, names, entry, stand_in) : MODEL_NONE;
    const bool is_beside = namesake != MODEL_NONE && nodes[namesake].parent == parent;
    return !is_beside && parent != MODEL_NONE && file->roles[parent].kind == NODE_MESH ? parent : namesake;
}

static void match_stand_ins(LevelModel *file)
{
    MeshNames names = {0};
    for (uint32_t i = 0; i < file->model->nodes.count; i++) {
        if (file->roles[i].kind != NODE_STAND_IN) {
            continue;
        }
        names = names.entries ? names : list_meshes(file);
        const int32_t owner = find_owner(file, &names, i);
        if (owner != MODEL_NONE) {
            const char *name = file->roles[owner].name;
            const bool asks_to_collide = name + read_name(name).stem_length != copy_number(name);
            file->roles[owner].collider = asks_to_collide ? file->roles[owner].collider : COLLIDER_NONE;
            file->roles[i].tags |= file->roles[owner].tags;
        }
    }
    json_decref(names.entries);
    free(names.next);
}

/* Copying a spawn in Blender and deleting the first leaves "Spawn.001". Where there are several, they are poses. */
static void find_renamed_spawn(LevelModel *file)
{
    NodeRole *found = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < file->model->nodes.count; i++) {
        NodeRole *role = &file->roles[i];
        char stem[sizeof "spawn"] = "";
        const bool is_empty_pose = role->kind == NODE_POSE && !file->model->nodes.items[i].is_camera;
        if (role->kind == NODE_SPAWN || (is_empty_pose && copy_number(role->name) - role->name == sizeof stem - 1 &&
                                         text_equals_in_any_case(memcpy(stem, role->name, sizeof stem - 1), "spawn"))) {
            found = role;
            count++;
        }
    }
    if (count == 1) {
        found->kind = NODE_SPAWN;
    }
}

/* A glTF's nodes are +Y up by its standard. Blender's FBX keeps its own axes and turns every object upright. */
static bool has_z_up_nodes(const LevelModel *file, ModelSource source)
{
    if (source.z_up || path_has_extension(source.path, ".gltf") || path_has_extension(source.path, ".glb")) {
        return source.z_up;
    }
    float votes = 0;
    for (uint32_t i = 0; i < file->model->nodes.count; i++) {
        const ModelNode *node = &file->model->nodes.items[i];
        if (file->roles[i].kind != NODE_UNUSED && !node->is_camera) {
            votes += glms_vec3_normalize(glms_vec3(node->world.col[2])).y -
                     glms_vec3_normalize(glms_vec3(node->world.col[1])).y;
        }
    }
    return votes > 0;
}

LevelModel roles_assign(Level *level, const Model *model, ModelSource source)
{
    LevelModel file = {.path = must_copy(source.path),
                       .model = model,
                       .roles = must_allocate(model->nodes.count, sizeof(NodeRole)),
                       .tag_bits = json_object()};
    RoleReader reader = {.level = level, .file = &file};
    NodeFamily *families = find_families(model);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        assign_role(&reader, i, families[i]);
    }
    free(families);
    match_stand_ins(&file);
    find_renamed_spawn(&file);
    file.has_z_up_nodes = has_z_up_nodes(&file, source);
    return file;
}

void roles_free(LevelModel *file)
{
    for (uint32_t i = 0; i < file->model->nodes.count; i++) {
        json_decref(file->roles[i].properties);
    }
    json_decref(file->tag_bits);
    free(file->roles);
    free(file->path);
}
