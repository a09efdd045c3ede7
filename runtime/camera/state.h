/* One camera's state: what the host told it, and all that scripts can read. */
#pragma once

#include "camera/commands.h"
#include "camera/rig.h"

enum { MAX_QUEUED_EVENTS = 1024, MAX_FACTS = 1024 };

typedef struct Subject {
    Capsule capsule;
    vec3s pivot;
    vec3s facing; /* level, of unit length */
    bool crouched;
    Id actor, safe_actor;
    Name motion;
} Subject;

/* A fact, or an action and whether it is held. */
typedef struct Fact {
    uint32_t hash; /* of its name */
    bool pressed;  /* an action went down since the last frame */
    ValueBox box;  /* the value, with the name as its key */
} Fact;

typedef ARRAY(Fact) Facts;

typedef struct FrameInput {
    double dt, real_dt;
    float look_yaw, look_pitch; /* the player's change in this frame */
    float move_right, move_forward;
    float aspect;
    bool is_rehearsal; /* a frame of no length that tries new scripts, and sees no events or presses */
} FrameInput;

typedef struct CameraState {
    const Allocator *allocator;
    const Scene *scene;
    const World *world;
    uint64_t seed;

    uint64_t frame;
    double time, real_time;
    FrameInput input;
    Subject subject;
    Facts facts, actions;
    ValueQueue events; /* from the host, for the next frame */

    double player_yaw; /* the sum of the player's own turning */
    Steer steer;
    float move_yaw;
    bool cut;
    Name mode; /* the last winning request */
    Pose pose; /* the last frame's, as the host got it */
    uint32_t sweeps;

    Commands commands;
    DebugDraw debug;
    Guard guard;
    Stack stack;
    Settings settings;
    Shakes shakes; /* last, since it is large and mostly empty */
} CameraState;

/* `camera` must be zeroed. */
void camera_init(CameraState *camera, const Allocator *allocator, const Scene *scene, const World *world,
                 uint64_t seed);

static inline bool camera_has_run(const CameraState *camera)
{
    return camera->frame > 1;
}

/* Moves every place that it holds, apart from what its scripts remember. */
void camera_shift(CameraState *camera, vec3s offset);

/* Frees what it holds, but not its stack's entries or any script's instance. */
void camera_free(CameraState *camera);

static inline float camera_look_yaw(const CameraState *camera, const Steer *steer)
{
    return (float)angle_wrap(camera->player_yaw + steer->yaw);
}

static inline void steer_turn(Steer *steer, double yaw, double pitch)
{
    const double wanted = steer->pitch + pitch;
    steer->yaw += yaw;
    steer->pitch = fabs(wanted) > MAX_LOOK_PITCH ? copysign(MAX_LOOK_PITCH, wanted) : wanted;
}

/* Turns the look of the camera and of every mode in its blend. */
void camera_turn(CameraState *camera, double yaw, double pitch);

/* A probe that passes through what the camera ignores, and draws itself if that debug flag is on. */
Probe camera_probe(CameraState *camera, uint32_t debug_flag);

/* The point that modes turn about, and the one that the guard looks for, in proportion to an actor's height. */
vec3s camera_actor_pivot(const CameraState *camera, const Capsule *capsule);
vec3s camera_actor_chest(const CameraState *camera, const Capsule *capsule);

static inline vec3s camera_subject_chest(const CameraState *camera)
{
    return vec3_raised(camera->subject.capsule.position, camera->settings.camera.chest_height);
}

/* The rig as a mode finds it: on the subject's pivot, looking along `steer`, with the default lens. */
void camera_begin_rig(CameraState *camera, const Steer *steer, Rig *rig);

/* Null when it was never set. */
Fact *facts_find(const Facts *facts, uint32_t hash, const char *name);

/* Whether the fact is there and not false. */
static inline bool fact_holds(const Fact *fact)
{
    const mcam_value *value = fact ? fact->box.value : NULL;
    return value && value->type != MCAM_NIL && (value->type != MCAM_BOOLEAN || value->as.boolean);
}

void facts_remove(Facts *facts, const Allocator *allocator, const char *name);
void facts_free(Facts *facts, const Allocator *allocator);

/* Stores a copy under the value's key. Null when memory is refused. */
Fact *facts_store(Facts *facts, const Allocator *allocator, const mcam_value *value);
