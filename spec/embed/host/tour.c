/* Laps of the yard, during which the game says everything that a camera can be told. It needs the mod `witness`. */
#include <signal.h>

#include "host.h"

/* Of the lap, in metres and in radians a second. */
#define LAP_RADIUS 3.0
#define LAP_RATE 0.9

typedef struct Tour {
    Host *host;
    int frame;
    double angle; /* round the lap */
    mcam_shake_id rumble;
} Tour;

static double seconds(const Tour *tour)
{
    return (double)tour->frame / tour->host->options.fps;
}

/* True in the first frame at or after a time. */
static bool is_at(const Tour *tour, double time)
{
    return tour->frame == (int)ceil(time * tour->host->options.fps - 1e-9);
}

static bool is_within(const Tour *tour, double from, double to)
{
    return seconds(tour) >= from && seconds(tour) < to;
}

static void tell_facts(const Tour *tour)
{
    Host *host = tour->host;
    const mcam_value wind = mcam_vector("wind", vector_out(host, (mcam_vec3){1.5F, 0, -0.5F}));
    const mcam_value calm = {.type = MCAM_NIL, .key = "wind"};
    TRY(host, mcam_set_fact(host->runtime, host->camera, is_within(tour, 0, 2.5) ? wind : calm));
    TRY(host, mcam_set_fact(host->runtime, host->camera, mcam_boolean("aim", is_within(tour, 1, 1.5))));
    TRY(host, mcam_set_fact(host->runtime, host->camera, mcam_boolean("sprint", is_within(tour, 2, 3))));
    if (is_at(tour, 0.5)) {
        TRY(host, mcam_set_action(host->runtime, host->camera, "lean", true));
    }
    TRY(host, mcam_set_action(host->runtime, host->camera, "lean", is_within(tour, 2, 2.25)));
}

static void tell_events(const Tour *tour)
{
    Host *host = tour->host;
    const mcam_value list[] = {mcam_number(NULL, 1), mcam_number(NULL, 2.5)};
    const mcam_value deep[] = {mcam_table("list", list, 2), mcam_boolean(NULL, true), mcam_number("", 1)};
    const mcam_value fields[] = {
        mcam_vector("position", place_out(host, (mcam_vec3){1, 2, 3})),
        mcam_string("text", "\"%s\\\n\x01 caf\xC3\xA9 \xFF\xC0\xAF\xED\xA0\x80"),
        mcam_table("deep", deep, LENGTH_OF(deep)),
        mcam_number("twice", 1),
        mcam_number("twice", 2),
    };
    if (is_at(tour, 3) || is_at(tour, 11)) {
        TRY(host, mcam_send_event(host->runtime, host->camera, "noise", fields, LENGTH_OF(fields)));
        TRY(host, mcam_send_event(host->runtime, host->camera, "landed", fields, 1));
    }
}

static void tell_shakes(Tour *tour)
{
    Host *host = tour->host;
    mcam_shake_def shake = mcam_default_shake_def();
    shake.name = "explosion";
    shake.duration = 0;
    shake.space = MCAM_SHAKE_ROTATION;
    shake.rotation.yaw = 40;
    shake.placed = true;
    shake.position = place_out(host, (mcam_vec3){-2, 0, 1});
    shake.inner = length_out(host, 1);
    shake.outer = length_out(host, 12);
    if (is_at(tour, 4) || is_at(tour, 11.25)) {
        TRY(host, mcam_start_shake(host->runtime, host->camera, &shake, &tour->rumble));
    }
    if (is_at(tour, 4.25)) {
        TRY(host, mcam_set_shake_scale(host->runtime, host->camera, 0.5F));
    }
    if (is_at(tour, 4.5) || is_at(tour, 11.5)) {
        TRY(host, mcam_stop_shake(host->runtime, host->camera, tour->rumble, seconds(tour) > 11));
    }
}

static void tell_orders(const Tour *tour)
{
    Host *host = tour->host;
    const mcam_value fields[] = {mcam_vector("offset", vector_out(host, (mcam_vec3){0, 0.125F, 0.0625F})),
                                 mcam_number("back", seconds(tour) < 5.5 ? 2 : 2.5)};
    const mcam_value args = mcam_table(NULL, fields, LENGTH_OF(fields));
    mcam_request request = mcam_default_request();
    request.mode = "watch";
    request.args = &args;
    request.blend_in = 0.75F;
    request.blend_out = 0.25F;
    request.ease = "smoothstep";
    TRY(host, mcam_request_mode(host->runtime, host->camera, is_within(tour, 5, 6) ? &request : NULL));
    if (is_at(tour, 7.5) || is_at(tour, 8)) {
        TRY(host, mcam_set_default_mode(host->runtime, host->camera, is_at(tour, 8) ? host->options.mode : "aim"));
    }
    if (is_at(tour, 9.5)) {
        TRY(host, mcam_set_look(host->runtime, host->camera, -120, 15));
    }
    if (is_at(tour, 10.5) && !host->options.stays) {
        const mcam_vec3 shift = {8, -2, 4};
        TRY(host, mcam_shift_origin(host->runtime, vector_out(host, shift)));
        host->origin = shift;
    }
}

/* The game is paused for a while, and then runs slowly. The step is a float, as in most games. */
static void keep_time(const Tour *tour, mcam_frame *frame)
{
    frame->real_dt = 1.0F / (float)tour->host->options.fps;
    frame->dt = is_within(tour, 6.75, 7) ? frame->real_dt / 4 : frame->real_dt;
    frame->dt = is_within(tour, 6.5, 6.75) ? 0 : frame->dt;
}

static mcam_frame describe_frame(Tour *tour)
{
    const Host *host = tour->host;
    mcam_frame frame = mcam_default_frame();
    keep_time(tour, &frame);
    frame.teleported = is_at(tour, 8.5);
    frame.cut = is_at(tour, 9.5);
    tour->angle += LAP_RATE * frame.dt + (frame.teleported || frame.cut ? 2 : 0);
    const float x = (float)(LAP_RADIUS * cos(tour->angle));
    const float z = (float)(LAP_RADIUS * sin(tour->angle));
    frame.position = place_out(host, (mcam_vec3){x, 0, z});
    frame.velocity = vector_out(host, (mcam_vec3){-z * (float)LAP_RATE, 0.25F, x * (float)LAP_RATE});
    frame.rotation = (mcam_angles){(float)(150 - tour->angle * 180 / M_PI), 0, x};
    frame.look_yaw = (50 + 70 * sin(seconds(tour))) * frame.real_dt;
    frame.look_pitch = (is_within(tour, 3.5, 4.5) ? -140 : 28 * cos(2 * seconds(tour)) + 8) * frame.real_dt;
    frame.move_forward = is_within(tour, 1, 9) ? 0.75F : 0;
    frame.aspect = 1.5F;
    frame.crouched = is_within(tour, 9, 10);
    frame.radius = length_out(host, 0.35F);
    frame.height = length_out(host, frame.crouched ? 1.25F : 1.9F);
    frame.motion = is_within(tour, 2, 4) ? "swimming" : "walk";
    return frame;
}

static mcam_vec3 direction_in(const Host *host, mcam_vec3 direction)
{
    const float unit = length_out(host, 1);
    return vector_in(host, (mcam_vec3){direction.x * unit, direction.y * unit, direction.z * unit});
}

static Shot take_shot(const Host *host, const mcam_view *view)
{
    Shot shot = {.eye = place_in(host, view->eye),
                 .forward = direction_in(host, view->forward),
                 .right = direction_in(host, view->right),
                 .rotation = view->rotation,
                 .fov = view->fov,
                 .near_plane = view->near_plane / length_out(host, 1),
                 .cut = view->cut};
    snprintf(shot.mode, sizeof shot.mode, "%s", view->mode);
    const mcam_value *event = NULL;
    for (uint32_t i = 0; (event = mcam_get_event(host->runtime, host->camera, i)); i++) {
        shot.heard = mcam_field(event, "at") ? place_in(host, mcam_field(event, "at")->as.vector) : shot.heard;
    }
    return shot;
}

Shot *tour_play(Host *host, int *count)
{
    const Options *options = &host->options;
    *count = TOUR_SECONDS * options->fps + 1;
    Shot *shots = calloc((size_t)*count, sizeof *shots);
    for (Tour tour = {.host = host}; shots && tour.frame < *count; tour.frame++) {
        if (options->capture && tour.frame == options->capture_from) {
            TRY(host, mcam_capture(host->runtime, host->camera, options->capture, "yard.lua"));
        }
        if (options->crash_at > 0 && tour.frame == options->crash_at) {
            raise(SIGKILL);
        }
        TRY(host, mcam_update_runtime(host->runtime));
        tell_orders(&tour);
        tell_facts(&tour);
        tell_events(&tour);
        tell_shakes(&tour);
        const mcam_frame frame = describe_frame(&tour);
        const mcam_view *view = NULL;
        TRY(host, mcam_update_camera(host->runtime, host->camera, &frame, &view));
        shots[tour.frame] = view ? take_shot(host, view) : (Shot){.cut = false};
    }
    TRY(host, mcam_capture(host->runtime, host->camera, NULL, NULL));
    return shots;
}

bool shot_equal(const Shot *a, const Shot *b)
{
    return a->eye.x == b->eye.x && a->eye.y == b->eye.y && a->eye.z == b->eye.z && a->fov == b->fov &&
           a->rotation.yaw == b->rotation.yaw && a->rotation.pitch == b->rotation.pitch &&
           a->rotation.roll == b->rotation.roll && a->cut == b->cut && strcmp(a->mode, b->mode) == 0;
}
