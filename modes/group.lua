local mooncam = require "mooncam"

local MAX_MEMBERS = 30
local HEADROOM = mooncam.vec3(0, 0.2, 0)

return mooncam.mode {
  help = "Keeps the subject and those near it in view: the actors with args.tag, or else all pawns",
  blend = { time = 0.8, ease = "in_out", exponent = 2 },
  params = {
    fov = { default = 45, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    range = { default = 10, min = 1, max = 100,
      help = "Distance from the subject within which actors are framed, m. Larger takes in more of them" },
    fringe = { default = 4, min = 0.1, max = 20,
      help = "Distance beyond `range` over which an actor fades out of the framing, m. Larger is gentler" },
    closest = { default = 4, min = 1, max = 50,
      help = "Shortest distance from the eye to the pivot, m. Larger stays further back from a tight group" },
    fill = { default = 0.75, min = 0.2, max = 1,
      help = "Fraction of the screen that the group may fill. Larger comes closer" },
    lag = { default = 6, min = 0, max = 60,
      help = "How quickly the framing follows a change in the group, 1/s. Larger is quicker; 0 is no lag" },
  },

  update = function(self, cam, frame)
    local params, subject = self.params, frame.subject
    local feet, head = subject.position, subject.pivot + HEADROOM
    local points = { feet, head }
    local members = mooncam.actors(self.args.tag or "pawn", params.range + params.fringe)
    for index = 1, math.min(#members, MAX_MEMBERS) do
      -- A member's points move toward the subject as it leaves the range, so the framing never jumps.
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

    -- Smooth only the offset from the subject, so that looking round and walking have no lag.
    local framing = (cam.eye - pivot):unrotate(cam.yaw, cam.pitch)
    cam:place(subject)
    cam:zoom(1) -- the first boom has zoomed already
    cam:boom(mooncam.smooth(framing, params.lag))
    -- An arm this long crosses many posts, and the sliding arm does not move for them.
    cam:slide { longest_hidden = 1 }
  end,
}
