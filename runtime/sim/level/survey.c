#include "sim/level/survey.h"

#include <stdlib.h>

#include "sim/character/mover.h"
#include "sim/files.h"

#define GRID 21 /* places tried along each side of the level's middle */
#define MAX_PLACES 4096
#define MAX_SAMPLES 4096
#define DIRECTIONS 8
#define STRIDES 6
#define STRIDE 1.0F          /* metres */
#define FLOOR_NORMAL_Y 0.87F /* slopes to 30 degrees will do for a start */

typedef struct SurveyTriangle {
    vec3s corners[3];
    vec3s area; /* its normal, as long as its area */
} SurveyTriangle;

typedef struct SurveyPoint {
    vec3s at;
    bool faces_up; /* by its winding, which tells a floor from the inside of a block */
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

static SurveyTriangle triangle_of(const Solid *solid, uint32_t index)
{
    SurveyTriangle triangle;
    for (size_t corner = 0; corner < 3; corner++) {
        const mcam_vec3 vertex = solid->mesh.vertices[solid->mesh.indices[3 * (size_t)index + corner]];
        triangle.corners[corner] = transform_to_world(solid->rest, vec3_from_public(vertex));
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

/* The box that leaves out a tenth of the corners on each side. */
static Bounds find_middle(const Level *level)
{
    size_t triangles = 0;
    for (uint32_t i = 0; i < level->solid_count; i++) {
        triangles += level->solids[i].mesh.triangle_count;
    }
    const size_t stride = 3 * triangles / MAX_SAMPLES + 1;
    float samples[3][MAX_SAMPLES + 3];
    size_t count = 0;
    size_t next = 0;
    for (uint32_t i = 0; i < level->solid_count; i++) {
        for (; next < level->solids[i].mesh.triangle_count; next += stride) {
            const SurveyTriangle triangle = triangle_of(&level->solids[i], (uint32_t)next);
            for (size_t number = 0; number < 9; number++) {
                samples[number % 3][count + number / 3] = triangle.corners[number / 3].raw[number % 3];
            }
            count += 3;
        }
        next -= level->solids[i].mesh.triangle_count;
    }
    Bounds middle = level->bounds;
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
        survey->largest = (SurveyPoint){glms_vec3_divs(sum, 3), faces_up};
        survey->largest_area = fabsf(floor->area.y);
    }
    const Bounds bounds = bounds_of(corners, 3);
    for (int column = 0; column < GRID; column++) {
        const float x = grid_line(survey, 0, column);
        for (int row = 0; x >= bounds.low.x && x <= bounds.high.x && row < GRID; row++) {
            vec3s point = vec3_make(x, corners[0].y, grid_line(survey, 2, row));
            if (survey->place_count < MAX_PLACES && drop_onto(floor, &point)) {
                survey->places[survey->place_count++] = (SurveyPoint){point, faces_up};
            }
        }
    }
}

static void gather_floors(Survey *survey)
{
    for (uint32_t i = 0; i < survey->level->solid_count; i++) {
        const Solid *solid = &survey->level->solids[i];
        for (uint32_t j = 0; !(solid->tags & survey->level->passable) && j < solid->mesh.triangle_count; j++) {
            const SurveyTriangle triangle = triangle_of(solid, j);
            survey->facing = glms_vec3_add(survey->facing, glms_vec3_abs(triangle.area));
            if (fabsf(triangle.area.y) > FLOOR_NORMAL_Y * glms_vec3_norm(triangle.area)) {
                add_floor(survey, &triangle);
            }
        }
    }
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

/* Room to walk counts most. Then a start should be low, for a roof is as open as a floor, and near the middle. */
static float rate_place(const Survey *survey, const Mover *mover, SurveyPoint place, float *yaw)
{
    int strides[DIRECTIONS];
    int total = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        strides[i] = count_strides(mover, place.at, ahead_of(360.0F * (float)i / DIRECTIONS));
        total += strides[i];
    }
    /* Face the longest way that has room behind it for a camera. */
    int best = -1;
    for (int i = 0; i < DIRECTIONS; i++) {
        const int room = 2 * strides[i] + strides[(i + DIRECTIONS / 2) % DIRECTIONS];
        *yaw = room > best ? turn_between(0, 360.0F * (float)i / DIRECTIONS) : *yaw;
        best = room > best ? room : best;
    }
    const Bounds middle = survey->middle;
    const vec3s size = glms_vec3_sub(middle.high, middle.low);
    const vec3s off_centre = glms_vec3_sub(place.at, glms_vec3_center(middle.low, middle.high));
    const bool under_sky = !mover_ray(mover, vec3_raised(place.at, 1), vec3_make(0, 100, 0)).hit;
    return 4 * (float)total / (DIRECTIONS * STRIDES) + (place.faces_up ? 3.0F : 0) + (under_sky ? 0.5F : 0) -
           2 * glm_clamp_zo((place.at.y - middle.low.y) / fmaxf(size.y, 2)) -
           2 * glms_vec3_norm(vec3_flat(off_centre)) / fmaxf(glms_vec3_norm(vec3_flat(size)), 1);
}

static void choose_spawn(const Survey *survey, Level *level)
{
    const Mover mover = mover_in(level, MCAM_TAG_PAWN);
    float best = -INFINITY;
    for (size_t i = 0; i < survey->place_count; i++) {
        /* Clear of a slope under it. */
        const Pawn pawn = pawn_standing(vec3_raised(survey->places[i].at, 0.05F), 0);
        float yaw = 0;
        const float rating =
            mover_fits(&mover, &pawn) ? rate_place(survey, &mover, survey->places[i], &yaw) : -INFINITY;
        if (rating > best) {
            best = rating;
            level->spawn = survey->places[i].at;
            level->spawn_yaw = yaw;
            level->has_spawn = true;
        }
    }
}

static void warn_of_units(const Survey *survey, Level *level)
{
    const vec3s size = glms_vec3_sub(level->bounds.high, level->bounds.low);
    const vec3s detail = glms_vec3_sub(survey->middle.high, survey->middle.low);
    const char *path = level->source.path;
    if (survey->facing.z > 1.5F * survey->facing.y && 2 * size.z < fminf(size.x, size.y)) {
        level_warn(level, path, 0, "the level lies on its side, as if Z were up; %s",
                   level->source.z_up ? "try it without --z-up" : "--z-up mends that");
    } else if (glms_vec3_min(size) > 100 && glms_vec3_max(detail) > 500) {
        level_warn(level, path, 0,
                   "the level is %.0f m wide and %.0f m high, as if it were in centimetres; --scale %g mends that",
                   fmaxf(size.x, size.z), size.y, (level->source.scale > 0 ? level->source.scale : 1) / 100);
    } else if (glms_vec3_max(size) < PAWN_HEIGHT) {
        level_warn(level, path, 0, "the level is only %.3g m across; --scale makes it larger", glms_vec3_max(size));
    }
}

bool survey_has_floor_under(const Level *level, vec3s place)
{
    const Mover mover = mover_in(level, MCAM_TAG_PAWN);
    const float depth = fmaxf(place.y - level->bounds.low.y, 0) + 2;
    return level->solid_count > 0 && mover_ray(&mover, vec3_raised(place, 1), vec3_make(0, -depth, 0)).hit;
}

static void check_named_spawn(Level *level)
{
    if (!survey_has_floor_under(level, level->spawn)) {
        level_warn(level, level->source.path, mcam_field(level->data, "spawn")->line,
                   "there is no floor under the spawn");
    }
    level->has_spawn = level->solid_count > 0;
}

void survey_level(Level *level)
{
    if (level->has_spawn) {
        check_named_spawn(level);
        return;
    }
    Survey *survey = must_allocate(1, sizeof *survey);
    survey->level = level;
    survey->middle = find_middle(level);
    gather_floors(survey);
    choose_spawn(survey, level);
    if (!level->data) {
        warn_of_units(survey, level);
    }
    free(survey);
}
