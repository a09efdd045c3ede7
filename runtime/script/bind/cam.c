/* `cam`, on which a mode calls its stages and reads the view so far. */
#include "script/bind/bind.h"

/* Metres. An eye beyond this has run away. */
#define FARTHEST_EYE 1e8F

static Call *mode_call(lua_State *lua)
{
    Call *call = bind_call(lua);
    if (!call->rig) {
        sandbox_raise(lua, "cam can be used only while the mode that was given it runs");
    }
    return call;
}

Call *bind_cam_call(lua_State *lua)
{
    bind_self(lua, &cam_class);
    return mode_call(lua);
}

void bind_check_eye(lua_State *lua, const Rig *rig)
{
    if (!(glms_vec3_norm2(rig->pose.eye) < FARTHEST_EYE * FARTHEST_EYE)) {
        sandbox_raise(lua, "the mode has put the eye more than %g m from the origin", FARTHEST_EYE);
    }
}

static int channel(lua_State *lua)
{
    ModeView *view = &bind_cam_call(lua)->entry->view;
    Channel added;
    bind_name(lua, 2, "cam:channel's name", &added.name);
    added.value = bind_number(lua, 3, "cam:channel's value");
    if (!view_set_channel(view, &added)) {
        sandbox_raise(lua, "a mode may set %d channels, and no more", MAX_CHANNELS);
    }
    return 0;
}

static int project(lua_State *lua)
{
    return bind_give_projection(lua, &bind_cam_call(lua)->rig->pose, "cam:project's point", 2);
}

enum { CAM_EYE, CAM_PIVOT, CAM_RIGHT, CAM_UP, CAM_FORWARD, CAM_ROTATION, CAM_YAW };
static const char *const cam_fields[] = {"eye",   "pivot", "right", "up",   "forward",      "rotation", "yaw",
                                         "pitch", "roll",  "fov",   "kept", "orthographic", NULL};

static void get_cam(lua_State *lua, const Object *object, int field)
{
    (void)object;
    Rig *rig = mode_call(lua)->rig;
    const Pose *pose = &rig->pose;
    if (field >= CAM_YAW) {
        const float numbers[] = {pose->rotation.yaw, pose->rotation.pitch,   pose->rotation.roll, pose->lens.fov,
                                 rig->kept,          pose->lens.orthographic};
        lua_pushnumber(lua, numbers[field - CAM_YAW]);
        return;
    }
    if (field == CAM_ROTATION) {
        bind_push_rotation(lua, pose->rotation);
        return;
    }
    const Basis *basis = rig_basis(rig);
    const vec3s vectors[] = {pose->eye, rig->pivot, basis->right, basis->up, glms_vec3_negate(basis->back)};
    lua_vector_push(lua, vectors[field]);
}

static const luaL_Reg cam_methods[] = {
    {"channel", channel}, {"project", project}, {"animate", bind_animate}, {NULL, NULL}};

static void add_methods(lua_State *lua)
{
    bind_add_stages(lua);
    bind_add_control_methods(lua);
}

const Class cam_class = {"cam", "stage", cam_methods, add_methods, cam_fields, get_cam, .is_single = true};
