---@meta

---A script's input. It is read-only, and always shows the frame that is running.
---@class mooncam.Frame
---@field time number seconds of play
---@field dt number seconds since the last frame; 0 while paused, and as a mode enters, unless its shot began before
---@field real_time number seconds of real time, whatever the time scale
---@field real_dt number
---@field aspect number the view's width over its height
---@field cut boolean the view jumps in this frame, with no continuity from the last
---@field mode string the mode that most recently won the requests
---@field sequence string? the one that is playing
---@field shot_time number? in a mode: seconds since its shot began or, outside a sequence, since it entered
---@field shot_duration number? in a mode: the `time` of its shot
---@field subject mooncam.Subject
---@field look mooncam.Look
---@field move mooncam.Move
---@field view mooncam.View the last frame's; for a mode that is entering, extrapolated to now
---@field facts table<string, any> what the game has set, by name
---@field held table<string, boolean> input actions that are down
---@field pressed table<string, boolean> input actions that went down since the last frame

---The control rotation, with what scripts have steered so far.
---@class mooncam.Look
---@field yaw number
---@field pitch number within the limits of the settings `input`
---@field delta_yaw number how far the player turned it in this frame
---@field delta_pitch number
---@field zoom number the player's, as a multiple of a mode's own distance; 1 until the wheel is turned

---The movement stick.
---@class mooncam.Move
---@field right number -1 to 1
---@field forward number -1 to 1
---@field yaw number where its forward pointed in the last frame

---The final view that the game received, after shakes and the guard.
---@class mooncam.View
---@field eye mooncam.Vec3
---@field yaw number
---@field pitch number
---@field roll number
---@field rotation mooncam.Rotation the three angles as one value
---@field fov number

---What the subject and actors have in common: an upright capsule that moves.
---@class mooncam.Figure
---@field position mooncam.Vec3 of the feet
---@field velocity mooncam.Vec3
---@field speed number horizontal, m/s
---@field pivot mooncam.Vec3 the point that modes turn about, near the eyes
---@field chest mooncam.Vec3
---@field yaw number its facing
---@field pitch number
---@field roll number
---@field rotation mooncam.Rotation the three angles as one value
---@field radius number
---@field height number

---The character that the camera follows.
---@class mooncam.Subject: mooncam.Figure
---@field crouched boolean
---@field motion string such as "walk", "fall", "climb" or "mantle"
---@field carried_yaw number how far what it stands on turned it in this frame; `nudge` by this to carry the look
---@field actor mooncam.Actor? the subject as an actor, if the game made it one

---Someone or something else in the game. Keep its `id` in state, not the actor itself.
---@class mooncam.Actor: mooncam.Figure
---@field id integer never reused
---@field name string may be empty
local Actor = {}

---Whether it has a tag.
---@param tag string
---@return boolean
function Actor:has(tag) end

---One of its named points, such as "head". Nil if the game gave it none of that name.
---@param name string
---@return mooncam.Vec3?
function Actor:point(name) end

---Where a sweep stopped.
---@class mooncam.Hit
---@field point mooncam.Vec3 on the surface
---@field normal mooncam.Vec3
---@field centre mooncam.Vec3 of the sphere
---@field fraction number of the way, from 0 to 1
---@field distance number metres that the sphere travelled
---@field actor mooncam.Actor? whose body was hit

---What a layer or a shake adds to the view. Each starts at 0.
---@class mooncam.Out
---@field right number metres
---@field up number
---@field back number
---@field yaw number degrees
---@field pitch number
---@field roll number
---@field fov number
