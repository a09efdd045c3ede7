#include "camera/own_space.h"

#include <string.h>

/* A vector does not say whether it is a place, so its key has to. */
static bool is_place(const mcam_value *vector)
{
    static const char suffix[] = "position";
    const size_t length = vector->key ? strlen(vector->key) : 0;
    return length >= strlen(suffix) && strcmp(vector->key + length - strlen(suffix), suffix) == 0;
}

static mcam_vec3 field_in(const void *space, const mcam_value *field)
{
    const vec3s vector = vec3_from_public(field->as.vector);
    return vec3_to_public(is_place(field) ? own_point_in(space, vector) : own_vector_in(space, vector));
}

static mcam_vec3 field_out(const void *space, const mcam_value *field)
{
    const vec3s vector = vec3_from_public(field->as.vector);
    return vec3_to_public(is_place(field) ? own_point_out(space, vector) : own_vector_out(space, vector));
}

void own_value_in(const OwnSpace *space, mcam_value *value)
{
    if (own_is_turned(space)) {
        value_map_vectors(value, field_in, space);
    }
}

void own_value_out(const OwnSpace *space, mcam_value *value)
{
    if (own_is_turned(space)) {
        value_map_vectors(value, field_out, space);
    }
}
