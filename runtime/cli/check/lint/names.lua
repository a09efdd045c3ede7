-- Finds the names that would raise an error if their line ran. Where the source leaves a doubt it says nothing.
local infer = require "values"

---@alias lint.Finding { path: string, line: integer, message: string, name: string, choices: string[] }

-- The objects that refuse an unknown name, with the words that they use at run time.
local COMPLAINTS = {
  ["mooncam"] = "mooncam has no",
  ["mooncam.Priorities"] = "mooncam.priority has no",
  ["mooncam.Self"] = "self has no field",
  ["mooncam.Cam"] = "cam has no stage",
  ["mooncam.Director"] = "director has no field",
  ["mooncam.Out"] = "out has no channel",
  ["mooncam.Frame"] = "frame has no field",
  ["mooncam.Look"] = "frame.look has no field",
  ["mooncam.Move"] = "frame.move has no field",
  ["mooncam.View"] = "frame.view has no field",
  ["mooncam.Subject"] = "frame.subject has no field",
  ["mooncam.Actor"] = "an actor has no field",
  ["mooncam.Marker"] = "a marker has no field",
  ["mooncam.Vec3"] = "a vec3 has no field",
}

-- This file runs in the same sandbox as scripts do, so these are the libraries that they have.
local LIBRARIES = { math = math, string = string, table = table, utf8 = utf8 }

local GLOBALS = {}
for name in ([[_ENV _G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen
  rawset require select setmetatable string table tonumber tostring type utf8 xpcall]]):gmatch "%S+" do
  GLOBALS[name] = true
end

local PROTECTORS = { pcall = true, xpcall = true }
local PROBES = { _ENV = true, _G = true, _VERSION = true, pcall = true, rawget = true, xpcall = true }

local Search = {}
Search.__index = Search

function Search:value(node)
  return self.values:of(node) or {}
end

-- Whether an expression asks what this Lua has, as `table.unpack` does in `table.unpack or unpack`.
function Search:is_probe(node)
  if self.probes[node] == nil then
    self.probes[node] = false
    local library = node.tag == "index" and LIBRARIES[self:value(node[1]).builtin]
    local found = PROBES[self:value(node).builtin]
      or library and not node.is_needed and type(library[node.text]) ~= "number"
    -- A function that is called gives its result, and not the answer to whether it exists.
    local is_alias_called = node.variable and node.is_needed and not found
    for _, operand in ipairs(node.variable and not is_alias_called and node.variable.sources or node) do
      found = found or self:is_probe(operand)
    end
    self.probes[node] = found or false
  end
  return self.probes[node]
end

-- Whether code runs only after such a question, or inside pcall, and so may well use a name that is not there.
function Search:is_guarded(node, seen)
  local guard = node.guard
  while guard do
    local is_protected = guard.callee and PROTECTORS[self:value(guard.callee).builtin]
    if is_protected or guard.condition and self:is_probe(guard.condition) then
      return true
    end
    guard = guard.outer
  end
  local within = node.within
  while within and not seen[within] do
    seen[within] = true
    for _, use in ipairs(within.uses) do
      if self:is_guarded(use, seen) then
        return true
      end
    end
    within = within.within
  end
  return false
end

-- `choices` is a set of the right names.
function Search:require_among(choices, name, node, complaint)
  if choices[name] == nil and not self:is_guarded(node, {}) then
    local finding = { path = self.path, line = node.line, name = name, choices = {} }
    finding.message = ("%s '%s'"):format(complaint, name)
    for choice in pairs(choices) do
      table.insert(finding.choices, choice)
    end
    table.insert(self.findings, finding)
  end
end

-- A script may add to `mooncam` and to the standard libraries, and to any table with rawset.
function Search:note_addition(node)
  local object, key
  if node.tag == "index" and node.is_written then
    object, key = self:value(node[1]), node.text
    object = (object.builtin or object.class == "mooncam" or object.class == "mooncam.Priorities") and object
  elseif node.tag == "call" and node[3] and self:value(node[1]).builtin == "rawset" then
    object, key = self:value(node[2]), node[3].tag == "string" and node[3].text
  end
  local owner = object and (object.builtin or object.class)
  if owner then
    self.added[owner] = self.added[owner] or {}
    self.added[owner][key or "[]"] = true
  end
end

function Search:check_index(node)
  local object = self:value(node[1])
  local added = self.added[object.class or object.builtin] or {}
  if added[node.text] or added["[]"] then
    return
  elseif COMPLAINTS[object.class] then
    self:require_among(self.values.api.classes[object.class], node.text, node, COMPLAINTS[object.class])
  elseif object.params_of then
    self:require_among(object.script.readable, node.text, node, "self.params has no param")
  elseif LIBRARIES[object.builtin] and node.is_needed then
    self:require_among(LIBRARIES[object.builtin], node.text, node, object.builtin .. " has no")
  end
end

function Search:check_global(node, tree)
  local name = node.variable.name
  if node.variable.is_declared or GLOBALS[name] and not node.is_written then
    return
  end
  local choices, variable = {}, node.scope
  while variable do
    choices[variable.name], variable = true, variable.outer
  end
  for known in pairs(node.is_written and {} or GLOBALS) do
    choices[known] = true
  end
  for known, global in pairs(tree.globals) do
    choices[known] = choices[known] or global.is_declared or nil
  end
  local complaint = node.is_written and "a function cannot make the global" or "there is no global"
  self:require_among(choices, name, node, complaint)
end

-- A script that is not loaded may be an optional mod's, so only the param is looked up.
function Search:check_adjust(call)
  if self:value(call[1]).signature == self.values.api.classes["mooncam.Director"].adjust and call[3] then
    local key, param = (call[3].tag == "string" and call[3].text or ""):match "^(.*)%.(.*)$"
    if self.params_by_key[key] then
      self:require_among(self.params_by_key[key], param, call[3], ("'%s' has no param"):format(key))
    end
  end
end

function Search:check_file(file)
  local tree = file.tree
  local has_plain_globals = not (tree.has_own_globals or tree.globals._ENV or tree.globals._G)
  self.path = file.path
  for _, node in ipairs(tree.nodes) do
    if node.tag == "index" and node.text then
      self:check_index(node)
    elseif node.tag == "name" and node.variable.is_global and has_plain_globals then
      self:check_global(node, tree)
    elseif node.tag == "call" then
      self:check_adjust(node)
    end
  end
end

-- A script's code also runs as each script that extends it, and so may read their params.
local function gather_params(scripts)
  local by_key, by_name = {}, {}
  for _, script in ipairs(scripts) do
    script.readable = {}
    by_key[script.key] = by_key[script.key] or script.is_usable and {}
    by_name[script.kind .. " " .. script.name] = script
  end
  for _, script in ipairs(scripts) do
    for _, param in ipairs(script.params) do
      by_key[script.key][param] = true
      local ancestor = script
      while ancestor do
        ancestor.readable[param] = true
        ancestor = ancestor.extends and by_name[script.kind .. " " .. ancestor.extends]
      end
    end
  end
  return by_key
end

---@param input lint.Input
---@return lint.Finding[]
return function(input)
  local search = setmetatable({ findings = {}, probes = {}, added = {} }, Search)
  search.values, search.params_by_key = infer(input.files, input.definitions), gather_params(input.scripts)
  for _, file in ipairs(input.files) do
    for _, node in ipairs(file.tree.nodes) do
      search:note_addition(node)
    end
  end
  for _, file in ipairs(input.files) do
    if file.is_checked then
      search:check_file(file)
    end
  end
  return search.findings
end
