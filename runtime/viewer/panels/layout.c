#include "viewer/panels/layout.h"

#include <string.h>

#include "viewer/panels/plots.h"

/* Points. With these a 1280 by 720 window leaves a picture of its own shape. */
static const float PANEL_WIDTH = 368;
static const float TIMELINE_HEIGHT = 207;
static const float PLOT_HEIGHT = 26; /* that each plot beyond the usual adds to that */
static const float GAP = 2;
static const float INSET_MARGIN = 10;
static const float INSET_SHARE = 0.34F;

/* The tabs come first, in their order. */
static const char *const SHOWABLE[] = {"tune",  "try",  "why",   "compare",  "mods", "console",
                                       "place", "keys", "debug", "observer", "fps",  "grid"};

const char *tab_name(Tab tab)
{
    return SHOWABLE[tab];
}

static bool show_one(Shown *shown, const char *name, Fault *fault)
{
    bool *const switches[] = {&shown->keys, &shown->debug, &shown->observer, &shown->frame_rate, &shown->grid};
    for (size_t i = 0; i < COUNT_OF(SHOWABLE); i++) {
        if (strcmp(name, SHOWABLE[i]) != 0) {
            continue;
        }
        if (i < TAB_COUNT) {
            shown->workbench = true;
            shown->tab = (Tab)i;
            shown->observer |= shown->tab == TAB_PLACE;
        } else {
            *switches[i - TAB_COUNT] = true;
        }
        return true;
    }
    fault_set(fault, "--show: there is nothing called '%s' to show", name);
    return fault_suggest(fault, name, SHOWABLE, COUNT_OF(SHOWABLE));
}

bool shown_open(Shown *shown, const char *names, Fault *fault)
{
    while (names && names[0]) {
        const size_t length = strcspn(names, ",");
        NameText name;
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        if (!show_one(shown, name, fault)) {
            return false;
        }
        names += length + (names[length] == ',');
    }
    return true;
}

Area layout_panel(Spot window)
{
    const float width = fminf(PANEL_WIDTH, floorf(window.x / 2));
    return (Area){window.x - width, 0, width, window.y};
}

Area layout_timeline(Spot window, const Playtest *playtest)
{
    const float added = PLOT_HEIGHT * (float)plots_added(&playtest->plotted, &playtest->playback);
    const float height = fminf(TIMELINE_HEIGHT + added, floorf(window.y / 2));
    return (Area){0, window.y - height, layout_panel(window).x, height};
}

static Area inset_room(Area room, float aspect, uint32_t index, uint32_t count)
{
    const Area inset = area_fitted((Area){0, 0, room.width * INSET_SHARE, room.height * INSET_SHARE}, aspect);
    return (Area){floorf(room.width - INSET_MARGIN + GAP - (float)(count - index) * (inset.width + GAP)),
                  floorf(room.height - INSET_MARGIN - inset.height), inset.width, inset.height};
}

/* The focus is that of the modes which set one. Blended with 0 for the rest, it would sweep in from the eye. */
static ViewChannels read_channels(mcam_runtime *runtime, mcam_camera_id camera)
{
    const float focus = mcam_channel(runtime, camera, "focus", 0);
    const float focused_share = 1 - (mcam_channel(runtime, camera, "focus", 1) - focus);
    return (ViewChannels){.fade_to_black = glm_clamp_zo(mcam_channel(runtime, camera, "fade_to_black", 0)),
                          .letterbox = glm_clamp_zo(mcam_channel(runtime, camera, "letterbox", 0)),
                          .focus = focused_share > 1e-4F ? focus / focused_share : 0,
                          .aperture = mcam_channel(runtime, camera, "aperture", 0)};
}

/* A capture's may change as it plays. */
static float camera_aspect(const Playtest *playtest)
{
    const float aspect = game_frame(playtest->playback.game, 0)->view.aspect;
    return aspect > 0 ? aspect : playtest->aspect;
}

static void add_cameras(Layout *layout, const Playtest *playtest, bool as_insets)
{
    const uint32_t count = game_camera_count(playtest->playback.game);
    const float width = floorf((layout->room.width - GAP * (float)(count - 1)) / (float)count);
    layout->cameras = &layout->viewports[layout->count];
    for (uint32_t i = 0; i < count; i++) {
        const Area column = {(float)i * (width + GAP), 0, width, layout->room.height};
        const Area room = as_insets ? inset_room(layout->room, camera_aspect(playtest), i, count) : column;
        const Frame *frame = game_frame(playtest->playback.game, i);
        mcam_view view = frame->view;
        /* Only the picture is narrowed. The camera keeps its aspect, and so does just what it would alone. */
        if (count > 1 && !playtest->comparison.whole) {
            view.aspect = fminf(view.aspect, room.width / room.height);
        }
        Viewport *viewport = &layout->viewports[layout->count++];
        *viewport = viewport_make(&view, room);
        viewport->fades = frame->fades ? *frame->fades : (Fades){0};
        viewport->channels = read_channels(playtest->runtime, game_camera(playtest->playback.game, i));
    }
}

static void add_observer(Layout *layout, const Playtest *playtest, Observer *observer, Area room)
{
    layout->observer = &layout->viewports[layout->count];
    layout->viewports[layout->count++] =
        observer_viewport(observer, playtest->runtime, game_frame(playtest->playback.game, 0), room);
}

void layout_views(Layout *layout, Spot window, const Shown *shown, const Playtest *playtest, Observer *observer)
{
    const Area timeline = layout_timeline(window, playtest);
    *layout = (Layout){.room = shown->workbench ? (Area){0, 0, timeline.width, timeline.y}
                                                : (Area){0, 0, window.x, window.y}};
    layout->insets = (Area){layout->room.width, layout->room.height, 0, 0};
    if (shown->observer) {
        add_observer(layout, playtest, observer, layout->room);
        layout->insets =
            inset_room(layout->room, camera_aspect(playtest), 0, game_camera_count(playtest->playback.game));
    }
    add_cameras(layout, playtest, shown->observer);
    /* From the eye itself, an arm and its feelers are seen end on. */
    if (shown->debug && !shown->observer) {
        Observer beside = observer_beside_arm(game_frame(playtest->playback.game, 0));
        layout->insets = inset_room(layout->room, camera_aspect(playtest), 0, 1);
        add_observer(layout, playtest, &beside, layout->insets);
    }
}
