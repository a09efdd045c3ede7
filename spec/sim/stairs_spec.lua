local game = require "sim.game"
local support = require "support"

local box = game.box
local STEPS, WIDTH = 6, 60

-- A flight that rises toward -Z from z = 0, and the landing at its top.
local function flight(rise, tread, x, width)
  local height, run = STEPS * rise, STEPS * tread
  return { stairs = { width, height, run }, steps = STEPS, at = { x, height / 2, -run / 2 } },
    box({ x - width / 2, 0, -30 }, { x + width / 2, height, -run })
end

-- Walks at a flight for long enough to cross it at nine tenths of full speed, and then back for as long. The
-- approach is `angle` degrees off straight. Gives the frames, and the feet at the turn.
local function up_and_down(rise, tread, gait, angle)
  local right, forward = gait.stick * math.sin(math.rad(angle)), gait.stick * math.cos(math.rad(angle))
  local time = 0.2 + (STEPS * tread + 1) / (0.9 * gait.speed * math.cos(math.rad(angle)))
  local frames = game.play {
    duration = 2 * time + 0.6,
    fps = 10,
    solids = { flight(rise, tread, 0, WIDTH) },
    spawn = { 0, 0, 0.6 },
    { t = 0, move = { right, forward }, press = gait.press },
    { t = time, move = { -right, -forward } },
  }
  return frames, game.feet(frames, time)
end

local GAITS = {
  { name = "creeping", stick = 0.15, speed = 0.54 },
  { name = "crouched", stick = 1, speed = 1.8, press = "crouch" },
  { name = "running", stick = 1, speed = 3.6 },
  { name = "sprinting", stick = 1, speed = 6.5, press = "sprint" },
}

local FLIGHTS = {}
for _, rise in ipairs { 0.1, 0.15, 0.18, 0.2, 0.25, 0.3, 0.35 } do
  for _, tread in ipairs { 0.15, 0.2, 0.22, 0.25, 0.3 } do
    FLIGHTS[#FLIGHTS + 1] = { rise = rise, tread = tread, name = ("rise %g, tread %g"):format(rise, tread) }
  end
end

describe("on stairs", function()
  for _, gait in ipairs(GAITS) do
    it("the character goes up and down at its pace, from any side, " .. gait.name, function()
      for _, angle in ipairs { 0, -30, 60 } do
        for _, stairs in ipairs(support.sample(FLIGHTS, 4, gait.name .. angle)) do
          local frames, top = up_and_down(stairs.rise, stairs.tread, gait, angle)
          local case = ("%s, at %d degrees"):format(stairs.name, angle)
          assert.near(STEPS * stairs.rise, top[2], 1e-3, case)
          assert.near(0, game.feet(frames)[2], 1e-3, case)
          assert.equal("walk", game.motions(frames), case)
        end
      end
    end)

    it("a rise over 0.35 m stops it, however short the treads, " .. gait.name, function()
      for tread, angle in pairs { [0.1] = 0, [0.2] = 60, [0.25] = 0 } do
        assert.near(0, game.highest((up_and_down(0.37, tread, gait, angle))), 1e-3, "tread " .. tread)
      end
    end)
  end

  it("a slope over 45 degrees below a step is no tread", function()
    for _, degrees in ipairs { 47, 60, 75 } do
      local run = 0.4 / math.tan(math.rad(degrees))
      local solids = { { ramp = { 6, 0.4, run }, at = { 0, 0.2, -run / 2 } }, box({ -3, 0, -9 }, { 3, 0.5, -run }) }
      local frames = game.play { duration = 1, solids = solids, spawn = { 0, 0, 1 }, { t = 0, move = { 0, 1 } } }
      assert.near(0, game.highest(frames), 0.01, degrees .. " degrees")
    end
  end)

  it("NPCs patrol up and down", function()
    for speed, across in pairs { [1.2] = 0, [3] = 2 } do
      local solids, npcs = {}, {}
      for index, stairs in ipairs(FLIGHTS) do
        local x = 5 * index
        solids[2 * index - 1], solids[2 * index] = flight(stairs.rise, stairs.tread, x, 4)
        npcs[index] = { at = { x - across / 2, 0, 1 }, speed = speed, patrol = { { x + across / 2, 0, -3 } } }
      end
      solids[#solids + 1] = box({ 0, -1, -9 }, { 200, 0, 9 })
      local frames = game.watch { duration = 1.2 + 8 / speed, fps = 10, floor = false, solids = solids, npcs = npcs }
      local highest, is_back = {}, {}
      for _, frame in ipairs(frames) do
        for _, feet in ipairs(frame.npcs) do
          local index = math.floor(feet[1] / 5 + 0.5)
          highest[index] = math.max(highest[index] or 0, feet[2])
          is_back[index] = is_back[index] or highest[index] > 0.5 and feet[2] < 1e-3
        end
      end
      for index, stairs in ipairs(FLIGHTS) do
        assert.near(STEPS * stairs.rise, highest[index], 1e-3, stairs.name)
        assert.is_true(is_back[index], stairs.name)
      end
    end
  end)
end)
