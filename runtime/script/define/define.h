/* From the table that a file returns to a Script. All of these run inside the sandbox, and raise. */
#pragma once

#include "script/data/reader.h"
#include "script/define/script.h"
#include "script/load/mod_state.h"

/* Loads a file and those that it extends. */
Script *define_script(lua_State *lua, Source *source);

/* Adds mooncam.mode, mooncam.rule and the other constructors to the table on top. */
void define_open(lua_State *lua);

/* Each takes one key of one definition. The root of a lineage is taken first, and `level` is its place there. */
typedef void KeyReader(const Reader *reader, const mcam_value *value, Script *script, uint32_t level);

KeyReader define_params, define_when, define_transitions, define_feelers;
KeyReader define_montage_option, define_mask, define_clip, define_keys;
KeyReader define_args, define_shots, define_sequence_option;

/* Takes a chooser's list of rows from the top of the stack, and puts them before those that it inherits. */
void define_rows(const Reader *reader, Script *script);

/* Turns a montage's keys into curves, once its whole lineage is taken. */
void define_finish_montage(const Reader *reader, Montage *montage);

/* Both read the value on top as plain data. One leaves in its place what owns the result, and the other pops it and has
 * the result last as long as the state. */
const mcam_value *define_read_plain(const Reader *reader);
const mcam_value *define_take_plain(const Reader *reader);

/* Gives a script the params of `other` that it lacks. */
void define_add_missing_params(lua_State *lua, Script *script, const Script *other);

/* Raises unless the params of a settings script have the types that C reads. */
void define_check_settings(const Reader *reader, const Script *script);

/* Reads a time, or a table of time, ease, exponent, clock and freeze, over what `blend` holds. */
void define_blend(const Reader *reader, const mcam_value *value, Blend *blend);

/* Warns of a name that is no mode's but is near to one. It is no error, since the mode may be in a mod that is absent.
 */
void define_check_mode_name(const Reader *reader, const char *name);

/* Reads an easing's name or a list of keys. */
void define_ease(const Reader *reader, const mcam_value *value, Ease *ease);

/* "game" and "real", ending in null. */
extern const char *const clock_names[];
