-- Vectors as lists of three numbers, in doubles.
local vector = {}

function vector.add(a, b)
  return { a[1] + b[1], a[2] + b[2], a[3] + b[3] }
end

function vector.sub(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

function vector.scale(a, factor)
  return { a[1] * factor, a[2] * factor, a[3] * factor }
end

-- from + direction * amount
function vector.along(from, direction, amount)
  return { from[1] + direction[1] * amount, from[2] + direction[2] * amount, from[3] + direction[3] * amount }
end

function vector.mix(a, b, amount)
  return vector.along(a, vector.sub(b, a), amount)
end

function vector.dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

function vector.cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

function vector.length(a)
  return math.sqrt(vector.dot(a, a))
end

function vector.distance(a, b)
  local x, y, z = a[1] - b[1], a[2] - b[2], a[3] - b[3]
  return math.sqrt(x * x + y * y + z * z)
end

function vector.unit(a)
  return vector.scale(a, 1 / vector.length(a))
end

local function turn(u, v, degrees)
  if not degrees or degrees == 0 then
    return u, v
  end
  local radians = math.rad(degrees)
  local cosine, sine = math.cos(radians), math.sin(radians)
  return u * cosine - v * sine, u * sine + v * cosine
end

-- Turns `a` by Ry(yaw) Rx(pitch) Rz(roll), given as { yaw, pitch, roll } in degrees.
function vector.rotate(a, angles)
  local x, y, z = a[1], a[2], a[3]
  x, y = turn(x, y, angles[3])
  y, z = turn(y, z, angles[2])
  z, x = turn(z, x, angles[1])
  return { x, y, z }
end

-- Where a point falls on screen, from -1 to 1, and its depth. `lens` has fov, aspect and perhaps orthographic.
function vector.project(point, eye, angles, lens)
  local to = vector.sub(point, eye)
  local function along(axis)
    return vector.dot(to, vector.rotate(axis, angles))
  end
  local depth = along { 0, 0, -1 }
  local high = (lens.orthographic or 0) > 0 and lens.orthographic / 2 or depth * math.tan(math.rad(lens.fov / 2))
  return along { 1, 0, 0 } / (high * lens.aspect), along { 0, 1, 0 } / high, depth
end

-- The turn from one angle to another the short way, in degrees.
function vector.turn_between(from, to)
  return (to - from + 180) % 360 - 180
end

return vector
