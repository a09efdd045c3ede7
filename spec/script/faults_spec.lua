local Rig = require "support.rig"
local api = require "native.api"
local kit = require "script.kit"
local support = require "support"

local DT = 1 / 60

-- Steps, and gives how many events of each type there were.
local function count_events(rig, frames)
  local counts = setmetatable({}, { __index = function() return 0 end })
  for _ = 1, frames do
    rig:step(DT)
    for _, event in ipairs(rig:events()) do
      counts[event.type] = counts[event.type] + 1
    end
  end
  return counts
end

local function info_of(rig, name)
  for _, script in ipairs(rig:scripts()) do
    if script.name == name and script.mod == "example" then
      return script
    end
  end
end

local FRAGILE = "assert(not frame.facts.odd, 'odd') mooncam.emit 'ran'"

describe("One odd event", function()
  for name, fields in pairs {
    ["a huge strength"] = { { strength = 1e6 } },
    ["a short position"] = { { position = { 1, 2 } } },
    ["a word for a number"] = { { strength = "big" } },
    ["257 blasts"] = setmetatable({}, { __index = function(_, i) return i <= 257 and {} or nil end }),
    ["a thousand odd blasts"] = setmetatable({}, {
      __index = function(_, i) return i <= 1000 and { strength = 1e6 } or nil end,
    }),
  } do
    it(("such as %s leaves the stock rule working in the next frame"):format(name), function()
      local rig <close> = Rig { mode = "third_person", allow_errors = true }
      local steady = rig:step(DT)
      for _, each in ipairs(fields) do
        rig:send_event("explosion", each)
      end
      rig:set_shake_scale(0)
      assert.equal(1, count_events(rig, 1).script_error)
      rig:send_event("explosion", { position = api.vector(0, 0, 0) })
      rig:set_shake_scale(1)
      assert.equal(0, count_events(rig, 4).script_error)
      assert.at_least(steady.fov + 2, rig.view.fov)
    end)
  end

  for _, kind in ipairs { "rule", "layer", "mode" } do
    it(("costs a %s that event alone, and not the others of its frame or its update"):format(kind), function()
      local body = [[state = { sum = 0 },
        on = { add = function(self, _, event) mooncam.emit("began") self.state.sum = self.state.sum + event.n end },
        update = function(self) mooncam.emit("sum", { sum = self.state.sum }) end]]
      local path = kind == "mode" and "modes/adder.lua" or ("scripts/%ss/adder.lua"):format(kind)
      local rig <close> = Rig { files = { [path] = kit.script(kind, body) }, mode = kind == "mode" and "adder" or nil }
      rig.allow_errors = true
      for _, n in ipairs { 1, "x", 10, {}, 100 } do
        rig:send_event("add", { n = n })
      end
      rig:step(DT)
      assert.equal(3, #kit.events(rig, "began"))
      assert.same({ { type = "sum", sum = 111 } }, kit.events(rig, "sum"))
      assert.contains("adder.lua:4:", kit.events(rig, "script_error")[1].message)
    end)
  end
end)

describe("A script that has been running well", function()
  local function playing(kind)
    local path = kind == "mode" and "modes/fragile.lua" or ("scripts/%ss/fragile.lua"):format(kind)
    local body = ("state = { n = 0 }, update = function(self, cam, frame) self.state.n = self.state.n + 1 %s end")
    local files = { [path] = kit.script(kind, body:format(FRAGILE)) }
    local rig = Rig { files = files, mode = kind == "mode" and "fragile" or "third_person", allow_errors = true }
    assert.equal(5, count_events(rig, 5).ran)
    return rig, rig.mod .. "/" .. path
  end

  for _, kind in ipairs { "rule", "layer", "mode" } do
    it(("loses one call of a %s to a fault, and says so once"):format(kind), function()
      local rig <close> = playing(kind)
      local before = rig.view
      rig:set_fact("odd", true)
      local counts = count_events(rig, 1)
      assert.same({ 0, 1 }, { counts.ran, counts.script_error })
      assert.same({ before.eye, before.mode, false }, { rig.view.eye, rig.view.mode, rig.view.cut })
      assert.contains("odd", info_of(rig, "fragile").error)
      rig:set_fact("odd", false)
      assert.equal(1, count_events(rig, 1).ran)
      assert.is_nil(info_of(rig, "fragile").error)
      assert.equal(1, #rig:shares())
    end)

    it(("is tried less and less often while a %s keeps failing, and comes back"):format(kind), function()
      local rig <close> = playing(kind)
      rig:set_fact("odd", true)
      assert.equal(1, count_events(rig, 60 * 20).script_error)
      assert.at_most(5 + 15, info_of(rig, "fragile").calls)
      assert.not_equal("fragile", rig.view.mode)
      rig:set_fact("odd", false)
      count_events(rig, 60 * 4 + 1)
      assert.equal(60, count_events(rig, 60).ran)
      assert.equal(kind == "mode" and "fragile" or "third_person", rig.view.mode)
    end)
  end

  it("says a fault that comes and goes no more than once in ten seconds", function()
    local rig <close> = playing "rule"
    local errors = 0
    for frame = 1, 60 * 25 do
      rig:set_fact("odd", frame % 2 == 0)
      errors = errors + count_events(rig, 1).script_error
    end
    assert.equal(3, errors)
  end)

  it("keeps an edit through one fault, but gives way to the last good version if it keeps failing", function()
    local rig <close>, path = playing "rule"
    support.write(path, kit.rule "assert(not frame.facts.late, 'late') mooncam.emit 'edited'")
    rig:reload_mod "example"
    count_events(rig, 2)
    for _, frames in ipairs { 1, 5 } do
      rig:set_fact("late", true)
      count_events(rig, frames)
      rig:set_fact("late", false)
      local counts = count_events(rig, 1)
      assert.same(frames == 1 and { 1, 0 } or { 0, 1 }, { counts.edited, counts.ran })
    end
  end)

  it("is tried at once after a reload of its mod, however long it had been failing", function()
    local rig <close> = playing "rule"
    rig:set_fact("odd", true)
    count_events(rig, 60 * 9)
    rig:set_fact("odd", false)
    rig:reload_mod "example"
    assert.equal(1, count_events(rig, 1).ran)
  end)

  it("ends its rest while the clock stands still", function()
    local rig <close> = playing "mode"
    for frame = 1, 200 do
      rig:set_fact("odd", frame <= 3)
      rig:step(0)
    end
    assert.equal(1, count_events(rig, 1).ran)
  end)

  it("goes on for one camera while it fails for another", function()
    local rig <close> = playing "rule"
    local other = assert(rig.runtime:create_camera {})
    assert(rig.runtime:set_fact(other, "odd", true))
    for _ = 1, 30 do
      assert(rig.runtime:update_camera(other, { dt = DT }))
      assert.equal(1, count_events(rig, 1).ran)
    end
  end)
end)

describe("A lost call", function()
  local ODD = "assert(not frame.facts.odd, 'odd') "
  local scripts = {
    ["a mode's lag"] = { "modes/kept.lua", kit.mode(ODD .. "cam:place(frame.subject.pivot) cam:lag(3)") },
    ["a layer's offset"] = {
      "scripts/layers/kept.lua",
      kit.script("layer", "update = function(_, out, frame) " .. ODD .. "out.up = 0.5 end"),
    },
    ["a rule's request and its args"] = {
      "scripts/rules/kept.lua",
      kit.rule(ODD .. "director:request('far', 50, { args = { length = 8 }, blend_out = 0 })"),
    },
    ["a rule's adjustment"] = { "scripts/rules/kept.lua", kit.rule(ODD .. "director:adjust('far.up', { add = 1 })") },
  }
  local FAR = kit.script("mode", [[params = { up = { default = 0, min = 0, max = 2, help = "Height" } },
    update = function(self, cam, frame)
      cam:place(frame.subject.pivot)
      cam:boom(0, self.params.up, self.args.length or 3)
    end]])

  for what, script in pairs(scripts) do
    it(("keeps %s, so that the eye does not jump"):format(what), function()
      local files = { [script[1]] = script[2], ["modes/far.lua"] = FAR }
      local mode = script[1]:find "^modes" and "kept" or "far"
      local steady <close> = Rig { files = files, mode = mode }
      local faulty <close> = Rig { files = files, mode = mode, allow_errors = true }
      for _, rig in ipairs { steady, faulty } do
        rig.subject.velocity = { 6, 0, 0 }
        rig:run(3)
      end
      for frame = 1, 20 do
        faulty:set_fact("odd", frame % 4 == 1 or frame == 2)
        assert.at_most(0.001, support.vector.distance(steady:step(DT).eye, faulty:step(DT).eye))
      end
    end)
  end

  it("for one request leaves the same mode running for another", function()
    local rule = kit.rule [[director:request("arm", 10, { key = "good", args = { length = 8 } })
      if frame.facts.odd then director:request("arm", 20, { key = "bad" }) end]]
    local arm = kit.mode "cam:place(frame.subject.pivot) cam:boom(0, 0, self.args.length)"
    local rig <close> = Rig { files = { ["modes/arm.lua"] = arm, ["scripts/rules/r.lua"] = rule }, allow_errors = true }
    local before = rig:run(2)
    rig:set_fact("odd", true)
    assert.same(before.eye, rig:run(2).eye)
  end)

  it("never costs a script an origin shift", function()
    local body = [[state = { shifts = 0 },
      on = { bad = error, origin_shift = function(self) self.state.shifts = self.state.shifts + 1 end },
      update = function(self, _, frame) %s mooncam.emit("shifts", { n = self.state.shifts }) end]]
    local files = { ["scripts/rules/r.lua"] = kit.script("rule", body:format(ODD)) }
    local rig <close> = Rig { files = files, allow_errors = true }
    rig:step(DT)
    rig:set_fact("odd", true)
    rig:run(3 * DT)
    rig:set_fact("odd", false)
    rig:shift_origin { 100, 0, 0 }
    rig:run(1)
    for _ = 1, 9 do
      rig:send_event("bad", {})
    end
    rig:shift_origin { 100, 0, 0 }
    rig:run(1)
    assert.equal(2, rig:events()[1].n)
  end)

  it("does not add up with others that were minutes before", function()
    local rig <close> = Rig { mode = "third_person", allow_errors = true }
    for _ = 1, 16 do
      rig:send_event("explosion", { strength = 1e6 })
      rig:run(5, 4)
    end
    rig:send_event("explosion", { strength = 1e6 })
    local steady = rig:step(DT)
    rig:send_event("explosion", {})
    assert.at_least(steady.fov + 2, rig:run(4 * DT).fov)
  end)

  it("is said once for two cameras whose clocks differ", function()
    local rig <close> = Rig { allow_errors = true }
    rig:run(11, 4)
    local other = assert(rig.runtime:create_camera {})
    local errors = 0
    for frame = 1, 60 do
      rig:send_event(frame % 2 == 0 and "explosion" or "landed", { strength = 1e6 })
      assert(rig.runtime:send_event(other, frame % 2 == 0 and "explosion" or "landed", { strength = 1e6 }))
      errors = errors + count_events(rig, 1).script_error
      assert(rig.runtime:update_camera(other, { dt = DT }))
    end
    assert.equal(1, errors)
  end)
end)

describe("Shakes together", function()
  local function most_fov(count, scale, set)
    local files = { ["scripts/shakes/wide.lua"] = kit.script("shake", "sample = function(_, _, out) out.fov = 1 end") }
    local rig <close> = Rig { mode = "third_person", files = files, set = set }
    for _ = 1, count do
      rig:start_shake { name = "wide", scale = scale }
    end
    return rig:run(0.5).fov - 50.5
  end

  it("add up to the ceiling, which is a setting, and no further", function()
    assert.near(2, most_fov(2, 1), 1e-4)
    assert.near(3, most_fov(8, 1), 1e-4)
    assert.near(3, most_fov(30, 1), 1e-4)
    assert.near(1.5, most_fov(30, 1, { ["camera.shake_ceiling"] = 1.5 }), 1e-4)
  end)

  it("leave one strong shake as strong as it was asked to be", function()
    assert.near(20, most_fov(1, 20), 1e-4)
  end)
end)
