-- A mod's text must not reach a terminal as commands to it.
local Rig = require "support.rig"
local kit = require "mods.kit"
local support = require "support"

local function printed(literal)
  local rig <close> = Rig { files = { ["scripts/lib/loud.lua"] = ("print(%s)"):format(literal) } }
  return rig:log():match "loud%.lua:1: (.*)\n$"
end

describe("a control character", function()
  it("is spelt out when printed, whether it is C0, DEL or C1", function()
    for code = 1, 0x9F do
      if (code < 0x20 or code >= 0x7F) and code ~= 9 and code ~= 10 then
        local spelt = ("\\x%02X"):format(code)
        assert.equal(spelt .. " " .. spelt, printed(([["\x%02X \u{%X}"]]):format(code, code)))
      end
    end
  end)

  it("is not seen in tabs, new lines or any alphabet", function()
    local text = "a\tb\nÀ\u{A0}ß ě 日本語 😀 \\x"
    assert.equal(text, printed(("%q"):format(text)))
  end)

  it("is never cut in half at the end of a long message", function()
    for padding = 0, 3 do
      assert.matches("^x*\\x1B.*\\x1B%.%.%.$", printed(("('x'):rep(%d) .. ('\\27'):rep(600)"):format(padding)))
    end
  end)

  for what, files in pairs {
    ["an error"] = { ["scripts/rules/bad.lua"] = kit.rule [[error "\27[2J"]] },
    ["a syntax error"] = { ["scripts/rules/bad.lua"] = "return 1 '\27[2J'" },
    ["a file's name"] = { ["scripts/rules/\27[2J.lua"] = "error 'bad'" },
    ["a version"] = { ["mod.lua"] = [[return { depends = { "other >= \27[2J" } }]] },
    ["a tuned name"] = { ["tuning.lua"] = [[return { ["\27[2J"] = { fov = 1 } }]] },
  } do
    it("is spelt out in " .. what, function()
      local rig <close> = Rig { files = files, allow_errors = true }
      rig:step(0)
      local texts = { rig:log(), rig:mods()[2].error }
      for _, event in ipairs(rig:events()) do
        texts[#texts + 1] = event.message
      end
      assert.contains("\\x1B[2J", texts[1])
      assert.not_contains("\27", table.concat(texts))
    end)
  end

  it("is spelt out in the name of the zip that pack makes", function()
    local mod = support.mod { ["mod.lua"] = [[return { name = "a\u{9B}b" }]] }
    local result = support.run({ support.command, "pack", mod }, { cwd = support.folder() })
    assert.contains("into a\\x9Bb.zip", result.stderr)
  end)

  it("is spelt out in the last error", function()
    local rig <close> = Rig()
    assert.contains("\\x1B[2J", select(2, rig.runtime:add_mod(support.folder() .. "/\27[2J")))
  end)
end)
