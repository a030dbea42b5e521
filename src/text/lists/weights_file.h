/* The user's keywords with their weights, as typed or as a spreadsheet saves them. */
#ifndef TP_TEXT_LISTS_WEIGHTS_FILE_H
#define TP_TEXT_LISTS_WEIGHTS_FILE_H

#include <glib.h>

typedef struct {
    char *keyword;
    double weight;
    size_t line;
    const char *path; /* the options' own */
} tp_weight_line;

/* Fills an empty array of tp_weight_line, whose clear function must free the keywords. */
gboolean tp_read_weights(const char *path, const char *encoding, GArray *lines, GError **error);

#endif
