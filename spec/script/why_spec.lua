local Rig = require "support.rig"
local api = require "native.api"
local support = require "support"

local vector = support.vector
local WHY = 8

local BOOM = [[
local mooncam = require "mooncam"
return mooncam.mode {
  params = { back = { default = 4 }, side = { default = { 1, 0, 0 } }, rise = { default = { { 0, 1 }, { 9, 3 } } } },
  state = { count = 0 },
  update = function(self, cam, frame)
    self.state.count = self.state.count + 1
    cam:place(frame.subject.position + mooncam.vec3(0, 2, 0))
    cam:boom(0, 0, self.params.back)
    cam:lens(40)
  end,
}]]

local function script(kind, body)
  return ('local mooncam = require "mooncam"\nreturn mooncam.%s {\n%s\n}'):format(kind, body)
end

local function open(files, options)
  options = options or {}
  options.mode, options.files = options.mode or "boom", files or {}
  options.files["modes/boom.lua"] = options.files["modes/boom.lua"] or BOOM
  local rig = Rig(options)
  rig:set_debug(WHY)
  return rig
end

local function find(list, key, value)
  for _, item in ipairs(list) do
    if item[key] == value then
      return item
    end
  end
  error(("nothing has the %s '%s'"):format(key, value), 2)
end

local function stages(why)
  local names = {}
  for index, pose in ipairs(why.poses) do
    names[index] = (pose.script and pose.script .. " " or "") .. pose.stage
  end
  return names
end

-- What Why makes of the state that some Lua leaves in `state`.
local function state_after(code)
  local rule = script("rule", "update = function(self) local state = self.state\n" .. code .. " end")
  local rig <close> = open { ["scripts/rules/keeper.lua"] = rule }
  rig:step(0.1)
  return find(rig:why().scripts, "script", "keeper").state
end

local function count_values(value)
  local count = 1
  for _, entry in pairs(type(value) == "table" and value or {}) do
    count = count + count_values(entry)
  end
  return count
end

describe("mcam_get_why", function()
  it("answers only for an update that had its flag, and not for a camera that was copied into", function()
    local rig <close> = open()
    assert.is_nil(rig.runtime:why(rig.camera))
    rig:step(0.1)
    assert.is_table(rig:why())
    assert(rig.runtime:copy_camera(assert(rig.runtime:create_camera {}), rig.camera))
    assert.is_nil(rig.runtime:why(rig.camera))
    rig:step(0.1)
    rig:set_debug(7)
    assert.is_nil(rig.runtime:why(rig.camera))
  end)

  it("has the facts, actions and events that the update saw, and those that it emitted", function()
    local rule = 'on = { ping = function(_, _, event) mooncam.emit("pong", { twice = 2 * event.n }) end }'
    local rig <close> = open { ["scripts/rules/echo.lua"] = script("rule", rule) }
    rig:set_fact("health", 0.25)
    rig:set_action("aim", true)
    rig:set_action("jump", true)
    rig:set_action("jump", false)
    rig:send_event("ping", { n = 3 })
    rig:step(0.1)
    rig:set_fact("health", 1)
    local why = rig:why()
    assert.same({ health = 0.25 }, why.facts)
    assert.same({ aim = true, jump = false }, why.actions)
    assert.same({ { type = "ping", n = 3 } }, why.events)
    assert.same({ { type = "pong", twice = 6 } }, why.emitted)
    rig:step(0.1)
    why = rig:why()
    assert.same({ { health = 1 }, { aim = true }, {}, {} }, { why.facts, why.actions, why.events, why.emitted })
  end)

  it("has the pose after each stage, layer and shake and after the guard, with its line", function()
    local rig <close> = open {
      ["scripts/layers/lift.lua"] = script("layer", "\n  update = function(_, out) out.up = 0.5 end"),
      ["scripts/shakes/nudge.lua"] = script(
        "shake",
        "duration = 9, blend_in = 0, sample = function(_, _, out) out.right = 0.25 end"
      ),
    }
    rig:box({ 0, 2, 4 }, { 20, 20, 2 })
    rig:start_shake { name = "nudge" }
    local view = rig:run(0.5)
    local why = rig:why()
    assert.same(
      { "boom start", "boom place", "boom boom", "boom lens", "blend", "lift layer", "nudge shake", "guard" },
      stages(why)
    )
    local _, place, boom, lens, _, layer, shake, guard = table.unpack(why.poses)
    assert.near_vector({ 0, 2, 0 }, place.eye, 1e-5)
    assert.near_vector({ 0, 2, 4 }, boom.eye, 1e-5)
    assert.same({ 4, 8, "cam:boom(0, 0, self.params.back)" }, { boom.moved, boom.line, boom.code })
    assert.matches("modes/boom.lua$", boom.file)
    assert.same({ 40, 0 }, { lens.fov, lens.moved })
    assert.near_vector({ 0, 2.5, 4 }, layer.eye, 1e-5)
    assert.equal(4, layer.line)
    assert.near_vector({ 0.25, 2.5, 4 }, shake.eye, 1e-5)
    assert.at_least(1, guard.moved)
    assert.same(view.eye, guard.eye)
  end)

  it("names a parent's file and a library's for the stages that they call", function()
    local rig <close> = open({}, { mode = "follow" })
    rig:step(0.1, { aspect = 0.5 })
    local poses = rig:why().poses
    assert.matches("modes/follow.lua$", find(poses, "stage", "start").file)
    assert.matches("modes/third_person.lua$", find(poses, "stage", "glide").file)
    assert.matches("lib/framing.lua$", find(poses, "stage", "boom").file)
    for _, pose in ipairs(poses) do
      assert(not pose.script or pose.code:find(pose.stage == "start" and "update" or "cam", 1, true), pose.stage)
    end
  end)

  it("has each mode of a blend, with its share, key, args and state", function()
    local rig <close> = open { ["modes/far.lua"] = script("mode", 'extends = "boom", params = { back = 8 }') }
    rig:run(0.3, 10)
    rig:request_mode { mode = "far", args = { target = "guard" }, blend_in = 1 }
    rig:run(0.2, 10)
    local why = rig:why()
    local near, far = find(why.scripts, "script", "boom"), find(why.scripts, "script", "far")
    assert.same({ { count = 5 }, { count = 2 }, { target = "guard" } }, { near.state, far.state, far.args })
    assert.near(1, near.share + far.share, 1e-6)
    assert.same({ "boom lens", "far start" }, { table.unpack(stages(why), 4, 5) })
    assert.near_vector({ 0, 2, 4 + 4 * far.share }, find(why.poses, "stage", "blend").eye, 1e-4)
  end)

  it("gives poses, facts and events in the host's axes and unit, on a wall", function()
    local axes = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 }
    local rig <close> = open({}, { runtime = { axes = axes }, position = { 500, 600, 700 } })
    rig.subject.up = { 0, 1, 0 }
    rig:step(0.1)
    rig:set_fact("goal_position", api.vector(10, 20, 30))
    rig:send_event("hit", { position = api.vector(100, 200, 300) })
    local view = rig:step(0.1)
    local why = rig:why()
    assert.near_vector({ 500, 800, 700 }, find(why.poses, "stage", "place").eye, 0.01)
    local boom = find(why.poses, "stage", "boom")
    assert.near_vector({ 100, 800, 700 }, boom.eye, 0.01)
    assert.near_vector({ 1, 0, 0 }, boom.forward, 1e-5)
    assert.near(400, boom.moved, 0.01)
    assert.near_angle(view.rotation[3], boom.roll, 1e-3)
    assert.near_vector({ 10, 20, 30 }, why.facts.goal_position, 0.01)
    assert.near_vector({ 100, 200, 300 }, why.events[1].position, 0.01)
  end)

  it("says which line adjusted each param, and from what to what for the mode that runs", function()
    local rig <close> = open({
      ["modes/far.lua"] = script("mode", 'extends = "boom", params = { back = 8 }'),
      ["scripts/rules/a.lua"] = script(
        "rule",
        [[update = function(_, director)
          director:adjust("boom.back", { mul = 0.5 })
          director:adjust("boom.side", { add = { 0, 2, 0 } })
          director:adjust("boom.rise", { mul = 2 })
        end]]
      ),
      ["scripts/rules/b.lua"] = script("rule", 'update = function(_, d) d:adjust("boom.back", { add = 1 }) end'),
    }, { mode = "far" })
    local view = rig:step(0.1)
    local seen = {}
    for index, made in ipairs(rig:why().adjustments) do
      assert.matches(("rules/%s.lua$"):format(made.by), made.file)
      seen[index] = { made.param, made.by, made.line, made.from, made.to }
    end
    assert.same({ "boom.back", "a", 4, 8, 4 }, seen[1])
    assert.near_vector({ 1, 2, 0 }, seen[2][5], 0)
    assert.same({ "boom.rise", "a", 6, { { 0, 1 }, { 9, 3 } }, { { 0, 2 }, { 9, 6 } } }, seen[3])
    assert.same({ "boom.back", "b", 3, 4, 5 }, seen[4])
    assert.near(5, view.eye[3], 1e-5)
  end)

  it("counts a shot's keys as an adjustment by its sequence", function()
    local shot = 'shots = {\n{ time = 9, mode = "boom", blend = 0, keys = { back = { { 0, 6 }, { 9, 6 } } } } }'
    local rig <close> = open { ["scripts/sequences/intro.lua"] = script("sequence", shot) }
    rig:play_sequence "intro"
    rig:run(0.2, 10)
    local made = rig:why().adjustments[1]
    assert.same({ "boom.back", "intro", 4, 4, 6 }, { made.param, made.by, made.line, made.from, made.to })
  end)

  it("leaves out the stages of a call that failed, and outlasts the scripts that it tells of", function()
    local broken = BOOM:gsub("cam:lens%(40%)", "assert(self.state.count ~= 2)")
    local rig <close> = open({ ["modes/boom.lua"] = broken }, { allow_errors = true })
    rig:run(0.2, 10)
    local before = rig:why()
    assert.same({ "boom held", "blend", "guard" }, stages(before))
    rig:enable_mod(rig:mods()[2].name, false)
    rig:update_runtime()
    assert.same(before, rig:why())
  end)

  it("ends a long chain at the mode's view, and counts what it skipped", function()
    local long = BOOM:gsub("cam:lens%(40%)", "for fov = 1, 100 do cam:lens(fov) end")
    local rig <close> = open { ["modes/boom.lua"] = long }
    rig:step(0.1)
    local poses = rig:why().poses
    assert.same({ 1 + 64 + 2, 100, 102 - 64 }, { #poses, poses[65].fov, poses[65].skipped })
  end)

  describe("on state", function()
    it("shows what is not plain data, and runs none of it", function()
      local state = state_after [[
        state.me, state.call, state.far = state, print, math.huge
        state.turn, state.by_id = mooncam.rotation(30, 0, 0), { [7] = "seven", [true] = 1 }
        state.trap = setmetatable({ 1 }, { __index = error, __pairs = error, __len = error })]]
      assert.same({ "<cycle>", "<function>", math.huge }, { state.me, state.call, state.far })
      assert.near(30, state.turn.yaw, 1e-4)
      assert.same({ { ["[7]"] = "seven", ["[true]"] = 1 }, { 1 } }, { state.by_id, state.trap })
    end)

    it("cuts a long list, a long string and a deep table, and says so", function()
      local state = state_after [[
        state.list, state.text = { name = "kept" }, "a" .. ("é"):rep(500)
        for i = 1, 500 do state.list[i] = i end
        for _ = 1, 40 do state.inner = { inner = state.inner } end]]
      assert.same({ 100, "kept", "<cut>" }, { #state.list, state.list.name, state.list["..."] })
      assert.equal("a" .. ("é"):rep(99) .. "<cut>", state.text)
      assert.equal("<too deep>", state.inner.inner.inner.inner.inner.inner.inner.inner)
    end)

    it("is bounded where shared tables would unfold to billions of values", function()
      local state = state_after [[
        local level = { 1 }
        for _ = 1, 6 do
          local above = {}
          for i = 1, 90 do above[i] = level end
          level = above
        end
        state.huge, state.small = level, 5]]
      assert.at_most(2000, count_values(state))
      assert.same({ "<cut>", 5 }, { state.huge[90], state.small })
    end)
  end)

  it("changes no view or event in any stock mode", function()
    local function play(flags)
      local rig <close> = Rig { mods = { support.root .. "/samples/mods/shoulder_swap" } }
      local random, seen = support.random(5), {}
      rig:floor()
      rig:box({ 0, 2, 2.5 }, { 6, 4, 1 })
      rig:set_debug(flags)
      for _, mode in ipairs(rig:modes()) do
        rig.allow_errors = true
        rig:set_default_mode(mode)
        rig:send_event("landed", { speed = 15, position = rig.subject.position })
        rig:set_action("swap_shoulder", random() < 0.5)
        rig.subject.velocity = vector.scale({ random() - 0.5, 0, random() - 0.5 }, 4)
        for _ = 1, 12 do
          seen[#seen + 1] = { rig:step(1 / 30, { look_yaw = 20 * random() }), #rig:events() }
          assert.equal(flags == WHY, rig.runtime:why(rig.camera) ~= nil)
        end
      end
      return seen
    end
    assert.same(play(0), play(WHY))
  end)

  it("loses only its answer, for one frame, when its memory is refused", function()
    local lost = 0
    for granted = 0, 5 do
      local rig <close> = open()
      rig:set_debug(0)
      local wanted = rig:run(0.5).eye
      rig:set_debug(WHY)
      rig.runtime:refuse_after(granted, 1)
      local view = rig.runtime:update_camera(rig.camera, { dt = 0.1 })
      rig.runtime:refuse_after()
      lost = lost + (view and not rig.runtime:why(rig.camera) and 1 or 0)
      assert.same(wanted, (view or rig:step(0.1)).eye)
      rig:step(0.1)
      assert.equal(6, #rig:why().poses)
    end
    assert.at_least(4, lost)
  end)
end)
