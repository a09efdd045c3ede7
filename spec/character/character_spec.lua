-- Reading a character: its table, its size, and what its clips and bones are matched to.
local game = require "sim.game"
local kit = require "character.kit"
local support = require "support"

local RANGER = support.root .. "/samples/characters/ranger.glb"

local function run(character)
  return support.mooncam { "run", support.take { duration = 0 }, "--character", character }
end

describe("a character's clips", function()
  local function matched(names, character)
    local clips = {}
    for name in names:gmatch "[^,]+" do
      clips[#clips + 1] = { name }
    end
    return run(kit.character({ clips = clips }, character)).stderr:match "clips: ([^\n]*)"
  end

  for _, case in ipairs {
    {
      "2H_Melee_Idle,1H_Ranged_Aiming,Block_Hit,Death_A_Pose,Death_A,Hit_A,Jump_Idle,Idle,Jump_Full_Long,Jump_Land,"
        .. "Jump_Start,Running_Strafe_Left,Running_A,Walking_Backwards,Walking_A,Walking_B",
      "idle = Idle, walk = Walking_A, run = Running_A, jump = Jump_Start, fall = Jump_Idle, aim = 1H_Ranged_Aiming, "
        .. "hit = Hit_A, death = Death_A",
    },
    {
      "Falling Idle,Crouching Idle,Breathing Idle,Crouched Walking,Walking,Fast Run,Dying,Climbing Up Wall",
      "idle = Breathing Idle, walk = Walking, run = Fast Run, crouch = Crouching Idle, sneak = Crouched Walking, "
        .. "fall = Falling Idle, climb = Climbing Up Wall, death = Dying",
    },
    {
      "Crouch_Fwd_Loop,Crouch_Idle_Loop,Death01,Idle_Torch_Loop,Idle_Loop,Sprint_Loop,Jog_Fwd_Loop,Walk_Loop",
      "idle = Idle_Loop, walk = Walk_Loop, run = Sprint_Loop, crouch = Crouch_Idle_Loop, sneak = Crouch_Fwd_Loop, "
        .. "death = Death01",
    },
    {
      "static,idle,walk,sprint,jump,fall,crouch,die,holding-right-shoot,holding-right",
      "idle = idle, walk = walk, run = sprint, crouch = crouch, jump = jump, fall = fall, aim = holding-right, "
        .. "death = die",
    },
    {
      "MM_Fall_Loop,MM_Idle,MM_Land,MM_Run_Fwd,MM_Walk_Fwd",
      "idle = MM_Idle, walk = MM_Walk_Fwd, run = MM_Run_Fwd, fall = MM_Fall_Loop",
    },
    { "Armature|Armature|Walk,Armature|T-Pose", "walk = Armature|Armature|Walk, run = Armature|Armature|Walk" },
  } do
    it("are matched by their usual names: " .. case[1]:sub(1, 30), function()
      assert.equal(case[2], matched(case[1]))
    end)
  end

  it("are as the table says, and `false` leaves a role to the stock montage", function()
    local clips = { idle = "Wait", walk = false }
    assert.equal("idle = Rig|Wait, run = Run", matched("Idle,Rig|Wait,Walk,Run", { clips = clips }))
  end)

  it("may come from other files in other units, and one of Mixamo's takes its file's name", function()
    local kneel = { "mixamo.com", { Hips = { { 0, -0.4, 0 }, { 0, -0.4, 0 } } } }
    local files = { ["Idle.glb"] = kit.model { unit = 0.01, clips = { kneel } } }
    for _, clips in ipairs { { "Idle.glb" }, { idle = "Idle.glb" } } do
      local frames = kit.play(kit.character({}, { clips = clips }, files), { bones = { "hips" } })
      assert.matches("idle = Idle\n", frames.messages)
      assert.near_vector({ 0, 0.55, 0 }, frames[1].bones.hips, 1e-3)
    end
  end)
end)

describe("a character's bones", function()
  local IDLE = { { "Idle" } }
  local PARTS = { Arm = 1, ForeArm = 2, Hand = 3, UpLeg = 4, Leg = 5, Foot = 6 }

  for style, words in pairs {
    ["%s_%s"] = { "upperarm", "lowerarm", "hand", "thigh", "calf", "foot" },
    ["DEF-%s.%s"] = { "upper_arm", "forearm", "hand", "thigh", "shin", "foot" },
    ["%s_joint_%s"] = { "arm1", "arm2", "arm3", "leg1", "leg2", "leg3" },
  } do
    it("are matched when named like " .. style:format(words[1], "L"), function()
      local function name(pattern, side)
        return side == "" and pattern or style:format(words[PARTS[pattern:sub(3)]], side:sub(1, 1))
      end
      local character = kit.character { name = name, clips = IDLE }
      local bones = kit.play(character, { bones = { "right_hand", "left_shin", "chest" } })[1].bones
      assert.near_vector({ 0.75, 1.45, 0 }, bones.right_hand, 1e-3)
      assert.near_vector({ -0.1, 0.49, 0 }, bones.left_shin, 1e-3)
      assert.near_vector({ 0, 1.25, 0 }, bones.chest, 1e-3)
    end)
  end

  it("are points by their own names too, and the table may say which is which", function()
    local character = kit.character({ clips = IDLE }, { bones = { chest = "Spine" } })
    local bones = kit.play(character, { bones = { "chest", "mixamorig:LeftHand", "tail" } })[1].bones
    assert.near_vector({ 0, 1.05, 0 }, bones.chest, 1e-3)
    assert.near_vector({ -0.75, 1.45, 0 }, bones["mixamorig:LeftHand"], 1e-3)
    assert.is_nil(bones.tail)
  end)

  it("stand at the body's height and face its way, whatever the file's unit and facing", function()
    local function hand(model, character)
      model.clips = IDLE
      local frame = kit.play(kit.character(model, character), { bones = { "right_hand" } })[1]
      return frame.bones.right_hand, frame.height
    end
    for _, yaw in ipairs { 0, 90, 180, -90 } do
      assert.near_vector({ 0.75, 1.45, 0 }, (hand { unit = 0.01, yaw = yaw }), 1e-3)
    end
    assert.near_vector({ -0.75, 1.45, 0 }, (hand({}, { facing = "-z" })), 1e-3)
    for _, size in ipairs { { height = 0.9 }, { scale = 0.5 } } do
      local place, height = hand({}, size)
      assert.near_vector({ 0.375, 0.725, 0 }, place, 1e-3)
      assert.near(0.9, height, 1e-3)
    end
  end)
end)

describe("a character's table", function()
  for line, message in pairs {
    ['clips = { walk = "Wallk" }'] = "hero has no clip 'Wallk' (did you mean 'Walk'?)",
    ['clips = { wakl = "Walk" }'] = "'clips' has no key 'wakl' (did you mean 'walk'?)",
    ['clips = { "gone.fbx" }'] = "gone.fbx: cannot read the model",
    ['clips = { walk = 3 }'] = "expected a clip's name",
    ['bones = { chest = "Spien1" }'] = "hero has no bone 'Spien1' (did you mean 'Spine1'?)",
    ['hide = { "Bodyy" }'] = "hero has no node 'Bodyy' (did you mean 'Body'?)",
    ['attach = { { file = "hero.glb", bone = "LeftHnad" } }'] = "(did you mean 'LeftHand'?)",
    ['facing = "up"'] = "'facing' must be",
    ["height = 1, scale = 1"] = "not both",
    ["scale = 100"] = "makes it 180 m tall",
    ["hieght = 1"] = "(did you mean 'height'?)",
  } do
    it("is refused with its line for " .. line, function()
      local path = kit.character { clips = { { "Walk" } } }
      support.write(path, ('return {\n  file = "hero.glb",\n  %s,\n}'):format(line))
      local result = run(path)
      assert.equal(2, result.status)
      assert.matches("hero.lua:3: ", result.stderr, 1, true)
      assert.matches(message, result.stderr, 1, true)
    end)
  end
end)

describe("the player's character", function()
  it("is the flag's, or else the take's, or else the level's", function()
    local level = { solids = { game.floor }, character = { height = 1 } }
    local take = { duration = 0, level = level }
    assert.near(1, support.trace(take)[1].height, 1e-3)
    take.character = kit.character({}, { height = 1.2 })
    assert.near(1.2, support.trace(take)[1].height, 1e-3)
    assert.near(1.4, support.trace(take, { "--character", kit.character({}, { height = 1.4 }) })[1].height, 1e-3)
  end)

  it("is not named by a writer's own note under that key", function()
    assert.near(1.8, support.trace({ duration = 0, character = "Bob" })[1].height, 1e-3)
  end)

  it("is named in the takes that are written with it", function()
    local folder, character = support.folder {}, kit.character({}, { height = 1.2 })
    local level = support.level { solids = { game.box({ -4, -1, -4 }, { 4, 0, 4 }) } }
    local result =
      support.mooncam { "audit", level, "--character", character, "--walks", "1", "--keep-walks", "--output", folder }
    assert.equal(0, result.status, result.stderr)
    assert.near(1.2, support.trace(folder .. "/walk-001.jsonl", { "--fps", "1" })[1].height, 1e-3)
  end)

  it("changes no trace unless it gives a size", function()
    local take = support.root .. "/samples/takes/bumps.jsonl"
    assert.same(support.trace(take), (support.trace(take, { "--character", RANGER })))
  end)

  it("reloads when it is saved, and plays on after a broken save", function()
    local character = kit.character({}, { height = 1.2 })
    local take = support.take { duration = 600, character = character }
    local job <close> = support.start { support.command, "run", take, "--realtime", "--trace", "-", "--fps", "20" }
    local function wait_for(text, stream)
      support.wait_until(text, function()
        return job:output(stream):find(text, 1, true)
      end, 20)
    end
    wait_for '"height":1.2'
    support.write(character, 'return { file = "hero.glb", hieght = 1 }')
    wait_for("hero.lua:1: ", "stderr")
    support.write(character, 'return { file = "hero.glb", height = 1.5 }')
    wait_for '"height":1.5'
  end)
end)

describe("a bulky player", function()
  -- The fade is half done midway between fade_from and fade_to, 0.525 m from a person's axis.
  local function fade_at(distance, model, character, ...)
    local mode = support.file("near.lua", ([[
      return require "mooncam".mode { update = function(_, cam, frame)
        cam:place(frame.subject.chest) cam:turn(0, 0) cam:boom(0, 0, %g)
      end }]]):format(distance))
    local arguments = { "--character", kit.character(model, character), "--mod", mode, "--mode", "near", ... }
    return game.play({ duration = 0, arguments = arguments })[1].fade
  end

  it("fades from further off by what it has over a person's depth of 0.4 m, in proportion to its height", function()
    assert.near(0.5, fade_at(0.525 + 0.3, { width = 1.6, depth = 1 }), 0.01)
    assert.near(0.5, fade_at(2 * (0.525 + 0.3), { width = 1.6, depth = 1 }, { height = 3.6 }), 0.01)
  end)

  it("is not one that has only spread arms or a tail", function()
    assert.near(0.5, fade_at(0.525, { width = 1.8, depth = 0.3 }), 0.01)
    assert.near(0.5, fade_at(0.525, { width = 0.4, depth = 1 }), 0.01)
  end)

  it("keeps the distances that are set", function()
    local set = { "--set", "camera.fade_from=0.8", "--set", "camera.fade_to=0.4" }
    assert.near(0.5, fade_at(0.6, { width = 1.6, depth = 1 }, nil, table.unpack(set)), 0.01)
  end)
end)
