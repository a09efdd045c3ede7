---@meta

---The view that a mode is building. It starts on the subject's pivot, turned to the look. Its fields can be read
---between stages. A stage with state between frames takes a `name` for its slot, in its options or in their place.
---@class mooncam.Cam: mooncam.Wishes
---@field eye mooncam.Vec3
---@field pivot mooncam.Vec3 where the eye was before the first boom
---@field yaw number
---@field pitch number
---@field roll number
---@field rotation mooncam.Rotation the three angles as one value
---@field right mooncam.Vec3
---@field up mooncam.Vec3
---@field forward mooncam.Vec3
---@field fov number vertical field of view, degrees
---@field orthographic number the height of an orthographic lens, m; 0 in perspective
---@field kept number the last arm's length after collision, as a fraction of its full length
local Cam = {}

---Puts the eye and the pivot on a point. On an actor, the arms and the guard follow that actor and not the subject. On
---a marker, the view takes its rotation too.
---@param point mooncam.Point
function Cam:place(point) end

---Damps the eye's position. Behind a target at a steady v m/s it trails by v / speed metres, at any frame rate.
---@param speed number|mooncam.Vec3 1/s, for all world axes or for each; larger is tighter, and 0 is no lag
---@param options? { max: number?, name: string? }|string `max` is the furthest that it trails, in metres
function Cam:lag(speed, options) end

---Has the eye's height follow on a spring, so that steps, jumps and landings do not jolt it. Call it before the boom,
---and `foresee` will allow for it.
---@param options? { frequency: number?, max: number?, name: string? }|string any params of the settings `lag_height`
function Cam:lag_height(options) end

---Sets the view's rotation, and leaves the look alone. Nil leaves that angle unchanged.
---@param yaw? number
---@param pitch? number
---@param roll? number
function Cam:turn(yaw, pitch, roll) end

---Damps the rotation, the short way round.
---@param speed number 1/s; larger is tighter, and 0 is no lag
---@param options? { name: string? }|string
function Cam:lag_turn(speed, options) end

---Turns toward a point. It stays smooth when the point passes overhead.
---@param point mooncam.Point
---@param options? { max_rate: number?, name: string? }|string `max_rate` is the fastest turn, in degrees a second
function Cam:look_at(point, options) end

---Moves the eye along the view's own axes. A curve is read at the view's pitch. One vector, or one curve of vectors,
---will do for all three. An offset that goes back is scaled by the zoom: all of it inward, and only `back` outward.
---@param right number|mooncam.Curve
---@param up number|mooncam.Curve
---@param back number|mooncam.Curve
---@overload fun(self: mooncam.Cam, offset: mooncam.Vec3|mooncam.Curve)
function Cam:boom(right, up, back) end

---Lowers the eye, smoothly, by as much as it takes to show the subject's feet. Call it before the boom.
---@param back number|mooncam.Curve of the boom that is to follow
---@param fov number of the lens that is to follow
---@param most number|mooncam.Curve the furthest that it sinks, as a share of the pivot's height
---@param options? { name: string? }|string
function Cam:show_feet(back, fov, most, options) end

---Turns the view toward a subject that an arm of under half its length has left at the picture's side. Call it after
---the arm.
---@param most number degrees
---@param options? { name: string? }|string
function Cam:keep_in_view(most, options) end

---Sets the zoom of the booms after it, in place of `frame.look.zoom`. With 1 the wheel does not reach them.
---@param factor number from 0 to 100
function Cam:zoom(factor) end

---@class mooncam.LensOptions
---@field max_horizontal? number limit on the horizontal field of view, in degrees
---@field near? number the near plane, in metres
---@field orthographic? number the view's height in metres; 0 is perspective
---@field focal_length? number in mm; above 0 it sets the field of view, for the largest picture that fits on the sensor
---@field sensor_width? number in mm; 36 by default
---@field sensor_height? number in mm; 24 by default

---Sets the lens. Call it before `compose` and the arms, which depend on it.
---@param fov? number vertical field of view in degrees, clamped from 1 to 170
---@param options? mooncam.LensOptions
function Cam:lens(fov, options) end

---Keeps a point in a zone of the screen. Given up to 64, it keeps their centre there and pulls back to fit them all.
---
---It pulls back at once, so use the library `group` for a list that changes.
---@param target mooncam.Point|mooncam.Point[]
---@param zone? mooncam.Zone
function Cam:compose(target, zone) end

---@class mooncam.ConfineOptions
---@field picture? boolean confines all that the lens shows, and not the eye. Call it after the lens and the booms
---@field time? number the least seconds that a handover takes; 0.8 by default
---@field max_speed? number m/s, which makes a long handover take longer; 12 by default
---@field name? string

---Keeps the eye, or the whole picture, inside a volume. Given a tag, it takes the volume that the subject is in with
---those that touch it, and hands over smoothly from room to room. With nil it does nothing.
---
---Volumes join when they come within 2 cm, unless their `data.room` differs or one wholly contains the subject's. A
---handover takes the straight way, even across a corner that juts in, and keeps the subject on screen. A teleport or a
---cut is settled in its own frame. It holds 64 volumes and 256 walls near the subject, and warns when it is full.
---
---The picture's corners are taken on the floor at the subject's feet for a view that is 45 degrees down, or 20 with no
---horizon in it, and otherwise on an upright plane through the subject. What is nearer or further may show beyond the
---room. In a corridor that is too narrow, the picture goes along the middle, or holds back toward the wide end if the
---taper is 15 degrees or more.
---@param volume mooncam.Marker|string|nil
---@param margin? number|mooncam.Vec3 metres inside, along each of the volume's axes
---@param options? mooncam.ConfineOptions|string
function Cam:confine(volume, margin, options) end

---Puts the eye on a path, like a dolly on a track.
---@param path mooncam.Marker
---@param distance number metres along it
---@param options? { speed: number?, name: string? }|string `speed` makes it lag along the path
---@return number distance where it is, after the lag
function Cam:ride(path, distance, options) end

---Takes the place, the rotation and the lens that a marker's `pose_keys` give at a time. It holds still before the
---first and after the last, or when there are none.
---@param marker mooncam.Marker
---@param time number seconds
---@param last_time? number the time that the last frame showed
---@return boolean jumps a key with `cut` lies between the two times
function Cam:animate(marker, time, last_time) end

---The arm with feelers: it eases in ahead of walls, and jumps in when one comes between.
---
---The feelers start from a safe point in the subject's capsule, or in that of an actor that the host names, so the
---shoulder offset survives beside a wall. A hit gives the fraction t = (distance - `push_out`) / length, which the
---feeler's weight weakens to t + (1 - t)(1 - weight). The arm eases toward the least of these, and never exceeds the
---first feeler's.
---@param options? table any params of the settings `feel`
function Cam:feel(options) end

---The plain arm: it stops at the first thing in its way.
---
---It sweeps one sphere from the unlagged pivot to the eye, with no easing.
---@param options? table any params of the settings `retract`
function Cam:retract(options) end

---The sliding arm: it sweeps the eye, so a post that passes between eye and subject moves nothing.
---
---On a hit, the eye heads for where the arm's line meets that surface's plane. The subject can stay hidden unless
---`longest_hidden` is set.
---@param options? table any params of the settings `slide`
function Cam:slide(options) end

---Predicts walls from travel and turning, and shortens the arm early. Put another arm after it.
---
---At a fixed `rate` it extrapolates by `horizon`, with the subject sliding along walls and falling off edges, and
---sweeps the arm at several moments on the way. The arm is kept short enough to close to each in time, though a post
---that will only cross it briefly is ignored. Rays to the sides allow for a turn that has not begun, and more so for a
---player who has lately flicked. It gives up the shoulder offset where that saves much of the arm.
---@param options? table any params of the settings `foresee`
function Cam:foresee(options) end

---The smoothest arm: the eye slides round obstacles at a limited speed. It calls `foresee` first, unless that
---was called after the last boom.
---
---Walls push the eye and a spring brings it back. It never turns the view, and in the open it does nothing. With a wall
---close behind, the eye steps aside to keep `head_room`; with under 0.45 m it is inside the subject, which the view's
---`fade` hides. A hidden eye hurries toward the subject, and jumps there after `longest_hidden` or when it is `leash`
---off the arm.
---@param options? table any params of the settings `glide`
function Cam:glide(options) end

---Sets a number for the game, such as "focus", that blends with the modes. A mode may set 8.
---
---A renderer multiplies the displayed colours by 1 - `fade_to_black`, under any menus and subtitles. `letterbox` leaves
---the lens alone, and `1 - aspect / wanted` crops to a wider shape.
---
---For depth of field, a point at `depth` metres blurs to a disc whose diameter, as a share of the picture's height, is
---`aperture / 1000 * abs(1 / focus - 1 / depth) / (2 * tan(fov / 2))`, or with an orthographic lens `aperture / 1000 *
---abs(depth - focus) / focus / height`. The f-number is `sensor height / (2 * tan(fov / 2)) / aperture`.
---
---Read `aperture` with a fallback of 0, so that the blur grows through a blend. Average `focus` over only the modes
---that set it: if `mcam_channel` gives a with a fallback of 0 and b with 1, it is `a / (1 - (b - a))`, or 0 when that
---divisor is nearly 0.
---@param name string
---@param value number
function Cam:channel(name, value) end

---A point's screen position in the view built so far. The screen is -1 to 1, to the right and up.
---@param point mooncam.Point
---@return number x
---@return number y
---@return number depth metres ahead; negative behind the eye
function Cam:project(point) end
