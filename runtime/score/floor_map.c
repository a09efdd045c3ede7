#include "score/floor_map.h"

#include <stdlib.h>

#include "sim/character/walker.h"

#define PATCH_SIZE 3.0F /* metres */
#define STRIDE 0.17F    /* metres a step while trying a link; under the capsule's radius, so that it finds stairs */
#define MAX_STRIDES 4
#define WALL_HEIGHT 1.2F /* metres above the feet: anything lower does not trouble a camera */
#define WALL_REACH 0.85F

enum { GRID_BITS = 19 }; /* so that a grid is at most half full */

typedef struct Cell {
    int32_t x, y, z;
    uint32_t number; /* from 1; 0 in an empty slot */
} Cell;

/* Numbers the cells of space in the order in which they are first asked about. */
typedef struct Grid {
    Cell *slots;
    float size; /* of a cell, metres */
    uint32_t count;
} Grid;

typedef struct FloorMapBuilder {
    FloorMap map;
    Grid places, patches;
    Step step;
    Mover mover;
} FloorMapBuilder;

static Grid grid_create(float size)
{
    return (Grid){.slots = must_allocate(1U << GRID_BITS, sizeof(Cell)), .size = size};
}

static Cell cell_at(const Grid *grid, vec3s point)
{
    const vec3s scaled = glms_vec3_scale(point, 1 / grid->size);
    return (Cell){(int32_t)lroundf(scaled.x), (int32_t)lroundf(scaled.y), (int32_t)lroundf(scaled.z), 0};
}

static uint32_t grid_index(Grid *grid, vec3s point)
{
    const Cell cell = cell_at(grid, point);
    const uint32_t mixed = (uint32_t)cell.x * 73856093U + (uint32_t)cell.y * 19349663U + (uint32_t)cell.z * 83492791U;
    for (uint32_t i = mixed * 2654435761U >> (32U - GRID_BITS);; i = (i + 1) % (1U << GRID_BITS)) {
        Cell *slot = &grid->slots[i];
        if (slot->number == 0) {
            *slot = cell;
            slot->number = ++grid->count;
        }
        if (slot->x == cell.x && slot->y == cell.y && slot->z == cell.z) {
            return slot->number - 1;
        }
    }
}

static uint32_t place_at(FloorMapBuilder *builder, vec3s position)
{
    FloorMap *map = &builder->map;
    if (map->count == FLOOR_MAX_PLACES) {
        return FLOOR_NOWHERE;
    }
    const uint32_t index = grid_index(&builder->places, position);
    if (index == map->count) {
        map->places[map->count++] =
            (FloorPoint){.position = position, .patch = grid_index(&builder->patches, position)};
    }
    return index;
}

/* False when the ground is too far down, or the pawn only clings to its edge. */
static bool land(const FloorMapBuilder *builder, Pawn *pawn, Footing *footing, float start_height)
{
    for (int i = 0; i < GAME_STEPS_PER_SECOND && pawn->motion == MOTION_FALL; i++) {
        pawn->velocity = vec3_make(0, pawn->velocity.y, 0);
        walker_move(&builder->step, &builder->mover, pawn, footing);
    }
    return pawn->motion == MOTION_WALK && start_height - pawn->position.y <= FLOOR_MAX_DROP &&
           mover_ray(&builder->mover, pawn_centre(pawn), vec3_make(0, -pawn->size.height, 0)).hit;
}

/* The pawn aims for the middle of the next cell, and may slide: a narrow door need not line up with the grid. */
static uint32_t try_link(FloorMapBuilder *builder, vec3s from, vec3s direction)
{
    const Cell goal = cell_at(&builder->places, vec3_along(from, direction, FLOOR_CELL));
    const vec3s middle = vec3_make((float)goal.x * FLOOR_CELL, 0, (float)goal.z * FLOOR_CELL);
    Pawn pawn = pawn_standing(from, 0);
    pawn_set_size(&pawn, builder->step.settings->size);
    Footing footing = {.height = from.y};
    for (int i = 0; i < MAX_STRIDES; i++) {
        const vec3s gap = glms_vec3_sub(middle, vec3_flat(pawn.position));
        if (glms_vec3_norm(gap) < SKIN) {
            break;
        }
        const vec3s stride = vec3_limited(gap, STRIDE);
        pawn.velocity = vec3_raised(glms_vec3_scale(stride, GAME_STEPS_PER_SECOND), pawn.velocity.y);
        walker_move(&builder->step, &builder->mover, &pawn, &footing);
    }
    if (!land(builder, &pawn, &footing, from.y)) {
        return FLOOR_NOWHERE;
    }
    const Cell reached = cell_at(&builder->places, pawn.position);
    return reached.x == goal.x && reached.z == goal.z ? place_at(builder, pawn.position) : FLOOR_NOWHERE;
}

static void explore(FloorMapBuilder *builder, FloorPoint *place)
{
    vec3s to_wall = glms_vec3_zero();
    for (int link = 0; link < FLOOR_LINKS; link++) {
        const vec3s direction = ahead_of(90.0F * (float)link);
        place->links[link] = try_link(builder, place->position, direction);
        const mcam_hit hit = mover_ray(&builder->mover, vec3_raised(place->position, WALL_HEIGHT),
                                       glms_vec3_scale(direction, WALL_REACH));
        to_wall = hit.hit ? vec3_along(to_wall, vec3_flat(vec3_from_public(hit.normal)), -1) : to_wall;
        place->near_wall = place->near_wall || hit.hit;
    }
    place->to_wall = vec3_direction(to_wall, glms_vec3_zero());
}

/* Moves each of them below the level, except the one that the spawn stands on. */
static void clear_moving_solids(const Level *level, mcam_body_id underfoot)
{
    const float depth = 2 * glms_vec3_distance(level->bounds.low, level->bounds.high) + 2 * FLOOR_MAX_DROP;
    for (uint32_t i = 0; i < level->solid_count; i++) {
        const Solid *solid = &level->solids[i];
        if (solid->moves && solid_has_body(solid) && !same_body(solid->body, underfoot)) {
            mcam_move_body(level->runtime, solid->body, vec3_to_public(vec3_raised(solid->pose.position, -depth)),
                           quat_to_public(solid->pose.rotation));
        }
    }
}

FloorMap floor_map_create(Level *level, const CharacterSettings *settings)
{
    FloorMapBuilder builder = {.map.places = must_allocate(FLOOR_MAX_PLACES, sizeof(FloorPoint)),
                               .places = grid_create(FLOOR_CELL),
                               .patches = grid_create(PATCH_SIZE),
                               .step = {.level = level, .settings = settings},
                               .mover = mover_in(level, MCAM_TAG_PAWN)};
    Pawn pawn = pawn_standing(level->spawn, 0);
    pawn_set_size(&pawn, settings->size);
    Footing footing = {0};
    mover_free(&builder.mover, &pawn);
    walker_settle(&builder.step, &builder.mover, &pawn, &footing, pawn.position.y - level->bounds.low.y + 1);
    clear_moving_solids(level, footing.body);

    place_at(&builder, pawn.position);
    for (uint32_t i = 0; i < builder.map.count; i++) {
        explore(&builder, &builder.map.places[i]);
    }
    level_pose(level, 0, level->spawn);
    builder.map.patch_count = builder.patches.count;
    free(builder.places.slots);
    free(builder.patches.slots);
    return builder.map;
}
