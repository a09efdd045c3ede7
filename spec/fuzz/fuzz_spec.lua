local support = require "support"

local function replay(harness, paths)
  local words = { support.build .. "/fuzz_" .. harness, table.unpack(paths) }
  local result = support.run(words, { env = { TMPDIR = support.folder(), MOONCAM_FUZZ_LOG = "1" } })
  assert.equal(0, result.status, result.stderr)
  return result
end

local function inputs(folder)
  local paths = support.list(support.root .. "/spec/fuzz/" .. folder)
  for index, name in ipairs(paths) do
    paths[index] = ("%s/spec/fuzz/%s/%s"):format(support.root, folder, name)
  end
  assert(#paths > 0)
  return paths
end

describe("a damaged JPEG", function()
  it("is refused when a Huffman table has too many codes", function()
    local good = support.read(support.root .. "/spec/fuzz/seeds/image/progressive.jpg")
    local tables = assert(good:find "\xFF\xC4")
    local overfull = good:sub(1, tables + 4) .. ("\xFF"):rep(16) .. good:sub(tables + 21)
    assert.contains("refused", replay("image", { support.file("overfull.jpg", overfull) }).stdout)
  end)

  it("is read alike whatever new memory holds, when it has no Huffman tables", function()
    local good = support.read(support.root .. "/spec/fuzz/seeds/image/baseline.jpg")
    local path = support.file("bare.jpg", (good:gsub("\xFF\xC4", "\xFF\xFE"))) -- each becomes a comment
    local usual = replay("image", { path }).stdout
    for _, byte in ipairs { 1, 65, 128, 254 } do
      local result = support.run({ support.build .. "/fuzz_image", path }, { env = { MALLOC_PERTURB_ = byte } })
      assert.equal(usual, result.stdout, result.stderr)
    end
  end)
end)

for _, harness in ipairs { "take", "level", "manifest", "tuning", "bindings", "mesh", "zip", "capture", "image" } do
  describe("the fuzzing harness `" .. harness .. "`", function()
    it("accepts each of its seeds, with no call in them refused", function()
      for _, seed in ipairs(inputs("seeds/" .. harness)) do
        local result = replay(harness, { seed })
        assert.equal("accepted " .. seed .. "\n", result.stdout, result.stderr)
        assert.is_nil(result.stderr:match "[^\n]*calls%.lua[^\n]*")
      end
    end)

    it("refuses nonsense", function()
      assert.contains("refused", replay(harness, { support.file("nonsense", "define mode guard 7") }).stdout)
    end)

    it("has a dictionary of its input's names", function()
      local names = { take = "teleport", level = "hinge", manifest = "depends", tuning = "fov", bindings = "lag_turn" }
      names.mesh, names.zip, names.capture, names.image = "byteStride", "modes", "remove_body", "tRNS"
      assert.contains(names[harness], support.run({ "lua5.4", "spec/fuzz/dictionary.lua", harness }).stdout)
    end)
  end)
end
