/* Joins the library to the package's JavaScript, which gives the functions that are marked FROM_JS. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for dladdr */

#include "prelude.h"

#include <dlfcn.h>
#include <math.h>
#include <time.h>

#include "mooncam/mooncam.h"

#define TO_JS(name) __attribute__((export_name(#name)))

FROM_JS(milliseconds) double host_milliseconds(void);
FROM_JS(log) mcam_log_fn host_log;
FROM_JS(list) bool host_list(void *user, const char *path, mcam_entry_fn *found, void *context);
FROM_JS(read) bool host_read(void *user, const char *path, mcam_bytes_fn *found, void *context);
FROM_JS(sweep)
void host_find_hit(void *user, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter, mcam_hit *hit);
FROM_JS(overlap)
uint32_t host_find_contacts(void *user, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                            uint32_t capacity);

TO_JS(connect) void host_connect(mcam_runtime_def *def, bool has_collision)
{
    static const mcam_files files = {.size = sizeof files, .list = host_list, .read = host_read};
    static const mcam_collision collision = {
        .size = sizeof collision, .sweep = host_find_hit, .overlap = host_find_contacts};
    def->log = host_log;
    def->files = &files;
    def->collision = has_collision ? &collision : NULL;
    def->reload = false; /* JavaScript says when it has changed a file */
}

/* Each reading of JavaScript's clock leaves garbage, so a call into a script gets its first few from memory. That is
 * 4,000 instructions. */
enum { FREE_READINGS = 16 };
static int free_readings;

/* These call a pointer to a function, which JavaScript could only do by a slow look in the table. */

TO_JS(run) void host_run(ProtectedFunction *function, struct lua_State *lua, void *context, int depth)
{
    free_readings = depth == 0 ? FREE_READINGS : free_readings;
    function(lua, context);
}

TO_JS(giveEntry) void host_give_entry(mcam_entry_fn *found, void *context, const char *name, bool is_folder)
{
    found(context, name, is_folder);
}

TO_JS(giveBytes) void host_give_bytes(mcam_bytes_fn *found, void *context, const void *bytes, size_t length)
{
    found(context, bytes, length);
}

/* Only scripts' budgets use this. JavaScript cannot tell a thread's own time, so a long gap between two readings is
 * taken for a stall, such as a collection or another process, and counts for little. */
int clock_gettime(clockid_t clock, struct timespec *result)
{
    static const double longest_gap = 0.004; /* seconds */
    static double last_reading;
    static double now = 1;
    (void)clock;
    if (free_readings > 0) {
        free_readings--;
    } else {
        const double reading = host_milliseconds() / 1000;
        now += fmin(reading - last_reading, longest_gap);
        last_reading = reading;
    }
    result->tv_sec = (time_t)now;
    result->tv_nsec = (long)((now - (double)result->tv_sec) * 1e9);
    return 0;
}

/* There is one module, so no address is of another library. */
int dladdr(const void *address, Dl_info *info)
{
    (void)address;
    (void)info;
    return 0;
}
