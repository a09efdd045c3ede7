local kit = require "embed.kit"
local support = require "support"

local function page(name)
  return support.read(("%s/docs/%s.md"):format(support.root, name))
end

local function examples(name, language)
  local blocks = {}
  for block in page(name):gmatch("```" .. language .. "\n(.-)```") do
    blocks[#blocks + 1] = block
  end
  return blocks
end

describe("The C reference", function()
  it("is what the headers say (spec/embed/reference --write makes it so)", function()
    assert.is_true(page "c-reference" == kit.must { "spec/embed/reference" })
  end)

  it("has every call", function()
    local reference, calls = page "c-reference", kit.declared_calls()
    assert.at_least(80, #calls)
    for _, name in ipairs(calls) do
      assert.is_truthy(reference:find("[ *]" .. name .. "%("), name)
    end
  end)
end)

describe("The embedding guides", function()
  it("name only calls, types and options that exist", function()
    local builds = { "CMakeLists.txt", "runtime/CMakeLists.txt", "runtime/mods/base.cmake" }
    local known = kit.headers() .. kit.must { "cat", "runtime/collide/kernels.cmake", table.unpack(builds) }
    known = known .. known:gsub("MCAM_GROWABLE%(", " mcam_default_") .. " MOONCAM_URL MOONCAM_COMMIT mcam_ "
    for name in (page "embedding" .. page "watch" .. page "packaging"):gmatch "[%w_]+" do
      if name:lower():find "^mcam_" or name:find "^MOONCAM_" then
        assert.is_truthy(known:find(name .. "[^%w_]"), name)
      end
    end
  end)

  it("have examples that make a working game, whose capture can be played and scored", function()
    local start, stop = examples("watch", "c")[2]:match "^(.-)\n(.*)$"
    local source = table.concat(examples("embedding", "c")) .. ([[
      #include <math.h>
      static bool add_box(mcam_vec3 centre, mcam_vec3 half_size)
      {
          mcam_body_def box = mcam_default_body_def();
          box.position = centre;
          box.half_size = half_size;
          return mcam_create_body(runtime, &box, NULL) == MCAM_OK;
      }
      int main(void)
      {
          const mcam_runtime_def def = shipping_def();
          const mcam_vec3 zero = {0, 0, 0};
          const mcam_vec3 nowhere = {NAN, 0, 0};
          if (!start(&def) || !add_box((mcam_vec3){-150, 0, 0}, (mcam_vec3){50, 900, 900})) return 1;
          %s
          tell(true, zero, 5);
          if (follow(nowhere, zero, 0, 0, 1.0 / 60)) return 2;
          for (int i = 0; i < 120; i++) follow(zero, zero, 0, 0, 1.0 / 60);
          if (!follow(nowhere, zero, 0, 0, 1.0 / 60)) return 3;
          mcam_vec3 point = zero;
          start_aiming();
          follow(zero, zero, 0, 0, 1.0 / 60);
          if (!can_shoot((mcam_vec3){50, 0, 140}, &point) || fabsf(point.x - 3000) > 1) return 4;
          printf("%%s %%f %%f %%f", view->mode, view->eye.x, view->eye.y, view->eye.z);
          %s
          mcam_destroy_runtime(runtime);
      }
    ]]):format(start, stop)
    local folder = support.folder()
    local program = kit.compile(kit.prefix(), { "gcc", "-std=c99", support.file("game.c", source) })
    local mode, ahead, right, up = kit.must({ program }, { cwd = folder }):match "^(%S+) (%S+) (%S+) (%S+)$"
    assert.equal("aim", mode)
    -- Centimetres: behind the subject and over its right shoulder, and short of the wall that is a metre back.
    assert.is_true(tonumber(ahead) > -100 and tonumber(ahead) < -50, ahead)
    assert.at_least(10, tonumber(right))
    assert.near(160, tonumber(up), 20)

    local options = { cwd = folder, env = { XDG_DATA_HOME = folder, DISPLAY = false, WAYLAND_DISPLAY = false } }
    kit.must({ support.command, "new", "my_camera" }, options)
    for line in examples("watch", "sh")[2]:gmatch "mooncam ([^\n]+)" do
      local words = { support.command }
      for word in (line .. (line:find "^play" and " --screenshot shot.png --at 1 --size 160x90" or "")):gmatch "%S+" do
        words[#words + 1] = word
      end
      kit.must(words, options)
    end
    assert.is_true(support.exists(folder .. "/shot.png"))
  end)
end)
