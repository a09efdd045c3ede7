-- The script API, read from the LuaLS definitions in scripts/types.

---A field has a type, and a function has the types of its parameters and of its first result.
---@alias lint.Member { type: string?, params: string[]?, result: string? }

---@class lint.Api
---@field classes table<string, table<string, lint.Member>> with what each inherits
---@field aliases table<string, string>

local api = {}

---The parts of a type between each `separator` that is in no bracket.
---@param text string
---@param separator string one character
---@return string[]
function api.split(text, separator)
  local parts, depth, start = {}, 0, 1
  for at, mark in text:gmatch "()([%p ])" do
    depth = depth + (mark:find "[({<]" and 1 or mark:find "[)}>]" and -1 or 0)
    if mark == separator and depth == 0 then
      parts[#parts + 1], start = text:sub(start, at - 1), at + 1
    end
  end
  parts[#parts + 1] = text:sub(start)
  return parts
end

-- Drops the words that follow a type.
local function type_of(text)
  return api.split(text, " ")[1]
end

local function read_file(text, found, parents)
  -- Methods belong to the class that the last `local` stands for.
  local class, owner, signature = nil, nil, { params = {} }
  for line in text:gmatch "[^\r\n]+" do
    local tag, name, rest = line:gsub("%(exact%) ", ""):match "^%-%-%-@(%a+) ([^%s:]+):? ?(.*)"
    local mark, method = line:match "^function %w+([.:])([%w_]+)"
    if tag == "class" then
      class, found.classes[name], parents[name] = name, {}, rest
    elseif tag == "field" then
      found.classes[class][name:gsub("%?$", "")] = { type = type_of(rest) }
    elseif tag == "alias" then
      found.aliases[name:match "[^<]*"] = type_of(rest)
    elseif tag == "param" then
      table.insert(signature.params, type_of(rest))
    elseif tag == "return" then
      signature.result = signature.result or name
    elseif method then
      if mark == ":" then
        table.insert(signature.params, 1, "self")
      end
      found.classes[owner][method], signature = signature, { params = {} }
    elseif line:find "^local " then
      owner = class
    end
  end
end

---@param texts string[]
---@return lint.Api
function api.read(texts)
  local found, parents = { classes = {}, aliases = {} }, {}
  for _, text in ipairs(texts) do
    read_file(text, found, parents)
  end
  for name, class in pairs(found.classes) do
    local parent = parents[name]
    while found.classes[parent] do
      for key, member in pairs(found.classes[parent]) do
        class[key] = class[key] or member
      end
      parent = parents[parent]
    end
  end
  return found
end

return api
