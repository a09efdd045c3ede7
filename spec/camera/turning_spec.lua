local Rig = require "support.rig"

describe("a mode that is asked for just as a blend across yaw 180 ends", function()
  it("comes in the short way", function()
    for wait = 12, 18 do
      local rig <close> = Rig { mode = "spring_arm", yaw = 170 }
      rig:step(0)
      rig:set_default_mode "third_person"
      for frame = 1, 40 do
        if frame == wait then
          rig:set_default_mode "spring_arm"
        end
        local view = rig:step(1 / 30, { look_yaw = 2 })
        assert.near_angle(view.look_yaw, view.rotation[1], 10)
      end
    end
  end)
end)
