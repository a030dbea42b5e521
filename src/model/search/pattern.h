/* Finds a query's word or phrase in text of normal form, by one regular expression. */
#ifndef TP_MODEL_SEARCH_PATTERN_H
#define TP_MODEL_SEARCH_PATTERN_H

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/span.h"
#include "model/search/forms.h"

/* Threads may share one. */
typedef struct {
    pcre2_code *code;
    gboolean is_compiled;
} tp_search_pattern;

/* Each word of the phrase has a letter or a digit before any *. Without `inflections`, words are
 * found only as typed. Says whether there was memory for it. */
gboolean tp_search_pattern_init(tp_search_pattern *pattern, const char *phrase,
                                const tp_inflections *inflections);

/* How often the text holds it. `match` is the calling thread's scratch space. */
uint32_t tp_count_matches(const tp_search_pattern *pattern, tp_span text, pcre2_match_data *match);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pcre2_match_data, pcre2_match_data_free)

#endif
