// Preloaded into an ARM program under qemu, this starts its children under qemu too. The kernel
// would do that only if it were set up for the whole machine.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <spawn.h>
#include <stdlib.h>

// qemu itself could not load this library.
__attribute__((constructor)) static void hide(void) { unsetenv("LD_PRELOAD"); }

int posix_spawnp(pid_t *pid, const char *file, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *attributes, char *const words[], char *const variables[]) {
    char *command[64] = {"qemu-aarch64", (char *)file};
    for (int it = 1; it < 62 && words[it]; it++) command[it + 1] = words[it];
    __typeof__(posix_spawnp) *spawn = dlsym(RTLD_NEXT, "posix_spawnp");
    return spawn(pid, command[0], actions, attributes, command, variables);
}
