local sandbox = require "native.sandbox"

local function evaluate(expression)
  return sandbox.run("local a, b = vec3(3, 0, 4), vec3(1, 2, 3)\nreturn " .. expression)
end

describe("a vec3, with a = (3, 0, 4) and b = (1, 2, 3),", function()
  for _, case in ipairs {
    { "vec3()", { 0, 0, 0 } },
    { "vec3 { 1, 2, 3 }", { 1, 2, 3 } },
    { "a + b", { 4, 2, 7 } },
    { "a - { 1, 1, 1 }", { 2, -1, 3 } },
    { "-b", { -1, -2, -3 } },
    { "2 * b", { 2, 4, 6 } },
    { "a * b", { 3, 0, 12 } },
    { "b / 2", { 0.5, 1, 1.5 } },
    { "a:normalized()", { 0.6, 0, 0.8 } },
    { "vec3():normalized()", { 0, 0, 0 } },
    { "vec3(1, 0, 0):cross(vec3(0, 1, 0))", { 0, 0, 1 } },
    { "a:lerp(b, 0.25)", { 2.5, 0.5, 3.75 } },
    { "b:flat()", { 1, 0, 3 } },
    { "a:limit(2.5)", { 1.5, 0, 2 } },
    { "a:limit(9)", { 3, 0, 4 } },
    { "b:project(vec3(0, 5, 0))", { 0, 2, 0 } },
    { "b:on_plane(vec3(0, 0, -2))", { 1, 2, 0 } },
    { "b:with(nil, 9)", { 1, 9, 3 } },
    { "vec3(0, 0, -1):rotate(90)", { -1, 0, 0 } },
    { "vec3(0, 0, -1):rotate(0, 90)", { 0, 1, 0 } },
    { "vec3(1, 0, 0):rotate(0, 0, 90)", { 0, 1, 0 } },
    { "b:rotate(31, -47, 12):unrotate(31, -47, 12)", { 1, 2, 3 } },
    { "{ a:length(), a:distance(b), a:dot(b) }", { 5, 3, 15 } },
    { "{ vec3(-1, math.sqrt(2), -1):angles() }", { 45, 45 } },
    { "{ a:angle(-a), a:angle(vec3(0, 1, 0)), a:angle(a:rotate(0.01)), a:angle(vec3()) }", { 180, 90, 0.01, 0 } },
    { "{ b.z, b:unpack() }", { 3, 1, 2, 3 } },
  } do
    it(("gives (%s) for %s"):format(table.concat(case[2], ", "), case[1]), function()
      local outcome = evaluate(case[1])
      local value = assert(outcome.value, outcome.error)
      assert.near_vector(case[2], value.x and { value.x, value.y, value.z } or value, 2e-5)
    end)
  end

  it("equals another with the same parts", function()
    assert.same({ true, false, false }, evaluate("{ a == vec3(3, 0, 4), a == b, a == { 3, 0, 4 } }").value)
  end)

  it("is printed as it would be typed", function()
    assert.equal("vec3(-3, 0, -4)", evaluate("tostring(-a)").value)
  end)

  for _, case in ipairs {
    { "(function() a.x = 1 end)()", "a vec3 cannot be changed" },
    { "a:lenght()", "vec3 has no member 'lenght' (did you mean 'length'?)" },
    { "a.length()", "a vec3's methods are called with a colon" },
    { "a[1]", "a vec3 is not a list" },
    { "a + 1", "what is added to a vec3 must be a vec3 or a list of three numbers (got number)" },
    { "vec3(1, 2)", "vec3's z must be a number (got nothing)" },
    { "a * '2'", "what scales a vec3 must be a number (got string)" },
  } do
    it("says what is wrong with " .. case[1], function()
      assert.contains("test.lua:2: " .. case[2], evaluate(case[1]).error)
    end)
  end
end)
