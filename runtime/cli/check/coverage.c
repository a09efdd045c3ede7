#include "cli/check/coverage.h"

#include <stdlib.h>
#include <string.h>

#include "sim/fault.h"

static CoveredFile *find_file(Coverage *coverage, const mcam_line_info *line)
{
    for (uint32_t i = 0; i < coverage->files.count; i++) {
        const uint32_t index = (coverage->latest + i) % coverage->files.count;
        if (strcmp(coverage->files.items[index].path, line->path) == 0) {
            coverage->latest = index;
            return &coverage->files.items[index];
        }
    }
    CoveredFile *file = MUST_PUSH(&coverage->files);
    *file = (CoveredFile){must_copy(line->path), must_copy(line->mod), .text.allocator = &must_allocator};
    text_add_bytes(&file->text, line->text, line->length);
    return file;
}

static void note_line(void *coverage, const mcam_line_info *line)
{
    CoveredFile *file = find_file(coverage, line);
    while (file->has_run.count <= line->line) {
        *MUST_PUSH(&file->has_run) = false;
    }
    file->has_run.items[line->line] = true;
}

void coverage_watch(Coverage *coverage, mcam_runtime *runtime)
{
    mcam_set_line_hook(runtime, note_line, coverage);
}

void coverage_free(Coverage *coverage)
{
    for (uint32_t i = 0; i < coverage->files.count; i++) {
        CoveredFile *file = &coverage->files.items[i];
        free(file->path);
        free(file->mod);
        text_free(&file->text);
        ARRAY_FREE(&must_allocator, &file->has_run);
    }
    ARRAY_FREE(&must_allocator, &coverage->files);
}
