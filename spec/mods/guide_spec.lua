-- The examples of docs/mods.md. Each starts with a comment that gives its path.
local support = require "support"

describe("the modding guide's examples", function()
  local guide = support.read(support.root .. "/docs/mods.md")

  it("make two mods that pass the check and zoom from 60 degrees to a third of that", function()
    local files = {}
    for text in guide:gmatch "```lua\n(.-)```" do
      files[assert(text:match "^%-%- (%S+)\n")] = text
    end
    local folder = support.folder(files)
    for _, words in ipairs { { "check", "lenses" }, { "check", "scope", "--mod", "lenses" } } do
      local result = support.mooncam(words, { cwd = folder })
      assert.equal(0, result.status, result.stderr)
    end
    local take = { duration = 3, { t = 0.5, press = "scope" } }
    local frames = support.trace(take, { "--mod", "scope", "--mod", "lenses" }, { cwd = folder })
    assert.near(60, frames[1].fov, 0.01)
    assert.near(20, frames[#frames].fov, 0.01)
  end)

  it("start, play, check and pack a mod", function()
    local folder = support.folder()
    local env = { XDG_DATA_HOME = folder, DISPLAY = false, WAYLAND_DISPLAY = false }
    for line in guide:match("```sh\n(.-)```"):gmatch "mooncam ([^\n]+)" do
      local words = {}
      for word in (line .. (line:find "^play" and " --screenshot shot.png --at 0" or "")):gmatch "%S+" do
        words[#words + 1] = word
      end
      local result = support.mooncam(words, { cwd = folder, env = env })
      assert.equal(0, result.status, result.stderr)
    end
    assert.same({ "drone", "drone.zip", "shot.png" }, support.list(folder))
  end)
end)
