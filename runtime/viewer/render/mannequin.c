/* The mannequin's body: each part is a stack of oval rings round one joint's upright axis. */
#include "viewer/render/mannequin.h"

#include <cglm/struct.h>

#include "core/memory.h"
#include "sim/skeleton/pawn_pose.h"
#include "viewer/list.h"

enum { MAX_RINGS = 8, MAX_SIDES = 12 };

typedef enum Detail { FAR, MIDDLE, NEAR } Detail;

static const float DETAIL_DISTANCES[] = {[MIDDLE] = 18, [NEAR] = 7}; /* metres within which each is used */
static const uint32_t SIDES[] = {[FAR] = 4, [MIDDLE] = 6, [NEAR] = MAX_SIDES};

typedef enum Paint { OWN, PALE, DARK } Paint;

/* In millimetres, in the joint's frame. The first and last of a part have no width. */
typedef struct Ring {
    int16_t up, half_width, half_depth, ahead;
    Detail detail; /* the least at which it is used */
} Ring;

typedef struct Part {
    Joint joints[2]; /* left and right, or the same one twice */
    Paint paint;
    Detail detail;
    Ring rings[MAX_RINGS]; /* from the bottom up */
} Part;

/* clang-format off */
static const Part PARTS[] = {
    {{JOINT_HIPS, JOINT_HIPS}, DARK, FAR,
     {{-135, 0, 0, 0, FAR}, {-105, 105, 80, -5, NEAR}, {-35, 168, 112, -8, FAR}, {60, 146, 100, 0, FAR},
      {110, 0, 0, 0, FAR}}},
    {{JOINT_SPINE, JOINT_SPINE}, OWN, FAR,
     {{-75, 0, 0, 0, FAR}, {-45, 120, 85, 0, NEAR}, {0, 140, 100, 0, FAR}, {90, 136, 98, 2, NEAR},
      {190, 148, 102, 4, FAR}, {250, 0, 0, 0, FAR}}},
    {{JOINT_CHEST, JOINT_CHEST}, OWN, FAR,
     {{-75, 0, 0, 0, FAR}, {-25, 148, 104, 4, FAR}, {70, 176, 122, 10, MIDDLE}, {170, 192, 110, 4, FAR},
      {228, 150, 76, -4, MIDDLE}, {256, 0, 0, -4, FAR}}},
    {{JOINT_HEAD, JOINT_HEAD}, PALE, MIDDLE,
     {{-70, 0, 0, 0, FAR}, {-50, 50, 50, -4, FAR}, {60, 44, 44, 0, FAR}, {70, 0, 0, 0, FAR}}},
    {{JOINT_HEAD, JOINT_HEAD}, PALE, FAR,
     {{10, 0, 0, 35, FAR}, {30, 50, 56, 28, NEAR}, {75, 82, 94, 14, FAR}, {140, 97, 110, 6, NEAR},
      {195, 92, 104, 4, FAR}, {248, 56, 66, 2, MIDDLE}, {268, 0, 0, 2, FAR}}},
    {{JOINT_HEAD, JOINT_HEAD}, DARK, MIDDLE, /* a visor, which shows where it looks */
     {{108, 0, 0, 50, FAR}, {126, 82, 74, 54, FAR}, {172, 84, 74, 52, FAR}, {190, 0, 0, 50, FAR}}},
    {{JOINT_LEFT_ARM, JOINT_RIGHT_ARM}, OWN, FAR,
     {{-325, 0, 0, 0, FAR}, {-290, 42, 44, 0, FAR}, {-130, 53, 56, 0, NEAR}, {-20, 58, 62, 0, FAR},
      {20, 42, 46, 0, NEAR}, {36, 0, 0, 0, FAR}}},
    {{JOINT_LEFT_FOREARM, JOINT_RIGHT_FOREARM}, PALE, FAR,
     {{-290, 0, 0, 0, FAR}, {-255, 27, 30, 0, FAR}, {-80, 43, 45, 0, NEAR}, {0, 40, 42, 0, FAR},
      {28, 28, 30, 0, NEAR}, {40, 0, 0, 0, FAR}}},
    {{JOINT_LEFT_HAND, JOINT_RIGHT_HAND}, PALE, MIDDLE,
     {{-145, 0, 0, 0, FAR}, {-118, 24, 36, 0, FAR}, {-55, 30, 47, 0, FAR}, {-10, 24, 32, 0, NEAR},
      {15, 0, 0, 0, FAR}}},
    {{JOINT_LEFT_THIGH, JOINT_RIGHT_THIGH}, DARK, FAR,
     {{-474, 0, 0, 0, FAR}, {-455, 42, 44, 0, NEAR}, {-415, 58, 60, 0, FAR}, {-170, 80, 88, 4, NEAR},
      {-10, 84, 92, 0, FAR}, {50, 58, 64, 0, NEAR}, {72, 0, 0, 0, FAR}}},
    {{JOINT_LEFT_SHIN, JOINT_RIGHT_SHIN}, DARK, FAR,
     {{-450, 0, 0, 0, FAR}, {-410, 36, 39, 0, FAR}, {-135, 57, 64, -8, NEAR}, {0, 54, 57, 0, FAR},
      {50, 0, 0, 0, FAR}}},
    {{JOINT_LEFT_FOOT, JOINT_RIGHT_FOOT}, PALE, FAR,
     {{-70, 0, 0, 55, FAR}, {-68, 50, 128, 58, FAR}, {-30, 52, 122, 54, MIDDLE}, {15, 42, 58, 4, FAR},
      {35, 0, 0, 0, FAR}}},
};
/* clang-format on */

/* What all of one mannequin's parts share. */
typedef struct RingMesher {
    Shapes *shapes;
    Detail detail;
    uint32_t sides;
    float across[MAX_SIDES], along[MAX_SIDES]; /* the unit circle */
    float girth;                               /* makes up for what flat sides cut off */
} RingMesher;

static RingMesher mesher_for(Shapes *shapes, float distance)
{
    RingMesher mesher = {.shapes = shapes, .detail = NEAR};
    while (mesher.detail > FAR && distance > DETAIL_DISTANCES[mesher.detail]) {
        mesher.detail--;
    }
    mesher.sides = SIDES[mesher.detail];
    mesher.girth = 2 / (1 + cosf(GLM_PIf / (float)mesher.sides));
    for (uint32_t side = 0; side < mesher.sides; side++) {
        const float angle = 2 * GLM_PIf * (float)side / (float)mesher.sides;
        mesher.across[side] = cosf(angle);
        mesher.along[side] = sinf(angle);
    }
    return mesher;
}

static vec3s point_on(const RingMesher *mesher, const Ring *ring, uint32_t side)
{
    const vec3s millimetres =
        vec3_make((float)ring->half_width * mesher->girth * mesher->across[side], ring->up,
                  (float)ring->half_depth * mesher->girth * mesher->along[side] - (float)ring->ahead);
    return glms_vec3_scale(millimetres, 0.001F);
}

/* `rings` points at one that has another on each side. */
static vec3s normal_on(const RingMesher *mesher, const Ring *rings, uint32_t side)
{
    const vec3s upward = glms_vec3_sub(point_on(mesher, rings + 1, side), point_on(mesher, rings - 1, side));
    const vec3s round =
        vec3_make((float)-rings->half_width * mesher->along[side], 0, (float)rings->half_depth * mesher->across[side]);
    return glms_vec3_normalize(glms_vec3_cross(upward, round));
}

/* The vertices are the bottom point, `ring_count` rings, and the top point. */
static void add_faces(const RingMesher *mesher, uint32_t bottom, uint32_t ring_count)
{
    const uint32_t sides = mesher->sides;
    for (uint32_t side = 0; side < sides; side++) {
        uint32_t here = bottom + 1 + side;
        uint32_t next = bottom + 1 + (side + 1) % sides;
        shapes_face(mesher->shapes, bottom, here, next);
        for (uint32_t ring = 1; ring < ring_count; ring++, here += sides, next += sides) {
            shapes_face(mesher->shapes, here, here + sides, next);
            shapes_face(mesher->shapes, next, here + sides, next + sides);
        }
        shapes_face(mesher->shapes, here, bottom + 1 + ring_count * sides, next);
    }
}

static void add_part(const RingMesher *mesher, const Part *part, mat4s joint, Colour colour)
{
    Ring rings[MAX_RINGS] = {part->rings[0]};
    uint32_t last = 0;
    for (uint32_t i = 1; i < MAX_RINGS && (last == 0 || rings[last].half_width > 0); i++) {
        if (part->rings[i].detail <= mesher->detail) {
            rings[++last] = part->rings[i];
        }
    }
    const mat3s turn = glms_mat3_scale(glms_mat4_pick3(joint), 1 / matrix_scale(joint));
    const uint32_t bottom = (uint32_t)arrlenu(mesher->shapes->vertices);
    for (uint32_t i = 0; i <= last; i++) {
        const bool is_point = i == 0 || i == last;
        for (uint32_t side = 0; side < (is_point ? 1 : mesher->sides); side++) {
            const vec3s normal = is_point ? vec3_make(0, i == 0 ? -1.0F : 1.0F, 0) : normal_on(mesher, &rings[i], side);
            const vec3s place = glms_mat4_mulv3(joint, point_on(mesher, &rings[i], side), 1);
            arrput(mesher->shapes->vertices, vertex_make(place, glms_mat3_mulv(turn, normal), colour, false));
        }
    }
    add_faces(mesher, bottom, last - 1);
}

void mannequin_draw(Shapes *shapes, const Mannequin *mannequin, float distance)
{
    const Colour paints[] = {[OWN] = mannequin->colour, [PALE] = 0xF4E6D4FFU, [DARK] = 0x3C4A68FFU};
    mat4s joints[JOINT_COUNT];
    pawn_pose(mannequin->runtime, &mannequin_skeleton, mannequin->pawn, mannequin->time, joints);
    const RingMesher mesher = mesher_for(shapes, distance / mannequin->pawn->size.scale);
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        const Part *part = &PARTS[i];
        const int count = part->joints[0] == part->joints[1] ? 1 : 2;
        for (int side = 0; side < count && part->detail <= mesher.detail; side++) {
            add_part(&mesher, part, joints[part->joints[side]], paints[part->paint]);
        }
    }
}
