-- mooncam watch, with the spec itself as the game.
local Rig = require "support.rig"
local desktop = require "viewer.desktop"
local stage = require "viewer.stage"
local support = require "support"

local TUNE = { flip = { 1065, 114 }, revert = { 950, 697 }, save = { 1017, 697 } }
local LOOP_SEQUENCE = { 992, 192 }
local PANEL_TOP, WARNING = { 922, 42, 348, 200 }, 0xFFC861
local OWN = "-- Mine.\nreturn { steady = { distance = 5 } } -- as agreed\n"

local function append(path, text)
  local file <close> = assert(io.open(path, "ab"))
  assert(file:write(text))
end

-- Without a mod it runs `spring_arm`.
local function start_game(path, options)
  options = options or {}
  options.mode = options.mode or (options.mods and "steady" or "spring_arm")
  local game = Rig(options)
  game:floor()
  game:capture(path)
  game:step(0)
  return game
end

-- The game plays on while it waits.
local function play_until(viewer, game, what, condition)
  viewer:wait_until(what, function()
    game:run(0.1, 20)
    return condition(game.view)
  end)
end

local function looks_back(view)
  return math.abs(math.abs(view.rotation[1]) - 180) < 0.01
end

local function looks_ahead(view)
  return math.abs(view.rotation[1]) < 0.01
end

describe("mooncam watch", function()
  local screen
  lazy_setup(function()
    screen = desktop.open()
  end)
  lazy_teardown(function()
    screen:close()
  end)

  local function watch(path, ...)
    return screen:start { "watch", path, ... }
  end

  -- Waits until the present that it shows is this time, and goes on following.
  local function wait_for_present(viewer, time)
    viewer:wait_until("its present is " .. time, function()
      viewer:press "Return"
      viewer:wait_for_title " live "
      viewer:press "p"
      return viewer:wait_for_title "paused at (%S+) s" == ("%.2f"):format(time)
    end)
    viewer:press "Return"
    viewer:wait_for_title " live "
  end

  -- The picture of a screenshot, and what was said.
  local function shoot(path, ...)
    local picture = support.file "shot.png"
    local result = support.mooncam({ "watch", path, "--screenshot", picture, "--size", "900x300", ... }, {
      env = desktop.environment(),
    })
    assert.equal(0, result.status, result.stderr)
    return desktop.read_png(picture), result.stderr
  end

  -- Whether the chips say that the replay is off the game's eye. One for a silent game has that colour too.
  local function departs(picture)
    return picture:find(WARNING, { 400, 0, 500, 40 }) > 0
  end

  it("waits for a folder, a file and a frame, then follows whole frames past torn and bad lines", function()
    local path = support.folder() .. "/later/run.jsonl"
    local viewer <close> = watch(path)
    viewer:wait_for_title "waiting for the game"
    support.write(path, "")
    viewer:press("p", "p", "Return")
    do
      local game <close> = start_game(path)
      game:run(1)
    end
    wait_for_present(viewer, 1)
    append(path, '{"t":2,"facts":{"won":true}}\n{"t":2,"at":[0,0,0],"lo')
    viewer:wait_for_title "game silent"
    wait_for_present(viewer, 1)
    append(path, 'ok":[0,0]}\nnonsense\n{"t":3,"at":[0,0,0],"look":[0,0]}\n')
    viewer:wait_to_hear "run.jsonl:%d+: not JSON[^\n]*left out"
    wait_for_present(viewer, 3)
    assert.equal(0, viewer:stop().status)
  end)

  it("follows a capture of 1.0", function()
    local path = support.file("old.jsonl", '{"mooncam_take":1,"duration":1}\n{"t":0,"at":[0,0,0],"look":[0,0]}\n')
    local viewer <close> = watch(path)
    append(path, '{"t":0.5,"at":[1,0,0],"look":[0,0],"host":{"velocity":[2,0,0]}}\n')
    wait_for_present(viewer, 0.5)
    viewer:wait_to_see("that sliders do not reach the game", function(picture)
      return picture:find(WARNING, PANEL_TOP) > 20
    end)
  end)

  it("goes on without a level or a mode that a restarted game names and it cannot have", function()
    local frame = '\n{"t":0,"at":[0,0,0],"look":[0,0]}\n'
    local path = support.file("run.jsonl", '{"mooncam_take":1,"duration":0,"mode":"orbit"}' .. frame)
    local viewer <close> = watch(path)
    viewer:wait_for_title "orbit %- live"
    support.write(path, '{"mooncam_take":1,"duration":0,"mode":"secret","level":"gone.lua"}' .. frame)
    viewer:wait_to_hear "gone.lua[^\n]*goes on without the level"
    viewer:wait_to_hear "no mod here has the mode 'secret'"
    viewer:wait_for_title "follow %- live"
  end)

  it("takes a screenshot once a game that starts later has come to --at", function()
    local path, picture = support.folder() .. "/run.jsonl", support.file "shot.png"
    local words = { support.command, "watch", path, "--at", 1, "--screenshot", picture, "--size", "64x64" }
    local job <close> = support.start(words, { env = desktop.environment() })
    support.wait_until("it waits", function()
      return job:output "stderr":find "waiting for the game"
    end)
    local game <close> = start_game(path)
    support.wait_until("it has the picture", function()
      game:step(0.1)
      return support.exists(picture)
    end)
    assert.at_least(1, game.time + 1e-6)
    assert.equal(0, job:wait().status)
  end)

  for _, way in ipairs { "emptied", "renamed" } do
    it(("notices a file that was %s and has outgrown the old, but keeps a pause"):format(way), function()
      local path = support.folder() .. "/run.jsonl"
      do
        local game <close> = start_game(path)
        game:run(1)
      end
      local viewer <close> = watch(path, "--at", 0.5)
      viewer:wait_for_title "paused at 0.50 s"
      viewer.job:signal "STOP"
      if way == "renamed" then
        assert(os.rename(path, path .. ".old"))
      end
      local game <close> = start_game(path, { position = { 1, 0, 0 } })
      game:run(3)
      viewer.job:signal "CONT"
      viewer:wait_for_title "paused at 0.50 s %- game restarted"
      viewer:press "period"
      viewer:wait_for_title "paused at 0.52 s"
      wait_for_present(viewer, 3)
    end)
  end

  it("records each of the game's runs, the earlier under a numbered name", function()
    local folder = support.folder()
    local path = folder .. "/run.jsonl"
    local viewer <close> = watch(path, "--record", folder .. "/kept.jsonl")
    for _, seconds in ipairs { 1, 2 } do
      local game <close> = start_game(path, { position = { seconds, 0, 0 } })
      game:run(seconds)
      wait_for_present(viewer, seconds)
    end
    assert.equal(0, viewer:stop().status)
    for name, seconds in pairs { ["kept-1"] = 1, kept = 2 } do
      local frames = support.trace(("%s/%s.jsonl"):format(folder, name), { "--fps", 1 })
      assert.near(seconds, frames[#frames].t, 1e-6)
      assert.near_vector({ seconds, 0, 0 }, frames[#frames].subject, 1e-6)
    end
  end)

  it("keeps a loop while the capture rolls over, and a lock-on while it follows that", function()
    local path = support.folder() .. "/run.jsonl"
    local game <close> = start_game(path, { mode = "follow" })
    game:pawn({ 4, 0, -5 }, "enemy")
    game:set_action("lock_on", true)
    game:run(0.1)
    game:set_action("lock_on", false)
    game:run(2)
    local viewer <close> = watch(path)
    viewer:wait_for_title "lock_on %- live"

    local function roll_over()
      local old = path:gsub("jsonl$", "old.jsonl")
      os.remove(old)
      game:limit_capture(65536)
      repeat
        game:step(1 / 60)
      until support.exists(old)
      game:limit_capture(1 << 30)
      game:run(0.5)
    end

    -- It must be following when it finds the new part.
    viewer:wait_for_title "game silent"
    viewer.job:signal "STOP"
    roll_over()
    viewer.job:signal "CONT"
    viewer:wait_until("it hears the game", function()
      game:step(0)
      return viewer:title():find "game running"
    end)
    viewer:wait_until("it is in the new part", function()
      viewer:press("Return", "p")
      return tonumber(viewer:wait_for_title "paused at (%S+) s") < 1
    end)
    assert.matches("lock_on", viewer:title())
    viewer:press "l"
    viewer:wait_for_title " loop "
    roll_over()
    game:run(2)
    viewer:wait_for_title "loop %- game silent"
    assert.is_nil(viewer:said():find "restarted")
  end)

  it("lets go of the oldest part of a long run, and keeps the lock-on from it", function()
    local path = support.folder() .. "/run.jsonl"
    local game <close> = start_game(path, { mode = "follow" })
    game:pawn({ 4, 0, -5 }, "enemy")
    game:set_action("lock_on", true)
    game:run(1, 1)
    game:set_action("lock_on", false)
    local viewer <close> = watch(path)
    viewer:wait_for_title "lock_on %- live"
    -- In parts, since it skips ahead when it is very far behind.
    for _, time in ipairs { 500, 1000, 1320, 1321 } do
      game:run(time - game.time, 1)
      wait_for_present(viewer, time)
    end
    viewer:wait_for_title "live %- game silent"
    game:run(179, 1)
    wait_for_present(viewer, 1500)
    viewer:wait_until("its timeline starts late", function()
      viewer:press "Return"
      viewer:wait_for_title "lock_on %- live"
      viewer:press "Home"
      return viewer:wait_for_title "lock_on %- paused at (%S+) s" == "1322.00"
    end)
  end)

  it("joins a long capture with the scene, the facts and the look that its start left", function()
    local path = support.folder() .. "/run.jsonl"
    local rule = [[
      return require "mooncam".rule {
        update = function(self, director, frame)
          if frame.facts.duel and not frame.facts.over and #require "mooncam".actors("pawn", 50) == 1 then
            director:request("spring_arm", 1)
          end
        end,
      }
    ]]
    local game <close> = start_game(path, { mode = "top_down", files = { ["scripts/rules/duel.lua"] = rule } })
    local gone, gone_body = game:pawn { 9, 0, 0 }
    game:set_actor_point(gone, "head", { 0, 1.7, 0 })
    game:pawn { -9, 0, 0 }
    local wall = game:box({ 20, 2, 0 }, { 0.2, 4, 10 })
    game:set_fact("duel", true)
    game:set_fact("over", true)
    game:run(1, 10)
    game:destroy_body(gone_body)
    game:destroy_actor(gone)
    game:set_fact("over", nil)
    game:move_body(wall, { 2, 2, 0 }, { 0, 0, 0, 1 })
    game:set_look(90, -10)
    game:run(1, 10)
    game:shift_origin { 100, 0, 0 }
    game.subject.position = { 100, 0, 0 }
    game:run(598, 10)
    assert.equal("spring_arm", game.view.mode)
    assert.at_most(102, game.view.eye[1])

    local viewer <close> = watch(path)
    viewer:wait_for_title "spring_arm %- live"
    wait_for_present(viewer, 600)
    viewer:press "Home"
    assert.near(480, tonumber(viewer:wait_for_title "paused at (%S+) s"), 1)
    viewer:press "F5"
    local saved = viewer.folder .. "/" .. viewer:wait_to_hear "saved (take%S+)"
    for _, frame in ipairs(support.trace(saved, { "--mod", game.mod, "--fps", 0.1 })) do
      assert.near_vector({ game.view.eye[1] - 100, game.view.eye[2], game.view.eye[3] }, frame.eye, 0.001)
    end
    assert.is_false(departs(shoot(path)))
    assert.is_false(departs(shoot(path, "--at", 300)))
    assert.is_true(departs(shoot(path, "--set", "camera.pivot_height=1")))
  end)

  describe("on a game with a mod", function()
    local function open(...)
      local path, mod = support.folder() .. "/run.jsonl", stage.mod { ["tuning.lua"] = OWN }
      local game = start_game(path, { mods = { mod } })
      local viewer = watch(path, "--mod", mod, ...)
      viewer:wait_for_title "steady %- live"
      return viewer, game, mod
    end

    it("lends it tuning until Revert or the window's end, and keeps it with Save", function()
      local opened, started, mod = open()
      local viewer <close> = opened
      local game <close> = started
      viewer:click(TUNE.flip)
      play_until(viewer, game, "the game looks back", looks_back)
      assert.near(-5, game.view.eye[3], 0.01)
      viewer:click(TUNE.revert)
      play_until(viewer, game, "the game looks ahead", looks_ahead)
      assert.equal(OWN, support.read(mod .. "/tuning.lua"))

      viewer:click(TUNE.flip)
      viewer:click(TUNE.save)
      viewer:wait_to_hear "saved the tuning in stage"
      play_until(viewer, game, "the game looks back", looks_back)
      assert.contains("-- as agreed", support.read(mod .. "/tuning.lua"))

      viewer:click(TUNE.flip)
      play_until(viewer, game, "the game looks ahead", looks_ahead)
      assert.is_nil(viewer:stop().stderr:find "same name")
      assert.is_false(support.exists(mod .. "/.tuning.shared"))
      play_until(viewer, game, "the game looks back", looks_back)
    end)

    it("shows a slider and a saved script while the game is silent", function()
      local path, mod = support.folder() .. "/run.jsonl", stage.mod()
      local no_answers = { sweep = function() end, overlap = function() return {} end }
      local game <close> = Rig { mods = { mod }, mode = "steady", runtime = { collision = no_answers } }
      game:capture(path, support.level(stage.level()))
      game:run(1)
      local viewer <close> = watch(path)
      viewer:wait_for_title "steady %- live %- game silent"
      viewer:wait_to_see("the wall ahead", stage.shows "red")
      viewer:click(TUNE.flip)
      viewer:wait_to_see("the wall behind", stage.shows "green")
      -- And when it has only just stopped.
      viewer:wait_until("it hears the game", function()
        game:step(0.1)
        return viewer:title():find "game running"
      end)
      support.write(mod .. "/modes/steady.lua", stage.mode(180))
      viewer:wait_to_see("the wall ahead again", stage.shows "red")
      assert.matches("live", viewer:title())
    end)

    it("leaves tuning.lua as it was when it is killed", function()
      local opened, started, mod = open()
      local viewer <close> = opened
      local game <close> = started
      viewer:click(TUNE.flip)
      play_until(viewer, game, "the game looks back", looks_back)
      viewer:stop "KILL"
      assert.equal(OWN, support.read(mod .. "/tuning.lua"))
    end)
  end)

  it("loops a sequence that the game does not play, and then goes back to the present", function()
    local sequence = 'return require "mooncam".sequence { shots = { { time = 9, mode = "top_down" } } }'
    local path = support.folder() .. "/run.jsonl"
    local game <close> = start_game(path, { files = { ["scripts/sequences/above.lua"] = sequence } })
    game:run(1)
    local viewer <close> = watch(path, "--show", "try")
    viewer:wait_for_title "spring_arm %- live"
    viewer:click(LOOP_SEQUENCE)
    viewer:wait_for_title "top_down %- loop"
    game:run(1)
    wait_for_present(viewer, 2)
    assert.matches("spring_arm", viewer:title())
  end)

  it("says when the game does not reload, and when it sets a param itself", function()
    local function warns(options)
      local path = support.folder() .. "/run.jsonl"
      options.mods = { stage.mod() }
      local game <close> = start_game(path, options)
      game:run(0.1)
      local picture = shoot(path, "--show", "tune", "--size", "1280x720")
      return picture:share(function(red, green, blue)
        return red > green and green > blue + 30
      end, { 1060, 42, 210, 200 }) > 0
    end
    assert.is_false(warns {})
    assert.is_true(warns { runtime = { reload = false } })
    assert.is_true(warns { set = { ["steady.distance"] = 6 } })
  end)

  it("refuses what is no capture, a time past its end, and an output over it", function()
    local path = support.folder() .. "/run.jsonl"
    local game <close> = start_game(path)
    game:run(1)
    for message, arguments in pairs {
      ["ordinary file"] = { support.folder() },
      ["notes.txt:1: not JSON"] = { support.file("notes.txt", "hello\n") },
      ["--at is past its end"] = { path, "--at", 5, "--screenshot", support.file "shot.png" },
      ["run.jsonl"] = { path, "--record", path },
      ["orbitt"] = { path, "--mode", "orbitt", "--screenshot", support.file "shot.png" },
      ["nowhere: cannot be read"] = { path, "--mod", "nowhere" },
    } do
      local result = support.mooncam({ "watch", table.unpack(arguments) }, { env = desktop.environment() })
      assert.equal(2, result.status, result.stderr)
      assert.contains(message, result.stderr)
    end
  end)
end)
