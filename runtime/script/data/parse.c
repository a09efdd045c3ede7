/* Data files: Lua that returns plain data. */
#include <string.h>

#include "sandbox/internal.h"
#include "sandbox/vector.h"
#include "script/data/lines.h"

typedef struct DataFile {
    const Allocator *allocator;
    const char *path;
    const char *text;
    size_t length;
    mcam_value *result;
} DataFile;

static int require_in_data(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    if (strcmp(name, "mooncam") != 0) {
        sandbox_raise(lua, "a data file cannot require '%s'; it may require only \"mooncam\", for vec3", name);
    }
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, lua_vector_new);
    lua_setfield(lua, -2, "vec3");
    return 1;
}

/* Pushes the index of lines, then the file as a function. */
static void load_with_lines(lua_State *lua, const DataFile *file)
{
    /* Syntax errors come from the text as it was written. */
    sandbox_load(lua, file->path, file->text, file->length, NULL);
    lua_pop(lua, 2);
    char *text = memcpy(lua_newuserdatauv(lua, file->length, 0), file->text, file->length);
    const size_t mark = file->length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    plain_lines_prepare(lua, text + mark, file->length - mark);
    sandbox_load(lua, file->path, text, file->length, NULL);
    lua_pop(lua, 1);
}

static int run_data_file(lua_State *lua)
{
    DataFile *file = lua_touserdata(lua, 1);
    lua_register(lua, "require", require_in_data);
    load_with_lines(lua, file);
    const int lines = lua_gettop(lua) - 1;

    sandbox_reset_budget(lua);
    sandbox_state(lua)->records_table_lines = true;
    lua_call(lua, 0, 1);
    sandbox_reset_budget(lua);
    file->result = value_copy(file->allocator, plain_read_with_lines(lua, -1, "what the file returns", lines));
    return 0;
}

mcam_status plain_parse(const Allocator *allocator, const Log *log, SandboxLimits limits, const char *path,
                        const char *text, size_t length, mcam_value **result, Error *error)
{
    *result = NULL;
    Sandbox *sandbox = NULL;
    mcam_status status = sandbox_create(allocator, log, limits, NULL, &sandbox, error);
    if (status != MCAM_OK) {
        return status;
    }
    sandbox->path = path;
    DataFile file = {allocator, path, length > 0 ? text : "", length, NULL};
    status = sandbox_run(sandbox, run_data_file, &file, error);
    sandbox_destroy(sandbox);
    if (status != MCAM_OK) {
        memory_free(allocator, file.result);
        return status;
    }
    *result = file.result;
    return file.result ? MCAM_OK : error_no_memory(error);
}
