#include "script/data/reader.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "math/curve.h"

Reader reader_at(const Reader *reader, const char *key)
{
    Reader deeper = *reader;
    if (key && deeper.depth < MAX_ROUTE) {
        deeper.route[deeper.depth++] = key;
    }
    return deeper;
}

Reader reader_item(const Reader *reader, uint32_t index)
{
    Reader item = *reader;
    if (item.depth > 0 && item.items[item.depth - 1] == 0) {
        item.items[item.depth - 1] = index + 1;
    }
    return item;
}

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

/* The next `key =` or `["key"] =` outside a comment, or null. */
static const char *find_key(const char *text, const char *from, const char *key)
{
    const size_t length = strlen(key);
    for (const char *at = from; *at; at++) {
        if (at[0] == '-' && at[1] == '-') {
            at += strcspn(at, "\n") - 1;
        } else if ((at == text || (!is_name_character(at[-1]) && at[-1] != '.')) && strncmp(at, key, length) == 0) {
            const char *after = at + length + strspn(at + length, "\"'] \t");
            if (after[0] == '=' && after[1] != '=') {
                return at;
            }
        }
    }
    return NULL;
}

/* Past one character or a whole quoted string, and then past any spaces and comments. */
static const char *skip_token(const char *at)
{
    const char *closing = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
    at = closing ? closing + 1 : at + 1;
    while (isspace((unsigned char)*at) || (at[0] == '-' && at[1] == '-')) {
        at += *at == '-' ? strcspn(at, "\n") : 1;
    }
    return at;
}

/* The start of an item, counted from 1, in the table that opens on the line of `from`. Where the list is not written
 * out there, it is `from`. */
static const char *find_item(const char *from, uint32_t place)
{
    const char *opening = from + strcspn(from, "{\n");
    int depth = 0;
    uint32_t seen = 0;
    for (const char *at = opening; *opening == '{' && *at && (depth > 0 || at == opening); at = skip_token(at)) {
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        if ((at == opening || (*at == ',' && depth == 1)) && ++seen == place) {
            return skip_token(at);
        }
    }
    return from;
}

/* The comma or bracket after the item that starts at `item`. */
static const char *find_item_end(const char *item)
{
    const char *at = item;
    for (int depth = 0; *at && (depth > 0 || !strchr(",})", *at)); at = skip_token(at)) {
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
    }
    return at;
}

/* A table does not know where its keys were written, so the text is searched for each key of the route in turn, first
 * from where the script's constructor is called. An item that lacks the key, as one that a function makes does, is
 * itself the place. */
int reader_line(const Reader *reader)
{
    const char *constructor = strstr(reader->text, "return mooncam.");
    const char *at = constructor ? constructor : reader->text;
    const char *item_end = NULL;
    for (uint32_t i = 0; i < reader->depth; i++) {
        const char *found = find_key(reader->text, at, reader->route[i]);
        if (item_end && (!found || found > item_end)) {
            break;
        }
        found = found ? found : find_key(reader->text, reader->text, reader->route[i]);
        at = found ? found : at;
        if (found && reader->items[i] > 0) {
            at = find_item(found, reader->items[i]);
            item_end = at != found ? find_item_end(at) : item_end;
        }
    }
    int line = 1;
    for (const char *character = reader->text; character < at; character++) {
        line += *character == '\n';
    }
    return line;
}

static _Noreturn void raise_about(const Reader *place, const Reader *subject, const char *problem)
{
    char name[MESSAGE_CAPACITY / 2] = "";
    for (uint32_t i = 0; i < subject->depth; i++) {
        char item[16] = "";
        if (subject->items[i] > 0) {
            snprintf(item, sizeof item, "[%u]", subject->items[i]);
        }
        const size_t used = strlen(name);
        snprintf(name + used, sizeof name - used, "%s%s%s%s", i > 0 ? "." : "'", subject->route[i], item,
                 i + 1 == subject->depth ? "'" : "");
    }
    if (place->text) {
        sandbox_raise_at(place->lua, place->path, reader_line(place), "%s %s", name[0] ? name : subject->what, problem);
    }
    sandbox_raise(place->lua, "%s%s%s %s", name, name[0] ? " in " : "", subject->what, problem);
}

_Noreturn void reader_fail(const Reader *reader, const char *format, ...)
{
    char problem[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    raise_about(reader, reader, problem);
}

void reader_warn(const Reader *reader, const char *format, ...)
{
    char problem[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    sandbox_warn_at(reader->lua, reader->path, reader_line(reader), problem);
}

_Noreturn void reader_fail_key(const Reader *reader, const char *key, Suggestion *suggestion)
{
    char problem[MESSAGE_CAPACITY];
    snprintf(problem, sizeof problem, "has no key '%.200s'%s", key, suggestion_hint(suggestion));
    const Reader place = reader_at(reader, key);
    raise_about(&place, reader, problem);
}

void reader_check_fields(const Reader *reader, const mcam_value *value)
{
    if (value->type != MCAM_TABLE) {
        reader_fail(reader, "must be a table (got %s)", value_type_name(value));
    }
    if (value->as.table.count > 0 && !value->as.table.entries[0].key) {
        reader_fail(reader, "must have a name for each value, as in { name = value }%s",
                    decimal_comma_hint(value->as.table.entries[0].type == MCAM_NUMBER));
    }
}

void reader_check_list(const Reader *reader, const mcam_value *value)
{
    if (value->type != MCAM_TABLE) {
        reader_fail(reader, "must be a list (got %s)", value_type_name(value));
    }
    const uint32_t count = value->as.table.count;
    if (count > 0 && value->as.table.entries[count - 1].key) {
        reader_fail(reader, "must be a list, with no key such as '%s'", value->as.table.entries[count - 1].key);
    }
}

const Option *option_find(const Option *options, const char *key)
{
    for (; options->key; options++) {
        if (options->key[0] == key[0] && strcmp(options->key, key) == 0) {
            return options;
        }
    }
    return NULL;
}

int reader_choose(const Reader *reader, const mcam_value *value, const char *const *choices)
{
    char listed[MESSAGE_CAPACITY / 2] = "";
    for (int i = 0; choices[i]; i++) {
        if (value->type == MCAM_STRING && strcmp(value->as.string, choices[i]) == 0) {
            return i;
        }
    }
    for (int i = 0; choices[i]; i++) {
        const size_t used = strlen(listed);
        const char *before_last = choices[i + 1] ? ", " : " or ";
        snprintf(listed + used, sizeof listed - used, "%s\"%s\"", i > 0 ? before_last : "", choices[i]);
    }
    Suggestion suggestion;
    suggestion_begin(&suggestion, value->type == MCAM_STRING ? value->as.string : "");
    suggestion_offer_all(&suggestion, choices);
    reader_fail(reader, "must be %s%s", listed, suggestion_hint(&suggestion));
}

static void check_type(const Reader *reader, const mcam_value *value, mcam_value_type type)
{
    if (value->type != type) {
        reader_fail(reader, "must be %s (got %s)", value_type_name(&(mcam_value){.type = type}),
                    value_type_name(value));
    }
}

void reader_read_option(const Reader *reader, const mcam_value *value, const Option *option, void *result)
{
    void *field = (char *)result + option->offset;
    switch (option->type) {
    case OPTION_NUMBER:
        check_type(reader, value, MCAM_NUMBER);
        if (value->as.number > MAX_MAGNITUDE || value->as.number < -MAX_MAGNITUDE ||
            (float)value->as.number < option->min || (float)value->as.number > option->max) {
            reader_fail(reader, "must be from %g to %g (got %g)", option->min, option->max, value->as.number);
        }
        *(float *)field = (float)value->as.number;
        break;
    case OPTION_BOOLEAN:
        check_type(reader, value, MCAM_BOOLEAN);
        *(bool *)field = value->as.boolean;
        break;
    case OPTION_STRING:
        check_type(reader, value, MCAM_STRING);
        if (strlen(value->as.string) > MCAM_MAX_NAME) {
            reader_fail(reader, "may be no longer than %d bytes", MCAM_MAX_NAME);
        }
        *(const char **)field = value->as.string;
        break;
    case OPTION_CHOICE:
        *(int *)field = reader_choose(reader, value, option->choices);
        break;
    case OPTION_VECTOR:
        if (!vec3_from_value(value, field) || glms_vec3_max(glms_vec3_abs(*(vec3s *)field)) > MAX_MAGNITUDE) {
            reader_fail(reader, "must be a vec3 or a list of three numbers, none over %g", MAX_MAGNITUDE);
        }
        break;
    case OPTION_VALUE:
        *(const mcam_value **)field = value;
        break;
    }
}

void reader_read(const Reader *reader, const mcam_value *table, const Option *options, void *result)
{
    if (!table) {
        return;
    }
    reader_check_fields(reader, table);
    for (uint32_t i = 0; i < table->as.table.count; i++) {
        const mcam_value *entry = &table->as.table.entries[i];
        const Option *option = option_find(options, entry->key);
        if (!option) {
            Suggestion suggestion;
            suggestion_begin(&suggestion, entry->key);
            for (option = options; option->key; option++) {
                suggestion_offer(&suggestion, option->key);
            }
            reader_fail_key(reader, entry->key, &suggestion);
        }
        const Reader field = reader_at(reader, entry->key);
        reader_read_option(&field, entry, option, result);
    }
}
