-- What a folder of public headers declares, as the compiler lays it out.
local kit = require "embed.kit"
local support = require "support"

local layouts = {}

local function read_headers(include)
  local texts = {}
  for _, name in ipairs(support.list(include .. "/mooncam", "%.h$")) do
    texts[#texts + 1] = support.read(include .. "/mooncam/" .. name)
  end
  return (table.concat(texts):gsub("/%*.-%*/", ""))
end

-- A union or a struct inside another counts as one field.
local function fields_of(body)
  local names = {}
  for declaration in body:sub(2, -2):gsub("%b{}", ""):gmatch "[^;]*%w[^;]*" do
    local callback = declaration:match "%(%*([%w_]+)%)"
    for part in (callback or declaration):gsub("%b[]", ""):gmatch "[^,]+" do
      names[#names + 1] = part:match "([%w_]+)%s*$"
    end
  end
  return names
end

local function program_for(text)
  local lines = { "#include <mooncam/mooncam.h>", "#include <stdio.h>", "int main(void) {" }
  local function add(format, ...)
    lines[#lines + 1] = format:format(...)
  end
  for name, body in text:gmatch "typedef struct ([%w_]+) (%b{})" do
    add('printf("struct %s %%zu\\n", sizeof(%s));', name, name)
    for _, field in ipairs(fields_of(body)) do
      local place = ("offsetof(%s, %s), sizeof(((%s *)0)->%s)"):format(name, field, name, field)
      add('printf("field %s %%zu %%zu\\n", %s);', field, place)
    end
  end
  local constants = {}
  for body in text:gmatch "typedef enum [%w_]+ (%b{})" do
    constants[#constants + 1] = body
  end
  for name in text:gmatch "#define (MCAM_[%w_]+) [%d(]" do
    constants[#constants + 1] = not name:find "^MCAM_VERSION" and name or nil
  end
  for name in table.concat(constants, " "):gmatch "MCAM_[%w_]+" do
    add('printf("constant %s %%lld\\n", (long long)%s);', name, name)
  end
  return table.concat(lines, "\n") .. "\n}\n"
end

-- Gives `structs` by name, each a list of { name, offset, size } with its own `size`; `constants` by name; and `calls`,
-- the declaration of each by its name.
function layouts.of(include)
  local text = read_headers(include)
  local source = support.file("layouts.c", program_for(text))
  kit.must { "gcc", "-I" .. include, source, "-o", source .. ".out" }
  local found, struct = { structs = {}, constants = {}, calls = {} }, nil
  for what, name, first, second in kit.must({ source .. ".out" }):gmatch "(%a+) (%S+) (%S+) ?(%d*)\n" do
    if what == "struct" then
      struct = { size = tonumber(first) }
      found.structs[name] = struct
    elseif what == "field" then
      struct[#struct + 1] = { name = name, offset = tonumber(first), size = tonumber(second) }
    else
      found.constants[name] = first
    end
  end
  for declaration in text:gmatch "\nMCAM_API (.-);" do
    found.calls[declaration:match "(mcam_[%w_]+)%("] = declaration:gsub("%s+", " ")
  end
  for name in text:gmatch "\nMCAM_GROWABLE%(([%w_]+)%)" do
    found.calls["mcam_init_" .. name] = name
  end
  return found
end

return layouts
