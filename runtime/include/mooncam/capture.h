/* Capture: writing what a camera is told and can see as a take, to watch, replay, score and mend in the workbench.
 *
 * The take's header has `mooncam_capture`, an object with `own_collision` and, in a later part of a limited capture,
 * `from`: the seconds that came before. A frame ends with its line that has `at` and `look`. Only changes are written.
 * An id is the game's own `[index, generation]`, and a thing goes by its index while it lives. Origin shifts are taken
 * out of `at`, `eye`, placed shakes and an event's field `position`. Other vectors are as the game had them.
 *
 * The key `scene` has what the camera could see:
 *
 * - `shift`: as mcam_shift_origin.
 * - `tags`: names that mcam_tag has given out.
 * - `actor`, `body`, `marker`: a new one, with the fields of its definition. A `mesh` or `points` is `[first, count]`
 *   of vertices. In `data`, a vector is `{"vec3":[x,y,z]}`.
 * - `remove_actor`, `remove_body`, `remove_marker`: an index.
 * - `actors`: moves, each `[index, x, y, z, vx, vy, vz, yaw, pitch, roll]`.
 * - `bodies`: moves, each `[index, x, y, z, qx, qy, qz, qw]`.
 * - `points`: actors' points, each `[index, name, x, y, z]`.
 * - `actor_tags`: an object with `index` and `tags`.
 *
 * The file of meshes is the 16 bytes `mooncam meshes 1`, then vertices of three little-endian 32-bit floats. A mesh
 * takes them three at a time.
 *
 * The key `host` has what the built-in game would otherwise decide. Once a take has given it, that game sends no bumps
 * or explosions of its own.
 *
 * - `velocity`, `rotation`, `capsule`: `[x, y, z]`, `[yaw, pitch, roll]` and `[radius, height, lift]`; held until
 *   changed.
 * - `crouched`, `motion`, `aspect`, `actor`, `safe_actor`: as in mcam_frame; held until changed.
 * - `carried_yaw`: as in mcam_frame, for the next frame.
 * - `ignored_actors`: a list of ids.
 * - `params`: changes to what the game set or tuned; `null` withdraws one.
 * - `mods`: the loaded mods, each with its `name`, its `path` and whether it `reloads`.
 * - `eye`, `steered`: where the game's camera was, and the `[yaw, pitch]` that its look had beyond the `look` key; held
 *   until changed.
 * - `time_scale`: game seconds for each of the take's from now on, in place of what scripts ask for.
 * - `first_dt`: the `dt` of the first frame.
 * - `cut`: `true`, when the camera starts afresh.
 * - `set_look`: `[yaw, pitch]`, as mcam_set_look.
 * - `press`, `release`: an action, for scripts alone.
 * - `request`: an object with the fields of mcam_request.
 * - `start_shake`: an object with the fields of mcam_shake_def and an `id`. It is placed if it has a `position`, and
 *   its `space` is "camera", "world" or "rotation".
 * - `stop_shake`: an object with `id` and `at_once`.
 * - `shake_scale`: as mcam_set_shake_scale.
 * - `play_sequence`: an object with the `name` and `priority` of mcam_play_sequence. With a `shot`, from 0, and a
 *   `shot_time`, it starts there: a replay first runs once for each earlier shot, unseen, and rules hear their events.
 * - `skip_sequence`: `true`, as mcam_skip_sequence.
 *
 * In facts, events and arguments, a list of three numbers comes back as a vector. The list items of a table that also
 * has keys come back under "1", "2" and so on, and a byte that is no part of UTF-8 as `?`. Tables more than 28 deep,
 * and values over 1 MiB, may be left out. */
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
