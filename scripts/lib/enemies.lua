-- What it takes to show enemies from over the shoulder, for `combat` and modes like it.
local framing = require "framing"
local mooncam = require "mooncam"
local targets = require "targets"

local enemies = {}

local remap = mooncam.remap
local MAX_ENEMIES = 500 -- well within a call's instructions

---The least turn about the pivot that shows the enemies, and how much further back the eye then has to be. One that a
---wall hides, or that the limits could not show, does not count.
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param actors mooncam.Actor[]
---@param params table with `fov`, `range`, `fill`, `max_turn` and `draw_back`, and the curves `right` and `back`
---@return number turn degrees to the left
---@return number extra m
function enemies.plan(cam, frame, actors, params)
  local pivot, zoom = frame.subject.pivot, frame.look.zoom
  local shoulder = (framing.param(params, "right", cam.pitch) or 0) * math.min(zoom, 1) * math.min(frame.aspect, 1)
  local back = params.back(cam.pitch) * zoom
  local slope = params.fill * frame.aspect * math.tan(math.rad(params.fov / 2))
  local edge = math.atan(slope)

  -- How much further back the eye has to be to show a place, which is from the pivot, after a turn.
  local function lacking(place, turn)
    local x, _, z = place:unrotate(cam.yaw + turn, cam.pitch):unpack()
    return math.abs(x - shoulder) / slope + z - back
  end

  local left, right, weights = 0, 0, {}
  for index = 1, targets.capped(actors, MAX_ENEMIES, "enemies in range") do
    local actor = actors[index]
    local to = actor.chest - pivot
    local bearing = mooncam.wrap(to:angles() - cam.yaw)
    local beyond = lacking(to, mooncam.clamp(bearing, -params.max_turn, params.max_turn)) - params.draw_back
    local weight = remap(to:length() / params.range, 0.8, 1, 1, 0) * remap(beyond, 2, 4, 1, 0)
    weights[index] = weight > 0 and mooncam.sees(pivot, actor) and weight or 0

    -- The screen's edge passes this far from the pivot. No turn helps with an enemy that is right behind.
    local room = (back * slope + (bearing > 0 and -shoulder or shoulder)) * math.cos(edge)
    local shown = math.deg(edge + math.asin(mooncam.clamp(room / (to:flat():length() + 0.01), -1, 1)))
    local over = math.min(math.abs(bearing) - shown, params.max_turn) * remap(math.abs(bearing), 130, 170, 1, 0)
    if bearing > 0 then
      left = math.max(left, over * weights[index])
    else
      right = math.max(right, over * weights[index])
    end
  end

  local extra = 0
  for index, weight in ipairs(weights) do
    extra = math.max(extra, math.min(lacking(actors[index].chest - pivot, left - right), params.draw_back) * weight)
  end
  return left - right, extra
end

return enemies
