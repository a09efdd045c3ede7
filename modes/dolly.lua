local cast = require "cast"
local mooncam = require "mooncam"
local rails = require "rails"
local targets = require "targets"

local FAR, NEAR, PITCH = 6, 3, -8 -- m, m and degrees of the push in

-- The yaw with the most room behind it, by choice one from which the actor's face shows.
---@param actor mooncam.Actor|mooncam.Subject
local function clearest_yaw(actor)
  return actor.yaw + targets.cheapest({ 150, -150, 110, -110, 180, 70, -70, 30, -30, 0 }, function(turn)
    local hit = mooncam.sweep(actor.pivot, actor.pivot - mooncam.direction(actor.yaw + turn, PITCH) * FAR, 0.3)
    return hit and math.floor(8 * (1 - hit.fraction)) + 1 or 0
  end)
end

return mooncam.mode {
  help = "A shot that travels args.path in its time and looks at args.target. With no path it pushes in on the target",
  blend = { time = 1, ease = "in_out", exponent = 2 },
  guard = "lens",
  args = { path = "path", target = "place" },
  params = {
    fov = { default = 45, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    focal_length = { default = 0, min = 0, max = 600, help = "On a 36 by 24 mm sensor, mm. Above 0 it replaces `fov`" },
    from = { default = 0, min = 0, max = 1, help = "Where it starts, as a share of the way. Larger is further along" },
    to = { default = 1, min = 0, max = 1, help = "Where it stops, as a share of the way. Larger is further along" },
    ease = { default = "smoothstep", choices = { "smoothstep", "linear", "in", "out" },
      help = "How it gets under way" },
    time = { default = 6, min = 0.1, max = 600, help = "Time that it takes outside a timed shot, s. Larger is slower" },
  },
  state = { yaw = false, at = false },

  update = function(self, cam, frame)
    local params, args = self.params, self.args
    local progress = mooncam.ease(params.ease, math.min(frame.shot_time / (frame.shot_duration or params.time), 1), 2)
    local share = mooncam.lerp(params.from, params.to, progress)
    local actor = cast.find(args.target, frame)
    local marker = not actor and type(args.target) == "string" and mooncam.marker(args.target)
    local aim = actor and actor.chest:lerp(actor.pivot, 0.5) or marker and marker.position
    local path = mooncam.marker(args.path)
    cam:lens(params.fov, { focal_length = params.focal_length })
    if path and path.kind == "path" then
      local at = cam:ride(path, share * path.length)
      local _, ahead = path:point(at)
      if self.state.at and math.abs(at - self.state.at) < 2 and mooncam.sweep((path:point(self.state.at)), cam.eye) then
        mooncam.warn(("the level's path '%s' takes a dolly through something solid"):format(path.name))
      end
      self.state.at = at
      aim = rails.value(path, "aim", at, aim or cam.eye + ahead * 10)
      cam:lens(rails.value(path, "fov", at, cam.fov))
      cam:look_at(aim)
      cam:turn(nil, nil, rails.value(path, "roll", at, 0))
    else
      actor = actor or frame.subject
      self.state.yaw = not frame.cut and self.state.yaw or clearest_yaw(actor)
      aim = actor.chest:lerp(actor.pivot, 0.5)
      cam:place(actor)
      cam:turn(self.state.yaw, PITCH, 0)
      cam:boom(0, aim.y - cam.eye.y, mooncam.lerp(FAR, NEAR, (args.target or frame.shot_duration) and share or 0))
      cam:foresee { spread = 0 } -- nobody turns this view
      cam:glide()
    end
    cam:channel("focus", math.max((aim - cam.eye):dot(cam.forward), 0))
  end,
}
