local mooncam = require "mooncam"
local shots = require "shots"

local PASSING = 1.7 -- times the other's radius, by which the line of sight passes it
local SHOULDER_X = 0.62 -- how far the other's head is from the middle of the picture, where 1 is the edge
local WIDE = 16 / 9 -- the screen that the stand is for. A narrower one widens the lens

---@param scene shots.Scene
---@return shots.Stand
local function stand(scene)
  local passing = PASSING * (scene.other or scene.target).radius
  local angle = math.asin(math.min(passing / math.max(scene.gap, 1e-3), 0.75))
  local spread = (scene.params.looking_room + SHOULDER_X) * WIDE * scene.slope
  -- From further back, a longer lens brings a distant target closer.
  local back = math.max(passing / spread, 1.5 * passing) * math.max(scene.gap / scene.scale / 2, 1) ^ 0.5
  return {
    centre = scene.from,
    angle = math.deg(angle),
    pitch = mooncam.clamp(scene.pitch, -35, 35) + 3 * math.min(scene.scale / math.max(scene.gap, 1e-3), 1),
    distance = scene.gap * math.cos(angle) + back,
  }
end

---@param scene shots.Scene
---@param eye mooncam.Vec3
---@return shots.Framing
local function frame(scene, eye)
  local params, across, up = scene.params, shots.apart(scene, eye)
  local single = params.size * scene.scale / 2 / math.max(eye:distance(scene.from), 1e-3)
  local width = across / (params.looking_room + SHOULDER_X)
  -- Where the other would need too wide a lens, the target is shown alone. Half a head at the edge is worst.
  local needed = math.max(width / WIDE, math.abs(up))
  local excess = math.max(needed / scene.slope / 2.2, needed / math.max(single, 0.4 * scene.slope) / 2.8)
  local kept = scene.other and mooncam.remap(excess, 1, 1.25, 1, 0) or 0
  single = single / math.min(scene.aspect, 1)
  return {
    slope = mooncam.lerp(single, math.max(single, width / scene.aspect, math.abs(up) / scene.open), kept),
    x = scene.sign * params.looking_room,
    drop = math.max(up, 0) * kept,
    worth = kept == 1 and 1 or kept == 0 and 0.8 or 0.5,
  }
end

return shots.mode({ stand = stand, frame = frame }, {
  help = "Looks at args.target over the shoulder of args.other",
  params = {
    size = { default = 1.15, min = 0.3, max = 5,
      help = "Least height that the picture covers at a target 1.8 m tall, m. Larger shows more of it" },
    fov = { default = 22, min = 8, max = 120,
      help = "Vertical field of view at talking distance, degrees. Larger stands nearer to the shoulder" },
    looking_room = { default = 0.3, min = 0, max = 0.7,
      help = "How far the target is from the middle, where 1 is the edge. Larger leaves more space before its face" },
  },
})
