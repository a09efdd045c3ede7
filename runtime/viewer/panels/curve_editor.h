/* A graph in which a curve's keys are dragged, added and removed. */
#pragma once

#include "mooncam/inspect.h"

enum { CURVE_MAX_KEYS = 64 };

typedef struct GraphKey {
    float x, y;
} GraphKey;

/* What a graph shows. */
typedef struct CurveRange {
    GraphKey low, high;
} CurveRange;

/* Starts zeroed, and serves any number of graphs. */
typedef struct CurveEditor {
    uint32_t held;    /* the key that is being dragged, counted from 1; 0 for none */
    CurveRange range; /* of its graph, which keeps still meanwhile */
} CurveEditor;

/* Holds an edited curve as a value, which points into it. */
typedef struct CurveValue {
    mcam_value value;
    mcam_value keys[CURVE_MAX_KEYS];
    mcam_value numbers[CURVE_MAX_KEYS][2];
} CurveValue;

/* Marks `input` on it, unless that is NaN. True, with the new curve in `edited`, when the user changed it. */
bool curve_edit(CurveEditor *editor, const mcam_param_info *param, float input, CurveValue *edited);
