/* Numbers as text, with a decimal point whatever the locale. Minus zero is written as 0. */
#pragma once

typedef struct NumberText {
    char text[32];
} NumberText;

/* The fewest digits that read back as the same double, or as the same float. */
NumberText number_format(double number);
NumberText number_format_float(float number);

/* number_format_float's text, with no zero after it, at a place that has room for a NumberText. Gives its end. */
char *number_write_float(char *text, float number);

/* Rounded to six decimals, without zeros at the end. From 1e12 up it has nine digits and an exponent. */
NumberText number_format_fixed(double number);
