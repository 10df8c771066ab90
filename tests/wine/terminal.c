// `terminal.exe "COMMAND" | cat` runs a full-screen program under Wine, whose console knows neither
// escape sequences nor the mouse. Keys come through the console. The output goes around it, by a
// pipe that is named as those of MSYS terminals are. A file `click`, holding "COLUMN ROW", clicks.
#ifdef _WIN32
#include <stdio.h>
#include <windows.h>

static BOOL WINAPI ignore(DWORD event) { return event == CTRL_C_EVENT; }

static DWORD WINAPI pass_clicks(void *console) {
    for (;; Sleep(50)) {
        INPUT_RECORD record = {.EventType = MOUSE_EVENT};
        MOUSE_EVENT_RECORD *mouse = &record.Event.MouseEvent;
        FILE *file = fopen("click", "r");
        if (!file) continue;
        int found = fscanf(file, "%hd %hd", &mouse->dwMousePosition.X, &mouse->dwMousePosition.Y);
        fclose(file);
        if (found != 2 || remove("click") != 0) continue;
        for (int is_down = 1; is_down >= 0; is_down--) {
            DWORD count;
            mouse->dwButtonState = is_down;
            WriteConsoleInputW(console, &record, 1, &count);
        }
    }
    return 0;
}

int main(int count, char **arguments) {
    const char *name = "\\\\.\\pipe\\msys-0-pty0-to-master";
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE pipe = CreateNamedPipeA(name, PIPE_ACCESS_INBOUND, 0, 1, 0, 1 << 16, 0, NULL);
    STARTUPINFOA startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    startup.hStdOutput = startup.hStdError =
        CreateFileA(name, GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, &inherited, OPEN_EXISTING, 0, NULL);
    PROCESS_INFORMATION child;
    if (count != 2 || !CreateProcessA(0, arguments[1], 0, 0, TRUE, 0, 0, 0, &startup, &child)) return 9;
    CloseHandle(startup.hStdOutput);
    SetConsoleCtrlHandler(ignore, TRUE);
    CreateThread(NULL, 0, pass_clicks, startup.hStdInput, 0, NULL);

    char bytes[4096];
    DWORD length, status;
    while (ReadFile(pipe, bytes, sizeof bytes, &length, NULL))
        WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, length, &length, NULL);
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
#endif
