local desktop = require "viewer.desktop"
local stage = require "viewer.stage"
local support = require "support"

-- Where things are in a window of 1280 by 720.
local ADD = { volume = { 1148, 89 }, path = { 1208, 89 } }
local NAME, DATA, FIRST_BUTTON = { 1200, 153 }, { 1240, 211 }, { 965, 298 }
local FIELD = 0x2A3245
local ROOM = { 912, 513 }

-- The observer starts 10 m from the chest, at a yaw of 55 and a pitch of -32, with a fov of 45.
local function on_screen(x, y, z)
  local yaw, pitch = math.rad(55), math.rad(-32)
  y = y - 1.2
  local right, ahead = x * math.cos(yaw) - z * math.sin(yaw), -x * math.sin(yaw) - z * math.cos(yaw)
  local up, depth = y * math.cos(pitch) - ahead * math.sin(pitch), 10 + ahead * math.cos(pitch) + y * math.sin(pitch)
  local scale = ROOM[2] / 2 / math.tan(math.rad(22.5)) / depth
  return { math.floor(ROOM[1] / 2 + right * scale + 0.5), math.floor(ROOM[2] / 2 - up * scale + 0.5) }, 1 / scale
end

describe("placing markers", function()
  local screen
  lazy_setup(function()
    screen = desktop.open()
  end)
  lazy_teardown(function()
    screen:close()
  end)

  local function open(markers, placed)
    local level = stage.level()
    level.markers = markers
    local path = support.level(level)
    local file, level_text = path:gsub("lua$", "markers.lua"), support.read(path)
    if placed then
      support.write(file, placed)
    end
    local viewer = screen:play { path, "--show", "place" }
    viewer.level, viewer.file = path, file
    -- Gives the saved markers once they pass a test.
    function viewer:wait_for_markers(what, test)
      local saved = self:wait_until(what, function()
        local found = support.exists(file) and dofile(file).markers or {}
        return test(found) and found
      end)
      assert.equal(level_text, support.read(path))
      return saved
    end
    return viewer
  end

  local function count_is(count)
    return function(markers)
      return #markers == count
    end
  end

  it("saves the view as a camera, whose trigger then plays it without the viewer", function()
    local viewer <close> = open()
    viewer:press "F4"
    viewer:wait_to_see("the camera's own view", stage.shows("red", { 100, 60, 200, 40 }))
    viewer:press "F10"
    viewer:wait_for_markers("there is a camera", count_is(1))
    viewer:click(FIRST_BUTTON)
    viewer:wait_for_title "placed"
    local before = support.trace({ duration = 0, { t = 0, look = { 0, -10 } } })[1]
    local after = table.remove((support.trace { duration = 2, level = viewer.level, { t = 0, look = { 90, 0 } } }))
    assert.equal("placed", after.mode)
    assert.near_vector(before.eye, after.eye, 0.002)
    assert.near_vector(before.rot, after.rot, 0.01)
    assert.near(before.fov, after.fov, 0.01)
  end)

  it("slides, lifts and turns a level's own pose as a copy, and undoes each step", function()
    local viewer <close> = open { { name = "gate", at = { -2, 2, 2 }, tags = { "mine" }, data = { fov = 30 } } }
    viewer:drag(on_screen(-2, 2, 2), (on_screen(-3, 2, 1)))
    local gate = viewer:wait_for_markers("it has slid", count_is(1))[1]
    assert.near_vector({ -3, 2, 1 }, gate.at, 0.05)
    assert.same({ "gate", { "mine" }, { fov = 30 } }, { gate.name, gate.tags, gate.data })

    viewer:drag(on_screen(-3, 2.4, 1), (on_screen(-3, 3.4, 1)))
    gate = viewer:wait_for_markers("it is higher", function(markers) return markers[1].at[2] > 2 end)[1]
    assert.near_vector({ -3, 3, 1 }, gate.at, 0.06)

    local radius = 46 * select(2, on_screen(-3, 3, 1)) / math.sqrt(2)
    viewer:drag(on_screen(-3 + radius, 3, 1 + radius), (on_screen(-2, 3, 0)))
    assert.near(90, viewer:wait_for_markers("it has turned", function(markers) return markers[1].yaw end)[1].yaw, 8)

    viewer:press("ctrl+z", "ctrl+z", "ctrl+z")
    viewer:wait_for_markers("the file is gone", count_is(0))
    viewer:press "ctrl+y"
    assert.near(2, viewer:wait_for_markers("the slide is back", count_is(1))[1].at[2], 1e-6)
  end)

  it("resizes a volume by one face, and deletes it", function()
    local viewer <close> = open()
    viewer:click(ADD.volume)
    viewer:wait_for_markers("there is a volume", count_is(1))
    viewer:drag(on_screen(0, 1.5, 1.5), (on_screen(0, 1.5, 3.5)))
    local volume = viewer:wait_for_markers("it is longer", function(markers) return markers[1].box[3] > 3 end)[1]
    assert.near_vector({ 3, 3, 5 }, volume.box, 0.06)
    assert.near(-1.5, volume.at[3] - volume.box[3] / 2, 1e-5)
    viewer:press "Delete"
    viewer:wait_for_markers("it is gone", count_is(0))
  end)

  it("adds, drags and deletes the points of a path", function()
    local viewer <close> = open()
    viewer:click(ADD.path)
    viewer:wait_for_markers("there is a path", count_is(1))
    viewer:click(FIRST_BUTTON)
    viewer:wait_for_markers("it has three points", function(markers) return #markers[1].path == 3 end)
    viewer:drag(on_screen(0, 2, -3), (on_screen(-2, 2, -3)))
    local path = viewer:wait_for_markers("it bends", function(markers) return markers[1].path[2][1] < 0 end)[1].path
    assert.near_vector({ -2, 2, -3 }, path[2], 0.08)
    viewer:press "Delete"
    path = viewer:wait_for_markers("it has two points", function(markers) return #markers[1].path == 2 end)[1].path
    assert.same({ { 0, 2, 0 }, { 0, 2, -6 } }, path)
  end)

  -- Keys count only once the field has them, which shows when its text can be selected.
  local function retype(viewer, field, text)
    local start = { 990, field[2] - 8, 40, 16 }
    local before = viewer:wait_to_see("the field", function(picture) return picture:find(FIELD, start) > 100 end)
    viewer:click(field)
    viewer:wait_to_see("its text selected", function(picture)
      viewer:press "ctrl+a"
      return picture:find(FIELD, start) < before:find(FIELD, start) / 2
    end)
    viewer:enter(text)
  end

  it("keeps a typed name as text, and saves no data that is not Lua", function()
    local viewer <close> = open()
    viewer:press "F10"
    viewer:wait_for_markers("there is a camera", count_is(1))
    retype(viewer, NAME, '"]]\\%s')
    viewer:wait_for_markers("it is renamed", function(markers) return markers[1].name == '"]]\\%s' end)
    retype(viewer, DATA, "fov = = 20")
    viewer:wait_to_hear "the marker's data:1:"
    retype(viewer, DATA, "fov = 20")
    viewer:wait_for_markers("it has the data", function(markers) return markers[1].data.fov == 20 end)
  end)

  it("keeps a copy of a file that the user wrote, and leaves a broken one alone", function()
    local own = '-- Mine.\nreturn { markers = { { name = "a", at = { 5, 1, 5 } } } }\n'
    local viewer <close> = open(nil, own)
    viewer:press "F10"
    viewer:wait_for_markers("there are two", count_is(2))
    assert.equal(own, support.read(viewer.file .. ".bak"))
    support.write(viewer.file, "return {\n oops oops")
    viewer:wait_to_hear "level.markers.lua:2:"
    viewer:press "F10"
    viewer:wait_to_hear "it has edits that did not load"
    assert.equal("return {\n oops oops", support.read(viewer.file))
  end)
end)

describe("a file of markers beside a level", function()
  local TRIGGER = { box = { 4, 4, 4 }, tags = { "camera_trigger" }, data = { camera = "gate", time = 0 } }

  local function level_with(placed)
    local level = stage.level()
    level.markers = { { name = "gate", at = { 1, 2, 3 } }, TRIGGER }
    local path = support.level(level)
    return path, support.write((path:gsub("lua$", "markers.lua")), placed)
  end

  local function gate_at(x)
    return ('return { markers = { { name = "gate", at = { %d, 2, 3 } } } }'):format(x)
  end

  it("replaces the level's marker of one name, reloads alone, and gives it back when it goes", function()
    local level, file = level_with(gate_at(5))
    local job <close> = support.start {
      support.command, "run", support.take { duration = 600, level = level },
      "--realtime", "--trace", "-", "--fps", "20",
    }
    local function wait_for_eye(x)
      support.wait_until("the eye is at " .. x, function()
        return job:output():sub(-1500):find(('"eye":[%d,2,3]'):format(x), 1, true)
      end)
    end
    wait_for_eye(5)
    support.write(file, gate_at(7))
    wait_for_eye(7)
    support.remove(file)
    wait_for_eye(1)
    assert.is_nil(job:output("stderr"):find("reloaded " .. level, 1, true))
  end)

  it("is refused with its line when it is wrong, and is never an output", function()
    local level, file = level_with 'return { markers = {\n{ name = "gate", att = { 1, 2, 3 } } } }'
    local take = support.take { duration = 0, level = level }
    local result = support.mooncam { "run", take }
    assert.equal(2, result.status)
    assert.contains("level.markers.lua:2:", result.stderr)
    support.write(file, gate_at(5))
    assert.contains("a file that this run reads", support.mooncam({ "run", take, "--trace", file }).stderr)
  end)
end)
