/* What each update brought to a model. */
#ifndef TP_MODEL_UPDATE_HISTORY_H
#define TP_MODEL_UPDATE_HISTORY_H

#include <stddef.h>

/* Of the records read, those that are not known, revised, duplicates or added were left out. */
typedef struct {
    char *command;  /* as a user would type it */
    char *settings; /* as the model's */
    char *inputs;   /* the files read, one a line */
    size_t read, known, revised, duplicates, added;
    size_t retracted; /* of the revised */
    size_t deleted;   /* of the model's own records */
    size_t new_terms;
} tp_update;

#endif
