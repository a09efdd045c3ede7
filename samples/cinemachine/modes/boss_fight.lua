-- A Target Group of the subject and the actors tagged `boss`, with Group Framing and a weight from a fact.
---@module "lib.group"
local group = require "group"
local mooncam = require "mooncam"

return mooncam.mode {
  update = function(self, cam, frame)
    local members = { { actor = frame.subject } } ---@type group.Member[]
    for _, boss in ipairs(mooncam.actors "boss") do
      members[#members + 1] = { actor = boss, radius = 2, weight = frame.facts.boss_weight or 1 }
    end
    cam:lens(40)
    group.frame(self.state, cam, frame, members, { move = 20, dolly = { 5, 12 }, zoom = { 40, 70 } })
  end,
}
