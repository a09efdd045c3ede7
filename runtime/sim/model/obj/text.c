/* The lines of an OBJ file, as people save them. */
#include <cglm/struct/mat4.h>
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "sim/model/obj/obj.h"
#include "sim/take/line_reader.h"

#define MAX_CORNERS (3 * MODEL_MAX_TRIANGLES)

typedef struct ObjParser {
    Obj *obj;
    char *object, *group, *material; /* the latest of each; a group is named after its object until it has a name */
    bool is_new_group, is_new_material;
    long long highest; /* vertex that a face names */
    long highest_line;
    bool lacks_newline; /* this line has no newline, so it is the last */
    TextBuffer joined;  /* the lines so far of one that backslashes continue */
} ObjParser;

/* A decimal is summed as assimp sums it, which can be one bit off the nearest float. Takes were recorded on those
 * numbers, and it is several times as fast as strtod. */
bool obj_number(const char **text, float *number)
{
    static const double tenths[] = {1,    1e-1, 1e-2,  1e-3,  1e-4,  1e-5,  1e-6,  1e-7,
                                    1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15};
    const char *start = *text + strspn(*text, OBJ_SPACES);
    const char *at = start + (*start == '-');
    uint64_t whole = 0;
    uint64_t fraction = 0;
    size_t digits = 0;
    size_t decimals = 0;
    for (; isdigit((unsigned char)*at); at++, digits++) {
        whole = whole * 10 + (uint64_t)(*at - '0');
    }
    for (at += *at == '.'; isdigit((unsigned char)*at); at++) {
        if (decimals < COUNT_OF(tenths) - 1) {
            fraction = fraction * 10 + (uint64_t)(*at - '0');
            decimals++;
        }
    }
    char *end = NULL;
    const long exponent = (*at == 'e' || *at == 'E') && !isspace((unsigned char)at[1]) ? strtol(at + 1, &end, 10) : 0;
    at = end && end != at + 1 ? end : at;
    if (digits > 0 && digits < 19 && exponent >= -30 && exponent <= 30 && !isalpha((unsigned char)*at)) {
        const float power = exponent == 0 ? 1 : (float)pow(10, (double)exponent);
        const float size = ((float)whole + (float)((double)fraction * tenths[decimals])) * power;
        *number = *start == '-' ? -size : size;
        *text = at;
        return true;
    }
    const float other = strtof(start, &end);
    if (end != start) {
        *number = other;
        *text = end;
    }
    return end != start;
}

char *obj_split_line(char *line, char **rest)
{
    line += utf8_mark_length(line);
    line += strspn(line, OBJ_SPACES);
    for (size_t length = strlen(line); length > 0 && strchr(OBJ_SPACES, line[length - 1]); length--) {
        line[length - 1] = '\0';
    }
    char *end = line + strcspn(line, OBJ_SPACES);
    *rest = end + strspn(end, OBJ_SPACES);
    *end = '\0';
    return line;
}

static void add_colour(Obj *obj, vec3s colour)
{
    while (obj->colours.count < obj->positions.count) {
        *MUST_PUSH(&obj->colours) = vec3_make(-1, 0, 0);
    }
    *MUST_PUSH(&obj->colours) = glms_vec3_max(colour) > 1.01F ? glms_vec3_divs(colour, 255) : colour;
}

/* After x, y and z may come a divisor, or a colour. */
static bool read_vertex(Obj *obj, const char *text)
{
    float numbers[6];
    size_t count = 0;
    for (; count < 3; count++) {
        const bool is_number = obj_number(&text, &numbers[count]);
        if (*text == ',') {
            return reader_fail(obj->reader, "a number has a decimal comma; export the mesh with decimal points");
        }
        if (!is_number || !strchr(OBJ_SPACES, *text)) {
            return reader_fail(obj->reader, "a vertex needs three numbers");
        }
        if (!isfinite(numbers[count])) {
            return reader_fail(obj->reader, "a vertex is NaN or infinite");
        }
    }
    while (count < COUNT_OF(numbers) && obj_number(&text, &numbers[count])) {
        count++;
    }
    if (count == 6) {
        add_colour(obj, vec3_make(numbers[3], numbers[4], numbers[5]));
    }
    const float divisor = count == 4 && numbers[3] != 0 ? numbers[3] : 1;
    *MUST_PUSH(&obj->positions) = glms_vec3_divs(vec3_make(numbers[0], numbers[1], numbers[2]), divisor);
    return obj->positions.count <= MODEL_MAX_VERTICES ||
           reader_fail(obj->reader, "over the limit of 60 million vertices");
}

/* Numbers that are missing are 0. */
static vec3s read_vector(const char *text)
{
    vec3s vector = GLMS_VEC3_ZERO_INIT;
    for (size_t i = 0; i < 3; i++) {
        obj_number(&text, &vector.raw[i]);
    }
    return vector;
}

/* The index after a slash, if there is one. A negative one counts back from `count`. */
static uint32_t read_attribute_index(char **text, uint32_t count)
{
    if (**text != '/' || strchr(OBJ_SPACES, *++*text)) {
        return 0;
    }
    const long long index = strtoll(*text, text, 10);
    const long long absolute = index < 0 ? index + count + 1 : index;
    return absolute > 0 && absolute <= UINT32_MAX ? (uint32_t)absolute : 0;
}

static bool read_corner(ObjParser *parser, char **text, ObjCorner *corner)
{
    Obj *obj = parser->obj;
    const char *start = *text;
    const long long index = strtoll(start, text, 10);
    if (index == 0 || index < -(long long)obj->positions.count) {
        return reader_fail(obj->reader, "a face names vertex '%.*s', which is not there",
                           (int)strcspn(start, OBJ_SPACES), start);
    }
    if (index > parser->highest) {
        parser->highest = index;
        parser->highest_line = obj->reader->line;
    }
    *corner = (ObjCorner){.position = (uint32_t)(index < 0 ? index + obj->positions.count + 1 : index)};
    if (obj->reader->source.wants & MODEL_LOOKS) {
        corner->uv = read_attribute_index(text, obj->uvs.count);
        corner->normal = read_attribute_index(text, obj->normals.count);
    }
    *text += strcspn(*text, OBJ_SPACES);
    *text += strspn(*text, OBJ_SPACES);
    return true;
}

/* Ends a face that is made of the last `count` corners. */
static void add_face(ObjParser *parser, uint32_t count)
{
    Obj *obj = parser->obj;
    if (parser->is_new_group || parser->is_new_material) {
        *MUST_PUSH(&obj->runs) = (ObjRun){parser->is_new_group ? must_copy(parser->group) : NULL,
                                          must_copy(parser->material), obj->faces.count, obj->corners.count - count};
        parser->is_new_group = parser->is_new_material = false;
    }
    *MUST_PUSH(&obj->faces) = count;
    obj->reader->triangles += count - 2;
    if (obj->reader->triangles > MODEL_MAX_TRIANGLES || obj->corners.count > MAX_CORNERS) {
        reader_fail(obj->reader, "over the limit of 20 million triangles");
    }
}

static void read_face(ObjParser *parser, char *text)
{
    Obj *obj = parser->obj;
    uint32_t count = 0;
    for (ObjCorner corner; *text && read_corner(parser, &text, &corner); count++) {
        *MUST_PUSH(&obj->corners) = corner;
    }
    /* Some exporters write an edge as a face of two corners, but they end its line. */
    if (count < 3 && parser->lacks_newline) {
        reader_fail(obj->reader, "the file is cut short: its last face has fewer than three corners");
    } else if (count < 2) {
        obj->corners.count -= count;
    } else {
        add_face(parser, count);
    }
}

static void read_polyline(ObjParser *parser, char *text)
{
    ObjCorner from = {0};
    for (ObjCorner to; *text && read_corner(parser, &text, &to); from = to) {
        if (from.position != 0) {
            *MUST_PUSH(&parser->obj->corners) = from;
            *MUST_PUSH(&parser->obj->corners) = to;
            add_face(parser, 2);
        }
    }
}

/* True when it is a change. */
static bool rename_to(char **name, const char *text)
{
    const bool differs = strcmp(*name, text) != 0;
    free(*name);
    *name = must_copy(text);
    return differs;
}

static void read_name(ObjParser *parser, const char *word, const char *name)
{
    if (strcmp(word, "o") == 0) {
        rename_to(&parser->object, name);
        rename_to(&parser->group, name);
        parser->is_new_group = true;
    } else if (strcmp(word, "g") == 0) {
        /* Blender can give each material of an object a group, which it names after both. */
        const size_t length = strlen(parser->object);
        const bool is_of_object = length > 0 && strncmp(name, parser->object, length) == 0 && name[length] == '_';
        parser->is_new_group |= rename_to(&parser->group, is_of_object || !name[0] ? parser->object : name);
    } else if (strcmp(word, "usemtl") == 0) {
        parser->is_new_material |= rename_to(&parser->material, name);
    } else if (strcmp(word, "mtllib") == 0) {
        obj_read_libraries(parser->obj, name);
    }
}

static void read_statement(ObjParser *parser, char *line)
{
    Obj *obj = parser->obj;
    const bool wants_looks = obj->reader->source.wants & MODEL_LOOKS;
    char *rest = NULL;
    const char *word = obj_split_line(line, &rest);
    if (strcmp(word, "v") == 0 && rest[0]) {
        read_vertex(obj, rest);
    } else if (strcmp(word, "f") == 0) {
        read_face(parser, rest);
    } else if (strcmp(word, "l") == 0) {
        read_polyline(parser, rest);
    } else if (strcmp(word, "vn") == 0 && wants_looks) {
        *MUST_PUSH(&obj->normals) = read_vector(rest);
    } else if (strcmp(word, "vt") == 0 && wants_looks) {
        const vec3s uv = read_vector(rest);
        *MUST_PUSH(&obj->uvs) = (vec2s){{uv.x, uv.y}};
    } else {
        read_name(parser, word, rest);
    }
}

/* Only lines of numbers have comments after them or are continued: a name may hold '#', or end with a backslash. */
static void read_line(ObjParser *parser, char *line)
{
    TextBuffer *joined = &parser->joined;
    line += utf8_mark_length(line);
    line += strspn(line, OBJ_SPACES);
    const char *carriage_return = strchr(line, '\r');
    if (carriage_return && carriage_return[strspn(carriage_return, OBJ_SPACES)] != '\0') {
        reader_fail(parser->obj->reader, "lines end with a carriage return alone; save it with LF or CRLF line ends");
        return;
    }
    if (joined->chars.count > 0 || strchr("vfl", line[0])) {
        size_t length = strcspn(line, "#");
        line[length] = '\0';
        while (length > 0 && strchr(OBJ_SPACES, line[length - 1])) {
            length--;
        }
        if (length > 0 && line[length - 1] == '\\') {
            line[length - 1] = ' ';
            text_add_bytes(joined, line, length);
            return;
        }
    }
    if (joined->chars.count > 0) {
        text_add_bytes(joined, line, strlen(line) + 1);
        line = joined->chars.items;
        joined->chars.count = 0;
    }
    read_statement(parser, line);
}

static void read_lines(ObjParser *parser, LineReader *lines)
{
    ModelReader *reader = parser->obj->reader;
    char *text = NULL;
    size_t length = 0;
    LineResult result = LINE_READ;
    long long place = 0;
    for (reader->line = 1; !reader->has_failed && (result = line_reader_next(lines, &text, &length)) == LINE_READ;
         reader->line++) {
        parser->lacks_newline = line_reader_place(lines) == place + (long long)length;
        place = line_reader_place(lines);
        if (reader->line == 1 &&
            (strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0 || strlen(text) < length)) {
            reader_fail(reader, "the file is UTF-16, or not text; save it as UTF-8");
        }
        read_line(parser, text);
    }
    if (result != LINE_END) {
        reader_fail(reader, "%s", result == LINE_TOO_LONG ? "the line is over the limit of 1 MiB" : strerror(errno));
    }
    read_line(parser, (char[]){""}); /* ends a last line that has a backslash */
    if (parser->highest > parser->obj->positions.count) {
        reader->line = parser->highest_line;
        reader_fail(reader, "a face names vertex %lld, but there are only %u", parser->highest,
                    parser->obj->positions.count);
    }
    reader->line = 0;
}

static void parse(Obj *obj, FILE *file)
{
    ObjParser parser = {.obj = obj,
                        .object = must_copy(""),
                        .group = must_copy(""),
                        .material = must_copy(""),
                        .is_new_group = true,
                        .joined.allocator = &must_allocator};
    LineReader lines = {.file = file, .seeks = true};
    read_lines(&parser, &lines);
    line_reader_close(&lines);
    text_free(&parser.joined);
    free(parser.object);
    free(parser.group);
    free(parser.material);
}

void obj_read(ModelReader *reader, FILE *file)
{
    Obj obj = {.reader = reader, .libraries = json_object(), .materials = json_object()};
    parse(&obj, file);
    if (reader->triangles == 0) {
        reader_fail(reader, "the level has no triangles");
    }
    reader_add_root(reader, glms_mat4_identity());
    obj_build_meshes(&obj);
    for (uint32_t i = 0; i < obj.runs.count; i++) {
        free(obj.runs.items[i].object);
        free(obj.runs.items[i].material);
    }
    ARRAY_FREE(&must_allocator, &obj.positions);
    ARRAY_FREE(&must_allocator, &obj.colours);
    ARRAY_FREE(&must_allocator, &obj.normals);
    ARRAY_FREE(&must_allocator, &obj.uvs);
    ARRAY_FREE(&must_allocator, &obj.corners);
    ARRAY_FREE(&must_allocator, &obj.faces);
    ARRAY_FREE(&must_allocator, &obj.runs);
    ARRAY_FREE(&must_allocator, &obj.tilings);
    json_decref(obj.libraries);
    json_decref(obj.materials);
}
