local Rig = require "support.rig"
local support = require "support"
local types = require "tools.lua_types"

local glossary = support.read(support.root .. "/docs/glossary.md")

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
  for name in support.read(support.root .. "/scripts/lib/patterns.lua"):gmatch "\nfunction (patterns%.[%w_]+)" do
    names[name] = true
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

describe("the glossary", function()
  it("names only calls, fields, scripts, params and commands that exist", function()
    local names, unknown, count = {}, {}, 0
    for _, add in ipairs { add_lua_names, add_stock_scripts, add_c_names, add_commands } do
      add(names)
    end
    for name in glossary:gmatch "`(.-)`" do
      count = count + 1
      unknown[#unknown + 1] = not names[name] and name or nil
    end
    assert.same({}, unknown)
    assert.at_least(100, count)
  end)

  it("defines each of the project's own words", function()
    local words = "subject pivot eye look mode stage arm rule layer shake chooser montage guard fact take trace mod"
    for word in words:gmatch "%l+" do
      assert.matches("\n| %[?" .. word .. "[%] ]", glossary:match "## Our words(.-)\n## ")
    end
  end)

  for word, name in pairs {
    ["field of view"] = "cam:lens",
    ["dead zone"] = "cam:compose",
    occlusion = "cam:glide",
    spline = "cam:ride",
    dolly = "cam:ride",
    impulse = "director:shake",
    damping = "cam:lag",
  } do
    it(("leads from '%s' to %s"):format(word, name), function()
      assert.contains("`" .. name .. "`", glossary:match("\n|[^|\n]*" .. word .. "[^|\n]*|([^|\n]*)"))
    end)
  end
end)
