/* Splits Lua source into tokens. It knows only enough to tell brackets and commas from the insides of strings and
 * comments. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Token {
    const char *start;
    size_t length; /* 0 at the end of the text */
    int line;
} Token;

typedef struct Scanner {
    const char *at;
    const char *end;
    int line;
} Scanner;

/* The next token, with comments skipped. */
Token scanner_next(Scanner *scanner);

/* The next token or comment. */
Token scanner_next_or_comment(Scanner *scanner);

bool token_is_comment(Token token);
bool token_is(Token token, const char *word);
bool token_is_one_of(Token token, const char *letters);

/* The key of the table's entry that starts at the scanner, without its quotes, and leaves the scanner after the '='.
 * For an item of a list or a computed key, its start is null and the scanner stays. */
Token scanner_key(Scanner *scanner);
