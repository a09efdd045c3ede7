-- Helpers for writing a montage's keys.
local poses = {}

local OTHER_SIDE = { left = "right", right = "left" }

---The same key with left and right swapped, at another time.
---@param key mooncam.MontageKey
---@param time number seconds
---@return mooncam.MontageKey
function poses.mirrored(key, time)
  local result = { time }
  for joint, pose in pairs(key) do
    if type(joint) == "string" and type(pose) == "table" then
      local side = joint:sub(1, (joint:find("_", 1, true) or 1) - 1)
      result[OTHER_SIDE[side] and OTHER_SIDE[side] .. joint:sub(#side + 1) or joint] = {
        yaw = pose.yaw and -pose.yaw,
        pitch = pose.pitch,
        roll = pose.roll and -pose.roll,
        right = pose.right and -pose.right,
        up = pose.up,
        ahead = pose.ahead,
      }
    end
  end
  return result
end

---Completes a loop of one second, such as a stride, whose second half mirrors its first.
---@param keys mooncam.MontageKey[] the first half, with times under 0.5
---@return mooncam.MontageKey[]
function poses.alternate(keys)
  local whole = {}
  for index, key in ipairs(keys) do
    whole[index] = key
    whole[index + #keys] = poses.mirrored(key, key[1] + 0.5)
  end
  return whole
end

return poses
