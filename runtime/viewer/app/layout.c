#include "viewer/app/layout.h"

/* Points. With these a 1280 by 720 window leaves a picture of its own shape. */
static const float PANEL_WIDTH = 368;
static const float TIMELINE_HEIGHT = 207;
static const float GAP = 2;
static const float INSET_MARGIN = 10;
static const float INSET_SHARE = 0.34F;

Area layout_panel(const Viewer *viewer)
{
    const Spot size = viewer->window.size;
    const float width = fminf(PANEL_WIDTH, floorf(size.x / 2));
    return (Area){size.x - width, 0, width, size.y};
}

Area layout_timeline(const Viewer *viewer)
{
    const Spot size = viewer->window.size;
    const float height = fminf(TIMELINE_HEIGHT, floorf(size.y / 2));
    return (Area){0, size.y - height, layout_panel(viewer).x, height};
}

static Area inset_room(const Viewer *viewer, uint32_t index, uint32_t count)
{
    const Area room = viewer->layout.room;
    const Area inset = area_fitted((Area){0, 0, room.width * INSET_SHARE, room.height * INSET_SHARE}, viewer->aspect);
    return (Area){floorf(room.width - INSET_MARGIN + GAP - (float)(count - index) * (inset.width + GAP)),
                  floorf(room.height - INSET_MARGIN - inset.height), inset.width, inset.height};
}

static void add_cameras(Viewer *viewer)
{
    Layout *layout = &viewer->layout;
    const uint32_t count = game_camera_count(viewer->playback.game);
    const float width = floorf((layout->room.width - GAP * (float)(count - 1)) / (float)count);
    layout->cameras = &layout->lenses[layout->count];
    for (uint32_t i = 0; i < count; i++) {
        const Area column = {(float)i * (width + GAP), 0, width, layout->room.height};
        const Area room = viewer->shown.observer ? inset_room(viewer, i, count) : column;
        mcam_view view = game_frame(viewer->playback.game, i)->view;
        /* Only the picture is narrowed. The camera keeps its aspect, and so does just what it would alone. */
        if (count > 1 && !viewer->comparison.whole) {
            view.aspect = fminf(view.aspect, room.width / room.height);
        }
        layout->lenses[layout->count++] = lens_make(&view, room);
    }
}

static void add_observer(Viewer *viewer, Observer *observer, Area room)
{
    Layout *layout = &viewer->layout;
    layout->observer = &layout->lenses[layout->count];
    layout->lenses[layout->count++] =
        observer_lens(observer, viewer->runtime, game_frame(viewer->playback.game, 0), room);
}

void layout_views(Viewer *viewer)
{
    Layout *layout = &viewer->layout;
    const Area window = {0, 0, viewer->window.size.x, viewer->window.size.y};
    const Area timeline = layout_timeline(viewer);
    *layout = (Layout){.room = viewer->shown.workbench ? (Area){0, 0, timeline.width, timeline.y} : window};
    layout->insets = (Area){layout->room.width, layout->room.height, 0, 0};
    if (viewer->shown.observer) {
        add_observer(viewer, &viewer->observer, layout->room);
        layout->insets = inset_room(viewer, 0, game_camera_count(viewer->playback.game));
    }
    add_cameras(viewer);
    /* From the eye itself, an arm and its feelers are seen end on. */
    if (viewer->shown.debug && !viewer->shown.observer) {
        Observer beside = observer_beside_arm(game_frame(viewer->playback.game, 0));
        layout->insets = inset_room(viewer, 0, 1);
        add_observer(viewer, &beside, layout->insets);
    }
}
