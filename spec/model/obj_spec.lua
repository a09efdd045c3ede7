local models = require "model.models"
local support = require "support"

local TRIANGLE = "v 0 0 0\nv 0 0 2\nv 2 0 0\n"

local function load(text, materials)
  return models.load(support.folder { ["a.obj"] = text, ["a.mtl"] = materials, ["my wall.png"] = "" } .. "/a.obj")
end

describe("an OBJ", function()
  it("keeps a vertex however it is spelled", function()
    for _, line in ipairs {
      "v .5 2. -.25",
      "v +0.5 +2 -0.25",
      "v\t5e-1 2E0 -25e-2",
      "v 0.5 2 -0.25 1 0 0 1",
      "v 0.5 2 -0.25 0.1 0.2",
      "v 1 4 -0.5 2",
      "v 0.5 \\\r\n  2 -0.25# a note",
      "# from C:\\art\\\nv 0.50000000000000000000000 2 -0.25",
    } do
      local positions = load(line .. "\nv 0 0 0\nv 1 0 0\nf 1 2 3\n").meshes[1].parts[1].positions
      assert.same({ 0.5, 2, -0.25, 0, 0, 0, 1, 0, 0 }, positions, line)
    end
  end)

  it("keeps a face however it is spelled", function()
    for _, line in ipairs { "f +1 02 003", "f 1/ 2/ 3/", "f 1/0/0 2/9/9 3//", "f 1 \\\n2 \\\n3", "f -3 2 -1 #" } do
      assert.same({ 2, 0 }, models.areas(load(TRIANGLE .. line .. "\n")), line)
    end
    assert.same({ 2, 0 }, models.areas(load("f 1 2 3\n" .. TRIANGLE)))
  end)

  it("has a node for each object or group, with lines as well as faces", function()
    local model = load(TRIANGLE .. "o wall #1\ng wall #1_stone\nf 1 2 3\ng unused\ng rail\nl 1 2 3\n")
    assert.same({ 3, "wall #1", "rail" }, { #model.nodes, model.nodes[2].name, model.nodes[3].name })
    assert.same({ 0, 1, 1, 2 }, model.meshes[2].parts[1].lines)
  end)

  it("may have 40,000 objects", function()
    local lines = { TRIANGLE }
    for index = 1, 40000 do
      lines[#lines + 1] = ("o rock%d\nf 1 2 3\n"):format(index)
    end
    local model = load(table.concat(lines))
    assert.same({ 40000, "rock40000" }, { #model.meshes, model.nodes[40001].name })
  end)

  it("has uvs from the top left, normals and vertex colours", function()
    local text = "v 0 0 0 1 0 0\nv 0 0 2\nv 2 0 0 0 128 255\nvt 0.25 0\nvt 1 1\nvn 0 5 0\nf 1/1/1 2/2/1 3/-1/-1\n"
    local part = load(text).meshes[1].parts[1]
    assert.same({ 0.25, 1, 1, 0, 1, 0 }, part.uvs)
    assert.same({ 0, 1, 0, 0, 1, 0, 0, 1, 0 }, part.normals)
    assert.same({ 255, 0, 0, 255, 255, 255, 255, 255, 0, 128, 255, 255 }, part.colours)
  end)

  it("has its library's colours, opacity and textures, even after it was renamed", function()
    local model = load(
      TRIANGLE .. "vt 1 0\nusemtl old wall\nf 1/1 2/1 3/1\nusemtl glass\nf 1 2 3\nusemtl gone\nf 1 2 3\nmtllib b.mtl\n",
      "\xEF\xBB\xBFnewmtl glass\r\n Kd 1 0.5 0\r\nKe 1\r\nd 0.25\r\n"
        .. "newmtl old wall\nKd 0 0 0\nmap_Kd -s 2 2 1 -clamp on -o 0.5 C:\\art\\My Wall.png\nmap_d my wall.png\n"
    )
    local parts, glass, wall = model.meshes[1].parts, table.unpack(model.materials)
    assert.same({ 1, 0, -1 }, { parts[1].material, parts[2].material, parts[3].material })
    assert.near_vector({ 1, 0.214, 0, 0.25 }, glass.colour, 1e-3)
    assert.same({ "blend", { 1, 1, 1 } }, { glass.alpha, glass.emission })
    assert.same({ "cut_out", { 1, 1, 1, 1 }, { 1, 1 } }, { wall.alpha, wall.colour, wall.colour_texture.wrap })
    assert.is_true(support.exists(model.images[wall.colour_texture.image + 1].path))
    assert.equal(2.5, parts[1].uvs[1])
  end)
end)
