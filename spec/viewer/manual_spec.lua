local desktop = require "viewer.desktop"
local support = require "support"

local CAPTURE = support.root .. "/spec/compatibility/capture.jsonl"

-- What the commands take their reader to have made.
local USERS_FILES = {
  ["fault.jsonl"] = support.read(CAPTURE),
  ["fault.jsonl.meshes"] = support.read(CAPTURE .. ".meshes"),
  ["my_camera/modes/mine.lua"] = 'return require "mooncam".mode { extends = "follow" }',
}

describe("the manual's pages on the viewer", function()
  for _, page in ipairs { "viewer.md", "workbench.md", "watch.md" } do
    local text = support.read(support.root .. "/docs/" .. page)

    for line in text:gmatch "\nmooncam (play[^\n]*)" do
      it("show a command that draws a picture: " .. line, function()
        local words, folder = {}, support.folder(USERS_FILES)
        for word in line:gmatch "%S+" do
          words[#words + 1] = word:find "^samples/" and support.root .. "/" .. word or word
        end
        if not line:find "%-%-screenshot" then
          table.move({ "--screenshot", "picture.png", "--size", "320x180" }, 1, 4, #words + 1, words)
        end
        local result = support.mooncam(words, { cwd = folder, env = desktop.environment() })
        assert.equal(0, result.status, result.stderr)
        assert.equal(1, #support.list(folder, "%.png$"))
      end)
    end

    it("have their pictures: " .. page, function()
      for picture in text:gmatch "%]%((images/[^)]+)%)" do
        assert(support.exists(support.root .. "/docs/" .. picture), picture)
      end
    end)
  end
end)
