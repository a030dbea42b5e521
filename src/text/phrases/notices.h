/* Notices: prose that many different documents repeat word for word, such as a licence or a
 * disclaimer. They are known by their shingles, the runs of a few words within them. */
#ifndef TP_TEXT_PHRASES_NOTICES_H
#define TP_TEXT_PHRASES_NOTICES_H

#include "text/phrases/token_sample.h"

enum {
    TP_LEAST_NOTICE_DOCUMENTS = 10,
};

/* Adds the shingles' patterns to `shingles`. */
gboolean tp_find_notices(const tp_token_sample *sample, tp_names *shingles, GError **error);

/* Replaces the patterns with their hashes, which serve a filter as well but spell nothing out. */
gboolean tp_hash_notices(tp_names *shingles, GError **error);

/* Threads may share one. */
typedef struct tp_notice_filter tp_notice_filter;

tp_notice_filter *tp_notice_filter_new(const tp_names *shingles, const tp_word_index *word_index,
                                       GError **error);
void tp_notice_filter_free(tp_notice_filter *filter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_notice_filter, tp_notice_filter_free)

/* Returns the tokens, or a copy in `scratch` whose notices have spelling 0. A document that is
 * little but notice is left whole. */
const tp_token *tp_blank_notices(const tp_notice_filter *filter, const tp_token *tokens,
                                 size_t count, tp_buffer *scratch);

#endif
