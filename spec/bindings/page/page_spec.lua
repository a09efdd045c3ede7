local desktop = require "viewer.desktop"
local support = require "support"

local function succeeds(result)
  assert(result.status == 0, result.stdout .. result.stderr)
  return result
end

describe("the released page", function()
  local page, downloads

  local function passes(name)
    local env = { MOONCAM_PAGE = page, MOONCAM_DOWNLOADS = downloads, MOONCAM_COMMAND = support.command }
    succeeds(support.run({ "node", "--test", ("spec/bindings/page/%s.test.mjs"):format(name) }, {
      cwd = support.root,
      env = env,
      timeout = 900,
    }))
  end

  setup(function()
    page = support.folder {}
    downloads = support.folder { ["still.jsonl"] = '{"mooncam_take":1,"duration":1}\n{"t":0,"at":[0,0,0]}\n' }
    succeeds(support.run({ support.root .. "/spec/tools/packages", "browser" }, { timeout = 900 }))
    succeeds(support.run({ support.root .. "/runtime/package/release", "web", page }, { timeout = 1800 }))
  end)

  it("is four files, with the notices of what they hold", function()
    assert.same({ "index.html", "licences.txt", "page.css", "page.js" }, support.list(page))
    for _, name in ipairs { "lua", "cglm", "three", "@codemirror/view", "@lezer/highlight", "fflate" } do
      assert.truthy(support.read(page .. "/licences.txt"):find("==== " .. name, 1, true), name)
    end
  end)

  it("draws the game in Chromium", function()
    passes "drawing"
  end)

  it("can be played, in the garden or a level of one's own", function()
    passes "playing"
  end)

  it("edits, keeps and shares scripts, and downloads a mod that `mooncam play` opens", function()
    passes "editing"
    local run = { "play", "--mod", "my_cameras.zip", "--mode", "my_camera", "--screenshot", "a.png", "--size", "64x64" }
    local played = support.mooncam(run, { cwd = downloads, env = desktop.environment() })
    assert.equal("", succeeds(played).stderr)
  end)
end)
