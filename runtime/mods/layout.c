#include "mods/layout.h"

#include <stdio.h>

#include "core/script_kind.h"
#include "core/text.h"
#include "mods/accents.h"

_Static_assert((int)FILE_LIB == (int)SCRIPT_KIND_COUNT, "FileKind starts with the kinds of script");

/* For the kinds of script and FILE_LIB, which are the files that have a folder. */
static const ScriptKind *describe(FileKind kind)
{
    static const ScriptKind library = {.plural = "lib", .folder = "scripts/lib/"};
    return kind == FILE_LIB ? &library : &script_kinds[kind];
}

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

bool layout_is_junk(const char *name)
{
    return name[0] == '\0' || name[0] == '.' || name[0] == '#' || name[0] == '~' ||
           text_equals_in_any_case(name, "__macosx");
}

bool layout_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && text_equals_in_any_case(dot, extension);
}

bool layout_classify(const char *path, bool is_base, FileKind *kind, const char **name)
{
    const char *top = is_base ? skip_prefix(path, "scripts/") : path;
    if (top && (text_equals_in_any_case(top, "mod.lua") || text_equals_in_any_case(top, "tuning.lua"))) {
        *kind = text_equals_in_any_case(top, "mod.lua") ? FILE_MANIFEST : FILE_TUNING;
        *name = top;
        return true;
    }
    for (FileKind i = 0; i <= FILE_LIB; i++) {
        const char *rest = skip_prefix(path, describe(i)->folder);
        if (rest && layout_has_extension(rest, ".lua") && (i == FILE_LIB || !strchr(rest, '/'))) {
            *kind = i;
            *name = rest;
            return true;
        }
    }
    return false;
}

/* The script folder that the first part of this path names, in the plural or the singular, or null. */
static const char *folder_like(const char *path)
{
    const size_t length = strcspn(path, "/");
    for (FileKind i = 0; i <= FILE_LIB; i++) {
        char part[MCAM_MAX_NAME];
        snprintf(part, sizeof part, "%s", describe(i)->plural);
        if (length + 1 == strlen(part)) {
            part[length] = '\0';
        }
        const char *rest = skip_prefix(path, part);
        if (rest && (rest == path + length || (rest + 1 == path + length && *rest == 's'))) {
            return describe(i)->folder;
        }
    }
    return NULL;
}

bool layout_marks_root(const char *name, bool is_folder)
{
    return is_folder ? text_equals_in_any_case(name, "modes") || text_equals_in_any_case(name, "scripts")
                     : text_equals_in_any_case(name, "mod.lua");
}

bool layout_may_hold_scripts(const char *folder)
{
    const char *inner = skip_prefix(folder, "scripts/");
    inner = inner ? inner : folder;
    return text_equals_in_any_case(folder, "scripts") || skip_prefix(folder, "scripts/lib/") ||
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
    /* Composing shortens a Hangul syllable to a third. */
    char text[3 * MCAM_MAX_NAME + 1] = {0};
    if (length >= sizeof text) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)(file[i] == '/' ? '.' : file[i]);
    }
    accents_compose(text);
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
