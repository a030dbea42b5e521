/* The input, read once: each record as it was, and its tokens, in blocks that may be on disk. */
#ifndef TP_TEXT_CORPUS_CORPUS_H
#define TP_TEXT_CORPUS_CORPUS_H

#include "base/names.h"
#include "base/parallel.h"
#include "base/store.h"
#include "read/record/batch.h"
#include "text/language/token.h"

enum {
    TP_ASSIGNED = UINT16_MAX, /* the arrival of a document that is only assigned */
};

/* Why a record is left out. Saved models hold these numbers. */
typedef enum {
    TP_INCLUDED,
    TP_REPEATED_PMID,
    TP_REPEATED_DOI,
    TP_DELETED,
    TP_NOT_SELECTED,
    TP_NO_TEXT,
    TP_NO_TERMS,
    TP_REPEATED_CITATION,
    TP_DISCARDED, /* with its topic, by an edit; see tp_model_reason */
    TP_REASON_COUNT,
} tp_reason;

/* A few words for the user; "" for TP_INCLUDED. */
const char *tp_reason_text(tp_reason reason);

typedef struct {
    uint64_t hash;                 /* of the title and text: an order that is not the input's */
    uint32_t title_tokens, tokens; /* the title's come first, and count in both */
    uint32_t sentences;            /* of the text */
    uint32_t original;             /* the one that it repeats or nearly duplicates, or TP_NONE */
    uint8_t reason;                /* a tp_reason */
    uint8_t has_text;              /* beyond its title */
    uint8_t is_doubtful;           /* it may be a copy of another, and is kept */
    uint16_t arrival;              /* the update that brought it, from 1; 0 for the first run */
} tp_document;

/* What two citations were found to say, as bits of tp_clue. */
typedef struct {
    uint16_t same, different;
} tp_clues;

/* Two records that cite one work, or may. */
typedef struct {
    uint32_t copy, kept;
    tp_clues evidence;
    uint8_t reason; /* for which the copy is left out, or TP_INCLUDED */
} tp_pair;

typedef struct {
    uint32_t source; /* in the corpus's sources */
    uint32_t first, count;
    uint8_t has_abstracts;
    tp_blob records; /* packed */
    tp_blob tokens;  /* all its documents' tokens, then their sentences' places */
} tp_block;

typedef struct tp_corpus {
    tp_document *documents; /* one for each record, in input order */
    size_t document_count;
    tp_block *blocks;
    size_t block_count;
    tp_buffer pairs; /* tp_pair, the doubtful first */
    size_t settled;  /* while it is read: so many come from a saved model, and are never removed */
    tp_names sources;
    tp_names spellings; /* number 0 is "", and stands for those too rare to be given room */
    uint64_t *spelling_counts;
    tp_store *text_store, *store; /* for the records; for tokens and counts */
} tp_corpus;

static inline size_t tp_pair_count(const tp_corpus *corpus)
{
    return tp_count(&corpus->pairs, tp_pair);
}

static inline const tp_pair *tp_pair_at(const tp_corpus *corpus, size_t index)
{
    return tp_items(&corpus->pairs, tp_pair) + index;
}

static inline gboolean tp_is_doubtful(const tp_pair *pair)
{
    return pair->reason == TP_INCLUDED;
}

static inline gboolean tp_is_repeat(tp_reason reason)
{
    return reason == TP_REPEATED_PMID || reason == TP_REPEATED_DOI ||
           reason == TP_REPEATED_CITATION;
}

/* An empty corpus that keeps about `memory` bytes at most in memory. */
tp_corpus *tp_corpus_new(size_t memory);
void tp_corpus_free(tp_corpus *corpus);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_corpus, tp_corpus_free)

/* Frees the tokens and spellings, which nothing needs once the terms are counted. */
void tp_corpus_drop_tokens(tp_corpus *corpus);

/* The index of the block that holds the document. */
size_t tp_corpus_block_of(const tp_corpus *corpus, size_t document);

/* The name of the file that the document came from. */
static inline const char *tp_source_of(const tp_corpus *corpus, size_t document)
{
    return tp_name(&corpus->sources, corpus->blocks[tp_corpus_block_of(corpus, document)].source);
}

/* Runs the task, in parallel, on each block that this process stores. */
gboolean tp_corpus_each_own_block(tp_context *context, const tp_corpus *corpus, tp_task task,
                                  void *data, GError **error);

/* Lends a document's record until `scratch` is next used. */
gboolean tp_corpus_record(const tp_corpus *corpus, size_t document, tp_buffer *scratch,
                          tp_record *record, GError **error);

/* Lends a block's records, to be stepped through with tp_record_unpack. */
const char *tp_block_records(const tp_corpus *corpus, size_t block, tp_buffer *scratch,
                             GError **error);

/* Visits every record in input order, on this thread. */
typedef gboolean (*tp_record_visitor)(void *data, size_t document, const tp_record *record,
                                      GError **error);
gboolean tp_corpus_each_record(tp_context *context, const tp_corpus *corpus,
                               tp_record_visitor visit, void *data, GError **error);

typedef struct {
    size_t index;
    const tp_document *document;
    const tp_token *tokens;
    const uint32_t *sentences;
} tp_document_tokens;

/* Visits, in order, those of a block's documents that are not left out. */
typedef void (*tp_token_visitor)(void *data, const tp_document_tokens *document);
gboolean tp_block_each_tokens(const tp_corpus *corpus, size_t block, tp_token_visitor visit,
                              void *data, GError **error);

#endif
