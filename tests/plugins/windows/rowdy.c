// The evaluator `rowdy`, which misbehaves on Windows as its option `fault` says.
#ifdef _WIN32
#include <string.h>
#include <windows.h>

#include "othello_plugin.h"

// Prints and reads by the system's calls, and by each C runtime.
static void chatter(void) {
    static const char text[] = "no end of line, ";
    const char *runtimes[] = {"msvcrt.dll", "ucrtbase.dll"};
    char byte;
    DWORD count;
    WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), text, sizeof text - 1, &count, NULL);
    ReadFile(GetStdHandle(STD_INPUT_HANDLE), &byte, 1, &count, NULL);
    for (int i = 0; i < 2; i++) {
        typedef int (*Transfer)(int, const void *, unsigned);
        HMODULE runtime = LoadLibraryA(runtimes[i]);
        ((Transfer)(void *)GetProcAddress(runtime, "_write"))(1, text, sizeof text - 1);
        ((Transfer)(void *)GetProcAddress(runtime, "_read"))(0, &byte, 1);
    }
}

// Starts a program that runs for an hour, and hangs.
static void hang(void) {
    char line[] = "endless.exe match professional random --games 100000 --out run";
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    CreateProcessA(NULL, line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process);
    Sleep(INFINITE);
}

// Whether it finds the file `weights` beside itself.
static int finds_weights(void) {
    char path[2 * MAX_PATH];
    HMODULE self;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (char *)finds_weights, &self);
    GetModuleFileNameA(self, path, MAX_PATH);
    strcpy(strrchr(path, '\\'), "\\weights");
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

static int32_t score(void *worker, const OthelloPosition *position) {
    const char *fault = ((const OthelloHost *)worker)->options[0].text;
    (void)position;
    if (strcmp(fault, "chatter") == 0) chatter();
    if (strcmp(fault, "crash") == 0) *(volatile int *)0 = 0;
    if (strcmp(fault, "hang") == 0) hang();
    return -finds_weights();
}

static const OthelloOption option = {
    .size = sizeof option, .name = "fault", .takes = OTHELLO_OPTION_TEXT, .initial.text = "none"};
static const OthelloEvaluator evaluator = {.size = sizeof evaluator, .position = score};
static const OthelloPlugin plugin = {
    .size = sizeof plugin, .name = "rowdy", .options = &option, .option_count = 1,
    .evaluator = &evaluator};

OTHELLO_EXPORT const OthelloLibrary *othello_plugins(uint32_t host_abi_version) {
    static const OthelloLibrary library = {
        .size = sizeof library, .abi_version = OTHELLO_ABI_VERSION, .plugins = &plugin,
        .plugin_count = 1};
    (void)host_abi_version;
    return &library;
}
#endif
