/* Stands between the library and each of the host's callbacks, so that a call from inside one can be refused. */
#include "api/runtime.h"

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    HostCallbacks *host = user;
    host->depth++;
    void *result = host->allocator.allocate(host->allocator.user, block, old_size, new_size);
    host->depth--;
    return result;
}

static void write_log(void *user, mcam_log_level level, const char *message)
{
    HostCallbacks *host = user;
    host->depth++;
    host->log.write(host->log.user, level, message);
    host->depth--;
}

static bool list_folder(void *user, const char *path, mcam_entry_fn *found, void *context)
{
    HostCallbacks *host = user;
    host->depth++;
    const bool result = host->files.list(host->files.user, path, found, context);
    host->depth--;
    return result;
}

static bool read_file(void *user, const char *path, mcam_bytes_fn *found, void *context)
{
    HostCallbacks *host = user;
    host->depth++;
    const bool result = host->files.read(host->files.user, path, found, context);
    host->depth--;
    return result;
}

static uint64_t file_version(void *user, const char *path)
{
    HostCallbacks *host = user;
    host->depth++;
    const uint64_t result = host->files.version(host->files.user, path);
    host->depth--;
    return result;
}

static void sweep(void *user, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter, mcam_hit *hit)
{
    HostCallbacks *host = user;
    host->depth++;
    host->collision.sweep(host->collision.user, shape, move, filter, hit);
    host->depth--;
}

static uint32_t overlap(void *user, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                        uint32_t capacity)
{
    HostCallbacks *host = user;
    host->depth++;
    const uint32_t result = host->collision.overlap(host->collision.user, shape, filter, contacts, capacity);
    host->depth--;
    return result;
}

void callbacks_wrap(HostCallbacks *host, mcam_runtime_def *def, mcam_files *files, mcam_collision *collision)
{
    *host = (HostCallbacks){.allocator = {def->allocate, def->allocate_user},
                            .log = {def->log, def->log_user},
                            .files = *files,
                            .collision = *collision};
    def->allocate = allocate;
    def->log = def->log ? write_log : NULL;
    def->allocate_user = def->log_user = host;
    *files = (mcam_files){sizeof *files, host, files->list ? list_folder : NULL, files->read ? read_file : NULL,
                          files->version ? file_version : NULL};
    *collision = (mcam_collision){sizeof *collision, host, sweep, overlap};
    def->files = def->files ? files : NULL;
    def->collision = def->collision ? collision : NULL;
}
