local mooncam = require "mooncam"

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

return mooncam.rule {
  help = "Switches to a placed camera while the subject is in a volume tagged camera_trigger",
  when = { volume = "camera_trigger", mode = "placed" },
  state = { missing = false, trigger = false },

  -- The volume's data is { camera = NAME }, and optionally a blend's time, ease, exponent and freeze.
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
    local is_found, camera = pcall(mooncam.marker, data.camera)
    if not is_found or not data.camera then
      return warn(trigger, "needs `camera = NAME` in its data")
    elseif not camera then
      if self.state.missing ~= data.camera then -- listing every marker is too slow for each frame
        self.state.missing = data.camera
        warn(trigger, ("names the camera '%s', which is no marker"):format(data.camera), data.camera)
      end
      return
    end
    local blend = data.time and { time = data.time, ease = data.ease, exponent = data.exponent, freeze = data.freeze }
    local options = { args = { camera = data.camera }, key = data.camera, blend_in = blend, blend_out = blend }
    local is_good, problem = pcall(director.request, director, "placed", mooncam.priority.placed, options)
    if not is_good then
      local cause = tostring(problem):gsub("^.-'blend_in%.(%w+)'.- must", "'%1' must")
      warn(trigger, ("for '%s' gets the usual blend, since its %s"):format(data.camera, cause))
      director:request("placed", mooncam.priority.placed, { args = options.args, key = options.key })
    end
  end,
}
