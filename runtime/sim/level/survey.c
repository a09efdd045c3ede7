/* The search for a place to start works in the level's upright space. */
#include "sim/level/survey.h"

#include <cglm/struct/mat4.h>
#include <stdlib.h>

#include "sim/character/mover.h"
#include "sim/files.h"
#include "sim/level/gravity.h"

#define GRID 21 /* places tried along each side of the level's middle */
#define MAX_PLACES 4096
#define MAX_SAMPLES 4096
#define DIRECTIONS 8
#define STRIDES 6
#define STRIDE 1.0F          /* metres */
#define FLOOR_NORMAL_Y 0.87F /* slopes to 30 degrees will do for a start */

/* Triangles of repeated meshes to look at, beyond one copy of each. Past this, a sample of the copies stands for all.
 */
#define MAX_REPEATED_TRIANGLES 2000000U

/* Where a camera over the shoulder goes, in metres. */
#define CAMERA_HEIGHT 1.6F
#define CAMERA_BACK 3.0F
#define CAMERA_RIGHT 0.6F
#define CAMERA_RADIUS 0.25F
#define OUTSKIRTS 10.0F /* metres round the detail */
#define STOREY 1.5F     /* metres; a place that is more than this above another may be its roof */

typedef struct SurveyTriangle {
    vec3s corners[3];
    vec3s area; /* its normal, as long as its area */
} SurveyTriangle;

typedef struct SurveyPoint {
    vec3s at;
    bool faces_up; /* by its winding, which tells a floor from the inside of a block */
    float rating;  /* as a start; minus infinity where the player does not fit */
    float yaw;
    bool has_camera_room;
} SurveyPoint;

typedef struct Survey {
    const Level *level;
    Bounds middle; /* of most of the detail, which may be a small part of a wide ground plane */
    vec3s facing;  /* the area that faces along each axis */
    SurveyPoint places[MAX_PLACES + 1];
    size_t place_count;
    SurveyPoint largest; /* the centre of the largest floor, in case the grid falls between all floors */
    float largest_area;
} Survey;

static SurveyTriangle triangle_of(const Level *level, const Solid *solid, uint32_t index)
{
    SurveyTriangle triangle;
    for (size_t corner = 0; corner < 3; corner++) {
        const mcam_vec3 vertex = solid->mesh.vertices[solid->mesh.indices[3 * (size_t)index + corner]];
        triangle.corners[corner] =
            upright_in(&level->upright, transform_to_world(solid->rest, vec3_from_public(vertex)));
    }
    const vec3s first = glms_vec3_sub(triangle.corners[1], triangle.corners[0]);
    const vec3s second = glms_vec3_sub(triangle.corners[2], triangle.corners[0]);
    triangle.area = glms_vec3_scale(glms_vec3_cross(first, second), 0.5F);
    return triangle;
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static size_t count_placed_triangles(const Level *level)
{
    size_t triangles = 0;
    for (uint32_t i = 0; i < level->solid_count; i++) {
        triangles += level->solids[i].mesh.triangle_count;
    }
    return triangles;
}

/* The box that leaves out a tenth of the corners on each side. */
static Bounds find_middle(const Level *level)
{
    const size_t stride = 3 * count_placed_triangles(level) / MAX_SAMPLES + 1;
    float samples[3][MAX_SAMPLES + 3];
    size_t count = 0;
    size_t next = 0;
    for (uint32_t i = 0; i < level->solid_count; i++) {
        for (; next < level->solids[i].mesh.triangle_count; next += stride) {
            const SurveyTriangle triangle = triangle_of(level, &level->solids[i], (uint32_t)next);
            for (size_t number = 0; number < 9; number++) {
                samples[number % 3][count + number / 3] = triangle.corners[number / 3].raw[number % 3];
            }
            count += 3;
        }
        next -= level->solids[i].mesh.triangle_count;
    }
    Bounds middle = level->upright_bounds;
    for (size_t axis = 0; count > 0 && axis < 3; axis++) {
        qsort(samples[axis], count, sizeof(float), compare_floats);
        middle.low.raw[axis] = samples[axis][count / 10];
        middle.high.raw[axis] = samples[axis][count - 1 - count / 10];
    }
    return middle;
}

static float grid_line(const Survey *survey, size_t axis, int index)
{
    return glm_lerp(survey->middle.low.raw[axis], survey->middle.high.raw[axis], ((float)index + 0.5F) / GRID);
}

/* Puts `point` on the triangle, if it is straight above or below it. */
static bool drop_onto(const SurveyTriangle *triangle, vec3s *point)
{
    for (size_t i = 0; i < 3; i++) {
        const vec3s edge = glms_vec3_sub(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        if (glms_vec3_cross(edge, glms_vec3_sub(*point, triangle->corners[i])).y * triangle->area.y < 0) {
            return false;
        }
    }
    point->y -= glms_vec3_dot(glms_vec3_sub(*point, triangle->corners[0]), triangle->area) / triangle->area.y;
    return true;
}

static void add_floor(Survey *survey, const SurveyTriangle *floor)
{
    const vec3s *corners = floor->corners;
    const bool faces_up = floor->area.y > 0;
    if (fabsf(floor->area.y) > survey->largest_area) {
        const vec3s sum = glms_vec3_add(corners[0], glms_vec3_add(corners[1], corners[2]));
        survey->largest = (SurveyPoint){.at = glms_vec3_divs(sum, 3), .faces_up = faces_up};
        survey->largest_area = fabsf(floor->area.y);
    }
    const Bounds bounds = bounds_of(corners, 3);
    for (int column = 0; column < GRID; column++) {
        const float x = grid_line(survey, 0, column);
        for (int row = 0; x >= bounds.low.x && x <= bounds.high.x && row < GRID; row++) {
            vec3s point = vec3_make(x, corners[0].y, grid_line(survey, 2, row));
            if (survey->place_count < MAX_PLACES && drop_onto(floor, &point)) {
                survey->places[survey->place_count++] = (SurveyPoint){.at = point, .faces_up = faces_up};
            }
        }
    }
}

static void gather_floors(Survey *survey)
{
    const Level *level = survey->level;
    const size_t stride = (count_placed_triangles(level) - level->triangle_count) / MAX_REPEATED_TRIANGLES + 1;
    uint32_t *uses = must_allocate(level->meshes.count, sizeof *uses);
    for (uint32_t i = 0; i < level->solid_count; i++) {
        const Solid *solid = &level->solids[i];
        if ((solid->tags & level->passable) || uses[solid->mesh_index]++ % stride != 0) {
            continue;
        }
        for (uint32_t j = 0; j < solid->mesh.triangle_count; j++) {
            const SurveyTriangle triangle = triangle_of(level, solid, j);
            survey->facing = glms_vec3_add(survey->facing, glms_vec3_abs(triangle.area));
            if (fabsf(triangle.area.y) > FLOOR_NORMAL_Y * glms_vec3_norm(triangle.area)) {
                add_floor(survey, &triangle);
            }
        }
    }
    free(uses);
    if (survey->largest_area > 0) {
        survey->places[survey->place_count++] = survey->largest;
    }
}

/* How many strides can be walked from a place in a straight line. */
static int count_strides(const Mover *mover, vec3s from, vec3s direction)
{
    for (int stride = 0; stride < STRIDES; stride++) {
        const vec3s waist = vec3_raised(from, 1);
        const vec3s move = glms_vec3_scale(direction, STRIDE);
        const mcam_hit floor = mover_ray(mover, glms_vec3_add(waist, move), vec3_make(0, -1.5F, 0));
        if (!floor.hit || floor.fraction < 0.33F || mover_ray(mover, waist, move).hit) {
            return stride;
        }
        from = vec3_from_public(floor.point);
    }
    return STRIDES;
}

static bool has_camera_room(const Level *level, vec3s feet, float yaw)
{
    const Upright *space = &level->upright;
    mcam_filter filter = mcam_default_filter();
    filter.ignored_tags = MCAM_TAG_IGNORE_CAMERA | MCAM_TAG_PAWN;
    const vec3s back = upright_out(space, glms_vec3_scale(ahead_of(yaw), -CAMERA_BACK));
    const vec3s right = upright_out(space, right_of(yaw));
    const mcam_feeler feelers[] = {{vec3_to_public(back), CAMERA_RADIUS, 0},
                                   {vec3_to_public(vec3_along(back, right, CAMERA_RIGHT)), CAMERA_RADIUS, 0}};
    mcam_hit hits[COUNT_OF(feelers)] = {0};
    mcam_sweep_fan(level->runtime, vec3_to_public(upright_out(space, vec3_raised(feet, CAMERA_HEIGHT))), feelers,
                   COUNT_OF(feelers), &filter, hits);
    return !hits[0].hit && !hits[1].hit;
}

/* Faces the longest way, of those that have room behind for a camera if any has. */
static void choose_facing(const Level *level, const int strides[DIRECTIONS], SurveyPoint *place)
{
    int best = -1;
    for (int i = 0; i < DIRECTIONS; i++) {
        const float yaw = turn_between(0, 360.0F * (float)i / DIRECTIONS);
        const bool has_room = has_camera_room(level, place->at, yaw);
        const int merit = (has_room ? 4 * STRIDES : 0) + 2 * strides[i] + strides[(i + DIRECTIONS / 2) % DIRECTIONS];
        if (merit > best) {
            best = merit;
            place->yaw = yaw;
            place->has_camera_room = has_room;
        }
    }
}

/* Room to walk counts most. Then a start should be low, for a roof is as open as a floor, and near the middle. */
static float rate_place(const Survey *survey, const Mover *mover, SurveyPoint *place)
{
    int strides[DIRECTIONS];
    int total = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        strides[i] = count_strides(mover, place->at, ahead_of(360.0F * (float)i / DIRECTIONS));
        total += strides[i];
    }
    choose_facing(survey->level, strides, place);
    const Bounds middle = survey->middle;
    const vec3s size = glms_vec3_sub(middle.high, middle.low);
    const vec3s off_centre = glms_vec3_sub(place->at, glms_vec3_center(middle.low, middle.high));
    const bool under_sky = !mover_ray(mover, vec3_raised(place->at, 1), vec3_make(0, 100, 0)).hit;
    return 4 * (float)total / (DIRECTIONS * STRIDES) + (place->faces_up ? 3.0F : 0) + (under_sky ? 0.5F : 0) -
           2 * glm_clamp_zo((place->at.y - middle.low.y) / fmaxf(size.y, 2)) -
           2 * glms_vec3_norm(vec3_flat(off_centre)) / fmaxf(glms_vec3_norm(vec3_flat(size)), 1);
}

/* Returns the best. */
static SurveyPoint rate_places(Survey *survey)
{
    const Mover mover = mover_within(survey->level, &survey->level->upright, MCAM_TAG_PAWN);
    const BodySize size = character_settings_read(survey->level).size;
    SurveyPoint best = {.rating = -INFINITY};
    for (SurveyPoint *place = survey->places; place < survey->places + survey->place_count; place++) {
        /* Clear of a slope under it. */
        Pawn pawn = pawn_standing(vec3_raised(place->at, 0.05F), 0);
        pawn_set_size(&pawn, size);
        place->rating = mover_fits(&mover, &pawn) ? rate_place(survey, &mover, place) : -INFINITY;
        best = place->rating > best.rating ? *place : best;
    }
    return best;
}

/* Room for the camera is worth a move, but not onto the roof or into a block. */
static SurveyPoint roomier_place(const Survey *survey, SurveyPoint cramped)
{
    SurveyPoint best = {.rating = -INFINITY};
    for (const SurveyPoint *place = survey->places; place < survey->places + survey->place_count; place++) {
        if (place->has_camera_room && place->rating > best.rating && place->faces_up >= cramped.faces_up &&
            place->at.y < cramped.at.y + STOREY) {
            best = *place;
        }
    }
    return best.has_camera_room ? best : cramped;
}

/* Looks again, at the ground round the detail as well. */
static SurveyPoint roomier_place_outside(const Survey *survey, SurveyPoint cramped)
{
    const vec3s margin = vec3_make(OUTSKIRTS, 0, OUTSKIRTS);
    Survey *wider = must_allocate(1, sizeof *wider);
    wider->level = survey->level;
    wider->middle = (Bounds){glms_vec3_sub(survey->middle.low, margin), glms_vec3_add(survey->middle.high, margin)};
    gather_floors(wider);
    rate_places(wider);
    const SurveyPoint place = roomier_place(wider, cramped);
    free(wider);
    return place;
}

static void choose_spawn(Survey *survey, Level *level)
{
    SurveyPoint place = rate_places(survey);
    if (!isfinite(place.rating)) {
        return;
    }
    place = roomier_place(survey, place);
    place = place.has_camera_room ? place : roomier_place_outside(survey, place);
    level->spawn = upright_out(&level->upright, place.at);
    level->spawn_yaw = place.yaw;
    level->has_spawn = true;
}

/* Of a level that is a mesh file: what turns its raw numbers into metres. */
static mat4s units_of(const Level *level)
{
    return level->models.items[0]->nodes.items[0].world;
}

static float width_of(const Level *level)
{
    return glms_vec3_max(glms_vec3_sub(level->upright_bounds.high, level->upright_bounds.low));
}

static void warn_of_units(const Survey *survey, Level *level)
{
    const vec3s size = glms_vec3_sub(level->upright_bounds.high, level->upright_bounds.low);
    const vec3s detail = glms_vec3_sub(survey->middle.high, survey->middle.low);
    const char *path = level->source.path;
    const float scale = glms_vec3_norm(glms_vec3(units_of(level).col[0]));
    const bool knows_up = level->upright.is_turned || level->gravity.count > 0;
    if (!knows_up && survey->facing.z > 1.5F * survey->facing.y && 2 * size.z < fminf(size.x, size.y)) {
        level_warn(level, path, 0, "the level seems to lie on its side; try it %s --z-up",
                   level->source.z_up ? "without" : "with");
    } else if (glms_vec3_min(size) > 100 && glms_vec3_max(detail) > 500) {
        level_warn(level, path, 0,
                   "the level is %.0f m wide and %.0f m high; if that is too large, try --scale %.4g for centimetres "
                   "or %.4g for inches",
                   fmaxf(size.x, size.z), size.y, scale / 100, scale * 0.0254);
    } else if (width_of(level) < PAWN_HEIGHT) {
        level_warn(level, path, 0, "the level is only %.3g m across; if that is too small, try a --scale above %.4g",
                   width_of(level), scale);
    }
}

bool survey_doubts_declared_units(const Level *level)
{
    if (level->endless || level->data || level->source.scale > 0 || level->source.z_up) {
        return false;
    }
    const mat4s units = units_of(level);
    const bool declares = units.raw[0][0] != 1 || units.raw[1][1] != 1;
    return declares && (!level->has_spawn || width_of(level) < PAWN_HEIGHT);
}

static bool has_floor_along(const Level *level, vec3s place, vec3s up)
{
    const Mover mover = mover_in(level, MCAM_TAG_PAWN);
    const float depth = fmaxf(glms_vec3_dot(place, up) - level_lowest(level, up), 0) + 2;
    return level->triangle_count > 0 && mover_ray(&mover, glms_vec3_add(place, up), glms_vec3_scale(up, -depth)).hit;
}

bool survey_has_floor_under(const Level *level, vec3s place)
{
    return has_floor_along(level, place, gravity_up_at(level, place, upright_up(&level->upright)));
}

/* A Lua level's spawn is kept, even in the air. A mesh file's may have been meant for some other game. */
static void check_named_spawn(Level *level)
{
    const mcam_value *given = mcam_field(level->data, "spawn");
    /* A take may start on a wall of a level that itself stands the usual way. */
    const bool has_floor = survey_has_floor_under(level, level->spawn) ||
                           (level->upright.is_turned && has_floor_along(level, level->spawn, vec3_make(0, 1, 0)));
    if (!has_floor) {
        level_warn(level, level->source.path, given ? given->line : 0, "there is no floor under the spawn%s",
                   given ? "" : ", so another place is chosen");
    }
    level->has_spawn = given ? level->triangle_count > 0 : has_floor;
}

void survey_level(Level *level)
{
    if (level->has_spawn) {
        check_named_spawn(level);
    }
    if (level->has_spawn && level->data) {
        return;
    }
    Survey *survey = must_allocate(1, sizeof *survey);
    survey->level = level;
    survey->middle = find_middle(level);
    gather_floors(survey);
    if (!level->has_spawn) {
        choose_spawn(survey, level);
    }
    if (!level->data) {
        warn_of_units(survey, level);
    }
    free(survey);
}
