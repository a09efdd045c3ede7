-- mooncam.priority: the priorities of the stock rules' requests. The highest wins, and the gaps are for mods.

---@type mooncam.Priorities
return {
  placed = 100,
  climb = 200,
  lock_on = 300,
  aim = 400,
  death = 500,
  cinematic = 600,
}
