/* Where a user keeps the mods that `play` always loads. */
#pragma once

/* The platform's usual place, which need not exist. Null when the user has no home; else free it. */
char *user_mods_folder(void);
