/* The lines that one frame adds to a capture. Each kind notes how things differ from what the take has so far, so the
 * calls that change them need know nothing of it. mooncam/capture.h has the format. */
#pragma once

#include "api/camera.h"
#include "api/capture/files.h"
#include "collide/body.h"
#include "core/enum_names.h"

/* A take's own limit on nesting, for a value in a field of a line. */
enum { MAX_CAPTURED_DEPTH = MCAM_MAX_VALUE_DEPTH - 3 };

/* What the take has so far of each kind. A zeroed one has nothing. */

typedef struct WrittenInput {
    double look[2];   /* the last key: yaw and pitch */
    double origin[3]; /* the sum of the origin's shifts, which the keys leave out */
    double at[3];
    bool has_up;
    float twist; /* degrees about up from the own space that a replay starts with to the camera's */
    float move[2], steered[2];
    double time_scale;
    Capsule capsule;
    bool crouched;
    Name motion, default_mode;
    Facts facts, actions;
    float shake_scale;
    bool has_request;
    Request request;
    ValueBox request_args;

    /* As the last update left the camera. */
    double player_yaw;
    Steer steer;
    float zoom; /* the target */
    uint32_t shake_commands;
} WrittenInput;

typedef struct WrittenSetup {
    uint64_t mods; /* a digest of which are loaded */
    uint64_t params_version;
    Overrides params;
    float aspect;
    Id actor, safe_actor;
    uint32_t ignored_count;
    Id ignored[MAX_IGNORED_ACTORS];
} WrittenSetup;

/* These two are kept by the index of their ids. Each starts with its serial in its pool, or 0 for none. */

typedef struct WrittenActor {
    uint64_t serial;
    Capsule capsule;
    mcam_tags tags;
    ARRAY(vec3s) points;
} WrittenActor;

typedef struct WrittenBody {
    uint64_t serial;
    versors rotation;
    Precise position;
} WrittenBody;

typedef struct WrittenMesh {
    uint64_t serial;
    uint64_t first_vertex;
} WrittenMesh;

typedef struct WrittenScene {
    ARRAY(vec3s) shifts; /* since the last frame */
    uint32_t tag_count;
    ARRAY(WrittenActor) actors;
    ARRAY(uint64_t) markers; /* serials */
    ARRAY(WrittenBody) bodies;
    ARRAY(WrittenMesh) meshes;
    uint64_t marker_changes, body_changes, last_move;
} WrittenScene;

typedef struct LineWriter {
    mcam_runtime *runtime;
    Json *json;
    CaptureFiles *files;
    const char *file_fault; /* why vertices could not be written, or null */
    double time, last_time;
    bool is_first;
    WrittenInput *input;
    WrittenSetup *setup;
    WrittenScene *scene;
} LineWriter;

/* The take's clock is the real one. When the host gives no real_dt, dt stands in for it. */
static inline double capture_step(const mcam_frame *frame)
{
    return frame->real_dt > 0 ? frame->real_dt : frame->dt;
}

static inline void open_line(LineWriter *writer)
{
    take_begin_line(writer->json, writer->time);
}

/* Opens a line and, in it, the object of one key. */
static inline void open_cue(LineWriter *writer, const char *key)
{
    open_line(writer);
    json_add_word(writer->json, key, "{");
}

/* `brackets` close what is open inside the line. False when it was too long, and so was dropped. */
static inline bool close_line(LineWriter *writer, const char *brackets)
{
    text_add(writer->json, brackets);
    return take_end_line(writer->json);
}

/* Call with the result of an allocation, which it gives back. */
static inline bool had_memory(LineWriter *writer, bool was_given)
{
    writer->json->out_of_memory = writer->json->out_of_memory || !was_given;
    return was_given;
}

static inline bool are_same_angles(mcam_angles a, mcam_angles b)
{
    return a.yaw == b.yaw && a.pitch == b.pitch && a.roll == b.roll;
}

static inline void add_vector(Json *json, const char *key, vec3s vector)
{
    json_add_floats(json, key, vector.x, vector.y, vector.z);
}

static inline void add_angles(Json *json, const char *key, mcam_angles angles)
{
    json_add_floats(json, key, angles.yaw, angles.pitch, angles.roll);
}

static inline void add_pair(Json *json, const char *key, double first, double second)
{
    json_add_doubles(json, key, (double[]){first, second}, 2);
}

static inline void add_id(Json *json, const char *key, Id id)
{
    if (ID_IS_NONE(id)) {
        json_add_word(json, key, "null");
    } else {
        add_pair(json, key, id.index, id.generation);
    }
}

/* input_lines.c. A frame's lines are these three, with the others after the first, and the update before the last. */
void input_lines_begin(LineWriter *writer, const CameraState *camera, const mcam_frame *frame,
                       const SubjectInput *subject);
void input_lines_add(LineWriter *writer, const CameraState *camera, const mcam_frame *frame,
                     const SubjectInput *subject);
void input_lines_end(LineWriter *writer, const CameraState *camera);
void written_input_free(WrittenInput *written, const Allocator *allocator);

/* setup_lines.c: mods, params, the aspect, and the actors that the camera is told of. */
void setup_lines_add(LineWriter *writer, const Camera *camera, float aspect, const SubjectInput *subject);

/* scene_lines.c */
void scene_lines_add(LineWriter *writer);

/* False when out of memory. */
bool written_scene_shift(WrittenScene *written, const Allocator *allocator, vec3s offset);
void written_scene_free(WrittenScene *written, const Allocator *allocator);
