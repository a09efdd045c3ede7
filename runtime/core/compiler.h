/* Hints that only some compilers take. */
#pragma once

#if defined(__GNUC__)
#define PRAGMA(text) _Pragma(#text)
#define UNROLL(count) PRAGMA(GCC unroll count)
#else
#define UNROLL(count)
#endif
