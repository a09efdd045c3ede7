#include "script/data/scanner.h"

#include <ctype.h>
#include <string.h>

static char peek(const Scanner *scanner, size_t ahead)
{
    return (char)((size_t)(scanner->end - scanner->at) > ahead ? scanner->at[ahead] : '\0');
}

static bool is_line_end(char letter)
{
    return letter == '\n' || letter == '\r';
}

static void advance(Scanner *scanner)
{
    const char letter = peek(scanner, 0);
    scanner->at += scanner->at < scanner->end;
    if (is_line_end(letter)) {
        scanner->line++;
        scanner->at += is_line_end(peek(scanner, 0)) && peek(scanner, 0) != letter;
    }
}

/* The length of a long bracket such as [==[ at the scanner, or 0. */
static size_t long_bracket(const Scanner *scanner, char bracket)
{
    if (peek(scanner, 0) != bracket) {
        return 0;
    }
    size_t length = 1;
    while (peek(scanner, length) == '=') {
        length++;
    }
    return peek(scanner, length) == bracket ? length + 1 : 0;
}

static bool skip_long_string(Scanner *scanner)
{
    const size_t length = long_bracket(scanner, '[');
    if (length == 0) {
        return false;
    }
    while (scanner->at < scanner->end && long_bracket(scanner, ']') != length) {
        advance(scanner);
    }
    scanner->at += scanner->at < scanner->end ? length : 0;
    return true;
}

static void skip_quoted_string(Scanner *scanner)
{
    const char quote = *scanner->at++;
    while (scanner->at < scanner->end && *scanner->at != quote) {
        if (*scanner->at == '\\') {
            advance(scanner);
        }
        advance(scanner);
    }
    advance(scanner);
}

static void skip_comment(Scanner *scanner)
{
    scanner->at += 2;
    const bool is_long = skip_long_string(scanner);
    while (!is_long && scanner->at < scanner->end && !is_line_end(*scanner->at)) {
        scanner->at++;
    }
}

static bool is_word_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

Token scanner_next_or_comment(Scanner *scanner)
{
    while (isspace((unsigned char)peek(scanner, 0))) {
        advance(scanner);
    }
    Token token = {scanner->at, 0, scanner->line};
    const char first = peek(scanner, 0);
    if (first == '-' && peek(scanner, 1) == '-') {
        skip_comment(scanner);
    } else if (first == '"' || first == '\'') {
        skip_quoted_string(scanner);
    } else if (is_word_letter(first)) {
        while (is_word_letter(peek(scanner, 0))) {
            scanner->at++;
        }
    } else if (first != '\0' && strchr("=<>~", first) && peek(scanner, 1) == '=') {
        scanner->at += 2;
    } else if (!skip_long_string(scanner)) {
        advance(scanner);
    }
    token.length = (size_t)(scanner->at - token.start);
    return token;
}

bool token_is_one_of(Token token, const char *letters)
{
    return token.length == 1 && token.start[0] != '\0' && strchr(letters, token.start[0]);
}

bool token_is(Token token, const char *word)
{
    return token.length == strlen(word) && memcmp(token.start, word, token.length) == 0;
}

bool token_is_comment(Token token)
{
    return token.length >= 2 && token.start[0] == '-';
}

Token scanner_next(Scanner *scanner)
{
    Token token = scanner_next_or_comment(scanner);
    while (token_is_comment(token)) {
        token = scanner_next_or_comment(scanner);
    }
    return token;
}

Token scanner_key(Scanner *scanner)
{
    Scanner ahead = *scanner;
    Token key = scanner_next(&ahead);
    if (token_is(key, "[")) {
        const Token quoted = scanner_next(&ahead);
        if (quoted.length < 2 || !strchr("\"'", quoted.start[0]) || !token_is(scanner_next(&ahead), "]")) {
            return (Token){0};
        }
        key = (Token){quoted.start + 1, quoted.length - 2, quoted.line};
    }
    if (!token_is(scanner_next(&ahead), "=")) {
        return (Token){0};
    }
    *scanner = ahead;
    return key;
}
