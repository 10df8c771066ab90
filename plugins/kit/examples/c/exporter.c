// An exporter for othello: a game of any kind as a Markdown table.

#include <stdio.h>
#include <string.h>

#include "othello_plugin.h"

static void put(const OthelloOutput *output, const char *text) {
    output->write(output, text, strlen(text));
}

// Names come from users, so all but letters, digits and spaces become character references.
static void put_escaped(const OthelloOutput *output, const char *text) {
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;
        int is_plain = c >= 0x80 || c == ' ' || (c >= '0' && c <= '9') ||
                       ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
        char piece[8];
        snprintf(piece, sizeof piece, is_plain ? "%c" : "&#%d;", c);
        put(output, piece);
    }
}

static void write_game(void *instance, const OthelloRecord *record, const OthelloOutput *output) {
    static const char *const sides[] = {"Black", "White", "Nobody"};
    const OthelloHost *host = instance;
    put(output, "# ");
    put_escaped(output, record->names[OTHELLO_BLACK]);
    put(output, " against ");
    put_escaped(output, record->names[OTHELLO_WHITE]);
    put(output, "\n\n| No. | Side | Move |\n|---|---|---|\n");
    for (size_t i = 0; i < record->ply_count; i++) {
        const OthelloPly *ply = record->plies[i];
        char move[64], row[128];
        host->rules->move_text(&ply->position, ply->code, move, sizeof move);
        snprintf(row, sizeof row, "| %zu | %s | %s |\n", ply->number, sides[ply->position.side],
                 move);
        put(output, row);
    }
    if (record->ending != OTHELLO_ENDING_NONE) {
        put(output, "\n");
        put(output, sides[record->winner]);
        put(output, " wins.\n");
    }
}

static const char *extension(void *instance) {
    (void)instance;
    return "md";
}

static const OthelloExporter exporter = {
    .size = sizeof(OthelloExporter),
    .extension = extension,
    .write = write_game,
};

static const OthelloPlugin plugin = {
    .size = sizeof(OthelloPlugin),
    .name = "c-exporter",
    .about = "The moves as a Markdown table",
    .exporter = &exporter,
};

OTHELLO_EXPORT const OthelloLibrary *othello_plugins(uint32_t host_abi_version) {
    static const OthelloLibrary library = {
        .size = sizeof(OthelloLibrary),
        .abi_version = OTHELLO_ABI_VERSION,
        .plugins = &plugin,
        .plugin_count = 1,
    };
    (void)host_abi_version;
    return &library;
}
