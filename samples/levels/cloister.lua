-- A textured garden with people in it. The spawn, a placed camera, its trigger and a rail come from the mesh file.
-- samples/art/make.lua makes that file and the character.
return {
  solids = { { mesh = "cloister.glb" } },
  character = "../characters/ranger.glb",
  npcs = {
    { name = "warden", at = { 0.6, 0, -3 }, yaw = 180, character = "../characters/ranger.glb" },
    {
      name = "walker",
      at = { -9, 0, -6 },
      patrol = { { -9, 0, 6 } },
      character = { file = "../characters/ranger.glb", height = 1.3, hide = { "Sword" } },
    },
  },
}
