/* A capture's lists of `actors`, `points` and `bodies`, which are most of its bytes. */
#pragma once

#include "sim/take/capture_keys.h"

typedef enum RowKind { ROWS_ACTORS, ROWS_POINTS, ROWS_BODIES } RowKind;

typedef struct SceneRow {
    uint32_t index;
    float numbers[9];
    char name[MCAM_MAX_NAME + 1]; /* of a point */
} SceneRow;

/* A zeroed one is empty. Reading again uses its memory again. */
typedef struct SceneRows {
    RowKind kind;
    ARRAY(SceneRow) list;
} SceneRows;

static inline ThingKind rows_thing(const SceneRows *rows)
{
    return rows->kind == ROWS_BODIES ? THING_BODY : THING_ACTOR;
}

/* Reads a whole line that is spelt as the library writes these, many times faster than a parser of all JSON. False,
 * with no rows, for any other line. A newline or a zero must follow the text. */
bool scene_rows_scan(SceneRows *rows, const char *text, size_t length, double *time);

/* Reads the rows of a `scene` object, which may have none. */
bool scene_rows_read(SceneRows *rows, const json_t *scene, Fault *fault);
