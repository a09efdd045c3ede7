-- Choosing among actors or markers, such as what to lock on to.
local mooncam = require "mooncam"

local targets = {}

---The actors tagged `target` that the subject can see. If none in range has that tag, any pawn will do.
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

---The first item of least cost. One that costs `math.huge` is never chosen.
---@generic T
---@param items T[]
---@param cost fun(item: T): number
---@return T?
function targets.cheapest(items, cost)
  local best, least = nil, math.huge
  for _, item in ipairs(items) do
    local price = cost(item)
    if price < least then
      best, least = item, price
    end
  end
  return best
end

---The visible target nearest to where the player looks. Each metre of distance counts as two degrees of yaw.
---@param frame mooncam.Frame
---@param range number metres
---@return mooncam.Actor?
function targets.best(frame, range)
  return targets.cheapest(targets.in_sight(frame.subject, range), function(actor)
    local toward = actor.position - frame.subject.position
    return math.abs(mooncam.wrap(toward:angles() - frame.look.yaw)) + 2 * toward:length()
  end)
end

---The next visible target to the right of `current`, wrapping round. With no other, `current` itself.
---@param frame mooncam.Frame
---@param range number metres
---@param current mooncam.Actor
---@return mooncam.Actor
function targets.after(frame, range, current)
  local from = (current.position - frame.subject.position):angles()
  return targets.cheapest(targets.in_sight(frame.subject, range), function(actor)
    local yaw = (actor.position - frame.subject.position):angles()
    return actor == current and math.huge or (from - yaw) % 360
  end) or current
end

return targets
