/* Capture: writing what a camera is told as a take, to replay, score and mend in the viewer. */
#ifndef MOONCAM_CAPTURE_H
#define MOONCAM_CAPTURE_H

#include "mooncam/base.h"

/* Writes a take to the file `path`, on the disk, from the camera's next update until a call with a null path or the
 * camera's end. `level` is what the replay should load, as a path from the take's folder; it may be null.
 *
 * The take is in metres and the default axes, whatever the host's. The file is brought up to date twice a second and
 * is a whole take each time, so it outlasts a crash. A write that fails ends the capture and is logged; the call that
 * stops it then gives MCAM_ERROR_FILE. A new capture takes the place of one that is running. */
MCAM_API mcam_status mcam_capture(mcam_runtime *runtime, mcam_camera_id camera, const char *path, const char *level);

#endif
