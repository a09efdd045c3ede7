#include "viewer/panels/overlay.h"

#include "sim/files.h"
#include "viewer/list.h"
#include "viewer/panels/reticle.h"
#include "viewer/panels/widgets.h"

static const float MARGIN = 10;
static const float PADDING = 9;
static const float WIDEST_NOTE = 760;
static const double NOTICE_SECONDS = 4;
static const float LEAST_DEPARTURE = 0.01F; /* metres */

/* Draws one line on a dark background, and gives the place for the next beside it. `aside` is dimmer, and may be empty.
 */
static Spot draw_chip(Spot corner, Colour colour, const char *text, const char *aside)
{
    const Spot size = ui_text_size(text);
    const float width = size.x + (aside[0] ? PADDING + ui_text_size(aside).x : 0) + 2 * PADDING;
    ui_draw_box((Area){corner.x, corner.y, width, size.y + 10}, 6, colour_faded(COLOUR_PANEL, 0.8F));
    ui_draw_text((Spot){corner.x + PADDING, corner.y + 5}, colour, text);
    ui_draw_text((Spot){corner.x + size.x + 2 * PADDING, corner.y + 5}, COLOUR_DIM, aside);
    return (Spot){corner.x + width + 6, corner.y};
}

/* Draws wrapped text with a bar beside it, and gives the place for the next below it. The last two may be null. */
static Spot draw_note(Spot corner, float room, Colour colour, const char *text, const char *code, const char *footer)
{
    const float wrap = fminf(room - 2 * MARGIN, WIDEST_NOTE) - 3 * PADDING;
    const char *const parts[] = {text, code, footer};
    const Colour colours[] = {COLOUR_TEXT, colour, COLOUR_DIM};
    Spot sizes[COUNT_OF(parts)] = {0};
    Area box = {corner.x, corner.y, 0, 6};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]) {
            sizes[i] = ui_paragraph_size(wrap, i == 1, parts[i]);
            sizes[i].y += 6;
        }
        box.width = fmaxf(box.width, sizes[i].x + 3 * PADDING);
        box.height += sizes[i].y;
    }
    ui_draw_box(box, 6, colour_faded(COLOUR_PANEL, 0.9F));
    ui_draw_box((Area){box.x + 6, box.y + 6, 3, box.height - 12}, 0, colour);
    Spot pen = {corner.x + 2 * PADDING, corner.y + 6};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]) {
            ui_draw_paragraph(pen, wrap, i == 1, colours[i], parts[i]);
        }
        pen.y += sizes[i].y;
    }
    return (Spot){corner.x, corner.y + box.height + 6};
}

static void count_error(const char *error, unsigned *count, Fault *first)
{
    if (error && error[0] && ++*count == 1) {
        SDL_utf8strlcpy(first->text, error, 600);
    }
}

static void find_errors(Overlay *overlay, const Playtest *playtest)
{
    Fault first = {""};
    unsigned count = 0;
    count_error(playtest->level_error.text, &count, &first);
    const mcam_script_info *script = NULL;
    for (uint32_t i = 0; (script = mcam_get_script(playtest->runtime, i)); i++) {
        /* Every script that uses one broken file has the same error. */
        count_error(script->error && strcmp(script->error, first.text) != 0 ? script->error : NULL, &count, &first);
    }
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(playtest->runtime, i)); i++) {
        count_error(mod->enabled && (!mod->loaded || count == 0) ? mod->error : NULL, &count, &first);
    }
    shorten_paths(first.text);
    const Message *notice = console_last_notice(playtest->console);
    const double notice_time = notice ? notice->clock : 0;
    if (strcmp(first.text, overlay->error ? overlay->error : "") != 0 || notice_time != overlay->notice_time) {
        overlay_free(overlay);
        overlay->error = count > 0 ? must_copy(first.text) : NULL;
        overlay->error_source = source_line(playtest->runtime, first.text);
        overlay->notice_time = notice_time;
    }
    overlay->error_count = count;
}

static void draw_notes(const Overlay *overlay, const Console *console, Spot corner, float room)
{
    if (overlay->error) {
        char footer[96] = "Fix it and save. Play goes on meanwhile.";
        if (overlay->error_count > 1) {
            snprintf(footer, sizeof footer, "The console has %u more (F2).", overlay->error_count - 1);
        }
        corner = draw_note(corner, room, COLOUR_ERROR, overlay->error, overlay->error_source, footer);
    }
    const Message *notice = console_last_notice(console);
    const bool is_duplicate =
        notice && overlay->error && strncmp(notice->text, overlay->error, strlen(overlay->error)) == 0;
    if (notice && !is_duplicate &&
        platform_seconds() - notice->clock < NOTICE_SECONDS * (notice->level == MCAM_LOG_INFO ? 1 : 2)) {
        draw_note(corner, room, colour_of_level(notice->level), notice->text, notice->source, NULL);
    }
}

static const char *transport_name(const Playback *playback)
{
    if (playback->transport == TRANSPORT_PLAYING) {
        return playback->looping ? "loop" : "replay";
    }
    return playback_is_at_present(playback) ? "live" : "paused";
}

/* Such as "modes/aim.lua", from a path of any length. */
static const char *path_tail(const char *path)
{
    const char *last = strrchr(path, '/');
    while (last && last > path && last[-1] != '/') {
        last--;
    }
    return last ? last : path;
}

static const char *game_state(const GameLink *link)
{
    if (!link->shown.excerpt.take) {
        return link->is_behind ? "catching up" : "waiting for the game";
    }
    if (link->is_replaced && !link->tail.carries_on) {
        return "game restarted";
    }
    return link_is_running(link) ? "game running" : "game silent";
}

static Spot draw_game_state(const GameLink *link, const Playback *playback, Spot corner)
{
    char aside[48] = "";
    if (playback->transport != TRANSPORT_FOLLOWING && link_is_running(link)) {
        snprintf(aside, sizeof aside, "Enter goes to the present");
    } else if (!link_is_running(link) && isfinite(link->heard_at)) {
        snprintf(aside, sizeof aside, "last heard %.0f s ago", platform_seconds() - link->heard_at);
    }
    return draw_chip(corner, link_is_running(link) ? COLOUR_GOOD : COLOUR_WARNING, game_state(link), aside);
}

/* Hides the stand-in run. */
static void draw_waiting(const GameLink *link, Area room)
{
    char *path = path_destination(link->tail.path); /* the game may start in another folder */
    char *text = must_format("Start the game with MOONCAM_WATCH=\"%s\", or have it call mcam_capture.", path);
    free(path);
    const char *cause = link->tail.header ? "The file has no frame of a game in it yet." : NULL;
    ui_draw_box(room, 0, COLOUR_INSET);
    draw_chip((Spot){MARGIN, MARGIN}, COLOUR_WARNING, game_state(link), "");
    if (!link->is_behind) {
        draw_note((Spot){MARGIN, MARGIN + 31}, room.width, COLOUR_WARNING, text, NULL,
                  link->problem.text[0] ? link->problem.text : cause);
    }
    free(text);
}

static void draw_status(const Overlay *overlay, const Playtest *playtest, const Shown *shown, Spot corner)
{
    const Playback *playback = &playtest->playback;
    char text[96];
    if (playtest->link) {
        corner = draw_game_state(playtest->link, playback, corner);
    }
    if (playback->seeking) {
        snprintf(text, sizeof text, "%.0f s", playback->origin + fmax(playback->replay.time, 0));
        corner = draw_chip(corner, COLOUR_WARNING, "seeking", text);
    } else if (!playback_is_at_present(playback) && !shown->workbench && !overlay->for_screenshot) {
        snprintf(text, sizeof text, "%.2f of %.2f s at x%g", playback->origin + playback->playhead,
                 playback->origin + playback_duration(playback), playback->speed);
        corner = draw_chip(corner, COLOUR_ACCENT, transport_name(playback), text);
    }
    if (!playback->seeking && game_frame(playback->game, 0)->view.time_scale != 1) {
        snprintf(text, sizeof text, "x%.2f", game_frame(playback->game, 0)->view.time_scale);
        corner = draw_chip(corner, COLOUR_WARNING, "time", text);
    }
    if (!playback->seeking && frame_departure(game_frame(playback->game, 0)) > LEAST_DEPARTURE) {
        snprintf(text, sizeof text, "%.2f m", frame_departure(game_frame(playback->game, 0)));
        corner = draw_chip(corner, COLOUR_WARNING, "off the game's eye", text);
    }
    if (overlay->recording) {
        corner = draw_chip(corner, COLOUR_ERROR, "recording", "");
    }
    if (shown->frame_rate) {
        snprintf(text, sizeof text, "%.0f fps", 1 / overlay->frame_seconds);
        draw_chip(corner, COLOUR_TEXT, text, "");
    }
}

/* Gives the place beside the first camera's name. */
static Spot draw_cameras(const Playtest *playtest, const Layout *layout, bool observing)
{
    static const char *const PINNED[] = {"", "kept tuning", "defaults"};
    const Game *game = playtest->playback.game;
    Spot beside = {MARGIN, MARGIN};
    if (observing) {
        beside = draw_chip(beside, COLOUR_TEXT, "observer", "drag to turn, wheel to zoom");
    }
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        const Viewport *viewport = &layout->cameras[i];
        const char *mode = game_frame(game, i)->view.mode;
        const ListedScript *script = catalogue_find(&playtest->catalogue, mode);
        const bool alone = !observing && !playtest->comparison.on;
        const char *aside = alone && script ? path_tail(script->path) : "";
        aside = i == 0 && playtest->solo[0] ? "solo" : aside;
        aside = i > 0 ? PINNED[playtest->comparison.pinning] : aside;
        const Spot corner = {observing || i > 0 ? viewport->area.x + MARGIN : MARGIN,
                             observing ? viewport->area.y + MARGIN : MARGIN};
        reticle_draw(game, i, &playtest->playback.histories[i], viewport);
        const Spot after = draw_chip(corner, COLOUR_TEXT, mode ? mode : "", aside);
        beside = i == 0 && !observing ? after : beside;
    }
    return beside;
}

static void draw_hint(const Overlay *overlay, const Playtest *playtest, Area room)
{
    const char *hint =
        "WASD move     Mouse look     Space jump     Right mouse aim     M mode     F1 keys     F2 workbench";
    if (playtest->link) {
        hint = "P play or pause     , . step     L loop     Enter the present     F1 keys     F2 workbench";
    } else if (playtest->playback.transport != TRANSPORT_LIVE && !overlay->for_screenshot) {
        hint = "P play or pause     , . step     L loop     Enter take over     F1 keys     F2 workbench";
    } else if (!overlay->mouse_captured && !overlay->for_screenshot) {
        hint = "Click to look with the mouse     F1 keys     F2 workbench";
    }
    if (ui_text_size(hint).x + 2 * (MARGIN + PADDING) > room.width) {
        hint = "F1 keys     F2 workbench";
    }
    draw_chip((Spot){MARGIN, room.height - MARGIN - 25}, COLOUR_TEXT, hint, "");
}

static void draw_skip_hint(const Input *input, Area picture)
{
    for (size_t i = 0; i < arrlenu(input->actions); i++) {
        if (strcmp(input->actions[i].binding.action, "skip_sequence") == 0) {
            char key[64];
            binding_name(&input->actions[i].binding, key, sizeof key);
            const float width = ui_text_size(key).x + ui_text_size("skip").x + 3 * PADDING;
            const Spot corner = {picture.x + picture.width - MARGIN - width, picture.y + picture.height - MARGIN - 25};
            draw_chip(corner, COLOUR_DIM, key, "skip");
        }
    }
}

/* In the middle of the lower bar where it fits there, and otherwise clear of the hints. */
static void draw_subtitle(const char *text, const Viewport *viewport, Area picture, bool has_hints)
{
    const float wrap = fminf(0.75F * picture.width, WIDEST_NOTE);
    const Spot size = ui_paragraph_size(wrap, false, text);
    const float bar = viewport ? viewport->area.height * viewport->channels.letterbox / 2 : 0;
    const float gap = !has_hints && bar > size.y + MARGIN ? fminf((bar - size.y) / 2, 8 * MARGIN) : 5 * MARGIN;
    const Spot corner = {floorf(picture.x + (picture.width - size.x) / 2),
                         floorf(picture.y + picture.height - gap - size.y)};
    ui_draw_box((Area){corner.x - PADDING, corner.y - 5, size.x + 2 * PADDING, size.y + 10}, 6, 0x000000B0U);
    ui_draw_paragraph(corner, wrap, false, COLOUR_TEXT, text);
}

static void draw_foot(const Overlay *overlay, const Playtest *playtest, const Layout *layout, const Shown *shown)
{
    const Playback *playback = &playtest->playback;
    const mcam_view *view = layout->cameras ? &layout->cameras->view : NULL;
    const bool has_hints = !shown->keys && !shown->workbench && !shown->observer && !(view && view->holds_move);
    if (has_hints) {
        draw_hint(overlay, playtest, layout->room);
    }
    if (playback->seeking || !view) {
        return;
    }
    const bool is_alone = !shown->observer && !playtest->comparison.on;
    const Area picture = is_alone ? layout->cameras->area : layout->room;
    const char *subtitle = cutscenes_subtitle(&playback->cutscenes, playback->playhead);
    if (subtitle) {
        draw_subtitle(subtitle, is_alone ? layout->cameras : NULL, picture, has_hints);
    }
    const mcam_sequence_info *playing = mcam_get_sequence(playtest->runtime, game_camera(playback->game, 0));
    const bool takes_keys = playback->transport == TRANSPORT_LIVE || overlay->for_screenshot;
    if (playing && playing->skippable && takes_keys && (view->holds_move || view->holds_look)) {
        draw_skip_hint(overlay->input, picture);
    }
}

void overlay_draw(Overlay *overlay, const Playtest *playtest, const Layout *layout, const Shown *shown)
{
    const Playback *playback = &playtest->playback;
    find_errors(overlay, playtest);
    if (playtest->link && !playtest->link->shown.excerpt.take) {
        draw_waiting(playtest->link, layout->room);
        return;
    }
    const Spot corner = playback->seeking ? (Spot){MARGIN, MARGIN} : draw_cameras(playtest, layout, shown->observer);
    draw_status(overlay, playtest, shown, corner);
    Spot below = {MARGIN, MARGIN + 31};
    if (playtest->link && playtest->link->problem.text[0]) {
        below = draw_note(below, layout->room.width, COLOUR_ERROR, playtest->link->problem.text, NULL, NULL);
    }
    draw_notes(overlay, playtest->console, below, layout->room.width);
    draw_foot(overlay, playtest, layout, shown);
}

void overlay_title(const Overlay *overlay, const Playtest *playtest, char *title, size_t size)
{
    const Playback *playback = &playtest->playback;
    const GameLink *link = playtest->link;
    const char *path = link ? link->tail.path : game_level(playback->game)->source.path;
    const char *mode = game_frame(playback->game, 0)->view.mode;
    char transport[48];
    snprintf(transport, sizeof transport, playback->transport == TRANSPORT_PAUSED ? "%s at %.2f s" : "%s",
             transport_name(playback), playback->origin + playback->playhead);
    if (link && !link->shown.excerpt.take) {
        snprintf(title, size, "mooncam - %.200s - %s", path_last_part(path), game_state(link));
        return;
    }
    snprintf(title, size, "mooncam - %.200s - %s - %s%s%s%s", path ? path_last_part(path) : "open floor",
             mode ? mode : "", transport, link ? " - " : "", link ? game_state(link) : "",
             overlay->error ? " - error" : "");
}

void overlay_free(Overlay *overlay)
{
    free(overlay->error);
    free(overlay->error_source);
    overlay->error = overlay->error_source = NULL;
}
