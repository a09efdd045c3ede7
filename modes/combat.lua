local mooncam = require "mooncam"

local clamp, remap = mooncam.clamp, mooncam.remap
local RETURN = 1 -- m/s at which it comes close again

-- The least turn that shows the enemies, in degrees, and how many metres further back it then has to be.
local function plan(params, cam, frame, enemies)
  local pivot, zoom = frame.subject.pivot, frame.look.zoom
  local shoulder, back = params.right(cam.pitch) * math.min(zoom, 1), params.back(cam.pitch) * zoom
  local slope = params.fill * frame.aspect * math.tan(math.rad(params.fov / 2))
  local edge, left, right, weights = math.atan(slope), 0, 0, {}
  for index, enemy in ipairs(enemies) do
    local to = enemy.chest - pivot
    local bearing = mooncam.wrap(to:angles() - cam.yaw)
    weights[index] = mooncam.sees(pivot, enemy) and remap(to:length(), 0.8 * params.range, params.range, 1, 0) or 0
    -- The screen's edge passes this far from the pivot. No turn helps with an enemy that is right behind.
    local room = (back * slope + (bearing > 0 and -shoulder or shoulder)) * math.cos(edge)
    local over = math.abs(bearing) - math.deg(edge + math.asin(clamp(room / (to:flat():length() + 0.01), -1, 1)))
    over = math.min(over, params.swing) * weights[index] * remap(math.abs(bearing), 130, 170, 1, 0)
    left, right = math.max(left, bearing > 0 and over or 0), math.max(right, bearing > 0 and 0 or over)
  end
  local extra = 0
  for index, enemy in ipairs(enemies) do
    local x, _, z = (enemy.chest - pivot):unrotate(cam.yaw + left - right, cam.pitch):unpack()
    extra = math.max(extra, math.min(math.abs(x - shoulder) / slope + z - back, params.draw_back) * weights[index])
  end
  return left - right, extra
end

-- Eases a turn of the view toward a goal, but holds it while that way is against the player's last turn.
local function give_way(self, frame, key, goal, speed)
  local state = self.state
  if (goal - state[key]) * state.input < 0 then
    speed = remap(state.left_alone - self.params.patience, 0, 0.5, 0, speed)
  end
  state[key] = frame.cut and goal or mooncam.lerp(goal, state[key], math.exp(-speed * frame.dt))
  return state[key]
end

return mooncam.mode {
  help = "Close over the shoulder. To keep enemies on screen it turns a little, and then draws back",
  extends = "follow",
  params = {
    fov = 55,
    back = { { -90, 2.6 }, { 0, 2 }, { 90, 1.8 } },
    drop = 0.15,
    tag = { default = "enemy", help = "The tag of enemies. Until there has been an `enemy`, every pawn is one" },
    range = { default = 10, min = 1, max = 50, help = "Distance within which enemies count, m. Larger heeds more" },
    fill = { default = 0.8, min = 0.2, max = 1,
      help = "Fraction of the screen's width that enemies are kept within. Larger lets them nearer the edge" },
    swing = { default = 15, min = 0, max = 45, help = "Furthest that the view turns for enemies, degrees; 0 is off" },
    draw_back = { default = 3, min = 0, max = 20, help = "Furthest that it draws back for enemies, m; 0 is off" },
    patience = { default = 0.3, min = 0, max = 5,
      help = "Time after the player turns before the view may turn the other way, s. Larger waits longer" },
  },
  state = { swing = 0, wall_turn = 0, extra = 0, input = 0, left_alone = 60, has_met = false },

  update = function(self, cam, frame, inherited)
    local params, state, look = self.params, self.state, frame.look
    state.input = look.delta_yaw ~= 0 and look.delta_yaw or state.input
    state.left_alone = look.delta_yaw ~= 0 and 0 or state.left_alone + frame.dt
    state.has_met = state.has_met or params.tag ~= "enemy" or #mooncam.actors "enemy" > 0
    local turn, extra = plan(params, cam, frame, mooncam.actors(state.has_met and params.tag or "pawn", params.range))

    state.extra = frame.cut and extra or math.max(extra, state.extra - RETURN * frame.dt)
    extra = mooncam.spring(state.extra, frame.cut and 0 or 0.6)
    cam:zoom(clamp(look.zoom + extra / math.max(params.back(cam.pitch), 0.1), 0, 100))
    local yaw = cam.yaw + give_way(self, frame, "swing", mooncam.smooth(turn, frame.cut and 0 or 6), 5)
    cam:turn(yaw)
    inherited(self, cam, frame)
    -- With a wall close behind, follow turns the view too.
    cam:turn(yaw + give_way(self, frame, "wall_turn", mooncam.wrap(cam.yaw - yaw), 30))
  end,
}
