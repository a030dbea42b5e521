#include "text/language/compounds.h"

enum {
    SHORTEST_PART = 4, /* bytes */
};

static uint32_t find_part(const tp_word_index *word_index, const char *key, size_t length,
                          size_t least_count)
{
    uint32_t word =
        length < SHORTEST_PART ? TP_NONE : tp_names_find(&word_index->keys, key, length);
    return word != TP_NONE && word_index->words[word].count >= least_count ? word : TP_NONE;
}

gboolean tp_split_compound(const tp_word_index *word_index, uint32_t word, size_t least_count,
                           uint32_t parts[2])
{
    /* What may stand between the first part's stem and the second part. */
    static const char *const joints[] = {"", "s", "e", "n", "en", "es", "er"};
    const char *key = tp_name(&word_index->keys, word);
    size_t length = tp_name_length(&word_index->keys, word);
    double own = (double)word_index->words[word].count, best = own * own;
    for (size_t cut = SHORTEST_PART; cut + SHORTEST_PART <= length; cut++) {
        uint32_t second = find_part(word_index, key + cut, length - cut, least_count);
        for (size_t i = 0; second != TP_NONE && i < G_N_ELEMENTS(joints); i++) {
            size_t end = cut - strlen(joints[i]);
            uint32_t first = g_str_has_prefix(key + end, joints[i])
                                 ? find_part(word_index, key, end, least_count)
                                 : TP_NONE;
            double score = first == TP_NONE ? 0
                                            : (double)word_index->words[first].count *
                                                  (double)word_index->words[second].count;
            if (score > best) {
                best = score;
                parts[0] = first;
                parts[1] = second;
            }
        }
    }
    return best > own * own;
}
