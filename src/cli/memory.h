/* Turns a lack of memory inside GLib into a message and an exit status. */
#ifndef TP_CLI_MEMORY_H
#define TP_CLI_MEMORY_H

/* Call first in main. */
void cli_guard_memory(void);

#endif
