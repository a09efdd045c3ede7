-- Seeded levels that are hard on a camera, and a subject that blunders about in them.
local support = require "support"

local vector = support.vector
local worlds = {}

local BOX_FACES = { { 0, 1, 3, 2 }, { 4, 5, 7, 6 }, { 0, 1, 5, 4 }, { 2, 3, 7, 6 }, { 0, 2, 6, 4 }, { 1, 3, 7, 5 } }

-- Adds a box's triangles to a list of vertices, and returns the list.
function worlds.box(vertices, centre, size, angles)
  for _, face in ipairs(BOX_FACES) do
    for _, place in ipairs { 1, 2, 3, 1, 3, 4 } do
      local bits = face[place]
      local corner = { ((bits & 1) - 0.5) * size[1], ((bits >> 1 & 1) - 0.5) * size[2], ((bits >> 2) - 0.5) * size[3] }
      vertices[#vertices + 1] = vector.add(centre, vector.rotate(corner, angles or {}))
    end
  end
  return vertices
end

-- Somewhere that leaves the start clear.
local function somewhere(random, height, nearest)
  return vector.rotate({ 0, height, random(nearest, 8) }, { random(0, 360) })
end

-- Each fills the list of what stands still, and may return what moves: { vertices, pose = function(time) }.
local kinds = {}

function kinds.posts_and_boulders(vertices, random)
  for _ = 1, 40 do
    local width = random(0.02, 0.4)
    worlds.box(vertices, somewhere(random, 2, 1.2), { width, 5, width }, { random(0, 90), random(-15, 15) })
  end
  for _ = 1, 12 do
    local size = { random(0.5, 2), random(0.5, 2), random(0.5, 2) }
    worlds.box(vertices, somewhere(random, random(0, 3.5), 2.4), size, { random(0, 90), random(0, 90), random(0, 90) })
  end
end

-- Passages from 0.62 m wide, under a roof just over the subject's head.
function kinds.narrow_maze(vertices, random)
  local pitch = random(0.72, 1.4)
  for x = -6, 5 do
    for z = -6, 5 do
      local along_x = random() < 0.5
      local centre = { (x + (along_x and 1 or 0.5)) * pitch, 1.5, (z + (along_x and 0.5 or 1)) * pitch }
      if random() < 0.7 then
        worlds.box(vertices, centre, along_x and { pitch, 3, 0.1 } or { 0.1, 3, pitch })
      end
    end
  end
  worlds.box(vertices, { 0, 2.1, 0 }, { 12, 0.5, 12 })
end

-- Walls of no thickness that lean, cross and meet in sharp wedges, and slivers.
function kinds.shards(vertices, random)
  for index = 1, 90 do
    local centre, reach = somewhere(random, random(0, 4), 3), index <= 30 and 1.5 or 0.6
    for corner = 1, 3 do
      local spread = corner == 3 and index > 60 and 0.01 or reach
      local from = corner == 3 and index > 60 and vertices[#vertices] or centre
      local offset = { random(-spread, spread), random(-spread, spread), random(-spread, spread) }
      vertices[#vertices + 1] = vector.add(from, offset)
    end
  end
  for _ = 1, 4 do
    local tip, yaw, gap = somewhere(random, 0, 5), random(0, 360), random(4, 30)
    for _, turn in ipairs { yaw, yaw + gap } do
      local far = vector.add(tip, vector.rotate({ 0, 0, 4 }, { turn }))
      table.move({ tip, far, vector.add(tip, { 0, 7, 0 }) }, 1, 3, #vertices + 1, vertices)
    end
  end
end

-- Thin doors that swing, and walls that slide at up to 6 m/s.
function kinds.doors(vertices, random)
  local movers = {}
  for index = 1, 10 do
    local home, yaw, rate = somewhere(random, 0, 2.5), random(0, 360), random(1, 3)
    worlds.box(vertices, somewhere(random, 1.5, 2), { random(0.3, 2), 3, 0.2 }, { random(0, 180) })
    movers[index] = {
      vertices = worlds.box({}, { 1, 2, 0 }, { 2, 4, 0.04 }),
      pose = function(time)
        local swing = math.sin(rate * time)
        if index % 2 == 0 then
          return { at = home, yaw = yaw + 70 * swing }
        end
        return { at = vector.add(home, vector.rotate({ 0, 0, 2 * swing }, { yaw })), yaw = yaw }
      end,
    }
  end
  return movers
end

worlds.KINDS = { "posts_and_boulders", "narrow_maze", "shards", "doors" }

-- The vertices of what stands still, and the list of what moves.
function worlds.level(kind, seed)
  local vertices = worlds.box({}, { 0, 4, 0 }, { 18, 8, 18 })
  return vertices, kinds[kind](vertices, support.random(seed)) or {}
end

-- Gives a function of (rig, dt) that makes the next frame's position and look. The library's sweeps keep the subject
-- out of walls; they make the input, and judge nothing.
function worlds.wanderer(seed)
  local random, feet = support.random(seed), { 0, 0.01, 0 }
  local velocity, turn, tilt, left = nil, 0, 0, 0
  return function(rig, dt)
    left = left - dt
    if left <= 0 then
      velocity = vector.rotate({ 0, 0, random() < 0.15 and 0 or random(1, 6.5) }, { random(0, 360) })
      turn, tilt, left = random(-1, 1) ^ 3 * 900, random(-120, 120), random(0.2, 1.2)
    end
    local capsule = { centre = vector.add(feet, { 0, 0.9, 0 }), half_axis = { 0, 0.6, 0 }, radius = 0.3 }
    local push = rig:depenetrate(capsule)
    capsule.centre = vector.add(capsule.centre, { push[1], 0, push[3] })
    local move = vector.scale(velocity, dt)
    for _ = 1, 2 do
      local hit = rig:sweep(capsule, move)
      capsule.centre = vector.along(capsule.centre, move, math.max(hit.fraction - 0.05, 0))
      local along_wall = vector.along(move, hit.normal, -vector.dot(move, hit.normal))
      move = vector.scale(along_wall, hit.hit and 1 - hit.fraction or 0)
      move[2] = 0
    end
    feet = vector.sub(capsule.centre, { 0, 0.9, 0 })
    return { position = feet, velocity = velocity, look_yaw = turn * dt, look_pitch = tilt * dt }
  end
end

-- A take with `at` and `look` keys as such a function, and the vertices of its level, which must be an OBJ file.
function worlds.walk(path)
  local keys = support.from_json_lines(support.read(path))
  local header = table.remove(keys, 1)
  local points, vertices = {}, {}
  for kind, rest in support.read(path:match "^.*/" .. header.level):gmatch "%f[^\n%z]([vf]) ([^\n]+)" do
    local numbers = {}
    for word in rest:gmatch "%S+" do
      local number = tonumber(word:match "^[^/]+")
      -- A face's negative index counts back from the last vertex.
      numbers[#numbers + 1] = kind == "f" and number < 0 and #points + 1 + number or number
    end
    points[#points + 1] = kind == "v" and vector.scale(numbers, header.scale or 1) or nil
    for last = 3, kind == "f" and #numbers or 0 do
      local triangle = { points[numbers[1]], points[numbers[last - 1]], points[numbers[last]] }
      table.move(triangle, 1, 3, #vertices + 1, vertices)
    end
  end
  local time, index, yaw, pitch = 0, 1, 0, 0
  return function(_, dt)
    time = time + dt
    while keys[index + 2] and keys[index + 1].t <= time do
      index = index + 1
    end
    local from, to = keys[index], keys[index + 1]
    local share = (time - from.t) / (to.t - from.t)
    local frame = {
      position = vector.mix(from.at, to.at, share),
      velocity = vector.scale(vector.sub(to.at, from.at), 1 / (to.t - from.t)),
      look_yaw = vector.turn_between(yaw, from.look[1] + share * vector.turn_between(from.look[1], to.look[1])),
      look_pitch = from.look[2] + share * (to.look[2] - from.look[2]) - pitch,
    }
    yaw, pitch = yaw + frame.look_yaw, pitch + frame.look_pitch
    return frame
  end, vertices
end

return worlds
