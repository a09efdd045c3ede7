local Rig = require "support.rig"
local api = require "native.api"
local kit = require "script.kit"
local support = require "support"

local DT = 1 / 60

-- Everything that a host can read of a frame. Floats compare exactly.
local function step(rig, camera, frame)
  local runtime = rig.runtime
  return {
    view = assert(runtime:update_camera(camera, frame)),
    events = runtime:events(camera),
    shares = runtime:shares(camera),
    requests = runtime:requests(camera),
    channels = runtime:channels(camera),
  }
end

local function copy_of(rig, camera)
  local copy = assert(rig.runtime:create_camera { seed = 999, yaw = 77 })
  assert(rig.runtime:copy_camera(camera or rig.camera, copy))
  return copy
end

local function emitted(rig, camera)
  local events = step(rig, camera, { dt = DT }).events
  assert.equal("value", events[1].type, events[1].message)
  return events[1].value
end

-- Plays a seeded run from one frame to another, and gives what each frame showed.
local function play(rig, camera, seed, first, last)
  local runtime, modes, shown = rig.runtime, rig:modes(), {}
  for index = first, last do
    local random = support.random(seed * 1000 + index)
    local time, roll = index * DT, random(0, 1)
    if roll < 0.06 then
      assert(runtime:set_default_mode(camera, modes[math.floor(random(1, #modes + 1))]))
    elseif roll < 0.1 then
      assert(runtime:set_fact(camera, "aim", random(0, 1) < 0.5))
    elseif roll < 0.14 then
      assert(runtime:send_event(camera, "explosion", { position = api.vector(0, 0, 0) }))
    elseif roll < 0.17 then
      assert(runtime:set_action(camera, "lock_on", random(0, 1) < 0.5))
    end
    shown[#shown + 1] = step(rig, camera, {
      dt = DT,
      position = { 2 * math.sin(time), 0, 2 * math.cos(time) },
      velocity = { 2 * math.cos(time), 0, -2 * math.sin(time) },
      look_yaw = random(-2, 4),
      look_pitch = random(-1, 1),
      crouched = index % 50 > 35,
      teleported = roll > 0.99,
    })
  end
  return shown
end

local function yard(options)
  local rig = Rig(options)
  rig:floor()
  rig:box({ 0, 2, 3.5 }, { 12, 4, 1 })
  rig:box({ 3, 2, 0 }, { 0.3, 4, 0.3 })
  rig:create_actor { name = "foe", position = { -3, 0, -4 }, tags = { "pawn", "enemy", "target" } }
  return rig
end

describe("A copy of a camera", function()
  it("made in the middle of a blend and a shake replays bit for bit", function()
    local rig <close> = yard { mode = "follow" }
    rig:run(0.5)
    rig:set_default_mode "spring_arm"
    rig:start_shake { name = "explosion", duration = 3 }
    rig:run(0.1)
    assert.equal(2, #rig:shares())
    local copy, unshaken = copy_of(rig), copy_of(rig)
    assert(rig.runtime:set_shake_scale(unshaken, 0))
    local expected = play(rig, rig.camera, 1, 1, 120)
    assert.same(expected, play(rig, copy, 1, 1, 120))
    assert.are_not.same(expected[1].view.rotation, play(rig, unshaken, 1, 1, 1)[1].view.rotation)
  end)

  for seed = 1, 6 do
    it(("is a snapshot that rolls the camera back any number of times, with seed %d"):format(seed), function()
      local samples = support.root .. "/samples/mods/"
      local rig <close> = yard { seed = seed, mods = { samples .. "recoil", samples .. "shoulder_swap" } }
      local snapshot = copy_of(rig)
      for first = 1, 301, 100 do
        assert(rig.runtime:copy_camera(rig.camera, snapshot))
        local expected = play(rig, rig.camera, seed, first, first + 99)
        for _ = 1, 2 do
          assert(rig.runtime:copy_camera(snapshot, rig.camera))
          assert.same(expected, play(rig, rig.camera, seed, first, first + 99))
        end
      end
    end)
  end

  it("has what the host told the camera since its last frame", function()
    local rig <close> = kit.trial([[mooncam.emit("value", { value = {
      frame.facts.mood or false, frame.pressed.wave, self.state.heard, self.args.to, self.params.size,
      frame.look.yaw } })]], {
      more = [[params = { size = 1 }, state = { heard = false },
        on = { ping = function(self, _, event) self.state.heard = event.what end }]],
    })
    rig:request_mode { mode = "trial", args = { to = "gate" } }
    rig:step(DT)
    rig:set_fact("mood", "calm")
    rig:set_action("wave", true)
    rig:send_event("ping", { what = "pong" })
    rig:set_param("trial.size", 4)
    rig:set_look(30, 0)
    local copy = copy_of(rig)
    assert(rig.runtime:destroy_camera(rig.camera))
    assert.same({ "calm", true, "pong", "gate", 4, 30 }, emitted(rig, copy))
  end)

  it("loses what it had before", function()
    local code = "mooncam.emit('value', { value = { frame.facts.mood or 'none', self.params.size } })"
    local rig <close> = kit.trial(code, { more = "params = { size = 1 }" })
    local fresh = copy_of(rig)
    rig:set_fact("mood", "calm")
    rig:set_param("trial.size", 4)
    assert.same({ "calm", 4 }, emitted(rig, rig.camera))
    assert(rig.runtime:copy_camera(fresh, rig.camera))
    assert.same({ "none", 1 }, emitted(rig, rig.camera))
  end)

  it("has its own self.state and random stream, with shared tables, metatables and functions kept", function()
    local rig <close> = kit.trial([[
      local state = self.state
      state.counter = state.counter or setmetatable({ n = 0 }, { __index = { step = 2 } })
      state.alias, state.double = state.alias or state.counter, state.double or function(n) return 2 * n end
      state.counter.n = state.counter.n + state.counter.step
      mooncam.emit("value", { value = { state.double(state.alias.n), math.random() } })]])
    rig:step(DT)
    local copy = copy_of(rig)
    local second, third = emitted(rig, rig.camera), emitted(rig, rig.camera)
    assert.same({ 8, 12 }, { second[1], third[1] })
    assert.same({ second, third }, { emitted(rig, copy), emitted(rig, copy) })
  end)

  it("keeps a shake's handle good", function()
    local rig <close> = Rig { mode = "third_person" }
    local steady = rig:step(DT)
    local shake = rig:start_shake { name = "explosion", duration = 0 }
    assert.are_not.same(steady.rotation, rig:run(0.3).rotation)
    local copy = copy_of(rig)
    assert(rig.runtime:stop_shake(copy, shake, true))
    assert.same(steady.rotation, step(rig, copy, { dt = DT }).view.rotation)
  end)

  it("follows a reload and a shift of the origin while it waits", function()
    local code = "self.state.n = self.state.n + %d cam:lag(2) mooncam.emit('value', { value = self.state.n })"
    local rig <close> = kit.trial(code:format(1), { more = "state = { n = 0 }" })
    rig:run(3 * DT)
    local snapshot = copy_of(rig)
    rig:run(5 * DT)
    support.write(rig.mod .. "/modes/trial.lua", kit.mode(code:format(100), "state = { n = 0 }"))
    rig:reload_mod "example"
    rig:shift_origin { 50, 0, 0 }
    assert(rig.runtime:copy_camera(snapshot, rig.camera))
    local shown = step(rig, rig.camera, { dt = DT, position = { 50, 0, 0 } })
    assert.equal(103, shown.events[1].value)
    assert.near_vector({ 50, 1.7, 0 }, shown.view.eye, 1e-4)
  end)

  it("that rolls back stays in the old origin, and hears nothing of the shift", function()
    local rig <close> = Rig { files = {
      ["modes/slow.lua"] = kit.mode "cam:lag(2)",
      ["scripts/rules/ear.lua"] = [[local mooncam = require "mooncam"
        return mooncam.rule { on = { origin_shift = function() mooncam.emit("heard") end } }]],
    }, mode = "slow" }
    rig:run(3 * DT)
    local snapshot = assert(rig.runtime:create_camera { rolls_back = true })
    assert(rig.runtime:copy_camera(rig.camera, snapshot))
    rig:shift_origin { 50, 0, 0 }
    assert.equal("heard", step(rig, rig.camera, { dt = DT, position = { 50, 0, 0 } }).events[1].type)
    assert(rig.runtime:copy_camera(snapshot, rig.camera))
    local shown = step(rig, rig.camera, { dt = DT })
    assert.same({}, shown.events)
    assert.near_vector({ 0, 1.7, 0 }, shown.view.eye, 1e-6)
  end)

  it("onto itself changes nothing", function()
    local rig <close> = yard {}
    play(rig, rig.camera, 3, 1, 30)
    local copy = copy_of(rig)
    assert(rig.runtime:copy_camera(rig.camera, rig.camera))
    assert.same(play(rig, copy, 3, 31, 60), play(rig, rig.camera, 3, 31, 60))
  end)

  it("keeps a file's own tables, and the order of tables that are keys", function()
    local text = kit.mode([[
      if not self.state.shot then
        self.state.shot = FAR
        for i = 1, 9 do self.state[{ i }] = true end
      end
      for key in pairs(self.state) do mooncam.emit("key", { i = type(key) == "table" and key[1] }) end
      cam:boom(0, 0, self.state.shot == FAR and 8 or 2)]]):gsub("return", "local FAR = {} return", 1)
    local rig <close> = Rig { mode = "shot", files = { ["modes/shot.lua"] = text } }
    rig:step(DT)
    local copy = assert(rig.runtime:create_camera {})
    assert(rig.runtime:copy_camera(rig.camera, copy))
    assert.same(step(rig, rig.camera, { dt = DT }), step(rig, copy, { dt = DT }))
  end)

  it("fails and changes nothing when a state does not fit in its mod's memory", function()
    local code = "for i = #self.state + 1, 60000 do self.state[i] = i end"
    local rig <close> = kit.trial(code, { runtime = { max_mod_memory = 1800000 } })
    rig:step(DT)
    local other = assert(rig.runtime:create_camera { mode = "third_person" })
    step(rig, other, { dt = DT })
    local before = step(rig, other, { dt = DT })
    local ok, message, status = rig.runtime:copy_camera(rig.camera, other)
    assert.same({ nil, "limit" }, { ok, status })
    assert.contains("self.state is too large to copy", message)
    assert.contains("modes/trial.lua", message)
    assert.same(before, step(rig, other, { dt = DT }))
  end)

  it("fails and changes nothing whichever allocation is refused", function()
    local refusals = 0
    for nth = 0, math.huge do
      local rig <close> = yard { mode = "follow" }
      rig:set_param("third_person.fov", 60)
      play(rig, rig.camera, 2, 1, 20)
      local other = assert(rig.runtime:create_camera { mode = "third_person" })
      step(rig, other, { dt = DT })
      local before = step(rig, other, { dt = DT })
      rig.runtime:refuse_after(nth)
      local ok, _, status = rig.runtime:copy_camera(rig.camera, other)
      rig.runtime:refuse_after()
      if ok then
        break
      end
      refusals = refusals + 1
      assert.equal("memory", status)
      assert.same(before, step(rig, other, { dt = DT }))
    end
    assert.at_least(5, refusals)
  end)
end)
