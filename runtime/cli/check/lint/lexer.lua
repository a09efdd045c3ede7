-- Splits Lua source into tokens. The source has compiled, so nothing here checks it.

---@class lint.Token
---@field kind string "name", "string", "number", "eof", or else the keyword or symbol itself
---@field text string? of a name, or of a string that has no escapes
---@field line integer where it starts
---@field last_line integer

local RESERVED = {}
for word in ([[and break do else elseif end false for function goto if in local nil not or repeat return then true until
  while ... .. == ~= <= >= << >> // ::]]):gmatch "%S+" do
  RESERVED[word] = true
end

-- Each reader takes the place where a token starts, and gives the place after it, its kind and its text.

local function read_long_string(source, at)
  local level, inside = source:match("^%[(=*)%[()", at)
  if level then
    local from, to = source:find("]" .. level .. "]", inside, true)
    return to + 1, "string", source:sub(inside, from - 1)
  end
end

local function read_quoted(source, at)
  local stops = "[\\" .. source:sub(at, at) .. "]"
  local stop = source:find(stops, at + 1)
  local is_plain = true
  while source:sub(stop, stop) == "\\" do
    stop, is_plain = source:find(stops, stop + 2), false
  end
  return stop + 1, "string", is_plain and source:sub(at + 1, stop - 1) or nil
end

local function read_number(source, at)
  local signed_exponent = source:find("^0[xX]", at) and "^[pP][+-][%w.]*()" or "^[eE][+-][%w.]*()"
  local after = source:match("^[%w.]+()", at)
  return source:match(signed_exponent, after - 1) or after, "number"
end

-- A comment has no kind.
local function read_token(source, at)
  local word = source:match("^[%a_][%w_]*", at)
  if word then
    return at + #word, RESERVED[word] and word or "name", word
  elseif source:find("^%-%-", at) then
    return read_long_string(source, at + 2) or source:match("^[^\n]*()", at)
  elseif source:find("^%[=*%[", at) then
    return read_long_string(source, at)
  elseif source:find("^[\"']", at) then
    return read_quoted(source, at)
  elseif source:find("^%.?%d", at) then
    return read_number(source, at)
  end
  local symbol = source:sub(at, at + 2)
  while #symbol > 1 and not RESERVED[symbol] do
    symbol = symbol:sub(1, -2)
  end
  return at + #symbol, symbol
end

---@param source string
---@return lint.Token[]
return function(source)
  source = source:gsub("^\xEF\xBB\xBF", ""):gsub("\r\n?", "\n")
  local line, line_end = 0, 0
  local function line_at(at)
    while at > line_end do
      line, line_end = line + 1, source:find("\n", line_end + 1, true) or math.huge
    end
    return line
  end

  local tokens, at = {}, source:find "%S"
  while at do
    local after, kind, text = read_token(source, at)
    if kind then
      tokens[#tokens + 1] = { kind = kind, text = text, line = line_at(at), last_line = line_at(after - 1) }
    end
    at = source:find("%S", after)
  end
  tokens[#tokens + 1] = { kind = "eof", line = line, last_line = line }
  return tokens
end
