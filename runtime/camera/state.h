/* All that one camera remembers between frames, apart from what its scripts do. */
#pragma once

#include "camera/aim.h"
#include "camera/blend/route.h"
#include "camera/commands.h"
#include "camera/facts.h"
#include "camera/look_input.h"
#include "camera/rig.h"

enum { MAX_QUEUED_EVENTS = 1024 };

typedef struct Subject {
    Capsule capsule;
    vec3s pivot;
    vec3s facing; /* level, of unit length */
    bool crouched;
    Tween crouch;
    float crouch_amount; /* from 0 standing to 1 */
    Id actor, safe_actor;
    Name motion;
} Subject;

typedef struct FrameInput {
    double dt, real_dt;
    double look_yaw, look_pitch; /* the player's change in this frame */
    float move_right, move_forward;
    float wheel;
    float carried_yaw;
    float aspect;
    uint64_t last_move; /* of the world's bodies */
} FrameInput;

/* The difference that a change of scripts made to the view, which is added to the new view and dies away. */
typedef struct ReloadFade {
    float left; /* seconds */
    Pose from, to;
    bool starts_moving; /* it took over from another fade, so it does not ease in */
} ReloadFade;

/* The members that a frame reads come before the others, so that they are fetched in one run. */
typedef struct CameraState {
    /* The runtime's. */
    const Allocator *allocator;
    const Scene *scene;
    const World *world;

    /* These own memory, so camera_state_copy and camera_state_free name each. */
    Facts facts, actions;
    ValueQueue events; /* from the host, for the next frame */
    Commands commands; /* of the last frame */
    ValueBox request_args;

    /* From here on all is plain, and is copied as bytes. */
    uint64_t seed;
    uint64_t frame;
    double time, real_time;
    FrameInput input;
    Subject subject;
    double player_yaw; /* the sum of the player's own turning; the stack has the rest of the look */
    float move_yaw;
    Zoom zoom;
    StickHold stick_hold;
    Pose pose;      /* the last view, as the host got it */
    Pose unguarded; /* and before the fade and the guard */
    ReloadFade fade;
    OwnSpace space; /* which every place and angle here is in, but for the host's values and waiting input */
    versors up_lag; /* what the view has yet to make of a sudden turn of that space */
    bool has_up_lag, has_request, has_blend_out;
    bool holds_look; /* the last frame did, so this one takes no look input */
    uint32_t ignored_count;
    uint32_t winner;   /* 0 for the default mode, else from 1 along the rules' requests and then the host's */
    Name mode;         /* that won */
    Name default_mode; /* empty leaves it to the scripts */
    Guard guard;
    Stack stack;
    BlendRoute route;
    AimHold aim;
    Settings settings;
    Shakes shakes;
    Playing playing;
    Ending ending;
    Blend blend_out;                /* that the winning request gave */
    Request request;                /* the host's */
    Id ignored[MAX_IGNORED_ACTORS]; /* the host's */
} CameraState;

/* `camera` must be zeroed. */
void camera_state_init(CameraState *camera, const Allocator *allocator, const Scene *scene, const World *world,
                       uint64_t seed);
void camera_state_free(CameraState *camera);

/* False when out of memory, with `to` partly copied. */
bool camera_state_copy(CameraState *to, const CameraState *from);

/* Moves every place that it holds. */
void camera_state_shift(CameraState *camera, vec3s offset);

static inline const char *event_type(const mcam_value *event)
{
    return event->as.table.entries[0].as.string;
}

static inline bool event_moves_places(const mcam_value *event)
{
    return strcmp(event_type(event), "teleport") == 0 || strcmp(event_type(event), "origin_shift") == 0;
}

static inline bool camera_has_run(const CameraState *camera)
{
    return camera->frame > 1;
}

static inline float camera_look_yaw(const CameraState *camera, const Steer *steer)
{
    return (float)angle_wrap(camera->player_yaw + steer->yaw);
}

static inline PitchLimits camera_pitch_limits(const CameraState *camera)
{
    return (PitchLimits){camera->settings.input.min_pitch, camera->settings.input.max_pitch};
}

/* The turn that the mouse and the stick make in the coming frame, through the last frame's lens. */
LookTurn camera_look_from_raw(CameraState *camera, vec2s mouse, vec2s stick, double real_dt);

/* Sets the look outright, and forgets what scripts steered. */
void camera_set_look(CameraState *camera, float yaw, float pitch);

/* Drops the events and presses that were waiting for a frame. */
static inline void camera_forget_events(CameraState *camera)
{
    camera->events.count = 0;
    for (uint32_t i = 0; i < camera->actions.count; i++) {
        camera->actions.items[i].pressed = false;
    }
}

/* Has `control` ignore the subject, its safe actor and the actors that the host named. */
void camera_ignore_own(const CameraState *camera, FrameControl *control);

/* A probe that passes through what `control` ignores, and draws itself if that debug flag is on. */
Probe camera_probe(const CameraState *camera, FrameScratch *scratch, const FrameControl *control, uint32_t debug_flag);

Capsule capsule_in_own(const OwnSpace *space, const Capsule *capsule);

/* The point that modes turn about, and the one that the guard looks for, in proportion to an actor's height. Its
 * capsule is in the camera's own space. */
vec3s camera_actor_pivot(const CameraState *camera, const Capsule *capsule);
vec3s camera_actor_chest(const CameraState *camera, const Capsule *capsule);

static inline vec3s camera_subject_chest(const CameraState *camera)
{
    return vec3_raised(camera->subject.capsule.position, camera->settings.camera.chest_height);
}

/* Where a mode starts: on the subject's pivot, looking along `steer`, with the default lens. */
static inline Pose camera_start_pose(const CameraState *camera, const Steer *steer)
{
    const CameraSettings *settings = &camera->settings.camera;
    return (Pose){camera->subject.pivot,
                  {camera_look_yaw(camera, steer), (float)steer->pitch, 0},
                  {settings->fov, settings->near_plane, 0}};
}

/* The rig as a mode finds it. */
void camera_begin_rig(const CameraState *camera, FrameScratch *scratch, FrameControl *control, const Steer *steer,
                      Rig *rig);
