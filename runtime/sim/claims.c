#include "sim/claims.h"

#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "sim/level/placed.h"
#include "sim/take/meshes_file.h"

typedef struct FileClaim {
    char *path;       /* as it was given */
    char *real_path;  /* of an output: where it will be, once links are followed */
    uint64_t version; /* 0 for a file that is not there yet */
    OutputKind kind;  /* of an output */
} FileClaim;

/* Comparing versions first spares a system call for nearly every pair. */
static bool are_one_file(const FileClaim *a, const FileClaim *b)
{
    return a->version != 0 && a->version == b->version && disk_is_same(a->path, b->path);
}

static bool spares(const FileClaim *output, const FileClaim *input, Fault *fault)
{
    if (!are_one_file(output, input)) {
        return true;
    }
    const bool is_spelt_alike = strcmp(output->path, input->path) == 0;
    return fault_at(fault, output->path, 0, "the %s would replace a file that this run reads%s%s",
                    output_noun(output->kind), is_spelt_alike ? "" : ", ", is_spelt_alike ? "" : input->path);
}

bool claim_input(FileClaims *claims, const char *path, Fault *fault)
{
    const DiskEntry entry = path ? disk_look(path) : (DiskEntry){0};
    if (entry.kind != DISK_FILE) {
        return true;
    }
    FileClaim *input = MUST_PUSH(&claims->inputs);
    *input = (FileClaim){.path = must_copy(path), .version = entry.version};
    bool stands = true;
    for (uint32_t i = 0; stands && i < claims->outputs.count; i++) {
        stands = spares(&claims->outputs.items[i], input, fault);
    }
    return stands;
}

static bool claim_one_output(FileClaims *claims, const char *path, OutputKind kind, Fault *fault)
{
    if (!path || path_is_stdout(path)) {
        return true;
    }
    const DiskEntry entry = disk_look(path);
    if (entry.kind == DISK_DEVICE && kind != OUTPUT_FOLDER) {
        return true;
    }
    FileClaim *output = MUST_PUSH(&claims->outputs);
    *output = (FileClaim){must_copy(path), path_destination(path), entry.version, kind};
    for (const FileClaim *other = claims->outputs.items; other < output; other++) {
        if (path_names_match(other->real_path, output->real_path) || are_one_file(other, output)) {
            return fault_at(fault, path, 0, "the %s and the %s would be one file; give each its own",
                            output_noun(other->kind), output_noun(kind));
        }
    }
    for (uint32_t i = 0; i < claims->inputs.count; i++) {
        if (!spares(output, &claims->inputs.items[i], fault)) {
            return false;
        }
    }
    return output_may_replace(path, kind, fault);
}

bool claim_output(FileClaims *claims, const char *path, OutputKind kind, Fault *fault)
{
    char *meshes = path && kind == OUTPUT_TAKE && !path_is_stdout(path) ? meshes_path(path) : NULL;
    const bool stands =
        claim_one_output(claims, path, kind, fault) && claim_one_output(claims, meshes, OUTPUT_MESHES, fault);
    free(meshes);
    return stands;
}

bool claim_take(FileClaims *claims, const char *path, Fault *fault)
{
    char *meshes = meshes_path(path);
    const bool stands = claim_input(claims, path, fault) && claim_input(claims, meshes, fault);
    free(meshes);
    return stands;
}

bool claim_level(FileClaims *claims, const Level *level, Fault *fault)
{
    bool stands = true;
    for (uint32_t i = 0; stands && i < level->files.needed.count; i++) {
        stands = claim_input(claims, level->files.needed.items[i], fault);
    }
    for (uint32_t i = 0; stands && i < level->files.side.count; i++) {
        stands = claim_input(claims, level->files.side.items[i], fault);
    }
    char *markers = level->source.path ? placed_path(level->source.path) : NULL;
    stands = stands && claim_input(claims, markers, fault);
    free(markers);
    return stands;
}

/* The folders that have been listed, since a link may make a loop. */
typedef ARRAY(FileClaim) FolderVisits;

/* One folder's listing, in progress. */
typedef struct ModListing {
    FileClaims *claims;
    const char *folder;
    bool is_top;
    FolderVisits *visited;
    bool stands;
    Fault *fault;
} ModListing;

static bool is_first_visit(FolderVisits *visited, const char *folder)
{
    const FileClaim visit = {.path = must_copy(folder), .version = file_version(folder)};
    for (uint32_t i = 0; i < visited->count; i++) {
        if (are_one_file(&visited->items[i], &visit)) {
            free(visit.path);
            return false;
        }
    }
    *MUST_PUSH(visited) = visit;
    return true;
}

static void free_paths(const FileClaim *list, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        free(list[i].path);
        free(list[i].real_path);
    }
}

/* The library reads only Lua files: those at a mod's top, and those under modes/ and scripts/. */
static void claim_mod_entry(void *context, const char *name, bool is_folder)
{
    ModListing *listing = context;
    char *path = must_format("%s/%s", listing->folder, name);
    const bool holds_scripts =
        !listing->is_top || text_equals_in_any_case(name, "modes") || text_equals_in_any_case(name, "scripts");
    if (listing->stands && is_folder && holds_scripts && is_first_visit(listing->visited, path)) {
        ModListing inner = {listing->claims, path, false, listing->visited, true, listing->fault};
        disk_list(path, claim_mod_entry, &inner);
        listing->stands = inner.stands;
    } else if (listing->stands && path_has_extension(name, ".lua")) {
        listing->stands = claim_input(listing->claims, path, listing->fault);
    }
    free(path);
}

bool claim_mods(FileClaims *claims, mcam_runtime *runtime, Fault *fault)
{
    bool stands = true;
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; stands && (mod = mcam_get_mod(runtime, i)) != NULL; i++) {
        FolderVisits visited = {0};
        ModListing listing = {claims, mod->path, true, &visited, claim_input(claims, mod->path, fault), fault};
        disk_list(mod->path, claim_mod_entry, &listing);
        free_paths(visited.items, visited.count);
        ARRAY_FREE(&must_allocator, &visited);
        stands = listing.stands;
    }
    return stands;
}

void claims_free(FileClaims *claims)
{
    free_paths(claims->inputs.items, claims->inputs.count);
    free_paths(claims->outputs.items, claims->outputs.count);
    ARRAY_FREE(&must_allocator, &claims->inputs);
    ARRAY_FREE(&must_allocator, &claims->outputs);
}
