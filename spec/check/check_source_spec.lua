-- mooncam check, on code that its course does not reach.
local kit = require "mods.kit"
local support = require "support"

local function check(mod, ...)
  return support.mooncam({ "check", type(mod) == "table" and support.mod(mod) or mod, ... }, { timeout = 240 })
end

-- A mode whose body starts on line 4, and never runs.
local function idle_mode(body, fields, prelude)
  return kit.mode(50, "if frame.facts.never then\n" .. body .. "\nend", fields, prelude)
end

-- Each line of `files` that ends in "--! MESSAGE" must be reported with that message, and no other line.
local function assert_findings(files)
  local folder, expected, found = support.mod(files), {}, {}
  for name, text in pairs(files) do
    local number = 0
    for line in text:gmatch "([^\n]*)\n?" do
      number = number + 1
      local message = line:match "%-%-! ([^\r]*)"
      expected[#expected + 1] = message and ("%s/%s:%d: %s"):format(folder, name, number, message)
    end
  end
  local result = check(folder)
  for line in result.stderr:gmatch "[^\n]+" do
    found[#found + 1] = line
  end
  table.sort(expected)
  table.sort(found)
  assert.same(expected, found)
  assert.equal(#expected > 0 and 1 or 0, result.status)
  assert.matches((", %d faults?\n$"):format(#expected), result.stdout)
  return result
end

describe("mooncam check", function()
  it("fails a mode that returns before its misspelt stage, in a zip too", function()
    local mode = kit.mode(50, "if not frame.facts.flying then return end\ncam:lagg(3)")
    local result = check(support.file("fly.zip", kit.zip { { "modes/fly.lua", mode } }))
    assert.equal(1, result.status)
    assert.matches("^[^\n]*fly.zip/modes/fly.lua:4: cam has no stage 'lagg' %(did you mean 'lag'%?%)\n$", result.stderr)
    assert.matches("^FAIL +mode +fly .*modes/fly.lua: line 4 never ran\n.*1 script, 1 fault\n$", result.stdout)
  end)

  it("finds each kind of wrong name, with its line and the nearest right one", function()
    assert_findings {
      ["modes/a.lua"] = idle_mode([[
        local view, subject, params = cam, frame.subject, self.params
        view:bom(0, 0, 1) --! cam has no stage 'bom' (did you mean 'boom'?)
        print(frame.tiem) --! frame has no field 'tiem' (did you mean 'time'?)
        print(frame["look"].yaww) --! frame.look has no field 'yaww' (did you mean 'yaw'?)
        print(subject.pivto) --! frame.subject has no field 'pivto' (did you mean 'pivot'?)
        print((subject.pivot - cam.eye):lenght()) --! a vec3 has no field 'lenght' (did you mean 'length'?)
        print(params.heigth) --! self.params has no param 'heigth' (did you mean 'height'?)
        print(self.stat) --! self has no field 'stat' (did you mean 'state'?)
        mooncam.smoth(1, 2) --! mooncam has no 'smoth' (did you mean 'smooth'?)
        print(mooncam.priority.deat) --! mooncam.priority has no 'deat' (did you mean 'death'?)
        print(subjet) --! there is no global 'subjet' (did you mean 'subject'?)
        print(os.time()) --! there is no global 'os'
        print(math.flor(1)) --! math has no 'flor' (did you mean 'floor'?)
        tally = 1 --! a function cannot make the global 'tally'
        for _, actor in ipairs(mooncam.actors()) do
          print(actor.nmae) --! an actor has no field 'nmae' (did you mean 'name'?)
        end
        require("tools").aim(cam)]], "params = { height = 1 }"),
      ["scripts/lib/tools.lua"] = [[
        local tools = {}
        function tools.aim(view)
          view:look_ta {} --! cam has no stage 'look_ta' (did you mean 'look_at'?)
        end
        return tools]],
      ["scripts/rules/b.lua"] = ([[
        local mooncam = require "mooncam"
        local function on_death(_, boss, _, now)
          if now.facts.never then boss:reqest "aim" end --! director has no field 'reqest' (did you mean 'request'?)
        end
        local rule = { on = { died = on_death } }
        function rule:update(director, frame)
          if frame.facts.never then
            director:adjust("aim.fow", {}) --! 'aim' has no param 'fow' (did you mean 'fov'?)
          end
        end
        return mooncam.rule(rule)]]):gsub("\n", "\r\n"),
      ["scripts/shakes/c.lua"] = kit.script("shake", [[sample = function(_, t, out)
        if t < 0 then out.rol = 1 end --! out has no channel 'rol' (did you mean 'roll'?)
      end]]),
    }
  end)

  it("gives right code no false alarm", function()
    assert_findings {
      ["modes/a.lua"] = idle_mode([==[
        -- cam:lagg()
        --[=[ ]] cam:lagg() ]=]
        print("cam:lagg() \" frame.x", 'it\'s \z
          mooncam.y', [[ cam.z ]], 0x1p-2, 1e-3, .5, 0xE-1, 2 ^ -1, 7 // 2 .. "")
        print(frame.facts.any, frame.held.any, self.state.any, self.args.any, mooncam.marker("m").data.any)
        print(self.params.own, self.params.fov, self.params.of_child, LIMIT, mooncam.extra, math.sign(1))
        do local cam, frame = { own = 1 }, { own = 2 } print(cam.own, frame.own) end
        for _, cam in pairs(self.state) do print(cam.own) end
        local either = frame.subject
        either = { own = 1 }
        print(either.own, { lagg = 1, [cam.fov] = 2 }, cam[self.state.stage])
        repeat local done <const> = true until done
        goto finish
        ::finish::
        print(table.unpack or unpack, math.pow and math.pow(2, 2), math.atan2)
        if _VERSION == "Lua 5.1" then setfenv(1, {}) end
        pcall(function() cam:newer() end)
        local function probe() return os end
        pcall(probe)
        local function place_of(thing) return type(thing) == "table" and thing.own or thing.position end
        place_of(frame.subject)
        local function shared(object, is_cam) return is_cam and object.kept or object.dt end
        shared(cam, true) shared(frame)
        local function convert(v) v = mooncam.vec3(v.own, 0, 0) return v end
        print(convert)]==], "extends = 'third_person', params = { own = 1 }",
        "LIMIT = 1 mooncam.extra = 2 function math.sign() end"),
      ["modes/child.lua"] = kit.script("mode", "extends = 'a', params = { of_child = 1 }"),
      ["modes/follow.lua"] = idle_mode("print(self.params.back)", "extends = 'follow'"),
      ["scripts/choosers/bump.lua"] = kit.script("chooser", [[params = { own = 1 },
        rows = { { id = "a", when = function(self, facts) return facts.any and self.params.own end, result = {} } }]]),
      ["scripts/lib/globals.lua"] = "_G.made = 1 return function(cam) return made, cam.own end",
    }
  end)

  it("refuses just those of Lua's globals that the sandbox does", function()
    local listing = "for name in pairs(_G) do print(name ~= '_G' and name or '') end"
    local names = support.run({ "lua5.4", "-e", listing }).stdout
    local idle = ("return function() %s end"):format(names:gsub("%S+", "print(%0)"))
    local refused = ""
    for name in check({ ["scripts/lib/a.lua"] = idle }).stderr:gmatch "no global '([%w_]+)'" do
      refused = refused .. name .. " "
    end
    local tries = names:gsub("%S+", "(pcall(function() return %0 end) and '' or '%0 ') ..")
    local lacking = check({ ["scripts/lib/a.lua"] = ("error('<' .. %s '>')"):format(tries) }).stderr:match "<(.-)>"
    assert.contains("os ", refused)
    assert.equal(lacking, refused)
  end)

  it("counts a name that a run has raised once, and fails one that only an unknown event reaches", function()
    assert.matches(", 1 fault\n$", check({ ["modes/a.lua"] = kit.mode(50, "cam:lagg(1)") }).stdout)
    local rule = kit.script("rule", "on = { won = function(_, director) director:shak 'landing' end }")
    assert.equal(1, check({ ["scripts/rules/a.lua"] = rule }).status)
  end)

  it("spells out the control characters of a name that it reports #posix", function()
    local result = check { ["modes/\27[2J.lua"] = idle_mode "cam['\27[2J']()" }
    assert.contains("\\x1B[2J.lua:4: cam has no stage '\\x1B[2J'", result.stderr)
    assert.matches("^FAIL", result.stdout)
    assert.not_contains("\27", result.stdout .. result.stderr)
  end)

  it("spells them out in a manifest too, as `mods` does", function()
    local mod = support.mod {
      ["mod.lua"] = { actions = { ["b\27[2J"] = { key = "c\27[2J" } } },
      ["modes/d\27[2J.lua"] = kit.mode(50),
    }
    for _, result in ipairs { check(mod), support.mooncam { "mods", mod } } do
      assert.contains("\\x1B[2J", result.stdout .. result.stderr)
      assert.not_contains("\27", result.stdout .. result.stderr)
    end
  end)

  it("lists just the lines that never ran, and passes", function()
    local result = check {
      ["scripts/lib/a.lua"] = [[
        local function unused()
          print(1)

          -- a comment
          print(2,
            3)
        end
        local nothing
        for i = 1, 2 do
          if i > 5 then
            unused(nothing)
          elseif i == 2 then
            break
          end
        end]],
      ["scripts/lib/b.lua"] = "return 1",
    }
    assert.same({ 0, "" }, { result.status, result.stderr })
    assert.matches("^[^\n]*lib/a.lua: lines 2%-6, 11 never ran\nOnly", result.stdout)
  end)

  describe("with levels and takes", function()
    local function level(marker)
      return support.level {
        spawn = { at = { 0, 0, 0 } },
        solids = { { box = { 6, 1, 6 }, at = { 0, -0.5, 0 } } },
        markers = { { name = marker, at = { 0, 2, 0 } } },
      }
    end
    local function take(fact)
      return support.take { duration = 0.5, { t = 0.25, facts = { [fact] = true } } }
    end

    it("runs the lines that each take reaches, in each of the mod's modes", function()
      local body = "if frame.facts.won then\ncam:lag(1)\nend if frame.facts.lost then\nerror 'oops'\nend"
      local mod = support.mod { ["modes/a.lua"] = kit.mode(50, body) }
      assert.contains("a.lua: line 6 never ran", check(mod, "--take", take "won").stdout)
      local lost = take "lost"
      local result = check(mod, "--take", take "won", "--take", lost)
      assert.equal(1, result.status)
      assert.contains(("a.lua:6: oops\n  This came at 0.25 s of %s, with --mode "):format(lost), result.stderr)
      assert.matches("^FAIL +mode +a [^\n]*\n[^\n]*1 fault\n$", result.stdout)
    end)

    it("plays a take in each level, or walks a level by itself", function()
      local mod = support.mod { ["scripts/rules/a.lua"] = kit.rule "if mooncam.marker 'gate' then error 'oops' end" }
      local gate = level "gate"
      assert.contains("a.lua:3: oops", check(mod, "--take", take "a", "--level", level "b", "--level", gate).stderr)
      assert.contains("s of the bot's walk in " .. gate, check(mod, "--level", gate).stderr)
    end)

    it("exits with 2 on one that cannot be read, before any script is driven", function()
      for _, flag in ipairs { "--take", "--level" } do
        local result = check({ ["modes/a.lua"] = kit.mode(50) }, flag, "gone")
        assert.same({ 2, "" }, { result.status, result.stdout })
        assert.matches("^gone: cannot read", result.stderr)
      end
    end)
  end)
end)
