#include "text/terms/extension.h"

#include "base/memory.h"
#include "text/terms/vocabulary.h"

/* The candidate's term in the lexicon, which is added if it is new. TP_NONE if the lexicon has
 * removed it, or counts it as something else. */
static uint32_t adopt_term(tp_lexicon *lexicon, const tp_lexicon *found, uint32_t candidate)
{
    const char *key = tp_name(&found->keys, candidate);
    const uint32_t number = tp_names_find_text(&lexicon->keys, key);
    if (number != TP_NONE || tp_names_find_text(&lexicon->patterns, key) != TP_NONE)
        return number;
    tp_term term = *tp_term_at(found, candidate);
    term.label = tp_names_add_text(&lexicon->labels, tp_name(&found->labels, term.label));
    if (term.abbreviation != TP_NONE)
        term.abbreviation =
            tp_names_add_text(&lexicon->labels, tp_name(&found->labels, term.abbreviation));
    tp_put_bytes(&lexicon->terms, &term, sizeof term);
    return tp_names_add_text(&lexicon->keys, key);
}

static gboolean adopt_candidates(tp_lexicon *lexicon, const tp_lexicon *found, GError **error)
{
    g_autofree uint32_t *numbers = tp_new(uint32_t, tp_term_count(found), error);
    g_autofree uint32_t *order = numbers ? tp_names_order(&found->keys, error) : NULL;
    g_auto(tp_buffer) terms = {0};
    if (!order)
        return FALSE;
    for (size_t i = 0; i < tp_term_count(found); i++)
        numbers[order[i]] = adopt_term(lexicon, found, order[i]);
    for (uint32_t i = 0; i < found->patterns.count; i++) {
        const tp_lexicon_entry *entry = tp_items(&found->entries, tp_lexicon_entry) + i;
        if (tp_names_find_text(&lexicon->patterns, tp_name(&found->patterns, i)) != TP_NONE)
            continue;
        terms.length = 0;
        for (size_t y = entry->first; y < entry->first + entry->count; y++) {
            const uint32_t term = numbers[tp_items(&found->yields, uint32_t)[y]];
            if (term != TP_NONE)
                tp_push(&terms, uint32_t, term);
        }
        tp_lexicon_add_entry(lexicon, tp_name(&found->patterns, i), tp_items(&terms, uint32_t),
                             tp_count(&terms, uint32_t), entry->consumes);
    }
    tp_names_add_all(&lexicon->notices, &found->notices);
    return tp_buffer_finish(&terms, error) && tp_lexicon_ok(lexicon, error);
}

/* In how many rows each term is found: of the model's first run, and of the latest arrival. */
typedef struct {
    const tp_corpus *corpus;
    const tp_counts *counts;
    uint32_t arrival;
    atomic_uint *first, *latest;
    atomic_size_t first_rows, rows;
} census;

static gboolean take_census(void *data, size_t first, const tp_sparse *rows, int worker,
                            GError **error)
{
    census *self = data;
    for (size_t row = 0; row < rows->rows; row++) {
        const tp_document *own =
            &self->corpus->documents[self->counts->passages[first + row].document];
        if (own->original != TP_NONE)
            continue;
        self->rows++;
        self->first_rows += !own->arrival;
        if (own->arrival && own->arrival != self->arrival)
            continue;
        for (size_t cell = rows->starts[row]; cell < rows->starts[row + 1]; cell++)
            (own->arrival ? self->latest : self->first)[rows->indices[cell]]++;
    }
    return TRUE;
}

/* One that the first run saw often enough, and yet made no term, was left out on purpose: as too
 * common, or by a list of the user's that may be gone by now. */
static gboolean was_refused(const census *self, const tp_lexicon *lexicon, size_t known,
                            uint32_t term, size_t least)
{
    return term != TP_NONE && term >= known &&
           (self->first[term] >= least ||
            tp_names_find_text(&lexicon->too_common, tp_term_label(lexicon, term)) != TP_NONE);
}

static gboolean holds_refused_word(const census *self, const tp_lexicon *lexicon, size_t known,
                                   uint32_t term, size_t least)
{
    gboolean holds = FALSE;
    for (const char *word = tp_name(&lexicon->keys, term); *word; word += *word == ' ') {
        const size_t length = strcspn(word, " ");
        holds |=
            was_refused(self, lexicon, known, tp_names_find(&lexicon->keys, word, length), least);
        word += length;
    }
    return holds;
}

/* Numbers the terms that stay, and gives how many they are. */
static size_t choose_terms(const census *self, const tp_text_options *options,
                           const tp_lexicon *lexicon, size_t known, uint32_t *numbers)
{
    const size_t refused = tp_least_frequency(options, self->first_rows);
    for (size_t least = tp_least_frequency(options, self->rows);; least += least / 4 + 1) {
        size_t count = 0;
        for (uint32_t term = 0; term < tp_term_count(lexicon); term++) {
            const gboolean is_wanted =
                tp_term_at(lexicon, term)->is_weighted
                    ? self->latest[term] > 0
                    : self->latest[term] >= least &&
                          !was_refused(self, lexicon, known, term, refused) &&
                          !holds_refused_word(self, lexicon, known, term, refused);
            numbers[term] = term < known || is_wanted ? count++ : TP_NONE;
        }
        if (count - known <= (size_t)options->max_terms || least > self->rows)
            return count;
    }
}

static gboolean filter_terms(tp_context *context, census *self, const tp_text_options *options,
                             size_t known, tp_lexicon *lexicon, tp_counts *counts, GError **error)
{
    const size_t total = tp_term_count(lexicon);
    g_autofree atomic_uint *frequencies = tp_new0(atomic_uint, 2 * total, error);
    g_autofree uint32_t *numbers = frequencies ? tp_new(uint32_t, total, error) : NULL;
    if (!numbers)
        return FALSE;
    self->first = frequencies;
    self->latest = frequencies + total;
    if (!tp_counts_each_own_block(context, counts, take_census, self, error))
        return FALSE;
    const size_t kept = choose_terms(self, options, lexicon, known, numbers);
    return tp_lexicon_renumber(lexicon, numbers, kept, error) &&
           tp_counts_renumber(context, counts, numbers, kept, error);
}

tp_counts *tp_extend_terms(tp_context *context, tp_corpus *corpus, const tp_text_options *options,
                           const tp_steering *steering, uint32_t arrival, tp_lexicon *lexicon,
                           GError **error)
{
    const size_t known = tp_term_count(lexicon);
    g_autoptr(tp_lexicon) found = g_new0(tp_lexicon, 1);
    tp_progress(context, "Finding terms", -1);
    found->spelling = lexicon->spelling; /* on loan */
    found->split = lexicon->split;
    g_autoptr(tp_word_index) word_index =
        tp_find_candidates(context, corpus, options, steering, found, error);
    found->spelling = (tp_spelling_rules){0};
    g_autoptr(tp_counts) counts =
        word_index && adopt_candidates(lexicon, found, error)
            ? tp_count_terms(context, corpus, word_index, lexicon, NULL, error)
            : NULL;
    tp_corpus_drop_tokens(corpus);
    return counts && filter_terms(context, &(census){corpus, counts, arrival}, options, known,
                                  lexicon, counts, error)
               ? g_steal_pointer(&counts)
               : NULL;
}
