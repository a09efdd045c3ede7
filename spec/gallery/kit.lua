-- Playing the gallery's takes, and reading their traces.
local support = require "support"

local vector = support.vector
local kit = {}

-- The frames of samples/takes/NAME.jsonl, with the sample mod of that name if there is one.
function kit.play(name, ...)
  local mod = support.root .. "/samples/mods/" .. name
  local arguments = support.exists(mod) and { "--mod", mod, ... } or { ... }
  return (support.trace(("%s/samples/takes/%s.jsonl"):format(support.root, name), arguments))
end

function kit.at(frames, time)
  return frames[math.floor(time * 60 + 0.5) + 1]
end

-- Iterates over the frames from one time to another.
function kit.between(frames, from, to)
  local index, last = math.floor(from * 60 + 0.5), math.floor(to * 60 + 0.5) + 1
  assert(frames[last] and index < last)
  return function()
    index = index + 1
    return index <= last and frames[index] or nil, frames[index - 1]
  end
end

function kit.project(frame, point)
  return vector.project(point, frame.eye, frame.rot, frame)
end

function kit.chest(frame)
  return vector.add(frame.subject, { 0, 1.2, 0 })
end

-- `reach` is how far from the middle of the screen the point may be, where 1 is the edge.
function kit.assert_in_view(frame, point, reach)
  local x, y, depth = kit.project(frame, point)
  local message = ("at %.2f s it is at %.2f, %.2f on screen"):format(frame.t, x, y)
  assert(depth > 0 and math.abs(x) <= reach and math.abs(y) <= reach, message)
end

-- The eye from the feet, along the view's right, up and back.
function kit.offset(frame)
  local to, parts = vector.sub(frame.eye, frame.subject), {}
  for index, axis in ipairs { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } do
    parts[index] = vector.dot(to, vector.rotate(axis, frame.rot))
  end
  return parts
end

return kit
