local mooncam = require "mooncam"

return mooncam.mode {
  help = "Over the shoulder, with feelers that ease the eye in ahead of walls",
  blend = { time = 0.5 },
  params = {
    fov = { default = 50.5, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    -- Each offset is a number, or a curve of { pitch, metres } keys.
    right = { default = 0.6, over = "pitch", min = -10, max = 10,
      help = "Shoulder offset, m, by pitch in degrees. Larger is further right; negative is the left shoulder" },
    up = { default = { { -90, 0.6 }, { 0, -0.1 } }, over = "pitch", min = -10, max = 10,
      help = "Offset of the eye along the view's up, m, by pitch in degrees. Larger is higher" },
    back = { default = { { -90, 3.75 }, { -40, 3.25 }, { 90, 2.5 } }, over = "pitch", min = 0, max = 50,
      help = "Distance of the eye behind the pivot, m, by pitch in degrees. Larger is further away" },
    arm = { default = "feel", choices = { "feel", "retract", "slide", "glide" },
      help = "The stage that keeps the eye out of walls, such as `feel` for cam:feel" },
  },

  -- cam starts on the subject's pivot, turned to the player's look.
  update = function(self, cam)
    local params = self.params
    cam:boom(params.right, params.up, params.back)
    cam:lens(params.fov)
    cam[params.arm](cam)
  end,
}
