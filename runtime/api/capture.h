/* A take that is being written. Before each update it notes how the camera's input differs from the last one's, so the
 * calls that give the input need know nothing of it. */
#pragma once

#include "api/camera.h"
#include "core/take_writer.h"

/* The input as the take has it so far. Only changes from this are written. */
typedef struct CapturedInput {
    double look[2];   /* the last key: yaw and pitch */
    double origin[3]; /* the sum of the origin's shifts, which the take leaves out */
    vec3s at;
    bool has_up;
    float twist; /* degrees about up from the own space that a replay starts with to the camera's */
    float move[2];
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
} CapturedInput;

typedef struct Capture {
    TakeFile file;
    bool is_open; /* false once it has ended */
    Error error;  /* why it ended early, or MCAM_OK */
    char *path;
    Json json;         /* lines that are not in the file yet */
    double time;       /* of the last frame */
    double time_error; /* what rounding has kept out of that sum */
    bool has_frame;
    CapturedInput written;
} Capture;

/* Call these on either side of a camera's update, if it has a capture. False when memory was refused. */
bool capture_before_update(mcam_runtime *runtime, HostCamera *found, const mcam_frame *frame,
                           const SubjectInput *subject);
void capture_after_update(HostCamera *found);

/* Null is allowed. */
void capture_shift(Capture *capture, vec3s offset);

/* capture_lines.c */

/* Adds the lines of a frame at `time`, and of the host's calls on the camera before it. */
void capture_add_frame(Capture *capture, const HostCamera *found, const mcam_frame *frame, const SubjectInput *subject,
                       double time);

/* The take's clock is the real one. When the host gives no real_dt, dt stands in for it. */
static inline double capture_step(const mcam_frame *frame)
{
    return frame->real_dt > 0 ? frame->real_dt : frame->dt;
}
