-- mooncam check: each kind of fault is found and laid at its own file, and the mended script passes.
local kit = require "mods.kit"
local support = require "support"

local function check(mod, ...)
  local temporary = support.folder()
  local path = type(mod) == "table" and support.mod(mod) or mod
  local result = support.mooncam({ "check", path, ... }, { env = { TMPDIR = temporary }, timeout = 240 })
  assert.same({}, support.list(temporary))
  return result
end

local function assert_passes(mod, ...)
  local result = check(mod, ...)
  assert.equal(0, result.status, result.stderr)
  return result
end

-- The one fault that is found.
local function fault_of(mod, ...)
  local result = check(mod, ...)
  assert.equal(1, result.status)
  assert.matches(", 1 fault\n$", result.stdout, result.stderr)
  return result.stderr
end

local function layer(body, fields, prelude)
  return kit.script("layer", ("update = function(self, out, frame)\n%s\nend, %s"):format(body, fields or ""), prelude)
end

describe("mooncam check", function()
  it("passes every stock script", function()
    assert.matches("ok +mode +third_person +[%d.]+ us a frame", assert_passes("base").stdout)
  end)

  local samples = support.root .. "/samples/mods"
  for _, name in ipairs(support.exists(samples) and support.list(samples) or {}) do
    if not name:find "%.md$" then
      it("passes the sample mod " .. name, function()
        assert_passes(samples .. "/" .. name)
      end)
    end
  end

  it("takes one file or a zip", function()
    local spin = kit.mode("50 + self.state.t", "self.state.t = self.state.t + frame.dt / 9", "state = { t = 0 }")
    assert.contains("spin: 1 script, 0 faults", assert_passes(support.file("spin.lua", spin)).stdout)
    local counting = kit.mode("50 + t", "t = t + frame.dt / 9", nil, "local t = 0")
    local zip = support.file("spin.zip", kit.zip { { "modes/spin.lua", counting } })
    assert.contains("spin.zip/modes/spin.lua: it keeps memory in an upvalue", fault_of(zip))
  end)

  local function with_action(action)
    return kit.manifest("x", { actions = { zoom = action } })
  end

  it("finds a key or a button that does not exist", function()
    assert.contains("action 'zoom': there is no key 'Ctrl+Vee'", fault_of(with_action { key = "Ctrl+Vee" }))
    assert.contains("did you mean 'Left Ctrl'", fault_of(with_action { key = "LeftCtrl" }))
    assert.contains("did you mean 'rightstick'", fault_of(with_action { button = "right_stick" }))
    assert.contains("there is no button 'leftx'", fault_of(with_action { button = "leftx" }))
    for _, action in ipairs { { help = "unbound" }, { key = "v", button = "Y" }, { key = "Keypad 1" } } do
      assert.equal("", assert_passes(with_action(action)).stderr)
    end
  end)

  it("warns of a key or a button that the viewer keeps", function()
    local messages = assert_passes(with_action { key = "W", button = "righttrigger" }).stderr
    assert.matches("^warning: [^\n]*keeps the key 'W'[^\n]*\nwarning: [^\n]*keeps the button 'righttrigger'", messages)
  end)

  it("does not pass a folder in which it finds nothing", function()
    local result = check { ["modes/a.lua.txt"] = kit.mode(50) }
    assert.equal(2, result.status)
    assert.contains("this is no mod", result.stderr)
    assert_passes { ["Scripts/Lib/a.LUA"] = "return {}" }
  end)

  it("exits with 130 when interrupted, and leaves nothing behind #posix", function()
    local temporary = support.folder()
    local job <close> = support.start({ support.command, "check", "base" }, { env = { TMPDIR = temporary } })
    support.wait_until("a script is checked", function()
      return job:output("stdout"):find "ok"
    end, 60)
    assert.equal(130, job:stop().status)
    assert.same({}, support.list(temporary))
  end)

  it("exits with 2 when there is no mod, and with 1 when it does not load", function()
    assert.equal(2, check(support.file "gone").status)
    assert.contains("modes/a.lua:2: ", fault_of { ["modes/a.lua"] = "\nreturn = 1" })
    local needy = kit.manifest("x", { depends = { "y" } })
    assert.contains("it needs 'y', which is missing", fault_of(needy))
    assert_passes(needy, "--mod", kit.manifest "y")
  end)

  for _, case in ipairs {
    { "in a pause", "if frame.time > 0 then cam:lens(50 + 1e-9 / frame.dt) end" },
    { "after a hitch", "assert(frame.dt < 1)" },
    { "after a teleport", "assert(frame.subject.position.x < 50)" },
    { "at the poles", "assert(frame.look.pitch < 85)" },
    { "once the other actors were gone", "local _ = mooncam.actor('guard').position" },
    { "in ordinary play", "assert(not frame.facts.dead)" },
  } do
    it(("finds an error that comes only %s, with its line and a way to mend it"):format(case[1]), function()
      local fault = fault_of { ["modes/a.lua"] = kit.mode(50, case[2]) }
      assert.matches("modes/a%.lua:3: [^\n]+\n  This came " .. case[1] .. "[^\n]*\n  To mend: ", fault)
    end)
  end

  it("finds a value that is not finite, in a shake or kept in state", function()
    local shake = kit.script("shake", "duration = 1, sample = function(_, t, out) out.roll = math.sqrt(0.5 - t) end")
    assert.matches("shakes/a%.lua:2: .*finite", fault_of { ["scripts/shakes/a.lua"] = shake })
    local speed = "if frame.time > 0 then self.state.rate = self.state.rate + 0 / frame.dt end"
    local rule = kit.rule(speed, "state = { rate = 0 }")
    assert.matches("rules/a%.lua.*finite", fault_of { ["scripts/rules/a.lua"] = rule })
  end)

  describe("at 30 against 240 fps", function()
    local function easing(step)
      local body = "local s = self.state s.fov = s.fov + ((frame.facts.aim and 30 or 60) - s.fov) * " .. step
      return { ["modes/a.lua"] = kit.mode("s.fov", body, "state = { fov = 60 }") }
    end

    it("finds smoothing by a share in each frame, and passes it in continuous time", function()
      assert.matches("modes/a%.lua: it depends on the frame rate.*the fov differs.*To mend", fault_of(easing "0.1"))
      assert_passes(easing "(1 - math.exp(-6 * frame.dt))")
    end)

    it("finds a quick lag by a share in each frame, which is a few centimetres off", function()
      local update = [[update = function(self, cam, frame)
        self.state.at = (self.state.at or frame.subject.pivot):lerp(frame.subject.pivot, 0.5)
        cam:place(self.state.at)
        cam:boom(0, 0, 4)
      end]]
      assert.contains("the eye differs", fault_of { ["modes/a.lua"] = kit.script("mode", update) })
    end)

    it("finds a layer that counts frames", function()
      local body = "self.state.n = self.state.n + 1 out.up = 0.1 * math.sin(self.state.n / 40)"
      local counting = layer(body, "state = { n = 0 }")
      assert.contains("layers/a.lua: it depends on the frame rate", fault_of { ["scripts/layers/a.lua"] = counting })
    end)

    it("finds a rule that steers by an amount in each frame", function()
      local fault = fault_of { ["scripts/rules/a.lua"] = kit.rule "director:nudge(0.1, 0)" }
      assert.contains("rules/a.lua: it depends on the frame rate", fault)
    end)
  end)

  describe("across an unchanged reload", function()
    local function swapping(side, fields, prelude)
      local body = "if frame.pressed.swap then SIDE = -SIDE end director:adjust('third_person.right', { mul = SIDE })"
      local rule = kit.rule(body:gsub("SIDE", side), fields, prelude)
      return { ["mod.lua"] = { actions = { swap = {} } }, ["scripts/rules/swap.lua"] = rule }
    end

    it("finds a toggle kept in an upvalue, and passes it in self.state", function()
      local fault = fault_of(swapping("side", nil, "local side = 1"))
      assert.matches("rules/swap%.lua: it keeps memory in an upvalue.*To mend: .*self%.state", fault)
      assert_passes(swapping("self.state.side", "state = { side = 1 }"))
    end)

    it("finds memory kept in a library", function()
      local files = swapping "require('memory').side"
      files["scripts/lib/memory.lua"] = "return { side = 1 }"
      assert.contains("it keeps memory in an upvalue", fault_of(files))
    end)
  end)

  describe("of a chooser", function()
    local function chooser(name, row, prelude)
      local text = kit.script("chooser", ("rows = { { id = 'mine', %s } }"):format(row), prelude)
      return { [("scripts/choosers/%s.lua"):format(name)] = text }
    end

    it("finds an error on any of the stock game's questions", function()
      local row = "when = function(_, facts) assert(facts.quadrant ~= 'left_back' or facts.speed > 0) end, result = {}"
      assert.contains("choosers/bump.lua:2: ", fault_of(chooser("bump", row)))
    end)

    it("finds an answer that names no montage", function()
      local fault = fault_of(chooser("climb", "when = { move = 'vault' }, result = { montage = 'valut' }"))
      assert.matches("choosers/climb%.lua: its answer cannot play: .*did you mean 'vault'", fault)
    end)

    it("finds memory in an upvalue", function()
      local row = "result = function() asked = asked + 1 return { weight = 1 / asked } end"
      assert.contains("it keeps memory in an upvalue", fault_of(chooser("bump", row, "local asked = 0")))
    end)

    it("only warns when it cannot know the facts, until it is given them", function()
      local files = chooser("greet", "when = function(_, facts) return facts.rank > 2 end, result = 'bow'")
      assert.matches("^warning: .*greet%.lua:2: .*%-%-fact", assert_passes(files).stderr)
      assert.equal("", assert_passes(files, "--fact", "rank=3").stderr)
    end)
  end)

  it("blames neither a rule that asks for a faulty mode nor the scripts beside a faulty layer", function()
    local result = check {
      ["modes/bad.lua"] = kit.mode("50 + t", "t = t + frame.dt", nil, "local t = 0"),
      ["modes/good.lua"] = kit.mode(50),
      ["scripts/rules/asks.lua"] = kit.rule "director:request('bad', 1)",
      ["scripts/layers/drifts.lua"] = layer("t = t + frame.dt out.roll = t", nil, "local t = 0"),
      ["scripts/layers/leans.lua"] = layer "out.roll = 2",
    }
    local verdicts = {}
    for verdict, name in result.stdout:gmatch "(%a+) +%l+ +(%l+)[^\n]*" do
      verdicts[name] = verdict
    end
    assert.same({ bad = "FAIL", good = "ok", asks = "ok", drifts = "FAIL", leans = "ok" }, verdicts)
  end)

  it("reaches code behind a game's own facts when it is given them", function()
    local rule = kit.rule "if frame.facts.won and frame.facts.score > 9 then error 'oops' end"
    local files = { ["scripts/rules/a.lua"] = rule }
    assert_passes(files, "--fact", "won", "--fact", "score=9")
    assert.contains("a.lua:3: oops", fault_of(files, "--fact", "won", "--fact", "score=10"))
  end)

  it("only warns of a handler that fails on an event whose fields it cannot know", function()
    local function handling(type)
      local handler = ("on = { %s = function(_, _, event) return event.killer.name end }"):format(type)
      return { ["scripts/rules/a.lua"] = kit.script("rule", handler) }
    end
    assert.matches("^warning: .*a%.lua:2: ", assert_passes(handling "killed").stderr)
    assert.contains("a.lua:2: ", fault_of(handling "landed"))
  end)
end)
