-- Small mods for specs. A mode shows which version of it runs by its fov.
local support = require "support"
local system = require "system"

-- The mode that runs when nothing asks for another.
local kit = { DEFAULT_MODE = "follow" }

-- A script of a kind, with its fields as Lua source. They start on line 2.
function kit.script(kind, fields, prelude)
  return ('local mooncam = require "mooncam" %s\nreturn mooncam.%s { %s }\n'):format(prelude or "", kind, fields)
end

-- A mode that stands 4 m behind the pivot with this fov, which may be an expression. `first` runs on line 3.
function kit.mode(fov, first, fields, prelude)
  local update = "update = function(self, cam, frame)\n%s\n"
    .. "cam:place(frame.subject.pivot) cam:turn(0, 0) cam:boom(0, 0, 4) cam:lens(%s) end, %s"
  return kit.script("mode", update:format(first or "", fov, fields or ""), prelude)
end

function kit.rule(body, fields, prelude)
  local update = "update = function(self, director, frame)\n%s\nend, %s"
  return kit.script("rule", update:format(body, fields or ""), prelude)
end

-- A mod that is only a manifest.
function kit.manifest(name, fields)
  fields = fields or {}
  fields.name = name
  return support.mod({ ["mod.lua"] = fields }, name)
end

-- The names of the loaded mods in order, and every mod's info by name.
function kit.order(rig)
  local names, by_name = {}, {}
  for _, mod in ipairs(rig:mods()) do
    names[#names + 1] = mod.loaded and mod.name or nil
    by_name[mod.name] = by_name[mod.name] or mod
  end
  return names, by_name
end

function kit.find_script(rig, mod, name)
  for _, script in ipairs(rig:scripts()) do
    if script.mod == mod and script.name == name then
      return script
    end
  end
end

-- Plays frames on the real clock until `condition` holds, and gives the events that came on the way.
function kit.play_until(rig, what, condition)
  local events, deadline = {}, system.monotime() + 20
  repeat
    assert(system.monotime() < deadline, "gave up waiting until " .. what)
    system.sleep(0.005)
    rig:step(1 / 60)
    for _, event in ipairs(rig:events()) do
      events[#events + 1] = event
      events[event.type] = event
    end
  until condition(events)
  return events
end

function kit.play_for(rig, seconds)
  local ending = system.monotime() + seconds
  return kit.play_until(rig, "the time is up", function()
    return system.monotime() > ending
  end)
end

function kit.play_until_fov(rig, fov)
  return kit.play_until(rig, "the fov is " .. fov, function()
    return math.abs(rig.view.fov - fov) < 1e-3
  end)
end

function kit.play_until_error(rig)
  return kit.play_until(rig, "a script fails", function(events)
    return events.script_error
  end).script_error.message
end

local function crc32(text)
  local crc = 0xFFFFFFFF
  for index = 1, #text do
    crc = crc ~ text:byte(index)
    for _ = 1, 8 do
      crc = crc >> 1 ~ (crc & 1) * 0xEDB88320
    end
  end
  return crc ~ 0xFFFFFFFF
end

-- The bytes of a zip that stores each { name, text } just as it is given. `size`, `crc`, `flags` and `mode` in an entry
-- replace what its records would say.
function kit.zip(entries)
  local records, directory, offset = {}, {}, 0
  for index, entry in ipairs(entries) do
    local name, text = entry[1], entry[2] or ""
    local crc, size = entry.crc or crc32(text), entry.size or #text
    local shared = ("<I2I2I2I4I4I4I4I2I2"):pack(20, entry.flags or 0, 0, 0x210000, crc, #text, size, #name, 0)
    local place = ("<I2I2I2I4I4"):pack(0, 0, 0, (entry.mode or tonumber("100644", 8)) << 16, offset)
    records[index] = "PK\3\4" .. shared .. name .. text
    directory[index] = "PK\1\2\20\3" .. shared .. place .. name
    offset = offset + #records[index]
  end
  local listing = table.concat(directory)
  local ending = "PK\5\6" .. ("<I2I2I2I2I4I4I2"):pack(0, 0, #entries, #entries, #listing, offset, 0)
  return table.concat(records) .. listing .. ending
end

function kit.utf16(text)
  return "\xFF\xFE" .. text:gsub(".", "%0\0")
end

return kit
