/* A take that is being written: its parts, its clock and its failure. */
#pragma once

#include "api/capture/lines.h"

typedef struct Capture {
    mcam_runtime *runtime;
    mcam_camera_id camera;
    char *level; /* may be null */
    CaptureFiles files;
    Error error; /* why it ended early, or MCAM_OK */
    Json json;   /* lines that are not in the file yet */

    uint64_t limit;      /* bytes, of this part and the one before; 0 for none */
    uint64_t first_size; /* of this part, once it held its first frame and so the scene */
    double from;         /* seconds in earlier parts */
    double time;         /* of the last frame, in this part */
    double time_error;   /* what rounding has kept out of that sum */
    bool has_frame;
    bool has_ended; /* early, and the log has been told */

    WrittenInput input;
    WrittenSetup setup;
    WrittenScene scene;
    LineWriter writer; /* of the frame that is running */
} Capture;

/* Gives it a header, and opens its file, which it leaves as it is. Failures here and below are left in `error`. */
void capture_open(Capture *capture);

/* Empties the file and writes the header. */
void capture_begin(Capture *capture);

/* Closes the files and frees the capture. Null is allowed. Gives the status of its writing, with `error` set. */
mcam_status capture_destroy(Capture *capture, Error *error);

/* Sets `error`, unless the cause is null or it is set already. */
void capture_fail_to_write(Capture *capture, const char *cause);

/* Call these on either side of a camera's update. The second is false when memory was refused. */
void capture_before_update(Capture *capture, const Camera *camera, const mcam_frame *frame,
                           const SubjectInput *subject);
bool capture_after_update(Capture *capture, const Camera *camera);

/* Null is allowed. */
void capture_shift(Capture *capture, vec3s offset);

/* header.c */
void capture_add_header(Capture *capture);
