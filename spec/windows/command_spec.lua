local kit = require "windows.kit"
local support = require "support"

local STILL = { duration = 0.1 }

local function mode(fov)
  return ('local mooncam = require "mooncam"\nreturn mooncam.mode {\n  update = function(self, cam)\n'
    .. "    cam:lens(%s)\n  end,\n}\n"):format(fov)
end

local function fov_with(mod)
  return support.trace(STILL, { "--mod", mod, "--mode", "lens" })[1].fov
end

describe("on Windows, the command", function()
  it("gives Linux's eye within 1 mm on every shared walk", function()
    local worst = 0
    for _, walk in ipairs(support.shared_walks()) do
      local linux = support.run { support.build .. "/mooncam", "run", walk, "--mode", "third_person", "--trace", "-" }
      local expected = support.from_json_lines(linux.stdout)
      local frames = support.trace(kit.path(walk), { "--mode", "third_person" })
      assert.equal(#expected, #frames)
      for index, frame in ipairs(frames) do
        worst = math.max(worst, support.vector.distance(expected[index].eye, frame.eye))
      end
    end
    print(("the eye is at most %.4f mm from Linux's"):format(1000 * worst))
    assert.at_most(0.001, worst)
  end)

  it("takes drive letters, backslashes and any letters in a path", function()
    local folder = support.folder {
      ["Jürgen 表/modes/lens.lua"] = mode(41),
      ["étages/層.lua"] =
        "return { spawn = { at = { 7, 0, 0 } }, solids = { { box = { 40, 1, 40 }, at = { 0, -0.5, 0 } } } }",
      ["takes/ü.jsonl"] = '{"mooncam_take":1,"duration":0.1,"level":"..\\\\étages\\\\層.lua"}\n',
    }
    local result = support.mooncam({
      "run", "takes\\ü.jsonl", "--mod=" .. kit.path(folder .. "/Jürgen 表/"), "--mode", "lens", "--trace", ".\\表.jsonl",
    }, { cwd = folder })
    assert.equal(0, result.status, result.stderr)
    local frame = support.from_json_lines(support.read(folder .. "/表.jsonl"))[1]
    assert.same({ 41, 7 }, { frame.fov, frame.subject[1] })
  end)

  it("expands wildcards, as no shell there does", function()
    local take = support.read(support.take(STILL))
    local folder = support.folder { ["mes prises/é.jsonl"] = take, ["mes prises/表.jsonl"] = "broken" }
    assert.equal(0, support.mooncam({ "score", "mes prises\\é*.jsonl" }, { cwd = folder }).status)
    assert.contains("表.jsonl:1:", support.mooncam({ "score", "mes prises\\*.jsonl" }, { cwd = folder }).stderr)
  end)

  it("reads and writes past 260 characters of path", function()
    local deep = support.make_folder(support.folder() .. ("/" .. ("long"):rep(20)):rep(5))
    assert.equal(0, support.mooncam({ "new", kit.path(deep .. "/deep") }).status)
    local packed = support.mooncam { "pack", kit.path(deep .. "/deep"), "--output", kit.path(deep .. "/deep.zip") }
    assert.equal(0, packed.status)
    assert.equal("deep", support.trace(STILL, { "--mod", kit.path(deep .. "/deep.zip"), "--mode", "deep" })[1].mode)
  end)

  it("names a mod as the disk does, in whatever case it was typed, and loads it once", function()
    local folder = support.folder { ["MyMod/modes/lens.lua"] = mode(41) }
    local result = support.mooncam({ "mods", "--mod", "MYMOD", "--mod", "mymod" }, { cwd = folder })
    assert.equal(0, result.status, result.stderr)
    assert.contains("MyMod", result.stdout)
    assert.is_nil(result.stdout:find "mymod")
  end)

  it("knows one file by two cases", function()
    local folder = support.folder { ["walk.jsonl"] = support.read(support.take(STILL)) }
    local result = support.mooncam({ "run", "walk.jsonl", "--trace", "WALK.JSONL" }, { cwd = folder })
    assert.contains("would replace a file that this run reads", result.stderr)
    result = support.mooncam({ "play", "--record", "new.png", "--screenshot", "NEW.png" }, { cwd = folder })
    assert.contains("would be one file", result.stderr)
    assert.same({ "walk.jsonl" }, support.list(folder))
  end)

  it("reads what Notepad saves, and counts its lines right", function()
    assert.equal(41, fov_with(support.mod { ["modes/lens.lua"] = kit.as_notepad_saves(mode(41)) }))
    local broken = support.mod { ["modes/lens.lua"] = kit.as_notepad_saves(mode "= 41") }
    assert.contains("modes/lens.lua:4:", support.mooncam({ "check", kit.path(broken) }).stderr)
    local take = support.file("take.jsonl", kit.as_notepad_saves(support.read(support.take(STILL))))
    assert.equal(7, #support.trace(take))
  end)

  it("writes the same bytes to standard output as Linux does", function()
    local mod = support.mod { ["modes/lens.lua"] = mode(41) }
    local linux = support.run { support.build .. "/mooncam", "pack", mod, "--output", "-" }
    assert.contains("\n", linux.stdout)
    assert.equal(linux.stdout, support.mooncam({ "pack", mod, "--output", "-" }).stdout)
  end)

  it("writes to NUL, and says why it cannot write to a name that Windows refuses", function()
    local folder = support.folder()
    assert.equal(0, support.mooncam({ "run", support.take(STILL), "--trace", "NUL" }, { cwd = folder }).status)
    local result = support.mooncam({ "run", support.take(STILL), "--trace", "what?.jsonl" }, { cwd = folder })
    assert.contains("what?.jsonl: cannot write: Windows does not allow this name", result.stderr)
    assert.same({}, support.list(folder))
  end)

  it("writes a report", function()
    local path = support.file "Jürgen & 表.html"
    assert.equal(0, support.mooncam({ "score", support.take { duration = 1 }, "--report", kit.path(path) }).status)
    assert.contains("</html>", support.read(path))
  end)

  it("keeps a file that another program has open, and says so", function()
    local trace = support.file("trace.jsonl", select(2, support.trace(STILL)).stdout)
    local before = support.read(trace)
    local reader <close> = kit.neighbour("read", kit.path(trace)):wait_until_ready()
    local result = support.mooncam { "run", support.take { duration = 1 }, "--trace", trace }
    assert.equal(0, reader:go().status)
    assert.contains("cannot write: another program has it open", result.stderr)
    assert.equal(before, support.read(trace))
    assert.same({ "trace.jsonl" }, support.list(trace:match "^(.*)/"))
  end)

  it("loads the mods in %APPDATA%", function()
    local data = support.folder { ["Jürgen 表/mooncam/mods/wide/modes/lens.lua"] = mode(41) } .. "/Jürgen 表"
    local line = ("set APPDATA=%s&& mooncam.exe mods"):format(kit.path(data))
    local result = support.run({ "wine", "cmd", "/c", line }, { cwd = kit.home })
    assert.contains("Jürgen 表/mooncam/mods/wide", result.stdout)
  end)

  it("ends cleanly on Ctrl-C, and leaves no half of a trace", function()
    local folder = support.folder()
    local line = ('"%s" run "%s" --fps 1000 --trace "%s"'):format(
      kit.path(kit.home .. "/mooncam.exe"), support.take { duration = 3000 }, kit.path(folder .. "/trace.jsonl"))
    local console <close> = kit.neighbour("interrupt", line)
    support.wait_until("it writes", function()
      return #support.list(folder) > 0
    end)
    assert.equal(130, console:go().status)
    assert.same({}, support.list(folder))
  end)

  describe("as it plays", function()
    local mod, script, game

    local function wait_for_fov(fov)
      support.wait_until("the fov is " .. fov, function()
        return game:output():sub(-2000):find('"fov":' .. fov .. ",", 1, true)
      end)
    end

    before_each(function()
      mod = support.mod { ["modes/lens.lua"] = mode(41) }
      script = kit.path(mod .. "/modes/lens.lua")
      game = support.start {
        support.command, "run", support.take { duration = 600 }, "--mod", kit.path(mod), "--mode", "lens", "--realtime",
        "--trace", "-",
      }
      wait_for_fov(41)
    end)

    after_each(function()
      game:stop "KILL"
    end)

    it("reloads a file that an editor replaces", function()
      assert.equal(0, kit.neighbour("replace", script, mode(42)):wait().status)
      wait_for_fov(42)
    end)

    it("plays on while an editor holds a file, and reloads it once it is let go", function()
      local editor <close> = kit.neighbour("hold", script, mode(43)):wait_until_ready()
      support.wait_until("it says why", function()
        return game:output("stderr"):find "lens.lua: cannot be read: another program has it open"
      end)
      wait_for_fov(41)
      assert.equal(0, editor:go().status)
      wait_for_fov(43)
    end)

    it("finds a new file on a drive that leaves a folder's time alone", function()
      local function freeze_time()
        assert(require("lfs").touch(mod .. "/modes", 1e9, 1e9))
      end
      freeze_time()
      support.write(mod .. "/modes/lens.lua", mode(44))
      wait_for_fov(44)
      game:signal "STOP"
      support.write(mod .. "/modes/added.lua", "return =")
      freeze_time()
      game:signal "CONT"
      support.wait_until("it reads the new file", function()
        return game:output("stderr"):find "added.lua:1:"
      end)
    end)
  end)
end)
