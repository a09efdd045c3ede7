local Rig = require "support.rig"
local kit = require "embed.kit"
local support = require "support"

local PROGRAM = [[
#include <mooncam/mooncam.h>
#include <stdio.h>

int main(void)
{
    mcam_runtime *runtime = NULL;
    mcam_create_runtime(NULL, &runtime);
    const mcam_mod_info *mod = mcam_get_mod(runtime, 0);
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; (script = mcam_get_script(runtime, i)); i++) {
        const mcam_param_info *param = NULL;
        for (uint32_t j = 0; (param = mcam_get_param(runtime, (mcam_camera_id){0}, script->key, j)); j++) {
            mcam_get_action(runtime, 0);
            mcam_get_montage(runtime, "vault");
            printf("%s %s %s\n", mod->name, script->key, param->name);
        }
    }
    mcam_destroy_runtime(runtime);
    return 0;
}
]]

describe("The getters", function()
  it("each keep their answer while the others are called, so loops over them can nest", function()
    local rig <close> = Rig {}
    local expected = {}
    for _, script in ipairs(rig:scripts()) do
      for _, param in ipairs(rig:params(script.key)) do
        expected[#expected + 1] = ("base %s %s\n"):format(script.key, param.name)
      end
    end
    assert.at_least(100, #expected)
    local source = support.file("getters.c", PROGRAM)
    kit.must {
      "gcc", "-I" .. support.root .. "/runtime/include", source, "-o", source .. ".out", "-L" .. support.build,
      "-lmooncam", "-Wl,-rpath," .. support.build, "-Wl,--allow-shlib-undefined",
    }
    local environment = { LD_PRELOAD = os.getenv "MOONCAM_SANITIZER" }
    assert.equal(table.concat(expected), (kit.must({ source .. ".out" }, { env = environment })))
  end)
end)
