/* MTL files, whose colours are taken as sRGB. */
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "sim/model/obj/obj.h"

/* One number is a grey. Anything else leaves the colour as it was. */
static void read_colour(const char *text, float *colour)
{
    float number = 0;
    for (size_t i = 0; i < 3 && (obj_number(&text, &number) || i > 0); i++) {
        colour[i] = linear_of_srgb(number);
    }
}

static const char *after_word(const char *text)
{
    text += strcspn(text, OBJ_SPACES);
    return text + strspn(text, OBJ_SPACES);
}

static bool starts_with_word(const char *text, const char *word)
{
    return strcspn(text, OBJ_SPACES) == strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

/* Reads the options of a map, and returns the file's name, which follows them and may have spaces. */
static const char *read_options(const char *text, ObjTiling *tiling, TextureWrap *wrap)
{
    while (text[0] == '-' && *after_word(text)) {
        const char *option = text;
        vec3s numbers = starts_with_word(option, "-s") ? glms_vec3_one() : glms_vec3_zero();
        text = after_word(option);
        if (starts_with_word(option, "-clamp") && starts_with_word(text, "on")) {
            *wrap = WRAP_CLAMP;
        }
        /* An option has one word, or up to three numbers. */
        for (size_t i = 0; i < 3 && *after_word(text); i++) {
            const char *end = text;
            float number = 0;
            const bool is_number = obj_number(&end, &number) && strchr(OBJ_SPACES, *end);
            numbers.raw[i] = is_number ? number : numbers.raw[i];
            text = is_number || i == 0 ? after_word(text) : text;
        }
        if (starts_with_word(option, "-s")) {
            tiling->scale = (vec2s){{numbers.x, numbers.y}};
        } else if (starts_with_word(option, "-o")) {
            tiling->offset = (vec2s){{numbers.x, numbers.y}};
        }
    }
    return text;
}

static bool is_map(const char *word)
{
    static const char *const others[] = {"bump", "disp", "decal", "refl", "norm"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (text_equals_in_any_case(word, others[i])) {
            return true;
        }
    }
    return strlen(word) > 4 && word[3] == '_';
}

static void read_map(Obj *obj, Material *material, const char *word, const char *text)
{
    ObjTiling tiling = {.scale = {{1, 1}}};
    TextureWrap wrap = WRAP_REPEAT;
    const char *name = read_options(text, &tiling, &wrap);
    if (text_equals_in_any_case(word, "map_Kd")) {
        material->colour_texture = (ModelTexture){reader_image_file(obj->reader, name), {wrap, wrap}, false};
        obj->tilings.items[obj->tilings.count - 1] = tiling;
    } else if (text_equals_in_any_case(word, "map_Ke")) {
        material->emission_texture = (ModelTexture){reader_image_file(obj->reader, name), {wrap, wrap}, false};
    } else {
        /* An opacity map is nearly always the colour texture again, for its alpha. */
        material->alpha = text_equals_in_any_case(word, "map_d") ? ALPHA_CUT_OUT : material->alpha;
        reader_note_image_file(obj->reader, name);
    }
}

static void read_property(Obj *obj, Material *material, const char *word, const char *text)
{
    float number = 0;
    if (text_equals_in_any_case(word, "Kd")) {
        read_colour(text, material->colour.raw);
    } else if (text_equals_in_any_case(word, "Ke")) {
        read_colour(text, material->emission.raw);
    } else if (text_equals_in_any_case(word, "d") && obj_number(&text, &number)) {
        material->colour.w = number;
    } else if (text_equals_in_any_case(word, "Tr") && obj_number(&text, &number) && material->colour.w == 1) {
        material->colour.w = 1 - number;
    } else if (is_map(word) && text[0]) {
        read_map(obj, material, word, text);
    }
}

static void read_materials(Obj *obj, char *text)
{
    Model *model = obj->reader->model;
    const uint32_t first = model->materials.count;
    Material *material = NULL;
    for (char *next = NULL; *text; text = next) {
        next = text + strcspn(text, "\r\n");
        if (*next) {
            *next++ = '\0';
        }
        char *rest = NULL;
        const char *word = obj_split_line(text, &rest);
        if (text_equals_in_any_case(word, "newmtl")) {
            json_object_set_new_nocheck(obj->materials, rest, json_integer(model->materials.count));
            material = reader_add_material(obj->reader, rest);
            *MUST_PUSH(&obj->tilings) = (ObjTiling){.scale = {{1, 1}}};
        } else if (material) {
            read_property(obj, material, word, rest);
        }
    }
    for (uint32_t i = first; i < model->materials.count; i++) {
        material_finish_classic(&model->materials.items[i]);
    }
}

/* False when it cannot be read. */
static bool read_library(Obj *obj, const char *name)
{
    char *path = path_beside(obj->reader->source.path, name);
    if (!json_object_get(obj->libraries, path)) {
        size_t length = 0;
        Fault unused;
        char *text = (char *)read_whole_file(path, "materials", &length, &unused);
        path_list_add(obj->reader->side_files, path);
        json_object_set_new_nocheck(obj->libraries, path, json_boolean(text));
        if (text) {
            read_materials(obj, text);
        }
        free(text);
    }
    const bool is_read = json_is_true(json_object_get(obj->libraries, path));
    free(path);
    return is_read;
}

/* The line holds one name with spaces, or several. When a model is renamed it is often left with the old one. */
void obj_read_libraries(Obj *obj, const char *names)
{
    if (!names[0] || read_library(obj, names)) {
        return;
    }
    bool is_found = false;
    for (const char *word = names; *word; word = after_word(word)) {
        char *name = must_format("%.*s", (int)strcspn(word, OBJ_SPACES), word);
        is_found |= path_has_extension(name, ".mtl") && read_library(obj, name);
        free(name);
    }
    if (!is_found) {
        const char *own = path_last_part(obj->reader->source.path);
        char *name = must_format("%.*s.mtl", (int)(strlen(own) - strlen(".obj")), own);
        read_library(obj, name);
        free(name);
    }
}
