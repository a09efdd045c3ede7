#include "mods/version.h"

#include <stdlib.h>
#include <string.h>

#include "core/memory.h"

#define DIGITS "0123456789"
#define LABEL_LETTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-"

enum { NUMBERS = 3, MAX_DIGITS = 9 };
enum { OLDER = 1, SAME = 2, NEWER = 4 };

typedef struct SemanticVersion {
    long numbers[NUMBERS];
    const char *label; /* of a pre-release, such as "beta.1" */
    size_t label_length;
} SemanticVersion;

/* Returns what follows the version, or null when there is none. */
static const char *read_version(const char *text, SemanticVersion *version)
{
    *version = (SemanticVersion){.label = ""};
    for (int i = 0; i < NUMBERS && (i == 0 || *text == '.'); i++) {
        text += i > 0;
        const size_t digits = strspn(text, DIGITS);
        if (digits == 0 || digits > MAX_DIGITS) {
            return NULL;
        }
        version->numbers[i] = strtol(text, NULL, 10);
        text += digits;
    }
    if (*text == '-') {
        version->label = text + 1;
        version->label_length = strspn(version->label, LABEL_LETTERS);
        text += version->label_length > 0 ? version->label_length + 1 : 0;
    }
    return *text == '+' ? text + 1 + strspn(text + 1, LABEL_LETTERS) : text;
}

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

/* Numeric parts compare by value, and sort before words. */
static int compare_label_parts(const char *a, size_t a_length, const char *b, size_t b_length)
{
    const bool a_is_number = strspn(a, DIGITS) >= a_length;
    const bool b_is_number = strspn(b, DIGITS) >= b_length;
    if (a_is_number != b_is_number) {
        return a_is_number ? -1 : 1;
    }
    if (a_is_number && a_length != b_length) {
        return compare_sizes(a_length, b_length);
    }
    const int order = memcmp(a, b, a_length < b_length ? a_length : b_length);
    return order != 0 ? order : compare_sizes(a_length, b_length);
}

static int compare_labels(const SemanticVersion *a, const SemanticVersion *b)
{
    if (a->label_length == 0 || b->label_length == 0) {
        return compare_sizes(b->label_length, a->label_length);
    }
    for (size_t at = 0; at < a->label_length && at < b->label_length;) {
        const size_t length = strcspn(a->label + at, ".+, <>=~!");
        const int order =
            compare_label_parts(a->label + at, length, b->label + at, strcspn(b->label + at, ".+, <>=~!"));
        if (order != 0) {
            return order;
        }
        at += length + 1;
    }
    return compare_sizes(a->label_length, b->label_length);
}

static unsigned compare_versions(const SemanticVersion *a, const SemanticVersion *b)
{
    for (int i = 0; i < NUMBERS; i++) {
        if (a->numbers[i] != b->numbers[i]) {
            return a->numbers[i] < b->numbers[i] ? OLDER : NEWER;
        }
    }
    const int order = compare_labels(a, b);
    if (order == 0) {
        return SAME;
    }
    return order < 0 ? OLDER : NEWER;
}

/* False when the range cannot be parsed. */
static bool test_range(const char *text, const SemanticVersion *version, bool *admits)
{
    static const struct {
        const char *sign;
        unsigned admits;
    } signs[] = {{"<=", OLDER | SAME},  {">=", SAME | NEWER}, {"==", SAME}, {"~=", OLDER | NEWER},
                 {"!=", OLDER | NEWER}, {"<", OLDER},         {">", NEWER}, {"=", SAME}};
    *admits = true;
    while (*text) {
        size_t i = 0;
        while (i < COUNT_OF(signs) && strncmp(text, signs[i].sign, strlen(signs[i].sign)) != 0) {
            i++;
        }
        if (i == COUNT_OF(signs)) {
            return false;
        }
        text += strlen(signs[i].sign);
        SemanticVersion bound;
        text = read_version(text + strspn(text, " "), &bound);
        if (!text) {
            return false;
        }
        *admits = *admits && (compare_versions(version, &bound) & signs[i].admits) != 0;
        text += strspn(text, ", ");
    }
    return true;
}

bool version_is_valid(const char *version)
{
    SemanticVersion parsed;
    const char *rest = read_version(version, &parsed);
    return rest && *rest == '\0';
}

bool version_range_is_valid(const char *range)
{
    bool admits = false;
    return test_range(range, &(SemanticVersion){.label = ""}, &admits);
}

bool version_range_contains(const char *range, const char *version)
{
    SemanticVersion parsed;
    bool admits = false;
    return read_version(version, &parsed) && test_range(range, &parsed, &admits) && admits;
}
