local mooncam = require "mooncam"
local stations = require "stations"

-- Warns of a slip in the level, naming the trigger by its name or else by its place.
---@param trigger mooncam.Marker
---@param problem string
---@param wrong string? a misspelt name of a marker
local function warn(trigger, problem, wrong)
  local names, at = {}, trigger.position
  for _, marker in ipairs(wrong and mooncam.markers() or {}) do
    names[#names + 1] = marker.name
  end
  local place = trigger.name ~= "" and ("'%s'"):format(trigger.name) or ("at (%g, %g, %g)"):format(at.x, at.y, at.z)
  mooncam.warn(("the level's camera_trigger marker %s %s"):format(place, problem), wrong, names)
end

-- The args for a trigger that gives a choice of cameras, or nil if it has none.
---@param state table
---@param trigger mooncam.Marker
---@param cameras any a tag, or a list of names
local function choice_of(state, trigger, cameras)
  local is_known, poses = pcall(stations.poses, cameras)
  local has_poses = is_known and #poses > 0
  if state.missing ~= trigger.id then -- listing every marker is too slow for each frame
    state.missing = trigger.id
    for _, name in ipairs(type(cameras) == "table" and cameras or {}) do
      if type(name) ~= "string" or not mooncam.marker(name) then
        warn(trigger, ("names the camera '%s', which is no marker"):format(name), tostring(name))
      end
    end
    if not has_poses then
      warn(trigger, "needs its `cameras` to be a tag that some poses have, or a list of their names")
    end
  end
  return has_poses and { cameras = cameras } or nil
end

-- The args for a trigger that names one camera, or nil if that is wrong.
---@param state table
---@param trigger mooncam.Marker
---@param name any
local function camera_of(state, trigger, name)
  local is_found, camera = pcall(mooncam.marker, name)
  if not is_found or not name then
    warn(trigger, "needs `camera = NAME` in its data")
  elseif not camera and state.missing ~= name then
    state.missing = name
    warn(trigger, ("names the camera '%s', which is no marker"):format(name), name)
  end
  return is_found and camera and { camera = name } or nil
end

return mooncam.rule {
  help = "Switches to a placed camera while the subject is in a volume tagged camera_trigger",
  when = { volume = "camera_trigger", mode = "placed" },
  state = { missing = false, trigger = false },

  -- The volume's data has a `camera` or `cameras`, and optionally a blend's time, ease, exponent and freeze.
  update = function(self, director, frame)
    local trigger, share = mooncam.volume "camera_trigger", mooncam.share "placed"
    local id = trigger and trigger.id or false
    -- A blend to or from a placed camera would fly the whole length of a teleport.
    if frame.cut and (id ~= self.state.trigger or share > 0 and share < 1) then
      director:cut()
    end
    self.state.trigger = id
    if not trigger then
      return
    end
    local data = trigger.data
    local has_choice = data.cameras and not data.camera
    local args = (has_choice and choice_of or camera_of)(self.state, trigger, data.camera or data.cameras)
    if not args then
      return
    end
    local key = data.camera or type(data.cameras) == "table" and trigger.id or data.cameras
    local blend = data.time and { time = data.time, ease = data.ease, exponent = data.exponent, freeze = data.freeze }
    local options = { args = args, key = key, blend_in = blend, blend_out = blend }
    local is_good, problem = pcall(director.request, director, "placed", mooncam.priority.placed, options)
    if not is_good then
      local cause = tostring(problem):gsub("^.-'blend_in%.(%w+)'.- must", "'%1' must")
      warn(trigger, ("for '%s' gets the usual blend, since its %s"):format(key, cause))
      director:request("placed", mooncam.priority.placed, { args = options.args, key = options.key })
    end
  end,
}
