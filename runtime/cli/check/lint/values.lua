-- Works out what an expression holds, where the source leaves no doubt. Types start at `require "mooncam"` and at the
-- functions of a definition, and flow through variables, fields and calls, from file to file.
local api = require "api"

---Nil when it is not certain. A function or a table is its own node. Equal values are one table.
---@class lint.Value
---@field class string? an object of the API
---@field script lint.Script? of `self`, or of its params when there is no class
---@field builtin string? a global of the sandbox
---@field item string? the type of a list's items
---@field signature lint.Member? a function of the API

---@class lint.Values
---@field api lint.Api
---@field libraries table<string, lint.Tree|false> by name; false where several mods have that name
local Values = {}
Values.__index = Values

local ARITHMETIC = { ["+"] = true, ["-"] = true, ["*"] = true, ["/"] = true }

---@return lint.Value
function Values:intern(kind, key, script)
  local owner = script or self
  owner[kind] = owner[kind] or {}
  owner[kind][key] = owner[kind][key] or { [kind] = key, script = script }
  return owner[kind][key]
end

function Values:of_type(type, script)
  type = type and type:gsub("%?$", "")
  if self.api.classes[type] then
    return self:intern("class", type, type == "mooncam.Self" and script or nil)
  end
  local item = type and type:match "^([%w.]+)%[%]$"
  return item and self:intern("item", item)
end

-- The one value that all of them have. Nil and false count for nothing, since no name is looked up in those.
function Values:common(nodes)
  local common
  for _, node in ipairs(nodes or {}) do
    if node.tag ~= "nil" and node.tag ~= "false" then
      local value = self:of(node)
      if not value or common and common ~= value then
        return nil
      end
      common = value
    end
  end
  return common
end

local RULES = {}

function RULES.typed(self, node)
  return self:of_type(node.type, node.script)
end

function RULES.name(self, node)
  return self:of(node.variable)
end

function RULES.variable(self, variable)
  if variable.is_type_tested then
    return nil
  elseif variable.arguments then
    return #variable.sources == 0 and self:common(variable.arguments) or nil
  elseif variable.is_global and #variable.sources == 0 then
    return self:intern("builtin", variable.name)
  end
  return self:common(variable.sources)
end

function RULES.index(self, node)
  local object = self:of(node[1]) or {}
  if object.fields then
    -- A table may be changed out of sight, so what it holds is trusted only to lead to functions.
    local value = self:common(object.fields[node.text])
    return value and value.tag and value
  elseif object.item then
    return not node.text and self:of_type(object.item) or nil
  elseif object.script and object.class and node.text == "params" then
    return self:intern("params_of", true, object.script)
  end
  local member = object.class and self.api.classes[object.class][node.text]
  return member and (member.params and self:intern("signature", member) or self:of_type(member.type))
end

function RULES.call(self, node)
  local callee = self:of(node[1]) or {}
  local name = callee.builtin == "require" and node[2] and node[2].tag == "string" and node[2].text
  if name == "mooncam" then
    return self:of_type "mooncam"
  elseif self.libraries[name] then
    return self:common(self.libraries[name].results)
  end
  return callee.signature and self:of_type(callee.signature.result)
end

-- The second variable of a `for`.
function RULES.item(self, node)
  local call = node[1]
  local iterator = call.tag == "call" and call[2] and (self:of(call[1]) or {}).builtin
  return (iterator == "ipairs" or iterator == "pairs") and self:of_type((self:of(call[2]) or {}).item) or nil
end

function RULES.binary(self, node)
  if node.text == "or" then
    return self:common(node)
  end
  local left = ARITHMETIC[node.text] and self:of(node[1])
  return left and left.class == "mooncam.Vec3" and left or nil
end

---@param node lint.Node|lint.Variable
---@return lint.Value?
function Values:of(node)
  if node.tag == "function" or node.tag == "table" then
    return node
  elseif self.known[node] == nil then
    self.known[node] = false -- what depends on itself is not certain
    local rule = RULES[node.tag or "variable"]
    self.known[node] = rule and rule(self, node) or false
  end
  return self.known[node] or nil
end

-- The library will call a function that is passed as this type, or that a table passed as this type holds.
function Values:expect(node, type, script)
  local value = self:of(node) or {}
  for _, choice in ipairs(value.tag and api.split(type, "|") or {}) do
    local name, generic = choice:match "^([%w.]+)<(.*)>$"
    local alias, params = self.api.aliases[name or choice], choice:match "^fun(%b())"
    if alias then
      self:expect(node, alias:gsub("%f[%w]T%f[%W]", generic or "T"), script)
    elseif params and value.params then
      local declared = api.split(params:sub(2, -2), ",")
      for index, param in ipairs(value.params) do
        table.insert(param.arguments, { tag = "typed", type = (declared[index] or ""):match ": (.*)", script = script })
      end
    elseif value.fields then
      self:expect_fields(value, choice, script)
    end
  end
end

function Values:expect_fields(value, type, script)
  local class = self.api.classes[type] or {}
  local item = type:match "^table<%w+, (.*)>$" or type:match "^(.*)%[%]$"
  for key, nodes in pairs(value.fields) do
    local field_type = item or class[key] and class[key].type
    for _, node in ipairs(field_type and nodes or {}) do
      self:expect(node, field_type, script)
    end
  end
end

function Values:link_assignment(target)
  local fields = (self:of(target[1]) or {}).fields
  if fields and target.text then
    fields[target.text] = fields[target.text] or {}
    table.insert(fields[target.text], target.value)
  end
end

function Values:link_call(call, script)
  local callee = self:of(call[1]) or {}
  if callee.builtin == "type" and call[2] and call[2].variable then
    call[2].variable.is_type_tested = true
  end
  for index, param in ipairs(callee.params or {}) do
    table.insert(param.arguments, call[index + 1] or { tag = "..." })
  end
  for index, operand in ipairs(call) do
    local uses = (self:of(operand) or {}).uses
    if uses then
      uses[#uses + 1] = operand
    end
    if callee.signature and callee.signature.params[index - 1] then
      self:expect(operand, callee.signature.params[index - 1], script)
    end
  end
end

-- Calls `visit(node, file)` for every expression. It may add to what is known, so values are then found afresh.
function Values:link(files, visit)
  for _, file in ipairs(files) do
    for _, node in ipairs(file.tree.nodes) do
      visit(node, file)
    end
  end
  self.known = {}
end

---@param files lint.File[]
---@param definitions string[] the texts of scripts/types
---@return lint.Values
return function(files, definitions)
  local self = setmetatable({ api = api.read(definitions), libraries = {}, known = {} }, Values)
  for _, file in ipairs(files) do
    local name = not file.script and file.path:match "^.*[Ss][Cc][Rr][Ii][Pp][Tt][Ss]/[Ll][Ii][Bb]/(.*)%.%a+$"
    if name then
      name = name:gsub("/", ".")
      self.libraries[name] = self.libraries[name] == nil and file.tree
    end
  end
  self:link(files, function(node)
    if node.tag == "index" and node.is_written then
      self:link_assignment(node)
    end
  end)
  self:link(files, function(node, file)
    if node.tag == "call" then
      self:link_call(node, file.script)
    end
  end)
  return self
end
