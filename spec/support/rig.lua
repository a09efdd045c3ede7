-- A runtime with one camera and a subject, for stepping by hand:
--
--   local rig <close> = Rig { mode = "spring_arm" }
--   rig:box({ 0, 1, 2 }, { 10, 10, 0.2 })
--   rig.subject.velocity = { 5, 0, 0 }
--   local view = rig:run(2, 60)
--
-- Any call of native.api can be made on the rig, which gives the camera's id where one is due and raises on failure.
-- To see a failure, call rig.runtime itself.
local api = require "native.api"
local support = require "support"

local vector = support.vector
local Rig = {}

for name in ([[
  add_mod add_mods_folder enable_mod reload_mod mods actions scripts tune_param save_tuning revert_tuning set_profiling
  create_mesh destroy_mesh create_body destroy_body move_body sweep sweep_fan overlap depenetrate tag shift_origin
  create_actor destroy_actor move_actor set_actor_tags set_actor_point create_marker destroy_marker
  share_tuning update_runtime parse_data log memory
]]):gmatch "%S+" do
  Rig[name] = function(self, ...)
    return assert(self.runtime[name](self.runtime, ...))
  end
end

for name in ([[
  set_look set_default_mode set_fact set_action send_event events mode_share channel channels request_mode
  start_shake stop_shake set_shake_scale ignore_actor params set_param shares requests set_debug debug_shapes
  resolve_look find_occluders find_aim play_sequence skip_sequence sequence why capture limit_capture allow_watch
]]):gmatch "%S+" do
  Rig[name] = function(self, ...)
    return assert(self.runtime[name](self.runtime, self.camera, ...))
  end
end

-- Adds a box by its centre and full size. `def` may give more of a body's fields, such as tags.
function Rig:box(centre, size, def)
  local body = { shape = "box", position = centre, half_size = vector.scale(size, 0.5) }
  for key, value in pairs(def or {}) do
    body[key] = value
  end
  return self:create_body(body)
end

-- Adds a floor whose top is at y = 0.
function Rig:floor()
  return self:box({ 0, -0.5, 0 }, { 400, 1, 400 })
end

-- Adds a character that stands at `feet`, and gives its actor and its body.
function Rig:pawn(feet, name)
  local actor = self:create_actor { name = name, position = feet, tags = { "pawn" } }
  local centre = vector.add(feet, { 0, 0.9, 0 })
  local body = { shape = "capsule", position = centre, radius = 0.3, half_height = 0.9, tags = { "pawn" } }
  body.actor = actor
  return actor, self:create_body(body)
end

-- Moves the subject by its velocity, runs one frame and gives the view. `fields` of the frame hold for this step
-- alone; those in rig.subject hold until changed. A script's error raises, unless the rig allows errors.
function Rig:step(dt, fields)
  self.time = self.time + dt
  self.subject.position = fields and fields.position or vector.along(self.subject.position, self.subject.velocity, dt)
  local frame = { dt = dt }
  for _, source in ipairs { self.subject, fields } do
    for key, value in pairs(source) do
      frame[key] = value
    end
  end
  self:update_runtime()
  self.view = assert(self.runtime:update_camera(self.camera, frame))
  for _, event in ipairs(self:events()) do
    assert(self.allow_errors or event.type ~= "script_error", event.message)
  end
  return self.view
end

-- Steps for a time at `fps` (by default 60), and gives the last view and the list of all. `before(time, dt)` is called
-- ahead of each step with the time at which that step ends, and may return fields for it.
function Rig:run(seconds, fps, before)
  local dt, views = 1 / (fps or 60), {}
  for index = 1, math.floor(seconds / dt + 0.5) do
    views[index] = self:step(dt, before and before(self.time + dt, dt) or nil)
  end
  return self.view, views
end

-- The names of the modes that are loaded and not replaced.
function Rig:modes()
  local names = {}
  for _, script in ipairs(self:scripts()) do
    if script.kind == "mode" and not script.replaced_by then
      names[#names + 1] = script.name
    end
  end
  return names
end

local metatable = {
  __index = Rig,
  __close = function(self)
    self.runtime:destroy()
    assert(self.runtime:memory().blocks == 0, "the runtime leaked")
  end,
}

-- Options, all of which may be left out:
--   mode, seed, yaw, pitch   the camera's
--   position                 the subject's feet
--   files                    a mod's texts by path, written to the folder rig.mod
--   mods                     paths of more mods
--   set                      params by "SCRIPT.PARAM"
--   runtime                  options for api.create_runtime
--   allow_errors             true when scripts are meant to fail
return function(options)
  options = options or {}
  -- A busy machine must not fail a script on the clock.
  local def = { max_call_seconds = 10 }
  for key, value in pairs(options.runtime or {}) do
    def[key] = value
  end
  local rig = setmetatable({
    runtime = assert(api.create_runtime(def)),
    subject = { position = options.position or { 0, 0, 0 }, velocity = { 0, 0, 0 } },
    time = 0,
    allow_errors = options.allow_errors,
  }, metatable)
  if options.files then
    rig.mod = support.mod(options.files)
    rig:add_mod(rig.mod)
  end
  for _, path in ipairs(options.mods or {}) do
    rig:add_mod(path)
  end
  local camera = { mode = options.mode, seed = options.seed, yaw = options.yaw, pitch = options.pitch }
  rig.camera = assert(rig.runtime:create_camera(camera))
  for name, value in pairs(options.set or {}) do
    rig:set_param(name, value)
  end
  return rig
end
