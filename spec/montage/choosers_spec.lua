local Rig = require "support.rig"
local api = require "native.api"
local kit = require "mods.kit"
local native = require "native.montage"
local support = require "support"

local PATH = "scripts/choosers/pick.lua"

-- The rows start on line 3, one a line.
local function chooser(rows, fields)
  return kit.script("chooser", ("%s rows = {\n%s\n}"):format(fields or "", table.concat(rows, ",\n")))
end

local function rig_of(rows, fields, options)
  options = options or {}
  options.files = { [PATH] = chooser(rows, fields) }
  return Rig(options)
end

local function add(rig, name, rows, fields)
  local folder = support.mod({ [PATH] = chooser(rows, fields) }, name)
  rig:add_mod(folder)
  return folder
end

local function ask(rig, facts, time, name)
  return (select(2, assert(native.choose(rig.runtime, name or "pick", facts, time))))
end

local function tally(rig, times)
  local counts = setmetatable({}, { __index = function() return 0 end })
  for _ = 1, times do
    local result = ask(rig) or "nothing"
    counts[result] = counts[result] + 1
  end
  return counts
end

local function save(rig, text)
  support.write(rig.mod .. "/" .. PATH, text)
  rig:reload_mod "example"
end

describe("a chooser", function()
  it("answers with the first row that matches, and with nothing when none does", function()
    local rig <close> = rig_of {
      '{ id = "a", when = { side = "left", heavy = true }, result = "both" }',
      '{ id = "b", when = { side = "left" }, result = "side" }',
      '{ id = "c", when = { side = "left" }, result = "never" }',
    }
    assert.equal("both", ask(rig, { side = "left", heavy = true }))
    assert.equal("side", ask(rig, { side = "left", heavy = false }))
    assert.is_nil(ask(rig, { side = "right", heavy = true }))
    assert.is_nil(ask(rig))
  end)

  for _, case in ipairs {
    { "3", takes = { 3, { 1, 3 } }, refuses = { 4, "3", true } },
    { '"armed"', takes = { "armed", { "tall", "armed" } }, refuses = { "arm", { "tall" }, {} } },
    { '{ "a", "b" }', takes = { "a", "b", { "c", "b" } }, refuses = { "c", { "c" } } },
    { "{ min = 1, max = 2 }", takes = { 1, 1.5, 2 }, refuses = { 0.99, 2.01, "1" } },
    { "{ { max = 0 }, { min = 5 } }", takes = { -1e9, 5 }, refuses = { 1 } },
    { "true", takes = { true, 0, "" }, refuses = { false } },
    { "false", takes = { false }, refuses = { true, 0 }, takes_none = true },
    { "{}", takes = {}, refuses = { 1, {} } },
  } do
    it("takes only the right facts for the condition " .. case[1], function()
      local rig <close> = rig_of { ('{ id = "a", when = { fact = %s }, result = true }'):format(case[1]) }
      for _, fact in ipairs(case.takes) do
        assert.is_true(ask(rig, { fact = fact }), support.to_lua(fact))
      end
      for _, fact in ipairs(case.refuses) do
        assert.is_nil(ask(rig, { fact = fact }), support.to_lua(fact))
      end
      assert.equal(case.takes_none, ask(rig, { other = 1 }))
    end)
  end

  it("picks from a list in proportion to the weights", function()
    local rig <close> = rig_of { '{ id = "a", result = { "one", { "three", weight = 3 }, { "none", weight = 0 } } }' }
    local counts = tally(rig, 4000)
    assert.near(1000, counts.one, 110) -- four standard deviations
    assert.equal(4000, counts.one + counts.three)
  end)

  it("picks the same for the same seed, and otherwise for another", function()
    local rig <close> = rig_of { '{ id = "a", result = { 1, 2, 3, 4, 5, 6, 7, 8 } }' }
    local function picks(seed)
      native.reset_choosers(rig.runtime, seed)
      local text = ""
      for _ = 1, 20 do
        text = text .. ask(rig)
      end
      return text
    end
    local first = picks(7)
    assert.are_not.equal(first, picks(8))
    assert.equal(first, picks(7))
  end)

  it("gives nothing for an empty list, and does not go on to the next row", function()
    local rig <close> = rig_of {
      '{ id = "a", when = { case = 1 }, result = {} }',
      '{ id = "b", when = { case = 2 }, result = { montage = {}, sound = { "thud" } } }',
      '{ id = "c", when = { case = 3 }, result = { { "never", weight = 0 } } }',
      '{ id = "d", when = { case = 4 } }',
      '{ id = "e", result = "last" }',
    }
    assert.is_nil(ask(rig, { case = 1 }))
    assert.same({ sound = "thud" }, ask(rig, { case = 2 }))
    assert.is_nil(ask(rig, { case = 3 }))
    assert.is_nil(ask(rig, { case = 4 }))
  end)

  it("picks among whole results, whose own field `weight` is no chance", function()
    local rig <close> = rig_of { '{ id = "a", result = { { montage = { "nod" }, weight = 0 } } }' }
    assert.same({ montage = "nod", weight = 0 }, ask(rig))
  end)

  it("has params, and state that lasts until it is reset", function()
    local rig <close> = rig_of(
      { '{ id = "a", result = function(self) self.state.n = self.state.n + self.params.by return self.state.n end }' },
      "params = { by = { default = 1 } }, state = { n = 0 },"
    )
    assert.equal(1, ask(rig))
    assert(rig.runtime:set_param(0, "pick.by", 10))
    assert.equal(11, ask(rig))
    native.reset_choosers(rig.runtime, 0)
    assert.equal(10, ask(rig))
  end)

  it("smooths over the game's time from one question to the next", function()
    local rig <close> = rig_of { '{ id = "a", result = function(_, facts) return mooncam.smooth(facts.x, 10) end }' }
    assert.equal(0, ask(rig, { x = 0 }, 100))
    -- A target that moves at v is trailed by v / s * (1 - exp(-s t)).
    assert.near(1 - 0.5 * (1 - math.exp(-2)), ask(rig, { x = 1 }, 100.2), 1e-5)
  end)

  it("sweeps the world, with places in the host's axes and unit", function()
    local axes = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 }
    local rig <close> = rig_of({
      [[{ id = "a", result = function(_, facts)
        local hit = mooncam.sweep(facts.at, facts.at - mooncam.vec3(0, 10, 0))
        return { drop = hit.distance, floor = hit.point }
      end }]],
    }, nil, { runtime = { axes = axes } })
    rig:box({ 0, 0, -50 }, { 1000, 1000, 100 })
    local result = ask(rig, { at = api.vector(30, 40, 250) })
    assert.near(2.5, result.drop, 1e-3)
    assert.near_vector({ 30, 40, 0 }, result.floor, 0.1)
  end)

  it("that no mod has is refused with the nearest name, and so are bad facts", function()
    local rig <close> = Rig()
    local function refusal(...)
      return (select(2, native.choose(rig.runtime, ...)))
    end
    assert.contains("there is no chooser 'bumb' (did you mean 'bump'?)", refusal "bumb")
    assert.contains("not finite", refusal("bump", { speed = 0 / 0 }))
    assert.contains("key", refusal("bump", { "left" }))
    assert.contains("time", refusal("bump", {}, math.huge))
    assert.contains("name", refusal(nil))
  end)

  it("answers or says that memory ran out, whichever allocation is refused", function()
    local refusals = 0
    for granted = 0, 1000 do
      local rig <close> = rig_of { '{ id = "a", result = function() return { x = { mooncam.smooth(2, 1) } } end }' }
      rig.runtime:refuse_after(granted)
      local ok, result, status = native.choose(rig.runtime, "pick", { side = "left" })
      rig.runtime:refuse_after()
      assert.same({ x = 2 }, ask(rig))
      if ok then
        assert.same({ x = 2 }, result)
        break
      end
      assert.equal("memory", status)
      refusals = refusals + 1
    end
    assert.at_least(3, refusals)
  end)
end)

describe("choosers of one name in several mods", function()
  local FIRST = {
    '{ id = "left", when = { side = "left" }, result = "first left" }',
    '{ id = "right", when = { side = "right" }, result = "first right" }',
    '{ id = "any", result = "first any" }',
  }

  it("try the later mod's rows first, and then the earlier's", function()
    local rig <close> = rig_of(FIRST)
    add(rig, "second", { '{ id = "tall", when = { tall = true }, result = "second tall" }' })
    add(rig, "third", { '{ id = "old", when = { old = true }, result = "third old" }' })
    assert.equal("third old", ask(rig, { side = "left", tall = true, old = true }))
    assert.equal("second tall", ask(rig, { side = "left", tall = true }))
    assert.equal("first left", ask(rig, { side = "left" }))
    assert.equal("first left", ask(rig, { side = "left", old = true }, 0, "example:pick"))
  end)

  it("replace a row by its id, even where the new one does not match, until the mod goes", function()
    local rig <close> = rig_of(FIRST)
    add(rig, "second", {
      '{ id = "left", when = { side = "left", tall = true }, result = "second left" }',
      '{ id = "right", when = false }',
    })
    assert.equal("second left", ask(rig, { side = "left", tall = true }))
    assert.equal("first any", ask(rig, { side = "left" }))
    assert.equal("first any", ask(rig, { side = "right" }))
    rig:enable_mod("second", false)
    assert.equal("first right", ask(rig, { side = "right" }))
  end)

  it("each keep their own state, and params that can still be set and tuned", function()
    local counts = "result = function(self) self.state.n = self.state.n + self.params.%s return self.state.n end"
    local fields = "params = { %s = { default = 1 } }, state = { n = 0 },"
    local rig <close> = rig_of({ ('{ id = "a", ' .. counts .. " }"):format "by" }, fields:format "by")
    add(rig, "second", { ('{ id = "b", when = { b = true }, ' .. counts .. " }"):format "step" }, fields:format "step")
    rig:tune_param("pick.by", 5)
    rig:reload_mod "second"
    assert.same({ 5, 1, 10, 2 }, { ask(rig), ask(rig, { b = true }), ask(rig), ask(rig, { b = true }) })
  end)

  it("are all reached through a chooser that extends them", function()
    local rig <close> = rig_of(FIRST)
    add(rig, "second", { '{ id = "tall", when = { tall = true }, result = "second tall" }' })
    local child = chooser({ '{ id = "left", when = { side = "left" }, result = "child left" }' }, 'extends = "pick",')
    rig:add_mod(support.mod({ ["scripts/choosers/child.lua"] = child }, "third"))
    assert.equal("child left", ask(rig, { side = "left", tall = true }, 0, "child"))
    assert.equal("second tall", ask(rig, { tall = true }, 0, "child"))
    assert.equal("first right", ask(rig, { side = "right" }, 0, "child"))
  end)

  it("lose only the rows of the one that fails, within the same question", function()
    local rig <close> = rig_of(FIRST, nil, { allow_errors = true })
    local broken = add(rig, "second", { '{ id = "left", when = function(_, facts) return facts.none > 1 end }' })
    add(rig, "third", { '{ id = "old", when = { old = true }, result = "third old" }' })
    assert.equal("first left", ask(rig, { side = "left" }))
    assert.contains(("%s/%s:3: attempt to compare"):format(broken, PATH), rig:log())
    assert.equal("third old", ask(rig, { old = true }))
    rig:step(1 / 60)
    assert.equal("script_error", rig:events()[1].type)
  end)
end)

describe("a chooser that is saved", function()
  local COUNTS = '{ id = "a", result = function(self) self.state.n = self.state.n + %d return self.state.n end }'
  local STATE = "state = { n = 0 },"

  it("answers by its new rows, with its state kept", function()
    local rig <close> = rig_of({ COUNTS:format(1) }, STATE)
    rig:step(1 / 60)
    assert.equal(1, ask(rig))
    support.write(rig.mod .. "/" .. PATH, chooser({ COUNTS:format(100) }, STATE))
    kit.play_until(rig, "it reloads", function(events)
      return events.reloaded
    end)
    assert.equal(101, ask(rig))
  end)

  for _, case in ipairs {
    { '{ id = "b" result = 1 }', "'}' expected" },
    { "{ result = 1 }", "'rows[2]' needs a string as its `id`" },
    { '{ id = "first" }', "'rows[2].id' is 'first', which an earlier row has too" },
    { '{ id = "b", resutl = 1 }', "'rows[2]' has no key 'resutl' (did you mean 'result'?)" },
    { '"nod"', "'rows[2]' must be a table" },
    { '{ id = "b", when = "left" }', "'rows[2].when' must be a table" },
    { '{ id = "b", when = { speed = { mim = 1 } } }', "has no key 'mim' (did you mean 'min'?)" },
    { '{ id = "b", when = { speed = { min = 2, max = 1 } } }', "has a min above its max" },
    { '{ id = "b", result = { { "x", weight = -1 } } }', "'rows[2].result[1]' must be one value and a weight" },
    { '{ id = "b", result = { "x", sound = "y" } }', "'rows[2].result' must be a list" },
    { '{ id = "b", result = { x = print } }', "'rows[2].result' is not plain data" },
    { '{ id = "b", result = function() return { x = 0 / 0 } end }', "'rows[2].result' is not plain data" },
    { '{ id = "b", result = function() return { { 1, wieght = 2 } } end }', "must be one value and a weight" },
    { '{ id = "b", when = function() error "no" end }', "no" },
    { '{ id = "b", when = function() while true do end end }', "instructions" },
    { '{ id = "b", when = function() mooncam.emit "x" end }', "a chooser cannot emit events" },
  } do
    it("with the row " .. case[1] .. " has its line named, and the last good version answers", function()
      local rig <close> = rig_of({ COUNTS:format(1) }, STATE)
      assert.equal(1, ask(rig))
      save(rig, chooser({ '{ id = "first", when = { never = true }, result = { "a, b", "}" } }', case[1] }, STATE))
      assert.equal(2, ask(rig))
      local log = rig:log()
      assert.contains(PATH .. ":4: ", log)
      assert.contains(case[2], log)
      save(rig, chooser({ COUNTS:format(10) }, STATE))
      assert.equal(12, ask(rig))
    end)
  end
end)

describe("the stock choosers", function()
  it("give each side and weight its own montage for the player, and at least two for the NPC", function()
    local rig <close> = Rig()
    for _, side in ipairs { "left", "right" } do
      for weight, heavy in pairs { light = false, heavy = true } do
        local seen, count = {}, 0
        for _ = 1, 40 do
          local result = ask(rig, { side = side, heavy = heavy }, 0, "bump")
          assert.equal(("bump_%s_%s"):format(weight, side), result.player_montage)
          assert.equal("upper_body", native.get_montage(rig.runtime, result.player_montage).slot)
          assert.equal("whole_body", native.get_montage(rig.runtime, result.npc_montage).slot)
          assert.contains(side, result.npc_montage)
          assert.equal(weight, result.sound)
          assert.is_true(result.follow)
          count, seen[result.npc_montage] = count + (seen[result.npc_montage] and 0 or 1), true
        end
        assert.at_least(2, count)
      end
    end
  end)

  it("give each hop a montage that goes a metre that way", function()
    local rig <close> = Rig()
    for direction, way in pairs { up = { 0, 1, 0 }, down = { 0, -1, 0 }, left = { -1, 0, 0 }, right = { 1, 0, 0 } } do
      local montage = ask(rig, { move = "hop", direction = direction }, 0, "climb").montage
      assert.near_vector(way, native.sample_root(rig.runtime, montage, 100).offset, 1e-5)
    end
  end)
end)
