-- A Spline Dolly at a fixed speed, on the path `track`, with its points' roll, lens and LookAt targets.
local mooncam = require "mooncam"

return mooncam.mode {
  state = { travelled = 0 },
  update = function(self, cam, frame)
    local track = mooncam.marker "track"
    if track then
      self.state.travelled = self.state.travelled + 2 * frame.dt
      local distance = cam:ride(track, self.state.travelled)
      cam:look_at(track:value("aim", distance, frame.subject.chest))
      cam:turn(nil, nil, track:value("roll", distance))
      cam:lens(track:value("fov", distance, 50))
    end
  end,
}
