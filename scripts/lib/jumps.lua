-- Holding a camera's height through a jump.
local mooncam = require "mooncam"

local jumps = {}

local LONGEST = 1.5 -- s off the ground, after which it is a climb or a flight and is followed
local CATCH_UP = 5 -- 1/s, with which it rises to a landing that is higher than the take-off
local REACH = 0.45 -- of the eye's distance: the highest jump that stays on screen
local LEAD = 0.08 -- s by which it sets off early after a jump that will go higher, since the height lags
local FOOTING = 0.03 -- m under the feet, within which there is ground

-- Not every game reports a fall, so it also feels for the ground.
---@param subject mooncam.Subject
---@return boolean
local function is_airborne(subject)
  local feet, radius = subject.position, 0.9 * subject.radius
  local from, to = feet:with(nil, feet.y + subject.height / 2), feet:with(nil, feet.y + radius - FOOTING)
  return subject.motion == "fall" or not mooncam.sweep(from, to, radius, { pawns = true })
end

---Lowers the eye by as much as the subject has jumped, and smooths what is left. A fall below the take-off is followed.
---Call it before the boom.
---@param state table the mode's, with the key `jump`, false at first
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param highest number m of a jump that the eye sits out
---@return number ground the height of the take-off, or of the feet once they are below it or have landed
function jumps.hold_height(state, cam, frame, highest)
  local subject, jump = frame.subject, state.jump
  local y = subject.position.y
  if frame.cut or not jump then
    jump = { y = y, flight = 0, held = 0, owed = 0 }
    state.jump = jump
  else
    highest = math.min(highest, REACH * frame.view.eye:distance(subject.pivot))
  end

  local was_airborne, airborne = jump.flight > 0, is_airborne(subject)
  jump.flight = airborne and jump.flight + frame.dt or 0
  jump.owed = mooncam.approach(jump.owed, 0, CATCH_UP, frame.dt)
  if (airborne or was_airborne) and jump.flight <= LONGEST then
    local spare = highest - jump.owed - LEAD * math.max(subject.velocity.y, 0)
    jump.held = mooncam.clamp(jump.held + y - jump.y, 0, math.max(spare, 0))
  end
  if not airborne or jump.flight > LONGEST then
    jump.held, jump.owed = 0, jump.owed + jump.held
  end
  jump.y = y

  cam:place(cam.eye:with(nil, cam.eye.y - jump.held - jump.owed))
  cam:lag_height(frame.cut and { frequency = 0 } or nil)
  return y - jump.held
end

---The handler of `origin_shift` for a mode that holds its height.
---@param self mooncam.Self
---@param event mooncam.Event
function jumps.origin_shift(self, _, event)
  local jump = self.state.jump
  if jump then
    jump.y = jump.y + event.offset.y
  end
end

return jumps
