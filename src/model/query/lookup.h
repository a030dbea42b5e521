/* Finds in a model what a user names. */
#ifndef TP_MODEL_QUERY_LOOKUP_H
#define TP_MODEL_QUERY_LOOKUP_H

#include "model/model.h"
#include "text/terms/keyword.h"

/* The document with that id, and of repeated citations the one that counts. Where different
 * documents share an id, "ID@2" names the second; "@2" is the second record of all. */
gboolean tp_find_document(tp_context *context, const tp_model *model, const char *id,
                          uint32_t *document, GError **error);

/* The same for `count` ids, in one pass over the records. */
gboolean tp_find_documents(tp_context *context, const tp_model *model, const char *const *ids,
                           size_t count, uint32_t *documents, GError **error);

/* Reads words as the model's text was read. The caller owns it. */
tp_keyword_reader *tp_model_reader_new(const tp_model *model, GError **error);

/* Whether the reader's pattern is one stop word. */
static inline gboolean tp_is_stop_pattern(const char *pattern)
{
    return *pattern == '_' && !strchr(pattern, ' ');
}

/* The term that a word or phrase stands for, or TP_NONE. */
uint32_t tp_find_term(const tp_model *model, tp_keyword_reader *reader, const char *words);

/* Where the text first holds the term, or NULL. */
const char *tp_locate_term(const tp_model *model, tp_keyword_reader *reader, uint32_t term,
                           const char *text);

#endif
