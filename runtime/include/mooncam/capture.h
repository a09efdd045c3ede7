/* Capture: writing what a camera is told and can see as a take, to watch, replay, score and mend in the workbench. */
#ifndef MOONCAM_CAPTURE_H
#define MOONCAM_CAPTURE_H

#include "mooncam/base.h"

/* Writes a take to the file `path`, on the disk, from the camera's next update until a call with a null path or the
 * camera's end. Meshes and paths go beside it, in a file with ".meshes" added to its name. `level` may be null. It
 * names a level, as a path from the take's folder, that stands in for a host's own collision.
 *
 * The take is in metres and the default axes, whatever the host's. The file is brought up to date in every update and
 * is a whole take each time, so it outlasts a crash. A write that fails ends the capture and is logged; the call that
 * stops it then gives MCAM_ERROR_FILE. A new capture takes the place of this camera's, and of any in the same file. */
MCAM_API mcam_status mcam_capture(mcam_runtime *runtime, mcam_camera_id camera, const char *path, const char *level);

/* Has the camera's running capture keep only its latest part, within about `bytes` beside two copies of the scene. Each
 * time it has grown by half of that, "run.jsonl" becomes "run.old.jsonl" and starts afresh. The least is 65,536. */
MCAM_API mcam_status mcam_limit_capture(mcam_runtime *runtime, mcam_camera_id camera, uint64_t bytes);

/* Lets whoever starts the game watch this camera. Call it after adding your mods. It does nothing unless the
 * environment variable MOONCAM_WATCH names a file, such as "run.jsonl". Then it:
 *
 * - adds the mod folder that MOONCAM_WATCH_MOD names, by default "run.mod", which it makes if need be;
 * - turns reloading on;
 * - keeps an earlier take there as "run.old.jsonl", and fails rather than replace a file of another kind;
 * - calls mcam_capture with `level`, and mcam_limit_capture with 256 MiB.
 *
 * A failure is logged too, and may leave the mod added. */
MCAM_API mcam_status mcam_allow_watch(mcam_runtime *runtime, mcam_camera_id camera, const char *level);

#endif
