/* Names that the host and scripts have to agree on: actions and motions. Either may use one of its own, so a slip there
 * is no error. It gets one warning, with the nearest right name. */
#pragma once

#include "core/message.h"
#include "core/name.h"
#include "mods/library.h"

/* A zeroed one is empty. */
typedef struct NameChecks {
    const Library *library;
    ARRAY(uint32_t) seen; /* hashes of what has been checked or said since scripts were last loaded */
} NameChecks;

/* True the first time that it is given a text in a role, such as "action". */
bool names_is_new(NameChecks *checks, const Allocator *allocator, const char *role, const char *text);

/* Whether the action is a stock one, or a loaded mod declares it. If not, `suggestion` has been offered those that are.
 */
bool names_has_action(const NameChecks *checks, const char *name, Suggestion *suggestion);

/* The stock motion that a name is a slip of, or null. A game may have motions of its own, so it must be very near. */
const char *names_meant_motion(const char *name);
