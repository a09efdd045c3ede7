-- What the public headers declare, for the programs that generate each binding's low layer.

---@class CType
---@field name string such as "float", "mcam_vec3" or a callback's name
---@field pointers integer how many stars it has
---@field const boolean

---@class CVariable
---@field name string
---@field type CType
---@field count integer? of an array
---@field comment string?
---@field offset integer? bytes, of a field

---@class CFunction
---@field name string
---@field result CType
---@field params CVariable[]
---@field comment string?

---@class CStruct
---@field name string
---@field fields CVariable[] those of a union or struct within it stand flat, as "as.table.count"
---@field size integer
---@field align integer
---@field growable boolean it has an mcam_init_ call
---@field comment string?

---@class CConstant
---@field name string
---@field value integer

---@class CInterface Each list is in the headers' order, and holds its items by name too.
---@field constants CConstant[]
---@field enums { name: string, values: CConstant[], comment: string? }[]
---@field structs { [integer|string]: CStruct }
---@field callbacks CFunction[] one that is declared as a field is named STRUCT_FIELD_fn
---@field calls CFunction[]

local io = require "io" -- the type checker knows only the sandbox's globals

local SIZES = {
  bool = 1, char = 1, uint8_t = 1, int32_t = 4, uint32_t = 4, float = 4, uint64_t = 8, double = 8, mcam_tags = 8,
}

local function add(list, item)
  list[#list + 1], list[item.name] = item, item
  return item
end

local function round_up(size, align)
  return (size + align - 1) // align * align
end

-- Gives the text with each comment as @NUMBER@, and the comments. A header comes after those that it includes.
local function read_headers(folder)
  local comments, seen = {}, {}
  local function read(name)
    if seen[name] then
      return ""
    end
    seen[name] = true
    local file <close> = assert(io.open(folder .. "/" .. name))
    local text = file:read("a"):gsub("/%* ?(.-) ?%*/", function(comment)
      comments[#comments + 1] = comment:gsub("\n *%* ?", " ")
      return ("@%d@"):format(#comments)
    end)
    return (text:gsub('#include "(.-)"', read))
  end
  return read "mooncam/mooncam.h", comments
end

---@param folder string that holds mooncam/mooncam.h
---@param pointer_size integer bytes: 4 in WebAssembly
---@return CInterface
local function read_interface(folder, pointer_size)
  local text, comments = read_headers(folder)
  ---@type CInterface
  local api = { constants = {}, enums = {}, structs = {}, callbacks = {}, calls = {} }

  local function number_of(expression)
    local bit = expression:match "1 << (%d+)"
    local named = api.constants[expression]
    return bit and 1 << tonumber(bit) or named and named.value or math.tointeger(tonumber((expression:gsub("U$", ""))))
  end

  local function type_of(code)
    local name = code:gsub("%f[%w_]const ", ""):gsub("%f[%w_]struct ", ""):match "[%w_]+"
    return { name = name, pointers = select(2, code:gsub("%*", "")), const = code:find "^%s*const " ~= nil }
  end

  local function variable_of(code)
    local type, name, count = code:match "^%s*(.-)([%w_]+)%s*%f[%[\0]%[?([%w_]*)%]?$"
    assert(type, "cannot read the declaration '" .. code .. "'")
    return { name = name, type = type_of(type), count = count ~= "" and assert(number_of(count)) or nil }
  end

  local function function_of(result, name, list, comment)
    local params = {}
    for code in list:sub(2, -2):gsub("^void$", ""):gmatch "[^,]+" do
      params[#params + 1] = variable_of(code)
    end
    return { name = name, result = type_of(result), params = params, comment = comment }
  end

  local function size_of(type)
    if type.pointers > 0 or type.name == "size_t" then
      return pointer_size, pointer_size
    elseif api.structs[type.name] then
      return api.structs[type.name].size, api.structs[type.name].align
    end
    local size = assert(api.enums[type.name] and 4 or SIZES[type.name], "no size is known for " .. type.name)
    return size, size
  end

  -- One declaration of a struct may have several fields.
  local function fields_of(struct, code)
    local result, name, list = code:match "^%s*(.-)%(%*([%w_]+)%)(%b())$"
    if result then
      local callback = add(api.callbacks, function_of(result, ("%s_%s_fn"):format(struct, name), list))
      return { { name = name, type = type_of(callback.name .. "*") } }
    end
    local fields, base = {}, code:match "^%s*(.-)[%s*]*[%w_]+%s*%f[,%[\0]"
    for part in code:gmatch "[^,]+" do
      fields[#fields + 1] = variable_of(#fields > 0 and base .. " " .. part or part)
    end
    return fields
  end

  local function lay_out(name, body, is_union)
    local whole, inner = { name = name, fields = {}, size = 0, align = 1 }, {}
    local function place(fields, size, align)
      local start = is_union and 0 or round_up(whole.size, align)
      for _, field in ipairs(fields) do
        field.offset = start + (field.offset or 0)
        whole.fields[#whole.fields + 1] = field
      end
      whole.size, whole.align = math.max(whole.size, start + size), math.max(whole.align, align)
    end
    body = body:sub(2, -2):gsub("(%a+) (%b{})", function(kind, members)
      inner[#inner + 1] = lay_out(name, members, kind == "union")
      return "$" .. #inner
    end)
    for code, after in body:gmatch "([^;]+); *@?(%d*)@?" do
      local comment = comments[tonumber(after) or tonumber(code:match "@(%d+)@")]
      local index, member = code:match "%$(%d+) ([%w_]+)"
      if index then
        local part = inner[tonumber(index)]
        for _, field in ipairs(part.fields) do
          field.name = member .. "." .. field.name
        end
        place(part.fields, part.size, part.align)
      end
      for _, field in ipairs(index and {} or fields_of(name, (code:gsub("@%d+@", "")))) do
        local size, align = size_of(field.type)
        field.comment = comment
        place({ field }, size * (field.count or 1), align)
      end
    end
    whole.size = round_up(whole.size, whole.align)
    return whole
  end

  local function comment_before(position)
    return comments[tonumber(text:sub(math.max(position - 12, 1), position):match "@(%d+)@\n$")]
  end

  for name, expression in text:gmatch "\n#define (MCAM_[%w_]+) ([%d(][^\n@]-) *%f[\n@]" do
    add(api.constants, { name = name, value = assert(number_of(expression), name) })
  end
  for position, name, body in text:gmatch "()\ntypedef enum ([%w_]+) (%b{})" do
    local values, value = {}, -1
    for member, given in body:gmatch "(MCAM_[%w_]+) ?=? ?(%d*)" do
      value = math.tointeger(tonumber(given)) or value + 1
      add(values, { name = member, value = value })
    end
    add(api.enums, { name = name, values = values, comment = comment_before(position) })
  end
  for position, result, name, list in text:gmatch "()\ntypedef ([^{;(]-)([%w_]+)(%b());" do
    add(api.callbacks, function_of(result, name, list, comment_before(position)))
  end
  for position, name, body in text:gmatch "()\ntypedef struct ([%w_]+) (%b{})" do
    local struct = add(api.structs, lay_out(name, body, false))
    struct.comment = comment_before(position)
    struct.growable = text:find("\nMCAM_GROWABLE(" .. name:sub(#"mcam_" + 1) .. ")", 1, true) ~= nil
    if struct.growable then
      local list = ("(%s *value, uint32_t size)"):format(name)
      add(api.calls, function_of("void", (name:gsub("^mcam_", "mcam_init_")), list))
    end
  end
  for position, result, name, list in text:gmatch "()\nMCAM_API ([^(]-)([%w_]+)(%b());" do
    add(api.calls, function_of(result, name, list, comment_before(position)))
  end
  return api
end

return read_interface
