#include "sim/model/obj_text.h"

#include <assimp/cimport.h>
#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "sim/files.h"
#include "sim/model/reader.h"
#include "sim/take/line_reader.h"

#define SPACES " \t\r"

typedef struct ObjCounts {
    long long vertices, triangles;
    long long highest; /* a face may name a vertex that comes later in the file */
    long line, highest_line;
    bool lacks_newline; /* this line has no newline, so it is the last */
} ObjCounts;

static bool check_vertex(const char *text, ObjCounts *counts, Fault *fault)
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
        if (!isfinite(number) || fabs(number) > FLT_MAX) {
            return fault_set(fault, "a vertex is NaN or infinite");
        }
        text = end;
    }
    return ++counts->vertices <= 3LL * MODEL_MAX_TRIANGLES || fault_set(fault, "over the limit of 60 million vertices");
}

static bool check_face(const char *text, ObjCounts *counts, Fault *fault)
{
    for (int corner = 0;; corner++) {
        text += strspn(text, SPACES);
        /* Some exporters write an edge as a face of two corners, but they end its line. */
        if (*text == '\0' && corner < 3 && counts->lacks_newline) {
            return fault_set(fault, "the file is cut short: its last face has fewer than three corners");
        }
        if (strchr("#\\", *text)) {
            break;
        }
        char *end = NULL;
        const long long index = strtoll(text, &end, 10);
        if (index == 0 || index < -counts->vertices) {
            return fault_set(fault, "a face names vertex '%.*s', which is not there", (int)strcspn(text, SPACES), text);
        }
        if (index > counts->highest) {
            counts->highest = index;
            counts->highest_line = counts->line;
        }
        counts->triangles += corner >= 2;
        text = end + strcspn(end, SPACES);
    }
    return counts->triangles <= MODEL_MAX_TRIANGLES || fault_set(fault, "over the limit of 20 million triangles");
}

static bool check_line(const char *text, size_t length, ObjCounts *counts, Fault *fault)
{
    if (counts->line == 1) {
        if (strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0 || strlen(text) < length) {
            return fault_set(fault, "the file is UTF-16, or not text; save it as UTF-8");
        }
        text += utf8_mark_length(text);
    }
    text += strspn(text, SPACES);
    const char *carriage_return = strchr(text, '\r');
    if (carriage_return && carriage_return[strspn(carriage_return, SPACES)] != '\0') {
        return fault_set(fault, "lines end with a carriage return alone; save it with LF or CRLF line ends");
    }
    if (text[0] == '\0' || (text[1] != ' ' && text[1] != '\t')) {
        return true;
    }
    if (text[0] == 'v') {
        return check_vertex(text + 1, counts, fault);
    }
    return text[0] != 'f' || check_face(text + 1, counts, fault);
}

static bool check_lines(LineReader *reader, const char *path, Fault *fault)
{
    ObjCounts counts = {0};
    char *text = NULL;
    size_t length = 0;
    LineResult result = LINE_READ;
    long long place = 0;
    for (counts.line = 1; (result = line_reader_next(reader, &text, &length)) == LINE_READ; counts.line++) {
        counts.lacks_newline = line_reader_place(reader) == place + (long long)length;
        place = line_reader_place(reader);
        Fault cause;
        if (!check_line(text, length, &counts, &cause)) {
            return fault_at(fault, path, counts.line, "%s", cause.text);
        }
    }
    if (result != LINE_END) {
        return fault_at(fault, path, counts.line, "%s",
                        result == LINE_TOO_LONG ? "the line is over the limit of 1 MiB" : strerror(errno));
    }
    if (counts.highest > counts.vertices) {
        return fault_at(fault, path, counts.highest_line, "a face names vertex %lld, but there are only %lld",
                        counts.highest, counts.vertices);
    }
    return counts.triangles > 0 || fault_at(fault, path, 0, "the level has no triangles");
}

bool obj_check(const char *path, Fault *fault)
{
    FILE *file = file_open(path, "level", fault);
    if (!file) {
        return false;
    }
    LineReader reader = {.file = file, .seeks = true};
    const bool good = check_lines(&reader, path, fault);
    line_reader_close(&reader);
    fclose(file);
    return good;
}

static void write_tidied(FILE *from, TextBuffer *to)
{
    LineReader reader = {.file = from, .seeks = true};
    char *line = NULL;
    size_t length = 0;
    while (line_reader_next(&reader, &line, &length) == LINE_READ) {
        line += utf8_mark_length(line);
        line += strspn(line, SPACES);
        length = strlen(line);
        if (strchr("vf", line[0])) {
            length = strcspn(line, "#");
        }
        while (length > 0 && strchr(SPACES, line[length - 1])) {
            length--;
        }
        text_add_bytes(to, line, length);
        text_add(to, "\n");
    }
    line_reader_close(&reader);
}

static struct aiFile *text_open(struct aiFileIO *files, const char *path, const char *mode)
{
    (void)mode;
    FILE *file = mesh_files_open(files, path);
    if (!file) {
        return NULL;
    }
    TextBuffer tidied = {.allocator = &must_allocator};
    write_tidied(file, &tidied);
    fclose(file);
    return mesh_stream_of_text(tidied);
}

const struct aiScene *obj_import(MeshFiles *mesh, unsigned steps)
{
    struct aiFileIO files = {.OpenProc = text_open, .CloseProc = mesh_stream_close, .UserData = (char *)mesh};
    return aiImportFileEx(mesh->path, steps, &files);
}
