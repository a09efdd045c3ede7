local kit = require "embed.kit"
local libraries = require "embed.libraries"
local support = require "support"

local vector = support.vector

describe("The Bullet host", function()
  it("keeps the lens out of the walls, passes the curtain, and stays near the built-in path", function()
    local take = support.file "take.jsonl"
    local lines = kit.must { support.build .. "/bullet", take }:gmatch "(%S+) (%S+) (%S+)\n"
    local solids = { { box = { 8, 3, 8 }, at = { 0, 1.5, 0 } }, { box = { 1, 3, 1 }, at = { 0, 1.5, 0 } } }
    local frames = support.trace(take, { "--level", support.level { spawn = { at = { 3, 0, 0 } }, solids = solids } })
    assert.equal(1201, #frames)
    local near_walls, in_curtain = 0, 0
    for _, frame in ipairs(frames) do
      local x, y, z = lines()
      local eye = { tonumber(x), tonumber(y), tonumber(z) }
      assert.near_vector(frame.eye, eye, 0.02)
      local half = frame.near * math.tan(math.rad(frame.fov / 2))
      for corner = 0, 3 do
        local offset = { (corner % 2 * 2 - 1) * half * frame.aspect, (corner // 2 * 2 - 1) * half, -frame.near }
        local point = vector.add(eye, vector.rotate(offset, frame.rot))
        local from_middle = math.max(math.abs(point[1]), math.abs(point[3]))
        assert.is_true(from_middle > 0.5 and from_middle < 4 and point[2] > 0 and point[2] < 3, "at " .. frame.t)
      end
      near_walls = near_walls + (math.max(math.abs(eye[1]), math.abs(eye[3])) > 3.5 and 1 or 0)
      in_curtain = in_curtain + (math.abs(eye[1]) < 0.125 and eye[3] > 1 and 1 or 0)
    end
    assert.at_least(100, near_walls)
    assert.at_least(1, in_curtain)
  end)
end)

describe("The LÖVE game", function()
  local function demo(library, picture, ...)
    local words = { "xvfb-run", "--auto-servernum", "love", kit.samples .. "/love", "--demo", picture, ... }
    local env = { MOONCAM_LIBRARY = library, XDG_DATA_HOME = support.folder(), SDL_VIDEODRIVER = "x11" }
    local result = support.run(words, { env = env, timeout = 180 })
    return result.status, result.stdout .. result.stderr
  end

  it("is refused, with the cure, by a library that LÖVE has bound to LuaJIT", function()
    kit.skip_when_sanitized()
    local picture = support.file "shot.png"
    local status, output = demo(support.build .. "/libmooncam.so", picture)
    assert.equal(1, status)
    assert.contains("build mooncam with -DMOONCAM_LUA_SOURCE_DIR=DIR", output)
    assert.is_false(support.exists(picture))
  end)

  it("runs a mod and draws its view, with a library that has a private Lua", function()
    local library = libraries.private() .. "/libmooncam.so"

    -- Integer division and <const> are beyond LuaJIT.
    local mod = support.mod {
      ["scripts/rules/wide.lua"] = [[
        local wider <const> = 19 // 2
        return require "mooncam".rule {
          update = function(self, director)
            director:request("third_person", 1)
            director:adjust("third_person.fov", { add = wider })
          end,
        }
      ]],
    }
    local picture = support.file "shot.png"
    local status, output = demo(library, picture, mod)
    assert.equal(0, status, output)
    -- The player has backed to z = 8, and the wall's face is at 9.5.
    local z = tonumber(output:match "third_person: eye %S+ %S+ (%S+), fov 59.5")
    assert.is_true(z and z > 8.3 and z < 9.4, output)
    local format = "%[fx:int(255*p{w/2,5}.b)] %[fx:int(255*p{w-5,h-5}.g)]"
    local sky, grass = kit.must { "convert", picture, "-format", format, "info:" }:match "(%d+) (%d+)"
    assert.near(0.9 * 255, tonumber(sky), 2)
    assert.near(0.6 * 255, tonumber(grass), 2)
  end)
end)

describe("MOONCAM_LUA_SOURCE_DIR", function()
  for cause, files in pairs {
    ["there is no lapi.c"] = {},
    ["lua.h is of another version"] = { ["src/lapi.c"] = "", ["src/lua.h"] = "#define LUA_VERSION_NUM\t\t503\n" },
  } do
    it("is refused when " .. cause, function()
      kit.skip_when_sanitized()
      local folder = "-DMOONCAM_LUA_SOURCE_DIR=" .. support.folder(files)
      local result = support.run { "cmake", "-S", ".", "-B", support.folder(), "-DMOONCAM_COMMAND=OFF", folder }
      assert.equal(1, result.status)
      assert.contains(cause, (result.stderr:gsub("%s+", " ")))
    end)
  end
end)
