/* Cuts documents into the passages that become the matrix's rows. */
#ifndef TP_TEXT_CORPUS_PASSAGES_H
#define TP_TEXT_CORPUS_PASSAGES_H

#include "text/corpus/corpus.h"

/* Saved models hold these numbers. */
typedef enum {
    TP_SPLIT_NONE,
    TP_SPLIT_WORDS,
    TP_SPLIT_PARAGRAPHS,
    TP_SPLIT_TURNS,
} tp_split_kind;

typedef struct {
    tp_split_kind kind;
    uint32_t words; /* about how many a passage has; also for a text without paragraphs or turns */
    /* Off in a model that began as format 1, which knows only its passages' distinct terms. */
    gboolean counts_words;
} tp_split;

/* Reads the value of --split. "auto" goes by the corpus; with none, the value is only checked. */
gboolean tp_choose_split(tp_context *context, const char *option, const tp_corpus *corpus,
                         tp_split *split, GError **error);

typedef struct {
    uint32_t document;
    uint32_t begin, end; /* bytes of the document's text; the end may lie past it */
    uint32_t words;      /* its weight in the document's shares */
} tp_passage;

/* Visits each passage with its range of the document's tokens. The title goes with the first. */
typedef void (*tp_passage_visitor)(void *data, tp_passage passage, size_t first_token,
                                   size_t end_token);
void tp_each_passage(tp_split split, const tp_document_tokens *document, tp_passage_visitor visit,
                     void *data);

#endif
