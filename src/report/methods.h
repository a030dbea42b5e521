/* A paragraph for the methods section of a paper. */
#ifndef TP_REPORT_METHODS_H
#define TP_REPORT_METHODS_H

#include "model/model.h"

/* Says what was done to make this model and nothing else, and then lists the works that it cites.
 */
void tp_write_methods(const tp_model *model, tp_buffer *out);

#endif
