/* Gives every public call null pointers, stale ids and numbers that are not finite. Each must be refused with a
 * message, and leave the camera's next views as they would have been. */
#include "host.h"

/* Good arguments, of which each case spoils one. */
typedef struct Kit {
    Host *host;
    mcam_runtime *runtime;
    mcam_camera_id camera;
    mcam_actor_id actor;
    mcam_marker_id marker;
    mcam_mesh_id mesh;
    mcam_body_id body;
    int cases;
} Kit;

static const mcam_vec3 zero = {0, 0, 0};
static const mcam_angles level = {0, 0, 0};
static const mcam_quat unturned = {0, 0, 0, 1};
static const mcam_vec3 corners[] = {{90, 0, 0}, {91, 0, 0}, {90, 1, 0}};
static const mcam_capsule ball = {{0, 9, 0}, {0, 0, 0}, 0.5F};
static const mcam_joint hips = {"hips", -1, {{0, 1, 0}, {0, 0, 0, 1}}};

#define STALE_MESSAGE "mcam_tag"

static void check(Kit *kit, mcam_status wanted, mcam_status status, const char *call)
{
    kit->cases++;
    if (status != wanted) {
        fault(kit->host, "%s gave %d, not %d", call, status, wanted);
    } else if (kit->runtime && !kit->host->reentries && !strstr(call, "mcam_tag(") &&
               strstr(mcam_last_error(kit->runtime), STALE_MESSAGE)) {
        fault(kit->host, "%s left no message", call);
    }
    mcam_tag(kit->runtime, NULL, NULL);
}

static void check_quiet(Kit *kit, bool holds, const char *condition)
{
    kit->cases++;
    if (!holds) {
        fault(kit->host, "not so: %s", condition);
    }
    mcam_tag(kit->runtime, NULL, NULL);
}

#define GIVES(wanted, call) check(kit, wanted, call, #call)
#define REFUSED(call) GIVES(MCAM_ERROR_ARGUMENT, call)
#define HOLDS(condition) check_quiet(kit, condition, #condition)

/* Makes the call with one field of a struct set to a bad value. */
#define SPOILED(field, value, call)                                            \
    do {                                                                       \
        unsigned char saved[sizeof(double)];                                   \
        memcpy(saved, &(field), sizeof(field));                                \
        (field) = (value);                                                     \
        check(kit, MCAM_ERROR_ARGUMENT, call, #field " = " #value ": " #call); \
        memcpy(&(field), saved, sizeof(field));                                \
    } while (0)

/* The same for each float from the field `first` to the field `last`. */
#define EACH_FLOAT(first, last, call)                                                                 \
    for (char *at = (char *)&(first); at < (char *)&(last) + sizeof(last); at += sizeof bad) {        \
        char name[200];                                                                               \
        float saved;                                                                                  \
        snprintf(name, sizeof name, "%f at %s + %td: %s", bad, #first, at - (char *)&(first), #call); \
        memcpy(&saved, at, sizeof saved);                                                             \
        memcpy(at, &bad, sizeof bad);                                                                 \
        check(kit, MCAM_ERROR_ARGUMENT, call, name);                                                  \
        memcpy(at, &saved, sizeof saved);                                                             \
    }

/* Every call that takes an id, with good arguments but for the kit's own. */
static void use_ids(Kit *kit, mcam_status wanted)
{
    mcam_runtime *runtime = kit->runtime;
    const mcam_camera_id camera = kit->camera;
    const mcam_frame frame = mcam_default_frame();
    mcam_shake_def shake = mcam_default_shake_def();
    shake.name = "landing";
    GIVES(wanted, mcam_update_camera(runtime, camera, &frame, NULL));
    GIVES(wanted, mcam_copy_camera(runtime, camera, kit->camera));
    GIVES(wanted, mcam_copy_camera(runtime, kit->camera, camera));
    mcam_frame raw = frame;
    GIVES(wanted, mcam_resolve_look(runtime, camera, &raw));
    GIVES(wanted, mcam_find_occluders(runtime, camera, &(mcam_hit){0}, 1, &(uint32_t){0}));
    GIVES(wanted, mcam_find_aim(runtime, camera, (mcam_vec3){0}, &(const mcam_aim *){0}));
    GIVES(wanted, mcam_play_sequence(runtime, camera, NULL, -1));
    GIVES(wanted, mcam_skip_sequence(runtime, camera));
    GIVES(wanted, mcam_set_look(runtime, camera, 0, 0));
    GIVES(wanted, mcam_set_default_mode(runtime, camera, "aim"));
    GIVES(wanted, mcam_set_fact(runtime, camera, mcam_boolean("aim", true)));
    GIVES(wanted, mcam_set_flat_fact(runtime, camera, "aim", MCAM_BOOLEAN, 1, 0, 0, NULL));
    GIVES(wanted, mcam_set_action(runtime, camera, "lean", true));
    GIVES(wanted, mcam_send_event(runtime, camera, "landed", NULL, 0));
    GIVES(wanted, mcam_request_mode(runtime, camera, NULL));
    GIVES(wanted, mcam_start_shake(runtime, camera, &shake, NULL));
    GIVES(wanted, mcam_stop_shake(runtime, camera, (mcam_shake_id){1, 1}, true));
    GIVES(wanted, mcam_set_shake_scale(runtime, camera, 1));
    GIVES(wanted, mcam_ignore_actor(runtime, camera, kit->actor, true));
    GIVES(wanted, mcam_set_debug(runtime, camera, 0));
    GIVES(wanted, mcam_capture(runtime, camera, NULL, NULL));
    GIVES(wanted, mcam_limit_capture(runtime, camera, UINT64_MAX));
    GIVES(wanted, mcam_allow_watch(runtime, camera, NULL));
    GIVES(wanted, mcam_destroy_camera(runtime, camera));
    if (camera.generation != 0) {
        GIVES(wanted, mcam_set_param(runtime, camera, "third_person.fov", NULL));
        HOLDS(!mcam_get_param(runtime, camera, "third_person", 0));
    }
    HOLDS(!mcam_get_event(runtime, camera, 0) && !mcam_get_share(runtime, camera, 0));
    HOLDS(!mcam_get_sequence(runtime, camera));
    HOLDS(!mcam_get_request(runtime, camera, 0) && !mcam_get_channel(runtime, camera, 0));
    HOLDS(!mcam_get_debug_shape(runtime, camera, 0));
    HOLDS(!mcam_get_why(runtime, camera));
    HOLDS(mcam_mode_share(runtime, camera, "third_person") == 0 && mcam_channel(runtime, camera, "focus", 7) == 7);
    GIVES(wanted, mcam_move_actor(runtime, kit->actor, zero, zero, level));
    GIVES(wanted, mcam_set_actor_tags(runtime, kit->actor, 0));
    GIVES(wanted, mcam_set_actor_point(runtime, kit->actor, "head", zero));
    GIVES(wanted, mcam_destroy_actor(runtime, kit->actor));
    GIVES(wanted, mcam_destroy_marker(runtime, kit->marker));
    GIVES(wanted, mcam_move_body(runtime, kit->body, zero, unturned));
    GIVES(wanted, mcam_destroy_body(runtime, kit->body));
    GIVES(wanted, mcam_destroy_mesh(runtime, kit->mesh));
    mcam_body_def body = mcam_default_body_def();
    body.shape = MCAM_SHAPE_MESH;
    body.mesh = kit->mesh;
    GIVES(wanted, mcam_create_body(runtime, &body, NULL));
}

static mcam_mesh_def good_mesh(void)
{
    mcam_mesh_def mesh = mcam_default_mesh_def();
    mesh.vertices = corners;
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    return mesh;
}

static Kit make_kit(Host *host)
{
    Kit kit = {.host = host, .runtime = host->runtime};
    const mcam_actor_def actor = mcam_default_actor_def();
    const mcam_marker_def marker = mcam_default_marker_def();
    const mcam_mesh_def mesh = good_mesh();
    mcam_body_def body = mcam_default_body_def();
    body.position = vector_out(host, corners[0]);
    TRY(host, mcam_create_camera(kit.runtime, NULL, &kit.camera));
    TRY(host, mcam_create_actor(kit.runtime, &actor, &kit.actor));
    TRY(host, mcam_create_marker(kit.runtime, &marker, &kit.marker));
    TRY(host, mcam_create_mesh(kit.runtime, &mesh, &kit.mesh));
    TRY(host, mcam_create_body(kit.runtime, &body, &kit.body));
    return kit;
}

static void destroy_kit(const Kit *kit)
{
    TRY(kit->host, mcam_destroy_camera(kit->runtime, kit->camera));
    TRY(kit->host, mcam_destroy_actor(kit->runtime, kit->actor));
    TRY(kit->host, mcam_destroy_marker(kit->runtime, kit->marker));
    TRY(kit->host, mcam_destroy_mesh(kit->runtime, kit->mesh));
    TRY(kit->host, mcam_destroy_body(kit->runtime, kit->body));
}

/* Good calls, on a runtime that is null or is in one of its callbacks. */
static void pass_no_runtime(Kit *kit)
{
    mcam_runtime *runtime = kit->runtime;
    const mcam_actor_def actor = mcam_default_actor_def();
    const mcam_marker_def marker = mcam_default_marker_def();
    const mcam_mesh_def mesh = good_mesh();
    mcam_tags tags = 0;
    use_ids(kit, MCAM_ERROR_ARGUMENT);
    REFUSED(mcam_create_camera(runtime, NULL, &kit->camera));
    REFUSED(mcam_create_actor(runtime, &actor, &kit->actor));
    REFUSED(mcam_create_marker(runtime, &marker, NULL));
    REFUSED(mcam_create_mesh(runtime, &mesh, &kit->mesh));
    REFUSED(mcam_update_runtime(runtime));
    REFUSED(mcam_tag(runtime, "glass", &tags));
    REFUSED(mcam_shift_origin(runtime, zero));
    REFUSED(mcam_add_mod(runtime, "."));
    REFUSED(mcam_reload_mod(runtime, "base"));
    REFUSED(mcam_tune_param(runtime, "third_person.fov", NULL));
    REFUSED(mcam_sweep(runtime, &ball, corners[0], NULL, &(mcam_hit){0}));
    HOLDS(!mcam_get_hit_info(runtime, &(mcam_hit){.hit = true}));
    REFUSED(mcam_overlap(runtime, &ball, NULL, &(mcam_contact){0}, 1, &(uint32_t){0}));
    REFUSED(mcam_choose(runtime, "bump", NULL, 0, 0, &(const mcam_value *){NULL}));
    REFUSED(mcam_parse_data(runtime, "a", "return 1", 8, &(const mcam_value *){NULL}));
    REFUSED(mcam_sample_root(runtime, "vault", 0, &(mcam_root_motion){0}));
    REFUSED(mcam_set_profiling(runtime, true));
    REFUSED(mcam_set_line_hook(runtime, NULL, NULL));
    REFUSED(mcam_revert_tuning(runtime));
    REFUSED(mcam_reset_choosers(runtime, 0));
    HOLDS(!mcam_get_shot(runtime, "any", 0) && !mcam_get_shot(runtime, NULL, 0));
    HOLDS(!mcam_get_mod(runtime, 0) && !mcam_get_action(runtime, 0) && !mcam_get_script(runtime, 0));
    HOLDS(!mcam_get_montage(runtime, "vault") && mcam_last_error(runtime) && mcam_version());
    mcam_destroy_runtime(runtime);
    mcam_free_value(runtime, NULL);
}

/* These run with a runtime and with none. */
static void pass_nulls(Kit *kit)
{
    mcam_runtime *runtime = kit->runtime;
    const mcam_camera_id camera = kit->camera;
    const mcam_request request = mcam_default_request();
    const mcam_shake_def shake = mcam_default_shake_def();
    const mcam_actor_def actor = mcam_default_actor_def();
    const mcam_value *value = NULL;
    mcam_tags tags = 0;
    REFUSED(mcam_create_camera(runtime, NULL, NULL));
    REFUSED(mcam_update_camera(runtime, camera, NULL, NULL));
    REFUSED(mcam_update_camera(runtime, camera, &(mcam_frame){0}, NULL));
    REFUSED(mcam_resolve_look(runtime, camera, NULL));
    REFUSED(mcam_resolve_look(runtime, camera, &(mcam_frame){0}));
    REFUSED(mcam_find_aim(runtime, camera, (mcam_vec3){0}, NULL));
    REFUSED(mcam_find_occluders(runtime, camera, NULL, 1, &(uint32_t){0}));
    REFUSED(mcam_find_occluders(runtime, camera, &(mcam_hit){0}, 1, NULL));
    REFUSED(mcam_create_camera(runtime, &(mcam_camera_def){.mode = "aim"}, &(mcam_camera_id){0}));
    REFUSED(mcam_request_mode(runtime, camera, &(mcam_request){.mode = "aim"}));
    REFUSED(mcam_start_shake(runtime, camera, &(mcam_shake_def){.name = "landing"}, NULL));
    REFUSED(mcam_create_actor(runtime, &(mcam_actor_def){0}, &(mcam_actor_id){0}));
    REFUSED(mcam_create_marker(runtime, &(mcam_marker_def){0}, NULL));
    REFUSED(mcam_create_body(runtime, &(mcam_body_def){0}, NULL));
    REFUSED(mcam_set_fact(runtime, camera, mcam_boolean(NULL, true)));
    REFUSED(mcam_set_fact(runtime, camera, mcam_string("name", NULL)));
    REFUSED(mcam_set_fact(runtime, camera, mcam_table("name", NULL, 2)));
    REFUSED(mcam_set_flat_fact(runtime, camera, NULL, MCAM_BOOLEAN, 1, 0, 0, NULL));
    REFUSED(mcam_set_flat_fact(runtime, camera, "name", MCAM_STRING, 0, 0, 0, NULL));
    REFUSED(mcam_set_flat_fact(runtime, camera, "name", MCAM_TABLE, 0, 0, 0, NULL));
    REFUSED(mcam_set_flat_fact(runtime, camera, "name", MCAM_VECTOR, 0, 1e300, 0, NULL));
    REFUSED(mcam_set_flat_param(runtime, camera, NULL, MCAM_NUMBER, 1, 0, 0, NULL));
    REFUSED(mcam_set_flat_param(runtime, camera, "third_person.fov", MCAM_TABLE, 0, 0, 0, NULL));
    const mcam_value *built = NULL;
    REFUSED(mcam_add_flat_entry(runtime, NULL, "a", MCAM_NUMBER, 1, 0, 0, NULL));
    REFUSED(mcam_add_flat_entry(runtime, &built, "a", MCAM_NUMBER, NAN, 0, 0, NULL));
    REFUSED(mcam_add_flat_entry(runtime, &built, "a", MCAM_TABLE, 0, 0, 0, NULL));
    HOLDS(!built && !mcam_entry(NULL, 0) && mcam_read_flat(NULL, NULL, NULL, NULL) == MCAM_NIL);
    REFUSED(mcam_set_action(runtime, camera, NULL, true));
    REFUSED(mcam_send_event(runtime, camera, NULL, NULL, 0));
    REFUSED(mcam_send_event(runtime, camera, "landed", NULL, 1));
    REFUSED(mcam_request_mode(runtime, camera, &request));
    REFUSED(mcam_start_shake(runtime, camera, NULL, NULL));
    REFUSED(mcam_start_shake(runtime, camera, &shake, NULL));
    REFUSED(mcam_capture(runtime, camera, "", NULL));
    REFUSED(mcam_limit_capture(runtime, camera, UINT64_MAX));
    REFUSED(mcam_allow_watch(runtime, camera, ""));
    REFUSED(mcam_tag(runtime, NULL, &tags));
    REFUSED(mcam_tag(runtime, "glass", NULL));
    REFUSED(mcam_create_actor(runtime, NULL, &kit->actor));
    REFUSED(mcam_create_actor(runtime, &actor, NULL));
    REFUSED(mcam_set_actor_point(runtime, kit->actor, NULL, zero));
    REFUSED(mcam_create_marker(runtime, NULL, NULL));
    REFUSED(mcam_add_mod(runtime, NULL));
    REFUSED(mcam_add_mods_folder(runtime, NULL));
    REFUSED(mcam_enable_mod(runtime, NULL, true));
    REFUSED(mcam_reload_mod(runtime, NULL));
    REFUSED(mcam_parse_data(runtime, NULL, "return 1", 8, &value));
    REFUSED(mcam_parse_data(runtime, "data", NULL, 8, &value));
    REFUSED(mcam_parse_data(runtime, "data", "return 1", 8, NULL));
    REFUSED(mcam_set_param(runtime, camera, NULL, NULL));
    REFUSED(mcam_set_param(runtime, camera, "third_person.arm", &(mcam_value){.type = MCAM_STRING}));
    REFUSED(mcam_tune_param(runtime, NULL, NULL));
    REFUSED(mcam_save_tuning(runtime, NULL));
    REFUSED(mcam_share_tuning(runtime, NULL));
    REFUSED(mcam_choose(runtime, NULL, NULL, 0, 0, &value));
    REFUSED(mcam_choose(runtime, "bump", NULL, 1, 0, &value));
    REFUSED(mcam_choose(runtime, "bump", NULL, 0, 0, NULL));
    HOLDS(!mcam_get_param(runtime, camera, NULL, 0) && !mcam_get_montage(runtime, NULL));
    HOLDS(mcam_mode_share(runtime, camera, NULL) == 0 && mcam_channel(runtime, camera, NULL, 7) == 7);
    HOLDS(!mcam_field(NULL, "key") && !mcam_nearest_name(NULL, NULL, 1) && mcam_sample_curve(NULL, 0) == 0);
    HOLDS(mcam_sample_curve(&(mcam_value){.type = MCAM_TABLE, .as.table.count = 2}, 0) == 0);
}

static void pass_nulls_for_characters(Kit *kit)
{
    mcam_runtime *runtime = kit->runtime;
    const mcam_climber climber = mcam_default_climber();
    const mcam_feeler feeler = {.radius = 0};
    mcam_mesh_def mesh = good_mesh();
    mcam_filter filter = mcam_default_filter();
    filter.ignored_actor_count = 1;
    mcam_playback playback = mcam_default_playback();
    mcam_transform pose = hips.rest;
    mcam_root_motion root;
    mcam_contact contact;
    mcam_climb_stop stop;
    mcam_hit hit;
    mcam_vec3 move;
    uint32_t count = 0;
    bool flag = false;
    REFUSED(mcam_create_mesh(runtime, NULL, &kit->mesh));
    REFUSED(mcam_create_mesh(runtime, &mesh, NULL));
    mesh.indices = (const uint32_t[]){0, 1, 3};
    REFUSED(mcam_create_mesh(runtime, &mesh, &kit->mesh));
    mesh.indices = NULL;
    mesh.vertices = NULL;
    REFUSED(mcam_create_mesh(runtime, &mesh, &kit->mesh));
    REFUSED(mcam_create_body(runtime, NULL, NULL));
    REFUSED(mcam_sweep(runtime, NULL, zero, NULL, &hit));
    HOLDS(!mcam_get_hit_info(runtime, NULL));
    REFUSED(mcam_sweep(runtime, &ball, zero, NULL, NULL));
    REFUSED(mcam_sweep(runtime, &ball, zero, &filter, &hit));
    REFUSED(mcam_sweep_fan(runtime, zero, NULL, 1, NULL, &hit));
    REFUSED(mcam_sweep_fan(runtime, zero, &feeler, 1, NULL, NULL));
    REFUSED(mcam_overlap(runtime, NULL, NULL, &contact, 1, &count));
    REFUSED(mcam_overlap(runtime, &ball, NULL, NULL, 1, &count));
    REFUSED(mcam_overlap(runtime, &ball, NULL, &contact, 1, NULL));
    REFUSED(mcam_depenetrate(runtime, NULL, NULL, &move, &flag));
    REFUSED(mcam_depenetrate(runtime, &ball, NULL, NULL, &flag));
    REFUSED(mcam_probe_surface(runtime, NULL));
    REFUSED(mcam_can_climb(runtime, NULL, &flag));
    REFUSED(mcam_can_climb(runtime, &climber, NULL));
    REFUSED(mcam_test_climb_stop(runtime, NULL, &stop));
    REFUSED(mcam_test_climb_stop(runtime, &climber, NULL));
    REFUSED(mcam_face_surface(runtime, NULL, 0));
    REFUSED(mcam_snap_to_surface(runtime, NULL, 0));
    REFUSED(mcam_probe_sides(runtime, NULL, 0));
    REFUSED(mcam_find_bump(runtime, zero, 0, zero, NULL));
    REFUSED(mcam_sample_root(runtime, NULL, 0, &root));
    REFUSED(mcam_sample_root(runtime, "vault", 0, NULL));
    REFUSED(mcam_blend_montage(runtime, NULL, &hips, 1, &pose));
    REFUSED(mcam_blend_montage(runtime, &playback, &hips, 1, &pose));
    playback.montage = "vault";
    REFUSED(mcam_blend_montage(runtime, &playback, NULL, 1, &pose));
    REFUSED(mcam_blend_montage(runtime, &playback, &hips, 1, NULL));
}

static void spoil_camera_input(Kit *kit, float bad)
{
    mcam_runtime *runtime = kit->runtime;
    const mcam_camera_id camera = kit->camera;
    mcam_camera_def def = mcam_default_camera_def();
    mcam_frame frame = mcam_default_frame();
    mcam_request request = mcam_default_request();
    mcam_shake_def shake = mcam_default_shake_def();
    mcam_value number = mcam_number("speed", bad);
    mcam_value vector = mcam_vector("position", zero);
    const mcam_value table = mcam_table("fields", &number, 1);
    const mcam_value *choice = NULL;
    mcam_camera_id made;
    request.mode = "aim";
    shake.name = "landing";
    EACH_FLOAT(def.yaw, def.pitch, mcam_create_camera(runtime, &def, &made));
    EACH_FLOAT(def.yaw, def.pitch, mcam_set_look(runtime, camera, def.yaw, def.pitch));
    SPOILED(frame.dt, bad, mcam_update_camera(runtime, camera, &frame, NULL));
    SPOILED(frame.real_dt, bad, mcam_update_camera(runtime, camera, &frame, NULL));
    SPOILED(frame.look_yaw, bad, mcam_update_camera(runtime, camera, &frame, NULL));
    SPOILED(frame.look_pitch, bad, mcam_update_camera(runtime, camera, &frame, NULL));
    EACH_FLOAT(frame.mouse_right, frame.wheel, mcam_update_camera(runtime, camera, &frame, NULL));
    EACH_FLOAT(frame.move_right, frame.lift, mcam_update_camera(runtime, camera, &frame, NULL));
    EACH_FLOAT(request.blend_in, request.blend_out, mcam_request_mode(runtime, camera, &request));
    request.args = &table;
    REFUSED(mcam_request_mode(runtime, camera, &request));
    EACH_FLOAT(shake.scale, shake.duration, mcam_start_shake(runtime, camera, &shake, NULL));
    EACH_FLOAT(shake.rotation, shake.rotation, mcam_start_shake(runtime, camera, &shake, NULL));
    EACH_FLOAT(shake.position, shake.falloff, mcam_start_shake(runtime, camera, &shake, NULL));
    REFUSED(mcam_set_shake_scale(runtime, camera, bad));
    REFUSED(mcam_set_fact(runtime, camera, table));
    const mcam_value *built = NULL;
    HOLDS(mcam_add_flat_entry(runtime, &built, "a", MCAM_NUMBER, 1, 0, 0, NULL) == MCAM_OK);
    REFUSED(mcam_add_flat_entry(runtime, &built, "a", MCAM_NUMBER, 2, 0, 0, NULL));
    HOLDS(mcam_entry(built, 0) && !mcam_entry(built, 1) && !mcam_entry(mcam_entry(built, 0), 0));
    mcam_free_value(runtime, built);
    EACH_FLOAT(vector.as.vector, vector.as.vector, mcam_set_fact(runtime, camera, vector));
    EACH_FLOAT(vector.as.vector, vector.as.vector, mcam_send_event(runtime, camera, "landed", &vector, 1));
    EACH_FLOAT(vector.as.vector, vector.as.vector, mcam_set_param(runtime, camera, "watch.aside", &vector));
    EACH_FLOAT(vector.as.vector, vector.as.vector, mcam_shift_origin(runtime, vector.as.vector));
    REFUSED(mcam_set_param(runtime, camera, "watch.rate", &number));
    REFUSED(mcam_tune_param(runtime, "third_person.back", &number));
    REFUSED(mcam_choose(runtime, "bump", &number, 1, 0, &choice));
    REFUSED(mcam_choose(runtime, "bump", NULL, 0, bad, &choice));
}

static void spoil_scene(Kit *kit, float bad)
{
    mcam_runtime *runtime = kit->runtime;
    mcam_actor_def actor = mcam_default_actor_def();
    mcam_marker_def marker = mcam_default_marker_def();
    mcam_body_def body = mcam_default_body_def();
    mcam_mesh_def mesh = good_mesh();
    mcam_vec3 points[] = {corners[0], corners[1], corners[2]};
    Kit made;
    mesh.vertices = points;
    EACH_FLOAT(actor.position, actor.height, mcam_create_actor(runtime, &actor, &made.actor));
    EACH_FLOAT(actor.rotation, actor.rotation, mcam_move_actor(runtime, kit->actor, zero, zero, actor.rotation));
    EACH_FLOAT(points[0], points[1], mcam_move_actor(runtime, kit->actor, points[0], points[1], level));
    EACH_FLOAT(points[0], points[0], mcam_set_actor_point(runtime, kit->actor, "head", points[0]));
    EACH_FLOAT(marker.position, marker.half_size, mcam_create_marker(runtime, &marker, NULL));
    marker.kind = MCAM_MARKER_PATH;
    marker.point_count = 3;
    REFUSED(mcam_create_marker(runtime, &marker, NULL));
    marker.points = points;
    EACH_FLOAT(points, points, mcam_create_marker(runtime, &marker, NULL));
    EACH_FLOAT(points, points, mcam_create_mesh(runtime, &mesh, &made.mesh));
    EACH_FLOAT(body.position, body.half_size, mcam_create_body(runtime, &body, NULL));
    EACH_FLOAT(body.position, body.rotation, mcam_move_body(runtime, kit->body, body.position, body.rotation));
    body.shape = MCAM_SHAPE_MESH;
    body.mesh = kit->mesh;
    EACH_FLOAT(body.scale, body.scale, mcam_create_body(runtime, &body, NULL));
    body.shape = MCAM_SHAPE_CAPSULE;
    EACH_FLOAT(body.radius, body.half_height, mcam_create_body(runtime, &body, NULL));
}

static void spoil_queries(Kit *kit, float bad)
{
    mcam_runtime *runtime = kit->runtime;
    mcam_capsule shape = ball;
    mcam_feeler feeler = {.move = {1, 0, 0}};
    mcam_filter filter = mcam_default_filter();
    filter.behind_tags = MCAM_TAG_CAMERA_ONLY;
    mcam_contact contact;
    mcam_hit hit;
    mcam_vec3 move = zero;
    uint32_t count = 0;
    bool flag = false;
    EACH_FLOAT(shape, shape, mcam_sweep(runtime, &shape, feeler.move, NULL, &hit));
    EACH_FLOAT(move, move, mcam_sweep(runtime, &shape, move, NULL, &hit));
    EACH_FLOAT(filter.plane_point, filter.plane_normal, mcam_sweep(runtime, &shape, move, &filter, &hit));
    EACH_FLOAT(move, move, mcam_sweep_fan(runtime, move, &feeler, 1, NULL, &hit));
    EACH_FLOAT(feeler.move, feeler.radius, mcam_sweep_fan(runtime, move, &feeler, 1, NULL, &hit));
    EACH_FLOAT(shape, shape, mcam_overlap(runtime, &shape, NULL, &contact, 1, &count));
    EACH_FLOAT(shape, shape, mcam_depenetrate(runtime, &shape, NULL, &move, &flag));
}

static void spoil_characters(Kit *kit, float bad)
{
    mcam_runtime *runtime = kit->runtime;
    mcam_climber climber = mcam_default_climber();
    mcam_brush brush = mcam_default_brush();
    mcam_playback playback = mcam_default_playback();
    mcam_joint joint = hips;
    mcam_transform pose = hips.rest;
    mcam_root_motion root;
    mcam_bump bump;
    playback.montage = "vault";
    EACH_FLOAT(climber.centre, climber.height, mcam_probe_surface(runtime, &climber));
    EACH_FLOAT(climber.probe_radius, climber.floor_speed, mcam_probe_surface(runtime, &climber));
    EACH_FLOAT(climber.surface.point, climber.surface.normal, mcam_snap_to_surface(runtime, &climber, 0));
    REFUSED(mcam_face_surface(runtime, &climber, bad));
    REFUSED(mcam_snap_to_surface(runtime, &climber, bad));
    EACH_FLOAT(brush.centre, brush.stick_right, mcam_probe_sides(runtime, &brush, 0));
    EACH_FLOAT(brush.probe_radius, brush.alpha, mcam_probe_sides(runtime, &brush, 0));
    REFUSED(mcam_probe_sides(runtime, &brush, bad));
    EACH_FLOAT(brush.centre, brush.yaw, mcam_find_bump(runtime, brush.centre, brush.yaw, zero, &bump));
    EACH_FLOAT(brush.centre, brush.centre, mcam_find_bump(runtime, zero, 0, brush.centre, &bump));
    REFUSED(mcam_sample_root(runtime, "vault", bad, &root));
    EACH_FLOAT(playback.time, playback.weight, mcam_blend_montage(runtime, &playback, &joint, 1, &pose));
    EACH_FLOAT(joint.rest, joint.rest, mcam_blend_montage(runtime, &playback, &joint, 1, &pose));
    EACH_FLOAT(pose, pose, mcam_blend_montage(runtime, &playback, &joint, 1, &pose));
}

/* Calls that have no runtime to leave a message in. */
static void spoil_the_rest(Kit *kit, float bad)
{
    mcam_runtime_def def = mcam_default_runtime_def();
    const mcam_files files = mcam_default_files();
    const mcam_collision collision = mcam_default_collision();
    mcam_view view = {.size = sizeof view, .fov = 50, .near_plane = 0.1F, .aspect = 1};
    mcam_runtime *made = NULL;
    float matrix[16];
    def.log = NULL;
    REFUSED(mcam_create_runtime(&def, NULL));
    EACH_FLOAT(def.axes, def.axes, mcam_create_runtime(&def, &made));
    SPOILED(def.max_call_seconds, -fabsf(bad), mcam_create_runtime(&def, &made));
    SPOILED(def.allocate, NULL, mcam_create_runtime(&def, &made));
    SPOILED(def.size, 0, mcam_create_runtime(&def, &made));
    def.files = &files;
    REFUSED(mcam_create_runtime(&def, &made));
    def.files = NULL;
    def.collision = &collision;
    REFUSED(mcam_create_runtime(&def, &made));
    REFUSED(mcam_view_matrix(NULL, matrix));
    REFUSED(mcam_view_matrix(&view, NULL));
    EACH_FLOAT(view.eye, view.eye, mcam_view_matrix(&view, matrix));
    EACH_FLOAT(view.right, view.forward, mcam_view_matrix(&view, matrix));
    REFUSED(mcam_projection_matrix(NULL, 10, MCAM_CLIP_OPENGL, matrix));
    REFUSED(mcam_projection_matrix(&view, 10, MCAM_CLIP_OPENGL, NULL));
    REFUSED(mcam_projection_matrix(&view, bad, MCAM_CLIP_OPENGL, matrix));
    EACH_FLOAT(view.fov, view.orthographic, mcam_projection_matrix(&view, 10, MCAM_CLIP_OPENGL, matrix));
}

static int abuse(Host *host)
{
    /* The second kit takes the first one's places, so the stale ids name slots that are in use. */
    Kit stale = make_kit(host);
    destroy_kit(&stale);
    Kit kit = make_kit(host);
    Kit unmade = {.host = host, .runtime = host->runtime};
    Kit wild = {host, host->runtime, {~0U, 1}, {~0U, 1}, {~0U, 1}, {~0U, 1}, {~0U, 1}, 0};
    Kit loose = kit;
    loose.runtime = NULL;
    use_ids(&stale, MCAM_ERROR_STALE_ID);
    use_ids(&unmade, MCAM_ERROR_STALE_ID);
    use_ids(&wild, MCAM_ERROR_STALE_ID);
    pass_no_runtime(&loose);
    pass_nulls(&loose);
    pass_nulls_for_characters(&loose);

    Kit played = kit;
    played.camera = host->camera;
    check(&played, MCAM_ERROR_STALE_ID, mcam_ignore_actor(kit.runtime, played.camera, stale.actor, true), "ignoring");
    check(&played, MCAM_ERROR_STALE_ID, mcam_stop_shake(kit.runtime, played.camera, (mcam_shake_id){0}, true), "stop");
    pass_nulls(&played);
    pass_nulls_for_characters(&played);
    const float bad_numbers[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < LENGTH_OF(bad_numbers); i++) {
        spoil_camera_input(&played, bad_numbers[i]);
        spoil_scene(&played, bad_numbers[i]);
        spoil_queries(&played, bad_numbers[i]);
        spoil_characters(&played, bad_numbers[i]);
        spoil_the_rest(&loose, bad_numbers[i]);
    }
    destroy_kit(&kit);
    return stale.cases + unmade.cases + wild.cases + loose.cases + played.cases;
}

void call_from_callback(Host *host)
{
    if (host->runtime && host->options.reenters) {
        host->reentries++;
        Kit kit = {host, host->runtime, host->camera, {0, 1}, {0, 1}, {0, 1}, {0, 1}, 0};
        host->options.reenters = false;
        pass_no_runtime(&kit);
        if (!strstr(mcam_last_error(host->runtime), "from one of its own callbacks")) {
            fault(host, "a call from a callback left the message: %s", mcam_last_error(host->runtime));
        }
        host->options.reenters = true;
    }
}

void misuse(Host *host)
{
    Host calm = *host;
    int count = 0;
    host_open(&calm);
    Shot *wanted = tour_play(&calm, &count);
    host_close(&calm);

    host_open(host);
    printf("%d cases\n", abuse(host));
    Shot *shots = tour_play(host, &count);
    host_close(host);
    for (int i = 0; i < count && host->faults == 0; i++) {
        if (!shot_equal(&wanted[i], &shots[i])) {
            fault(host, "a call that was refused changed frame %d", i);
        }
    }
    free(wanted);
    free(shots);
}
