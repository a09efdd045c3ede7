-- The guard's promise over whole takes, as `mooncam score` judges it. Each spec draws its own sample of walks.
local hard_mod = require "camera.hard_mod"
local kit = require "camera.kit"
local support = require "support"

local function assert_no_wall_on_screen(takes, ...)
  local words = { "score", "--max", "clipped=0", ... }
  table.move(takes, 1, #takes, #words + 1, words)
  local result = support.mooncam(words, { timeout = 300 })
  assert.equal(0, result.status, result.stdout .. result.stderr)
end

-- Walks of the playground, which has doors, lifts, crowds and a placed camera.
local bot_walks
local function playground_walks()
  if not bot_walks then
    local level, folder = support.root .. "/samples/levels/playground.lua", support.folder()
    local count = support.sanitized and 1 or 6
    support.mooncam { "audit", level, "--flicks", "--walks", count, "--keep-walks", "--output", folder }
    bot_walks = {}
    for index, name in ipairs(support.list(folder, "^walk")) do
      bot_walks[index] = folder .. "/" .. name
    end
  end
  return bot_walks
end

local tunnel_limits = {}
for _, mode in ipairs(kit.stock_modes(true)) do
  tunnel_limits[mode] = "tunnels=0"
end

for _, mode in ipairs(kit.stock_modes "lens") do
  local limit = tunnel_limits[mode] or "clipped=0"
  describe("`" .. mode .. "` keeps its guard's promise", function()
    for _, fps in ipairs(support.sanitized and { 30 } or { 30, 60, 240 }) do
      it(("on the large levels' walks at %d fps"):format(fps), function()
        local takes = support.sample(support.shared_walks(), 1, mode .. fps)
        assert_no_wall_on_screen(takes, "--mode", mode, "--fps", fps, "--max", limit)
      end)
    end

    it("on a bot's walks of the playground", function()
      local takes = support.sample(playground_walks(), 2, mode)
      assert_no_wall_on_screen(takes, "--mode", mode, "--fps", 30, "--max", limit)
    end)
  end)
end

describe("the guard keeps its promise on the large levels' walks, at 20 fps and 32:9,", function()
  local function assert_survives(mode, facts)
    local rule = hard_mod["scripts/rules/hard.lua"]
    local files = { ["scripts/rules/hard.lua"] = (rule:gsub("frame%.facts%.(%a+)", facts)) }
    for path, text in pairs(hard_mod) do
      files[path] = files[path] or text
    end
    local flags = { "--mod", support.mod(files), "--mode", mode, "--fps", 20, "--aspect", "32:9", "--max", "tunnels=0" }
    -- Each query for so wide a lens meets thousands of triangles.
    local takes = support.shared_walks(mode == "fisheye" and "^flick%-[fn]" or nil)
    takes = support.sample(takes, mode == "fisheye" and 1 or 3, support.to_lua { mode, facts })
    assert_no_wall_on_screen(takes, table.unpack(flags))
  end

  for _, mode in ipairs { "armless", "fisheye", "buried" } do
    it("with a 0.8 m shake of the mode " .. mode, function()
      assert_survives(mode, { shaken = "true" })
    end)
  end

  it("with that shake, and blends every 0.4 s between the guarded modes", function()
    local modes = support.to_lua { "armless", table.unpack(kit.stock_modes(true)) }
    assert_survives("armless", { shaken = "true", cycle = modes })
  end)
end)
