/* Dear ImGui for C: the few widgets that the panels use. Every string is shown as it is, except a `format` and a
 * `label`, in which "##" starts a hidden part that makes the widget's id unique. */
#pragma once

#include "core/message.h"
#include "viewer/render/canvas.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Points from one row of widgets to the next. */
#define UI_ROW 30.0F

struct SDL_Window;
union SDL_Event;

/* `density` is pixels to a point. */
void ui_open(struct SDL_Window *window, void *gl_context, float density);
void ui_close(void);
void ui_handle(const union SDL_Event *event);

/* The mouse, as widgets are to see it in one frame. */
typedef struct UiPointer {
    bool present;
    Spot spot;
    bool left, right;
} UiPointer;

void ui_begin_frame(Spot size, float density, UiPointer pointer);
void ui_end_frame(bool draw);
bool ui_wants_mouse(void);
bool ui_wants_keys(void);

/* The mouse is down on a widget. */
bool ui_is_dragging(void);

/* A fixed panel. Widgets go between these two. */
void ui_begin_panel(const char *label, Area area);
void ui_end_panel(void);

/* A part of a panel that scrolls by itself, over the height that is left less `reserve`. */
void ui_begin_scroll(const char *label, float reserve);

/* With `follow`, it keeps to its last line unless the user has scrolled up. */
void ui_end_scroll(bool follow);

/* Points by which the open part has been scrolled. */
float ui_scrolled(void);

void ui_push_id(const char *id);
void ui_pop_id(void);
void ui_same_line(void);

/* Stays on the line if a button with this label fits there. */
void ui_same_line_if_fits(const char *label);

/* Goes on with the line, this far from the panel's left. */
void ui_column(float x);

/* Goes on with the line, so that this text will end at the panel's right. */
void ui_right(const char *text);
void ui_separator(void);
void ui_heading(const char *text);

/* A heading that a click opens and closes. It starts closed. True while it is open. */
bool ui_fold(const char *label);

/* The width of the next widget; negative leaves that much free. */
void ui_width(float width);
float ui_width_left(void);
float ui_height_left(void);
void ui_begin_disabled(bool disabled);
void ui_end_disabled(void);

/* Text wraps at the panel's edge. A caption does not, and lines up with the widgets beside it. */
void ui_text(Colour colour, const char *format, ...) PRINTF_LIKE(2);
void ui_caption(Colour colour, const char *format, ...) PRINTF_LIKE(2);

/* A caption that is cut off at a width. */
void ui_label(Colour colour, const char *text, float width);
void ui_code(Colour colour, const char *text);

/* For the last widget. Empty text shows nothing. */
void ui_tooltip(const char *text);

/* These are true when the user acted. A `width` of 0 fits the label. */
bool ui_button(const char *label, float width, bool active);
bool ui_named_button(const char *text);
bool ui_checkbox(const char *label, bool *value);
bool ui_slider(const char *label, float *value, float low, float high);
bool ui_drag(const char *label, float *values, int count, float low, float high);
bool ui_text_field(const char *label, const char *hint, char *text, unsigned size);
bool ui_option(const char *text, bool selected);

/* Options go between these two, when the first is true. */
bool ui_begin_choice(const char *label, const char *shown);
void ui_end_choice(void);

void ui_bar(float fraction, Colour colour, const char *text);

/* A space in a panel to draw in, and what the mouse does there. */
typedef struct UiCanvas {
    Area area;
    Spot mouse;
    bool hovered;
    bool pressed, held; /* the left button, having gone down here */
    bool dragged;       /* held, and moved since */
    bool double_clicked;
    bool right_pressed, right_dragged;
    float wheel; /* notches away from the user */
} UiCanvas;

UiCanvas ui_canvas(const char *label, float height);

/* Drawing goes to the open panel, or else over the picture and under the panels. */
void ui_push_clip(Area area);
void ui_pop_clip(void);
void ui_draw_line(Spot from, Spot to, float width, Colour colour);
void ui_draw_path(const Spot *spots, int count, float width, Colour colour);
void ui_draw_frame(Area area, float width, Colour colour);
void ui_draw_box(Area area, float rounding, Colour colour);
void ui_draw_disc(Spot centre, float radius, Colour colour);
void ui_draw_ring(Spot centre, float radius, float width, Colour colour);
void ui_draw_triangle(Spot a, Spot b, Spot c, Colour colour);
void ui_draw_text(Spot corner, Colour colour, const char *text);
Spot ui_text_size(const char *text);

/* Text that wraps at `width`, in the code font if `code`. */
void ui_draw_paragraph(Spot corner, float width, bool code, Colour colour, const char *text);
Spot ui_paragraph_size(float width, bool code, const char *text);

#ifdef __cplusplus
}
#endif
