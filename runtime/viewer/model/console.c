#include "viewer/model/console.h"

#include <SDL.h>
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "core/platform/disk.h"
#include "sim/fault.h"
#include "viewer/list.h"

enum { MAX_MESSAGES = 300, LONGEST_TEXT = 1000, LONGEST_SOURCE = 160, LONGEST_PATH = 4096, FARTHEST_BYTE = 1 << 24 };

void shorten_paths(char *text)
{
    char folder[DISK_PATH_CAPACITY];
    if (!strchr(text, '/') || !disk_resolve(".", folder)) {
        return;
    }
    const size_t length = strlen(folder);
    for (char *path = strstr(text, folder); path; path = strstr(path + 1, folder)) {
        const bool starts_word = path == text || strchr(" \t\n('\"", path[-1]);
        if (starts_word && path[length] == '/' && !strchr("/ :", path[length + 1])) {
            memmove(path, path + length + 1, strlen(path + length));
        }
    }
}

static void free_message(Message *message)
{
    free(message->text);
    free(message->source);
}

static void add_message(Console *console, mcam_log_level level, const char *whole_text)
{
    char text[LONGEST_TEXT];
    SDL_utf8strlcpy(text, whole_text, sizeof text);
    Message *last = arrlenu(console->messages) > 0 ? &arrlast(console->messages) : NULL;
    if (last && last->level == level && strcmp(last->text, text) == 0) {
        last->count++;
        last->clock = platform_seconds();
        console->unread = SDL_max(console->unread, 1);
        return;
    }
    if (last && arrlenu(console->messages) == MAX_MESSAGES) {
        free_message(&console->messages[0]);
        arrdel(console->messages, 0);
    }
    arrput(console->messages, ((Message){level, must_copy(text), NULL, 1, platform_seconds()}));
    console->unread = SDL_min(console->unread + 1, MAX_MESSAGES);
}

void console_hear(void *console, mcam_log_level level, const char *message)
{
    Console *self = console;
    if (level == MCAM_LOG_PRINT && self->prints == PRINTS_DROPPED) {
        return;
    }
    char *text = must_copy(message);
    shorten_paths(text);
    fprintf(stderr, "%s\n", text);
    self->scripts_changed |= level == MCAM_LOG_INFO;
    if (level != MCAM_LOG_PRINT || self->prints == PRINTS_LISTED) {
        add_message(self, level, text);
    }
    free(text);
}

void console_log(Console *console, mcam_log_level level, const char *format, ...)
{
    char text[LONGEST_PATH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    shorten_paths(text);
    fprintf(stderr, "%s\n", text);
    add_message(console, level, text);
}

/* Regular files only, since opening a pipe would block. */
static FILE *open_regular_file(const char *path)
{
    FILE *file = NULL;
    return disk_look(path).kind == DISK_FILE && !disk_open_stream(path, false, &file) ? file : NULL;
}

/* A message may name a file by a path that opens as it stands, or by its path inside its mod. */
static FILE *open_source(mcam_runtime *runtime, const char *name)
{
    FILE *file = open_regular_file(name);
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; !file && path_root_length(name) == 0 && (mod = mcam_get_mod(runtime, i)); i++) {
        char path[2 * LONGEST_PATH];
        snprintf(path, sizeof path, "%s/%s", mod->path, name);
        file = mod->error && mod->path[0] && strstr(mod->error, name) ? open_regular_file(path) : NULL;
    }
    return file;
}

static char *read_line(FILE *file, long number)
{
    long line = 1;
    for (int byte = 0; line < number && byte < FARTHEST_BYTE && !feof(file) && !ferror(file); byte++) {
        line += fgetc(file) == '\n';
    }
    char text[LONGEST_SOURCE];
    if (line != number || !fgets(text, sizeof text, file)) {
        return NULL;
    }
    text[strcspn(text, "\r\n")] = '\0';
    char shown[LONGEST_SOURCE + 32];
    snprintf(shown, sizeof shown, "%ld | %s", number, text + strspn(text, " \t"));
    return must_copy(shown);
}

char *source_line(mcam_runtime *runtime, const char *message)
{
    static const char ENDING[] = ".lua:";
    const char *ending = strstr(message, ENDING);
    const char *digits = ending ? ending + strlen(ENDING) : "";
    if (!isdigit((unsigned char)digits[0])) {
        return NULL;
    }
    char name[LONGEST_PATH];
    snprintf(name, sizeof name, "%.*s", (int)(digits - 1 - message), message);
    FILE *file = open_source(runtime, name);
    if (!file) {
        return NULL;
    }
    char *line = read_line(file, strtol(digits, NULL, 10));
    fclose(file);
    return line;
}

void console_read_sources(Console *console, mcam_runtime *runtime)
{
    /* Asking the library about its mods may make it log, which moves the messages. */
    mcam_get_mod(runtime, 0);
    for (; console->unread > 0; console->unread--) {
        Message *message = &console->messages[arrlenu(console->messages) - console->unread];
        if (message->level >= MCAM_LOG_WARNING) {
            free(message->source);
            message->source = source_line(runtime, message->text);
        }
    }
}

const Message *console_last_notice(const Console *console)
{
    for (size_t i = arrlenu(console->messages); i > 0; i--) {
        if (console->messages[i - 1].level != MCAM_LOG_PRINT) {
            return &console->messages[i - 1];
        }
    }
    return NULL;
}

void console_dismiss_notice(Console *console)
{
    const Message *notice = console_last_notice(console);
    if (notice) {
        console->messages[notice - console->messages].clock = -INFINITY;
    }
}

void console_clear(Console *console)
{
    for (size_t i = 0; i < arrlenu(console->messages); i++) {
        free_message(&console->messages[i]);
    }
    arrfree(console->messages);
    console->unread = 0;
}
