-- Holds the answers of queries to the brute-force reference. Each call raises when an answer is wrong.
local assert = require "luassert"
local reference = require "native.collide_reference"
local vector = require "support.vector"

local judge = {}

local MILLIMETRE = 0.001

-- luassert is too slow to call for every property of every query.
local function expect(holds, problem, ...)
  if not holds then
    assert.same(problem, { ... })
  end
end

local function moved(shape, move, fraction)
  return { centre = vector.along(shape.centre, move, fraction), half_axis = shape.half_axis, radius = shape.radius }
end

-- How deep the shape gets on its move, which may be nil. A gap is negative, down to -1 cm.
function judge.deepest(solid, shape, move)
  return math.max(-0.01, table.unpack(reference.depths(solid, shape, move, -0.01)))
end

-- Within a millimetre of the axis' nearest point to `point` lies the point `distance` along the normal.
local function is_normal_to_axis(shape, point, normal, distance)
  local offset, half = vector.sub(vector.along(point, normal, distance), shape.centre), shape.half_axis or { 0, 0, 0 }
  local along = math.max(-1, math.min(1, vector.dot(offset, half) / math.max(vector.dot(half, half), 1e-30)))
  return vector.distance(offset, vector.scale(half, along)) <= MILLIMETRE
end

local function expect_on_surface(scene, answer)
  local depth = judge.deepest(scene:solid_of(answer.body), { centre = answer.point })
  expect(math.abs(depth) <= MILLIMETRE, "a point on the body that is named", answer, depth)
  expect(math.abs(vector.length(answer.normal) - 1) < 1e-5, "a unit normal", answer)
end

local function judge_clear_start(scene, solid, shape, move, hit)
  local fraction = hit.hit and hit.fraction or math.huge
  local earliest = reference.first(solid, shape, move, MILLIMETRE)
  local latest = reference.first(solid, shape, move, -math.min(MILLIMETRE, shape.radius / 2))
  local rounding = 1e-6
  expect(fraction >= earliest - rounding, "no stop over 1 mm from a surface", shape, move, hit, earliest)
  expect(fraction <= latest + rounding, "no way over 1 mm into a surface", shape, move, hit, latest)
  if hit.hit then
    expect_on_surface(scene, hit)
    local stopped = moved(shape, move, fraction)
    expect(is_normal_to_axis(stopped, hit.point, hit.normal, shape.radius), "a normal to the shape", shape, move, hit)
    expect(vector.dot(hit.normal, move) < 0, "a normal against the move", shape, move, hit)
  end
end

local function judge_start_in_overlap(solid, shape, move, hit, depth)
  local travel = vector.scale(move, hit.fraction)
  local deepest = judge.deepest(solid, shape, travel)
  expect(deepest <= math.max(depth, 0) + MILLIMETRE, "no deeper than at the start", shape, move, hit, depth, deepest)
  if hit.hit then
    local last = judge.deepest(solid, moved(shape, move, hit.fraction))
    expect(last >= -MILLIMETRE, "a stop at a surface", shape, move, hit, last)
    expect(vector.dot(hit.normal, move) < 0, "a normal against the move", shape, move, hit)
  end
end

-- Gives "hit" or "miss", or "overlap" for a start in one.
function judge.sweep(scene, solid, shape, move, hit)
  expect(hit.fraction >= 0 and hit.fraction <= 1 and (hit.hit or hit.fraction == 1), "a fraction in range", hit)
  local depth = judge.deepest(solid, shape)
  if depth > -MILLIMETRE then
    judge_start_in_overlap(solid, shape, move, hit, depth)
    return "overlap"
  end
  judge_clear_start(scene, solid, shape, move, hit)
  return hit.hit and "hit" or "miss"
end

function judge.contacts(scene, solid, shape, contacts)
  local depths = reference.depths(solid, shape, nil, -MILLIMETRE)
  table.sort(depths, function(a, b)
    return a > b
  end)
  expect(#contacts <= #depths, "no contact with what is clear", shape, contacts, depths)
  expect((depths[#contacts + 1] or 0) <= MILLIMETRE, "every contact", shape, contacts, depths)
  -- An axis that pierces a triangle has farther to go than its radius, which is all that the reference knows.
  local pierced = #reference.depths(solid, shape, nil, shape.radius - 1e-6) > 0
  for index, contact in ipairs(contacts) do
    expect_on_surface(scene, contact)
    expect(index == 1 or contact.depth <= contacts[index - 1].depth, "the deepest first", contacts)
    local excess = contact.depth - depths[index]
    expect(excess >= -MILLIMETRE and (pierced or excess <= MILLIMETRE), "the depth", shape, contact, depths[index])
    local faces_axis = is_normal_to_axis(shape, contact.point, contact.normal, shape.radius - contact.depth)
    expect(pierced or faces_axis, "a normal toward the axis", shape, contact)
  end
end

function judge.depenetration(solid, shape, move, clear)
  local before, after = judge.deepest(solid, shape), judge.deepest(solid, moved(shape, move, 1))
  expect(before > -MILLIMETRE or (clear and vector.length(move) == 0), "no move when clear", shape, move)
  expect(not clear or after <= MILLIMETRE, "clear when it says so", shape, move, after)
  expect(clear or after > -MILLIMETRE, "in overlap when it says so", shape, move, after)
  local centre = { centre = shape.centre }
  if judge.deepest(solid, centre) < -MILLIMETRE then
    expect(reference.first(solid, centre, move, 0) > 1, "no surface crossed by the centre", shape, move)
  end
end

return judge
