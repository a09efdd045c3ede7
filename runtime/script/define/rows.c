#include "script/define/rows.h"

#include <string.h>

#include "math/random.h"

typedef struct Range {
    float min, max;
} Range;

bool rows_have(const Rows *rows, const char *id)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        if (strcmp(rows->items[i].id, id) == 0) {
            return true;
        }
    }
    return false;
}

/* An empty table counts. */
static bool is_list(const mcam_value *value)
{
    return value->type == MCAM_TABLE && (value->as.table.count == 0 || !value->as.table.entries[0].key);
}

static void check_condition(const Reader *reader, const mcam_value *condition)
{
    static const Option options[] = {
        NUMBER_OPTION(Range, min, -MAX_MAGNITUDE, MAX_MAGNITUDE),
        NUMBER_OPTION(Range, max, -MAX_MAGNITUDE, MAX_MAGNITUDE),
        {0},
    };
    if (is_list(condition)) {
        reader_check_list(reader, condition);
        for (uint32_t i = 0; i < condition->as.table.count; i++) {
            const Reader item = reader_item(reader, i);
            check_condition(&item, &condition->as.table.entries[i]);
        }
    } else if (condition->type == MCAM_TABLE) {
        Range range = {-MAX_MAGNITUDE, MAX_MAGNITUDE};
        reader_read(reader, condition, options, &range);
        if (range.min > range.max) {
            reader_fail(reader, "has a min above its max");
        }
    }
}

void rows_check_conditions(const Reader *reader, const mcam_value *when)
{
    reader_check_fields(reader, when);
    for (uint32_t i = 0; i < when->as.table.count; i++) {
        const Reader fact = reader_at(reader, when->as.table.entries[i].key);
        check_condition(&fact, &when->as.table.entries[i]);
    }
}

/* `fact` is null when the game did not give it. */
static bool holds(const mcam_value *condition, const mcam_value *fact)
{
    if (is_list(condition)) {
        for (uint32_t i = 0; i < condition->as.table.count; i++) {
            if (holds(&condition->as.table.entries[i], fact)) {
                return true;
            }
        }
        return false;
    }
    if (condition->type == MCAM_BOOLEAN) {
        const bool is_true = fact && fact->type != MCAM_NIL && (fact->type != MCAM_BOOLEAN || fact->as.boolean);
        return is_true == condition->as.boolean;
    }
    if (fact && is_list(fact)) {
        for (uint32_t i = 0; i < fact->as.table.count; i++) {
            if (holds(condition, &fact->as.table.entries[i])) {
                return true;
            }
        }
        return false;
    }
    if (condition->type == MCAM_TABLE) {
        return fact && fact->type == MCAM_NUMBER &&
               fact->as.number >= value_number(condition, "min", fact->as.number) &&
               fact->as.number <= value_number(condition, "max", fact->as.number);
    }
    return value_equal(condition, fact);
}

bool rows_conditions_hold(const mcam_value *when, const mcam_value *facts)
{
    if (when->type == MCAM_BOOLEAN) {
        return when->as.boolean;
    }
    for (uint32_t i = 0; i < when->as.table.count; i++) {
        const mcam_value *condition = &when->as.table.entries[i];
        if (!holds(condition, mcam_field(facts, condition->key))) {
            return false;
        }
    }
    return true;
}

/* An item such as { "stumble", weight = 3 }. */
static bool is_weighted(const mcam_value *item)
{
    return is_list(item) && item->as.table.count > 0 && item->as.table.entries[item->as.table.count - 1].key;
}

static void check_item(const Reader *reader, const mcam_value *item)
{
    if (!is_weighted(item)) {
        rows_check_result(reader, item);
        return;
    }
    const double weight = value_number(item, "weight", -1);
    if (item->as.table.count != 2 || weight < 0 || weight > MAX_MAGNITUDE) {
        reader_fail(reader, "must be one value and a weight of 0 or more, as in { \"stumble\", weight = 3 }");
    }
    rows_check_result(reader, &item->as.table.entries[0]);
}

void rows_check_result(const Reader *reader, const mcam_value *result)
{
    if (is_list(result)) {
        reader_check_list(reader, result);
    }
    for (uint32_t i = 0; result->type == MCAM_TABLE && i < result->as.table.count; i++) {
        const mcam_value *entry = &result->as.table.entries[i];
        const Reader inner = entry->key ? reader_at(reader, entry->key) : reader_item(reader, i);
        if (entry->key) {
            rows_check_result(&inner, entry);
        } else {
            check_item(&inner, entry);
        }
    }
}

static double weight_of(const mcam_value *item)
{
    return is_weighted(item) ? value_number(item, "weight", 0) : 1;
}

static mcam_value pick_item(const mcam_value *list, uint64_t *random)
{
    double total = 0;
    for (uint32_t i = 0; i < list->as.table.count; i++) {
        total += weight_of(&list->as.table.entries[i]);
    }
    mcam_value picked = {0};
    double left = random_unit(random) * total;
    for (uint32_t i = 0; i < list->as.table.count && left >= 0; i++) {
        const mcam_value *item = &list->as.table.entries[i];
        if (weight_of(item) > 0) {
            picked = is_weighted(item) ? item->as.table.entries[0] : *item;
            left -= weight_of(item);
        }
    }
    picked.key = list->key;
    return picked;
}

void rows_pick(mcam_value *result, uint64_t *random)
{
    while (is_list(result)) {
        *result = pick_item(result, random);
    }
    if (result->type != MCAM_TABLE) {
        return;
    }
    mcam_value *fields = (mcam_value *)result->as.table.entries;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < result->as.table.count; i++) {
        rows_pick(&fields[i], random);
        fields[kept] = fields[i];
        kept += fields[i].type != MCAM_NIL;
    }
    result->as.table.count = kept;
}
