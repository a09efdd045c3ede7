/* What the bindings share: objects, and checked arguments. All of these run inside the sandbox, and may raise. */
#pragma once

#include <lauxlib.h>

#include "sandbox/rotation.h"
#include "sandbox/vector.h"
#include "script/data/reader.h"
#include "script/run/call.h"
#include "script/run/why.h"

typedef struct Object Object;

/* A kind of object that scripts see. Its fields are read from C each time, so none can go stale. */
typedef struct Class {
    const char *name; /* as in messages: "cam", "frame.look", "an actor" */
    const char *noun; /* for its members; null for "field" */
    const luaL_Reg *methods;
    void (*add_methods)(lua_State *lua);                          /* more of them, to the table on top; may be null */
    const char *const *fields;                                    /* ends in null */
    void (*get)(lua_State *lua, const Object *object, int field); /* pushes it */
    void (*set)(lua_State *lua, int field);                       /* from index 3; null when none can be set */
    bool is_single;                                               /* its getter needs no object */
    const struct ChildObject *children;                           /* of a single one; ends in a null key */

    /* For one whose keys are the host's: pushes the value for a key, or a table of them all. */
    void (*look_up)(lua_State *lua, const char *key);
    void (*list)(lua_State *lua);
} Class;

typedef struct ChildObject {
    const char *key;
    const Class *class;
} ChildObject;

/* Every userdata that a script can reach starts with a pointer that tells its type. */
struct Object {
    const Class *class;
    Id id;
};

extern const Class frame_class, subject_class, cam_class, director_class, out_class, actor_class, marker_class;

/* For sandbox_run: gives a new state the objects that scripts are called with. */
int bind_open(lua_State *lua);

/* Pushes what `require "mooncam"` gives. */
void bind_push_module(lua_State *lua);

/* The parts of that module. */
extern const luaL_Reg math_functions[], smoothing_functions[], scene_functions[], world_functions[];

/* Each adds methods to the table on top: cam's stages, and what both a director and a cam can ask for. */
void bind_add_stages(lua_State *lua);
void bind_add_control_methods(lua_State *lua);

void bind_push_object(lua_State *lua, const Class *class, Id id);

/* Null unless the value is of that class. */
static inline const Object *bind_test(lua_State *lua, int index, const Class *class)
{
    const Object *object = lua_touserdata(lua, index);
    return object && object->class == class ? object : NULL;
}

/* The object that a method was called on. */
const Object *bind_self(lua_State *lua, const Class *class);

/* The call that is running. Raises at a file's top level, where there is no camera. */
Call *bind_call(lua_State *lua);

/* The same, for a method of `cam`. */
Call *bind_cam_call(lua_State *lua);

/* Notes the view after a stage, for MCAM_DEBUG_WHY. */
static inline void bind_note_stage(lua_State *lua, const Call *call, const char *stage)
{
    if (call->own->why) {
        why_note_stage(call->own, call->instance, stage, why_running_line(call->own, lua), &call->rig->pose);
    }
}

/* Raises if the eye has run away. */
void bind_check_eye(lua_State *lua, const Rig *rig);

/* For a __pairs: gives what `pairs` would for the table on top. */
int bind_give_pairs(lua_State *lua);

/* `what` names the argument, as in "cam:lag's speed". A number must be within MAX_MAGNITUDE; an angle need only be
 * finite, and is wrapped. */
double bind_finite(lua_State *lua, int index, const char *what);
float bind_number(lua_State *lua, int index, const char *what);
float bind_number_or(lua_State *lua, int index, const char *what, float fallback);
float bind_angle_or(lua_State *lua, int index, const char *what, float fallback);
vec3s bind_vector(lua_State *lua, int index, const char *what);
const char *bind_string(lua_State *lua, int index, const char *what);
void bind_name(lua_State *lua, int index, const char *what, Name *name);

/* Logs a warning at the line of the script that called the binding. */
void bind_warn(lua_State *lua, const char *text);

/* Reads an optional table. What it points to lasts while the binding runs. `name`, if not null, takes the key "name",
 * or a string given in place of the table. */
void bind_options(lua_State *lua, int index, const char *what, const Option *options, void *result, const char **name);

/* The running script's slot of that name or, for null, its next of that kind. */
Memory bind_memory(lua_State *lua, Call *call, SlotKind kind, const char *name);

/* The capsule of the subject or an actor, until the next call. Null when the value is neither. */
const Capsule *bind_test_capsule(lua_State *lua, int index);
const Marker *bind_marker(lua_State *lua, int index, const char *what);
/* One of a marker's pose keys, or the last. With none it gives a key at rest. */
struct PoseKey bind_pose_key(lua_State *lua, const Marker *marker, uint32_t index);
int bind_animate(lua_State *lua);

/* A vec3; the pivot of the subject or an actor; or a marker's position. */
vec3s bind_point(lua_State *lua, int index, const char *what);

/* Scripts get an id as one whole number, which plain data can hold. */
void bind_push_id(lua_State *lua, Id id);

/* For a method `has`: whether the tag at index 2 is one of these. */
int bind_give_has_tag(lua_State *lua, mcam_tags tags);

/* An actor or its id. The zero id when it is gone. */
Id bind_actor_id(lua_State *lua, int index, const char *what);

/* `value` must be a curve. Its samples are value * factor + sum. */
void bind_push_curve(lua_State *lua, const mcam_value *value, float factor, vec3s sum);

/* False unless the value is a curve. A curve of numbers gives its sample in x. */
bool bind_sample_curve(lua_State *lua, int index, float at, vec3s *sample, bool *is_vector);

/* plain_push for a value of the host's, whose vectors are in the world. */
void bind_push_plain(lua_State *lua, const mcam_value *value);

/* Pushes x, y and depth, as pose_project gives them. */
int bind_give_projection(lua_State *lua, const Pose *pose, const char *what, int index);

static inline int bind_give_number(lua_State *lua, double number)
{
    lua_pushnumber(lua, number);
    return 1;
}

static inline int bind_give_vector(lua_State *lua, vec3s vector)
{
    lua_vector_push(lua, vector);
    return 1;
}

static inline void bind_push_rotation(lua_State *lua, mcam_angles angles)
{
    lua_rotation_push(lua, quat_from_angles(angles));
}
