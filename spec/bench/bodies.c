/* The cost of moving bodies, and of a fan among them, as their number grows and their density does not. */
#include <stdlib.h>

#include "cases.h"
#include "sweeps.h"

enum { SIZES = 3, MOST_BODIES = 10000, PASSES = 15 };

#define SQUARE_METRES_EACH 16.0F
#define STEP 0.06F /* metres: a frame of running */

typedef struct Runner {
    mcam_body_id body;
    vec3s position, step;
} Runner;

typedef struct Field {
    mcam_runtime *runtime;
    Runner *runners;
    size_t count;
    float half_width;
    Queries fans;
    Sweeper sweeper;
} Field;

static vec3s random_place(const Field *field, uint64_t *random, float height)
{
    const float x = random_between(random, -field->half_width, field->half_width);
    return vec3_make(x, height, random_between(random, -field->half_width, field->half_width));
}

static Field make_field(size_t count, size_t fan_count)
{
    Field field = {.runtime = runtime_from(runtime_def(NULL)),
                   .runners = must_allocate(count, sizeof(Runner)),
                   .count = count,
                   .half_width = sqrtf((float)count * SQUARE_METRES_EACH) / 2,
                   .fans = {stock_feelers_kind(), must_allocate(fan_count, sizeof(Query)), fan_count}};
    uint64_t random = 4;
    mcam_body_def def = mcam_default_body_def();
    def.shape = MCAM_SHAPE_CAPSULE;
    def.radius = 0.3F;
    def.half_height = 0.9F;
    for (Runner *runner = field.runners; runner < field.runners + count; runner++) {
        runner->position = random_place(&field, &random, def.half_height);
        runner->step = glms_vec3_scale(ahead_of(random_between(&random, 0, 360)), STEP);
        def.position = vec3_to_public(runner->position);
        must(field.runtime, mcam_create_body(field.runtime, &def, &runner->body));
    }
    for (size_t i = 0; i < fan_count; i++) {
        const vec3s arm = glms_vec3_scale(ahead_of(random_between(&random, 0, 360)), 3);
        field.fans.items[i] = stock_feelers(random_place(&field, &random, 1.6F), arm);
    }
    return field;
}

/* An item is one body's move. */
static void run_moves(void *context, size_t first, size_t count)
{
    const Field *field = context;
    for (size_t i = first; i < first + count; i++) {
        Runner *runner = &field->runners[i % field->count];
        runner->position = glms_vec3_add(runner->position, runner->step);
        if (fmaxf(fabsf(runner->position.x), fabsf(runner->position.z)) > field->half_width) {
            runner->step = glms_vec3_negate(runner->step);
        }
        must(field->runtime,
             mcam_move_body(field->runtime, runner->body, vec3_to_public(runner->position), (mcam_quat){0, 0, 0, 1}));
    }
}

void measure_bodies(Bench *bench)
{
    const size_t counts[SIZES] = {100, 1000, MOST_BODIES};
    const size_t items = (size_t)(bench->quick ? 1 : 6) * MOST_BODIES;
    Field fields[SIZES];
    Contender contenders[2 * SIZES];
    for (size_t i = 0; i < SIZES; i++) {
        fields[i] = make_field(counts[i], items);
        contenders[i] = (Contender){.run = run_moves, .context = &fields[i]};
        contenders[SIZES + i] = our_contender(&fields[i].sweeper, fields[i].runtime, &fields[i].fans);
    }
    time_contenders(bench, contenders, COUNT_OF(contenders), items, PASSES);
    for (size_t i = 0; i < SIZES; i++) {
        const double fan_ns = contenders[SIZES + i].ns;
        report(bench, &(Row){"running capsules",
                             fan_ns,
                             0,
                             {{.key = "bodies", .value = (double)counts[i]},
                              {.key = "over_fewest", .value = fan_ns / contenders[SIZES].ns},
                              {.key = "move_ns", .value = contenders[i].ns}}});
        free(fields[i].sweeper.fractions);
        free(fields[i].fans.items);
        free(fields[i].runners);
        mcam_destroy_runtime(fields[i].runtime);
    }
}
