#include "sim/game/orders.h"

#include <string.h>

#include "core/take_writer.h"
#include "core/value.h"
#include "math/curve.h"
#include "sim/level/names.h"

#define TALKING_DISTANCE 1.5 /* metres */
#define PLAYER_SPEED 1.5     /* m/s */
#define MOST 1000.0          /* of either */

/* Gives an Order's target. The player's actor is named "player". */
static bool find_actor(const Level *level, const char *name, int32_t *actor)
{
    for (uint32_t i = 0; i < level->npc_count; i++) {
        if (level->npcs[i].name && strcmp(level->npcs[i].name, name) == 0) {
            *actor = (int32_t)i;
            return true;
        }
    }
    *actor = TARGET_PLAYER;
    return strcmp(name, "subject") == 0 || strcmp(name, "player") == 0;
}

static bool find_marker(const Level *level, const char *name, vec3s *place)
{
    for (uint32_t i = 0; i < level->marker_count; i++) {
        const mcam_marker_def *def = &level->markers[i].def;
        if (!level->markers[i].is_replaced && def->name && strcmp(def->name, name) == 0) {
            *place =
                vec3_from_public(def->kind == MCAM_MARKER_PATH ? def->points[def->point_count - 1] : def->position);
            return true;
        }
    }
    return false;
}

static bool refuse_name(const Level *level, const char *type, const char *name, bool may_be_marker, Fault *fault)
{
    NameList known = level_names(level, may_be_marker);
    fault_set(fault, "the event '%s': the level has no %s '%s'", type, may_be_marker ? "marker or actor" : "actor",
              name);
    fault_suggest(fault, name, known.items, known.count);
    ARRAY_FREE(&must_allocator, &known);
    return false;
}

/* In a sequence, which is plain data, a place may be a list of three numbers. */
static bool read_place(const mcam_value *value, vec3s *place)
{
    return vec3_from_value(value, place) && glms_vec3_max(glms_vec3_abs(*place)) <= TAKE_MAX_COORDINATE;
}

static bool read_target(const Level *level, const mcam_value *event, Order *order, Fault *fault)
{
    const mcam_value *target = mcam_field(event, "target");
    if (target->type == MCAM_STRING && find_actor(level, target->as.string, &order->target)) {
        return true;
    }
    order->target = TARGET_PLACE;
    if (target->type == MCAM_STRING) {
        return find_marker(level, target->as.string, &order->place) ||
               refuse_name(level, event_type(event), target->as.string, true, fault);
    }
    return read_place(target, &order->place) ||
           fault_set(fault, "the event '%s': 'target' must be a name, or a place within 1,000 km", event_type(event));
}

static bool read_amount(const mcam_value *event, const char *key, double usual, double least, float *amount,
                        Fault *fault)
{
    const double number = mcam_field(event, key) ? value_number(event, key, NAN) : fmax(usual, least);
    if (!(number >= least && number <= MOST)) {
        return fault_set(fault, "the event '%s': '%s' must be a number from %g to %g", event_type(event), key, least,
                         MOST);
    }
    *amount = (float)number;
    return true;
}

bool orders_hear(Simulation *simulation, const mcam_value *event, Fault *fault)
{
    const char *type = event_type(event);
    const char *name = value_string(event, "actor", NULL);
    Order order = {.kind =
                       strcmp(type, "face") == 0 ? ORDER_FACE : (strcmp(type, "walk") == 0 ? ORDER_WALK : ORDER_NONE)};
    if (!name || (order.kind == ORDER_NONE ? strcmp(type, "resume") != 0 : !mcam_field(event, "target"))) {
        return true;
    }
    const Level *level = simulation->level;
    int32_t actor = 0;
    if (!find_actor(level, name, &actor)) {
        return refuse_name(level, type, name, false, fault);
    }
    const double speed = actor == TARGET_PLAYER ? PLAYER_SPEED : level->npcs[actor].speed;
    if (order.kind != ORDER_NONE &&
        !(read_target(level, event, &order, fault) && read_amount(event, "speed", speed, 0.01, &order.speed, fault) &&
          read_amount(event, "distance", order.target == TARGET_PLACE ? 0 : TALKING_DISTANCE, 0, &order.distance,
                      fault))) {
        return false;
    }
    *(actor == TARGET_PLAYER ? &simulation->order : &simulation->crowd.npcs[actor].order) = order;
    return true;
}
