-- The helpers that most specs use, in one table. setup.lua adds `skip(reason)`, which ends a spec as skipped.
local support = { vector = require "support.vector" }

for _, part in ipairs { "paths", "files", "process", "formats" } do
  for name, value in pairs(require("support." .. part)) do
    support[name] = value
  end
end

local function levels_folder()
  local folder = os.getenv "MOONCAM_LEVELS"
  if not folder or folder == "" then
    support.skip "skipped: MOONCAM_LEVELS names no folder of large levels"
  end
  return folder
end

-- These three skip the running spec when there are no large levels, so call them inside `it`.

function support.shared_level(name)
  return levels_folder() .. "/" .. name
end

function support.shared_walk(name)
  return ("%s/../walks/%s.jsonl"):format(levels_folder(), name)
end

-- The paths of the walks whose names match `pattern`, or of all.
function support.shared_walks(pattern)
  local walks = {}
  for _, file in ipairs(support.list(levels_folder() .. "/../walks", "%.jsonl$")) do
    if file:find(pattern or "") then
      walks[#walks + 1] = support.shared_walk(file:match "^(.*)%.")
    end
  end
  assert(#walks > 0, "no walk matches")
  return walks
end

-- A stream of its own for a property test: random() is in [0, 1), and random(low, high) in [low, high).
function support.random(seed)
  local state = seed
  return function(low, high)
    state = state + 0x9e3779b97f4a7c15 -- SplitMix64
    local bits = (state ~ state >> 30) * 0xbf58476d1ce4e5b9
    bits = (bits ~ bits >> 27) * 0x94d049bb133111eb
    local fraction = ((bits ~ bits >> 31) >> 11) / 2 ^ 53
    return low and low + (high - low) * fraction or fraction
  end
end

-- True under `spec/run --long`.
support.long = os.getenv "MOONCAM_LONG" ~= nil

-- `count` of a list's items, drawn by a seed, which is any text. With --long, all of them.
function support.sample(items, count, seed)
  local left, drawn, hash = { table.unpack(items) }, {}, 0
  if support.long then
    return left
  end
  for index = 1, #seed do
    hash = hash * 131 + seed:byte(index)
  end
  local random = support.random(hash)
  for index = 1, math.min(count, #items) do
    drawn[index] = table.remove(left, 1 + math.floor(random(0, #left)))
  end
  return drawn
end

return support
