local enemies = require "enemies"
local mooncam = require "mooncam"

local RETURN = 1 -- m/s at which it comes close again

return mooncam.mode {
  help = "Close over the shoulder. To keep enemies on screen it turns a little, and then draws back",
  extends = "follow",
  params = {
    fov = 55,
    back = { { -90, 2.6 }, { 0, 2 }, { 90, 1.8 } },
    drop = 0.15,
    turn = 0, -- follow's turn by a wall may go against the player's, so the lens widens there instead
    tag = { default = "enemy", help = "The tag of enemies. Until there has been an `enemy`, every pawn is one" },
    range = { default = 10, min = 1, max = 50, help = "Distance within which enemies count, m. Larger heeds more" },
    fill = { default = 0.8, min = 0.2, max = 1,
      help = "Fraction of the screen's width that enemies are kept within. Larger lets them nearer the edge" },
    max_turn = { default = 15, min = 0, max = 45,
      help = "Furthest that the view turns for enemies, degrees; 0 is off" },
    draw_back = { default = 3, min = 0, max = 20, help = "Furthest that it draws back for enemies, m; 0 is off" },
    widen = { default = 15, min = 0, max = 45, help = "Field of view added with a wall close behind, degrees" },
    patience = { default = 0.3, min = 0, max = 5,
      help = "Time after the player turns before the view may turn the other way, s. Larger waits longer" },
  },
  state = { swing = 0, extra = 0, input = 0, left_alone = 60, has_met = false },

  update = function(self, cam, frame, inherited)
    local params, state, look = self.params, self.state, frame.look
    local tag = self.args.tag or params.tag
    state.has_met = state.has_met or tag ~= "enemy" or #mooncam.actors "enemy" > 0
    local turn, extra = enemies.plan(cam, frame, mooncam.actors(state.has_met and tag or "pawn", params.range), params)

    -- Turn the view and never the look, and hold still rather than go against the player's last turn.
    state.input = look.delta_yaw ~= 0 and look.delta_yaw or state.input
    state.left_alone = look.delta_yaw ~= 0 and 0 or state.left_alone + frame.dt
    turn = mooncam.smooth(turn, frame.cut and 0 or 6)
    local is_against = (turn - state.swing) * state.input < 0
    local speed = is_against and mooncam.remap(state.left_alone - params.patience, 0, 0.5, 0, 5) or 5
    state.swing = frame.cut and turn or mooncam.lerp(turn, state.swing, math.exp(-speed * frame.dt))
    cam:turn(cam.yaw + state.swing)

    state.extra = frame.cut and extra or math.max(extra, state.extra - RETURN * frame.dt)
    extra = mooncam.spring(state.extra, frame.cut and 0 or 0.6)
    cam:zoom(mooncam.clamp(look.zoom + extra / math.max(params.back(cam.pitch), 0.1), 0, 100))
    inherited(self, cam, frame)

    local widening = cam.kept < 0.99 and mooncam.remap(cam.eye:distance(cam.pivot), 1.5, 0.8, 0, params.widen) or 0
    cam:lens(cam.fov + mooncam.spring(widening, frame.cut and 0 or 1.5))
  end,
}
