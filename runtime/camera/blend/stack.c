#include "camera/blend/stack.h"

/* A share that is too small to see, even between views a hundred metres apart. */
#define NO_SHARE 1e-6F

ModeEntry *stack_find(const Stack *stack, const Name *mode, const Name *key)
{
    for (uint32_t i = stack->count; i-- > 0;) {
        ModeEntry *entry = stack->entries[i];
        if (entry_runs(entry) && name_equal(&entry->mode, mode) && name_equal(&entry->key, key)) {
            return entry;
        }
    }
    return NULL;
}

static ModeEntry *take(Stack *stack, uint32_t index)
{
    ModeEntry *entry = stack->entries[index];
    array_close_gap((void *)stack->entries, &stack->count, index, sizeof(ModeEntry *));
    return entry;
}

static void share_out(Stack *stack)
{
    const float top = stack->progress < 1 ? ease_apply(&stack->blend.ease, (float)stack->progress) : 1;
    for (uint32_t i = 0; i < stack->count; i++) {
        stack->entries[i]->share = i + 1 == stack->count ? top : stack->entries[i]->weight * (1 - top);
    }
}

void stack_raise(Stack *stack, ModeEntry *entry, const Blend *blend)
{
    float others = 0;
    for (uint32_t i = stack->count; i-- > 0;) {
        if (stack->entries[i] == entry) {
            take(stack, i);
        } else {
            others += stack->entries[i]->share;
        }
    }
    for (uint32_t i = 0; i < stack->count; i++) {
        ModeEntry *other = stack->entries[i];
        other->weight = others > NO_SHARE ? other->share / others : 0;
        other->state = blend->freeze && other->state == ENTRY_LIVE ? ENTRY_FROZEN : other->state;
    }
    stack->entries[stack->count++] = entry;
    stack->blend = *blend;
    stack->progress = blend->time > 0 && others > NO_SHARE ? ease_invert(&blend->ease, entry->share) : 1;
    share_out(stack);
}

void stack_advance(Stack *stack, double dt, double real_dt)
{
    if (stack->progress < 1 && stack->count > 0) {
        stack->progress += (stack->blend.real ? real_dt : dt) / stack->blend.time;
        /* Steps that add up to the blend's time end it, whatever their rounding. */
        stack->progress = stack->progress > 1 - 1e-6 ? 1 : stack->progress;
        share_out(stack);
    }
}

void stack_finish(Stack *stack)
{
    stack->progress = 1;
    share_out(stack);
}

ModeEntry *stack_take_spent(Stack *stack)
{
    for (uint32_t i = 0; i + 1 < stack->count; i++) {
        if (stack->progress >= 1 || stack->entries[i]->weight < NO_SHARE) {
            return take(stack, i);
        }
    }
    return NULL;
}

static uint32_t find_faintest(const Stack *stack)
{
    uint32_t faintest = 0;
    for (uint32_t i = 1; i + 1 < stack->count; i++) {
        faintest = stack->entries[i]->share < stack->entries[faintest]->share ? i : faintest;
    }
    return faintest;
}

ModeEntry *stack_take_faintest(Stack *stack)
{
    ModeEntry *gone = take(stack, find_faintest(stack));
    ModeEntry *kept = stack->entries[find_faintest(stack)];
    kept->weight += gone->weight;
    kept->share += gone->share;
    const float amount = gone->weight / glm_max(kept->weight, NO_SHARE);
    const Pose before = kept->view.pose;
    pose_add_difference(&kept->view.pose, &gone->view.pose, &before, amount);
    kept->view.steer.yaw += (gone->view.steer.yaw - kept->view.steer.yaw) * amount;
    kept->view.steer.pitch += (gone->view.steer.pitch - kept->view.steer.pitch) * amount;
    kept->state = kept->state == ENTRY_FROZEN ? ENTRY_FROZEN : ENTRY_CARRIED;
    return gone;
}

void stack_set_pose(Stack *stack, ModeEntry *entry, const Pose *pose)
{
    const bool alone = stack->count == 1 && stack->entries[0] == entry;
    const mcam_angles near = entry->state == ENTRY_NEW ? stack->pose.rotation : entry->view.pose.rotation;
    entry->view.pose = *pose;
    mcam_angles *angles = &entry->view.pose.rotation;
    angles->yaw = angle_near(angles->yaw, alone ? 0 : near.yaw);
    angles->pitch = angle_near(angles->pitch, alone ? 0 : near.pitch);
    angles->roll = angle_near(angles->roll, alone ? 0 : near.roll);
    if (alone) {
        /* It may just have shed whole turns, and a mode that joins in this frame starts from the stack's angles. */
        mcam_angles *last = &stack->pose.rotation;
        *last = (mcam_angles){angle_near(last->yaw, angles->yaw), angle_near(last->pitch, angles->pitch),
                              angle_near(last->roll, angles->roll)};
    }
    entry->state = ENTRY_LIVE;
}

Pose stack_blend(Stack *stack)
{
    const Pose *top = &stack_top(stack)->view.pose;
    stack->pose = *top;
    bool orthographic = true;
    for (uint32_t i = 0; i + 1 < stack->count; i++) {
        const ModeEntry *entry = stack->entries[i];
        pose_add_difference(&stack->pose, &entry->view.pose, top, entry->share);
        orthographic = orthographic && entry->view.pose.lens.orthographic > 0;
    }
    /* Nothing lies between the two kinds of lens, so a blend of both is in perspective. */
    stack->pose.lens.orthographic = orthographic ? stack->pose.lens.orthographic : 0;
    return stack->pose;
}

Steer stack_steer(const Stack *stack)
{
    const Steer top = stack_top(stack)->view.steer;
    Steer steer = top;
    for (uint32_t i = 0; i + 1 < stack->count; i++) {
        const ModeEntry *entry = stack->entries[i];
        steer.yaw += (entry->view.steer.yaw - top.yaw) * entry->share;
        steer.pitch += (entry->view.steer.pitch - top.pitch) * entry->share;
    }
    return steer;
}

float stack_channel(const Stack *stack, const char *name, float fallback)
{
    float value = fallback;
    for (uint32_t i = 0; i < stack->count; i++) {
        const ModeEntry *entry = stack->entries[i];
        for (uint32_t j = 0; j < entry->view.channel_count; j++) {
            const Channel *channel = &entry->view.channels[j];
            value += name_is(&channel->name, name) ? (channel->value - fallback) * entry->share : 0;
        }
    }
    return value;
}

float stack_share(const Stack *stack, const char *mode)
{
    float share = 0;
    for (uint32_t i = 0; i < stack->count; i++) {
        share += name_is(&stack->entries[i]->mode, mode) ? stack->entries[i]->share : 0;
    }
    return share;
}
