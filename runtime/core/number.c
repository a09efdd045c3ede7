#include "core/number.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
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

static NumberText format_shortest(double number, bool is_float)
{
    NumberText result = {""};
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, number + 0.0);
        const double read = strtod(result.text, NULL);
        if (is_float ? (float)read == (float)number : read == number) {
            break;
        }
    }
    return with_decimal_point(result);
}

NumberText number_format(double number)
{
    return format_shortest(number, false);
}

NumberText number_format_float(float number)
{
    return format_shortest(number, true);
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
    long long rest = llabs(millionths);
    int decimals = 6;
    for (; decimals > 0 && rest % 10 == 0; decimals--) {
        rest /= 10;
    }
    char *const end = result.text + sizeof result.text;
    char *start = end - 1;
    for (int place = 0; place <= decimals || rest > 0; place++) {
        if (place == decimals && decimals > 0) {
            *--start = '.';
        }
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    }
    if (millionths < 0) {
        *--start = '-';
    }
    memmove(result.text, start, (size_t)(end - start));
    return result;
}
