/* Messages on standard error. */
#ifndef TP_CLI_TERMINAL_H
#define TP_CLI_TERMINAL_H

#include <glib.h>

/* Columns: the terminal's, else $COLUMNS, else 80. */
int cli_terminal_width(int descriptor);

/* The text as one line of valid UTF-8, with control characters escaped. The caller frees it. */
char *cli_harmless(const char *text);

/* Prints the message as such a line, after the program's name. */
void cli_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
