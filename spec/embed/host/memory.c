/* Plays one game again and again, with the allocator refusing each request in turn: that one alone, and then that one
 * and all after it. A call that runs out of memory is made again, as a game would after freeing some. */
#include "host.h"

enum { MOST_FAULTS = 20 };

static void build_scene(Host *host)
{
    mcam_runtime *runtime = host->runtime;
    mcam_vec3 points[60];
    for (size_t i = 0; i < LENGTH_OF(points); i++) {
        points[i] = vector_out(host, (mcam_vec3){50 + (float)i, (float)(i % 3), (float)(i % 2)});
    }
    mcam_mesh_def mesh = mcam_default_mesh_def();
    mesh.vertices = points;
    mesh.vertex_count = LENGTH_OF(points);
    mesh.triangle_count = LENGTH_OF(points) / 3;
    mcam_body_def body = mcam_default_body_def();
    body.shape = MCAM_SHAPE_MESH;
    TRY(host, mcam_create_mesh(runtime, &mesh, &body.mesh));
    for (int i = 0; i < 20; i++) {
        mcam_body_id id = {0};
        TRY(host, mcam_create_body(runtime, &body, &id));
        TRY(host, mcam_move_body(runtime, id, points[i], body.rotation));
    }
    TRY(host, mcam_destroy_mesh(runtime, body.mesh));

    const mcam_actor_def actor = mcam_default_actor_def();
    mcam_actor_id id = {0};
    TRY(host, mcam_create_actor(runtime, &actor, &id));
    TRY(host, mcam_set_actor_point(runtime, id, "head", points[0]));
    const mcam_value field = mcam_number("fov", 40);
    const mcam_value data = mcam_table(NULL, &field, 1);
    mcam_marker_def marker = mcam_default_marker_def();
    marker.kind = MCAM_MARKER_PATH;
    marker.points = points;
    marker.point_count = 4;
    marker.data = &data;
    TRY(host, mcam_create_marker(runtime, &marker, NULL));
}

/* A getter's null is a failure only when it comes with a message. */
static mcam_status status_of(const Host *host, const void *found)
{
    if (found) {
        return MCAM_OK;
    }
    return strstr(mcam_last_error(host->runtime), "memory") ? MCAM_ERROR_MEMORY : MCAM_ERROR_NOT_FOUND;
}

static void use_tools(Host *host)
{
    static const char level[] = "local t = {} for i = 1, 300 do t[i] = { at = { i, 0.5, 0 }, name = 'n' .. i } end "
                                "return t";
    mcam_runtime *runtime = host->runtime;
    const mcam_value *data = NULL;
    TRY(host, mcam_parse_data(runtime, "level.lua", level, strlen(level), &data));
    mcam_free_value(runtime, data);

    const mcam_value number = mcam_number(NULL, 0.75);
    TRY(host, mcam_set_param(runtime, host->camera, "third_person.right", &number));
    TRY(host, mcam_set_param(runtime, (mcam_camera_id){0}, "third_person.up", &number));
    TRY(host, mcam_tune_param(runtime, "watch.rate", &number));
    if (!host->options.own_files) {
        TRY(host, mcam_share_tuning(runtime, "witness"));
        TRY(host, mcam_save_tuning(runtime, "witness"));
        TRY(host, mcam_share_tuning(runtime, "witness"));
    }
    TRY(host, mcam_update_runtime(runtime));
    TRY(host, mcam_tune_param(runtime, "watch.rate", NULL));
    if (!host->options.own_files) {
        TRY(host, mcam_save_tuning(runtime, "witness"));
    }
    TRY(host, mcam_revert_tuning(runtime));
    TRY(host, mcam_set_debug(runtime, host->camera, MCAM_DEBUG_ARMS | MCAM_DEBUG_GUARD | MCAM_DEBUG_WHY));
    TRY(host, status_of(host, mcam_get_param(runtime, host->camera, "third_person", 1)));
    TRY(host, status_of(host, mcam_get_script(runtime, 3)));
    TRY(host, status_of(host, mcam_get_action(runtime, 0)));
}

static void use_montages(Host *host)
{
    mcam_runtime *runtime = host->runtime;
    const mcam_value facts[] = {mcam_string("side", "left"), mcam_boolean("heavy", true)};
    const mcam_value *choice = NULL;
    TRY(host, mcam_choose(runtime, "bump", facts, LENGTH_OF(facts), 0, &choice));
    if (!choice && host->memory_errors == 0) {
        fault(host, "the chooser gave nothing, and no error");
    }
    mcam_root_motion root;
    TRY(host, mcam_sample_root(runtime, "mantle", 0.5F, &root));
    const mcam_joint joint = {"hips", -1, {.rotation.w = 1}};
    mcam_transform pose = joint.rest;
    mcam_playback playback = mcam_default_playback();
    playback.montage = "vault";
    TRY(host, mcam_blend_montage(runtime, &playback, &joint, 1, &pose));
}

static void change_mods(Host *host)
{
    const mcam_frame frame = mcam_default_frame();
    TRY(host, mcam_enable_mod(host->runtime, "witness", false));
    TRY(host, mcam_update_camera(host->runtime, host->camera, &frame, NULL));
    TRY(host, mcam_enable_mod(host->runtime, "witness", true));
    TRY(host, mcam_update_runtime(host->runtime));
    TRY(host, mcam_reload_mod(host->runtime, "witness"));
    TRY(host, mcam_update_camera(host->runtime, host->camera, &frame, NULL));
}

/* What a new camera makes of the runtime at the end, which shows whether a refusal did lasting harm. */
static Shot last_shot(Host *host)
{
    mcam_camera_id camera = {0};
    mcam_frame frame = mcam_default_frame();
    frame.position = place_out(host, (mcam_vec3){3, 0, 3});
    frame.cut = true;
    const mcam_view *view = NULL;
    TRY(host, mcam_create_camera(host->runtime, NULL, &camera));
    TRY(host, mcam_update_camera(host->runtime, camera, &frame, &view));
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; view && (script = mcam_get_script(host->runtime, i)); i++) {
        if (script->error || !script->usable) {
            fault(host, "%s is left broken: %s", script->path, script->error ? script->error : "it is not usable");
        }
    }
    return view ? (Shot){.eye = view->eye, .fov = view->fov} : (Shot){.fov = 0};
}

typedef struct Outcome {
    Shot *shots;
    int count;
    Shot last;
} Outcome;

static Outcome play(Host *host)
{
    Outcome outcome;
    host_open(host);
    build_scene(host);
    use_tools(host);
    use_montages(host);
    outcome.shots = tour_play(host, &outcome.count);
    change_mods(host);
    outcome.last = last_shot(host);
    host_close(host);
    return outcome;
}

static void judge(Host *trial, const Outcome *outcome, const Outcome *good)
{
    bool is_same = true;
    for (int i = 0; i < good->count; i++) {
        is_same = is_same && shot_equal(&outcome->shots[i], &good->shots[i]);
    }
    const bool recovers = trial->heap.refuse_from == trial->heap.refuse_to;
    if ((trial->memory_errors == 0 || (recovers && !trial->frame_failed)) && !is_same) {
        fault(trial, "no frame failed, but the views changed");
    }
    if ((recovers || trial->memory_errors == 0) && !shot_equal(&outcome->last, &good->last)) {
        fault(trial, "the runtime did not recover");
    }
}

void refuse_in_turn(Host *host)
{
    const Options options = host->options;
    Host first = {.options = options};
    free(play(&first).shots); /* It leaves a tuning.lua, which every later run reads. */
    const Outcome good = play(host);
    long reported = 0;
    for (long request = 1; request <= host->heap.requests && host->faults < MOST_FAULTS;
         request += options.refuse_every) {
        const long last_refused[] = {request, INT32_MAX};
        for (size_t i = 0; i < LENGTH_OF(last_refused); i++) {
            Host trial = {.options = options, .heap = {.refuse_from = request, .refuse_to = last_refused[i]}};
            const Outcome outcome = play(&trial);
            judge(&trial, &outcome, &good);
            free(outcome.shots);
            host->faults += trial.faults;
            reported += trial.memory_errors > 0;
        }
    }
    printf("%ld requests, %ld runs with an error\n", host->heap.requests, reported);
    free(good.shots);
}
