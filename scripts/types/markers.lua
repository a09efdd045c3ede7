---@meta

---A named pose, path or volume in the level.
---
---A closed path with `data.extrude` is a "volume", with half that thickness on each side, so it also serves as a
---trigger. One that is out of flat by over 1% of its width stays a path.
---@class mooncam.Marker
---@field id integer
---@field name string may be empty
---@field kind "pose"|"path"|"volume"
---@field position mooncam.Vec3 of a pose, a path's start or a volume's centre
---@field yaw number
---@field pitch number
---@field roll number
---@field rotation mooncam.Rotation the three angles as one value
---@field size mooncam.Vec3 of a volume: its full width, height and depth, or those of the box round a polygon
---@field length number of a path
---@field closed boolean the path is a loop
---@field duration number? the time of its last pose key, in seconds; nil when it is not animated
---@field data table<string, any> a copy of what the level gave it, less its `pose_keys`
local Marker = {}

---Whether it has a tag.
---@param tag string
---@return boolean
function Marker:has(tag) end

---Whether it is a volume that contains the point.
---@param point mooncam.Point
---@return boolean
function Marker:contains(point) end

---The distance along a path, in metres, at which it is nearest to the point.
---@param point mooncam.Point
---@param from? number a distance to slide from for as long as that brings it nearer, which keeps to one leg of a bend
---@return number distance
function Marker:nearest(point, from) end

---A path's point at a distance along it. A loop goes round again, and any other path stops at its ends.
---@param distance number
---@return mooncam.Vec3 point
---@return mooncam.Vec3 direction
function Marker:point(distance) end

---What a path's points carry under a name in `data.points`, interpolated smoothly at a distance along it.
---
---A number never overshoots, and a loop's `roll` takes the short way from its last point to its first. A host gives a
---place as an `mcam_vector`, so that it is converted from the host's axes.
---@param name string such as "roll", "fov" or "aim"
---@param distance number
---@param default? number|mooncam.Point for points that have none; 0 by default. With a point, the values are places
---@return any value a number, or a Vec3 for places
function Marker:value(name, distance, default) end
