local support = require "support"

describe("the runner of spec files", function()
  local function run(texts, ...)
    local paths = {}
    for index, text in ipairs(texts) do
      paths[index] = support.file("a b_spec.lua", text) .. "\n"
    end
    local options = { stdin = table.concat(paths), env = { CMAKE_BUILD_PARALLEL_LEVEL = 2 } }
    return support.run({ "spec/tools/parallel", ... }, options)
  end

  local PASSES = 'it("passes", function() end)'

  it("runs two at once, and adds up their results", function()
    local meet = [[local support = require "support"
      it("meets", function()
        support.write(%q, "")
        support.wait_until("the other starts", function() return support.exists(%q) end)
      end)]]
    local first, second = support.file "first", support.file "second"
    local result = run { meet:format(first, second), meet:format(second, first), 'pending "later"' }
    assert.matches("\n2 passed, 0 failed, 1 skipped\n$", result.stdout)
    assert.equal(0, result.status)
  end)

  it("fails for a spec that fails, a file that does not load and one that ends early", function()
    local result = run { PASSES, 'it("fails", function() error "the cause" end)', "it(", "os.exit(0)" }
    assert.contains("the cause", result.stdout)
    assert.matches("\n1 passed, 3 failed, 0 skipped\n$", result.stdout)
    assert.equal(1, result.status)
  end)

  it("gives busted its options, and fails when they leave no spec", function()
    local result = run({ PASSES }, "--filter", "no such spec")
    assert.equal(1, result.status)
    assert.matches("\n0 passed, 0 failed, 0 skipped\n$", result.stdout)
  end)
end)
