#include "core/number.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* printf writes the locale's decimal separator, which may take several bytes. */
static NumberText with_decimal_point(NumberText number)
{
    char *separator = number.text + strspn(number.text, "-" DIGITS);
    const char *decimals = strpbrk(separator, DIGITS);
    if (decimals && *separator != 'e') {
        *separator = '.';
        memmove(separator + 1, decimals, strlen(decimals) + 1);
    }
    return number;
}

NumberText number_format(double number)
{
    NumberText result = {""};
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, number + 0.0);
        if (strtod(result.text, NULL) == number) {
            break;
        }
    }
    return with_decimal_point(result);
}

/* `digits` times ten to the power of minus `decimals`. */
typedef struct Decimal {
    uint32_t digits;
    int decimals;
} Decimal;

static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Between these, a double holds each power of ten that shortest_decimal needs exactly. */
#define LEAST_QUICK 1e-13F
#define MOST_QUICK 1e6F

/* Nine digits always read back, and six give any shorter text with zeros after it. */
static Decimal shortest_decimal(float number)
{
    int decimals = 0;
    while (number * powers_of_ten[decimals] < 1e5) {
        decimals++;
    }
    Decimal best = {0};
    for (int extra = FLT_DECIMAL_DIG - FLT_DIG; extra >= 0; extra--) {
        const double scale = powers_of_ten[decimals + extra];
        const uint32_t digits = (uint32_t)(number * scale + 0.5); /* NOLINT(bugprone-incorrect-roundings): over 0 */
        best = (float)(digits / scale) == number ? (Decimal){digits, decimals + extra} : best;
    }
    return best;
}

/* Writes backward from `end`, without zeros after the last decimal, and gives the start. */
static char *write_decimal(char *end, uint64_t digits, int decimals, bool is_negative)
{
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    for (int place = 0; place < decimals; place++, digits /= 10) {
        *--end = (char)('0' + digits % 10);
    }
    if (decimals > 0) {
        *--end = '.';
    }
    do {
        *--end = (char)('0' + digits % 10);
        digits /= 10;
    } while (digits > 0);
    if (is_negative) {
        *--end = '-';
    }
    return end;
}

static NumberText print_float(float number)
{
    NumberText result = {""};
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, (double)number);
        if ((float)strtod(result.text, NULL) == number) {
            break;
        }
    }
    return with_decimal_point(result);
}

/* A capture writes thousands of floats in a frame, and printf takes a microsecond to find one's shortest text. */
char *number_write_float(char *text, float number)
{
    const float size = fabsf(number);
    if (size == 0) {
        *text = '0';
        return text + 1;
    }
    if (!(size >= LEAST_QUICK && size < MOST_QUICK)) {
        *(NumberText *)text = print_float(number);
        return text + strlen(text);
    }
    char room[2 * sizeof(NumberText)] = "";
    char *const end = room + sizeof(NumberText);
    const Decimal decimal = shortest_decimal(size);
    const char *start = write_decimal(end, decimal.digits, decimal.decimals, number < 0);
    memcpy(text, start, sizeof(NumberText));
    return text + (end - start);
}

NumberText number_format_float(float number)
{
    NumberText result;
    *number_write_float(result.text, number) = '\0';
    return result;
}

/* Digit by digit, because printf would take most of the time of writing a trace. */
NumberText number_format_fixed(double number)
{
    NumberText result = {""};
    if (!(fabs(number) < 1e12)) {
        snprintf(result.text, sizeof result.text, "%.9g", number);
        return with_decimal_point(result);
    }
    const long long millionths = llround(number * 1e6);
    char *const end = result.text + sizeof result.text;
    const char *start = write_decimal(end - 1, (uint64_t)llabs(millionths), 6, millionths < 0);
    memmove(result.text, start, (size_t)(end - start));
    return result;
}
