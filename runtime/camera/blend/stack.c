#include "camera/blend/stack.h"

/* A share that is too small to see, even between views a hundred metres apart. */
#define NO_SHARE 1e-6F

ModeEntry *stack_find(Stack *stack, const Name *mode, const Name *key)
{
    for (uint32_t i = stack->count; i-- > 0;) {
        ModeEntry *entry = &stack->entries[i];
        if (entry_runs(entry) && name_equal(&entry->mode, mode) && name_equal(&entry->key, key)) {
            return entry;
        }
    }
    return NULL;
}

static void take(Stack *stack, uint32_t index, ModeEntry *taken)
{
    *taken = stack->entries[index];
    array_close_gap(stack->entries, &stack->count, index, sizeof *taken);
}

static void share_out(Stack *stack)
{
    const float top = stack->progress < 1 ? ease_apply(&stack->blend.ease, (float)stack->progress) : 1;
    for (uint32_t i = 0; i < stack->count; i++) {
        stack->entries[i].share = stack_share_at(stack, i, top);
    }
}

void stack_raise(Stack *stack, const ModeEntry *entry, const Blend *blend)
{
    ModeEntry raised = *entry;
    float others = 0;
    for (uint32_t i = stack->count; i-- > 0;) {
        if (&stack->entries[i] == entry) {
            take(stack, i, &raised);
        } else {
            others += stack->entries[i].share;
        }
    }
    for (uint32_t i = 0; i < stack->count; i++) {
        ModeEntry *other = &stack->entries[i];
        other->weight = others > NO_SHARE ? other->share / others : 0;
        other->state = blend->freeze && other->state == ENTRY_LIVE ? ENTRY_FROZEN : other->state;
    }
    stack->entries[stack->count++] = raised;
    stack->blend = *blend;
    stack->progress = blend->time > 0 && others > NO_SHARE ? ease_invert(&blend->ease, raised.share) : 1;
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

bool stack_take_spent(Stack *stack, ModeEntry *taken)
{
    for (uint32_t i = 0; i + 1 < stack->count; i++) {
        if (stack->progress >= 1 || stack->entries[i].weight < NO_SHARE) {
            take(stack, i, taken);
            return true;
        }
    }
    return false;
}

static uint32_t find_faintest(const Stack *stack)
{
    uint32_t faintest = 0;
    for (uint32_t i = 1; i + 1 < stack->count; i++) {
        faintest = stack->entries[i].share < stack->entries[faintest].share ? i : faintest;
    }
    return faintest;
}

void stack_take_faintest(Stack *stack, ModeEntry *taken)
{
    take(stack, find_faintest(stack), taken);
    ModeEntry *kept = &stack->entries[find_faintest(stack)];
    kept->weight += taken->weight;
    kept->share += taken->share;
    const float amount = taken->weight / glm_max(kept->weight, NO_SHARE);
    const Pose before = kept->view.pose;
    pose_add_difference(&kept->view.pose, &taken->view.pose, &before, amount);
    kept->view.steer.yaw += (taken->view.steer.yaw - kept->view.steer.yaw) * amount;
    kept->view.steer.pitch += (taken->view.steer.pitch - kept->view.steer.pitch) * amount;
    kept->state = kept->state == ENTRY_FROZEN ? ENTRY_FROZEN : ENTRY_CARRIED;
}

void stack_set_pose(Stack *stack, ModeEntry *entry, const Pose *pose)
{
    const bool alone = stack->count == 1 && &stack->entries[0] == entry;
    const mcam_angles near = entry->state == ENTRY_NEW ? stack->pose.rotation : entry->view.pose.rotation;
    entry->view.pose = *pose;
    mcam_angles *angles = &entry->view.pose.rotation;
    if (alone || entry->state == ENTRY_NEW) {
        *angles = angles_near(*angles, alone ? (mcam_angles){0} : near);
    } else {
        *angles = angles_following(*angles, near);
    }
    if (alone) {
        /* It may just have shed whole turns, and a mode that joins in this frame starts from the stack's angles. */
        stack->pose.rotation = angles_near(stack->pose.rotation, *angles);
    }
    entry->state = ENTRY_LIVE;
}

void stack_blend_looks(Stack *stack)
{
    const Steer top = stack_top(stack)->view.steer;
    stack->steer = top;
    for (uint32_t i = 0; i + 1 < stack->count; i++) {
        const ModeEntry *entry = &stack->entries[i];
        stack->steer.yaw += (entry->view.steer.yaw - top.yaw) * entry->share;
        stack->steer.pitch += (entry->view.steer.pitch - top.pitch) * entry->share;
    }
}

GuardLevel stack_guard(const Stack *stack)
{
    GuardLevel strictest = stack->count > 0 ? GUARD_OFF : GUARD_FULL;
    for (uint32_t i = 0; i < stack->count; i++) {
        const GuardLevel level = stack->entries[i].view.guard;
        strictest = level > strictest ? level : strictest;
    }
    return strictest;
}

void stack_turn(Stack *stack, double yaw, double pitch)
{
    steer_turn(&stack->steer, stack->pitch_limits, yaw, pitch);
    for (uint32_t i = 0; i < stack->count; i++) {
        steer_turn(&stack->entries[i].view.steer, stack->pitch_limits, yaw, pitch);
    }
}

void stack_reset_steer(Stack *stack, double pitch)
{
    stack->steer = (Steer){.pitch = pitch};
    for (uint32_t i = 0; i < stack->count; i++) {
        stack->entries[i].view.steer = stack->steer;
    }
}

bool view_set_channel(ModeView *view, const Channel *channel)
{
    uint32_t index = 0;
    while (index < view->channel_count && !name_equal(&view->channels[index].name, &channel->name)) {
        index++;
    }
    if (index == MAX_CHANNELS) {
        return false;
    }
    view->channels[index] = *channel;
    view->channel_count += index == view->channel_count;
    return true;
}

float stack_channel(const Stack *stack, const char *name, float fallback)
{
    float value = fallback;
    for (uint32_t i = 0; i < stack->count; i++) {
        const ModeEntry *entry = &stack->entries[i];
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
        share += name_is(&stack->entries[i].mode, mode) ? stack->entries[i].share : 0;
    }
    return share;
}
