local kit = require "script.kit"
local support = require "support"
local types = require "tools.lua_types"

local entries = types.read(support.root)

local function furnish(rig)
  rig.subject.actor = rig:create_actor { name = "player" }
  rig:create_actor { name = "someone" }
  rig:create_marker { name = "somewhere", data = { pose_keys = { { time = 1 } } } }
  rig:pawn { 0, 0, -3 }
end

local function real_members(expression)
  local listing = "(function(object) local names = {} for name in pairs(object) do names[#names + 1] = name end "
    .. "table.sort(names) return names end)(%s)"
  return kit.value(listing:format(expression), furnish)
end

describe("the definitions in scripts/types", function()
  for class, expression in pairs {
    ["mooncam"] = "mooncam.priority and mooncam",
    ["mooncam.Priorities"] = "mooncam.priority",
    ["mooncam.Self"] = "self",
    ["mooncam.Cam"] = "cam",
    ["mooncam.Frame"] = "frame",
    ["mooncam.Look"] = "frame.look",
    ["mooncam.Move"] = "frame.move",
    ["mooncam.View"] = "frame.view",
    ["mooncam.Subject"] = "frame.subject",
    ["mooncam.Actor"] = "mooncam.actor 'someone'",
    ["mooncam.Marker"] = "mooncam.marker 'somewhere'",
    ["mooncam.Hit"] = "mooncam.sweep({ 0, 1, 0 }, { 0, 1, -5 }, 0, { pawns = true })",
  } do
    it("list what " .. class .. " really has", function()
      local real = real_members(expression)
      if class == "mooncam.Frame" then -- these are nil outside a sequence
        table.move({ "sequence", "shot_duration" }, 1, 2, #real + 1, real)
        table.sort(real)
      end
      assert.same(types.members(entries, class), real)
    end)
  end

  for class, kind in pairs { ["mooncam.Director"] = "rule", ["mooncam.Out"] = "layer" } do
    it("list what " .. class .. " really has", function()
      local body = "update = function(self, object) local names = {} for name in pairs(object) do "
        .. "names[#names + 1] = name end table.sort(names) mooncam.emit('names', { names = names }) end"
      local files = { [("scripts/%ss/list.lua"):format(kind)] = kit.script(kind, body) }
      local rig <close> = kit.trial("", { files = files })
      rig:step(0)
      assert.same(types.members(entries, class), kit.events(rig, "names")[1].names)
    end)
  end

  -- These have no list to read at run time, so their tables in the C source stand for them.
  local function names_in(path, from, pattern)
    local names = {}
    for name in support.read(support.root .. "/runtime/script/" .. path):match(from .. "(.-)};"):gmatch(pattern) do
      names[#names + 1] = name
    end
    return names
  end

  local function sorted_once(names)
    local seen, once = {}, {}
    for _, name in ipairs(names) do
      once[#once + 1], seen[name] = not seen[name] and name or nil, true
    end
    table.sort(once)
    return once
  end

  it("list what a vec3 really has", function()
    local names = names_in("../sandbox/vector.c", "methods%[%] =", '{"([%w_]+)"')
    assert.same(types.members(entries, "mooncam.Vec3"), sorted_once { "x", "y", "z", table.unpack(names) })
  end)

  it("list what a rotation really has", function()
    local names = names_in("../sandbox/rotation.c", "methods%[%] =", '{"([%w_]+)"')
    assert.same(types.members(entries, "mooncam.Rotation"), sorted_once(names))
  end)

  it("list every key that a definition may have, each under a kind that takes it", function()
    local declared = {}
    for _, kind in ipairs { "mode", "rule", "layer", "shake", "chooser", "montage", "settings", "sequence" } do
      local folder = kind == "mode" and "modes" or "scripts/" .. kind:gsub("s?$", "s", 1)
      for _, key in ipairs(types.members(entries, "mooncam." .. kind:gsub("^.", string.upper) .. "Def")) do
        declared[#declared + 1] = key
        local message = kit.error { [folder .. "/wrong.lua"] = kit.script(kind, key .. "s_ = 1") }
        assert.contains(("(did you mean '%s'?)"):format(key), message)
      end
    end
    assert.same(sorted_once(names_in("define/define.c", "Key keys%[%] =", '{"([%w_]+)"')), sorted_once(declared))
  end)

  for class, source in pairs {
    ["mooncam.LensOptions"] = { "../camera/stages/lens.c", "LensInput" },
    ["mooncam.Zone"] = { "../camera/stages/compose.c", "ComposeInput", "name" },
    ["mooncam.RequestOptions"] = { "bind/director.c", "RequestOptions" },
    ["mooncam.ShakeOptions"] = { "bind/director.c", "ShakeFields" },
    ["mooncam.Transition"] = { "define/blend.c", "BlendFields" },
    ["mooncam.Feeler"] = { "define/settings.c", "FeelerFields" },
    ["mooncam.Param"] = { "define/params.c", "Declaration", "default" },
  } do
    it("list the keys that " .. class .. " may have", function()
      local names = { source[3] }
      local text = support.read(support.root .. "/runtime/script/" .. source[1])
      for name in text:gmatch("OPTION%(" .. source[2] .. ", ([%w_]+)") do
        names[#names + 1] = name
      end
      assert.same(types.members(entries, class), sorted_once(names))
    end)
  end

  it("are what the Lua reference was made from", function()
    local is_current = types.reference(entries) == support.read(support.root .. "/docs/lua-reference.md")
    assert(is_current, "run: lua5.4 spec/tools/lua_types.lua > docs/lua-reference.md")
  end)
end)

describe("the luacheck standard", function()
  it("has the globals and library functions that the sandbox has", function()
    local config = setmetatable({ stds = {}, files = {} }, { __index = _G })
    local path = package.path
    package.path = path .. ";/usr/share/lua/5.1/?.lua;/usr/share/lua/5.1/?/init.lua"
    assert(loadfile(support.root .. "/.luacheckrc", "t", config))()
    package.path = path
    local standard, allowed = config.stds.sandbox.read_globals, {}
    for key, value in pairs(standard) do
      allowed[type(key) == "number" and value or key] = true
    end
    for name in pairs(require("luacheck.builtin_standards").lua54.read_globals) do
      if name ~= "_G" and name ~= "_ENV" then
        local is_there = kit.value(("(pcall(function() return %s end))"):format(name))
        assert.equal(allowed[name] or false, is_there, name)
      end
    end
    for _, library in ipairs { "math", "string", "table", "utf8" } do
      local names = {}
      for name in pairs(standard[library].fields) do
        names[#names + 1] = name
      end
      table.sort(names)
      assert.same(names, real_members(library))
    end
  end)
end)
