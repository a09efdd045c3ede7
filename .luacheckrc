-- Scripts are held to what the sandbox gives them, so that a use of `io` or `os` fails here and not in a game.
local lua = require("luacheck.builtin_standards").lua54.read_globals

local function without(library, removed)
  local fields = {}
  for name, field in pairs(library.fields) do
    fields[name] = field
  end
  for _, name in ipairs(removed) do
    fields[name] = nil
  end
  return { fields = fields }
end

stds.sandbox = {
  read_globals = {
    "_VERSION", "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "print", "rawequal", "rawget",
    "rawlen", "rawset", "require", "select", "setmetatable", "tonumber", "tostring", "type", "xpcall",
    math = lua.math,
    string = without(lua.string, { "dump", "pack", "packsize", "unpack" }),
    table = lua.table,
    utf8 = lua.utf8,
  },
}

std = "sandbox"
max_line_length = 120
exclude_files = { "build", "build-*" }

-- A script's callbacks are given `self` and their other arguments whether or not they use them.
ignore = { "212/self" }

files["spec"] = { std = "lua54+busted" }
files["samples/art"] = { std = "lua54" }
files["runtime/bindings"] = { std = "lua54" }
files["samples/embed/love"] = { std = "luajit+love" }
files["scripts/types"] = { unused_args = false, ignore = { "241" } } -- a class is a local that only gains methods
files["runtime/cli/template/spec"] = { std = "min+busted" }
