/* Named values that the host sets on a camera: facts, and input actions with whether each is held. */
#pragma once

#include "core/name.h"
#include "core/value_box.h"

enum { MAX_FACTS = 1024 };

typedef struct Fact {
    uint32_t hash; /* of its name */
    bool pressed;  /* an action went down since the last frame */
    ValueBox box;  /* the value, with the name as its key */
} Fact;

/* A zeroed one is empty. */
typedef ARRAY(Fact) Facts;

/* Null when it was never set. */
Fact *facts_find(const Facts *facts, uint32_t hash, const char *name);

/* Whether the fact is there and not false. */
static inline bool fact_holds(const Fact *fact)
{
    const mcam_value *value = fact ? fact->box.value : NULL;
    return value && value->type != MCAM_NIL && (value->type != MCAM_BOOLEAN || value->as.boolean);
}

/* Stores a copy under the value's key. Null when out of memory. */
Fact *facts_store(Facts *facts, const Allocator *allocator, const mcam_value *value);

/* False when out of memory, with `to` partly copied. */
bool facts_copy(Facts *to, const Allocator *allocator, const Facts *from);

void facts_remove(Facts *facts, const Allocator *allocator, const char *name);
void facts_free(Facts *facts, const Allocator *allocator);
