/* Where the command finds its own files and the user's. Each result is for free(), and null when there is none. */
#pragma once

/* The folder whose modes/ and scripts/ are the stock scripts to edit: the source tree, or that of an unzipped command.
 * An installed command has none, and runs the library's own copy. */
char *stock_scripts_folder(void);

/* A file under samples/, such as "levels/playground.lua". */
char *sample_path(const char *name);

/* It need not exist. */
char *user_mods_folder(void);
