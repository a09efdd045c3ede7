-- Holds the folders under runtime/ to their order, and each type name to one meaning:
--   lua5.4 spec/tools/includes.lua runtime/FOLDER/FILE...

-- Each may include only from itself and those before it.
local ORDER = {
  "include", "core", "math", "collide", "camera", "motion", "mods", "sandbox", "script", "frame", "api",
  "sim", "score", "viewer", "cli", "bindings",
}

-- These are a game like any other, and see the library through its public headers alone, but for what is SHARED.
local HOSTS = { sim = true, score = true, viewer = true, cli = true, bindings = true }
local SHARED = { include = true, core = true, math = true }

local PUBLIC_SYSTEM_HEADERS = { ["stdbool.h"] = true, ["stddef.h"] = true, ["stdint.h"] = true }
local LUA_HEADERS = { ["lua.h"] = true, ["lua.hpp"] = true, ["lauxlib.h"] = true, ["lualib.h"] = true }

local rank = {}
for index, folder in ipairs(ORDER) do
  rank[folder] = index
end

-- Why a file in `folder` may not include `header`, or nil.
local function fault_in(folder, header, quoted)
  local first, name = header:match "^[^/]*", header:match "[^/]*$"
  local target = first == "mooncam" and "include" or rank[first] and first
  if header:find("..", 1, true) or header:find "^%./" then
    return "name a header by its folder, not by a relative path"
  elseif LUA_HEADERS[name] and folder ~= "script" and folder ~= "sandbox" then
    return "only sandbox/ and script/ may include Lua"
  elseif header:find "^SDL" and folder ~= "viewer" then
    return "only viewer/ may include SDL"
  elseif not target then
    if folder == "include" and (quoted or not PUBLIC_SYSTEM_HEADERS[header]) then
      return "a public header may include only public headers and C's basic types"
    end
  elseif rank[target] > rank[folder] then
    return ("%s/ comes after %s/"):format(target, folder)
  elseif HOSTS[folder] and not HOSTS[target] and not SHARED[target] then
    return folder .. "/ may use only the library's public headers, core/ and math/"
  elseif folder == "sandbox" and target ~= "sandbox" and not SHARED[target] then
    return "sandbox/ knows nothing of cameras, and may use only core/ and math/"
  end
end

local faults = 0

local function report(path, line, message)
  io.stderr:write(("%s:%d: %s\n"):format(path, line, message))
  faults = faults + 1
end

-- Where each type is defined, and each place that names one as `struct NAME`.
local defined, mentions = {}, {}

local function note_types(path, folder, number, line)
  local name = line:match "^} (%u%w*);" or line:match "^struct (%u%w*) {" or line:match "^typedef [^(]* (%u%w*);"
  name = not line:find "^typedef struct %w+ %w+;" and name or nil
  local first = defined[name]
  if first and first.path ~= path then
    report(path, number, ("the type %s is also defined in %s"):format(name, first.path))
  elseif name then
    defined[name] = { path = path, folder = folder }
  end
  for mentioned in line:gmatch "%f[%w]struct (%u%w*)" do
    mentions[#mentions + 1] = { path = path, folder = folder, number = number, name = mentioned }
  end
end

local function check_file(path)
  local folder = path:match ".*runtime/([^/]+)/"
  if not rank[folder] then
    return report(path, 1, "this folder has no place in the order; add it to spec/tools/includes.lua")
  end
  local number = 0
  for line in io.lines(path) do
    number = number + 1
    note_types(path, folder, number, line)
    local opening, header = line:match '^%s*#%s*include%s*(["<])([^">]+)'
    local fault = header and fault_in(folder, header, opening == '"')
    if fault then
      report(path, number, ("%s: %s"):format(header, fault))
    end
  end
end

for _, path in ipairs(arg) do
  check_file(path)
end
for _, mention in ipairs(mentions) do
  local owner = defined[mention.name] and defined[mention.name].folder
  if owner and rank[owner] > rank[mention.folder] then
    report(mention.path, mention.number, ("struct %s: %s/ comes after %s/"):format(mention.name, owner, mention.folder))
  end
end
os.exit(faults == 0, true)
