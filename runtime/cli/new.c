/* mooncam new: a working mod to start from. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/folders.h"
#include "cli/mod_tools.h"
#include "cli/template.h"
#include "sim/files.h"

static const char template_folder[] = "runtime/cli/template/";

/* The name becomes that of files, and stands in Lua strings and in flags such as --set NAME.fov=60. */
static bool check_name(const char *name, Fault *fault)
{
    enum { LONGEST = MCAM_MAX_NAME - 20 }; /* leaves room for the names that the template makes from it */
    bool is_plain = name[0] != '\0' && !strchr(" #~-", name[0]) && name[strlen(name) - 1] != ' ';
    for (const char *letter = name; *letter; letter++) {
        is_plain = is_plain && (unsigned char)*letter >= ' ' && !strchr(".:\\<>=\"*?|", *letter);
    }
    if (strcmp(name, "base") == 0) {
        return fault_set(fault, "'base' is the name of the stock scripts; choose another");
    }
    return (is_plain && strlen(name) <= LONGEST) ||
           fault_set(fault, "'%s' cannot name a mod: use up to %d letters, digits, spaces, '_' and '-'", name, LONGEST);
}

/* Frees `text`. */
static char *replace_all(char *text, const char *mark, const char *replacement)
{
    size_t done = 0;
    for (const char *found = strstr(text, mark); found; found = strstr(text + done, mark)) {
        done = (size_t)(found - text);
        char *longer = must_format("%.*s%s%s", (int)done, text, replacement, found + strlen(mark));
        done += strlen(replacement);
        free(text);
        text = longer;
    }
    return text;
}

/* This command's own path as it would stand in a Lua string, for a spec to fall back on. */
static char *own_path(void)
{
    char program[DISK_PATH_CAPACITY];
    char *path = must_copy(process_find_program(program) ? program : "mooncam");
    return replace_all(replace_all(replace_all(path, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
}

static bool write_files(const char *folder, const char *name, Fault *fault)
{
    char *command = own_path();
    bool is_written = true;
    for (const TemplateFile *file = template_files; file->path && is_written; file++) {
        const bool is_template = strncmp(file->path, template_folder, strlen(template_folder)) == 0;
        char *inner = replace_all(must_copy(file->path + (is_template ? strlen(template_folder) : 0)), "NAME", name);
        char *text = replace_all(must_copy((const char *)file->text), "@COMMAND@", command);
        text = replace_all(text, "@NAME@", name);
        char *path = must_format("%s/%s", folder, inner);
        is_written = write_new_file(path, text, fault);
        free(path);
        free(text);
        free(inner);
    }
    free(command);
    return is_written;
}

static bool is_in_user_mods(const char *folder, const char *name)
{
    char *mods = user_mods_folder();
    char *there = mods ? must_format("%s/%s", mods, name) : NULL;
    const bool is_there = there && path_names_match(folder, there);
    free(there);
    free(mods);
    return is_there;
}

static bool make_mod(const char *folder, const char *name, Fault *fault)
{
    if (!check_name(name, fault)) {
        return false;
    }
    /* Nothing else makes the user's mods folder. Any other missing parent is likely a typo. */
    if (is_in_user_mods(folder, name)) {
        make_folders_above(folder);
    }
    const char *cause = disk_make_folder(folder);
    if (cause) {
        return path_is_taken(folder) ? fault_at(fault, folder, 0, "this already exists, and nothing is overwritten")
                                     : fault_at(fault, folder, 0, "cannot make the folder: %s", cause);
    }
    if (!write_files(folder, name, fault)) {
        remove_folder(folder);
        return false;
    }
    return true;
}

/* As a shell would need it typed. Free the result. */
static char *shell_word(const char *word)
{
    if (!strpbrk(word, " '\"\\$`!&;()[]{}<>|*?#~")) {
        return must_copy(word);
    }
    if (!strpbrk(word, "\"\\$`!")) {
        return must_format("\"%s\"", word); /* the only quotes that cmd.exe knows */
    }
    char *escaped = replace_all(must_copy(word), "'", "'\\''");
    char *quoted = must_format("'%s'", escaped);
    free(escaped);
    return quoted;
}

/* Notes whether a stock mode has this name. False when others extend that one, since they would inherit the template.
 */
static bool check_stock(const Arguments *arguments, const char *name, bool *is_stock, Fault *fault)
{
    mcam_runtime *runtime = open_mod_runtime(arguments, NULL, NULL, NULL, fault);
    char *full_name = must_format("base:%s", name);
    const mcam_script_info *script = NULL;
    bool is_free = runtime != NULL;
    for (uint32_t i = 0; is_free && (script = mcam_get_script(runtime, i)) != NULL; i++) {
        if (script->kind != MCAM_SCRIPT_MODE) {
            continue;
        }
        *is_stock |= strcmp(script->name, name) == 0;
        if (script->extends && strcmp(script->extends, full_name) == 0) {
            is_free = fault_set(fault,
                                "the stock mode '%s' extends '%s', so a new mode of that name would break it; choose "
                                "another name",
                                script->name, name);
        }
    }
    free(full_name);
    mcam_destroy_runtime(runtime);
    return is_free;
}

static int start_mod(const Arguments *arguments)
{
    char *folder = must_copy(arguments_operand(arguments, 0));
    folder[path_trimmed_length(folder)] = '\0';
    const char *name = path_last_part(folder);
    Fault fault;
    bool is_stock = false;
    const bool is_made = check_stock(arguments, name, &is_stock, &fault) && make_mod(folder, name, &fault);
    if (is_made) {
        char *word = shell_word(folder);
        char *mode = shell_word(name);
        printf("Made the mod '%s'. Play it, and edit %s/modes/%s.lua as you do:\n\n"
               "  mooncam play --mod %s --mode %s\n  mooncam check %s\n  cd %s && busted\n",
               name, folder, name, word, mode, word, word);
        if (is_stock) {
            printf("\nWhile it is loaded, its mode replaces the stock '%s', which stays as 'base:%s'.\n", name, name);
        }
        free(mode);
        free(word);
    }
    free(folder);
    return is_made ? STATUS_OK : command_fail(&fault);
}

const Command new_command = {
    .name = "new",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "start a mod in the folder NAME",
    .details = "The mod has a mode, a rule, a sequence, a busted spec, and completion for editors that use\n"
               "lua-language-server. NAME may be a path. Nothing that exists is overwritten.",
    .run = start_mod,
};
