/* The table for choosing a number of topics. */
#ifndef TP_REPORT_TERMINAL_TRIALS_H
#define TP_REPORT_TERMINAL_TRIALS_H

#include "model/trials.h"

/* `items` names what was clustered, in the plural. */
void tp_print_trials(const tp_trials *trials, const char *items, tp_buffer *out);

void tp_write_trials(const tp_trials *trials, tp_buffer *out);

#endif
