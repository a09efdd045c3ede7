/* The scenario "lines": prints what mcam_set_line_hook tells of the mod `told`, in the one frame of three that has it.
 */
#include "host.h"

static void print_line(void *user, const mcam_line_info *line)
{
    call_from_callback(user);
    if (strcmp(line->mod, "told") == 0) {
        printf("%s %s:%u of %zu bytes, from %.5s\n", line->mod, line->path, line->line, line->length, line->text);
    }
}

static void play_frame(Host *host)
{
    const mcam_frame frame = mcam_default_frame();
    const mcam_view *view = NULL;
    TRY(host, mcam_update_camera(host->runtime, host->camera, &frame, &view));
}

void print_lines(Host *host)
{
    host_open(host);
    play_frame(host);
    TRY(host, mcam_set_line_hook(host->runtime, print_line, host));
    play_frame(host);
    TRY(host, mcam_set_line_hook(host->runtime, NULL, NULL));
    play_frame(host);
    host_close(host);
}
