#include "mods/layout.h"

#include <stdio.h>

#include "mods/accents.h"

/* By FileKind. */
static const char *const folders[] = {"modes/",
                                      "scripts/rules/",
                                      "scripts/layers/",
                                      "scripts/shakes/",
                                      "scripts/choosers/",
                                      "scripts/montages/",
                                      "scripts/settings/",
                                      "scripts/lib/"};

_Static_assert(COUNT_OF(folders) == FILE_LIB + 1, "each kind of script has a folder");
_Static_assert((int)FILE_SETTINGS == (int)MCAM_SCRIPT_SETTINGS, "the kinds of script are the public ones");

/* The text after a lower-case prefix, or null. It ignores ASCII case, whatever the host's locale. */
static const char *skip_prefix(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++) {
        const int letter = *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text;
        if (letter != *prefix) {
            return NULL;
        }
    }
    return text;
}

static bool equals_ignoring_case(const char *text, const char *word)
{
    const char *rest = skip_prefix(text, word);
    return rest && *rest == '\0';
}

bool layout_is_junk(const char *name)
{
    return name[0] == '\0' || name[0] == '.' || name[0] == '#' || name[0] == '~' ||
           equals_ignoring_case(name, "__macosx");
}

bool layout_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && equals_ignoring_case(dot, extension);
}

bool layout_classify(const char *path, bool is_base, FileKind *kind, const char **name)
{
    const char *top = is_base ? skip_prefix(path, "scripts/") : path;
    if (top && (equals_ignoring_case(top, "mod.lua") || equals_ignoring_case(top, "tuning.lua"))) {
        *kind = equals_ignoring_case(top, "mod.lua") ? FILE_MANIFEST : FILE_TUNING;
        *name = top;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *rest = skip_prefix(path, folders[i]);
        if (rest && layout_has_extension(rest, ".lua") && (i == FILE_LIB || !strchr(rest, '/'))) {
            *kind = (FileKind)i;
            *name = rest;
            return true;
        }
    }
    return false;
}

/* The last part of a folder in the table, such as "rules". */
static void last_part(const char *folder, char part[16])
{
    const char *rest = skip_prefix(folder, "scripts/");
    rest = rest ? rest : folder;
    snprintf(part, 16, "%.*s", (int)strlen(rest) - 1, rest);
}

/* The script folder that the first part of this path names, in the plural or the singular, or null. */
static const char *folder_like(const char *path)
{
    const size_t length = strcspn(path, "/");
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char part[16];
        last_part(folders[i], part);
        if (length + 1 == strlen(part)) {
            part[length] = '\0';
        }
        const char *rest = skip_prefix(path, part);
        if (rest && (rest == path + length || (rest + 1 == path + length && *rest == 's'))) {
            return folders[i];
        }
    }
    return NULL;
}

bool layout_marks_root(const char *name, bool is_folder)
{
    return is_folder ? equals_ignoring_case(name, "modes") || equals_ignoring_case(name, "scripts")
                     : equals_ignoring_case(name, "mod.lua");
}

bool layout_may_hold_scripts(const char *folder)
{
    const char *inner = skip_prefix(folder, "scripts/");
    inner = inner ? inner : folder;
    return equals_ignoring_case(folder, "scripts") || skip_prefix(folder, "scripts/lib/") ||
           (!strchr(inner, '/') && folder_like(inner));
}

const char *layout_suggest_folder(const char *path)
{
    const char *inner = skip_prefix(path, "scripts/");
    const char *rest = inner ? inner : path;
    const char *slash = strchr(rest, '/');
    if (!layout_has_extension(path, ".lua")) {
        return NULL;
    }
    if (!slash) {
        return inner ? "scripts/KIND/, such as scripts/rules/" : NULL;
    }
    return strchr(slash + 1, '/') ? NULL : folder_like(rest);
}

static bool set_name(Name *name, const char *file, size_t length)
{
    /* Joining shortens a Hangul syllable to a third. */
    char text[3 * MCAM_MAX_NAME + 1] = {0};
    if (length >= sizeof text) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)(file[i] == '/' ? '.' : file[i]);
    }
    accents_join(text);
    return name_set(name, text);
}

bool layout_name(Name *name, const char *file)
{
    const char *dot = strrchr(file, '.');
    return set_name(name, file, dot ? (size_t)(dot - file) : strlen(file));
}

bool layout_folder_name(Name *name, const char *folder)
{
    return set_name(name, folder, strlen(folder));
}
