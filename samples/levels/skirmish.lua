-- A walled yard with pillars, five enemies on patrol and a bystander: a level on which to try `combat`.
local SAND, STONE, RED, TEAL = 0xD8C59A, 0xC9BBA5, 0xC8473C, 0x3E9C9A

local solids = { { box = { 26, 1, 26 }, at = { 0, -0.5, 0 }, colour = SAND } }
for _, side in ipairs { -1, 1 } do
  solids[#solids + 1] = { box = { 26, 3, 0.6 }, at = { 0, 1.5, 12.7 * side }, colour = STONE, tags = { "no_climb" } }
  solids[#solids + 1] = { box = { 0.6, 3, 24.8 }, at = { 12.7 * side, 1.5, 0 }, colour = STONE, tags = { "no_climb" } }
  solids[#solids + 1] = { cylinder = { 0.9, 4, 0.9 }, at = { 7.5 * side, 2, -7.5 }, colour = STONE }
  solids[#solids + 1] = { box = { 1.6, 1, 1.6 }, at = { 8 * side, 0.5, 8 }, yaw = 20 * side, colour = STONE }
end

local npcs = { { name = "bystander", at = { -10.5, 0, 10.5 }, yaw = -45, colour = TEAL } }
for index, route in ipairs {
  { { -2, 0, -4 }, { -5, 0, -1 }, { -3, 0, 3 }, { -4.5, 0, -3 } },
  { { 1, 0, -6 }, { 3, 0, -3 }, { -1, 0, -3 } },
  { { 5, 0, -5 }, { 4.5, 0, 0 }, { 2, 0, -2 } },
  { { -6, 0, -10 }, { 0, 0, -8 }, { 6, 0, -10 } },
  { { 10, 0, -3 }, { 6, 0, 3 }, { 1, 0, 5 }, { 7, 0, 0 } },
} do
  local at = table.remove(route, 1)
  npcs[#npcs + 1] = { at = at, yaw = 180, patrol = route, speed = 0.9 + 0.15 * index, tags = { "enemy" }, colour = RED }
end

return { spawn = { at = { 0, 0, 9 }, yaw = 0 }, solids = solids, npcs = npcs }
