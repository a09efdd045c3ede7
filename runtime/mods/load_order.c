#include "mods/load_order.h"

#include <stdarg.h>
#include <stdio.h>

#define TEXT_OF(token) #token
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

static const char base_version[] = VERSION_TEXT(MCAM_VERSION_MAJOR, MCAM_VERSION_MINOR, MCAM_VERSION_PATCH);

typedef struct ModNode {
    const ModCandidate *candidate;
    const Manifest *manifest;
    const char *name, *version;
    bool is_loaded;
    char *fault;
    ARRAY(struct ModNode *) dependencies; /* what must load before it */
    struct ModNode *next_in_path;         /* the path that the last search found */
    uint32_t search;                      /* the number of the last search that visited it */
    Mod *mod;                             /* its entry in the load order, or null */
} ModNode;

typedef struct ModGraph {
    const Allocator *allocator;
    ModNode *nodes;
    uint32_t count;
    uint32_t search;
    bool out_of_memory;
} ModGraph;

static void set_fault(ModGraph *graph, ModNode *node, const char *text)
{
    memory_free(graph->allocator, node->fault);
    node->fault = memory_copy_text(graph->allocator, text, strlen(text));
    graph->out_of_memory |= !node->fault;
}

/* Sets the reason why a mod is left out. The message names the line of `requirement`, or else the mod's path. */
PRINTF_LIKE(4)
static void explain_left_out(ModGraph *graph, ModNode *node, const Requirement *requirement, const char *format, ...)
{
    char cause[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const ModFile *file = requirement ? content_manifest_file(node->candidate->content) : NULL;
    Error error;
    if (file) {
        error_set(&error, MCAM_ERROR_SCRIPT, "%s:%d: mod '%s' is left out: %s", file->path,
                  requirement->line > 0 ? requirement->line : 1, node->name, cause);
    } else {
        error_set(&error, MCAM_ERROR_SCRIPT, "%s: mod '%s' is left out: %s", node->candidate->path, node->name, cause);
    }
    set_fault(graph, node, error.text);
}

/* The loaded mod of that name, or else the last one that was left out, or null. */
static ModNode *find_node(const ModGraph *graph, const Name *name)
{
    ModNode *found = NULL;
    for (uint32_t i = 0; i < graph->count && !(found && found->is_loaded); i++) {
        if (name_equal(&graph->nodes[i].candidate->content->name, name)) {
            found = &graph->nodes[i];
        }
    }
    return found;
}

static void drop_duplicate_names(ModGraph *graph)
{
    for (uint32_t i = 1; i < graph->count; i++) {
        ModNode *node = &graph->nodes[i];
        ModNode *first = find_node(graph, &node->candidate->content->name);
        if (!node->is_loaded || first == node) {
            continue;
        }
        if (first == graph->nodes) {
            explain_left_out(graph, node, NULL, "that is the name of the stock scripts; give it another");
            node->is_loaded = false;
        } else {
            explain_left_out(graph, first, NULL, "%s has the same name and comes later", node->candidate->path);
            first->is_loaded = false;
        }
    }
}

/* Whether `to` can be reached from `from`. If so, next_in_path leads there. */
static bool search_from(ModGraph *graph, ModNode *from, const ModNode *to)
{
    from->search = graph->search;
    for (uint32_t i = 0; i < from->dependencies.count; i++) {
        ModNode *next = from->dependencies.items[i];
        if (next == to || (next->search != graph->search && search_from(graph, next, to))) {
            from->next_in_path = next;
            return true;
        }
    }
    return false;
}

static bool reaches(ModGraph *graph, ModNode *from, const ModNode *to)
{
    graph->search++;
    return search_from(graph, from, to);
}

/* Adds the edges of one kind to the graph. An optional dependency that would make a cycle is skipped. */
static void link_all(ModGraph *graph, RequirementKind kind)
{
    for (uint32_t i = 1; i < graph->count; i++) {
        ModNode *node = &graph->nodes[i];
        for (uint32_t r = 0; node->is_loaded && r < node->manifest->requirements.count; r++) {
            const Requirement *requirement = &node->manifest->requirements.items[r];
            ModNode *other = requirement->kind == kind ? find_node(graph, &requirement->name) : NULL;
            if (!other || !other->is_loaded || other == graph->nodes ||
                (kind == REQUIREMENT_OPTIONAL && (other == node || reaches(graph, other, node)))) {
                continue;
            }
            ModNode **link = ARRAY_PUSH(graph->allocator, &node->dependencies);
            graph->out_of_memory |= !link;
            if (link) {
                *link = other;
            }
        }
    }
}

static const Requirement *requirement_on(const ModNode *node, const ModNode *other)
{
    const Requirement *requirement = node->manifest->requirements.items;
    while (!name_is(&requirement->name, other->name)) {
        requirement++;
    }
    return requirement;
}

static void drop_cycles(ModGraph *graph)
{
    for (uint32_t i = 1; i < graph->count; i++) {
        ModNode *node = &graph->nodes[i];
        if (!reaches(graph, node, node)) {
            continue;
        }
        char chain[MESSAGE_CAPACITY] = "";
        const ModNode *step = node;
        do {
            step = step->next_in_path;
            const size_t length = strlen(chain);
            snprintf(chain + length, sizeof chain - length, "%s needs '%s'", length > 0 ? ", which" : "", step->name);
        } while (step != node);
        explain_left_out(graph, node, requirement_on(node, node->next_in_path), "its dependencies form a cycle: '%s'%s",
                         node->name, chain);
        node->is_loaded = false;
    }
}

static void explain_missing(ModGraph *graph, ModNode *node, const Requirement *requirement)
{
    Suggestion suggestion;
    suggestion_begin(&suggestion, requirement->name.text);
    for (uint32_t i = 0; i < graph->count; i++) {
        if (&graph->nodes[i] != node) {
            suggestion_offer(&suggestion, graph->nodes[i].name);
        }
    }
    explain_left_out(graph, node, requirement, "it needs '%s', which is missing%s", requirement->name.text,
                     suggestion_hint(&suggestion));
}

static bool is_met(ModGraph *graph, ModNode *node, const Requirement *requirement)
{
    const ModNode *other = find_node(graph, &requirement->name);
    const bool is_there = other && other->is_loaded;
    const bool fits = is_there && version_range_contains(requirement->range, other->version);
    if (requirement->kind == REQUIREMENT_CONFLICTS) {
        if (!fits || other == node) {
            return true;
        }
        explain_left_out(graph, node, requirement, "it conflicts with '%s' %s; turn one of them off", other->name,
                         other->version);
    } else if (fits || (!is_there && requirement->kind == REQUIREMENT_OPTIONAL)) {
        return true;
    } else if (is_there) {
        explain_left_out(graph, node, requirement, "it needs '%s' %s, but that is version %s", other->name,
                         requirement->range, other->version);
    } else if (other) {
        explain_left_out(graph, node, requirement, "it needs '%s', which is %s", other->name,
                         other->candidate->is_enabled ? "left out" : "turned off");
    } else {
        explain_missing(graph, node, requirement);
    }
    return false;
}

/* Leaves out the last mod that has such a requirement unmet. False when there is none. */
static bool drop_one(ModGraph *graph, RequirementKind kind)
{
    for (uint32_t i = graph->count - 1; i > 0; i--) {
        ModNode *node = &graph->nodes[i];
        for (uint32_t r = 0; node->is_loaded && r < node->manifest->requirements.count; r++) {
            const Requirement *requirement = &node->manifest->requirements.items[r];
            if (requirement->kind == kind && !is_met(graph, node, requirement)) {
                node->is_loaded = false;
                return true;
            }
        }
    }
    return false;
}

static void append_after_dependencies(ModNode *node, LoadOrder *load_order)
{
    if (node->mod) {
        return;
    }
    for (uint32_t i = 0; node->is_loaded && i < node->dependencies.count; i++) {
        append_after_dependencies(node->dependencies.items[i], load_order);
    }
    const ModCandidate *candidate = node->candidate;
    node->mod = &load_order->items[load_order->count++];
    *node->mod = (Mod){.id = candidate->id,
                       .name = candidate->content->name,
                       .version = node->version,
                       .path = candidate->path,
                       .is_disk_folder = candidate->is_disk_folder,
                       .enabled = candidate->is_enabled,
                       .loaded = node->is_loaded,
                       .fault = node->fault,
                       .digest = candidate->content->digest,
                       .files = candidate->content->files,
                       .actions = node->manifest->actions};
    node->fault = NULL;
}

static void list_dependencies(ModGraph *graph, const ModNode *node)
{
    Mod *mod = node->mod;
    if (!ARRAY_RESERVE(graph->allocator, &mod->dependencies, (size_t)node->dependencies.count + 1)) {
        graph->out_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < node->dependencies.count; i++) {
        mod->dependencies.items[mod->dependencies.count++] = node->dependencies.items[i]->mod;
    }
    mod->dependencies.items[mod->dependencies.count++] = graph->nodes[0].mod;
}

static void begin_node(ModGraph *graph, ModNode *node, const ModCandidate *candidate)
{
    const ModContent *content = candidate->content;
    const char *default_version = node == graph->nodes ? base_version : "0.0.0";
    *node = (ModNode){.candidate = candidate,
                      .manifest = &content->manifest,
                      .name = content->name.text,
                      .version = content->manifest.version ? content->manifest.version : default_version,
                      .is_loaded = candidate->is_enabled && !content->is_unusable};
    if (content->fault) {
        set_fault(graph, node, content->fault);
    }
}

static void sort_mods(ModGraph *graph, LoadOrder *load_order)
{
    drop_duplicate_names(graph);
    link_all(graph, REQUIREMENT_DEPENDS);
    drop_cycles(graph);
    /* Dependencies go first, so that a mod that cannot load does not exclude another by a conflict. */
    while (drop_one(graph, REQUIREMENT_DEPENDS) || drop_one(graph, REQUIREMENT_CONFLICTS) ||
           drop_one(graph, REQUIREMENT_OPTIONAL)) {
    }
    link_all(graph, REQUIREMENT_OPTIONAL);
    for (uint32_t i = 0; i < graph->count; i++) {
        if (graph->nodes[i].is_loaded) {
            append_after_dependencies(&graph->nodes[i], load_order);
        }
    }
    for (uint32_t i = 1; i < graph->count; i++) {
        append_after_dependencies(&graph->nodes[i], load_order);
        if (graph->nodes[i].is_loaded) {
            list_dependencies(graph, &graph->nodes[i]);
        }
    }
}

bool load_order_make(LoadOrder *load_order, const Allocator *allocator, const ModCandidate *candidates, uint32_t count)
{
    *load_order = (LoadOrder){0};
    ModGraph graph = {
        .allocator = allocator, .nodes = memory_allocate(allocator, count * sizeof(ModNode)), .count = count};
    if (!graph.nodes || !ARRAY_RESERVE(allocator, load_order, count)) {
        memory_free(allocator, graph.nodes);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        begin_node(&graph, &graph.nodes[i], &candidates[i]);
    }
    sort_mods(&graph, load_order);
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_FREE(allocator, &graph.nodes[i].dependencies);
    }
    memory_free(allocator, graph.nodes);
    if (graph.out_of_memory) {
        load_order_free(load_order, allocator);
    }
    return !graph.out_of_memory;
}

void load_order_free(LoadOrder *load_order, const Allocator *allocator)
{
    for (uint32_t i = 0; i < load_order->count; i++) {
        memory_free(allocator, load_order->items[i].fault);
        ARRAY_FREE(allocator, &load_order->items[i].dependencies);
    }
    ARRAY_FREE(allocator, load_order);
}
