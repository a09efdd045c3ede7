-- Run `busted` in the mod's folder.
local command = dofile((debug.getinfo(1, "S").source:match "^@(.*)[/\\]" or ".") .. "/command.lua")

-- Yaw 0 looks along -Z, so the eye is then on the subject's +Z side.
local function distance_behind(frame)
  return frame.eye[3] - frame.subject[3]
end

describe("@NAME@", function()
  it("stands 4 m behind the subject", function()
    local frames = command.play { duration = 1, mode = "@NAME@", { t = 0, look = { 0, 0 } } }
    assert.near(4, distance_behind(frames[#frames]), 0.01)
  end)

  it("pulls back to twice as far while survey is held", function()
    local frames = command.play { duration = 3, mode = "@NAME@", { t = 0.5, look = { 0, 0 }, press = "survey" } }
    assert.near(8, distance_behind(frames[#frames]), 0.01)
  end)

  it("passes mooncam check", function()
    assert.has_no_errors(command.check)
  end)
end)
