/* Cameras: the subject and look input go in, a view comes out. */
#ifndef MOONCAM_CAMERA_H
#define MOONCAM_CAMERA_H

#include "mooncam/collision.h"
#include "mooncam/value.h"

typedef struct mcam_camera_def {
    uint32_t size;
    const char *mode; /* runs when no rule asks for another; null (the default) leaves that to the scripts */
    uint64_t seed;    /* of its scripts' random streams */
    float yaw, pitch; /* the control rotation to start with */
    /* For a snapshot that the host restores along with its scene. Origin shifts pass it by, and a copy from it takes
     * the bodies to have stood where they are, so put them back first. */
    bool rolls_back;
    uint8_t reserved[7];
} mcam_camera_def;
MCAM_GROWABLE(camera_def)

/* `def` may be null for the defaults. Fails with MCAM_ERROR_NOT_FOUND when no mod has a file for that mode. */
MCAM_API mcam_status mcam_create_camera(mcam_runtime *runtime, const mcam_camera_def *def, mcam_camera_id *result);
MCAM_API mcam_status mcam_destroy_camera(mcam_runtime *runtime, mcam_camera_id camera);

/* Makes `to` the same as `from`: look, facts, actions, waiting events, request, set params, blends, shakes, what stages
 * remember, and scripts' self.state and random streams. Given the same frames, both then give the same views, bit for
 * bit. A camera that is not updated is a snapshot, for rollback or a kill-cam; reloads and origin shifts still reach
 * it.
 *
 * `to` keeps its own capture and debug flags. A script's file-level variables and tables, and what is not plain data in
 * its state, are shared and not copied. `#` of a list with holes may differ in the copy. Fails with MCAM_ERROR_LIMIT
 * when a state does not fit in its mod's memory. */
MCAM_API mcam_status mcam_copy_camera(mcam_runtime *runtime, mcam_camera_id from, mcam_camera_id to);

/* What a camera is told in each drawn frame. The subject is described as it is drawn, after any interpolation. */
typedef struct mcam_frame {
    uint32_t size;
    double dt;         /* game seconds since the last frame; 0 while paused */
    double real_dt;    /* seconds on the clock; negative (the default) for the same as dt */
    double look_yaw;   /* how far the player turned the look in this frame, degrees to the left */
    double look_pitch; /* degrees up */
    float move_right;  /* the stick, -1 to 1 */
    float move_forward;
    float aspect; /* the view's width over its height; default 16:9 */

    mcam_vec3 position; /* of the subject's feet */
    mcam_vec3 velocity; /* units a second */
    mcam_angles rotation;
    float radius; /* of its upright capsule; negative (the default) for 0.3 m */
    float height; /* negative (the default) for 1.8 m */
    float lift;   /* from the feet up to the capsule's bottom, as when it shrinks about its centre; default 0 */
    bool crouched;
    bool teleported;          /* it jumped here: the view cuts and keeps its pose relative to the subject */
    bool cut;                 /* start afresh: the view cuts, and blends and lag are settled */
    const char *motion;       /* such as "walk" (the default), "fall", "climb" or "mantle" */
    mcam_actor_id actor;      /* the subject, if it is an actor too: the camera passes through its bodies */
    mcam_actor_id safe_actor; /* start the arms inside this actor's capsule instead, such as a vehicle's */

    /* Raw input, which the settings `input` make into a turn that is added to look_yaw and look_pitch. */
    float mouse_right, mouse_up; /* counts moved in this frame */
    float stick_right, stick_up; /* the look stick, -1 to 1, with no dead zone taken out */
    float wheel;                 /* notches turned in this frame; positive zooms in */
    uint8_t reserved[4];

    /* The way that the subject stands, of any length. A vector of no length (the default) leaves it as it was, which at
     * first is the host's up axis. The look is measured in the camera's own space, which turns with this by the
     * shortest way. All else that a host gives or gets, `rotation` included, stays in the world. */
    mcam_vec3 up;
    float carried_yaw; /* how far what the subject stands on turned it in this frame, degrees to the left about `up` */
} mcam_frame;
MCAM_GROWABLE(frame)

/* What a camera answers.
 *
 * In `placed`, `rail`, `top_down` and `side_scroller`, `move_yaw` follows the view, except that a move stick held as
 * the mode takes over keeps its way until it is let go or turned by 30 degrees. `placed` also turns the look to that
 * way while the stick is pushed, so that the next mode carries on in the same direction. */
typedef struct mcam_view {
    uint32_t size;
    mcam_vec3 eye;
    mcam_angles rotation;         /* yaw is above -180 and at most 180 */
    mcam_vec3 right, up, forward; /* the rotation as unit vectors */
    float fov;                    /* vertical, degrees */
    float near_plane;
    float aspect;
    float orthographic; /* the view's height as a length, or 0 for perspective */
    bool cut;           /* this frame does not follow from the last: drop motion blur and other history */

    float look_yaw, look_pitch; /* the control rotation */
    float move_yaw;             /* the yaw that the stick's forward should take */
    bool move_yaw_held;         /* a script holds move_yaw, so it does not follow the look */
    float steered_yaw;          /* the part of look_yaw that scripts added; the player's input makes the rest */

    const char *mode; /* the winning request */
    float fade;       /* how far to fade the subject out for nearness: 0 solid, 1 gone */
    bool too_close;   /* the eye is in the subject: hide it and what it carries */
    float time_scale; /* how fast scripts ask the game to run; 1 unless one asks */
    mcam_vec3 pivot;  /* the point on the subject that modes turn about */
    uint32_t sweeps;  /* collision queries made in this frame, each of a fan's counted */
    uint8_t reserved[4];

    mcam_quat orientation; /* `rotation` again: it turns the host's right, up and forward axes onto the view's */
    mcam_quat space; /* from the camera's own space, which look_yaw, look_pitch and move_yaw are in, to the world */

    bool holds_move; /* a script asks that the player cannot move or act, as in a cutscene */
    bool holds_look; /* and that the look stays; the camera ignores look input meanwhile */
    uint8_t reserved_2[6];
} mcam_view;

/* Runs one frame: rules, modes, blend, layers, shakes and guard. The view lasts until this camera's next update, a copy
 * onto it or its end, and so does whatever the getters below and in inspect.h return for it. A script that fails does
 * not fail this call: it loses that call or gives way to one that works, and the camera reports a `script_error` event.
 * `view` may be null. If memory runs out during the frame, the call fails but still gives a view, made without whatever
 * did not fit. */
MCAM_API mcam_status mcam_update_camera(mcam_runtime *runtime, mcam_camera_id camera, const mcam_frame *frame,
                                        const mcam_view **view);

/* Adds the turn of a frame's mouse and stick to its look_yaw and look_pitch, and zeroes them. mcam_update_camera does
 * this itself, so call it only to have the degrees sooner, as to record or send them; then update with that frame. */
MCAM_API mcam_status mcam_resolve_look(mcam_runtime *runtime, mcam_camera_id camera, mcam_frame *frame);

/* Finds what is tagged `ignore_camera` and hides some of the subject in the last view, for the host to fade. It gives
 * a hit for each such body, up to `capacity`, on a line from the eye to the subject; `count` is how many were written.
 * A host's own collision must fill in a hit's `tags`, and its `body` or `actor` to tell one thing from another.
 *
 * It casts rays to the head, the chest, each arm and the legs, where those are on screen, and each goes through up to
 * 32 surfaces. With bodies, it makes no query while none has the tag. */
MCAM_API mcam_status mcam_find_occluders(mcam_runtime *runtime, mcam_camera_id camera, mcam_hit *hits,
                                         uint32_t capacity, uint32_t *count);

/* What the player is aiming at. */
typedef struct mcam_aim {
    uint32_t size;
    mcam_vec3 point;          /* under the reticle: on `target`, or at the end of the range */
    float screen_x, screen_y; /* where to draw the reticle: -1 to 1, to the right and up; 0 unless the view shakes */
    mcam_hit target;          /* what is there, if anything */
    mcam_hit obstacle;        /* what is in the weapon's way; without one, it has a line to the point */
} mcam_aim;

/* Finds the aim of the last view, for a weapon at `muzzle`. It passes through the subject, ignored actors, what is
 * tagged `camera_only`, and all that lies between the eye and the subject. A wall between the chest and the muzzle is
 * an obstacle too. The result lasts until this camera's next such call, or its end.
 *
 * It fails unless the camera's last update had the param `camera.aim_range` above 0. That also has the camera turn the
 * look, as `steered_yaw` shows, to hold the point still through blends and swaps of shoulder. The point is held
 * between guarded modes that swing round the subject with the look, and when the right offset of a boom changes. It is
 * not held through a cut, to or from a placed, overhead or `group` camera, against a mode that steers the look, when
 * it is under 1.5 m beyond the subject, or when something comes in front of it. */
MCAM_API mcam_status mcam_find_aim(mcam_runtime *runtime, mcam_camera_id camera, mcam_vec3 muzzle,
                                   const mcam_aim **aim);

/* Sets the control rotation outright, as on a respawn, and forgets what scripts steered. */
MCAM_API mcam_status mcam_set_look(mcam_runtime *runtime, mcam_camera_id camera, float yaw, float pitch);

/* Changes the mode that runs when no rule asks for another, with a blend. Null leaves it to the scripts. */
MCAM_API mcam_status mcam_set_default_mode(mcam_runtime *runtime, mcam_camera_id camera, const char *mode);

/* Sets the fact that the value's key names, until it is set again. A nil value removes it. */
MCAM_API mcam_status mcam_set_fact(mcam_runtime *runtime, mcam_camera_id camera, mcam_value fact);

/* Says whether an input action is held. A press is seen once, even if released before the next update. */
MCAM_API mcam_status mcam_set_action(mcam_runtime *runtime, mcam_camera_id camera, const char *name, bool held);

/* Queues an event for the next update. `fields` are `count` values with keys. At most 1,024 events may wait. */
MCAM_API mcam_status mcam_send_event(mcam_runtime *runtime, mcam_camera_id camera, const char *type,
                                     const mcam_value *fields, uint32_t count);

/* The last update's events, from index 0 until null: `reloaded`, `script_error`, `sequence_ended` and what scripts
 * emitted. Each is a table with a string `type`. */
MCAM_API const mcam_value *mcam_get_event(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index);

/* How much of the view a mode has, 0 to 1: for "aim", how far the aim blend has come. */
MCAM_API float mcam_mode_share(mcam_runtime *runtime, mcam_camera_id camera, const char *mode);

/* A number that modes publish, such as "focus", blended with them. `fallback` stands in for modes that set none. */
MCAM_API float mcam_channel(mcam_runtime *runtime, mcam_camera_id camera, const char *name, float fallback);

typedef struct mcam_request {
    uint32_t size;
    const char *mode;
    const mcam_value *args; /* a table that the mode reads as self.args, or null */
    const char *key;        /* requests for one mode with different keys blend like two modes; may be null */
    float blend_in;         /* seconds; 0 cuts; negative (the default) leaves it to the scripts */
    float blend_out;        /* the same, for the way back */
    const char *ease;       /* "linear", "in", "out", "in_out" or "smoothstep"; null (the default) for "out" */
    bool freeze;            /* the outgoing view stands still during a blend whose time is given here */
    uint8_t reserved[7];
} mcam_request;
MCAM_GROWABLE(request)

/* Asks for a mode, over every rule, until the next call. Null withdraws. To view a placed camera, ask for "placed"
 * with the marker's name as the argument `camera`. */
MCAM_API mcam_status mcam_request_mode(mcam_runtime *runtime, mcam_camera_id camera, const mcam_request *request);

/* Starts a sequence at the next update, in place of any that has no higher priority. One that is playing already goes
 * on. A negative priority leaves that to the sequence. A null name stops whichever is playing. */
MCAM_API mcam_status mcam_play_sequence(mcam_runtime *runtime, mcam_camera_id camera, const char *name, float priority);

/* Cuts to the end of the sequence at the next update, and emits the events that it had left, unless it is not
 * `skippable`. */
MCAM_API mcam_status mcam_skip_sequence(mcam_runtime *runtime, mcam_camera_id camera);

typedef struct mcam_sequence_info {
    uint32_t size;
    uint32_t shot; /* from 0 */
    const char *name;
    double time, shot_time; /* seconds since it started, and since that shot did */
    bool skippable;
    uint8_t reserved[7];
} mcam_sequence_info;

/* The sequence that was playing in the last update, or null. */
MCAM_API const mcam_sequence_info *mcam_get_sequence(mcam_runtime *runtime, mcam_camera_id camera);

typedef enum mcam_shake_space {
    MCAM_SHAKE_CAMERA,  /* along the view's own axes */
    MCAM_SHAKE_WORLD,   /* along the world's */
    MCAM_SHAKE_ROTATION /* along those of a given rotation */
} mcam_shake_space;

typedef struct mcam_shake_def {
    uint32_t size;
    const char *name;
    float scale;    /* default 1 */
    float duration; /* seconds; 0 runs until stopped; negative (the default) for the pattern's own */
    mcam_shake_space space;
    mcam_angles rotation;
    bool placed; /* weaken with the eye's distance from `position` */
    mcam_vec3 position;
    float inner, outer; /* full strength within the one distance, none beyond the other */
    float falloff;      /* the exponent between them; default 1 */
    uint8_t reserved[4];
} mcam_shake_def;
MCAM_GROWABLE(shake_def)

/* Starts a shake at the next update. A camera plays 32 at once; one more replaces the weakest. `result` may be null. */
MCAM_API mcam_status mcam_start_shake(mcam_runtime *runtime, mcam_camera_id camera, const mcam_shake_def *def,
                                      mcam_shake_id *result);

/* Stops a shake at once or by ramping out. One that has already ended is no error. */
MCAM_API mcam_status mcam_stop_shake(mcam_runtime *runtime, mcam_camera_id camera, mcam_shake_id shake, bool at_once);

/* Scales every shake, for players who get motion sick. 0 is none; the default is 1. */
MCAM_API mcam_status mcam_set_shake_scale(mcam_runtime *runtime, mcam_camera_id camera, float scale);

/* Makes the camera pass through an actor's bodies, or stop doing so. A camera ignores up to 32. */
MCAM_API mcam_status mcam_ignore_actor(mcam_runtime *runtime, mcam_camera_id camera, mcam_actor_id actor, bool ignored);

typedef enum mcam_clip_space {
    MCAM_CLIP_OPENGL,   /* depth -1 to 1, Y up */
    MCAM_CLIP_DIRECT3D, /* depth 0 to 1, Y up; also Metal and WebGPU */
    MCAM_CLIP_VULKAN    /* depth 0 to 1, Y down */
} mcam_clip_space;

/* Column-major matrices for column vectors. The first takes the host's world to a space with +X right, +Y up and -Z
 * ahead; the second takes that to clip space. They fail, with no message, on a null pointer, a number that is not
 * finite, or a far plane not beyond the near. */
MCAM_API mcam_status mcam_view_matrix(const mcam_view *view, float matrix[16]);
MCAM_API mcam_status mcam_projection_matrix(const mcam_view *view, float far_plane, mcam_clip_space space,
                                            float matrix[16]);

#endif
