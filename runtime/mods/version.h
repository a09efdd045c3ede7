/* Versions such as "1.2.0" or "2.0-beta.1", ordered as semver.org says, and bounds such as ">= 1.2, < 2". */
#pragma once

#include <stdbool.h>

/* One to three numbers; those left out are 0. */
bool version_is_valid(const char *version);

/* Comparisons with <, <=, ==, >=, > or ~=, parted by commas or spaces. Empty bounds admit every version. */
bool bounds_are_valid(const char *bounds);
bool bounds_admit(const char *bounds, const char *version);
