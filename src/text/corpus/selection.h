/* Chooses documents by their fields: --where and --years. */
#ifndef TP_TEXT_CORPUS_SELECTION_H
#define TP_TEXT_CORPUS_SELECTION_H

#include "text/corpus/corpus.h"
#include "text/options.h"

/* Reads the value of --years. An open start gives 0, and an open end G_MAXINT. */
gboolean tp_parse_years(const char *years, long *first_year, long *last_year, GError **error);

typedef struct tp_selection tp_selection;

tp_selection *tp_selection_new(const tp_text_options *options, GError **error);
void tp_selection_free(tp_selection *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_selection, tp_selection_free)

/* Threads may call it at once. */
gboolean tp_selects(tp_selection *self, const tp_record *record);

/* Takes back a record that it was asked about. */
void tp_selection_withdraw(tp_selection *self, const tp_record *record);

/* After the last record: fails for a field that no record has, or if nothing was selected. */
gboolean tp_selection_report(tp_context *context, tp_selection *self, const tp_corpus *corpus,
                             GError **error);

#endif
