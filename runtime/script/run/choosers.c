#include "script/run/choosers.h"

#include "script/data/plain.h"
#include "script/define/define.h"
#include "script/run/call.h"
#include "script/run/faults.h"

enum { SELF = 2, FACTS };

/* The call comes first, since that is all that the bindings and call_run know of. */
typedef struct Question {
    Call call;
    Choosers *choosers;
    uint32_t place; /* in the order, of the file being asked */
    bool is_matched;
} Question;

void choosers_init(Choosers *choosers, Scripts *scripts, const Scene *scene, const World *world)
{
    camera_state_init(&choosers->camera, scripts->allocator, scene, world, 0);
    camera_scripts_init(&choosers->scripts, scripts, &choosers->camera, &choosers->scratch);
}

void choosers_reset(Choosers *choosers, uint64_t seed)
{
    camera_scripts_clear(&choosers->scripts);
    choosers->files.count = 0;
    choosers->camera.seed = seed;
}

void choosers_free(Choosers *choosers)
{
    const Allocator *allocator = choosers->camera.allocator;
    if (allocator) {
        ARRAY_FREE(allocator, &choosers->files);
        ARRAY_FREE(allocator, &choosers->order);
        value_box_free(&choosers->facts, allocator);
        value_box_free(&choosers->result, allocator);
        camera_scripts_free(&choosers->scripts);
        camera_state_free(&choosers->camera);
    }
}

static Instance *instance_of(const Choosers *choosers, const ChooserFile *file)
{
    return instance_at(&choosers->scripts, file->instance);
}

static void release_missing(Choosers *choosers)
{
    for (uint32_t i = choosers->files.count; i-- > 0;) {
        if (!instance_of(choosers, &choosers->files.items[i])->script) {
            instance_release(instance_of(choosers, &choosers->files.items[i]));
            ARRAY_REMOVE(&choosers->files, i);
        }
    }
}

/* The index of a source's entry in `files`, which is made on first use. False when out of memory. */
static bool find_file(Choosers *choosers, const Source *source, uint32_t *index)
{
    for (*index = 0; *index < choosers->files.count; ++*index) {
        if (instance_of(choosers, &choosers->files.items[*index])->script == source->script) {
            return true;
        }
    }
    Name name = {0};
    name_set(&name, source->full_name);
    ChooserFile added = {0};
    if (!ARRAY_RESERVE(choosers->camera.allocator, &choosers->files, (size_t)*index + 1) ||
        !instance_take(&choosers->scripts, FILE_CHOOSER, &name, 0, &added.instance)) {
        return false;
    }
    choosers->files.items[choosers->files.count++] = added;
    return true;
}

static bool is_in_order(const Choosers *choosers, uint32_t index)
{
    for (uint32_t i = 0; i < choosers->order.count; i++) {
        if (choosers->order.items[i] == index) {
            return true;
        }
    }
    return false;
}

/* Adds the files of a name to the order, the latest mod's first. */
static bool add_files(Choosers *choosers, const char *name)
{
    const SourceList *present = &choosers->scripts.scripts->sources.present;
    for (uint32_t i = present->count; i-- > 0;) {
        const Source *source = present->items[i];
        uint32_t index = 0;
        if (source->kind != FILE_CHOOSER || !source->script || source->script->as.rows.count == 0 ||
            !source_is_named(source, name)) {
            continue;
        }
        if (!find_file(choosers, source, &index) ||
            !ARRAY_RESERVE(choosers->camera.allocator, &choosers->order, (size_t)choosers->order.count + 1)) {
            return false;
        }
        if (!is_in_order(choosers, index)) {
            choosers->order.items[choosers->order.count++] = index;
        }
    }
    return true;
}

static ChooserFile *file_at(const Choosers *choosers, uint32_t place)
{
    return &choosers->files.items[choosers->order.items[place]];
}

/* A chooser that extends another holds the rows of one file of it. The other mods' files of that name come last. */
static bool list_files(Choosers *choosers, const char *name)
{
    choosers->order.count = 0;
    bool is_done = add_files(choosers, name);
    for (uint32_t place = 0; is_done && place < choosers->order.count; place++) {
        const Script *script = instance_of(choosers, file_at(choosers, place))->script;
        for (uint32_t level = 1; is_done && level < script->lineage_count; level++) {
            is_done = add_files(choosers, script->lineage[level]->name.text);
        }
    }
    return is_done;
}

static bool is_replaced(const Question *question, const Row *row)
{
    for (uint32_t place = 0; place < question->place; place++) {
        const Script *later = instance_of(question->choosers, file_at(question->choosers, place))->script;
        if (later && rows_have(&later->as.rows, row->id)) {
            return true;
        }
    }
    return false;
}

/* Pushes what a row's function returns. */
static void call_row(lua_State *lua, const Question *question, int function)
{
    if (lua_gettop(lua) < FACTS) {
        self_push(lua, question->call.own, question->call.instance);
        plain_push(lua, question->choosers->facts.value);
    }
    lua_settop(lua, FACTS);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    lua_pushvalue(lua, SELF);
    lua_pushvalue(lua, FACTS);
    lua_pushnumber(lua, question->call.camera->time);
    lua_call(lua, 3, 1);
}

static bool matches(lua_State *lua, const Question *question, const Row *row)
{
    slots_begin_group(&question->call.instance->slots, name_hash(row->id) >> 1U);
    if (row->test) {
        call_row(lua, question, row->test);
        return lua_toboolean(lua, -1);
    }
    return !row->when || rows_conditions_hold(row->when, question->choosers->facts.value);
}

static const mcam_value *result_of(lua_State *lua, const Question *question, const Row *row)
{
    if (!row->answer) {
        return row->result;
    }
    call_row(lua, question, row->answer);
    const Reader reader = reader_at(&row->place, "result");
    const mcam_value *result = define_read_plain(&reader);
    rows_check_result(&reader, result);
    return result;
}

static int try_rows(lua_State *lua)
{
    Question *question = lua_touserdata(lua, 1);
    const Rows *rows = &question->call.instance->script->as.rows;
    for (uint32_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[i];
        if (!is_replaced(question, row) && matches(lua, question, row)) {
            const mcam_value *result = result_of(lua, question, row);
            if (!value_box_store(&question->choosers->result, question->call.camera->allocator, result)) {
                sandbox_raise_no_memory(lua);
            }
            question->is_matched = true;
            break;
        }
    }
    return 0;
}

/* Each question put to a file is a frame for its smoothing, which lasts from the question before. Gives
 * MCAM_ERROR_NOT_FOUND when no row matches. */
static mcam_status ask_file(Choosers *choosers, uint32_t place, double time)
{
    ChooserFile *file = file_at(choosers, place);
    CameraState *camera = &choosers->camera;
    camera->input.dt = file->asked > 0 ? fmin(fmax(time - file->time, 0), MAX_MAGNITUDE) : 0;
    camera->input.real_dt = camera->input.dt;
    camera->time = camera->real_time = file->time = time;
    camera->frame = 2 + file->asked++;
    faults_pass_time(&choosers->scripts);
    Question question = {call_make(&choosers->scripts, file->instance), choosers, place, false};
    const mcam_status status = call_run(&question.call, try_rows);
    if (status != MCAM_OK || !question.is_matched) {
        value_box_store(&choosers->result, camera->allocator, NULL);
        return status == MCAM_OK ? MCAM_ERROR_NOT_FOUND : status;
    }
    if (choosers->result.value) {
        rows_pick(choosers->result.value, &question.call.instance->random);
    }
    return MCAM_OK;
}

bool choosers_ask(Choosers *choosers, const char *name, double time)
{
    value_box_store(&choosers->result, choosers->camera.allocator, NULL);
    release_missing(choosers);
    camera_scripts_read_settings(&choosers->scripts);
    if (!list_files(choosers, name)) {
        return false;
    }
    for (uint32_t place = 0; place < choosers->order.count; place++) {
        const mcam_status status = ask_file(choosers, place, time);
        if (status == MCAM_OK || status == MCAM_ERROR_MEMORY) {
            return status == MCAM_OK;
        }
    }
    return true;
}
