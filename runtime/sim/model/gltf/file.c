/* A .gltf or .glb as a whole: its container, version and extensions. */
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "sim/model/assimp/nesting.h"
#include "sim/model/gltf/gltf.h"

#define GLB_HEADER_BYTES 12  /* "glTF", the version and the whole length */
#define CHUNK_HEADER_BYTES 8 /* the length and the type */

/* How the names start of the extensions that are read, and of those that change only looks or metadata. */
static const char *const allowed_extensions[] = {
    "KHR_mesh_quantization",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_",
    "EXT_materials_",
    "ADOBE_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "MSFT_packing_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_technique",
    "KHR_blend",
    "KHR_xmp",
    "KHR_animation_pointer",
    "MSFT_lod",
};

static void check_extensions(Gltf *gltf)
{
    const json_t *required = json_object_get(gltf->json, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        bool is_allowed = !name;
        for (size_t j = 0; j < COUNT_OF(allowed_extensions) && !is_allowed; j++) {
            is_allowed = strncmp(name, allowed_extensions[j], strlen(allowed_extensions[j])) == 0;
        }
        if (!is_allowed) {
            reader_fail(gltf->reader, "it requires the glTF extension %s, which is not supported; export it without",
                        name);
        }
    }
}

static void parse_json(Gltf *gltf, char *text, size_t length, bool has_lines)
{
    ModelReader *reader = gltf->reader;
    if (length >= 2 && ((unsigned char)text[0] >= 0xFE || text[0] == '\0' || text[1] == '\0')) {
        reader->line = has_lines;
        reader_fail(reader, "the file is UTF-16, or not text; save it as UTF-8");
        return;
    }
    while (length > 0 && text[length - 1] == '\0') {
        length--; /* some exporters pad with zeros */
    }
    const size_t mark = length >= 3 ? utf8_mark_length(text) : 0;
    mend_utf8(text, length); /* and some write names in the system's code page */
    json_error_t error;
    gltf->json = json_loadb(text + mark, length - mark, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (!gltf->json) {
        reader->line = has_lines ? error.line : 0;
        reader_fail(reader, "not JSON, at column %d: %s", error.column, error.text);
    }
}

static void parse_glb(Gltf *gltf, uint8_t *bytes, size_t length)
{
    const uint32_t promised = length < GLB_HEADER_BYTES ? GLB_HEADER_BYTES : little_endian_32(bytes + 8);
    const size_t json_start = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES;
    const bool has_json = length >= json_start && (bytes[4] == 1 || memcmp(bytes + json_start - 4, "JSON", 4) == 0) &&
                          little_endian_32(bytes + GLB_HEADER_BYTES) <= length - json_start;
    if (has_json) {
        const size_t json_length = little_endian_32(bytes + GLB_HEADER_BYTES);
        const size_t start = json_start + (json_length + 3) / 4 * 4 + CHUNK_HEADER_BYTES;
        if (start <= length && memcmp(bytes + start - 4, "BIN", 4) == 0 &&
            little_endian_32(bytes + start - CHUNK_HEADER_BYTES) <= length - start) {
            gltf->binary_chunk = (ByteSpan){bytes + start, little_endian_32(bytes + start - CHUNK_HEADER_BYTES)};
        }
    }
    /* A wrong length in the header does no harm when both chunks are whole. */
    if (length < promised && !gltf->binary_chunk.bytes) {
        reader_fail(gltf->reader, "the file is cut short: it has %zu of its %u bytes", length, promised);
    } else if (bytes[4] != 2 && !(bytes[4] == 1 && has_json)) {
        reader_fail(gltf->reader, "it is a GLB of version %d, which cannot be read; export it as glTF 2.0", bytes[4]);
    } else if (!has_json) {
        reader_fail(gltf->reader, NOT_A_MESH "its first chunk is not JSON");
    } else {
        parse_json(gltf, (char *)bytes + json_start, little_endian_32(bytes + GLB_HEADER_BYTES), false);
    }
}

static void note_side_files(Gltf *gltf, const char *list, FileFinder *find)
{
    for (size_t i = 0; i < gltf_count(gltf, list); i++) {
        char *path = gltf_file_of(gltf, json_array_get(json_object_get(gltf->json, list), i), find);
        if (path) {
            path_list_add(gltf->reader->side_files, path);
        }
        free(path);
    }
}

static int32_t *new_index_map(const Gltf *gltf, const char *list)
{
    int32_t *indices = must_allocate(gltf_count(gltf, list), sizeof *indices);
    for (size_t i = 0; i < gltf_count(gltf, list); i++) {
        indices[i] = MODEL_NONE;
    }
    return indices;
}

static void free_blocks(GltfBlock *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(blocks[i].owned);
    }
    free(blocks);
}

static void read_contents(Gltf *gltf)
{
    note_side_files(gltf, "buffers", reader_find_file);
    note_side_files(gltf, "images", reader_find_image);
    check_extensions(gltf);
    gltf->buffers = must_allocate(gltf_count(gltf, "buffers"), sizeof *gltf->buffers);
    gltf->views = must_allocate(gltf_count(gltf, "bufferViews"), sizeof *gltf->views);
    gltf->nodes = new_index_map(gltf, "nodes");
    gltf->meshes = new_index_map(gltf, "meshes");
    gltf->skins = new_index_map(gltf, "skins");
    gltf_read_materials(gltf);
    gltf_read_scene(gltf);
    if (gltf->reader->source.wants & MODEL_SKELETON) {
        gltf_read_clips(gltf);
    }
    if ((gltf->reader->source.wants & MODEL_CAMERA_TRACKS) && !gltf->reader->has_failed) {
        gltf_read_camera_tracks(gltf);
    }
    free_blocks(gltf->buffers, gltf_count(gltf, "buffers"));
    free_blocks(gltf->views, gltf_count(gltf, "bufferViews"));
    free(gltf->nodes);
    free(gltf->meshes);
    free(gltf->skins);
}

void gltf_read(ModelReader *reader)
{
    size_t length = 0;
    uint8_t *bytes = read_whole_file(reader->source.path, "level", &length, reader->fault);
    if (!bytes) {
        reader->has_failed = true;
        return;
    }
    Gltf gltf = {.reader = reader, .bytes_read = length};
    if (length >= 4 && memcmp(bytes, "glTF", 4) == 0) {
        parse_glb(&gltf, bytes, length);
    } else {
        parse_json(&gltf, (char *)bytes, length, true);
    }
    if (json_is_object(json_object_get(gltf.json, "nodes"))) { /* glTF 1.0 has objects where 2.0 has lists */
        if (nesting_check_old_gltf(reader, gltf.json)) {
            assimp_read(reader);
        }
    } else if (!json_is_object(json_object_get(gltf.json, "asset"))) {
        reader_fail(reader, NOT_A_MESH "it has no 'asset'");
    } else {
        read_contents(&gltf);
    }
    json_decref(gltf.json);
    free(bytes);
}
