/* The frames of a capture that holds its scene. They stay as text, which is far smaller than its trees, and each is
 * parsed when it is played. A frame is the lines up to one that has both `at` and `look`. */
#pragma once

#include "core/text.h"
#include "sim/take/meshes_file.h"
#include "sim/take/scene_rows.h"
#include "sim/take/take.h"

/* A zeroed one is empty. Parsing again uses its memory again. */
typedef struct CaptureLine {
    TakeLine keys;
    SceneRows rows; /* of its `scene` */
} CaptureLine;

typedef struct LoggedFrame {
    double time;
    long long end; /* the offset after its last line */
} LoggedFrame;

typedef struct CaptureLog {
    ARRAY(LoggedFrame) frames;
    TextBuffer text;       /* unless the take streams */
    MeshVertices vertices; /* as far as its lines have named them */
    json_t *dropped;       /* an object with each key, of a line or its `host`, that the user has overruled */

    /* What its lines have said so far. */
    ARRAY(bool) is_alive[THING_KINDS]; /* by index, up to the highest */
    json_t *marker_names;              /* an object with a key for each; "" for a marker with none */
    json_t *param_names;               /* likewise, without their scripts' */
    json_t *mod_paths;                 /* where the game had each of its mods, by name */
    uint32_t mod_lists;                /* more than one means that the game's scripts changed */
    CaptureLine line;                  /* the last that was added */
} CaptureLog;

CaptureLog *capture_log_create(void);
void capture_log_destroy(CaptureLog *log);

/* A newline or a zero must follow the text. */
bool capture_line_parse(CaptureLine *line, const CaptureLog *log, const char *text, size_t length, Fault *fault);
void capture_line_free(CaptureLine *line);

/* False of a line that names vertices which were never read, as when its file has changed since. */
bool capture_line_has_vertices(const CaptureLine *line, const CaptureLog *log);

static inline bool take_drops(const Take *take, const char *key)
{
    return json_object_get(take->capture->dropped, key) != NULL;
}

static inline bool take_has_own_collision(const Take *take)
{
    return json_is_true(json_object_get(take->header.capture, "own_collision"));
}

static inline bool line_ends_frame(const TakeLine *line)
{
    return line->has_at && line->has_look;
}

/* Checks the log's own `line` against those before it, and notes what it says. Failure changes nothing. */
bool capture_log_note(CaptureLog *log, const char *take_path, Fault *fault);

/* Gives a frame's lines in turn. Set the first field and zero the rest. */
typedef struct FrameText {
    const Take *take;
    TextBuffer fetched; /* from a take that streams */
    const char *next, *end;
} FrameText;

/* False when the file can no longer be read. */
bool frame_text_open(FrameText *text, uint32_t frame);

/* Null after the last. A newline or a zero follows it. */
const char *frame_text_next(FrameText *text, size_t *length);
