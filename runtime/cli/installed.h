#pragma once

/* The folder share/mooncam of the prefix that this command is installed in, for free(). Null in a build folder. */
char *installed_data_folder(void);
