/* What a mesh file holds, in one form whatever its format. Every index in it is in range, and every number finite. */
#pragma once

#include <cglm/types-struct.h>
#include <jansson.h>

#include "sim/files.h"
#include "sim/geometry.h"

#define MODEL_NONE (-1) /* in place of an index */

/* A PNG or JPEG, not yet decoded. */
typedef struct ModelImage {
    char *name;     /* for messages */
    char *path;     /* of a file of its own, which may be missing; else null */
    uint8_t *bytes; /* of one that is embedded, with MODEL_LOOKS */
    size_t length;
} ModelImage;

typedef enum TextureWrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } TextureWrap;

typedef struct ModelTexture {
    int32_t image; /* or MODEL_NONE */
    TextureWrap wrap[2];
    bool is_pixelated;
} ModelTexture;

typedef enum AlphaMode { ALPHA_OPAQUE, ALPHA_CUT_OUT, ALPHA_BLEND } AlphaMode;

/* Colours are linear, and multiply their textures. */
typedef struct Material {
    char *name;
    vec4s colour;
    vec3s emission;
    ModelTexture colour_texture, emission_texture;
    AlphaMode alpha;
    float cutoff; /* alpha below which a cut-out is not drawn */
    bool is_double_sided, is_unlit;
} Material;

/* Triangles of one material. An attribute is null when the file has none, or it was not asked for. */
typedef struct MeshPart {
    vec3s *positions; /* with the default morph weights applied */
    vec3s *normals;
    vec2s *uvs;             /* from the image's top left, with the colour texture's transform applied */
    uint8_t (*colours)[4];  /* in sRGB, with linear alpha */
    uint16_t (*joints)[4];  /* into the joints of each skin that it is used with */
    vec4s *weights;         /* which add up to 1 */
    uint32_t *indices;      /* three a triangle, anticlockwise from the front */
    uint32_t *line_indices; /* two a segment */
    uint32_t vertex_count, triangle_count, line_count;
    int32_t material; /* or MODEL_NONE */
} MeshPart;

/* Held once, however many nodes use it. */
typedef struct ModelMesh {
    char *name;
    ARRAY(MeshPart) parts;
    Bounds bounds;
} ModelMesh;

typedef struct NodePose {
    vec3s position;
    versors rotation;
    vec3s scale;
} NodePose;

/* Each of a glTF's GPU instances is a nameless child of its node, with that node's mesh. */
typedef struct ModelNode {
    char *name;     /* never null */
    int32_t parent; /* an earlier node, or MODEL_NONE */
    NodePose local; /* which clips replace */
    mat4s world;    /* at rest, in metres with +Y up; it keeps any shear */
    int32_t mesh, skin;
    bool is_camera; /* which looks along its -Z with +Y up, whatever the format */
    bool is_light;
    bool is_bone;       /* a joint of some skin, whatever was asked for */
    float fov;          /* of a camera: vertical, in degrees; 0 when it is orthographic */
    float height;       /* of an orthographic glTF camera's view, in metres; else 0 */
    json_t *properties; /* an object of its extras or user properties, over those of its mesh or camera; or null */
} ModelNode;

/* A vertex is at the weighted sum of its joints' `world * inverse_bind`, wherever the node of its mesh is. */
typedef struct Skin {
    uint32_t *joints; /* nodes */
    mat4s *inverse_binds;
    uint32_t joint_count;
} Skin;

typedef enum ChannelTarget { CHANNEL_POSITION, CHANNEL_ROTATION, CHANNEL_SCALE } ChannelTarget;

/* Cubic splines are resampled when read. */
typedef struct ClipChannel {
    uint32_t node;
    ChannelTarget target;
    bool is_stepped;    /* else linear */
    float *times;       /* seconds from the clip's start, never falling */
    vec4s *values;      /* x, y and z, and w for a rotation */
    uint32_t key_count; /* at least 1 */
} ClipChannel;

typedef struct Clip {
    char *name;
    float duration; /* seconds */
    ARRAY(ClipChannel) channels;
} Clip;

/* What moves a camera: a part of its own pose or of an ancestor's, or a value of its lens. */
typedef enum TrackTarget {
    TRACK_POSITION,
    TRACK_ROTATION,
    TRACK_SCALE,
    TRACK_FOV,
    TRACK_HEIGHT,
    TRACK_NEAR,
    TRACK_TARGET_COUNT
} TrackTarget;

/* Unlike a clip's channel it is kept as the file has it, since a camera shows the least error. */
typedef struct CameraTrack {
    uint32_t node;
    TrackTarget target;
    bool is_stepped, is_spline; /* else linear */
    float *times;               /* seconds, never falling */
    vec4s *values;              /* a lens's are in x, in degrees or metres. A spline has three for each key */
    uint32_t key_count;         /* 0 when it was broken */
} CameraTrack;

/* A cubic spline, `t` of the way from one key to the next. Each key is an in-tangent, a value and an out-tangent, with
 * the tangents per second. */
vec4s spline_keys_at(const vec4s *keys, float seconds, float t);

typedef struct Model {
    ARRAY(ModelNode)
    nodes; /* of the default scene, parents first; node 0 is a root that holds the unit and the up axis */
    ARRAY(ModelMesh) meshes;
    ARRAY(Material) materials;
    ARRAY(ModelImage) images;
    ARRAY(Skin) skins;
    ARRAY(Clip) clips;
    ARRAY(CameraTrack) camera_tracks; /* of a glTF; at most one for each node and target */
    ARRAY(char *) warnings;           /* about what was left out; they do not name the file */
} Model;

/* What to read beyond the nodes, the materials and the positions. */
enum {
    MODEL_LOOKS = 1,    /* normals, uvs, vertex colours and embedded images */
    MODEL_SKELETON = 2, /* joints, weights, skins and clips */
    MODEL_CAMERA_TRACKS = 4
};

typedef struct ModelSource {
    const char *path;
    float scale; /* of the file's raw numbers; 0 when none was given. With neither this nor `z_up`, its own are used */
    bool z_up;
    unsigned wants;
} ModelSource;

/* Reads OBJ, glTF, GLB, FBX or whatever else assimp knows. Even when it fails, it adds the other files that the model
 * names to `side_files`: buffers, material libraries and images. It never opens an image. */
Model *model_load(ModelSource source, PathList *side_files, Fault *fault);
void model_free(Model *model);
