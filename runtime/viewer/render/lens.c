/* Depth of field takes three passes. The view is shrunk, with the radius of each texel's circle of confusion. Each
 * texel then gathers the circles that reach it. Last, that replaces the sharp picture wherever a pixel is out of focus
 * or lies under the blur of something nearer. A radius is in shrunk texels, and negative in front of the focus, so it
 * also orders things by depth. Light goes as the square of a colour. */
#include "viewer/render/lens.h"

#include <SDL.h>

#include "viewer/render/shaders.h"

static const float WIDEST_CIRCLE = 1.0F / 15; /* of the view's height */

static const char VERTEX[] = "void main() {\n"
                             "    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);\n"
                             "}\n";

static const char SHARED[] =
    "uniform sampler2D sharp, depths, shrunk, blurred, covered;\n"
    "uniform ivec4 area;  // the view's pixels\n"
    "uniform int scale;   // pixels to a shrunk texel\n"
    "uniform vec3 circle; // a radius at depth 0, what it gains by depth 1, and the largest\n"
    "float radius_at(ivec2 pixel) {\n"
    "    return clamp(circle.x + circle.y * texelFetch(depths, pixel, 0).r, -circle.z, circle.z);\n"
    "}\n"
    "float blurriness(float radius) {\n"
    "    return smoothstep(0.2, 0.9, abs(radius));\n"
    "}\n";

/* A texel on an outline takes the nearer side alone, so that a sharp thing's colour does not leak into the blur. */
static const char SHRINK[] =
    "out vec4 result;\n"
    "void main() {\n"
    "    vec4 taps[4];\n"
    "    float nearest = circle.z;\n"
    "    for (int i = 0; i < 4; i++) {\n"
    "        ivec2 inside = ivec2(gl_FragCoord.xy) * scale + (ivec2(i & 1, i >> 1) * 2 + 1) * scale / 4;\n"
    "        ivec2 pixel = area.xy + min(inside, area.zw - 1);\n"
    "        taps[i] = vec4(texelFetch(sharp, pixel, 0).rgb, radius_at(pixel));\n"
    "        nearest = min(nearest, taps[i].a);\n"
    "    }\n"
    "    vec4 sum = vec4(0.0);\n"
    "    for (int i = 0; i < 4; i++) {\n"
    "        sum += vec4(taps[i].rgb * taps[i].rgb, 1.0) * step(taps[i].a, nearest + 1.0);\n"
    "    }\n"
    "    result = vec4(sum.rgb / sum.a, nearest);\n"
    "}\n";

/* What is nearer than a texel spreads over it by its own circle, and thins as it spreads. All else is averaged over the
 * texel's circle, which lets the background through the inside of a blurred outline. The two meet at a half. The taps
 * lie on a spiral that is densest in the middle, where small circles need them. */
static const char GATHER[] =
    "layout(location = 0) out vec4 result;\n"
    "layout(location = 1) out vec4 cover;\n"
    "const mat2 GOLDEN_TURN = mat2(-0.7373688, 0.6754904, -0.6754904, -0.7373688);\n"
    "void main() {\n"
    "    vec4 centre = texelFetch(shrunk, ivec2(gl_FragCoord.xy), 0);\n"
    "    vec2 last = vec2(textureSize(shrunk, 0) - 1);\n"
    "    vec4 own = vec4(centre.rgb, 1.0) * 1e-3;\n"
    "    vec4 front = vec4(0.0);\n"
    "    vec2 way = vec2(1.0, 0.0);\n"
    "    for (int i = 0; i < TAPS; i++) {\n"
    "        float along = (float(i) + 0.5) / float(TAPS);\n"
    "        float reach = (circle.z + 0.5) * sqrt(along * sqrt(along));\n"
    "        float room = 1.5 * sqrt(along) * (circle.z + 0.5) * (circle.z + 0.5) / float(TAPS); // its area over pi\n"
    "        way = GOLDEN_TURN * way;\n"
    "        vec4 tap = texelFetch(shrunk, ivec2(clamp(gl_FragCoord.xy + way * reach, vec2(0.0), last)), 0);\n"
    "        float nearer = clamp(centre.a - tap.a - 0.5, 0.0, 1.0);\n"
    "        float spread = clamp(abs(tap.a) - reach + 0.5, 0.0, 1.0) / max(tap.a * tap.a, 1.0);\n"
    "        front += vec4(tap.rgb, 1.0) * room * nearer * spread;\n"
    "        own += vec4(tap.rgb, 1.0) * room * (1.0 - nearer) * clamp(abs(centre.a) - reach + 0.5, 0.0, 1.0);\n"
    "    }\n"
    "    cover = vec4(max(min(8.0 * front.a, 1.0), blurriness(min(centre.a, 0.0))));\n"
    "    vec3 light = mix(own.rgb / own.a, front.rgb / max(front.a, 1e-6), min(front.a, 1.0));\n"
    "    result = vec4(light, 1.0) * max(max(blurriness(centre.a), cover.r), 0.01);\n"
    "}\n";

/* Sharp texels have next to no weight in `blurred`, so filtering it does not smear them over their background. */
static const char COMBINE[] =
    "out vec4 colour;\n"
    "void main() {\n"
    "    ivec2 pixel = ivec2(gl_FragCoord.xy);\n"
    "    vec2 place = (gl_FragCoord.xy - vec2(area.xy)) / vec2(scale * textureSize(blurred, 0));\n"
    "    vec4 blur = texture(blurred, place);\n"
    "    float radius = radius_at(pixel);\n"
    "#if MULTISAMPLED // a pixel on a smoothed outline may have the background's depth\n"
    "    for (int i = 0; i < 4; i++) {\n"
    "        ivec2 beside = clamp(pixel + ivec2(i & 1, i >> 1) * 2 - 1, area.xy, area.xy + area.zw - 1);\n"
    "        radius = min(radius, radius_at(beside));\n"
    "    }\n"
    "#endif\n"
    "    float share = max(blurriness(radius) * min(8.0 * blur.a, 1.0), texture(covered, place).r);\n"
    "    colour = vec4(mix(texelFetch(sharp, pixel, 0).rgb, sqrt(blur.rgb / blur.a), share), 1.0);\n"
    "}\n";

static const char FADE[] = "uniform float fade;\n"
                           "out vec4 colour;\n"
                           "void main() {\n"
                           "    colour = vec4(0.0, 0.0, 0.0, fade);\n"
                           "}\n";

static const struct {
    const char *sampler;
    LensPass frame;
    GLenum place;
    GLint format;
} IMAGES[IMAGE_COUNT] = {
    {"sharp", PASS_SHRINK, GL_COLOR_ATTACHMENT0, GL_RGBA8},
    {"depths", PASS_SHRINK, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24},
    {"shrunk", PASS_GATHER, GL_COLOR_ATTACHMENT0, GL_RGBA16F},
    {"blurred", PASS_COMBINE, GL_COLOR_ATTACHMENT0, GL_RGBA16F},
    {"covered", PASS_COMBINE, GL_COLOR_ATTACHMENT1, GL_RGBA8},
};

void lens_destroy(LensPasses *lens)
{
    for (LensPass pass = 0; pass < PASS_COUNT; pass++) {
        glDeleteProgram(lens->programs[pass]);
    }
    glDeleteVertexArrays(1, &lens->layout);
    glDeleteFramebuffers(COUNT_OF(lens->frames), lens->frames);
    glDeleteTextures(IMAGE_COUNT, lens->images);
}

/* 0 when the driver refuses it. */
static GLuint use_pass(LensPasses *lens, LensPass pass)
{
    static const char *const FRAGMENTS[PASS_COUNT] = {SHRINK, GATHER, COMBINE, FADE};
    if (!lens->layout) {
        glGenVertexArrays(1, &lens->layout);
    }
    if (!lens->programs[pass]) {
        const char *options = lens->high_quality ? "#define TAPS 160\n#define MULTISAMPLED 1\n"
                                                 : "#define TAPS 40\n#define MULTISAMPLED 0\n";
        lens->programs[pass] = shaders_link(options, SHARED, VERTEX, FRAGMENTS[pass]);
    }
    glUseProgram(lens->programs[pass]);
    glBindVertexArray(lens->layout);
    return lens->programs[pass];
}

static void fill(Pixels pixels)
{
    glViewport(pixels.left, pixels.bottom, pixels.width, pixels.height);
    glDisable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
}

/* They stay bound, each to a unit of its own. The view is copied to the same place as it has in the picture, since
 * multisampling allows no other. */
static void make_images(LensPasses *lens, Pixels pixels, Pixels shrunk)
{
    const int right = SDL_max(pixels.left + pixels.width, lens->right);
    const int top = SDL_max(pixels.bottom + pixels.height, lens->top);
    if (right == lens->right && top == lens->top && shrunk.width == lens->width && shrunk.height == lens->height) {
        return;
    }
    if (!lens->images[0]) {
        glGenTextures(IMAGE_COUNT, lens->images);
        glGenFramebuffers(COUNT_OF(lens->frames), lens->frames);
    }
    lens->right = right;
    lens->top = top;
    lens->width = shrunk.width;
    lens->height = shrunk.height;
    for (LensImage image = 0; image < IMAGE_COUNT; image++) {
        const bool is_copy = IMAGES[image].frame == PASS_SHRINK;
        glActiveTexture(GL_TEXTURE0 + UNIT_LENS + image);
        glBindTexture(GL_TEXTURE_2D, lens->images[image]);
        glTexImage2D(GL_TEXTURE_2D, 0, IMAGES[image].format, is_copy ? right : shrunk.width,
                     is_copy ? top : shrunk.height, 0, image == IMAGE_DEPTHS ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT,
                     NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glBindFramebuffer(GL_FRAMEBUFFER, lens->frames[IMAGES[image].frame]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, IMAGES[image].place, GL_TEXTURE_2D, lens->images[image], 0);
    }
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glActiveTexture(GL_TEXTURE0);
}

static void copy_view(const LensPasses *lens, Pixels pixels, GLuint picture)
{
    const int right = pixels.left + pixels.width;
    const int top = pixels.bottom + pixels.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, lens->frames[PASS_SHRINK]);
    glBlitFramebuffer(pixels.left, pixels.bottom, right, top, pixels.left, pixels.bottom, right, top,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

/* The signed diameter of the circle of confusion at a distance ahead, as a share of the view's height. */
static float circle_at(const Viewport *viewport, float distance)
{
    const float focus = viewport->channels.focus;
    const float spread = (distance - focus) / (viewport->view.orthographic > 0 ? focus : distance);
    return viewport->channels.aperture / 1000 * spread / (2 * view_half_height(&viewport->view, focus));
}

void lens_draw_blur(LensPasses *lens, const Viewport *viewport, Pixels pixels, GLuint picture)
{
    const int most_rows = lens->high_quality ? 540 : 180;
    const int scale = 1 + (pixels.height - 1) / most_rows;
    const Pixels shrunk = {0, 0, 1 + (pixels.width - 1) / scale, 1 + (pixels.height - 1) / scale};
    make_images(lens, pixels, shrunk);
    copy_view(lens, pixels, picture);
    /* With either projection, the circle is linear in what the depth buffer holds. */
    const float to_radius = (float)pixels.height / (float)scale / 2;
    const float nearest = to_radius * circle_at(viewport, viewport->view.near_plane);
    const float farthest = to_radius * circle_at(viewport, viewport->view.near_plane + VIEW_DEPTH);
    for (LensPass pass = 0; pass <= PASS_COMBINE; pass++) {
        const GLuint program = use_pass(lens, pass);
        if (!program) {
            break;
        }
        for (int i = 0; i < IMAGE_COUNT; i++) {
            glUniform1i(glGetUniformLocation(program, IMAGES[i].sampler), UNIT_LENS + i);
        }
        glUniform4i(glGetUniformLocation(program, "area"), pixels.left, pixels.bottom, pixels.width, pixels.height);
        glUniform1i(glGetUniformLocation(program, "scale"), scale);
        glUniform3f(glGetUniformLocation(program, "circle"), nearest, farthest - nearest, to_radius * WIDEST_CIRCLE);
        glBindFramebuffer(GL_FRAMEBUFFER, pass == PASS_COMBINE ? picture : lens->frames[pass + 1]);
        fill(pass == PASS_COMBINE ? pixels : shrunk);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, picture);
}

static void darken(LensPasses *lens, Pixels pixels, float fade)
{
    const GLuint program = fade > 0 && pixels.height > 0 ? use_pass(lens, PASS_FADE) : 0;
    if (program) {
        glUniform1f(glGetUniformLocation(program, "fade"), fade);
        glEnable(GL_BLEND);
        fill(pixels);
        glDisable(GL_BLEND);
    }
}

void lens_draw_black(LensPasses *lens, const ViewChannels *channels, Pixels pixels)
{
    const int bar = (int)roundf((float)pixels.height * channels->letterbox / 2);
    darken(lens, pixels, channels->fade_to_black);
    darken(lens, (Pixels){pixels.left, pixels.bottom, pixels.width, bar}, 1);
    darken(lens, (Pixels){pixels.left, pixels.bottom + pixels.height - bar, pixels.width, bar}, 1);
}
