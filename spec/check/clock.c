/* Preloaded into the command, so that what it times does not depend on the machine. Each reading of a clock takes
 * MOONCAM_TICK microseconds, and with MOONCAM_STALL=N every Nth takes a tenth of a second more. */
#include <stdlib.h>
#include <time.h>

enum { MILLION = 1000000, STALL = MILLION / 10 };

static long setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

int clock_gettime(clockid_t clock, struct timespec *time) /* NOLINT(readability-inconsistent-declaration-*) */
{
    (void)clock;
    static _Thread_local long readings;
    readings++;
    const long period = setting("MOONCAM_STALL");
    const long microseconds = readings * setting("MOONCAM_TICK") + (period ? readings / period * STALL : 0);
    *time = (struct timespec){1 + microseconds / MILLION, microseconds % MILLION * 1000};
    return 0;
}
