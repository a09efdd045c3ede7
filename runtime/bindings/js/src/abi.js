// Made by generate.lua from the public headers. Do not edit.

export const MCAM_VERSION_MAJOR = 1;
export const MCAM_VERSION_MINOR = 1;
export const MCAM_VERSION_PATCH = 0;
export const MCAM_SCRIPT_API = 1;
export const MCAM_MAX_NAME = 120;
export const MCAM_TAG_PAWN = 1;
export const MCAM_TAG_IGNORE_CAMERA = 2;
export const MCAM_TAG_CAMERA_ONLY = 4;
export const MCAM_TAG_NO_CLIMB = 8;
export const MCAM_MAX_FAN = 16;
export const MCAM_MAX_VALUE_DEPTH = 32;
export const MCAM_DEBUG_ARMS = 1;
export const MCAM_DEBUG_GUARD = 2;
export const MCAM_DEBUG_SCRIPTS = 4;
export const MCAM_DEBUG_WHY = 8;
export const MCAM_MAX_SURFACE_CONTACTS = 32;

/** Names leave out the start that they share. @type {Record<string, Record<string, number>>} */
export const enums = {
  mcam_status: {
    ok: 0,
    error_argument: 1,
    error_stale_id: 2,
    error_not_found: 3,
    error_memory: 4,
    error_file: 5,
    error_script: 6,
    error_limit: 7,
    error_platform: 8,
  },
  mcam_shape: {
    box: 0,
    capsule: 1,
    mesh: 2,
  },
  mcam_value_type: {
    nil: 0,
    boolean: 1,
    number: 2,
    string: 3,
    vector: 4,
    table: 5,
  },
  mcam_shake_space: {
    camera: 0,
    world: 1,
    rotation: 2,
  },
  mcam_clip_space: {
    opengl: 0,
    direct3d: 1,
    vulkan: 2,
  },
  mcam_script_kind: {
    mode: 0,
    rule: 1,
    layer: 2,
    shake: 3,
    chooser: 4,
    montage: 5,
    settings: 6,
    sequence: 7,
  },
  mcam_param_type: {
    number: 0,
    boolean: 1,
    choice: 2,
    vector: 3,
    curve: 4,
  },
  mcam_param_source: {
    script: 0,
    tuning: 1,
    host: 2,
  },
  mcam_debug_kind: {
    line: 0,
    sphere: 1,
    label: 2,
  },
  mcam_blend_space: {
    joint_space: 0,
    body_space: 1,
  },
  mcam_climb_stop: {
    goes_on: 0,
    no_surface: 1,
    too_flat: 2,
    at_floor: 3,
  },
  mcam_side: {
    right: 0,
    left: 1,
  },
  mcam_quadrant: {
    right_front: 0,
    left_front: 1,
    right_back: 2,
    left_back: 3,
  },
  mcam_log_level: {
    print: 0,
    info: 1,
    warning: 2,
    error: 3,
  },
  mcam_simd: {
    portable: 0,
    sse2: 1,
    avx2: 2,
    best: 255,
  },
  mcam_marker_kind: {
    pose: 0,
    path: 1,
    volume: 2,
  },
};

class Fields {}

/**
 * A literal such as { x: {...}, y: {...}, z: {...} } would make the engine box the numbers of all that have its keys.
 * @template {string} K @param {[K, number, string][]} rows
 */
function fieldsOf(...rows) {
  const fields = /** @type {Record<K, { at: number, type: string }>} */ (new Fields());
  rows.forEach(([name, at, type]) => (fields[name] = { at, type }));
  return fields;
}

/** Sizes, and each field's offset and type, in bytes of wasm32. */
export const structs = /** @type {const} */ ({
  mcam_vec3: { size: 12, growable: false, fields: fieldsOf(
    ["x", 0, "float"],
    ["y", 4, "float"],
    ["z", 8, "float"],
  ) },
  mcam_quat: { size: 16, growable: false, fields: fieldsOf(
    ["x", 0, "float"],
    ["y", 4, "float"],
    ["z", 8, "float"],
    ["w", 12, "float"],
  ) },
  mcam_angles: { size: 12, growable: false, fields: fieldsOf(
    ["yaw", 0, "float"],
    ["pitch", 4, "float"],
    ["roll", 8, "float"],
  ) },
  mcam_camera_id: { size: 8, growable: false, fields: fieldsOf(
    ["index", 0, "uint32_t"],
    ["generation", 4, "uint32_t"],
  ) },
  mcam_mesh_id: { size: 8, growable: false, fields: fieldsOf(
    ["index", 0, "uint32_t"],
    ["generation", 4, "uint32_t"],
  ) },
  mcam_body_id: { size: 8, growable: false, fields: fieldsOf(
    ["index", 0, "uint32_t"],
    ["generation", 4, "uint32_t"],
  ) },
  mcam_actor_id: { size: 8, growable: false, fields: fieldsOf(
    ["index", 0, "uint32_t"],
    ["generation", 4, "uint32_t"],
  ) },
  mcam_marker_id: { size: 8, growable: false, fields: fieldsOf(
    ["index", 0, "uint32_t"],
    ["generation", 4, "uint32_t"],
  ) },
  mcam_shake_id: { size: 8, growable: false, fields: fieldsOf(
    ["index", 0, "uint32_t"],
    ["generation", 4, "uint32_t"],
  ) },
  mcam_mesh_def: { size: 24, growable: true, fields: fieldsOf(
    ["vertices", 4, "mcam_vec3*"],
    ["vertexCount", 8, "uint32_t"],
    ["indices", 12, "uint32_t*"],
    ["triangleCount", 16, "uint32_t"],
  ) },
  mcam_body_def: { size: 112, growable: true, fields: fieldsOf(
    ["shape", 4, "mcam_shape"],
    ["position", 8, "mcam_vec3"],
    ["rotation", 20, "mcam_quat"],
    ["halfSize", 36, "mcam_vec3"],
    ["radius", 48, "float"],
    ["halfHeight", 52, "float"],
    ["mesh", 56, "mcam_mesh_id"],
    ["tags", 64, "mcam_tags"],
    ["actor", 72, "mcam_actor_id"],
    ["id", 80, "mcam_body_id"],
    ["user", 88, "uint64_t"],
    ["scale", 96, "mcam_vec3"],
  ) },
  mcam_capsule: { size: 28, growable: false, fields: fieldsOf(
    ["centre", 0, "mcam_vec3"],
    ["halfAxis", 12, "mcam_vec3"],
    ["radius", 24, "float"],
  ) },
  mcam_filter: { size: 64, growable: true, fields: fieldsOf(
    ["ignoredTags", 8, "mcam_tags"],
    ["ignoredBody", 16, "mcam_body_id"],
    ["ignoredActors", 24, "mcam_actor_id*"],
    ["ignoredActorCount", 28, "uint32_t"],
    ["behindTags", 32, "mcam_tags"],
    ["planePoint", 40, "mcam_vec3"],
    ["planeNormal", 52, "mcam_vec3"],
  ) },
  mcam_hit: { size: 56, growable: false, fields: fieldsOf(
    ["hit", 0, "bool"],
    ["fraction", 4, "float"],
    ["point", 8, "mcam_vec3"],
    ["normal", 20, "mcam_vec3"],
    ["body", 32, "mcam_body_id"],
    ["actor", 40, "mcam_actor_id"],
    ["tags", 48, "mcam_tags"],
  ) },
  mcam_contact: { size: 64, growable: false, fields: fieldsOf(
    ["point", 0, "mcam_vec3"],
    ["normal", 12, "mcam_vec3"],
    ["faceNormal", 24, "mcam_vec3"],
    ["depth", 36, "float"],
    ["body", 40, "mcam_body_id"],
    ["actor", 48, "mcam_actor_id"],
    ["tags", 56, "mcam_tags"],
  ) },
  mcam_feeler: { size: 24, growable: false, fields: fieldsOf(
    ["move", 0, "mcam_vec3"],
    ["radius", 12, "float"],
    ["ignoredTags", 16, "mcam_tags"],
  ) },
  mcam_hit_info: { size: 40, growable: false, fields: fieldsOf(
    ["triangle", 4, "int32_t"],
    ["bodyUser", 8, "uint64_t"],
    ["actorUser", 16, "uint64_t"],
    ["faceNormal", 24, "mcam_vec3"],
  ) },
  mcam_collision: { size: 16, growable: true, fields: fieldsOf(
    ["user", 4, "void*"],
    ["sweep", 8, "mcam_collision_sweep_fn*"],
    ["overlap", 12, "mcam_collision_overlap_fn*"],
  ) },
  mcam_value: { size: 32, growable: false, fields: fieldsOf(
    ["type", 0, "mcam_value_type"],
    ["line", 4, "int32_t"],
    ["key", 8, "char*"],
    ["asBoolean", 16, "bool"],
    ["asNumber", 16, "double"],
    ["asString", 16, "char*"],
    ["asVector", 16, "mcam_vec3"],
    ["asTableEntries", 16, "mcam_value*"],
    ["asTableCount", 20, "uint32_t"],
  ) },
  mcam_camera_def: { size: 32, growable: true, fields: fieldsOf(
    ["mode", 4, "char*"],
    ["seed", 8, "uint64_t"],
    ["yaw", 16, "float"],
    ["pitch", 20, "float"],
    ["rollsBack", 24, "bool"],
  ) },
  mcam_frame: { size: 168, growable: true, fields: fieldsOf(
    ["dt", 8, "double"],
    ["realDt", 16, "double"],
    ["lookYaw", 24, "double"],
    ["lookPitch", 32, "double"],
    ["moveRight", 40, "float"],
    ["moveForward", 44, "float"],
    ["aspect", 48, "float"],
    ["position", 52, "mcam_vec3"],
    ["velocity", 64, "mcam_vec3"],
    ["rotation", 76, "mcam_angles"],
    ["radius", 88, "float"],
    ["height", 92, "float"],
    ["lift", 96, "float"],
    ["crouched", 100, "bool"],
    ["teleported", 101, "bool"],
    ["cut", 102, "bool"],
    ["motion", 104, "char*"],
    ["actor", 108, "mcam_actor_id"],
    ["safeActor", 116, "mcam_actor_id"],
    ["mouseRight", 124, "float"],
    ["mouseUp", 128, "float"],
    ["stickRight", 132, "float"],
    ["stickUp", 136, "float"],
    ["wheel", 140, "float"],
    ["up", 148, "mcam_vec3"],
    ["carriedYaw", 160, "float"],
  ) },
  mcam_view: { size: 180, growable: false, fields: fieldsOf(
    ["eye", 4, "mcam_vec3"],
    ["rotation", 16, "mcam_angles"],
    ["right", 28, "mcam_vec3"],
    ["up", 40, "mcam_vec3"],
    ["forward", 52, "mcam_vec3"],
    ["fov", 64, "float"],
    ["nearPlane", 68, "float"],
    ["aspect", 72, "float"],
    ["orthographic", 76, "float"],
    ["cut", 80, "bool"],
    ["lookYaw", 84, "float"],
    ["lookPitch", 88, "float"],
    ["moveYaw", 92, "float"],
    ["moveYawHeld", 96, "bool"],
    ["steeredYaw", 100, "float"],
    ["mode", 104, "char*"],
    ["fade", 108, "float"],
    ["tooClose", 112, "bool"],
    ["timeScale", 116, "float"],
    ["pivot", 120, "mcam_vec3"],
    ["sweeps", 132, "uint32_t"],
    ["orientation", 140, "mcam_quat"],
    ["space", 156, "mcam_quat"],
    ["holdsMove", 172, "bool"],
    ["holdsLook", 173, "bool"],
  ) },
  mcam_aim: { size: 136, growable: false, fields: fieldsOf(
    ["point", 4, "mcam_vec3"],
    ["screenX", 16, "float"],
    ["screenY", 20, "float"],
    ["target", 24, "mcam_hit"],
    ["obstacle", 80, "mcam_hit"],
  ) },
  mcam_request: { size: 36, growable: true, fields: fieldsOf(
    ["mode", 4, "char*"],
    ["args", 8, "mcam_value*"],
    ["key", 12, "char*"],
    ["blendIn", 16, "float"],
    ["blendOut", 20, "float"],
    ["ease", 24, "char*"],
    ["freeze", 28, "bool"],
  ) },
  mcam_sequence_info: { size: 40, growable: false, fields: fieldsOf(
    ["shot", 4, "uint32_t"],
    ["name", 8, "char*"],
    ["time", 16, "double"],
    ["shotTime", 24, "double"],
    ["skippable", 32, "bool"],
  ) },
  mcam_shake_def: { size: 64, growable: true, fields: fieldsOf(
    ["name", 4, "char*"],
    ["scale", 8, "float"],
    ["duration", 12, "float"],
    ["space", 16, "mcam_shake_space"],
    ["rotation", 20, "mcam_angles"],
    ["placed", 32, "bool"],
    ["position", 36, "mcam_vec3"],
    ["inner", 48, "float"],
    ["outer", 52, "float"],
    ["falloff", 56, "float"],
  ) },
  mcam_script_info: { size: 64, growable: false, fields: fieldsOf(
    ["kind", 4, "mcam_script_kind"],
    ["name", 8, "char*"],
    ["key", 12, "char*"],
    ["mod", 16, "char*"],
    ["path", 20, "char*"],
    ["help", 24, "char*"],
    ["extends", 28, "char*"],
    ["replacedBy", 32, "char*"],
    ["error", 36, "char*"],
    ["usable", 40, "bool"],
    ["on", 44, "mcam_value*"],
    ["seconds", 48, "double"],
    ["calls", 56, "uint64_t"],
  ) },
  mcam_shot_info: { size: 40, growable: false, fields: fieldsOf(
    ["line", 4, "uint32_t"],
    ["mode", 8, "char*"],
    ["args", 12, "mcam_value*"],
    ["untilEvent", 16, "char*"],
    ["time", 24, "double"],
    ["blend", 32, "double"],
  ) },
  mcam_line_info: { size: 24, growable: false, fields: fieldsOf(
    ["line", 4, "uint32_t"],
    ["path", 8, "char*"],
    ["mod", 12, "char*"],
    ["text", 16, "char*"],
    ["length", 20, "size_t"],
  ) },
  mcam_param_info: { size: 64, growable: false, fields: fieldsOf(
    ["name", 4, "char*"],
    ["help", 8, "char*"],
    ["owner", 12, "char*"],
    ["type", 16, "mcam_param_type"],
    ["source", 20, "mcam_param_source"],
    ["value", 24, "mcam_value*"],
    ["defaultValue", 28, "mcam_value*"],
    ["min", 32, "double"],
    ["max", 40, "double"],
    ["choices", 48, "mcam_value*"],
    ["over", 52, "char*"],
    ["advanced", 56, "bool"],
  ) },
  mcam_share_info: { size: 20, growable: false, fields: fieldsOf(
    ["mode", 4, "char*"],
    ["key", 8, "char*"],
    ["share", 12, "float"],
    ["frozen", 16, "bool"],
  ) },
  mcam_request_info: { size: 32, growable: false, fields: fieldsOf(
    ["mode", 4, "char*"],
    ["by", 8, "char*"],
    ["priority", 16, "double"],
    ["won", 24, "bool"],
  ) },
  mcam_debug_shape: { size: 52, growable: false, fields: fieldsOf(
    ["kind", 4, "mcam_debug_kind"],
    ["from", 8, "mcam_vec3"],
    ["to", 20, "mcam_vec3"],
    ["radius", 32, "float"],
    ["colour", 36, "uint32_t"],
    ["text", 40, "char*"],
    ["body", 44, "mcam_body_id"],
  ) },
  mcam_mod_info: { size: 48, growable: false, fields: fieldsOf(
    ["name", 4, "char*"],
    ["version", 8, "char*"],
    ["path", 12, "char*"],
    ["enabled", 16, "bool"],
    ["loaded", 17, "bool"],
    ["error", 20, "char*"],
    ["digest", 24, "uint64_t"],
    ["memory", 32, "size_t"],
    ["seconds", 40, "double"],
  ) },
  mcam_action_info: { size: 24, growable: false, fields: fieldsOf(
    ["name", 4, "char*"],
    ["mod", 8, "char*"],
    ["help", 12, "char*"],
    ["key", 16, "char*"],
    ["button", 20, "char*"],
  ) },
  mcam_files: { size: 20, growable: true, fields: fieldsOf(
    ["user", 4, "void*"],
    ["list", 8, "mcam_files_list_fn*"],
    ["read", 12, "mcam_files_read_fn*"],
    ["version", 16, "mcam_files_version_fn*"],
  ) },
  mcam_montage_info: { size: 48, growable: false, fields: fieldsOf(
    ["duration", 4, "float"],
    ["blendIn", 8, "float"],
    ["blendOut", 12, "float"],
    ["slot", 16, "char*"],
    ["loop", 20, "bool"],
    ["additive", 21, "bool"],
    ["clip", 28, "mcam_value*"],
    ["mask", 32, "mcam_value*"],
    ["path", 36, "char*"],
    ["timedByClip", 40, "bool"],
  ) },
  mcam_root_motion: { size: 16, growable: false, fields: fieldsOf(
    ["offset", 0, "mcam_vec3"],
    ["yaw", 12, "float"],
  ) },
  mcam_transform: { size: 28, growable: false, fields: fieldsOf(
    ["position", 0, "mcam_vec3"],
    ["rotation", 12, "mcam_quat"],
  ) },
  mcam_joint: { size: 36, growable: false, fields: fieldsOf(
    ["name", 0, "char*"],
    ["parent", 4, "int32_t"],
    ["rest", 8, "mcam_transform"],
  ) },
  mcam_playback: { size: 24, growable: true, fields: fieldsOf(
    ["montage", 4, "char*"],
    ["time", 8, "float"],
    ["weight", 12, "float"],
    ["slotJoint", 16, "int32_t"],
    ["space", 20, "mcam_blend_space"],
  ) },
  mcam_surface: { size: 464, growable: false, fields: fieldsOf(
    ["probe", 0, "mcam_capsule"],
    ["contactCount", 28, "uint32_t"],
    ["contacts", 32, "mcam_vec3"],
    ["point", 416, "mcam_vec3"],
    ["normal", 428, "mcam_vec3"],
    ["up", 440, "mcam_vec3"],
    ["right", 452, "mcam_vec3"],
  ) },
  mcam_climber: { size: 580, growable: true, fields: fieldsOf(
    ["centre", 4, "mcam_vec3"],
    ["velocity", 16, "mcam_vec3"],
    ["rotation", 28, "mcam_angles"],
    ["radius", 40, "float"],
    ["height", 44, "float"],
    ["filter", 48, "mcam_filter*"],
    ["probeRadius", 52, "float"],
    ["probeHalfHeight", 56, "float"],
    ["probeAhead", 60, "float"],
    ["eyeHeight", 64, "float"],
    ["eyeReach", 68, "float"],
    ["walkableSlope", 72, "float"],
    ["leastSlope", 76, "float"],
    ["faceSpeed", 80, "float"],
    ["snapSpeed", 84, "float"],
    ["floorReach", 88, "float"],
    ["floorSpeed", 92, "float"],
    ["surface", 96, "mcam_surface"],
    ["space", 564, "mcam_quat"],
  ) },
  mcam_side_probe: { size: 40, growable: false, fields: fieldsOf(
    ["swept", 0, "bool"],
    ["hit", 1, "bool"],
    ["from", 4, "mcam_vec3"],
    ["to", 16, "mcam_vec3"],
    ["point", 28, "mcam_vec3"],
  ) },
  mcam_brush: { size: 192, growable: true, fields: fieldsOf(
    ["centre", 4, "mcam_vec3"],
    ["yaw", 16, "float"],
    ["stickRight", 20, "float"],
    ["steered", 24, "bool"],
    ["filter", 28, "mcam_filter*"],
    ["probeRadius", 32, "float"],
    ["startAhead", 36, "float"],
    ["startSide", 40, "float"],
    ["straightAhead", 44, "float"],
    ["straightSide", 48, "float"],
    ["turnedAhead", 52, "float"],
    ["turnedSide", 56, "float"],
    ["farDistance", 60, "float"],
    ["nearDistance", 64, "float"],
    ["wideRadius", 68, "float"],
    ["narrowRadius", 72, "float"],
    ["stickSpeed", 76, "float"],
    ["releaseSpeed", 80, "float"],
    ["stick", 84, "float"],
    ["alpha", 88, "float"],
    ["radius", 92, "float"],
    ["probes", 96, "mcam_side_probe"],
    ["space", 176, "mcam_quat"],
  ) },
  mcam_bump: { size: 12, growable: false, fields: fieldsOf(
    ["bearing", 0, "float"],
    ["quadrant", 4, "mcam_quadrant"],
    ["shoulder", 8, "mcam_side"],
  ) },
  mcam_axes: { size: 40, growable: false, fields: fieldsOf(
    ["right", 0, "mcam_vec3"],
    ["up", 12, "mcam_vec3"],
    ["forward", 24, "mcam_vec3"],
    ["unitsPerMetre", 36, "float"],
  ) },
  mcam_runtime_def: { size: 112, growable: true, fields: fieldsOf(
    ["allocate", 4, "mcam_allocate_fn*"],
    ["allocateUser", 8, "void*"],
    ["log", 12, "mcam_log_fn*"],
    ["logUser", 16, "void*"],
    ["axes", 20, "mcam_axes"],
    ["files", 60, "mcam_files*"],
    ["collision", 64, "mcam_collision*"],
    ["basePath", 68, "char*"],
    ["reload", 72, "bool"],
    ["simd", 76, "mcam_simd"],
    ["maxMods", 80, "uint32_t"],
    ["maxScriptBytes", 84, "uint32_t"],
    ["maxModMemory", 88, "uint32_t"],
    ["maxModBytes", 92, "uint32_t"],
    ["maxModFiles", 96, "uint32_t"],
    ["maxInstructions", 100, "uint32_t"],
    ["maxCallSeconds", 104, "float"],
  ) },
  mcam_actor_def: { size: 64, growable: true, fields: fieldsOf(
    ["name", 4, "char*"],
    ["tags", 8, "mcam_tags"],
    ["position", 16, "mcam_vec3"],
    ["rotation", 28, "mcam_angles"],
    ["radius", 40, "float"],
    ["height", 44, "float"],
    ["id", 48, "mcam_actor_id"],
    ["user", 56, "uint64_t"],
  ) },
  mcam_marker_def: { size: 88, growable: true, fields: fieldsOf(
    ["kind", 4, "mcam_marker_kind"],
    ["name", 8, "char*"],
    ["tags", 16, "mcam_tags"],
    ["position", 24, "mcam_vec3"],
    ["rotation", 36, "mcam_angles"],
    ["halfSize", 48, "mcam_vec3"],
    ["points", 60, "mcam_vec3*"],
    ["pointCount", 64, "uint32_t"],
    ["closed", 68, "bool"],
    ["data", 72, "mcam_value*"],
    ["id", 76, "mcam_marker_id"],
  ) },
});

/** Each call's result and parameters. A struct that C passes by value is a pointer to it in WebAssembly. */
export const calls = /** @type {const} */ ({
  mcam_init_mesh_def: { result: "void", params: [
    { name: "value", type: "out mcam_mesh_def" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_body_def: { result: "void", params: [
    { name: "value", type: "out mcam_body_def" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_filter: { result: "void", params: [
    { name: "value", type: "out mcam_filter" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_collision: { result: "void", params: [
    { name: "value", type: "out mcam_collision" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_camera_def: { result: "void", params: [
    { name: "value", type: "out mcam_camera_def" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_frame: { result: "void", params: [
    { name: "value", type: "out mcam_frame" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_request: { result: "void", params: [
    { name: "value", type: "out mcam_request" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_shake_def: { result: "void", params: [
    { name: "value", type: "out mcam_shake_def" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_files: { result: "void", params: [
    { name: "value", type: "out mcam_files" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_playback: { result: "void", params: [
    { name: "value", type: "out mcam_playback" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_climber: { result: "void", params: [
    { name: "value", type: "out mcam_climber" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_brush: { result: "void", params: [
    { name: "value", type: "out mcam_brush" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_runtime_def: { result: "void", params: [
    { name: "value", type: "out mcam_runtime_def" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_actor_def: { result: "void", params: [
    { name: "value", type: "out mcam_actor_def" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_init_marker_def: { result: "void", params: [
    { name: "value", type: "out mcam_marker_def" },
    { name: "size", type: "uint32_t" },
  ] },
  mcam_create_mesh: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "def", type: "mcam_mesh_def*" },
    { name: "result", type: "out mcam_mesh_id" },
  ] },
  mcam_destroy_mesh: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "mesh", type: "mcam_mesh_id" },
  ] },
  mcam_create_body: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "def", type: "mcam_body_def*" },
    { name: "result", type: "out mcam_body_id" },
  ] },
  mcam_destroy_body: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "body", type: "mcam_body_id" },
  ] },
  mcam_move_body: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "body", type: "mcam_body_id" },
    { name: "position", type: "mcam_vec3" },
    { name: "rotation", type: "mcam_quat" },
  ] },
  mcam_sweep: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "shape", type: "mcam_capsule*" },
    { name: "move", type: "mcam_vec3" },
    { name: "filter", type: "mcam_filter*" },
    { name: "result", type: "out mcam_hit" },
  ] },
  mcam_sweep_fan: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "origin", type: "mcam_vec3" },
    { name: "feelers", type: "mcam_feeler*" },
    { name: "count", type: "uint32_t" },
    { name: "filter", type: "mcam_filter*" },
    { name: "results", type: "out mcam_hit" },
  ] },
  mcam_get_hit_info: { result: "mcam_hit_info*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "hit", type: "mcam_hit*" },
  ] },
  mcam_overlap: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "shape", type: "mcam_capsule*" },
    { name: "filter", type: "mcam_filter*" },
    { name: "contacts", type: "out mcam_contact" },
    { name: "capacity", type: "uint32_t" },
    { name: "count", type: "out uint32_t" },
  ] },
  mcam_depenetrate: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "shape", type: "mcam_capsule*" },
    { name: "filter", type: "mcam_filter*" },
    { name: "move", type: "out mcam_vec3" },
    { name: "clear", type: "out bool" },
  ] },
  mcam_boolean: { result: "mcam_value", params: [
    { name: "key", type: "char*" },
    { name: "boolean", type: "bool" },
  ] },
  mcam_number: { result: "mcam_value", params: [
    { name: "key", type: "char*" },
    { name: "number", type: "double" },
  ] },
  mcam_string: { result: "mcam_value", params: [
    { name: "key", type: "char*" },
    { name: "string", type: "char*" },
  ] },
  mcam_vector: { result: "mcam_value", params: [
    { name: "key", type: "char*" },
    { name: "vector", type: "mcam_vec3" },
  ] },
  mcam_table: { result: "mcam_value", params: [
    { name: "key", type: "char*" },
    { name: "entries", type: "mcam_value*" },
    { name: "count", type: "uint32_t" },
  ] },
  mcam_field: { result: "mcam_value*", params: [
    { name: "table", type: "mcam_value*" },
    { name: "key", type: "char*" },
  ] },
  mcam_parse_data: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "name", type: "char*" },
    { name: "text", type: "char*" },
    { name: "length", type: "size_t" },
    { name: "result", type: "out mcam_value*" },
  ] },
  mcam_free_value: { result: "void", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "value", type: "mcam_value*" },
  ] },
  mcam_nearest_name: { result: "char*", params: [
    { name: "wrong", type: "char*" },
    { name: "names", type: "char**" },
    { name: "count", type: "size_t" },
  ] },
  mcam_create_camera: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "def", type: "mcam_camera_def*" },
    { name: "result", type: "out mcam_camera_id" },
  ] },
  mcam_destroy_camera: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
  ] },
  mcam_copy_camera: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "from", type: "mcam_camera_id" },
    { name: "to", type: "mcam_camera_id" },
  ] },
  mcam_update_camera: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "frame", type: "mcam_frame*" },
    { name: "view", type: "out mcam_view*" },
  ] },
  mcam_resolve_look: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "frame", type: "out mcam_frame" },
  ] },
  mcam_find_occluders: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "hits", type: "out mcam_hit" },
    { name: "capacity", type: "uint32_t" },
    { name: "count", type: "out uint32_t" },
  ] },
  mcam_find_aim: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "muzzle", type: "mcam_vec3" },
    { name: "aim", type: "out mcam_aim*" },
  ] },
  mcam_set_look: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "yaw", type: "float" },
    { name: "pitch", type: "float" },
  ] },
  mcam_set_default_mode: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "mode", type: "char*" },
  ] },
  mcam_set_fact: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "fact", type: "mcam_value" },
  ] },
  mcam_set_action: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "name", type: "char*" },
    { name: "held", type: "bool" },
  ] },
  mcam_send_event: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "type", type: "char*" },
    { name: "fields", type: "mcam_value*" },
    { name: "count", type: "uint32_t" },
  ] },
  mcam_get_event: { result: "mcam_value*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_mode_share: { result: "float", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "mode", type: "char*" },
  ] },
  mcam_channel: { result: "float", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "name", type: "char*" },
    { name: "fallback", type: "float" },
  ] },
  mcam_request_mode: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "request", type: "mcam_request*" },
  ] },
  mcam_play_sequence: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "name", type: "char*" },
    { name: "priority", type: "float" },
  ] },
  mcam_skip_sequence: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
  ] },
  mcam_get_sequence: { result: "mcam_sequence_info*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
  ] },
  mcam_start_shake: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "def", type: "mcam_shake_def*" },
    { name: "result", type: "out mcam_shake_id" },
  ] },
  mcam_stop_shake: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "shake", type: "mcam_shake_id" },
    { name: "atOnce", type: "bool" },
  ] },
  mcam_set_shake_scale: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "scale", type: "float" },
  ] },
  mcam_ignore_actor: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "actor", type: "mcam_actor_id" },
    { name: "ignored", type: "bool" },
  ] },
  mcam_view_matrix: { result: "mcam_status", params: [
    { name: "view", type: "mcam_view*" },
    { name: "matrix", type: "out float" },
  ] },
  mcam_projection_matrix: { result: "mcam_status", params: [
    { name: "view", type: "mcam_view*" },
    { name: "farPlane", type: "float" },
    { name: "space", type: "mcam_clip_space" },
    { name: "matrix", type: "out float" },
  ] },
  mcam_capture: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "path", type: "char*" },
    { name: "level", type: "char*" },
  ] },
  mcam_limit_capture: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "bytes", type: "uint64_t" },
  ] },
  mcam_allow_watch: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "level", type: "char*" },
  ] },
  mcam_set_flat_fact: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "key", type: "char*" },
    { name: "type", type: "mcam_value_type" },
    { name: "x", type: "double" },
    { name: "y", type: "double" },
    { name: "z", type: "double" },
    { name: "string", type: "char*" },
  ] },
  mcam_set_flat_param: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "name", type: "char*" },
    { name: "type", type: "mcam_value_type" },
    { name: "x", type: "double" },
    { name: "y", type: "double" },
    { name: "z", type: "double" },
    { name: "string", type: "char*" },
  ] },
  mcam_add_flat_entry: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "table", type: "out mcam_value*" },
    { name: "key", type: "char*" },
    { name: "type", type: "mcam_value_type" },
    { name: "x", type: "double" },
    { name: "y", type: "double" },
    { name: "z", type: "double" },
    { name: "string", type: "char*" },
  ] },
  mcam_entry: { result: "mcam_value*", params: [
    { name: "table", type: "mcam_value*" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_read_flat: { result: "mcam_value_type", params: [
    { name: "value", type: "mcam_value*" },
    { name: "key", type: "char**" },
    { name: "numbers", type: "out double" },
    { name: "string", type: "char**" },
  ] },
  mcam_get_script: { result: "mcam_script_info*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_get_shot: { result: "mcam_shot_info*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "sequence", type: "char*" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_set_profiling: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "on", type: "bool" },
  ] },
  mcam_set_line_hook: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "hook", type: "out mcam_line_fn" },
    { name: "user", type: "out void" },
  ] },
  mcam_get_param: { result: "mcam_param_info*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "script", type: "char*" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_set_param: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "name", type: "char*" },
    { name: "value", type: "mcam_value*" },
  ] },
  mcam_tune_param: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "name", type: "char*" },
    { name: "value", type: "mcam_value*" },
  ] },
  mcam_save_tuning: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "mod", type: "char*" },
  ] },
  mcam_share_tuning: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "mod", type: "char*" },
  ] },
  mcam_revert_tuning: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
  ] },
  mcam_sample_curve: { result: "float", params: [
    { name: "curve", type: "mcam_value*" },
    { name: "x", type: "float" },
  ] },
  mcam_get_share: { result: "mcam_share_info*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_get_request: { result: "mcam_request_info*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_get_channel: { result: "mcam_value*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_set_debug: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "flags", type: "uint32_t" },
  ] },
  mcam_get_debug_shape: { result: "mcam_debug_shape*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_get_why: { result: "mcam_value*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "camera", type: "mcam_camera_id" },
  ] },
  mcam_add_mod: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "path", type: "char*" },
  ] },
  mcam_add_mods_folder: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "path", type: "char*" },
  ] },
  mcam_enable_mod: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "name", type: "char*" },
    { name: "enabled", type: "bool" },
  ] },
  mcam_reload_mod: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "name", type: "char*" },
  ] },
  mcam_get_mod: { result: "mcam_mod_info*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_get_action: { result: "mcam_action_info*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "index", type: "uint32_t" },
  ] },
  mcam_choose: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "chooser", type: "char*" },
    { name: "facts", type: "mcam_value*" },
    { name: "count", type: "uint32_t" },
    { name: "time", type: "double" },
    { name: "result", type: "out mcam_value*" },
  ] },
  mcam_reset_choosers: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "seed", type: "uint64_t" },
  ] },
  mcam_get_montage: { result: "mcam_montage_info*", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "montage", type: "char*" },
  ] },
  mcam_sample_root: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "montage", type: "char*" },
    { name: "time", type: "float" },
    { name: "result", type: "out mcam_root_motion" },
  ] },
  mcam_blend_montage: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "playback", type: "mcam_playback*" },
    { name: "joints", type: "mcam_joint*" },
    { name: "count", type: "uint32_t" },
    { name: "pose", type: "out mcam_transform" },
  ] },
  mcam_probe_surface: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "climber", type: "out mcam_climber" },
  ] },
  mcam_can_climb: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "climber", type: "mcam_climber*" },
    { name: "result", type: "out bool" },
  ] },
  mcam_test_climb_stop: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "climber", type: "mcam_climber*" },
    { name: "result", type: "out mcam_climb_stop" },
  ] },
  mcam_face_surface: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "climber", type: "out mcam_climber" },
    { name: "dt", type: "float" },
  ] },
  mcam_snap_to_surface: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "climber", type: "out mcam_climber" },
    { name: "dt", type: "float" },
  ] },
  mcam_probe_sides: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "brush", type: "out mcam_brush" },
    { name: "dt", type: "float" },
  ] },
  mcam_find_bump: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "npc", type: "mcam_vec3" },
    { name: "npcYaw", type: "float" },
    { name: "player", type: "mcam_vec3" },
    { name: "result", type: "out mcam_bump" },
  ] },
  mcam_version: { result: "char*", params: [
  ] },
  mcam_create_runtime: { result: "mcam_status", params: [
    { name: "def", type: "mcam_runtime_def*" },
    { name: "result", type: "out mcam_runtime*" },
  ] },
  mcam_destroy_runtime: { result: "void", params: [
    { name: "runtime", type: "out mcam_runtime" },
  ] },
  mcam_update_runtime: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
  ] },
  mcam_last_error: { result: "char*", params: [
    { name: "runtime", type: "mcam_runtime*" },
  ] },
  mcam_tag: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "name", type: "char*" },
    { name: "result", type: "out mcam_tags" },
  ] },
  mcam_shift_origin: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "offset", type: "mcam_vec3" },
  ] },
  mcam_create_actor: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "def", type: "mcam_actor_def*" },
    { name: "result", type: "out mcam_actor_id" },
  ] },
  mcam_destroy_actor: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "actor", type: "mcam_actor_id" },
  ] },
  mcam_move_actor: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "actor", type: "mcam_actor_id" },
    { name: "position", type: "mcam_vec3" },
    { name: "velocity", type: "mcam_vec3" },
    { name: "rotation", type: "mcam_angles" },
  ] },
  mcam_set_actor_tags: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "actor", type: "mcam_actor_id" },
    { name: "tags", type: "mcam_tags" },
  ] },
  mcam_set_actor_point: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "actor", type: "mcam_actor_id" },
    { name: "name", type: "char*" },
    { name: "offset", type: "mcam_vec3" },
  ] },
  mcam_create_marker: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "def", type: "mcam_marker_def*" },
    { name: "result", type: "out mcam_marker_id" },
  ] },
  mcam_destroy_marker: { result: "mcam_status", params: [
    { name: "runtime", type: "out mcam_runtime" },
    { name: "marker", type: "mcam_marker_id" },
  ] },
});

/** @param {import("./core.js").Core} core @param {number} at @param {import("./types.js").Frame} frame */
export function writeFrame(core, at, frame) {
  const heap = core.heap;
  const dt = frame.dt;
  if (typeof dt === "number") {
    heap.f64[(at + 8) >> 3] = dt;
  } else if (dt !== undefined) {
    core.write("double", at + 8, dt, "dt");
  }
  const realDt = frame.realDt;
  if (typeof realDt === "number") {
    heap.f64[(at + 16) >> 3] = realDt;
  } else if (realDt !== undefined) {
    core.write("double", at + 16, realDt, "realDt");
  }
  const lookYaw = frame.lookYaw;
  if (typeof lookYaw === "number") {
    heap.f64[(at + 24) >> 3] = lookYaw;
  } else if (lookYaw !== undefined) {
    core.write("double", at + 24, lookYaw, "lookYaw");
  }
  const lookPitch = frame.lookPitch;
  if (typeof lookPitch === "number") {
    heap.f64[(at + 32) >> 3] = lookPitch;
  } else if (lookPitch !== undefined) {
    core.write("double", at + 32, lookPitch, "lookPitch");
  }
  const moveRight = frame.moveRight;
  if (typeof moveRight === "number") {
    heap.f32[(at + 40) >> 2] = moveRight;
  } else if (moveRight !== undefined) {
    core.write("float", at + 40, moveRight, "moveRight");
  }
  const moveForward = frame.moveForward;
  if (typeof moveForward === "number") {
    heap.f32[(at + 44) >> 2] = moveForward;
  } else if (moveForward !== undefined) {
    core.write("float", at + 44, moveForward, "moveForward");
  }
  const aspect = frame.aspect;
  if (typeof aspect === "number") {
    heap.f32[(at + 48) >> 2] = aspect;
  } else if (aspect !== undefined) {
    core.write("float", at + 48, aspect, "aspect");
  }
  const position = frame.position;
  if (position !== undefined) {
    heap.putNumbers(at + 52, position, 3, "position");
  }
  const velocity = frame.velocity;
  if (velocity !== undefined) {
    heap.putNumbers(at + 64, velocity, 3, "velocity");
  }
  const rotation = frame.rotation;
  if (rotation !== undefined) {
    heap.putNumbers(at + 76, rotation, 3, "rotation");
  }
  const radius = frame.radius;
  if (typeof radius === "number") {
    heap.f32[(at + 88) >> 2] = radius;
  } else if (radius !== undefined) {
    core.write("float", at + 88, radius, "radius");
  }
  const height = frame.height;
  if (typeof height === "number") {
    heap.f32[(at + 92) >> 2] = height;
  } else if (height !== undefined) {
    core.write("float", at + 92, height, "height");
  }
  const lift = frame.lift;
  if (typeof lift === "number") {
    heap.f32[(at + 96) >> 2] = lift;
  } else if (lift !== undefined) {
    core.write("float", at + 96, lift, "lift");
  }
  const crouched = frame.crouched;
  if (typeof crouched === "boolean") {
    heap.u8[(at + 100) >> 0] = crouched ? 1 : 0;
  } else if (crouched !== undefined) {
    core.write("bool", at + 100, crouched, "crouched");
  }
  const teleported = frame.teleported;
  if (typeof teleported === "boolean") {
    heap.u8[(at + 101) >> 0] = teleported ? 1 : 0;
  } else if (teleported !== undefined) {
    core.write("bool", at + 101, teleported, "teleported");
  }
  const cut = frame.cut;
  if (typeof cut === "boolean") {
    heap.u8[(at + 102) >> 0] = cut ? 1 : 0;
  } else if (cut !== undefined) {
    core.write("bool", at + 102, cut, "cut");
  }
  const motion = frame.motion;
  if (motion !== undefined) {
    core.write("char*", at + 104, motion, "motion");
  }
  const actor = frame.actor;
  if (actor !== undefined) {
    core.write("mcam_actor_id", at + 108, actor, "actor");
  }
  const safeActor = frame.safeActor;
  if (safeActor !== undefined) {
    core.write("mcam_actor_id", at + 116, safeActor, "safeActor");
  }
  const mouseRight = frame.mouseRight;
  if (typeof mouseRight === "number") {
    heap.f32[(at + 124) >> 2] = mouseRight;
  } else if (mouseRight !== undefined) {
    core.write("float", at + 124, mouseRight, "mouseRight");
  }
  const mouseUp = frame.mouseUp;
  if (typeof mouseUp === "number") {
    heap.f32[(at + 128) >> 2] = mouseUp;
  } else if (mouseUp !== undefined) {
    core.write("float", at + 128, mouseUp, "mouseUp");
  }
  const stickRight = frame.stickRight;
  if (typeof stickRight === "number") {
    heap.f32[(at + 132) >> 2] = stickRight;
  } else if (stickRight !== undefined) {
    core.write("float", at + 132, stickRight, "stickRight");
  }
  const stickUp = frame.stickUp;
  if (typeof stickUp === "number") {
    heap.f32[(at + 136) >> 2] = stickUp;
  } else if (stickUp !== undefined) {
    core.write("float", at + 136, stickUp, "stickUp");
  }
  const wheel = frame.wheel;
  if (typeof wheel === "number") {
    heap.f32[(at + 140) >> 2] = wheel;
  } else if (wheel !== undefined) {
    core.write("float", at + 140, wheel, "wheel");
  }
  const up = frame.up;
  if (up !== undefined) {
    heap.putNumbers(at + 148, up, 3, "up");
  }
  const carriedYaw = frame.carriedYaw;
  if (typeof carriedYaw === "number") {
    heap.f32[(at + 160) >> 2] = carriedYaw;
  } else if (carriedYaw !== undefined) {
    core.write("float", at + 160, carriedYaw, "carriedYaw");
  }
}

/** A fraction makes the engine keep a field as a double, which it can change in place. */
export function blankView() {
  return {
    eye: /** @type {[number, number, number]} */ ([0.5, 0.5, 0.5]),
    rotation: /** @type {[number, number, number]} */ ([0.5, 0.5, 0.5]),
    right: /** @type {[number, number, number]} */ ([0.5, 0.5, 0.5]),
    up: /** @type {[number, number, number]} */ ([0.5, 0.5, 0.5]),
    forward: /** @type {[number, number, number]} */ ([0.5, 0.5, 0.5]),
    fov: 0.5,
    nearPlane: 0.5,
    aspect: 0.5,
    orthographic: 0.5,
    cut: false,
    lookYaw: 0.5,
    lookPitch: 0.5,
    moveYaw: 0.5,
    moveYawHeld: false,
    steeredYaw: 0.5,
    mode: "",
    fade: 0.5,
    tooClose: false,
    timeScale: 0.5,
    pivot: /** @type {[number, number, number]} */ ([0.5, 0.5, 0.5]),
    sweeps: 0,
    orientation: /** @type {[number, number, number, number]} */ ([0.5, 0.5, 0.5, 0.5]),
    space: /** @type {[number, number, number, number]} */ ([0.5, 0.5, 0.5, 0.5]),
    holdsMove: false,
    holdsLook: false,
  };
}

/** @param {import("./heap.js").Heap} heap @param {number} at @param {ReturnType<typeof blankView>} view */
export function readView(heap, at, view) {
  heap.getNumbers(at + 4, view.eye);
  heap.getNumbers(at + 16, view.rotation);
  heap.getNumbers(at + 28, view.right);
  heap.getNumbers(at + 40, view.up);
  heap.getNumbers(at + 52, view.forward);
  view.fov = heap.f32[(at + 64) >> 2];
  view.nearPlane = heap.f32[(at + 68) >> 2];
  view.aspect = heap.f32[(at + 72) >> 2];
  view.orthographic = heap.f32[(at + 76) >> 2];
  view.cut = heap.u8[(at + 80) >> 0] !== 0;
  view.lookYaw = heap.f32[(at + 84) >> 2];
  view.lookPitch = heap.f32[(at + 88) >> 2];
  view.moveYaw = heap.f32[(at + 92) >> 2];
  view.moveYawHeld = heap.u8[(at + 96) >> 0] !== 0;
  view.steeredYaw = heap.f32[(at + 100) >> 2];
  view.mode = heap.getText(heap.u32[(at + 104) >> 2], view.mode);
  view.fade = heap.f32[(at + 108) >> 2];
  view.tooClose = heap.u8[(at + 112) >> 0] !== 0;
  view.timeScale = heap.f32[(at + 116) >> 2];
  heap.getNumbers(at + 120, view.pivot);
  view.sweeps = heap.u32[(at + 132) >> 2];
  heap.getNumbers(at + 140, view.orientation);
  heap.getNumbers(at + 156, view.space);
  view.holdsMove = heap.u8[(at + 172) >> 0] !== 0;
  view.holdsLook = heap.u8[(at + 173) >> 0] !== 0;
}
