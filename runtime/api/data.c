/* Data files for the host. */
#include "api/runtime.h"
#include "script/data/plain.h"

/* A level is read outside the frame and may hold 100,000 solids, written out or built by loops. So it gets this many
 * calls' budget, and this many mods' memory. */
enum { DATA_BUDGET_FACTOR = 100, DATA_MEMORY_FACTOR = 10 };

mcam_status mcam_parse_data(mcam_runtime *runtime, const char *name, const char *text, size_t length,
                            const mcam_value **result)
{
    REQUIRE(runtime, name && result && (text || length == 0), "name, text and result must not be null");
    SandboxLimits limits = runtime->limits;
    limits.memory = limits.memory < SIZE_MAX / DATA_MEMORY_FACTOR ? limits.memory * DATA_MEMORY_FACTOR : SIZE_MAX;
    limits.seconds *= DATA_BUDGET_FACTOR;
    limits.instructions =
        limits.instructions < UINT32_MAX / DATA_BUDGET_FACTOR ? limits.instructions * DATA_BUDGET_FACTOR : UINT32_MAX;

    mcam_value *value = NULL;
    const mcam_status status =
        plain_parse(&runtime->allocator, &runtime->log, limits, name, text, length, &value, &runtime->error);
    *result = value;
    return status;
}

void mcam_free_value(mcam_runtime *runtime, const mcam_value *value)
{
    if (runtime) {
        memory_free(&runtime->allocator, value);
    }
}
