#include "sim/obj_text.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/line_reader.h"
#include "sim/mesh.h"

#define SPACES " \t\r"

typedef struct Tally {
    long long vertices, triangles;
    long long highest; /* a face may name a vertex that comes later in the file */
    long line, highest_line;
} Tally;

static bool check_vertex(const char *text, Tally *tally, Fault *fault)
{
    for (int axis = 0; axis < 3; axis++) {
        char *end = NULL;
        const double number = strtod(text, &end);
        if (*end == ',') {
            return fault_set(fault, "a number has a decimal comma; export the mesh with decimal points");
        }
        if (*end == '\\' || end[strspn(end, SPACES)] == '\\') {
            break; /* it goes on in the next line */
        }
        if (end == text || !strchr(SPACES "#", *end)) {
            return fault_set(fault, "a vertex needs three numbers");
        }
        if (!isfinite(number)) {
            return fault_set(fault, "a vertex is NaN or infinite");
        }
        text = end;
    }
    return ++tally->vertices <= 3LL * MESH_MAX_TRIANGLES || fault_set(fault, "over the limit of 60 million vertices");
}

static bool check_face(const char *text, Tally *tally, Fault *fault)
{
    for (int corner = 0;; corner++) {
        text += strspn(text, SPACES);
        if (strchr("#\\", *text)) {
            break;
        }
        char *end = NULL;
        const long long index = strtoll(text, &end, 10);
        if (index == 0 || index < -tally->vertices) {
            return fault_set(fault, "a face names vertex '%.*s', which is not there", (int)strcspn(text, SPACES), text);
        }
        if (index > tally->highest) {
            tally->highest = index;
            tally->highest_line = tally->line;
        }
        tally->triangles += corner >= 2;
        text = end + strcspn(end, SPACES);
    }
    return tally->triangles <= MESH_MAX_TRIANGLES || fault_set(fault, "over the limit of 20 million triangles");
}

static bool check_line(const char *text, size_t length, Tally *tally, Fault *fault)
{
    if (tally->line == 1) {
        if (strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0 || strlen(text) < length) {
            return fault_set(fault, "the file is UTF-16, or not text; save it as UTF-8");
        }
        text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    }
    text += strspn(text, SPACES);
    if (text[0] == '\0' || (text[1] != ' ' && text[1] != '\t')) {
        return true;
    }
    if (text[0] == 'v') {
        return check_vertex(text + 1, tally, fault);
    }
    return text[0] != 'f' || check_face(text + 1, tally, fault);
}

static bool check_lines(LineReader *reader, const char *path, Fault *fault)
{
    Tally tally = {0};
    char *text = NULL;
    size_t length = 0;
    LineResult result = LINE_READ;
    for (tally.line = 1; (result = line_reader_next(reader, &text, &length)) == LINE_READ; tally.line++) {
        Fault cause;
        if (!check_line(text, length, &tally, &cause)) {
            return fault_at(fault, path, tally.line, "%s", cause.text);
        }
    }
    if (result != LINE_END) {
        return fault_at(fault, path, tally.line, "%s",
                        result == LINE_TOO_LONG ? "the line is over the limit of 1 MiB" : strerror(errno));
    }
    if (tally.highest > tally.vertices) {
        return fault_at(fault, path, tally.highest_line, "a face names vertex %lld, but there are only %lld",
                        tally.highest, tally.vertices);
    }
    return tally.triangles > 0 || fault_at(fault, path, 0, "the level has no triangles");
}

bool obj_check(const char *path, Fault *fault)
{
    FILE *file = file_open(path, "level", fault);
    if (!file) {
        return false;
    }
    LineReader reader = {.descriptor = fileno(file), .seeks = true};
    const bool good = check_lines(&reader, path, fault);
    line_reader_close(&reader);
    fclose(file);
    return good;
}

/* A file's tidied text, which assimp reads through the calls below. */
typedef struct Text {
    struct aiFile calls;
    char *bytes;
    size_t length, place;
} Text;

static size_t text_read(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    Text *text = (Text *)file;
    const size_t available = size > 0 ? (text->length - text->place) / size : 0;
    const size_t given = count < available ? count : available;
    memcpy(buffer, text->bytes + text->place, given * size);
    text->place += given * size;
    return given;
}

static size_t text_place(struct aiFile *file)
{
    return ((Text *)file)->place;
}

static size_t text_length(struct aiFile *file)
{
    return ((Text *)file)->length;
}

static enum aiReturn text_seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    Text *text = (Text *)file;
    const size_t starts[] = {[aiOrigin_SET] = 0, [aiOrigin_CUR] = text->place, [aiOrigin_END] = text->length};
    if (starts[origin] + offset > text->length) {
        return aiReturn_FAILURE;
    }
    text->place = starts[origin] + offset;
    return aiReturn_SUCCESS;
}

static void write_tidied(FILE *from, FILE *to)
{
    LineReader reader = {.descriptor = fileno(from), .seeks = true};
    char *line = NULL;
    size_t length = 0;
    while (line_reader_next(&reader, &line, &length) == LINE_READ) {
        line += strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        line += strspn(line, SPACES);
        length = strlen(line);
        if (strchr("vf", line[0])) {
            length = strcspn(line, "#");
        }
        while (length > 0 && strchr(SPACES, line[length - 1])) {
            length--;
        }
        fwrite(line, 1, length, to);
        fputc('\n', to);
    }
    line_reader_close(&reader);
}

static struct aiFile *text_open(struct aiFileIO *files, const char *path, const char *mode)
{
    (void)files;
    (void)mode;
    Fault unused;
    FILE *file = file_open(path, "file", &unused);
    if (!file) {
        return NULL;
    }
    Text *text = must_allocate(1, sizeof *text);
    text->calls = (struct aiFile){
        .ReadProc = text_read, .TellProc = text_place, .FileSizeProc = text_length, .SeekProc = text_seek};
    FILE *memory = open_memstream(&text->bytes, &text->length);
    if (memory) {
        write_tidied(file, memory);
        fclose(memory);
    }
    fclose(file);
    return &text->calls;
}

static void text_close(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    if (file) {
        free(((Text *)file)->bytes);
        free(file);
    }
}

const struct aiScene *obj_import(const char *path, unsigned steps)
{
    struct aiFileIO files = {.OpenProc = text_open, .CloseProc = text_close};
    return aiImportFileEx(path, steps, &files);
}
