-- `--tag`. The mode looks out from the pivot over the origin, and shows 16:9 at 90 degrees: 60.6 to each side.
local support = require "support"

local FLOOR = { box = { 80, 1, 80 }, at = { 0, -0.5, 0 } }

local function take_of(npcs, ...)
  return support.take { duration = 1, level = { spawn = { at = { 0, 0, 0 } }, solids = { FLOOR }, npcs = npcs }, ... }
end

local function foe(x, z)
  return { at = { x, 0, z }, tags = { "foe" } }
end

local function run(...)
  local mod = support.file("wide.lua", 'return require "mooncam".mode { update = function(_, cam) cam:lens(90) end }')
  return support.mooncam { "score", "--fps", 9, "--mod", mod, "--mode", "wide", ... }
end

local function figures(...)
  local result = run("--json", ...)
  assert.equal(0, result.status, result.stderr)
  local metrics = support.from_json(result.stdout)
  return { metrics.tagged_pct, metrics.tagged_near_pct }
end

describe("score --tag", function()
  it("counts each NPC with the tag in each frame, and again those within 10 m", function()
    local take = take_of { foe(0, -5), foe(0, 9.9), foe(0, -10.1), foe(3, -30), { at = { 2, 0, 4 } } }
    assert.same({ 75, 50 }, figures(take, "--tag", "foe"))
    assert.near_vector({ 60, 100 / 3 }, figures(take, "--tag", "pawn"), 1e-5)
    assert.same({}, figures(take))
  end)

  it("follows the view's edge as it turns, and adds takes up", function()
    local turning = take_of({ foe(0, -5) }, { t = 0, look = { 0, 0 } }, { t = 1, look = { 90, 0 } })
    assert.same({ 70, 70 }, figures(turning, "--tag", "foe"))
    assert.same({ 35, 70 }, figures(turning, take_of { foe(0, 20) }, take_of {}, "--tag", "foe"))
  end)

  it("counts one of which only the head shows", function()
    -- From 3 m, the head is 1.9 degrees down and the chest 9.5. The view reaches 45.
    assert.equal(100, figures(take_of({ foe(0, -3) }, { t = 0, look = { 0, 42 } }), "--tag", "foe")[1])
    assert.equal(0, figures(take_of({ foe(0, -3) }, { t = 0, look = { 0, 44 } }), "--tag", "foe")[1])
  end)

  it("shows in the table and the report, and takes limits", function()
    local page = support.folder() .. "/page.html"
    local result = run(take_of { foe(0, -5), foe(0, 25) }, "--tag", "foe", "--min", "tagged_pct=60", "--report", page)
    assert.matches("\ntagged_pct +50.0\ntagged_near_pct +100.0\n", result.stdout)
    assert.same({ 1, "wide: tagged_pct is 50, under the limit of 60\n" }, { result.status, result.stderr })
    assert.contains("<td>tagged_near_pct", support.read(page))
  end)

  it("refuses a tag that no NPC has, and a limit with no tag", function()
    local take = take_of { foe(0, -5) }
    for message, words in pairs {
      ["--tag fo: no NPC in these levels has that tag"] = { "--tag", "fo" },
      ["a limit on tagged_near_pct needs --tag NAME"] = { "--min", "tagged_near_pct=1" },
      ["--tag xxx"] = { "--tag", ("x"):rep(500) },
    } do
      local result = run(take, table.unpack(words))
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.contains(message, result.stderr)
    end
  end)
end)
