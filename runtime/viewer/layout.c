#include "viewer/layout.h"

/* Points. With these a 1280 by 720 window leaves a picture of its own shape. */
static const float PANEL_WIDTH = 368;
static const float TIMELINE_HEIGHT = 207;
static const float GAP = 2;
static const float INSET_MARGIN = 10;
static const float INSET_SHARE = 0.32F;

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

/* Where a camera's picture goes. */
static Area camera_room(const Viewer *viewer, uint32_t index, uint32_t count)
{
    const Area room = viewer->layout.room;
    if (viewer->shown.observer) {
        const Area most = {0, 0, room.width * INSET_SHARE, room.height * INSET_SHARE};
        const Area inset = area_fitted(most, viewer->aspect);
        return (Area){floorf(room.width - INSET_MARGIN + GAP - (float)(count - index) * (inset.width + GAP)),
                      floorf(room.height - INSET_MARGIN - inset.height), inset.width, inset.height};
    }
    const float width = floorf((room.width - GAP * (float)(count - 1)) / (float)count);
    return (Area){(float)index * (width + GAP), 0, width, room.height};
}

void layout_views(Viewer *viewer)
{
    Layout *layout = &viewer->layout;
    const Game *game = viewer->playback.game;
    const Area window = {0, 0, viewer->window.size.x, viewer->window.size.y};
    const Area timeline = layout_timeline(viewer);
    layout->room = viewer->shown.workbench ? (Area){0, 0, timeline.width, timeline.y} : window;
    layout->count = 0;
    if (viewer->shown.observer) {
        layout->lenses[layout->count++] =
            observer_lens(&viewer->observer, viewer->runtime, game_frame(game, 0), layout->room);
    }
    layout->first_camera = layout->count;
    const uint32_t cameras = game_camera_count(game);
    for (uint32_t i = 0; i < cameras; i++) {
        const Area room = camera_room(viewer, i, cameras);
        mcam_view view = game_frame(game, i)->view;
        /* Only the picture is narrowed. The camera keeps its aspect, and so does just what it would alone. */
        if (cameras > 1 && !viewer->comparison.whole) {
            view.aspect = fminf(view.aspect, room.width / room.height);
        }
        layout->lenses[layout->count++] = lens_make(&view, room);
    }
}
