-- A zone is a volume tagged camera_zone, whose data names a pose marker: { camera = "porch" }.
local mooncam = require "mooncam"

return mooncam.rule {
  help = "Cuts to the camera of the zone that the subject is in",
  params = {
    slack = { default = 30, min = 0, max = 180,
      help = "How far the stick may turn after a cut and keep the old camera's directions, degrees" },
  },
  state = { camera = false, stick = false }, -- the stick as it was at the last cut, while it is still held
  when = { volume = "camera_zone", state = { "camera", "stick" } },

  update = function(self, director, frame)
    local state = self.state
    local zone = mooncam.volume "camera_zone"
    local camera = zone and mooncam.marker(zone.data.camera)
    local stick = mooncam.vec3(frame.move.right, 0, -frame.move.forward)

    if (camera and camera.id or false) ~= state.camera then
      state.camera, state.stick = camera and camera.id or false, stick
    end
    if state.stick and (stick:length() < 0.1 or stick:angle(state.stick) > self.params.slack) then
      state.stick = false
    end

    if state.stick then
      director:hold_move_yaw() -- as it was in the last frame
    elseif camera then
      director:hold_move_yaw(camera.yaw)
    end
    if camera then
      local options = { args = { camera = camera.name }, key = camera.name, blend_in = 0, blend_out = 0 }
      director:request("placed", mooncam.priority.placed, options)
    end
  end,
}
