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

#endif
