-- What a save keeps of a tuning.lua that was written by hand.
local Rig = require "support.rig"
local api = require "native.api"
local kit = require "mods.kit"
local support = require "support"

local PARAMS = "params = { a = 1, b = 2, c = 3, at = mooncam.vec3(0, 0, 0) }"
local DEFAULT = {}

-- The file's text after tuning these params and saving. DEFAULT puts one back.
local function saved(text, changes)
  local mode = kit.mode(60, nil, PARAMS)
  local rig <close> = Rig { files = { ["modes/m.lua"] = mode, ["modes/n.lua"] = mode, ["tuning.lua"] = text } }
  for name, value in pairs(changes) do
    rig:tune_param(name, value ~= DEFAULT and value or nil)
  end
  rig:save_tuning "example"
  return support.read(rig.mod .. "/tuning.lua")
end

local function value_of(text)
  local mooncam = { vec3 = function(...) return { ... } end }
  return assert(load(text, "tuning", "t", { require = function() return mooncam end }))()
end

describe("saving tuning", function()
  local HAND_WRITTEN = [==[
-- For the boss fight.
return {
    m = { -- the main mode
        --[[ b first, as it matters most ]]
        b = { value = 0x10,   default = 2 }, -- "quoted }"

        a = { value = 5, default = 1 } -- no comma
    };
}
-- The end.
]==]

  local function replaced(old, new)
    local from, to = HAND_WRITTEN:find(old, 1, true)
    return HAND_WRITTEN:sub(1, from - 1) .. new .. HAND_WRITTEN:sub(to + 1)
  end

  it("changes a value and nothing else", function()
    assert.equal(HAND_WRITTEN, saved(HAND_WRITTEN, {}))
    assert.equal(replaced("value = 5", "value = 7.5"), saved(HAND_WRITTEN, { ["m.a"] = 7.5 }))
  end)

  it("adds a param below the others, at their indent and with the file's line ends", function()
    local added = "}, -- no comma\n        c = {\n          value = 9,\n          default = 3,\n        },\n"
    local expected = replaced("} -- no comma\n", added)
    assert.equal(expected, saved(HAND_WRITTEN, { ["m.c"] = 9 }))
    assert.equal(expected:gsub("\n", "\r\n"), saved(HAND_WRITTEN:gsub("\n", "\r\n"), { ["m.c"] = 9 }))
  end)

  it("keeps the comment of a param that it removes", function()
    local expected = replaced("a = { value = 5, default = 1 } -- no", "-- no")
    assert.equal(expected, saved(HAND_WRITTEN, { ["m.a"] = DEFAULT }))
  end)

  it("takes a removed param's lines with it", function()
    assert.equal(saved(nil, { ["m.b"] = 6 }), saved(saved(nil, { ["m.a"] = 5, ["m.b"] = 6 }), { ["m.a"] = DEFAULT }))
  end)

  it("keeps a table on one line", function()
    local expected = "return { m = { a = { value = 5 }, b = { value = 6, default = 2 } } }"
    assert.equal(expected, saved("return { m = { a = { value = 5 } } }", { ["m.b"] = 6 }))
  end)

  it("requires what a first vec3 needs, below the heading", function()
    local text = saved(HAND_WRITTEN, { ["m.at"] = api.vector(1, 2, 3) })
    assert.matches('^%-%- For the boss fight.\nlocal mooncam = require "mooncam"\n\nreturn {\n    m', text)
    assert.same({ 1, 2, 3 }, value_of(text).m.at.value)
  end)

  it("replaces a computed result, and leaves the code above it", function()
    local text = saved("local t = { m = { a = 5 } } -- mine\nreturn t\n", {})
    local result = "return {\n  m = {\n    a = {\n      value = 5,\n    },\n  },\n}\n"
    assert.equal("local t = { m = { a = 5 } } -- mine\n" .. result, text)
  end)

  it("writes a file whose keys are computed afresh, below its comments", function()
    local text = saved("-- one\nlocal k = 'm' -- two\nreturn { [k] = { a = 5 } } --[[ three ]]", { ["m.b"] = 6 })
    assert.matches("^%-%- one\n%-%- two\n%-%-%[%[ three %]%]\nreturn {\n", text)
    assert.same({ m = { a = { value = 5 }, b = { value = 6, default = 2 } } }, value_of(text))
  end)

  it("keeps every comment in order and writes the right values, wherever the comments stand", function()
    local random = support.random(15)
    local plain = 'return { m = { a = { value = 5 , default = 1 } ; [ "b" ] = 3 + 3 } , n = { c = { value = 4 } , } }'
    for _ = 1, 40 do
      local comments, changes = {}, {}
      local text = plain:gsub(" ", function()
        local kind = random()
        if kind > 0.3 then
          return kind > 0.8 and "\n  " or " "
        end
        comments[#comments + 1] = ("<%d},>"):format(#comments)
        return (kind < 0.15 and " --%s\n" or " --[[%s]] "):format(comments[#comments])
      end)
      for _, name in ipairs { "m.a", "m.b", "m.c", "n.a", "n.c" } do
        local kind = random()
        changes[name] = kind < 0.3 and DEFAULT or kind < 0.6 and 20 or nil
      end
      local result, found = saved(text, changes), {}
      for comment in result:gmatch "<.->" do
        found[#found + 1] = comment
      end
      assert.same(comments, found, result)
      assert.equal("return", result:sub(1, 6), "it was written afresh")
      assert.same(value_of(saved("local t = " .. plain:sub(8) .. " return t", changes)), value_of(result), result)
    end
  end)
end)
