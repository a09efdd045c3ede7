/* All that the library needs beyond ISO C. A port replaces platform.c alone. */
#pragma once

#include "mooncam/base.h"

/* Seconds on a clock that never goes back. */
double platform_seconds(void);

/* Replaces a file with these bytes, whole or not at all. Returns null, or the cause of failure. */
const char *platform_write_file(const char *path, const void *bytes, size_t length);
