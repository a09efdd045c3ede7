/* The loaded mods' files, each with the earlier texts to fall back on when a save fails. */
#pragma once

#include "core/script_kind.h"
#include "mods/library.h"
#include "sandbox/sandbox.h"
#include "script/load/notices.h"

enum { SOURCE_VERSIONS = 3 };

typedef struct SourceVersion {
    uint64_t revision;
    char *text; /* or why there is none */
    size_t length;
    Bytecode bytecode;
    bool is_unreadable;
    bool has_failed; /* since the last save of any file */
    bool has_run;
    uint32_t reported;    /* the hash of its last error, so that a retry does not repeat it */
    double reported_time; /* of that, if it was a fault in a running script */
} SourceVersion;

typedef struct Source {
    FileKind kind;          /* a lone file counts as a mode until it has said otherwise */
    bool is_single_file;    /* the mod is this one file */
    uint64_t kind_revision; /* the version of a lone file that last gave its kind */
    bool is_present;
    const Mod *mod;
    const ModFile *stock_settings; /* the library's own settings script of this name, or null */
    uint64_t mod_id;
    uint32_t order; /* its mod's place in the load order */
    Name name;
    char full_name[2 * MCAM_MAX_NAME + 2];         /* MOD:NAME */
    char key[MCAM_MAX_NAME + sizeof "sequences/"]; /* as sources_key last gave it */
    bool is_beyond_ascii;                          /* either name is */
    char *path;
    char *error;                  /* why its newest text is not what runs, or null */
    char fault[MESSAGE_CAPACITY]; /* in its last call, or "". A host may keep a pointer to it from frame to frame */
    uint32_t version_count;
    SourceVersion versions[SOURCE_VERSIONS]; /* newest first */

    struct Script *script; /* what its own mod's state made of it, or null */
    uint64_t announced;    /* the revision in use at the last reload */
    double seconds;
    uint64_t calls;
} Source;

typedef ARRAY(Source *) SourceList;

typedef struct Sources {
    const Allocator *allocator;
    const Log *log;
    SourceList present; /* in load order, then by kind and name */
    SourceList all;     /* those too that are gone but that an old Lua state may still point to */
    Notices notices;
    double clock; /* seconds of play, by which faults are reported */
} Sources;

void sources_free(Sources *sources);

/* Reads what the library now holds, and gives every failed text another chance. False when out of memory, after
 * which nothing here may be used until a call succeeds. */
bool sources_sync(Sources *sources, const Library *library);

/* Frees the sources whose files are gone. */
void sources_sweep(Sources *sources);

/* The newest text that has not failed, or null. */
static inline SourceVersion *source_version(const Source *source)
{
    for (uint32_t i = 0; source && source->is_present && i < source->version_count; i++) {
        if (!source->versions[i].has_failed) {
            return (SourceVersion *)&source->versions[i];
        }
    }
    return NULL;
}

/* 0 when no text is left. */
static inline uint64_t source_revision(const Source *source)
{
    const SourceVersion *version = source_version(source);
    return version ? version->revision : 0;
}

bool source_has_fallback(const Source *source);

/* Gives up the text in use, and reports why unless that was said before. */
void sources_fail(Sources *sources, Source *source, const char *message);

/* Reports the fault of a script that stays in use, unless it is too soon after its last. */
void sources_report_fault(Sources *sources, Source *source, const char *message, bool is_still_failing);

/* What is wrong with it now, or null. */
static inline const char *source_error(const Source *source)
{
    return source->error || source->fault[0] == '\0' ? source->error : source->fault;
}

/* Logs an error and has every camera report it. */
void sources_report(Sources *sources, const char *message);

/* Whether a source answers to NAME or MOD:NAME. */
bool source_is_named(const Source *source, const char *name);

/* The last source of that kind and name that has a text left, among mods before `order`. */
Source *sources_find(const Sources *sources, FileKind kind, const char *name, uint32_t order);

/* What `require` finds from a file: a library of its own mod, or else of that mod's dependencies. It may have failed.
 */
Source *sources_find_library(const Sources *sources, const Source *from, const char *name);

/* Whether any mod has such a file, working or not. */
bool sources_have(const Sources *sources, FileKind kind, const char *name);

/* " (did you mean 'aim'?)" or "". */
const char *sources_hint(const Sources *sources, FileKind kind, const char *name, Suggestion *suggestion);

/* Splits NAME, MOD:NAME or FOLDER/NAME into a kind and a name. A name with no folder has the earliest kind that has
 * such a file. False when there is none. */
bool sources_identify(const Sources *sources, const char *name, FileKind *kind, const char **rest);

/* Whether a script of an earlier kind has this name too, so that the plain name means that one. */
bool sources_name_is_taken(const Sources *sources, FileKind kind, const char *name);

/* The shortest name that sources_identify takes for a script. */
const char *sources_key(const Sources *sources, Source *source);

/* Of the texts in use by one mod's scripts and libraries, or with an id of 0 by all files. */
uint64_t sources_digest(const Sources *sources, uint64_t mod_id);
