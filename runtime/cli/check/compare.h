/* Where two runs over the scenario differ. */
#pragma once

#include "cli/check/run.h"

/* Each says what differed most, by how much and when, such as "the eye differs by 0.3 m at 2.1 s". Null when nothing
 * did; else free it. */

/* A contact, a request or an event may be seen up to a frame late, so that much is allowed. */
char *compare_rates(const CheckRun *slow, const CheckRun *fast);

/* For two at one frame rate. */
char *compare_exactly(const CheckRun *first, const CheckRun *second);
