#include "viewer/panels/curve_editor.h"

#include <cglm/util.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/panels/widgets.h"

enum { STROKES = 48 };

static const float HEIGHT = 92;
static const float INSET = 12;
static const float GRAB_RADIUS = 9; /* points from a key within which the mouse takes it */

typedef struct Graph {
    Area plot;
    CurveRange range;
    GraphKey keys[CURVE_MAX_KEYS];
    uint32_t count;
} Graph;

/* False for a curve of more keys than can be edited here. */
static bool read_keys(Graph *graph, const mcam_value *curve)
{
    if (curve->type != MCAM_TABLE) {
        graph->keys[graph->count++] = (GraphKey){0, mcam_sample_curve(curve, 0)};
        return true;
    }
    for (; graph->count < curve->as.table.count && graph->count < CURVE_MAX_KEYS; graph->count++) {
        const mcam_value *pair = curve->as.table.entries[graph->count].as.table.entries;
        graph->keys[graph->count] = (GraphKey){(float)pair[0].as.number, (float)pair[1].as.number};
    }
    return graph->count == curve->as.table.count;
}

static void write_keys(const Graph *graph, CurveValue *result)
{
    for (uint32_t i = 0; i < graph->count; i++) {
        result->numbers[i][0] = mcam_number(NULL, shortest_decimal(graph->keys[i].x));
        result->numbers[i][1] = mcam_number(NULL, shortest_decimal(graph->keys[i].y));
        result->keys[i] = mcam_table(NULL, result->numbers[i], 2);
    }
    result->value = mcam_table(NULL, result->keys, graph->count);
}

/* All the keys, with room above and below to drag them into. */
static CurveRange range_of(const Graph *graph, const mcam_param_info *param)
{
    const bool over_pitch = strcmp(param->over, "pitch") == 0;
    CurveRange range = {graph->keys[0], graph->keys[graph->count - 1]};
    range.high.y = range.low.y;
    for (uint32_t i = 0; i < graph->count; i++) {
        range.low.y = fminf(range.low.y, graph->keys[i].y);
        range.high.y = fmaxf(range.high.y, graph->keys[i].y);
    }
    const float headroom = fmaxf(0.3F * (range.high.y - range.low.y), fmaxf(0.5F, 0.2F * fabsf(range.high.y)));
    range.low.y -= headroom;
    range.high.y += headroom;
    range.low.x = over_pitch ? fminf(range.low.x, -90) : fminf(range.low.x, 0);
    range.high.x =
        over_pitch ? fmaxf(range.high.x, 90) : range.high.x + fmaxf(0.15F * (range.high.x - range.low.x), 0.2F);
    return range;
}

static Spot spot_of(const Graph *graph, GraphKey key)
{
    const CurveRange range = graph->range;
    return (Spot){graph->plot.x + graph->plot.width * glm_percent(range.low.x, range.high.x, key.x),
                  graph->plot.y + graph->plot.height * glm_percent(range.high.y, range.low.y, key.y)};
}

/* The power of ten that keys snap to: about one point on a graph of this span. */
static float snap_step(float span)
{
    return powf(10, floorf(log10f(span / 100)));
}

static GraphKey key_at(const Graph *graph, Spot spot, const mcam_param_info *param)
{
    const CurveRange range = graph->range;
    const float x = glm_lerpc(range.low.x, range.high.x, (spot.x - graph->plot.x) / graph->plot.width);
    const float y = glm_lerp(range.high.y, range.low.y, (spot.y - graph->plot.y) / graph->plot.height);
    const GraphKey step = {snap_step(range.high.x - range.low.x), snap_step(range.high.y - range.low.y)};
    return (GraphKey){roundf(x / step.x) * step.x,
                      (float)fmin(fmax(roundf(y / step.y) * step.y, param->min), param->max)};
}

/* Counted from 1; 0 for none. */
static uint32_t key_under(const Graph *graph, Spot mouse)
{
    uint32_t nearest = 0;
    float least = GRAB_RADIUS;
    for (uint32_t i = 0; i < graph->count; i++) {
        const Spot spot = spot_of(graph, graph->keys[i]);
        const float distance = hypotf(spot.x - mouse.x, spot.y - mouse.y);
        if (distance < least) {
            least = distance;
            nearest = i + 1;
        }
    }
    return nearest;
}

/* A key keeps its x where it would meet or pass a neighbour. */
static bool move_key(Graph *graph, uint32_t index, GraphKey to)
{
    GraphKey *key = &graph->keys[index];
    if ((index > 0 && to.x <= key[-1].x) || (index + 1 < graph->count && to.x >= key[1].x)) {
        to.x = key->x;
    }
    const bool moves =
        shortest_decimal(to.x) != shortest_decimal(key->x) || shortest_decimal(to.y) != shortest_decimal(key->y);
    *key = to;
    return moves;
}

static bool add_key(Graph *graph, GraphKey key)
{
    uint32_t place = 0;
    while (place < graph->count && shortest_decimal(graph->keys[place].x) < shortest_decimal(key.x)) {
        place++;
    }
    if (graph->count == CURVE_MAX_KEYS ||
        (place < graph->count && shortest_decimal(graph->keys[place].x) == shortest_decimal(key.x))) {
        return false;
    }
    memmove(&graph->keys[place + 1], &graph->keys[place], (graph->count++ - place) * sizeof key);
    graph->keys[place] = key;
    return true;
}

static bool handle_mouse(CurveEditor *editor, Graph *graph, const UiCanvas *canvas, const mcam_param_info *param)
{
    const uint32_t under = key_under(graph, canvas->mouse);
    if (canvas->right_pressed && under > 0 && graph->count > 1) {
        memmove(&graph->keys[under - 1], &graph->keys[under], (graph->count-- - under) * sizeof(GraphKey));
        return true;
    }
    if (canvas->pressed) {
        *editor = (CurveEditor){under, graph->range};
        return under == 0 && canvas->double_clicked && add_key(graph, key_at(graph, canvas->mouse, param));
    }
    const bool drags = canvas->dragged && editor->held > 0 && editor->held <= graph->count;
    return drags && move_key(graph, editor->held - 1, key_at(graph, canvas->mouse, param));
}

static void draw_curve(const Graph *graph, const mcam_value *curve, float width, Colour colour)
{
    Spot spots[STROKES + 1];
    for (int i = 0; i <= STROKES; i++) {
        const float x = glm_lerp(graph->range.low.x, graph->range.high.x, (float)i / STROKES);
        spots[i] = spot_of(graph, (GraphKey){x, mcam_sample_curve(curve, x)});
    }
    ui_draw_path(spots, STROKES + 1, width, colour);
}

static void draw_graph(const Graph *graph, Area area, const mcam_param_info *param, float input, uint32_t picked)
{
    const Spot origin = spot_of(graph, (GraphKey){0, 0});
    char text[MCAM_MAX_NAME + 64] = "";
    ui_draw_box(area, 4, COLOUR_INSET);
    ui_push_clip(area);
    ui_draw_box((Area){floorf(origin.x), area.y, 1, area.height}, 0, COLOUR_BORDER);
    ui_draw_box((Area){area.x, floorf(origin.y), area.width, 1}, 0, COLOUR_BORDER);
    draw_curve(graph, param->default_value, 1, colour_faded(COLOUR_DIM, 0.6F));
    draw_curve(graph, param->value, 2, COLOUR_ACCENT);
    if (!isnan(input)) {
        const GraphKey now = {glm_clamp(input, graph->range.low.x, graph->range.high.x),
                              mcam_sample_curve(param->value, input)};
        ui_draw_box((Area){floorf(spot_of(graph, now).x), area.y, 1, area.height}, 0, colour_faded(COLOUR_GOOD, 0.6F));
        ui_draw_disc(spot_of(graph, now), 3, COLOUR_GOOD);
        snprintf(text, sizeof text, "%s %.3g: %.3g", param->over, fabsf(input) < 0.005F ? 0 : input, now.y);
    }
    for (uint32_t i = 0; i < graph->count; i++) {
        ui_draw_disc(spot_of(graph, graph->keys[i]), i + 1 == picked ? 6 : 4, COLOUR_TEXT);
    }
    if (picked > 0 && picked <= graph->count) {
        snprintf(text, sizeof text, "key %g: %g", graph->keys[picked - 1].x, graph->keys[picked - 1].y);
    }
    ui_draw_text((Spot){area.x + area.width - ui_text_size(text).x - 6, area.y + 3},
                 picked > 0 ? COLOUR_TEXT : COLOUR_GOOD, text);
    ui_pop_clip();
}

bool curve_edit(CurveEditor *editor, const mcam_param_info *param, float input, CurveValue *edited)
{
    const UiCanvas canvas = ui_canvas("curve", HEIGHT);
    const Area area = canvas.area;
    Graph graph = {.plot = {area.x + INSET, area.y + INSET / 2, fmaxf(area.width - 2 * INSET, 1), area.height - INSET}};
    const bool editable = read_keys(&graph, param->value);
    if (graph.count == 0) {
        return false;
    }
    ui_tooltip(editable ? "Drag a key. Double-click to add one, and right-click one to remove it."
                        : "This curve has too many keys to edit here.");
    graph.range = canvas.held && !canvas.pressed ? editor->range : range_of(&graph, param);
    const bool changed = editable && handle_mouse(editor, &graph, &canvas, param);
    const uint32_t hovered = canvas.hovered ? key_under(&graph, canvas.mouse) : 0;
    draw_graph(&graph, area, param, input, canvas.held ? editor->held : hovered);
    write_keys(&graph, edited);
    return changed;
}
