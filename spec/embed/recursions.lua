-- Every way in which Lua can recurse through C. Each is the body of a function `f` that goes one level deeper.
local recursions = {}

recursions.steps = {
  gsub = "return (('a'):gsub('a', f))",
  ["gsub with a table"] = "return (('a'):gsub('a', meta('__index', f)))",
  sort = "table.sort({ 1, 2 }, f)",
  concat = "table.concat(meta('__index', f), '', 1, 1)",
  unpack = "table.unpack(meta('__index', f), 1, 1)",
  insert = "table.insert(meta('__newindex', f), 1)",
  pcall = "assert(pcall(f))",
  xpcall = "assert(xpcall(f, tostring))",
  ["an error handler"] = "assert(xpcall(error, f))",
  tostring = "tostring(meta('__tostring', f))",
  format = "local _ = ('%s'):format(meta('__tostring', f))",
  print = "(depth <= 10 and print or tostring)(meta('__tostring', f))",
  pairs = "pairs(meta('__pairs', f))",
  ipairs = "for _ in ipairs(meta('__index', f)) do break end",
  ["an iterator"] = "for _ in f do break end",
  ["iterators, then gsub"] = "if depth < 150 then for _ in f do break end else ('a'):gsub('a', f) end",
  __index = "local _ = meta('__index', f).x",
  __newindex = "meta('__newindex', f).x = 1",
  __add = "local _ = meta('__add', f) + 1",
  ["a string's __add"] = "local _ = 'x' + meta('__add', f)",
  __concat = "local _ = meta('__concat', f) .. 'x'",
  __lt = "local _ = meta('__lt', f) < 1",
  __len = "local _ = #meta('__len', f)",
  ["math.max"] = "math.max(meta('__lt', f), 1)",
  __close = "local _ <close> = meta('__close', f)",
}

-- A chunk that takes a step `depth` times, or for ever, and then runs `last`.
function recursions.chunk(step, depth, last)
  return ([[
    local function meta(event, f) return setmetatable({}, { [event] = f }) end
    local function last() %s end
    local depth = 0
    local function f() depth = depth + 1 if depth > %s then last() return 'a' end do %s end return 'a' end
    f()
  ]]):format(last or "", depth or "math.huge", step)
end

-- Source that nests `depth` deep, for the parser.
function recursions.nested(depth)
  local function nest(open, inner, close)
    return open:rep(depth) .. inner .. close:rep(depth)
  end
  return {
    tables = "local _ = " .. nest("{", "", "}"),
    fields = "local _ = " .. nest("{ a = ", "1", "}"),
    brackets = "local _ = " .. nest("(", "1", ")"),
    calls = "local _ = " .. nest("tostring(", "1", ")"),
    ["calls with tables"] = "local _ = " .. nest("type{", "1", "}"),
    functions = nest("local function f() ", "", " end"),
    loops = nest("while false do ", "", " end"),
    conditions = nest("if false then ", "", " end"),
    assignments = "local a " .. nest("a, ", "a = 1", ""),
  }
end

return recursions
