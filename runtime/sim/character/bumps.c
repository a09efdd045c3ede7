#include "sim/character/bumps.h"

#include <string.h>

#include "core/value.h"

/* Metres. A contact starts within the first, and lasts until the two are the second apart at their full widths. */
#define TOUCH_GAP 0.015F
#define PARTED_GAP 0.05F

#define SHOULDER_HEIGHT 1.4F

/* What a chooser's result asks for. */
typedef struct Reaction {
    MontagePlayback player, npc;
    char sound[MCAM_MAX_NAME + 1];
    bool follows;
} Reaction;

static const char *quadrant_name(mcam_quadrant quadrant)
{
    static const char *const names[] = {"right_front", "left_front", "right_back", "left_back"};
    return names[quadrant];
}

static Reaction read_reaction(const mcam_value *result)
{

    const mcam_value *follow = mcam_field(result, "follow");
    Reaction reaction = {.player = choices_playing(result, "player_montage"),
                         .npc = choices_playing(result, "npc_montage"),
                         .follows = follow && follow->type == MCAM_BOOLEAN && follow->as.boolean};
    reaction.player.weight = (float)fmin(fmax(value_number(result, "weight", 1), 0), 1);
    reaction.player.body_space = strcmp(value_string(result, "space", ""), "body") == 0;
    snprintf(reaction.sound, sizeof reaction.sound, "%s", value_string(result, "sound", ""));
    return reaction;
}

static Reaction choose_reaction(const Step *step, const Npc *npc, mcam_bump bump, float speed)
{
    const mcam_value *tags = npc->def->tag_names;
    const mcam_value facts[] = {mcam_string("quadrant", quadrant_name(bump.quadrant)),
                                mcam_string("side", bump.shoulder == MCAM_SIDE_RIGHT ? "right" : "left"),
                                mcam_boolean("heavy", speed > step->settings->heavy_speed),
                                mcam_number("speed", rounded(speed)),
                                mcam_string("npc", npc->def->name),
                                tags ? *tags : mcam_table("tags", NULL, 0)};
    Reaction reaction = read_reaction(choices_ask(step->choices, "bump", facts, COUNT_OF(facts)));
    choices_load(step->choices, &reaction.player);
    choices_load(step->choices, &reaction.npc);
    choices_fit(step->choices, step->level->character, &reaction.player);
    choices_fit(step->choices, npc->def->character, &reaction.npc);
    return reaction;
}

/* A stagger is turned so that it ends up straight away from the player, whichever way its montage goes. */
static void start_stagger(Npc *npc, const Step *step, const MontagePlayback *playing, vec3s away)
{
    const Root end = choices_root(step->choices, playing, playing->duration);
    npc->stagger_yaw = yaw_of(away) - yaw_of(vec3_make(end.right, 0, -end.ahead));
    pawn_play(&npc->pawn, SLOT_WHOLE_BODY, playing);
}

static mcam_value name_or_nil(const char *key, const char *name)
{
    return name[0] != '\0' ? mcam_string(key, name) : (mcam_value){.type = MCAM_NIL, .key = key};
}

static void react(Npc *npc, const Step *step, Pawn *player, float speed)
{
    Pawn *pawn = &npc->pawn;
    const vec3s player_at = pawn_place_from(pawn, player, player->position);
    mcam_bump bump = {0};
    mcam_find_bump(step->level->runtime, vec3_to_public(pawn->position), pawn->rotation.yaw, vec3_to_public(player_at),
                   &bump);
    const Reaction reaction = choose_reaction(step, npc, bump, speed);
    const vec3s away =
        vec3_direction(vec3_flat(glms_vec3_sub(pawn->position, player_at)), right_of(pawn->rotation.yaw + 180));
    if (reaction.npc.slot == SLOT_UPPER_BODY) {
        pawn_play(pawn, SLOT_UPPER_BODY, &reaction.npc);
    } else if (reaction.npc.montage[0] != '\0') {
        start_stagger(npc, step, &reaction.npc, away);
    }
    if (reaction.player.montage[0] != '\0') {
        pawn_play(player, SLOT_UPPER_BODY, &reaction.player);
    }
    npc->follows = npc->follows || reaction.follows;

    const vec3s contact = vec3_raised(vec3_along(pawn->position, away, -pawn->radius),
                                      SHOULDER_HEIGHT * fminf(pawn->size.scale, player->size.scale));
    const mcam_value fields[] = {mcam_string("npc", npc->def->name),
                                 mcam_string("quadrant", quadrant_name(bump.quadrant)),
                                 mcam_number("bearing", rounded(bump.bearing)),
                                 mcam_boolean("heavy", speed > step->settings->heavy_speed),
                                 name_or_nil("npc_montage", reaction.npc.montage),
                                 name_or_nil("player_montage", reaction.player.montage),
                                 name_or_nil("sound", reaction.sound),
                                 mcam_vector("position", vec3_to_public(upright_out(&pawn->space, contact)))};
    events_add(step->events, "bump", fields, COUNT_OF(fields));
}

static bool is_busy(const Npc *npc, const CharacterSettings *settings)
{
    for (MontageSlot slot = 0; slot < SLOT_COUNT; slot++) {
        const MontagePlayback *playing = &npc->pawn.slots[slot];
        if (playing->montage[0] != '\0' && playing->time < settings->react_after * playing->duration) {
            return true;
        }
    }
    return false;
}

void bumps_step(Crowd *crowd, const Step *step, Pawn *player, float speed)
{
    for (uint32_t i = 0; i < crowd->count; i++) {
        Npc *npc = &crowd->npcs[i];
        const float gap = pawns_gap(&npc->pawn, player);
        if (npc->touching) {
            npc->touching = gap - (player->size.radius - player->radius) < PARTED_GAP;
        } else if (gap < TOUCH_GAP) {
            npc->touching = true;
            if (!is_busy(npc, step->settings) && !player->dead) {
                react(npc, step, player, speed);
            }
        }
    }
}
