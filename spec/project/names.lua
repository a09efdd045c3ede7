-- Gives the set of the calls, fields, scripts, params and commands that exist, spelt as the manual's tables spell them.
local Rig = require "support.rig"
local support = require "support"
local types = require "tools.lua_types"

local function add_lua_names(names)
  local entries = types.read(support.root)
  local function add(prefix, class)
    for _, member in ipairs(types.members(entries, class)) do
      names[prefix .. member] = true
    end
  end
  add("mooncam.", "mooncam")
  add("cam:", "mooncam.Cam")
  add("cam.", "mooncam.Cam")
  add("director:", "mooncam.Director")
  add("frame.", "mooncam.Frame")
  for _, entry in ipairs(entries) do
    if entry.fields and entry.name:find "^mooncam%." then
      add(entry.name:match "%.(.*)" .. ".", entry.name)
    end
  end
  for _, file in ipairs(support.list(support.root .. "/scripts/lib", "%.lua$")) do
    for name in support.read(support.root .. "/scripts/lib/" .. file):gmatch "\nfunction (%l+%.[%w_]+)" do
      names[name] = true
    end
  end
end

local function add_stock_scripts(names)
  local rig <close> = Rig()
  for _, script in ipairs(rig:scripts()) do
    names[script.name] = true
    for _, param in ipairs(rig:params(script.name)) do
      names[script.name .. "." .. param.name] = true
    end
  end
end

local function add_c_names(names)
  local headers = require("embed.kit").headers():gsub("/%*.-%*/", "")
  for call in headers:gmatch "(mcam_[%w_]+)%(" do
    names[call] = true
  end
  for struct, body in headers:gmatch "typedef struct (mcam_[%w_]+) (%b{})" do
    for field in body:gmatch "([%w_]+)[,;]" do
      names[struct .. "." .. field] = true
    end
  end
end

local function add_commands(names)
  for command in support.mooncam({ "--help" }).stdout:gmatch "\n  (%l+)" do
    names["mooncam " .. command] = true
  end
end

return function()
  local names = {}
  for _, add in ipairs { add_lua_names, add_stock_scripts, add_c_names, add_commands } do
    add(names)
  end
  return names
end
