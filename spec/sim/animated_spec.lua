local Rig = require "support.rig"
local api = require "native.api"
local game = require "sim.game"
local scene = require "sim.scene"
local support = require "support"

local vector = support.vector
local LENS = { type = "perspective", perspective = { yfov = math.rad(40), znear = 0.1 } }
local CRANE, CAMERA = 0, 1
local ZOOM = "/cameras/0/perspective/yfov"

-- A level with a camera 5 m along a crane, and an animation for each { node or pointer, path, times, values, kind }.
local function level_with(channels, edit)
  local camera = { name = "Fly", camera = LENS, translation = { 0, 0, 5 } }
  local file = scene.build { { name = "Crane", translation = { 0, 4, 0 }, camera } }
  for _, channel in ipairs(channels) do
    local target = { node = channel[1], path = channel[2] }
    if type(channel[1]) == "string" then
      target = { path = "pointer", extensions = { KHR_animation_pointer = { pointer = channel[1] } } }
    end
    local sampler = { input = file:accessor(channel[3]), output = file:accessor(channel[4]) }
    sampler.interpolation = channel[5]
    file:add("animations", { channels = { { sampler = 0, target = target } }, samplers = { sampler } })
  end
  if edit then
    edit(file.document, file)
  end
  return support.file("level.glb", file:glb())
end

local function play(level, fps, ...)
  local frames, result = support.trace({ duration = 2.5, level = level }, { "--mode", "animated", "--fps", fps, ... })
  return frames, result.stderr
end

local SLIDE = { CAMERA, "translation", { 0, 2 }, { { 0, 0, 5 }, { 8, 0, 5 } } }

describe("a camera that is animated in a glTF", function()
  for _, fps in ipairs { "7", "144" } do
    it("goes round with its parent as it slides and zooms, and then holds, at " .. fps .. " fps", function()
      local frames, messages = play(
        level_with {
          { CRANE, "rotation", { 3, 5 }, { { 0, 0, 0, 1 }, { 0, -0.75, 0, -0.75 } } },
          { CRANE, "scale", { 3, 5 }, { { 1, 1, 1 }, { 2, 2, 2 } } },
          { CAMERA, "translation", { 4, 5 }, { { 0, 0, 5 }, { 0, 1, 5 } } },
          { ZOOM, nil, { 3, 5 }, { 1, 0.5 } },
        },
        fps
      )
      assert.equal("", messages)
      for _, frame in ipairs(frames) do
        local t = math.min(frame.t, 2)
        local arm = vector.scale({ 0, math.max(t - 1, 0), 5 }, 1 + t / 2)
        assert.near_vector(vector.add({ 0, 4, 0 }, vector.rotate(arm, { 45 * t, 0, 0 })), frame.eye, 5e-4)
        assert.near_vector({ 45 * t, 0, 0 }, frame.rot, 0.005)
        assert.near(math.deg(1 - t / 4), frame.fov, 0.005)
      end
    end)
  end

  it("follows a cubic spline, even an S that crosses the straight way at its middle", function()
    local none = { 0, 0, 0 }
    local values = { none, none, { 1, 3, 0 }, { 1, 3, 0 }, { 2, 0, 0 }, none }
    for _, frame in ipairs((play(level_with { { CAMERA, "translation", { 0, 2 }, values, "CUBICSPLINE" } }, "50"))) do
      local t = math.min(frame.t, 2)
      assert.near_vector({ t, 4 + 1.5 * t * (t - 1) * (t - 2), 0 }, frame.eye, 5e-4)
      assert.near(40, frame.fov, 1e-3)
    end
  end)

  it("cuts at each step that moves it, while its parent moves on", function()
    local level = level_with {
      { CAMERA, "translation", { 0, 0.5, 1.25 }, { { 0, 0, 5 }, { 0, 0, 5 }, { 0, 0, -9 } }, "STEP" },
      { CRANE, "translation", { 0, 4 }, { { 0, 4, 0 }, { 4, 4, 0 } } },
    }
    for index, frame in ipairs((play(level, "10"))) do
      assert.near_vector({ frame.t, 4, frame.t < 1.25 and 5 or -9 }, frame.eye, 1e-3)
      assert.equal(index == 1 or index == 14, frame.cut)
    end
  end)

  it("is placed, turned and scaled with its mesh in a Lua level", function()
    local level = { solids = { { mesh = level_with { SLIDE }, at = { 10, 0, 0 }, yaw = 90, scale = 2 } } }
    local frame = game.at(play(level, "4"), 1)
    assert.near_vector({ 20, 8, -8 }, frame.eye, 1e-3)
    assert.near_vector({ 90, 0, 0 }, frame.rot, 1e-3)
  end)

  it("takes a start, a speed and a fov from the mode's params", function()
    local sets = { "--set", "animated.start=1.5", "--set", "animated.speed=-0.5", "--set", "animated.fov=70" }
    local frame = game.at(play(level_with { SLIDE }, "4", table.unpack(sets)), 2)
    assert.near_vector({ 2, 4, 5 }, frame.eye, 1e-3)
    assert.near(70, frame.fov, 1e-3)
  end)

  it("still gives the pose and the data that it has at rest", function()
    local markers, _, messages = scene.inspect(level_with { { CAMERA, "translation", { 0 }, { { 7, 7, 7 } } } })
    assert.same({ "", 1, { fov = 40 } }, { messages, markers.count, markers.Fly.values })
    assert.near_vector({ 0, 4, 5 }, markers.Fly.at, 1e-4)
  end)

  local function sampler_of(document)
    return document.animations[1].samplers[1]
  end
  for message, case in pairs {
    ["key 2 is earlier than the one before"] = { { CAMERA, "translation", { 2, 1 }, SLIDE[4] } },
    ["it has 3 times and 2 values"] = { { CAMERA, "translation", { 0, 1, 2 }, SLIDE[4] } },
    ["it has 2 times and 2 values"] = { { CAMERA, "translation", { 0, 1 }, SLIDE[4], "CUBICSPLINE" } },
    ["its interpolation is 'BEZIER'"] = { { CAMERA, "translation", { 0, 1 }, SLIDE[4], "BEZIER" } },
    ["key 1 is a rotation of no length"] = { { CRANE, "rotation", { 0 }, { { 0, 0, 0, 0 } } } },
    ["key 2 is not above 0"] = { { ZOOM, nil, { 0, 1 }, { 1, -1 } } },
    ["wrong 'type'"] = { { CAMERA, "translation", { 0, 1 }, { 1, 2 } } },
    ["goes over 1,000 km"] = { { CRANE, "scale", { 0, 1 }, { { 1, 1, 1 }, { 1e9, 1e9, 1e9 } } } },
    ["names nodes[70]"] = { { 70, "translation", { 0, 1 }, SLIDE[4] } },
    ["its sampler is missing"] = {
      SLIDE,
      function(document)
        document.animations[1].channels[1].sampler = 3
      end,
    },
    ["it names accessors[99]"] = {
      SLIDE,
      function(document)
        sampler_of(document).output = 99
      end,
    },
    ["key 2 is NaN or infinite"] = {
      SLIDE,
      function(document, file)
        document.accessors[sampler_of(document).input + 1].bufferView = file:view(string.pack("<ff", 0, 0 / 0))
      end,
    },
  } do
    it("holds still in a level that opens, with the warning: " .. message, function()
      local markers, _, messages = scene.inspect(level_with({ case[1] }, case[2]), { "--mode", "animated" })
      assert.matches("level.glb: ", messages, 1, true)
      assert.matches(message, messages, 1, true)
      assert.near_vector({ 0, 4, 5 }, markers.Fly.at, 1e-4)
    end)
  end
end)

describe("a marker's pose keys", function()
  local KEYS = { { time = 0, fov = 30 }, { time = 2, at = { 0, 0, -8 }, pitch = 40, fov = 50 } }

  it("are within its pose, and go along with an origin shift", function()
    local rig <close> = Rig { mode = "animated" }
    rig:create_marker { name = "a", position = { 1, 5, 0 }, rotation = { 90, 0, 0 }, data = { pose_keys = KEYS } }
    rig:step(0)
    rig:shift_origin { 100, 0, 0 }
    local view = rig:step(1, { position = { 100, 0, 0 } })
    assert.near_vector({ 97, 5, 0 }, view.eye, 1e-4)
    assert.near_vector({ 90, 20, 0 }, view.rotation, 1e-3)
    assert.near(40, view.fov, 1e-4)
  end)

  it("are given in the host's axes and unit", function()
    local axes = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 }
    local rig <close> = Rig { mode = "animated", runtime = { axes = axes } }
    local keys = { { time = 0 }, { time = 2, at = api.vector(800, 0, 200), yaw = 180 } }
    rig:create_marker { position = { 0, 300, 500 }, data = { pose_keys = keys } }
    rig:step(0)
    assert.near_vector({ 400, 300, 600 }, rig:step(1).eye, 0.01)
    assert.near_vector({ -1, 0, 0 }, rig:step(1).forward, 1e-5)
  end)

  it("stay in the world while up turns", function()
    local markers = { { at = { 0, 20, 0 }, data = { pose_keys = KEYS } } }
    local take = { duration = 2, level = { solids = { game.floor }, markers = markers } }
    take[1], take[2] = { t = 0, up = { 0, 1, 0 } }, { t = 1, up = { 0.6, 0.8, 0 } }
    for _, frame in ipairs((support.trace(take, { "--mode", "animated" }))) do
      assert.near_vector({ 0, 20, -4 * frame.t }, frame.eye, 1e-3)
      assert.near_vector({ 0, 20 * frame.t, 0 }, frame.rot, 0.01)
    end
  end)

  for message, key in pairs {
    ["(did you mean 'pitch'?)"] = { time = 1, pich = 3 },
    ["pose key 2 earlier than the one before"] = { time = -1 },
    ["in pose key 2, a number within 1e7 as its `time`"] = "soon",
    ["in pose key 2, a place within 1e7 as its `at`"] = { time = 1, at = { 1, 2 } },
  } do
    it("are checked as a level opens: " .. message, function()
      local markers = { { name = "a", data = { pose_keys = { KEYS[1], key } } } }
      local _, result = support.trace { duration = 0, level = { solids = { game.floor }, markers = markers } }
      assert.matches("%.lua:%d+: the marker 'a' ", result.stderr)
      assert.matches(message, result.stderr, 1, true)
    end)
  end

  it("are named by the mode that meets a broken one", function()
    local markers = { { name = "a", data = { pose_keys = { KEYS[1], { time = 1, fov = "wide" } } } } }
    local take = { duration = 0, level = { solids = { game.floor }, markers = markers } }
    local _, result = support.trace(take, { "--mode", "animated" }, { status = 1 })
    assert.matches("pose key 2 of the level's marker 'a' needs numbers", result.stderr, 1, true)
  end)
end)
