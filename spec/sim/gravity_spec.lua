local game = require "sim.game"
local kit = require "camera.kit"
local support = require "support"
local turned = require "sim.turned"

local vector = support.vector
local RADIUS = 12
local FACETS = RADIUS * (1 - math.cos(math.rad(10.1))) -- a sphere's widest face is 20 degrees across
local UP_RATE = 270 -- camera.up_rate

local function up_of(frame)
  return frame.up or { 0, 1, 0 }
end

local function field(data, more)
  local marker = more or {}
  marker.tags, marker.data = { "gravity" }, data
  return marker
end

local function planet(more)
  local level = more or {}
  level.spawn = { at = { 0, RADIUS, 0 } }
  level.solids = { { sphere = { 2 * RADIUS, 2 * RADIUS, 2 * RADIUS } }, table.unpack(level.solids or {}) }
  level.markers = { field { pull = "point" } }
  return level
end

local function sample(name)
  return ("%s/samples/takes/%s.jsonl"):format(support.root, name)
end

-- Its knees or its head, since death looks at the one and aim past the other.
local function shows_subject(frame)
  local function shows(height)
    local x, y, depth = vector.project(vector.along(frame.subject, up_of(frame), height), frame.eye, frame.rot, frame)
    return depth > 0 and math.abs(x) < 1 and math.abs(y) < 1
  end
  return shows(0.5) or shows(1.65)
end

-- Degrees a second.
local function fastest_turn(frames)
  return game.most(frames, function(frame, previous)
    return turned.view_angle(previous.rot, frame.rot) / (frame.t - previous.t)
  end)
end

describe("Gravity", function()
  it("toward a point takes a walker round a planet, upright all the way", function()
    -- The lower end of the capsule goes round 0.3 m over the ground.
    local lap = 2 * math.pi * (RADIUS + 0.3) / 3.6
    local frames = support.trace({ duration = lap, level = planet(), { t = 0, move = { 0, 1 } } }, { "--fps", "10" })
    assert.equal("walk", game.motions(frames))
    for _, frame in ipairs(frames) do
      assert.near(RADIUS, vector.length(frame.subject), FACETS)
      assert.at_most(1, turned.angle(frame.subject, up_of(frame)))
    end
    assert.near_vector({ 0, -RADIUS, 0 }, game.feet(frames, lap / 2), 0.8)
    assert.near_vector({ 0, RADIUS, 0 }, game.feet(frames), 1.2)
  end)

  it("toward an axis holds a walker to a log, along it and round it", function()
    local level = {
      spawn = { at = { 0, 4, 0 } },
      solids = { { cylinder = { 8, 60, 8 }, roll = 90 } },
      markers = { field({ pull = "axis" }, { roll = 90 }) },
    }
    local frames = support.trace { duration = 5.5, level = level, { t = 0, look = { -45, 0 }, move = { 0, 1 } } }
    for _, frame in ipairs(frames) do
      assert.near(4, math.sqrt(frame.subject[2] ^ 2 + frame.subject[3] ^ 2), 0.05)
      assert.near(0, up_of(frame)[1], 1e-4)
    end
    assert.near(5.5 * 3.6 * math.sqrt(0.5), game.feet(frames)[1], 0.4)
    assert.at_most(-3.9, game.feet(frames)[2])
  end)

  it("in a direction holds within its box, where a smaller box or a priority wins", function()
    local function lands(markers)
      local level = { spawn = { at = { 0, 2, 0 } }, markers = markers, solids = { game.floor } }
      level.solids[2], level.solids[3] = game.box({ -9, 6, -9 }, { 9, 7, 9 }), game.box({ 4, 0, -9 }, { 5, 6, 9 })
      return up_of(game.at(support.trace({ duration = 4, level = level }, { "--fps", "1" }), 4))
    end
    local ceiling = field({ pull = "direction" }, { roll = 180, box = { 30, 30, 30 } })
    local wall = field({ pull = "direction" }, { roll = 90, box = { 20, 20, 20 } })
    assert.near_vector({ 0, -1, 0 }, lands { ceiling }, 1e-4)
    assert.near_vector({ -1, 0, 0 }, lands { ceiling, wall }, 1e-4)
    ceiling.data.priority = 1
    assert.near_vector({ 0, -1, 0 }, lands { ceiling, wall }, 1e-4)
    ceiling.at = { 0, 0, 40 }
    assert.near_vector({ 0, 1, 0 }, lands { ceiling }, 1e-4)
  end)

  it("takes an NPC on its patrol to the far side of a planet", function()
    local patrol = { { RADIUS, 0, 0 }, { 0, -RADIUS, 0 } }
    local level = planet { npcs = { { name = "rambler", at = { 0, 0, RADIUS }, patrol = patrol, speed = 4 } } }
    local mod = support.mod {
      ["scripts/rules/watch.lua"] = [[local mooncam = require "mooncam"
        return mooncam.rule { update = function()
          local npc = mooncam.actor "rambler"
          mooncam.emit("npc", { position = npc.position, head_position = npc:point "head" })
        end }]],
    }
    local nearest = math.huge
    for _, npc in ipairs(support.events(support.trace({ duration = 12, level = level }, { "--mod", mod }), "npc")) do
      assert.near(RADIUS, vector.length(npc.position), FACETS)
      assert.near(RADIUS + 1.6, vector.length(npc.head_position), FACETS)
      nearest = math.min(nearest, vector.distance(patrol[2], npc.position))
    end
    assert.at_most(0.5, nearest)
  end)

  it("lets the player climb a tower under a planet, and mantle onto it", function()
    local level = planet { solids = { { box = { 4, 6, 4 }, at = { 0, -RADIUS - 1, 0 } } } }
    local take = { duration = 9, level = level, spawn = vector.rotate({ 0, RADIUS, 0 }, { 0, -160, 0 }) }
    take[1], take[2] = { t = 0, look = { 0, 0 }, move = { 0, 0.6 } }, { t = 1.5, press = "climb" }
    local frames = support.trace(take, { "--fps", "20" })
    assert.matches("walk climb mantle", game.motions(frames))
    assert.near(RADIUS + 4, game.most(frames, function(frame)
      return -frame.subject[2]
    end), 0.1)
  end)

  it("leaves a respawn from the far side, or from a ceiling, looking as at the start", function()
    for yaw, spawn in pairs { [10] = { 0, 0, 0 }, [80] = { 0, 0, 21 } } do
      local frames = support.trace({
        duration = 11,
        level = support.root .. "/samples/levels/planet.lua",
        spawn = spawn,
        { t = 0, look = { yaw, -10 }, move = { 0, 1 } },
        { t = 8, look = { yaw, -10 }, move = { 0, 0 } },
        { t = 9, look = { yaw + 40, -10 } },
        { t = 10, press = "respawn" },
      }, { "--fps", "20" })
      assert.at_most(-0.9, up_of(game.at(frames, 9.9))[2])
      assert.near_vector(frames[1].eye, frames[#frames].eye, 0.001)
    end
  end)

  it("gives way to a take's `up`", function()
    local frames = support.trace { duration = 1, level = planet(), { t = 0, up = { 0, 1, 0 }, move = { 0, 1 } } }
    assert.is_nil(frames[#frames].up)
  end)

  for cause, data in pairs {
    ["its data needs a 'pull' of \"direction\", \"point\" or \"axis\" (did you mean 'point'?)"] = { pull = "piont" },
    ["its data has a key 'priorty' (did you mean 'priority'?)"] = { pull = "point", priorty = 1 },
    ["'away' must be true or false"] = { pull = "point", away = "yes" },
  } do
    it("leaves out a field, and says: " .. cause, function()
      local level = { spawn = { at = { 3, 0, 0 } }, solids = { game.floor }, markers = { field(data, { name = "g" }) } }
      local frames, result = support.trace { duration = 1, level = level }
      assert.contains("level.lua:1: the gravity field 'g' is left out: " .. cause, result.stderr)
      assert.is_nil(frames[#frames].up)
    end)
  end
end)

describe("On the sample planet and ceiling", function()
  it("the takes go upside down", function()
    for _, name in ipairs { "planet", "ceiling" } do
      assert.near(1, game.most(support.trace(sample(name)), function(frame)
        return -up_of(frame)[2]
      end), 0.01)
    end
  end)

  -- The subject's up turns at up to 61 degrees a second, and an eye 3.5 m from a sprinter moves at under 10 m/s.
  for _, mode in ipairs { "follow", "third_person", "spring_arm", "odyssey", "first_person" } do
    it(mode .. " makes no jump at 30, 60 or 240 fps", function()
      for _, name in ipairs { "planet", "ceiling" } do
        for _, fps in ipairs { 30, 60, 240 } do
          local frames = support.trace(sample(name), { "--mode", mode, "--fps", tostring(fps) })
          assert.at_most(10, game.longest_step(frames, "eye") * fps)
          assert.at_most(70, fastest_turn(frames))
        end
      end
    end)
  end

  -- Some modes turn the stick, so the subject is carried along the way that it walks in `follow`.
  local function carried(name)
    local take = { level = support.root .. "/samples/levels/planet.lua" }
    for index, frame in ipairs(support.trace(sample(name), { "--fps", "20" })) do
      take[index], take.duration = { t = frame.t, at = frame.subject, up = up_of(frame), look = frame.look }, frame.t
    end
    return support.take(take)
  end

  for _, name in ipairs { "planet", "ceiling" } do
    it("every guarded mode shows the subject, and never a wall, along the take " .. name, function()
      local take = carried(name)
      for _, mode in ipairs(kit.stock_modes "lens") do
        for _, fps in ipairs(support.sample({ "30", "60", "240" }, 1, name .. mode)) do
          local result = support.mooncam { "score", take, "--mode", mode, "--fps", fps, "--json" }
          assert.same({ 0, "", 0 }, { result.status, result.stderr, support.from_json(result.stdout).clipped }, mode)
        end
        for _, frame in ipairs(support.trace(take, { "--mode", mode, "--fps", "10" })) do
          assert(mode == "first_person" or shows_subject(frame), ("%s loses it at %g s"):format(mode, frame.t))
        end
      end
    end)
  end

  it("the sample mods run together, with their actions and events", function()
    local arguments = { "--fps", "20" }
    for _, mod in ipairs(support.list(support.root .. "/samples/mods", "^[%w_]+$")) do
      table.move({ "--mod", support.root .. "/samples/mods/" .. mod }, 1, 2, #arguments + 1, arguments)
    end
    local frames, result = support.trace({
      duration = 9,
      level = support.root .. "/samples/levels/planet.lua",
      spawn = { 0, -17.69, 23.33 },
      { t = 0, look = { 90, -10 }, move = { 0, 0.4 } },
      { t = 1, press = "swap_shoulder" },
      { t = 2, press = { "aim", "fire" } },
      { t = 3, release = "aim" },
      { t = 4, event = { type = "killed", actor = "southerner" } },
    }, arguments)
    assert.equal("", result.stderr)
    assert.same({ "aim", "kill_cam" }, { game.at(frames, 2.5).mode, game.at(frames, 4.5).mode })
    assert.is_true(shows_subject(game.at(frames, 1.9)) and shows_subject(frames[#frames]))
  end)
end)

describe("When up turns over at once", function()
  local function flip(mode, markers)
    return support.trace({
      duration = 4,
      level = { solids = { game.box({ -9, -21, -9 }, { 9, -20, 9 }) }, markers = markers },
      { t = 0, at = { 0, 0, 0 }, look = { 0, -10 } },
      { t = 1, up = { 0, 1, 0 } },
      { t = 1, up = { 0.1, -1, 0 } },
    }, { "--mode", mode })
  end

  it("a camera that follows goes round at camera.up_rate", function()
    local frames = flip "spring_arm"
    assert.near(UP_RATE, fastest_turn(frames), 10)
    assert.at_most(-0.9, vector.rotate({ 0, 1, 0 }, frames[#frames].rot)[2])
  end)

  it("a fixed camera stays as it is", function()
    local frames = flip("placed", { { at = { 3, 2, 9 }, yaw = 20, pitch = -5 } })
    assert.at_most(1e-4, game.longest_step(frames, "eye"))
    assert.at_most(0.1, fastest_turn(frames))
  end)

  it("a camera on a rail stays on it, and rolls over no faster than that", function()
    local frames = flip("rail", { { path = { { -20, 0, 15 }, { 20, 0, 15 } }, tags = { "rail" } } })
    for _, frame in ipairs(frames) do
      assert.near_vector({ frame.eye[1], 0, 15 }, frame.eye, 0.001)
      assert.is_true(shows_subject(frame))
    end
    assert.at_most(-0.9, vector.rotate({ 0, 1, 0 }, frames[#frames].rot)[2])
    assert.at_most(UP_RATE + 5, game.most(frames, function(frame, previous)
      return math.abs(vector.turn_between(previous.rot[3], frame.rot[3])) * 60
    end))
  end)
end)

describe("A solid that turns", function()
  local TURNTABLE = { cylinder = { 8, 1, 8 }, at = { 0, -0.5, 0 }, travel = { turn = 100, time = 2, wait = 1 } }
  local take = {
    duration = 3.5,
    level = { spawn = { at = { 2, 0, 0 } }, solids = { TURNTABLE } },
    { t = 0, look = { 15, -10 } },
  }

  it("carries the look of first_person, at any frame rate and any way up", function()
    for _, fps in ipairs { "24", "60", "144" } do
      local arguments = { "--mode", "first_person", "--fps", fps }
      local frames = support.trace(take, arguments)
      for _, frame in ipairs(frames) do
        assert.near_angle(frame.facing, frame.rot[1], 0.01)
      end
      assert.near_angle(115, frames[#frames].rot[1], 0.01)
      local rotation = { 30, -120, 50 }
      assert.at_most(0.01, turned.gaps(frames, support.trace(turned.take(take, rotation), arguments), rotation).view)
    end
  end)

  it("leaves the look alone in third_person, and when first_person.carried is off", function()
    for _, arguments in ipairs {
      { "--mode", "third_person" },
      { "--mode", "first_person", "--set", "first_person.carried=false" },
    } do
      local frames = support.trace(take, arguments)
      assert.near_angle(115, frames[#frames].facing, 0.01)
      assert.near_angle(15, frames[#frames].rot[1], 0.01)
    end
  end)
end)
