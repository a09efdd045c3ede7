-- The params of scripts/settings/character.lua, each changed from its stock value.
local desktop = require "viewer.desktop"
local game = require "sim.game"
local support = require "support"

local box, play, watch, vector = game.box, game.play, game.watch, support.vector
local FORWARD = { t = 0, move = { 0, 1 } }

-- A copy of a scene, with settings such as "gravity=8".
local function with(scene, ...)
  local copy = { arguments = {} }
  for key, value in pairs(scene) do
    copy[key] = value
  end
  for _, setting in ipairs { ... } do
    table.insert(copy.arguments, "--set")
    table.insert(copy.arguments, "character." .. setting)
  end
  return copy
end

local function npc_at(frames, time)
  return (time and game.at(frames, time) or frames[#frames]).npcs[1]
end

describe("an NPC's settings", function()
  local patrol = { duration = 4, npcs = { { at = { 3, 0, 0 }, speed = 2, patrol = { { 3, 0, -5 } } } } }

  it("give its acceleration", function()
    assert.near(-(2 - 2 ^ 2 / (2 * 8)), npc_at(watch(with(patrol)), 1)[3], 0.02)
    assert.near(-1 / 2, npc_at(watch(with(patrol, "npc_acceleration=1")), 1)[3], 0.02)
  end)

  it("give how near it comes to a patrol point before it brakes", function()
    local farthest = game.most(watch(with(patrol, "patrol_radius=2")), function(frame)
      return -frame.npcs[1][3]
    end)
    assert.near(5 - 2 + 2 ^ 2 / (2 * 8), farthest, 0.06)
  end)

  it("give how quickly it turns", function()
    -- The NPC wants to face +X and hardly moves. The player comes at it along -Z after 0.75 s.
    local scene = { duration = 1, npcs = { { at = { 0, 0, -3 }, speed = 0, patrol = { { 9, 0, -3 } } } }, FORWARD }
    local function bearing(speed)
      return support.events(play(with(scene, "npc_turn_speed=" .. speed)), "bump")[1].bearing
    end
    assert.near(-90, bearing(0), 1)
    assert.near(-90 * math.exp(-0.75), bearing(1), 2)
  end)

  it("give how fast an overlap pushes it away", function()
    local scene = { duration = 0.2, npcs = { { at = { 5, 0, 5 } }, { at = { 5.01, 0, 5 } } } }
    assert.near(5 - 0.5 * 0.2, npc_at(watch(with(scene, "npc_push_speed=0.5")))[1], 0.01)
  end)

  describe("give a follower's", function()
    -- The player bumps it, then walks away along +X at 0.9 m/s.
    local scene = {
      duration = 20,
      npcs = { { at = { 0, 0, -3 }, yaw = 70 } },
      FORWARD,
      { t = 0.75, move = { 0, 0 } },
      { t = 3, move = { 0.25, 0 } },
    }
    local function gap(...)
      local frames = watch(with(scene, ...))
      return vector.distance(game.feet(frames), npc_at(frames))
    end

    it("gain", function()
      assert.near(2 + 0.9 / 1.5, gap(), 0.05)
      assert.near(2 + 0.9 / 0.5, gap "follow_gain=0.5", 0.05)
    end)

    it("slack", function()
      assert.near(2 + 3, gap "follow_slack=3", 0.1)
    end)
  end)
end)

describe("a vault's settings", function()
  -- The capsule's front is at z = -0.3.
  local function vault(gap, depth)
    local wall = box({ -9, 0, -0.3 - gap - depth }, { 9, 1, -0.3 - gap })
    return { duration = 2, solids = { wall }, { t = 0, press = "climb" } }
  end

  local function motions(...)
    return game.motions(play(with(...)))
  end

  it("give how far away the wall may be", function()
    assert.equal("walk", motions(vault(1.5, 0.2)))
    assert.equal("walk vault walk", motions(vault(1.5, 0.2), "vault_reach=1.6"))
  end)

  it("give how thick it may be", function()
    assert.equal("walk mantle walk", motions(vault(0.2, 2)))
    assert.equal("walk vault walk", motions(vault(0.2, 2), "vault_depth=2.1"))
  end)

  it("give how far below the landing may be", function()
    local scene = vault(0.2, 0.3)
    scene.floor, scene.duration = false, 3
    table.insert(scene.solids, box({ -9, -1, -0.8 }, { 9, 0, 9 }))
    table.insert(scene.solids, box({ -9, -3, -9 }, { 9, -1.5, -0.8 }))
    assert.equal("walk mantle walk", motions(scene))
    assert.matches("^walk vault", motions(scene, "vault_drop=2"))
  end)

  it("give where it lands", function()
    local function landing(depth, ...)
      return game.feet(play(with(vault(0.2, depth), ...)))[3]
    end
    assert.near(-0.2 - 2, landing(0.1, "vault_distance=2"), 0.02)
    assert.near(landing(1) - 0.4, landing(1, "vault_run_out=0.9"), 0.02)
  end)
end)

describe("the player's settings", function()
  it("give how near the wall must be to where a hop ends", function()
    local scene = {
      duration = 4,
      solids = { box({ -9, 0, -9 }, { 9, 30, -0.5 }) },
      { t = 0, press = "climb", move = { 0, 1 } },
      { t = 2, press = "jump" },
    }
    assert.equal("walk climb hop climb", game.motions(play(with(scene))))
    assert.equal("walk climb", game.motions(play(with(scene, "hop_reach=0.1"))))
  end)

  it("give the fastest fall", function()
    local frames = play(with({ duration = 2, spawn = { 0, 50, 0 } }, "max_fall_speed=5"))
    assert.near_vector({ 0, -5, 0 }, game.velocity(frames, 1, 2), 0.001)
  end)

  it("give how late a jump off an edge may be", function()
    local scene = {
      duration = 1.5,
      solids = { box({ -9, 0, -1 }, { 9, 9, 9 }) },
      spawn = { 0, 9, 0 },
      FORWARD,
      { t = 0.8, press = "jump" },
    }
    assert.at_most(-4, game.velocity(play(with(scene)), 0.8, 0.9)[2])
    assert.near(math.sqrt(2 * 16) - 16 * 0.05, game.velocity(play(with(scene, "coyote_time=0.6")), 0.8, 0.9)[2], 0.01)
  end)
end)

-- Strides move only the mannequin's limbs, which no trace shows.
describe("a stride", function()
  local level = { solids = { game.floor, box({ -9, 0, -9 }, { 9, 30, -0.5 }) }, spawn = { at = { 0, 0, 0 } } }

  local function picture(lines, setting)
    local path, take = support.file "picture.png", support.take { duration = 2, level = level, table.unpack(lines) }
    local result = support.mooncam(
      { "play", "--take", take, "--at", "1.5", "--screenshot", path, "--size", "160x160", "--set", setting },
      { env = desktop.environment() }
    )
    assert.equal(0, result.status, result.stderr)
    return support.read(path)
  end

  local CLIMB = { t = 0, press = "climb" }
  for _, case in ipairs {
    { "walk_stride", "climb_stride", { t = 0, move = { 0.5, 0 } } },
    { "run_stride", "climb_stride", { t = 0, move = { 1, 0 } } },
    { "sprint_stride", "climb_stride", { t = 0, move = { 1, 0 }, press = "sprint" } },
    { "sneak_stride", "climb_stride", { t = 0, move = { 1, 0 }, press = "crouch" } },
    { "climb_stride", "sprint_stride", CLIMB, { t = 0, move = { 0, 1 } } },
    { "shimmy_stride", "sprint_stride", CLIMB, { t = 0, move = { 1, 0 } } },
  } do
    it(("set by %s changes the pose, where %s does not"):format(case[1], case[2]), function()
      local lines = { table.unpack(case, 3) }
      local stock = picture(lines, "character." .. case[2] .. "=1.9")
      assert.is_true(stock == picture(lines, "character." .. case[2] .. "=2.9"))
      assert.is_false(stock == picture(lines, "character." .. case[1] .. "=1.9"))
    end)
  end
end)
