-- The two characters of a shot, and the line between them.
local best_shot = require "best_shot"
local mooncam = require "mooncam"
local targets = require "targets"

local cast = {}

local EARSHOT = 10 -- m within which the subject finds a partner
local TALKING_GAP = 1.5 -- to a partner who is imagined, in m for a figure of the usual height
local USUAL_HEIGHT = 1.8 -- m
local NOD = 0.03 -- of its height, that a head may move on its body unheeded
local FOLLOW_SPEED, MOST_LAG = 8, 0.05 -- 1/s, and a share of the height
local JUMP, UNTOLD_SPEED = 1, 30 -- a jump is a step that is JUMP m longer than this speed and its own would make it
local LINE_RATE = 120 -- degrees/s

---@class cast.Pair
---@field target best_shot.Figure
---@field other best_shot.Figure? nil when the target is alone
---@field from mooncam.Vec3 the target's head, steadied
---@field to mooncam.Vec3 the other's, or where it would be
---@field gap number between the heads, m
---@field yaw number of the line from the target to the other. It turns at a bounded rate
---@field pitch number
---@field behind number degrees by which `yaw` has yet to turn
---@field scale number the target's height over the usual one
---@field has_moved boolean in this frame
---@field has_jumped boolean one has teleported, or is not who it was

---The actor of a name or an id, or the subject for "subject". Nil if there is none.
---@param name string|integer|false|nil
---@param frame mooncam.Frame
---@return mooncam.Subject|mooncam.Actor|nil
function cast.find(name, frame)
  local is_name = type(name) == "string" and name ~= "" and name ~= "subject" or type(name) == "number"
  local actor = is_name and mooncam.actor(name) or nil
  return (name == "subject" or actor and actor == frame.subject.actor) and frame.subject or actor
end

---The side of the picture that the first of two points is on, for an eye. Nil for one within 5 cm of their line.
---@param eye mooncam.Vec3
---@param first mooncam.Vec3
---@param second mooncam.Vec3
---@return "left"|"right"|nil
function cast.side(eye, first, second)
  local across = (second - first):flat():normalized():cross(eye - first).y
  return across > 0.05 and "right" or across < -0.05 and "left" or nil
end

---`cast.find`, with a warning for a name that is no actor's.
---@param name string|integer|nil
---@param what string where the name came from
---@param frame mooncam.Frame
---@return mooncam.Subject|mooncam.Actor|nil
function cast.named(name, what, frame)
  local who = cast.find(name, frame)
  if name and not who then
    local names = { "subject" }
    for index, actor in ipairs(mooncam.actors()) do
      names[index + 1] = actor.name
    end
    mooncam.warn(("%s is '%s', which is no actor"):format(what, name), tostring(name), names)
  end
  return who
end

---The nearest pawn that the subject can see, within 10 m. One behind it counts as four times as far as one in front.
---@param subject mooncam.Subject
---@return mooncam.Actor?
function cast.nearest(subject)
  return targets.cheapest(mooncam.actors("pawn", EARSHOT), function(actor)
    local to = actor.position - subject.position
    local turn = math.abs(mooncam.wrap(to:angles() - subject.yaw))
    return mooncam.sees(subject.pivot, actor.pivot) and to:length() * (1 + turn / 60) or math.huge
  end)
end

---The subject's partner is found as the shot starts and at a cut, and kept until it is far away.
---@param state table
---@param frame mooncam.Frame
local function partner(state, frame)
  if frame.cut or not state.target then
    return cast.nearest(frame.subject)
  end
  local actor = mooncam.actor(state.other and state.other.id)
  return actor and actor.position:distance(frame.subject.position) < 2 * EARSHOT and actor or nil
end

---A head's place with nods and jolts taken out, and whether it has moved or jumped.
---@param state table
---@param role "target"|"other"
---@param figure best_shot.Figure?
---@param frame mooncam.Frame
local function steady(state, role, figure, frame)
  local last = state[role]
  if not figure then
    state[role] = false
    return nil, false, last and true
  end
  local is_same = last and last.id == figure.id
  local step = is_same and figure.feet:distance(last.feet) or math.huge
  local has_jumped = step > JUMP + (UNTOLD_SPEED + figure.velocity:length()) * frame.dt
  local neck = figure.head - figure.feet
  neck = is_same and neck + (last.neck - neck):limit(NOD * figure.height) or neck
  state[role] = { id = figure.id, feet = figure.feet, neck = neck }

  -- The subject's teleport moves what smoothing remembers, which is right for the subject alone.
  local snaps = has_jumped
  if frame.cut then
    snaps = figure.id ~= 0 or not is_same
  end
  local head = figure.feet + neck
  local lag = mooncam.smooth_point(head, snaps and 0 or FOLLOW_SPEED, role) - head
  return head + lag:limit(MOST_LAG * figure.height), step > 1e-4, has_jumped
end

---Follows a mode's `target` and `other`. Nil once a target that it had is gone.
---@param state table where it keeps the keys `target`, `other` and `line`, all false at first
---@param args table the mode's
---@param frame mooncam.Frame
---@param may_be_alone? boolean the subject is the default `other` only from within 10 m
---@return cast.Pair?
function cast.follow(state, args, frame, may_be_alone)
  -- One who leaves during the shot is no slip.
  local first, second
  if state.target then
    first, second = cast.find(args.target, frame), cast.find(args.other, frame)
  else
    first, second = cast.named(args.target, "a shot's target", frame), cast.named(args.other, "a shot's other", frame)
  end
  if args.target and not first and state.target and state.target.id ~= 0 then
    return nil
  end
  first = first or frame.subject
  if not args.other and first ~= frame.subject then
    local is_near = first.position:distance(frame.subject.position) < EARSHOT
    if state.target and not frame.cut then
      is_near = state.other
    end
    second = (is_near or not may_be_alone) and frame.subject or nil
  elseif not args.other then
    second = partner(state, frame)
  end
  local target = best_shot.figure(first, frame)
  local other = second and second ~= first and best_shot.figure(second, frame) or nil
  local from, target_moved, target_jumped = steady(state, "target", target, frame)
  local to, other_moved, other_jumped = steady(state, "other", other, frame)
  ---@cast from -nil
  local scale, has_jumped = target.height / USUAL_HEIGHT, target_jumped or other_jumped or false

  -- The line of one who is alone is the way that it faced at first, so that the view does not circle as it turns.
  local last = not (has_jumped or frame.cut) and state.line
  local yaw = to and (to - from):flat():length() > 0.01 and (to - from):angles() or last or target.yaw
  last = last or yaw
  state.line = mooncam.wrap(last + mooncam.clamp(mooncam.wrap(yaw - last), -LINE_RATE * frame.dt, LINE_RATE * frame.dt))
  to = to or from + mooncam.direction(state.line) * (TALKING_GAP * scale)
  local line = to - from
  return {
    target = target,
    other = other,
    from = from,
    to = to,
    gap = line:length(),
    yaw = state.line,
    pitch = math.deg(math.atan(line.y, math.max(line:flat():length(), scale))),
    behind = mooncam.wrap(yaw - state.line),
    scale = scale,
    has_moved = target_moved or other_moved,
    has_jumped = has_jumped,
  }
end

return cast
