---@meta

---What a script of any kind may declare.
---@class mooncam.ScriptDef
---@field extends? string inherits all of that script, NAME or MOD:NAME; its own name means the one that it replaces
---@field help? string a line for the viewer
---@field params? table<string, mooncam.Param|number|boolean|string|mooncam.Vec3|table> a bare value is a default

---A param in full. Its type is that of its default: a number, a boolean, a string, a vector or a curve.
---@class mooncam.Param
---@field default? any needed unless the param is inherited
---@field former_default? any beside `default`: an earlier release's, so that what was tuned from it is kept
---@field min? number
---@field max? number
---@field choices? string[] the strings that it may be
---@field over? string what a curve's x is; with this a number is a flat curve
---@field help? string its tooltip
---@field advanced? boolean few people need it, so the viewer folds it away

---The script as one camera runs it. At a reload, a field of `state` that is nil or of another type than its default
---takes the default. So say "none" with `false`, which goes with any type.
---@class mooncam.Self
---@field params table<string, any> read-only, with tuning and this frame's adjustments in them
---@field state table<string, any> plain data that outlasts a reload
---@field args table<string, any> of a mode: what its request gave
---@field seed integer differs from script to script, and from one start of a shake to the next

---What the game sent. `teleport` and `origin_shift` have an `offset`, and do not reach a mode as it enters.
---@class mooncam.Event
---@field type string
---@field [string] any

---An easing by name, or up to 12 keys from `{ 0, 0 }` to `{ 1, 1 }`.
---@alias mooncam.Ease "linear"|"in"|"out"|"in_out"|"smoothstep"|number[][]

---How one view gives way to another. A number alone is its time.
---@class mooncam.Blend
---@field time? number seconds, 0.5 by default; 0 cuts
---@field ease? mooncam.Ease "out" by default
---@field exponent? number of "in", "out" and "in_out"; 4 by default
---@field clock? "game"|"real" "game" by default
---@field freeze? boolean the outgoing view stands still
---@field path? "auto"|"straight"|"cylindrical"|"spherical" of the eye; "auto" is straight unless that loses the subject

---A blend for a pair of modes. The row that names more wins, then the one that names `to`, then the later mod's.
---@class mooncam.Transition: mooncam.Blend
---@field from? string nil or "*" is any mode
---@field to? string nil or "*" is any mode

---When `update` runs: while any one of these holds. Each is a name or a list of names.
---@class mooncam.When
---@field fact? string|string[] the fact is set and not false
---@field action? string|string[] the action is held, or was pressed
---@field motion? string|string[] the subject's motion is this
---@field mode? string|string[] the mode has a share
---@field volume? string|string[] the subject is in a volume with this tag
---@field state? string|string[] this field of `self.state` is set and not false

---A function that overrides a parent's gets the parent's as its last argument.
---@alias mooncam.ModeHook fun(self: mooncam.Self, cam: mooncam.Cam, frame: mooncam.Frame, inherited: function)

---An event's handler. It gets the cam, director or out, the event, the frame and, if it overrides one, the parent's.
---@alias mooncam.Handler<T> fun(self: mooncam.Self, with: T, event: mooncam.Event, frame: mooncam.Frame, ...)

---@class mooncam.ModeDef: mooncam.ScriptDef
---@field state? table what `self.state` starts as, each time that the mode enters
---@field update? mooncam.ModeHook builds the view, in each frame in which the mode has a share
---@field enter? mooncam.ModeHook runs before its first update
---@field leave? mooncam.ModeHook runs when its share is gone
---@field on? table<string, mooncam.Handler<mooncam.Cam>> handlers by event type, which run before `update`
---@field blend? mooncam.Blend|number how it comes in
---@field args? table<string, "any"|"pose"|"path"|"actor"|"place"> what each names, so that shots can be checked
---@field guard? boolean|"lens" true by default; "lens" only keeps the near plane clear; false does nothing
---@field clock? "game"|"real" the one that `frame.dt`, `frame.time` and smoothing go by

---@class mooncam.RuleDef: mooncam.ScriptDef
---@field state? table what `self.state` starts as
---@field update? fun(self: mooncam.Self, director: mooncam.Director, frame: mooncam.Frame, inherited: function)
---@field on? table<string, mooncam.Handler<mooncam.Director>> handlers by event type, which run before `update`
---@field when? mooncam.When without it, `update` runs in every frame
---@field transitions? mooncam.Transition[]
---@field clock? "game"|"real"

---@class mooncam.LayerDef: mooncam.ScriptDef
---@field state? table what `self.state` starts as
---@field update? fun(self: mooncam.Self, out: mooncam.Out, frame: mooncam.Frame, inherited: function)
---@field on? table<string, mooncam.Handler<mooncam.Out>> handlers by event type, which run before `update`
---@field when? mooncam.When without it, `update` runs in every frame
---@field clock? "game"|"real"

---@class mooncam.ShakeDef: mooncam.ScriptDef
---@field state? table what `self.state` starts as, each time that the shake starts
---@field sample? fun(self: mooncam.Self, t: number, out: mooncam.Out, inherited: function) `t` is its age in seconds
---@field duration? number seconds; without one it runs until stopped
---@field blend_in? number seconds of linear ramp, inside the duration; 0.2 by default
---@field blend_out? number the same, at its end
---@field single? boolean starting it again takes over from the one that is playing

---@class mooncam.SequenceDef
---@field extends? string inherits whatever it does not give itself
---@field help? string a line for the viewer
---@field shots? mooncam.Shot[]
---@field holds_player? boolean|"move"|"look" asks the game to hold both, or one of them, while it plays
---@field priority? number of its shots' requests; `mooncam.priority.cinematic` by default
---@field loop? boolean it starts again after its last shot, until it is stopped
---@field skippable? boolean true by default
---@field interrupted_by? string[] events that end it
---@field blend_out? mooncam.Blend|number back to play; by default that of the mode which takes over
---@field keeps_look? boolean play resumes with the look as it is, and not along the last shot
---@field clock? "game"|"real"

---A shot needs a `time` or an `until_event`. With both, it ends at whichever comes first.
---@class mooncam.Shot
---@field mode string
---@field args? table plain data that the mode reads as `self.args`
---@field time? number seconds
---@field until_event? string sent by the game, or emitted by a rule
---@field blend? mooncam.Blend|number into this shot; 0 cuts. By default the mode's own
---@field keys? table<string, any> a number or a curve over the shot's time, for a param of the mode or a stock channel
---@field channels? table<string, any> the same, for channels of any name
---@field events? table[] each a time in the shot, an event and any named fields: `{ 1.5, "bell", size = 2 }`

---@class mooncam.SettingsDef: mooncam.ScriptDef
---@field feelers? mooncam.Feeler[] of the settings `feel`: 1 to 16, of which the first is a hard limit on the arm

---One of the sweeps of `cam:feel`.
---@class mooncam.Feeler
---@field yaw? number degrees that it is turned from the arm
---@field pitch? number degrees upward
---@field radius? number 0, the default, is a ray
---@field world? number how much a hit counts, from 0 to 1
---@field pawn? number the same for a hit on a character; 0 passes through
---@field rest? number seconds that it rests after a miss, if resting is on
