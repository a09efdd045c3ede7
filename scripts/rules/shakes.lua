local mooncam = require "mooncam"

return mooncam.rule {
  help = "Shakes the view for sprints, landings and explosions",
  params = {
    sprint_speed = { default = 0.5, min = 0, max = 10,
      help = "Speed above which a sprint shakes the view, m/s. Larger needs a faster run" },
    landing_inner = { default = 6, min = 0, max = 100,
      help = "Distance from the eye within which a landing shakes at full strength, m" },
    landing_outer = { default = 20, min = 0, max = 100,
      help = "Distance from the eye beyond which a landing does not shake, m. Larger carries further" },
    landing_scale = { default = { { 0, 0.3 }, { 4.5, 0.6 }, { 12, 1.5 } }, over = "speed", min = 0, max = 5,
      help = "Multiplies a landing's shake, by the speed of the fall in m/s. Larger is stronger" },
    explosion_inner = { default = 5, min = 0, max = 100,
      help = "Distance from the eye within which an explosion shakes at full strength, m" },
    explosion_outer = { default = 30, min = 0, max = 200,
      help = "Distance from the eye beyond which an explosion does not shake, m. Larger carries further" },
  },

  when = { fact = "sprint" },
  update = function(self, director, frame)
    if frame.subject.speed > self.params.sprint_speed then
      director:sustain "sprint"
    end
  end,

  on = {
    landed = function(self, director, event, frame)
      local params = self.params
      director:shake("landing", {
        position = event.position or frame.subject.position,
        inner = params.landing_inner,
        outer = params.landing_outer,
        scale = event.speed and params.landing_scale(math.abs(event.speed)),
      })
    end,

    explosion = function(self, director, event, frame)
      director:shake("explosion", {
        position = event.position or frame.subject.position,
        inner = self.params.explosion_inner,
        outer = self.params.explosion_outer,
        scale = event.strength,
      })
    end,
  },
}
