---@meta

---What a mod's `mod.lua` returns. A mod that it needs or conflicts with is a name with optional bounds, as in
---"lenses >= 1.2, < 2". Bounds use `<`, `<=`, `==`, `>=`, `>` and `~=`, in the order of semantic versioning.
---@class (exact) mooncam.ManifestDef
---@field name? string by default the folder's or file's. It may not hold `: / \ < > =`
---@field version? string one to three numbers, with an optional label as in "2.0.0-beta.1"; by default "0.0.0"
---@field api? integer the script API that it was written for. A mod that asks for a newer one is left out
---@field depends? string[] mods that must be loaded, and that load first
---@field optional? string[] mods that load first if they are there, and must then meet their bounds
---@field conflicts? string[] mods that stop this one from loading
---@field actions? table<string, mooncam.Action> inputs that scripts read as `frame.held.NAME` and `frame.pressed.NAME`
---@field description? string
---@field author? string
---@field license? string
---@field url? string

---The key and button are suggestions to the game, by SDL's names. Where the viewer or a later mod has that key, the
---viewer gives the action a free digit. It gives up F8, F9 and F10, and then has them with Ctrl.
---@class (exact) mooncam.Action
---@field key? string one key with no modifier, such as "V", "Tab" or "Left Ctrl"
---@field button? string such as "y" or "rightstick"
---@field help? string

---What a mod's `tuning.lua` returns: values by script and then by param, as in `{ follow = { fov = 60 } }`. The viewer
---saves each as a TunedValue, and keeps your comments and the layout of what it does not change.
---@alias mooncam.Tuning table<string, table<string, mooncam.TunedValue|number|boolean|string|table>>

---@class mooncam.TunedValue
---@field value any
---@field default? any the param's default when it was tuned. If that has changed, the value is set aside with a warning
