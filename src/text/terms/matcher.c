#include "text/terms/matcher.h"

#include "base/memory.h"

enum {
    SIEVE_BITS = 18,
};

/* All that matching needs for most spellings, in eight bytes. */
typedef struct {
    uint32_t term; /* its only term; the number past the last term if it has none, or several */
    uint32_t word : 31, has_several : 1;
} shortcut;

/* The patterns form a trie. Its first nodes are the word index's words. */
typedef struct {
    const tp_lexicon_entry *entry;
    gboolean has_children;
} node;

struct tp_matcher {
    const tp_lexicon *lexicon;
    uint32_t word_count;
    tp_names edges; /* a node and a word; the edge's number, past the words, is its child's */
    tp_buffer nodes;
    shortcut *shortcuts;
    guchar sieve[1 << SIEVE_BITS >> 3]; /* a bit for the first two words of each phrase */
};

static gboolean add_pattern(tp_matcher *matcher, const uint32_t *words, size_t length,
                            const tp_lexicon_entry *entry)
{
    uint32_t at = words[0];
    if (length > 1) {
        uint32_t bit = tp_pair_hash(words[0], words[1], SIEVE_BITS);
        matcher->sieve[bit / 8] |= 1 << bit % 8;
    }
    for (size_t i = 1; i < length; i++) {
        uint32_t edge[2] = {at, words[i]};
        tp_items(&matcher->nodes, node)[at].has_children = TRUE;
        at = matcher->word_count + tp_names_add(&matcher->edges, (const char *)edge, sizeof edge);
        if (at == tp_count(&matcher->nodes, node))
            tp_push(&matcher->nodes, node, 0);
        if (at < matcher->word_count || matcher->nodes.failure)
            return FALSE;
    }
    tp_items(&matcher->nodes, node)[at].entry = entry;
    return TRUE;
}

tp_matcher *tp_matcher_new(const tp_lexicon *lexicon, const tp_word_index *word_index,
                           size_t spelling_count, GError **error)
{
    g_autoptr(tp_matcher) matcher = g_new0(tp_matcher, 1);
    matcher->lexicon = lexicon;
    matcher->word_count = word_index->keys.count;
    matcher->shortcuts = tp_new(shortcut, spelling_count, error);
    for (uint32_t i = 0; i < matcher->word_count; i++)
        tp_push(&matcher->nodes, node, 0);
    gboolean done = matcher->shortcuts && matcher->nodes.data && !matcher->nodes.failure;
    for (uint32_t i = 0; done && i < lexicon->patterns.count; i++) {
        uint32_t words[TP_LONGEST_PATTERN];
        size_t length = tp_pattern_words(word_index, tp_name(&lexicon->patterns, i), words);
        done = !length || add_pattern(matcher, words, length,
                                      tp_items(&lexicon->entries, tp_lexicon_entry) + i);
    }
    if (!done) {
        tp_set_error(error, TP_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    for (size_t i = 0; i < spelling_count; i++) {
        uint32_t word = word_index->word_of_spelling[i];
        const node *own = tp_items(&matcher->nodes, node) + word;
        uint32_t count = own->entry ? own->entry->count : 0;
        matcher->shortcuts[i] =
            (shortcut){count == 1 ? tp_items(&lexicon->yields, uint32_t)[own->entry->first]
                                  : tp_term_count(lexicon),
                       word, count > 1};
    }
    return g_steal_pointer(&matcher);
}

void tp_matcher_free(tp_matcher *matcher)
{
    if (!matcher)
        return;
    tp_names_clear(&matcher->edges);
    tp_buffer_clear(&matcher->nodes);
    g_free(matcher->shortcuts);
    g_free(matcher);
}

static inline void add_term(tp_term_counter *tally, uint32_t term)
{
    tally->met[tally->met_count] = term;
    tally->met_count += tally->counts[term] == 0;
    tally->counts[term]++;
}

static void add_entry(const tp_matcher *matcher, const tp_lexicon_entry *entry,
                      tp_term_counter *tally)
{
    for (size_t i = 0; i < entry->count; i++)
        add_term(tally, tp_items(&matcher->lexicon->yields, uint32_t)[entry->first + i]);
}

/* Counts the phrases that start at tokens[0]. Returns how many tokens one of them consumes. */
static size_t match_phrases(const tp_matcher *matcher, const tp_token *tokens, size_t count,
                            tp_term_counter *tally)
{
    const node *nodes = tp_items(&matcher->nodes, node);
    const tp_lexicon_entry *found[TP_LONGEST_PATTERN];
    size_t found_count = 0, consumed = 0;
    uint32_t at = matcher->shortcuts[tp_spelling_of(tokens[0])].word;
    for (size_t i = 1; i < count && nodes[at].has_children && !(tokens[i] & TP_AFTER_BREAK); i++) {
        uint32_t edge[2] = {at, matcher->shortcuts[tp_spelling_of(tokens[i])].word};
        uint32_t number = tp_names_find(&matcher->edges, (const char *)edge, sizeof edge);
        if (number == TP_NONE)
            break;
        at = matcher->word_count + number;
        if (nodes[at].entry && nodes[at].entry->consumes) {
            consumed = i + 1;
            found_count = 0;
        }
        if (nodes[at].entry)
            found[found_count++] = nodes[at].entry;
    }
    while (found_count)
        add_entry(matcher, found[--found_count], tally);
    return consumed;
}

void tp_match_terms(const tp_matcher *matcher, const tp_token *tokens, size_t count,
                    tp_term_counter *tally)
{
    /* To save a branch, tokens without a term add to a spare count. It starts at 1, so that it is
     * never listed as met. */
    tally->counts[tp_term_count(matcher->lexicon)] = 1;
    for (size_t i = 0; i < count; i++) {
        shortcut own = matcher->shortcuts[tp_spelling_of(tokens[i])];
        tp_token next = i + 1 < count ? tokens[i + 1] : TP_AFTER_BREAK;
        uint32_t bit =
            tp_pair_hash(own.word, matcher->shortcuts[tp_spelling_of(next)].word, SIEVE_BITS);
        if (matcher->sieve[bit / 8] >> bit % 8 & !(next & TP_AFTER_BREAK)) {
            size_t consumed = match_phrases(matcher, tokens + i, count - i, tally);
            if (consumed) {
                i += consumed - 1;
                continue;
            }
        }
        if (own.has_several)
            add_entry(matcher, tp_items(&matcher->nodes, node)[own.word].entry, tally);
        add_term(tally, own.term);
    }
}
