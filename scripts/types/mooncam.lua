---@meta mooncam

---What `require "mooncam"` gives. Units are metres, seconds and degrees, with +Y up. Yaw 0 looks along -Z, positive yaw
---turns left and positive pitch looks up.
---@class mooncam
---@field priority mooncam.Priorities the priorities of the stock rules' requests
local mooncam = {}

---Each is a number, and the higher wins. They come from `scripts/lib/priority.lua`.
---@class mooncam.Priorities
---@field placed number placed cameras
---@field climb number
---@field lock_on number
---@field aim number
---@field death number
---@field cinematic number above every stock rule

---A position. The subject or an actor means its pivot, and a marker its position.
---@alias mooncam.Point mooncam.Vec3|number[]|mooncam.Subject|mooncam.Actor|mooncam.Marker

---Declares a mode, which builds a view. Its file goes in `modes/`.
---@param definition mooncam.ModeDef
---@return mooncam.ModeDef
function mooncam.mode(definition) end

---Declares a rule, which asks for modes and starts shakes. Its file goes in `scripts/rules/`.
---@param definition mooncam.RuleDef
---@return mooncam.RuleDef
function mooncam.rule(definition) end

---Declares a layer, which adds to the blended view. Its file goes in `scripts/layers/`.
---@param definition mooncam.LayerDef
---@return mooncam.LayerDef
function mooncam.layer(definition) end

---Declares a shake. Its file goes in `scripts/shakes/`.
---@param definition mooncam.ShakeDef
---@return mooncam.ShakeDef
function mooncam.shake(definition) end

---Declares a sequence of shots. Its file goes in `scripts/sequences/`.
---@param definition mooncam.SequenceDef
---@return mooncam.SequenceDef
function mooncam.sequence(definition) end

---Declares a chooser, which picks what to play from the game's facts. Its file goes in `scripts/choosers/`.
---@param definition mooncam.ChooserDef
---@return mooncam.ChooserDef
function mooncam.chooser(definition) end

---Declares a montage. Its file goes in `scripts/montages/`.
---@param definition mooncam.MontageDef
---@return mooncam.MontageDef
function mooncam.montage(definition) end

---Declares params that C or the game reads. Its file goes in `scripts/settings/`.
---@param definition mooncam.SettingsDef
---@return mooncam.SettingsDef
function mooncam.settings(definition) end

---Makes a vector. With no arguments it is zero.
---@param x number
---@param y number
---@param z number
---@return mooncam.Vec3
---@overload fun(): mooncam.Vec3
function mooncam.vec3(x, y, z) end

---Makes a rotation from angles, which are 0 if left out, or from a direction to look along and the way up.
---@param yaw? number
---@param pitch? number
---@param roll? number
---@return mooncam.Rotation
---@overload fun(forward: mooncam.Vec3, up?: mooncam.Vec3): mooncam.Rotation
function mooncam.rotation(yaw, pitch, roll) end

---The unit vector along which a yaw and a pitch look.
---@param yaw number
---@param pitch? number
---@return mooncam.Vec3
function mooncam.direction(yaw, pitch) end

---Makes a curve from up to 128 keys `{ x, number }` or `{ x, vec3 }`, in rising order of x.
---@param keys table[]
---@return mooncam.Curve
function mooncam.curve(keys) end

---Clamps a number to a range.
---@param value number
---@param low number
---@param high number
---@return number
function mooncam.clamp(value, low, high) end

---Interpolates linearly between two numbers or vectors. The amount is not clamped.
---@generic T: number|mooncam.Vec3
---@param from T
---@param to T
---@param amount number
---@return T
function mooncam.lerp(from, to, amount) end

---Maps one range onto another, clamped at both ends.
---@param value number
---@param from_low number
---@param from_high number
---@param to_low number
---@param to_high number
---@return number
function mooncam.remap(value, from_low, from_high, to_low, to_high) end

---Wraps an angle to above -180 and at most 180. `wrap(b - a)` is the short way from a to b.
---@param degrees number
---@return number
function mooncam.wrap(degrees) end

---One step of exponential damping toward a still target: it solves dx/dt = speed (target - x) over `dt`. A speed of 0
---or less snaps.
---@generic T: number|mooncam.Vec3
---@param value T
---@param target T
---@param speed number
---@param dt number
---@return T
function mooncam.approach(value, target, speed, dt) end

---Eases a progress from 0 to 1, as a blend would.
---@param ease mooncam.Ease
---@param progress number
---@param exponent? number 4 by default
---@return number
function mooncam.ease(ease, progress, exponent) end

---Perlin noise from -1 to 1, with about one oscillation for each unit of `x`. Each seed gives different noise.
---@param x number
---@param seed? number
---@return number
function mooncam.noise(x, seed) end

---Damps a number or a vector, exactly at any frame rate. Like the four calls after it, it keeps its state in a
---slot: the one of that name, or else the next of its kind in the running function.
---@generic T: number|mooncam.Vec3
---@param target T
---@param speed number 1/s; larger is tighter, and 0 or less snaps
---@param name? string
---@return T
function mooncam.smooth(target, speed, name) end

---Damps an angle, the short way round.
---@param target number
---@param speed number
---@param name? string
---@return number
function mooncam.smooth_angle(target, speed, name) end

---Damps a position in the world. Its state moves with teleports and origin shifts.
---@param target mooncam.Point
---@param speed number
---@param name? string
---@return mooncam.Vec3
function mooncam.smooth_point(target, speed, name) end

---Follows a number or a vector on a spring.
---@generic T: number|mooncam.Vec3
---@param target T
---@param frequency number Hz
---@param damping? number 1, the default, settles without overshoot
---@param name? string
---@return T
function mooncam.spring(target, frequency, damping, name) end

---Goes smoothly to each new target in a set time, from wherever it is. It suits targets that change in steps.
---@generic T: number|mooncam.Vec3
---@param target T
---@param time number seconds
---@param name? string
---@return T
function mooncam.tween(target, time, name) end

---Sweeps a ray or a sphere, passing through what the camera ignores. Nil when nothing is hit.
---@param from mooncam.Point
---@param to mooncam.Point
---@param radius? number 0, the default, is a ray
---@param options? { pawns: boolean } characters stop it only if `pawns` is true
---@return mooncam.Hit?
function mooncam.sweep(from, to, radius, options) end

---Whether a clear line joins two points. Characters and camera-only volumes hide nothing.
---@param from mooncam.Point
---@param to mooncam.Point
---@return boolean
function mooncam.sees(from, to) end

---A point's screen position in the last frame's view. The screen is -1 to 1, to the right and up.
---@param point mooncam.Point
---@return number x
---@return number y
---@return number depth metres ahead; negative behind the eye
function mooncam.project(point) end

---An actor by id or name. Nil once it is gone, and for nil or false.
---@param id number|string|false|nil
---@return mooncam.Actor?
function mooncam.actor(id) end

---The actors other than the subject.
---@param tag? string only those with this tag
---@param within? number only those within this distance of the subject
---@return mooncam.Actor[]
function mooncam.actors(tag, within) end

---A marker by id or name. Nil once it is gone, and for nil or false.
---@param id number|string|false|nil
---@return mooncam.Marker?
function mooncam.marker(id) end

---The level's markers.
---@param tag? string only those with this tag
---@param within? number only those whose position is within this distance of the subject
---@return mooncam.Marker[]
function mooncam.markers(tag, within) end

---The smallest volume with that tag that contains a point.
---@param tag string
---@param point? mooncam.Point the subject's centre by default
---@return mooncam.Marker?
function mooncam.volume(tag, point) end

---A mode's weight in the blend, from 0 to 1.
---@param mode string
---@return number
function mooncam.share(mode) end

---Sends the game an event.
---@param type string
---@param fields? table plain data
function mooncam.emit(type, fields) end

---Logs a warning, once for each text until scripts next reload. It is for slips in a level or a game's data.
---@param text string
---@param wrong? string a misspelt name
---@param names? string[] the right ones, of which the nearest is suggested
function mooncam.warn(text, wrong, names) end

---Draws a line in this frame, if the host shows what scripts draw.
---@param from mooncam.Point
---@param to mooncam.Point
---@param colour? integer such as 0xFF8000
function mooncam.draw_line(from, to, colour) end

---Draws a sphere.
---@param centre mooncam.Point
---@param radius number
---@param colour? integer
function mooncam.draw_sphere(centre, radius, colour) end

---Draws a value as text, of which 63 bytes are shown.
---@param place mooncam.Point
---@param text any
---@param colour? integer
function mooncam.draw_label(place, text, colour) end

return mooncam
