/* What a path inside a mod means. Folders and extensions may be in either case. */
#pragma once

#include "mods/library.h"

/* Whether a file or folder name is one that editors and archivers leave behind, such as ".x.swp" or "__MACOSX". */
bool layout_is_junk(const char *name);

bool layout_has_extension(const char *path, const char *extension);

/* The kind of the file at a path from a mod's root, and where its name starts. False when it is no part of a mod.
 * `base` keeps its manifest and tuning in scripts/. */
bool layout_classify(const char *path, bool is_base, FileKind *kind, const char **name);

/* Whether a folder that has this entry looks like a mod's root. */
bool layout_marks_root(const char *name, bool is_folder);

/* Whether a folder may hold files of the mod. */
bool layout_may_hold_scripts(const char *folder);

/* For a Lua file that is no part of the mod: the folder that was likely meant, or null. */
const char *layout_suggest_folder(const char *path);

/* Set the name from a file's, without its extension, or from a folder's. Slashes become dots, and accents are joined to
 * their letters. False when it is too long. */
bool layout_name(Name *name, const char *file);
bool layout_folder_name(Name *name, const char *folder);
