/* mooncam pack: a mod's folder as a zip to share. */
#include "cli/pack.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/mod_tools.h"
#include "sim/claims.h"

enum { MAX_DEPTH = 16 };

typedef struct PackList {
    const char *folder;
    char *real_folder;
    mcam_runtime_def limits;
    char **names; /* from the folder */
    size_t count;
    uint64_t bytes;
} PackList;

/* What only the mod's author needs, and what editors, systems and earlier packing leave behind. */
static bool is_left_out(const char *name, const char *inner)
{
    static const char *const clutter[] = {"__MACOSX", "Thumbs.db", "desktop.ini"};
    static const char *const extensions[] = {".zip", ".bak", ".orig", ".swp", ".tmp"};
    bool is_out = strchr(".#~", name[0]) || name[strlen(name) - 1] == '~' || strcmp(inner, "spec") == 0 ||
                  strcmp(inner, "scripts/types") == 0;
    for (size_t i = 0; i < COUNT_OF(clutter); i++) {
        is_out = is_out || text_equals_in_any_case(name, clutter[i]);
    }
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        is_out = is_out || path_has_extension(name, extensions[i]);
    }
    return is_out;
}

static bool is_inside(const PackList *list, const char *path)
{
    char *real = path_resolve(path);
    const size_t length = strlen(list->real_folder);
    const bool inside = real && strncmp(real, list->real_folder, length) == 0 && real[length] == '/';
    free(real);
    return inside;
}

static bool gather(PackList *list, const char *inner, int depth, Fault *fault);

static bool gather_entry(PackList *list, const char *path, const char *inner, int depth, Fault *fault)
{
    const DiskEntry entry = disk_look(path);
    if (!is_inside(list, path) || entry.kind == DISK_NOTHING) {
        return fault_at(fault, path, 0, "this link leads to nothing inside the mod; put the file itself here");
    }
    if (entry.kind == DISK_FOLDER) {
        return depth < MAX_DEPTH ? gather(list, inner, depth + 1, fault)
                                 : fault_at(fault, path, 0, "folders are nested more than %d deep", MAX_DEPTH);
    }
    if (entry.kind != DISK_FILE || strchr(inner, '\\') || inner[1] == ':') {
        return fault_at(fault, path, 0, "a zip cannot hold this; rename it or move it out of the mod");
    }
    list->bytes += entry.size;
    if (list->count == list->limits.max_mod_files || list->bytes > list->limits.max_mod_bytes) {
        return fault_at(fault, list->folder, 0, "a zipped mod may hold %u files and %u MiB, which '%s' passes",
                        list->limits.max_mod_files, list->limits.max_mod_bytes >> 20U, inner);
    }
    list->names[list->count++] = must_copy(inner);
    return true;
}

/* One folder's listing, in progress. */
typedef struct PackFolder {
    PackList *list;
    const char *inner; /* its path from the mod's folder */
    int depth;
    bool is_good;
    Fault *fault;
} PackFolder;

static void gather_named(void *context, const char *name, bool is_folder)
{
    (void)is_folder;
    PackFolder *folder = context;
    char *inner = must_format("%s%s%s", folder->inner, folder->depth > 0 ? "/" : "", name);
    char *path = must_format("%s/%s", folder->list->folder, inner);
    if (folder->is_good && !is_left_out(name, inner)) {
        folder->is_good = gather_entry(folder->list, path, inner, folder->depth, folder->fault);
    }
    free(path);
    free(inner);
}

static bool gather(PackList *list, const char *inner, int depth, Fault *fault)
{
    char *path = must_format("%s/%s", list->folder, inner);
    PackFolder folder = {list, inner, depth, true, fault};
    const char *cause = disk_list(path, gather_named, &folder);
    const bool is_good = cause ? fault_at(fault, path, 0, "cannot be read: %s", cause) : folder.is_good;
    free(path);
    return is_good;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

static bool claim_files(mcam_runtime *runtime, const PackList *list, const char *zip, Fault *fault)
{
    FileClaims claims = {0};
    bool stands = claim_mods(&claims, runtime, fault);
    for (size_t i = 0; stands && i < list->count; i++) {
        char *path = must_format("%s/%s", list->folder, list->names[i]);
        stands = claim_input(&claims, path, fault);
        free(path);
    }
    stands = stands && claim_output(&claims, zip, OUTPUT_ZIP, fault);
    claims_free(&claims);
    return stands;
}

static bool write_zip(mcam_runtime *runtime, const char *folder, const char *path, Fault *fault)
{
    PackList list = {folder, path_resolve(folder), .limits = mcam_default_runtime_def()};
    list.names = must_allocate(list.limits.max_mod_files, sizeof(char *));
    Output output;
    bool is_written = list.real_folder ? gather(&list, "", 0, fault) : fault_at(fault, folder, 0, "it is gone");
    is_written =
        is_written && claim_files(runtime, &list, path, fault) && output_open(&output, path, OUTPUT_ZIP, false, fault);
    if (is_written) {
        qsort(list.names, list.count, sizeof(char *), compare_names);
        is_written = pack_zip(folder, list.names, list.count, output.file, fault) && output_finish(&output, fault);
        output_discard(&output);
    }
    if (is_written) {
        fprintf(stderr, "Packed %zu file%s into %s\n", list.count, list.count == 1 ? "" : "s", printable(path).text);
    }
    for (size_t i = 0; i < list.count; i++) {
        free(list.names[i]);
    }
    free(list.names);
    free(list.real_folder);
    return is_written;
}

static int pack_loaded(const Arguments *arguments, mcam_runtime *runtime, const char *folder)
{
    Fault fault;
    const mcam_mod_info *mod = add_named_mod(runtime, folder, &fault);
    if (!mod) {
        return command_fail(&fault);
    }
    /* A mod can be packed without its dependencies being installed. */
    const bool lacks_dependency = mod->error && !mod->loaded && strstr(mod->error, "', which is missing");
    if (mod->error) {
        fprintf(stderr, "%s\n%s\n", mod->error,
                lacks_dependency ? "Its scripts were not tried; give what it needs with --mod."
                                 : "Nothing was packed.");
    }
    if (mod->error && !lacks_dependency) {
        return STATUS_FAILED;
    }
    const char *given = arguments_text(arguments, "--output");
    char *path = given ? must_copy(given) : must_format("%s.zip", mod->name);
    const bool is_packed = holds_mod(mod, &fault) && write_zip(runtime, folder, path, &fault);
    free(path);
    return is_packed ? STATUS_OK : command_fail(&fault);
}

static int pack(const Arguments *arguments)
{
    Fault fault;
    const char *folder = arguments_operand(arguments, 0);
    const DiskKind kind = disk_look(folder).kind;
    if (kind != DISK_FOLDER) {
        fault_at(&fault, folder, 0, "%s",
                 kind != DISK_NOTHING ? "only a folder is packed; share one file as it is" : strerror(errno));
        return command_fail(&fault);
    }
    mcam_runtime *runtime = open_mod_runtime(arguments, NULL, NULL, NULL, &fault);
    const int result = runtime ? pack_loaded(arguments, runtime, folder) : command_fail(&fault);
    mcam_destroy_runtime(runtime);
    return result;
}

const Command pack_command = {
    .name = "pack",
    .operands = "MOD",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "zip a mod's folder, to share it",
    .details = "The same files always give the same bytes. Hidden files, backups, zips, spec/ and scripts/types/ are\n"
               "left out. A mod that does not load is not packed, and the exit status is 1.",
    .flags = (const Flag[]){{"--output", "FILE", "where to write it; by default NAME.zip, here"},
                            {"--mod", "PATH", "a mod that it depends on (repeatable)"},
                            {0}},
    .run = pack,
};
