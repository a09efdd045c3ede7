-- The public names of this tree, by what they belong to. `names.text()` is what a release keeps as its names.txt.
local Rig = require "support.rig"
local kit = require "embed.kit"
local layouts = require "compatibility.layouts"
local support = require "support"

local names = {}

-- A field is NAME@OFFSET+SIZE. A call counts only if the library exports it.
local function read_c(add)
  local found = layouts.of(support.root .. "/runtime/include")
  for name, struct in pairs(found.structs) do
    add("C " .. name, struct[1].name ~= "size" and struct.size .. " bytes" or nil)
    for _, field in ipairs(struct) do
      add("C " .. name, ("%s@%d+%d"):format(field.name, field.offset, field.size))
    end
  end
  for name, value in pairs(found.constants) do
    add("C", name .. "=" .. value)
  end
  for _, name in ipairs(kit.exports(support.build .. "/libmooncam.so.1")) do
    add("C " .. name, found.calls[name] and found.calls[name]:gsub(name, ""):gsub(" ?[%w_]+([,)])", "%1"))
  end
end

local function read_stock_scripts(add)
  local rig <close> = Rig {}
  for _, script in ipairs(rig:scripts()) do
    add("stock " .. script.kind, script.name)
    for _, param in ipairs(rig:params(script.key)) do
      add("params " .. script.key, param.name)
    end
  end
  for _, action in ipairs(rig:actions()) do
    add("stock action", action.name)
  end
end

-- Each reads a line of source, given the type that it is in. It gives the type that the next line is in.
local function read_lua(add, line, owner)
  local class, call = line:match "^function ([%w_]+)[.:]([%w_]+)"
  add("Lua " .. (class or owner or ""), call or line:match "^%-%-%-@field ([%w_]+)")
  return line:match "^%-%-%-@class .-mooncam%.?(%w*)" or owner
end

local function read_js(add, line, owner)
  local exported = line:match "^export %a+ (%w+)"
  add("JS", exported)
  add("JS " .. (owner or ""), line:gsub("readonly ", ""):match "^  (%w+)%??[:(]")
  return exported or owner
end

local function read_csharp(add, line, owner)
  if line:find "^    %a" then
    return line:match "^    public .-(%u%w*)"
  end
  local member = line:match "^        public (.*)" or line:match "^        (%u%w*) = "
  add("C# " .. (owner or ""), owner and member and (member .. ";"):match "(%u%w*) ?[(;={]")
  return owner
end

local SOURCES = {
  { "scripts/types", "%.lua$", read_lua },
  { "runtime/bindings/js/src", "%.d%.ts$", read_js },
  { "runtime/bindings/js/src/three", "%.d%.ts$", read_js },
  { "runtime/bindings/csharp/src", "^[^N].*%.cs$", read_csharp }, -- Native.g.cs repeats the C headers
}

-- Gives a set of names for each owner.
function names.present()
  local owners = {}
  local function add(owner, name)
    if name then
      owner = owner:gsub(" $", "")
      owners[owner] = owners[owner] or {}
      owners[owner][name] = true
    end
  end
  read_c(add)
  read_stock_scripts(add)
  for _, source in ipairs(SOURCES) do
    local folder, pattern, read = support.root .. "/" .. source[1], source[2], source[3]
    for _, file in ipairs(support.list(folder, pattern)) do
      local owner
      for line in io.lines(folder .. "/" .. file) do
        owner = read(add, line, owner)
      end
    end
  end
  return owners
end

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

-- Lines of "OWNER: NAME; NAME".
function names.text()
  local owners, lines = names.present(), {}
  for _, owner in ipairs(sorted_keys(owners)) do
    for index, name in ipairs(sorted_keys(owners[owner])) do
      if index > 1 and #lines[#lines] + #name <= 118 then
        lines[#lines] = lines[#lines] .. "; " .. name
      else
        lines[#lines + 1] = owner .. ": " .. name
      end
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

return names
