---@meta

---A joint's rotation and offset from the rest pose: upright, with the arms hanging. What is left out is 0.
---@class (exact) mooncam.JointPose
---@field yaw? number degrees to the left
---@field pitch? number degrees; swings a hanging limb forward, and tips the spine back
---@field roll? number degrees; swings a hanging limb to the right, and tips the spine to the left
---@field right? number metres
---@field up? number metres
---@field ahead? number metres

---A time in seconds, and then joints by name. The joint `root` moves the whole character, and turns by yaw alone.
---@class mooncam.MontageKey
---@field [1] number
---@field [string] mooncam.JointPose

---An animation as keyed poses. Each joint follows a smooth curve through the keys that name it.
---@class (exact) mooncam.MontageDef
---@field help? string
---@field extends? string a montage that gives whatever this one leaves out
---@field keys? mooncam.MontageKey[] in order of time
---@field clip? string|false one of the character's clips, or a role such as "hit", that plays in place of the keys
---@field duration? number seconds; by default the last key's time, or else the clip's length, or else 1
---@field blend_in? number seconds, inside the duration; default 0.1
---@field blend_out? number seconds, inside the duration; default 0.2. With 0, the last pose holds.
---@field loop? boolean it repeats for ever, and does not blend in or out
---@field additive? boolean it is added to the pose beneath, and does not replace it
---@field mirror? boolean swaps left and right, and the joints named left_NAME and right_NAME
---@field slot? string the slot that it is made for; default "whole_body"
---@field mask? table<string, number> a weight from 0 to 1 for a joint and all its descendants; the rest get 0
