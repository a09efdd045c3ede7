#include "viewer/panels/workbench.h"

#include "viewer/app/layout.h"
#include "viewer/app/list.h"
#include "viewer/app/orders.h"
#include "viewer/panels/ui.h"

void order_button(Viewer *viewer, const char *label, float width, bool lit, Order order)
{
    const bool pressed = ui_button(label, width, lit);
    for (const Binding *binding = input_orders(); binding->help; binding++) {
        if (binding->order == order) {
            char key[64];
            char tip[160];
            binding_name(binding, key, sizeof key);
            snprintf(tip, sizeof tip, "%s   (%s)", binding->help, key);
            ui_tooltip(tip);
        }
    }
    if (pressed) {
        orders_obey(viewer, order);
    }
}

static void console_draw(Viewer *viewer)
{
    Console *console = viewer->console;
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

static void draw_tabs(Shown *shown)
{
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        char label[16];
        SDL_strlcpy(label, tab_name(tab), sizeof label);
        label[0] = (char)SDL_toupper(label[0]);
        if (tab > 0) {
            ui_flow(label);
        }
        if (ui_button(label, 0, tab == shown->tab)) {
            shown->tab = tab;
        }
    }
    ui_rule();
}

void workbench_draw(Viewer *viewer)
{
    static void (*const TABS[TAB_COUNT])(Viewer *) = {tune_draw,    try_draw,  why_draw,
                                                      compare_draw, mods_draw, console_draw};
    ui_begin_panel("workbench", layout_panel(viewer));
    draw_tabs(&viewer->shown);
    ui_push_id(tab_name(viewer->shown.tab));
    TABS[viewer->shown.tab](viewer);
    ui_pop_id();
    ui_end_panel();

    ui_begin_panel("timeline", layout_timeline(viewer));
    timeline_draw(viewer);
    ui_end_panel();
}
