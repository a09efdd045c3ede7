-- Run by spec/blender/run. Each comparison prints its worst frame, which are the figures of docs/blender.md.
local game = require "sim.game"
local support = require "support"

local vector = support.vector

local function blender(way, path, ...)
  local script, views = support.root .. "/spec/blender/cameras.py", support.folder() .. "/views.jsonl"
  local result = support.run { "blender", "-b", "--python-exit-code", "1", "-P", script, "--", way, path, views, ... }
  assert(result.status == 0, result.stdout .. result.stderr)
  return support.from_json_lines(support.read(views))
end

local function compare(name, frames, views)
  assert.equal(#frames, #views)
  local eye, turn, lens = 0, 0, 0
  for index, frame in ipairs(frames) do
    local view = views[index]
    eye = math.max(eye, 1000 * vector.distance(frame.eye, view.eye))
    for axis, direction in pairs { right = { 1, 0, 0 }, back = { 0, 0, 1 } } do
      turn = math.max(turn, math.deg(vector.distance(vector.rotate(direction, frame.rot), view[axis])))
    end
    lens = math.max(lens, math.abs((frame.orthographic or frame.fov) - (view.orthographic or view.fov)))
  end
  print(("%s: %d frames, eye %.3f mm, rotation %.4f degrees, lens %.4f"):format(name, #frames, eye, turn, lens))
  assert.at_most(1, eye)
  assert.at_most(0.01, turn)
  return lens
end

local function exported(take, fps, ...)
  local folder = support.folder()
  local trace = folder .. "/trace.jsonl"
  local result = support.mooncam { "run", take, "--fps", fps, "--export", folder .. "/a.glb", "--trace", trace, ... }
  assert(result.status == 0, result.stderr)
  return support.from_json_lines(support.read(trace)), folder .. "/a.glb", trace
end

describe("Blender's import of an export", function()
  for name, fps in pairs { hall = "60", chase = "24", planet = "30" } do
    it("has the camera of every frame of " .. name .. ", and its zoom by the manual's script", function()
      local frames, path, trace = exported(support.root .. "/samples/takes/" .. name .. ".jsonl", fps)
      local script = support.read(support.root .. "/docs/blender.md"):match "```python\n(import json.-)```"
      script = script:gsub('"hall.trace"', ("%q"):format(trace))
      assert.at_most(0.01, compare(name, frames, blender("import", path, fps, tostring(#frames - 1), script)))
    end)
  end

  it("has the first frame's fov without that script", function()
    local frames, path = exported(support.take { duration = 1, { t = 0.2, press = "aim" } }, "30")
    local views = blender("import", path, "30", "30")
    compare("aim", frames, views)
    assert.at_least(1, math.abs(frames[31].fov - frames[1].fov))
    assert.near(frames[1].fov, views[1].fov, 0.01)
  end)

  it("has both sides of a cut in their own frames", function()
    local take = { duration = 2, { t = 0, at = { 0, 0, 0 } }, { t = 1.3, at = { 90, 0, 50 }, teleport = true } }
    local frames, path = exported(support.take(take), "30")
    assert.at_least(100, game.longest_step(frames, "eye"))
    compare("cut", frames, blender("import", path, "30", "60"))
  end)

  it("has an orthographic camera", function()
    local mode = 'return require("mooncam").mode { update = function(_, cam) cam:lens(nil, { orthographic = 6 }) end }'
    local mod = support.mod { ["modes/flat.lua"] = mode }
    local frames, path = exported(support.take { duration = 1 }, "30", "--mod", mod, "--mode", "flat")
    assert.at_most(0.001, compare("orthographic", frames, blender("import", path, "30", "30")))
  end)
end)

describe("a camera that is animated in Blender", function()
  for _, kind in ipairs { "sampled", "curves" } do
    it("plays as a shot with the view of each of Blender's frames, when exported as " .. kind, function()
      local path = support.folder() .. "/fly.glb"
      local views = blender("export", path, kind)
      local shots = support.to_lua { { mode = "animated", args = { camera = "Fly" }, time = 5, blend = 0 } }
      local source = ('return require("mooncam").sequence { shots = %s }'):format(shots)
      local frames, result = support.trace(
        { duration = 4, level = { solids = { game.floor, { mesh = path } } }, { t = 0, sequence = "fly" } },
        { "--fps", "24", "--mod", support.mod { ["scripts/sequences/fly.lua"] = source } }
      )
      assert.equal("", result.stderr)
      assert.at_most(0.01, compare(kind, frames, views))
    end)
  end
end)
