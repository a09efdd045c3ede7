local support = require "support"

local vector = support.vector

local function metrics_of(command, ...)
  local result = support.mooncam { command, "--json", ... }
  assert.equal(0, result.status, result.stderr)
  return support.from_json(result.stdout)
end

local function assert_refused(words, message)
  local result = support.mooncam(words, { cwd = support.folder() })
  assert.equal(2, result.status)
  assert.contains(message, result.stderr)
  assert.equal("", result.stdout)
end

describe("mooncam score", function()
  local POSTS = support.root .. "/samples/takes/posts.jsonl"
  local LIFT = support.root .. "/samples/takes/lift.jsonl"

  it("gives modes side by side the metrics that each has alone", function()
    local both = metrics_of("score", POSTS, LIFT, "--mode", "chase", "--mode", "odyssey")
    assert.same({
      chase = metrics_of("score", POSTS, LIFT, "--mode", "chase"),
      odyssey = metrics_of("score", POSTS, LIFT, "--mode", "odyssey"),
    }, both)
    assert.are_not.same(both.chase, both.odyssey)
  end)

  it("scores a take the same after another in its level", function()
    assert.same(metrics_of("score", POSTS, LIFT), metrics_of("score", LIFT, POSTS))
  end)

  it("prints a table with a column for each mode, and the worst moments", function()
    local take = support.take { duration = 1 }
    local text = support.mooncam({ "score", take, "--mode", "spring_arm", "--mode", "first_person" }).stdout
    assert.matches("^1 take, 1.0 s at 60 fps\n\n +spring_arm +first_person\nclipped +0 +0\n", text)
    assert.matches("\nmean_distance +3.00 +0.00\n", text)
    assert.matches("\nworst moments of first_person %(1 of 1%)\n  offscreen for 1.00 s +at +0.00 s of /", text)
  end)

  it("exits with 1 when a limit is broken, and says which", function()
    local function run(...)
      return support.mooncam { "score", support.take { duration = 1 }, "--mode", "spring_arm", ... }
    end
    assert.equal(0, run("--max", "mean_distance=3", "--min", "mean_distance=3", "--max", "clipped=0").status)
    local over, under = run("--max", "mean_distance=2.5"), run("--min", "mean_distance=4")
    assert.same({ 1, "spring_arm: mean_distance is 3, over the limit of 2.5\n" }, { over.status, over.stderr })
    assert.same({ 1, "spring_arm: mean_distance is 3, under the limit of 4\n" }, { under.status, under.stderr })
  end)

  it("takes a limit on every metric", function()
    local metrics = metrics_of("score", POSTS)
    local words = { "score", POSTS }
    for key, value in pairs(metrics) do
      table.move({ "--min", ("%s=%.6f"):format(key, value + 1) }, 1, 2, #words + 1, words)
    end
    local result = support.mooncam(words)
    assert.equal(1, result.status)
    for key in pairs(metrics) do
      assert.contains(": " .. key .. " is ", result.stderr)
    end
  end)

  it("exits with 1 when a script fails, and still gives the metrics", function()
    local mod = support.file("broken.lua", 'return require("mooncam").mode { update = function() error "no" end }')
    local take = support.take { duration = 1 }
    local result = support.mooncam { "score", take, "--json", "--mod", mod, "--mode", "broken" }
    assert.equal(1, result.status)
    assert.contains("broken.lua:1: no", result.stderr)
    assert.equal(0, support.from_json(result.stdout).clipped)
  end)

  it("scores a take of one frame, and one from standard input", function()
    local result = support.mooncam({ "score", "-", "--json" }, { stdin = '{"mooncam_take":1,"duration":0}\n' })
    assert.equal(0, support.from_json(result.stdout).pops_per_min)
  end)

  it("refuses bad usage before it does any work", function()
    assert_refused({ "score" }, "TAKE... is missing")
    assert_refused({ "score", POSTS, "gone.jsonl" }, "gone.jsonl")
    assert_refused({ "score", POSTS, "--max", "pop_per_min=1" }, "did you mean 'pops_per_min'?")
    for _, limit in ipairs { "clipped", "clipped=", "clipped=nan", "clipped=-1", "clipped=0,5" } do
      assert_refused({ "score", POSTS, "--max", limit }, "expected FIGURE=N")
    end
    assert_refused({ "score", POSTS, "--worst", "1.5" }, "expected a whole number")
    assert_refused({ "score", POSTS, "--mode", "aim", "--mode", "odysey" }, "did you mean 'odyssey'?")
    assert_refused({ "score", POSTS, "--mode", "aim", "--mode", "aim" }, "given twice")
    assert_refused({ "score", POSTS, "--report", LIFT }, "ends in .html")
    assert_refused({ "score", POSTS, "--report", "no/such/page.html" }, "no/such/page.html")
  end)

  it("shows progress on long work, and leaves an earlier report as it was when interrupted #posix", function()
    local before = "<!DOCTYPE html>\n<title>Camera score</title>"
    local folder = support.folder { ["page.html"] = before }
    local take = support.take { duration = 86400 }
    local page = folder .. "/page.html"
    local job <close> = support.start { support.command, "score", take, "--fps", 1000, "--report", page }
    support.wait_until("there is progress", function()
      return job:output("stderr"):find "scoring take 1 of 1: %d+%% done"
    end)
    assert.equal(130, job:stop().status)
    assert.same({ "page.html" }, support.list(folder))
    assert.equal(before, support.read(folder .. "/page.html"))
  end)

  it("writes a report that needs no other file, in which names stay text #posix", function()
    local level = { spawn = { at = { 0, 0, 0 } }, solids = { { box = { 20, 1, 20 }, at = { 0, -0.5, 0 } } } }
    level.solids[2] = { box = { 0.3, 3, 0.3 }, at = { 0, 1.5, 1 } }
    local walk = { duration = 2, level = level, { t = 0, at = { -3, 0, 0 } }, { t = 2, at = { 3, 0, 0 } } }
    local take = support.file('<b onload="x">&%s.jsonl', support.read(support.take(walk)))
    local path = support.file "page.html"
    local metrics = metrics_of("score", take, "--mode", "spring_arm", "--report", path, "--max", "clipped=0")
    local page = support.read(path)
    assert.contains("&#60;b onload=&#34;x&#34;&#62;&#38;%s.jsonl", page)
    assert.is_nil(page:find "<b onload" or page:find "src=" or page:find 'href="[^#]' or page:find "url%(")
    assert.contains(('<td>worst_pop_m<td class="number">%.2f<'):format(metrics.worst_pop_m), page)
    assert.matches('class="wall" d="M%d', page)
    assert.matches('class="ranked m0".-<title>spring_arm: pop of', page)
    assert.equal(2, select(2, page:gsub("<polyline", "")))
  end)
end)

describe("mooncam audit", function()
  -- Two rooms of 8 by 8 m joined by a door, a post, stairs to a platform, and beyond the east wall a sealed yard.
  local ROOMS = {
    spawn = { at = { -4, 0, 0 } },
    solids = {
      { box = { 30, 1, 8 }, at = { 7, -0.5, 0 } },
      { box = { 30, 4, 0.2 }, at = { 7, 2, -4 } },
      { box = { 30, 4, 0.2 }, at = { 7, 2, 4 } },
      { box = { 0.2, 4, 8 }, at = { -8, 2, 0 } },
      { box = { 0.2, 4, 8 }, at = { 8, 2, 0 } },
      { box = { 0.2, 4, 3.2 }, at = { 0, 2, -2.4 } },
      { box = { 0.2, 4, 3.8 }, at = { 0, 2, 2.1 } },
      { box = { 0.4, 4, 0.4 }, at = { -5, 2, 2 } },
      { stairs = { 2, 1, 2 }, at = { 6.9, 0.5, -1 } },
      { box = { 2, 1, 2 }, at = { 6.9, 0.5, -3 } },
    },
  }

  local function audit(level, ...)
    local folder = support.folder()
    local path = type(level) == "table" and support.level(level) or level
    local result = support.mooncam { "audit", path, "--output", folder, "--mode", "spring_arm", ... }
    assert.equal(0, result.status, result.stderr)
    return folder, result
  end

  local function keys_of(folder)
    local keys = {}
    for _, name in ipairs(support.list(folder, "^walk")) do
      local lines = support.from_json_lines(support.read(folder .. "/" .. name))
      table.move(lines, 2, #lines, #keys + 1, keys)
    end
    return keys
  end

  local function share(keys, holds)
    local count = 0
    for index, key in ipairs(keys) do
      count = count + (holds(key, keys[index - 1]) and 1 or 0)
    end
    return count / #keys
  end

  it("walks all that can be reached and nothing else, hugging walls and looking about", function()
    local keys = keys_of((audit(ROOMS, "--keep-walks")))
    assert.equal(5 * 1201, #keys)
    local function share_at(holds)
      return share(keys, function(key)
        return holds(table.unpack(key.at))
      end)
    end
    assert.equal(1, share_at(function(x, y, z)
      return math.abs(x) < 7.71 and math.abs(z) < 3.71 and y > -0.01
    end))
    assert.at_least(0.2, share_at(function(x)
      return x > 0
    end), "through the door")
    assert.at_least(0.005, share_at(function(_, y)
      return y > 0.99
    end), "up the stairs")
    assert.at_least(0.15, share_at(function(x, _, z)
      return math.abs(x) > 7.5 or math.abs(z) > 3.5
    end), "within 0.1 m of touching an outer wall")
    assert.at_least(0.05, share(keys, function(key, last)
      return last and vector.dot(vector.sub(key.at, last.at), vector.rotate({ 0, 0, -1 }, { key.look[1] })) < -0.05
    end), "looking back")
  end)

  it("turns the look suddenly only when asked to", function()
    local function is_flick(key, last)
      return key.t > 0 and math.abs(vector.turn_between(last.look[1], key.look[1])) > 9.1
    end
    assert.equal(0, share(keys_of((audit(ROOMS, "--keep-walks", "--walks", 1))), is_flick))
    assert.at_least(0.01, share(keys_of((audit(ROOMS, "--keep-walks", "--walks", 1, "--flicks"))), is_flick))
  end)

  it("does not walk off the edge of the world", function()
    local island = { spawn = { at = { 0, 0, 0 } }, solids = { { box = { 12, 1, 3 }, at = { 0, -0.5, 0 }, yaw = 30 } } }
    assert.at_most(0.01, share(keys_of((audit(island, "--keep-walks"))), function(key)
      return key.at[2] < -0.35
    end))
  end)

  it("makes the same walks from the same seed, and others from another", function()
    local function walk(seed)
      return keys_of((audit(ROOMS, "--keep-walks", "--walks", 1, "--seed", seed)))
    end
    assert.same(walk(7), walk(7))
    assert.are_not.same(walk(7), walk(8))
  end)

  it("gives the metrics that its saved walks score", function()
    local folder, result = audit(ROOMS, "--keep-walks", "--walks", 2, "--json")
    local again = metrics_of("score", folder .. "/walk-001.jsonl", folder .. "/walk-002.jsonl", "--mode", "spring_arm")
    assert.same(again, support.from_json(result.stdout))
  end)

  it("saves each trouble spot as a take that shows the trouble again, even among doors and NPCs", function()
    local rooms, playground = support.level(ROOMS), support.root .. "/samples/levels/playground.lua"
    for _, words in ipairs { { rooms }, { playground }, { playground, "--rough" } } do
      local folder, result = audit(words[1], "--walks", 1, "--worst", 1000, words[2])
      local listed, short = 0, 0
      for name, trouble, time in result.stdout:gmatch "(spot%-%d+%.jsonl)  spring_arm: (%a+) [^\n]- at ([%d.]+) s" do
        local found = false
        for _, moment in ipairs(metrics_of("score", folder .. "/" .. name, "--worst", 1000).worst) do
          found = found or moment.trouble == trouble and math.abs(moment.t - tonumber(time)) < 0.26
        end
        assert.is_true(found, name)
        listed, short = listed + 1, short + (tonumber(time) <= 3 and 1 or 0)
      end
      assert.at_least(3, short)
      assert.equal(listed, #support.list(folder))
    end
  end)

  it("removes an earlier audit's spots, and nothing else", function()
    local folder = audit(ROOMS, "--walks", 1)
    support.write(folder .. "/notes.txt", "mine")
    local field = { spawn = { at = { 0, 0, 0 } }, solids = { { box = { 20, 1, 20 }, at = { 0, -0.5, 0 } } } }
    local _, result = audit(field, "--output", folder, "--set", "spring_arm.length=2", "--set", "spring_arm.lag=0,0,0",
      "--set", "spring_arm.turn_lag=0", "--walks", 1)
    assert.contains("no trouble spots", result.stdout)
    assert.same({ "notes.txt" }, support.list(folder))
  end)

  describe("with --rough", function()
    local function trace(path, ...)
      local result = support.mooncam { "run", path, "--trace", "-", ... }
      assert.equal(0, result.status, result.stderr)
      return support.from_json_lines(result.stdout)
    end

    it("plays through the physics, with every kind of move, all over the level", function()
      local folder, result = audit(ROOMS, "--rough", "--keep-walks", "--walks", 6)
      local frames = {}
      for _, name in ipairs(support.list(folder, "^walk")) do
        local walked = trace(folder .. "/" .. name, "--mode", "spring_arm", "--fps", 10)
        table.move(walked, 1, #walked, #frames + 1, frames)
      end
      local pressed = {}
      for _, line in ipairs(keys_of(folder)) do
        assert.is_nil(line.at)
        pressed[line.press or ""] = true
      end
      for _, action in ipairs { "jump", "sprint", "crouch", "aim", "climb" } do
        assert.is_true(pressed[action], action)
      end
      local function assert_share(least, what, holds)
        assert.at_least(least, share(frames, function(frame, last)
          return not frame.cut and holds(frame, last)
        end), what)
      end
      local function speed_to_right(frame, last)
        return 10 * vector.dot(vector.sub(frame.subject, last.subject), vector.rotate({ 1, 0, 0 }, { frame.look[1] }))
      end
      local function turn(frame, last)
        return 10 * math.abs(vector.turn_between(last.look[1], frame.look[1]))
      end
      assert.equal(6 * 601, #frames)
      assert.at_least(90, tonumber(result.stderr:match "passed through (%d+)%%"))
      assert_share(0.05, "in the air", function(frame) return frame.motion == "fall" end)
      assert_share(0.005, "climbing", function(frame) return frame.motion == "climb" end)
      assert_share(0.2, "through the door", function(frame) return frame.subject[1] > 0 end)
      assert_share(0.005, "looking steeply", function(frame) return math.abs(frame.look[2]) > 45 end)
      assert_share(0.03, "strafing", function(...) return math.abs(speed_to_right(...)) > 3 end)
      assert_share(0.003, "flicking", function(...) return turn(...) > 400 end)
      assert_share(0.3, "with the look still", function(...) return turn(...) == 0 end)
      assert_share(0.005, "backed into a corner", function(frame)
        local x, _, z = table.unpack(frame.subject)
        local back = vector.rotate({ 0, 0, 1 }, { frame.look[1] })
        local to_wall = math.abs(x) > 4 and x or -x
        return math.abs(math.abs(x) - 4) > 3.5 and math.abs(z) > 3.5 and back[1] * to_wall > 0 and back[3] * z > 0
      end)
    end)

    it("makes a walk that does not depend on the camera, and replays alike at any frame rate", function()
      local folder, result = audit(ROOMS, "--rough", "--keep-walks", "--walks", 1, "--json")
      local path = folder .. "/walk-001.jsonl"
      local function keys_with(...)
        return keys_of((audit(ROOMS, "--rough", "--keep-walks", "--walks", 1, ...)))
      end
      assert.same(keys_of(folder), keys_with("--set", "spring_arm.length=1"))
      assert.are_not.same(keys_of(folder), keys_with("--seed", 2))
      assert.same(support.from_json(result.stdout), metrics_of("score", path, "--mode", "spring_arm"))
      local slow, fast = trace(path, "--fps", 2, "--mode", "third_person"), trace(path, "--fps", 50, "--mode", "follow")
      assert.equal(121, #slow)
      for index, frame in ipairs(slow) do
        assert.same(frame.subject, fast[25 * (index - 1) + 1].subject)
      end
    end)

    it("leaves a tower by its ledge, and respawns when it cannot get back", function()
      local tower = { box = { 5, 5, 5 }, at = { 0, 2.5, 0 }, tags = { "no_climb" } }
      local ground = { box = { 200, 1, 200 }, at = { 0, -0.5, 0 } }
      local level = { spawn = { at = { 0, 5, 0 } }, solids = { tower, ground } }
      local folder = audit(level, "--rough", "--keep-walks", "--walks", 1)
      local falls, respawns = 0, 0
      for _, frame in ipairs(trace(folder .. "/walk-001.jsonl", "--fps", 2)) do
        for _, event in ipairs(frame.events or {}) do
          falls = falls + (event.type == "landed" and event.speed > 12 and 1 or 0)
          respawns = respawns + (event.type == "respawned" and 1 or 0)
        end
      end
      assert.at_least(2, falls)
      assert.at_least(2, respawns)
    end)
  end)

  it("refuses what it cannot walk or save", function()
    local level = support.level(ROOMS)
    assert_refused({ "audit", "gone.obj" }, "gone.obj")
    assert_refused({ "audit", level, "--walks", 0 }, "expected a whole number from 1")
    assert_refused({ "audit", level, "--level", level }, "no --level")
    assert_refused({ "audit", level, "--keep-walks", "--output", level .. "/under" }, "cannot make this folder")
    local result = support.mooncam { "audit", level, "--walks", 1, "--output", support.folder() .. "/absent/spots" }
    assert.equal(2, result.status)
    assert.contains("absent/spots: cannot make this folder", result.stderr)
    assert.is_nil(result.stderr:find "the bot passed")
    local pole = { spawn = { at = { 0, 0, 0 } }, solids = { { box = { 0.2, 9, 0.2 }, at = { 0, -4.5, 0 } } } }
    assert_refused({ "audit", support.level(pole) }, "no floor to walk on")
  end)
end)

describe("the manual's page on scoring", function()
  local page = support.read(support.root .. "/docs/scoring.md")

  it("has examples that run", function()
    local folder = support.folder()
    assert(require("lfs").link(support.root .. "/samples", folder .. "/samples", true))
    local count = 0
    for line in page:gmatch "\nmooncam ([^\n]+)" do
      local words = {}
      for word in line:gmatch "%S+" do
        words[#words + 1] = word
      end
      local result = support.mooncam(words, { cwd = folder })
      assert.equal(0, result.status, result.stderr)
      count = count + 1
    end
    assert.at_least(4, count)
  end)

  it("defines every metric", function()
    for key in pairs(metrics_of("score", support.take { duration = 0 })) do
      assert.contains("| `" .. key .. "` |", page)
    end
  end)
end)

describe("the table of scores", function()
  local function printed(aims_from)
    local take = support.take { duration = 2, { t = aims_from, press = "aim" } }
    return support.mooncam({ "score", take, "--mode", "base:follow" }).stdout
  end

  it("says when a column's mode ran for under half of the time", function()
    assert.matches("In 7[45]%% of the frames under base:follow, a rule or the take chose another mode", printed(0.5))
    assert.is_nil(printed(1.5):find "another mode")
  end)
end)
