local love = require "viewer.love"
local support = require "support"

local SLIDER, SLIDER_END, REVERT = { 1100, 85 }, { 1268, 85 }, { 950, 697 }
local CROSSING = math.pi / 1.2 -- seconds between the post's passes
local TUNING = "-- Mine, with nothing in it yet.\nreturn {}\n"

-- It faces the player from beyond the post's lane. `retract` snaps in each time that the post passes.
local function mode(arm)
  return ([[
    return require "mooncam".mode {
      params = { distance = { default = 4, min = 2, max = 7 } },
      update = function(self, cam)
        cam:turn(180, 0)
        cam:boom(0, 0, self.params.distance)
        cam:lens(50)
        %s
      end,
    }
  ]]):format(arm)
end

local function is_player(red, green, blue)
  return red > 80 and red > 2 * green and red > 2 * blue
end

describe("the workbench beside the LÖVE game", function()
  it("moves its camera with a slider, and loops and mends a fault of it", function()
    local folder = support.folder {
      ["run.mod/modes/facing.lua"] = mode "cam:retract()",
      ["run.mod/scripts/rules/facing.lua"] = [[
        return require "mooncam".rule { update = function(self, director) director:request("facing", 1) end }
      ]],
      ["run.mod/tuning.lua"] = TUNING,
    }
    local screen <close> = love.open_screen()
    local started, job = love.start(screen, folder)
    local viewer <close> = started
    local game <close> = job

    local function now()
      local frames = love.frames(folder .. "/run.jsonl")
      return frames[#frames]
    end

    -- Gives the share of the game's picture that the player fills there.
    local function wait_for_distance(distance)
      return viewer:wait_until("the game's eye is at " .. distance, function()
        local before = now()
        local share = viewer:picture():share(is_player, love.GAME_AREA)
        local is_there = math.abs(before.eye[3] + distance) < 0.01 and math.abs(now().eye[3] + distance) < 0.01
        return is_there and share > 0 and share
      end)
    end

    -- The nearest that the game's eye comes to the player while the post passes once more.
    local function nearest_in_a_pass()
      local from, nearest = now().t, math.huge
      viewer:wait_until("the post has passed", function()
        return now().t > from + CROSSING
      end)
      for _, frame in ipairs(love.frames(folder .. "/run.jsonl")) do
        nearest = frame.t > from and math.min(nearest, -frame.eye[3]) or nearest
      end
      return nearest
    end

    assert.at_most(2, nearest_in_a_pass())
    local near = wait_for_distance(4)
    viewer:drag(SLIDER, SLIDER_END)
    wait_for_distance(7)
    viewer:wait_to_see("a smaller player in the game", function(picture)
      local share = picture:share(is_player, love.GAME_AREA)
      return share > near / 4 and share < near / 2 -- (4 / 7)^2 is a third
    end)
    viewer:click(REVERT)
    wait_for_distance(4)
    assert.equal(TUNING, support.read(folder .. "/run.mod/tuning.lua"))

    viewer:press "F7"
    assert.contains("pop", viewer:wait_to_hear "at [%d.]+ s: ([^\n]*)")
    viewer:press "l"
    viewer:wait_for_title "loop %- game running"
    support.write(folder .. "/run.mod/modes/facing.lua", mode "")
    viewer:wait_to_hear "reloaded [^\n]*facing.lua"
    viewer:wait_to_see("the old path as a ghost", function(picture)
      return picture:find(0xE59BFF, { 106, 583, 796, 130 }) > 3
    end)
    assert.matches("loop", viewer:title())

    viewer:wait_until("the game has reloaded too", function()
      return game:output "stderr":find "reloaded [^\n]*facing.lua"
    end)
    viewer:press "Return"
    viewer:wait_for_title "live %- game running"
    wait_for_distance(4)
    assert.near(4, nearest_in_a_pass(), 0.05)
  end)
end)
