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

/* What follows a prefix that is given in lower case, or null. The host's locale has no say. */
static const char *after(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++) {
        const int letter = *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text;
        if (letter != *prefix) {
            return NULL;
        }
    }
    return text;
}

static bool is_word(const char *text, const char *word)
{
    const char *rest = after(text, word);
    return rest && *rest == '\0';
}

bool layout_is_litter(const char *name)
{
    return name[0] == '\0' || name[0] == '.' || name[0] == '#' || name[0] == '~' || is_word(name, "__macosx");
}

bool layout_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && is_word(dot, extension);
}

bool layout_classify(const char *path, bool is_base, FileKind *kind, const char **name)
{
    const char *top = is_base ? after(path, "scripts/") : path;
    if (top && (is_word(top, "mod.lua") || is_word(top, "tuning.lua"))) {
        *kind = is_word(top, "mod.lua") ? FILE_MANIFEST : FILE_TUNING;
        *name = top;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *rest = after(path, folders[i]);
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
    const char *rest = after(folder, "scripts/");
    rest = rest ? rest : folder;
    snprintf(part, 16, "%.*s", (int)strlen(rest) - 1, rest);
}

/* The folder whose last part is, or is one letter short of, the first part of this path. */
static const char *folder_like(const char *path)
{
    const size_t length = strcspn(path, "/");
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char part[16];
        last_part(folders[i], part);
        if (length + 1 == strlen(part)) {
            part[length] = '\0';
        }
        const char *rest = after(path, part);
        if (rest && (rest == path + length || (rest + 1 == path + length && *rest == 's'))) {
            return folders[i];
        }
    }
    return NULL;
}

bool layout_marks_root(const char *name, bool is_folder)
{
    return is_folder ? is_word(name, "modes") || is_word(name, "scripts") : is_word(name, "mod.lua");
}

bool layout_enters(const char *folder)
{
    const char *inner = after(folder, "scripts/");
    inner = inner ? inner : folder;
    return is_word(folder, "scripts") || after(folder, "scripts/lib/") || (!strchr(inner, '/') && folder_like(inner));
}

const char *layout_meant_folder(const char *path)
{
    const char *inner = after(path, "scripts/");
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
