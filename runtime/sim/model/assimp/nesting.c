#include "sim/model/assimp/nesting.h"

#include <stdlib.h>
#include <string.h>

typedef struct NodeLinks {
    ModelReader *reader;
    json_t *nodes; /* by id; each is an object that may have a list of ids, "children" */
    size_t visits;
} NodeLinks;

static bool visit(NodeLinks *links, const json_t *children, uint32_t depth)
{
    for (size_t i = 0; i < json_array_size(children); i++) {
        const char *id = json_string_value(json_array_get(children, i));
        const json_t *child = id ? json_object_get(links->nodes, id) : NULL;
        const size_t count = json_object_size(links->nodes);
        if (child && ++links->visits > count && !reader_check_copies(links->reader, links->visits - count)) {
            return false;
        }
        if (child && (!reader_check_depth(links->reader, depth) ||
                      !visit(links, json_object_get(child, "children"), depth + 1))) {
            return false;
        }
    }
    return true;
}

bool nesting_check_old_gltf(ModelReader *reader, json_t *json)
{
    const json_t *scene = json_object_get(json, "scene");
    scene = json_is_string(scene) ? json_object_get(json_object_get(json, "scenes"), json_string_value(scene)) : NULL;
    return visit(&(NodeLinks){reader, json_object_get(json, "nodes"), 0}, json_object_get(scene, "nodes"), 0);
}

/* Finds the records of an FBX by how they start, which needs no parser. A false match only adds a link to nothing. */
typedef struct FbxScan {
    json_t *models;
    ARRAY(uint64_t) links; /* a child and its parent in turn */
} FbxScan;

typedef struct FbxId {
    char text[24];
} FbxId;

static FbxId id_of(uint64_t number)
{
    FbxId id;
    snprintf(id.text, sizeof id.text, "%llu", (unsigned long long)number);
    return id;
}

static void add_model(FbxScan *scan, uint64_t id)
{
    json_object_set_new(scan->models, id_of(id).text, json_pack("{s[]}", "children"));
}

static uint64_t little_endian_64(const uint8_t *bytes)
{
    return little_endian_32(bytes) | (uint64_t)little_endian_32(bytes + 4) << 32U;
}

/* A record has its name after the name's length, then values that each start with a letter for their type. */
static void scan_binary(FbxScan *scan, ByteSpan file)
{
    static const uint8_t model[] = "\5ModelL";
    static const uint8_t link[] = "\1CS\2\0\0\0OOL";
    for (size_t i = 0; i + sizeof link + 16 <= file.length; i++) {
        const uint8_t *at = file.bytes + i;
        if (at[0] == model[0] && memcmp(at, model, sizeof model - 1) == 0) {
            add_model(scan, little_endian_64(at + sizeof model - 1));
        } else if (at[0] == link[0] && memcmp(at, link, sizeof link - 1) == 0) {
            *MUST_PUSH(&scan->links) = little_endian_64(at + sizeof link - 1);
            *MUST_PUSH(&scan->links) = little_endian_64(at + sizeof link + 8);
        }
    }
}

/* Model: 12, ...   and   C: "OO",12,0 */
static void scan_text(FbxScan *scan, const char *text)
{
    static const char gaps[] = " \t\r\n,";
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        const char *value = colon + 1 + strspn(colon + 1, gaps);
        char *end = NULL;
        if (colon - text >= 5 && strncmp(colon - 5, "Model", 5) == 0) {
            const uint64_t id = strtoull(value, &end, 10);
            if (id != 0) {
                add_model(scan, id);
            }
        } else if (strncmp(value, "\"OO\"", 4) == 0) {
            *MUST_PUSH(&scan->links) = strtoull(value + 4 + strspn(value + 4, gaps), &end, 10);
            *MUST_PUSH(&scan->links) = strtoull(end + strspn(end, gaps), NULL, 10);
        }
    }
}

bool nesting_check_fbx(ModelReader *reader, ByteSpan file)
{
    FbxScan scan = {.models = json_object()};
    if (strncmp((const char *)file.bytes, "Kaydara", 7) == 0) {
        scan_binary(&scan, file);
    } else {
        scan_text(&scan, (const char *)file.bytes);
    }
    add_model(&scan, 0); /* the root */
    for (uint32_t i = 0; i < scan.links.count; i += 2) {
        const FbxId child = id_of(scan.links.items[i]);
        const json_t *parent = json_object_get(scan.models, id_of(scan.links.items[i + 1]).text);
        if (parent && scan.links.items[i] != 0 && json_object_get(scan.models, child.text)) {
            json_array_append_new(json_object_get(parent, "children"), json_string(child.text));
        }
    }
    const json_t *roots = json_object_get(json_object_get(scan.models, "0"), "children");
    const bool is_sound = visit(&(NodeLinks){reader, scan.models, 0}, roots, 0);
    json_decref(scan.models);
    ARRAY_FREE(&must_allocator, &scan.links);
    return is_sound;
}
