/* A script's `when`. It is tested in C, so that a rule with nothing to do costs no call into Lua. */
#include "script/define/define.h"
#include "script/load/scripts.h"

static const char *const when_names[] = {"fact", "action", "motion", "mode", "volume", "state", NULL};

static uint64_t bit_of(uint32_t hash)
{
    return UINT64_C(1) << hash % 61;
}

/* An action or a motion may be the game's own, so only a near miss gets a warning. */
static void check_name(const Reader *reader, WhenKind kind, const char *name)
{
    Suggestion suggestion;
    if (kind == WHEN_MODE) {
        define_check_mode_name(reader, name);
    } else if (kind == WHEN_MOTION && names_meant_motion(name)) {
        reader_warn(reader, "'%s' is no stock motion (did you mean '%s'?)", name, names_meant_motion(name));
    } else if (kind == WHEN_ACTION &&
               !names_has_action(&mod_state_of(reader->lua)->scripts->names, name, &suggestion) &&
               suggestion_hint(&suggestion)[0]) {
        reader_warn(reader, "no mod declares the action '%s'%s", name, suggestion_hint(&suggestion));
    }
}

static void add_term(const Reader *reader, When *when, WhenKind kind, const mcam_value *name)
{
    if (name->type != MCAM_STRING) {
        reader_fail(reader, "must be a name or a list of names");
    }
    if (when->count == MAX_WHEN_TERMS) {
        reader_fail(reader, "makes more than %d conditions", MAX_WHEN_TERMS);
    }
    check_name(reader, kind, name->as.string);
    when->reads_state = when->reads_state || kind == WHEN_STATE;
    const WhenTerm term = {kind, name_hash(name->as.string), name->as.string};
    when->bits |= kind == WHEN_VOLUME ? WHEN_VOLUME_BIT : bit_of(term.hash);
    when->terms[when->count++] = term;
}

void define_when(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    (void)level;
    reader_check_fields(reader, value);
    script->when = (When){.terms = mod_state_allocate(reader->lua, MAX_WHEN_TERMS * sizeof(WhenTerm))};
    for (uint32_t i = 0; i < value->as.table.count; i++) {
        const mcam_value *field = &value->as.table.entries[i];
        WhenKind kind = WHEN_FACT;
        while (when_names[kind] && strcmp(when_names[kind], field->key) != 0) {
            kind++;
        }
        if (!when_names[kind]) {
            Suggestion suggestion;
            suggestion_begin(&suggestion, field->key);
            suggestion_offer_all(&suggestion, when_names);
            reader_fail_key(reader, field->key, &suggestion);
        }
        const Reader term = reader_at(reader, field->key);
        const bool is_list = field->type == MCAM_TABLE;
        for (uint32_t j = 0; j < (is_list ? field->as.table.count : 1); j++) {
            add_term(&term, &script->when, kind, is_list ? &field->as.table.entries[j] : field);
        }
    }
}

static bool is_active(const Fact *fact)
{
    return fact && (fact->pressed || fact_holds(fact));
}

static uint64_t bits_of_facts(const Facts *facts)
{
    uint64_t bits = 0;
    for (uint32_t i = 0; i < facts->count; i++) {
        bits |= is_active(&facts->items[i]) ? bit_of(facts->items[i].hash) : 0;
    }
    return bits;
}

uint64_t when_bits_of(const CameraState *camera)
{
    uint64_t bits =
        bit_of(camera->subject.motion.hash) | bits_of_facts(&camera->facts) | bits_of_facts(&camera->actions);
    for (uint32_t i = 0; i < camera->stack.count; i++) {
        bits |= bit_of(camera->stack.entries[i].mode.hash);
    }
    bits |= WHEN_ALWAYS_BIT | (camera->events.count > 0 ? WHEN_EVENT_BIT : 0);
    return bits | (pool_end(&camera->scene->markers) > 0 ? WHEN_VOLUME_BIT : 0);
}

static bool has_mode(const Stack *stack, const WhenTerm *term)
{
    for (uint32_t i = 0; i < stack->count; i++) {
        if (stack->entries[i].mode.hash == term->hash && name_is(&stack->entries[i].mode, term->name)) {
            return true;
        }
    }
    return false;
}

static bool holds(const WhenTerm *term, const CameraState *camera)
{
    switch (term->kind) {
    case WHEN_FACT:
        return fact_holds(facts_find(&camera->facts, term->hash, term->name));
    case WHEN_ACTION:
        return is_active(facts_find(&camera->actions, term->hash, term->name));
    case WHEN_MOTION:
        return camera->subject.motion.hash == term->hash && name_is(&camera->subject.motion, term->name);
    case WHEN_MODE:
        return has_mode(&camera->stack, term);
    case WHEN_STATE:
        return false;
    default:
        return !ID_IS_NONE(scene_volume_at(camera->scene,
                                           own_point_out(&camera->space, capsule_centre(&camera->subject.capsule)),
                                           scene_tag(camera->scene, term->name)));
    }
}

bool when_holds(const When *when, const CameraState *camera)
{
    for (uint32_t i = 0; i < when->count; i++) {
        if (holds(&when->terms[i], camera)) {
            return true;
        }
    }
    return when->count == 0;
}
