local game = require "sim.game"
local support = require "support"

local vector = support.vector
local WIDTHS = { SCALAR = 1, VEC3 = 3, VEC4 = 4 }

-- A GLB's JSON, with its `times`, and its `tracks` by such names as "0/rotation" or "/cameras/0/perspective/yfov".
local function read_glb(path)
  local bytes = support.read(path)
  local magic, version, length, json_length, json_type, start = string.unpack("<c4I4I4I4c4", bytes)
  local bin_length, bin_type, bin = string.unpack("<I4c4", bytes, start + json_length)
  assert.same({ "glTF", 2, #bytes, "JSON", "BIN\0" }, { magic, version, length, json_type, bin_type })
  local file = support.from_json(bytes:sub(start, start + json_length - 1))
  assert.same({ 0, #bytes, bin_length }, { json_length % 4, bin + bin_length - 1, file.buffers[1].byteLength })
  local function rows(index)
    local accessor, result = file.accessors[index + 1], {}
    local view, width = file.bufferViews[accessor.bufferView + 1], WIDTHS[accessor.type]
    assert.equal(4 * width * accessor.count, view.byteLength)
    for row = 1, accessor.count do
      local numbers = { string.unpack("<" .. ("f"):rep(width), bytes, bin + view.byteOffset + 4 * width * (row - 1)) }
      result[row] = width == 1 and numbers[1] or { table.unpack(numbers, 1, width) }
    end
    return result
  end
  local animation = file.animations[1]
  file.times, file.tracks = rows(animation.samplers[1].input), {}
  for _, channel in ipairs(animation.channels) do
    local target = channel.target
    local name = target.node and target.node .. "/" .. target.path or target.extensions.KHR_animation_pointer.pointer
    file.tracks[name] = rows(animation.samplers[channel.sampler + 1].output)
  end
  return file
end

local function turned(quaternion, point)
  local twice = vector.scale(vector.cross(quaternion, point), 2)
  return vector.add(vector.along(point, twice, quaternion[4]), vector.cross(quaternion, twice))
end

local function export(take, ...)
  local path = support.folder() .. "/motion.glb"
  local frames, result = support.trace(take, { "--export", path, ... })
  return read_glb(path), frames, path, result.stderr
end

-- Gives each frame of a trace with the index of its key.
local function keyed(file, frames)
  local index, key = 0, 1
  return function()
    index = index + 1
    while frames[index] and file.times[key] < frames[index].t - 1e-5 do
      key = key + 1
    end
    return frames[index], key
  end
end

local function mode_that(body)
  local source = ('return require("mooncam").mode { guard = false, update = function(self, cam, frame) %s end }')
  return "--mod", support.mod { ["modes/own.lua"] = source:format(body) }, "--mode", "own"
end

local SPINNING = { duration = 3, { t = 0, move = { 0.3, 1 }, look = { 0, -20 } }, { t = 3, look = { 900, 30 } } }
local ON_A_WALL = {
  duration = 2,
  level = { solids = { game.box({ -1, -40, -40 }, { 0, 40, 40 }) }, spawn = { at = { 0, 0, 0 } } },
  { t = 0, up = { 1, 0, 0 }, move = { 0, 1 }, look = { 0, -10 } },
  { t = 2, look = { 200, -30 } },
}

describe("mooncam run --export", function()
  for name, take in pairs { ["on a floor"] = SPINNING, ["on a wall"] = ON_A_WALL } do
    it("has the trace's camera and subject in every frame " .. name .. ", with no change of sign", function()
      local file, frames = export(take, "--fps", "30")
      local tracks = file.tracks
      assert.equal(#frames, #file.times)
      for frame, key in keyed(file, frames) do
        assert.near_vector(frame.eye, tracks["0/translation"][key], 1e-4)
        assert.near_vector(frame.subject, tracks["1/translation"][key], 1e-4)
        assert.near_vector(frame.up or { 0, 1, 0 }, turned(tracks["1/rotation"][key], { 0, 1, 0 }), 1e-4)
        for _, axis in ipairs { { 1, 0, 0 }, { 0, 0, -1 } } do
          assert.near_vector(vector.rotate(axis, frame.rot), turned(tracks["0/rotation"][key], axis), 1e-4)
        end
        for _, track in ipairs { tracks["0/rotation"], tracks["1/rotation"] } do
          local last = track[math.max(key - 1, 1)]
          assert.at_least(0.5, vector.dot(last, track[key]) + last[4] * track[key][4])
        end
      end
      assert.near_vector(frames[1].eye, file.nodes[1].translation, 1e-4)
      assert.same({ { 0 }, { take.duration } }, { file.accessors[1].min, file.accessors[1].max })
    end)
  end

  it("holds each side of a cut, and jumps halfway between its frames", function()
    local body = "cam:place { frame.time + (frame.time > 0.55 and 100 or 0), 2, 0 } "
      .. "if math.abs(frame.time - 0.6) < 0.01 then cam:cut() end"
    local file = export({ duration = 1 }, "--fps", "10", mode_that(body))
    assert.equal(13, #file.times)
    for key = 2, #file.times do
      assert.is_true(file.times[key] > file.times[key - 1])
    end
    for index, expected in ipairs { { 0.5, 0.5 }, { 0.55, 0.5 }, { 0.55, 100.6 }, { 0.6, 100.6 } } do
      assert.near(expected[1], file.times[5 + index], 2e-7)
      assert.near(expected[2], file.tracks["0/translation"][5 + index][1], 1e-4)
    end
  end)

  it("needs no extension for a lens that holds still", function()
    local file = export({ duration = 0 }, "--aspect", "2", mode_that "cam:lens(40, { near = 0.25 })")
    local lens = file.cameras[1].perspective
    assert.near_vector({ math.rad(40), 2, 0.25 }, { lens.yfov, lens.aspectRatio, lens.znear }, 1e-6)
    assert.is_nil(file.extensionsUsed)
  end)

  it("gives a zoom as a pointer that a reader may ignore, over the first frame's fov", function()
    local file = export({ duration = 1 }, "--fps", "4", mode_that "cam:lens(40 + 20 * frame.time)")
    assert.near(math.rad(40), file.cameras[1].perspective.yfov, 1e-6)
    assert.near(math.rad(55), file.tracks["/cameras/0/perspective/yfov"][4], 1e-6)
    assert.same({ { "KHR_animation_pointer" } }, { file.extensionsUsed, file.extensionsRequired })
  end)

  it("gives an orthographic lens by half its width and height", function()
    local file = export({ duration = 1 }, "--aspect", "2", mode_that "cam:lens(40, { orthographic = 6 + frame.time })")
    local camera = file.cameras[1]
    assert.same({ "orthographic", 6, 3 }, { camera.type, camera.orthographic.xmag, camera.orthographic.ymag })
    assert.near(3.5, file.tracks["/cameras/0/orthographic/ymag"][61], 1e-5)
  end)

  it("says so when the lens changes kind", function()
    local body = "cam:lens(40, { orthographic = frame.time > 0.6 and 6 or 0 })"
    local file, _, _, messages = export({ duration = 1 }, "--fps", "4", mode_that(body))
    assert.equal("perspective", file.cameras[1].type)
    assert.matches("the 2 orthographic frames are in perspective", messages)
  end)

  it("names its nodes after the take, and replaces an earlier export with the same bytes", function()
    local take = support.file("my walk.jsonl", support.read(support.take(SPINNING)))
    local file, _, path = export(take)
    local first = support.read(path)
    assert.same({ "my walk_camera", "my walk_subject" }, { file.nodes[1].name, file.nodes[2].name })
    local result = support.mooncam { "run", take, "--export", path }
    assert.same({ 0, "" }, { result.status, result.stderr })
    assert.is_true(first == support.read(path))
  end)

  it("refuses what it cannot or must not write, and leaves the folder as it was", function()
    local art = require("sim.scene").build({}):glb()
    local folder = support.folder { ["art.glb"] = art }
    for message, words in pairs {
      ["a file that is not a camera export"] = { "/art.glb" },
      ["a name that ends in .glb"] = { "/motion.fbx" },
      ["cannot write"] = { "/missing/motion.glb" },
      ["would be one file"] = { "/motion.glb", "--trace", folder .. "/motion.glb" },
      ["over the limit of a million"] = { "/motion.glb", "--fps", "10000" },
    } do
      local take = support.take { duration = 101 }
      local result = support.mooncam { "run", take, "--export", folder .. words[1], table.unpack(words, 2) }
      assert.equal(2, result.status)
      assert.matches(message, result.stderr, 1, true)
      assert.equal(1, #support.list(folder))
      assert.is_true(art == support.read(folder .. "/art.glb"))
    end
  end)

  it("keeps an earlier export when it is interrupted", function()
    local _, _, path = export { duration = 0 }
    local earlier = support.read(path)
    local take = support.take { duration = 600 }
    local job <close> = support.start { support.command, "run", take, "--realtime", "--trace", "-", "--export", path }
    support.wait_until("the first frame", function()
      return job:output() ~= ""
    end)
    assert.equal(130, job:stop("INT").status)
    assert.equal(1, #support.list(path:match "(.*)/"))
    assert.is_true(earlier == support.read(path))
  end)
end)

describe("an export that is played as a shot", function()
  local ROOM = {
    game.floor,
    game.box({ -6, 0, -3 }, { 6, 3, -2.5 }),
    game.box({ -1.2, 0, -3 }, { -0.7, 3, 6 }),
    game.box({ 0.7, 0, -3 }, { 1.2, 3, 6 }),
  }
  local CUTTING = {
    duration = 3,
    level = { solids = ROOM, spawn = { at = { 0, 0, 0 } } },
    { t = 0, at = { 0, 0, 0 }, look = { 0, -20 } },
    { t = 1, at = { 0.3, 0, -2.1 }, press = "aim" },
    { t = 2, teleport = true, at = { 20, 0, 20 } },
    { t = 3, look = { 500, 50 } },
  }
  for name, case in pairs {
    ["in a corridor, with a zoom and a cut"] = { CUTTING, cuts = 1 },
    ["on a wall"] = { ON_A_WALL, cuts = 0 },
    ["through an orthographic lens"] = {
      { duration = 1, level = { solids = { game.floor } } },
      mode_that "cam:boom(0, 3, 9) cam:lens(nil, { orthographic = 6 + frame.time })",
    },
  } do
    it("gives the same view to a millimetre " .. name, function()
      local take = case[1]
      local file, frames, path = export(take, table.unpack(case, 2))
      local level = { solids = { { mesh = path }, table.unpack(take.level.solids) }, spawn = take.level.spawn }
      local shot = { mode = "animated", args = { camera = file.nodes[1].name }, time = 9, blend = 0 }
      local sequence = 'return require("mooncam").sequence ' .. support.to_lua { shots = { shot } }
      local again, result = support.trace(
        { duration = take.duration, level = level, { t = 0, sequence = "again", up = take[1] and take[1].up } },
        { "--mod", support.mod { ["scripts/sequences/again.lua"] = sequence } }
      )
      assert.same({ "", #frames }, { result.stderr, #again })
      local cuts = -1
      for index, frame in ipairs(frames) do
        local played = again[index]
        assert.near_vector(frame.eye, played.eye, 1e-3)
        for _, far in ipairs { { 10, 0, 0 }, { 0, 0, -10 } } do
          assert.near_vector(vector.rotate(far, frame.rot), vector.rotate(far, played.rot), 1e-3)
        end
        assert.near_vector(
          { frame.fov, frame.near, frame.orthographic or 0 },
          { played.fov, played.near, played.orthographic or 0 },
          1e-3
        )
        assert.equal(frame.cut, played.cut)
        cuts = cuts + (played.cut and 1 or 0)
      end
      assert.equal(case.cuts or 0, cuts)
    end)
  end
end)
