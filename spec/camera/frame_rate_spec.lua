local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

describe("on a straight run in the open, 30 and 240 fps give the same eye within 1 mm", function()
  -- The views at each thirtieth of a second. `cues` are called ahead of those frames, by number.
  local function play(mode, fps, cues)
    local rig <close> = Rig { mode = mode, yaw = 25, pitch = -10 }
    rig.subject.velocity = { 3, 0, -4 }
    local views = { rig:step(0) }
    for frame = 1, 150 do
      for part = 1, fps / 30 do
        if part == fps / 30 and cues[frame] then
          cues[frame](rig)
        end
        rig:step(1 / fps)
      end
      views[#views + 1] = rig.view
    end
    return views
  end

  local function assert_same_views(mode, cues)
    local slow, fast = play(mode, 30, cues), play(mode, 240, cues)
    for index, view in ipairs(slow) do
      assert.near_vector(view.eye, fast[index].eye, 1e-3)
      assert.near_vector(view.forward, fast[index].forward, 1e-3)
      assert.near(view.fov, fast[index].fov, 0.02)
    end
  end

  local function call(name, ...)
    local arguments = table.pack(...)
    return function(rig)
      rig[name](rig, table.unpack(arguments, 1, arguments.n))
    end
  end

  for _, mode in ipairs(kit.stock_modes()) do
    it("in `" .. mode .. "`", function()
      assert_same_views(mode, {})
    end)
  end

  it("when the free camera takes over", function()
    assert_same_views("spring_arm", { [30] = call("request_mode", { mode = "free" }) })
  end)

  it("when it does so just as the origin shifts", function()
    local function shift_and_fly(rig)
      rig:shift_origin { 100, 0, 0 }
      rig.subject.position[1] = rig.subject.position[1] + 100
      rig:request_mode { mode = "free" }
    end
    local plain = play("spring_arm", 240, { [30] = call("request_mode", { mode = "free" }) })[151].eye
    local shifted = play("spring_arm", 30, { [30] = shift_and_fly })[151].eye
    assert.near_vector({ plain[1] + 100, plain[2], plain[3] }, shifted, 1e-3)
  end)

  -- The free camera is left out of these, since it would take over a shake as the last frame had it.
  for _, mode in ipairs(kit.stock_modes "lens") do
    it("through blends to and from `" .. mode .. "`, and shakes", function()
      assert_same_views("spring_arm", {
        [6] = call("request_mode", { mode = mode }),
        [9] = call("set_fact", "sprint", true),
        [30] = call("send_event", "explosion", {}),
        [45] = call("request_mode", { mode = "aim" }),
        [48] = call("request_mode", { mode = mode }),
        [60] = call("send_event", "landed", { speed = 8 }),
        [75] = call("set_fact", "sprint", false),
        [100] = call("request_mode", nil),
      })
    end)
  end

  for _, mode in ipairs(kit.stock_modes "lens") do
    it("in `" .. mode .. "`, through the command", function()
      local take = support.take {
        duration = 4,
        { t = 0, at = { 0, 0, 0 }, look = { 20, -15 } },
        { t = 1, press = "aim", shake = "explosion" },
        { t = 1.5, release = "aim" },
        { t = 5, at = { 10, 0, -15 } },
      }
      local slow = support.trace(take, { "--mode", mode, "--fps", 30 })
      local fast = support.trace(take, { "--mode", mode, "--fps", 240 })
      for index, frame in ipairs(slow) do
        assert.near_vector(frame.eye, fast[8 * index - 7].eye, 1e-3)
      end
    end)
  end
end)

describe("a mode that enters as the subject teleports", function()
  it("is not told to move the places that it has just noted", function()
    local rig <close> = Rig { mode = "spring_arm" }
    rig:run(0.5)
    rig:request_mode { mode = "free" }
    rig:step(1 / 60, { position = { 100, 0, 0 }, teleported = true })
    assert.near_vector({ 100, 1.7, 3 }, rig:run(0.5).eye, 1e-3)
  end)
end)
