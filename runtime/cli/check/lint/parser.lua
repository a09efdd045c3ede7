-- Parses Lua source that has compiled, and ties each name to its variable.
local lexer = require "lexer"

---An expression. Its list holds its operands: an index's object, or a call's callee and then its arguments.
---@class lint.Node
---@field tag string "name", "index", "call", "function", "table", "binary", "unary", "item", or a literal's token
---@field line integer
---@field within lint.Node? the function that it is in
---@field guard lint.Guard?
---@field text string? a string's text, an operator, or an index's key if that is a constant string
---@field variable lint.Variable? of a name
---@field scope lint.Variable? of a name: the innermost local that it can see
---@field params lint.Variable[]? of a function
---@field uses lint.Node[]? of a function: where it is called or passed, for `values` to fill in
---@field fields table<string, lint.Node[]>? of a table: what each key is given; those of its list are under "[]"
---@field is_written boolean? it is assigned to
---@field value lint.Node? what it is assigned
---@field is_needed boolean? it is called, indexed or computed with, so nil would be an error

---@class lint.Variable
---@field name string
---@field sources lint.Node[] all that is assigned to it
---@field outer lint.Variable? the local that was declared before it
---@field is_global boolean?
---@field is_declared boolean? of a global: the file's top level assigns to it
---@field arguments lint.Node[]? of a function's parameter: what callers pass, for `values` to fill in

---What decides whether some code runs: a condition, or the function to which the code is an argument.
---@alias lint.Guard { condition: lint.Node?, callee: lint.Node?, outer: lint.Guard? }

---@class lint.Tree
---@field nodes lint.Node[] every expression
---@field statements { first: integer, last: integer }[] the lines of each that has instructions of its own, in order
---@field globals table<string, lint.Variable>
---@field has_own_globals boolean? it declares a local _ENV
---@field results lint.Node[] what the file returns

local PRIORITY = {}
for priority, operators in ipairs { "or", "and", "< > <= >= ~= ==", "|", "~", "&", "<< >>", "..", "+ -", "* / // %" } do
  for operator in operators:gmatch "%S+" do
    PRIORITY[operator] = priority
  end
end
local UNARY_PRIORITY = 11
PRIORITY["^"] = 12

local UNARY = { ["not"] = true, ["-"] = true, ["#"] = true, ["~"] = true }
local LITERALS = { number = true, string = true, ["nil"] = true, ["true"] = true, ["false"] = true, ["..."] = true }
local BLOCK_ENDS = { eof = true, ["end"] = true, ["else"] = true, ["elseif"] = true, ["until"] = true }
local JUMPS = { ["return"] = true, ["break"] = true, ["goto"] = true }

local Parser = {}
Parser.__index = Parser

function Parser:peek(ahead)
  return self.tokens[self.at + (ahead or 0)].kind
end

function Parser:take()
  self.at = self.at + 1
  return self.tokens[self.at - 1]
end

function Parser:accept(kind)
  return self:peek() == kind and self:take()
end

function Parser:node(tag, node)
  node.tag, node.line, node.within, node.guard = tag, self.tokens[self.at - 1].line, self.within, self.guard
  table.insert(self.tree.nodes, node)
  return node
end

-- The variables in scope are a chain, innermost first.
function Parser:declare(name, source)
  self.scope = { name = name, sources = { source }, outer = self.scope }
  self.tree.has_own_globals = self.tree.has_own_globals or name == "_ENV"
  return self.scope
end

function Parser:name()
  local name, variable = self:take().text, self.scope
  while variable and variable.name ~= name do
    variable = variable.outer
  end
  if not variable then
    variable = self.tree.globals[name] or { name = name, sources = {}, is_global = true }
    self.tree.globals[name] = variable
  end
  return self:node("name", { variable = variable, scope = self.scope })
end

function Parser:index(object, key)
  object.is_needed = true
  return self:node("index", { object, text = key })
end

function Parser:guard_with(condition)
  self.guard = { condition = condition, outer = self.guard }
end

function Parser:expressions(list)
  repeat
    list[#list + 1] = self:expression()
  until not self:accept ","
  return list
end

function Parser:table()
  local fields = {}
  while not self:accept "}" do
    local key = "[]"
    if self:accept "[" then
      local computed = self:expression()
      key = computed.tag == "string" and computed.text or "[]"
      self.at = self.at + 2
    elseif self:peek() == "name" and self:peek(1) == "=" then
      key = self:take().text
      self:take()
    end
    fields[key] = fields[key] or {}
    table.insert(fields[key], self:expression())
    local _ = self:accept "," or self:accept ";"
  end
  return self:node("table", { fields = fields })
end

function Parser:function_body(is_method)
  local node = self:node("function", { params = {}, uses = {} })
  local scope, within = self.scope, self.within
  node.params[1] = is_method and self:declare "self" or nil
  while not self:accept ")" do
    local token = self:take()
    node.params[#node.params + 1] = token.kind == "name" and self:declare(token.text) or nil
  end
  for _, param in ipairs(node.params) do
    param.arguments = {}
  end
  self.within = node
  self:block()
  self:take()
  self.scope, self.within = scope, within
  return node
end

-- `call` holds the callee and, for a method, its object.
function Parser:call(call)
  local guard = self.guard
  self.guard = { callee = call[1], outer = guard }
  call[1].is_needed = true
  if not self:accept "(" then
    call[#call + 1] = self:simple()
  elseif not self:accept ")" then
    self:expressions(call)
    self:take()
  end
  self.guard = guard
  return self:node("call", call)
end

function Parser:suffixed()
  local node
  if self:accept "(" then
    node = self:expression()
    self:take()
  else
    node = self:name()
  end
  while true do
    if self:accept "." then
      node = self:index(node, self:take().text)
    elseif self:accept "[" then
      local key = self:expression()
      self:take()
      node = self:index(node, key.tag == "string" and key.text or nil)
    elseif self:accept ":" then
      node = self:call { self:index(node, self:take().text), node }
    elseif self:peek() == "(" or self:peek() == "{" or self:peek() == "string" then
      node = self:call { node }
    else
      return node
    end
  end
end

function Parser:simple()
  if LITERALS[self:peek()] then
    local token = self:take()
    return self:node(token.kind, { text = token.kind == "string" and token.text or nil })
  elseif self:accept "{" then
    return self:table()
  elseif self:accept "function" then
    return self:function_body()
  end
  return self:suffixed()
end

function Parser:binary(left)
  local operator, guard = self:take().kind, self.guard
  local priority = PRIORITY[operator]
  if priority <= PRIORITY["and"] then
    self:guard_with(left)
  end
  local right = self:expression(priority)
  self.guard = guard
  if priority > PRIORITY["=="] then
    left.is_needed, right.is_needed = true, true
  end
  return self:node("binary", { left, right, text = operator })
end

function Parser:expression(above)
  local node
  if UNARY[self:peek()] then
    self:take()
    node = self:node("unary", { self:expression(UNARY_PRIORITY) })
  else
    node = self:simple()
  end
  while (PRIORITY[self:peek()] or 0) > (above or 0) do
    node = self:binary(node)
  end
  return node
end

-- Gives whether the block ends in a jump. What it declares stays in scope for the caller to end.
function Parser:statements()
  local kind
  while not BLOCK_ENDS[self:peek()] do
    kind = self:peek()
    self:statement()
  end
  return JUMPS[kind]
end

function Parser:block()
  local scope, guard = self.scope, self.guard
  local jumps = self:statements()
  self.scope, self.guard = scope, guard
  return jumps
end

function Parser:assign(target, value)
  target.is_written, target.value = true, value or self:node("...", {})
  if target.variable then
    table.insert(target.variable.sources, target.value)
    target.variable.is_declared = target.variable.is_declared or not self.within
  end
end

function Parser:assignment_or_call()
  local targets = self:expressions {}
  if self:accept "=" then
    local values = self:expressions {}
    for index, target in ipairs(targets) do
      self:assign(target, values[index])
    end
  end
end

-- Each parses what follows its keyword, and gives true if Lua may compile that to no instruction of its own.
local STATEMENTS = {}

STATEMENTS["if"] = function(self)
  local guard, jumps = self.guard, false
  repeat
    self:guard_with(self:expression())
    self:take()
    jumps = self:block() or jumps
  until not self:accept "elseif"
  jumps = self:accept "else" and self:block() or jumps
  self:take()
  -- After an early return, the conditions decide on the rest of the block too.
  self.guard = jumps and self.guard or guard
end

STATEMENTS["do"] = function(self)
  self:block()
  self:take()
  return true
end

STATEMENTS["while"] = function(self)
  self:expression()
  self:statement()
end

STATEMENTS["repeat"] = function(self)
  local scope, guard = self.scope, self.guard
  self:statements()
  self:take()
  self:expression()
  self.scope, self.guard = scope, guard
end

STATEMENTS["for"] = function(self)
  local scope, names = self.scope, {}
  repeat
    names[#names + 1] = self:take().text
  until self:take().kind ~= ","
  local iterator = self:expressions({})[1]
  for index, name in ipairs(names) do
    self:declare(name, index == 2 and self:node("item", { iterator }) or self:node("...", {}))
  end
  self:statement()
  self.scope = scope
end

STATEMENTS["function"] = function(self)
  local target, is_method = self:name(), false
  while self:peek() ~= "(" do
    is_method = self:take().kind == ":"
    target = self:index(target, self:take().text)
  end
  self:assign(target, self:function_body(is_method))
end

STATEMENTS["local"] = function(self)
  if self:accept "function" then
    local variable = self:declare(self:take().text)
    variable.sources[1] = self:function_body()
    return false
  end
  local names, has_attribute = {}, false
  repeat
    names[#names + 1] = self:take().text
    if self:accept "<" then
      self.at, has_attribute = self.at + 2, true
    end
  until not self:accept ","
  local values = self:accept "=" and self:expressions {} or {}
  for index, name in ipairs(names) do
    self:declare(name, values[index] or self:node(values[1] and "..." or "nil", {}))
  end
  return has_attribute or not values[1] or values[1].tag == "nil"
end

STATEMENTS["return"] = function(self)
  if not BLOCK_ENDS[self:peek()] and self:peek() ~= ";" then
    local result = self:expressions({})[1]
    self.tree.results[#self.tree.results + 1] = not self.within and result or nil
  end
end

for keyword, tokens_after in pairs { [";"] = 0, ["break"] = 0, ["goto"] = 1, ["::"] = 2 } do
  STATEMENTS[keyword] = function(self)
    self.at = self.at + tokens_after
    return true
  end
end

function Parser:statement()
  local statements, lines = self.tree.statements, { first = self.tokens[self.at].line }
  local place = #statements + 1
  statements[place] = lines
  local parse = STATEMENTS[self:peek()]
  if parse then
    self:take()
  end
  if (parse or self.assignment_or_call)(self) then
    table.remove(statements, place)
  end
  lines.last = self.tokens[self.at - 1].last_line
end

---@param source string
---@return lint.Tree
return function(source)
  local tree = { nodes = {}, statements = {}, globals = {}, results = {} }
  setmetatable({ tokens = lexer(source), at = 1, tree = tree }, Parser):block()
  return tree
end
