/* The log of messages from scripts, the library and the viewer. */
#pragma once

#include "core/message.h"
#include "core/platform/platform.h"
#include "mooncam/mooncam.h"

typedef struct Message {
    mcam_log_level level;
    char *text;
    char *source;   /* the line that it points at, or null */
    unsigned count; /* of repeats in a row */
    double clock;   /* of the last repeat */
} Message;

/* Where scripts' prints go: to the list and standard error, to standard error alone, or nowhere. */
typedef enum Prints { PRINTS_LISTED, PRINTS_UNLISTED, PRINTS_DROPPED } Prints;

typedef struct Console {
    Message *messages;    /* an stb_ds array, oldest first */
    size_t unread;        /* how many of the last have yet to have their source looked up */
    bool scripts_changed; /* until the viewer clears it */
    Prints prints;
} Console;

/* Makes each path in a message that lies under the working directory relative to it, in place. */
void shorten_paths(char *text);

/* An mcam_log_fn whose user is a Console, which starts zeroed. It writes to standard error too. */
void console_hear(void *console, mcam_log_level level, const char *message);

/* Logs a message of the viewer's own, on standard error too. */
PRINTF_LIKE(3) void console_log(Console *console, mcam_log_level level, const char *format, ...);

/* Finds the source lines of new messages, which cannot be done from inside the log. */
void console_read_sources(Console *console, mcam_runtime *runtime);

/* The newest message other than a script's print, or null. */
const Message *console_last_notice(const Console *console);

/* Keeps that one off the picture. It stays in the list. */
void console_dismiss_notice(Console *console);

/* Forgets every message and frees its memory. */
void console_clear(Console *console);

/* The line named by a message's first FILE:LINE, as "14 | cam:lagg(10)". Null when there is none; else free it. */
char *source_line(mcam_runtime *runtime, const char *message);
