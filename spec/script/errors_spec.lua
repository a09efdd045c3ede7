local Rig = require "support.rig"
local kit = require "script.kit"

describe("a slip in a running mode is reported with its file, line and the nearest right name:", function()
  for code, expected in pairs {
    ["cam:lagg(10)"] = "cam has no stage 'lagg' (did you mean 'lag'?)",
    ["cam.lag(10)"] = "the methods of cam are called with a colon, not a dot",
    ["cam:lag(10, { mx = 1 })"] = "cam:lag's options has no key 'mx' (did you mean 'max'?)",
    ["cam:place(frame.subjet.pivot)"] = "frame has no field 'subjet' (did you mean 'subject'?)",
    ["cam:place(frame.subject.pivit)"] = "frame.subject has no field 'pivit' (did you mean 'pivot'?)",
    ["cam:place(nil)"] = "cam:place's point must be a vec3, the subject, an actor or a marker (got nil)",
    ["cam:lens(self.params.fvo)"] = "self.params has no param 'fvo' (did you mean 'fov'?)",
    ["cam:lens(self.parms.fov)"] = "self has no field 'parms' (did you mean 'params'?)",
    ["cam:lens(0 / 0)"] = "cam:lens's fov is not finite (got NaN)",
    ["cam:boom(0, 0)"] = "cam:boom's back must be a number (got nothing)",
    ["cam:boom(0, 0, 1e30)"] = "cam:boom's back is 1e+30, and may be no larger than 1e+07",
    ["cam:feel { push_out = -1 }"] = "'push_out' in cam:feel's options must be from 0 to 100 (got -1)",
    ["mooncam.smoth(1, 2)"] = "mooncam has no 'smoth' (did you mean 'smooth'?)",
    ["print(mooncam.priority.aimm)"] = "mooncam.priority has no 'aimm' (did you mean 'aim'?)",
    ["print(fram.dt)"] = "there is no global 'fram' (did you mean 'frame'?)",
    ["print(mooncm.vec3())"] = "there is no global 'mooncm' (did you mean 'mooncam'?)",
    ["self.yaw = 1"] = "self.yaw would be lost at a reload; use self.state.yaw",
    ["self.params.fov = 1"] = "self.params cannot be changed; use self.state, or director:adjust in a rule",
    ["frame.look.yaw = 1"] = "frame.look cannot be assigned to ('yaw')",
  } do
    it(code, function()
      local files = { ["modes/slip.lua"] = kit.mode(code, "params = { fov = 50 }") }
      assert.equal("modes/slip.lua:3: " .. expected, kit.error(files, "slip"))
    end)
  end
end)

describe("a missing field of a plain table is reported with the nearest name in sight:", function()
  local function error_of(code)
    return kit.error({ ["modes/slip.lua"] = kit.mode(code, "state = { yaw = 0 }") }, "slip")
  end

  for code, expected in pairs {
    ["cam:turn(self.state.yw + 1)"] = "(field 'yw') (did you mean 'self.state.yaw'?)",
    ["cam:turn(math.sinn(1))"] = "(field 'sinn') (did you mean 'math.sin'?)",
    ["table.insret({}, 1)"] = "(field 'insret') (did you mean 'table.insert'?)",
    ["print(frame.mode:uper())"] = "(method 'uper') (did you mean 'string.upper'?)",
    ["local patterns = require 'patterns' patterns.perln {}"] = "(field 'perln') (did you mean 'patterns.perlin'?)",
    ["local zone = { width = 1 } local function f() return -zone.widht end f()"] = "(did you mean 'zone.width'?)",
  } do
    it(code, function()
      local message = error_of(code)
      assert.matches("^modes/slip.lua:3: attempt to ", message)
      assert.equal(expected, message:sub(-#expected))
    end)
  end

  it("and with none when no name is near", function()
    assert.matches("%(field 'velocity'%)$", error_of "cam:turn(self.state.velocity + 1)")
  end)

  it("leaving out a large table, whose keys come in no fixed order", function()
    local code = "local big = {} for i = 1, 500 do big['entry' .. i] = i end print(-big.entry)"
    assert.matches("%(field 'entry'%)$", error_of(code))
  end)

  it("though only reading one is no error", function()
    assert.equal(45, kit.value "math.floor(math.deg((math.atan2 or math.atan)(1, 1)) + 0.5)")
  end)
end)

describe("a mode's name in a rule's definition", function()
  local function warnings(body)
    local rig <close> = Rig { files = { ["scripts/rules/slip.lua"] = kit.rule("", body) } }
    rig:step(0)
    local found = {}
    for line in rig:log():gmatch "[^\n]+" do
      found[#found + 1] = line:gsub("^.-/example/", "")
    end
    return found
  end

  it("is warned of, on its own line, when a transition misspells it", function()
    assert.same(
      { "scripts/rules/slip.lua:6: there is no mode 'deth' (did you mean 'death'?)" },
      warnings "transitions = {\n{ to = 'aim', time = 1 },\n{ to = 'deth', time = 1 } }"
    )
  end)

  it("is warned of when `when` misspells it", function()
    assert.same(
      { "scripts/rules/slip.lua:4: there is no mode 'aym' (did you mean 'aim'?)" },
      warnings "when = { mode = { 'follow', 'aym' } }"
    )
  end)

  it("may be any mode, a mod's own, or one from a mod that is absent", function()
    assert.same({}, warnings "transitions = { { from = '*', to = 'base:aim' }, { from = 'submarine' } }")
  end)
end)

describe("a slip in a running rule is reported:", function()
  for code, expected in pairs {
    ['director:request("aimm")'] = "there is no mode 'aimm' (did you mean 'aim'?)",
    ['director:shake("landng")'] = "there is no shake 'landng' (did you mean 'landing'?)",
    ['director:adjust("aim.fvo", {})'] = "the mode 'aim' has no param 'fvo' (did you mean 'fov'?)",
    ['director:adjust("aim.fov", { mull = 2 })'] = "has no key 'mull' (did you mean 'mul'?)",
    ['director:adjust("aim.arm", { mul = 2 })'] = "aim.arm cannot be adjusted",
    ['director:request("aim", 1, { blend_in = { ease = "ot" } })'] = "(did you mean 'out'?)",
    ['director:shake("landing", { position = { 0, 0, 0 } })'] = "needs an `outer` distance",
    ['for _ = 1, 300 do director:request "aim" end'] = "a rule may make 256 requests in one frame",
  } do
    it(code, function()
      local message = kit.error { ["scripts/rules/slip.lua"] = kit.rule(code) }
      assert.matches("^scripts/rules/slip.lua:3: ", message)
      assert.contains(expected, message)
    end)
  end
end)

describe("a fault in a definition is reported on the line of its key:", function()
  for body, expected in pairs {
    ["help = 'a',\nupdat = function() end"] = "4: a mode has no key 'updat' (did you mean 'update'?)",
    ["update = print,\nblend = {\n  tmie = 1 }"] = "5: 'blend' has no key 'tmie' (did you mean 'time'?)",
    ["update = print, -- b = 1\nparams = { a = 1,\nb = { min = 0 } }"] = "5: 'params.b' needs a default",
    ["update = print,\nparams = { a = { default = 5, max = 2 } }"] = "4: 'params.a' must be from -1e+07 to 2 (got 5)",
    ["update = print,\nguard = 'lense'"] = "4: 'guard' must be true, \"lens\" or false",
    ["update = 1"] = "3: 'update' must be a function (got a number)",
    ["update = print,\nstate = { f = print }"] = "4: 'state' is not plain data",
    ["\nextends = 'third_persn'"] = "4: 'extends' names 'third_persn', but there is no such mode (did you mean",
    ["extends = 'aim',\nparams = { fvo = 30 }"] = "4: 'params' has no key 'fvo' (did you mean 'fov'?)",
    ["extends = 'aim',\nparams = { back = { { 1, 1 }, { 0, 2 } } }"] = "4: 'params.back' has keys whose x",
    ["help = 'a'"] = "2: a mode needs `update",
  } do
    it(expected, function()
      assert.contains("modes/wrong.lua:" .. expected, kit.error { ["modes/wrong.lua"] = kit.script("mode", body) })
    end)
  end

  it("a script in the wrong folder is told where it belongs", function()
    assert.contains("belongs in scripts/rules/", kit.error { ["modes/wrong.lua"] = kit.rule "" })
  end)

  it("a call that needs a camera is refused at a file's top level", function()
    local text = 'local mooncam = require "mooncam"\nmooncam.smooth(1, 1)'
    assert.contains("modes/wrong.lua:2: this needs a camera", kit.error { ["modes/wrong.lua"] = text })
  end)

  it("a misspelt pattern channel is laid to the shake, not to the library", function()
    local text = kit.script("shake", 'sample = require("patterns").keyed { rol = { { 0, 1 } } }')
    local message = kit.error { ["scripts/shakes/x.lua"] = text }
    assert.contains("scripts/shakes/x.lua:3: a pattern has no channel 'rol'", message)
  end)

  it("a pattern names a misspelt key, even one that it cannot do without", function()
    local text = kit.script("shake", 'sample = require("patterns").wave { roll = { amplitde = 1, frequency = 2 } }')
    local message = kit.error { ["scripts/shakes/x.lua"] = text }
    assert.contains("x.lua:3: the channel 'roll' has no key 'amplitde'; it has amplitude,", message)
  end)
end)
