local mooncam = require "mooncam"
local shots = require "shots"

local BACK_ROOM = 0.55 -- m from the middle of a usual head to the side of the picture
local HEAD_AND_CHEST = 0.9 -- m that the picture reaches below the lower head, at the least
local ABOVE_MIDDLE = 1.3 -- m from the picture's middle to the top of a usual head, at the most

---The height of the taller, over the usual one.
---@param scene shots.Scene
local function scale_of(scene)
  return scene.scale * math.max((scene.other or scene.target).height / scene.target.height, 1)
end

---@param scene shots.Scene
---@return shots.Stand
local function stand(scene)
  local params, scale, line = scene.params, scale_of(scene), scene.to - scene.from
  local width = line:flat():length() / params.fill + 2 * BACK_ROOM * scale
  local height = math.max(params.size * scale + math.abs(line.y), width / math.max(scene.aspect, 1))
  return {
    centre = scene.from + (mooncam.direction(scene.yaw) * line:flat():length()):with(nil, line.y) / 2,
    angle = params.angle,
    pitch = 2,
    distance = math.max(height / 2 / scene.slope, scale),
  }
end

---@param scene shots.Scene
---@param eye mooncam.Vec3
---@return shots.Framing
local function frame(scene, eye)
  local params, scale, across, up = scene.params, scale_of(scene), shots.apart(scene, eye)
  local near, far = eye:distance(scene.from), eye:distance(scene.to)
  near, far = math.max(math.min(near, far), 1e-3), math.max(near, far, 1e-3)
  local slope = math.max(
    params.size * scale / (near + far),
    math.max(across / 2 / params.fill, across / 2 + BACK_ROOM * scale / near) / scene.aspect,
    (math.abs(up) + HEAD_AND_CHEST * scale / near) / 2 / (1 - params.head_room) / scene.open
  )
  -- Two who are far apart are small, and belong in the middle of the picture and not at its top.
  local spare = slope * scene.open * (1 - 2 * params.head_room) - ABOVE_MIDDLE * scale / near - math.abs(up) / 2
  return {
    slope = slope,
    x = scene.sign * across / 2 / (slope * scene.aspect),
    drop = math.max(up, 0) + math.max(spare, 0),
    worth = math.sqrt(near / far), -- one should not dwarf the other
  }
end

return shots.mode({ stand = stand, frame = frame, shows_both = true }, {
  help = "Shows args.target and args.other together, from the side",
  params = {
    size = { default = 2.5, min = 0.8, max = 8,
      help = "Least height that the picture covers at figures 1.8 m tall, m. Larger shows more of them" },
    fov = { default = 36, min = 8, max = 120,
      help = "Vertical field of view where there is room, degrees. Larger stands nearer" },
    angle = { default = 80, min = 20, max = 160,
      help = "Angle from the line between the two, degrees. Smaller shows more of the target's face; 90 is square on" },
    fill = { default = 0.65, min = 0.2, max = 0.9,
      help = "Most of the picture's width that may lie between the heads. Larger comes closer to two who are apart" },
  },
})
