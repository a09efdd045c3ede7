#include "mods/manifest.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_LIST = 256 };

typedef struct ManifestReading {
    Manifest *manifest;
    const Allocator *allocator;
    const char *path;
    Error *error;
} ManifestReading;

PRINTF_LIKE(3) static bool refuse(const ManifestReading *reading, const mcam_value *value, const char *format, ...)
{
    char cause[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_set(reading->error, MCAM_ERROR_SCRIPT, "%s:%d: %s", reading->path, value->line > 0 ? value->line : 1, cause);
    return false;
}

static bool refuse_for_memory(const ManifestReading *reading)
{
    error_no_memory(reading->error);
    return false;
}

const char *manifest_name_fault(const char *name)
{
    const size_t length = strlen(name);
    if (length == 0 || length > MCAM_MAX_NAME) {
        return "must be 1 to 120 bytes long";
    }
    for (const char *letter = name; *letter; letter++) {
        if ((unsigned char)*letter < ' ' || strchr(":/\\<>=", *letter)) {
            return "may hold none of : / \\ < > = and no control character";
        }
    }
    return name[0] == ' ' || name[length - 1] == ' ' ? "may not start or end with a space" : NULL;
}

/* Every entry has one of the keys. The first `strings` of them take strings. */
static bool check_keys(const ManifestReading *reading, const mcam_value *table, const char *what,
                       const char *const *keys, size_t strings)
{
    for (uint32_t i = 0; i < table->as.table.count; i++) {
        const mcam_value *entry = &table->as.table.entries[i];
        if (!entry->key) {
            return refuse(reading, entry, "each entry of %s needs a key, such as %s = \"...\"", what, keys[0]);
        }
        size_t index = 0;
        while (keys[index] && strcmp(keys[index], entry->key) != 0) {
            index++;
        }
        if (!keys[index]) {
            Suggestion suggestion;
            suggestion_begin(&suggestion, entry->key);
            suggestion_offer_all(&suggestion, keys);
            return refuse(reading, entry, "%s has no key '%s'%s", what, entry->key, suggestion_hint(&suggestion));
        }
        if (index < strings && entry->type != MCAM_STRING) {
            return refuse(reading, entry, "'%s' must be a string in quotes, not %s", entry->key,
                          value_type_name(entry));
        }
    }
    return true;
}

static bool read_name(const ManifestReading *reading, const mcam_value *name)
{
    if (!name || name->type != MCAM_STRING) {
        return true;
    }
    const char *fault = manifest_name_fault(name->as.string);
    reading->manifest->name = fault ? NULL : name->as.string;
    return !fault || refuse(reading, name, "a mod's name %s", fault);
}

static bool read_api(const ManifestReading *reading, const mcam_value *api)
{
    if (!api) {
        return true;
    }
    if (api->type != MCAM_NUMBER || api->as.number < 1 || api->as.number != floor(api->as.number)) {
        return refuse(reading, api, "'api' must be a whole number, such as %d", MCAM_SCRIPT_API);
    }
    const char *name = reading->manifest->name;
    return api->as.number <= MCAM_SCRIPT_API ||
           refuse(reading, api, "%s%s%s needs api %.0f, but 'base' has api %d; it needs a newer mooncam",
                  name ? "mod '" : "this mod", name ? name : "", name ? "'" : "", api->as.number, MCAM_SCRIPT_API);
}

static bool read_version(const ManifestReading *reading, const mcam_value *version)
{
    if (version && !version_is_valid(version->as.string)) {
        return refuse(reading, version, "'%s' is not a version; write one like \"1.2.0\"", version->as.string);
    }
    reading->manifest->version = version ? version->as.string : NULL;
    return true;
}

static bool split_requirement(const char *text, Requirement *requirement)
{
    text += strspn(text, " ");
    size_t length = strcspn(text, "<>=");
    if (length > 0 && text[length] == '=' && strchr("~!", text[length - 1])) {
        length--;
    }
    requirement->bounds = text + length;
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    char name[MCAM_MAX_NAME + 2];
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    return !manifest_name_fault(name) && name_set(&requirement->name, name) && bounds_are_valid(requirement->bounds);
}

static bool read_requirements(const ManifestReading *reading, const char *key, Relation relation)
{
    const mcam_value *list = mcam_field(reading->manifest->data, key);
    if (!list) {
        return true;
    }
    if (list->type != MCAM_TABLE || list->as.table.count > MAX_LIST) {
        return refuse(reading, list, "'%s' must be a list of up to %d mods, such as { \"y >= 1.2\" }", key, MAX_LIST);
    }
    for (uint32_t i = 0; i < list->as.table.count; i++) {
        const mcam_value *entry = &list->as.table.entries[i];
        if (entry->key || entry->type != MCAM_STRING) {
            return refuse(reading, entry, "'%s' must be a list of strings, such as { \"y >= 1.2\" }", key);
        }
        Requirement *requirement = ARRAY_PUSH(reading->allocator, &reading->manifest->requirements);
        if (!requirement) {
            return refuse_for_memory(reading);
        }
        *requirement = (Requirement){.relation = relation, .line = entry->line};
        if (!split_requirement(entry->as.string, requirement)) {
            return refuse(reading, entry, "cannot read \"%s\"; write \"y\", \"y >= 1.2\" or \"y >= 1.2, < 2\"",
                          entry->as.string);
        }
    }
    return true;
}

static bool read_actions(const ManifestReading *reading, const mcam_value *actions)
{
    static const char *const keys[] = {"key", "button", "help", NULL};
    static const char example[] = "{ swap = { key = \"Q\", button = \"y\", help = \"...\" } }";
    if (!actions) {
        return true;
    }
    if (actions->type != MCAM_TABLE || actions->as.table.count > MAX_LIST) {
        return refuse(reading, actions, "'actions' must be a table of up to %d, such as %s", MAX_LIST, example);
    }
    for (uint32_t i = 0; i < actions->as.table.count; i++) {
        const mcam_value *entry = &actions->as.table.entries[i];
        if (!entry->key || entry->type != MCAM_TABLE) {
            return refuse(reading, entry, "each action is a table under its name, such as %s", example);
        }
        if (entry->key[0] == '\0' || strlen(entry->key) > MCAM_MAX_NAME) {
            return refuse(reading, entry, "an action's name must be 1 to %d bytes long", MCAM_MAX_NAME);
        }
        if (!check_keys(reading, entry, "an action", keys, 3)) {
            return false;
        }
        ModAction *action = ARRAY_PUSH(reading->allocator, &reading->manifest->actions);
        if (!action) {
            return refuse_for_memory(reading);
        }
        *action = (ModAction){entry->key, value_string(entry, "help", ""), value_string(entry, "key", ""),
                              value_string(entry, "button", "")};
    }
    return true;
}

mcam_status manifest_read(Manifest *manifest, const Allocator *allocator, const char *path, mcam_value *data,
                          Error *error)
{
    enum { STRING_KEYS = 6 };
    static const char *const keys[] = {"name", "version", "description", "author",    "license", "url",
                                       "api",  "depends", "optional",    "conflicts", "actions", NULL};
    const ManifestReading reading = {manifest, allocator, path, error};
    *manifest = (Manifest){.data = data};
    if (data->type != MCAM_TABLE) {
        refuse(&reading, data, "a mod.lua must return a table, such as { name = \"x\", version = \"1.0.0\", api = 1 }");
        return error->status;
    }
    /* The api comes before the keys, since a newer one may have more of them. */
    const bool is_good = read_name(&reading, mcam_field(data, "name")) && read_api(&reading, mcam_field(data, "api")) &&
                         check_keys(&reading, data, "a mod.lua", keys, STRING_KEYS) &&
                         read_version(&reading, mcam_field(data, "version")) &&
                         read_requirements(&reading, "depends", RELATION_DEPENDS) &&
                         read_requirements(&reading, "optional", RELATION_OPTIONAL) &&
                         read_requirements(&reading, "conflicts", RELATION_CONFLICTS) &&
                         read_actions(&reading, mcam_field(data, "actions"));
    return is_good ? MCAM_OK : error->status;
}

void manifest_free(Manifest *manifest, const Allocator *allocator)
{
    memory_free(allocator, manifest->data);
    ARRAY_FREE(allocator, &manifest->requirements);
    ARRAY_FREE(allocator, &manifest->actions);
    *manifest = (Manifest){0};
}
