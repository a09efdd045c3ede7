---@meta

---An immutable vector. It has `+`, `-`, `==`, and `*` and `/` by a number or per component. Calls that
---take one also take a list of three numbers.
---@class mooncam.Vec3
---@field x number
---@field y number
---@field z number
---@operator add(mooncam.Vec3): mooncam.Vec3
---@operator sub(mooncam.Vec3): mooncam.Vec3
---@operator mul(number|mooncam.Vec3): mooncam.Vec3
---@operator div(number|mooncam.Vec3): mooncam.Vec3
---@operator unm: mooncam.Vec3
local Vec3 = {}

---Its length.
---@return number
function Vec3:length() end

---The distance to another.
---@param other mooncam.Vec3
---@return number
function Vec3:distance(other) end

---The same direction with a length of 1. Zero stays zero.
---@return mooncam.Vec3
function Vec3:normalized() end

---The dot product.
---@param other mooncam.Vec3
---@return number
function Vec3:dot(other) end

---The cross product.
---@param other mooncam.Vec3
---@return mooncam.Vec3
function Vec3:cross(other) end

---Interpolates linearly toward another. The amount is not clamped.
---@param target mooncam.Vec3
---@param amount number
---@return mooncam.Vec3
function Vec3:lerp(target, amount) end

---The same with a y of 0.
---@return mooncam.Vec3
function Vec3:flat() end

---The same, shortened to a length if it is longer.
---@param length number
---@return mooncam.Vec3
function Vec3:limit(length) end

---Its projection onto a direction.
---@param direction mooncam.Vec3
---@return mooncam.Vec3
function Vec3:project(direction) end

---Its projection onto a plane.
---@param normal mooncam.Vec3
---@return mooncam.Vec3
function Vec3:on_plane(normal) end

---The angle to another, from 0 to 180.
---@param other mooncam.Vec3
---@return number
function Vec3:angle(other) end

---Rotates it from a view's right, up and back into the world.
---@param yaw number
---@param pitch? number
---@param roll? number
---@return mooncam.Vec3
function Vec3:rotate(yaw, pitch, roll) end

---Undoes `rotate`.
---@param yaw number
---@param pitch? number
---@param roll? number
---@return mooncam.Vec3
function Vec3:unrotate(yaw, pitch, roll) end

---The yaw and pitch that look along it.
---@return number yaw
---@return number pitch
function Vec3:angles() end

---A copy with some components replaced. Nil keeps a component.
---@param x? number
---@param y? number
---@param z? number
---@return mooncam.Vec3
function Vec3:with(x, y, z) end

---Its three components.
---@return number x
---@return number y
---@return number z
function Vec3:unpack() end

---An immutable rotation, which has no trouble at the poles or upside down. `a * b` is b within a's axes, and
---`a * vector` turns the vector. It may be kept in `self.state`. Give it to a stage as `cam:turn(rotation:angles())`.
---@class mooncam.Rotation
---@operator mul(mooncam.Rotation): mooncam.Rotation
---@operator mul(mooncam.Vec3): mooncam.Vec3
local Rotation = {}

---The rotation that undoes it.
---@return mooncam.Rotation
function Rotation:inverse() end

---Turns part of the short way toward another.
---@param target mooncam.Rotation
---@param amount number clamped from 0 to 1
---@return mooncam.Rotation
function Rotation:slerp(target, amount) end

---The angle to another, from 0 to 180.
---@param other mooncam.Rotation
---@return number
function Rotation:angle(other) end

---Its angles, with the pitch from -90 to 90.
---@return number yaw
---@return number pitch
---@return number roll
function Rotation:angles() end

---A smooth curve through keys, which never overshoots one and is flat past both ends. Call it with an x to read it.
---`*`, `+` and `-` with a number give a new curve.
---@class mooncam.Curve
---@operator call(number): any
---@operator mul(number): mooncam.Curve
---@operator add(number): mooncam.Curve
---@operator sub(number): mooncam.Curve
---@operator unm: mooncam.Curve
