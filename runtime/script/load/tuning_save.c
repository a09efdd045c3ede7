/* Writing a mod's tuning.lua, and the shared file that stands in for it. */
#include <stdio.h>
#include <stdlib.h>

#include "core/digest.h"
#include "core/platform/draft.h"
#include "script/data/plain.h"
#include "script/load/scripts.h"

/* One param of the file being written. */
typedef struct TuningLine {
    const Override *override;
    char script[MCAM_MAX_NAME + 16];
    mcam_value fields[2];
} TuningLine;

static int compare_lines(const void *a, const void *b)
{
    const int order = strcmp(((const TuningLine *)a)->script, ((const TuningLine *)b)->script);
    return order ? order
                 : strcmp(((const TuningLine *)a)->override->param.text, ((const TuningLine *)b)->override->param.text);
}

static bool is_tuned_elsewhere(const Tuning *tuning, const Override *override, uint64_t mod_id)
{
    for (uint32_t i = 0; i < tuning->filed.count; i++) {
        if (tuning->filed.items[i].mod_id != mod_id && override_is_like(&tuning->filed.items[i], override)) {
            return true;
        }
    }
    return false;
}

/* Adds a line in place of its like. Going back to the default needs a line only to undo another mod's. */
static uint32_t add_line(const Tuning *tuning, const Override *override, uint64_t mod_id, TuningLine *lines,
                         uint32_t count)
{
    if (override->mod_id != 0 && override->mod_id != mod_id) {
        return count;
    }
    for (uint32_t i = count; i-- > 0;) {
        if (override_is_like(lines[i].override, override)) {
            lines[i] = lines[--count];
        }
    }
    if (override->is_outdated || (!override->value && !is_tuned_elsewhere(tuning, override, mod_id))) {
        return count;
    }
    TuningLine *line = &lines[count];
    const bool is_plain = override->kind == FILE_MODE || override->kind == FILE_TUNING;
    line->override = override;
    snprintf(line->script, sizeof line->script, "%s%s%.120s", is_plain ? "" : script_kinds[override->kind].plural,
             is_plain ? "" : "/", override->script.text);
    line->fields[0] = override->value ? *override->value : *override->was_default;
    line->fields[0].key = "value";
    line->fields[1] = override->was_default ? *override->was_default : (mcam_value){0};
    line->fields[1].key = "default";
    return count + 1;
}

/* `values` has room for two for each line. */
static mcam_value gather_lines(TuningLine *lines, uint32_t count, mcam_value *values)
{
    qsort(lines, count, sizeof *lines, compare_lines);
    mcam_value *tables = values + count;
    uint32_t table_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        values[i] = mcam_table(lines[i].override->param.text, lines[i].fields, lines[i].override->was_default ? 2 : 1);
        if (i == 0 || strcmp(lines[i].script, lines[i - 1].script) != 0) {
            tables[table_count++] = mcam_table(lines[i].script, &values[i], 0);
        }
        tables[table_count - 1].as.table.count++;
    }
    return mcam_table(NULL, tables, table_count);
}

static char *format_tuning(const Scripts *scripts, uint64_t mod_id, size_t *length)
{
    const Tuning *tuning = &scripts->tuning;
    const size_t most = (size_t)tuning->filed.count + tuning->live.count + 1;
    TuningLine *lines = memory_allocate(scripts->allocator, most * sizeof *lines);
    mcam_value *values = memory_allocate(scripts->allocator, 2 * most * sizeof *values);
    char *text = NULL;
    if (lines && values) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < tuning->filed.count; i++) {
            count = add_line(tuning, &tuning->filed.items[i], mod_id, lines, count);
        }
        for (uint32_t i = 0; i < tuning->live.count; i++) {
            count = add_line(tuning, &tuning->live.items[i], mod_id, lines, count);
        }
        const mcam_value whole = gather_lines(lines, count, values);
        const Source *file = tuning_file(scripts, mod_id);
        text = plain_edit(scripts->allocator, scripts->limits, file ? file->versions[0].text : "",
                          file ? file->versions[0].length : 0, &whole, length);
    }
    memory_free(scripts->allocator, lines);
    memory_free(scripts->allocator, values);
    return text;
}

/* Null when out of memory. */
static TuningSave *last_save(Scripts *scripts, uint64_t mod_id)
{
    for (uint32_t i = 0; i < scripts->tuning.saves.count; i++) {
        if (scripts->tuning.saves.items[i].mod_id == mod_id) {
            return &scripts->tuning.saves.items[i];
        }
    }
    TuningSave *added = ARRAY_PUSH(scripts->allocator, &scripts->tuning.saves);
    if (added) {
        *added = (TuningSave){.mod_id = mod_id};
    }
    return added;
}

static void digest_piece(void *digest, const void *bytes, size_t length)
{
    *(uint64_t *)digest = digest_bytes(*(uint64_t *)digest, bytes, length);
}

/* Whether the disk holds an edit that has not been read, as it may for a moment, or for good when `reload` is off. */
static bool has_unread_edit(const char *path, const Source *file, const TuningSave *last)
{
    enum { MOST_BYTES = 1 << 30 };
    static const char mark[] = "\xEF\xBB\xBF";
    uint64_t digest = DIGEST_START;
    if (disk_read(path, MOST_BYTES, digest_piece, &digest) != NULL || digest == last->digest) {
        return false;
    }
    if (!file) {
        return true;
    }
    /* The text that was read has lost any byte order mark. */
    const SourceVersion *read = &file->versions[0];
    return digest != digest_bytes(DIGEST_START, read->text, read->length) &&
           digest != digest_bytes(digest_bytes(DIGEST_START, mark, strlen(mark)), read->text, read->length);
}

static mcam_status write_tuning(Scripts *scripts, uint64_t mod_id, const char *path, Error *error)
{
    TuningSave *last = last_save(scripts, mod_id);
    if (last && has_unread_edit(path, tuning_file(scripts, mod_id), last)) {
        return error_set(error, MCAM_ERROR_FILE,
                         "%s: it has changed since it was read; reload the mod, then save again", path);
    }
    size_t length = 0;
    char *text = last ? format_tuning(scripts, mod_id, &length) : NULL;
    if (!text) {
        return error_no_memory(error);
    }
    const char *cause = draft_write_file(path, text, length);
    if (!cause) {
        last->digest = digest_bytes(DIGEST_START, text, length);
    }
    memory_free(scripts->allocator, text);
    return cause ? error_set(error, MCAM_ERROR_FILE, "%s: cannot be written: %s", path, cause) : MCAM_OK;
}

mcam_status tuning_save(Scripts *scripts, const Mod *mod, Error *error)
{
    const Source *file = tuning_file(scripts, mod->id);
    if (file && file->error) {
        return error_set(error, MCAM_ERROR_SCRIPT, "%s (mend that first, since saving would overwrite it)",
                         file->error);
    }
    const size_t size = strlen(mod->path) + sizeof "/scripts/tuning.lua";
    char *usual_path = memory_allocate(scripts->allocator, size);
    if (!usual_path) {
        return error_no_memory(error);
    }
    snprintf(usual_path, size, "%s/%stuning.lua", mod->path, name_is(&mod->name, "base") ? "scripts/" : "");
    const mcam_status status = write_tuning(scripts, mod->id, file ? file->path : usual_path, error);
    for (uint32_t i = 0; status == MCAM_OK && i < scripts->tuning.live.count; i++) {
        Override *override = &scripts->tuning.live.items[i];
        override->mod_id = override->mod_id ? override->mod_id : mod->id;
    }
    memory_free(scripts->allocator, usual_path);
    return status;
}

static bool has_unsaved(const Tuning *tuning)
{
    for (uint32_t i = 0; i < tuning->live.count; i++) {
        if (tuning->live.items[i].mod_id == 0) {
            return true;
        }
    }
    return false;
}

static mcam_status write_shared(Scripts *scripts, uint64_t mod_id, const char *path, Error *error)
{
    const Source *file = tuning_file(scripts, mod_id);
    if (file && file->error) {
        return error_set(error, MCAM_ERROR_SCRIPT, "%s (mend that first)", file->error);
    }
    size_t length = 0;
    char *text = format_tuning(scripts, mod_id, &length);
    if (!text) {
        return error_no_memory(error);
    }
    const char *cause = draft_write_unsynced(path, text, length);
    memory_free(scripts->allocator, text);
    return cause ? error_set(error, MCAM_ERROR_FILE, "%s: cannot be written: %s", path, cause) : MCAM_OK;
}

mcam_status tuning_share(Scripts *scripts, const Mod *mod, Error *error)
{
    char path[DISK_PATH_CAPACITY + sizeof SHARED_TUNING_NAME];
    snprintf(path, sizeof path, "%s/" SHARED_TUNING_NAME, mod->path);
    TuningSave *last = last_save(scripts, mod->id);
    if (!last) {
        return error_no_memory(error);
    }
    if (has_unsaved(&scripts->tuning)) {
        last->is_shared = true;
        return write_shared(scripts, mod->id, path, error);
    }
    /* A file that another runtime keeps fresh is that one's to remove. */
    if (last->is_shared || disk_look(path).age > SHARED_TUNING_SECONDS) {
        last->is_shared = disk_remove(path) && disk_look(path).kind != DISK_NOTHING;
    }
    return MCAM_OK;
}
