#include "viewer/render/scene.h"

#include "viewer/app/list.h"
#include "viewer/render/backdrop.h"
#include "viewer/render/mannequin.h"

static const Colour PLAYER_COLOUR = 0xF2683CFFU;
static const float GLASS_OPACITY = 0.2F;
static const float BLAST_SECONDS = 0.7F;

static void note_caster(DrawList *scene, const Shapes *shapes, size_t first)
{
    if (arrlenu(shapes->vertices) > first) {
        arrput(scene->casters, shapes_bounds(shapes, first));
    }
}

/* From the nearest lens that sees the pawn or its shadow. Infinite when none does. */
static float viewing_distance(const Pawn *pawn, const Viewport *lenses, size_t lens_count)
{
    const Bounds bounds = {glms_vec3_subs(pawn->position, 2), glms_vec3_adds(pawn->position, 2.5F)};
    float distance = INFINITY;
    for (size_t i = 0; i < lens_count; i++) {
        if (lens_sees(&lenses[i], bounds)) {
            distance = fminf(distance, glms_vec3_distance(pawn->position, vec3_from_public(lenses[i].view.eye)));
        }
    }
    return distance;
}

static void add_person(DrawList *scene, DrawGroup group, const Mannequin *figure, float distance)
{
    Shapes *shapes = &scene->groups[group];
    const size_t first = arrlenu(shapes->vertices);
    if (isfinite(distance)) {
        figure_draw(shapes, figure, distance);
        note_caster(scene, shapes, first);
    }
}

static void add_blast(Shapes *glass, vec3s centre, float age)
{
    const float left = 1 - age / BLAST_SECONDS;
    const float radius = 0.4F + 1.8F * (1 - left * left * left);
    shapes_sphere(glass, centre, 0.6F * radius, colour_faded(0xFFF2A8FFU, left));
    shapes_sphere(glass, centre, radius, colour_faded(0xFF8A33FFU, 0.7F * left));
}

static void add_solid(DrawList *scene, const Solid *solid, double game_time, bool debug)
{
    const double age = game_time - solid->explosive.exploded;
    if (solid->explosive.reach > 0 && solid->explosive.exploded >= 0 && age >= 0 && age < BLAST_SECONDS) {
        add_blast(&scene->groups[GROUP_GLASS], solid->rest.position, (float)age);
    }
    if (solid->tags & MCAM_TAG_CAMERA_ONLY) {
        if (debug) {
            Solid tinted = *solid;
            tinted.colour = COLOUR_CAMERA_ONLY >> 8U;
            shapes_solid(&scene->groups[GROUP_GLASS], &tinted, GLASS_OPACITY);
        }
    } else if (solid->moves) {
        Shapes *shapes = &scene->groups[GROUP_SOLIDS];
        const size_t first = arrlenu(shapes->vertices);
        shapes_solid(shapes, solid, 1);
        note_caster(scene, shapes, first);
    }
}

static void add_volumes(Shapes *glass, const Level *level)
{
    for (uint32_t i = 0; i < level->marker_count; i++) {
        const mcam_marker_def *marker = &level->markers[i].def;
        if (marker->kind == MCAM_MARKER_VOLUME) {
            /* A hair smaller, so that a face flush with a wall does not flicker. */
            shapes_box(glass, vec3_from_public(marker->position),
                       glms_vec3_subs(vec3_from_public(marker->half_size), 0.005F), rotation_of(marker->rotation),
                       colour_faded(COLOUR_TRIGGER, GLASS_OPACITY));
        }
    }
}

static void add_level(DrawList *scene, const Level *level, double game_time, bool debug)
{
    for (uint32_t i = 0; i < level->solid_count; i++) {
        if (level->endless) {
            shapes_solid(&scene->groups[GROUP_FLOOR], &level->solids[i], 1);
        } else {
            add_solid(scene, &level->solids[i], game_time, debug);
        }
    }
    if (debug) {
        add_volumes(&scene->groups[GROUP_GLASS], level);
    }
}

void scene_build(DrawList *scene, mcam_runtime *runtime, const Game *game, const Viewport *lenses, size_t lens_count,
                 bool debug)
{
    for (int group = 0; group < GROUP_COUNT; group++) {
        shapes_clear(&scene->groups[group]);
    }
    list_cut(scene->casters, 0);
    const Level *level = game_level(game);
    const double time = game_frame(game, 0)->game_time;
    const Mannequin player = {runtime, game_player(game), PLAYER_COLOUR, time};
    scene->focus = player.pawn->position;
    add_person(scene, GROUP_SUBJECT, &player, viewing_distance(player.pawn, lenses, lens_count));
    for (uint32_t i = 0; i < level->npc_count; i++) {
        const Mannequin npc = {runtime, game_npc(game, i), colour_opaque(level->npcs[i].colour), time};
        add_person(scene, GROUP_PEOPLE, &npc, viewing_distance(npc.pawn, lenses, lens_count));
    }
    add_level(scene, level, time, debug);
}

void scene_free(DrawList *scene)
{
    for (int group = 0; group < GROUP_COUNT; group++) {
        shapes_free(&scene->groups[group]);
    }
    arrfree(scene->casters);
}
