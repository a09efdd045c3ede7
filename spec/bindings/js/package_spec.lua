-- The packed file, installed outside the checkout. The programs in user/ are run there.
local support = require "support"

local tools = support.root .. "/runtime/bindings/js/node_modules"

describe("The npm package", function()
  local folder, packed

  local function run(words, options)
    local env = { TOOLS = tools, CHECKOUT = support.root, MOONCAM = support.command }
    local result = support.run(words, { cwd = folder, env = env, timeout = options and options.timeout or 300 })
    assert.equal(0, result.status, result.stdout .. result.stderr)
    return result.stdout
  end

  setup(function()
    folder = support.folder { ["package.json"] = '{ "type": "module" }' }
    packed = run({ support.root .. "/runtime/package/release", "npm", folder }, { timeout = 1200 }):match "[^\n]+"
    run { support.root .. "/spec/tools/node-modules" }
    run { "npm", "install", "--offline", "--no-audit", "--no-fund", packed }
    run { "cp", "-r", support.root .. "/spec/bindings/js/user/.", folder }
  end)

  it("is private, needs nothing else, and is under 400 kB", function()
    local manifest = require("dkjson").decode(support.read(folder .. "/node_modules/mooncam/package.json"))
    assert.is_true(manifest.private)
    assert.is_nil(manifest.dependencies)
    assert.is_true(#support.read(packed) < 400000, #support.read(packed))
  end)

  it("has its manual, with no link to a page that it lacks", function()
    local manual = support.read(folder .. "/node_modules/mooncam/README.md")
    assert.matches("createControls", manual)
    assert.is_nil(manual:match "%]%([%w-]+%.md.-%)")
  end)

  for sentence, file in pairs {
    ["drives cameras and a scene in Node"] = "cameras",
    ["loads and reloads mods, and stops those that run away"] = "mods",
    ["refuses misuse with a clear error, and goes on"] = "misuse",
  } do
    it(sentence, function()
      assert.matches("# pass [1-9]", run { "node", "--test-reporter=tap", file .. ".test.js" })
    end)
  end

  it("makes no garbage in a steady frame", function()
    -- The engine boxes numbers until it has compiled a function, so it is made to do that without delay.
    for _, collision in ipairs { "bodies", "host" } do
      local report = run { "node", "--no-concurrent-recompilation", "--min-semi-space-size=32", "garbage.js",
        "third_person", collision }
      local bytes = require("dkjson").decode(report)
      assert.is_true(bytes.control >= 16, report)
      assert.is_true(bytes.frame < 1, report) -- the measuring itself takes half a byte a frame
    end
  end)

  it("runs the manual's examples", function()
    local code = {}
    for block in support.read(support.root .. "/docs/javascript.md"):gmatch "```js\n(.-)```" do
      code[#code + 1] = block
    end
    assert.is_true(#code >= 3)
    support.write(folder .. "/manual.js", table.concat(code))
    local printed = run { "node", "manual.js" }
    assert.matches("^1%.86\n", printed)
    assert.matches("mine/modes/high.lua:1:", printed, 1, true)
  end)

  it("has types that a strict consumer compiles with", function()
    run { tools .. "/.bin/tsc", "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022,dom", "consumer.ts" }
  end)

  it("runs in Chromium with no bundler, under esbuild, and under Vite's server and build", function()
    run { support.root .. "/spec/tools/packages", "browser" }
    assert.matches("# pass 4", run { "node", "--test-reporter=tap", "browser.test.js" })
  end)
end)
