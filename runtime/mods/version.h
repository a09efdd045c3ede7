/* Versions such as "1.2.0" or "2.0-beta.1", ordered as semver.org says, and ranges such as ">= 1.2, < 2". */
#pragma once

#include <stdbool.h>

/* One to three numbers; those left out are 0. */
bool version_is_valid(const char *version);

/* Comparisons with <, <=, ==, >=, > or ~=, separated by commas or spaces. An empty range contains every version. */
bool version_range_is_valid(const char *range);
bool version_range_contains(const char *range, const char *version);
