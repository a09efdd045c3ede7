-- One mod runs everywhere. A take is turned into calls, which a small host makes on each system and in each language.
local Rig = require "support.rig"
local csharp = require "bindings.csharp.kit"
local kit = require "embed.kit"
local support = require "support"

local HERE, MOD = support.root .. "/spec/bindings/parity", support.root .. "/samples/mods/shoulder_swap"
local LONG = { timeout = 1200 }

-- Twenty seconds in `follow`, round a yard of turned posts and a mesh of leaning walls, with a swap and some aiming.
local function make_take()
  local rig <close> = Rig { mods = { MOD } }
  local path, random, walls = support.file "yard.jsonl", support.random(22), {}
  rig:capture(path)
  rig:floor()
  for step = 0, 11 do
    local function corner(turn, radius, height)
      return { radius * math.cos(turn * math.pi / 6), height, radius * math.sin(turn * math.pi / 6) }
    end
    local lean, half_turn = random(6.6, 7.4), random(0, math.pi)
    table.move({ corner(step, 7.2, 0), corner(step + 1, 7.2, 0), corner(step + 0.5, lean, 9) }, 1, 3, #walls + 1, walls)
    local rotation = { 0, math.sin(half_turn), 0, math.cos(half_turn) }
    rig:box(corner(step + random(), random(3.5, 5), 1.5), { 0.5, 3, 0.8 }, { rotation = rotation })
  end
  rig:create_body { shape = "mesh", mesh = rig:create_mesh { vertices = walls } }
  rig:step(0, { position = { 6.2, 0, 0 } })
  rig:run(20, 60, function(time)
    rig:set_action("swap_shoulder", time > 6 and time < 6.2)
    rig:set_fact("aim", time > 12 and time < 14)
    local x, z = 6.2 * math.cos(time / 2), 6.2 * math.sin(time / 2)
    return { position = { x, 0, z }, velocity = { -z / 2, 0, x / 2 }, look_yaw = 0.7, look_pitch = math.cos(time) / 4 }
  end)
  return path
end

local function calls_of(take)
  local calls, look, last_time = {}, { 0, 0 }, 0
  local function add(...)
    for _, words in ipairs { ... } do
      for _, word in ipairs(type(words) == "table" and words or { words }) do
        calls[#calls + 1] = type(word) == "number" and ("%.17g"):format(word) or word
      end
    end
  end
  for _, line in ipairs(support.from_json_lines(support.read(take))) do
    local body, host = (line.scene or {}).body or {}, line.host or {}
    if body.mesh then
      local numbers = { string.unpack(("f"):rep(3 * body.mesh[2]), support.read(take .. ".meshes"), 17) }
      add("mesh", body.mesh[2], table.move(numbers, 1, #numbers - 1, 1, {}))
    elseif body.shape then
      add("box", body.position, body.half_size, body.rotation)
    elseif line.facts then
      add("fact", line.facts.aim and 1 or 0, "aim")
    elseif host.press or host.release then
      add("action", host.press and 1 or 0, host.press or host.release)
    elseif line.at then
      local turn = support.vector.turn_between(look[1], line.look[1])
      add("frame", line.t - last_time, turn, line.look[2] - look[2], line.at, host.velocity)
      look, last_time = line.look, line.t
    end
  end
  return table.concat(calls, " ")
end

describe("A sample mod and a take give the command's eye within 1 mm", function()
  local take, calls, frames

  setup(function()
    take = make_take()
    calls, frames = calls_of(take), support.trace(take, { "--mod", MOD })
  end)

  local function farthest(eyes)
    local most = 0
    assert.equal(#frames, #eyes)
    for index, frame in ipairs(frames) do
      most = math.max(most, support.vector.distance(frame.eye, eyes[index].eye or eyes[index]))
    end
    return most
  end

  local function check(words, options)
    options.stdin, options.timeout = calls, 300
    assert.at_most(0.001, farthest(support.from_json_lines((kit.must(words, options)))))
  end

  it("in a scene where the mod and the arm each move it by over half a metre", function()
    assert.at_least(0.5, farthest((support.trace(take))))
    assert.at_least(0.5, farthest((support.trace(take, { "--mod", MOD, "--set", "follow.arm=slide" }))))
  end)

  it("natively", function()
    local program = support.file "host"
    kit.must { "cc", "-Iruntime/include", HERE .. "/host.c", "-L" .. support.build, "-lmooncam", "-o", program }
    check({ program, MOD }, { env = { LD_LIBRARY_PATH = support.build } })
  end)

  it("under wine", function()
    local folder, built = support.folder(), support.root .. "/build-cross/windows"
    kit.must({ "spec/tools/cross", "windows", "--library" }, LONG)
    kit.must { "cp", built .. "/mooncam.dll", folder }
    kit.must { "x86_64-w64-mingw32-gcc", "-Iruntime/include", HERE .. "/host.c", built .. "/libmooncam.dll.a", "-o",
      folder .. "/host.exe" }
    local env = { WINEPREFIX = support.root .. "/build-cross/wine", WINEDEBUG = "-all", LC_ALL = "C.UTF-8",
      WINEDLLOVERRIDES = "mscoree,mshtml,winemenubuilder.exe=", DISPLAY = false, WAYLAND_DISPLAY = false }
    check({ "wine", folder .. "/host.exe", MOD }, { env = env })
    kit.must({ "wineserver", "--wait" }, { env = env })
  end)

  it("in Node and in Chromium", function()
    local folder = support.folder { ["package.json"] = '{ "type": "module" }', ["index.html"] = "<!doctype html>",
      ["host.js"] = support.read(HERE .. "/host.js") }
    local packed = kit.must({ "runtime/package/release", "npm", folder }, LONG):match "[^\n]+"
    kit.must({ "spec/tools/node-modules" }, LONG)
    kit.must({ "spec/tools/packages", "browser" }, LONG)
    kit.must({ "npm", "install", "--offline", "--no-audit", "--no-fund", packed }, { cwd = folder })
    kit.must { support.command, "pack", MOD, "--output", folder .. "/mod.zip" }
    check({ "node", HERE .. "/drive.mjs", "node" }, { cwd = folder })
    check({ "node", HERE .. "/drive.mjs", "chromium" }, { cwd = folder })
  end)

  it("on Mono and on .NET", function()
    for _, words in pairs(csharp.build { ["Host.cs"] = support.read(HERE .. "/Host.cs") }) do
      words[#words + 1] = MOD
      check(words, {})
    end
  end)
end)
