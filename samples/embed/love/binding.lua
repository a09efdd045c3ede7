---@diagnostic disable: undefined-global, undefined-field
-- The part of mooncam's C API that this game uses, for LuaJIT's FFI. A struct that starts with `size` may be declared
-- only as far as the last field that is needed: the library gives the rest their defaults, in any later version too.
local ffi = require "ffi"

ffi.cdef [[
typedef struct mcam_runtime mcam_runtime;
typedef struct { float x, y, z; } mcam_vec3;
typedef struct { float x, y, z, w; } mcam_quat;
typedef struct { float yaw, pitch, roll; } mcam_angles;
typedef struct { uint32_t index, generation; } mcam_camera_id, mcam_actor_id, mcam_body_id;
typedef struct { mcam_vec3 centre, half_axis; float radius; } mcam_capsule;
typedef struct mcam_value {
  int type;
  int32_t line;
  const char *key;
  union {
    bool boolean;
    double number;
    const char *string;
    mcam_vec3 vector;
    struct { const struct mcam_value *entries; uint32_t count; } table;
  } as;
} mcam_value;

typedef struct { uint32_t size; int shape; mcam_vec3 position; mcam_quat rotation; mcam_vec3 half_size; } mcam_body_def;
typedef struct { uint32_t size; const char *name; uint64_t tags; } mcam_actor_def;
typedef struct {
  uint32_t size;
  double dt, real_dt, look_yaw, look_pitch;
  float move_right, move_forward, aspect;
  mcam_vec3 position, velocity;
  mcam_angles rotation;
  float radius, height, lift;
  bool crouched, teleported, cut;
  const char *motion;
  mcam_actor_id actor, safe_actor;
  float mouse_right, mouse_up, stick_right, stick_up, wheel;
} mcam_frame;
typedef struct {
  uint32_t size;
  mcam_vec3 eye;
  mcam_angles rotation;
  mcam_vec3 right, up, forward;
  float fov, near_plane, aspect, orthographic;
  bool cut;
  float look_yaw, look_pitch, move_yaw;
  bool move_yaw_held;
  float steered_yaw;
  const char *mode;
  float fade;
} mcam_view;

void mcam_init_body_def(mcam_body_def *value, uint32_t size);
void mcam_init_actor_def(mcam_actor_def *value, uint32_t size);
void mcam_init_frame(mcam_frame *value, uint32_t size);
mcam_value mcam_boolean(const char *key, bool boolean);
const char *mcam_last_error(const mcam_runtime *runtime);
void mcam_destroy_runtime(mcam_runtime *runtime);
int mcam_create_runtime(const void *def, mcam_runtime **result);
int mcam_update_runtime(mcam_runtime *runtime);
int mcam_add_mod(mcam_runtime *runtime, const char *path);
int mcam_create_body(mcam_runtime *runtime, const mcam_body_def *def, mcam_body_id *result);
int mcam_move_body(mcam_runtime *runtime, mcam_body_id body, mcam_vec3 position, mcam_quat rotation);
int mcam_create_actor(mcam_runtime *runtime, const mcam_actor_def *def, mcam_actor_id *result);
int mcam_move_actor(mcam_runtime *runtime, mcam_actor_id actor, mcam_vec3 position, mcam_vec3 velocity,
                    mcam_angles rotation);
int mcam_depenetrate(mcam_runtime *runtime, const mcam_capsule *shape, const void *filter, mcam_vec3 *move,
                     bool *clear);
int mcam_create_camera(mcam_runtime *runtime, const void *def, mcam_camera_id *result);
int mcam_allow_watch(mcam_runtime *runtime, mcam_camera_id camera, const char *level);
int mcam_set_action(mcam_runtime *runtime, mcam_camera_id camera, const char *name, bool held);
int mcam_set_fact(mcam_runtime *runtime, mcam_camera_id camera, mcam_value fact);
int mcam_send_event(mcam_runtime *runtime, mcam_camera_id camera, const char *type, const mcam_value *fields,
                    uint32_t count);
int mcam_update_camera(mcam_runtime *runtime, mcam_camera_id camera, const mcam_frame *frame, const mcam_view **view);
int mcam_view_matrix(const mcam_view *view, float matrix[16]);
int mcam_projection_matrix(const mcam_view *view, float far_plane, int space, float matrix[16]);
]]

local binding = { C = ffi.load(os.getenv "MOONCAM_LIBRARY" or "mooncam"), CLIP_OPENGL = 0, TAG_PAWN = 1 }

-- A growable struct with its defaults, as mcam_default_NAME gives in C.
---@param name string
---@return any
function binding.default(name)
  local value = ffi.new("mcam_" .. name)
  binding.C["mcam_init_" .. name](value, ffi.sizeof(value))
  return value
end

-- Nil on failure, when the library has written why to standard error.
---@return any?
function binding.create_runtime()
  local result = ffi.new "mcam_runtime *[1]"
  return binding.C.mcam_create_runtime(nil, result) == 0 and ffi.gc(result[0], binding.C.mcam_destroy_runtime) or nil
end

-- Calls mcam_NAME(runtime, ...), and raises its message if it fails.
---@param name string
---@param runtime any
function binding.call(name, runtime, ...)
  if binding.C["mcam_" .. name](runtime, ...) ~= 0 then
    error(ffi.string(binding.C.mcam_last_error(runtime)), 2)
  end
end

return binding
