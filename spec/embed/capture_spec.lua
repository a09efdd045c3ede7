local kit = require "embed.kit"
local Rig = require "support.rig"
local support = require "support"
local turned = require "sim.turned"

-- A trace has six decimals, and the host's step is a float where the replay's is a double.
local METRES, DEGREES = 2e-5, 2e-4

describe("A capture", function()
  for _, fps in ipairs { 24, 60, 144 } do
    it(("replays to the game's own views at %d frames a second"):format(fps), function()
      local path = kit.capture_path()
      local views = kit.tour { "--capture=" .. path, "--fps=" .. fps, "--stays" }
      local frames, result = kit.replay(path, "--fps", fps)
      kit.assert_same_views(views, frames, METRES, DEGREES)
      assert.equal("", result.stderr)
    end)
  end

  it("changes nothing in the game", function()
    assert.same(kit.tour(), (kit.tour { "--capture=" .. kit.capture_path() }))
  end)

  it("stays in the level's own place when the origin shifts, and keeps the default mode", function()
    local path = kit.capture_path()
    local views = kit.tour { "--capture=" .. path, "--mode=spring_arm" }
    kit.assert_same_views(views, kit.replay(path), 1e-4, 1e-3)
  end)

  it("has the game's events, once each, and what its subject was doing", function()
    local path = kit.capture_path()
    kit.tour { "--capture=" .. path }
    local frames = kit.replay(path)
    local noises = support.events(frames, "noise")
    assert.same({ 3, 11 }, { noises[1].t, noises[2].t, noises[3] })
    assert.equal('"%s\\\n\1 café ??????', noises[1].text)
    assert.same({ list = { 1, 2.5 }, ["1"] = true }, noises[1].deep)
    assert.equal(2, noises[1].twice)
    assert.near_vector({ 1, 2, 3 }, noises[2].position, 1e-6)
    assert.same({ 0.35, 1.9 }, { frames[1].radius, frames[1].height })
    assert.equal(1.25, frames[9.25 * 60].height)
  end)

  it("can begin in the middle of play, with the facts, look and request that hold then", function()
    for _, second in ipairs { 1.25, 5.25 } do
      local path, first = kit.capture_path(), math.tointeger(second * 60)
      local views = kit.tour { "--capture=" .. path, "--capture-from=" .. first }
      local frames = kit.replay(path)
      assert.equal(#views - first, #frames)
      for index, frame in ipairs(frames) do
        assert.equal(views[first + index].mode, frame.mode)
      end
      -- From the respawn until the next random kick, nothing that came before the capture is left in the look.
      assert.near_vector(views[10.5 * 60].rot, frames[10.5 * 60 - first].rot, DEGREES)
    end
  end)

  it("is a whole take, with every frame, after the game is killed", function()
    local path = kit.capture_path()
    local result = support.run(kit.host_command("tour", "--capture=" .. path, "--crash-at=200"))
    assert.equal(128 + 9, result.status)
    local frames = kit.replay(path)
    assert.equal(200, #frames)
    kit.assert_same_views(table.move(kit.tour(), 1, #frames, 1, {}), frames, METRES, DEGREES)
  end)

  it("says so when the disk fills, keeps a take that plays, and lets the game go on", function()
    local path = kit.capture_path()
    local limited = { "bash", "-o", "pipefail", "-c", 'prlimit --fsize=30000 "$@" | cat', "bash" }
    local host = kit.host_command("tour", "--capture=" .. path)
    local result = support.run(table.move(host, 1, #host, #limited + 1, limited))
    local kept = result.stderr:match "the log says: [^\n]*take.jsonl: cannot write the capture: [^\n]*first (%S+) s"
    assert.contains("mcam_capture(host->runtime, host->camera, NULL, NULL) gave 5", result.stderr)
    assert.equal(12 * 60 + 1, #support.from_json_lines(result.stdout))
    local frames = kit.replay(path)
    assert.at_least(1, frames[#frames].t)
    assert.near(tonumber(kept), frames[#frames].t, 0.051)
  end)

  it("refuses a path that it cannot write, by name", function()
    local folder = support.folder()
    kit.must { "mkfifo", folder .. "/pipe" }
    for _, path in ipairs { folder, folder .. "/pipe", folder .. "/missing/take.jsonl" } do
      local result = support.run(kit.host_command("tour", "--capture=" .. path))
      assert.contains("gave 5: " .. path .. ": ", result.stderr)
    end
  end)

  it("makes the replay say when its mods or tuning are not the game's", function()
    local path = kit.capture_path()
    kit.tour { "--capture=" .. path, "--mod=" .. support.root .. "/samples/mods/recoil" }
    local _, result = kit.replay(path, "--set", "third_person.fov=70")
    assert.contains("the mod 'recoil' is missing", result.stderr)
    assert.contains("'third_person.fov' is new", result.stderr)
  end)

  it("tells a rule's tuning from that of the mode of its name", function()
    local path = support.file "take.jsonl"
    do
      local rig <close> = Rig {}
      rig:set_param("rules/lock_on.range", 7)
      assert(rig.runtime:capture(rig.camera, path))
      rig:run(0.1, 60)
    end
    assert.same({ ["rules/lock_on.range"] = 7 }, support.from_json(support.read(path):match "[^\n]+").tuning)
    local result = support.mooncam { "run", path, "--set", "rules/lock_on.range=7", "--trace", "-" }
    assert.same({ 0, "" }, { result.status, result.stderr })
  end)

  -- The subject spirals from the top of a planet to its underside, on something that turns, and the look is set once.
  local function spiral(time)
    local up = support.vector.rotate({ 0, 1, 0 }, { 70 * time, -55 * time, 0 })
    local rotation = { 70 * time, -55 * time, 0 }
    return { position = support.vector.scale(up, 9), up = up, rotation = rotation, carried_yaw = 0.4, look_yaw = -0.1 }
  end

  for case, frames_before in pairs { ["from its start"] = { 0, 0 }, ["that gives up late"] = { 0, 20 },
    ["from the middle of play"] = { 100, 0 } } do
    it("replays a game with `up` and `carried_yaw` " .. case, function()
      local path, views = support.file "take.jsonl", {}
      local capture_from, up_from = table.unpack(frames_before)
      for _, mode in ipairs { "first_person", "spring_arm" } do
        do
          local rig <close> = Rig { mode = mode, yaw = 25, pitch = -10 }
          for index = 0, 180 do
            assert(index ~= capture_from or rig.runtime:capture(rig.camera, path))
            local fields = spiral(math.max(index - up_from, 0) / 60)
            fields.up = index >= up_from and fields.up or nil
            -- A mode that has just begun has nothing to carry on from.
            fields.carried_yaw = index ~= capture_from and fields.carried_yaw or 0
            if index == 150 then
              rig:set_look(-40, 5)
            end
            views[index - capture_from + 1] = rig:step(1 / 60, fields)
          end
        end
        local level = support.level { solids = { { box = { 1, 1, 1 } } } }
        local frames, result = support.trace(path, { "--level", level })
        assert.same({ 181 - capture_from, "" }, { #frames, (result.stderr:gsub("^[^\n]*started late[^\n]*\n", "")) })
        -- One that starts late has its lag settled, so it takes a moment to fall in with the game.
        for index = capture_from > 0 and 70 or 1, #frames do
          assert.near_vector(views[index].eye, frames[index].eye, 0.001)
          assert.at_most(0.002, turned.view_angle(views[index].rotation, frames[index].rot))
        end
      end
    end)
  end

  describe("of sequences", function()
    local FILES = {
      ["scripts/sequences/scene.lua"] = [[return require("mooncam").sequence { holds_player = true, shots = {
        { time = 0.31, mode = "dolly", blend = 0 }, { until_event = "line_done", mode = "dolly", blend = 0 },
        { time = 1, mode = "dolly", blend = 0, keys = { fov = { { 0, 60 }, { 1, 30 } } } },
      } }]],
      ["scripts/sequences/other.lua"] = [[return require("mooncam").sequence {
        shots = { { time = 9, mode = "orbit" } } }]],
    }
    -- By frame. The player turns the look all the while.
    local CALLS = {
      [10] = { "play_sequence", "scene", 700 }, [20] = { "play_sequence", "other" },
      [45] = { "send_event", "line_done" }, [130] = { "play_sequence", "other" }, [140] = { "play_sequence" },
      [160] = { "play_sequence", "scene" }, [170] = { "skip_sequence" },
    }

    for case, first in pairs { ["from the start"] = 0, ["from a shot that waits"] = 45, ["from later"] = 65 } do
      it("replays to the same views " .. case, function()
        local path, views = support.file "take.jsonl", {}
        local rig <close> = Rig { files = FILES, mode = "spring_arm" }
        rig:floor()
        for index = 0, 200 do
          assert(index ~= first or rig.runtime:capture(rig.camera, path))
          if CALLS[index] then
            rig[CALLS[index][1]](rig, table.unpack(CALLS[index], 2))
          end
          local view = rig:step(1 / 50, { look_yaw = 1.5, look_pitch = -0.2 })
          views[index - first + 1] = { eye = view.eye, rot = view.rotation, fov = view.fov, mode = view.mode }
          views[index - first + 1].cut = view.cut or index == first
        end
        assert(rig.runtime:capture(rig.camera))
        local frames, result = support.trace(path, { "--mod", rig.mod, "--fps", "50" })
        kit.assert_same_views(table.move(views, 1, 201 - first, 1, {}), frames, METRES, DEGREES)
        assert.same({ "", 3 }, { result.stderr, #support.events(frames, "sequence_ended") })
      end)
    end
  end)

  it("can be scored", function()
    local path = kit.capture_path()
    kit.tour { "--capture=" .. path }
    local score = support.from_json((kit.must { support.command, "score", path, "--mod", kit.mod, "--json" }))
    assert.same({ 0, 0 }, { score.clipped, score.tunnels })
    assert.at_least(1, score.mean_distance)
  end)

  it("ends with its camera, and gives way to a new one on the same file", function()
    local path = support.file "take.jsonl"
    do
      local rig <close> = Rig {}
      rig:set_param("third_person.fov", 61.5)
      assert(rig.runtime:capture(rig.camera, path))
      rig:run(3.25, 60)
      assert(rig.runtime:capture(rig.camera, path))
      rig.subject.position = { 4, 0, 0 }
      rig:step(0)
      rig:run(0.25, 60)
    end
    local frames, result = support.trace(path, { "--set", "third_person.fov=61.5" })
    assert.same({ 0.25, { 4, 0, 0 } }, { frames[#frames].t, frames[1].subject })
    assert.equal("", result.stderr)
  end)
end)

describe("A take's `host` key", function()
  for wrong, message in pairs {
    ['{"velocty":[0,0,0]}'] = "'host' has no key 'velocty' (did you mean 'velocity'?)",
    ['{"capsule":[1,2]}'] = "'capsule' must be 3 numbers",
    ['{"time_scale":-1}'] = "'time_scale' must be a number from 0 to 1000",
    ['{"cut":1}'] = "'cut' must be true or false",
    ['{"request":"aim"}'] = "'request' must be an object",
    ["3"] = "'host' must be an object",
  } do
    it("is refused with its line when it is " .. wrong, function()
      local path = support.file("take.jsonl", ('{"mooncam_take":1,"duration":1}\n{"t":0,"host":%s}\n'):format(wrong))
      local _, result = support.trace(path, {}, { status = 2 })
      assert.contains("take.jsonl:2: ", result.stderr)
      assert.contains(message, result.stderr)
    end)
  end

  it("reports a call that the library refuses, and plays on", function()
    local take = { duration = 1, { t = 0.5, host = { start_shake = { name = "landng" } } } }
    local frames, result = support.trace(take, {}, { status = 1 })
    assert.equal(61, #frames)
    assert.contains("did you mean 'landing'", result.stderr)
  end)
end)
