/* mooncam pack: a mod's folder as a zip to share. */
#include "cli/pack.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "cli/mod_tools.h"

enum { MAX_DEPTH = 16 };

typedef struct Parcel {
    const char *folder;
    char *real_folder;
    mcam_runtime_def limits;
    char **names; /* from the folder */
    size_t count;
    unsigned long long bytes;
} Parcel;

/* What only the mod's maker needs, and what editors, systems and earlier packing leave about. */
static bool stays_behind(const char *name, const char *inner)
{
    static const char *const litter[] = {"__MACOSX", "Thumbs.db", "desktop.ini"};
    static const char *const extensions[] = {".zip", ".bak", ".orig", ".swp", ".tmp"};
    bool stays = strchr(".#~", name[0]) || name[strlen(name) - 1] == '~' || strcmp(inner, "spec") == 0 ||
                 strcmp(inner, "scripts/types") == 0;
    for (size_t i = 0; i < COUNT_OF(litter); i++) {
        stays = stays || strcasecmp(name, litter[i]) == 0;
    }
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        stays = stays || path_has_extension(name, extensions[i]);
    }
    return stays;
}

static bool is_inside(const Parcel *parcel, const char *path)
{
    char *real = realpath(path, NULL);
    const size_t length = strlen(parcel->real_folder);
    const bool inside = real && strncmp(real, parcel->real_folder, length) == 0 && real[length] == '/';
    free(real);
    return inside;
}

static bool gather(Parcel *parcel, const char *inner, int depth, Fault *fault);

static bool gather_entry(Parcel *parcel, const char *path, const char *inner, int depth, Fault *fault)
{
    struct stat status;
    if (!is_inside(parcel, path) || stat(path, &status) != 0) {
        return fault_at(fault, path, 0, "this link leads to nothing inside the mod; put the file itself here");
    }
    if (S_ISDIR(status.st_mode)) {
        return depth < MAX_DEPTH ? gather(parcel, inner, depth + 1, fault)
                                 : fault_at(fault, path, 0, "folders are nested more than %d deep", MAX_DEPTH);
    }
    if (!S_ISREG(status.st_mode) || strchr(inner, '\\') || inner[1] == ':') {
        return fault_at(fault, path, 0, "a zip cannot hold this; rename it or move it out of the mod");
    }
    parcel->bytes += (unsigned long long)status.st_size;
    if (parcel->count == parcel->limits.max_mod_files || parcel->bytes > parcel->limits.max_mod_bytes) {
        return fault_at(fault, parcel->folder, 0, "a zipped mod may hold %u files and %u MiB, which '%s' passes",
                        parcel->limits.max_mod_files, parcel->limits.max_mod_bytes >> 20U, inner);
    }
    parcel->names[parcel->count++] = must_copy(inner);
    return true;
}

static bool gather(Parcel *parcel, const char *inner, int depth, Fault *fault)
{
    char *path = must_format("%s/%s", parcel->folder, inner);
    DIR *folder = opendir(path);
    bool is_good = folder || fault_at(fault, path, 0, "cannot be read: %s", strerror(errno));
    const struct dirent *entry = NULL;
    while (folder && is_good && (entry = readdir(folder)) != NULL) {
        char *entry_inner = must_format("%s%s%s", inner, depth > 0 ? "/" : "", entry->d_name);
        char *entry_path = must_format("%s/%s", parcel->folder, entry_inner);
        is_good =
            stays_behind(entry->d_name, entry_inner) || gather_entry(parcel, entry_path, entry_inner, depth, fault);
        free(entry_path);
        free(entry_inner);
    }
    if (folder) {
        closedir(folder);
    }
    free(path);
    return is_good;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

static bool write_parcel(const char *folder, const char *path, Fault *fault)
{
    Parcel parcel = {folder, realpath(folder, NULL), .limits = mcam_default_runtime_def()};
    parcel.names = must_allocate(parcel.limits.max_mod_files, sizeof(char *));
    Output output;
    bool is_written = parcel.real_folder ? gather(&parcel, "", 0, fault) : fault_at(fault, folder, 0, "it is gone");
    is_written = is_written && output_open(&output, path, false, fault);
    if (is_written) {
        qsort(parcel.names, parcel.count, sizeof(char *), compare_names);
        is_written = pack_zip(folder, parcel.names, parcel.count, output.file, fault) && output_finish(&output, fault);
        output_discard(&output);
    }
    if (is_written) {
        fprintf(stderr, "Packed %zu file%s into %s\n", parcel.count, parcel.count == 1 ? "" : "s", path);
    }
    for (size_t i = 0; i < parcel.count; i++) {
        free(parcel.names[i]);
    }
    free(parcel.names);
    free(parcel.real_folder);
    return is_written;
}

static int pack_loaded(const Arguments *arguments, mcam_runtime *runtime, const char *folder)
{
    Fault fault;
    const mcam_mod_info *mod = add_named_mod(runtime, folder, &fault);
    if (!mod) {
        return command_refuse(&fault);
    }
    /* Its maker need not have a dependency to hand. */
    const bool lacks_dependency = mod->error && !mod->loaded && strstr(mod->error, "', which is missing");
    if (mod->error) {
        fprintf(stderr, "%s\n%s\n", mod->error,
                lacks_dependency ? "Its scripts were not tried; give what it needs with --mod."
                                 : "Nothing was packed.");
    }
    if (mod->error && !lacks_dependency) {
        return STATUS_FELL_SHORT;
    }
    const char *given = arguments_text(arguments, "--output");
    char *path = given ? must_copy(given) : must_format("%s.zip", mod->name);
    const bool is_packed = holds_mod(mod, &fault) && write_parcel(folder, path, &fault);
    free(path);
    return is_packed ? STATUS_OK : command_refuse(&fault);
}

static int pack(const Arguments *arguments)
{
    Fault fault;
    const char *folder = arguments_operand(arguments, 0);
    struct stat status;
    const bool exists = stat(folder, &status) == 0;
    if (!exists || !S_ISDIR(status.st_mode)) {
        fault_at(&fault, folder, 0, "%s",
                 exists ? "only a folder is packed; share one file as it is" : strerror(errno));
        return command_refuse(&fault);
    }
    mcam_runtime *runtime = open_mod_runtime(arguments, NULL, NULL, NULL, &fault);
    const int result = runtime ? pack_loaded(arguments, runtime, folder) : command_refuse(&fault);
    mcam_destroy_runtime(runtime);
    return result;
}

const Command pack_command = {
    .name = "pack",
    .operands = "MOD",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "zip a mod's folder, to share it",
    .details = "The same files always give the same bytes. Hidden files, backups, zips, spec/ and scripts/types/ stay\n"
               "behind. A mod that does not load is not packed, and the exit status is 1.",
    .flags = (const Flag[]){{"--output", "FILE", "where to write it; by default NAME.zip, here"},
                            {"--mod", "PATH", "a mod that it depends on (repeatable)"},
                            {0}},
    .run = pack,
};
