/* What the readers of the formats share as they fill in a Model. */
#pragma once

#include "sim/model/model.h"

#define MODEL_MAX_TRIANGLES 20000000U
#define MODEL_MAX_VERTICES 60000000U
#define MODEL_MAX_NODES 4000000U
#define MODEL_MAX_DEPTH 1024
#define MODEL_MAX_COPIES 20000 /* of nodes: some exporters make instances by giving a node several parents */

/* How the message starts when a file is not of the format that it seems. */
#define NOT_A_MESH "cannot read it as a mesh (OBJ, glTF, GLB or FBX): "

typedef struct ModelReader {
    ModelSource source;
    Model *model;
    PathList *side_files;
    Fault *fault;
    bool has_failed;
    Fault cause;                  /* of that, without the file and line */
    long line;                    /* for messages; 0 in a format without lines */
    uint64_t vertices, triangles; /* so far */
    json_t *image_indices;        /* of image files, by the name that the model gives */
} ModelReader;

typedef struct ByteSpan {
    const uint8_t *bytes;
    size_t length;
} ByteSpan;

/* Keeps the first fault, so a reader may carry on to the end of a step before it checks. Returns false. */
PRINTF_LIKE(2) bool reader_fail(ModelReader *reader, const char *format, ...);

/* Notes something that is left out. Only the first few are kept. */
PRINTF_LIKE(2) void reader_warn(ModelReader *reader, const char *format, ...);

/* Turns the fault, if there is one, into a warning. It follows a step that began with none and read only looks. */
void reader_forgive(ModelReader *reader, const char *what_is_lost);

/* Counts a part before it is allocated. False past the limits. */
bool reader_count(ModelReader *reader, uint64_t vertices, uint64_t triangles);

/* False when a node is too many levels below the root. */
bool reader_check_depth(ModelReader *reader, uint32_t depth);

/* False when nodes with several parents have been copied too many times. */
bool reader_check_copies(ModelReader *reader, size_t copies);

/* Adds node 0. `declared` takes the file's own unit and axes to ours, unless the source gives others. */
void reader_add_root(ModelReader *reader, mat4s declared);

/* Adds an empty node, placed by a matrix within its parent, and gives its index. */
int32_t reader_add_node(ModelReader *reader, const char *name, int32_t parent, mat4s matrix);

/* Adds a white, opaque material. The pointer lasts until the next is added. */
Material *reader_add_material(ModelReader *reader, const char *name);

/* Gives the path of a file that the model names, whether or not it is there. Free the result. */
typedef char *FileFinder(const ModelReader *reader, const char *name);

/* The name may be percent-encoded. Some exporters do not encode their URIs, so a file with the very name comes first.
 */
char *reader_find_file(const ModelReader *reader, const char *name);

/* An image's name may also be in quotes, and often keeps a path from the artist's machine. When that leads nowhere, the
 * longest end of it that is found beside the model is taken. */
char *reader_find_image(const ModelReader *reader, const char *name);

/* The index of the image file that an OBJ or FBX names, added if it is new. */
int32_t reader_image_file(ModelReader *reader, const char *name);

/* An image that is never drawn is the user's source all the same, and so a side file. */
void reader_note_image_file(ModelReader *reader, const char *name);

/* Settles a material of OBJ, FBX or their kin, whose textures take the place of their colours. */
void material_finish_classic(Material *material);

/* A whole file with a zero after it, or null. Free the result. */
uint8_t *read_whole_file(const char *path, const char *what, size_t *length, Fault *fault);

/* Puts a question mark in place of each byte that is not UTF-8. There is a zero at or after `length`. */
void mend_utf8(char *text, size_t length);

/* Keeps the four strongest joints of a vertex. The weights are made to add up to 1 at the end. */
void part_add_weight(MeshPart *part, uint32_t vertex, uint16_t joint, float weight);

mat4s matrix_of_pose(NodePose pose);
/* It drops any shear. */
NodePose pose_of_matrix(mat4s matrix);

/* Each holds its argument to 0 to 1. */
float linear_of_srgb(float value);
uint8_t srgb_byte_of_linear(float value);
uint8_t byte_of_fraction(float value);

static inline uint32_t little_endian_32(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8U | (uint32_t)bytes[2] << 16U | (uint32_t)bytes[3] << 24U;
}

/* The formats. Each adds the root first, and reports through reader_fail. */
void gltf_read(ModelReader *reader);
void obj_read(ModelReader *reader, FILE *file);
void assimp_read(ModelReader *reader);
