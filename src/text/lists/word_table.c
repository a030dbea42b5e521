#include "text/lists/word_table.h"

#include "base/span.h"

enum {
    MOST_LINES = 1000000,
};

gboolean tp_within_entry_limit(const char *path, size_t count, GError **error)
{
    return count < MOST_LINES ||
           tp_fail(error, TP_ERROR_INPUT, "%s: more than %d entries", path, MOST_LINES);
}

tp_heading_kind tp_heading_kind_of(const char *heading)
{
    static const char *const names[] = {
        [TP_HEADS_REMARKS] =
            "note|notes|comment|comments|remark|remarks|description|count|frequency|id",
        [TP_HEADS_WEIGHTS] = "weight|weights",
        [TP_HEADS_FURTHER_WORDS] = "synonym|synonyms|keywords|terms|words|stopwords|stop words",
        [TP_HEADS_WORDS] = "keyword|term|word|phrase|stopword|stop word",
        [TP_HEADS_NAMES] = "name|topic",
    };
    g_autofree char *plain = g_strchomp(g_strdelimit(g_strdup(heading), "_0123456789", ' '));
    tp_heading_kind kind = TP_HEADS_NAMES;
    while (kind != TP_HEADS_UNKNOWN && !tp_is_one_of(tp_span_of(plain), names[kind]))
        kind--;
    return kind;
}

gboolean tp_read_word_header(const char *const *cells, size_t count, tp_word_header *columns)
{
    tp_word_header own = {MIN(count, TP_MOST_HEADINGS)};
    size_t known = 0;
    for (size_t c = 0; c < own.count; c++) {
        own.kinds[c] = (guchar)tp_heading_kind_of(cells[c]);
        known += own.kinds[c] != TP_HEADS_UNKNOWN;
        own.lead = own.kinds[c] > own.kinds[own.lead] ? c : own.lead;
        own.weights = own.kinds[c] == TP_HEADS_WEIGHTS ? c : own.weights;
    }
    if (known < 2 || own.kinds[own.lead] < TP_HEADS_FURTHER_WORDS)
        return FALSE;
    *columns = own;
    return TRUE;
}

const char *tp_cell_at(const tp_row *row, size_t column)
{
    return column < row->count ? row->cells[column] : "";
}
