---@diagnostic disable: undefined-global, undefined-field
-- A small LÖVE game with a mooncam camera. Its arguments are mods to load, which reload as they are saved. With
-- `--demo FILE` it backs toward a wall by itself for two seconds, prints the view, saves a PNG and ends.
-- Start it with MOONCAM_WATCH=run.jsonl, and `mooncam watch run.jsonl` is its workbench.
local binding = require "binding"
local ffi = require "ffi"
local scene = require "scene"

local SPEED = 4 -- metres a second
local DEMO_FRAMES = 120
local LONGEST_STEP = 0.05 -- seconds, in which the player cannot cross a wall

local STONE = { 0.85, 0.8, 0.7 }
local player = { centre = { 0, 0.9, 0 }, half_size = { 0.2, 0.9, 0.2 }, colour = { 0.9, 0.3, 0.2, 1 } }
local enemy = { centre = { 0, 0.9, -9 }, half_size = { 0.3, 0.9, 0.3 }, colour = { 0.5, 0.3, 0.7 } }
local post = { centre = { 2, 2, -2 }, half_size = { 0.15, 2, 0.15 }, colour = { 0.3, 0.4, 0.5 } }
local boxes = {
  post,
  { centre = { 0, -0.5, 0 }, half_size = { 30, 0.5, 30 }, colour = { 0.45, 0.6, 0.35 } },
  { centre = { 0, 2, 10 }, half_size = { 8, 2, 0.5 }, colour = STONE },
  { centre = { -4, 2, -2 }, half_size = { 0.5, 2, 5 }, colour = STONE },
  { centre = { 3, 2, -3 }, half_size = { 0.5, 2, 0.5 }, colour = STONE },
  { centre = { 6, 2, -3 }, half_size = { 0.5, 2, 0.5 }, colour = STONE },
  { centre = { 4.5, 4.25, -3 }, half_size = { 2.25, 0.25, 0.75 }, colour = STONE },
}

local call = binding.call
local camera, frame = ffi.new "mcam_camera_id", binding.default "frame"
local latest = ffi.new "const mcam_view *[1]"
local runtime, demo
local time = 0

function love.load(arguments)
  runtime = binding.create_runtime()
  if not runtime then
    love.update, love.draw = nil, nil
    return love.event.quit(1)
  end
  demo = arguments[1] == "--demo" and { path = assert(arguments[2], "--demo needs a file"), frames = 0 }
  for index = demo and 3 or 1, #arguments do
    call("add_mod", runtime, arguments[index])
  end
  for _, box in ipairs(boxes) do
    local body = binding.default "body_def"
    body.position, body.half_size = box.centre, box.half_size
    box.body = ffi.new "mcam_body_id"
    call("create_body", runtime, body, box.body)
  end
  local actor = binding.default "actor_def"
  actor.name, actor.tags, enemy.actor = "enemy", binding.TAG_PAWN, ffi.new "mcam_actor_id"
  call("create_actor", runtime, actor, enemy.actor)
  table.insert(boxes, enemy)
  table.insert(boxes, player)
  call("create_camera", runtime, nil, camera)
  call("allow_watch", runtime, camera, nil)
  call("update_camera", runtime, camera, frame, latest)
  scene.load()
  love.keyboard.setTextInput(false) -- or an input method takes the letter keys
  love.mouse.setRelativeMode(not demo)
end

function love.mousemoved(_, _, right, down)
  if not demo then
    frame.mouse_right, frame.mouse_up = frame.mouse_right + right, frame.mouse_up - down
  end
end

function love.wheelmoved(_, notches)
  frame.wheel = frame.wheel + notches
end

function love.keypressed(key, scancode)
  if key == "escape" then
    love.event.quit()
  elseif scancode == "e" then
    call("send_event", runtime, camera, "explosion", nil, 0)
  end
end

-- Scancodes name places on the keyboard, so W A S D are under the same fingers on any layout.
local function axis(less, more)
  return (love.keyboard.isScancodeDown(more) and 1 or 0) - (love.keyboard.isScancodeDown(less) and 1 or 0)
end

-- The stick is relative to the view's movement yaw, and mooncam's own collision keeps the player out of the boxes.
local function move_player(dt)
  local right, forward = axis("a", "d"), demo and -1 or axis("s", "w")
  local yaw, speed = math.rad(latest[0].move_yaw), SPEED / math.max(math.sqrt(right ^ 2 + forward ^ 2), 1)
  local feet, velocity = frame.position, frame.velocity
  velocity.x = speed * (right * math.cos(yaw) - forward * math.sin(yaw))
  velocity.z = speed * (-right * math.sin(yaw) - forward * math.cos(yaw))
  local x, z = feet.x + velocity.x * dt, feet.z + velocity.z * dt
  local capsule, push = ffi.new("mcam_capsule", { x, 0.95, z }, { 0, 0.6, 0 }, 0.3), ffi.new "mcam_vec3"
  call("depenetrate", runtime, capsule, nil, push, ffi.new "bool[1]")
  feet.x, feet.z = x + push.x, z + push.z
  frame.move_right, frame.move_forward, frame.rotation.yaw = right, forward, latest[0].move_yaw
  player.centre[1], player.centre[3] = feet.x, feet.z
end

-- The post slides from side to side, and the enemy walks a circle.
local function move_others(dt)
  time = time + dt
  post.centre[1] = 2 * math.cos(1.2 * time)
  call("move_body", runtime, post.body, post.centre, { 0, 0, 0, 1 })
  local sin, cos = math.sin(time / 2), math.cos(time / 2)
  enemy.centre[1], enemy.centre[3] = 3 * sin, -12 + 3 * cos
  local feet, velocity = { enemy.centre[1], 0, enemy.centre[3] }, { 1.5 * cos, 0, -1.5 * sin }
  call("move_actor", runtime, enemy.actor, feet, velocity, { math.deg(time / 2) - 90, 0, 0 })
end

function love.update(dt)
  frame.dt = demo and 1 / 60 or math.min(dt, LONGEST_STEP)
  frame.aspect = love.graphics.getWidth() / love.graphics.getHeight()
  local pad = not demo and love.joystick.getJoysticks()[1]
  frame.stick_right = pad and pad:getGamepadAxis "rightx" or 0
  frame.stick_up = pad and -pad:getGamepadAxis "righty" or 0
  move_others(frame.dt)
  move_player(frame.dt)
  call("update_runtime", runtime)
  call("set_fact", runtime, camera, binding.C.mcam_boolean("aim", love.mouse.isDown(2)))
  call("set_action", runtime, camera, "lock_on", love.keyboard.isScancodeDown "q")
  call("update_camera", runtime, camera, frame, latest)
  frame.mouse_right, frame.mouse_up, frame.wheel = 0, 0, 0
  player.colour[4] = 1 - latest[0].fade
end

local function end_demo(picture)
  local view, file = latest[0], assert(io.open(demo.path, "wb"))
  assert(file:write(picture:encode("png"):getString()))
  file:close()
  local eye = view.eye
  print(("%s: eye %.3f %.3f %.3f, fov %.1f"):format(ffi.string(view.mode), eye.x, eye.y, eye.z, view.fov))
  love.event.quit()
end

function love.draw()
  scene.draw(latest[0], boxes)
  if demo then
    demo.frames = demo.frames + 1
    if demo.frames == DEMO_FRAMES then
      love.graphics.captureScreenshot(end_demo)
    end
  end
end
