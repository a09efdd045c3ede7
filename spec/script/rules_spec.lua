local Rig = require "support.rig"
local kit = require "script.kit"

local function with_rule(code, more, files)
  files = files or {}
  files["scripts/rules/trial.lua"] = kit.rule(code, more)
  files["modes/at.lua"] = kit.mode("cam:place { self.args.x or 0, 0, 0 }", "blend = { time = 1, ease = 'linear' }")
  return Rig { files = files, mode = "third_person" }
end

describe("a rule's request", function()
  it("blends two keys of one mode like two modes, each with its own arguments", function()
    local rig <close> = with_rule "director:request('at', 1, { args = { x = frame.facts.x }, key = frame.facts.x })"
    rig:set_fact("x", 10)
    rig:step(0)
    rig:set_fact("x", 20)
    rig:step(0)
    assert.near(12.5, rig:step(0.25).eye[1], 1e-4)
  end)

  it("passes new arguments to the mode that is already running", function()
    local rig <close> = with_rule "director:request('at', 1, { args = { x = frame.time } })"
    rig:step(0)
    assert.near(3, rig:step(3).eye[1], 1e-5)
  end)

  it("cuts in and blends out as it says, on the real clock while the game is paused", function()
    local rig <close> = with_rule([[
      director:request("at", 1, { blend_in = 0, blend_out = { time = 2, ease = "linear", clock = "real" } })
    ]], "when = { fact = 'on' }")
    rig:step(0)
    rig:set_fact("on", true)
    assert.is_true(rig:step(0.1).cut)
    assert.equal(1, rig:mode_share "at")
    rig:set_fact("on", false)
    assert.is_false(rig:step(0.1).cut)
    rig:step(0, { real_dt = 0.5 })
    assert.near(0.75, rig:mode_share "at", 1e-5)
  end)

  it("takes the transition that names the most", function()
    local rows = [[transitions = {
      { from = "third_person", to = "at", time = 4, ease = "linear" },
      { to = "at", time = 2, ease = "linear" },
      { from = "*", time = 8, ease = "linear" },
    }]]
    for from, share in pairs { third_person = 0.25, spring_arm = 0.5 } do
      local rig <close> = with_rule("if frame.time > 0 then director:request 'at' end", rows)
      rig:set_default_mode(from)
      rig:step(0)
      rig:step(0.1)
      rig:step(1)
      assert.near(share, rig:mode_share "at", 1e-5)
    end
  end)
end)

describe("a rule", function()
  it("adjusts curves by a factor and then a sum, reaches modes that extend, and leaves nothing behind", function()
    local rig <close> = with_rule([[
      director:adjust("third_person.back", { add = 1 })
      director:adjust("third_person.back", { mul = 2 })
      director:adjust("camera.pivot_height", { add = 0.3 })
    ]], "when = { fact = 'on' }")
    rig:set_default_mode "aim"
    rig:set_fact("on", true)
    assert.near_vector({ 0.6, 2, 1.5 * 2 + 1 }, rig:step(0).eye, 1e-5)
    rig:set_fact("on", false)
    assert.near_vector({ 0.6, 1.7, 1.5 }, rig:run(2).eye, 1e-5)
  end)

  it("steers the look, from where the player's input goes on", function()
    local rig <close> = with_rule "if frame.time == 0 then director:steer(90, 100) director:nudge(10, -9) end"
    rig:step(0)
    local view = rig:step(0.1, { look_yaw = 5 })
    assert.near_vector({ 105, 80, 105, 100 }, { view.look_yaw, view.look_pitch, view.move_yaw, view.steered_yaw }, 1e-4)
  end)

  it("holds the movement yaw and asks for a time scale, each for one frame", function()
    local rig <close> = with_rule("director:hold_move_yaw() director:time_scale(0.25)", "when = { action = 'hold' }")
    rig:step(0, { look_yaw = 30 })
    rig:set_action("hold", true)
    local view = rig:step(0.1, { look_yaw = 40 })
    assert.same({ 30, true, 0.25 }, { view.move_yaw, view.move_yaw_held, view.time_scale })
    rig:set_action("hold", false)
    view = rig:step(0.1)
    assert.same({ 70, false, 1 }, { view.move_yaw, view.move_yaw_held, view.time_scale })
  end)

  it("sees a press once, even one that was over before the frame", function()
    local rig <close> = with_rule "if frame.pressed.tap then mooncam.emit('tapped', { held = frame.held.tap }) end"
    rig:set_action("tap", true)
    rig:set_action("tap", false)
    rig:step(0)
    assert.same({ { type = "tapped", held = false } }, kit.events(rig, "tapped"))
    rig:step(0.1)
    assert.same({}, kit.events(rig, "tapped"))
  end)

  it("sleeps until a handler sets the state that it waits on", function()
    local rig <close> = with_rule("mooncam.emit 'awake' self.state.left = self.state.left > 1 and 1", [[
      state = { left = false }, when = { state = "left" }, on = { wake = function(self) self.state.left = 2 end }
    ]])
    local awake = {}
    for frame = 1, 5 do
      if frame == 2 then
        rig:send_event("wake", {})
      end
      rig:step(0.1)
      awake[frame] = #kit.events(rig, "awake")
    end
    assert.same({ 0, 1, 1, 0, 0 }, awake)
  end)

  it("leaves none of its orders behind when it fails halfway", function()
    local rig <close> = with_rule "director:request 'at' director:nudge(50) director:cut() mooncam.emit 'x' error 'no'"
    rig.allow_errors = true
    local view = rig:step(0)
    assert.same({ "third_person", 0, {} }, { view.mode, view.look_yaw, kit.events(rig, "x") })
  end)

  it("makes the arms pass through an actor", function()
    local rig <close> = with_rule("director:ignore(mooncam.actor 'bystander')", "when = { fact = 'on' }")
    rig:set_param("third_person.back", 3)
    rig:pawn({ 0.3, 0, 1.5 }, "bystander")
    assert.at_most(1.2, rig:step(0).eye[3])
    rig:set_fact("on", true)
    assert.near(3, rig:step(0, { cut = true }).eye[3], 1e-5)
  end)
end)

describe("a script that extends another", function()
  it("gets each function that it overrides as its last argument, and inherits the rest", function()
    local rig <close> = Rig {
      mode = "child",
      files = {
        ["modes/parent.lua"] = kit.mode("cam:place { self.state.x, self.state.y, self.params.z }", [[
          params = { z = 3 }, state = { x = 1, y = 1 }, on = { poke = function(self) self.state.x = 10 end }
        ]]),
        ["modes/child.lua"] = kit.script("mode", [[
          extends = "parent", state = { y = 2 },
          update = function(self, cam, frame, inherited) inherited(self, cam, frame) cam:boom(0, 0, 1) end,
          on = { poke = function(self, cam, event, frame, inherited)
            inherited(self, cam, event, frame)
            self.state.x = self.state.x + event.by
          end },
        ]]),
      },
    }
    assert.near_vector({ 1, 2, 4 }, rig:step(0).eye, 1e-5)
    rig:send_event("poke", { by = 5 })
    assert.near_vector({ 15, 2, 4 }, rig:step(0).eye, 1e-5)
  end)
end)

describe("scripts see", function()
  it("actors by tag and distance, with their named points, and nil once they are gone", function()
    local rig <close> = kit.trial [[
      local near = mooncam.actors("pawn", 6)
      self.state.id = self.state.id or near[1].id
      local actor = mooncam.actor(self.state.id)
      mooncam.emit("seen", { count = #near, nose = actor and actor:point "nose", pawn = actor and actor:has "pawn" })
    ]]
    local near = rig:pawn { 5, 0, 0 }
    rig:pawn { 7, 0, 0 }
    rig:set_actor_point(near, "nose", { 0, 1.5, -0.5 })
    rig:move_actor(near, { 5, 0, 0 }, { 0, 0, 0 }, { 90, 0, 0 })
    rig:step(0)
    local seen = kit.events(rig, "seen")[1]
    assert.same({ 1, true }, { seen.count, seen.pawn })
    assert.near_vector({ 4.5, 1.5, 0 }, seen.nose, 1e-5)
    rig:destroy_actor(near)
    rig:pawn { 50, 0, 0 }
    rig:step(0)
    assert.same({ type = "seen", count = 0 }, kit.events(rig, "seen")[1])
  end)

  it("walls by sweeps and sight lines, past what the camera ignores", function()
    local function furnish(rig)
      rig:box({ 0, 1, -2 }, { 4, 4, 0.2 }, { tags = { "ignore_camera" } })
      rig:box({ 0, 1, -4.5 }, { 4, 4, 1 })
    end
    local hit = kit.value("mooncam.sweep({ 0, 1, 0 }, { 0, 1, -10 }, 0.5)", furnish)
    assert.near(3.5, hit.distance, 1e-3)
    assert.near_vector({ 0, 1, -4 }, hit.point, 1e-3)
    assert.near_vector({ 0, 0, 1 }, hit.normal, 1e-4)
    local sights = "{ mooncam.sees(frame.subject, { 0, 1, -3 }), mooncam.sees(frame.subject, { 0, 1, -6 }) }"
    assert.same({ true, false }, kit.value(sights, furnish))
  end)

  it("their own drawings in the debug shapes, only while the host asks", function()
    local rig <close> = kit.trial [[
      mooncam.draw_line({ 0, 0, 0 }, { 1, 0, 0 }, 0xFF0000)
      mooncam.draw_sphere(frame.subject, 0.5)
      mooncam.draw_label({ 0, 2, 0 }, "%s 100%")
    ]]
    rig:step(0)
    assert.same({}, rig:debug_shapes())
    rig:set_debug(4)
    rig:step(0)
    local line, sphere, label = table.unpack(rig:debug_shapes())
    assert.same({ "line", 0xFF0000, "sphere", 0.5, "%s 100%" }, { line.kind, line.colour, sphere.kind, sphere.radius,
      label.text })
  end)
end)
