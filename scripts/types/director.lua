---@meta

---The commands that both a rule's director and a mode's cam have. During a blend, each mode steers its own share of
---the look; for the other commands only the newest mode counts.
---@class mooncam.Wishes
local Wishes = {}

---Sets the look (the control rotation). The player's input goes on from there. Nil leaves that angle unchanged.
---@param yaw? number
---@param pitch? number
function Wishes:steer(yaw, pitch) end

---Adds these degrees to the look.
---@param yaw? number
---@param pitch? number
function Wishes:nudge(yaw, pitch) end

---Makes this frame a cut, and ends any blend. From a rule it also resets the modes' lag.
function Wishes:cut() end

---For this frame, points the stick's forward along a yaw and not along the look. A rule overrides a mode.
---@param yaw? number the last frame's by default
function Wishes:hold_move_yaw(yaw) end

---For this frame, asks the game to keep the player from moving and acting, from turning the look, or from both.
---@param what? "move"|"look" both by default
function Wishes:hold_player(what) end

---For this frame, lets sweeps pass through an actor. From a rule it applies to every mode; from a mode, to that one.
---@param actor mooncam.Actor|integer
function Wishes:ignore(actor) end

---For this frame, asks the game to run slower or faster. Several scales multiply.
---@param scale number from 0 to 16
function Wishes:time_scale(scale) end

---A rule's commands to the camera.
---@class mooncam.Director: mooncam.Wishes
local Director = {}

---@class mooncam.RequestOptions
---@field args? table plain data that the mode reads as `self.args`
---@field key? string|number requests for one mode with different keys blend like two modes
---@field blend_in? mooncam.Blend|number overrides any transition, and the mode's own blend
---@field blend_out? mooncam.Blend|number the blend back, when the request ends

---Asks for a mode, for this frame. The highest priority wins, then the later mod.
---@param mode string
---@param priority? number 0 by default
---@param options? mooncam.RequestOptions
function Director:request(mode, priority, options) end

---Changes a param for this frame, in its script and in all that extend it. The result is the value times every `mul`,
---plus every `add`, so the order of mods does not matter.
---@param param string "SCRIPT.PARAM": a number, vector or curve of a mode, layer, shake or settings
---@param change { mul: number?, add: number|mooncam.Vec3|nil }
function Director:adjust(param, change) end

---Starts a sequence, in place of any that has no higher priority. One that is playing already goes on.
---@param sequence string
---@param priority? number the sequence's own by default
function Director:play(sequence, priority) end

---Stops the sequence that is playing, and blends back.
function Director:stop() end

---Cuts to the end of the sequence that is playing, and emits the events that it had left, unless it is not `skippable`.
function Director:skip() end

---@class mooncam.ShakeOptions
---@field scale? number 1 by default
---@field duration? number seconds, in place of the shake's own; 0 runs until stopped
---@field space? "camera"|"world"|{ yaw: number?, pitch: number?, roll: number? } the axes that it moves along
---@field position? mooncam.Vec3 makes it weaken with the eye's distance from here
---@field inner? number metres within which it is felt in full
---@field outer? number metres beyond which it is not felt; needed with a position
---@field falloff? number at distance d, the scale is (1 - (d - inner) / (outer - inner)) ^ falloff; 1 by default

---Starts a shake. A camera plays 32 at once, and one more replaces the weakest.
---@param name string
---@param options? mooncam.ShakeOptions
---@return integer handle
function Director:shake(name, options) end

---Keeps a shake going for this frame. It ramps out once no rule asks for it.
---@param name string
---@param options? mooncam.ShakeOptions
function Director:sustain(name, options) end

---Stops a shake, by ramping out unless `at_once`.
---@param handle integer
---@param at_once? boolean
function Director:stop_shake(handle, at_once) end
