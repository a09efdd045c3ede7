/* What is needed beyond ISO C, apart from the disk (disk.h). A port adds a file like posix.c. */
#pragma once

#include "mooncam/base.h"

/* Seconds on a clock that never goes back. */
double platform_seconds(void);
/* May end early, on a signal. */
void platform_sleep(double seconds);

/* Replaces a file with these bytes, whole or not at all, even if power fails. Returns null, or the cause of failure. */
const char *platform_write_file(const char *path, const void *bytes, size_t length);

/* Seconds that this thread has spent on a processor. Slower to read than platform_seconds. */
double platform_thread_seconds(void);

/* The "C" locale, in which numbers have a decimal point and text sorts by its bytes. Null when there is no memory. */
void *platform_locale_create(void);
void platform_locale_destroy(void *locale);

/* Switches this thread alone to a locale, and returns the one to switch back to. */
void *platform_locale_use(void *locale);

/* False when the dynamic linker took two functions from different libraries. */
bool platform_same_library(void (*first)(void), void (*second)(void));
