#include "viewer/panels/chain.h"

#include "core/value.h"
#include "viewer/panels/gizmo.h"
#include "viewer/panels/widgets.h"

#define COLOUR_CHAIN 0xFF9E4DFFU

enum { MAX_LINKS = 256 };

/* Points. */
static const float SAME_SPOT = 10;
static const float ROW_HEIGHT = 17;
static const float MARGIN = 10;
static const float NAME_COLUMN = 30;
static const float PLACE_COLUMN = 116;
static const float CODE_COLUMN = 268;

typedef struct ChainLink {
    const mcam_value *pose;
    vec3s eye;
    bool is_seen;
    Spot spot;
    uint32_t dot; /* the first link at the same spot, which draws it for all */
} ChainLink;

bool pose_starts_mode(const mcam_value *pose)
{
    const char *stage = value_string(pose, "stage", "");
    return strcmp(stage, "start") == 0 || strcmp(stage, "held") == 0;
}

static vec3s vector_of(const mcam_value *pose, const char *key)
{
    return vec3_from_public(mcam_field(pose, key)->as.vector);
}

static void place_links(ChainLink *links, const mcam_value *poses, uint32_t count, const Viewport *viewport)
{
    for (uint32_t i = 0; i < count; i++) {
        ChainLink *link = &links[i];
        *link = (ChainLink){.pose = &poses[i], .eye = vector_of(&poses[i], "eye"), .dot = i};
        link->is_seen = viewport_project(viewport, link->eye, &link->spot) && area_holds(viewport->area, link->spot);
        for (uint32_t j = 0; link->is_seen && link->dot == i && j < i; j++) {
            const float gap = hypotf(links[j].spot.x - link->spot.x, links[j].spot.y - link->spot.y);
            link->dot = links[j].is_seen && links[j].dot == j && gap < SAME_SPOT ? j : i;
        }
    }
}

static void draw_segment(const Viewport *viewport, vec3s from, vec3s to, float width, Colour colour)
{
    gizmo_stroke(viewport, from, to, width + 2, colour_faded(COLOUR_INSET, 0.6F));
    gizmo_stroke(viewport, from, to, width, colour);
}

/* Every mode's last pose leads to the blend. */
static void draw_segments(const ChainLink *links, uint32_t count, uint32_t pointed, const Viewport *viewport)
{
    uint32_t blend = 0;
    while (blend + 1 < count && strcmp(value_string(links[blend].pose, "stage", ""), "blend") != 0) {
        blend++;
    }
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t to = pose_starts_mode(links[i].pose) ? blend : i;
        const bool is_pointed = to + 1 == pointed;
        draw_segment(viewport, links[i - 1].eye, links[to].eye, is_pointed ? 4 : 2,
                     is_pointed ? COLOUR_TEXT : COLOUR_CHAIN);
    }
}

/* Such as "1-3, 7". */
static FittedText numbers_at(const ChainLink *links, uint32_t count, uint32_t dot)
{
    FittedText numbers = {""};
    for (uint32_t i = dot; i < count; i++) {
        const bool follows = i > dot && links[i - 1].dot == dot;
        const bool goes_on = i + 1 < count && links[i + 1].dot == dot;
        const size_t used = strlen(numbers.text);
        if (links[i].dot == dot && !(follows && goes_on)) {
            snprintf(numbers.text + used, sizeof numbers.text - used, "%s%u", follows ? "-" : (used > 0 ? ", " : ""),
                     i + 1);
        }
    }
    return numbers;
}

static bool areas_meet(Area a, Area b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* A label stands above its dot, and rises until it is clear of those before it. */
static void draw_dots(const ChainLink *links, uint32_t count, uint32_t pointed)
{
    Area labels[MAX_LINKS];
    uint32_t label_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!links[i].is_seen || links[i].dot != i) {
            continue;
        }
        const Spot spot = links[i].spot;
        const Colour colour = pointed > 0 && links[pointed - 1].dot == i ? COLOUR_TEXT : COLOUR_CHAIN;
        const FittedText numbers = numbers_at(links, count, i);
        const float width = ui_text_size(numbers.text).x + 8;
        Area label = {floorf(spot.x - width / 2), floorf(spot.y - 14 - ROW_HEIGHT), width, ROW_HEIGHT};
        for (uint32_t j = 0; j < label_count; j++) {
            if (areas_meet(label, labels[j])) {
                label.y = labels[j].y - ROW_HEIGHT - 2;
                j = UINT32_MAX; /* to start again */
            }
        }
        labels[label_count++] = label;
        ui_draw_line(spot, (Spot){spot.x, label.y + ROW_HEIGHT}, 1, colour);
        ui_draw_disc(spot, 6, COLOUR_INSET);
        ui_draw_disc(spot, 4.5F, colour);
    }
    label_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (links[i].is_seen && links[i].dot == i) {
            const Area label = labels[label_count++];
            ui_draw_box(label, 4, pointed > 0 && links[pointed - 1].dot == i ? COLOUR_TEXT : COLOUR_CHAIN);
            ui_draw_text((Spot){label.x + 4, label.y + 1}, COLOUR_INSET, numbers_at(links, count, i).text);
        }
    }
}

static void put_column(Area row, float from, float to, Colour colour, const char *text)
{
    const float room = fminf(to, row.width) - from - 6;
    if (room > 20) {
        ui_draw_text((Spot){row.x + from, row.y + 1}, colour, text_fitted(text, room).text);
    }
}

/* It keeps to the lower part of the room, below the subject, and shows the poses about the one that is pointed at. */
static void draw_list_of(const ChainLink *links, uint32_t count, uint32_t pointed, Area room)
{
    const uint32_t rows = SDL_min(count, (uint32_t)(room.height * 0.4F / ROW_HEIGHT));
    const uint32_t first = pointed > 0 ? SDL_min(pointed - 1, count - rows) : count - rows;
    const float height = (float)rows * ROW_HEIGHT;
    Area row = {room.x + MARGIN, room.y + room.height - MARGIN - height - 4, room.width - 2 * MARGIN, ROW_HEIGHT};
    ui_draw_box((Area){row.x, row.y - 4, row.width, height + 8}, 6, colour_faded(COLOUR_PANEL, 0.82F));
    for (uint32_t i = first; i < first + rows; i++) {
        const mcam_value *pose = links[i].pose;
        if (i + 1 == pointed) {
            ui_draw_box(row, 3, COLOUR_ACTIVE);
        } else if (i > first && pose_starts_mode(pose)) {
            ui_draw_box((Area){row.x + 6, row.y, row.width - 12, 1}, 0, COLOUR_DIM);
        }
        put_column(row, 6, NAME_COLUMN + 6, COLOUR_CHAIN, number_text(i + 1).text);
        put_column(row, NAME_COLUMN, PLACE_COLUMN, COLOUR_TEXT, value_string(pose, "stage", ""));
        put_column(row, PLACE_COLUMN, CODE_COLUMN, COLOUR_DIM, place_text(pose).text);
        put_column(row, CODE_COLUMN, row.width, COLOUR_TEXT, value_string(pose, "code", ""));
        row.y += ROW_HEIGHT;
    }
}

void chain_draw(const mcam_value *why, uint32_t pointed, const Viewport *viewport, Area room)
{
    const mcam_value *poses = mcam_field(why, "poses");
    if (!poses) {
        return;
    }
    ChainLink links[MAX_LINKS];
    const uint32_t count = SDL_min(poses->as.table.count, MAX_LINKS);
    pointed = pointed <= count ? pointed : 0;
    place_links(links, poses->as.table.entries, count, viewport);
    draw_segments(links, count, pointed, viewport);
    if (pointed > 0) {
        const ChainLink *link = &links[pointed - 1];
        gizmo_arrow(viewport, link->eye, vec3_along(link->eye, vector_of(link->pose, "forward"), 1), COLOUR_TEXT);
    }
    draw_list_of(links, count, pointed, room);
    draw_dots(links, count, pointed);
}
