#include "cli/export.h"

#include <stdlib.h>
#include <string.h>

#include "core/platform/path.h"
#include "sim/take/json.h"

#define GLTF_FLOAT 5126
#define ORTHOGRAPHIC_FAR 10000.0 /* metres; glTF wants a far plane, and a view has none */

/* Each field is in glTF's own units. */
typedef struct ExportKey {
    float time;
    Transform camera, subject;
    float yfov, xmag, ymag, znear;
} ExportKey;

/* A GLB in the making. Each of its accessors is one field of every key. */
typedef struct Glb {
    const Export *export;
    json_t *views, *accessors, *samplers, *channels;
    ARRAY(float) numbers;
    bool has_pointers;
} Glb;

/* q and -q are one rotation, but a tool that interpolates the four numbers would spin between them. */
static versors on_side_of(versors rotation, versors last)
{
    const float sign = glms_quat_dot(rotation, last) < 0 ? -1 : 1;
    return glms_quat_init(sign * rotation.x, sign * rotation.y, sign * rotation.z, sign * rotation.w);
}

static ExportKey key_of(const Frame *frame)
{
    const mcam_view *view = &frame->view;
    const mcam_angles facing = {.yaw = frame->player->rotation.yaw};
    return (ExportKey){
        .time = (float)frame->time,
        .camera = {frame_unshifted(frame, vec3_from_public(view->eye)), quat_from_angles(view->rotation)},
        .subject = {frame_unshifted(frame, frame->subject),
                    upright_rotation_out(&frame->player->space, quat_from_angles(facing))},
        .yfov = glm_rad(view->fov),
        .xmag = view->orthographic * view->aspect / 2,
        .ymag = view->orthographic / 2,
        .znear = view->near_plane,
    };
}

/* Each side holds still until halfway between the frames, clear of either's shutter. glTF's times must rise, so the
 * jump takes the least time that there is. */
static void add_cut(Export *export, ExportKey before, ExportKey after)
{
    after.time = (before.time + after.time) / 2;
    before.time = nextafterf(after.time, 0);
    *MUST_PUSH(&export->keys) = before;
    *MUST_PUSH(&export->keys) = after;
}

void export_add_frame(Export *export, const Frame *frame)
{
    ExportKey key = key_of(frame);
    if (export->keys.count > 0) {
        const ExportKey last = export->keys.items[export->keys.count - 1];
        key.camera.rotation = on_side_of(key.camera.rotation, last.camera.rotation);
        key.subject.rotation = on_side_of(key.subject.rotation, last.subject.rotation);
        if (frame->view.cut) {
            add_cut(export, last, key);
        }
    }
    *MUST_PUSH(&export->keys) = key;
    export->frame_count++;
    export->orthographic_count += frame->view.orthographic > 0;
    export->aspect = frame->view.aspect;
}

/* `field` is in the first key. This gives it in another. */
static const float *field_in(const float *field, uint32_t key)
{
    return (const float *)(const void *)((const char *)field + key * sizeof(ExportKey));
}

static int append(json_t *list, json_t *item)
{
    json_array_append_new(list, item);
    return (int)json_array_size(list) - 1;
}

static int add_accessor(Glb *glb, const float *field, uint32_t width)
{
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    const uint32_t count = glb->export->keys.count;
    const int view =
        append(glb->views, json_pack("{si si si}", "buffer", 0, "byteOffset", (int)(4 * glb->numbers.count),
                                     "byteLength", (int)(4 * width * count)));
    for (uint32_t i = 0; i < count * width; i++) {
        *MUST_PUSH(&glb->numbers) = field_in(field, i / width)[i % width];
    }
    return append(glb->accessors, json_pack("{si si si ss}", "bufferView", view, "componentType", GLTF_FLOAT, "count",
                                            (int)count, "type", types[width]));
}

/* Takes over the target. The times are accessor 0. */
static void add_channel(Glb *glb, json_t *target, const float *field, uint32_t width)
{
    const int sampler = append(glb->samplers, json_pack("{si si ss}", "input", 0, "output",
                                                        add_accessor(glb, field, width), "interpolation", "LINEAR"));
    append(glb->channels, json_pack("{si so}", "sampler", sampler, "target", target));
}

/* It rests where it is in the first frame. */
static json_t *animated_node(Glb *glb, int index, const char *name, const Transform *first)
{
    const float *at = first->position.raw;
    const float *turn = first->rotation.raw;
    add_channel(glb, json_pack("{si ss}", "node", index, "path", "translation"), at, 3);
    add_channel(glb, json_pack("{si ss}", "node", index, "path", "rotation"), turn, 4);
    return json_pack("{so s[fff] s[ffff]}", "name", text_to_json(name), "translation", at[0], at[1], at[2], "rotation",
                     turn[0], turn[1], turn[2], turn[3]);
}

/* Core glTF has one value for all time, which is the first frame's. One that changes is also animated by a pointer. */
static void add_lens_value(Glb *glb, json_t *lens, const char *type, const char *name, const float *field)
{
    json_object_set_new(lens, name, json_real(*field));
    bool changes = false;
    for (uint32_t i = 1; i < glb->export->keys.count; i++) {
        changes = changes || *field_in(field, i) != *field;
    }
    if (changes) {
        json_t *target = json_pack("{ss s{s{so}}}", "path", "pointer", "extensions", "KHR_animation_pointer", "pointer",
                                   json_sprintf("/cameras/0/%s/%s", type, name));
        add_channel(glb, target, field, 1);
        glb->has_pointers = true;
    }
}

static json_t *animated_camera(Glb *glb, const char *name)
{
    const Export *export = glb->export;
    const ExportKey *first = export->keys.items;
    const bool is_orthographic = export->orthographic_count == export->frame_count;
    const char *type = is_orthographic ? "orthographic" : "perspective";
    json_t *lens = json_object();
    if (is_orthographic) {
        add_lens_value(glb, lens, type, "xmag", &first->xmag);
        add_lens_value(glb, lens, type, "ymag", &first->ymag);
        json_object_set_new(lens, "zfar", json_real(ORTHOGRAPHIC_FAR));
    } else {
        add_lens_value(glb, lens, type, "yfov", &first->yfov);
        json_object_set_new(lens, "aspectRatio", json_real(export->aspect));
    }
    add_lens_value(glb, lens, type, "znear", &first->znear);
    return json_pack("{so ss so}", "name", text_to_json(name), "type", type, type, lens);
}

static json_t *make_document(Glb *glb, const char *camera_name, const char *subject_name)
{
    const ExportKey *first = glb->export->keys.items;
    json_t *times = json_array_get(glb->accessors, (size_t)add_accessor(glb, &first->time, 1));
    json_object_set_new(times, "min", json_pack("[f]", first->time));
    json_object_set_new(times, "max", json_pack("[f]", first[glb->export->keys.count - 1].time));
    json_t *camera_node = animated_node(glb, 0, camera_name, &first->camera);
    json_t *subject_node = animated_node(glb, 1, subject_name, &first->subject);
    json_t *camera = animated_camera(glb, camera_name);
    json_object_set_new(camera_node, "camera", json_integer(0));

    json_t *document =
        json_pack("{s{ss ss} si s[{s[ii]}] s[oo] s[o]}", "asset", "generator", EXPORT_GENERATOR, "version", "2.0",
                  "scene", 0, "scenes", "nodes", 0, 1, "nodes", camera_node, subject_node, "cameras", camera);
    json_object_update_new(document, json_pack("{s[{ss so so}] so so s[{si}]}", "animations", "name", "take",
                                               "samplers", glb->samplers, "channels", glb->channels, "accessors",
                                               glb->accessors, "bufferViews", glb->views, "buffers", "byteLength",
                                               (int)(4 * glb->numbers.count)));
    if (glb->has_pointers) {
        json_object_set_new(document, "extensionsUsed", json_pack("[s]", "KHR_animation_pointer"));
    }
    return document;
}

static void write_word(FILE *file, uint32_t word)
{
    const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8U), (uint8_t)(word >> 16U), (uint8_t)(word >> 24U)};
    fwrite(bytes, 1, sizeof bytes, file);
}

static void write_container(FILE *file, const json_t *document, const float *numbers, uint32_t count)
{
    Json json = {.allocator = &must_allocator};
    json_add_tree(&json, NULL, document);
    while (json.chars.count % 4 != 0) {
        text_add(&json, " ");
    }
    fputs("glTF", file);
    write_word(file, 2);
    write_word(file, 12 + 8 + json.chars.count + 8 + 4 * count); /* the header, then two chunks with theirs */
    write_word(file, json.chars.count);
    fputs("JSON", file);
    json_flush(&json, file);
    text_free(&json);
    write_word(file, 4 * count);
    fwrite("BIN", 1, 4, file);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, &numbers[i], sizeof word);
        write_word(file, word);
    }
}

/* Such as "hall_camera", so that one level can hold the exports of several takes. Free the result. */
static char *name_after(const char *take, const char *part)
{
    const char *name = strcmp(take, "-") == 0 ? "take" : path_last_part(take);
    const char *dot = strrchr(name, '.');
    return must_format("%.*s_%s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name, part);
}

void export_write(const Export *export, const char *take, FILE *file)
{
    Glb glb = {export, json_array(), json_array(), json_array(), json_array(), {0}, false};
    char *camera_name = name_after(take, "camera");
    char *subject_name = name_after(take, "subject");
    json_t *document = make_document(&glb, camera_name, subject_name);
    write_container(file, document, glb.numbers.items, glb.numbers.count);
    json_decref(document);
    free(camera_name);
    free(subject_name);
    ARRAY_FREE(&must_allocator, &glb.numbers);
}

void export_free(Export *export)
{
    ARRAY_FREE(&must_allocator, &export->keys);
}
