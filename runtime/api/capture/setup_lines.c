/* The lines of what a host seldom changes: mods, params, the aspect, and the actors that a camera is told of. */
#include "api/capture/lines.h"
#include "core/script_kind.h"
#include "math/random.h"

static void add_mod(LineWriter *writer, const Mod *mod)
{
    const Library *library = writer->runtime->library;
    FilePath path;
    json_add_word(writer->json, NULL, "{");
    json_add_string(writer->json, "name", mod->name.text);
    json_add_string(writer->json, "path",
                    library_is_on_disk(library) && disk_resolve(mod->path, path.text) ? path.text : NULL);
    json_add_boolean(writer->json, "reloads", library_reloads(library));
    text_add(writer->json, "}");
}

static void add_mods(LineWriter *writer)
{
    const Library *library = writer->runtime->library;
    uint64_t digest = 1 + library_reloads(library);
    const Mod *mod = NULL;
    for (uint32_t i = 0; (mod = library_mod(library, i)) != NULL && mod->loaded; i++) {
        digest = random_branch(random_branch(digest, mod->id), mod->digest);
    }
    if (digest == writer->setup->mods) {
        return;
    }
    writer->setup->mods = digest;
    open_cue(writer, "host");
    json_add_word(writer->json, "mods", "[");
    for (uint32_t i = 0; (mod = library_mod(library, i)) != NULL && mod->loaded; i++) {
        if (mod->path[0]) {
            add_mod(writer, mod);
        }
    }
    close_line(writer, "]}");
}

static const Override *find_like(const Overrides *overrides, const Override *override)
{
    for (uint32_t i = 0; i < overrides->count; i++) {
        if (override_is_like(&overrides->items[i], override)) {
            return &overrides->items[i];
        }
    }
    return NULL;
}

/* What the host has set, and what it has tuned and not saved, with one value for each name. */
static bool gather_params(const Camera *camera, const Allocator *allocator, Overrides *all)
{
    const Scripts *scripts = camera->scripts.scripts;
    const Overrides *const strongest_first[] = {&camera->scripts.set, &scripts->set, &scripts->tuning.live};
    for (size_t i = 0; i < COUNT_OF(strongest_first); i++) {
        for (uint32_t j = strongest_first[i]->count; j-- > 0;) {
            Override given = strongest_first[i]->items[j];
            given.value = given.value ? given.value : given.was_default;
            given.was_default = NULL;
            const bool counts = given.value && given.mod_id == 0 && !given.is_idle && !find_like(all, &given);
            if (counts && !overrides_add(all, allocator, &given)) {
                return false;
            }
        }
    }
    return true;
}

static void add_param(LineWriter *writer, const Override *param, const mcam_value *value)
{
    const bool is_plain = !sources_name_is_taken(&writer->runtime->scripts.sources, param->kind, param->script.text);
    char name[3 * sizeof(Name)];
    snprintf(name, sizeof name, "%s%s%s.%s", is_plain ? "" : script_kinds[param->kind].plural, is_plain ? "" : "/",
             param->script.text, param->param.text);
    open_cue(writer, "host");
    json_add_word(writer->json, "params", "{");
    json_add_value(writer->json, name, value, MAX_CAPTURED_DEPTH - 1);
    close_line(writer, "}}");
}

static void add_params(LineWriter *writer, const Camera *camera)
{
    WrittenSetup *written = writer->setup;
    if (written->params_version == writer->runtime->scripts.params_version) {
        return;
    }
    written->params_version = writer->runtime->scripts.params_version;
    Overrides now = {0};
    had_memory(writer, gather_params(camera, writer->json->allocator, &now));
    for (uint32_t i = 0; i < written->params.count; i++) {
        if (!find_like(&now, &written->params.items[i])) {
            add_param(writer, &written->params.items[i], &(mcam_value){.type = MCAM_NIL});
        }
    }
    for (uint32_t i = 0; i < now.count; i++) {
        const Override *before = find_like(&written->params, &now.items[i]);
        if (!before || !value_equal(before->value, now.items[i].value)) {
            add_param(writer, &now.items[i], now.items[i].value);
        }
    }
    overrides_free(&written->params, writer->json->allocator);
    written->params = now;
}

static void add_actor(LineWriter *writer, const char *key, Id *written, Id actor)
{
    if (!ID_EQUAL(*written, actor)) {
        open_cue(writer, "host");
        add_id(writer->json, key, actor);
        close_line(writer, "}");
        *written = actor;
    }
}

static void add_ignored_actors(LineWriter *writer, const CameraState *camera)
{
    WrittenSetup *written = writer->setup;
    const size_t size = camera->ignored_count * sizeof(Id);
    if (written->ignored_count == camera->ignored_count && memcmp(written->ignored, camera->ignored, size) == 0) {
        return;
    }
    written->ignored_count = camera->ignored_count;
    memcpy(written->ignored, camera->ignored, size);
    open_cue(writer, "host");
    json_add_word(writer->json, "ignored_actors", "[");
    for (uint32_t i = 0; i < camera->ignored_count; i++) {
        add_id(writer->json, NULL, camera->ignored[i]);
    }
    close_line(writer, "]}");
}

void setup_lines_add(LineWriter *writer, const Camera *camera, float aspect, const SubjectInput *subject)
{
    WrittenSetup *written = writer->setup;
    add_mods(writer);
    add_params(writer, camera);
    if (aspect != written->aspect) {
        open_cue(writer, "host");
        json_add_float(writer->json, "aspect", aspect);
        close_line(writer, "}");
        written->aspect = aspect;
    }
    add_actor(writer, "actor", &written->actor, subject->actor);
    add_actor(writer, "safe_actor", &written->safe_actor, subject->safe_actor);
    add_ignored_actors(writer, &camera->state);
}
