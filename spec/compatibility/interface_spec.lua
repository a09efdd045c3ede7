-- include-1.0/ holds the headers of version 1.0, and host-1.0.c a program written against them. Never edit either.
local kit = require "embed.kit"
local layouts = require "compatibility.layouts"
local support = require "support"

local FOLDER = support.root .. "/spec/compatibility"

local function count(map)
  local total = 0
  for _ in pairs(map) do
    total = total + 1
  end
  return total
end

local function can_grow(struct)
  return struct[1].name == "size"
end

describe("The C interface", function()
  local released, present

  lazy_setup(function()
    released, present = layouts.of(FOLDER .. "/include-1.0"), layouts.of(support.root .. "/runtime/include")
  end)

  it("keeps each field of version 1.0 in its place", function()
    assert.at_least(40, count(released.structs))
    for name, old in pairs(released.structs) do
      local new = assert(present.structs[name], name)
      for index, field in ipairs(old) do
        assert.same(field, new[index], name)
      end
      assert(can_grow(old) or (#new == #old and new.size == old.size), name .. " has no `size`, so it cannot grow")
    end
  end)

  it("puts no new field where a program of version 1.0 has padding", function()
    for name, old in pairs(released.structs) do
      for _, field in ipairs { table.unpack(present.structs[name], #old + 1) } do
        assert(field.name:find "^reserved" or field.offset >= old.size, name .. "." .. field.name)
      end
    end
  end)

  it("ends no struct that can grow in padding, so that any new field changes its size", function()
    local padded = {}
    for name, struct in pairs(present.structs) do
      local padding = struct.size - struct[#struct].offset - struct[#struct].size
      padded[name] = can_grow(struct) and padding > 0 and padding or nil
    end
    assert.same({}, padded)
  end)

  it("keeps the value of each constant of version 1.0", function()
    assert.at_least(60, count(released.constants))
    for name, value in pairs(released.constants) do
      assert.equal(value, present.constants[name], name)
    end
  end)

  it("declares and exports each call of version 1.0 as it was", function()
    local exported = {}
    for _, name in ipairs(kit.exports(support.build .. "/libmooncam.so.1")) do
      exported[name] = true
    end
    assert.at_least(90, count(released.calls))
    for name, declaration in pairs(released.calls) do
      assert.equal(declaration, present.calls[name])
      assert.is_true(exported[name], name)
    end
  end)

  it("serves a program built on the headers of version 1.0, whatever is in its structs' padding", function()
    local program = support.file "host"
    kit.must {
      "gcc", "-std=c99", "-Wall", "-Wextra", "-Werror", "-I" .. FOLDER .. "/include-1.0", FOLDER .. "/host-1.0.c",
      "-L" .. support.build, "-l:libmooncam.so.1", "-Wl,-rpath," .. support.build, "-Wl,--allow-shlib-undefined",
      "-o", program,
    }
    local printed = kit.must({ program }, { env = { LD_PRELOAD = os.getenv "MOONCAM_SANITIZER" } })
    local function numbers(line)
      local list = {}
      for word in assert(printed:match(line .. ": ([^\n]*)"), printed):gmatch "%S+" do
        list[#list + 1] = tonumber(word)
      end
      return list
    end
    -- The wall is at z = 2, and the arm's sphere has the lens's reach as its radius.
    assert.near_vector({ 0, 1.7, 2 - 0.139 }, numbers "eye", 0.002)
    assert.same({ 1, 43 }, numbers "aim")
    assert.same({ 1 }, numbers "shaken")
    assert.near_vector({ 0, 0, -1 }, numbers "surface", 1e-4)
    assert.same({ 50.5 }, numbers "fov")
  end)
end)
