-- The forecast sweeps through what it has gathered near the subject, which must change no answer.
local Scene = require "collide.scene"
local support = require "support"
local worlds = require "collide.worlds"

local vector = support.vector

-- The eyes of a subject that flies through a world, with an up of its own in the second half.
local function eyes_in(scene)
  local random, eyes = support.random(7), {}
  local camera = assert(scene.runtime:create_camera { mode = "follow" })
  for leg = 1, 8 do
    local from, velocity = worlds.point(random, 6, scene.centre), worlds.point(random, 3)
    local up = leg > 4 and vector.unit(worlds.point(random, 1)) or nil
    for step = 0, 29 do
      local frame = { dt = 1 / 30, look_yaw = 3, teleported = step == 0, cut = step == 0, up = up }
      frame.position, frame.velocity = vector.along(from, velocity, step / 30), velocity
      eyes[#eyes + 1] = assert(scene.runtime:update_camera(camera, frame)).eye
    end
  end
  scene.runtime:destroy()
  return eyes
end

for number, world in ipairs(worlds.all) do
  for _, simd in ipairs(Scene.instruction_sets) do
    it(("Among %s, with %s, follow moves as where there is too much to gather"):format(world[1], simd), function()
      local crowded = worlds.build(world, support.random(number), { simd = simd })
      for shell = 1, 20 do
        crowded:add { half_size = vector.scale({ 1, 1, 1 }, 100 + shell), position = crowded.centre }
      end
      local expected = eyes_in(crowded)
      for index, eye in ipairs(eyes_in(worlds.build(world, support.random(number), { simd = simd }))) do
        assert.near_vector(expected[index], eye, 0.002)
      end
    end)
  end
end
