/* The calls of mooncam/value.h that need no runtime. The command shares the rest of core/, and takes these from the
 * library like any host. */
#include <string.h>

#include "core/message.h"
#include "mooncam/value.h"

mcam_value mcam_boolean(const char *key, bool boolean)
{
    return (mcam_value){.type = MCAM_BOOLEAN, .key = key, .as.boolean = boolean};
}

mcam_value mcam_number(const char *key, double number)
{
    return (mcam_value){.type = MCAM_NUMBER, .key = key, .as.number = number};
}

mcam_value mcam_string(const char *key, const char *string)
{
    return (mcam_value){.type = MCAM_STRING, .key = key, .as.string = string};
}

mcam_value mcam_vector(const char *key, mcam_vec3 vector)
{
    return (mcam_value){.type = MCAM_VECTOR, .key = key, .as.vector = vector};
}

mcam_value mcam_table(const char *key, const mcam_value *entries, uint32_t count)
{
    return (mcam_value){.type = MCAM_TABLE, .key = key, .as.table = {entries, count}};
}

const mcam_value *mcam_field(const mcam_value *table, const char *key)
{
    if (!table || !key || table->type != MCAM_TABLE || !table->as.table.entries) {
        return NULL;
    }
    for (uint32_t i = 0; i < table->as.table.count; i++) {
        const mcam_value *entry = &table->as.table.entries[i];
        if (entry->key && strcmp(entry->key, key) == 0) {
            return entry;
        }
    }
    return NULL;
}

const char *mcam_nearest_name(const char *wrong, const char *const *names, size_t count)
{
    if (!wrong || !names) {
        return NULL;
    }
    const char *best = NULL;
    Suggestion suggestion;
    suggestion_begin(&suggestion, wrong);
    for (size_t i = 0; i < count; i++) {
        best = names[i] && suggestion_offer(&suggestion, names[i]) ? names[i] : best;
    }
    return best;
}
