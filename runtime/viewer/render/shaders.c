/* Software OpenGL pays for every operation on every pixel, so light is worked out at the vertices, the grid is
 * arithmetic and not a texture, and only cut-outs discard pixels, which loses the early depth test. Colours stay in
 * sRGB throughout, and are multiplied by the square root of the light. */
#include "viewer/render/shaders.h"

#include <SDL.h>

/* In the order of their bits. */
static const char *const FEATURES[] = {"GRID",      "TEXTURED", "EMISSIVE", "CUT_OUT",  "BLENDED",
                                       "TWO_SIDED", "SKINNED",  "IN_WORLD", "CUT_AWAY", "DEPTH_ONLY"};

static const char COMMON[] =
    "const vec3 HAZE = vec3(0.84, 0.89, 0.94);\n"
    "layout(std140) uniform View { mat4 to_clip, to_shadow; vec4 eye, ahead, sun, zenith, grid_origin; };\n";

static const char SURFACE_VARYINGS[] =
    "VARYING vec2 uv;\n"
    "VARYING float alpha;\n"
    "#if !DEPTH_ONLY\n"
    "VARYING vec3 shaded, lit, back_shaded, back_lit, in_shadow_map, place;\n"
    "VARYING float depth;\n"
    "flat VARYING vec3 grid; // whether z stands for its first axis and for its second, and its strength\n"
    "flat VARYING float opacity;\n"
    "#endif\n";

static const char SURFACE_VERTEX[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec4 normal_and_flat;\n"
    "layout(location = 2) in vec4 paint;\n"
    "layout(location = 3) in vec2 texture_place;\n"
    "layout(location = 4) in vec4 joints;\n"
    "layout(location = 5) in vec4 weights;\n"
    "layout(location = 6) in mat3x4 rows;\n"
    "layout(location = 9) in vec4 tint;\n"
    "layout(location = 10) in float first_joint;\n"
    "invariant gl_Position; // so that a pass for depth alone agrees with the one for colour\n"
    "uniform samplerBuffer joint_matrices;\n"
    "uniform vec4 lighting; // rim, fill, unlit, and the grid on smooth faces\n"
    "uniform vec4 kept[2];  // the planes of a cutaway\n"
    "mat4x3 joint(float index) {\n"
    "    int at = 4 * int(first_joint + index);\n"
    "    return mat4x3(texelFetch(joint_matrices, at).xyz, texelFetch(joint_matrices, at + 1).xyz,\n"
    "                  texelFetch(joint_matrices, at + 2).xyz, texelFetch(joint_matrices, at + 3).xyz);\n"
    "}\n"
    "vec3 turn_normal(mat4x3 to_world) {\n"
    "    mat3 axes = mat3(normalize(to_world[0]), normalize(to_world[1]), normalize(to_world[2]));\n"
    "    vec3 lengths = vec3(dot(axes[0], to_world[0]), dot(axes[1], to_world[1]), dot(axes[2], to_world[2]));\n"
    "    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));\n"
    "    return normalize(cofactors * ((normal_and_flat.xyz + 1e-5) / lengths)) * sign(dot(cofactors[0], axes[0]));\n"
    "}\n"
    "void light(vec3 normal, float rim, out vec3 in_shade, out vec3 in_sun) {\n"
    "    float skyward = 0.5 + 0.5 * dot(normal, zenith.xyz);\n"
    "    vec3 ambient = mix(vec3(0.30, 0.26, 0.24), vec3(0.36, 0.43, 0.58), skyward);\n"
    "    ambient *= 1.0 + 0.16 * normal.z + 0.07 * normal.x;\n"
    "    ambient += rim + lighting.y * vec3(0.47, 0.39, 0.26) * (1.0 + dot(normal, vec3(-0.36, 0.3, 0.28)));\n"
    "    vec3 sunlight = vec3(0.92, 0.78, 0.56) * max(dot(normal, sun.xyz), 0.0) * (1.0 - 0.3 * lighting.y);\n"
    "    in_shade = paint.rgb * tint.rgb * mix(sqrt(ambient), vec3(1.0), lighting.z);\n"
    "    in_sun = paint.rgb * tint.rgb * mix(sqrt(ambient + sunlight), vec3(1.0), lighting.z);\n"
    "}\n"
    "void main() {\n"
    "#if SKINNED\n"
    "    mat4x3 to_world = joint(joints.x) * weights.x + joint(joints.y) * weights.y\n"
    "                    + joint(joints.z) * weights.z + joint(joints.w) * weights.w;\n"
    "#elif IN_WORLD\n"
    "    mat4x3 to_world = mat4x3(1.0);\n"
    "    to_world[3] = vec3(rows[0].w, rows[1].w, rows[2].w); // a shift of the origin\n"
    "#else\n"
    "    mat4x3 to_world = transpose(rows);\n"
    "#endif\n"
    "    vec4 world = vec4(to_world * vec4(position, 1.0), 1.0);\n"
    "    gl_Position = to_clip * world;\n"
    "#if CUT_AWAY\n"
    "    gl_ClipDistance[0] = dot(kept[0], world);\n"
    "    gl_ClipDistance[1] = dot(kept[1], world);\n"
    "#endif\n"
    "    uv = texture_place;\n"
    "    alpha = paint.a;\n"
    "#if !DEPTH_ONLY\n"
    "    vec3 normal = turn_normal(to_world);\n"
    "    vec3 to_eye = normalize(eye.xyz - world.xyz * eye.w);\n"
    "    float is_flat = normal_and_flat.w;\n"
    "    if (is_flat > 0.5 && dot(normal, to_eye) < 0.0) normal = -normal;\n"
    "    float rim = 0.3 * lighting.x * (1.0 - is_flat) * pow(max(1.0 - abs(dot(normal, to_eye)), 0.0), 3.0);\n"
    "    light(normal, rim, shaded, lit);\n"
    "    vec3 lift = normal * sun.w * (1.6 + 1.5 * (1.0 - is_flat));\n"
    "#if TWO_SIDED\n"
    "    light(-normal, rim, back_shaded, back_lit);\n"
    "    lift *= dot(normal, sun.xyz) < 0.0 ? -1.0 : 1.0;\n"
    "#endif\n"
    "    in_shadow_map = (to_shadow * vec4(world.xyz + lift, 1.0)).xyz * 0.5 + 0.5;\n"
    "    vec3 size = abs(normal);\n"
    "    grid = vec3(size.y <= 0.6 && size.x > size.z, size.y > 0.6, max(is_flat, lighting.w));\n"
    "    place = world.xyz - grid_origin.xyz;\n"
    "    depth = dot(ahead, world);\n"
    "    opacity = tint.a;\n"
    "#endif\n"
    "}\n";

static const char SURFACE_FRAGMENT[] =
    "uniform sampler2DShadow shadow_map;\n"
    "uniform sampler2D colour_map, emission_map;\n"
    "uniform vec3 emission;\n"
    "uniform float cutoff;\n"
    "#if !DEPTH_ONLY\n"
    "out vec4 colour;\n"
    "float sunlight() {\n"
    "#if SOFT_SHADOWS\n"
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
    "    vec2 on_grid = vec2(grid.x > 0.5 ? place.z : place.x, grid.y > 0.5 ? place.z : place.y);\n"
    "    vec2 per_metre = 1.0 / (fwidth(on_grid) + 1e-5);\n"
    "    vec2 to_edge = abs(fract(on_grid * 0.5 + 0.25) - 0.5) * 2.0 - 0.5;\n"
    "    vec2 side = clamp(to_edge * per_metre * 2.0, -1.0, 1.0);\n"
    "    vec2 line = clamp((0.008 - abs(to_edge)) * per_metre + 0.9, 0.0, 1.0) * min(per_metre * 0.025, 1.0);\n"
    "    float near = clamp(min(per_metre.x, per_metre.y) * 0.5 - 0.5, 0.0, 1.0);\n"
    "    return (0.022 * side.x * side.y - 0.13 * max(line.x, line.y)) * near;\n"
    "}\n"
    "#endif\n"
    "void main() {\n"
    "    vec4 texel = TEXTURED == 1 ? texture(colour_map, uv) : vec4(1.0);\n"
    "#if !DEPTH_ONLY\n"
    "    bool is_back = TWO_SIDED == 1 && !gl_FrontFacing;\n"
    "    vec3 surface = texel.rgb * mix(is_back ? back_shaded : shaded, is_back ? back_lit : lit, sunlight());\n"
    "#if GRID\n"
    "    surface *= 1.0 + grid_tone() * grid.z;\n"
    "#endif\n"
    "#if EMISSIVE\n"
    "    vec3 glow = emission * texture(emission_map, uv).rgb;\n"
    "    surface = sqrt(surface * surface + glow * glow);\n"
    "#endif\n"
    "    float far = depth * depth;\n"
    "    colour = vec4(mix(surface, HAZE, far / (far + 22000.0)), BLENDED == 1 ? opacity * alpha * texel.a : "
    "opacity);\n"
    "#endif\n"
    "#if CUT_OUT\n"
    "    if (alpha * texel.a < cutoff) discard;\n"
    "#endif\n"
    "}\n";

static const char SKY_VERTEX[] = "uniform vec4 right, up, forward;\n"
                                 "out vec3 ray;\n"
                                 "void main() {\n"
                                 "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;\n"
                                 "    ray = forward.xyz + right.xyz * corner.x + up.xyz * corner.y;\n"
                                 "    gl_Position = vec4(corner, 1.0, 1.0);\n"
                                 "}\n";

static const char SKY_FRAGMENT[] =
    "in vec3 ray;\n"
    "out vec4 colour;\n"
    "const vec3 MOON = normalize(vec3(0.56, 0.19, -1.0));\n"
    "float disc(vec3 offset, float radius) {\n"
    "    return clamp((radius * radius - dot(offset, offset)) * 400.0 / radius, 0.0, 1.0);\n"
    "}\n"
    "void main() {\n"
    "    vec3 way = normalize(ray);\n"
    "    float height = dot(way, zenith.xyz);\n"
    "    float low = 1.0 - abs(height);\n"
    "    vec3 deep = height > 0.0 ? vec3(0.30, 0.52, 0.86) : vec3(0.50, 0.60, 0.72);\n"
    "    vec3 sky = mix(deep, HAZE, low * low * low * low);\n"
    "    vec3 from_sun = way - sun.xyz;\n"
    "    sky += vec3(1.0, 0.82, 0.5) * 0.0025 / (dot(from_sun, from_sun) + 0.001);\n"
    "    float moon = disc(way - MOON, 0.032) * (1.0 - 0.88 * disc(way - MOON + vec3(0.014, 0.004, -0.005), 0.029));\n"
    "    colour = vec4(mix(sky, vec3(1.0), 0.7 * moon), 1.0);\n"
    "}\n";

vec3s sun_direction(const Upright *level)
{
    return upright_out(level, glms_vec3_normalize(vec3_make(-0.52F, 0.74F, 0.42F)));
}

static void attach(GLuint program, GLenum kind, const char *options, const char *shared, const char *source)
{
    const GLuint shader = glCreateShader(kind);
    const char *direction = kind == GL_VERTEX_SHADER ? "#define VARYING out\n" : "#define VARYING in\n";
    const char *texts[] = {"#version 330 core\n", options, direction, COMMON, shared, source};
    glShaderSource(shader, COUNT_OF(texts), texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint shaders_link(const char *options, const char *shared, const char *vertex, const char *fragment)
{
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, options, shared, vertex);
    attach(program, GL_FRAGMENT_SHADER, options, shared, fragment);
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

static SurfaceProgram link_surface(unsigned features, bool soft_shadows)
{
    char options[512];
    int length = snprintf(options, sizeof options, "#define SOFT_SHADOWS %d\n", soft_shadows);
    for (unsigned bit = 0; bit < COUNT_OF(FEATURES); bit++) {
        length += snprintf(options + length, sizeof options - (size_t)length, "#define %s %u\n", FEATURES[bit],
                           features >> bit & 1U);
    }
    const GLuint id = shaders_link(options, SURFACE_VARYINGS, SURFACE_VERTEX, SURFACE_FRAGMENT);
    if (!id) {
        return (SurfaceProgram){.is_tried = true};
    }
    glUseProgram(id);
    glUniform1i(glGetUniformLocation(id, "shadow_map"), UNIT_SHADOW);
    glUniform1i(glGetUniformLocation(id, "colour_map"), UNIT_COLOUR);
    glUniform1i(glGetUniformLocation(id, "emission_map"), UNIT_EMISSION);
    glUniform1i(glGetUniformLocation(id, "joint_matrices"), UNIT_JOINTS);
    return (SurfaceProgram){.id = id,
                            .lighting = glGetUniformLocation(id, "lighting"),
                            .emission = glGetUniformLocation(id, "emission"),
                            .cutoff = glGetUniformLocation(id, "cutoff"),
                            .kept = glGetUniformLocation(id, "kept"),
                            .is_tried = true};
}

const SurfaceProgram *shaders_surface(Shaders *shaders, unsigned features)
{
    SurfaceProgram *program = &shaders->surfaces[features];
    if (!program->is_tried) {
        *program = link_surface(features, shaders->soft_shadows);
    }
    return program->id || features == SHADER_GRID ? program : shaders_surface(shaders, SHADER_GRID);
}

bool shaders_create(Shaders *shaders, bool soft_shadows)
{
    shaders->soft_shadows = soft_shadows;
    shaders->sky = shaders_link("", "", SKY_VERTEX, SKY_FRAGMENT);
    glGenVertexArrays(1, &shaders->sky_layout);
    glGenBuffers(1, &shaders->view);
    return shaders->sky && shaders_surface(shaders, SHADER_GRID | SHADER_IN_WORLD)->id;
}

void shaders_destroy(Shaders *shaders)
{
    for (size_t i = 0; i < COUNT_OF(shaders->surfaces); i++) {
        glDeleteProgram(shaders->surfaces[i].id);
    }
    glDeleteProgram(shaders->sky);
    glDeleteVertexArrays(1, &shaders->sky_layout);
    glDeleteBuffers(1, &shaders->view);
}

void shaders_set_view(const Shaders *shaders, const ViewUniforms *view)
{
    glBindBuffer(GL_UNIFORM_BUFFER, shaders->view);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *view, view, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, shaders->view);
}

static void set_direction(GLuint program, const char *name, mcam_vec3 direction, float length)
{
    glUniform4f(glGetUniformLocation(program, name), direction.x * length, direction.y * length, direction.z * length,
                0);
}

void shaders_draw_sky(const Shaders *shaders, const mcam_view *view)
{
    const float spread = tanf(glm_rad(view->fov) / 2);
    glUseProgram(shaders->sky);
    set_direction(shaders->sky, "right", view->right, spread * view->aspect);
    set_direction(shaders->sky, "up", view->up, spread);
    set_direction(shaders->sky, "forward", view->forward, 1);
    glBindVertexArray(shaders->sky_layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
