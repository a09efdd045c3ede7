/* The cases that measure the viewer's window, on software OpenGL. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cases.h"
#include "scratch.h"

typedef struct Viewing {
    double fps;
    double first_picture; /* seconds */
} Viewing;

/* A room 20 m square, of KayKit's dungeon pieces, with a second knight in it. */
static const char DUNGEON_ROOM[] =
    "local solids = {}\n"
    "local function put(name, x, z, yaw, y)\n"
    "  solids[#solids + 1] = { mesh = 'kaykit/' .. name .. '.glb', at = { x, y or 0, z }, yaw = yaw }\n"
    "end\n"
    "for x = -8, 8, 4 do for z = -8, 8, 4 do put('floor_tile_large', x, z, 0, -0.05) end end\n"
    "for yaw = 0, 270, 90 do\n"
    "  local sin, cos = math.sin(math.rad(yaw)), math.cos(math.rad(yaw))\n"
    "  local function turned(name, x, z) put(name, x * cos + z * sin, z * cos - x * sin, yaw) end\n"
    "  for x = -6, 6, 4 do turned(x == 2 and yaw == 0 and 'wall_doorway' or 'wall', x, -10) end\n"
    "  turned('wall_corner', 10, -10) turned('pillar', 4, 4) turned('barrel_large', 8.3, -8.2)\n"
    "  turned('banner_red', -2, -10) turned('banner_red', 6, -10)\n"
    "end\n"
    "put('stairs', -4.5, -9.5)\n"
    "return { spawn = { at = { 0, 0, 7 } }, solids = solids, npcs = {\n"
    "  { name = 'guard', at = { 2, 0, -3 }, patrol = { { -2, 0, 2 } }, character = 'kaykit/knight.glb' } } }\n";

/* The number that follows `words` in the viewer's output. */
static double number_after(const char *output, const char *words)
{
    const char *found = strstr(output, words);
    if (!found) {
        fail("the viewer did not say '%s', but: %s", words, output);
    }
    return strtod(found + strlen(words), NULL);
}

/* With no character, the player is the mannequin. */
static Viewing view(const Bench *bench, const Path *folder, const char *level, const char *character)
{
    const Path take = write_busy_take(folder, 12);
    const Path log = path_in(folder, "viewer.log");
    const char *command = BUILD_FOLDER "/mooncam";
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    /* The user's own mods and window size are left out. */
    setenv("XDG_DATA_HOME", folder->text, 1);
    setenv("XDG_CONFIG_HOME", folder->text, 1);
    run_program((const char *[]){"xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24", command, "play",
                                 level, "--take", take.text, "--quit-after", bench->quick ? "0.5" : "10", "--show",
                                 "fps", character ? "--character" : NULL, character, NULL},
                &log);

    char output[8192] = {0};
    FILE *file = open_file(log, "r");
    const bool is_read = fread(output, 1, sizeof output - 1, file) > 0;
    close_file(file);
    const char *line = is_read ? strstr(output, "first picture after ") : NULL;
    if (!line) {
        fail("the viewer drew no picture, and said: %s", output);
    }
    const double first_picture = number_after(line, "first picture after ");
    return (Viewing){number_after(line, " s; ") / number_after(line, " frames in "), first_picture};
}

/* A target of 0 is none. */
static void report_viewing(const Bench *bench, const char *name, Viewing viewing, Viewing target)
{
    const Metric fps = {"fps", viewing.fps, target.fps > 0 ? BOUND_AT_LEAST : BOUND_NONE, target.fps};
    const Metric first = {"first_picture_seconds", viewing.first_picture,
                          target.first_picture > 0 ? BOUND_AT_MOST : BOUND_NONE, target.first_picture};
    report(bench, &(Row){name, 1e9 / viewing.fps, 0, {fps, first}});
}

void measure_viewer(Bench *bench)
{
    const Path folder = scratch_create();
    report_viewing(bench, "playground.lua", view(bench, &folder, PLAYGROUND, NULL), (Viewing){30, 1});
    scratch_remove(&folder);
}

/* False when the pieces are not beside MOONCAM_LEVELS. */
static bool link_dungeon_pieces(const Path *folder)
{
    const char *levels = getenv("MOONCAM_LEVELS");
    Path resolved;
    if (!levels || !realpath(levels, resolved.text)) {
        return false;
    }
    const Path pieces = path_in(&resolved, "../assets/kaykit");
    return access(pieces.text, R_OK) == 0 && symlink(pieces.text, path_in(folder, "kaykit").text) == 0;
}

void measure_viewer_art(Bench *bench)
{
    const Viewing target = {.fps = 20};
    const Path folder = scratch_create();
    report_viewing(bench, "cloister.lua", view(bench, &folder, SOURCE_FOLDER "/samples/levels/cloister.lua", NULL),
                   target);
    if (link_dungeon_pieces(&folder)) {
        const Path room = path_in(&folder, "room.lua");
        const Path knight = path_in(&folder, "kaykit/knight.glb");
        FILE *file = open_file(room, "w");
        fputs(DUNGEON_ROOM, file);
        close_file(file);
        report_viewing(bench, "dungeon room", view(bench, &folder, room.text, knight.text), target);
        unlink(path_in(&folder, "kaykit").text);
    } else {
        fputs("The dungeon room is skipped: there is no ../assets/kaykit beside MOONCAM_LEVELS.\n", stderr);
    }
    scratch_remove(&folder);
}

/* Hills with a vertex every half metre, each a position and then a normal. */
static void write_hill_buffer(FILE *file, uint32_t side)
{
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const float x = (float)column / 2;
            const float z = (float)row / 2;
            const float slope[2] = {cosf(x / 8) * sinf(z / 8) / 4, sinf(x / 8) * cosf(z / 8) / 4};
            const float up = 1 / sqrtf(1 + slope[0] * slope[0] + slope[1] * slope[1]);
            const float vertex[] = {x, 2 * sinf(x / 8) * sinf(z / 8), z, -slope[0] * up, up, -slope[1] * up};
            fwrite(vertex, sizeof vertex, 1, file);
        }
    }
    for (uint32_t at = 0; at < side * (side - 1); at++) {
        const uint32_t cell[] = {at, at + side, at + 1, at + 1, at + side, at + side + 1};
        fwrite(cell, sizeof cell, at % side < side - 1, file);
    }
}

static Path write_hills(const Path *folder, uint32_t cells)
{
    const uint32_t vertices = (cells + 1) * (cells + 1);
    const uint32_t indices = 6 * cells * cells;
    const uint32_t bytes = 24 * vertices + 4 * indices;
    char json[1024];
    const int length = snprintf(
        json, sizeof json,
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"NORMAL\":1},\"indices\":2}]}],"
        "\"buffers\":[{\"byteLength\":%u}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%u,\"byteStride\":24},"
        "{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u}],\"accessors\":["
        "{\"bufferView\":0,\"componentType\":5126,\"count\":%u,\"type\":\"VEC3\",\"min\":[0,-2,0],\"max\":[%g,2,%g]},"
        "{\"bufferView\":0,\"byteOffset\":12,\"componentType\":5126,\"count\":%u,\"type\":\"VEC3\"},"
        "{\"bufferView\":1,\"componentType\":5125,\"count\":%u,\"type\":\"SCALAR\"}]}   ",
        bytes, 24 * vertices, 24 * vertices, 4 * indices, vertices, cells / 2.0, cells / 2.0, vertices, indices);
    const uint32_t text = (uint32_t)length / 4 * 4; /* of its three spaces, those that pad it are kept */
    const Path path = path_in(folder, "hills.glb");
    FILE *file = open_file(path, "wb");
    fwrite((uint32_t[]){0x46546C67 /* glTF */, 2, 28 + text + bytes, text, 0x4E4F534A /* JSON */}, 4, 5, file);
    fwrite(json, 1, text, file);
    fwrite((uint32_t[]){bytes, 0x004E4942 /* BIN */}, 4, 2, file);
    write_hill_buffer(file, cells + 1);
    close_file(file);
    return path;
}

void measure_viewer_open(Bench *bench)
{
    const Path folder = scratch_create();
    const Path hills = write_hills(&folder, bench->quick ? 70 : 708);
    report_viewing(bench, "hills.glb", view(bench, &folder, hills.text, NULL), (Viewing){.first_picture = 3});
    scratch_remove(&folder);
}
