-- Scoring views by what they show of some characters, and keeping to the best one.
local mooncam = require "mooncam"

local best_shot = {}

local HEAD = 16 / 17 -- the middle of the head, as a share of the pivot's height
local MAX_BODIES, MAX_PAWNS = 8, 500 -- well within a call's instructions
local FROM_BEHIND = 0.6 -- what a view of a back is worth, beside one of a face
local LOOK_EVERY = 0.25 -- s
local LOST = 0.02 -- a score under which a view is not worth its least time

-- What is looked for on a figure, as shares of the head's height above the feet: across, up, and then its worth.
local POINTS = {
  { 0, 0, 0.3 }, { -0.08, 0, 0.12 }, { 0.08, 0, 0.12 }, { 0, 0.08, 0.12 }, { 0, -0.22, 0.24 }, { 0, -0.45, 0.1 },
}

---A character as plain data, which may be changed to ask about another place or facing.
---@class best_shot.Figure
---@field id integer the actor's, or 0 for the subject
---@field feet mooncam.Vec3
---@field head mooncam.Vec3 its middle
---@field velocity mooncam.Vec3
---@field yaw number
---@field radius number
---@field height number

---@class best_shot.View
---@field eye mooncam.Vec3
---@field fov number
---@field aspect number
---@field yaw? number without a yaw and a pitch, it turns to each target
---@field pitch? number

---The subject or an actor as a figure. An actor's head is its point "head", if it has one.
---@param who mooncam.Subject|mooncam.Actor
---@param frame mooncam.Frame
---@return best_shot.Figure
function best_shot.figure(who, frame)
  local subject = frame.subject
  local actor = who ~= subject and who ~= subject.actor and who --[[@as mooncam.Actor]]
  local body = actor or subject
  return {
    id = actor and actor.id or 0,
    feet = body.position,
    head = actor and actor:point "head" or body.position:lerp(body.pivot, HEAD),
    velocity = body.velocity,
    yaw = body.yaw,
    radius = body.radius,
    height = body.height,
  }
end

---Those who may be in the way: the subject, and the eight pawns that are nearest to a point, of the first 500 in reach.
---@param frame mooncam.Frame
---@param point mooncam.Vec3
---@param range number m
---@return best_shot.Figure[]
function best_shot.bodies(frame, point, range)
  local pawns, near = mooncam.actors("pawn", point:distance(frame.subject.position) + range), {}
  for index = 1, math.min(#pawns, MAX_PAWNS) do
    local distance, place = pawns[index].position:distance(point), #near + 1
    while place > 1 and near[place - 1].distance > distance do
      place = place - 1
    end
    if distance < range and place <= MAX_BODIES then
      table.insert(near, place, { distance = distance, actor = pawns[index] })
      near[MAX_BODIES + 1] = nil
    end
  end
  local bodies = { best_shot.figure(frame.subject, frame) }
  for index, pawn in ipairs(near) do
    bodies[index + 1] = best_shot.figure(pawn.actor, frame)
  end
  return bodies
end

---Whether a line passes through a figure, taken as an upright cylinder.
---@param body best_shot.Figure
---@param from mooncam.Vec3
---@param line mooncam.Vec3
---@param level mooncam.Vec3 the line with no height
local function crosses(body, from, line, level)
  local to, square = body.feet - from, math.max(level:dot(level), 1e-9)
  local nearest = to:dot(level) / square
  local inside = (body.radius ^ 2 - to.x ^ 2 - to.z ^ 2) / square + nearest ^ 2
  if inside <= 0 then
    return false
  end
  local enters, leaves = math.max(nearest - inside ^ 0.5, 0), math.min(nearest + inside ^ 0.5, 1)
  local first, last = line.y * enters - to.y, line.y * leaves - to.y
  return enters < leaves and math.max(first, last) > 0 and math.min(first, last) < body.height
end

---Whether neither a wall nor another's body hides a point of a figure.
---@param eye mooncam.Vec3
---@param figure best_shot.Figure
---@param bodies? best_shot.Figure[]
---@param point? mooncam.Vec3 its head by default
---@return boolean
function best_shot.sees(eye, figure, bodies, point)
  point = point or figure.head
  local line = point - eye
  local level = line:flat()
  for _, body in ipairs(bodies or {}) do
    if body.id ~= figure.id and crosses(body, eye, line, level) then
      return false
    end
  end
  return mooncam.sees(eye, point)
end

---@param view best_shot.View
---@param point mooncam.Vec3
local function is_on_screen(view, point)
  if not view.yaw then
    return true
  end
  local x, y, z = (point - view.eye):unrotate(view.yaw, view.pitch):unpack()
  local edge = -z * math.tan(math.rad(view.fov / 2))
  return math.abs(y) < edge and math.abs(x) < edge * view.aspect
end

---@class best_shot.ScoreOptions
---@field fill? number the wanted height of a figure, as a share of the picture's; by default any will do
---@field bodies? best_shot.Figure[] those who hide what is behind them

---@param view best_shot.View
---@param figure best_shot.Figure
---@param options best_shot.ScoreOptions
local function score_one(view, figure, options)
  local to_eye, tall = view.eye - figure.head, figure.head:distance(figure.feet)
  local bearing, elevation = to_eye:angles()
  local across, seen = mooncam.direction(bearing + 90), 0
  for _, spot in ipairs(POINTS) do
    local point = figure.head + across * (spot[1] * tall) + mooncam.vec3(0, spot[2] * tall, 0)
    if is_on_screen(view, point) and best_shot.sees(view.eye, figure, options.bodies, point) then
      seen = seen + spot[3]
    end
  end
  local picture = 2 * math.max(to_eye:length(), 1e-3) * math.tan(math.rad(view.fov / 2))
  local ratio = options.fill and figure.height / picture / options.fill or 1
  local front = (1 + math.cos(math.rad(bearing - figure.yaw))) / 2
  local angle = mooncam.lerp(FROM_BEHIND, 1, front) * mooncam.remap(math.abs(elevation), 30, 90, 1, 0.5)
  return seen * math.sqrt(math.min(ratio, 1 / ratio)) * angle
end

---How well a view shows some figures, from 0 to 1: the share of each that it sees, by how near that is to the wanted
---size, by how squarely it sees the face. To miss the first scores 0, and to miss another leaves a fifth.
---@param view best_shot.View
---@param figures best_shot.Figure[]
---@param options? best_shot.ScoreOptions
---@return number
function best_shot.score(view, figures, options)
  local score = 1
  for index, figure in ipairs(figures) do
    local own = score_one(view, figure, options or {})
    score = score * (index == 1 and own or mooncam.lerp(0.2, 1, own))
  end
  return score
end

---@class best_shot.PickOptions
---@field least_time? number seconds for which a choice is kept, unless it shows nothing; 2 by default
---@field margin? number how much better another must be, as a share of the present score; 0.25 by default

---The candidate to show in place of the present one, if it is time for a change. Call it in every frame.
---@generic T
---@param state table where it keeps the keys `picked_at` and `looked_at`, such as `self.state`
---@param time number now, s
---@param present number? the score of the view that is showing; with nil it picks at once
---@param candidates T[]
---@param score fun(candidate: T, to_beat: number): number it may give 0 as soon as it knows that it cannot win
---@param options? best_shot.PickOptions
---@return T?
function best_shot.pick(state, time, present, candidates, score, options)
  options = options or {}
  if present and state.picked_at then
    local is_held = present >= LOST and time < state.picked_at + (options.least_time or 2)
    -- Looks keep to a grid in time, so that they do not depend on the frame rate.
    if is_held or state.looked_at and time // LOOK_EVERY == state.looked_at // LOOK_EVERY then
      return nil
    end
  end
  local bar = present and present * (1 + (options.margin or 0.25)) or 0
  local best = not present and candidates[1] or nil
  for _, candidate in ipairs(candidates) do
    local value = score(candidate, bar)
    -- Rounding must not decide between equals.
    if value > bar * 1.001 then
      best, bar = candidate, value
    end
  end
  if not best then
    state.picked_at, state.looked_at = state.picked_at or time, time
    return nil
  end
  state.picked_at, state.looked_at = time, false
  return best
end

return best_shot
