#include "sim/fault.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mooncam/value.h"

bool fault_set(Fault *fault, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    return false;
}

bool fault_at(Fault *fault, const char *file, long line, const char *format, ...)
{
    Fault cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    return line > 0 ? fault_set(fault, "%s:%ld: %s", file, line, cause.text)
                    : fault_set(fault, "%s: %s", file, cause.text);
}

bool fault_suggest(Fault *fault, const char *wrong, const char *const *names, size_t count)
{
    const char *nearest = mcam_nearest_name(wrong, names, count);
    if (nearest) {
        const size_t length = strlen(fault->text);
        snprintf(fault->text + length, sizeof fault->text - length, " (did you mean '%s'?)", nearest);
    }
    return false;
}

const char *library_error(const mcam_runtime *runtime)
{
    const char *message = mcam_last_error(runtime);
    const char *rest = message + strspn(message, "abcdefghijklmnopqrstuvwxyz_");
    return strncmp(message, "mcam_", 5) == 0 && strncmp(rest, ": ", 2) == 0 ? rest + 2 : message;
}

static void *or_exit(void *block)
{
    if (!block) {
        fputs("mooncam: out of memory\n", stderr);
        exit(2);
    }
    return block;
}

void *must_allocate(size_t count, size_t size)
{
    return or_exit(calloc(count > 0 ? count : 1, size));
}

void *must_resize(void *block, size_t count, size_t size)
{
    return or_exit(count > SIZE_MAX / size ? NULL : realloc(block, (count > 0 ? count : 1) * size));
}

char *must_copy(const char *text)
{
    return text ? memcpy(must_allocate(strlen(text) + 1, 1), text, strlen(text)) : NULL;
}

char *must_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = must_allocate(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static void *reallocate_or_exit(void *user, void *block, size_t old_size, size_t new_size)
{
    void *result = memory_default_allocate(user, block, old_size, new_size);
    return new_size > 0 ? or_exit(result) : NULL;
}

const Allocator must_allocator = {reallocate_or_exit, NULL};
