// Made by generate.lua from the public headers. Do not edit.

export const MCAM_VERSION_MAJOR = 1;
export const MCAM_VERSION_MINOR = 0;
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

/** Sizes, and each field's offset and type, in bytes of wasm32. */
export const structs = /** @type {const} */ ({
  mcam_vec3: { size: 12, growable: false, fields: {
    x: { at: 0, type: "float" },
    y: { at: 4, type: "float" },
    z: { at: 8, type: "float" },
  } },
  mcam_quat: { size: 16, growable: false, fields: {
    x: { at: 0, type: "float" },
    y: { at: 4, type: "float" },
    z: { at: 8, type: "float" },
    w: { at: 12, type: "float" },
  } },
  mcam_angles: { size: 12, growable: false, fields: {
    yaw: { at: 0, type: "float" },
    pitch: { at: 4, type: "float" },
    roll: { at: 8, type: "float" },
  } },
  mcam_camera_id: { size: 8, growable: false, fields: {
    index: { at: 0, type: "uint32_t" },
    generation: { at: 4, type: "uint32_t" },
  } },
  mcam_mesh_id: { size: 8, growable: false, fields: {
    index: { at: 0, type: "uint32_t" },
    generation: { at: 4, type: "uint32_t" },
  } },
  mcam_body_id: { size: 8, growable: false, fields: {
    index: { at: 0, type: "uint32_t" },
    generation: { at: 4, type: "uint32_t" },
  } },
  mcam_actor_id: { size: 8, growable: false, fields: {
    index: { at: 0, type: "uint32_t" },
    generation: { at: 4, type: "uint32_t" },
  } },
  mcam_marker_id: { size: 8, growable: false, fields: {
    index: { at: 0, type: "uint32_t" },
    generation: { at: 4, type: "uint32_t" },
  } },
  mcam_shake_id: { size: 8, growable: false, fields: {
    index: { at: 0, type: "uint32_t" },
    generation: { at: 4, type: "uint32_t" },
  } },
  mcam_mesh_def: { size: 24, growable: true, fields: {
    vertices: { at: 4, type: "mcam_vec3*" },
    vertexCount: { at: 8, type: "uint32_t" },
    indices: { at: 12, type: "uint32_t*" },
    triangleCount: { at: 16, type: "uint32_t" },
  } },
  mcam_body_def: { size: 112, growable: true, fields: {
    shape: { at: 4, type: "mcam_shape" },
    position: { at: 8, type: "mcam_vec3" },
    rotation: { at: 20, type: "mcam_quat" },
    halfSize: { at: 36, type: "mcam_vec3" },
    radius: { at: 48, type: "float" },
    halfHeight: { at: 52, type: "float" },
    mesh: { at: 56, type: "mcam_mesh_id" },
    tags: { at: 64, type: "mcam_tags" },
    actor: { at: 72, type: "mcam_actor_id" },
    id: { at: 80, type: "mcam_body_id" },
    user: { at: 88, type: "uint64_t" },
    scale: { at: 96, type: "mcam_vec3" },
  } },
  mcam_capsule: { size: 28, growable: false, fields: {
    centre: { at: 0, type: "mcam_vec3" },
    halfAxis: { at: 12, type: "mcam_vec3" },
    radius: { at: 24, type: "float" },
  } },
  mcam_filter: { size: 64, growable: true, fields: {
    ignoredTags: { at: 8, type: "mcam_tags" },
    ignoredBody: { at: 16, type: "mcam_body_id" },
    ignoredActors: { at: 24, type: "mcam_actor_id*" },
    ignoredActorCount: { at: 28, type: "uint32_t" },
    behindTags: { at: 32, type: "mcam_tags" },
    planePoint: { at: 40, type: "mcam_vec3" },
    planeNormal: { at: 52, type: "mcam_vec3" },
  } },
  mcam_hit: { size: 56, growable: false, fields: {
    hit: { at: 0, type: "bool" },
    fraction: { at: 4, type: "float" },
    point: { at: 8, type: "mcam_vec3" },
    normal: { at: 20, type: "mcam_vec3" },
    body: { at: 32, type: "mcam_body_id" },
    actor: { at: 40, type: "mcam_actor_id" },
    tags: { at: 48, type: "mcam_tags" },
  } },
  mcam_contact: { size: 64, growable: false, fields: {
    point: { at: 0, type: "mcam_vec3" },
    normal: { at: 12, type: "mcam_vec3" },
    faceNormal: { at: 24, type: "mcam_vec3" },
    depth: { at: 36, type: "float" },
    body: { at: 40, type: "mcam_body_id" },
    actor: { at: 48, type: "mcam_actor_id" },
    tags: { at: 56, type: "mcam_tags" },
  } },
  mcam_feeler: { size: 24, growable: false, fields: {
    move: { at: 0, type: "mcam_vec3" },
    radius: { at: 12, type: "float" },
    ignoredTags: { at: 16, type: "mcam_tags" },
  } },
  mcam_hit_info: { size: 40, growable: false, fields: {
    triangle: { at: 4, type: "int32_t" },
    bodyUser: { at: 8, type: "uint64_t" },
    actorUser: { at: 16, type: "uint64_t" },
    faceNormal: { at: 24, type: "mcam_vec3" },
  } },
  mcam_collision: { size: 16, growable: true, fields: {
    user: { at: 4, type: "void*" },
    sweep: { at: 8, type: "mcam_collision_sweep_fn*" },
    overlap: { at: 12, type: "mcam_collision_overlap_fn*" },
  } },
  mcam_value: { size: 32, growable: false, fields: {
    type: { at: 0, type: "mcam_value_type" },
    line: { at: 4, type: "int32_t" },
    key: { at: 8, type: "char*" },
    asBoolean: { at: 16, type: "bool" },
    asNumber: { at: 16, type: "double" },
    asString: { at: 16, type: "char*" },
    asVector: { at: 16, type: "mcam_vec3" },
    asTableEntries: { at: 16, type: "mcam_value*" },
    asTableCount: { at: 20, type: "uint32_t" },
  } },
  mcam_camera_def: { size: 32, growable: true, fields: {
    mode: { at: 4, type: "char*" },
    seed: { at: 8, type: "uint64_t" },
    yaw: { at: 16, type: "float" },
    pitch: { at: 20, type: "float" },
    rollsBack: { at: 24, type: "bool" },
  } },
  mcam_frame: { size: 168, growable: true, fields: {
    dt: { at: 8, type: "double" },
    realDt: { at: 16, type: "double" },
    lookYaw: { at: 24, type: "double" },
    lookPitch: { at: 32, type: "double" },
    moveRight: { at: 40, type: "float" },
    moveForward: { at: 44, type: "float" },
    aspect: { at: 48, type: "float" },
    position: { at: 52, type: "mcam_vec3" },
    velocity: { at: 64, type: "mcam_vec3" },
    rotation: { at: 76, type: "mcam_angles" },
    radius: { at: 88, type: "float" },
    height: { at: 92, type: "float" },
    lift: { at: 96, type: "float" },
    crouched: { at: 100, type: "bool" },
    teleported: { at: 101, type: "bool" },
    cut: { at: 102, type: "bool" },
    motion: { at: 104, type: "char*" },
    actor: { at: 108, type: "mcam_actor_id" },
    safeActor: { at: 116, type: "mcam_actor_id" },
    mouseRight: { at: 124, type: "float" },
    mouseUp: { at: 128, type: "float" },
    stickRight: { at: 132, type: "float" },
    stickUp: { at: 136, type: "float" },
    wheel: { at: 140, type: "float" },
    up: { at: 148, type: "mcam_vec3" },
    carriedYaw: { at: 160, type: "float" },
  } },
  mcam_view: { size: 180, growable: false, fields: {
    eye: { at: 4, type: "mcam_vec3" },
    rotation: { at: 16, type: "mcam_angles" },
    right: { at: 28, type: "mcam_vec3" },
    up: { at: 40, type: "mcam_vec3" },
    forward: { at: 52, type: "mcam_vec3" },
    fov: { at: 64, type: "float" },
    nearPlane: { at: 68, type: "float" },
    aspect: { at: 72, type: "float" },
    orthographic: { at: 76, type: "float" },
    cut: { at: 80, type: "bool" },
    lookYaw: { at: 84, type: "float" },
    lookPitch: { at: 88, type: "float" },
    moveYaw: { at: 92, type: "float" },
    moveYawHeld: { at: 96, type: "bool" },
    steeredYaw: { at: 100, type: "float" },
    mode: { at: 104, type: "char*" },
    fade: { at: 108, type: "float" },
    tooClose: { at: 112, type: "bool" },
    timeScale: { at: 116, type: "float" },
    pivot: { at: 120, type: "mcam_vec3" },
    sweeps: { at: 132, type: "uint32_t" },
    orientation: { at: 140, type: "mcam_quat" },
    space: { at: 156, type: "mcam_quat" },
    holdsMove: { at: 172, type: "bool" },
    holdsLook: { at: 173, type: "bool" },
  } },
  mcam_aim: { size: 136, growable: false, fields: {
    point: { at: 4, type: "mcam_vec3" },
    screenX: { at: 16, type: "float" },
    screenY: { at: 20, type: "float" },
    target: { at: 24, type: "mcam_hit" },
    obstacle: { at: 80, type: "mcam_hit" },
  } },
  mcam_request: { size: 36, growable: true, fields: {
    mode: { at: 4, type: "char*" },
    args: { at: 8, type: "mcam_value*" },
    key: { at: 12, type: "char*" },
    blendIn: { at: 16, type: "float" },
    blendOut: { at: 20, type: "float" },
    ease: { at: 24, type: "char*" },
    freeze: { at: 28, type: "bool" },
  } },
  mcam_sequence_info: { size: 40, growable: false, fields: {
    shot: { at: 4, type: "uint32_t" },
    name: { at: 8, type: "char*" },
    time: { at: 16, type: "double" },
    shotTime: { at: 24, type: "double" },
    skippable: { at: 32, type: "bool" },
  } },
  mcam_shake_def: { size: 64, growable: true, fields: {
    name: { at: 4, type: "char*" },
    scale: { at: 8, type: "float" },
    duration: { at: 12, type: "float" },
    space: { at: 16, type: "mcam_shake_space" },
    rotation: { at: 20, type: "mcam_angles" },
    placed: { at: 32, type: "bool" },
    position: { at: 36, type: "mcam_vec3" },
    inner: { at: 48, type: "float" },
    outer: { at: 52, type: "float" },
    falloff: { at: 56, type: "float" },
  } },
  mcam_script_info: { size: 64, growable: false, fields: {
    kind: { at: 4, type: "mcam_script_kind" },
    name: { at: 8, type: "char*" },
    key: { at: 12, type: "char*" },
    mod: { at: 16, type: "char*" },
    path: { at: 20, type: "char*" },
    help: { at: 24, type: "char*" },
    extends: { at: 28, type: "char*" },
    replacedBy: { at: 32, type: "char*" },
    error: { at: 36, type: "char*" },
    usable: { at: 40, type: "bool" },
    on: { at: 44, type: "mcam_value*" },
    seconds: { at: 48, type: "double" },
    calls: { at: 56, type: "uint64_t" },
  } },
  mcam_shot_info: { size: 40, growable: false, fields: {
    line: { at: 4, type: "uint32_t" },
    mode: { at: 8, type: "char*" },
    args: { at: 12, type: "mcam_value*" },
    untilEvent: { at: 16, type: "char*" },
    time: { at: 24, type: "double" },
    blend: { at: 32, type: "double" },
  } },
  mcam_line_info: { size: 24, growable: false, fields: {
    line: { at: 4, type: "uint32_t" },
    path: { at: 8, type: "char*" },
    mod: { at: 12, type: "char*" },
    text: { at: 16, type: "char*" },
    length: { at: 20, type: "size_t" },
  } },
  mcam_param_info: { size: 64, growable: false, fields: {
    name: { at: 4, type: "char*" },
    help: { at: 8, type: "char*" },
    owner: { at: 12, type: "char*" },
    type: { at: 16, type: "mcam_param_type" },
    source: { at: 20, type: "mcam_param_source" },
    value: { at: 24, type: "mcam_value*" },
    defaultValue: { at: 28, type: "mcam_value*" },
    min: { at: 32, type: "double" },
    max: { at: 40, type: "double" },
    choices: { at: 48, type: "mcam_value*" },
    over: { at: 52, type: "char*" },
    advanced: { at: 56, type: "bool" },
  } },
  mcam_share_info: { size: 20, growable: false, fields: {
    mode: { at: 4, type: "char*" },
    key: { at: 8, type: "char*" },
    share: { at: 12, type: "float" },
    frozen: { at: 16, type: "bool" },
  } },
  mcam_request_info: { size: 32, growable: false, fields: {
    mode: { at: 4, type: "char*" },
    by: { at: 8, type: "char*" },
    priority: { at: 16, type: "double" },
    won: { at: 24, type: "bool" },
  } },
  mcam_debug_shape: { size: 52, growable: false, fields: {
    kind: { at: 4, type: "mcam_debug_kind" },
    from: { at: 8, type: "mcam_vec3" },
    to: { at: 20, type: "mcam_vec3" },
    radius: { at: 32, type: "float" },
    colour: { at: 36, type: "uint32_t" },
    text: { at: 40, type: "char*" },
    body: { at: 44, type: "mcam_body_id" },
  } },
  mcam_mod_info: { size: 48, growable: false, fields: {
    name: { at: 4, type: "char*" },
    version: { at: 8, type: "char*" },
    path: { at: 12, type: "char*" },
    enabled: { at: 16, type: "bool" },
    loaded: { at: 17, type: "bool" },
    error: { at: 20, type: "char*" },
    digest: { at: 24, type: "uint64_t" },
    memory: { at: 32, type: "size_t" },
    seconds: { at: 40, type: "double" },
  } },
  mcam_action_info: { size: 24, growable: false, fields: {
    name: { at: 4, type: "char*" },
    mod: { at: 8, type: "char*" },
    help: { at: 12, type: "char*" },
    key: { at: 16, type: "char*" },
    button: { at: 20, type: "char*" },
  } },
  mcam_files: { size: 20, growable: true, fields: {
    user: { at: 4, type: "void*" },
    list: { at: 8, type: "mcam_files_list_fn*" },
    read: { at: 12, type: "mcam_files_read_fn*" },
    version: { at: 16, type: "mcam_files_version_fn*" },
  } },
  mcam_montage_info: { size: 48, growable: false, fields: {
    duration: { at: 4, type: "float" },
    blendIn: { at: 8, type: "float" },
    blendOut: { at: 12, type: "float" },
    slot: { at: 16, type: "char*" },
    loop: { at: 20, type: "bool" },
    additive: { at: 21, type: "bool" },
    clip: { at: 28, type: "mcam_value*" },
    mask: { at: 32, type: "mcam_value*" },
    path: { at: 36, type: "char*" },
    timedByClip: { at: 40, type: "bool" },
  } },
  mcam_root_motion: { size: 16, growable: false, fields: {
    offset: { at: 0, type: "mcam_vec3" },
    yaw: { at: 12, type: "float" },
  } },
  mcam_transform: { size: 28, growable: false, fields: {
    position: { at: 0, type: "mcam_vec3" },
    rotation: { at: 12, type: "mcam_quat" },
  } },
  mcam_joint: { size: 36, growable: false, fields: {
    name: { at: 0, type: "char*" },
    parent: { at: 4, type: "int32_t" },
    rest: { at: 8, type: "mcam_transform" },
  } },
  mcam_playback: { size: 24, growable: true, fields: {
    montage: { at: 4, type: "char*" },
    time: { at: 8, type: "float" },
    weight: { at: 12, type: "float" },
    slotJoint: { at: 16, type: "int32_t" },
    space: { at: 20, type: "mcam_blend_space" },
  } },
  mcam_surface: { size: 464, growable: false, fields: {
    probe: { at: 0, type: "mcam_capsule" },
    contactCount: { at: 28, type: "uint32_t" },
    contacts: { at: 32, type: "mcam_vec3" },
    point: { at: 416, type: "mcam_vec3" },
    normal: { at: 428, type: "mcam_vec3" },
    up: { at: 440, type: "mcam_vec3" },
    right: { at: 452, type: "mcam_vec3" },
  } },
  mcam_climber: { size: 580, growable: true, fields: {
    centre: { at: 4, type: "mcam_vec3" },
    velocity: { at: 16, type: "mcam_vec3" },
    rotation: { at: 28, type: "mcam_angles" },
    radius: { at: 40, type: "float" },
    height: { at: 44, type: "float" },
    filter: { at: 48, type: "mcam_filter*" },
    probeRadius: { at: 52, type: "float" },
    probeHalfHeight: { at: 56, type: "float" },
    probeAhead: { at: 60, type: "float" },
    eyeHeight: { at: 64, type: "float" },
    eyeReach: { at: 68, type: "float" },
    walkableSlope: { at: 72, type: "float" },
    leastSlope: { at: 76, type: "float" },
    faceSpeed: { at: 80, type: "float" },
    snapSpeed: { at: 84, type: "float" },
    floorReach: { at: 88, type: "float" },
    floorSpeed: { at: 92, type: "float" },
    surface: { at: 96, type: "mcam_surface" },
    space: { at: 564, type: "mcam_quat" },
  } },
  mcam_side_probe: { size: 40, growable: false, fields: {
    swept: { at: 0, type: "bool" },
    hit: { at: 1, type: "bool" },
    from: { at: 4, type: "mcam_vec3" },
    to: { at: 16, type: "mcam_vec3" },
    point: { at: 28, type: "mcam_vec3" },
  } },
  mcam_brush: { size: 192, growable: true, fields: {
    centre: { at: 4, type: "mcam_vec3" },
    yaw: { at: 16, type: "float" },
    stickRight: { at: 20, type: "float" },
    steered: { at: 24, type: "bool" },
    filter: { at: 28, type: "mcam_filter*" },
    probeRadius: { at: 32, type: "float" },
    startAhead: { at: 36, type: "float" },
    startSide: { at: 40, type: "float" },
    straightAhead: { at: 44, type: "float" },
    straightSide: { at: 48, type: "float" },
    turnedAhead: { at: 52, type: "float" },
    turnedSide: { at: 56, type: "float" },
    farDistance: { at: 60, type: "float" },
    nearDistance: { at: 64, type: "float" },
    wideRadius: { at: 68, type: "float" },
    narrowRadius: { at: 72, type: "float" },
    stickSpeed: { at: 76, type: "float" },
    releaseSpeed: { at: 80, type: "float" },
    stick: { at: 84, type: "float" },
    alpha: { at: 88, type: "float" },
    radius: { at: 92, type: "float" },
    probes: { at: 96, type: "mcam_side_probe" },
    space: { at: 176, type: "mcam_quat" },
  } },
  mcam_bump: { size: 12, growable: false, fields: {
    bearing: { at: 0, type: "float" },
    quadrant: { at: 4, type: "mcam_quadrant" },
    shoulder: { at: 8, type: "mcam_side" },
  } },
  mcam_axes: { size: 40, growable: false, fields: {
    right: { at: 0, type: "mcam_vec3" },
    up: { at: 12, type: "mcam_vec3" },
    forward: { at: 24, type: "mcam_vec3" },
    unitsPerMetre: { at: 36, type: "float" },
  } },
  mcam_runtime_def: { size: 112, growable: true, fields: {
    allocate: { at: 4, type: "mcam_allocate_fn*" },
    allocateUser: { at: 8, type: "void*" },
    log: { at: 12, type: "mcam_log_fn*" },
    logUser: { at: 16, type: "void*" },
    axes: { at: 20, type: "mcam_axes" },
    files: { at: 60, type: "mcam_files*" },
    collision: { at: 64, type: "mcam_collision*" },
    basePath: { at: 68, type: "char*" },
    reload: { at: 72, type: "bool" },
    simd: { at: 76, type: "mcam_simd" },
    maxMods: { at: 80, type: "uint32_t" },
    maxScriptBytes: { at: 84, type: "uint32_t" },
    maxModMemory: { at: 88, type: "uint32_t" },
    maxModBytes: { at: 92, type: "uint32_t" },
    maxModFiles: { at: 96, type: "uint32_t" },
    maxInstructions: { at: 100, type: "uint32_t" },
    maxCallSeconds: { at: 104, type: "float" },
  } },
  mcam_actor_def: { size: 64, growable: true, fields: {
    name: { at: 4, type: "char*" },
    tags: { at: 8, type: "mcam_tags" },
    position: { at: 16, type: "mcam_vec3" },
    rotation: { at: 28, type: "mcam_angles" },
    radius: { at: 40, type: "float" },
    height: { at: 44, type: "float" },
    id: { at: 48, type: "mcam_actor_id" },
    user: { at: 56, type: "uint64_t" },
  } },
  mcam_marker_def: { size: 88, growable: true, fields: {
    kind: { at: 4, type: "mcam_marker_kind" },
    name: { at: 8, type: "char*" },
    tags: { at: 16, type: "mcam_tags" },
    position: { at: 24, type: "mcam_vec3" },
    rotation: { at: 36, type: "mcam_angles" },
    halfSize: { at: 48, type: "mcam_vec3" },
    points: { at: 60, type: "mcam_vec3*" },
    pointCount: { at: 64, type: "uint32_t" },
    closed: { at: 68, type: "bool" },
    data: { at: 72, type: "mcam_value*" },
    id: { at: 76, type: "mcam_marker_id" },
  } },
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

/** NaN makes the engine keep a field as a double from the start. */
export function blankView() {
  return {
    eye: /** @type {[number, number, number]} */ ([NaN, NaN, NaN]),
    rotation: /** @type {[number, number, number]} */ ([NaN, NaN, NaN]),
    right: /** @type {[number, number, number]} */ ([NaN, NaN, NaN]),
    up: /** @type {[number, number, number]} */ ([NaN, NaN, NaN]),
    forward: /** @type {[number, number, number]} */ ([NaN, NaN, NaN]),
    fov: NaN,
    nearPlane: NaN,
    aspect: NaN,
    orthographic: NaN,
    cut: false,
    lookYaw: NaN,
    lookPitch: NaN,
    moveYaw: NaN,
    moveYawHeld: false,
    steeredYaw: NaN,
    mode: "",
    fade: NaN,
    tooClose: false,
    timeScale: NaN,
    pivot: /** @type {[number, number, number]} */ ([NaN, NaN, NaN]),
    sweeps: 0,
    orientation: /** @type {[number, number, number, number]} */ ([NaN, NaN, NaN, NaN]),
    space: /** @type {[number, number, number, number]} */ ([NaN, NaN, NaN, NaN]),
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
