/* The keys that only captures have: `host`, `scene`, and the header's `mooncam_capture`. */
#pragma once

#include "core/enum_names.h"
#include "sim/take/key_rules.h"

#define CAPTURE_LONGEST_FRAME 1e6 /* seconds */
#define CAPTURE_MAX_SHOTS 256
#define CAPTURE_MAX_IGNORED 32    /* actors */
#define CAPTURE_MAX_INDEX 0xFFFFF /* of an actor, a body or a marker */

typedef enum ThingKind { THING_ACTOR, THING_BODY, THING_MARKER, THING_KINDS } ThingKind;

/* Each is in the order of its enum, and ends with null. A thing's name is the key of `scene` that adds one. */
extern const char *const thing_names[], *const thing_removal_keys[];

bool host_keys_check(json_t *host, Fault *fault);
bool capture_header_check(json_t *object, Fault *fault);

/* All but the rows, which scene_rows.h checks as it reads them. */
bool scene_keys_check(json_t *scene, Fault *fault);
