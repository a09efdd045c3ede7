local mooncam = require "mooncam"
local shots = require "shots"

local PASSING = 2.2 -- times the other's radius, by which the line of sight passes it, to keep it out of the picture

---@param scene shots.Scene
---@return shots.Stand
local function stand(scene)
  local params = scene.params
  local passing = scene.other and math.min(PASSING * scene.other.radius / math.max(scene.gap, 1e-3), 0.85) or 0
  return {
    centre = scene.from,
    angle = math.max(params.angle, math.deg(math.asin(passing))),
    -- Part of the way to the other's eye level, so that one who looks up is seen from above.
    pitch = mooncam.clamp(scene.pitch / 2, -20, 20),
    distance = math.max(params.size / 2 / scene.slope, 0.7) * scene.scale,
  }
end

---@param scene shots.Scene
---@param eye mooncam.Vec3
---@return shots.Framing
local function frame(scene, eye)
  local height = scene.params.size * scene.scale / math.min(scene.aspect, 1)
  return { slope = height / 2 / math.max(eye:distance(scene.from), 1e-3), x = scene.sign * scene.params.looking_room }
end

return shots.mode({ stand = stand, frame = frame, shows_one = true }, {
  help = "The head and shoulders of args.target, looking toward args.other",
  params = {
    size = { default = 0.76, min = 0.3, max = 3,
      help = "Height that the picture covers at a target 1.8 m tall, m. Larger shows more of it" },
    fov = { default = 26, min = 8, max = 120,
      help = "Vertical field of view where there is room, degrees. Larger stands nearer" },
    angle = { default = 28, min = 5, max = 90,
      help = "Angle from the line between the two, degrees. Larger is nearer to a profile" },
    looking_room = { default = 0.25, min = 0, max = 0.7,
      help = "How far the head is from the middle, where 1 is the edge. Larger leaves more space before the face" },
  },
})
