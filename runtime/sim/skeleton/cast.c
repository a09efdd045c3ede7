#include <stdlib.h>
#include <string.h>

#include "core/value.h"
#include "sim/level/level_data.h"
#include "sim/skeleton/cast_files.h"
#include "sim/skeleton/clips.h"

/* Every node is posed in every frame. */
#define MAX_NODES 2048U

bool is_character_path(const char *text)
{
    static const char *const extensions[] = {".lua", ".glb",   ".gltf",    ".fbx", ".dae", ".obj",  ".vrm", ".x",
                                             ".bvh", ".blend", ".md5mesh", ".iqm", ".b3d", ".ms3d", ".smd"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(text, extensions[i])) {
            return true;
        }
    }
    return false;
}

static Cast *cast_of(Level *level)
{
    if (!level->cast) {
        level->cast = must_allocate(1, sizeof *level->cast);
        level->cast->runtime = level->runtime;
    }
    return level->cast;
}

static char *stem_of(const char *path)
{
    for (const char *slash = strpbrk(path, "/\\"); slash; slash = strpbrk(path, "/\\")) {
        path = slash + 1;
    }
    const char *dot = strrchr(path, '.');
    return must_format("%.*s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path);
}

static Model *load_model(Level *level, const char *path, Fault *fault)
{
    const ModelSource source = {.path = path, .wants = MODEL_SKELETON | (level->source.wants_looks ? MODEL_LOOKS : 0)};
    Model *model = level_load_model(level, source, fault);
    /* The reader takes every file for a level, so one that does not open is described again. */
    FILE *file = model ? NULL : file_open(path, "model", fault);
    if (file) {
        fclose(file);
    }
    if (model && model->nodes.count > MAX_NODES) {
        fault_at(fault, path, 0, "it has %u nodes, over the limit of %u for a character", model->nodes.count,
                 MAX_NODES);
        model_free(model);
        return NULL;
    }
    return model;
}

bool cast_open_file(Level *level, const char *path, CastFile *result, Fault *fault)
{
    Cast *cast = cast_of(level);
    for (uint32_t i = 0; i < cast->files.count; i++) {
        if (is_same_file(cast->files.items[i].path, path)) {
            *result = cast->files.items[i];
            return true;
        }
    }
    *result = (CastFile){0};
    if (path_has_extension(path, ".lua")) {
        level_add_file(level, path);
        if (!level_parse_file(level->runtime, path, "character", &result->data, fault)) {
            return false;
        }
    } else if (!(result->model = load_model(level, path, fault))) {
        return false;
    }
    result->path = must_copy(path);
    result->stem = stem_of(path);
    *MUST_PUSH(&cast->files) = *result;
    return true;
}

bool cast_open_model(Level *level, const Fields *fields, const mcam_value *name, CastFile *result)
{
    if (name->type != MCAM_STRING || name->as.string[0] == '\0' || path_has_extension(name->as.string, ".lua")) {
        return fields_refuse(fields, name, "expected a model's path in quotes, such as \"knight.glb\"");
    }
    char *path = path_beside(fields->path, name->as.string);
    Fault cause;
    const bool opened = cast_open_file(level, path, result, &cause);
    free(path);
    return opened || fields_refuse(fields, name, "%s", cause.text);
}

/* `file` is the model when the table was not written by the user, and else null. */
static bool add_member(Level *level, const Fields *fields, const CastFile *file, const Character **result)
{
    Cast *cast = cast_of(level);
    const CastMember member = {fields->path, file ? NULL : fields->table, NULL};
    for (uint32_t i = 0; i < cast->members.count; i++) {
        const CastMember *known = &cast->members.items[i];
        if (known->path == member.path && value_equal(known->table, member.table)) {
            *result = known->character;
            return true;
        }
    }
    Character *character = must_allocate(1, sizeof *character);
    *MUST_PUSH(&cast->members) = (CastMember){member.path, member.table, character};
    *result = character;
    const mcam_value *name = mcam_field(fields->table, "file");
    CastFile named = {0};
    return (!name || cast_open_model(level, fields, name, &named)) &&
           character_read(level, fields, name ? &named : file, character);
}

bool cast_read_file(Level *level, const char *path, const Character **result, Fault *fault)
{
    CastFile file;
    if (!cast_open_file(level, path, &file, fault)) {
        return false;
    }
    if (!file.model && (!file.data || file.data->type != MCAM_TABLE)) {
        return fault_at(fault, path, 1, "a character must return a table, such as { file = \"knight.glb\" }");
    }
    const mcam_value empty = mcam_table(NULL, NULL, 0);
    const Fields fields = {file.path, file.model ? &empty : file.data, "a character", fault};
    return add_member(level, &fields, file.model ? &file : NULL, result);
}

bool cast_read_field(Level *level, const Fields *fields, const Character **result)
{
    const mcam_value *value = mcam_field(fields->table, "character");
    if (!value || value->type != MCAM_STRING) {
        const Fields own = fields_within(fields, value, "a character");
        return !value || add_member(level, &own, NULL, result);
    }
    char *path = path_beside(fields->path, value->as.string);
    Fault cause;
    const bool read = cast_read_file(level, path, result, &cause);
    free(path);
    return read || fields_refuse(fields, value, "%s", cause.text);
}

const char *cast_note(const Cast *cast, uint32_t index)
{
    return cast && index < cast->notes.count ? cast->notes.items[index] : NULL;
}

static void character_free(Character *character)
{
    for (uint32_t i = 0; i < character->borrowed_clips.count; i++) {
        clip_free_retargeted(character->borrowed_clips.items[i]);
        free(character->borrowed_clips.items[i]);
    }
    ARRAY_FREE(&must_allocator, &character->borrowed_clips);
    ARRAY_FREE(&must_allocator, &character->attachments);
    skeleton_free(&character->skeleton);
    free(character->hidden);
    free(character);
}

void cast_destroy(Cast *cast)
{
    if (!cast) {
        return;
    }
    for (uint32_t i = 0; i < cast->members.count; i++) {
        character_free(cast->members.items[i].character);
    }
    for (uint32_t i = 0; i < cast->files.count; i++) {
        const CastFile *file = &cast->files.items[i];
        if (file->model) {
            model_free(file->model);
        }
        mcam_free_value(cast->runtime, file->data);
        free(file->path);
        free(file->stem);
    }
    for (uint32_t i = 0; i < cast->notes.count; i++) {
        free(cast->notes.items[i]);
    }
    ARRAY_FREE(&must_allocator, &cast->members);
    ARRAY_FREE(&must_allocator, &cast->files);
    ARRAY_FREE(&must_allocator, &cast->notes);
    free(cast);
}
