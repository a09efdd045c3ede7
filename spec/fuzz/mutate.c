/* Changing bytes seldom turns one number into an extreme one and leaves the text valid, so half the mutations do that.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "kit.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t capacity);

static const char *const awkward[] = {"0",     "0",      "1",          "-1",         "90",   "-90",  "180",
                                      "0.5",   "1e-45",  "1e-38",      "1e-20",      "1e-7", "1e-3", "1000",
                                      "9e5",   "-9e5",   "1e7",        "-1e7",       "1e19", "3e38", "-3e38",
                                      "1e308", "1e-320", "4294967296", "-2147483649"};

static size_t swap_number(uint8_t *bytes, size_t length, size_t capacity, unsigned *seed)
{
    size_t start = (size_t)rand_r(seed) % length;
    while (start < length && !isdigit(bytes[start])) {
        start++;
    }
    size_t end = start;
    while (end < length && strchr("0123456789.e-", bytes[end])) {
        end++;
    }
    while (start > 0 && strchr("0123456789.-", bytes[start - 1])) {
        start--;
    }
    const char *number = awkward[(size_t)rand_r(seed) % COUNT_OF(awkward)];
    const size_t size = strlen(number);
    const size_t new_length = length - (end - start) + size;
    if (end == start || new_length > capacity) {
        return length;
    }
    memmove(bytes + start + size, bytes + end, length - end);
    for (size_t i = 0; i < size; i++) {
        bytes[start + i] = (uint8_t)number[i];
    }
    return new_length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t capacity, unsigned seed)
{
    if (length == 0 || rand_r(&seed) % 2 == 0) {
        return LLVMFuzzerMutate(bytes, length, capacity);
    }
    for (int swaps = rand_r(&seed) % 4; swaps >= 0; swaps--) {
        length = swap_number(bytes, length, capacity, &seed);
    }
    return length;
}
