#include "text/terms/vocabulary.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/order.h"
#include "text/duplicates/minhash.h"
#include "text/terms/extraction.h"
#include "text/terms/keyword.h"

static gboolean shapes_topics(const tp_document *document)
{
    return document->reason == TP_INCLUDED && document->original == TP_NONE;
}

size_t tp_least_frequency(const tp_text_options *options, size_t rows)
{
    if (options->min_df > 0)
        return (size_t)ceil(options->min_df < 1 ? options->min_df * (double)rows : options->min_df);
    return rows < 20 ? 1 : rows <= 500 ? 2 : 3;
}

static size_t most_frequency(const tp_text_options *options, size_t rows)
{
    double most = options->max_df <= 1 ? options->max_df * (double)rows : options->max_df;
    return MAX(1, (size_t)(most + 1e-9));
}

static int compare_keys(const void *a, const void *b, void *keys)
{
    return strcmp(tp_name(keys, ((const tp_keyed *)a)->index),
                  tp_name(keys, ((const tp_keyed *)b)->index));
}

/* By the first eight bytes in linear time, and then each run that shares those. */
static gboolean sort_by_key(const tp_names *keys, tp_keyed *terms, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t start = 0;
        memcpy(&start, tp_name(keys, terms[i].index), MIN(8, tp_name_length(keys, terms[i].index)));
        terms[i].key = GUINT64_FROM_BE(start);
    }
    if (!tp_sort_keyed(terms, count, error))
        return FALSE;
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && terms[end].key == terms[begin].key)
            end++;
        if (end - begin > 1)
            qsort_r(terms + begin, end - begin, sizeof *terms, compare_keys, (void *)keys);
    }
    return TRUE;
}

/* Leaves the first `most` as the user's terms and the most frequent, in the order of their keys. */
static gboolean keep_most_frequent(const tp_lexicon *lexicon, const uint32_t *frequencies,
                                   tp_keyed *terms, size_t count, size_t most, GError **error)
{
    for (size_t i = 0; i < count; i++)
        terms[i].key = tp_term_at(lexicon, terms[i].index)->is_weighted
                           ? 0
                           : UINT32_MAX - frequencies[terms[i].index];
    return tp_sort_keyed(terms, count, error) && sort_by_key(&lexicon->keys, terms, most, error);
}

static gboolean filter_terms(tp_context *context, const tp_text_options *options, size_t rows,
                             const uint32_t *frequencies, tp_lexicon *lexicon, tp_counts *counts,
                             GError **error)
{
    size_t total = tp_term_count(lexicon), found = 0, count = 0, weighted = 0;
    size_t least = tp_least_frequency(options, rows), most = most_frequency(options, rows);
    g_autofree tp_keyed *terms = tp_new(tp_keyed, total, error);
    g_autofree uint32_t *numbers = tp_new(uint32_t, total, error);
    if (!terms || !numbers)
        return FALSE;
    for (uint32_t i = 0; i < total; i++) {
        numbers[i] = TP_NONE;
        if (frequencies[i] >= (tp_term_at(lexicon, i)->is_weighted ? 1 : least))
            terms[found++].index = i;
    }
    if (!sort_by_key(&lexicon->keys, terms, found, error))
        return FALSE;
    for (size_t i = 0; i < found; i++) {
        uint32_t term = terms[i].index;
        weighted += tp_term_at(lexicon, term)->is_weighted;
        if (frequencies[term] <= most || tp_term_at(lexicon, term)->is_weighted ||
            *tp_name(&lexicon->keys, term) == '=')
            terms[count++].index = term;
        else
            tp_names_add_text(&lexicon->too_common, tp_term_label(lexicon, term));
    }
    size_t kept = MIN(count, MAX((size_t)options->max_terms, weighted));
    if (kept < count && !keep_most_frequent(lexicon, frequencies, terms, count, kept, error))
        return FALSE;
    for (size_t i = 0; i < kept; i++)
        numbers[terms[i].index] = i;
    return tp_lexicon_renumber(lexicon, numbers, kept, error) &&
           tp_counts_renumber(context, counts, numbers, kept, error);
}

/* Keeps the struck keywords, and notes the weighted ones that match nothing. */
static gboolean account_for_weights(tp_context *context, const tp_text_options *options,
                                    const tp_steering *steering, const tp_word_index *word_index,
                                    tp_lexicon *lexicon, GError **error)
{
    if (!steering->weights->len)
        return TRUE;
    g_autoptr(tp_keyword_reader) reader =
        tp_keyword_reader_new(&lexicon->spelling, options->token_pattern, &word_index->keys, error);
    if (!reader)
        return FALSE;
    g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
    GString *struck = g_string_new(NULL);
    for (guint i = 0; i < steering->weights->len; i++) {
        const tp_weight_line *line = &g_array_index(steering->weights, tp_weight_line, i);
        const char *pattern = tp_keyword_pattern(reader, line->keyword);
        uint32_t words[TP_LONGEST_PATTERN];
        if (line->weight > 0 ? tp_lexicon_term(lexicon, pattern) == TP_NONE
                             : !tp_pattern_words(word_index, pattern, words))
            g_ptr_array_add(unmatched, line->keyword);
        if (line->weight == 0 && tp_lexicon_term(lexicon, pattern) == TP_NONE)
            g_string_append_printf(struck, "%s%s", struck->len ? "\n" : "", line->keyword);
    }
    lexicon->struck = g_string_free(struck, FALSE);
    tp_note_unmatched(context, "weighted keywords", unmatched);
    return TRUE;
}

static tp_counts *count_and_filter(tp_context *context, const tp_corpus *corpus,
                                   const tp_word_index *word_index, const tp_text_options *options,
                                   tp_lexicon *lexicon, GError **error)
{
    g_autofree uint32_t *frequencies = tp_new(uint32_t, tp_term_count(lexicon), error);
    g_autoptr(tp_counts) counts =
        frequencies ? tp_count_terms(context, corpus, word_index, lexicon, frequencies, error)
                    : NULL;
    if (!counts)
        return NULL;
    size_t rows = 0;
    for (size_t i = 0; i < counts->rows; i++)
        rows += shapes_topics(&corpus->documents[counts->passages[i].document]);
    return filter_terms(context, options, rows, frequencies, lexicon, counts, error)
               ? g_steal_pointer(&counts)
               : NULL;
}

tp_word_index *tp_find_candidates(tp_context *context, tp_corpus *corpus,
                                  const tp_text_options *options, const tp_steering *steering,
                                  tp_lexicon *lexicon, GError **error)
{
    g_autoptr(tp_word_index) word_index =
        tp_word_index_new(context, corpus, &lexicon->spelling, error);
    gboolean put_off = FALSE;
    if (!word_index || (!options->keep_duplicates &&
                        !tp_mark_duplicates(context, corpus, word_index, NULL, &put_off, error)))
        return NULL;
    size_t documents = 0;
    for (size_t i = 0; i < corpus->document_count; i++)
        documents += shapes_topics(&corpus->documents[i]);
    if (!tp_extract_terms(context, corpus, word_index, options, steering,
                          tp_least_frequency(options, documents), lexicon, error))
        return NULL;
    if (!options->keep_duplicates && (put_off || lexicon->notices.count)) {
        g_autoptr(tp_notice_filter) notices =
            tp_notice_filter_new(&lexicon->notices, word_index, error);
        if (!notices || !tp_mark_duplicates(context, corpus, word_index, notices, NULL, error))
            return NULL;
    }
    return g_steal_pointer(&word_index);
}

gboolean tp_learn_terms(tp_context *context, tp_corpus *corpus, const tp_text_options *options,
                        const tp_steering *steering, tp_lexicon **lexicon, tp_counts **counts,
                        GError **error)
{
    tp_lexicon *own = *lexicon = g_new0(tp_lexicon, 1);
    tp_progress(context, "Finding terms", -1);
    if (!tp_choose_split(context, options->split, corpus, &own->split, error) ||
        !tp_spelling_rules_learn(context, corpus, options, &own->spelling, error))
        return FALSE;
    g_autoptr(tp_word_index) word_index =
        tp_find_candidates(context, corpus, options, steering, own, error);
    if (!word_index)
        return FALSE;
    *counts = count_and_filter(context, corpus, word_index, options, own, error);
    if (!*counts || !account_for_weights(context, options, steering, word_index, own, error))
        return FALSE;
    tp_mark_termless(corpus, *counts);
    tp_corpus_drop_tokens(corpus);
    return TRUE;
}

tp_counts *tp_apply_terms(tp_context *context, tp_corpus *corpus, const tp_lexicon *lexicon,
                          GError **error)
{
    g_autoptr(tp_word_index) word_index =
        tp_word_index_new(context, corpus, &lexicon->spelling, error);
    tp_counts *counts =
        word_index ? tp_count_terms(context, corpus, word_index, lexicon, NULL, error) : NULL;
    if (counts)
        tp_mark_termless(corpus, counts);
    tp_corpus_drop_tokens(corpus);
    return counts;
}
