/* mcam_set_line_hook: which lines of scripts run. */
#include "api/runtime.h"
#include "script/load/mod_state.h"

/* Most lines are in the same file as the one before. */
static const Source *find_source(const SourceList *present, const char *path, uint32_t *latest)
{
    for (uint32_t i = 0; i < present->count; i++) {
        const uint32_t index = (*latest + i) % present->count;
        if (strcmp(present->items[index]->path, path) == 0) {
            *latest = index;
            return present->items[index];
        }
    }
    return NULL;
}

static void tell_host(void *user, const char *path, uint32_t line)
{
    mcam_runtime *runtime = user;
    HostCallbacks *host = &runtime->host;
    const Source *source = find_source(&runtime->scripts.sources.present, path, &host->line_source);
    const SourceVersion *version = source_version(source);
    if (version) {
        const mcam_line_info info = {sizeof info, line, path, source->mod->name.text, version->text, version->length};
        host->depth++;
        host->line_hook(host->line_user, &info);
        host->depth--;
    }
}

mcam_status mcam_set_line_hook(mcam_runtime *runtime, mcam_line_fn *hook, void *user)
{
    REQUIRE_RUNTIME(runtime);
    Scripts *scripts = &runtime->scripts;
    runtime->host.line_hook = hook;
    runtime->host.line_user = user;
    scripts->line_watcher = (LineWatcher){hook ? tell_host : NULL, runtime};
    for (uint32_t i = 0; i < scripts->mod_states.count; i++) {
        if (scripts->mod_states.items[i]) {
            sandbox_watch_lines(scripts->mod_states.items[i]->sandbox, scripts->line_watcher);
        }
    }
    return MCAM_OK;
}
