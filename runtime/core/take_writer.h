/* Writing takes, for the library's captures and the command's recordings. docs/takes.md has the format. */
#pragma once

#include "core/json.h"

#define TAKE_VERSION 1
#define TAKE_MAX_SECONDS 86400.0
#define TAKE_MAX_WHEEL 1e4F /* notches, in one line */
#define TAKE_MAX_PITCH 89.0 /* degrees, of a `look` key */
#define TAKE_MAX_TILT 180.0
#define TAKE_MAX_COORDINATE 1e6
#define TAKE_MIN_ASPECT 0.05
#define TAKE_MAX_ASPECT 20.0
#define TAKE_MAX_LINE_BYTES (1 << 20)
/* What a take that mooncam wrote starts with. */
#define TAKE_MARK "{\"mooncam_take\""
/* The file of a capture's vertices: what is added to the take's name, what it starts with, and the size of each. */
#define TAKE_MESHES_SUFFIX ".meshes"
#define TAKE_MESHES_MARK "mooncam meshes 1"
#define TAKE_VERTEX_BYTES 12
/* How often a recording is brought up to date, in its own seconds. */
#define TAKE_FLUSH_SECONDS 0.5

/* What a header says. A key is left out when its value is the format's default: null, false or 0. */
typedef struct TakeHeaderKeys {
    double duration;
    float aspect;
    const mcam_vec3 *spawn;
    const char *level; /* from the take's folder */
    float scale;
    bool z_up;
    uint64_t seed;
    const char *mode;
} TakeHeaderKeys;

/* Each opens a JSON object, to which the caller adds its other keys. The header of a take that `grows` has its duration
 * and aspect padded, so that take_file_append can rewrite them in place. */
void take_begin_header(Json *json, const TakeHeaderKeys *keys, bool grows);
void take_begin_line(Json *json, double time);

/* Closes the header. */
void take_end_header(Json *json);
/* Closes a line. One that is too long for a take is dropped, so that the rest still plays, and gives false. */
bool take_end_line(Json *json);

/* A take on disk that is still growing. It is valid at every moment, so it survives a crash. */
typedef struct TakeFile {
    int descriptor;  /* from disk_open */
    uint64_t size;   /* bytes */
    double duration; /* that its header gives */
    float aspect;    /* for the header from the next append on; 0 when the header has none */
} TakeFile;

/* Moves the text of `lines` to the end of the file. Returns null, or the cause of failure, after which the file is cut
 * back to what it held. */
const char *take_file_append(TakeFile *take, Json *lines, double duration);
