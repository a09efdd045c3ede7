-- Turning the view for a player who leaves the look alone. Angles are degrees, and rates are degrees a second.
local mooncam = require "mooncam"

local clamp, remap, vec3 = mooncam.clamp, mooncam.remap, mooncam.vec3
local steering = {}

local TICK = 1 / 30 -- s between two decisions
local ROUNDING = 1e-5 -- s
local MOST_TICKS = 8 -- in a frame; the rest of a longer one is dropped
local RESPONSE = 8 -- 1/s, with which a rate reaches the one that was decided
local RUN = 3 -- m/s, from which it steers in full
local TILT_SPEED, DIP_SPEED, ESCAPE_SPEED = 1, 1.5, 3 -- 1/s

local CLEARANCE = 0.25 -- m, the radius of what is swept
local TIMES = { 0.2, 0.4, 0.7, 1 } -- s ahead, at which a turn is tried for room
local SWERVES = { 0, 0.12, -0.12, 0.3, -0.3, 0.6, -0.6, 1, -1 } -- of the fastest turn, mildest first
local EFFORT = 0.12 -- the cost of the sharpest swerve, where an arm with no room at all costs 1
local REVERSAL = 0.08 -- the cost of opposing the fastest turn, which keeps it to one way round an obstacle
local CRAMPED = 1.2 -- m of arm, below which the subject fills the picture
local STRAIGHT = 0.2 -- of the stick, across for each forward, within which a run is straight ahead

local STRIDES = { 1, 2, 3 } -- m ahead, at which the ground is tried
local SHALLOW, DEEP = 0.5, 2.5 -- m: a drop counts from the first, and in full from the second

---The arm at the moment of a decision.
---@class steering.Arm
---@field pivot mooncam.Vec3
---@field velocity mooncam.Vec3 of the pivot, level
---@field yaw number
---@field pitch number
---@field length number m
---@field rate number of its yaw
---@field is_straight boolean the stick is held forward

-- A rate after it has eased toward a goal for a time, and how far it has turned meanwhile.
---@generic T: number|mooncam.Vec3
---@param rate T
---@param goal T
---@param time number s
---@return T rate
---@return T turn
local function ease(rate, goal, time)
  local eased = mooncam.approach(rate, goal, RESPONSE, time)
  return eased, goal * time - (eased - rate) / RESPONSE
end

-- The rate of yaw that swings in behind travel. It is 0 for travel toward the camera: the move stick turns with the
-- look, so the subject would circle for ever.
---@param arm steering.Arm
---@param swing number degrees for each metre travelled across the view
---@return number
local function behind_travel(arm, swing)
  local off = mooncam.wrap(arm.velocity:angles() - arm.yaw)
  return swing * arm.velocity:length() * clamp(off / 45, -1, 1) * remap(math.abs(off), 95, 130, 1, 0)
end

-- The fraction of an arm that is clear, once it is moved to `pivot` and turned.
---@param arm steering.Arm
---@param pivot mooncam.Vec3
---@param turn number
---@return number
local function room(arm, pivot, turn)
  local hit = mooncam.sweep(pivot, pivot - mooncam.direction(arm.yaw + turn, arm.pitch) * arm.length, CLEARANCE)
  return hit and hit.fraction or 1
end

-- Where a step ends, if it slides along one wall and stops at the next. Each sweep is thinner than the one that it
-- follows, so that it does not start in contact.
---@param from mooncam.Vec3
---@param step mooncam.Vec3
---@return mooncam.Vec3
local function slide(from, step)
  local hit = mooncam.sweep(from, from + step, CLEARANCE + 0.03)
  if not hit then
    return from + step
  end
  local to = hit.centre + (step * (1 - hit.fraction)):on_plane(hit.normal)
  local second = mooncam.sweep(hit.centre, to, CLEARANCE + 0.02)
  return second and second.centre or to
end

-- The rate of yaw that leaves the most room over the next second. It is `wanted` unless walls get in the way, so
-- running beside one turns nothing.
---@param arm steering.Arm
---@param wanted number
---@param max_rate number
---@return number
local function round_walls(arm, wanted, max_rate)
  local places = {}
  for index, time in ipairs(TIMES) do
    places[index] = slide(places[index - 1] or arm.pivot, arm.velocity * (time - (TIMES[index - 1] or 0)))
  end
  local best, least = 0, math.huge
  for _, swerve in ipairs(SWERVES) do
    if EFFORT * math.abs(swerve) >= least then
      break
    end
    local rate = clamp(wanted + swerve * max_rate, -max_rate, max_rate)
    local cost = EFFORT * math.abs(swerve) + (swerve * arm.rate < 0 and REVERSAL * math.abs(arm.rate) / max_rate or 0)
    for index, time in ipairs(TIMES) do
      if cost < least then
        local _, turn = ease(arm.rate, rate, time)
        cost = cost + (1 - room(arm, places[index], turn)) ^ 2 / #TIMES
      end
    end
    if cost < least then
      best, least = rate, cost
    end
  end
  return best
end

-- The least turn that gets away from a wall close behind. It is 0 with no such wall, and with no way out.
---@param arm steering.Arm
---@return number
local function way_out(arm)
  local needed = math.min(CRAMPED / arm.length, 1)
  if room(arm, arm.pivot, 0) >= needed then
    return 0
  end
  for size = 20, 180, 20 do
    for _, turn in ipairs(arm.rate < 0 and { -size, size } or { size, -size }) do
      if room(arm, arm.pivot, turn) >= math.min(1.5 * needed, 1) then
        return turn
      end
    end
  end
  return 0
end

-- How much the ground falls away in the next few strides, from 0 to 1. What is beyond a wall does not count.
---@param arm steering.Arm
---@param ground number the height that the subject stands at
---@return number
local function drop_ahead(arm, ground)
  local ahead = mooncam.direction(arm.yaw)
  local wall = mooncam.sweep(arm.pivot, arm.pivot + ahead * STRIDES[#STRIDES], CLEARANCE + 0.02)
  local drop = 0
  for _, stride in ipairs(STRIDES) do
    local above = arm.pivot + ahead * math.min(stride, wall and wall.distance or stride)
    local hit = mooncam.sweep(above, above:with(nil, ground - DEEP), CLEARANCE)
    drop = drop + (hit and remap(ground - hit.point.y, SHALLOW, DEEP, 0, 1) or 1)
  end
  return drop / #STRIDES
end

-- Whether the subject is running straight out from what is behind it, as from the floor at the foot of a wall that it
-- walks up. That makes room by itself, and a turn would only bend the run.
---@param arm steering.Arm
---@return boolean
local function is_pulling_clear(arm)
  if not arm.is_straight then
    return false
  end
  local ahead = slide(arm.pivot, mooncam.direction(arm.yaw) * CRAMPED)
  return (room(arm, ahead, 0) - room(arm, arm.pivot, 0)) * arm.length > CRAMPED / 4
end

-- The rates to head for: of the look's yaw, of its pitch, and of the dip.
---@param arm steering.Arm
---@param params table
---@param moving number from 0 to 1
---@param dip_error number
---@return mooncam.Vec3
local function decide(arm, params, moving, dip_error)
  local yaw = behind_travel(arm, params.swing)
  if not is_pulling_clear(arm) then
    local escape = ESCAPE_SPEED * way_out(arm)
    yaw = (escape ~= 0 or moving == 0) and escape or moving * round_walls(arm, yaw, params.max_rate)
  end
  yaw = clamp(yaw, -params.max_rate, params.max_rate)
  return vec3(yaw, TILT_SPEED * moving * (params.tilt - arm.pitch), DIP_SPEED * dip_error)
end

---Steers the look in behind travel and round walls, and dips the view at a drop, unless the player has lately turned
---the look. It decides on a fixed clock and eases exactly in between, so it is the same at any frame rate.
---@param state table the mode's, with the key `steering`, false at first
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param params table with `distance`, `tilt`, `dip`, `swing`, `max_rate` and `patience`, as `platformer` has them
---@param ground number the height of the subject's feet, less that of a jump
function steering.steer(state, cam, frame, params, ground)
  state.steering = state.steering or { rate = vec3(), goal = vec3(), due = TICK, wait = 0, dip = 0 }
  local memory, subject, look, move = state.steering, frame.subject, frame.look, frame.move
  if look.delta_yaw ~= 0 or look.delta_pitch ~= 0 then
    memory.wait, memory.rate, memory.goal = params.patience, vec3(), vec3()
  end
  -- A subject that pushes against a wall is on the move too.
  local moving = math.min(math.max(subject.speed / RUN, math.abs(move.right), math.abs(move.forward)), 1)
  local pivot = subject.pivot:lerp(subject.chest, 0.6)
  local arm = { pivot = pivot, velocity = subject.velocity:flat(), yaw = look.yaw, pitch = look.pitch, rate = 0 }
  arm.length, arm.is_straight = params.distance * look.zoom, math.abs(move.right) < STRAIGHT * move.forward

  local left = math.min(frame.dt, MOST_TICKS * TICK)
  if frame.cut then
    arm.yaw = arm.yaw + (memory.wait > 0 and 0 or way_out(arm))
    memory.dip = params.dip * drop_ahead(arm, ground)
    memory.goal = memory.wait > 0 and vec3() or decide(arm, params, moving, 0)
    memory.rate, memory.due, left = memory.goal, TICK, 0
  end
  while left > ROUNDING do
    local step = math.min(left, memory.due)
    local rate, turn = ease(memory.rate, memory.goal, step)
    arm.yaw, arm.pitch, memory.dip = arm.yaw + turn.x, arm.pitch + turn.y, memory.dip + turn.z
    memory.rate, memory.due, left = rate, memory.due - step, left - step
    if memory.due <= ROUNDING then
      memory.due, memory.wait = memory.due + TICK, memory.wait - moving * TICK
      if memory.wait <= ROUNDING then
        arm.pivot, arm.rate, memory.wait = pivot - arm.velocity * left, rate.x, 0
        memory.goal = decide(arm, params, moving, params.dip * drop_ahead(arm, ground) - memory.dip)
      end
    end
  end

  cam:nudge(arm.yaw - look.yaw, arm.pitch - look.pitch)
  cam:turn(nil, math.max(cam.pitch - memory.dip, -89))
end

return steering
