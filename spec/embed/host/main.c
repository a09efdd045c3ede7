/* embed_host SCENARIO [--flag[=VALUE]...] */
#include <locale.h>
#include <pthread.h>
#include <signal.h>

#include "host.h"

/* In millionths, so that the locale has no say. */
static void print_numbers(const char *key, float x, float y, float z)
{
    printf("\"%s\":[%llde-6,%llde-6,%llde-6],", key, llround(x * 1e6), llround(y * 1e6), llround(z * 1e6));
}

static void print_tour(Host *host)
{
    int count = 0;
    host_open(host);
    Shot *shots = tour_play(host, &count);
    host_close(host);
    for (const Shot *shot = shots; shot < shots + count; shot++) {
        putchar('{');
        print_numbers("eye", shot->eye.x, shot->eye.y, shot->eye.z);
        print_numbers("forward", shot->forward.x, shot->forward.y, shot->forward.z);
        print_numbers("right", shot->right.x, shot->right.y, shot->right.z);
        print_numbers("heard", shot->heard.x, shot->heard.y, shot->heard.z);
        print_numbers("rot", shot->rotation.yaw, shot->rotation.pitch, shot->rotation.roll);
        printf("\"fov\":%llde-6,\"near\":%llde-6,\"cut\":%s,\"mode\":\"%s\"}\n", llround(shot->fov * 1e6),
               llround(shot->near_plane * 1e6), shot->cut ? "true" : "false", shot->mode);
    }
    free(shots);
}

typedef struct Worker {
    Host host;
    pthread_t thread;
    Shot *shots;
    int count;
} Worker;

static void *work(void *context)
{
    Worker *worker = context;
    host_open(&worker->host);
    worker->shots = tour_play(&worker->host, &worker->count);
    host_close(&worker->host);
    return NULL;
}

/* The threads go first, so that they also race for anything that is set up on first use. */
static void race(Host *host)
{
    Worker workers[8];
    for (Worker *worker = workers; worker < workers + LENGTH_OF(workers); worker++) {
        *worker = (Worker){.host = *host};
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) {
            abort();
        }
    }
    for (Worker *worker = workers; worker < workers + LENGTH_OF(workers); worker++) {
        pthread_join(worker->thread, NULL);
    }
    Worker alone = {.host = *host};
    work(&alone);
    for (Worker *worker = workers; worker < workers + LENGTH_OF(workers); worker++) {
        for (int i = 0; i < alone.count && worker->host.faults == 0; i++) {
            if (!shot_equal(&alone.shots[i], &worker->shots[i])) {
                fault(&worker->host, "frame %d differs from that of a run with no other threads", i);
            }
        }
        host->faults += worker->host.faults;
        free(worker->shots);
    }
    printf("%zu threads made %d frames each\n", LENGTH_OF(workers), alone.count);
    free(alone.shots);
}

static const char *value_of(const char *word, const char *flag)
{
    return strncmp(word, flag, strlen(flag)) == 0 ? word + strlen(flag) : NULL;
}

static void read_number(const char *word, const char *flag, int *number)
{
    *number = value_of(word, flag) ? (int)strtol(value_of(word, flag), NULL, 10) : *number;
}

static Options read_options(int count, char **words)
{
    Options options = {.mode = "third_person", .fps = 60, .refuse_every = 1};
    size_t mods = 0;
    for (int i = 2; i < count; i++) {
        const char *word = words[i];
        options.other_axes |= strcmp(word, "--other-axes") == 0;
        options.callbacks |= strcmp(word, "--callbacks") == 0;
        options.own_files |= strcmp(word, "--own-files") == 0;
        options.reenters |= strcmp(word, "--reenter") == 0;
        options.stays |= strcmp(word, "--stays") == 0;
        options.mode = value_of(word, "--mode=") ? value_of(word, "--mode=") : options.mode;
        options.capture = value_of(word, "--capture=") ? value_of(word, "--capture=") : options.capture;
        read_number(word, "--fps=", &options.fps);
        read_number(word, "--capture-from=", &options.capture_from);
        read_number(word, "--refuse-every=", &options.refuse_every);
        read_number(word, "--crash-at=", &options.crash_at);
        if (value_of(word, "--mod=") && mods < LENGTH_OF(options.mods)) {
            options.mods[mods++] = value_of(word, "--mod=");
        }
    }
    return options;
}

int main(int count, char **words)
{
    signal(SIGXFSZ, SIG_IGN);
    setlocale(LC_ALL, "");
    const char *scenario = count > 1 ? words[1] : "";
    Host host = {.options = read_options(count, words)};
    if (strcmp(scenario, "tour") == 0) {
        print_tour(&host);
        fprintf(stderr, "a half is %.1f\n", 0.5);
    } else if (strcmp(scenario, "level") == 0) {
        setlocale(LC_ALL, "C");
        yard_print_level();
    } else if (strcmp(scenario, "threads") == 0) {
        race(&host);
    } else if (strcmp(scenario, "memory") == 0) {
        refuse_in_turn(&host);
    } else if (strcmp(scenario, "misuse") == 0) {
        misuse(&host);
    } else if (strcmp(scenario, "sizes") == 0) {
        vary_sizes(&host);
    } else if (strcmp(scenario, "lines") == 0) {
        print_lines(&host);
    } else {
        fault(&host, "there is no scenario '%s'", scenario);
    }
    return host.faults > 0;
}
