return {
  solids = { { box = { 20, 1, 20 }, at = { 0, -0.5, 0 } } },
  character = { file = "hero.glb", scale = 1, facing = "+z", clips = { walk = "Walk", run = "hero.glb", aim = false },
    bones = { chest = "Spine" }, hide = { "*Hand" }, show = { "Body" },
    attach = { { file = "slab.obj", bone = "Head", at = { 0, 1, 0 }, pitch = 90, scale = 0.1 } } },
  npcs = {
    { at = { 1, 0, 0 }, character = "hero.lua", patrol = { { 3, 0, 4 } } },
    { at = { 0, 0, -1 }, character = { height = 2.5 } },
  },
}
