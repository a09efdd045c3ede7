local support = require "support"

local function pages()
  local found = { "README.md" }
  for _, name in ipairs(support.list(support.root .. "/docs", "%.md$")) do
    found[#found + 1] = "docs/" .. name
  end
  return found
end

local function has_heading(text, anchor)
  for heading in ("\n" .. text):gmatch "\n#+ ([^\n]+)" do
    if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then
      return true
    end
  end
  return false
end

describe("the manual", function()
  local readme = support.read(support.root .. "/README.md")

  it("has no link to a page, picture or heading that is not there", function()
    for _, page in ipairs(pages()) do
      local text = support.read(support.root .. "/" .. page):gsub("```.-```", ""):gsub("`.-`", "")
      for target, anchor in text:gmatch "%]%(([^)#:]*)#?([^):]*)%)" do
        local path = support.root .. "/" .. (target == "" and page or (page:match "^.*/" or "") .. target)
        assert(support.exists(path), page .. " links to " .. target)
        assert(anchor == "" or has_heading(support.read(path), anchor), page .. " links to #" .. anchor)
      end
    end
  end)

  it("has every page in the README's table", function()
    for index, page in ipairs(pages()) do
      assert(index == 1 or readme:match("## Manual.*"):find("(" .. page .. ")", 1, true), page)
    end
  end)

  it("names only flags that a command's help offers, which for audit has no --level", function()
    local offered, any = {}, {}
    for command in support.mooncam({ "--help" }).stdout:gmatch "\n  (%l+)" do
      offered[command] = {}
      for flag in support.mooncam({ command, "--help" }).stdout:gmatch "\n  (%-%-[%l-]+)" do
        offered[command][flag], any[flag] = true, true
      end
    end
    assert.is_nil(offered.audit["--level"])
    for _, page in ipairs(pages()) do
      local text = support.read(support.root .. "/" .. page)
      for command, rest in text:gmatch "mooncam (%l+)([^\n`|&]*)" do
        for flag in (offered[command] and rest or ""):gmatch " (%-%-[%l-]+)" do
          assert(offered[command][flag], ("%s names %s %s"):format(page, command, flag))
        end
      end
      -- A flag by itself is the command's, unless the page is about other programs too.
      local has_others = text:find "spec/" or text:find "cmake"
      for flag in (has_others and "" or text):gmatch "`(%-%-[%l-]+)" do
        assert(any[flag], page .. " names " .. flag)
      end
    end
  end)

  it("opens with a mode that spins", function()
    local mod = support.file("spin.lua", readme:match "```lua\n(.-)```")
    local last = table.remove((support.trace({ duration = 2 }, { "--mod", mod, "--mode", "spin" })))
    assert.near_vector({ 40, -15, 0 }, last.rot, 1e-3)
    assert.near(4, support.vector.distance({ 0, 1.7, 0 }, last.eye), 1e-4)
  end)
end)
