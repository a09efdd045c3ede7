/* Changing the value that a data file returns, with the least change to its text. The old text is read once from start
 * to end, and each stretch is either kept or dropped. Dropping keeps the comments, so none can be lost. */
#include <string.h>

#include "core/lua_text.h"
#include "script/data/plain.h"
#include "script/data/scanner.h"

typedef struct Editor {
    const char *start, *end; /* of the old text */
    const char *done;        /* all before this has been kept or dropped */
    const char *newline;     /* as the old text has it */
    TextBuffer result;
} Editor;

/* One `key = value,` of a table's constructor. */
typedef struct SourceField {
    Token key;
    const char *start, *value_start, *value_end;
    const char *end; /* after its comma; value_end when it has none */
    bool is_constructor;
} SourceField;

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

static const char *line_start(const Editor *editor, const char *place)
{
    while (place > editor->start && place[-1] != '\n') {
        place--;
    }
    return place;
}

static const char *skip_blanks(const Editor *editor, const char *place)
{
    while (place < editor->end && is_blank(*place)) {
        place++;
    }
    return place;
}

static bool starts_its_line(const Editor *editor, const char *place)
{
    return skip_blanks(editor, line_start(editor, place)) == place;
}

static void add_indent_of(Editor *editor, const char *place)
{
    const char *line = line_start(editor, place);
    text_add_bytes(&editor->result, line, (size_t)(skip_blanks(editor, line) - line));
}

static void keep_until(Editor *editor, const char *place)
{
    if (place > editor->done) {
        text_add_bytes(&editor->result, editor->done, (size_t)(place - editor->done));
        editor->done = place;
    }
}

static void drop_until(Editor *editor, const char *place)
{
    Scanner scanner = {editor->done, place, 1};
    for (Token token = scanner_next_or_comment(&scanner); token.length > 0; token = scanner_next_or_comment(&scanner)) {
        if (token_is_comment(token)) {
            text_add_bytes(&editor->result, token.start, token.length);
            text_add(&editor->result, editor->newline);
            add_indent_of(editor, editor->done);
        }
    }
    editor->done = place;
}

/* Adds source from format.h, indented as the line of `place` and by `more`. With no place it goes on one line. */
static void add_lines(Editor *editor, TextBuffer *source, const char *place, const char *more)
{
    text_add_bytes(source, "", 1);
    editor->result.out_of_memory |= source->out_of_memory;
    for (const char *line = source->out_of_memory ? "" : source->chars.items; *line != '\0';) {
        const size_t length = strcspn(line, "\n");
        const bool is_last = line[length] == '\0';
        const char *next = line + length + !is_last;
        next += place ? 0 : strspn(next, " ");
        const bool has_spare_comma = !place && *next == '}';
        text_add_bytes(&editor->result, line, length - has_spare_comma);
        if (!is_last) {
            text_add(&editor->result, place ? editor->newline : " ");
        }
        if (!is_last && place) {
            add_indent_of(editor, place);
            text_add(&editor->result, more);
        }
        line = next;
    }
    text_free(source);
}

static void add_value(Editor *editor, const char *key, const mcam_value *value, const char *place, const char *more)
{
    TextBuffer source = {.allocator = editor->result.allocator};
    if (key) {
        lua_text_key(&source, key);
    }
    lua_text_value(&source, value);
    add_lines(editor, &source, place, more);
}

static int nesting_of(Token token)
{
    return token_is_one_of(token, "{([") - token_is_one_of(token, "})]");
}

/* False at the table's closing brace, where `start` then is. */
static bool next_field(Scanner *scanner, SourceField *field)
{
    const Token first = scanner_next(&(Scanner){scanner->at, scanner->end, 1});
    *field = (SourceField){.start = first.start};
    if (first.length == 0 || token_is(first, "}")) {
        return false;
    }
    field->key = scanner_key(scanner);
    field->value_start = field->value_end = field->end = scanner_next(&(Scanner){scanner->at, scanner->end, 1}).start;
    for (int depth = 0;;) {
        const Token token = scanner_next(scanner);
        if (token.length == 0 || (depth == 0 && token_is_one_of(token, ",;}"))) {
            field->end = token_is_one_of(token, ",;") ? scanner->at : field->value_end;
            scanner->at = field->end;
            return true;
        }
        if (depth == 0) {
            field->is_constructor = token.start == field->value_start && token_is(token, "{");
        }
        depth += nesting_of(token);
        field->value_end = scanner->at;
    }
}

static const mcam_value *find_field(const mcam_value *table, Token key)
{
    for (uint32_t i = 0; key.start && i < table->as.table.count; i++) {
        if (token_is(key, table->as.table.entries[i].key)) {
            return &table->as.table.entries[i];
        }
    }
    return NULL;
}

static bool is_record(const mcam_value *value)
{
    return value && value->type == MCAM_TABLE && (value->as.table.count == 0 || value->as.table.entries[0].key);
}

/* A field that had its lines to itself takes them with it. */
static void remove_field(Editor *editor, const SourceField *field)
{
    keep_until(editor, field->start);
    drop_until(editor, field->end);
    editor->done = skip_blanks(editor, field->end);
    const size_t length = strlen(editor->newline);
    if ((size_t)(editor->end - editor->done) < length || memcmp(editor->done, editor->newline, length) != 0) {
        return;
    }
    uint32_t *count = &editor->result.chars.count;
    while (*count > 0 && is_blank(editor->result.chars.items[*count - 1])) {
        --*count;
    }
    editor->done += *count > 0 && editor->result.chars.items[*count - 1] == '\n' ? length : 0;
}

static uint32_t count_new_fields(const mcam_value *old, const mcam_value *table)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < table->as.table.count; i++) {
        count += !mcam_field(old, table->as.table.entries[i].key);
    }
    return count;
}

/* Adds the fields that `old` lacks, after `last`, the last field that was kept. */
static void add_fields(Editor *editor, const mcam_value *old, const mcam_value *table, const SourceField *last,
                       const char *close)
{
    const bool is_tall = starts_its_line(editor, close);
    const bool follows_last = last->start && starts_its_line(editor, last->start);
    const char *place = follows_last ? last->start : close;
    const char *more = follows_last ? "" : "  ";
    uint32_t left = count_new_fields(old, table);
    for (uint32_t i = 0; i < table->as.table.count; i++) {
        const mcam_value *entry = &table->as.table.entries[i];
        if (mcam_field(old, entry->key)) {
            continue;
        }
        keep_until(editor, is_tall ? line_start(editor, close) : close);
        if (is_tall) {
            add_indent_of(editor, place);
            text_add(&editor->result, more);
        }
        add_value(editor, entry->key, entry, is_tall ? place : NULL, more);
        text_add(&editor->result, --left > 0 || is_tall ? "," : "");
        text_add(&editor->result, is_tall ? editor->newline : " ");
    }
}

static void edit_table(Editor *editor, const char *open, const mcam_value *old, const mcam_value *table);

static void edit_value(Editor *editor, const SourceField *field, const mcam_value *old, const mcam_value *value)
{
    if (value_equal(old, value)) {
        return;
    }
    if (field->is_constructor && is_record(old) && is_record(value) && old->as.table.count > 0) {
        edit_table(editor, field->value_start, old, value);
        return;
    }
    keep_until(editor, field->value_start);
    drop_until(editor, field->value_end);
    const bool is_tall = (field->is_constructor || !field->key.start) && starts_its_line(editor, field->start);
    add_value(editor, NULL, value, is_tall ? field->start : NULL, "");
}

static void edit_table(Editor *editor, const char *open, const mcam_value *old, const mcam_value *table)
{
    Scanner scanner = {open + 1, editor->end, 1};
    SourceField field;
    SourceField last = {0};
    while (next_field(&scanner, &field)) {
        const mcam_value *value = find_field(table, field.key);
        if (!value) {
            remove_field(editor, &field);
            continue;
        }
        edit_value(editor, &field, find_field(old, field.key), value);
        last = field;
        if (field.end == field.value_end && count_new_fields(old, table) > 0) {
            keep_until(editor, field.end);
            text_add(&editor->result, ",");
        }
    }
    add_fields(editor, old, table, &last, field.start);
}

/* The last `return` outside any brackets, as a field that starts at that word. Zeroed when there is none. */
static SourceField find_returned(const Editor *editor)
{
    Token last = {0};
    Scanner scanner = {editor->start, editor->end, 1};
    int depth = 0;
    for (Token token = scanner_next(&scanner); token.length > 0; token = scanner_next(&scanner)) {
        depth += nesting_of(token);
        last = depth == 0 && token_is(token, "return") ? token : last;
    }
    SourceField returned = {0};
    if (last.start) {
        next_field(&(Scanner){last.start + last.length, editor->end, 1}, &returned);
        returned.start = last.start;
    }
    return returned;
}

static bool has_preamble(const Editor *editor, const SourceField *returned)
{
    Scanner scanner = {editor->start, returned->start, 1};
    Token token = scanner_next(&scanner);
    while (token.length > 0 && !token_is(token, "mooncam")) {
        token = scanner_next(&scanner);
    }
    return token.length > 0;
}

static void add_preamble(Editor *editor, const mcam_value *value)
{
    TextBuffer source = {.allocator = editor->result.allocator};
    text_add(&source, lua_text_preamble(value));
    add_lines(editor, &source, editor->start, "");
}

static void edit_in_place(Editor *editor, const mcam_value *old, const mcam_value *value)
{
    const SourceField returned = find_returned(editor);
    if (returned.value_start) {
        keep_until(editor, returned.start);
        if (!has_preamble(editor, &returned)) {
            add_preamble(editor, value);
        }
        edit_value(editor, &returned, old, value);
    }
    keep_until(editor, editor->end);
}

static void write_afresh(Editor *editor, const mcam_value *value)
{
    editor->result.chars.count = 0;
    editor->done = editor->start;
    drop_until(editor, editor->end);
    char *text = plain_format(editor->result.allocator, value);
    TextBuffer source = {.allocator = editor->result.allocator, .out_of_memory = !text};
    text_add(&source, text ? text : "");
    memory_free(source.allocator, text);
    add_lines(editor, &source, editor->start, "");
}

/* Null when the text has an error. */
static mcam_value *parse_quietly(Editor *editor, SandboxLimits limits, const char *text, size_t length)
{
    mcam_value *value = NULL;
    Error error;
    editor->result.out_of_memory |=
        plain_parse(editor->result.allocator, &(Log){0}, limits, "", text, length, &value, &error) == MCAM_ERROR_MEMORY;
    return value;
}

char *plain_edit(const Allocator *allocator, SandboxLimits limits, const char *text, size_t length,
                 const mcam_value *value, size_t *result_length)
{
    const char *first_break = memchr(text, '\n', length);
    const bool is_crlf = first_break && first_break > text && first_break[-1] == '\r';
    Editor editor = {text, text + length, text, is_crlf ? "\r\n" : "\n", {.allocator = allocator}};
    TextBuffer *result = &editor.result;

    mcam_value *old = parse_quietly(&editor, limits, text, length);
    edit_in_place(&editor, old, value);
    /* The edit reads only constructors, and the file may be any Lua, so the result is run to be sure of it. */
    mcam_value *edited = parse_quietly(&editor, limits, result->chars.items, result->chars.count);
    if (!value_equal(edited, value)) {
        write_afresh(&editor, value);
    }
    memory_free(allocator, old);
    memory_free(allocator, edited);

    *result_length = result->chars.count;
    text_add_bytes(result, "", 1);
    if (result->out_of_memory) {
        text_free(result);
    }
    return result->chars.items;
}

char *plain_format(const Allocator *allocator, const mcam_value *value)
{
    TextBuffer source = {.allocator = allocator};
    text_add(&source, lua_text_preamble(value));
    text_add(&source, "return ");
    lua_text_value(&source, value);
    text_add_bytes(&source, "\n", sizeof "\n"); /* with its terminating zero */
    if (source.out_of_memory) {
        text_free(&source);
    }
    return source.chars.items;
}
