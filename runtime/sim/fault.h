/* Why something failed, in words for the user, and memory for the game. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/memory.h"
#include "core/message.h"

typedef struct Fault {
    char text[2048];
} Fault;

/* Both write the message and return false, so that a caller can `return fault_set(...)`. The second starts it with
 * "FILE:LINE: ", or with "FILE: " when the line is 0. */
PRINTF_LIKE(2) bool fault_set(Fault *fault, const char *format, ...);
PRINTF_LIKE(4) bool fault_at(Fault *fault, const char *file, long line, const char *format, ...);

/* Adds " (did you mean 'NAME'?)" when one of the names is near to `wrong`. Returns false. */
bool fault_suggest(Fault *fault, const char *wrong, const char *const *names, size_t count);

/* mcam_last_error, less the name of the call, which means nothing to a user. */
const char *library_error(const mcam_runtime *runtime);

/* Zeroed memory, a resized block and a copy of a string (null stays null), all for free(). Every input has a stated
 * limit, so these end the program with a message when the system refuses. */
void *must_allocate(size_t count, size_t size);
void *must_resize(void *block, size_t count, size_t size);
char *must_copy(const char *text);
/* A string made as by printf, likewise. */
PRINTF_LIKE(1) char *must_format(const char *format, ...);

/* For what core/ allocates. It too ends the program rather than refuse. */
extern const Allocator must_allocator;

/* ARRAY_PUSH with that allocator, and so never null. */
#define MUST_PUSH(array) \
    ((void)ARRAY_RESERVE(&must_allocator, array, (size_t)(array)->count + 1), &(array)->items[(array)->count++])
