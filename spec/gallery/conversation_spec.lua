-- Films seeded conversations at 15 fps and 16:9: 1,000 with --long, and otherwise the first 200. Each has seven lines
-- among two to four people from 1.1 to 2.4 m tall, up to 5 m apart, who start in sight of each other. In a quarter one
-- walks, and in a quarter the subject is elsewhere. The judge uses triangles and capsules, and none of the library's
-- scoring.
local Rig = require "support.rig"
local kit = require "gallery.kit"
local scenes = require "gallery.scenes"
local stages = require "gallery.stages"
local support = require "support"

local vector = support.vector
local MOD = support.root .. "/samples/mods/conversation"

describe("the conversation mod films well", function()
  local function assert_well_filmed(verdict, conversations)
    local faults = table.concat(verdict.faults, "\n")
    assert.at_least(100 * conversations, verdict.frames)
    assert.at_least(3 * conversations, verdict.cuts)
    assert.at_most(0.01 * verdict.frames, verdict.hidden, faults)
    assert.same({ 0, 0, 0 }, { verdict.crossings, verdict.clipped, verdict.restless }, faults)
    -- Now and then walls leave no place that is 30 degrees away, and showing the speaker comes first.
    assert.at_most(support.long and verdict.cuts / 1000 or 0, verdict.jump_cuts, faults)
    if support.long then
      verdict.faults = nil
      print(("%d conversations: %s"):format(conversations, support.to_lua(verdict)))
    end
  end
  local times = support.long and 5 or 1

  it("in the ruins, and in a narrow passage with stairs and a corner", function()
    local verdict, count = {}, support.sanitized and 3 or 20 * times
    scenes.judge(verdict, stages.ruins(), 1, count)
    scenes.judge(verdict, stages.passage(), 1, count)
    assert_well_filmed(verdict, 2 * count)
  end)

  it("200 times, at random places on the large levels", function()
    local verdict, count = {}, support.sanitized and 2 or 50 * times
    for index, name in ipairs { "dungeon", "forest", "nav_test", "truck_town" } do
      scenes.judge(verdict, stages.shared(name), 1000000 * index + 1, 1000000 * index + count)
    end
    assert_well_filmed(verdict, 4 * count)
  end)
end)

describe("the conversation mod", function()
  local ANN, BOB = { 2, 0, 0 }, { 0.5, 0, 2.5 }

  local function meeting(options)
    options = options or {}
    options.mods = { MOD }
    local rig = Rig(options)
    rig:floor()
    rig.ann, rig.bob = rig:pawn(ANN, "ann"), rig:pawn(BOB, "bob")
    rig:step(0)
    return rig
  end

  local function say(rig, speaker, seconds)
    rig:send_event("speaks", { speaker = speaker, duration = seconds })
    return rig:run(seconds, 20)
  end

  local function screen_x(view, feet)
    local x, _, depth = vector.project(vector.add(feet, { 0, 1.6, 0 }), view.eye, view.rotation, view)
    assert(depth > 0 and math.abs(x) < 1, "it is off screen")
    return x
  end

  it("opens on both, then keeps each to one side of the picture, and goes closer", function()
    local rig <close> = meeting()
    local modes, anns_side = {}, nil
    for line = 1, 7 do
      local view = say(rig, line % 2 == 1 and "ann" or "subject", 1)
      modes[line] = view.mode
      anns_side = anns_side or screen_x(view, ANN) > 0 and 1 or -1
      local x = line % 2 == 1 and screen_x(view, ANN) or -screen_x(view, { 0, 0, 0 })
      assert.at_least(0.1, anns_side * x)
    end
    local over = "over_shoulder"
    assert.same({ "two_shot", over, over, over, over, "close_up", "close_up" }, modes)
  end)

  it("leaves the opening shot in a long first line, but not just before a line ends", function()
    local long <close> = meeting()
    assert.equal("over_shoulder", say(long, "ann", 4).mode)
    local short <close> = meeting()
    assert.equal("two_shot", say(short, "ann", 3).mode)
  end)

  it("mirrors its close-ups in the open", function()
    local rig <close> = meeting { set = { ["conversation.close_after"] = 1 } }
    rig:destroy_actor(rig.bob)
    say(rig, "ann", 1)
    say(rig, "subject", 1)
    for _ = 1, 3 do
      local first, second = say(rig, "ann", 1), say(rig, "subject", 1)
      assert.near_vector({ ANN[1] - first.eye[1], first.eye[2], first.eye[3] }, second.eye, 1e-3)
      assert.near(28, math.deg(math.atan(math.abs(second.eye[3]), second.eye[1])), 0.1)
    end
  end)

  it("plays a quick exchange in one shot of both, and lets the player skip", function()
    local rig <close> = meeting()
    say(rig, "ann", 1)
    say(rig, "subject", 1)
    local first = say(rig, "ann", 0.4)
    for line = 1, 8 do
      assert.near_vector(first.eye, say(rig, line % 2 == 0 and "ann" or "subject", 0.4).eye, 1e-5)
    end
    assert.same({ "two_shot", "over_shoulder" }, { first.mode, say(rig, "subject", 2).mode })
    rig:set_action("skip_sequence", true)
    assert.is_false(rig:step(0.05).holds_move)
  end)

  it("shows a newcomer with the last speaker, who is the listener by default", function()
    local rig <close> = meeting()
    say(rig, "ann", 1)
    local view = say(rig, "bob", 1)
    assert.equal("two_shot", view.mode)
    assert.at_most(0, screen_x(view, ANN) * screen_x(view, BOB))
  end)

  it("holds the player until a silence, and gives play back looking at the partner", function()
    local rig <close> = meeting { yaw = 60, pitch = 70 }
    say(rig, "ann", 1)
    local view = say(rig, "subject", 1)
    assert.is_true(view.holds_move and view.holds_look and rig:run(1.3, 20).holds_move)
    view = rig:run(1.5, 20)
    assert.same({ "follow", false, false }, { view.mode, view.holds_move, view.holds_look })
    assert.near_vector({ -90, -10, 0 }, view.rotation, 0.1)
  end)

  it("ends on `conversation_ended`, or when the speaker is gone", function()
    local rig <close> = meeting()
    say(rig, "ann", 1)
    rig:send_event("conversation_ended", {})
    assert.equal("follow", rig:step(0.05).mode)
    assert.equal("two_shot", say(rig, "bob", 1).mode)
    rig:destroy_actor(rig.bob)
    assert.equal("follow", rig:step(0.05).mode)
  end)

  it("passes over a line of nobody's, and suggests a name", function()
    local rig <close> = meeting()
    for _, fields in ipairs { { speaker = "" }, { speaker = true }, { speaker = "anne" } } do
      rig:send_event("speaks", fields)
      assert.equal("follow", rig:step(0.05).mode)
    end
    assert.contains("'anne', which is no actor (did you mean 'ann'?)", rig:log())
  end)

  it("films the same whichever way is up", function()
    local function film(turn)
      local rig <close> = Rig { mods = { MOD } }
      rig.subject.up = vector.rotate({ 0, 1, 0 }, turn)
      rig:create_actor { name = "ann", position = vector.rotate(ANN, turn), rotation = turn, tags = { "pawn" } }
      rig:step(0)
      return { (say(rig, "ann", 1)), (say(rig, "subject", 1)), (say(rig, "ann", 1)) }
    end
    local turn = { 0, 0, 115 }
    local turned = film(turn)
    for index, view in ipairs(film { 0, 0, 0 }) do
      assert.near_vector(vector.rotate(view.eye, turn), turned[index].eye, 1e-3)
      assert.near_vector(vector.rotate(view.up, turn), turned[index].up, 1e-3)
    end
  end)

  it("covers its take, among a crowd", function()
    local frames, modes = kit.play "conversation", {}
    for _, time in ipairs { 0.5, 2, 4.5, 10, 12, 19, 21 } do
      modes[#modes + 1] = kit.at(frames, time).mode
    end
    assert.same({ "follow", "two_shot", "over_shoulder", "two_shot", "over_shoulder", "close_up", "follow" }, modes)
  end)
end)
