-- Reads the LuaLS definitions in scripts/types, and writes the Lua reference from them:
--   lua5.4 spec/tools/lua_types.lua > docs/lua-reference.md
local types = {}

local FILES = {
  "mooncam", "definitions", "cam", "zones", "director", "frame", "markers", "values", "choosers", "montages",
  "levels", "characters", "mods",
}

-- Splits "TYPE words about it", where the type ends at the first space that is in no bracket and follows no colon.
local function split_type(text)
  local depth = 0
  for at = 1, #text do
    local character = text:sub(at, at)
    depth = depth + (character:find "[({<]" and 1 or character:find "[)}>]" and -1 or 0)
    if character == " " and depth == 0 and text:sub(at - 1, at - 1) ~= ":" then
      return text:sub(1, at - 1), text:sub(at + 1)
    end
  end
  return text, ""
end

local function read_member(text)
  local name, rest = text:match "^(%S+) (.*)"
  local type, about = split_type(rest)
  return { name = name, type = type, about = about }
end

local function read_file(path, entries)
  local words, params, results, class = {}, {}, {}, nil
  local function take_words()
    local text = table.concat(words, " "):gsub(" \n ", "\n\n")
    words = {}
    return text
  end
  for line in io.lines(path) do
    local tag, rest = line:match "^%-%-%-@(%a+) ?(.*)"
    local method = line:match "^function [%w_]+[.:]([%w_]+)"
    if tag == "class" then
      local name, parent = rest:gsub("^%(exact%) ", ""):match "^([%w_.]+):? ?(.*)"
      class = { name = name, parent = parent ~= "" and parent or nil, about = take_words(), fields = {}, methods = {} }
      entries[#entries + 1], entries[name] = class, class
    elseif tag == "alias" then
      local name, type = rest:match "^(%S+) (.*)"
      entries[#entries + 1] = { name = name, alias = type, about = take_words() }
    elseif tag == "field" then
      local member = read_member(rest)
      member.about = #words > 0 and take_words() or member.about
      table.insert(class.fields, member)
    elseif tag == "param" then
      params[#params + 1] = read_member(rest)
    elseif tag == "return" then
      local type, about = split_type(rest)
      results[#results + 1] = { type = type, name = about:match "^%S+" }
    elseif method then
      local owner = line:find "^function mooncam%." and entries.mooncam or entries["mooncam." .. line:match " (%w+):"]
      table.insert(owner.methods, { name = method, about = take_words(), params = params, results = results })
      params, results = {}, {}
    elseif not tag then
      words[#words + 1] = line == "---" and "\n" or line:match "^%-%-%-(.*)" -- a bare line ends a paragraph
    end
  end
end

-- The classes and aliases in order, with the classes by name too.
function types.read(root)
  local entries = {}
  for _, name in ipairs(FILES) do
    read_file(("%s/scripts/types/%s.lua"):format(root, name), entries)
  end
  return entries
end

-- The sorted names of a class's fields and methods, inherited ones included.
function types.members(entries, name)
  local names, class = {}, assert(entries[name], name)
  while class do
    for _, list in ipairs { class.fields, class.methods } do
      for _, member in ipairs(list) do
        names[#names + 1] = member.name:match "^[%w_]+"
      end
    end
    class = entries[class.parent]
  end
  table.sort(names)
  return names
end

local function short(type)
  return (type:gsub("mooncam%.", ""))
end

local function cell(text)
  return (text:gsub("|", "\\|"))
end

local function describe_method(class, method)
  local names, notes, results = {}, {}, {}
  for index, param in ipairs(method.params) do
    names[index] = param.name
    notes[index] = ("- `%s`: `%s`%s"):format(param.name, short(param.type), param.about:gsub("^.", " %0", 1))
  end
  for index, result in ipairs(method.results) do
    results[index] = ("`%s`%s"):format(short(result.type), result.name and " " .. result.name or "")
  end
  notes[#notes + 1] = #results > 0 and "- gives " .. table.concat(results, ", ") or nil
  local owner = class.name == "mooncam" and "mooncam." or short(class.name):lower() .. ":"
  local heading = ("### %s%s(%s)"):format(class.name == "mooncam.Wishes" and ":" or owner, method.name,
    table.concat(names, ", "))
  return heading .. "\n\n" .. method.about .. (#notes > 0 and "\n\n" .. table.concat(notes, "\n") or "")
end

local function describe(entry, parts)
  parts[#parts + 1] = "## " .. short(entry.name)
  parts[#parts + 1] = entry.about ~= "" and entry.about or nil
  if entry.alias then
    parts[#parts + 1] = ("`%s`"):format(short(entry.alias))
    return
  end
  local parent = entry.parent and short(entry.parent)
  parts[#parts + 1] = parent and ("It has all of [%s](#%s) too."):format(parent, parent:lower())
  local rows = { "| field | type | |", "|---|---|---|" }
  for _, field in ipairs(entry.fields) do
    rows[#rows + 1] = ("| `%s` | `%s` | %s |"):format(field.name, cell(short(field.type)), cell(field.about))
  end
  parts[#parts + 1] = #entry.fields > 0 and table.concat(rows, "\n") or nil
  for _, method in ipairs(entry.methods) do
    parts[#parts + 1] = describe_method(entry, method)
  end
end

function types.reference(entries)
  local links = {}
  for _, entry in ipairs(entries) do
    if entry.methods and (#entry.methods > 0 or entry.name:find "Def$" or entry.name == "mooncam.Frame") then
      links[#links + 1] = ("[%s](#%s)"):format(short(entry.name), short(entry.name):lower())
    end
  end
  local parts = {
    "# Lua reference",
    "Made by `spec/tools/lua_types.lua` from the definitions in `scripts/types`, which also give editors their\n"
      .. "completion. A `?` marks what may be left out or be nil.",
    table.concat(links, " · "),
  }
  for _, entry in ipairs(entries) do
    describe(entry, parts)
  end
  return table.concat(parts, "\n\n") .. "\n"
end

if arg and arg[0] and arg[0]:find "lua_types%.lua$" then
  io.write(types.reference(types.read(arg[0]:match "^(.*)spec/tools/" .. ".")))
end
return types
