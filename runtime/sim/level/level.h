/* A level: solids, NPCs and markers, read from Lua data or a mesh file. */
#pragma once

#include "mooncam/mooncam.h"
#include "sim/level/mesh.h"
#include "sim/model/model.h"

#define LEVEL_MIN_SCALE 1e-6
#define LEVEL_MAX_SCALE 1e6
#define LEVEL_MAX_MARKERS 4096U
#define LEVEL_MAX_POINTS 4096U /* in a path or a patrol */

/* What is kept of a level. A capture has its game's own actors, and may have its bodies. */
typedef enum LevelUse { LEVEL_WHOLE, LEVEL_WITHOUT_NPCS, LEVEL_MARKERS_ALONE } LevelUse;

/* Where a level comes from. `scale` and `z_up` are for a mesh file. */
typedef struct LevelSource {
    const char *path; /* null for an endless floor at y = 0 */
    float scale;      /* 0 when none was given. With neither this nor `z_up`, the file's own unit and up axis apply */
    bool z_up;
    vec3s up;              /* the unit up outside gravity fields, which is a take's first; zero for +Y */
    const char *character; /* the player's file, in place of the level's own; or null */
    bool wants_looks;      /* read what only drawing needs: see MODEL_LOOKS */
    LevelUse use;
} LevelSource;

/* Whether both read one file in the same way. False when either has no file. */
bool level_source_equal(LevelSource a, LevelSource b);

/* There and back: a solid waits, slides and turns, waits, and returns. */
typedef struct Travel {
    vec3s by;
    float turn;  /* degrees to the left, about the line through the hinge along `up` */
    vec3s hinge; /* in the world */
    vec3s up;    /* the level's, at the hinge */
    float time;  /* seconds one way */
    float wait;  /* seconds at each end */
} Travel;

#define EXPLOSIVE_REST 4.0 /* seconds before it can go off again */

/* Something that goes off when the player comes near. It stays solid. */
typedef struct Explosive {
    float reach;     /* metres from its centre to the player's; 0 for a solid that never explodes */
    double exploded; /* the game time at which it last did; negative before the first */
} Explosive;

typedef struct Solid {
    LevelMesh mesh;      /* about its own origin. With no triangles the solid has no body, and only carries props */
    uint32_t mesh_index; /* of that mesh among the level's, which other solids may share */
    Transform pose;      /* in the frame last made */
    uint32_t colour;     /* 0xRRGGBB in sRGB, where the mesh has none */
    mcam_tags tags;      /* one tagged camera_only is not drawn */
    bool is_drawn;       /* true of a Lua shape; what comes from a mesh file is drawn as props */
    bool is_stand_in;    /* it collides unseen, in place of a prop or of nothing */
    bool round;          /* shade it smoothly, keeping sharp edges */
    bool moves;          /* false when the pose never changes */

    Transform rest;
    vec3s box; /* its full size when it is a box, else zero */
    Travel travel;
    Explosive explosive;
    mcam_body_id body;
} Solid;

static inline bool solid_has_body(const Solid *solid)
{
    return solid->mesh.triangle_count > 0;
}

/* One mesh of a model, drawn where a solid puts it. Parts with no material take the solid's colour. */
typedef struct Prop {
    const Model *model;
    uint32_t mesh;
    uint32_t solid;
    mat4s transform; /* in the solid's frame */
} Prop;

typedef struct NpcDef {
    const char *name;
    vec3s position;
    float yaw;
    mcam_tags tags;
    const mcam_value *tag_names; /* a list of strings, or null */
    uint32_t colour;             /* 0xRRGGBB: the mannequin's, or what a model's own colours are multiplied by */
    vec3s *patrol;               /* the places that it walks round, after its own */
    uint32_t patrol_count;
    float speed;                       /* of its patrol, m/s */
    const struct Character *character; /* null for the mannequin */
} NpcDef;

typedef struct LevelMarker {
    mcam_marker_def def;
    mcam_marker_id id;
    const mcam_value *tag_names; /* a list of strings, or null */
    bool is_replaced;            /* by a placed marker of its name, and so not in the runtime */
} LevelMarker;

/* The file of markers beside the level, as it is in use (placed.h). */
typedef struct PlacedFile {
    char *text; /* empty when there is none */
    const mcam_value *data;
    uint32_t count; /* of its markers, which are the level's last */
    uint64_t version;
} PlacedFile;

typedef struct LevelFiles {
    PathList needed;
    PathList side;          /* that its meshes name: buffers, materials and textures, which may be missing */
    uint32_t missing_count; /* of those, when they were read */
    uint64_t version;       /* of all, likewise */
} LevelFiles;

typedef ARRAY(LevelMesh) LevelMeshes;
typedef ARRAY(Prop) Props;

typedef struct Level {
    LevelSource source;
    Solid *solids;
    NpcDef *npcs;
    LevelMarker *markers;
    uint32_t solid_count, npc_count, marker_count;
    PlacedFile placed;
    LevelMeshes meshes;
    uint64_t triangle_count; /* of those */
    ARRAY(Model *) models;
    Props props;
    struct Level
        *looks;      /* just the solids, meshes and props, when a capture's bodies collide in their place; or null */
    Bounds bounds;   /* of the solids at rest */
    Upright upright; /* along the source's up */
    Bounds upright_bounds; /* of the solids at rest, in that space */
    ARRAY(struct GravityField) gravity;
    bool moves;       /* some solid does */
    bool endless;     /* its one solid is a wide floor that keeps under the player */
    double origin[3]; /* a capture's shifts, which its bodies have added and its own places have not */

    vec3s spawn;            /* of the feet */
    float spawn_yaw;        /* about the up there */
    bool has_spawn;         /* false for a level with no floor, until a take says where to start */
    ARRAY(char *) warnings; /* such as that the mesh seems to be in centimetres */

    const struct Character *character; /* the player's; null for the mannequin */
    struct Cast *cast;                 /* which owns that and the NPCs'; null when there are none */

    mcam_runtime *runtime;
    const mcam_value *data;        /* the Lua file's, which names above point into */
    ARRAY(mcam_value) node_values; /* the name, tags and data of each marker from a mesh file */
    uint64_t baking_work;          /* spent on animated cameras so far (camera_keys.h) */
    json_t *file_tags;             /* an object with a key for each tag that mesh files have brought */
    LevelFiles files;              /* that it was last read from, with success or not */
    mcam_tags passable;            /* the tags of what characters walk through */
} Level;

/* Reads a level and puts its solids and markers into the runtime. Null, with the runtime as it was, on failure. */
Level *level_load(mcam_runtime *runtime, LevelSource source, Fault *fault);

/* Reads a level's files again. The new level takes the place of the old, which is destroyed. Null on failure, when the
 * old one plays on but watches the files of the failed reading, since the fix will come in one of those. */
Level *level_reload(Level *level, Fault *fault);

/* Takes it out of the runtime again. Null is allowed. */
void level_destroy(Level *level);

/* Its file, or on the endless floor its player's, or else null. */
static inline const char *level_name(const Level *level)
{
    return level->source.path ? level->source.path : level->source.character;
}

/* Changes when any of the level's files does. `is_whole` is false while one that was there is missing. */
uint64_t level_version(const Level *level, bool *is_whole);

/* Notes a file that the level is about to be read from. */
void level_add_file(Level *level, const char *path);

/* model_load, which also notes the file and those that it names, and passes on its warnings. */
Model *level_load_model(Level *level, ModelSource source, Fault *fault);

/* Adds a copy of a solid. It stays where it is until the next is added. */
Solid *level_add_solid(Level *level, const Solid *solid);

/* Gives a solid a mesh, which the level then owns. False when that takes the level past its limit of triangles. */
bool level_hold_mesh(Level *level, Solid *solid, LevelMesh mesh);

/* Adds a warning about a file, or a line of it. The same one is given once, and a flood is cut short. */
PRINTF_LIKE(4) void level_warn(Level *level, const char *path, long line, const char *format, ...);

/* Adds the warnings to a fault, a line each, since they may explain it. Returns false. */
bool level_explain(const Level *level, Fault *fault);

/* The height of the lowest solid along a unit up. It may be too low when that is not the level's own up. */
float level_lowest(const Level *level, vec3s up);

/* Where a solid is at a game time. */
Transform solid_pose_at(const Solid *solid, double time);

/* Puts the moving solids where they are at a game time, and an endless floor under `near`. */
void level_pose(Level *level, double time, vec3s near);

/* Moves every body to its solid's pose, as after a change of `origin`. */
void level_place_bodies(const Level *level);

/* The solid that has this body, or null. */
const Solid *level_find_solid(const Level *level, mcam_body_id body);
