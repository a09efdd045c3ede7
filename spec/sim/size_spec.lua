-- A player of another height than the stock 1.8 m.
local game = require "sim.game"
local support = require "support"

local box = game.box
local FORWARD = { t = 0, move = { 0, 1 } }

local function play(scene, ...)
  scene.arguments = { "--set", "character.height=1.2", ... }
  return game.play(scene)
end

describe("a player of 1.2 m", function()
  it("has a capsule in proportion, unless its radius and crouched height are set", function()
    local scene = { duration = 1, { t = 0.5, press = "crouch" } }
    local frames = play(scene)
    assert.near_vector({ 0.2, 1.2, 1.3 * 2 / 3 }, { frames[1].radius, frames[1].height, frames[#frames].height }, 1e-3)
    frames = play(scene, "--set", "character.radius=0.25", "--set", "character.crouched_height=0.7")
    assert.near_vector({ 0.25, 1.2, 0.7 }, { frames[1].radius, frames[1].height, frames[#frames].height }, 1e-3)
  end)

  it("walks under a beam at 1.25 m, and crouches under one at 0.9 m", function()
    local solids = { box({ -9, 1.25, -2 }, { 9, 3, -1 }), box({ -9, 0.9, -5 }, { 9, 3, -4 }) }
    local frames = play { duration = 4, solids = solids, FORWARD, { t = 2, press = "crouch" } }
    assert.near(-3.8, game.feet(frames, 2)[3], 0.02)
    assert.at_most(-6, game.feet(frames)[3])
  end)

  it("is found a spawn under a ceiling too low for a taller one", function()
    local level = { solids = { box({ -9, -1, -9 }, { 9, 0, 9 }), { ramp = { 20, 60, 20 }, at = { 0, 31.4, 0 } } } }
    local take = support.take { duration = 0, level = level }
    assert.at_least(1.39, game.feet((support.trace(take)))[2])
    assert.near(0, game.feet((support.trace(take, { "--set", "character.height=1.2" })))[2], 1e-3)
  end)

  it("goes up stairs", function()
    local stairs = { stairs = { 4, 1.8, 3 }, at = { 0, 0.9, -2.5 } }
    local frames = play { duration = 2, solids = { stairs, box({ -9, 0, -20 }, { 9, 1.8, -4 }) }, FORWARD }
    assert.near(1.8, game.feet(frames)[2], 1e-3)
  end)

  it("climbs a wall and mantles when the top is within its own reach", function()
    local wall = box({ -9, 0, -9 }, { 9, 3, -0.3 })
    local frames = play { duration = 5, solids = { wall }, { t = 0, press = "climb", move = { 0, 1 } } }
    assert.equal("walk climb mantle walk", game.motions(frames))
    assert.near(3, game.feet(frames)[2], 1e-3)
    local highest_hold = game.most(frames, function(frame)
      return frame.motion == "climb" and frame.subject[2] or 0
    end)
    assert.near(3 - 1.5 * 2 / 3, highest_hold, 0.05)
  end)

  it("vaults a wall of 0.8 m, and mantles one of 1 m", function()
    local function over(height)
      local wall = box({ -9, 0, -0.8 }, { 9, height, -0.4 })
      return game.motions(play { duration = 2, solids = { wall }, { t = 0, press = "climb" } })
    end
    assert.equal("walk vault walk", over(0.8))
    assert.equal("walk mantle walk", over(1))
  end)

  it("has its pivot in proportion, unless that is set", function()
    local function eye(...)
      local frames = play({ duration = 2, { t = 0.5, press = "crouch" } }, "--mode", "first_person", ...)
      return frames[1].eye[2], frames[#frames].eye[2]
    end
    local standing, crouched = eye()
    assert.near(1.7 * 2 / 3, standing, 1e-3)
    assert.near(1.4 * 2 / 3, crouched, 1e-3)
    assert.near(1, eye("--set", "camera.pivot_height=1"), 1e-3)
  end)

  it("leaves each NPC's pivot at that NPC's own height", function()
    local mod = support.mod {
      ["scripts/rules/pivots.lua"] = [[
        local mooncam = require "mooncam"
        return mooncam.rule { update = function()
          mooncam.emit("pivots", { tall = mooncam.actor("tall").pivot.y, short = mooncam.actor("short").pivot.y })
        end }]],
    }
    local short = { name = "short", at = { 5, 0, 0 }, character = { height = 0.9 } }
    local frames = play({ duration = 0, npcs = { { name = "tall", at = { 3, 0, 0 } }, short } }, "--mod", mod)
    local pivots = support.events(frames, "pivots")[1]
    assert.near(1.7, pivots.tall, 1e-3)
    assert.near(0.85, pivots.short, 1e-3)
  end)

  it("is scored as hidden behind a wall that a taller one looks over", function()
    local mod = support.mod {
      ["modes/fixed.lua"] = [[
        local mooncam = require "mooncam"
        return mooncam.mode { guard = false, update = function(_, cam) cam:place(mooncam.vec3(0, 1.3, 5)) end }]],
    }
    local level = { solids = { game.floor, box({ -9, 0, 1 }, { 9, 1.3, 1.2 }) }, spawn = { at = { 0, 0, 0 } } }
    local take = support.take { duration = 1, level = level }
    local function hidden(height)
      local result = support.mooncam { "score", take, "--mod", mod, "--mode", "fixed", "--set", height }
      return tonumber(result.stdout:match "hidden_pct%s+([%d.]+)")
    end
    assert.equal(0, hidden "character.height=1.8")
    assert.equal(100, hidden "character.height=1.2")
  end)
end)
