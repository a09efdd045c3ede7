local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

-- Stands at `args.x`, plus its param `shift`, and climbs a metre for each second of its shot.
local STAND = kit.mode(
  "cam:place { (self.args.x or 0) + (self.params.wide and 50 or self.params.shift), frame.shot_time, 0 }"
    .. " cam:turn(self.args.yaw or 0, 40) cam:channel('length', frame.shot_duration or 0)",
  'params = { shift = 0, wide = false }, guard = false, blend = { time = 1, ease = "linear" }'
)

local function sequence(body)
  return 'local mooncam = require "mooncam"\nreturn mooncam.sequence {\n' .. body .. "\n}"
end

local function shot(x, more)
  return ('{ mode = "stand", args = { x = %s }, %s }'):format(x, more)
end

local function shots(...)
  return "shots = {\n" .. table.concat({ ... }, ",\n") .. "\n},"
end

local TWO = shots(shot(10, "time = 1, blend = 0"), shot(20, "time = 2, blend = 0"))

-- A rig in whose last frame the sequence `s` started.
local function playing(body, files, options)
  options = options or {}
  options.files = files or {}
  options.files["modes/stand.lua"], options.files["scripts/sequences/s.lua"] = STAND, sequence(body)
  local rig = Rig(options)
  rig:step(0)
  rig:play_sequence "s"
  rig:step(0)
  return rig
end

-- Runs, and gives each event as "TYPE" or, for an end, "NAME REASON".
local function events_of(rig, seconds, fps)
  local seen = {}
  for _ = 1, math.max(seconds * (fps or 10), 1) do
    rig:step(seconds > 0 and 1 / (fps or 10) or 0)
    for _, event in ipairs(rig:events()) do
      seen[#seen + 1] = event.reason and event.name .. " " .. event.reason or event.type
    end
  end
  return seen
end

local function edit(rig, body)
  support.write(rig.mod .. "/scripts/sequences/s.lua", sequence(body))
  rig:reload_mod "example"
end

describe("a sequence", function()
  it("shows each shot for its time, and then says that it has ended", function()
    local rig <close> = playing(TWO)
    assert.same({ true, { 10, 0, 0 } }, { rig.view.cut, rig.view.eye })
    assert.near_vector({ 10, 0.9, 0 }, rig:run(0.9, 10).eye, 1e-5)
    assert.near_vector({ 20, 0, 0 }, rig:step(0.1).eye, 1e-5)
    assert.same({ "s", 1, 2 }, { rig:sequence().name, rig:sequence().shot, rig:channel("length", 0) })
    assert.same({}, events_of(rig, 1.9))
    assert.same({ "s finished" }, events_of(rig, 0.1))
    assert.same({ "follow", {} }, { rig.view.mode, rig:sequence() })
  end)

  it("is the same at any frame rate, though its shots change between frames", function()
    local body = shots(
      shot(10, "time = 0.37, blend = 0"),
      shot(20, 'time = 0.81, blend = { time = 0.6, ease = "smoothstep" }, keys = { shift = { { 0, 0 }, { 1, 5 } } }'),
      shot(30, "time = 0.013, blend = 0"),
      shot(40, "time = 0.5, blend = 0")
    ) .. "blend_out = 1.5"
    local runs = {}
    for _, fps in ipairs { 4, 28, 240 } do
      local rig <close> = playing(body)
      runs[fps] = select(2, rig:run(3.5, fps))
    end
    for quarter = 1, 14 do
      assert.near_vector(runs[240][60 * quarter].eye, runs[4][quarter].eye, 1e-3)
      assert.near_vector(runs[240][60 * quarter].eye, runs[28][7 * quarter].eye, 1e-3)
    end
  end)

  it("waits for an event of the game's or a rule's, or for its time if that comes first", function()
    local files = { ["scripts/rules/r.lua"] = kit.rule 'if frame.pressed.go then mooncam.emit "done" end' }
    local waits = 'until_event = "done", blend = 0'
    local body = shots(shot(1, waits), shot(2, waits), shot(3, waits .. ", time = 1"), shot(4, waits))
    local rig <close> = playing(body, files)
    assert.equal(1, rig:run(50, 1).eye[1])
    rig:send_event "done"
    assert.same({ 2, 0, 0 }, rig:step(0.1).eye)
    rig:set_action("go", true)
    assert.near_vector({ 3, 0, 0 }, rig:run(0.2, 10).eye, 1e-5)
    assert.near_vector({ 4, 0.25, 0 }, rig:step(1.25).eye, 1e-5)
  end)

  it("keys params for one shot alone, under a rule's adjustments", function()
    local files = { ["scripts/rules/r.lua"] = kit.rule 'director:adjust("stand.shift", { mul = 2, add = 100 })' }
    local keyed = shot(0, "time = 2, blend = 0, keys = { shift = { { 0, 0 }, { 2, 8 } } }")
    local rig <close> = playing(shots(keyed, shot(0, "time = 2, blend = 0")), files)
    assert.near(108, rig:step(1).eye[1], 1e-4)
    assert.near(100, rig:step(1.5).eye[1], 1e-4)
  end)

  it("sets a boolean param, and keys the fov over a marker's own", function()
    local placed = '{ mode = "placed", args = { camera = "gate" }, time = 2, blend = 0, keys = { fov = 20 } }'
    local body = shots(shot(0, "time = 1, blend = 0, keys = { wide = true }"), placed)
    local rig <close> = playing(body, nil, { allow_errors = true })
    rig:create_marker { kind = "pose", name = "gate", data = { fov = 45 } }
    assert.equal(50, rig.view.eye[1])
    assert.equal(20, rig:step(1.5).fov)
  end)

  it("keys channels, which blend out with their shot", function()
    local keys = "keys = { letterbox = 0.2, fade_to_black = { { 0, 1 }, { 2, 0 } } }, channels = { bloom = 3 }"
    local rig <close> = playing(shots(shot(0, "time = 2, blend = 0, " .. keys)) .. 'blend_out = { ease = "linear" }')
    rig:step(1)
    for name, value in pairs { fade_to_black = 0.5, letterbox = 0.2, bloom = 3 } do
      assert.near(value, rig:channel(name, 0), 1e-5)
    end
    rig:step(1.25)
    assert.near(0.1, rig:channel("letterbox", 0), 1e-5)
  end)

  local EVENTFUL = shots(
    shot(0, 'time = 1, events = { { 0, "a" }, { 0.5, "b", size = 2 }, { 1, "c" } }'),
    shot(0, 'time = 1, events = { { 0.3, "d" } }')
  )

  it("emits each event once, in order, to the game and to rules, however long the frames", function()
    for _, fps in ipairs { 0.5, 3, 60 } do
      local rule = kit.rule("", 'on = { b = function(_, _, e) mooncam.emit("b" .. e.size) end }')
      local rig <close> = playing(EVENTFUL, { ["scripts/rules/r.lua"] = rule })
      assert.equal("a", rig:events()[1].type)
      local seen = table.concat(events_of(rig, 4, fps), ",")
      assert.equal("b,c,d,s finished", (seen:gsub(",b2", "")))
      assert.contains("b2", seen)
    end
  end)

  it("loops with no drift until it is stopped", function()
    local rig <close> = playing(TWO .. "loop = true")
    assert.near_vector({ 20, 0.5, 0 }, rig:run(31.5, 6).eye, 1e-4)
    assert.near_vector({ 10, 0.25, 0 }, rig:step(3001.75).eye, 1e-3)
    rig:play_sequence(nil)
    assert.same({ "s stopped" }, events_of(rig, 1))
  end)

  it("is skipped with a cut, and emits the events that were left", function()
    for _, by_player in ipairs { false, true } do
      local rig <close> = playing(EVENTFUL)
      rig:step(0.7)
      if by_player then
        rig:set_action("skip_sequence", true)
      else
        rig:skip_sequence()
      end
      local seen = events_of(rig, 0)
      assert.same({ true, 1 }, { rig.view.cut, rig:mode_share "follow" })
      assert.same({ "c", "d", "s skipped" }, by_player and events_of(rig, 0) or seen)
    end
  end)

  it("may refuse to be skipped", function()
    local rig <close> = playing(TWO .. "skippable = false")
    rig:skip_sequence()
    assert.equal(10, rig:step(0.1).eye[1])
  end)

  it("is interrupted by an event that it names, or by another of no lower priority", function()
    local other = sequence(shots(shot(77, "time = 9, blend = 0")) .. 'interrupted_by = { "hit" }')
    local rig <close> = playing(TWO, { ["scripts/sequences/t.lua"] = other })
    rig:play_sequence("t", 599)
    assert.same({}, events_of(rig, 0.1))
    rig:play_sequence "t"
    assert.same({ "s interrupted" }, events_of(rig, 0.1))
    assert.equal(77, rig.view.eye[1])
    rig:send_event "hit"
    assert.same({ "t interrupted" }, events_of(rig, 0.1))
  end)

  it("asks at the priority cinematic, and runs on under a higher request", function()
    local rig <close> = playing(TWO)
    assert.equal(kit.value "mooncam.priority.cinematic", rig:requests()[2].priority)
    rig:request_mode { mode = "third_person", blend_in = 0 }
    rig:run(1.5, 10)
    rig:request_mode(nil)
    assert.near_vector({ 20, 0.5, 0 }, rig:step(0).eye, 1e-5)
  end)

  it("is started by a rule in the same frame, once, and hands over to the next with no gap", function()
    local files = {
      ["scripts/sequences/t.lua"] = sequence(shots(shot(77, "time = 9, blend = 0"))),
      ["scripts/rules/r.lua"] = kit.rule(
        'if frame.sequence == "t" then director:play "t" end',
        'on = { sequence_ended = function(_, director, e) if e.name == "s" then director:play "t" end end }'
      ),
    }
    local rig <close> = playing(TWO, files)
    assert.near_vector({ 77, 0.2, 0 }, rig:run(3.2, 2.5).eye, 1e-5)
    assert.near_vector({ 77, 1.2, 0 }, rig:run(1).eye, 1e-5)
  end)

  it("is copied with its camera", function()
    local keyed = shot(20, "time = 2, keys = { shift = { { 0, 0 }, { 2, 8 } } }")
    local rig <close> = playing(shots(shot(10, "time = 1"), keyed))
    rig:run(1.3)
    local copy = assert(rig.runtime:create_camera {})
    assert(rig.runtime:copy_camera(rig.camera, copy))
    for _ = 1, 25 do
      assert.same(rig:step(0.1).eye, rig.runtime:update_camera(copy, { dt = 0.1 }).eye)
    end
  end)

  it("carries on at the same time in an edited version", function()
    local rig <close> = playing(TWO, nil, { set = { ["camera.reload_time"] = 0 } })
    rig:step(1.5)
    edit(rig, shots(shot(10, "time = 1, blend = 0"), shot(25, "time = 2, blend = 0")))
    assert.near_vector({ 25, 0.5, 0 }, rig:step(0).eye, 1e-5)
    edit(rig, shots(shot(10, "time = 1.75, blend = 0"), shot(25, "time = 2, blend = 0")))
    assert.near_vector({ 10, 1.5, 0 }, rig:step(0).eye, 1e-5)
    edit(rig, shots(shot(10, "time = 1")))
    assert.contains("s finished", table.concat(events_of(rig, 0.1), ","))
  end)

  it("plays on in its last good version after a bad save", function()
    local rig <close> = playing(TWO, nil, { allow_errors = true })
    edit(rig, "shots = { oops")
    assert.equal(20, rig:step(1.5).eye[1])
  end)
end)

describe("giving way", function()
  for given, held in pairs { ["true"] = { true, true }, ['"move"'] = { true, false }, ['"look"'] = { false, true } } do
    it(("with holds_player = %s tells the game, for as long as it plays"):format(given), function()
      local rig <close> = playing(TWO .. "holds_player = " .. given)
      local view = rig:step(0.1, { look_yaw = 30, look_pitch = 20 })
      assert.same(held, { view.holds_move, view.holds_look })
      assert.near_vector(held[2] and { 0, 0 } or { 30, 20 }, { view.look_yaw, view.look_pitch }, 1e-4)
      assert.same({ false, false }, { rig:step(3).holds_move, rig.view.holds_look })
    end)
  end

  it("does not let `placed` steer by the stick", function()
    local body = 'shots = { { mode = "placed", time = 1, blend = 0 } }, holds_player = true, keeps_look = true'
    local rig <close> = playing(body, nil, { yaw = 170 })
    rig:create_marker { kind = "pose", position = { 0, 2, 5 }, rotation = { 40, 0, 0 } }
    rig:step(0.1, { cut = true })
    rig:step(0.1, { move_forward = 1 })
    assert.near(170, rig:run(2).look_yaw, 1e-3)
  end)

  it("can be asked for by any rule or mode", function()
    local rig <close> = kit.trial 'cam:hold_player "move"'
    assert.same({ true, false }, { rig:step(0).holds_move, rig.view.holds_look })
  end)

  local TURNED = 'shots = { { mode = "stand", args = { yaw = 130 }, time = 1, blend = 0 } },'

  it("resumes play level and along the last shot, wherever the player turned meanwhile", function()
    local rig <close> = playing(TURNED)
    rig:step(0.5, { look_yaw = -50, look_pitch = 80 })
    local view = rig:run(2)
    assert.near_vector({ 130, -10 }, { view.look_yaw, view.look_pitch }, 1e-3)
    assert.near_vector(vector.rotate({ 0, 0, -1 }, { 130, -10, 0 }), view.forward, 1e-3)
  end)

  it("resumes level but with the player's own yaw after a skip", function()
    local rig <close> = playing(TURNED, nil, { yaw = 20, pitch = 70 })
    rig:skip_sequence()
    assert.near_vector({ 20, -10, 0 }, rig:step(0.1).rotation, 1e-3)
  end)

  it("leaves the look alone with keeps_look", function()
    local rig <close> = playing(TURNED .. "keeps_look = true", nil, { yaw = 20, pitch = 5 })
    assert.near_vector({ 20, 5 }, { rig:run(2).look_yaw, rig.view.look_pitch }, 1e-3)
  end)
end)

describe("a mistake in a sequence", function()
  local GOOD = shot(0, "time = 1")
  for wrong, message in pairs {
    ['{ mode = "stnad", time = 1 }'] = "s.lua:5: there is no mode 'stnad' (did you mean 'stand'?)",
    [shot(0, "time = 1,\nkeys = { shfit = 2 }")] = "s.lua:6: the shot's mode has no param 'shfit' "
      .. "(did you mean 'shift'?)",
    [shot(0, "time = 1, keys = { leterbox = 2 }")] = "(did you mean 'letterbox'?)",
    [shot(0, "time = 1, keys = { wide = 2 }")] = "s.lua:5: the keys of 'wide' must be a boolean",
    ['{ mode = "placed", time = 1, args = { camera = "gaet" } }'] = "s.lua:5: the level has no pose marker 'gaet' "
      .. "(did you mean 'gate'?)",
    ['{ mode = "dolly", time = 1, args = { path = "gate" } }'] = "s.lua:5: the level has no path 'gate'",
    ['{ mode = "dolly", time = 1, args = { traget = "gate" } }'] = "has no arg 'traget' (did you mean 'target'?)",
    ['{ mode = "dolly", time = 1, args = { from = 0.5 } }'] = "has no arg 'from' (a param goes in `keys`)",
    ['{ mode = "dolly", time = 1, args = { target = { 1, 2, 3 } } }'] = "s.lua:5: the arg 'target' must be a name",
    ['{ mode = "dolly", time = 1, keys = { fov = 500 } }'] = "s.lua:5: the keys of 'fov' must be from 5 to 150",
    ['{ mode = "dolly", time = 1, keys = { ease = "liner" } }'] = "the keys of 'ease' must be one of",
    [shot(0, "tmie = 1")] = "s.lua:5: 'shots[2]' has no key 'tmie' (did you mean 'time'?)",
    [shot(0, "")] = "s.lua:5: 'shots[2]' needs a `time`",
    [shot(0, "time = 0")] = "s.lua:5: 'shots[2].time' must be from 0.001",
    [shot(0, 'time = 1, events = { "bell" }')] = "must be a time and an event",
    [shot(0, 'time = 1, events = { { 2, "bell" } }')] = "nor after the end of its shot",
  } do
    it("is told as " .. message, function()
      local files = { ["modes/stand.lua"] = STAND, ["scripts/sequences/s.lua"] = sequence(shots(GOOD, wrong)) }
      local rig <close> = Rig { files = files, allow_errors = true }
      rig:create_marker { kind = "pose", name = "gate" }
      rig:play_sequence "s"
      rig:run(3, 4)
      assert.contains(message, rig:log())
      assert.equal("follow", rig.view.mode)
    end)
  end

  it("in a shot that a function makes is told at the call, and not at the next shot", function()
    local text = 'local function line(mode) return { mode = mode, time = 1 } end '
      .. sequence(shots('line("stand")', 'line("stnad")', GOOD))
    local files = { ["modes/stand.lua"] = STAND, ["scripts/sequences/s.lua"] = text }
    local rig <close> = Rig { files = files, allow_errors = true }
    rig:play_sequence "s"
    rig:step(0)
    assert.contains("s.lua:5: there is no mode 'stnad'", rig:log())
  end)

  it("in its name is refused with the nearest", function()
    local rig <close> = Rig { files = { ["scripts/sequences/arrival.lua"] = sequence(TWO) } }
    assert.contains("did you mean 'arrival'", select(2, rig.runtime:play_sequence(rig.camera, "arival")))
  end)
end)

describe("a shot's channels", function()
  it("get one warning when the mode's own leave no room for one", function()
    local eight = "channels = { a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1 }"
    local rig <close> = playing(shots(shot(10, "time = 1, blend = 0, " .. eight)))
    rig:run(0.1)
    assert.equal(1, select(2, rig:log():gsub("s.lua:4: the channel '%a' is left out", "")))
  end)
end)
