-- Choosing among actors or markers, such as what to lock on to.
local mooncam = require "mooncam"

local targets = {}

-- An actor has jumped when its step is JUMP metres longer than its speed, and UNTOLD_SPEED more, would make it.
local JUMP, UNTOLD_SPEED = 1, 30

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

---`cam:lag` for an eye that has been placed on an actor. Lag would sweep the view across after one that teleports, or
---whose place another takes, so that is a cut.
---@param state table where it keeps the key `offset`, such as `self.state`
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param actor mooncam.Actor|mooncam.Subject
---@param speed number 1/s
---@param most number the furthest that it trails, m
function targets.lag(state, cam, frame, actor, speed, most)
  local subject = frame.subject
  local offset = actor.chest - subject.chest
  local usual = JUMP + (UNTOLD_SPEED + actor.velocity:distance(subject.velocity)) * frame.dt
  local has_jumped = state.offset and offset:distance(state.offset) > usual
  state.offset = offset
  if has_jumped then
    cam:cut()
  end
  -- The subject's teleport has moved what the lag remembers, though the actor may have stayed.
  cam:lag((has_jumped or frame.cut and actor ~= subject) and 0 or speed, { max = most })
end

---How many of a list fit in a limit. It warns when that leaves some out.
---@param items any[]
---@param most integer
---@param what string such as "actors in a group"
---@return integer
function targets.capped(items, most, what)
  if #items > most then
    mooncam.warn(("there are over %d %s, and the rest are left out"):format(most, what))
  end
  return math.min(#items, most)
end

return targets
