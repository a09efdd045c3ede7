/* What the commands that work on mods share. */
#pragma once

#include "cli/command.h"
#include "core/script_kind.h"
#include "core/text.h"
#include "mooncam/mooncam.h"

/* create_command_runtime with no reloading, then add_flagged_mods. Null on failure. */
mcam_runtime *open_mod_runtime(const Arguments *arguments, const char *mods_folder, mcam_log_fn *log, void *user,
                               Fault *fault);

/* Adds a mod by its path, or takes "base" for the stock scripts. The result lasts until the next call on the runtime.
 */
const mcam_mod_info *add_named_mod(mcam_runtime *runtime, const char *path, Fault *fault);

/* False, with a fault, for a folder in which nothing of a mod was found. */
bool holds_mod(const mcam_mod_info *mod, Fault *fault);

/* A set of strings, kept as one string that starts empty. Adding gives false for a line that is there already. */
bool has_line(const char *list, const char *line);
bool add_line(char **list, const char *line);

/* Adds any bytes as a Lua string, in quotes. */
void add_lua_string(TextBuffer *source, const char *bytes, size_t length);

/* Writes a new file, and makes the folders on the way to it. */
bool write_new_file(const char *path, const char *text, Fault *fault);

/* A failure shows when the path itself is made. */
void make_folders_above(const char *path);

/* Removes a folder that this command made, with all that it holds. */
void remove_folder(const char *path);
