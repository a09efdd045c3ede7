-- mooncam/three and mooncam/vite, from the packed file installed outside the checkout.
local embed = require "embed.kit"
local json = require "dkjson"
local support = require "support"

local here = support.root .. "/spec/bindings/three"
local game

local function run_tests(file)
  embed.skip_when_sanitized()
  if not game then
    local folder = support.folder()
    embed.must({ "spec/tools/packages", "browser" }, { timeout = 900 })
    embed.must({ here .. "/install", folder }, { timeout = 1200 })
    game = folder
  end
  embed.must { "cp", here .. "/" .. file, game }
  local result = support.run({ "env", "MOONCAM_ROOT=" .. support.root, "node", "--test-reporter=tap", file },
    { cwd = game, timeout = 400 })
  assert.equal(0, result.status, result.stdout .. result.stderr)
  assert.matches("# pass [1-9]", result.stdout)
end

describe("mooncam/three", function()
  it("keeps walls, markers and the camera in step with a scene", function()
    run_tests "scene.test.js"
  end)

  it("plays the sample and the manual's examples in Chromium, under Vite", function()
    run_tests "browser.test.js"
  end)

  it("races camera-controls, and scores what each camera showed", function()
    embed.skip_when_sanitized()
    -- The subject passes 1.5 m in front of a wall's end, which cuts across an arm of 3 m.
    local folder = support.folder {
      ["wall.obj"] = "v 0 0 1.5\nv 9 0 1.5\nv 9 4 1.5\nv 0 4 1.5\nf 1 2 3 4\n"
        .. "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 5 6 7 8\n",
      ["walk.jsonl"] = '{"mooncam_take":1,"duration":4,"level":"wall.obj"}\n'
        .. '{"t":0,"at":[-4,0,0],"look":[0,0]}\n{"t":4,"at":[4,0,0],"look":[5,-5]}\n',
    }
    local result = support.run({
      "env", "MOONCAM=" .. support.build .. "/mooncam", support.root .. "/spec/bench/run", "--three", "--quick",
      "--json", folder .. "/walk.jsonl",
    }, { timeout = 1200 })
    assert.equal(0, result.status, result.stderr)
    local rows = {}
    for line in result.stdout:gmatch "[^\n]+" do
      local row = assert(json.decode(line))
      assert.is_true(row.frame_us["wall.obj"] > 0)
      rows[row.camera] = row
    end
    assert.is_table(rows["camera-controls"])
    assert.near(1.5, rows["camera-controls, BVH, no lag"].score.worst_pop_m, 0.15)
    assert.equal(0, rows.follow.score.clipped)
    assert.near((3 + 1.5) / 2, rows.follow.score.mean_distance, 0.4)
  end)
end)
