-- The Lua in the manual's pages on scripts. Each example starts with a comment that gives its path.
local support = require "support"

local vector = support.vector

local function examples(...)
  local found = {}
  for _, page in ipairs { ... } do
    for text in support.read(("%s/docs/%s.md"):format(support.root, page)):gmatch "```lua\n(.-)```" do
      found[#found + 1] = { path = assert(text:match "^%-%- (%S+)\n"), text = text }
    end
  end
  return found
end

local function write_all(list)
  local folder = support.folder()
  for _, example in ipairs(list) do
    support.write(folder .. "/" .. example.path, example.text)
  end
  return folder
end

describe("the examples of modes, rules, layers and shakes", function()
  local list = examples("modes", "rules")
  local mod = write_all(list)

  it("have a first mode that works alone", function()
    local file = support.file("spin.lua", list[1].text)
    local frames = support.trace({ duration = 3 }, { "--mod", file, "--mode", "spin" })
    local last = frames[#frames]
    assert.near_vector({ 60, -15, 0 }, last.rot, 1e-3)
    assert.near_vector(vector.add({ 0, 1.7, 0 }, vector.rotate({ 0, 0, 4 }, last.rot)), last.eye, 1e-4)
  end)

  it("extend that mode, and tune it for both", function()
    local last = table.remove((support.trace({ duration = 2 }, { "--mod", mod, "--mode", "tilted_spin" })))
    assert.near_vector({ 90, -15, 10 }, last.rot, 1e-3)
    assert.near(6, vector.distance({ 0, 1.7, 0 }, last.eye), 1e-4)
  end)

  it("swap shoulders, wobble on a landing, widen in a sprint, thud, and spin after a win", function()
    local frames = support.trace({
      duration = 8,
      { t = 1, event = { type = "landed" } },
      { t = 3, press = "sprint" },
      { t = 4, release = "sprint" },
      { t = 5, shake = "thud" },
      { t = 6, facts = { won = true } },
    }, { "--mod", mod, "--fps", "10" })
    assert.near(-0.6, frames[1].eye[1], 1e-5)
    assert.near(6 * math.sin(20 * 0.6), frames[17].rot[3], 1e-3)
    assert.near(56.5, frames[36].fov, 1e-3)
    assert.near(frames[1].eye[2] - 0.2, frames[52].eye[2], 1e-4)
    assert.equal("spin", frames[61].mode)
    assert.near(20 / 2, frames[71].rot[1], 1e-2)
  end)

  it("pass the check", function()
    local result = support.mooncam { "check", mod }
    assert.equal(0, result.status, result.stderr)
  end)
end)

describe("the tutorial", function()
  local steps = examples "tutorial"
  local playground = support.root .. "/samples/levels/playground.lua"

  for step, distance in ipairs { 4, 6, 6 } do
    it("has a working mode at step " .. step, function()
      local arguments = { "--mod", write_all { steps[step] } .. "/duel", "--mode", "duel" }
      if step > 1 then
        table.move({ "--set", "duel.distance=6" }, 1, 2, #arguments + 1, arguments)
      end
      assert.near_vector({ 0.5, 1.7, distance }, support.trace({ duration = 0.5 }, arguments)[1].eye, 1e-4)
    end)
  end

  it("ends in a camera that holds its target while the subject circles, and lets go without a swing", function()
    local frames = support.trace({
      duration = 6,
      level = playground,
      spawn = { 13, 0, 17 },
      { t = 0, look = { 90, -10 } },
      { t = 0.5, press = "duel", release = "duel" },
      { t = 1, move = { 0.5, 0 } },
      { t = 4, move = { 0, 0 } },
      { t = 5, press = "duel", release = "duel" },
    }, { "--mod", write_all(steps) .. "/duel" })
    for index = 70, 300 do
      local frame = frames[index]
      assert.equal("duel", frame.mode)
      assert.near(0, (vector.project({ 13, 1.2, 21 }, frame.eye, frame.rot, frame)), 0.25)
    end
    assert.at_least(45, math.abs(vector.turn_between(frames[70].rot[1], frames[300].rot[1])))
    assert.equal("follow", frames[#frames].mode)
    assert.near_angle(frames[300].rot[1], frames[#frames].rot[1], 0.1)
  end)

  it("checks and packs", function()
    local folder = write_all(steps)
    for _, command in ipairs { "check", "pack" } do
      local result = support.mooncam({ command, "duel" }, { cwd = folder })
      assert.equal(0, result.status, result.stderr)
    end
    assert.is_true(support.exists(folder .. "/duel.zip"))
  end)
end)
