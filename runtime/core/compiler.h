/* Hints that only some compilers take. */
#pragma once

#if defined(__GNUC__)
#define PRAGMA(text) _Pragma(#text)
#define UNROLL(count) PRAGMA(GCC unroll count)
#else
#define UNROLL(count)
#endif

/* To MinGW's GCC, `printf` means Microsoft's old dialect, but the build selects MinGW's own C99 one. */
#if defined(__clang__)
#define CHECK_FORMAT(format_index, first) __attribute__((format(printf, format_index, first)))
#elif defined(__GNUC__)
#define CHECK_FORMAT(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#else
#define CHECK_FORMAT(format_index, first)
#endif

#define PRINTF_LIKE(format_index) CHECK_FORMAT(format_index, (format_index) + 1)
#define VPRINTF_LIKE(format_index) CHECK_FORMAT(format_index, 0)
