/* For tools: list scripts and params, tune them, and see why a camera did what it did. Getters count from index 0 and
 * return null past the end. What one returns lasts until its own next call, or a call that changes what it
 * describes, so a loop over params may stand inside a loop over scripts. */
#ifndef MOONCAM_INSPECT_H
#define MOONCAM_INSPECT_H

#include "mooncam/value.h"

typedef enum mcam_script_kind {
    MCAM_SCRIPT_MODE,
    MCAM_SCRIPT_RULE,
    MCAM_SCRIPT_LAYER,
    MCAM_SCRIPT_SHAKE,
    MCAM_SCRIPT_CHOOSER,
    MCAM_SCRIPT_MONTAGE,
    MCAM_SCRIPT_SETTINGS,
    MCAM_SCRIPT_SEQUENCE
} mcam_script_kind;

typedef struct mcam_script_info {
    uint32_t size;
    mcam_script_kind kind;
    const char *name;
    const char *key; /* what the param calls know it by: its name or, if an earlier kind has that too, "rules/NAME" */
    const char *mod;
    const char *path;        /* its file, as messages name it */
    const char *help;        /* may be empty */
    const char *extends;     /* its parent as MOD:NAME, or null */
    const char *replaced_by; /* the later mod whose script has this name, or null */
    const char *error;       /* why its saved text is not what runs, or why its last call failed, or null */
    bool usable;             /* some version of it runs */
    const mcam_value *on;    /* a list of the event types that it handles */
    double seconds;          /* spent in it while profiling was on */
    uint64_t calls;          /* made to it since it was loaded */
} mcam_script_info;

/* Every script, in load order and then by name. The strings last until scripts next change. */
MCAM_API const mcam_script_info *mcam_get_script(mcam_runtime *runtime, uint32_t index);

typedef struct mcam_shot_info {
    uint32_t size;
    uint32_t line; /* where it is written */
    const char *mode;
    const mcam_value *args;  /* a table, or null */
    const char *until_event; /* that ends it, or null */
    double time;             /* seconds; infinite when only that event ends it */
    double blend;            /* seconds into it; 0 cuts, and negative leaves that to the mode */
} mcam_shot_info;

/* A sequence's shots, in order. The strings last until scripts next change. */
MCAM_API const mcam_shot_info *mcam_get_shot(mcam_runtime *runtime, const char *sequence, uint32_t index);

/* Times every call into a script, for mcam_script_info and mcam_mod_info. Off by default, since it reads the clock. */
MCAM_API mcam_status mcam_set_profiling(mcam_runtime *runtime, bool on);

/* A line of a script or a library that is about to run. It lasts until the hook returns. */
typedef struct mcam_line_info {
    uint32_t size;
    uint32_t line;    /* from 1 */
    const char *path; /* of its file, as messages name it */
    const char *mod;
    const char *text; /* the whole file, in the version that is in use */
    size_t length;    /* of that, in bytes */
} mcam_line_info;

typedef void mcam_line_fn(void *user, const mcam_line_info *line);

/* For coverage: calls `hook` for each line that runs from now on, those of a file that is loading included. Null ends
 * that. The hook may not call the library. It slows scripts down, so meanwhile max_call_seconds is 16 times longer. */
MCAM_API mcam_status mcam_set_line_hook(mcam_runtime *runtime, mcam_line_fn *hook, void *user);

typedef enum mcam_param_type {
    MCAM_PARAM_NUMBER,
    MCAM_PARAM_BOOLEAN,
    MCAM_PARAM_CHOICE, /* a string */
    MCAM_PARAM_VECTOR, /* in the scripts' own axes and metres; may be given as a list of three numbers */
    MCAM_PARAM_CURVE   /* a list of keys {x, y}; may be given as a number, for a flat one */
} mcam_param_type;

typedef enum mcam_param_source { MCAM_FROM_SCRIPT, MCAM_FROM_TUNING, MCAM_FROM_HOST } mcam_param_source;

typedef struct mcam_param_info {
    uint32_t size;
    const char *name;
    const char *help;  /* may be empty */
    const char *owner; /* the script that gives its default: this one, or one that it extends */
    mcam_param_type type;
    mcam_param_source source;
    const mcam_value *value; /* before rules adjust it */
    const mcam_value *default_value;
    double min, max;           /* infinite when not declared */
    const mcam_value *choices; /* a list of strings, for a choice */
    const char *over;          /* what a curve's x is, such as "pitch"; may be empty */
    bool advanced;             /* few people need it, so a tool may fold it away */
    uint8_t reserved[7];
} mcam_param_info;

/* A script's params by name, inherited ones included, as `camera` has them; a zero id gives what all cameras share.
 * Where scripts of two kinds have one name, the plain name means the earlier kind, and "shakes/NAME" or "rules/NAME"
 * the other. That holds for the SCRIPT of the calls below, too. */
MCAM_API const mcam_param_info *mcam_get_param(mcam_runtime *runtime, mcam_camera_id camera, const char *script,
                                               uint32_t index);

/* Sets "SCRIPT.PARAM" over its default and its tuning, for one camera or, with a zero id, for all. It reaches scripts
 * that inherit the param, and outlasts reloads. A null value withdraws it. Fails on a wrong name, type or range. */
MCAM_API mcam_status mcam_set_param(mcam_runtime *runtime, mcam_camera_id camera, const char *name,
                                    const mcam_value *value);

/* Tunes "SCRIPT.PARAM" for all cameras, as a line of a tuning.lua would. A null value goes back to the default. */
MCAM_API mcam_status mcam_tune_param(mcam_runtime *runtime, const char *name, const mcam_value *value);

/* Writes what was tuned to the tuning.lua of a mod that is a folder on disk, whole or not at all. Fails, and
 * leaves the file alone, when it has an error in it or has changed since the mod was last read. */
MCAM_API mcam_status mcam_save_tuning(mcam_runtime *runtime, const char *mod);

/* Lends what is tuned and not yet saved to other runtimes, such as a running game's, that have this mod and reload.
 * They get what mcam_save_tuning would write, through a hidden file in the mod's folder, and tuning.lua is left alone.
 * Call it after each change, save and revert, and once a second: they go back to tuning.lua 5 seconds after the last
 * call. From the first call on, this runtime takes no other's tuning. Fails as mcam_save_tuning does. */
MCAM_API mcam_status mcam_share_tuning(mcam_runtime *runtime, const char *mod);

/* Forgets what was tuned since the last save. */
MCAM_API mcam_status mcam_revert_tuning(mcam_runtime *runtime);

/* A curve param's value at `x`, as scripts get it. 0 when `curve` is no curve. */
MCAM_API float mcam_sample_curve(const mcam_value *curve, float x);

typedef struct mcam_share_info {
    uint32_t size;
    const char *mode;
    const char *key; /* may be empty */
    float share;     /* 0 to 1; they add up to 1 */
    bool frozen;
    uint8_t reserved[3];
} mcam_share_info;

/* The modes in the blend, oldest first. */
MCAM_API const mcam_share_info *mcam_get_share(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index);

typedef struct mcam_request_info {
    uint32_t size;
    const char *mode;
    const char *by; /* the rule as MOD:NAME, or "host" or "default" */
    double priority;
    bool won;
    uint8_t reserved[7];
} mcam_request_info;

/* Who asked for which mode in the last update. */
MCAM_API const mcam_request_info *mcam_get_request(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index);

/* The last update's channels, each a number with its name as its key, with 0 for the modes that set none. */
MCAM_API const mcam_value *mcam_get_channel(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index);

/* What a camera records for tools. */
#define MCAM_DEBUG_ARMS 1U    /* sweeps and their hits, the safe point, the aim line, the wanted and the real eye */
#define MCAM_DEBUG_GUARD 2U   /* the guard's sphere and its push */
#define MCAM_DEBUG_SCRIPTS 4U /* what scripts draw */
#define MCAM_DEBUG_WHY 8U     /* what mcam_get_why gives */

/* `flags` is a sum of the above; the default is none. */
MCAM_API mcam_status mcam_set_debug(mcam_runtime *runtime, mcam_camera_id camera, uint32_t flags);

typedef enum mcam_debug_kind { MCAM_DEBUG_LINE, MCAM_DEBUG_SPHERE, MCAM_DEBUG_LABEL } mcam_debug_kind;

typedef struct mcam_debug_shape {
    uint32_t size;
    mcam_debug_kind kind;
    mcam_vec3 from; /* a line's start, a sphere's centre or a label's place */
    mcam_vec3 to;
    float radius;
    uint32_t colour;   /* 0xRRGGBB */
    const char *text;  /* of a label */
    mcam_body_id body; /* the thing hit, where a sphere marks a hit */
} mcam_debug_shape;

/* The last update's shapes, at most 1,024. */
MCAM_API const mcam_debug_shape *mcam_get_debug_shape(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index);

/* Why the last update's view is what it is, as one table. Null unless that update had MCAM_DEBUG_WHY and the memory for
 * it. It lasts until the camera is next updated or copied into, or loses the flag. It never changes a run.
 *
 * - `facts`: each by its name.
 * - `actions`: by name; true while held, and false for one that was pressed and released since the update before.
 * - `events` and `emitted`: lists of those that it received and that its scripts sent, each with its `type`.
 * - `scripts`: a list of {kind, script, file, state} for the rules, modes, layers and shakes that have been called. A
 *   mode has its `share`, and any `key` and `args`.
 * - `adjustments`: a list of {param, by, from, to}: what each rule in turn, or a sequence's keys, did to a param.
 * - `poses`: a list of {stage, eye, forward, yaw, pitch, roll, fov, near_plane, moved}, with any `script`, `key` and
 *   `orthographic`. `moved` is the eye's distance from the pose before. Each mode has "start" and its stages, or "held"
 *   if it made no view. Then come "blend", any of "aim", "layer", "shake", "reload" and "up", and "guard", which is
 *   the view. Past 64 stages, a mode's last says how many were `skipped`.
 *
 * An adjustment or a pose that a script made has its `file`, its `line` and that line's `code`. State, args and params
 * are as scripts see them; all else is in the host's world, axes and unit. State may hold numbers that are not finite.
 * It is cut at 8 tables deep, 100 items and 100 fields a table, about 1,000 values, and 200 bytes a string, and
 * adjustments at 256. A string such as "<cut>", "<cycle>" or "<function>" stands for what is left out. */
MCAM_API const mcam_value *mcam_get_why(mcam_runtime *runtime, mcam_camera_id camera);

#endif
