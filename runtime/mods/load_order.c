#include "mods/order.h"

#include <stdarg.h>
#include <stdio.h>

#define TEXT_OF(token) #token
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

static const char base_version[] = VERSION_TEXT(MCAM_VERSION_MAJOR, MCAM_VERSION_MINOR, MCAM_VERSION_PATCH);

typedef struct ModNode {
    const Candidate *candidate;
    const Manifest *manifest;
    const char *name, *version;
    bool is_in;
    char *fault;
    ARRAY(struct ModNode *) needs; /* what must load before it */
    struct ModNode *next_in_path;  /* as the last search left it */
    uint32_t search;               /* the last one that came by */
    Mod *mod;                      /* once it has its place */
} ModNode;

typedef struct ModGraph {
    const Allocator *allocator;
    ModNode *nodes;
    uint32_t count;
    uint32_t search;
    bool was_refused;
} ModGraph;

static void set_fault(ModGraph *graph, ModNode *node, const char *text)
{
    memory_free(graph->allocator, node->fault);
    node->fault = memory_copy_text(graph->allocator, text, strlen(text));
    graph->was_refused |= !node->fault;
}

/* The message names the line of `requirement`, or else the mod's path. */
PRINTF_LIKE(4)
static void blame(ModGraph *graph, ModNode *node, const Requirement *requirement, const char *format, ...)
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

/* The mod of that name which is in, or else the last one that has it. */
static ModNode *find(const ModGraph *graph, const Name *name)
{
    ModNode *found = NULL;
    for (uint32_t i = 0; i < graph->count && !(found && found->is_in); i++) {
        if (name_equal(&graph->nodes[i].candidate->content->name, name)) {
            found = &graph->nodes[i];
        }
    }
    return found;
}

static void drop_namesakes(ModGraph *graph)
{
    for (uint32_t i = 1; i < graph->count; i++) {
        ModNode *node = &graph->nodes[i];
        ModNode *first = find(graph, &node->candidate->content->name);
        if (!node->is_in || first == node) {
            continue;
        }
        if (first == graph->nodes) {
            blame(graph, node, NULL, "that is the name of the stock scripts; give it another");
            node->is_in = false;
        } else {
            blame(graph, first, NULL, "%s has the same name and comes later", node->candidate->path);
            first->is_in = false;
        }
    }
}

/* Whether `to` can be reached from `from`. If so, next_in_path leads there. */
static bool search_from(ModGraph *graph, ModNode *from, const ModNode *to)
{
    from->search = graph->search;
    for (uint32_t i = 0; i < from->needs.count; i++) {
        ModNode *next = from->needs.items[i];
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

/* An optional dependency that would close a cycle is let go. */
static void link_all(ModGraph *graph, Relation relation)
{
    for (uint32_t i = 1; i < graph->count; i++) {
        ModNode *node = &graph->nodes[i];
        for (uint32_t r = 0; node->is_in && r < node->manifest->requirements.count; r++) {
            const Requirement *requirement = &node->manifest->requirements.items[r];
            ModNode *other = requirement->relation == relation ? find(graph, &requirement->name) : NULL;
            if (!other || !other->is_in || other == graph->nodes ||
                (relation == RELATION_OPTIONAL && (other == node || reaches(graph, other, node)))) {
                continue;
            }
            ModNode **link = ARRAY_PUSH(graph->allocator, &node->needs);
            graph->was_refused |= !link;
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
        blame(graph, node, requirement_on(node, node->next_in_path), "its dependencies form a cycle: '%s'%s",
              node->name, chain);
        node->is_in = false;
    }
}

static void blame_for_missing(ModGraph *graph, ModNode *node, const Requirement *requirement)
{
    Suggestion suggestion;
    suggestion_begin(&suggestion, requirement->name.text);
    for (uint32_t i = 0; i < graph->count; i++) {
        if (&graph->nodes[i] != node) {
            suggestion_offer(&suggestion, graph->nodes[i].name);
        }
    }
    blame(graph, node, requirement, "it needs '%s', which is missing%s", requirement->name.text,
          suggestion_hint(&suggestion));
}

static bool is_met(ModGraph *graph, ModNode *node, const Requirement *requirement)
{
    const ModNode *other = find(graph, &requirement->name);
    const bool is_there = other && other->is_in;
    const bool fits = is_there && bounds_admit(requirement->bounds, other->version);
    if (requirement->relation == RELATION_CONFLICTS) {
        if (!fits || other == node) {
            return true;
        }
        blame(graph, node, requirement, "it conflicts with '%s' %s; turn one of them off", other->name, other->version);
    } else if (fits || (!is_there && requirement->relation == RELATION_OPTIONAL)) {
        return true;
    } else if (is_there) {
        blame(graph, node, requirement, "it needs '%s' %s, but that is version %s", other->name, requirement->bounds,
              other->version);
    } else if (other) {
        blame(graph, node, requirement, "it needs '%s', which is %s", other->name,
              other->candidate->is_enabled ? "left out" : "turned off");
    } else {
        blame_for_missing(graph, node, requirement);
    }
    return false;
}

/* Leaves out the last mod that has such a requirement unmet. False when there is none. */
static bool drop_one(ModGraph *graph, Relation relation)
{
    for (uint32_t i = graph->count - 1; i > 0; i--) {
        ModNode *node = &graph->nodes[i];
        for (uint32_t r = 0; node->is_in && r < node->manifest->requirements.count; r++) {
            const Requirement *requirement = &node->manifest->requirements.items[r];
            if (requirement->relation == relation && !is_met(graph, node, requirement)) {
                node->is_in = false;
                return true;
            }
        }
    }
    return false;
}

static void place(ModNode *node, Lineup *lineup)
{
    if (node->mod) {
        return;
    }
    for (uint32_t i = 0; node->is_in && i < node->needs.count; i++) {
        place(node->needs.items[i], lineup);
    }
    const Candidate *candidate = node->candidate;
    node->mod = &lineup->items[lineup->count++];
    *node->mod = (Mod){.id = candidate->id,
                       .name = candidate->content->name,
                       .version = node->version,
                       .path = candidate->path,
                       .is_disk_folder = candidate->is_disk_folder,
                       .enabled = candidate->is_enabled,
                       .loaded = node->is_in,
                       .fault = node->fault,
                       .digest = candidate->content->digest,
                       .files = candidate->content->files,
                       .actions = node->manifest->actions};
    node->fault = NULL;
}

static void list_dependencies(ModGraph *graph, const ModNode *node)
{
    Mod *mod = node->mod;
    if (!ARRAY_RESERVE(graph->allocator, &mod->dependencies, (size_t)node->needs.count + 1)) {
        graph->was_refused = true;
        return;
    }
    for (uint32_t i = 0; i < node->needs.count; i++) {
        mod->dependencies.items[mod->dependencies.count++] = node->needs.items[i]->mod;
    }
    mod->dependencies.items[mod->dependencies.count++] = graph->nodes[0].mod;
}

static void begin_node(ModGraph *graph, ModNode *node, const Candidate *candidate)
{
    const Content *content = candidate->content;
    const char *unstated = node == graph->nodes ? base_version : "0.0.0";
    *node = (ModNode){.candidate = candidate,
                      .manifest = &content->manifest,
                      .name = content->name.text,
                      .version = content->manifest.version ? content->manifest.version : unstated,
                      .is_in = candidate->is_enabled && !content->is_unusable};
    if (content->fault) {
        set_fault(graph, node, content->fault);
    }
}

static void arrange(ModGraph *graph, Lineup *lineup)
{
    drop_namesakes(graph);
    link_all(graph, RELATION_DEPENDS);
    drop_cycles(graph);
    /* A mod that cannot load for want of another should keep none out. */
    while (drop_one(graph, RELATION_DEPENDS) || drop_one(graph, RELATION_CONFLICTS) ||
           drop_one(graph, RELATION_OPTIONAL)) {
    }
    link_all(graph, RELATION_OPTIONAL);
    for (uint32_t i = 0; i < graph->count; i++) {
        if (graph->nodes[i].is_in) {
            place(&graph->nodes[i], lineup);
        }
    }
    for (uint32_t i = 1; i < graph->count; i++) {
        place(&graph->nodes[i], lineup);
        if (graph->nodes[i].is_in) {
            list_dependencies(graph, &graph->nodes[i]);
        }
    }
}

bool lineup_make(Lineup *lineup, const Allocator *allocator, const Candidate *candidates, uint32_t count)
{
    *lineup = (Lineup){0};
    ModGraph graph = {
        .allocator = allocator, .nodes = memory_allocate(allocator, count * sizeof(ModNode)), .count = count};
    if (!graph.nodes || !ARRAY_RESERVE(allocator, lineup, count)) {
        memory_free(allocator, graph.nodes);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        begin_node(&graph, &graph.nodes[i], &candidates[i]);
    }
    arrange(&graph, lineup);
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_FREE(allocator, &graph.nodes[i].needs);
    }
    memory_free(allocator, graph.nodes);
    if (graph.was_refused) {
        lineup_free(lineup, allocator);
    }
    return !graph.was_refused;
}

void lineup_free(Lineup *lineup, const Allocator *allocator)
{
    for (uint32_t i = 0; i < lineup->count; i++) {
        memory_free(allocator, lineup->items[i].fault);
        ARRAY_FREE(allocator, &lineup->items[i].dependencies);
    }
    ARRAY_FREE(allocator, lineup);
}
