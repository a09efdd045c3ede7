local mooncam = require "mooncam"

local MOST = 30
local HEADROOM = mooncam.vec3(0, 0.2, 0)

return mooncam.mode {
  help = "Keeps the subject and those near it in view: the actors with args.tag, or else all pawns",
  blend = { time = 0.8, ease = "in_out", exponent = 2 },
  params = {
    fov = { default = 45, min = 5, max = 150, help = "vertical degrees" },
    range = { default = 10, min = 1, max = 100, help = "metres from the subject within which an actor counts" },
    fringe = { default = 4, min = 0.1, max = 20, help = "metres more over which it stops counting" },
    closest = { default = 4, min = 1, max = 50, help = "metres" },
    fill = { default = 0.75, min = 0.2, max = 1, help = "how much of the view the group may take up" },
    lag = { default = 6, min = 0, max = 60, help = "speed at which it takes up a change in the group" },
  },

  update = function(self, cam, frame)
    local params, subject = self.params, frame.subject
    local feet, head = subject.position, subject.pivot + HEADROOM
    local points = { feet, head }
    local members = mooncam.actors(self.args.tag or "pawn", params.range + params.fringe)
    for index = 1, math.min(#members, MOST) do
      -- One who is leaving is drawn in toward the subject, so that nothing jumps when they stop counting.
      local member = members[index]
      local weight = mooncam.remap(member.position:distance(feet), params.range, params.range + params.fringe, 1, 0)
      points[#points + 1] = feet:lerp(member.position, weight)
      points[#points + 1] = head:lerp(member.pivot + HEADROOM, weight)
    end

    local pivot = subject.pivot
    cam:turn(nil, mooncam.clamp(cam.pitch - 15, -80, -5))
    cam:lens(params.fov)
    cam:boom(0, 0, params.closest)
    cam:compose(points, { soft_x = params.fill, soft_y = params.fill })

    -- Only the framing lags, as seen from the subject, so looking round and walking stay direct.
    local framing = (cam.eye - pivot):unrotate(cam.yaw, cam.pitch)
    cam:place(subject)
    cam:boom(mooncam.smooth(framing, params.lag))
    -- So long an arm meets many posts, which this one lets pass.
    cam:slide { longest_hidden = 1 }
  end,
}
