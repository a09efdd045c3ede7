---@meta

---The view that a mode is building. It starts on the subject's pivot, turned to the look. Its fields read it back
---between stages. A stage that remembers takes a `name` for its slot among its options, or a name in place of them.
---@class mooncam.Cam: mooncam.Wishes
---@field eye mooncam.Vec3
---@field pivot mooncam.Vec3 where the eye was before the first boom
---@field yaw number
---@field pitch number
---@field roll number
---@field right mooncam.Vec3
---@field up mooncam.Vec3
---@field forward mooncam.Vec3
---@field fov number
---@field kept number the fraction of its length that the last arm kept
local Cam = {}

---Puts the eye and the pivot on a point. On an actor, the arms and the guard follow that actor and not the subject. On
---a marker, the view takes its rotation too.
---@param point mooncam.Point
function Cam:place(point) end

---Trails behind where the eye is now. At a steady speed v it trails by v / speed, at any frame rate.
---@param speed number|mooncam.Vec3 one for all of the world's axes or one for each; 0 is no lag
---@param options? { max: number?, name: string? }|string `max` is the greatest distance
function Cam:lag(speed, options) end

---Sets the view's rotation, and leaves the look alone. Nil leaves a part as it is.
---@param yaw? number
---@param pitch? number
---@param roll? number
function Cam:turn(yaw, pitch, roll) end

---Trails behind the rotation, the short way.
---@param speed number 0 is no lag
---@param options? { name: string? }|string
function Cam:lag_turn(speed, options) end

---Turns toward a point. It stays smooth when the point passes overhead.
---@param point mooncam.Point
---@param options? { name: string? }|string
function Cam:look_at(point, options) end

---Moves the eye along the view's own axes. A curve is read at the view's pitch. One vector, or one curve of vectors,
---will do for all three.
---@param right number|mooncam.Curve
---@param up number|mooncam.Curve
---@param back number|mooncam.Curve
---@overload fun(self: mooncam.Cam, offset: mooncam.Vec3|mooncam.Curve)
function Cam:boom(right, up, back) end

---@class mooncam.LensOptions
---@field max_horizontal? number degrees that a wide screen may show, at most
---@field near? number the near plane, in metres
---@field orthographic? number the view's height in metres; 0 is perspective

---Sets the lens. Call it before `compose` and the arms, which depend on it.
---@param fov? number vertical degrees, held from 1 to 170
---@param options? mooncam.LensOptions
function Cam:lens(fov, options) end

---A part of the screen, which is -1 to 1 across. Its sizes are measured from its middle.
---@class mooncam.Zone
---@field x? number its middle; 0 by default
---@field y? number
---@field dead_x? number within this the camera stays still; 0 by default
---@field dead_y? number
---@field soft_x? number within this it catches up, and the target never leaves it; 1 by default
---@field soft_y? number
---@field speed? number how fast it catches up; 0, the default, is at once
---@field turn? boolean by turning, and not by moving sideways
---@field name? string

---Keeps a point in a zone of the screen. Given up to 64, it keeps their middle there and draws back to hold them all.
---@param target mooncam.Point|mooncam.Point[]
---@param zone? mooncam.Zone
function Cam:compose(target, zone) end

---Holds the eye inside a volume. With nil it does nothing.
---@param volume mooncam.Marker?
---@param margin? number|mooncam.Vec3 how far inside, along each of the volume's axes
function Cam:confine(volume, margin) end

---Puts the eye on a path.
---@param path mooncam.Marker
---@param distance number along it
---@param options? { speed: number?, name: string? }|string `speed` makes it lag along the path
function Cam:ride(path, distance, options) end

---The arm with feelers: it eases in ahead of walls, and jumps in when one comes between.
---@param options? table any params of the settings `feel`
function Cam:feel(options) end

---The plain arm: it stops at the first thing in its way.
---@param options? table any params of the settings `retract`
function Cam:retract(options) end

---The sliding arm: it sweeps the eye, so a post that passes between eye and subject moves nothing.
---@param options? table any params of the settings `slide`
function Cam:slide(options) end

---Draws the eye in smoothly, ahead of the walls that travel and turning will bring. Put another arm after it.
---@param options? table any params of the settings `foresee`
function Cam:foresee(options) end

---The arm that does not pop: the eye is a body that slides round what it meets. It calls `foresee` first, unless that
---has been done since the last boom.
---@param options? table any params of the settings `glide`
function Cam:glide(options) end

---Sets a number for the game, such as "focus", that blends with the modes. A mode may set 8.
---@param name string
---@param value number
function Cam:channel(name, value) end

---Where a point falls in the view as it now stands. The screen is -1 to 1, to the right and up.
---@param point mooncam.Point
---@return number x
---@return number y
---@return number depth metres ahead; negative behind the eye
function Cam:project(point) end
