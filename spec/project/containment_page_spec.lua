local support = require "support"

-- Lua 5.4's own names, from its manual, and those that only builds with 5.3's leftovers have.
local NAMES = [[
  assert collectgarbage coroutine debug dofile error getmetatable io ipairs load loadfile next os package pairs pcall
  print rawequal rawget rawlen rawset require select setmetatable tonumber tostring type warn xpcall
  string.byte string.char string.dump string.find string.format string.gmatch string.gsub string.len string.lower
  string.match string.pack string.packsize string.rep string.reverse string.sub string.unpack string.upper
  table.concat table.insert table.move table.pack table.remove table.sort table.unpack
  utf8.char utf8.charpattern utf8.codepoint utf8.codes utf8.len utf8.offset
  math.abs math.acos math.asin math.atan math.ceil math.cos math.deg math.exp math.floor math.fmod math.huge math.log
  math.max math.maxinteger math.min math.mininteger math.modf math.pi math.rad math.random math.randomseed math.sin
  math.sqrt math.tan math.tointeger math.type math.ult
  math.atan2 math.cosh math.frexp math.ldexp math.log10 math.pow math.sinh math.tanh
]]

describe("the page on containment", function()
  it("lists as absent exactly those of Lua's names that a script lacks", function()
    local listed = {}
    for cell in support.read(support.root .. "/docs/containment.md"):gmatch "\n| ([^|\n]+) | absent |" do
      for name in cell:gmatch "`(.-)`" do
        listed[name] = true
      end
    end
    local probes = NAMES:gsub("%S+", 'probe("%0", function() return %0 end)')
    local script = ([[
      local function probe(name, read)
        local ok, value = pcall(read)
        if not ok or value == nil then print("lacks " .. name) end
      end
      %s
      return require("mooncam").rule {}]]):format(probes)
    local mod = support.file("probe.lua", script)
    local result = support.mooncam { "run", support.take { duration = 0.1 }, "--mod", mod }
    assert.equal(0, result.status, result.stderr)
    local lacking = {}
    for name in result.stderr:gmatch "lacks (%S+)" do
      lacking[name] = true
    end
    assert.same(lacking, listed)
  end)
end)
