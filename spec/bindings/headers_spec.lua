local kit = require "embed.kit"
local layouts = require "compatibility.layouts"
local support = require "support"

local include = support.root .. "/runtime/include"
local read_interface = dofile(support.root .. "/runtime/bindings/headers.lua")

describe("The bindings' reading of the headers", function()
  local api, compiled = read_interface(include, 8), layouts.of(include)

  it("has every struct, laid out as the compiler does", function()
    for name, fields in pairs(compiled.structs) do
      local offsets = {}
      for _, field in ipairs(api.structs[name].fields) do
        local outer = field.name:match "^[^.]+"
        offsets[outer] = offsets[outer] or field.offset
      end
      assert.equal(fields.size, api.structs[name].size, name)
      for _, field in ipairs(fields) do
        assert.equal(field.offset, offsets[field.name], name .. "." .. field.name)
      end
    end
  end)

  it("has every constant's value", function()
    local values = {}
    for _, list in ipairs { { values = api.constants }, table.unpack(api.enums) } do
      for _, constant in ipairs(list.values) do
        values[constant.name] = not constant.name:find "^MCAM_VERSION" and tostring(constant.value) or nil
      end
    end
    assert.same(compiled.constants, values)
  end)

  it("has every call that the library exports", function()
    local names = {}
    for index, call in ipairs(api.calls) do
      names[index] = call.name
    end
    table.sort(names)
    assert.same(kit.exports(support.build .. "/libmooncam.so"), names)
  end)

  it("has the members of a union at one place, and pointers of another size", function()
    local places = {}
    for _, field in ipairs(read_interface(include, 4).structs.mcam_value.fields) do
      places[field.name] = field.offset
    end
    assert.same({ 8, 16, 16, 20 }, { places.key, places["as.number"], places["as.table.entries"],
      places["as.table.count"] })
  end)
end)
