local Rig = require "support.rig"
local api = require "native.api"
local support = require "support"

local vector = support.vector

local SPACES = {
  ["the default axes"] = { right = { 1, 0, 0 }, up = { 0, 1, 0 }, forward = { 0, 0, -1 }, units_per_metre = 1 },
  ["left-handed centimetres"] = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 },
}

local function mode(body)
  return ("return require 'mooncam'.mode { update = function(self, cam) %s end }"):format(body)
end

local function transform(matrix, point)
  local result = {}
  for row = 1, 4 do
    result[row] = 0
    for column = 1, 4 do
      result[row] = result[row] + matrix[4 * (column - 1) + row] * (point[column] or 1)
    end
  end
  return result
end

describe("A view's matrices", function()
  for name, axes in pairs(SPACES) do
    for space, clip in pairs { opengl = { -1, 1 }, direct3d = { 0, 1 }, vulkan = { 0, -1 } } do
      it(("take the frustum's corners to those of %s's clip space, in %s"):format(space, name), function()
        local unit, near_depth, y_up = axes.units_per_metre, clip[1], clip[2]
        for _, lens in ipairs { "60", "60, { orthographic = 8 }" } do
          local files = { ["modes/look.lua"] = mode(("cam:turn(30, -20, 10) cam:lens(%s)"):format(lens)) }
          local rig <close> = Rig { files = files, mode = "look", runtime = { axes = axes }, position = { 3, 2, 1 } }
          local view, far = rig:step(0, { aspect = 2 }), 50 * unit
          local to_view, to_clip = api.view_matrix(view), api.projection_matrix(view, far, space)
          for distance, depth in pairs { [0.1 * unit] = near_depth, [far] = 1 } do
            local half_height = lens == "60" and distance * math.tan(math.rad(30)) or 4 * unit
            local corner = vector.along(view.eye, view.forward, distance)
            corner = vector.along(vector.along(corner, view.up, half_height), view.right, -2 * half_height)
            local x, y, z, w = table.unpack(transform(to_clip, transform(to_view, corner)))
            assert.near_vector({ -1, y_up, depth }, { x / w, y / w, z / w }, 2e-4)
          end
        end
      end)
    end
  end
end)

describe("Cameras on one runtime", function()
  it("each make the views that they would make alone", function()
    local function play(runtime, camera, player, index)
      runtime:set_fact(camera, "aim", player == 1 and index > 10)
      if index == 5 * player then
        assert(runtime:send_event(camera, "landed", {}))
      end
      local frame = { dt = 1 / 60, look_yaw = player, position = { index / 20, 0, 5 * player }, aspect = 8 / 9 }
      return assert(runtime:update_camera(camera, frame))
    end
    local shared <close> = Rig {}
    local first <close> = Rig {}
    local second <close> = Rig { mode = "odyssey", seed = 7 }
    local cameras = { shared.camera, assert(shared.runtime:create_camera { mode = "odyssey", seed = 7 }) }
    for index = 1, 60 do
      for player, alone in ipairs { first, second } do
        local wanted = play(alone.runtime, alone.camera, player, index)
        assert.same(wanted, play(shared.runtime, cameras[player], player, index))
      end
    end
    assert.equal(1, shared.runtime:mode_share(cameras[1], "aim"))
    assert.equal(0, shared.runtime:mode_share(cameras[2], "aim"))
  end)
end)

describe("A save in a host's own files", function()
  local function open(reload)
    local file = { text = mode "cam:lens(40)", version = 1 }
    local folders = { pak = { modes = true }, ["pak/modes"] = { ["lens.lua"] = false } }
    local files = {
      list = function(path)
        return folders[path]
      end,
      read = function(path)
        return path == "pak/modes/lens.lua" and file.text or nil
      end,
      version = function(path)
        return path == "pak/modes/lens.lua" and file.version or 0
      end,
    }
    local runtime = { files = files, reload = reload }
    local rig = Rig { runtime = runtime, mods = { "pak" }, mode = "lens", allow_errors = true }
    assert.equal(40, rig:step(0).fov)
    return rig, function(text)
      file.text, file.version = text, file.version + 1
    end
  end

  local function next_event(rig)
    return support.wait_until("the save is seen", function()
      rig:step(0)
      return rig:events()[1]
    end)
  end

  it("shows with no jump, and a bad one leaves the last good version playing", function()
    local opened, save = open(true)
    local rig <close> = opened
    save(mode "cam:lens(70)")
    assert.equal("reloaded", next_event(rig).type)
    assert.near(40, rig.view.fov, 1e-3)
    assert.near(70, rig:run(0.25).fov, 1e-3)
    save "\nreturn {"
    assert.contains("pak/modes/lens.lua:2:", next_event(rig).message)
    assert.near(70, rig:run(0.25).fov, 1e-3)
  end)

  it("is not seen by a game that ships with reload off", function()
    local opened, save = open(false)
    local shipped <close> = opened
    local watching, save_too = open(true)
    local witness <close> = watching
    save(mode "cam:lens(70)")
    save_too(mode "cam:lens(70)")
    support.wait_until("a runtime that reloads has faded to the new lens", function()
      assert.equal(40, shipped:step(0.05).fov)
      return witness:step(0.05).fov == 70
    end)
  end)
end)
