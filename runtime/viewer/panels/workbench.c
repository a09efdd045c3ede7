#include "viewer/panels/workbench.h"

#include "viewer/list.h"

static void console_draw(Console *console)
{
    ui_begin_scroll("messages", UI_ROW);
    if (!console->messages) {
        ui_text(COLOUR_DIM, "What scripts print shows here, with reloads and errors.");
    }
    for (size_t i = 0; i < arrlenu(console->messages); i++) {
        const Message *message = &console->messages[i];
        if (message->count > 1) {
            ui_text(colour_of_level(message->level), "%s  (%u times)", message->text, message->count);
        } else {
            ui_text(colour_of_level(message->level), "%s", message->text);
        }
        if (message->source) {
            ui_code(COLOUR_TEXT, message->source);
        }
    }
    ui_end_scroll(true);
    if (ui_button("Clear", 0, false)) {
        console_clear(console);
    }
}

/* Place has its button on the timeline, beside the observer's. */
static void draw_tab_buttons(Shown *shown)
{
    for (Tab tab = 0; tab < TAB_PLACE; tab++) {
        char label[16];
        SDL_strlcpy(label, tab_name(tab), sizeof label);
        label[0] = (char)SDL_toupper(label[0]);
        if (tab > 0) {
            ui_same_line_if_fits(label);
        }
        if (ui_button(label, 0, tab == shown->tab)) {
            shown->tab = tab;
        }
    }
    ui_separator();
}

static ViewerCommand draw_tab(Workbench *workbench, Shown *shown, Playtest *playtest, Observer *observer)
{
    switch (shown->tab) {
    case TAB_TUNE:
        tune_draw(&workbench->tune, playtest);
        break;
    case TAB_TRY:
        try_draw(&workbench->try_tab, playtest);
        break;
    case TAB_WHY:
        return why_draw(&workbench->why, playtest, shown, observer);
    case TAB_COMPARE:
        compare_draw(playtest);
        break;
    case TAB_MODS:
        return mods_draw(&workbench->mods, playtest);
    case TAB_PLACE:
        return place_draw(&workbench->editor, playtest, shown, observer);
    default:
        console_draw(playtest->console);
    }
    return COMMAND_NONE;
}

ViewerCommand workbench_draw(Workbench *workbench, Spot window, Shown *shown, Playtest *playtest, Observer *observer)
{
    ui_begin_panel("workbench", layout_panel(window));
    draw_tab_buttons(shown);
    if (playtest->link && (shown->tab == TAB_TRY || shown->tab == TAB_MODS || shown->tab == TAB_PLACE)) {
        ui_text(COLOUR_WARNING, "What you change here does not reach the game.");
    }
    ui_push_id(tab_name(shown->tab));
    const ViewerCommand from_tab = draw_tab(workbench, shown, playtest, observer);
    ui_pop_id();
    ui_end_panel();

    const Area area = layout_timeline(window, playtest);
    ui_begin_panel("timeline", area);
    const ViewerCommand from_timeline =
        timeline_draw(&workbench->timeline, &playtest->plotted, &playtest->playback, area.width, shown);
    ui_end_panel();
    return from_tab != COMMAND_NONE ? from_tab : from_timeline;
}

void workbench_free(Workbench *workbench)
{
    arrfree(workbench->mods.times);
    outline_free(&workbench->why);
    editor_free(&workbench->editor);
}
