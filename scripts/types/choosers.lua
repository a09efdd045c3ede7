---@meta

---A number from `min` to `max`, both included.
---@class (exact) mooncam.Range
---@field min? number
---@field max? number

---What a row asks of one fact: to equal a value (or, if the fact is a list, to hold it), to be in a range, or any one
---of a list of those. `true` takes any fact that is given and not false, and `false` the rest.
---@alias mooncam.Condition boolean|number|string|mooncam.Range|(boolean|number|string|mooncam.Range)[]

---@class mooncam.ChooserSelf
---@field params table<string, any>
---@field state table<any, any> plain data that lasts from one question to the next, and through reloads
---@field seed integer

---`time` is the game's clock, in seconds.
---@alias mooncam.RowFunction fun(self: mooncam.ChooserSelf, facts: table<string, any>, time: number): any

---@class (exact) mooncam.Row
---@field id string a later mod's row with this id replaces this one
---@field when? table<string, mooncam.Condition>|boolean|mooncam.RowFunction all must hold; left out, it always matches
---Plain data. Each list in it gives one of its items at random; `{ item, weight = 3 }` is three times as likely.
---@field result? boolean|number|string|table|mooncam.RowFunction

---A table of rows that a game asks what to play. The first row that matches answers.
---@class (exact) mooncam.ChooserDef
---@field help? string
---@field extends? string a chooser whose rows are tried after these
---@field params? table<string, any>
---@field state? table<any, any>
---@field rows? mooncam.Row[] tried before those of the earlier mods' choosers of this name
