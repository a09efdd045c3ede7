-- Run by spec/blender/run. Blender's (x, y, z) is mooncam's (x, z, -y).
local scene = require "sim.scene"
local support = require "support"

local function export(path, camera_x, floor_height)
  local script = support.root .. "/spec/blender/level.py"
  local result =
    support.run { "blender", "-b", "--python-exit-code", "1", "-P", script, "--", path, camera_x, floor_height }
  assert(result.status == 0, result.stdout .. result.stderr)
end

for _, name in ipairs { "level.glb", "level.gltf", "level.fbx" } do
  describe("Blender's " .. name, function()
    local path, markers, frame, messages

    lazy_setup(function()
      path = support.folder() .. "/" .. name
      export(path, "9", "0")
      markers, frame, messages = scene.inspect(path)
    end)

    it("opens with no warning, and makes no marker of its light or its bones", function()
      assert.same({ "", 6 }, { messages, markers.count })
    end)

    it("has its spawn, facing its +Y", function()
      assert.near_vector({ 3, 0, -2 }, frame.subject, 1e-3)
      assert.near_angle(30, frame.facing, 0.01)
    end)

    it("has its cameras", function()
      assert.near_vector({ 9, 5, 4 }, markers.Gate.at, 1e-3)
      assert.near_vector({ 45, -20, 0 }, markers.Gate.turn, 0.01)
      assert.is_false(markers.Gate.values.track)
      if not name:find "fbx" then -- Blender writes every FBX camera as if its sensor fitted across the picture
        assert.near(35, markers.Gate.values.fov, 0.01)
      end
      -- A 50 mm lens, on 36 mm of film across a 16:9 picture.
      assert.near(math.deg(2 * math.atan(18 / 50 * 9 / 16)), markers.Default.values.fov, 0.01)
    end)

    it("has its volumes, and the trigger works", function()
      assert.near_vector({ 4, 8, 6 }, markers.Porch.size, 1e-3)
      assert.near_vector({ 2, 6, 4 }, markers.Yard.size, 1e-3)
      assert.near_vector({ 20, 0, 0 }, markers.Yard.turn, 0.01)
      assert.same({ "a confine", "placed" }, { markers.Yard.tags, frame.mode })
    end)

    it("has its empty, with its properties alone as data", function()
      assert.near_vector({ 0, 60, 0 }, markers.Lookout.turn, 0.01)
      assert.same({ weight = 2.5, note = "north" }, markers.Lookout.values)
    end)

    it("has its curve as a path", function()
      assert.same({ "path", true }, { markers.Ring.kind, markers.Ring.closed })
      assert.near(8 * math.pi, markers.Ring.length, 0.1)
    end)

    it("has its tags and its stand-in", function()
      assert.near(0, scene.height_at(path, -10, 0), 1e-3)
      assert.near(1, scene.height_at(path, 10, 0), 1e-3)
    end)

    it("shows a change when it is exported again during play", function()
      local take = support.take { duration = 600, level = path }
      local job <close> = support.start { support.command, "run", take, "--realtime", "--trace", "-", "--fps", "10" }
      local function wait_for(eye_x, floor_height)
        support.wait_until("the export to show", function()
          local line = job:output():match "([^\n]*)\n[^\n]*$"
          local last = line and support.from_json(line)
          return last and math.abs(last.eye[1] - eye_x) + math.abs(last.subject[2] - floor_height) < 1e-3
        end, 20)
      end
      wait_for(9, 0)
      export(path, "12", "-1")
      wait_for(12, -1)
    end)
  end)
end
