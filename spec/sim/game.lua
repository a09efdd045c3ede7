-- Playing the small game from a spec.
local assert = require "luassert"
local support = require "support"

local vector = support.vector
local game = { floor = { box = { 100, 1, 100 }, at = { 0, -0.5, 0 } } }

-- A box between two corners. `more` may give other keys.
function game.box(low, high, more)
  local solid = more or {}
  solid.box, solid.at = vector.sub(high, low), vector.mix(low, high, 0.5)
  return solid
end

-- Plays a take's lines, given as items, and gives the frames with their `messages`. Named fields: duration, solids
-- (beside a floor at y = 0, unless floor is false), npcs, spawn, seed, fps (60), arguments and status.
function game.play(scene)
  local solids = { table.unpack(scene.solids or {}) }
  if scene.floor ~= false then
    solids[#solids + 1] = game.floor
  end
  local take = { table.unpack(scene) }
  take.duration, take.seed = scene.duration, scene.seed
  take.level = { solids = solids, npcs = scene.npcs, spawn = { at = scene.spawn or { 0, 0, 0 } } }
  local arguments = { "--fps", tostring(scene.fps or 60), table.unpack(scene.arguments or {}) }
  local frames, result = support.trace(take, arguments, { status = scene.status })
  frames.messages = result.stderr
  return frames
end

-- Plays with a rule that reports every NPC, and gives each frame an `npcs` list of their feet.
function game.watch(scene)
  local mod = support.mod {
    ["scripts/rules/watch.lua"] = [[
      local mooncam = require "mooncam"
      return mooncam.rule {
        update = function(self, director, frame)
          for _, actor in ipairs(mooncam.actors "pawn") do mooncam.emit("npc", { at = actor.position }) end
        end,
      }
    ]],
  }
  scene.arguments, scene.fps = { "--mod", mod, table.unpack(scene.arguments or {}) }, scene.fps or 20
  local frames = game.play(scene)
  for _, frame in ipairs(frames) do
    frame.npcs = {}
    for index, event in ipairs(support.events({ frame }, "npc")) do
      frame.npcs[index] = event.at
    end
    assert.equal(#scene.npcs, #frame.npcs)
  end
  return frames
end

-- The frame nearest to a time.
function game.at(frames, time)
  return assert(frames[math.floor(time / frames[2].t + 0.5) + 1], "the trace is shorter than that")
end

function game.feet(frames, time)
  return (time and game.at(frames, time) or frames[#frames]).subject
end

-- The mean velocity between two times.
function game.velocity(frames, from, to)
  return vector.scale(vector.sub(game.feet(frames, to), game.feet(frames, from)), 1 / (to - from))
end

-- The motions in their order, such as "walk fall walk".
function game.motions(frames)
  local motions = {}
  for _, frame in ipairs(frames) do
    if frame.motion ~= motions[#motions] then
      motions[#motions + 1] = frame.motion
    end
  end
  return table.concat(motions, " ")
end

-- The greatest of what `measure(frame, previous)` gives, from the second frame on.
function game.most(frames, measure)
  local most = -math.huge
  for index = 2, #frames do
    most = math.max(most, measure(frames[index], frames[index - 1]))
  end
  return most
end

function game.highest(frames)
  return game.most(frames, function(frame)
    return frame.subject[2]
  end)
end

-- The longest move of `key`, "subject" or "eye", from one frame to the next.
function game.longest_step(frames, key)
  return game.most(frames, function(frame, previous)
    return vector.distance(frame[key], previous[key])
  end)
end

-- Negative inside. A cylinder's facets lie within the true circle, so the circle inside them stands for it.
local function distance_to(solid, point)
  local own = vector.sub(point, solid.at)
  for axis, key in ipairs { "yaw", "pitch", "roll" } do
    own = vector.rotate(own, { [axis] = -(solid[key] or 0) })
  end
  local size = solid.box or solid.cylinder
  local beyond = { math.abs(own[1]) - size[1] / 2, math.abs(own[2]) - size[2] / 2, math.abs(own[3]) - size[3] / 2 }
  if solid.cylinder then
    beyond[1], beyond[3] = math.sqrt(own[1] ^ 2 + own[3] ^ 2) - size[1] / 2 * math.cos(math.pi / 32), -math.huge
  end
  local outside = { math.max(beyond[1], 0), math.max(beyond[2], 0), math.max(beyond[3], 0) }
  return vector.length(outside) + math.min(math.max(table.unpack(beyond)), 0)
end

-- How deep a frame's capsule is in the boxes and cylinders; negative when it is clear of them.
function game.depth(frame, solids)
  local x, y, z = table.unpack(frame.subject)
  local deepest = -math.huge
  for _, solid in ipairs(solids) do
    local low, high = y + frame.lift + frame.radius, y + frame.lift + frame.height - frame.radius
    local function distance(height)
      return distance_to(solid, { x, height, z })
    end
    -- The distance to a convex solid has one least value along the capsule's axis.
    for _ = 1, distance(low) < 2 and 16 or 0 do
      local third = (high - low) / 3
      if distance(low + third) < distance(high - third) then
        high = high - third
      else
        low = low + third
      end
    end
    deepest = math.max(deepest, frame.radius - distance((low + high) / 2))
  end
  return deepest
end

return game
