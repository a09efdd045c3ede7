#include "viewer/panels/ui.h"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <cstdio>
#include <imgui.h>
#include <imgui_internal.h>
#include <initializer_list>

/* ImGui 1.89.3 renamed this header. */
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace
{

constexpr float FONT_SIZE = 15;

ImU32 packed(Colour colour)
{
    return SDL_Swap32(colour);
}

ImVec4 unpacked(Colour colour)
{
    return ImGui::ColorConvertU32ToFloat4(packed(colour));
}

ImVec2 vector(Spot spot)
{
    return {spot.x, spot.y};
}

ImFont *font(bool code)
{
    return ImGui::GetIO().Fonts->Fonts[code ? 1 : 0];
}

ImDrawList *draw_list()
{
    return ImGui::GetCurrentWindowRead()->IsFallbackWindow ? ImGui::GetBackgroundDrawList()
                                                           : ImGui::GetWindowDrawList();
}

/* DejaVu from fonts/ beside the program, or else from the system. Null when there is none. */
void *load_font(const char *file, size_t *length)
{
    char path[4096];
    char *home = SDL_GetBasePath();
    SDL_snprintf(path, sizeof path, "%sfonts/%s", home != nullptr ? home : "", file);
    SDL_free(home);
    void *bytes = SDL_LoadFile(path, length);
    for (const char *folder : {"truetype/dejavu", "dejavu", "TTF", "dejavu-sans-fonts", "dejavu-sans-mono-fonts"}) {
        SDL_snprintf(path, sizeof path, "/usr/share/fonts/%s/%s", folder, file);
        bytes = bytes != nullptr ? bytes : SDL_LoadFile(path, length);
    }
    return bytes;
}

/* DejaVu for its accents and its looks, or else the font inside ImGui. */
void add_font(const char *file, float size)
{
    static const ImWchar LETTERS[] = {0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x203A, 0};
    ImFontConfig config;
    config.SizePixels = size;
    config.OversampleH = 2;
    size_t length = 0;
    void *bytes = load_font(file, &length);
    if (bytes != nullptr) {
        void *owned = memcpy(IM_ALLOC(length), bytes, length);
        ImGui::GetIO().Fonts->AddFontFromMemoryTTF(owned, static_cast<int>(length), size, &config, LETTERS);
    } else {
        ImGui::GetIO().Fonts->AddFontDefault(&config);
    }
    SDL_free(bytes);
}

void set_style()
{
    static const struct {
        ImGuiCol part;
        Colour colour;
    } COLOURS[] = {
        {ImGuiCol_Text, COLOUR_TEXT},
        {ImGuiCol_TextDisabled, COLOUR_DIM},
        {ImGuiCol_WindowBg, COLOUR_PANEL},
        {ImGuiCol_PopupBg, 0x252C3DFF},
        {ImGuiCol_Border, COLOUR_BORDER},
        {ImGuiCol_Separator, COLOUR_BORDER},
        {ImGuiCol_FrameBg, 0x2A3245FF},
        {ImGuiCol_FrameBgHovered, 0x343E56FF},
        {ImGuiCol_FrameBgActive, 0x3B4763FF},
        {ImGuiCol_Button, 0x323C53FF},
        {ImGuiCol_ButtonHovered, 0x435170FF},
        {ImGuiCol_ButtonActive, COLOUR_ACTIVE},
        {ImGuiCol_Header, COLOUR_ACTIVE},
        {ImGuiCol_HeaderHovered, 0x435170FF},
        {ImGuiCol_SliderGrab, 0x3F82C9FF},
        {ImGuiCol_SliderGrabActive, COLOUR_ACCENT},
        {ImGuiCol_CheckMark, COLOUR_ACCENT},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, COLOUR_BORDER},
    };
    ImGuiStyle &style = ImGui::GetStyle();
    for (const auto &entry : COLOURS) {
        style.Colors[entry.part] = unpacked(entry.colour);
    }
    style.WindowPadding = {10, 10};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 6};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 10;
}

/* Overrides the SDL back end, which knows nothing of the viewer's scaling or of a captured mouse. */
void set_pointer(ImGuiIO &io, UiPointer pointer)
{
    const ImVec2 position = pointer.present ? vector(pointer.spot) : ImVec2(-FLT_MAX, -FLT_MAX);
#if IMGUI_VERSION_NUM >= 18700
    /* Input is a queue from 1.87 on. It is drained in every frame, so that these last events win. */
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(position.x, position.y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, pointer.left);
    io.AddMouseButtonEvent(ImGuiMouseButton_Right, pointer.right);
#else
    io.MousePos = position;
    io.MouseDown[ImGuiMouseButton_Left] = pointer.left;
    io.MouseDown[ImGuiMouseButton_Right] = pointer.right;
#endif
}

/* While SDL's text input is on, as it is from the start, an input method takes letter keys to compose with. */
void set_text_input(bool wanted)
{
    if (wanted == (SDL_IsTextInputActive() == SDL_TRUE)) {
        return;
    }
    if (wanted) {
        SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
    }
}

} // namespace

void ui_open(SDL_Window *window, void *gl_context, float density)
{
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.FontGlobalScale = 1 / density;
    add_font("DejaVuSans.ttf", FONT_SIZE * density);
    add_font("DejaVuSansMono.ttf", (FONT_SIZE - 1) * density);
    set_style();
    ImGui_ImplSDL2_InitForOpenGL(window, gl_context);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    set_text_input(false);
}

void ui_close()
{
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void ui_handle(const SDL_Event *event)
{
    ImGui_ImplSDL2_ProcessEvent(event);
}

void ui_begin_frame(Spot size, float density, UiPointer pointer)
{
    ImGuiIO &io = ImGui::GetIO();
    io.ConfigFlags = pointer.present ? 0 : ImGuiConfigFlags_NoMouseCursorChange;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    /* A double click spans two frames or more, and ImGui allows it 0.3 s, which slow frames must not use up. */
    io.DeltaTime = ImMin(io.DeltaTime, 0.05F);
    set_pointer(io, pointer);
    io.DisplaySize = vector(size);
    io.DisplayFramebufferScale = {density, density};
    ImGui::NewFrame();
}

void ui_end_frame(bool draw)
{
    ImGui::Render();
    /* WantTextInput comes a frame late, which would lose the first letter typed after a click. */
    set_text_input(ImGui::GetCurrentContext()->WantTextInputNextFrame == 1);
    if (draw) {
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    }
}

bool ui_wants_mouse()
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_wants_keys()
{
    return ImGui::GetIO().WantTextInput;
}

bool ui_is_dragging()
{
    return ImGui::IsAnyItemActive() && ImGui::IsAnyMouseDown();
}

void ui_begin_panel(const char *label, Area area)
{
    ImGui::SetNextWindowPos({area.x, area.y});
    ImGui::SetNextWindowSize({area.width, area.height});
    ImGui::Begin(label, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
}

void ui_end_panel()
{
    ImGui::End();
}

void ui_begin_scroll(const char *label, float reserve)
{
    ImGui::BeginChild(label, {0, -reserve});
}

void ui_end_scroll(bool follow)
{
    if (follow && ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) {
        ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
}

float ui_scrolled()
{
    return ImGui::GetScrollY();
}

void ui_push_id(const char *id)
{
    ImGui::PushID(id);
}

void ui_pop_id()
{
    ImGui::PopID();
}

void ui_same_line()
{
    ImGui::SameLine();
}

void ui_same_line_if_fits(const char *label)
{
    ImGui::SameLine();
    if (ui_width_left() < ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x) {
        ImGui::NewLine();
    }
}

void ui_column(float x)
{
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImMax(x, ImGui::GetCursorPosX()));
}

void ui_right(const char *text)
{
    ui_column(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(text).x);
}

void ui_separator()
{
    ImGui::Separator();
}

void ui_heading(const char *text)
{
    ImGui::Spacing();
    ImGui::TextColored(unpacked(COLOUR_ACCENT), "%s", text);
    ImGui::Separator();
}

bool ui_fold(const char *label)
{
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_FrameBg));
    const bool open = ImGui::CollapsingHeader(label);
    ImGui::PopStyleColor();
    return open;
}

void ui_width(float width)
{
    ImGui::SetNextItemWidth(width);
}

float ui_width_left()
{
    return ImGui::GetContentRegionAvail().x;
}

float ui_height_left()
{
    return ImGui::GetContentRegionAvail().y;
}

void ui_begin_disabled(bool disabled)
{
    ImGui::BeginDisabled(disabled);
}

void ui_end_disabled()
{
    ImGui::EndDisabled();
}

void ui_text(Colour colour, const char *format, ...) // NOLINT(cert-dcl50-cpp): C calls it
{
    va_list arguments;
    va_start(arguments, format);
    ImGui::PushTextWrapPos();
    ImGui::TextColoredV(unpacked(colour), format, arguments);
    ImGui::PopTextWrapPos();
    va_end(arguments);
}

void ui_caption(Colour colour, const char *format, ...) // NOLINT(cert-dcl50-cpp): C calls it
{
    va_list arguments;
    va_start(arguments, format);
    ImGui::AlignTextToFramePadding();
    ImGui::TextColoredV(unpacked(colour), format, arguments);
    va_end(arguments);
}

void ui_label(Colour colour, const char *text, float width)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Area area = {corner.x, corner.y, width, ImGui::GetFrameHeight()};
    ImGui::Dummy({area.width, area.height});
    ui_push_clip(area);
    ui_draw_text({corner.x, corner.y + ImGui::GetStyle().FramePadding.y}, colour, text);
    ui_pop_clip();
}

void ui_code(Colour colour, const char *text)
{
    ImGui::PushFont(font(true));
    ui_text(colour, "%s", text);
    ImGui::PopFont();
}

void ui_tooltip(const char *text)
{
    if (text[0] != '\0' && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(24 * FONT_SIZE);
        ImGui::TextUnformatted(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool ui_button(const char *label, float width, bool active)
{
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(active ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor();
    return pressed;
}

bool ui_named_button(const char *text)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::PushID(text);
    const bool pressed = ImGui::Button("##named", {ui_text_size(text).x + 2 * padding.x, 0});
    ImGui::PopID();
    ui_draw_text({corner.x + padding.x, corner.y + padding.y}, colour_faded(COLOUR_TEXT, ImGui::GetStyle().Alpha),
                 text);
    return pressed;
}

bool ui_checkbox(const char *label, bool *value)
{
    return ImGui::Checkbox(label, value);
}

bool ui_slider(const char *label, float *value, float low, float high)
{
    return ImGui::SliderFloat(label, value, low, high, "%.4g", ImGuiSliderFlags_AlwaysClamp);
}

bool ui_drag(const char *label, float *values, int count, float low, float high)
{
    const float speed = ImMax(0.01F, ImFabs(values[0]) / 200);
    return ImGui::DragScalarN(label, ImGuiDataType_Float, values, count, speed, &low, &high, "%.4g",
                              ImGuiSliderFlags_AlwaysClamp);
}

bool ui_text_field(const char *label, const char *hint, char *text, unsigned size)
{
    return ImGui::InputTextWithHint(label, hint, text, size, ImGuiInputTextFlags_EnterReturnsTrue);
}

bool ui_option(const char *text, bool selected)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(text);
    const bool chosen = ImGui::Selectable("##option", selected);
    ImGui::PopID();
    ui_draw_text({corner.x, corner.y}, COLOUR_TEXT, text);
    return chosen;
}

bool ui_begin_choice(const char *label, const char *shown)
{
    return ImGui::BeginCombo(label, shown, ImGuiComboFlags_HeightLarge);
}

void ui_end_choice()
{
    ImGui::EndCombo();
}

void ui_bar(float fraction, Colour colour, const char *text)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, packed(colour));
    ImGui::ProgressBar(fraction, {-1, 0}, "");
    ImGui::PopStyleColor();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ui_draw_text({corner.x + padding.x, corner.y + padding.y}, COLOUR_TEXT, text);
}

UiCanvas ui_canvas(const char *label, float height)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    UiCanvas canvas = {};
    canvas.area = {corner.x, corner.y, ImMax(ui_width_left(), 1.0F), ImMax(height, 1.0F)};
    ImGui::InvisibleButton(label, {canvas.area.width, canvas.area.height},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    canvas.mouse = {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
    canvas.hovered = ImGui::IsItemHovered();
    canvas.pressed = ImGui::IsItemClicked(ImGuiMouseButton_Left);
    canvas.held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    canvas.dragged = canvas.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
    canvas.double_clicked = canvas.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    canvas.right_pressed = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    canvas.right_dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Right, 2);
    canvas.wheel = canvas.hovered ? ImGui::GetIO().MouseWheel : 0;
    return canvas;
}

void ui_push_clip(Area area)
{
    draw_list()->PushClipRect({area.x, area.y}, {area.x + area.width, area.y + area.height}, true);
}

void ui_pop_clip()
{
    draw_list()->PopClipRect();
}

void ui_draw_line(Spot from, Spot to, float width, Colour colour)
{
    draw_list()->AddLine(vector(from), vector(to), packed(colour), width);
}

void ui_draw_path(const Spot *spots, int count, float width, Colour colour)
{
    for (int i = 0; i < count; i++) {
        draw_list()->PathLineTo(vector(spots[i]));
    }
    draw_list()->PathStroke(packed(colour), ImDrawFlags_None, width);
}

void ui_draw_frame(Area area, float width, Colour colour)
{
    draw_list()->AddRect({area.x, area.y}, {area.x + area.width, area.y + area.height}, packed(colour), 0,
                         ImDrawFlags_None, width);
}

void ui_draw_box(Area area, float rounding, Colour colour)
{
    draw_list()->AddRectFilled({area.x, area.y}, {area.x + area.width, area.y + area.height}, packed(colour), rounding);
}

void ui_draw_disc(Spot centre, float radius, Colour colour)
{
    draw_list()->AddCircleFilled(vector(centre), radius, packed(colour));
}

void ui_draw_ring(Spot centre, float radius, float width, Colour colour)
{
    draw_list()->AddCircle(vector(centre), radius, packed(colour), 0, width);
}

void ui_draw_triangle(Spot a, Spot b, Spot c, Colour colour)
{
    draw_list()->AddTriangleFilled(vector(a), vector(b), vector(c), packed(colour));
}

void ui_draw_text(Spot corner, Colour colour, const char *text)
{
    ui_draw_paragraph(corner, 0, false, colour, text);
}

Spot ui_text_size(const char *text)
{
    return ui_paragraph_size(0, false, text);
}

void ui_draw_paragraph(Spot corner, float width, bool code, Colour colour, const char *text)
{
    const float size = font(code)->FontSize * ImGui::GetIO().FontGlobalScale;
    draw_list()->AddText(font(code), size, vector(corner), packed(colour), text, nullptr, width);
}

Spot ui_paragraph_size(float width, bool code, const char *text)
{
    const float size = font(code)->FontSize * ImGui::GetIO().FontGlobalScale;
    const ImVec2 measured = font(code)->CalcTextSizeA(size, FLT_MAX, width, text);
    return {ImCeil(measured.x), measured.y};
}
