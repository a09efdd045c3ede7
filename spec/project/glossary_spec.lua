local known_names = require "project.names"
local support = require "support"

local glossary = support.read(support.root .. "/docs/glossary.md")

describe("the glossary", function()
  it("names only calls, fields, scripts, params and commands that exist", function()
    local names, unknown, count = known_names(), {}, 0
    for name in glossary:gmatch "`(.-)`" do
      count = count + 1
      unknown[#unknown + 1] = not names[name] and name or nil
    end
    assert.same({}, unknown)
    assert.at_least(50, count)
  end)

  it("defines each of the project's own words", function()
    local words = "subject pivot eye look mode stage arm rule layer shake chooser montage guard fact take trace mod"
    for word in words:gmatch "%l+" do
      assert.contains("\n- **" .. word .. "**: ", glossary:match "## Our words(.-)\n## ")
    end
  end)

  for word, name in pairs {
    ["field of view"] = "cam:lens",
    ["dead zone"] = "cam:compose",
    occlusion = "cam:glide",
    spline = "cam:ride",
    dolly = "cam:ride",
    impulse = "director:shake",
    damping = "cam:lag",
  } do
    it(("leads from '%s' to %s"):format(word, name), function()
      assert.contains("`" .. name .. "`", glossary:match("\n|[^|\n]*" .. word .. "[^|\n]*|([^|\n]*)"))
    end)
  end
end)
