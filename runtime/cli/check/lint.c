#include "cli/check/lint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/mod_tools.h"

/* The longest string that the sandbox allows. */
enum { MAX_FILE_BYTES = 256 * 1024 };

/* The sandbox for data has no `require`, so the files of lint/ are joined into one text behind this. */
static const char module_loader[] = "local modules, loaded = {}, {}\n"
                                    "local function require(name)\n"
                                    "  loaded[name] = loaded[name] or modules[name]()\n"
                                    "  return loaded[name]\n"
                                    "end\n";

static void add_modules(TextBuffer *program)
{
    text_add(program, module_loader);
    for (const TemplateFile *file = lint_files; file->path; file++) {
        const char *name = strrchr(file->path, '/') + 1;
        text_add(program, "function modules.");
        text_add_bytes(program, name, strcspn(name, "."));
        text_add(program, "()\n");
        text_add(program, (const char *)file->text);
        text_add(program, "end\n");
    }
}

/* With no key it is an item of a list. A null text adds nothing. */
static void add_string(TextBuffer *program, const char *key, const char *text)
{
    if (text) {
        text_add(program, key ? key : "");
        text_add(program, key ? " = " : "");
        add_lua_string(program, text, strlen(text));
        text_add(program, ", ");
    }
}

static void add_definitions(TextBuffer *program)
{
    static const char folder[] = "scripts/types/";
    text_add(program, "definitions = { ");
    for (const TemplateFile *file = template_files; file->path; file++) {
        if (strncmp(file->path, folder, strlen(folder)) == 0) {
            add_string(program, NULL, (const char *)file->text);
        }
    }
    text_add(program, "},\n");
}

static void add_script(TextBuffer *program, mcam_runtime *catalogue, const mcam_script_info *script)
{
    char *name = must_format("%s:%s", script->mod, script->name);
    char *qualified = must_format("%s/%s", script_kinds[script->kind].plural, name);
    text_add(program, "{ ");
    add_string(program, "path", printable(script->path).text);
    add_string(program, "kind", script_kinds[script->kind].name);
    add_string(program, "name", name);
    add_string(program, "key", script->key);
    add_string(program, "extends", script->extends);
    text_add(program, script->usable ? "is_usable = true, params = { " : "params = { ");
    const mcam_param_info *param = NULL;
    for (uint32_t i = 0; (param = mcam_get_param(catalogue, (mcam_camera_id){0}, qualified, i)) != NULL; i++) {
        add_string(program, NULL, param->name);
    }
    text_add(program, "} },\n");
    free(qualified);
    free(name);
}

static void add_file(TextBuffer *program, const CoveredFile *file, const char *mod)
{
    text_add(program, strcmp(file->mod, mod) == 0 ? "{ is_checked = true, " : "{ ");
    add_string(program, "path", printable(file->path).text);
    text_add(program, "text = ");
    add_lua_string(program, file->text.chars.items, file->text.chars.count);
    text_add(program, ", ran = { ");
    for (uint32_t line = 1; line < file->has_run.count; line++) {
        text_add(program, file->has_run.items[line] ? "true," : "false,");
    }
    text_add(program, "} },\n");
}

/* A call of one function of lint/main.lua, on a lint.Input. */
static TextBuffer write_program(const char *function, const Coverage *coverage, mcam_runtime *catalogue,
                                const char *mod)
{
    TextBuffer program = {.allocator = &must_allocator};
    add_modules(&program);
    text_add(&program, "return require 'main'.");
    text_add(&program, function);
    text_add(&program, " {\n");
    add_definitions(&program);
    text_add(&program, "scripts = {\n");
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; (script = mcam_get_script(catalogue, i)) != NULL; i++) {
        add_script(&program, catalogue, script);
    }
    text_add(&program, "}, files = {\n");
    for (uint32_t i = 0; i < coverage->files.count; i++) {
        if (coverage->files.items[i].text.chars.count <= MAX_FILE_BYTES) {
            add_file(&program, &coverage->files.items[i], mod);
        }
    }
    text_add(&program, "} }\n");
    return program;
}

/* Calls `visit` on each item of the list that the program returns, and frees the program. It has a runtime of its own,
 * since a mod's limits are too tight for it. Its failure is no fault of the mod's, and so only a warning. */
static void run_program(TextBuffer program, void (*visit)(void *context, const mcam_value *item), void *context)
{
    mcam_runtime_def def = mcam_default_runtime_def();
    def.reload = false;
    def.max_mod_memory = 128U << 20U;
    def.max_instructions = UINT32_MAX;
    def.max_call_seconds = 1;
    mcam_runtime *runtime = NULL;
    const mcam_value *list = NULL;
    if (mcam_create_runtime(&def, &runtime) != MCAM_OK ||
        mcam_parse_data(runtime, "lint", program.chars.items, program.chars.count, &list) != MCAM_OK) {
        fprintf(stderr, "warning: the mod's source could not be searched: %s\n", mcam_last_error(runtime));
    }
    for (uint32_t i = 0; list && i < list->as.table.count; i++) {
        visit(context, &list->as.table.entries[i]);
    }
    mcam_free_value(runtime, list);
    mcam_destroy_runtime(runtime);
    text_free(&program);
}

static void add_wrong_name(void *context, const mcam_value *finding)
{
    const mcam_value *choices = mcam_field(finding, "choices");
    const char *path = mcam_field(finding, "path")->as.string;
    Suggestion suggestion;
    suggestion_begin(&suggestion, mcam_field(finding, "name")->as.string);
    for (uint32_t i = 0; i < choices->as.table.count; i++) {
        suggestion_offer(&suggestion, choices->as.table.entries[i].as.string);
    }
    WrongName *added = MUST_PUSH((WrongNames *)context);
    *added = (WrongName){must_copy(path), must_format("%s:%.0f: ", path, mcam_field(finding, "line")->as.number),
                         must_format("%s%s", printable(mcam_field(finding, "message")->as.string).text,
                                     printable(suggestion_hint(&suggestion)).text)};
}

WrongNames lint_find_wrong_names(const Coverage *coverage, mcam_runtime *catalogue, const char *mod)
{
    for (uint32_t i = 0; i < coverage->files.count; i++) {
        const CoveredFile *file = &coverage->files.items[i];
        if (file->text.chars.count > MAX_FILE_BYTES && strcmp(file->mod, mod) == 0) {
            fprintf(stderr,
                    "warning: %s: it is over %d KiB, so it is not searched for wrong names or lines that never ran\n",
                    printable(file->path).text, MAX_FILE_BYTES / 1024);
        }
    }
    WrongNames names = {0};
    run_program(write_program("wrong_names", coverage, catalogue, mod), add_wrong_name, &names);
    return names;
}

void lint_free_wrong_names(WrongNames *names)
{
    for (uint32_t i = 0; i < names->count; i++) {
        free(names->items[i].path);
        free(names->items[i].place);
        free(names->items[i].message);
    }
    ARRAY_FREE(&must_allocator, names);
}

static void print_line(void *has_printed, const mcam_value *line)
{
    puts(line->as.string);
    *(bool *)has_printed = true;
}

bool lint_print_idle_lines(const Coverage *coverage, mcam_runtime *catalogue, const char *mod)
{
    bool has_printed = false;
    run_program(write_program("idle_lines", coverage, catalogue, mod), print_line, &has_printed);
    return has_printed;
}
