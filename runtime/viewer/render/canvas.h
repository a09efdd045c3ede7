/* Places on the screen and the viewer's colours. Screen lengths are points: a high-DPI display has several pixels to
 * each. The origin is the window's top left. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Spot {
    float x, y;
} Spot;

typedef struct Area {
    float x, y, width, height;
} Area;

typedef uint32_t Colour; /* 0xRRGGBBAA */

#define COLOUR_TEXT 0xEEF1F6FFU
#define COLOUR_DIM 0xA3ADBFFFU
#define COLOUR_PANEL 0x1A1F2BFFU
#define COLOUR_INSET 0x10141DFFU
#define COLOUR_BORDER 0x3A4358FFU
#define COLOUR_ACCENT 0x6CB6FFFFU
#define COLOUR_ACTIVE 0x2F6FB3FFU
#define COLOUR_GOOD 0x7FDC9AFFU
#define COLOUR_WARNING 0xFFC861FFU
#define COLOUR_ERROR 0xFF7B72FFU
#define COLOUR_GHOST 0xE59BFFFFU

/* From 0xRRGGBB. */
static inline Colour colour_opaque(uint32_t rgb)
{
    return rgb << 8U | 0xFFU;
}

/* `opacity` is 0 to 1. */
static inline Colour colour_faded(Colour colour, float opacity)
{
    return (colour & 0xFFFFFF00U) | (uint32_t)((float)(colour & 0xFFU) * opacity);
}

static inline bool area_holds(Area area, Spot spot)
{
    return spot.x >= area.x && spot.x < area.x + area.width && spot.y >= area.y && spot.y < area.y + area.height;
}
