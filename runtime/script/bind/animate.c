/* cam:animate: the view that a marker's pose keys give at a time. */
#include "core/option.h"
#include "math/pose_keys.h"
#include "script/bind/bind.h"

PoseKey bind_pose_key(lua_State *lua, const Marker *marker, uint32_t index)
{
    const mcam_value *keys = pose_keys_of(marker->data);
    PoseKey key = {.pose.rotation = GLMS_QUAT_IDENTITY_INIT};
    if (!keys) {
        return key;
    }
    index = index < keys->as.table.count ? index : keys->as.table.count - 1;
    const char *lack = pose_key_read(&keys->as.table.entries[index], &key);
    if (lack) {
        sandbox_raise(lua, "pose key %u of the level's marker '%s' needs %s", index + 1, marker->name.text, lack);
    }
    return key;
}

static bool cuts_between(lua_State *lua, const mcam_value *keys, uint32_t one, uint32_t other)
{
    const uint32_t first = one < other ? one : other;
    const uint32_t last = one < other ? other : one;
    bool cuts = false;
    sandbox_charge(lua, last - first);
    for (uint32_t i = first + 1; i <= last && !cuts; i++) {
        cuts = value_is_set(&keys->as.table.entries[i], "cut");
    }
    return cuts;
}

/* The key's, or else that of the marker's own data, or else the one that the lens has. */
static float lens_value(const Marker *marker, const PoseKey *key, LensValue which, float present)
{
    const double value =
        key->lens[which] > 0 ? key->lens[which] : value_number(marker->data, lens_value_names[which], 0);
    return value > 0 ? (float)fmin(value, MAX_MAGNITUDE) : present;
}

static void take_key(Rig *rig, const Marker *marker, const PoseKey *key)
{
    const Transform rest = {marker->position, quat_from_angles(marker->rotation)};
    const versors rotation = glms_quat_mul(rest.rotation, key->pose.rotation);
    Lens *lens = &rig->pose.lens;
    rig_place(rig, own_point_in(rig->space, transform_to_world(rest, key->pose.position)));
    rig->pose.rotation = own_angles_in(rig->space, quat_to_angles(rotation, marker->rotation.yaw));
    rig->is_mounted = true;
    lens->fov = lens_clamp_fov(lens_value(marker, key, LENS_FOV, lens->fov));
    lens->orthographic = lens_value(marker, key, LENS_ORTHOGRAPHIC, lens->orthographic);
    lens->near_plane = glm_clamp(lens_value(marker, key, LENS_NEAR, lens->near_plane), 0.001F, 100);
}

int bind_animate(lua_State *lua)
{
    const Call *call = bind_cam_call(lua);
    const Marker *marker = bind_marker(lua, 2, "cam:animate's marker");
    const float time = bind_number(lua, 3, "cam:animate's time");
    const float last_time = bind_number_or(lua, 4, "cam:animate's last time", time);
    const mcam_value *keys = pose_keys_of(marker->data);
    const uint32_t index = keys ? pose_keys_find(keys, time) : 0;
    const PoseKey from = bind_pose_key(lua, marker, index);
    const PoseKey to = bind_pose_key(lua, marker, index + 1);
    const PoseKey key = pose_key_between(&from, &to, time);
    take_key(call->rig, marker, &key);
    bind_note_stage(lua, call, "animate");
    lua_pushboolean(lua, keys && cuts_between(lua, keys, index, pose_keys_find(keys, last_time)));
    return 1;
}
