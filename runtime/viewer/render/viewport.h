/* A view placed in a part of the window: what the renderer draws through, and where a point falls on screen. */
#pragma once

#include "mooncam/camera.h"
#include "sim/game/fades.h"
#include "viewer/render/space.h"

/* Metres from the near plane to the far one. The haze hides everything well before this. */
#define VIEW_DEPTH 1500.0F

/* The stock channels, as docs/sequences.md defines them. Zero draws nothing. */
typedef struct ViewChannels {
    float fade_to_black, letterbox; /* 0 to 1 */
    float focus;                    /* metres */
    float aperture;                 /* millimetres */
} ViewChannels;

typedef struct Viewport {
    mcam_view view;
    Area area;
    mat4s to_clip;  /* from world space */
    vec4s sides[6]; /* of what it sees, as planes that face inward */
    bool cuts_away; /* static geometry is drawn only on the inner side of either clip plane */
    vec4s clip_planes[2];
    Fades fades; /* of what hides the subject from this view */
    ViewChannels channels;
} Viewport;

/* The largest area of this aspect, centred in `room`. */
Area area_fitted(Area room, float aspect);

/* The view keeps its aspect, with bars beside it if the room has another. */
Viewport viewport_make(const mcam_view *view, Area room);

/* The same picture, of places that must have `shift` added to be in the viewport's world. */
Viewport viewport_shifted(const Viewport *viewport, vec3s shift);

bool viewport_sees(const Viewport *viewport, Bounds bounds);

/* False when the point is behind the near plane. */
bool viewport_project(const Viewport *viewport, vec3s point, Spot *spot);

/* The ends of the part of a segment that is in view. False when none is. */
bool viewport_project_segment(const Viewport *viewport, vec3s from, vec3s to, Spot ends[2]);

/* The direction from the eye of a perspective view through a spot on screen. */
vec3s viewport_ray(const Viewport *viewport, Spot spot);

/* Half the height of a view at this distance ahead of its eye. */
float view_half_height(const mcam_view *view, float distance);
