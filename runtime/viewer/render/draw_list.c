#include "viewer/render/draw_list.h"

#include <cglm/struct/mat4.h>
#include <stdlib.h>

#include "sim/skeleton/cast.h"
#include "sim/skeleton/pawn_pose.h"
#include "viewer/list.h"
#include "viewer/render/mannequin.h"
#include "viewer/render/solid_shapes.h"

static const Colour PLAYER_COLOUR = 0xF2683CFFU;
static const float BLAST_SECONDS = 0.7F;

static void note_caster(DrawList *draw_list, const Shapes *shapes, size_t first)
{
    if (arrlenu(shapes->vertices) > first) {
        arrput(draw_list->casters, shapes_bounds(shapes, first));
    }
}

/* Adds the mesh of each node, skinned or rigid. Both arrays have an item for each node; `hidden_nodes` may be null. */
static void add_model(DrawList *draw_list, DrawGroup group, const Model *model, const mat4s *node_worlds,
                      const bool *hidden_nodes, uint32_t dye)
{
    for (size_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        if (node->mesh == MODEL_NONE || (hidden_nodes && hidden_nodes[i])) {
            continue;
        }
        PosedMesh posed = {
            .model = model, .mesh = (uint32_t)node->mesh, .group = group, .transform = node_worlds[i], .dye = dye};
        if (node->skin != MODEL_NONE) {
            const Skin *skin = &model->skins.items[node->skin];
            posed.first_joint = (uint32_t)arrlenu(draw_list->joints);
            posed.joint_count = skin->joint_count;
            for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
                arrput(draw_list->joints, glms_mat4_mul(node_worlds[skin->joints[joint]], skin->inverse_binds[joint]));
            }
        }
        arrput(draw_list->meshes, posed);
    }
}

/* From the nearest viewport that sees the pawn or its shadow. Infinite when none does. */
static float viewing_distance(const Pawn *pawn, const Viewport *viewports, size_t viewport_count)
{
    const vec3s feet = pawn_feet(pawn);
    const Bounds bounds = {glms_vec3_subs(feet, 2.5F * pawn->size.scale),
                           glms_vec3_adds(feet, 2.5F * pawn->size.scale)};
    float distance = INFINITY;
    for (size_t i = 0; i < viewport_count; i++) {
        if (viewport_sees(&viewports[i], bounds)) {
            const mcam_view *view = &viewports[i].view;
            /* A long lens brings it nearer than the usual one, of about 50 degrees. */
            const float zoom = view->orthographic > 0 ? 1 : fminf(view->fov / 50, 1);
            distance = fminf(distance, zoom * glms_vec3_distance(feet, vec3_from_public(view->eye)));
        }
    }
    return distance;
}

static void add_attachment(DrawList *draw_list, DrawGroup group, const Attachment *attachment, mat4s bone)
{
    const Model *model = attachment->model;
    const mat4s place = glms_mat4_mul(bone, attachment->place);
    mat4s *worlds = must_allocate(model->nodes.count, sizeof *worlds);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        worlds[i] = glms_mat4_mul(place, model->nodes.items[i].world);
    }
    add_model(draw_list, group, model, worlds, NULL, NO_TINT);
    free(worlds);
}

static void add_character(DrawList *draw_list, DrawGroup group, const Character *character, const Mannequin *person)
{
    const Skeleton *skeleton = &character->skeleton;
    mat4s *worlds = must_allocate(skeleton->count, sizeof *worlds);
    pawn_pose(person->runtime, skeleton, person->pawn, person->time, worlds);
    const uint32_t dye = group == GROUP_SUBJECT ? NO_TINT : person->colour >> 8U;
    add_model(draw_list, group, skeleton->model, worlds, character->hidden, dye);
    for (uint32_t i = 0; i < character->attachments.count; i++) {
        const Attachment *attachment = &character->attachments.items[i];
        add_attachment(draw_list, group, attachment, worlds[attachment->bone]);
    }
    free(worlds);
}

static void add_person(DrawList *draw_list, DrawGroup group, const Character *character, const Mannequin *mannequin,
                       float distance)
{
    Shapes *shapes = &draw_list->groups[group];
    const size_t first = arrlenu(shapes->vertices);
    if (isfinite(distance) && character_skeleton(character)) {
        add_character(draw_list, group, character, mannequin);
    } else if (isfinite(distance)) {
        mannequin_draw(shapes, mannequin, distance);
        note_caster(draw_list, shapes, first);
    }
}

static void add_blast(Shapes *translucent, vec3s centre, float age)
{
    const float left = 1 - age / BLAST_SECONDS;
    const float radius = 0.4F + 1.8F * (1 - left * left * left);
    shapes_sphere(translucent, centre, 0.6F * radius, colour_faded(0xFFF2A8FFU, left));
    shapes_sphere(translucent, centre, radius, colour_faded(0xFF8A33FFU, 0.7F * left));
}

static void add_solid(DrawList *draw_list, const Solid *solid, double game_time)
{
    const double age = game_time - solid->explosive.exploded;
    if (solid->explosive.reach > 0 && solid->explosive.exploded >= 0 && age >= 0 && age < BLAST_SECONDS) {
        add_blast(&draw_list->groups[GROUP_TRANSLUCENT], glms_vec3_add(solid->rest.position, draw_list->scene.shift),
                  (float)age);
    }
    arrput(draw_list->solids, solid->pose);
}

static void add_volume(Shapes *translucent, const mcam_marker_def *marker, vec3s shift)
{
    if (marker && marker->kind == MCAM_MARKER_VOLUME) {
        /* A hair smaller, so that a face flush with a wall does not flicker. */
        shapes_box(translucent, glms_vec3_add(vec3_from_public(marker->position), shift),
                   glms_vec3_subs(vec3_from_public(marker->half_size), 0.005F), rotation_of(marker->rotation),
                   colour_faded(COLOUR_TRIGGER, VOLUME_OPACITY));
    }
}

static void add_volumes(DrawList *draw_list, const Level *level, const CapturedScene *scene)
{
    Shapes *translucent = &draw_list->groups[GROUP_TRANSLUCENT];
    for (uint32_t i = 0; i < level->marker_count; i++) {
        add_volume(translucent, level->markers[i].is_replaced ? NULL : &level->markers[i].def, draw_list->scene.shift);
    }
    for (uint32_t i = 0; i < captured_end(scene, THING_MARKER); i++) {
        add_volume(translucent, captured_marker(scene, i), glms_vec3_zero());
    }
}

static void add_level(DrawList *draw_list, const Level *level, double game_time)
{
    for (uint32_t i = 0; i < level->solid_count; i++) {
        add_solid(draw_list, &level->solids[i], game_time);
    }
    if (level->endless) {
        Solid floor = level->solids[0];
        floor.pose.position = glms_vec3_add(floor.pose.position, draw_list->scene.shift);
        shapes_solid(&draw_list->groups[GROUP_FLOOR], &floor, 1);
    }
}

static void start_frame(DrawList *draw_list)
{
    for (int group = 0; group < GROUP_COUNT; group++) {
        shapes_clear(&draw_list->groups[group]);
    }
    list_cut(draw_list->casters, 0);
    list_cut(draw_list->meshes, 0);
    list_cut(draw_list->joints, 0);
    list_cut(draw_list->solids, 0);
}

void draw_list_clear(DrawList *draw_list)
{
    start_frame(draw_list);
    drawn_scene_free(&draw_list->scene);
}

void draw_list_build(DrawList *draw_list, const Game *game, const Viewport *viewports, size_t viewport_count,
                     bool debug)
{
    start_frame(draw_list);
    drawn_scene_build(&draw_list->scene, game_frame(game, 0));
    mcam_runtime *runtime = game_runtime(game);
    const Level *level = game_level(game);
    const double time = game_frame(game, 0)->game_time;
    const Mannequin player = {runtime, game_player(game), PLAYER_COLOUR, time};
    draw_list->focus = pawn_feet(player.pawn);
    add_person(draw_list, GROUP_SUBJECT, level->character, &player,
               viewing_distance(player.pawn, viewports, viewport_count));
    for (uint32_t i = 0; i < level->npc_count; i++) {
        const Mannequin npc = {runtime, game_npc(game, i), colour_opaque(level->npcs[i].colour), time};
        add_person(draw_list, GROUP_PEOPLE, level->npcs[i].character, &npc,
                   viewing_distance(npc.pawn, viewports, viewport_count));
    }
    for (size_t i = 0; i < arrlenu(draw_list->scene.actors); i++) {
        const DrawnActor *actor = &draw_list->scene.actors[i];
        const Mannequin figure = {runtime, &actor->pawn, colour_opaque(actor->colour), time};
        add_person(draw_list, GROUP_PEOPLE, NULL, &figure, viewing_distance(figure.pawn, viewports, viewport_count));
    }
    add_level(draw_list, level, time);
    draw_list->shows_unseen = debug;
    if (debug) {
        add_volumes(draw_list, level, game_frame(game, 0)->scene);
    }
}

void draw_list_free(DrawList *draw_list)
{
    for (int group = 0; group < GROUP_COUNT; group++) {
        shapes_free(&draw_list->groups[group]);
    }
    drawn_scene_free(&draw_list->scene);
    arrfree(draw_list->casters);
    arrfree(draw_list->meshes);
    arrfree(draw_list->joints);
    arrfree(draw_list->solids);
}
