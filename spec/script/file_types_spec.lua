-- The types of Lua data files, held to the lists of keys in their readers.
local support = require "support"
local types = require "tools.lua_types"

local entries = types.read(support.root)

-- The sorted strings of the first C list after `from`.
local function listed(path, from)
  local names = {}
  for name in support.read(support.root .. "/runtime/" .. path):match(from .. ".- = {(\n? *\".-)};"):gmatch '"(.-)"' do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

describe("the definitions of data files in scripts/types", function()
  for class, source in pairs {
    LevelDef = { "sim/level/level_data.c", "bool level_read_data" },
    Spawn = { "sim/level/level_data.c", "bool read_spawn" },
    Solid = { "sim/level/level_data.c", "solid_keys" },
    Travel = { "sim/level/level_data.c", "bool read_travel" },
    Npc = { "sim/level/level_data.c", "bool read_npc%(" },
    MarkerDef = { "sim/level/level_data.c", "bool read_marker%(" },
    PoseKey = { "sim/level/marker_checks.c", "bool check_pose_key%(" },
    CharacterDef = { "sim/skeleton/character_data.c", "bool character_read%(" },
    Attachment = { "sim/skeleton/character_data.c", "bool read_attachment%(" },
    Clips = { "sim/skeleton/usual_names.c", "role_names" },
    Bones = { "sim/skeleton/usual_names.c", "joint_names" },
    ManifestDef = { "mods/manifest.c", "STRING_KEYS" },
    Action = { "mods/manifest.c", "read_actions%(" },
  } do
    it("list the keys that the reader of a " .. class .. " accepts", function()
      assert.same(listed(table.unpack(source)), types.members(entries, "mooncam." .. class))
    end)
  end

  it("list the keys of marker data that the game checks or a stock script reads", function()
    local seen, names = { pose_keys = true, room = true }, {} -- the library itself reads these two
    for _, list in ipairs {
      listed("sim/level/marker_checks.c", "void check_path%("),
      listed("sim/level/gravity.c", "struct GravityField"),
    } do
      for _, name in ipairs(list) do
        seen[name] = true
      end
    end
    for _, folder in ipairs { "/modes/", "/scripts/rules/", "/scripts/lib/" } do
      for _, file in ipairs(support.list(support.root .. folder, "%.lua$")) do
        for name in support.read(support.root .. folder .. file):gmatch "%f[%w_]data%.([%a_]+)" do
          seen[name] = true
        end
      end
    end
    for name in pairs(seen) do
      names[#names + 1] = name
    end
    table.sort(names)
    assert.same(names, types.members(entries, "mooncam.MarkerData"))
  end)
end)
