/* Takes: a header and timed lines of input. They are all that drives a game, live or replayed. */
#pragma once

#include <jansson.h>

#include "core/take_writer.h"
#include "sim/level/level.h"
#include "sim/take/line_reader.h"

/* The take owns the strings and the JSON. */
typedef struct TakeHeader {
    double duration;
    char *level;     /* as a path from the working directory, or null */
    char *character; /* the player's, likewise, in place of the level's own */
    float scale;     /* 0 when none was given */
    bool z_up;
    vec3s up; /* the first `up` key, of unit length; zero when the take has none */
    uint64_t seed;
    bool has_spawn;
    vec3s spawn;
    char *mode;      /* that runs when no rule asks for another, or null */
    float aspect;    /* 0 when not given */
    json_t *mods;    /* name to digest, as they were when it was recorded, or null */
    json_t *tuning;  /* "SCRIPT.PARAM" to value, for those that were not at their defaults, or null */
    json_t *capture; /* `mooncam_capture`, or null */
} TakeHeader;

typedef struct TakeLine {
    double time;
    bool has_look, has_move, has_at, has_up, teleport;
    double look[2]; /* yaw, pitch */
    double move[2]; /* right, forward */
    double at[3];
    double up[3]; /* of any length but none */
    json_t *cues; /* the other keys, as an object */
} TakeLine;

typedef struct Take {
    TakeHeader header;
    bool carried; /* it has `at` keys, which move the player with no physics */
    char *path;   /* null for one that was made here */

    FILE *file;           /* of a take that streams; otherwise null, and the lines are below */
    long long start, end; /* the offsets in it of the lines that were checked */
    TakeLine *lines;
    size_t line_count, line_capacity;
    unsigned cuts;   /* how often it was cut short */
    json_t *waiting; /* a list of cues for the next live frame */

    struct CaptureLog *capture; /* of a capture that holds its scene, whose lines are there and not above; or null */
    bool has_header;            /* it has been read */
    double last_time;           /* of the lines read so far */
} Take;

typedef enum TakeStorage { TAKE_STREAMED, TAKE_IN_MEMORY } TakeStorage;

/* Reads the whole file once, so that any fault is found now. Names of actions and scripts are checked against
 * the runtime's, unless that is null. A streamed take needs constant memory; one in memory replays faster and can
 * grow. */
Take *take_open(const char *path, TakeStorage storage, mcam_runtime *runtime, Fault *fault);

/* An empty take in memory, for live play or for a bot to fill. */
Take *take_create(LevelSource level);
void take_destroy(Take *take);

static inline bool take_has_up(const Take *take)
{
    return glms_vec3_norm2(take->header.up) > 0;
}

/* The level and the player that a header names. It points into the header. */
LevelSource take_level(const TakeHeader *header);

/* Checks a line of text and adds it to a take in memory, which grows to match. The first is the header.
 * A line that is refused changes nothing. */
bool take_add_text(Take *take, const char *text, size_t length, Fault *fault);

/* Takes a key out of every line, and out of their `host`, because the user has overruled it. */
void take_drop_cues(Take *take, const char *key);

/* Adds a line to a take in memory, no earlier than its last, and lengthens it to match. It takes over the cues. */
void take_append(Take *take, TakeLine line);

/* Ends a take in memory at `time`, so that live play can go on from there. Restart any game that is playing it. */
void take_cut(Take *take, double time);

/* Live input other than the sticks. Each waits for the next game_play, which writes it into the take. `cues` is an
 * object with any of a line's keys press, release, facts, event, mode, default_mode, shake, sequence and wheel, and is
 * taken over: take_cue(take, json_pack("{s:s}", "shake", name)). `default_mode` changes the mode that camera 0 runs
 * when no rule asks for another; null goes back to the one that it started with. */
void take_cue(Take *take, json_t *cues);
void take_cue_action(Take *take, const char *name, bool held);

/* Reads a take's lines in order, unless it has a `capture`. A take may have any number of cursors. */
typedef struct TakeCursor {
    const Take *take;
    const char *key; /* when set, lines that cannot hold this key may be skipped */
    size_t index;
    LineReader reader;
    TakeLine line;
    bool failed; /* the file changed, or could no longer be read */
} TakeCursor;

void take_cursor_open(TakeCursor *cursor, const Take *take, const char *key);
void take_cursor_close(TakeCursor *cursor);

/* The next line, which lasts until the next call or append. Null at the end, for as long as the take does not grow. */
const TakeLine *take_cursor_next(TakeCursor *cursor);
