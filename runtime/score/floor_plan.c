#include "score/floor_plan.h"

#include <stdlib.h>

#include "score/geometry.h"

#define MAX_CELLS 440.0F /* along the longer side */
#define MARGIN 5.0F      /* metres */

/* Metres above the floor between which a surface is a wall, and below it at which there is no floor. */
#define WALL_FROM 0.7F
#define WALL_TO 1.9F
#define DEEPEST_FLOOR 6.0F

enum { FLOOR_SHADES = 6, SHADE_WALL = FLOOR_SHADES, SHADE_NONE };

typedef struct Tile {
    bool reached, wall, floor;
    float walked_height; /* of the feet of someone who came here from the nearest walk */
    float floor_height;
} Tile;

static vec3s from_world(versors space, vec3s point)
{
    const Point turned = point_unturned(space, point_from(point));
    return vec3_make((float)turned.x, (float)turned.y, (float)turned.z);
}

static mcam_vec3 in_world(versors space, vec3s point)
{
    const Point turned = point_turned(space, point_from(point));
    return (mcam_vec3){(float)turned.x, (float)turned.y, (float)turned.z};
}

FloorPlan floor_plan_around(versors space, const vec3s *walked, size_t count)
{
    vec3s *upright = must_allocate(count, sizeof *upright);
    for (size_t i = 0; i < count; i++) {
        upright[i] = from_world(space, walked[i]);
    }
    const Bounds bounds = bounds_of(upright, count);
    free(upright);
    const vec3s size = glms_vec3_adds(glms_vec3_sub(bounds.high, bounds.low), 2 * MARGIN);
    const float cell = fmaxf(size.x, size.z) / MAX_CELLS;
    return (FloorPlan){space, bounds.low.x - MARGIN,    bounds.low.z - MARGIN,    bounds.low.y, bounds.high.y,
                       cell,  (int)(size.x / cell) + 1, (int)(size.z / cell) + 1, NULL};
}

vec2s floor_plan_place(const FloorPlan *plan, vec3s point)
{
    const vec3s upright = from_world(plan->space, point);
    return (vec2s){{(upright.x - plan->left) / plan->cell, (upright.z - plan->top) / plan->cell}};
}

static void probe_tile(mcam_runtime *runtime, const FloorPlan *plan, int column, int row, Tile *tile)
{
    mcam_filter filter = mcam_default_filter();
    filter.ignored_tags = MCAM_TAG_IGNORE_CAMERA | MCAM_TAG_CAMERA_ONLY | MCAM_TAG_PAWN;
    const vec3s feet = vec3_make(plan->left + ((float)column + 0.5F) * plan->cell, tile->walked_height,
                                 plan->top + ((float)row + 0.5F) * plan->cell);
    const float half_height = (WALL_TO - WALL_FROM) / 2;
    const float radius = fminf(0.75F * plan->cell, half_height);
    const mcam_capsule body = {in_world(plan->space, vec3_raised(feet, WALL_FROM + half_height)),
                               in_world(plan->space, vec3_make(0, half_height - radius, 0)), radius};
    mcam_contact contact;
    uint32_t contacts = 0;
    mcam_overlap(runtime, &body, &filter, &contact, 1, &contacts);
    mcam_hit hit = {0};
    mcam_sweep(runtime, &(mcam_capsule){.centre = in_world(plan->space, vec3_raised(feet, WALL_FROM))},
               in_world(plan->space, vec3_make(0, -WALL_FROM - DEEPEST_FLOOR, 0)), &filter, &hit);
    tile->wall = contacts > 0;
    tile->floor = hit.hit;
    tile->floor_height = from_world(plan->space, vec3_from_public(hit.point)).y;
    if (hit.hit && !tile->wall && fabsf(tile->floor_height - feet.y) < WALL_FROM) {
        tile->walked_height = tile->floor_height;
    }
}

typedef struct Flood {
    const FloorPlan *plan;
    Tile *tiles;
    int *queue;
    int queued;
} Flood;

static void flood_to(Flood *flood, int column, int row, float height)
{
    const FloorPlan *plan = flood->plan;
    if (column < 0 || column >= plan->width || row < 0 || row >= plan->height) {
        return;
    }
    const int index = row * plan->width + column;
    if (!flood->tiles[index].reached) {
        flood->tiles[index] = (Tile){.reached = true, .walked_height = height};
        flood->queue[flood->queued++] = index;
    }
}

/* Spreads out from the walks, following slopes and stairs. Free the result. */
static Tile *probe_tiles(const FloorPlan *plan, mcam_runtime *runtime, vec3s shift, const vec3s *walked, size_t count)
{
    const size_t area = (size_t)plan->width * (size_t)plan->height;
    Flood flood = {plan, must_allocate(area, sizeof(Tile)), must_allocate(area, sizeof(int)), 0};
    for (size_t i = 0; i < count; i++) {
        const vec3s place = glms_vec3_add(walked[i], shift);
        const vec2s at = floor_plan_place(plan, place);
        flood_to(&flood, (int)at.x, (int)at.y, from_world(plan->space, place).y);
    }
    for (int i = 0; i < flood.queued; i++) {
        Tile *tile = &flood.tiles[flood.queue[i]];
        const int column = flood.queue[i] % plan->width;
        const int row = flood.queue[i] / plan->width;
        probe_tile(runtime, plan, column, row, tile);
        for (int side = -1; side <= 1; side += 2) {
            flood_to(&flood, column + side, row, tile->walked_height);
            flood_to(&flood, column, row + side, tile->walked_height);
        }
    }
    free(flood.queue);
    return flood.tiles;
}

static int shade_of(const Tile *tile, float lowest, float span)
{
    if (tile->wall || !tile->floor) {
        return tile->wall ? SHADE_WALL : SHADE_NONE;
    }
    return (int)lroundf(glm_clamp_zo((tile->floor_height - lowest) / span) * (FLOOR_SHADES - 1));
}

void floor_plan_probe(FloorPlan *plan, mcam_runtime *runtime, vec3s shift, const vec3s *walked, size_t count)
{
    const vec3s offset = from_world(plan->space, shift);
    FloorPlan shifted = *plan;
    shifted.left += offset.x;
    shifted.top += offset.z;
    Tile *tiles = probe_tiles(&shifted, runtime, shift, walked, count);
    const size_t area = (size_t)plan->width * (size_t)plan->height;
    const float span = fmaxf(plan->highest - plan->lowest, FLOOR_SHADES - 1);
    plan->shades = must_allocate(area, sizeof *plan->shades);
    for (size_t i = 0; i < area; i++) {
        plan->shades[i] = (uint8_t)shade_of(&tiles[i], plan->lowest + offset.y, span);
    }
    free(tiles);
}

void floor_plan_draw(const FloorPlan *plan, FILE *file)
{
    for (int shade = 0; shade < SHADE_NONE; shade++) {
        if (shade == SHADE_WALL) {
            fputs("<path class=\"wall\" d=\"", file);
        } else {
            fprintf(file, "<path class=\"floor%d\" d=\"", shade);
        }
        for (int row = 0; row < plan->height; row++) {
            const uint8_t *line = &plan->shades[(size_t)row * (size_t)plan->width];
            for (int start = 0, end = 0; start < plan->width; start = ++end) {
                while (end < plan->width && line[end] == shade) {
                    end++;
                }
                if (end > start) {
                    fprintf(file, "M%d %dh%dv1H%dz", start, row, end - start, start);
                }
            }
        }
        fputs("\"/>\n", file);
    }
}
