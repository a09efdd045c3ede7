/* Editing the level's markers. A change is made to a draft of the selected one, and committing it saves the file of
 * placed markers (placed.h). So the file is all the state there is, and undo is a list of its texts. */
#pragma once

#include "viewer/model/playtest.h"

enum { MARKER_TEXT_SIZE = 2048 };

/* A marker as its fields show it. */
typedef struct MarkerDraft {
    mcam_marker_kind kind;
    NameText name;
    char tags[MARKER_TEXT_SIZE]; /* names with commas between */
    char data[MARKER_TEXT_SIZE]; /* the fields of a Lua table */
    bool has_long_text;          /* its tags or data do not fit, and are kept as they are */
    vec3s position, size;
    mcam_angles rotation;
    vec3s *points; /* an stb_ds array */
    bool closed;
} MarkerDraft;

/* Its name and shape, which last until the draft changes. */
mcam_marker_def marker_draft_def(const MarkerDraft *draft);

typedef struct MarkerEditor {
    bool has_selection;
    uint32_t selected; /* in the level's list; past its end for one that is being added */
    size_t point;      /* of a path */
    MarkerDraft draft;
    bool is_changed; /* the draft is, since it was read */

    char *level_path;
    uint64_t versions[2]; /* of the level and its placed markers, when the draft was read */
    char **history;       /* an stb_ds array of the file's texts */
    size_t present;       /* in that */
} MarkerEditor;

/* Call once a frame, to follow a level that was reloaded or replaced. */
void editor_follow_level(MarkerEditor *editor, const Level *level);
void editor_free(MarkerEditor *editor);

/* Commits the draft first. An index past the list's end selects nothing. */
void editor_select(MarkerEditor *editor, Playtest *playtest, uint32_t index);

/* Whether the selected marker can be changed: it is a placed one, or has a name by which a placed one can replace it.
 */
bool editor_can_change(const MarkerEditor *editor, const Level *level);
bool editor_can_delete(const MarkerEditor *editor, const Level *level);

/* The selected marker's place, or that of a path's selected point. */
vec3s *editor_position(MarkerEditor *editor);

/* Saves the draft if it has changed. This and those below report a failure in the console, and then change nothing. */
void editor_commit(MarkerEditor *editor, Playtest *playtest);

/* Each selects what it adds. */
void editor_add_camera(MarkerEditor *editor, Playtest *playtest, const mcam_view *view);
void editor_add(MarkerEditor *editor, Playtest *playtest, mcam_marker_kind kind, vec3s floor);
/* A volume that switches to the selected pose. */
void editor_add_trigger(MarkerEditor *editor, Playtest *playtest, vec3s floor);
/* After the selected point of a path. */
void editor_add_point(MarkerEditor *editor, Playtest *playtest);

/* With `only_point`, a path of over two points loses only its selected one. */
void editor_delete(MarkerEditor *editor, Playtest *playtest, bool only_point);

/* `step` is -1 to undo and 1 to redo. */
bool editor_can_undo(const MarkerEditor *editor, int step);
void editor_undo(MarkerEditor *editor, Playtest *playtest, int step);
