/* Errors as values, the host's log, and the hint for a misspelt name. */
#pragma once

#include "core/compiler.h"
#include "mooncam/runtime.h"

enum { MESSAGE_CAPACITY = 1024 };

typedef struct PrintableText {
    char text[MESSAGE_CAPACITY];
} PrintableText;

/* Text that is safe to send to a terminal: each control character but tab and newline is spelt out, as in \x1B. Text
 * that is too long is cut between characters. Every error and every line of the log goes through this. */
PrintableText printable(const char *text);

typedef struct Error {
    mcam_status status;
    char text[MESSAGE_CAPACITY];
} Error;

/* Fills in the error and returns its status. */
mcam_status error_set(Error *error, mcam_status status, const char *format, ...) PRINTF_LIKE(3);
mcam_status error_no_memory(Error *error);

typedef struct Log {
    mcam_log_fn *write; /* may be null */
    void *user;
} Log;

void log_write(const Log *log, mcam_log_level level, const char *format, ...) PRINTF_LIKE(3);

/* Finds the right name nearest to a wrong one. Begin, offer every right name, then read the hint. */
typedef struct Suggestion {
    const char *wrong;
    size_t distance;
    char best[MCAM_MAX_NAME + 1];
    char hint[MCAM_MAX_NAME + 32];
} Suggestion;

void suggestion_begin(Suggestion *suggestion, const char *wrong);

/* True when this name is the best so far. */
bool suggestion_offer(Suggestion *suggestion, const char *name);

/* Offers each of a list that ends in null. */
void suggestion_offer_all(Suggestion *suggestion, const char *const *names);

/* " (did you mean 'lag'?)", or "" when nothing was near. */
const char *suggestion_hint(Suggestion *suggestion);
