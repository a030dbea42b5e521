/* Finds the records worth comparing: those that share an identifier, a part of a title, or an
 * author and a page. Record linkage calls this blocking. The work is linear in the records. */
#ifndef TP_TEXT_DUPLICATES_BLOCKING_H
#define TP_TEXT_DUPLICATES_BLOCKING_H

#include "text/corpus/corpus.h"
#include "text/duplicates/citation.h"

enum {
    TP_BLOCKING_KEYS = 6,
};

typedef struct {
    tp_citation citation;
    uint32_t document;
    gboolean is_settled; /* a saved model holds it, so it is kept whatever its merit */
    uint32_t keys[TP_BLOCKING_KEYS];
    uint64_t merit, content, source; /* decide in turn which copy is kept */
} tp_suspect;

/* Start one with {0}. */
typedef struct {
    tp_suspect *items; /* the best to keep first, in an order that is not the input's */
    size_t count;
    GPtrArray *strings;
} tp_suspects;

void tp_suspects_clear(tp_suspects *suspects);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_suspects, tp_suspects_clear)

gboolean tp_find_suspects(tp_context *context, const tp_corpus *corpus, tp_suspects *suspects,
                          GError **error);

/* Visits the pairs that share a key, by their places among the suspects; `better` < `other`. */
typedef void (*tp_suspect_visitor)(void *data, uint32_t better, uint32_t other);
gboolean tp_each_suspect_pair(tp_context *context, tp_suspects *suspects, tp_suspect_visitor visit,
                              void *data, GError **error);

#endif
