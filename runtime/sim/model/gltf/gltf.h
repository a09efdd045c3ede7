/* What the files of the glTF 2.0 reader share. jansson takes null for any value, so a missing key needs no check. The
 * reader is our own because assimp misreads quantised positions and drops instances, tinygltf has no meshopt, and
 * Debian 12 has no cgltf. */
#pragma once

#include "sim/model/reader.h"

/* A buffer or a view of one, once it has been needed. */
typedef struct GltfBlock {
    ByteSpan span;
    uint8_t *owned;
} GltfBlock;

typedef struct Gltf {
    ModelReader *reader;
    json_t *json;
    ByteSpan binary_chunk; /* of a GLB */
    GltfBlock *buffers, *views;
    uint64_t bytes_read, bytes_decoded;
    int32_t *nodes, *meshes, *skins; /* the Model's index for each of the file's, or MODEL_NONE */
    size_t copies;                   /* of nodes with several parents; `nodes` has the first of each */
} Gltf;

/* Reading JSON: gltf/values.c */

size_t gltf_count(const Gltf *gltf, const char *list);

/* The index that `reference` holds into a top-level list such as "nodes". MODEL_NONE when it is missing or negative,
 * and also, with a fault, when it is out of range. */
int32_t gltf_index(Gltf *gltf, const char *list, const json_t *reference);

/* The item at that index, or null. */
json_t *gltf_item(Gltf *gltf, const char *list, const json_t *reference);

/* A count or length; 0 when it is missing or bad, which is a fault. */
uint32_t gltf_size(Gltf *gltf, const json_t *object, const char *key);

/* Its `byteOffset`. A bad one is 0 and only a warning, since 1.0 opens such files. */
uint32_t gltf_offset(Gltf *gltf, const json_t *object);

json_t *gltf_extension(const json_t *object, const char *name);
/* Empty when it is missing. */
const char *gltf_text(const json_t *object, const char *key);
bool gltf_text_is(const json_t *object, const char *key, const char *text);
float gltf_number(const json_t *object, const char *key, float fallback);
/* False, with no change, unless the key has a list of this length. */
bool gltf_vector(const json_t *object, const char *key, float *numbers, size_t count);

/* Bytes: gltf/buffers.c */

/* Counts memory before it is allocated. False when a small file would fill a great deal of it. */
bool gltf_reserve(Gltf *gltf, uint64_t bytes);

/* The file that a buffer or an image names, or null when it names none. Free the result. */
char *gltf_file_of(const Gltf *gltf, const json_t *object, FileFinder *find);

/* The contents of a base64 data URI, or null. Free the result. */
uint8_t *gltf_decode_data_uri(const char *uri, size_t *length);

/* The bytes of a buffer view, decompressed. Null after a fault. */
ByteSpan gltf_view(Gltf *gltf, const json_t *reference);

/* Numbers: gltf/accessors.c. Each gives null when there is no reference, and after a fault. Free the results. */

/* `width` floats for each element. Where four are wanted and it has three, the last is 1, as an alpha should be. */
float *gltf_floats(Gltf *gltf, const json_t *reference, uint32_t width, uint32_t *count);
uint32_t *gltf_integers(Gltf *gltf, const json_t *reference, uint32_t *count);

/* Scales whole numbers to fractions, if the accessor says that they are such. */
void gltf_normalise(const json_t *accessor, float *numbers, size_t count);

/* The Model's parts */

void gltf_read_materials(Gltf *gltf);
/* The texture whose coordinates a primitive with this material needs, or null. */
const json_t *gltf_main_texture(const json_t *material);
/* The Model's index for the mesh of a node, which is read if it is new. */
int32_t gltf_read_mesh(Gltf *gltf, const json_t *node);
void gltf_read_scene(Gltf *gltf);
void gltf_read_clips(Gltf *gltf);
/* A track that is broken is a warning. */
void gltf_read_camera_tracks(Gltf *gltf);
