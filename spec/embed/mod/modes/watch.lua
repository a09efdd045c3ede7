local mooncam = require "mooncam"

return mooncam.mode {
  params = { rate = { default = 20.5 }, aside = { default = { 0.5, 1, 0 } } },
  update = function(self, cam, frame)
    cam:place(frame.subject.pivot + self.args.offset)
    cam:lag(6)
    cam:turn(frame.subject.yaw + self.params.rate * frame.time, -15)
    cam:boom(0, 0, self.args.back)
    cam:channel("focus", self.args.back)
    cam:retract()
  end,
}
