-- Holding the view of top_down, and of the modes that extend it, inside the volumes tagged `confine`.
local mooncam = require "mooncam"

local rooms = {}

local EDGE = 0.85 -- of the way from the middle of the screen
local HANDOVER_SPEED = 12 -- m/s, which grows for a far view

-- Moves sideways as far as it takes to show the chest, which a margin or a look-ahead can put off a narrow screen.
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param height number|false of an orthographic view
local function keep_on_screen(cam, frame, height)
  local x, y, depth = cam:project(frame.subject.chest)
  local half = height and height / 2 or math.max(depth, 0) * math.tan(math.rad(cam.fov / 2))
  cam:boom((x - mooncam.clamp(x, -EDGE, EDGE)) * half * frame.aspect, (y - mooncam.clamp(y, -EDGE, EDGE)) * half, 0)
end

---Confines the whole picture or, given a margin, its centre. Call it last.
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param params table with `margin`, `distance` and `orthographic`
---@param focus mooncam.Vec3 that the boom started from
---@param height number of the picture there
function rooms.confine(cam, frame, params, focus, height)
  local options = { picture = params.margin < 0, max_speed = math.max(HANDOVER_SPEED, 0.8 * params.distance) }
  if not options.picture then
    cam:place(cam.eye + cam.forward * (focus - cam.eye):dot(cam.forward))
    cam:confine("confine", mooncam.vec3(params.margin, 0, params.margin), options)
    cam:boom(0, 0, params.distance)
  end
  keep_on_screen(cam, frame, params.orthographic and height)
  if options.picture then
    cam:confine("confine", 0, options)
  end
end

return rooms
