-- Where the stick's forward points in a mode whose view does not follow the look.
local mooncam = require "mooncam"

local stick = {}

local DEAD_ZONE = 0.1 -- of a full push
local SLACK = 30 -- degrees that a held stick may turn and still count as the same push
local STILL = 0.01 -- m/s

---Points the stick's forward along the view, so call it once the view is turned. A stick that was already held when the
---mode took over keeps its way until it is let go or turned; or else a change of camera could send the player back.
---@param state table the mode's, with the keys `move_yaw` and `held_stick`, both false at first
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@return number? yaw the movement yaw, while the stick is pushed
function stick.follow_view(state, cam, frame)
  local move = frame.move
  local push = mooncam.vec3(move.right, 0, -move.forward)
  local is_pushed = push:length() >= DEAD_ZONE
  -- A subject at rest, as after a spawn, has no way to keep.
  local is_moving = frame.subject.velocity:length() > STILL
  -- Asking whose yaw the last frame had also notices a mode that comes back before it has blended out.
  local takes_over = not state.move_yaw or math.abs((move.yaw - state.move_yaw + 180) % 360 - 180) > 1e-3

  if not is_pushed or frame.cut and not is_moving then
    state.held_stick = false
  elseif takes_over then
    state.held_stick = is_moving and push
  elseif state.held_stick and push:angle(state.held_stick) > SLACK then
    state.held_stick = false
  end
  state.move_yaw = state.held_stick and move.yaw or cam.yaw
  cam:hold_move_yaw(state.move_yaw)
  return is_pushed and state.move_yaw or nil
end

return stick
