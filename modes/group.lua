local group = require "group"
local mooncam = require "mooncam"
local targets = require "targets"

local MAX_MEMBERS = 500 -- well within a call's instructions

return mooncam.mode {
  help = "Keeps the subject and those near it in view: up to 500 actors with args.tag, or else all pawns",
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
    farthest = { default = 1000, min = 1, max = 1000,
      help = "Longest distance from the eye to the pivot, m, beyond which it zooms out. Larger draws further back" },
    max_fov = { default = 70, min = 5, max = 150,
      help = "Widest vertical field of view that it zooms out to, degrees. Larger fits more in from `farthest`" },
  },
  state = { group = false, length = 0 },

  update = function(self, cam, frame)
    local params, feet = self.params, frame.subject.position
    local range, reach = params.range, params.range + params.fringe
    local members = { { actor = frame.subject } } ---@type group.Member[]
    local near = mooncam.actors(self.args.tag or "pawn", reach)
    for index = 1, targets.capped(near, MAX_MEMBERS, "actors in a group") do
      local weight = mooncam.remap(near[index].position:distance(feet), range, reach, 1, 0)
      members[index + 1] = { actor = near[index], weight = weight }
    end

    local closest = params.closest * frame.look.zoom
    cam:turn(nil, mooncam.clamp(cam.pitch - 15, -80, -5))
    cam:lens(params.fov)
    group.frame(self.state, cam, frame, members, {
      move = math.huge,
      dolly = { closest, math.max(closest, params.farthest) },
      zoom = { params.fov, math.max(params.fov, params.max_fov) },
      fill = params.fill,
      speed = params.lag,
      max_speed = math.max(range, 10),
    })
    -- An arm this long crosses many posts, and the sliding arm does not move for them.
    cam:slide { longest_hidden = 1 }
    -- Its jump to the near side of a wall is many metres, so make that a cut.
    local length = cam.eye:distance(cam.pivot)
    if self.state.length - length > 2 + math.max(reach, 30) * frame.dt then
      cam:cut()
    end
    self.state.length = length
  end,
}
