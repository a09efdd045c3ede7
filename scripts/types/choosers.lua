---@meta

---A number from `min` to `max`, both included.
---@class (exact) mooncam.Range
---@field min? number
---@field max? number

---A test of one fact: a value that it must equal (or contain, if the fact is a list), a range, or a list of those of
---which one must match. `true` matches any fact that is set and not false, and `false` the rest.
---@alias mooncam.Condition boolean|number|string|mooncam.Range|(boolean|number|string|mooncam.Range)[]

---@class mooncam.ChooserSelf
---@field params table<string, any>
---@field state table<any, any> plain data that lasts from one query to the next, and through reloads
---@field seed integer

---`time` is the game's clock, in seconds.
---
---It may use `math.random`, actors, markers and sweeps. For smoothing, each question that reaches its file counts as a
---frame. A chooser belongs to no camera, so rules do not adjust its params and it cannot emit events.
---@alias mooncam.RowFunction fun(self: mooncam.ChooserSelf, facts: table<string, any>, time: number): any

---`when = false` never matches, so `{ id = "light_left", when = false }` withdraws an earlier mod's row. An item of a
---list may be a whole result. An empty list or no result answers with nothing, and later rows are not tried.
---@class (exact) mooncam.Row
---@field id string a later mod's row with this id replaces this one
---@field when? table<string, mooncam.Condition>|boolean|mooncam.RowFunction all must hold; left out, it always matches
---Plain data. Each list in it gives one of its items at random; `{ item, weight = 3 }` is three times as likely.
---@field result? boolean|number|string|table|mooncam.RowFunction

---A table that picks what to play from the game's facts. The first row that matches gives the result.
---
---Each mod's file keeps its own params, state and stream of random picks, which follows from the take's seed. If it
---fails, its last good version answers, or else the other mods' rows.
---@class (exact) mooncam.ChooserDef
---@field help? string
---@field extends? string a chooser whose rows are tried after these
---@field params? table<string, any>
---@field state? table<any, any>
---@field rows? mooncam.Row[] tried before those of the earlier mods' choosers of this name
