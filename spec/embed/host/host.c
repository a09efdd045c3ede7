#include "host.h"

#include <dirent.h>
#include <stdarg.h>
#include <sys/stat.h>

void fault(Host *host, const char *format, ...)
{
    if (host->heap.refuse_from > 0) {
        fprintf(stderr, "refusing requests %ld to %ld: ", host->heap.refuse_from, host->heap.refuse_to);
    }
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    host->faults++;
}

bool should_retry(Host *host, mcam_status status, const char *call, int tries)
{
    const Heap *heap = &host->heap;
    const bool is_starved = heap->refusals > 0 && heap->refuse_to > heap->refuse_from;
    const bool was_refused = status == MCAM_ERROR_MEMORY && heap->refusals > 0 && (tries == 0 || is_starved);
    host->memory_errors += was_refused;
    host->frame_failed = host->frame_failed || (was_refused && strstr(call, "mcam_update_camera"));
    if (was_refused && host->runtime && !strstr(mcam_last_error(host->runtime), "memory")) {
        fault(host, "%s ran out of memory, but said: %s", call, mcam_last_error(host->runtime));
    }
    if (status != MCAM_OK && !was_refused && !(is_starved && host->memory_errors > 0)) {
        fault(host, "%s gave %d: %s", call, status, mcam_last_error(host->runtime));
    }
    return was_refused && !is_starved;
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    Host *host = user;
    call_from_callback(host);
    Heap *heap = &host->heap;
    max_align_t *start = block ? (max_align_t *)block - 1 : NULL;
    if (start && *(size_t *)start != old_size) {
        fault(host, "a block of %zu bytes was said to have %zu", *(size_t *)start, old_size);
    }
    if (new_size == 0) {
        heap->blocks -= block != NULL;
        free(start);
        return NULL;
    }
    heap->requests++;
    if (heap->requests >= heap->refuse_from && heap->requests <= heap->refuse_to) {
        heap->refusals++;
        return NULL;
    }
    start = realloc(start, sizeof *start + new_size);
    if (!start) {
        abort();
    }
    heap->blocks += block == NULL;
    *(size_t *)start = new_size;
    return start + 1;
}

static void write_log(void *user, mcam_log_level level, const char *message)
{
    Host *host = user;
    call_from_callback(host);
    if (level >= MCAM_LOG_WARNING && (host->heap.refusals == 0 || !strstr(message, "memory"))) {
        fault(host, "the log says: %s", message);
    }
}

/* The host's own files are the disk's under names that start with this, which the disk itself does not know. */
#define ARCHIVE "archive:"

static const char *on_disk(const char *path)
{
    return strncmp(path, ARCHIVE, strlen(ARCHIVE)) == 0 ? path + strlen(ARCHIVE) : "";
}

static bool list_folder(void *user, const char *path, mcam_entry_fn *found, void *context)
{
    call_from_callback(user);
    DIR *folder = opendir(on_disk(path));
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        struct stat status;
        if (entry->d_name[0] != '.' && fstatat(dirfd(folder), entry->d_name, &status, 0) == 0) {
            found(context, entry->d_name, S_ISDIR(status.st_mode));
        }
    }
    closedir(folder);
    return true;
}

static bool read_file(void *user, const char *path, mcam_bytes_fn *found, void *context)
{
    call_from_callback(user);
    FILE *file = fopen(on_disk(path), "rb");
    if (!file) {
        return false;
    }
    char piece[500];
    for (size_t length = 0; (length = fread(piece, 1, sizeof piece, file)) > 0;) {
        found(context, piece, length);
    }
    const bool is_read = !ferror(file);
    fclose(file);
    return is_read;
}

void host_open(Host *host)
{
    const Options *options = &host->options;
    const mcam_collision collision = yard_callbacks(host);
    mcam_files files = mcam_default_files();
    files.user = host;
    files.list = list_folder;
    files.read = read_file;
    mcam_runtime_def def = mcam_default_runtime_def();
    def.allocate = allocate;
    def.log = write_log;
    def.allocate_user = def.log_user = host;
    def.collision = options->callbacks ? &collision : NULL;
    def.files = options->own_files ? &files : NULL;
    def.reload = false;
    def.max_call_seconds = 10;
    if (options->other_axes) {
        def.axes = (mcam_axes){{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100};
    }
    TRY(host, mcam_create_runtime(&def, &host->runtime));
    for (size_t i = 0; i < LENGTH_OF(options->mods) && options->mods[i]; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s%s", options->own_files ? ARCHIVE : "", options->mods[i]);
        TRY(host, mcam_add_mod(host->runtime, path));
    }
    if (!options->callbacks) {
        yard_add_bodies(host);
    }
    mcam_camera_def camera = mcam_default_camera_def();
    camera.mode = options->mode;
    camera.seed = UINT64_C(0xFEDCBA9876543211);
    camera.yaw = 20;
    camera.pitch = -10;
    TRY(host, mcam_create_camera(host->runtime, &camera, &host->camera));
}

void host_close(Host *host)
{
    mcam_destroy_runtime(host->runtime);
    host->runtime = NULL;
    if (host->heap.blocks != 0) {
        fault(host, "%ld blocks were never freed", host->heap.blocks);
    }
}

float length_out(const Host *host, float metres)
{
    return host->options.other_axes ? 100 * metres : metres;
}

mcam_vec3 vector_out(const Host *host, mcam_vec3 vector)
{
    return host->options.other_axes ? (mcam_vec3){-100 * vector.z, 100 * vector.x, 100 * vector.y} : vector;
}

mcam_vec3 vector_in(const Host *host, mcam_vec3 vector)
{
    return host->options.other_axes ? (mcam_vec3){vector.y / 100, vector.z / 100, -vector.x / 100} : vector;
}

mcam_vec3 place_out(const Host *host, mcam_vec3 place)
{
    const mcam_vec3 origin = host->origin;
    return vector_out(host, (mcam_vec3){place.x + origin.x, place.y + origin.y, place.z + origin.z});
}

mcam_vec3 place_in(const Host *host, mcam_vec3 place)
{
    const mcam_vec3 own = vector_in(host, place);
    return (mcam_vec3){own.x - host->origin.x, own.y - host->origin.y, own.z - host->origin.z};
}
