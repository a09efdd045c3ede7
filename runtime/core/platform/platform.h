/* What the library needs beyond ISO C, apart from the disk (disk.h) and paths (path.h). Each system has a file for the
 * three, such as posix.c, and one for process.h. */
#pragma once

#include "mooncam/base.h"

/* Seconds on a clock that never goes back. */
double platform_seconds(void);

/* Seconds that this thread has spent on a processor. Slower to read than platform_seconds. */
double platform_thread_seconds(void);

/* The "C" locale, in which numbers have a decimal point and text sorts by its bytes. Null when there is no memory. */
void *platform_locale_create(void);
void platform_locale_destroy(void *locale);

/* Switches this thread to that locale, and returns what platform_locale_leave needs to switch back. */
void *platform_locale_enter(void *locale);
void platform_locale_leave(void *previous);

/* False when the dynamic linker took two functions from different libraries. */
bool platform_same_library(void (*first)(void), void (*second)(void));

unsigned long platform_process_id(void);
bool platform_process_has_ended(unsigned long id);
