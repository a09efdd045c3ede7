-- A mod that does its worst to the guard. Its rule acts on the facts `shaken` and `cycle`, a list of modes.
local kit = require "camera.kit"

return {
  ["modes/armless.lua"] = kit.mode "cam:boom(0.6, 0, 6)",
  ["modes/fisheye.lua"] = kit.mode "cam:boom(0, 0, 3) cam:lens(170, { near = 0.5 })",
  ["modes/buried.lua"] = kit.mode "cam:place(frame.subject.position) cam:boom(0, -0.05, 0.4)",
  ["scripts/shakes/violent.lua"] = kit.script(
    "shake",
    [[sample = function(self, t, out)
      out.right, out.up, out.back = 0.8 * math.sin(31 * t), 0.8 * math.sin(23 * t), 0.8 * math.sin(17 * t)
      out.roll, out.fov = 40 * math.sin(5 * t), 15 * math.sin(7 * t)
    end]]
  ),
  ["scripts/rules/hard.lua"] = kit.rule [[
    local cycle = frame.facts.cycle
    if frame.facts.shaken then director:sustain "violent" end
    if cycle then director:request(cycle[math.floor(frame.time / 0.4) % #cycle + 1], mooncam.priority.cinematic) end]],
}
