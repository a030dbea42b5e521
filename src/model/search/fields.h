/* A query's terms that name a field: one of the records' own, or one that the model gives them. */
#ifndef TP_MODEL_SEARCH_FIELDS_H
#define TP_MODEL_SEARCH_FIELDS_H

#include "model/model.h"
#include "model/search/query.h"

/* For one thread. Start one with the model and `match`. */
typedef struct {
    const tp_model *model;
    pcre2_match_data *match;
    tp_buffer value, normal;
} tp_field_matcher;

void tp_field_matcher_clear(tp_field_matcher *matcher);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_field_matcher, tp_field_matcher_clear)

/* Lends the document's value of the term's field until the next call, or NULL if it has none. */
const char *tp_searched_value(tp_field_matcher *matcher, const tp_query_term *term,
                              uint32_t document, const tp_record *record);

gboolean tp_value_matches(tp_field_matcher *matcher, const tp_query_term *term, const char *value);

/* Why no document could ever match the term, or NULL. */
const char *tp_unknown_value(tp_field_matcher *matcher, const tp_query_term *term);

#endif
