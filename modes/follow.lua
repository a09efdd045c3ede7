local framing = require "framing"
local mooncam = require "mooncam"

---@param cam mooncam.Cam
---@param params table
local function show_feet(cam, params)
  cam:show_feet(params.back, params.fov, params.drop)
end

return mooncam.mode {
  help = "third_person with the whole figure in view, smooth steps and jumps, and an arm that predicts walls",
  extends = "third_person",
  params = {
    arm = "glide",
    drop = { default = { { 5, 0.46 }, { 30, 0 } }, over = "pitch", min = 0, max = 1,
      help = "Furthest that the eye sinks to show the feet, as a share of the pivot's height, by pitch; 0 is off" },
    smooth_height = { default = true, help = "Whether steps, jumps and landings are smoothed, by cam:lag_height" },
    turn = { default = 15, min = 0, max = 45,
      help = "Furthest that the view turns toward the subject with a wall close behind it, degrees; 0 is off" },
  },

  update = function(self, cam, frame, inherited)
    local params = self.params
    if params.smooth_height then
      cam:lag_height()
    end
    pcall(show_feet, cam, params) -- a mod's own third_person may have no such params
    framing.fit_width(cam, frame, params)
    inherited(self, cam, frame)
    cam:keep_in_view(params.turn)
  end,
}
