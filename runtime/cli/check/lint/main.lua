-- What `mooncam check` learns from a mod's source. lint.c runs this in a sandbox.
local parse = require "parser"
local wrong_names = require "names"

---@class lint.Script
---@field path string
---@field kind string
---@field is_usable boolean? it has loaded
---@field name string MOD:NAME
---@field key string as in SCRIPT.PARAM
---@field extends string?
---@field params string[]

---@class lint.File
---@field path string
---@field text string
---@field is_checked boolean it is the checked mod's own
---@field ran boolean[] by line
---@field tree lint.Tree
---@field script lint.Script? nil for a library

---@alias lint.Input { files: lint.File[], scripts: lint.Script[], definitions: string[] }

local lint = {}

-- The files that `is_wanted`, parsed. A script that does not load has been reported, and its params are not known.
local function parse_files(input, is_wanted)
  local scripts, files = {}, {}
  for _, script in ipairs(input.scripts) do
    scripts[script.path] = script
  end
  for _, file in ipairs(input.files) do
    file.script = scripts[file.path]
    if is_wanted(file) and (not file.script or file.script.is_usable) then
      file.tree, files[#files + 1] = parse(file.text), file
    end
  end
  return files
end

---@param input lint.Input
---@return lint.Finding[]
function lint.wrong_names(input)
  input.files = parse_files(input, function(file)
    return file.is_checked or not file.script
  end)
  return wrong_names(input)
end

local function has_run(first, last, ran)
  for line = first, last do
    if ran[line] then
      return true
    end
  end
  return false
end

-- Statements that did not run are one range until a line that did comes between them.
local function idle_ranges(file)
  local ranges = {}
  for _, statement in ipairs(file.tree.statements) do
    local last = ranges[#ranges]
    if last and not has_run(last.last, statement.last, file.ran) then
      last.last = math.max(last.last, statement.last)
    elseif not has_run(statement.first, statement.last, file.ran) then
      ranges[#ranges + 1] = statement
    end
  end
  return ranges
end

---A line of text for each checked file with code that never ran.
---@param input lint.Input
---@return string[]
function lint.idle_lines(input)
  local report = {}
  local files = parse_files(input, function(file)
    return file.is_checked
  end)
  for _, file in ipairs(files) do
    local ranges, parts = idle_ranges(file), {}
    for index, range in ipairs(ranges) do
      parts[index] = range.first == range.last and tostring(range.first) or range.first .. "-" .. range.last
    end
    if #parts > 0 then
      local noun = (#parts > 1 or ranges[1].first < ranges[1].last) and "lines" or "line"
      report[#report + 1] = ("%s: %s %s never ran"):format(file.path, noun, table.concat(parts, ", "))
    end
  end
  table.sort(report)
  return report
end

return lint
