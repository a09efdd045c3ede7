local models = require "model.models"
local support = require "support"

-- Outlines as x and z in turn. Triangles that all face one way and add up to the area cover it exactly.
local outlines = {
  dart = { 0, 0, 2, 4, 4, 0, 2, 1 },
  ["an L, with a corner on a diagonal"] = { 0, 0, 0, 20, 10, 20, 10, 10, 20, 10, 20, 0 },
  ["a comb"] = { 0, 0, 0, 3, 1, 3, 1, 1, 2, 1, 2, 3, 3, 3, 3, 1, 4, 1, 4, 3, 5, 3, 5, 0 },
  ["straight and repeated corners"] = { 0, 0, 0, 1, 0, 2, 1, 2, 1, 1, 1, 1, 2, 1, 2, 0, 1, 0 },
  ["a hole"] = { 0, 0, 0, 3, 3, 3, 3, 0, 0, 0, 1, 1, 2, 1, 2, 2, 1, 2, 1, 1 },
  ["two holes"] = { 0, 0, 0, 3, 5, 3, 4, 2, 3, 2, 3, 1, 4, 1, 4, 2, 5, 3, 5, 0, 0, 0, 1, 1, 2, 1, 2, 2, 1, 2, 1, 1 },
}

local function area_of(points)
  local area = 0
  for index, a in ipairs(points) do
    local b = points[index % #points + 1]
    area = area + (a[3] * b[1] - a[1] * b[3]) / 2
  end
  return area
end

-- The outline from each of its corners, wound both ways.
local function faces_of(outline)
  local faces, count = {}, #outline // 2
  for start = 1, count do
    for direction = -1, 1, 2 do
      local points = {}
      for step = 1, count do
        local corner = (start + direction * step) % count
        points[step] = { outline[2 * corner + 1], 0, outline[2 * corner + 2] }
      end
      faces[#faces + 1] = points
    end
  end
  return faces
end

local function as_obj(faces)
  local lines = {}
  for _, points in ipairs(faces) do
    local face = "f"
    for index, point in ipairs(points) do
      lines[#lines + 1] = "v " .. table.concat(point, " ")
      face = face .. " " .. index - #points - 1
    end
    lines[#lines + 1] = face
  end
  return support.file("a.obj", table.concat(lines, "\n") .. "\n")
end

local function as_fbx(faces)
  local objects, links = { models.fbx_model(1, "faces", "Mesh") }, { { 1, 0 } }
  for index, points in ipairs(faces) do
    objects[index + 1], links[index + 1] = models.fbx_geometry(index + 1, points), { index + 1, 1 }
  end
  return models.fbx(table.concat(objects), links)
end

local function assert_keeps(outline, write)
  local faces = faces_of(outline)
  local each_way = math.abs(area_of(faces[1])) * #faces / 2
  assert.near_vector({ each_way, each_way }, models.areas(models.load(write(faces))), 1e-6, table.concat(outline, " "))
end

describe("a face", function()
  for name, outline in pairs(outlines) do
    it("keeps its shape from any corner, in OBJ and FBX: " .. name, function()
      assert_keeps(outline, as_obj)
      assert_keeps(outline, as_fbx)
    end)
  end

  it("keeps the shape of any skyline on a grid, where many corners line up", function()
    local random = support.random(17)
    for _ = 1, 40 do
      local outline = {}
      for side = 1, -1, -2 do
        for step = 0, 5 do
          for _ = 1, math.floor(random(1, 2.3)) do
            outline[#outline + 1] = side == 1 and step or 5 - step
            outline[#outline + 1] = side * math.floor(random(1, 4))
          end
        end
      end
      assert_keeps(outline, as_obj)
    end
  end)

  it("is split along the diagonals that takes were recorded on when it is convex", function()
    local function split(points)
      return models.load(as_obj { points }).meshes[1].parts[1].indices
    end
    assert.same({ 0, 1, 2, 0, 2, 3 }, split { { 0, 0, 0 }, { 0, 1, 4 }, { 4, 0, 4 }, { 4, 1, 0 } })
    local pentagon = { { 0, 0, 0 }, { 0, 1, 4 }, { 2, 0, 6 }, { 4, 0, 4 }, { 4, 1, 0 } }
    assert.same({ 4, 0, 1, 2, 4, 1, 4, 2, 3 }, split(pentagon))
  end)
end)
