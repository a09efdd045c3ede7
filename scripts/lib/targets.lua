-- Choosing what to lock on to.
local mooncam = require "mooncam"

local targets = {}

---Those tagged `target` that the subject can see or, in a game that tags none, any pawn.
---@param subject mooncam.Subject
---@param range number metres
---@return mooncam.Actor[]
function targets.in_sight(subject, range)
  local near = mooncam.actors("target", range)
  local seen = {}
  for _, actor in ipairs(#near > 0 and near or mooncam.actors("pawn", range)) do
    if mooncam.sees(subject.pivot, actor.pivot) then
      seen[#seen + 1] = actor
    end
  end
  return seen
end

---@param frame mooncam.Frame
---@param range number
---@param cost fun(actor: mooncam.Actor, yaw: number, distance: number): number
---@return mooncam.Actor?
local function cheapest(frame, range, cost)
  local best, least = nil, math.huge
  for _, actor in ipairs(targets.in_sight(frame.subject, range)) do
    local toward = actor.position - frame.subject.position
    local price = cost(actor, (toward:angles()), toward:length())
    if price < least then
      best, least = actor, price
    end
  end
  return best
end

---The one nearest to where the player looks, with a metre counted as two degrees.
---@param frame mooncam.Frame
---@param range number metres
---@return mooncam.Actor?
function targets.best(frame, range)
  return cheapest(frame, range, function(_, yaw, distance)
    return math.abs(mooncam.wrap(yaw - frame.look.yaw)) + 2 * distance
  end)
end

---The next to the right of `current`, going round. With no other, `current` itself.
---@param frame mooncam.Frame
---@param range number metres
---@param current mooncam.Actor
---@return mooncam.Actor
function targets.after(frame, range, current)
  local from = (current.position - frame.subject.position):angles()
  return cheapest(frame, range, function(actor, yaw)
    return actor == current and math.huge or (from - yaw) % 360
  end) or current
end

return targets
