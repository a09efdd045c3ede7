/* A chooser's rows: what they ask of the facts, and what they answer. */
#pragma once

#include "script/data/reader.h"

/* Each of its two parts is data, or a reference to a function. */
typedef struct Row {
    const char *id;
    const mcam_value *when; /* a table of conditions, a boolean, or null for always */
    const mcam_value *result;
    int test, answer;
    Reader place; /* where it is written */
} Row;

typedef struct Rows {
    uint32_t count;
    Row *items; /* in the order in which they are tried */
} Rows;

bool rows_have(const Rows *rows, const char *id);

/* Raises unless the value is a table of conditions. */
void rows_check_conditions(const Reader *reader, const mcam_value *when);
bool rows_conditions_hold(const mcam_value *when, const mcam_value *facts);

/* Raises unless every list in the value can be picked from. */
void rows_check_result(const Reader *reader, const mcam_value *result);

/* Replaces each list in a copy of a result with one of its items. An empty list leaves nil, and a nil field goes. */
void rows_pick(mcam_value *result, uint64_t *random);
