-- Run `busted` in the mod's folder.
local command = dofile((debug.getinfo(1, "S").source:match "^@(.*)[/\\]" or ".") .. "/command.lua")

-- Yaw 0 looks along -Z, so the eye is on the subject's +Z side. Looking 60 degrees down, it is half its distance back.
local LOOK = { 0, -60 }

local function distance_behind(frame)
  return 2 * (frame.eye[3] - frame.subject[3])
end

describe("@NAME@", function()
  it("stands 4 m behind the subject", function()
    local frames = command.play { duration = 1, mode = "@NAME@", { t = 0, look = LOOK } }
    assert.near(4, distance_behind(frames[#frames]), 0.01)
  end)

  it("pulls back to twice as far while survey is held", function()
    local frames = command.play { duration = 3, mode = "@NAME@", { t = 0.5, look = LOOK, press = "survey" } }
    assert.near(8, distance_behind(frames[#frames]), 0.01)
  end)

  it("passes mooncam check", function()
    assert.has_no_errors(command.check)
  end)
end)
