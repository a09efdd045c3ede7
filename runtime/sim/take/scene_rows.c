#include "sim/take/scene_rows.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/take_writer.h"

/* So many digits are exact in a double. */
enum { EXACT_DIGITS = 15 };

static const struct {
    const char *key, *form;
    size_t number_count;
} row_kinds[] = {
    [ROWS_ACTORS] = {"actors", "[index, x, y, z, vx, vy, vz, yaw, pitch, roll]", 9},
    [ROWS_POINTS] = {"points", "[index, \"name\", x, y, z]", 3},
    [ROWS_BODIES] = {"bodies", "[index, x, y, z, qx, qy, qz, qw]", 7},
};

static bool set_index(SceneRow *row, double number)
{
    const bool fits = number >= 0 && number <= CAPTURE_MAX_INDEX && number == (uint32_t)number;
    row->index = fits ? (uint32_t)number : 0;
    return fits;
}

static bool set_number(SceneRow *row, size_t place, double number)
{
    const bool fits = fabs(number) <= FLT_MAX;
    row->numbers[place] = fits ? (float)number : 0;
    return fits;
}

static bool set_name(SceneRow *row, const char *name, size_t length)
{
    if (length == 0 || length > MCAM_MAX_NAME) {
        return false;
    }
    memcpy(row->name, name, length);
    row->name[length] = '\0';
    return true;
}

/* Each of these moves `at` past what it reads. */

static bool scan_word(const char **at, const char *word)
{
    const char *next = *at;
    for (; *word; word++, next++) {
        if (*next != *word) {
            return false;
        }
    }
    *at = next;
    return true;
}

/* Adds to `digits`, which may wrap round, and gives how many there were. */
static ptrdiff_t scan_digits(const char **at, uint64_t *digits)
{
    const char *first = *at;
    const char *next = first;
    uint64_t sum = *digits;
    for (; *next >= '0' && *next <= '9'; next++) {
        sum = 10 * sum + (uint64_t)(*next - '0');
    }
    *digits = sum;
    *at = next;
    return next - first;
}

/* One exact number divided by another is rounded as strtod would round it. */
static bool scan_number(const char **at, double *number)
{
    static const double powers[EXACT_DIGITS] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const char *first = *at;
    const bool is_negative = scan_word(at, "-");
    const bool starts_with_zero = **at == '0';
    uint64_t digits = 0;
    const ptrdiff_t whole = scan_digits(at, &digits);
    const bool has_point = scan_word(at, ".");
    const ptrdiff_t decimals = has_point ? scan_digits(at, &digits) : 0;
    if (whole == 0 || (starts_with_zero && whole > 1) || (has_point && decimals == 0)) {
        return false;
    }
    if (**at == 'e' || **at == 'E' || whole + decimals > EXACT_DIGITS) {
        char *end = NULL;
        *number = strtod(first, &end);
        *at = end;
        return true;
    }
    *number = (is_negative ? -(double)digits : (double)digits) / powers[decimals];
    return true;
}

/* Only one of plain ASCII. */
static bool scan_name(const char **at, SceneRow *row)
{
    if (!scan_word(at, ",\"")) {
        return false;
    }
    const char *name = *at;
    while (**at >= ' ' && **at <= '~' && **at != '"' && **at != '\\') {
        ++*at;
    }
    return set_name(row, name, (size_t)(*at - name)) && scan_word(at, "\"");
}

static bool scan_row(const char **at, RowKind kind, SceneRow *row)
{
    double number = 0;
    bool good = scan_word(at, "[") && scan_number(at, &number) && set_index(row, number) &&
                (kind != ROWS_POINTS || scan_name(at, row));
    for (size_t i = 0; good && i < row_kinds[kind].number_count; i++) {
        good = scan_word(at, ",") && scan_number(at, &number) && set_number(row, i, number);
    }
    return good && scan_word(at, "]");
}

static bool scan_kind(const char **at, RowKind *kind)
{
    for (*kind = 0; *kind < COUNT_OF(row_kinds); ++*kind) {
        if (scan_word(at, row_kinds[*kind].key)) {
            return true;
        }
    }
    *kind = 0;
    return false;
}

bool scene_rows_scan(SceneRows *rows, const char *text, size_t length, double *time)
{
    const char *at = text;
    rows->list.count = 0;
    bool good = scan_word(&at, "{\"t\":") && scan_number(&at, time) && *time >= 0 && *time <= TAKE_MAX_SECONDS &&
                scan_word(&at, ",\"scene\":{\"") && scan_kind(&at, &rows->kind) && scan_word(&at, "\":[");
    while (good && (rows->list.count == 0 || scan_word(&at, ","))) {
        good = scan_row(&at, rows->kind, MUST_PUSH(&rows->list));
    }
    good = good && scan_word(&at, "]}}") && at + (*at == '\r') == text + length;
    rows->list.count = good ? rows->list.count : 0;
    return good;
}

static bool read_row(const json_t *list, RowKind kind, SceneRow *row)
{
    const json_t *name = json_array_get(list, 1);
    const size_t first = kind == ROWS_POINTS ? 2 : 1;
    bool good = json_array_size(list) == first + row_kinds[kind].number_count &&
                json_is_number(json_array_get(list, 0)) && set_index(row, number_at(list, 0)) &&
                (kind != ROWS_POINTS || set_name(row, json_string_value(name), json_string_length(name)));
    for (size_t i = first; good && i < json_array_size(list); i++) {
        good = json_is_number(json_array_get(list, i)) && set_number(row, i - first, number_at(list, i));
    }
    return good;
}

bool scene_rows_read(SceneRows *rows, const json_t *scene, Fault *fault)
{
    rows->list.count = 0;
    for (RowKind kind = 0; kind < COUNT_OF(row_kinds); kind++) {
        const json_t *list = json_object_get(scene, row_kinds[kind].key);
        bool good = !list || json_is_array(list);
        for (size_t i = 0; good && i < json_array_size(list); i++) {
            rows->kind = kind;
            good = read_row(json_array_get(list, i), kind, MUST_PUSH(&rows->list));
        }
        if (!good) {
            return fault_set(fault, "the scene's '%s' must be a list of %s, with an index from 0 to %d",
                             row_kinds[kind].key, row_kinds[kind].form, CAPTURE_MAX_INDEX);
        }
    }
    return true;
}
