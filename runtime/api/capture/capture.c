#include "api/capture/capture.h"

#include "core/number.h"

/* For messages. */
static NumberText seconds_kept(const Capture *capture)
{
    return number_format(round(capture->files.take.duration * 10) / 10);
}

void capture_fail_to_write(Capture *capture, const char *cause)
{
    if (!cause || capture->error.status != MCAM_OK) {
        return;
    }
    const char *name = capture->files.name.text;
    if (capture->files.is_open && capture->files.take.size > 0) {
        error_set(&capture->error, MCAM_ERROR_FILE, "%s: cannot write the capture: %s; its first %s s are kept", name,
                  cause, seconds_kept(capture).text);
    } else {
        error_set(&capture->error, MCAM_ERROR_FILE, "%s: cannot write the capture: %s", name, cause);
    }
}

static void end_early(Capture *capture, mcam_status status, const char *reason)
{
    error_set(&capture->error, status, "%s: the capture ends at %s s: %s", capture->files.name.text,
              seconds_kept(capture).text, reason);
}

static void flush(Capture *capture)
{
    if (capture->error.status == MCAM_OK) {
        capture_fail_to_write(capture, take_file_append(&capture->files.take, &capture->json, capture->time));
    }
}

void capture_open(Capture *capture)
{
    capture_add_header(capture);
    if (capture->json.out_of_memory) {
        error_no_memory(&capture->error);
    } else {
        capture_fail_to_write(capture, capture_files_open(&capture->files));
    }
}

void capture_begin(Capture *capture)
{
    if (capture->error.status == MCAM_OK) {
        capture_fail_to_write(capture, capture_files_clear(&capture->files));
    }
    flush(capture);
}

static void end_part(Capture *capture)
{
    const Allocator *allocator = capture->json.allocator;
    capture_fail_to_write(capture, capture_files_close(&capture->files));
    written_input_free(&capture->input, allocator);
    overrides_free(&capture->setup.params, allocator);
    capture->setup = (WrittenSetup){0};
    written_scene_free(&capture->scene, allocator);
}

mcam_status capture_destroy(Capture *capture, Error *error)
{
    if (!capture) {
        return MCAM_OK;
    }
    end_part(capture);
    const Allocator *allocator = capture->json.allocator;
    const mcam_status status = capture->error.status;
    if (status != MCAM_OK) {
        *error = capture->error;
    }
    text_free(&capture->json);
    memory_free(allocator, capture->level);
    memory_free(allocator, capture);
    return status;
}

void capture_shift(Capture *capture, vec3s offset)
{
    if (!capture || !capture->files.is_open) {
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        capture->input.origin[axis] += offset.raw[axis];
    }
    if (!written_scene_shift(&capture->scene, capture->json.allocator, offset)) {
        capture->json.out_of_memory = true;
    }
}

/* The old part is lost if it cannot be renamed, as when a program on Windows holds it, but the capture goes on. */
static void start_next_part(Capture *capture, const mcam_frame *frame)
{
    const double *sum = capture->input.origin;
    const vec3s origin = vec3_make((float)sum[0], (float)sum[1], (float)sum[2]);
    end_part(capture);
    capture_files_keep(&capture->files);
    capture->from += capture->time + capture_step(frame);
    capture->time = capture->time_error = 0;
    capture->has_frame = false;
    capture_open(capture);
    capture_begin(capture);
    if (!glms_vec3_eq(origin, 0)) {
        capture_shift(capture, origin); /* so that it stays on its level */
    }
}

/* A step that is 1/N to a float's precision counts as exactly that, so that a replay at N frames a second stays on the
 * host's own frames however long the take. */
static double round_to_rate(double step)
{
    const double rate = step > 0 ? round(1 / step) : 0;
    return fabs(step * rate - 1) < 1e-7 ? 1 / rate : step;
}

static bool is_in_reach(const Capture *capture, vec3s position)
{
    const double *origin = capture->input.origin;
    return fmax(fabs(position.x - origin[0]), fmax(fabs(position.y - origin[1]), fabs(position.z - origin[2]))) <=
           TAKE_MAX_COORDINATE;
}

static bool is_part_full(const Capture *capture, const mcam_frame *frame)
{
    return capture->limit > 0 && capture->has_frame &&
           (capture_files_size(&capture->files) - capture->first_size >= capture->limit / 2 ||
            capture->time + capture_step(frame) > TAKE_MAX_SECONDS - 1);
}

/* By Kahan's summation, so that rounding does not drift off the host's frames either. */
static void advance_clock(Capture *capture, const mcam_frame *frame)
{
    const double step = capture->has_frame ? round_to_rate(capture_step(frame)) + capture->time_error : 0;
    const double time = fmax(capture->time + step, capture->time);
    capture->time_error = step - (time - capture->time);
    capture->time = time;
}

void capture_before_update(Capture *capture, const Camera *camera, const mcam_frame *frame, const SubjectInput *subject)
{
    if (capture->error.status == MCAM_OK && is_part_full(capture, frame)) {
        start_next_part(capture, frame);
    }
    const double last_time = capture->time;
    advance_clock(capture, frame);
    if (capture->error.status == MCAM_OK &&
        (capture->time > TAKE_MAX_SECONDS || !is_in_reach(capture, subject->capsule.position))) {
        end_early(capture, MCAM_ERROR_LIMIT, "a take holds 24 hours, within 1,000 km of the origin");
    }
    if (capture->error.status != MCAM_OK) {
        return;
    }
    if (!capture->has_frame) {
        capture->files.take.aspect = glm_clamp(frame->aspect, (float)TAKE_MIN_ASPECT, (float)TAKE_MAX_ASPECT);
        capture->setup.aspect = capture->files.take.aspect;
    }
    LineWriter *writer = &capture->writer;
    *writer =
        (LineWriter){capture->runtime,    &capture->json,  &capture->files, NULL,           capture->time, last_time,
                     !capture->has_frame, &capture->input, &capture->setup, &capture->scene};
    input_lines_begin(writer, &camera->state, frame, subject);
    scene_lines_add(writer);
    setup_lines_add(writer, camera, frame->aspect, subject);
    input_lines_add(writer, &camera->state, frame, subject);
    capture_fail_to_write(capture, writer->file_fault);
}

bool capture_after_update(Capture *capture, const Camera *camera)
{
    if (capture->has_ended) {
        return true;
    }
    if (capture->error.status == MCAM_OK) {
        input_lines_end(&capture->writer, &camera->state);
    }
    if (capture->json.out_of_memory) {
        end_early(capture, MCAM_ERROR_MEMORY, "out of memory");
    }
    flush(capture);
    capture->first_size = capture->has_frame ? capture->first_size : capture_files_size(&capture->files);
    capture->has_frame = true;
    if (capture->error.status != MCAM_OK) {
        end_part(capture);
        capture->has_ended = true;
        log_write(&capture->runtime->log, MCAM_LOG_ERROR, "%s", capture->error.text);
    }
    return capture->error.status != MCAM_ERROR_MEMORY;
}
