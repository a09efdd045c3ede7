-- A small game of a host's own, which captures itself. Its subject walks a street of pillars, through a door, past
-- enemies that come and go, into a trigger and along a rail. That takes LAP seconds, and then it starts again.
local api = require "native.api"
local Rig = require "support.rig"
local support = require "support"

local vector = support.vector
local host = { LAP = 12 }

host.UNREAL = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 }
local OWN = { right = { 1, 0, 0 }, up = { 0, 1, 0 }, forward = { 0, 0, -1 }, units_per_metre = 1 }

host.WALLS = {
  { box = { 40, 1, 80 }, at = { 0, -0.5, -18 } },
  { box = { 0.4, 5, 22 }, at = { -2.6, 2.5, -5 } },
  { box = { 0.4, 5, 22 }, at = { 2.7, 2.5, -5 } },
}
host.MARKERS = {
  { kind = "pose", name = "corner", position = { 5, 4, -27 }, data = { fov = 40 } },
  { kind = "volume", name = "gate", tags = { "camera_trigger" }, position = { 0, 2, -23 }, half_size = { 6, 4, 2 },
    data = { camera = "corner", time = 0.3 } },
  { kind = "path", name = "avenue", tags = { "rail" }, points = { { 4, 2, -22 }, { 3, 3, -30 }, { 5, 2.5, -40 } } },
}

-- Raises the view by how far it is from a fact that is a place, and reports what it can see.
host.WITNESS = [[local mooncam = require "mooncam"
return mooncam.layer { update = function(_, out, frame)
  if frame.facts.beacon then
    out.up = 0.1 * math.sin(frame.facts.beacon:distance(frame.subject.position))
  end
  local first = mooncam.actors("enemy")[1]
  mooncam.emit("seen", { first = first and first:point("head").y - first.position.y or 0,
    pawns = #mooncam.actors("pawn"), rails = #mooncam.markers("rail"), has_own_facts = frame.facts.dead ~= nil })
end }]]

-- What the witness saw in a frame, from the events of a camera or of a trace.
function host.seen(events)
  for index = #events, 1, -1 do
    if events[index].type == "seen" then
      return events[index]
    end
  end
end

local Game = {}
Game.__index = Game

function Game:length(metres)
  return metres * self.axes.units_per_metre
end

function Game:vector(v)
  local axes = self.axes
  local sum = vector.along(vector.along(vector.scale(axes.right, v[1]), axes.up, v[2]), axes.forward, -v[3])
  return vector.scale(sum, axes.units_per_metre)
end

function Game:place(v)
  return self:vector(vector.add(v, self.offset))
end

function Game:size(v)
  local size = self:vector(v)
  return { math.abs(size[1]), math.abs(size[2]), math.abs(size[3]) }
end

function Game:in_metres(v)
  local axes = self.axes
  local own = { vector.dot(v, axes.right), vector.dot(v, axes.up), -vector.dot(v, axes.forward) }
  return vector.scale(own, 1 / axes.units_per_metre)
end

function Game:shift(by)
  self.rig:shift_origin(self:vector(by))
  self.offset = vector.add(self.offset, by)
end

function Game:add_box(at, size)
  return self.rig:create_body { position = self:place(at), half_size = self:size(vector.scale(size, 0.5)) }
end

function Game:add_solids()
  for _, wall in ipairs(host.WALLS) do
    self:add_box(wall.at, wall.box)
  end
  local corners = { { -0.3, 0, 0.3 }, { 0.3, 0, 0.3 }, { 0, 0, -0.3 }, { 0, 4, 0 } }
  for index, corner in ipairs(corners) do
    corners[index] = self:vector(corner)
  end
  local spike = self.rig:create_mesh { vertices = corners, indices = { 0, 1, 3, 1, 2, 3, 2, 0, 3 } }
  for index = 1, 6 do
    local position, scale = self:place { index % 2 * 3.1 - 1.6, 0, 3 - 2.3 * index }, 1 + index / 5
    self.rig:create_body { shape = "mesh", mesh = spike, position = position, scale = { scale, scale, scale } }
  end
  self.door = self:add_box({ 0, 1.5, -9 }, { 3, 3, 0.2 })
end

function Game:add_markers()
  for _, marker in ipairs(host.MARKERS) do
    local def = { kind = marker.kind, name = marker.name, tags = marker.tags, data = marker.data }
    def.position = marker.position and self:place(marker.position)
    def.half_size = marker.half_size and self:size(marker.half_size)
    for index, point in ipairs(marker.points or {}) do
      def.points = def.points or {}
      def.points[index] = self:place(point)
    end
    self.rig:create_marker(def)
  end
end

function Game:add_pawn(name, tags)
  local pawn = { actor = self.rig:create_actor { name = name, tags = tags } }
  local body = { shape = "capsule", radius = self:length(0.3), half_height = self:length(0.9), actor = pawn.actor }
  pawn.body = self.has_solids and self.rig:create_body(body)
  return pawn
end

function Game:move_pawn(pawn, feet, velocity)
  self.rig:move_actor(pawn.actor, self:place(feet), self:vector(velocity), { 10 * self.time, 0, 0 })
  if pawn.body then
    self.rig:move_body(pawn.body, self:place(vector.add(feet, { 0, 0.9, 0 })))
  end
end

-- Each of three lives for 1.7 s, and the next takes its index.
function Game:move_enemies(feet)
  for slot = 1, 3 do
    local life, enemy = (self.time + 0.6 * slot) // 1.7, self.enemies[slot]
    if not enemy or enemy.life ~= life then
      if enemy then
        self.rig:destroy_actor(enemy.actor)
        assert(not enemy.body or self.rig:destroy_body(enemy.body))
      end
      enemy = self:add_pawn("enemy " .. life, { "pawn" })
      enemy.life, self.enemies[slot] = life, enemy
    elseif not enemy.is_angry then
      enemy.is_angry = self.rig:set_actor_tags(enemy.actor, { "pawn", "enemy" })
    end
    self.rig:set_actor_point(enemy.actor, "head", self:vector { 0, 1.5 + 0.1 * math.sin(self.time + slot), 0 })
    self:move_pawn(enemy, { 1.5 * math.sin(self.time + 2 * slot), 0, feet[3] - 3 - slot }, { 1, 0, -3 })
  end
end

-- What happens once in each lap, by its time.
local CUES = {
  [0.5] = function(game)
    game.rig:set_fact("beacon", api.vector(table.unpack(game:place { 9, 1, -5 })))
  end,
  [1] = function(game)
    game.rig:set_param("follow.fov", 70)
  end,
  [1.5] = function(game)
    game.rig:start_shake { name = "explosion", placed = true, position = game:place { 1, 0, -6 },
      inner = game:length(1), outer = game:length(9) }
    game.rig:send_event("noise", { position = api.vector(table.unpack(game:place { 1, 2, 3 })) })
  end,
  [2] = function(game)
    game.aspect = 0.8
    game.rig:ignore_actor(game.enemies[1].actor, true)
  end,
  [3] = function(game)
    game.rig:set_action("lock_on", true)
    game.rig:set_action("lock_on", false)
  end,
  [4.5] = function(game)
    game.rig:request_mode { mode = "lock_on" }
  end,
  [6] = function(game)
    game.rig:request_mode()
    game.rig:set_param("follow.fov", nil)
    game.aspect, game.safe_actor = 2, game.player.actor
  end,
  [9.5] = function(game)
    game.rig:request_mode { mode = "rail" }
  end,
  [11.5] = function(game)
    game.rig:request_mode()
    game.safe_actor = nil
  end,
}
local CUE_TIMES = { 0.5, 1, 1.5, 2, 3, 4.5, 6, 9.5, 11.5 }

function Game:step(dt, real_dt)
  local before = self.time % host.LAP
  self.time, self.clock = self.time + dt, self.clock + (#self.views > 0 and (real_dt or dt) or 0)
  local now = self.time % host.LAP
  local feet, velocity = { 0.8 * math.sin(now), 0, -3 * now }, { 0.8 * math.cos(now), 0, -3 }
  if self.shifts and now // 2.5 ~= before // 2.5 then
    self:shift { 31.7 - self.offset[1], 0.37, now < before and -30.1 or 7.53 }
  end
  self:move_pawn(self.player, feet, velocity)
  self:move_enemies(feet)
  if self.door then
    self.rig:move_body(self.door, self:place { 3 * math.cos(1.1 * now), 1.5, -9 })
  end
  for _, time in ipairs(CUE_TIMES) do
    if before < time and now >= time then
      CUES[time](self)
    end
  end
  local view = self.rig:step(dt, {
    real_dt = real_dt, position = self:place(feet), velocity = self:vector(velocity), teleported = now < before,
    look_yaw = 50 * math.cos(self.clock) * (real_dt or dt), look_pitch = 5 * math.sin(self.clock) * dt,
    aspect = self.aspect, actor = self.player.actor, safe_actor = self.safe_actor,
  })
  self.views[#self.views + 1] = {
    t = self.clock, feet = feet, arm = self:in_metres(vector.sub(view.eye, self:place(feet))), rot = view.rotation,
    fov = view.fov, aspect = view.aspect, mode = view.mode, cut = view.cut, first = host.seen(self.rig:events()).first,
  }
end

-- Frames of 4 to 34 ms, with hitches, slow motion, and pauses with and without a clock.
function Game:step_unevenly(random)
  local dt, draw = random(0.004, 0.034), random()
  if draw < 0.005 then
    self:step(0.3)
  elseif draw < 0.03 then
    self:step(0, draw < 0.015 and dt or nil)
  else
    self:step(draw < 0.1 and dt / 4 or dt, dt)
  end
end

-- Plays the game, and gives the capture's path and a list of what each frame showed. Options:
--   seconds, fps   by default one lap, in uneven frames
--   axes           the host's
--   shifts         true to shift the origin now and then
--   far            metres to the east at which the street lies
--   solids         false for a game with none, or "own" for one whose own collision finds nothing
--   level          the name that it gives mcam_capture
--   from           the second at which the capture starts
--   path, seed
function host.play(options)
  local collision = options.solids == "own" and { sweep = function() end, overlap = function()
    return {}
  end } or nil
  local rig <close> = Rig { mode = "follow", yaw = 10, pitch = -12, mods = { host.mod() },
    runtime = { axes = options.axes, collision = collision } }
  local game = setmetatable({ rig = rig, axes = options.axes or OWN, offset = { 0, 0, 0 }, time = 0, clock = 0,
    views = {}, enemies = {}, shifts = options.shifts, has_solids = options.solids == nil }, Game)
  local path, random = options.path or support.file "run.jsonl", support.random(options.seed or 1)
  local is_capturing = not options.from and rig:capture(path, options.level)
  if options.far then
    rig:shift_origin(game:vector { -options.far, 0, 0 })
  end
  if game.has_solids then
    game:add_solids()
  end
  game:add_markers()
  game.player = game:add_pawn("hero", { "pawn" })
  while game.clock < (options.seconds or host.LAP) do
    is_capturing = is_capturing or game.clock >= options.from and rig:capture(path, options.level)
    if options.fps then
      game:step(1 / options.fps)
    else
      game:step_unevenly(random)
    end
  end
  return path, game.views
end

local mod

-- The game's one mod, which a replay needs too.
function host.mod()
  mod = mod or support.file("witness.lua", host.WITNESS)
  return mod
end

return host
