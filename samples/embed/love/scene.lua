---@diagnostic disable: undefined-global, undefined-field
-- Draws boxes through a mooncam view.
local binding = require "binding"
local ffi = require "ffi"

local FAR_PLANE = 200 -- metres

local SHADER = [[
varying float shade;
#ifdef VERTEX
uniform mat4 view, lens;
uniform vec3 centre, half_size;
attribute float VertexShade;
vec4 position(mat4 unused, vec4 corner) {
  shade = VertexShade;
  return lens * view * vec4(centre + half_size * corner.xyz, 1.0);
}
#else
vec4 effect(vec4 colour, Image image, vec2 uv, vec2 pixel) { return vec4(colour.rgb * shade, colour.a); }
#endif
]]

local scene = {}
local shader, cube

function scene.load()
  local corners = {}
  for face, shade in ipairs { 0.55, 0.4, 0.65, 0.8, 1, 0.7 } do
    for _, corner in ipairs { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, -1 }, { 1, 1 }, { -1, 1 } } do
      local vertex = { [4] = shade }
      vertex[(face - 1) % 3 + 1] = face > 3 and 1 or -1
      vertex[face % 3 + 1], vertex[(face + 1) % 3 + 1] = corner[1], corner[2]
      corners[#corners + 1] = vertex
    end
  end
  local format = { { "VertexPosition", "float", 3 }, { "VertexShade", "float", 1 } }
  cube = love.graphics.newMesh(format, corners, "triangles", "static")
  shader = love.graphics.newShader(SHADER)
end

local function send_matrix(name, matrix)
  local numbers = {}
  for index = 1, 16 do
    numbers[index] = matrix[index - 1]
  end
  shader:send(name, "column", numbers)
end

---@param view any
---@param boxes { centre: number[], half_size: number[], colour: number[] }[]
function scene.draw(view, boxes)
  local matrix = ffi.new "float[16]"
  binding.C.mcam_view_matrix(view, matrix)
  send_matrix("view", matrix)
  binding.C.mcam_projection_matrix(view, FAR_PLANE, binding.CLIP_OPENGL, matrix)
  send_matrix("lens", matrix)
  love.graphics.clear(0.55, 0.7, 0.9)
  love.graphics.setDepthMode("less", true)
  love.graphics.setShader(shader)
  for _, box in ipairs(boxes) do
    shader:send("centre", box.centre)
    shader:send("half_size", box.half_size)
    love.graphics.setColor(box.colour)
    love.graphics.draw(cube)
  end
end

return scene
