/* Put before each file, this has clang take the branches that are written for MSVC. MinGW's headers are read first,
 * since they need __GNUC__. */
#pragma once

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#undef __GNUC__
#undef __forceinline
#define _MSC_VER 1930 /* NOLINT(bugprone-reserved-identifier) */
