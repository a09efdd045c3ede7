#include "viewer/panels/outline.h"

#include <stdarg.h>

#include "viewer/list.h"
#include "viewer/panels/widgets.h"

/* Points. */
static const float ROW_HEIGHT = 18;
static const float HEADING_GAP = 5;
static const float INDENT = 13;
static const float GAP = 8;

void outline_begin(Outline *outline, const Plotted *plotted)
{
    const float room = ui_height_left();
    ui_begin_scroll("rows", 0);
    outline->plotted = plotted;
    outline->canvas = ui_canvas("rows", outline->height);
    outline->visible = (Area){outline->canvas.area.x, outline->canvas.area.y + ui_scrolled(), 0, room};
    outline->row = (Area){.y = outline->canvas.area.y};
    outline->clicked = (WhyPath){0};
    outline->tip[0] = '\0';
}

void outline_end(Outline *outline)
{
    outline->height = outline->row.y + outline->row.height - outline->canvas.area.y;
    ui_tooltip(outline->tip);
    ui_end_scroll(false);
}

void outline_free(Outline *outline)
{
    arrfree(outline->flipped);
}

static bool is_visible(const Outline *outline)
{
    return outline->row.y + ROW_HEIGHT > outline->visible.y &&
           outline->row.y < outline->visible.y + outline->visible.height;
}

static bool is_under_mouse(const Outline *outline, Area area)
{
    return outline->canvas.hovered && area_holds(area, outline->canvas.mouse);
}

static void take_left(Area *row, float width)
{
    width = glm_clamp(width, 0, row->width);
    row->x += width;
    row->width -= width;
}

void outline_row(Outline *outline, int indent)
{
    const Area whole = outline->canvas.area;
    outline->row = (Area){whole.x, outline->row.y + outline->row.height, whole.width, ROW_HEIGHT};
    outline->is_hovered = is_under_mouse(outline, outline->row);
    if (outline->is_hovered) {
        ui_draw_box(outline->row, 3, colour_faded(COLOUR_BORDER, 0.5F));
    }
    take_left(&outline->row, (float)indent * INDENT);
}

/* Gives the width that it took. */
static float put_text(const Outline *outline, float room, bool at_right, Colour colour, const char *text)
{
    const Area row = outline->row;
    if (!is_visible(outline)) {
        return 0;
    }
    const FittedText fitted = text_fitted(text, room);
    const float width = ui_text_size(fitted.text).x;
    ui_draw_text((Spot){at_right ? row.x + row.width - width : row.x, row.y + 1}, colour, fitted.text);
    return width + GAP;
}

void outline_left(Outline *outline, Colour colour, const char *text)
{
    take_left(&outline->row, put_text(outline, outline->row.width, false, colour, text));
}

void outline_at(Outline *outline, float column, Colour colour, const char *text)
{
    take_left(&outline->row, outline->canvas.area.x + column - outline->row.x);
    outline_left(outline, colour, text);
}

/* It leaves a third of the row for a name. */
void outline_right(Outline *outline, Colour colour, const char *text)
{
    outline->row.width =
        fmaxf(outline->row.width - put_text(outline, outline->row.width * 2 / 3, true, colour, text), 0);
}

void outline_tip(Outline *outline, const char *format, ...)
{
    if (outline->is_hovered && !outline->tip[0]) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(outline->tip, sizeof outline->tip, format, arguments);
        va_end(arguments);
    }
}

bool outline_fold(Outline *outline, const WhyPath *path, bool starts_open)
{
    const uint64_t digest = path_digest(path);
    size_t place = 0;
    while (place < arrlenu(outline->flipped) && outline->flipped[place] != digest) {
        place++;
    }
    const bool is_flipped = place < arrlenu(outline->flipped);
    if (outline->canvas.pressed && is_under_mouse(outline, outline->row)) {
        if (is_flipped) {
            arrdelswap(outline->flipped, place);
        } else {
            arrput(outline->flipped, digest);
        }
    }
    const Spot middle = {outline->row.x + 5, outline->row.y + ROW_HEIGHT / 2};
    if (starts_open != is_flipped) {
        ui_draw_triangle((Spot){middle.x - 4, middle.y - 2}, (Spot){middle.x + 4, middle.y - 2},
                         (Spot){middle.x, middle.y + 4}, COLOUR_DIM);
    } else {
        ui_draw_triangle((Spot){middle.x - 2, middle.y - 4}, (Spot){middle.x + 4, middle.y},
                         (Spot){middle.x - 2, middle.y + 4}, COLOUR_DIM);
    }
    take_left(&outline->row, INDENT);
    return starts_open != is_flipped;
}

bool outline_heading(Outline *outline, const char *text, bool is_empty)
{
    const WhyPath path = path_step(&(WhyPath){0}, text, 0);
    outline->row.y += HEADING_GAP;
    outline_row(outline, 0);
    ui_draw_box((Area){outline->row.x, outline->row.y - 2, outline->row.width, 1}, 0, COLOUR_BORDER);
    const bool is_open = outline_fold(outline, &path, true);
    outline_left(outline, COLOUR_ACCENT, text);
    outline_right(outline, COLOUR_DIM, is_empty ? "none" : "");
    return is_open && !is_empty;
}

/* Numbers have a least width, so that one which changes stays under the mouse. */
static void put_number(Outline *outline, const WhyPath *path, const char *text)
{
    const float width = fminf(fmaxf(ui_text_size(text).x, 44) + GAP, outline->row.width);
    outline->row.width -= width;
    const Area area = {outline->row.x + outline->row.width, outline->row.y, width, ROW_HEIGHT};
    const bool is_plotted = plotted_find(outline->plotted, path) >= 0;
    const bool is_hovered = is_under_mouse(outline, area);
    if (is_plotted || is_hovered) {
        ui_draw_box((Area){area.x + 2, area.y + 1, area.width - 2, area.height - 2}, 3,
                    is_plotted ? COLOUR_ACTIVE : COLOUR_BORDER);
    }
    ui_draw_text((Spot){area.x + width - 3 - ui_text_size(text).x, area.y + 1}, COLOUR_TEXT, text);
    if (is_hovered) {
        outline_tip(outline, "%s\nClick to %s.", path->text, is_plotted ? "remove its plot" : "plot it");
        outline->clicked = outline->canvas.pressed ? *path : outline->clicked;
    }
}

void outline_value(Outline *outline, const WhyPath *path, const mcam_value *value)
{
    static const char *const AXES[] = {"x", "y", "z"};
    if (!value || !is_visible(outline)) {
        return;
    }
    if (value->type == MCAM_VECTOR) {
        for (size_t axis = COUNT_OF(AXES); axis-- > 0;) {
            const WhyPath part = path_step(path, AXES[axis], 0);
            put_number(outline, &part, number_text(vec3_from_public(value->as.vector).raw[axis]).text);
        }
    } else if (value->type == MCAM_NUMBER || value->type == MCAM_BOOLEAN) {
        put_number(outline, path, value_text(value).text);
    } else {
        outline_right(outline, COLOUR_DIM, value_text(value).text);
    }
}

static bool is_listed(const char *key, const char *const *keys)
{
    for (; key && keys && *keys; keys++) {
        if (strcmp(key, *keys) == 0) {
            return true;
        }
    }
    return false;
}

void outline_entries(Outline *outline, const WhyPath *path, const mcam_value *table, int indent,
                     const char *const *skipped)
{
    for (uint32_t i = 0; table && table->type == MCAM_TABLE && i < table->as.table.count; i++) {
        const mcam_value *entry = &table->as.table.entries[i];
        if (is_listed(entry->key, skipped)) {
            continue;
        }
        const bool folds = entry->type == MCAM_TABLE && entry->as.table.count > 0;
        outline_row(outline, indent + !folds);
        if (!folds && !is_visible(outline)) {
            continue;
        }
        const WhyPath own = path_to_entry(path, table, i);
        char label[LABEL_SIZE];
        path_label(path, table, i, label);
        const bool is_open = folds && outline_fold(outline, &own, false);
        outline_value(outline, &own, entry);
        outline_left(outline, COLOUR_DIM, label);
        if (entry->type == MCAM_STRING) {
            outline_tip(outline, "%s = %s", label, entry->as.string);
        }
        if (is_open) {
            outline_entries(outline, &own, entry, indent + 1, NULL);
        }
    }
}
