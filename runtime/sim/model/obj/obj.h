/* What the files of the OBJ reader share. The text is read whole first, since a face may name a later vertex. */
#pragma once

#include "sim/model/reader.h"

#define OBJ_SPACES " \t\r"

/* Each counts from 1. A uv or normal may be 0, or out of range, and is then missing. */
typedef struct ObjCorner {
    uint32_t position, uv, normal;
} ObjCorner;

/* The faces that follow one another with one object and material, which become a MeshPart. */
typedef struct ObjRun {
    char *object; /* null when it is that of the run before */
    char *material;
    uint32_t first_face, first_corner;
} ObjRun;

/* A colour texture's -s and -o. */
typedef struct ObjTiling {
    vec2s scale, offset;
} ObjTiling;

typedef struct Obj {
    ModelReader *reader;
    ARRAY(vec3s) positions;
    ARRAY(vec3s) colours; /* of the positions up to the last that has one; red is negative for none */
    ARRAY(vec3s) normals;
    ARRAY(vec2s) uvs;
    ARRAY(ObjCorner) corners;
    ARRAY(uint32_t) faces; /* how many corners each has; 2 for a segment of a line */
    ARRAY(ObjRun) runs;
    json_t *libraries;        /* the names of those that have been read, as keys */
    json_t *materials;        /* the Model's indices, by name */
    ARRAY(ObjTiling) tilings; /* of each of the Model's materials */
} Obj;

/* Reads a number and moves past it. False, with no move, when there is none. */
bool obj_number(const char **text, float *number);

/* Cuts a line into its first word and the rest, with no spaces round either. */
char *obj_split_line(char *line, char **rest);

/* Reads what an `mtllib` line names. A library that is missing or malformed only loses its looks. */
void obj_read_libraries(Obj *obj, const char *names);

/* Adds a node and a mesh for each object. */
void obj_build_meshes(Obj *obj);
