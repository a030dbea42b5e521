/* Reads the input into a corpus, tokenising it in parallel as it arrives. */
#ifndef TP_TEXT_CORPUS_INTAKE_H
#define TP_TEXT_CORPUS_INTAKE_H

#include "read/read.h"
#include "text/corpus/corpus.h"
#include "text/options.h"

/* Repeated and deleted citations, and records without text, come back marked as left out.
 * `memory` is as for tp_corpus_new. */
tp_corpus *tp_corpus_read(tp_context *context, const tp_read_options *reading,
                          const tp_text_options *options, const char *const *inputs, size_t memory,
                          GError **error);

/* Records from elsewhere than the inputs. */
typedef struct {
    gboolean (*read)(void *data, const tp_batch_sink *sink, GError **error);
    void *data;
    /* If set, gives the records of an earlier run their standing, before copies are looked for. */
    void (*settle)(void *data, tp_corpus *corpus);
    gboolean keeps_repeats; /* no record is deleted, or removed as a copy */
} tp_supply;

/* As tp_corpus_read. */
tp_corpus *tp_corpus_take(tp_context *context, const tp_read_options *reading,
                          const tp_text_options *options, const tp_supply *supply, size_t memory,
                          GError **error);

#endif
