-- Seeded conversations at random places in a level, and an editor's verdict on how they were filmed. The verdict comes
-- from triangles and capsules in doubles, and shares nothing with the library's scoring.
local Judge = require "camera.judge"
local Rig = require "support.rig"
local support = require "support"

local vector = support.vector
local scenes = {}

local FPS = 15
local STRIDE, STEP_UP = 0.2, 0.35 -- m
local HEAD, HEAD_RADIUS, RADIUS = 1.6 / 1.8, 0.12 / 1.8, 0.3 / 1.8 -- of the height

local function raised(point, height)
  return { point[1], point[2] + height, point[3] }
end

local function head_of(person)
  return raised(person.feet, HEAD * person.height)
end

-- The library's sweeps find places to stand. They make the input, and judge nothing.
local function ground_under(rig, point, height)
  local from = raised(point, STEP_UP)
  local hit = rig:sweep({ centre = from }, { 0, -2 * STEP_UP, 0 })
  if not hit.hit or hit.normal[2] < 0.7 then
    return nil
  end
  local feet, radius = raised(from, -2 * STEP_UP * hit.fraction), RADIUS * height
  local half = (height - STEP_UP) / 2
  local body = { centre = raised(feet, STEP_UP + half), half_axis = { 0, half - radius, 0 }, radius = radius }
  return #rig:overlap(body) == 0 and feet or nil
end

local function is_free(feet, height, people)
  for _, person in ipairs(people) do
    local apart = vector.sub(feet, person.feet)
    if math.sqrt(apart[1] ^ 2 + apart[3] ^ 2) < RADIUS * (height + person.height) + 0.1 then
      return false
    end
  end
  return true
end

-- The footsteps of a stroll of up to some metres, which turns where it meets a wall or one of `people`.
local function stroll(rig, random, from, metres, height, people)
  local steps, yaw = { from }, random(0, 360)
  for _ = 1, metres / STRIDE // 1 do
    for _, turn in ipairs { 0, 40, -40, 80, -80 } do
      local feet = ground_under(rig, vector.add(steps[#steps], vector.rotate({ 0, 0, STRIDE }, { yaw + turn })), height)
      if feet and is_free(feet, height, people) then
        steps[#steps + 1], yaw = feet, yaw + turn
        break
      end
    end
  end
  return steps
end

local function pick(random, list)
  return list[1 + math.floor(random(0, #list))]
end

-- Two to four people within a few metres' walk, who can all see each other's heads. Nil if there is no room here.
local function gather(rig, judge, random, start, has_subject)
  local people = {}
  for index = 1, pick(random, { 2, 2, 2, 2, 3, 3, 4 }) do
    local is_subject = index == 1 and has_subject
    local person = { name = is_subject and "subject" or "npc" .. index }
    person.height = (is_subject or random() < 0.5) and 1.8 or random(1.1, 2.4)
    for _ = 1, 8 do
      local metres = index == 1 and random(0, 8) or 0.8 + 4.2 * random() ^ 2
      local steps = stroll(rig, random, index == 1 and start or people[1].feet, metres, person.height, {})
      person.feet = ground_under(rig, steps[#steps], person.height)
      local fits = person.feet and is_free(person.feet, person.height, people)
      for _, other in ipairs(people) do
        fits = fits and not judge:crosses(head_of(person), head_of(other))
      end
      people[index] = fits and person or nil
      if fits then
        break
      end
    end
    if not people[index] then
      return nil
    end
  end
  return people
end

-- Who stands where and says what. In a quarter the subject is elsewhere, and in a quarter one speaker walks.
local function write_scene(rig, judge, random, starts)
  local has_subject, people = random() < 0.75, nil
  for _ = 1, 200 do
    people = people or gather(rig, judge, random, pick(random, starts), has_subject)
  end
  assert(people, "the level has no room for a conversation")
  local scene = { people = people, lines = {}, subject = has_subject and people[1].feet or pick(random, starts) }
  scene.bodies = { table.unpack(people) }
  if not has_subject then
    if not is_free(scene.subject, 1.8, people) then
      return write_scene(rig, judge, random, starts)
    end
    scene.bodies[#people + 1] = { name = "subject", feet = scene.subject, height = 1.8 }
  end
  local speaker, listener = pick(random, people), nil
  for index = 1, 7 do
    if index > 1 and random() < 0.85 then
      speaker, listener = random() < 0.7 and listener or pick(random, people), speaker
    end
    while not listener or listener == speaker do
      listener = pick(random, people)
    end
    local frames = math.floor(FPS * (index == 1 and random(1, 4.5) or random(0.8, 2.5)))
    scene.lines[index] = { speaker = speaker, listener = listener, frames = frames }
  end
  if random() < 0.25 then
    local walker, others = people[2], { table.unpack(scene.bodies) }
    table.remove(others, 2)
    scene.walk = { who = walker, start = random(1, 6), speed = random(0.8, 1.6) }
    scene.walk.steps = stroll(rig, random, walker.feet, random(2, 6), walker.height, others)
  end
  return scene
end

-- Whether a segment comes within a person's capsule.
local function passes_through(from, to, person)
  local radius, line = RADIUS * person.height, vector.sub(to, from)
  for step = 0, 12 do
    local centre = raised(person.feet, radius + (person.height - 2 * radius) * step / 12)
    local share = vector.dot(vector.sub(centre, from), line) / vector.dot(line, line)
    if vector.distance(centre, vector.along(from, line, math.max(0, math.min(share, 1)))) < radius then
      return true
    end
  end
  return false
end

-- The whole head is in the picture, nothing hides its middle, and it has not faded for being too near.
local function shows(judge, scene, view, person)
  local head = head_of(person)
  local x, y, depth = vector.project(head, view.eye, view.rotation, view)
  local size = HEAD_RADIUS * person.height / (depth * math.tan(math.rad(view.fov / 2)))
  if depth <= view.near_plane or math.abs(x) + size / view.aspect > 1 or math.abs(y) + size > 1 then
    return false
  end
  for _, other in ipairs(scene.bodies) do
    if other ~= person and passes_through(view.eye, head, other) then
      return false
    end
  end
  return not judge:crosses(view.eye, head) and not (person.name == "subject" and view.fade > 0.5)
end

local function side_of(eye, a, b)
  if a.name > b.name then
    a, b = b, a
  end
  return a.name .. b.name, vector.cross(vector.sub(b.feet, a.feet), vector.sub(eye, a.feet))[2] > 0
end

local function angle_at(point, a, b)
  local cosine = vector.dot(vector.unit(vector.sub(a, point)), vector.unit(vector.sub(b, point)))
  return math.deg(math.acos(math.min(cosine, 1)))
end

-- Moves the walker to where it is at a time, and gives whether it has set off.
local function walk(rig, scene, time)
  local way = scene.walk
  if not way or time < way.start then
    return false
  end
  local along = (time - way.start) * way.speed / STRIDE + 1
  local from, to = way.steps[math.min(along // 1, #way.steps)], way.steps[math.min(along // 1 + 1, #way.steps)]
  way.who.feet = vector.mix(from, to, along % 1)
  rig:move_actor(way.who.actor, way.who.feet, vector.scale(vector.sub(to, from), way.speed / STRIDE), { 0, 0, 0 })
  return true
end

local function film(rig, judge, scene, count)
  for _, person in ipairs(scene.people) do
    if person.name ~= "subject" then
      local def = { name = person.name, position = person.feet, tags = { "pawn" }, height = person.height }
      def.radius = RADIUS * person.height
      person.actor = rig:create_actor(def)
    end
  end
  rig:step(1 / FPS, { position = scene.subject, teleported = true })
  local start, sides, last, is_shown, is_clipped = rig.time, {}, nil, false, false
  for _, line in ipairs(scene.lines) do
    local speaker, listener = line.speaker, line.listener
    rig:send_event("speaks", { speaker = speaker.name, listener = listener.name, duration = line.frames / FPS })
    for frame = 1, line.frames do
      local has_walked = walk(rig, scene, rig.time - start)
      local view = rig:step(1 / FPS)
      local has_changed = not last or vector.distance(view.eye, last.eye) + math.abs(view.fov - last.fov)
        + vector.distance(view.forward, last.forward) > 1e-4
      if has_changed or has_walked or frame == 1 then
        is_shown, is_clipped = shows(judge, scene, view, speaker), judge:clipped(view)
      end
      local pair, side = side_of(view.eye, speaker, listener)
      local is_cut = last and view.cut
      count("frames", true)
      count("hidden", not is_shown)
      count("clipped", is_clipped)
      count("crossings", sides[pair] == not side)
      count("cuts", is_cut)
      count("jump_cuts", is_cut and angle_at(head_of(speaker), view.eye, last.eye) < 30
        and shows(judge, scene, last, speaker))
      count("restless", has_changed and not has_walked and frame > 1 and view.mode == last.mode)
      sides[pair], last = side, view
    end
  end
  rig:send_event("conversation_ended", {})
  rig:run(1, 2)
  for _, person in ipairs(scene.people) do
    if person.actor then
      rig:destroy_actor(person.actor)
    end
  end
end

-- Films a conversation for each seed from `first` to `last`, near one of `starts`, in a level of triangles. It adds to
-- the counts in `verdict`, and to its list `faults`.
function scenes.judge(verdict, level, first, last)
  local judge = Judge()
  judge:add(level.vertices)
  local rig <close> = Rig { mods = { support.root .. "/samples/mods/conversation" } }
  rig:create_body { shape = "mesh", mesh = rig:create_mesh { vertices = level.vertices } }
  rig:update_runtime()
  verdict.faults = verdict.faults or {}
  for seed = first, last do
    local noted = { frames = true, cuts = true }
    film(rig, judge, write_scene(rig, judge, support.random(seed), level.starts), function(name, happened)
      verdict[name] = (verdict[name] or 0) + (happened and 1 or 0)
      if happened and not noted[name] then
        noted[name] = true
        table.insert(verdict.faults, ("%s in %s, seed %d"):format(name, level.name, seed))
      end
    end)
  end
  return verdict
end

return scenes
