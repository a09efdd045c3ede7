#include "sim/game/trace.h"

#include "sim/take/json.h"

/* Six decimals, less the zeros at the end. By hand, because printf's floats would take most of a run's time. */
static void write_decimal(FILE *file, double number)
{
    if (!(fabs(number) < 1e12)) {
        fprintf(file, isfinite(number) ? "%.9g" : "null", number);
        return;
    }
    const long long millionths = llround(number * 1e6);
    long long rest = millionths < 0 ? -millionths : millionths;
    int decimals = 6;
    for (; decimals > 0 && rest % 10 == 0; decimals--) {
        rest /= 10;
    }
    char text[24];
    size_t start = sizeof text;
    for (int place = 0; place <= decimals || rest > 0; place++) {
        if (place == decimals && decimals > 0) {
            text[--start] = '.';
        }
        text[--start] = (char)('0' + rest % 10);
        rest /= 10;
    }
    if (millionths < 0) {
        text[--start] = '-';
    }
    fwrite(text + start, 1, sizeof text - start, file);
}

static void write_field(FILE *file, const char *start, double number)
{
    fputs(start, file);
    write_decimal(file, number);
}

static void write_list(FILE *file, const char *start, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_field(file, i == 0 ? start : ",", numbers[i]);
    }
    fputc(']', file);
}

static void write_owned(FILE *file, const char *start, json_t *json)
{
    fputs(start, file);
    write_json(file, json);
    json_decref(json);
}

void trace_write(FILE *file, const Frame *frame)
{
    const mcam_view *view = &frame->view;
    fputs("{\"t\":", file);
    write_number(file, frame->time);
    write_list(file, ",\"eye\":[", vec3_from_public(view->eye).raw, 3);
    write_list(file, ",\"rot\":[", (float[]){view->rotation.yaw, view->rotation.pitch, view->rotation.roll}, 3);
    write_field(file, ",\"fov\":", view->fov);
    write_field(file, ",\"near\":", view->near_plane);
    write_field(file, ",\"aspect\":", view->aspect);
    if (view->orthographic > 0) {
        write_field(file, ",\"orthographic\":", view->orthographic);
    }
    write_owned(file, ",\"mode\":", text_to_json(view->mode ? view->mode : ""));
    write_list(file, ",\"subject\":[", frame->subject.raw, 3);
    write_field(file, ",\"facing\":", frame->player->rotation.yaw);
    write_field(file, ",\"radius\":", frame->player->radius);
    write_field(file, ",\"height\":", frame->player->height);
    write_field(file, ",\"lift\":", frame->player->lift);
    write_field(file, ",\"lean\":", frame->player->lean);
    write_list(file, ",\"look\":[", (float[]){view->look_yaw, view->look_pitch}, 2);
    fprintf(file, ",\"motion\":\"%s\",\"cut\":%s", motion_name(frame->motion), view->cut ? "true" : "false");
    write_field(file, ",\"fade\":", view->fade);
    write_field(file, ",\"time_scale\":", view->time_scale);
    write_field(file, ",\"sweeps\":", view->sweeps);
    for (uint32_t i = 0; i < frame->channel_count; i++) {
        write_owned(file, i == 0 ? ",\"channels\":{" : ",", text_to_json(frame->channels[i].key));
        write_field(file, ":", frame->channels[i].as.number);
    }
    fputs(frame->channel_count > 0 ? "},\"events\":[" : ",\"events\":[", file);
    for (uint32_t i = 0; i < frame->event_count; i++) {
        write_owned(file, i > 0 ? "," : "", plain_to_json(&frame->events[i]));
    }
    fputs("]}\n", file);
}
