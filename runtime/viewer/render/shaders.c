/* Software OpenGL pays for every operation on every pixel, so light is worked out at the vertices, the grid is
 * arithmetic and not a texture, and no pixel is discarded, which keeps the early depth test. */
#include "viewer/render/shaders.h"

#include <SDL.h>
#include <stb_ds.h>

static const char COMMON[] = "#version 330 core\n"
                             "const vec3 HAZE = vec3(0.84, 0.89, 0.94);\n";

static const char SURFACE_VERTEX[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec4 normal_and_flat;\n"
    "layout(location = 2) in vec4 paint;\n"
    "uniform mat4 to_clip, to_shadow;\n"
    "uniform vec4 eye;   // w is 0 in an orthographic view, where xyz points back at the viewer\n"
    "uniform vec4 ahead; // the plane that haze is measured from\n"
    "uniform vec4 sun;   // w is the width of a shadow texel\n"
    "uniform vec4 kept;  // the plane of a cutaway\n"
    "out vec3 shaded, lit, in_shadow_map;\n"
    "out vec4 grid; // place on it, its strength, distance\n"
    "void main() {\n"
    "    vec3 normal = normalize(normal_and_flat.xyz + 1e-5);\n"
    "    vec3 to_eye = normalize(eye.xyz - position * eye.w);\n"
    "    float is_flat = normal_and_flat.w;\n"
    "    if (is_flat > 0.5 && dot(normal, to_eye) < 0.0) normal = -normal;\n"
    "    float facing = dot(normal, sun.xyz);\n"
    "    vec3 ambient = mix(vec3(0.30, 0.26, 0.24), vec3(0.36, 0.43, 0.58), 0.5 + 0.5 * normal.y);\n"
    "    ambient *= 1.0 + 0.16 * normal.z + 0.07 * normal.x;\n"
    "    ambient += 0.3 * (1.0 - is_flat) * pow(max(1.0 - abs(dot(normal, to_eye)), 0.0), 3.0);\n"
    "    shaded = paint.rgb * sqrt(ambient);\n"
    "    lit = paint.rgb * sqrt(ambient + vec3(0.92, 0.78, 0.56) * max(facing, 0.0));\n"
    "    vec3 lifted = position + normal * sun.w * (1.6 + 1.5 * (1.0 - is_flat));\n"
    "    in_shadow_map = (to_shadow * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;\n"
    "    vec3 size = abs(normal);\n"
    "    grid.xy = size.y > 0.6 ? position.xz : size.x > size.z ? position.zy : position.xy;\n"
    "    grid.zw = vec2(is_flat > 0.5 ? -1.0 : paint.a, dot(ahead, vec4(position, 1.0)));\n"
    "    gl_ClipDistance[0] = dot(kept, vec4(position, 1.0));\n"
    "    gl_Position = to_clip * vec4(position, 1.0);\n"
    "}\n";

static const char SURFACE_FRAGMENT[] =
    "in vec3 shaded, lit, in_shadow_map;\n"
    "in vec4 grid;\n"
    "uniform sampler2DShadow shadow_map;\n"
    "uniform vec4 opacity;\n"
    "out vec4 colour;\n"
    "float sunlight() {\n"
    "#ifdef SOFT_SHADOWS\n"
    "    vec2 step = vec2(0.75, 0.3) / vec2(textureSize(shadow_map, 0));\n"
    "    float light = 0.25 * (texture(shadow_map, in_shadow_map + vec3(step.x, step.y, 0.0))\n"
    "                        + texture(shadow_map, in_shadow_map + vec3(-step.y, step.x, 0.0))\n"
    "                        + texture(shadow_map, in_shadow_map + vec3(-step.x, -step.y, 0.0))\n"
    "                        + texture(shadow_map, in_shadow_map + vec3(step.y, -step.x, 0.0)));\n"
    "#else\n"
    "    float light = texture(shadow_map, in_shadow_map);\n"
    "#endif\n"
    "    vec2 outward = abs(in_shadow_map.xy - 0.5);\n"
    "    return max(light, min(max(outward.x, outward.y) * 25.0 - 11.5, 1.0));\n"
    "}\n"
    "float grid_tone() {\n"
    "    vec2 per_metre = 1.0 / (fwidth(grid.xy) + 1e-5);\n"
    "    vec2 to_edge = abs(fract(grid.xy * 0.5 + 0.25) - 0.5) * 2.0 - 0.5;\n"
    "    vec2 side = clamp(to_edge * per_metre * 2.0, -1.0, 1.0);\n"
    "    vec2 line = clamp((0.008 - abs(to_edge)) * per_metre + 0.9, 0.0, 1.0) * min(per_metre * 0.025, 1.0);\n"
    "    float near = clamp(min(per_metre.x, per_metre.y) * 0.5 - 0.5, 0.0, 1.0);\n"
    "    return (0.022 * side.x * side.y - 0.13 * max(line.x, line.y)) * near;\n"
    "}\n"
    "void main() {\n"
    "    vec3 surface = mix(shaded, lit, sunlight()) * (1.0 + grid_tone() * max(-grid.z, 0.0));\n"
    "    float far = grid.w * grid.w;\n"
    "    colour = vec4(mix(surface, HAZE, far / (far + 22000.0)), abs(grid.z) * opacity.x);\n"
    "}\n";

static const char DEPTH_VERTEX[] = "layout(location = 0) in vec3 position;\n"
                                   "uniform mat4 to_clip;\n"
                                   "void main() { gl_Position = to_clip * vec4(position, 1.0); }\n";

static const char DEPTH_FRAGMENT[] = "void main() {}\n";

static const char SKY_VERTEX[] = "uniform vec4 right, up, forward;\n"
                                 "out vec3 ray;\n"
                                 "void main() {\n"
                                 "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;\n"
                                 "    ray = forward.xyz + right.xyz * corner.x + up.xyz * corner.y;\n"
                                 "    gl_Position = vec4(corner, 1.0, 1.0);\n"
                                 "}\n";

static const char SKY_FRAGMENT[] =
    "in vec3 ray;\n"
    "uniform vec4 sun;\n"
    "out vec4 colour;\n"
    "const vec3 MOON = normalize(vec3(0.56, 0.19, -1.0));\n"
    "float disc(vec3 offset, float radius) {\n"
    "    return clamp((radius * radius - dot(offset, offset)) * 400.0 / radius, 0.0, 1.0);\n"
    "}\n"
    "void main() {\n"
    "    vec3 way = normalize(ray);\n"
    "    float low = 1.0 - abs(way.y);\n"
    "    vec3 deep = way.y > 0.0 ? vec3(0.30, 0.52, 0.86) : vec3(0.50, 0.60, 0.72);\n"
    "    vec3 sky = mix(deep, HAZE, low * low * low * low);\n"
    "    vec3 from_sun = way - sun.xyz;\n"
    "    sky += vec3(1.0, 0.82, 0.5) * 0.0025 / (dot(from_sun, from_sun) + 0.001);\n"
    "    float moon = disc(way - MOON, 0.032) * (1.0 - 0.88 * disc(way - MOON + vec3(0.014, 0.004, -0.005), 0.029));\n"
    "    colour = vec4(mix(sky, vec3(1.0), 0.7 * moon), 1.0);\n"
    "}\n";

vec3s sun_direction(void)
{
    return glms_vec3_normalize(vec3_make(-0.52F, 0.74F, 0.42F));
}

static void attach(GLuint program, GLenum kind, const char *options, const char *source)
{
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 3, (const char *[]){COMMON, options, source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_program(const char *options, const char *vertex, const char *fragment)
{
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, options, vertex);
    attach(program, GL_FRAGMENT_SHADER, options, fragment);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) {
        return program;
    }
    char log[512] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    SDL_SetError("OpenGL refused a shader (%s)", log);
    glDeleteProgram(program);
    return 0;
}

bool shaders_create(Shaders *shaders, bool soft_shadows)
{
    shaders->surface = link_program(soft_shadows ? "#define SOFT_SHADOWS\n" : "", SURFACE_VERTEX, SURFACE_FRAGMENT);
    shaders->depth = link_program("", DEPTH_VERTEX, DEPTH_FRAGMENT);
    shaders->sky = link_program("", SKY_VERTEX, SKY_FRAGMENT);
    return shaders->surface && shaders->depth && shaders->sky;
}

void shaders_destroy(Shaders *shaders)
{
    glDeleteProgram(shaders->surface);
    glDeleteProgram(shaders->depth);
    glDeleteProgram(shaders->sky);
}

void shader_set_vector(GLuint program, const char *name, vec4s value)
{
    glUniform4fv(glGetUniformLocation(program, name), 1, value.raw);
}

void shader_set_matrix(GLuint program, const char *name, mat4s value)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, (const float *)value.raw);
}

static void describe_attribute(GLuint index, GLint count, GLenum type, size_t offset)
{
    glEnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers
    glVertexAttribPointer(index, count, type, type != GL_FLOAT, sizeof(Vertex), (const void *)offset);
}

Batch batch_create(void)
{
    Batch batch = {0};
    glGenVertexArrays(1, &batch.layout);
    glGenBuffers(1, &batch.vertices);
    glGenBuffers(1, &batch.indices);
    glBindVertexArray(batch.layout);
    glBindBuffer(GL_ARRAY_BUFFER, batch.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch.indices);
    describe_attribute(0, 3, GL_FLOAT, offsetof(Vertex, position));
    describe_attribute(1, 4, GL_BYTE, offsetof(Vertex, normal));
    describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
    return batch;
}

void batch_destroy(Batch *batch)
{
    glDeleteVertexArrays(1, &batch->layout);
    glDeleteBuffers(1, &batch->vertices);
    glDeleteBuffers(1, &batch->indices);
}

void batch_fill(Batch *batch, const Shapes *shapes, GLenum usage)
{
    batch->index_count = (GLsizei)arrlen(shapes->indices);
    glBindVertexArray(batch->layout);
    glBindBuffer(GL_ARRAY_BUFFER, batch->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(arrlenu(shapes->vertices) * sizeof(Vertex)), shapes->vertices, usage);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(arrlenu(shapes->indices) * sizeof(uint32_t)), shapes->indices,
                 usage);
}

void batch_draw(const Batch *batch)
{
    if (batch->index_count > 0) {
        glBindVertexArray(batch->layout);
        glDrawElements(GL_TRIANGLES, batch->index_count, GL_UNSIGNED_INT, NULL);
    }
}
