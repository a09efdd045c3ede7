#include "camera/own_space.h"

#include <string.h>

versors own_rotation_toward(const OwnSpace *space, vec3s up, float yaw)
{
    const versors now = own_rotation(space);
    const vec3s ahead = own_vector_out(space, yaw_direction(yaw));
    return glms_quat_normalize(glms_quat_mul(quat_between(own_vector_out(space, OWN_UP), up, ahead), now));
}

void own_space_place(OwnSpace *space, versors rotation, vec3s in_world, vec3s in_own)
{
    space->is_turned = true;
    space->rotation = rotation;
    space->axes = quat_to_basis(rotation);
    space->in_world = in_world;
    space->in_own = in_own;
}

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
    if (space->is_turned) {
        value_map_vectors(value, field_in, space);
    }
}

void own_value_out(const OwnSpace *space, mcam_value *value)
{
    if (space->is_turned) {
        value_map_vectors(value, field_out, space);
    }
}
