-- Shots that set themselves up. A mode says where it would like to stand and how it frames; this tries up to 78 places
-- round that, nearest first, and keeps to one that works. modes/close_up.lua is the shortest example.
--
-- Args: `target` and `other` are actors' names or ids, or "subject"; with no other, the way that the target faces sets
-- the shot. `side` is the target's side of the picture, so a reverse shot takes the opposite; without it, the camera
-- crosses the line only for a view twice as good. `cut_from` is the last shot's eye, from which this one starts at
-- least 30 degrees round the target if it can.
--
-- A shot stays still while the two do. It changes place at once when a wall hides the target's head or one teleports,
-- after SHORTEST when a character hides it or the two run past each other, and after `least_time` for a place that is a
-- quarter better. A change of 30 degrees or more is a cut, as is one from shot to shot with no `blend`. Once the target
-- is gone it holds its view. Lengths scale with the actors' heights, and the channel `focus` is on the target's head.
local best_shot = require "best_shot"
local cast = require "cast"
local mooncam = require "mooncam"

local shots = {}

local CLEARANCE = 0.16 -- m round the eye and its line of sight
local USUAL_NEAR = 0.1 -- m
local ELBOW_ROOM = 0.4 -- m from a body, within which the eye is crowded
local CROWN = 0.2 -- m from the middle of a usual head to its top
local NEAREST_TO_LINE = 8 -- degrees, unless the mode wants less
local OFF_THE_LINE = 0.07 -- m
local OUTERMOST = 0.7 -- of the target's head on screen, when the lens cannot be as wide as the mode wants
local LEAST_OPEN = 0.5 -- of the picture's height: bars that close further are a wipe, and are not framed for
local LEAST_CUT = 31 -- degrees about the target: the rule's 30, and one to spare
local MOVE_TIME, LONGEST_MOVE = 0.8, 1.5 -- s and m, of a change that is too small for a cut
local FORESIGHT = 0.7 -- s
local NARROWEST, WIDEST, ZOOM_RATE = 8, 100, 60 -- degrees, and degrees/s
local SWING_RATE = 60 -- degrees/s at which the stand may go round the centre
local CHECK_EVERY = 0.25 -- s between scorings of a view that has the target's head
local MOST_BEHIND = 25 -- degrees by which the line may outrun a shot before it cuts
local SHORTEST = 0.7 -- s between cuts, for anything but a wall or a teleport
local SIGNS = { left = -1, right = 1 }

---@class shots.Scene: cast.Pair
---@field params table the mode's
---@field aspect number
---@field open number the share of the picture's height that is between the letterbox's bars
---@field slope number the tangent of half the field of view that is wanted
---@field sign number -1 with the target on the left of the picture, and 1 on the right

---@class shots.Stand where the eye would best be
---@field centre mooncam.Vec3
---@field angle number degrees round the centre, from the line's direction
---@field pitch number degrees above the centre
---@field distance number m

---@class shots.Framing
---@field slope number the tangent of half the field of view
---@field x number where the target's head is on screen
---@field drop? number how far it is under the head room, as a tangent
---@field worth? number from 0 to 1, for a picture that is not what the mode is for

---@class shots.Style
---@field stand fun(scene: shots.Scene): shots.Stand
---@field frame fun(scene: shots.Scene, eye: mooncam.Vec3): shots.Framing
---@field shows_both? boolean the other must be seen too
---@field shows_one? boolean the other is not seen, so a subject that is far away does not stand in for it

-- Each is degrees up, a share of the distance, and what is left of the worth.
local WAYS = {
  { 0, 1, 1 }, { 14, 1, 0.8 }, { 0, 0.55, 0.65 }, { 26, 1, 0.5 }, { 42, 0.55, 0.2 }, { -14, 0.55, 0.35 },
}

-- Ways to depart from the mode's stand, the least first. Each is degrees round, degrees up and a share of the distance.
local DEPARTURES = {}
for _, turn in ipairs { 0, -10, 10, -22, 22, -36, 36, -50, 50, -62, 66, -72, 85 } do
  for _, way in ipairs(WAYS) do
    local worth = way[3] * 0.5 ^ (math.abs(turn) / (turn > 0 and 38 or 42))
    DEPARTURES[#DEPARTURES + 1] = { by = mooncam.vec3(turn, way[1], way[2]), worth = worth }
  end
end
table.sort(DEPARTURES, function(a, b)
  return a.worth > b.worth
end)

---@param fov number
local function slope_of(fov)
  return math.tan(math.rad(fov / 2))
end

---@param from number
---@param to number
---@param most number
local function step_toward(from, to, most)
  return mooncam.clamp(to, from - most, from + most)
end

---How far the other's head is from the target's for an eye, as tangents.
---@param scene shots.Scene
---@param eye mooncam.Vec3
---@return number across never negative
---@return number up
function shots.apart(scene, eye)
  local yaw, pitch = (scene.from - eye):angles()
  local other_yaw, other_pitch = (scene.to - eye):angles()
  local turn = math.min(math.abs(mooncam.wrap(other_yaw - yaw)), 150) * math.cos(math.rad(pitch + other_pitch) / 2)
  return 2 * slope_of(turn), 2 * slope_of(mooncam.clamp(other_pitch - pitch, -150, 150))
end

---The scene trails those who walk, which must not leave the eye across their true line. That line whips round when they
---run past or through each other, and is then left to be followed or cut to.
---@param scene shots.Scene
---@param eye mooncam.Vec3
local function off_the_line(scene, eye)
  local target, other = scene.target, scene.other --[[@as best_shot.Figure]]
  local line = (other.head - target.head):flat()
  local yaw = line:angles()
  local outward = mooncam.direction(yaw + scene.sign * 90)
  local lacking = OFF_THE_LINE - (eye - target.head):dot(outward)
  if lacking <= 0 then
    return eye
  end
  local share = mooncam.remap(math.abs(mooncam.wrap(yaw - scene.yaw)), MOST_BEHIND, 2 * MOST_BEHIND, 1, 0)
    * mooncam.remap(other.velocity:distance(target.velocity), 2.5, 4, 1, 0)
    * mooncam.remap(line:length() / (target.radius + other.radius), 0.5, 1, 0, 1)
  return eye + outward * (lacking * share)
end

---@param scene shots.Scene
---@param stand shots.Stand
---@param by mooncam.Vec3 a departure
local function eye_of(scene, stand, by)
  local angle = mooncam.clamp(stand.angle + by.x, math.min(stand.angle, NEAREST_TO_LINE), 180 - NEAREST_TO_LINE)
  local way = mooncam.direction(scene.yaw + scene.sign * angle, mooncam.clamp(stand.pitch + by.y, -60, 70))
  local eye = scene.from:lerp(stand.centre + way * stand.distance, by.z)
  return scene.other and off_the_line(scene, eye) or eye
end

---The level view from an eye that has the target's head where the mode wants it, with its head room.
---@param scene shots.Scene
---@param eye mooncam.Vec3
---@param framing shots.Framing
---@param fov? number in place of the framing's
---@return best_shot.View
local function view_of(scene, eye, framing, fov)
  fov = fov or mooncam.clamp(math.deg(2 * math.atan(framing.slope)), NARROWEST, WIDEST)
  local slope, to = slope_of(fov), scene.from - eye
  local under = CROWN * scene.scale / math.max(to:length(), 1e-3) + (framing.drop or 0)
  local y = math.max(scene.open * (1 - 2 * scene.params.head_room) - under / slope, -0.5 * scene.open)
  local x = mooncam.clamp(framing.x, -OUTERMOST, OUTERMOST)
  local ray = mooncam.vec3(x * slope * scene.aspect, y * slope, -1):normalized()
  local rise = mooncam.clamp(to:normalized().y / math.sqrt(1 - ray.x ^ 2), -1, 1)
  local pitch = mooncam.clamp(math.deg(math.asin(rise) - math.atan(ray.y, -ray.z)), -85, 85)
  local yaw = to:angles() - ray:rotate(0, pitch):angles()
  return { eye = eye, yaw = yaw, pitch = pitch, fov = fov, aspect = scene.aspect }
end

---What the picture from an eye is worth, from 0 to 1. It is 0 without the target's head.
---@param scene shots.Scene
---@param style shots.Style
---@param bodies best_shot.Figure[]
---@param eye mooncam.Vec3
---@param to_beat number it gives 0 as soon as it knows that it is worth less
local function worth_of(scene, style, bodies, eye, to_beat)
  local target, worth = scene.target, 1
  if not best_shot.sees(eye, target, bodies) then
    return 0
  end
  for _, body in ipairs(bodies) do
    local to = eye - body.feet
    local room = to:with(nil, to.y - mooncam.clamp(to.y, 0, body.height)):length() - body.radius
    worth = worth * mooncam.remap(room / math.min(scene.scale, 1), 0, ELBOW_ROOM, 0.05, 1) ^ 2
  end
  if mooncam.sweep(target.head, eye, 0.8 * CLEARANCE * math.min(scene.scale, 1)) then
    worth = worth / 3
  end
  -- Those who walk should not be about to lose the eye behind a wall.
  local travel = target.velocity:flat() * FORESIGHT
  local eye_travel = scene.other and scene.other.velocity:flat() * FORESIGHT or travel
  if travel:length() + eye_travel:length() > 0 then
    worth = worth * (mooncam.sees(eye + eye_travel, target.head + travel) and 1 or 0.6)
  end
  if worth < to_beat then
    return 0
  end
  local framing = style.frame(scene, eye)
  local view = view_of(scene, eye, framing)
  -- A very wide lens distorts those at its edges, and a steep one tips them over.
  worth = worth * mooncam.remap(framing.slope * math.min(scene.aspect, 1) / math.max(scene.slope, 0.5), 1, 2.5, 1, 0.2)
    * mooncam.remap(math.abs(view.pitch or 0), 25, 55, 1, 0.2) * (framing.worth or 1)
  local figures = { target, style.shows_both and scene.other or nil }
  return worth < to_beat and 0 or worth * best_shot.score(view, figures, { bodies = bodies })
end

---@param scene shots.Scene
---@param a mooncam.Vec3
---@param b mooncam.Vec3
local function makes_a_cut(scene, a, b)
  local head = scene.target.head
  return (a - head):angle(b - head) >= LEAST_CUT
end

---@param from mooncam.Vec3
---@param to mooncam.Vec3
local function can_move(from, to)
  return from:distance(to) < LONGEST_MOVE and not mooncam.sweep(from, to, CLEARANCE / 2)
end

---The sides that a shot may start on, each with its worth: the one that is asked for, or by choice the camera's own.
---@param args table
---@param scene shots.Scene
---@param frame mooncam.Frame
local function sides_of(args, scene, frame)
  if SIGNS[args.side] then
    return { { SIGNS[args.side], 1 } }
  elseif args.side then
    local side = tostring(args.side)
    mooncam.warn(("a shot's `side` is '%s', and not left or right"):format(side), side, { "left", "right" })
  end
  local sign = SIGNS[cast.side(frame.view.eye, scene.from, scene.to) or "right"]
  return { { sign, 1 }, { -sign, 0.45 } }
end

---Chooses a departure if one is due, and gives whether that takes a cut.
---@param self mooncam.Self
---@param frame mooncam.Frame
---@param scene shots.Scene
---@param style shots.Style
---@param stand shots.Stand
---@param afresh boolean
local function set_up(self, frame, scene, style, stand, afresh)
  local state, args = self.state, self.args
  local bodies = best_shot.bodies(frame, stand.centre, stand.distance + scene.gap + 2)
  local last_eye = not state.by and args.cut_from or state.by and not frame.cut and state.view.eye or nil
  local present ---@type number?
  if not afresh then
    local eye = eye_of(scene, stand, state.by)
    local is_new = frame.time < state.picked_at + SHORTEST
    if (is_new or frame.time // CHECK_EVERY == state.checked)
      and best_shot.sees(eye, scene.target, not is_new and bodies or nil) then
      return false
    end
    state.checked = frame.time // CHECK_EVERY
    present = state.worth * worth_of(scene, style, bodies, eye, 0)
    -- With nothing new to see, the answer would be the same.
    if not scene.has_moved and present > 0 and present >= 0.7 * state.score then
      return false
    end
  end

  local sides = state.by and { { state.sign, 1 } } or sides_of(args, scene, frame)
  local chosen ---@type table?
  ---@param departure { by: mooncam.Vec3, worth: number }
  ---@param to_beat number
  local function score(departure, to_beat)
    local most = 0
    for _, option in ipairs(sides) do
      local bar, by = math.max(to_beat, most) * 1.001, departure.by
      if departure.worth * option[2] > bar then
        scene.sign = option[1]
        local hit = mooncam.sweep(scene.from, eye_of(scene, stand, by), CLEARANCE * math.min(scene.scale, 1))
        local room = hit and hit.fraction * 0.97 or 1
        by = by:with(nil, nil, by.z * room)
        local eye, worth = eye_of(scene, stand, by), departure.worth * room ^ 0.7
        local is_cut = not last_eye or makes_a_cut(scene, last_eye, eye)
        local is_move = not is_cut and not afresh and can_move(state.view.eye, eye)
        -- A move takes time, which a shot that shows nothing does not have.
        local share = option[2] * (is_cut and 1 or is_move and (present == 0 and 0.1 or 1) or 0.002)
        local seen = worth * share > bar and worth * worth_of(scene, style, bodies, eye, bar / (worth * share)) or 0
        if seen * share > bar then
          most, chosen = seen * share, { by = by, sign = scene.sign, worth = worth, score = seen, is_move = is_move }
        end
      end
    end
    return most
  end
  best_shot.pick(state, frame.time, present, DEPARTURES, score, { least_time = self.params.least_time })
  if afresh and not chosen then
    chosen = { by = DEPARTURES[1].by, sign = sides[1][1], worth = 1, score = 0 }
  end
  if chosen then
    state.by, state.sign, state.worth, state.score = chosen.by, chosen.sign, chosen.worth, chosen.score
  end
  scene.sign = state.sign
  return chosen and not chosen.is_move or false
end

---@param cam mooncam.Cam
---@param view best_shot.View
---@param focus number
local function show(cam, view, focus)
  cam:place(view.eye)
  cam:turn(view.yaw, view.pitch, 0)
  -- The near plane is drawn in to fit the room that there is, or the guard might push the eye across the line.
  local is_tight = mooncam.sweep(view.eye + cam.forward * CLEARANCE, view.eye, 0.8 * CLEARANCE)
  local reach = 0.75 * (is_tight and OFF_THE_LINE or CLEARANCE)
  local near = reach / math.sqrt(1 + slope_of(view.fov) ^ 2 * (1 + view.aspect ^ 2))
  cam:lens(view.fov, { near = near < USUAL_NEAR and near or nil })
  cam:channel("focus", focus)
end

---@param self mooncam.Self
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param style shots.Style
local function film(self, cam, frame, style)
  local state, letterbox = self.state, self.params.letterbox
  if letterbox > 0 then
    cam:channel("letterbox", letterbox)
  end
  local scene = cast.follow(state, self.args, frame, style.shows_one) --[[@as shots.Scene?]]
  if not scene then
    return show(cam, state.view, state.focus)
  end
  cam:lens(self.params.fov, { focal_length = self.params.focal_length })
  scene.params, scene.aspect, scene.slope = self.params, frame.aspect, slope_of(cam.fov)
  scene.open = math.max(1 - letterbox, LEAST_OPEN)
  scene.sign = SIGNS[self.args.side] or state.sign
  -- Those who pass each other turn the line faster than a camera should follow.
  local is_outrun = math.abs(scene.behind) > MOST_BEHIND and frame.time > state.picked_at + SHORTEST
  if is_outrun then
    scene.yaw = scene.yaw + scene.behind
    state.line, scene.behind = scene.yaw, 0
  end
  -- They are taken to face each other, so that a shot does not change as they turn.
  scene.target.yaw = scene.yaw
  if scene.other then
    scene.other.yaw = scene.yaw + 180
  end

  local is_first, stand = not state.by, style.stand(scene)
  local afresh = is_first or frame.cut or scene.has_jumped or is_outrun or scene.sign ~= state.sign
  if not afresh then
    stand.angle = step_toward(state.stand.angle, stand.angle, SWING_RATE * frame.dt)
    stand.pitch = step_toward(state.stand.pitch, stand.pitch, SWING_RATE * frame.dt)
  end
  state.sign, state.stand = scene.sign, { angle = stand.angle, pitch = stand.pitch }
  local is_cut = set_up(self, frame, scene, style, stand, afresh)
  if is_cut and not is_first and not frame.cut then
    cam:cut()
  end

  local eye = eye_of(scene, stand, mooncam.tween(state.by, is_cut and 0 or MOVE_TIME))
  local framing = style.frame(scene, eye)
  local view = view_of(scene, eye, framing)
  if not is_cut and math.abs(view.fov - state.view.fov) > ZOOM_RATE * frame.dt then
    view = view_of(scene, eye, framing, step_toward(state.view.fov, view.fov, ZOOM_RATE * frame.dt))
  end
  state.view, state.focus = view, (scene.target.head - eye):dot(mooncam.direction(view.yaw, view.pitch))
  show(cam, view, state.focus)
end

---@param self mooncam.Self
---@param _ mooncam.Cam
---@param event mooncam.Event
local function shift(self, _, event)
  local state = self.state
  for _, role in ipairs { "target", "other" } do
    if state[role] then
      state[role].feet = state[role].feet + event.offset
    end
  end
  if state.view then
    state.view.eye = state.view.eye + event.offset
  end
end

---Completes a mode's definition as a shot of a style, with the params and the state that all shots have.
---@param style shots.Style
---@param definition mooncam.ModeDef
---@return mooncam.ModeDef
function shots.mode(style, definition)
  local params = definition.params or {}
  params.focal_length = params.focal_length or { default = 0, min = 0, max = 200,
    help = "On a 36 by 24 mm sensor, mm. Above 0 it replaces `fov`" }
  params.head_room = params.head_room or { default = 0.15, min = 0, max = 0.4,
    help = "Space above the head, as a share of the picture's height. Larger puts the head lower" }
  -- A shot's key sets both the channel and the param of its name.
  params.letterbox = params.letterbox or { default = 0, min = 0, max = 1,
    help = "Share of the picture's height that bars cover. Larger frames the heads lower, to keep them clear" }
  params.least_time = params.least_time or { default = 2, min = 0, max = 20,
    help = "Shortest time between changes of place, s, unless the target is hidden. Larger is calmer" }
  definition.params = params
  definition.args = definition.args or { target = "actor", other = "actor", side = "any", cut_from = "any" }
  definition.blend = definition.blend or { time = 0.8, ease = "in_out", exponent = 2 }
  -- The full guard would pull a shot of others to the subject, and the shot keeps its own target in sight.
  definition.guard = "lens"
  definition.state = {
    target = false, other = false, line = false,
    stand = false, by = false, sign = 1, worth = 1, score = 0, picked_at = 0, looked_at = false, checked = 0,
    view = false, focus = 0,
  }
  definition.on = { origin_shift = shift }
  ---@param self mooncam.Self
  local function update(self, cam, frame)
    film(self, cam, frame, style)
  end
  definition.update = update
  return mooncam.mode(definition)
end

return shots
