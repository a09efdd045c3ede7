local desktop = require "viewer.desktop"
local stage = require "viewer.stage"
local support = require "support"

-- Where things are in a window of 1280 by 720.
local PLAY, LOOP, STOP, SKIP, SEND = { 945, 181 }, { 999, 181 }, { 945, 210 }, { 999, 210 }, { 1060, 210 }
local LANE = { 106, 583, 796, 19 }
local TEXT, WARNING = 0xEEF1F6, 0xFFC861
local FILE = "scripts/sequences/scene.lua"

local function sequence(shots, keys)
  return ('return require("mooncam").sequence { %s shots = { %s } }'):format(keys or "", shots)
end

local function mod_with(text)
  return stage.mod {
    ["modes/first.lua"] = stage.mode(0, 5),
    ["modes/second.lua"] = stage.mode(0, 6),
    ["modes/behind.lua"] = stage.mode(180),
    ["modes/dark.lua"] = stage.mode(0, 5, 'cam:channel("fade_to_black", 1)'),
    [FILE] = text,
  }
end

local function in_lane(share)
  return { math.floor(LANE[1] + share * LANE[3]), LANE[2] + 10 }
end

describe("a sequence in the workbench", function()
  local screen
  lazy_setup(function()
    screen = desktop.open()
  end)
  lazy_teardown(function()
    screen:close()
  end)

  local function open(text, ...)
    local mod = mod_with(text)
    local viewer = screen:play { support.level(stage.level()), "--mod", mod, "--mode", "steady", "--show", "try", ... }
    viewer:wait_to_see("the red wall", stage.shows "red")
    function viewer.save(_, edited)
      support.write(mod .. "/" .. FILE, edited)
      viewer:wait_to_hear "reloaded"
    end
    return viewer, mod
  end

  local function paused_at(viewer, mode)
    return tonumber(viewer:wait_for_title(mode .. " %- paused at ([%d.]+)"))
  end

  it("is played, sent its event, stopped and skipped from Try, and a recording has all that", function()
    local path = support.file "run.jsonl"
    local shots = '{ until_event = "go", mode = "first" }, { until_event = "never", mode = "second" }'
    local started, mod = open(sequence(shots), "--record", path)
    local viewer <close> = started
    local steps = { { PLAY, "first" }, { SEND, "second" }, { PLAY, "first" }, { STOP, "steady" }, { PLAY, "first" } }
    for _, step in ipairs(steps) do
      viewer:click(step[1])
      viewer:wait_for_title(step[2] .. " %- live")
    end
    viewer:click(SKIP)
    viewer:wait_for_title "steady %- live"
    viewer:press "p"
    paused_at(viewer, "steady")
    viewer:stop()
    local modes = {}
    for _, frame in ipairs(support.trace(path, { "--mod", mod })) do
      modes[#modes + (frame.mode == modes[#modes] and 0 or 1)] = frame.mode
    end
    assert.same({ "steady", "first", "second", "first", "steady", "first", "steady" }, modes)
  end)

  it("shows the shots to come, and the playhead goes ahead into them and back", function()
    local shots = '{ time = 100, mode = "first" }, { until_event = "go", mode = "second" }, '
      .. '{ time = 100, mode = "behind", blend = 0 }'
    local viewer <close> = open(sequence(shots))
    viewer:click(PLAY)
    viewer:wait_for_title "first %- live"
    viewer:click(in_lane(0.9))
    assert.at_least(150, paused_at(viewer, "behind"))
    viewer:wait_to_see("the green wall", stage.shows "green")
    viewer:click(in_lane(0.35))
    assert.at_most(100, paused_at(viewer, "first"))
  end)

  for what, duration in pairs { ["it has played"] = 8, ["is still to come"] = 2 } do
    it("marks a cut with a line, and a shot that waits in yellow, where " .. what, function()
      local function lane_of(shot)
        local path = support.file "picture.png"
        local take = stage.take { duration = duration, { t = 0, look = { 0, 0 } }, { t = 1, sequence = "scene" } }
        local mod = mod_with(sequence('{ time = 3, mode = "first" }, { time = 4, mode = "second", ' .. shot .. " }"))
        local result = support.mooncam(
          { "play", "--take", take, "--mod", mod, "--at", 0, "--show", "try", "--screenshot", path },
          { env = desktop.environment() }
        )
        assert.equal(0, result.status, result.stderr)
        local picture = desktop.read_png(path)
        return picture:find(TEXT, { in_lane(4 / 8)[1] - 2, LANE[2], 5, LANE[4] }), (picture:find(WARNING, LANE))
      end
      assert.same({ 2 * LANE[4], 0 }, { lane_of "blend = 0" })
      local line, yellow = lane_of 'until_event = "go", blend = 1'
      assert.equal(0, line)
      assert.at_least(1, yellow)
    end)
  end

  it("shows the same moment after a save, paused or looping", function()
    local function with(mode)
      return sequence(('{ time = 100, mode = "first" }, { time = 100, mode = %q, blend = 0 }'):format(mode))
    end
    local viewer <close> = open(with "second")
    viewer:click(LOOP)
    viewer:wait_for_title "first %- loop"
    viewer:click(in_lane(0.55))
    local time = paused_at(viewer, "second")
    viewer:save(with "behind")
    assert.equal(time, paused_at(viewer, "behind"))
    viewer:wait_to_see("the green wall", stage.shows "green")
    viewer:press "p"
    viewer:wait_for_title "behind %- loop"
    viewer:save(with "second")
    viewer:wait_for_title "second %- loop"
    viewer:press "p"
    assert.at_least(time, paused_at(viewer, "second"))
  end)

  it("loops through a shot that waits, and on into shots that a save adds", function()
    local waits = '{ until_event = "go", mode = "first" }'
    local viewer <close> = open(sequence(waits))
    viewer:click(LOOP)
    for _, mode in ipairs { "first", "steady", "first" } do
      viewer:wait_for_title(mode .. " %- loop")
    end
    viewer:save(sequence('{ time = 2, mode = "second" }, ' .. waits .. ', { time = 2, mode = "behind" }'))
    viewer:wait_for_title "behind %- loop"
    viewer:wait_for_title "second %- loop"
    viewer:press "Return"
    viewer:wait_for_title "first %- live"
  end)

  it("takes one lap of a sequence that loops by itself", function()
    local shots = '{ time = 30, mode = "first" }, { time = 30, mode = "second" }'
    local viewer <close> = open(sequence(shots, "loop = true,"), "--at", 1)
    viewer:click(LOOP)
    viewer:wait_for_title "first %- loop"
    viewer:click(in_lane(0.75))
    assert.near(1 + 45, paused_at(viewer, "second"), 0.2)
  end)
end)

describe("over a sequence the viewer", function()
  local HINTS, SKIP_HINT = { 10, 325, 150, 25 }, { 560, 325, 70, 25 }
  local SUBTITLE, MIDDLE = { 200, 280, 240, 80 }, { 305, 165, 30, 30 }

  -- Which of those have anything written in them, over a picture that has faded out.
  local function written(keys, time, line, shot)
    local events = '{ { 1, "speaks", text = "Who goes there? 100%s", duration = 1 } }'
    shot = shot or '{ time = 9, mode = "first", blend = 0, keys = { fade_to_black = 1 }, events = ' .. events .. " }"
    local take = stage.take { duration = 5, { t = 0, look = { 0, 0 }, press = "aim", sequence = "scene" }, line }
    local path = support.file "picture.png"
    local result = support.mooncam({
      "play", "--take", take, "--mod", mod_with(sequence(shot, keys)), "--at", time,
      "--screenshot", path, "--size", "640x360",
    }, { env = desktop.environment() })
    assert.equal(0, result.status, result.stderr)
    local picture, found = desktop.read_png(path), {}
    for name, area in pairs { hints = HINTS, skip = SKIP_HINT, subtitle = SUBTITLE, reticle = MIDDLE } do
      found[name] = picture:share(function(red) return red > 90 end, area) > 0 or nil
    end
    return found
  end

  it("says how to skip in place of the key hints and the reticle, while the player is held", function()
    assert.same({ skip = true }, written("holds_player = true,", 0.5))
    assert.same({}, written("holds_player = true, skippable = false,", 0.5))
    local free = written("", 0.5)
    assert.same({ true, true }, { free.hints, free.reticle, free.skip })
  end)

  it("shows a line for its duration, or until the conversation ends", function()
    assert.is_true(written("holds_player = true,", 1.9).subtitle)
    assert.is_nil(written("holds_player = true,", 2.1).subtitle)
    assert.is_nil(written("holds_player = true,", 1.9, { t = 1.5, event = { type = "conversation_ended" } }).subtitle)
  end)

  it("shows a line with no duration for as long as its shot waits", function()
    local shots = '{ until_event = "done", mode = "dark", blend = 0, events = { { 0, "speaks", text = "Well?" } } },'
      .. '{ time = 9, mode = "dark", blend = 0 }'
    assert.is_true(written("holds_player = true,", 4.5, nil, shots).subtitle)
    assert.is_nil(written("holds_player = true,", 1.5, { t = 1, event = { type = "done" } }, shots).subtitle)
  end)

  it("drops the lines of a sequence that is skipped", function()
    assert.is_nil(written("", 1.9, { t = 0.5, press = "skip_sequence", mode = "dark" }).subtitle)
  end)
end)
