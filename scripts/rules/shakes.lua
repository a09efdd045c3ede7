local mooncam = require "mooncam"

return mooncam.rule {
  help = "Starts the stock shakes",
  params = {
    sprint_speed = { default = 0.5, min = 0, max = 10, help = "metres a second above which a sprint shakes" },
    landing_inner = { default = 6, min = 0, max = 100, help = "metres within which a landing is felt in full" },
    landing_outer = { default = 20, min = 0, max = 100, help = "metres beyond which it is not felt" },
    landing_scale = {
      default = { { 0, 0.3 }, { 4.5, 0.6 }, { 12, 1.5 } },
      over = "speed",
      min = 0,
      max = 5,
      help = "by the speed of the fall",
    },
    explosion_inner = { default = 5, min = 0, max = 100, help = "metres within which an explosion is felt in full" },
    explosion_outer = { default = 30, min = 0, max = 200, help = "metres beyond which it is not felt" },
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
