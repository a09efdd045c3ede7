local host = require "sim.host"
local json = require "dkjson"
local kit = require "mods.kit"
local support = require "support"

local FPS = 50 -- seek.c's
local FRAMES_BETWEEN_SNAPSHOTS = FPS // 2 + 1

-- Gives seek.c's counts, having checked that every frame that it came to was that of a replay from the start.
local function seek(take, action, mod)
  local result = support.run({ support.build .. "/seek", take, action or "nothing", mod }, { timeout = 120 })
  assert.equal(0, result.status, result.stderr)
  local counts = assert(json.decode(result.stdout))
  assert.equal(0, counts.differences)
  assert.equal(0, counts.errors, result.stderr)
  assert.at_least(math.min(counts.frames / 2, 1000), counts.compared)
  return counts
end

local function sample(name)
  return ("%s/samples/takes/%s.jsonl"):format(support.root, name)
end

-- A run through a row of NPCs, past a barrel, over a ferry and up a wall. It then dies, and does it all again.
-- `edit` may change the take.
local function eventful(edit)
  local take = { duration = 24, seed = 7 }
  for _, start in ipairs { 0, 12 } do
    for _, line in ipairs {
      { t = 0, look = { 0, -10 }, move = { 0, 1 }, press = "sprint" },
      { t = 1, facts = { alert = start > 0 }, shake = "landing" },
      { t = 1.4, wheel = -2 },
      { t = 2, press = "aim" },
      { t = 3, release = "aim", mode = "odyssey" },
      { t = 5, look = { 0, -20 }, mode = json.null },
      { t = 6, press = "climb" },
      { t = 10.5, press = "die", look = { 0, -20 } },
      { t = 11.2, look = { 40, 0 } },
      { t = 11.9, press = "respawn", look = { 0, -10 } },
    } do
      line.t = line.t + start
      take[#take + 1] = line
    end
  end
  take.level = {
    spawn = { at = { 0, 0, 0 } },
    solids = {
      { box = { 100, 1, 100 }, at = { 0, -0.5, 0 } },
      { box = { 0.6, 1, 0.6 }, at = { 2, 0.5, -8 }, explodes = 4 },
      { box = { 12, 0.2, 4 }, at = { 0, 0.1, -14 }, travel = { by = { 3, 0, 0 }, time = 2, wait = 0.1 } },
      { box = { 40, 2.5, 20 }, at = { 0, 1.25, -28 } },
      { box = { 10, 4, 0.2 }, at = { 0, 2, -4 }, tags = { "ignore_camera", "passable" } },
    },
    npcs = {},
  }
  for index = 1, 6 do
    local x = index % 2 == 0 and 0.45 or -0.45
    take.level.npcs[index] = { at = { x, 0, -1.8 * index }, patrol = { { x, 0, -1.8 * index - 1 } } }
  end
  if edit then
    edit(take)
  end
  return support.take(take)
end

describe("seeking in a run", function()
  it("gives the frames of a replay from the start, through bumps, explosions, moving solids and a climb", function()
    local take = eventful()
    local frames = support.trace(take)
    for event, least in pairs { bump = 4, explosion = 2, climb_start = 2, died = 2 } do
      assert.at_least(least, #support.events(frames, event), event)
    end
    local counts = seek(take)
    assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, counts.step_back)
    assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, counts.per_seek)
  end)

  for _, name in ipairs { "lift", "hops", "vault", "bumps", "rail", "lock_on", "planet", "ceiling" } do
    it("does so in the sample take " .. name, function()
      assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, seek(sample(name)).per_seek)
    end)
  end

  it("does so while a script scales time", function()
    local mod = support.root .. "/samples/mods/kill_cam"
    assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, seek(sample "kill_cam", "nothing", mod).per_seek)
  end)

  it("does so in a sequence that holds the player and gives orders", function()
    local mod = support.mod { ["scripts/sequences/scene.lua"] = [[return require("mooncam").sequence {
      holds_player = true, shots = {
        { time = 1.11, mode = "orbit", events = { { 0.7, "walk", actor = "guard", target = "subject" } } },
        { until_event = "arrived", mode = "dolly", events = { { 0, "face", actor = "subject", target = "guard" } } },
        { time = 1, mode = "dolly", blend = 0 },
      } }]] }
    local take = support.take {
      duration = 9,
      level = { solids = { { box = { 90, 1, 90 }, at = { 0, -0.5, 0 } } }, spawn = { at = { 0, 0, 0 } },
        npcs = { { name = "guard", at = { 4, 0, -3 } } } },
      { t = 0, look = { 0, -10 }, move = { 0, 1 } }, { t = 0.73, sequence = "scene" }, { t = 2, press = "aim" },
      { t = 9, look = { 170, 20 } },
    }
    assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, seek(take, "nothing", mod).per_seek)
  end)

  it("does so in a capture from another game", function()
    local take = support.take {
      duration = 6,
      { t = 0, at = { 0, 0, 0 }, look = { 0, -10 }, host = { motion = "walk", velocity = { 1, 0, 0 } } },
      { t = 1, host = { start_shake = { id = 4, name = "explosion", duration = 0 } } },
      { t = 2, host = { request = { mode = "odyssey", blend_in = 1.5 }, time_scale = 0.5 } },
      { t = 2.5, up = { 0, 1, 0 }, host = { carried_yaw = 20 } },
      { t = 3, at = { 3, 0, 0 }, up = { 1, -1, 0 }, host = { stop_shake = { id = 4 }, crouched = true } },
      { t = 4, at = { 30, 0, 0 }, teleport = true, host = { set_look = { 90, 0 } } },
    }
    assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, seek(take).per_seek)
  end)

  it("does so through snapshots that were taken in live play", function()
    assert.at_most(120, seek(eventful(), "live").step_back)
  end)

  local function chooser(result)
    local rows = ('state = { count = 0 }, rows = { { id = "own", result = function(self) %s end } }'):format(result)
    return support.mod { ["scripts/choosers/bump.lua"] = kit.script("chooser", rows) }
  end

  it("rewinds a chooser's state and its random stream", function()
    local mod = chooser [[self.state.count = self.state.count + 1
      return { sound = self.state.count .. " " .. math.random(1000000) }]]
    assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, seek(eventful(), "nothing", mod).per_seek)
  end)

  it("starts from the beginning for a chooser whose answers follow the world", function()
    local mod = chooser [=[self.state.count = self.state.count + require("mooncam").actors("pawn")[1].position.z
      return { sound = tostring(self.state.count) }]=]
    assert.at_least(2 * FRAMES_BETWEEN_SNAPSHOTS, seek(eventful(), "nothing", mod).per_seek)
  end)

  it("forgets a shake that was not in the take", function()
    seek(eventful(), "shake")
  end)

  for _, case in ipairs {
    { "level", "the level is saved" },
    { "aspect", "the aspect changes" },
    { "mode", "the mode changes" },
    { "camera", "a camera is added" },
    { "param", "a param is tuned" },
    { "take", "the take is edited" },
  } do
    local action, change = table.unpack(case)
    it("replays from the start once after " .. change, function()
      local counts = seek(eventful(), action)
      assert.equal(counts.frames - 1, counts.step_back)
      assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, counts.per_seek)
    end)
  end

  it("keeps fewer snapshots of a script whose state is large, and leaves its mod room to run", function()
    local hoard = [[state = { hoard = {} }, update = function(self, cam)
      for index = #self.state.hoard + 1, 15000 do self.state.hoard[index] = index end
      cam.roll = #self.state.hoard / 15000 end]]
    local mod = support.mod { ["scripts/layers/hoard.lua"] = kit.script("layer", hoard) }
    local counts = seek(support.take { duration = 20, { t = 0, move = { 0, 1 } } }, "nothing", mod)
    assert.at_least(4, counts.snapshots)
    assert.at_most(8 * 1024 * 1024 // (15000 * 16), counts.snapshots) -- a Lua value takes 16 bytes
  end)

  it("keeps at most 256 snapshots of a long run, and keeps them close together near the playhead", function()
    local counts = seek(support.take { duration = 300, { t = 0, look = { 0, -10 }, move = { 0.3, 1 } } })
    assert.at_most(256, counts.snapshots)
    assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, counts.step_back)
    assert.at_most(FPS * 300 / 256, counts.per_seek)
  end)
end)

describe("seeking in a capture that holds its scene", function()
  it("revives its actors and goes back over its shifts", function()
    local counts = seek(host.play { shifts = true, seconds = 2 * host.LAP }, "nothing", host.mod())
    assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, counts.per_seek)
  end)

  it("does so on a level that stands in, with a lift and a marker", function()
    local lift = { box = { 2, 3, 0.2 }, at = { 0, 1.5, -3 }, travel = { by = { 2, 0, 0 }, time = 1, wait = 0.1 } }
    local level = support.level { spawn = { at = { 0, 0, 0 } }, solids = { lift, table.unpack(host.WALLS) },
      markers = { { name = "near", tags = { "rail" }, path = { { -1, 2, -20 }, { -1.3, 2.1, -40 } } } } }
    local path = host.play { shifts = true, solids = "own", level = level }
    assert.at_most(FRAMES_BETWEEN_SNAPSHOTS, seek(path, "nothing", host.mod()).per_seek)
  end)

  it("does so through frames that were added to it, as a rehearsal adds them", function()
    seek(host.play { shifts = true }, "live", host.mod())
  end)

  it("shows a slider late in a run after some 10 s of frames, over the game's own value", function()
    local counts = seek(host.play { fps = 20, seconds = 5 * host.LAP + 3.5 }, "slider", host.mod())
    assert.near(33, counts.dragged_fov, 0.01)
    assert.near(10.3 * 20, counts.drag_steps, 0.4 * 20)
  end)
end)

describe("seeking with characters", function()
  it("gives the same frames to a camera that rides their bones", function()
    local ranger = support.root .. "/samples/characters/ranger.glb"
    local take = eventful(function(run)
      run.level.character, run.level.npcs[1].character = { file = ranger, height = 1.5 }, ranger
      run.level.npcs[1].name, run.mode = "first", "bones"
    end)
    local mod = support.mod {
      ["modes/bones.lua"] = [[local mooncam = require "mooncam"
        return mooncam.mode { update = function(_, cam, frame)
          cam:place(frame.subject.actor:point("Hand.R"))
          cam:look_at(mooncam.actor("first"):point("left_foot"))
        end }]],
    }
    seek(take, "nothing", mod)
  end)
end)
