local game = require "sim.game"
local support = require "support"

local EARLIER_TRACE = '{"t":0,"eye":[1,2,3]}\n'
local SHORT = { duration = 1, { t = 0, look = { 0, -10 }, move = { 0, 1 } } }

-- Runs a line of shell in which "$@" is `mooncam run` with these arguments.
local function in_shell(line, arguments)
  return support.run { "bash", "-c", line, "bash", support.command, "run", table.unpack(arguments) }
end

-- Seeded play with every action, at times that fall between steps and frames.
local function random_take(seed, duration)
  local random = support.random(seed)
  local actions = { "jump", "climb", "sprint", "crouch", "aim", "fire", "jump", "climb" }
  local spawns = { { -13, 0, 16.5 }, { 26, 0, 2 }, { 8.5, 0.05, -22 }, { 12, 0, 3 } }
  local take = { duration = duration, seed = seed, level = support.root .. "/samples/levels/playground.lua" }
  take.spawn = spawns[seed % #spawns + 1]
  local time = 0
  while time < duration do
    local line = { t = time, look = { random(-60, 60), random(-40, 20) }, move = { random(-1, 1), random(-0.6, 1) } }
    line[random() < 0.6 and "press" or "release"] = actions[math.floor(random(1, #actions + 1))]
    take[#take + 1] = line
    time = time + random(0.01, 0.7)
  end
  return support.take(take)
end

describe("mooncam run", function()
  it("gives the subject the same path at 20, 60 and 240 fps", function()
    for seed = 1, 4 do
      local take = random_take(seed, 8)
      local slow = support.trace(take, { "--fps", "20" })
      for _, times in ipairs { 3, 12 } do
        local fast = support.trace(take, { "--fps", tostring(20 * times) })
        for index, frame in ipairs(slow) do
          local same = fast[(index - 1) * times + 1]
          assert.same({ frame.subject, frame.facing, frame.motion }, { same.subject, same.facing, same.motion })
        end
      end
    end
  end)

  it("moves the subject evenly when frames fall between steps", function()
    local frames = support.trace({ duration = 2, SHORT[1] }, { "--fps", "144" })
    for index = 144, #frames do
      assert.near(3.6 / 144, frames[index - 1].subject[3] - frames[index].subject[3], 1e-5)
    end
  end)

  it("repeats byte for byte", function()
    local take = random_take(4, 30)
    local first = support.mooncam { "run", take, "--trace", "-" }
    assert.equal(1801, select(2, first.stdout:gsub("\n", "")))
    assert.is_true(first.stdout == support.mooncam({ "run", take, "--trace", "-" }).stdout)
  end)

  it("needs no more memory for an hour's take than for a quarter of one", function()
    if support.sanitized then
      support.skip "skipped: a sanitizer holds on to freed memory"
    end
    local function peak_kilobytes(seconds)
      local lines = { ('{"mooncam_take":1,"duration":%d}'):format(seconds) }
      for index = 0, seconds * 20 do
        lines[#lines + 1] = ('{"t":%g,"look":[%d,0],"move":[0,1],"facts":{"n":%d}}'):format(index / 20, index, index)
      end
      -- The trace is a pipe, so the command is still running when its last frame but a few has been read.
      local script = [[exec 3< <(exec "$@"); pid=$!; head -n %d <&3 >/dev/null; grep VmHWM /proc/$pid/status]]
      local take = support.file("long.jsonl", table.concat(lines, "\n"))
      local result = in_shell(script:format(seconds * 20 - 600), { take, "--fps", "20", "--trace", "-" })
      return assert(tonumber(result.stdout:match "%d+"), result.stderr)
    end
    -- Lua's heap takes some minutes to reach the size at which it is first collected.
    assert.at_most(peak_kilobytes(900) + 1500, peak_kilobytes(3600))
  end)

  it("lets flags beat the header", function()
    local level = support.file("yard.obj", "v -5 1 -5\nv -5 1 5\nv 5 1 5\nv 5 1 -5\nf 1 2 3 4\n")
    local take = support.take { duration = 0, level = "gone.obj", scale = 7, mode = "aim", aspect = 1 }
    local frame = support.trace(take, { "--level", level, "--scale=2", "--mode", "odyssey", "--aspect", "32:9" })[1]
    assert.same({ 2, "odyssey" }, { frame.subject[2], frame.mode })
    assert.near(32 / 9, frame.aspect, 1e-5)
  end)

  it("sets params of every type", function()
    local mod = support.file("shown.lua", [[
      local mooncam = require "mooncam"
      return mooncam.mode {
        params = {
          fov = { default = 50 }, roll = { default = false }, side = {
            default = "left",
            choices = { "left", "right" },
          },
          eye = { default = mooncam.vec3(0, 5, 0) },
        },
        update = function(self, cam)
          cam:place(self.params.eye)
          cam:turn(self.params.side == "right" and -90 or 90, 0, self.params.roll and 10 or 0)
          cam:lens(self.params.fov)
        end,
      }
    ]])
    for _, eye in ipairs { "1,2.5,-3", "{1, 2.5, -3}", "[1,2.5,-3]" } do
      local arguments = { "--mod", mod, "--mode", "shown" }
      for _, setting in ipairs { "fov=+7e1", "roll=true", "side=right", "eye=" .. eye } do
        table.move({ "--set", "shown." .. setting }, 1, 2, #arguments + 1, arguments)
      end
      local frame = support.trace({ duration = 0 }, arguments)[1]
      assert.near_vector({ 1, 2.5, -3 }, frame.eye, 1e-4)
      assert.near_vector({ -90, 0, 10 }, frame.rot, 1e-4)
      assert.equal(70, frame.fov)
    end
  end)

  it("runs to the end with status 1 when a script fails", function()
    local mod = support.file("bad.lua", 'return require("mooncam").mode {\n  update = function() error("%s no") end }')
    local frames, result = support.trace(SHORT, { "--mod", mod, "--mode", "bad" }, { status = 1 })
    assert.equal(61, #frames)
    assert.contains("bad.lua:2: %s no", result.stderr)
    assert.contains("bad.lua:2: %s no", support.events(frames, "script_error")[1].message)
  end)

  it("slows the game when a script asks for a time scale", function()
    local mod = support.mod {
      ["scripts/rules/slow.lua"] = [[
        return require("mooncam").rule { update = function(self, director) director:time_scale(0.25) end }
      ]],
    }
    assert.near(-0.9, game.velocity(support.trace({ duration = 3, SHORT[1] }, { "--mod", mod }), 2, 3)[3], 1e-3)
  end)

  for name, case in pairs {
    ["a frame rate of 0"] = { "from 0.01 to 10000", "--fps", "0" },
    ["a frame rate that is no number"] = { "expected a number", "--fps", "fast" },
    ["a decimal comma"] = { "decimal point", "--aspect", "1,78" },
    ["an unknown flag"] = { "did you mean '--trace'", "--trase", "-" },
    ["an unknown mode"] = { "odyssey", "--mode", "odysey" },
    ["an unknown param"] = { "'fov'", "--set", "third_person.fvo=60" },
    ["a param with no value"] = { "SCRIPT.PARAM=VALUE", "--set", "third_person.fov" },
    ["a param with a decimal comma"] = { "decimal point", "--set", "third_person.fov=60,5" },
    ["a missing mod"] = { "gone.zip", "--mod", "gone.zip" },
    ["a missing level"] = { "gone.obj: cannot read the level", "--level", "gone.obj" },
    ["a trace in a missing folder"] = { "gone/trace.jsonl: cannot write", "--trace", "gone/trace.jsonl" },
  } do
    it("ends with status 2 for " .. name, function()
      local result = support.mooncam { "run", support.take(SHORT), table.unpack(case, 2) }
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.contains(case[1], result.stderr)
    end)
  end

  it("ends with status 2 for a take that is missing or a folder", function()
    for path, cause in pairs { ["gone.jsonl"] = "No such file", [support.folder()] = "it is a folder" } do
      local result = support.mooncam { "run", path }
      assert.equal(2, result.status)
      assert.contains(path .. ": cannot read the take: " .. cause, result.stderr)
    end
  end)

  it("does not write the trace over the take", function()
    local take = support.take(SHORT)
    local text = support.read(take)
    assert.equal(2, support.mooncam({ "run", take, "--trace", take }).status)
    assert.equal(text, support.read(take))
  end)

  it("leaves the earlier trace whole when the new one does not fit #posix", function()
    local trace = support.file("trace.jsonl", EARLIER_TRACE)
    local result = in_shell('ulimit -f 4; exec "$@"', { support.take(SHORT), "--trace", trace })
    assert.equal(2, result.status)
    assert.contains("trace.jsonl: cannot write: File too large", result.stderr)
    assert.equal(EARLIER_TRACE, support.read(trace))
    assert.same({ "trace.jsonl" }, support.list(trace:match "^(.*)/"))
  end)

  it("ends with status 2 on a full disk or a closed pipe", function()
    local take = support.take { duration = 86400 }
    for line, cause in pairs {
      ['"$@" >/dev/full'] = "No space",
      ['set -o pipefail; "$@" | head -1'] = "Broken pipe",
    } do
      local result = in_shell(line, { take, "--trace", "-" })
      assert.equal(2, result.status)
      assert.contains("standard output: cannot write: " .. cause, result.stderr)
    end
  end)

  it("ends with status 2 when even its help cannot be written", function()
    local result = in_shell('"$@" >/dev/full', { "--help" })
    assert.equal(2, result.status)
    assert.contains("standard output: cannot write: No space", result.stderr)
  end)

  it("leaves the earlier trace whole after Ctrl-C", function()
    local trace = support.file("trace.jsonl", EARLIER_TRACE)
    local folder = trace:match "^(.*)/"
    local job <close> = support.start { support.command, "run", support.take { duration = 86400 }, "--trace", trace }
    support.wait_until("it writes", function()
      return #support.list(folder) > 1
    end)
    local result = job:stop "INT"
    assert.contains("interrupted", result.stderr)
    assert.same({ EARLIER_TRACE, { "trace.jsonl" } }, { support.read(trace), support.list(folder) })
  end)

  it("shows a saved script at once with --realtime, and leaves whole lines after Ctrl-C", function()
    local source = 'return require("mooncam").mode { update = function(self, cam) cam:lens(%d) end }'
    local mod, trace = support.file("lens.lua", source:format(40)), support.file("trace.jsonl", "")
    local take = support.take { duration = 600, mode = "lens" }
    local job <close> = support.start { support.command, "run", take, "--mod", mod, "--realtime", "--trace", trace }
    for _, fov in ipairs { 40, 70 } do
      support.wait_until("the lens is " .. fov, function()
        return support.read(trace):find('"fov":' .. fov .. ",", 1, true)
      end)
      support.write(mod, source:format(70))
    end
    job:stop "INT"
    assert.at_least(1, #support.events(support.from_json_lines(support.read(trace)), "reloaded"))
  end)
end)
