local framing = require "framing"
local mooncam = require "mooncam"
local targets = require "targets"

return mooncam.mode {
  help = "Circles the subject, or args.actor, as the player looks; left alone, it turns by itself",
  args = { actor = "actor" },
  params = {
    fov = { default = 45, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    distance = { default = { { -80, 7 }, { -20, 5 }, { 30, 2.5 } }, over = "pitch", min = 0.5, max = 50,
      help = "Distance from the subject's chest, m, by pitch in degrees. Larger is further away" },
    lag = { default = 8, min = 0, max = 60,
      help = "How quickly it catches up with the subject, 1/s. Larger is tighter; 0 is no lag" },
    patience = { default = 5, min = 0, max = 60,
      help = "Time without movement or look input before it turns by itself, s. Larger waits longer" },
    rate = { default = 12, min = -90, max = 90,
      help = "Speed at which it turns by itself, degrees/s. Positive turns the view to the left" },
  },
  state = { still = 0, offset = false },

  update = function(self, cam, frame)
    local params, state, look = self.params, self.state, frame.look
    local is_busy = look.delta_yaw ~= 0 or look.delta_pitch ~= 0 or frame.subject.speed > 0.1
    state.still = is_busy and 0 or state.still + frame.dt
    cam:nudge(params.rate * mooncam.clamp(state.still - params.patience, 0, frame.dt))

    local centre = mooncam.actor(self.args.actor) or frame.subject
    local distance = params.distance(cam.pitch) * look.zoom
    local to_edge = framing.to_edge(distance, params.fov, math.min(frame.aspect, 1))
    cam:place(centre)
    cam:place(centre.chest)
    targets.lag(state, cam, frame, centre, params.lag, 0.8 * to_edge)
    cam:boom(0, 0, params.distance)
    cam:lens(params.fov)
    cam:channel("focus", distance)
    cam:glide()
  end,
}
