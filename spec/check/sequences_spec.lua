local support = require "support"

local LEVEL = {
  solids = { { box = { 40, 1, 40 }, at = { 0, -0.5, 0 } } },
  spawn = { at = { 0, 0, 0 } },
  npcs = { { name = "smith", at = { 3, 0, -4 } } },
  markers = { { name = "forge", at = { 0, 3, 5 } } },
}

-- Its shots are on lines 2, 3 and so on.
local function sequence(shots, more)
  return ('return require("mooncam").sequence { %s shots = {\n%s\n} }'):format(more or "", table.concat(shots, ",\n"))
end

local function check(files, ...)
  return support.mooncam({ "check", support.mod(files), ... }, { timeout = 240 })
end

local function check_shots(shots, ...)
  return check({ ["scripts/sequences/scene.lua"] = sequence(shots) }, ...)
end

local WAITS = '{ until_event = "line_done", mode = "orbit" }'

describe("mooncam check, on a sequence,", function()
  it("plays past the shots that wait, and a loop for one lap", function()
    local result = check {
      ["scripts/sequences/scene.lua"] = sequence({ WAITS, WAITS, '{ time = 12, mode = "late" }' }, "loop = true,"),
      ["modes/late.lua"] = [[return require("mooncam").mode { update = function(_, cam, frame)
        assert(not frame.sequence or frame.shot_time < 11, "too late") cam:boom(0, 2, 3) end }]],
      ["scripts/sequences/sound.lua"] = sequence({ WAITS, '{ time = 2.5, mode = "orbit" }' }, "loop = true,"),
    }
    assert.matches("late.lua:2: too late\n  This came at 13.0%d s of the sequence 'scene'", result.stderr)
    assert.matches("FAIL +sequence scene\nok +sequence sound +3.5 s played", result.stdout)
  end)

  for shot, message in pairs {
    ['{ time = 1, mode = "orbti" }'] = "there is no mode 'orbti' (did you mean 'orbit'?)",
    ['{ time = 1, mode = "orbit", keys = { fvo = 30 } }'] = "(did you mean 'fov'?)",
    ['{ time = 1, mode = "orbit", blned = 1 }'] = "(did you mean 'blend'?)",
  } do
    it("gives the line and the nearest name for " .. shot, function()
      local result = check_shots { WAITS, shot }
      assert.contains(message, result.stderr:match "scene.lua:3: [^\n]*")
      assert.same({ 1, "1 fault" }, { result.status, result.stdout:match "%d+ faults?" })
    end)
  end

  it("looks for markers and actors in the level of a take", function()
    local take = support.take { duration = 0.1, level = LEVEL }
    local right = '{ time = 1, mode = "placed", args = { camera = "forge" } }'
    assert.equal("", check_shots({ right }, "--take", take).stderr)
    local result = check_shots({ right, '{ time = 1, mode = "dolly", args = { target = "smiht" } }',
      '{ time = 1, mode = "orbit", events = { { 0, "walk", actor = "smith", target = "froge" } } }' }, "--take", take)
    assert.contains("scene.lua:3: the level has no marker or actor 'smiht' (did you mean 'smith'?)", result.stderr)
    assert.matches("scene.lua:4: the event 'walk': [^\n]*'froge' %(did you mean 'forge'%?%)", result.stderr)
    assert.equal(1, result.status)
  end)

  it("with no level, only warns of a name that the playground lacks, even when a rule plays it", function()
    local result = check {
      ["scripts/sequences/scene.lua"] = sequence { '{ time = 1, mode = "placed", args = { camera = "gaet" } }',
        '{ time = 1, mode = "dolly", args = { path = "crane", target = "smith" } }' },
      ["scripts/rules/start.lua"] = [[return require("mooncam").rule {
        on = { fired = function(_, director) director:play "scene" end } }]],
    }
    assert.matches("^warning: [^\n]*scene.lua:2: [^\n]*'gaet' %(did you mean 'gate'%?%)[^\n]*%-%-level", result.stderr)
    assert.equal(0, result.status, result.stderr)
  end)

  it("blames a rule that starts it by counting frames, and not one that counts seconds", function()
    local function starts_when(condition)
      return ([[return require("mooncam").rule { state = { frames = 0 }, update = function(self, director, frame)
        self.state.frames = self.state.frames + 1
        if not self.state.done and %s then self.state.done = true director:play "scene" end end }]]):format(condition)
    end
    local result = check {
      ["scripts/sequences/scene.lua"] = sequence({ '{ time = 1, mode = "dolly" }' }, "holds_player = true,"),
      ["scripts/rules/frames.lua"] = starts_when "self.state.frames > 90",
      ["scripts/rules/seconds.lua"] = starts_when "frame.time > 0.51",
    }
    assert.matches("FAIL +rule +frames[^\n]*\nok +rule +seconds", result.stdout)
  end)
end)

describe("a lone sequence file", function()
  it("is a mod, which `mods` lists and a take plays", function()
    local file = support.file("scene.lua", sequence { WAITS })
    assert.matches("\n +sequence scene\n", support.mooncam({ "mods", file }).stdout)
    local frames = support.trace({ duration = 0.1, { t = 0, sequence = "scene" } }, { "--mod", file })
    assert.equal("orbit", frames[#frames].mode)
  end)
end)
