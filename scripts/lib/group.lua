-- Framing several things at once, by turning, moving and zooming within limits. See docs/groups.md.
local mooncam = require "mooncam"

local group = {}

local vec3, clamp = mooncam.vec3, mooncam.clamp
local abs, atan, max, min, sqrt, huge = math.abs, math.atan, math.max, math.min, math.sqrt, math.huge

local TURN_RATE = 180 -- degrees/s
local ZOOM_RATE = 1 -- the most that the logarithm of the picture's size changes in a second
local NEAREST = 0.3 -- metres ahead of the eye at which a dolly keeps every member
local WIDEST = math.rad(85) -- from the view's axis to its edge
local SLOW_TURN = 20 -- degrees/s
local FAR = 1e6 -- for math.huge, which the maths calls refuse
local BOUNDS_COLOUR = 0xB39DDB

---One with neither an actor nor a position is left out, as when `mooncam.actor` finds that it has gone.
---@class group.Member
---@field actor? mooncam.Actor|mooncam.Subject counts from head to foot
---@field position? mooncam.Vec3 in place of `actor`
---@field weight? number 1 by default. One lighter than the heaviest is drawn toward the group's middle, and 0 is out
---@field radius? number metres to keep in view round it; by default the actor's own, or 0

---Each means of framing is used only if its limit is given, and in this order.
---@class group.Options
---@field turn? number how far the view may turn, degrees; 180 is all the way round
---@field move? number how far the eye may move across the view, m
---@field dolly? number[] the least and the most that the eye moves back, m; negative is forward
---@field zoom? number[] the least and the most field of view, degrees, or height of an orthographic lens, m
---@field fill? number the fraction of the screen that the group may fill; 0.8 by default
---@field speed? number how quickly the framing follows a change, 1/s; 6 by default, and 0 is no lag
---@field max_speed? number the fastest that the framing moves the eye, m/s; 10 by default

---@alias group.Ball { centre: mooncam.Vec3, radius: number }

---What is added to the mode's view: an offset along its axes, yaw and pitch in x and y, and a factor on its picture.
---@alias group.Framing { eye: mooncam.Vec3, turn: mooncam.Vec3, scale: number }

---The half width and half height that the group may fill: `base` at the eye, and `slope` more for each metre ahead.
---@alias group.Window { base: mooncam.Vec3, slope: mooncam.Vec3 }

-- The least value of each option. That of a range is in a list.
local LEAST = { turn = 0, move = 0, dolly = { -huge }, zoom = { 0.001 }, fill = 0.01, speed = 0, max_speed = 0 }
local MEMBER_KEYS = { actor = true, position = true, weight = true, radius = true }

---@param value any
---@param least number
local function is_at_least(value, least)
  return type(value) == "number" and value >= least
end

---@param state any
---@param cam any
---@param frame any
---@param members any
---@param options any
local function check(state, cam, frame, members, options)
  if not (type(state) == "table" and pcall(function() return cam.orthographic + frame.aspect end)) then
    error("group.frame's first three arguments must be a table for its state, cam and frame", 3)
  elseif type(members) ~= "table" or type(next(members)) == "string" or type(options) ~= "table" then
    error("group.frame needs a list of members and then a table of options, such as { move = 10 }", 3)
  end
  for key, value in pairs(options) do
    local least = LEAST[key]
    if not least then
      error(("group.frame has no option '%s', only turn, move, dolly, zoom, fill, speed, max_speed"):format(key), 3)
    elseif type(least) == "number" and not is_at_least(value, least) then
      error(("group.frame's %s must be a number of %g or more"):format(key, least), 3)
    elseif type(least) == "table"
      and not (type(value) == "table" and is_at_least(value[1], least[1]) and is_at_least(value[2], value[1])) then
      error(("group.frame's %s must be { least, most }%s"):format(key, key == "zoom" and ", above 0" or ""), 3)
    end
  end
end

-- Where a member is, if anywhere, and its own radius. It raises an error for what is neither an actor nor a place.
---@param member group.Member
local function locate(member)
  if member.actor then
    return member.actor.position, max(member.actor.radius, 0)
  end
  return member.position and vec3() + member.position, 0
end

-- The members that have weight, each with all its fields; their weighted mean; and the greatest weight.
---@param members (group.Member|mooncam.Actor|mooncam.Subject)[]
local function weigh(members)
  local list, sum, total, heaviest = {}, vec3(), 0, 0
  for index = 1, #members do
    local member = members[index]
    member = type(member) == "table" and member or { actor = member }
    for key in pairs(member) do
      if not MEMBER_KEYS[key] then
        error(("group.frame's member %d has the key '%s', not actor, position, weight or radius"):format(index, key), 3)
      end
    end
    local actor, weight = member.actor, member.weight or 1
    local is_known, position, own_radius = pcall(locate, member)
    local radius = member.radius or own_radius
    if not is_known then
      error(("group.frame's member %d must be the subject, an actor or { position = a vec3 }"):format(index), 3)
    elseif not (is_at_least(weight, 0) and is_at_least(radius, 0) and weight + radius < huge) then
      error(("group.frame's member %d needs a finite weight and radius of 0 or more"):format(index), 3)
    elseif position and weight > 0 then
      list[#list + 1] = { actor = actor, position = position, weight = weight, radius = radius }
      -- Summed from the first, to keep precision far from the origin.
      sum, total = sum + (position - list[1].position) * weight, total + weight
      heaviest = weight > heaviest and weight or heaviest
    end
  end
  return list, list[1] and list[1].position + sum / total, heaviest
end

-- A ball for each point, and for each end of an actor's capsule. Also gives how many are the first member's.
---@param list group.Member[]
---@param middle mooncam.Vec3
---@param heaviest number
---@return group.Ball[], integer
local function balls_of(list, middle, heaviest)
  local balls = {}
  for _, member in ipairs(list) do
    local actor, feet, share = member.actor, member.position, member.weight / heaviest
    local ends = { feet }
    if actor then
      local up = (actor.pivot - feet):normalized()
      ends = { feet + up * actor.radius, feet + up * (actor.height - actor.radius) }
    end
    for _, centre in ipairs(ends) do
      balls[#balls + 1] = { centre = middle:lerp(centre, share), radius = member.radius * share }
    end
  end
  return balls, list[1].actor and 2 or 1
end

---@param balls group.Ball[]
local function draw_bounds(balls)
  local left, bottom, front, right, top, back = huge, huge, huge, -huge, -huge, -huge
  for _, ball in ipairs(balls) do
    local radius, x, y, z = ball.radius, ball.centre:unpack()
    left, bottom, front = min(left, x - radius), min(bottom, y - radius), min(front, z - radius)
    right, top, back = max(right, x + radius), max(top, y + radius), max(back, z + radius)
  end
  local corner = vec3(left, bottom, front)
  local ring = { corner, corner:with(right), corner:with(right, nil, back), corner:with(nil, nil, back) }
  for index, from in ipairs(ring) do
    local to = ring[index % 4 + 1]
    mooncam.draw_line(from, to, BOUNDS_COLOUR)
    mooncam.draw_line(from, from:with(nil, top), BOUNDS_COLOUR)
    mooncam.draw_line(from:with(nil, top), to:with(nil, top), BOUNDS_COLOUR)
  end
end

-- The same balls along the right, up and back of a view from `cam`'s eye.
---@param balls group.Ball[]
---@param cam mooncam.Cam
---@param yaw number
---@param pitch number
---@return group.Ball[]
local function seen_from(balls, cam, yaw, pitch)
  local seen, eye, roll = {}, cam.eye, cam.roll
  for index, ball in ipairs(balls) do
    seen[index] = { centre = (ball.centre - eye):unrotate(yaw, pitch, roll), radius = ball.radius }
  end
  return seen
end

-- How far the balls reach to the right and up, and to the left and down, as angles from an eye, in radians.
---@param seen group.Ball[]
---@param eye mooncam.Vec3
local function angles_of(seen, eye)
  local right, top, left, bottom = -huge, -huge, -huge, -huge
  for _, ball in ipairs(seen) do
    local radius, x, y, z = ball.radius, (ball.centre - eye):unpack()
    local across, wide = atan(x, -z), atan(radius, sqrt(max(x * x + z * z - radius * radius, 0)))
    local upward, high = atan(y, -z), atan(radius, sqrt(max(y * y + z * z - radius * radius, 0)))
    right, left = max(right, wide + across), max(left, wide - across)
    top, bottom = max(top, high + upward), max(bottom, high - upward)
  end
  return vec3(right, top, 0), vec3(left, bottom, 0)
end

-- The same in metres, where the planes that touch them at a slope pass the eye. Also how far back they reach.
---@param seen group.Ball[]
---@param count integer
---@param slope mooncam.Vec3
local function sides_of(seen, count, slope)
  local right, top, left, bottom, back = -huge, -huge, -huge, -huge, -huge
  local slope_x, slope_y = slope:unpack()
  local slant_x, slant_y = sqrt(1 + slope_x ^ 2), sqrt(1 + slope_y ^ 2)
  for index = 1, count do
    local radius, x, y, z = seen[index].radius, seen[index].centre:unpack()
    local wide, high = slope_x * z + slant_x * radius, slope_y * z + slant_y * radius
    right, left, back = max(right, wide + x), max(left, wide - x), max(back, z + radius)
    top, bottom = max(top, high + y), max(bottom, high - y)
  end
  return vec3(right, top, 0), vec3(left, bottom, 0), back
end

-- The turn from `cam`'s rotation that centres the group, as yaw and pitch in x and y.
---@param cam mooncam.Cam
---@param balls group.Ball[]
---@param middle mooncam.Vec3
---@param window group.Window
local function centring_turn(cam, balls, middle, window)
  local toward = middle - cam.eye
  local yaw, pitch = toward:angles()
  local seen = seen_from(balls, cam, yaw, pitch)
  local aim
  if window.slope.y > 0 then
    local high, low = angles_of(seen, vec3())
    aim = vec3(math.tan((high.x - low.x) / 2), math.tan((high.y - low.y) / 2), -1)
  else
    local high, low = sides_of(seen, #seen, window.slope)
    aim = ((high - low) / 2):with(nil, nil, -toward:length())
  end
  yaw, pitch = aim:rotate(yaw, pitch, cam.roll):angles()
  return vec3(mooncam.wrap(yaw - cam.yaw), pitch - cam.pitch, 0)
end

-- How much larger the window has to be to hold the balls from an eye.
---@param seen group.Ball[]
---@param eye mooncam.Vec3
---@param window group.Window
local function scale_to_hold(seen, eye, window)
  if window.slope.y > 0 then
    local high, low = angles_of(seen, eye)
    local wide, tall = min(max(high.x, low.x), WIDEST), min(max(high.y, low.y), WIDEST)
    return max(math.tan(wide) / window.slope.x, math.tan(tall) / window.slope.y)
  end
  local high, low = sides_of(seen, #seen, window.slope)
  return max(max(high.x - eye.x, low.x + eye.x) / window.base.x, max(high.y - eye.y, low.y + eye.y) / window.base.y)
end

-- The eye, within its limits, at which the balls are centred in the window and just fill it.
---@param seen group.Ball[]
---@param window group.Window
---@param move number
---@param dolly number[]
local function fitting_eye(seen, window, move, dolly)
  local high, low, back = sides_of(seen, #seen, window.slope)
  local eye = ((high - low) / 2):limit(move)
  back = back + NEAREST
  if window.slope.y > 0 then
    back = max(back, max(high.x - eye.x, low.x + eye.x) / window.slope.x)
    back = max(back, max(high.y - eye.y, low.y + eye.y) / window.slope.y)
  else
    back = max(back, 0) -- coming nearer shows an orthographic lens no less
  end
  return eye:with(nil, nil, clamp(back, dolly[1], dolly[2]))
end

-- The least move across the view that brings the first `count` balls into the window.
---@param seen group.Ball[]
---@param count integer
---@param eye mooncam.Vec3
---@param window group.Window
local function overhang(seen, count, eye, window)
  local high, low = sides_of(seen, count, window.slope)
  local half = window.base + window.slope * eye.z
  high, low = high - eye - half, low + eye - half
  local function along(axis)
    local is_too_large = high[axis] + low[axis] > 0
    return is_too_large and (high[axis] - low[axis]) / 2 or max(high[axis], 0) - max(low[axis], 0)
  end
  return vec3(along "x", along "y", 0)
end

-- The turn, the eye and the lens's scale that frame the balls, of which the first `count` matter most.
---@param cam mooncam.Cam
---@param balls group.Ball[]
---@param count integer
---@param middle mooncam.Vec3
---@param window group.Window
---@param limits { turn: number, move: number, dolly: number[], scale: number[] }
local function solve(cam, balls, count, middle, window, limits)
  local function within_limit(turn)
    return vec3(clamp(turn.x, -limits.turn, limits.turn), clamp(turn.y, -limits.turn, limits.turn), 0)
  end
  local turn = limits.turn > 0 and within_limit(centring_turn(cam, balls, middle, window)) or vec3()
  local seen = seen_from(balls, cam, cam.yaw + turn.x, cam.pitch + turn.y)
  local eye = fitting_eye(seen, window, limits.move, limits.dolly)
  local least, most = limits.scale[1], limits.scale[2]
  local scale = least < most and clamp(scale_to_hold(seen, eye, window), least, most) or least

  -- Where there is no room for all, move and then turn back toward the first.
  window = { base = window.base * scale, slope = window.slope * scale }
  eye = (eye + overhang(seen, count, eye, window)):with(nil, nil, 0):limit(limits.move):with(nil, nil, eye.z)
  local yaw, pitch = seen[1].centre:angles()
  local yaw_inside, pitch_inside = (seen[1].centre - overhang(seen, count, eye, window)):angles()
  return within_limit(turn + vec3(mooncam.wrap(yaw - yaw_inside), pitch - pitch_inside, 0)), eye, scale
end

-- Of a lens, at a depth of 1 m.
---@param lens number a field of view, or an orthographic height
---@param is_flat boolean
local function half_height(lens, is_flat)
  return is_flat and min(lens, FAR) / 2 or math.tan(math.rad(min(max(lens, 1), 170) / 2))
end

-- The share of a way that a step covers.
---@param way number
---@param step number
local function share_of(way, step)
  return way > step and step / way or 1
end

-- Takes the framing a step toward a goal that may jump. All of its means arrive together, at the pace of the slowest,
-- so that what is in view at both ends is in view on the way.
---@param now group.Framing
---@param goal group.Framing
---@param step number the most that the eye moves, m
---@param dt number
---@param gain number how many times as far away the first member will be
local function advance(now, goal, step, dt, gain)
  local change = goal.scale - now.scale
  local zoom_step = now.scale * abs(math.exp((change > 0 and ZOOM_RATE or -ZOOM_RATE) * dt) - 1)
  local aimed = min(share_of(now.turn:distance(goal.turn), TURN_RATE * dt), share_of(abs(change), zoom_step))
  -- A metre counts for more of the picture from nearby, and the turn and the zoom keep pace with the picture.
  local moved = min(share_of(now.eye:distance(goal.eye), step), aimed / (aimed + (1 - aimed) * gain))
  aimed = moved * gain / (1 - moved + moved * gain)
  now.eye, now.turn = now.eye:lerp(goal.eye, moved), now.turn:lerp(goal.turn, aimed)
  now.scale = now.scale + change * aimed
end

-- Changes the view by a framing that follows the goal at a bounded rate, and is damped to start and stop gently.
---@param now table a group.Framing, and the mode's own last `rotation` unless it starts afresh
---@param goal group.Framing
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param first mooncam.Vec3? the first member along `cam`'s axes, when its distance matters
---@param options group.Options
---@return number scale
local function follow(now, goal, cam, frame, first, options)
  local speed = now.rotation and (options.speed or 6) or 0
  local own_turn = cam.rotation:angle(now.rotation or cam.rotation)
  -- A group looks different from another side. While the mode itself turns, the eye hurries, and comes no nearer.
  if own_turn > SLOW_TURN * frame.dt and speed > 0 then
    goal.eye, speed = goal.eye:with(nil, nil, max(goal.eye.z, now.eye.z)), 1.5 * speed
  end
  if (options.turn or 0) >= 180 then
    goal.turn = goal.turn:with(now.turn.x + mooncam.wrap(goal.turn.x - now.turn.x))
  end
  local step = min(options.max_speed or 10, FAR) * frame.dt + math.rad(own_turn) * now.eye:length()
  local gain = first and max(first:distance(goal.eye), NEAREST) / max(first:distance(now.eye), NEAREST) or 1
  advance(now, goal, step, frame.dt, gain)
  now.rotation = cam.rotation

  local turn = mooncam.smooth(now.turn, speed)
  cam:zoom(1)
  cam:boom(mooncam.smooth(now.eye, speed))
  cam:turn(cam.yaw + turn.x, cam.pitch + turn.y)
  return mooncam.smooth(now.scale, speed)
end

---Changes the view built so far to frame a group. Where the limits leave no room for all, it favours the first member.
---Call it after `cam:lens` and before an arm. The wheel's zoom does not reach it, or the booms after it.
---@param state table where it keeps the key `group`, such as `self.state`
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param members (group.Member|mooncam.Actor|mooncam.Subject)[] 1,000 fit in a call's budget, and 5,000 do not
---@param options group.Options
function group.frame(state, cam, frame, members, options)
  check(state, cam, frame, members, options)
  local is_flat, zoom, dolly = cam.orthographic > 0, options.zoom, options.dolly or { 0, 0 }
  local size = half_height(is_flat and cam.orthographic or cam.fov, is_flat)
  local limits = {
    turn = min(options.turn or 0, 180),
    move = min(options.move or 0, FAR),
    dolly = { max(dolly[1], -FAR), min(dolly[2], FAR) },
    scale = zoom and { half_height(zoom[1], is_flat) / size, half_height(zoom[2], is_flat) / size } or { 1, 1 },
  }

  local turn, eye = vec3(), vec3(0, 0, clamp(0, limits.dolly[1], limits.dolly[2]))
  local scale = clamp(1, limits.scale[1], limits.scale[2])
  local list, middle, heaviest = weigh(members)
  local first
  if middle then
    local balls, first_count = balls_of(list, middle, heaviest)
    local half = vec3(frame.aspect, 1, 0) * (size * (options.fill or 0.8))
    local window = { base = is_flat and half or vec3(), slope = is_flat and vec3() or half }
    turn, eye, scale = solve(cam, balls, first_count, middle, window, limits)
    first = not is_flat and (balls[1].centre - cam.eye):unrotate(cam.yaw, cam.pitch, cam.roll) or nil
    draw_bounds(balls)
  end

  -- The eye is followed in the axes from before the turn, so that a turn does not swing it.
  eye = eye:rotate(cam.yaw + turn.x, cam.pitch + turn.y, cam.roll):unrotate(cam.yaw, cam.pitch, cam.roll)
  local goal = { eye = eye, turn = turn, scale = scale }
  state.group = not frame.cut and state.group or goal
  size = size * follow(state.group, goal, cam, frame, first, options)
  if zoom then
    cam:lens(not is_flat and 2 * math.deg(atan(size)) or nil, { orthographic = is_flat and 2 * size or 0 })
  end
end

return group
