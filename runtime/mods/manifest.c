#include "mods/manifest.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_LIST = 256 };

typedef struct ManifestReader {
    Manifest *manifest;
    const Allocator *allocator;
    const char *path;
    Error *error;
} ManifestReader;

PRINTF_LIKE(3) static bool fail(const ManifestReader *reader, const mcam_value *value, const char *format, ...)
{
    char cause[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_set(reader->error, MCAM_ERROR_SCRIPT, "%s:%d: %s", reader->path, value->line > 0 ? value->line : 1, cause);
    return false;
}

static bool fail_no_memory(const ManifestReader *reader)
{
    error_no_memory(reader->error);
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
static bool check_keys(const ManifestReader *reader, const mcam_value *table, const char *what, const char *const *keys,
                       size_t strings)
{
    for (uint32_t i = 0; i < table->as.table.count; i++) {
        const mcam_value *entry = &table->as.table.entries[i];
        if (!entry->key) {
            return fail(reader, entry, "each entry of %s needs a key, such as %s = \"...\"", what, keys[0]);
        }
        size_t index = 0;
        while (keys[index] && strcmp(keys[index], entry->key) != 0) {
            index++;
        }
        if (!keys[index]) {
            Suggestion suggestion;
            suggestion_begin(&suggestion, entry->key);
            suggestion_offer_all(&suggestion, keys);
            return fail(reader, entry, "%s has no key '%s'%s", what, entry->key, suggestion_hint(&suggestion));
        }
        if (index < strings && entry->type != MCAM_STRING) {
            return fail(reader, entry, "'%s' must be a string in quotes, not %s", entry->key, value_type_name(entry));
        }
    }
    return true;
}

static bool read_name(const ManifestReader *reader, const mcam_value *name)
{
    if (!name || name->type != MCAM_STRING) {
        return true;
    }
    const char *fault = manifest_name_fault(name->as.string);
    reader->manifest->name = fault ? NULL : name->as.string;
    return !fault || fail(reader, name, "a mod's name %s", fault);
}

static bool read_api(const ManifestReader *reader, const mcam_value *api)
{
    if (!api) {
        return true;
    }
    if (api->type != MCAM_NUMBER || api->as.number < 1 || api->as.number != floor(api->as.number)) {
        return fail(reader, api, "'api' must be a whole number, such as %d", MCAM_SCRIPT_API);
    }
    const char *name = reader->manifest->name;
    return api->as.number <= MCAM_SCRIPT_API ||
           fail(reader, api, "%s%s%s needs api %.0f, but 'base' has api %d; it needs a newer mooncam",
                name ? "mod '" : "this mod", name ? name : "", name ? "'" : "", api->as.number, MCAM_SCRIPT_API);
}

static bool read_version(const ManifestReader *reader, const mcam_value *version)
{
    if (version && !version_is_valid(version->as.string)) {
        return fail(reader, version, "'%s' is not a version; write one like \"1.2.0\"", version->as.string);
    }
    reader->manifest->version = version ? version->as.string : NULL;
    return true;
}

static bool split_requirement(const char *text, Requirement *requirement)
{
    text += strspn(text, " ");
    size_t length = strcspn(text, "<>=");
    if (length > 0 && text[length] == '=' && strchr("~!", text[length - 1])) {
        length--;
    }
    requirement->range = text + length;
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    char name[MCAM_MAX_NAME + 2];
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    return !manifest_name_fault(name) && name_set(&requirement->name, name) &&
           version_range_is_valid(requirement->range);
}

static bool read_requirements(const ManifestReader *reader, const char *key, RequirementKind kind)
{
    const mcam_value *list = mcam_field(reader->manifest->data, key);
    if (!list) {
        return true;
    }
    if (list->type != MCAM_TABLE || list->as.table.count > MAX_LIST) {
        return fail(reader, list, "'%s' must be a list of up to %d mods, such as { \"y >= 1.2\" }", key, MAX_LIST);
    }
    for (uint32_t i = 0; i < list->as.table.count; i++) {
        const mcam_value *entry = &list->as.table.entries[i];
        if (entry->key || entry->type != MCAM_STRING) {
            return fail(reader, entry, "'%s' must be a list of strings, such as { \"y >= 1.2\" }", key);
        }
        Requirement *requirement = ARRAY_PUSH(reader->allocator, &reader->manifest->requirements);
        if (!requirement) {
            return fail_no_memory(reader);
        }
        *requirement = (Requirement){.kind = kind, .line = entry->line};
        if (!split_requirement(entry->as.string, requirement)) {
            return fail(reader, entry, "cannot read \"%s\"; write \"y\", \"y >= 1.2\" or \"y >= 1.2, < 2\"",
                        entry->as.string);
        }
    }
    return true;
}

static bool read_actions(const ManifestReader *reader, const mcam_value *actions)
{
    static const char *const keys[] = {"key", "button", "help", NULL};
    static const char example[] = "{ swap = { key = \"Q\", button = \"y\", help = \"...\" } }";
    if (!actions) {
        return true;
    }
    if (actions->type != MCAM_TABLE || actions->as.table.count > MAX_LIST) {
        return fail(reader, actions, "'actions' must be a table of up to %d, such as %s", MAX_LIST, example);
    }
    for (uint32_t i = 0; i < actions->as.table.count; i++) {
        const mcam_value *entry = &actions->as.table.entries[i];
        if (!entry->key || entry->type != MCAM_TABLE) {
            return fail(reader, entry, "each action is a table under its name, such as %s", example);
        }
        if (entry->key[0] == '\0' || strlen(entry->key) > MCAM_MAX_NAME) {
            return fail(reader, entry, "an action's name must be 1 to %d bytes long", MCAM_MAX_NAME);
        }
        if (!check_keys(reader, entry, "an action", keys, 3)) {
            return false;
        }
        ModAction *action = ARRAY_PUSH(reader->allocator, &reader->manifest->actions);
        if (!action) {
            return fail_no_memory(reader);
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
    const ManifestReader reader = {manifest, allocator, path, error};
    *manifest = (Manifest){.data = data};
    if (data->type != MCAM_TABLE) {
        fail(&reader, data, "a mod.lua must return a table, such as { name = \"x\", version = \"1.0.0\", api = 1 }");
        return error->status;
    }
    /* The api comes before the keys, since a newer one may have more of them. */
    const bool is_good = read_name(&reader, mcam_field(data, "name")) && read_api(&reader, mcam_field(data, "api")) &&
                         check_keys(&reader, data, "a mod.lua", keys, STRING_KEYS) &&
                         read_version(&reader, mcam_field(data, "version")) &&
                         read_requirements(&reader, "depends", REQUIREMENT_DEPENDS) &&
                         read_requirements(&reader, "optional", REQUIREMENT_OPTIONAL) &&
                         read_requirements(&reader, "conflicts", REQUIREMENT_CONFLICTS) &&
                         read_actions(&reader, mcam_field(data, "actions"));
    return is_good ? MCAM_OK : error->status;
}

void manifest_free(Manifest *manifest, const Allocator *allocator)
{
    memory_free(allocator, manifest->data);
    ARRAY_FREE(allocator, &manifest->requirements);
    ARRAY_FREE(allocator, &manifest->actions);
    *manifest = (Manifest){0};
}
