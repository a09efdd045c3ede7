/* The timeline: transport buttons, a ruler with bad moments and the loop, shots, and plots. */
#include "viewer/list.h"
#include "viewer/panels/plots.h"
#include "viewer/panels/tabs.h"

enum { MAX_MARKS = 200 };

static const float RULER_HEIGHT = 28;
static const float SHOTS_HEIGHT = 22;
static const float GRAB_RADIUS = 5;
static const double SHORTEST_SPAN = 0.5;
static const double LIVE_SPAN = 10;

static void draw_speeds(Playback *playback)
{
    char text[16];
    snprintf(text, sizeof text, "x%g", playback->speed);
    ui_width(82);
    if (ui_begin_choice("##speed", text)) {
        for (int power = 2; power >= -4; power--) {
            snprintf(text, sizeof text, "x%g", ldexp(1, power));
            if (ui_option(text, playback->speed == ldexp(1, power))) {
                playback->speed = ldexp(1, power);
            }
        }
        ui_end_choice();
    }
    ui_tooltip("the speed of a replay   (- and =)");
}

static ViewerCommand draw_buttons(Playback *playback, float width, const Shown *shown)
{
    ViewerCommand command = COMMAND_NONE;
    const struct {
        const char *label;
        float width;
        bool active;
        ViewerCommand command;
    } buttons[] = {
        {"Live", 44, playback_is_at_present(playback), COMMAND_GO_LIVE},
        {"\u00AB", 26, false, COMMAND_REWIND},
        {"\u2039", 26, false, COMMAND_STEP_BACK},
        {playback->transport == TRANSPORT_PAUSED ? "Play###play" : "Pause###play", 58, false, COMMAND_PAUSE},
        {"\u203A", 26, false, COMMAND_STEP},
        {"[", 26, false, COMMAND_LOOP_START},
        {"Loop", 48, playback->looping, COMMAND_LOOP},
        {"]", 26, false, COMMAND_LOOP_END},
    };
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        command_button(buttons[i].label, buttons[i].width, buttons[i].active, buttons[i].command, &command);
        ui_same_line();
    }
    draw_speeds(playback);
    if (width > 560) {
        ui_same_line();
    }
    const double duration = playback->origin + playback_duration(playback);
    ui_caption(COLOUR_TEXT, " %.2f of %.*f s", playback->origin + playback->playhead, duration < 100 ? 2 : 0, duration);
    /* In a narrow window the rest take a second row. */
    if (width > 860 || width <= 560) {
        ui_column(width - 368);
    }
    command_button("Place", 54, shown_places(shown), COMMAND_PLACE, &command);
    ui_same_line();
    command_button("Worst", 54, false, COMMAND_NEXT_MOMENT, &command);
    ui_same_line();
    command_button("Observer", 74, shown->observer, COMMAND_OBSERVER, &command);
    ui_same_line();
    command_button("Save take", 80, false, COMMAND_SAVE_TAKE, &command);
    ui_same_line();
    if (ui_button("New run", 70, false) && !playback->seeking) {
        command = COMMAND_NEW_RUN;
    }
    ui_tooltip("discard this run, and start another from where the player stands");
    return command;
}

/* The whole run, or the span that the wheel chose, kept about the playhead. A looping sequence stands for the run. */
static void choose_span(Timeline *timeline, const Playback *playback, const UiCanvas *canvas, const ShotSpan *shots)
{
    const Rehearsal *rehearsal = &playback->rehearsal;
    const bool live = playback_is_at_present(playback);
    const bool loops_sequence =
        rehearsal->sequence[0] && playback->looping && fmin(playback->loop_from, playback->playhead) >= rehearsal->from;
    const double first = loops_sequence ? rehearsal->from : 0;
    const double last = fmax(playback_duration(playback), shots && !rehearsal->is_on ? arrlast(shots).to : 0);
    const double whole = fmax(last - first, live ? LIVE_SPAN : SHORTEST_SPAN);
    double span = timeline->span > 0 ? fmin(timeline->span, whole) : whole;
    if (canvas->wheel != 0) {
        const double place = (playback->playhead - timeline->from) / span;
        span = fmax(span * pow(0.75, canvas->wheel), SHORTEST_SPAN);
        timeline->span = span < whole ? span : 0;
        span = fmin(span, whole);
        timeline->from = playback->playhead - place * span;
    }
    if (!canvas->held) {
        timeline->from = SDL_clamp(timeline->from, playback->playhead - span * 0.95, playback->playhead - span * 0.05);
    }
    timeline->from = SDL_clamp(timeline->from, first, first + whole - span);
    timeline->to = timeline->from + span;
}

static void draw_ruler(const TimeAxis *axis, double origin)
{
    const double least = (axis->to - axis->from) * 70 / axis->area.width;
    const double power = pow(10, floor(log10(least)));
    const double step = power * (least <= 2 * power ? 2 : 5) * (least <= 5 * power ? 1 : 2);
    ui_draw_box((Area){axis->area.x, axis->area.y, axis->area.width, RULER_HEIGHT}, 0, COLOUR_INSET);
    for (long tick = lround(ceil((origin + axis->from) / step)); (double)tick * step < origin + axis->to; tick++) {
        const float x = floorf(x_of(axis, (double)tick * step - origin));
        char text[32];
        snprintf(text, sizeof text, "%g", (double)tick * step);
        ui_draw_box((Area){x, axis->area.y, 1, RULER_HEIGHT}, 0, COLOUR_BORDER);
        ui_draw_text((Spot){x + 4, axis->area.y}, COLOUR_DIM, text);
    }
}

static Colour colour_of_trouble(Trouble trouble)
{
    if (trouble == TROUBLE_JOLT || trouble == TROUBLE_STUTTER) {
        return COLOUR_DIM;
    }
    return trouble <= TROUBLE_POP ? COLOUR_ERROR : COLOUR_WARNING;
}

/* Gives the moment whose mark the mouse is on, or null. */
static const Moment *draw_marks(const TimeAxis *axis, History *history, Spot mouse)
{
    const Moment *under = NULL;
    history_list_moments(history);
    /* The worst go last, and so on top. */
    for (size_t i = SDL_min(history->moment_count, MAX_MARKS); i > 0; i--) {
        const Moment *moment = &history->moments[i - 1];
        const float x = x_of(axis, moment->time);
        const float y = axis->area.y + RULER_HEIGHT;
        const Colour colour = colour_of_trouble(moment->trouble);
        ui_draw_box((Area){x, y - 3, x_of(axis, moment->end) - x, 3}, 0, colour);
        ui_draw_triangle((Spot){x - GRAB_RADIUS, y}, (Spot){x, y - 11}, (Spot){x + GRAB_RADIUS, y}, colour);
        under = area_holds((Area){x - GRAB_RADIUS, y - 13, 2 * GRAB_RADIUS, 13}, mouse) ? moment : under;
    }
    return under;
}

/* A cut is an upright line and a blend is a ramp. A shot that waits is yellow, and one still to come is hollow. */
static void draw_shot(const TimeAxis *axis, const ShotSpan *shot, Area area, bool is_to_come)
{
    const Colour colour = shot->awaited[0] ? COLOUR_WARNING : COLOUR_ACCENT;
    const float bottom = area.y + area.height;
    ui_push_clip(area);
    ui_draw_box(area, 0, colour_faded(colour, is_to_come ? 0.08F : 0.3F));
    ui_draw_frame(area, 1, colour_faded(colour, 0.45F));
    if (shot->blend > 0) {
        const Spot top = {x_of(axis, shot->from + shot->blend), area.y};
        ui_draw_triangle((Spot){area.x, bottom}, (Spot){area.x, area.y}, top, COLOUR_INSET);
        ui_draw_line((Spot){area.x, bottom}, top, 1, colour_faded(colour, 0.6F));
    } else if (shot->blend == 0) {
        ui_draw_box((Area){area.x, area.y, 2, area.height}, 0, COLOUR_TEXT);
    }
    const Spot pen = {fmaxf(area.x, axis->area.x) + 6, area.y + 2};
    ui_draw_text(pen, is_to_come ? COLOUR_DIM : COLOUR_TEXT, shot->label);
    if (shot->awaited[0]) {
        ui_draw_text((Spot){pen.x + ui_text_size(shot->label).x + 8, pen.y}, colour, shot_length(shot).text);
    }
    ui_pop_clip();
}

/* Gives the shot that the mouse is on, or null. */
static const ShotSpan *draw_shots(const Playback *playback, const TimeAxis *axis, const ShotSpan *shots, Spot mouse)
{
    const Area lane = {axis->area.x, axis->area.y + RULER_HEIGHT + 3, axis->area.width, SHOTS_HEIGHT - 3};
    const ShotSpan *under = NULL;
    const char *name = "shots";
    ui_push_clip(lane);
    ui_draw_box(lane, 0, COLOUR_INSET);
    for (const ShotSpan *shot = shots; shot < shots + arrlenu(shots); shot++) {
        const float left = floorf(x_of(axis, shot->from));
        const Area area = {left, lane.y, floorf(x_of(axis, shot->to)) - left, lane.height};
        if (area.width > 0 && shot->to > axis->from && shot->from < axis->to) {
            draw_shot(axis, shot, area, shot->from > playback->cutscenes.time);
            under = area_holds(area, mouse) && area_holds(lane, mouse) ? shot : under;
        }
        name = playback->playhead >= shot->from && playback->playhead <= shot->to ? shot->sequence : name;
    }
    ui_pop_clip();
    ui_push_clip((Area){lane.x - GUTTER, lane.y, GUTTER - 4, lane.height});
    ui_draw_text((Spot){lane.x - GUTTER, lane.y + 2}, COLOUR_DIM, name);
    ui_pop_clip();
    return under;
}

static void describe_shot(const ShotSpan *shot)
{
    char start[40] = "";
    if (shot->blend >= 0) {
        snprintf(start, sizeof start, shot->blend > 0 ? ", after a blend of %.2g s" : ", after a cut", shot->blend);
    }
    char text[640];
    snprintf(text, sizeof text, "%s, shot %u, on line %u\n%s\n%s%s\nDouble-click to loop it.", shot->sequence,
             shot->index + 1, shot->line, shot->label, shot_length(shot).text, start);
    ui_tooltip(text);
}

static void draw_loop(const Playback *playback, const TimeAxis *axis)
{
    const Area area = axis->area;
    if (playback->loop_to > playback->loop_from) {
        const float left = floorf(x_of(axis, playback->loop_from));
        const float right = floorf(x_of(axis, playback->loop_to));
        const Colour colour = playback->looping ? COLOUR_GOOD : COLOUR_DIM;
        ui_draw_box((Area){left, area.y, right - left, RULER_HEIGHT}, 0, colour_faded(colour, 0.22F));
        ui_draw_box((Area){left, area.y, 1, area.height}, 0, colour_faded(colour, 0.7F));
        ui_draw_box((Area){right - 1, area.y, 1, area.height}, 0, colour_faded(colour, 0.7F));
    }
}

static void handle_mouse(Timeline *timeline, Playback *playback, const TimeAxis *axis, const UiCanvas *canvas,
                         const Moment *under, const ShotSpan *shot)
{
    const double time = time_at(axis, canvas->mouse.x);
    char text[MOMENT_TEXT_SIZE];
    ui_tooltip(under ? moment_describe(under, text) : "");
    if (shot) {
        describe_shot(shot);
    }
    if (canvas->pressed && under) {
        playback_visit(playback, under);
    } else if (canvas->double_clicked && shot) {
        playback_set_loop(playback, shot->from, shot->to - 1e-3); /* short of the next shot */
        playback->transport = TRANSPORT_PLAYING;
    } else if (canvas->pressed || canvas->dragged) {
        playback->transport = TRANSPORT_PAUSED;
        playback_seek_ahead(playback, time);
    } else if (canvas->right_pressed) {
        timeline->drag_from = time;
        playback_seek(playback, playback->playhead);
    } else if (canvas->right_dragged) {
        playback_set_loop(playback, timeline->drag_from, time);
    }
}

ViewerCommand timeline_draw(Timeline *timeline, Plotted *plotted, Playback *playback, float width, const Shown *shown)
{
    const ViewerCommand command = draw_buttons(playback, width, shown);
    UiCanvas canvas = ui_canvas("strip", ui_height_left());
    const Area area = canvas.area;
    ShotSpan *shots = cutscenes_list_shots(&playback->cutscenes, game_runtime(playback->game));
    choose_span(timeline, playback, &canvas, shots);
    const TimeAxis axis = {
        {area.x + GUTTER, area.y, fmaxf(area.width - GUTTER, 1), area.height}, timeline->from, timeline->to};
    plots_draw(plotted, playback, &axis, RULER_HEIGHT + (shots ? SHOTS_HEIGHT : 0), &canvas);
    const ShotSpan *shot = shots ? draw_shots(playback, &axis, shots, canvas.mouse) : NULL;
    if (playback->ghost && playback->transport != TRANSPORT_LIVE) {
        ui_draw_text((Spot){area.x, area.y + 7}, colour_of_camera(0), "now");
        ui_draw_text((Spot){area.x + 38, area.y + 7}, COLOUR_GHOST, "before");
    }
    ui_push_clip(axis.area);
    draw_ruler(&axis, playback->origin);
    draw_loop(playback, &axis);
    const Moment *under = draw_marks(&axis, &playback->histories[0], canvas.mouse);
    ui_draw_box((Area){floorf(x_of(&axis, playback->playhead)) - 1, area.y, 2, area.height}, 0, COLOUR_TEXT);
    ui_pop_clip();
    handle_mouse(timeline, playback, &axis, &canvas, canvas.hovered ? under : NULL, canvas.hovered ? shot : NULL);
    arrfree(shots);
    return command;
}
