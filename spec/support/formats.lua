-- Takes, levels and mods from Lua tables, and traces back into them.
local files = require "support.files"
local json = require "dkjson"
local process = require "support.process"

local formats = { null = json.null }

-- Plain data as Lua source, with keys in order.
function formats.to_lua(value)
  if type(value) == "string" then
    return ("%q"):format(value)
  elseif math.type(value) == "float" then
    return ("%.17g"):format(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local items, fields = {}, {}
  for key, item in pairs(value) do
    if math.type(key) == "integer" then
      items[key] = formats.to_lua(item)
    else
      fields[#fields + 1] = ("[%q] = %s"):format(key, formats.to_lua(item))
    end
  end
  table.sort(fields)
  return "{ " .. table.concat(table.move(fields, 1, #fields, #items + 1, items), ", ") .. " }"
end

-- One whole JSON value. A null is read as nil.
function formats.from_json(text)
  return require("native.json").decode(text)
end

function formats.from_json_lines(text)
  local values = {}
  for line in text:gmatch "[^\n]+" do
    values[#values + 1] = formats.from_json(line)
  end
  return values
end

-- Writes a level, and returns its path.
function formats.level(level)
  return files.file("level.lua", "return " .. formats.to_lua(level) .. "\n")
end

-- Writes a mod from a table of texts by path, and returns its folder. A table in place of a text is returned as data.
function formats.mod(contents, name)
  local folder = files.make_folder(files.folder() .. "/" .. (name or "example"))
  for path, content in pairs(contents) do
    files.write(folder .. "/" .. path, type(content) == "table" and "return " .. formats.to_lua(content) or content)
  end
  return folder
end

-- Writes a take, and returns its path. Named fields make the header, where `level` may be a level's table; items make
-- the lines: { duration = 2, { t = 0, move = { 0, 1 } } }
function formats.take(take)
  local header, lines = { mooncam_take = 1 }, {}
  for key, value in pairs(take) do
    if type(key) == "string" then
      header[key] = key == "level" and type(value) == "table" and formats.level(value) or value
    else
      lines[key] = json.encode(value, { keyorder = { "t" } }) .. "\n"
    end
  end
  return files.file("take.jsonl", json.encode(header, { keyorder = { "mooncam_take" } }) .. "\n" .. table.concat(lines))
end

-- Runs a take (a path or a table) with more arguments, and gives its frames and the command's result. The exit status
-- must be `options.status`, by default 0.
function formats.trace(take, arguments, options)
  local path = type(take) == "table" and formats.take(take) or take
  local result = process.mooncam({ "run", path, "--trace", "-", table.unpack(arguments or {}) }, options)
  local expected = options and options.status or 0
  if result.status ~= expected then
    error(("mooncam run ended with status %d, not %d\n%s"):format(result.status, expected, result.stderr), 2)
  end
  return formats.from_json_lines(result.stdout), result
end

-- The events of one type in a trace, each with its frame's `t`.
function formats.events(frames, type)
  local found = {}
  for _, frame in ipairs(frames) do
    for _, event in ipairs(frame.events) do
      if event.type == type then
        event.t = frame.t
        found[#found + 1] = event
      end
    end
  end
  return found
end

return formats
