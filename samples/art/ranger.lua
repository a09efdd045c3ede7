-- A skinned figure, 1.8 m tall and facing +Z as glTF asks, with a sword on a bone and a clip for each motion.
local gltf = require "art.gltf"
local shapes = require "art.shapes"

local TUNIC, CLOTH, LEATHER, SKIN, STEEL, GOLD = 0x2F7F8F, 0x4A4458, 0x7A4E2D, 0xEDB98F, 0xD5DCE4, 0xE8B23A
local KEYS = 16 -- intervals in each clip

local file = gltf.new()
local paint = file:add("materials", { name = "Paint", pbrMetallicRoughness = { metallicFactor = 0 } })

---@type table<string, { name: string, joint: integer, node: integer, at: number[] }>
local bones = {}
local skeleton = {} -- the same, in the order of the skin's joints

---@param name string
---@param parent string?
---@param at number[] in the figure, at rest
local function add_bone(name, parent, at)
  local above = bones[parent] or { at = { 0, 0, 0 } }
  local offset = { at[1] - above.at[1], at[2] - above.at[2], at[3] - above.at[3] }
  local node = file:node({ name = name, translation = offset }, above.node)
  bones[name] = { name = name, joint = #skeleton, node = node, at = at }
  skeleton[#skeleton + 1] = bones[name]
end

local SIDES = { { ".L", 1 }, { ".R", -1 } }
add_bone("Hips", nil, { 0, 0.92, 0 })
add_bone("Spine", "Hips", { 0, 1.05, 0 })
add_bone("Chest", "Spine", { 0, 1.25, 0 })
add_bone("Head", "Chest", { 0, 1.48, 0 })
for _, side in ipairs(SIDES) do
  local suffix, x = side[1], side[2]
  add_bone("UpperArm" .. suffix, "Chest", { 0.24 * x, 1.38, 0 })
  add_bone("LowerArm" .. suffix, "UpperArm" .. suffix, { 0.24 * x, 1.12, 0 })
  add_bone("Hand" .. suffix, "LowerArm" .. suffix, { 0.24 * x, 0.88, 0 })
  add_bone("UpperLeg" .. suffix, "Hips", { 0.1 * x, 0.88, 0 })
  add_bone("LowerLeg" .. suffix, "UpperLeg" .. suffix, { 0.1 * x, 0.48, 0 })
  add_bone("Foot" .. suffix, "LowerLeg" .. suffix, { 0.1 * x, 0.08, 0 })
end

local body = shapes.part(paint)

---Gives what follows a colour, and binds it to a chain of bones by height. Each blends into the next over 12 cm.
---@param colour integer
---@param ... string
---@return art.Builder
local function on(colour, ...)
  local chain = { ... }
  body.paint = colour
  body.skin = function(position)
    local joints, weights, left = { 0, 0, 0, 0 }, { 0, 0, 0, 0 }, 1.0
    for index = #chain, 1, -1 do
      local bone, before, share = bones[chain[index]], bones[chain[index - 1]], 1.0
      if before then
        local beyond = (position[2] - bone.at[2]) * (bone.at[2] > before.at[2] and 1 or -1)
        share = math.min(math.max(0.5 + beyond / 0.12, 0), 1)
      end
      joints[index], weights[index] = left * share > 0 and bone.joint or 0, left * share
      left = left - weights[index]
    end
    return joints, weights
  end
  return body
end

local function add_body()
  local torso = {
    { 0, 0.8 }, { 0.23, 0.76 }, { 0.17, 0.98 }, { 0.17, 1.1 }, { 0.2, 1.22 }, { 0.21, 1.38 }, { 0.06, 1.48 },
  }
  on(TUNIC, "Hips", "Spine", "Chest"):lathe({ 0, 0, 0 }, torso, 0.72)
  on(LEATHER, "Hips"):lathe({ 0, 0, 0 }, { { 0.19, 0.94 }, { 0.18, 1.01 } }, 0.74)
  on(GOLD, "Hips"):box({ -0.035, 0.94, 0.13 }, { 0.035, 1.01, 0.15 })
  on(LEATHER, "Chest"):box({ -0.12, 1.12, -0.25 }, { 0.12, 1.38, -0.12 })
  on(0xC8452F, "Chest"):lathe({ 0, 1.42, 0 }, { { 0.15, 0 }, { 0.13, 0.05 }, { 0.07, 0.09 } }, 0.9)
  on(SKIN, "Head"):ball({ 0, 1.61, 0 }, 0.135):ball({ 0, 1.59, 0.135 }, 0.022)
  on(0x202028, "Head"):ball({ 0.05, 1.625, 0.115 }, 0.017):ball({ -0.05, 1.625, 0.115 }, 0.017)
  on(0x5A3620, "Head"):ball({ 0, 1.62, -0.03 }, 0.135)
  on(LEATHER, "Head"):lathe({ 0, 1.67, 0 }, { { 0, 0 }, { 0.24, 0 }, { 0.135, 0.03 }, { 0.11, 0.12 }, { 0, 0.13 } })
  for _, side in ipairs(SIDES) do
    local suffix, arm, leg = side[1], 0.24 * side[2], 0.1 * side[2]
    local sleeve = { { 0.05, 0.9 }, { 0.055, 1.06 }, { 0.055, 1.12 }, { 0.06, 1.18 }, { 0.075, 1.38 }, { 0, 1.45 } }
    local trouser = { { 0.06, 0.3 }, { 0.068, 0.42 }, { 0.072, 0.48 }, { 0.075, 0.54 }, { 0.095, 0.88 } }
    on(TUNIC, "UpperArm" .. suffix, "LowerArm" .. suffix):lathe({ arm, 0, 0 }, sleeve)
    on(SKIN, "Hand" .. suffix):ball({ arm, 0.85, 0 }, 0.06)
    on(CLOTH, "UpperLeg" .. suffix, "LowerLeg" .. suffix):lathe({ leg, 0, 0 }, trouser)
    on(LEATHER, "LowerLeg" .. suffix):lathe({ leg, 0, 0 }, { { 0.06, 0.05 }, { 0.08, 0.33 }, { 0, 0.33 } })
    on(LEATHER, "Foot" .. suffix):box({ leg - 0.06, 0, -0.07 }, { leg + 0.06, 0.09, 0.17 })
  end
  local joints, binds = {}, {}
  for index, bone in ipairs(skeleton) do
    joints[index] = bone.node
    binds[index] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -bone.at[1], -bone.at[2], -bone.at[3], 1 }
  end
  local skin = file:add("skins", { joints = joints, inverseBindMatrices = file:accessor(binds) })
  file:node { name = "Ranger", mesh = file:mesh(body), skin = skin }
end

local function add_sword()
  local sword = shapes.part(paint)
  sword.paint = STEEL
  sword:lathe({ 0, 0, 0 }, { { 0.035, 0.08 }, { 0.03, 0.5 }, { 0, 0.6 } }, 0.25)
  sword.paint = GOLD
  sword:box({ -0.08, 0.06, -0.015 }, { 0.08, 0.09, 0.015 }):ball({ 0, -0.08, 0 }, 0.025)
  local node = {
    name = "Sword",
    mesh = file:mesh(sword),
    translation = { 0, -0.03, 0 },
    rotation = gltf.rotation(0, 110),
  }
  file:node(node, bones["Hand.R"].node)
end

---Degrees about X for each bone, or { x, y, z }: positive leans the spine forward and swings a limb back. A limb's name
---with no side stands for both. `drop` lowers the hips, in metres.
---@alias art.Pose table<string, number|number[]>

---@param name string
---@param seconds number
---@param pose_at fun(phase: number, side: number): art.Pose the phase runs from 0 to 1; `side` is 1 for the left limbs
local function add_clip(name, seconds, pose_at)
  local times, channels = {}, { { node = bones.Hips.node, path = "translation", values = {} } }
  for key = 0, KEYS do
    times[key + 1] = seconds * key / KEYS
    channels[1].values[key + 1] = { 0, bones.Hips.at[2] - (pose_at(key / KEYS, 1).drop or 0), 0 }
  end
  for _, bone in ipairs(skeleton) do
    local values = {}
    for key = 0, KEYS do
      local turn = pose_at(key / KEYS, bone.at[1] < 0 and -1 or 1)[bone.name:match "%a+"] or 0
      turn = type(turn) == "table" and turn or { turn, 0, 0 }
      values[key + 1] = gltf.rotation(turn[2], turn[1], turn[3])
    end
    channels[#channels + 1] = { node = bone.node, path = "rotation", values = values }
  end
  file:clip(name, times, channels)
end

---@param phase number
---@return number
local function wave(phase)
  return math.sin(2 * math.pi * phase)
end

---@param swing number degrees that a thigh swings each way
---@param lean number degrees forward
---@param elbow number degrees of bend
---@return fun(phase: number, side: number): art.Pose
local function stride(swing, lean, elbow)
  return function(phase, side)
    local forward, passing = side * wave(phase), side * wave(phase + 0.3)
    return {
      drop = swing * 0.0016 * wave(phase) ^ 2,
      Spine = lean,
      Chest = { 0, 0.2 * swing * wave(phase), 0 },
      Head = -lean / 2,
      UpperLeg = -swing * forward - lean,
      LowerLeg = 8 + 1.8 * swing * math.max(passing, 0),
      UpperArm = { swing * forward, 0, 8 * side },
      LowerArm = -elbow,
    }
  end
end

local function add_clips()
  add_clip("Idle", 3, function(phase, side)
    return {
      Chest = 2 * wave(phase),
      Head = -wave(phase),
      UpperArm = { 0, 0, (8 + wave(phase)) * side },
      LowerArm = -14,
    }
  end)
  add_clip("Walk", 1, stride(26, 3, 20))
  add_clip("Run", 0.65, stride(44, 12, 75))
  add_clip("Crouch", 3, function(phase, side)
    local arm = { -35, 0, 12 * side }
    return {
      drop = 0.4,
      Spine = 38 + wave(phase),
      Head = -28,
      UpperLeg = -75,
      LowerLeg = 122,
      Foot = -47,
      UpperArm = arm,
      LowerArm = -55,
    }
  end)
  add_clip("Sneak", 1.1, function(phase, side)
    local thigh, knee = -68 - 22 * side * wave(phase), 110 + 16 * math.max(side * wave(phase + 0.3), 0)
    return {
      drop = 0.36,
      Spine = 44,
      Head = -32,
      UpperLeg = thigh,
      LowerLeg = knee,
      Foot = -thigh - knee,
      UpperArm = { -35 + 12 * side * wave(phase), 0, 12 * side },
      LowerArm = -55,
    }
  end)
  add_clip("Jump", 0.4, function(phase, side)
    local arm = { -30 * phase, 0, 45 * phase * side }
    return { UpperLeg = (-25 - 30 * side) * phase, LowerLeg = 65 * phase, UpperArm = arm, LowerArm = -40 }
  end)
  add_clip("Fall", 0.8, function(phase, side)
    local arm = { 0, 0, (70 + 10 * wave(phase)) * side }
    return { Spine = 6, UpperLeg = -15 - 12 * side * wave(phase), LowerLeg = 35, UpperArm = arm, LowerArm = -25 }
  end)
  add_clip("Aim", 2, function(phase, side)
    local arm = side < 0 and -85 + wave(phase) or { 15, 0, 20 }
    return { UpperLeg = 10 * side, UpperArm = arm, LowerArm = side < 0 and -5 or -60, Hand = side < 0 and 65 or 0 }
  end)
  add_clip("Climb", 1.2, function(phase, side)
    local reach = side * wave(phase)
    local arm = { -130 - 30 * reach, 0, 12 * side }
    return {
      Head = -20,
      UpperArm = arm,
      LowerArm = -40 + 30 * reach,
      UpperLeg = -45 + 25 * reach,
      LowerLeg = 70 - 30 * reach,
    }
  end)
  add_clip("Death", 0.9, function(phase, side)
    local fallen, buckled = phase * phase, wave(phase / 2)
    local arm = { 0, 0, 60 * phase * side }
    return {
      drop = 0.76 * fallen,
      Hips = -88 * fallen,
      UpperLeg = -25 * buckled,
      LowerLeg = 60 * buckled,
      UpperArm = arm,
    }
  end)
  add_clip("Hit", 0.5, function(phase, side)
    local jolt = wave(math.sqrt(phase) / 2)
    local arm = { -20 * jolt, 0, (8 + 25 * jolt) * side }
    return {
      Spine = -12 * jolt,
      Chest = { -10 * jolt, 20 * jolt, 0 },
      Head = 14 * jolt,
      UpperArm = arm,
      LowerArm = -14 - 40 * jolt,
    }
  end)
end

add_body()
add_sword()
add_clips()
return file:glb()
