-- Short ways to try a few lines of a script.
local Rig = require "support.rig"

local kit = {}

-- The whole of a file whose definition holds `body`, which starts on line 3.
function kit.script(kind, body)
  return ('local mooncam = require "mooncam"\nreturn mooncam.%s {\n%s\n}\n'):format(kind, body)
end

-- A mode or a rule whose update is `code`, which starts on line 3. `more` is the rest of its definition.
function kit.mode(code, more)
  return kit.script("mode", ("update = function(self, cam, frame) %s\nend, %s"):format(code, more or ""))
end

function kit.rule(code, more)
  return kit.script("rule", ("update = function(self, director, frame) %s\nend, %s"):format(code, more or ""))
end

-- A rig whose default mode, "trial", runs `code`.
function kit.trial(code, options)
  options = options or {}
  options.mode, options.files = "trial", options.files or {}
  options.files["modes/trial.lua"] = kit.mode(code, options.more)
  return Rig(options)
end

-- The last frame's events of one type.
function kit.events(rig, type)
  local found = {}
  for _, event in ipairs(rig:events()) do
    found[#found + 1] = event.type == type and event or nil
  end
  return found
end

-- What an expression comes to inside a mode. `prepare(rig)` may set the scene first.
function kit.value(expression, prepare)
  local rig <close> = kit.trial(("mooncam.emit('value', { value = %s })"):format(expression))
  if prepare then
    prepare(rig)
  end
  rig:step(0)
  return kit.events(rig, "value")[1].value
end

-- The one error that these files give in a first frame, with its path from the mod's folder on.
function kit.error(files, mode)
  local rig <close> = Rig { files = files, mode = mode, allow_errors = true }
  rig:step(0)
  local errors = kit.events(rig, "script_error")
  assert(#errors == 1, ("there were %d errors"):format(#errors))
  return (errors[1].message:gsub("^.-/example/", ""))
end

return kit
