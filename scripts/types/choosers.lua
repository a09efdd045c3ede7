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
---@alias mooncam.RowFunction fun(self: mooncam.ChooserSelf, facts: table<string, any>, time: number): any

---@class (exact) mooncam.Row
---@field id string a later mod's row with this id replaces this one
---@field when? table<string, mooncam.Condition>|boolean|mooncam.RowFunction all must hold; left out, it always matches
---Plain data. Each list in it gives one of its items at random; `{ item, weight = 3 }` is three times as likely.
---@field result? boolean|number|string|table|mooncam.RowFunction

---A table that picks what to play from the game's facts. The first row that matches gives the result.
---@class (exact) mooncam.ChooserDef
---@field help? string
---@field extends? string a chooser whose rows are tried after these
---@field params? table<string, any>
---@field state? table<any, any>
---@field rows? mooncam.Row[] tried before those of the earlier mods' choosers of this name
