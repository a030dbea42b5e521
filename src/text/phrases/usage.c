#include "text/phrases/usage.h"

#include "base/memory.h"
#include "base/tuning.h"

static void count_number(tp_word_usage *usage, const tp_token_sample *sample, size_t place)
{
    uint32_t before = place ? sample->words[place - 1] : 0;
    uint32_t number = sample->word_index->words[before].kind == TP_WORD_NUMBER ? before : 0;
    if (number && (sample->tokens[place] & TP_AFTER_BREAK))
        return;
    usage->after_number += !number || number != usage->last_number;
    usage->last_number = number;
}

tp_margins tp_margins_of(const tp_token_sample *sample, size_t document)
{
    size_t begin = sample->starts[document] + sample->title_lengths[document];
    size_t end = sample->starts[document + 1];
    return begin + TP_USAGE_SHORTEST_TEXT <= end
               ? (tp_margins){begin, end - TP_USAGE_MARGIN, TP_USAGE_MARGIN}
               : (tp_margins){0};
}

static void count_marked(tp_usage *self, const tp_token_sample *sample, uint32_t place,
                         uint32_t document)
{
    const tp_token token = sample->tokens[place];
    tp_word_usage *usage = &self->words[sample->words[place]];
    if (token & TP_AFTER_NUMBER)
        count_number(usage, sample, place);
    if ((token & TP_AFTER_HYPHEN) && place) {
        usage->after_hyphen++;
        usage->hyphenated++;
        self->words[sample->words[place - 1]].hyphenated +=
            !(sample->tokens[place - 1] & TP_AFTER_HYPHEN);
    }
    tp_push(&self->marked, tp_place, place, document);
}

static void count_document(tp_usage *self, const tp_token_sample *sample, uint32_t document)
{
    tp_word_usage *usages = self->words;
    const uint32_t *words = sample->words;
    const tp_token *tokens = sample->tokens;
    for (uint32_t place = sample->starts[document], end = sample->starts[document + 1]; place < end;
         place++) {
        tp_word_usage *usage = &usages[words[place]];
        usage->count++;
        usage->documents += usage->last_document != document + 1;
        usage->last_document = document + 1;
        if (tokens[place] & (TP_AFTER_HYPHEN | TP_AFTER_NUMBER | TP_BRACKETED))
            count_marked(self, sample, place, document);
    }
    const tp_margins margins = tp_margins_of(sample, document);
    for (size_t i = 0; i < margins.length; i++) {
        usages[words[margins.head + i]].in_margin++;
        usages[words[margins.foot + i]].in_margin++;
    }
}

gboolean tp_count_usage(const tp_token_sample *sample, tp_usage *usage, GError **error)
{
    usage->words = tp_new0(tp_word_usage, sample->word_index->keys.count, error);
    for (uint32_t d = 0; usage->words && d < sample->documents; d++)
        count_document(usage, sample, d);
    return usage->words && tp_buffer_finish(&usage->marked, error);
}

void tp_count_kana_endings(const tp_token_sample *sample, tp_usage *usage)
{
    static const char *const particles[] = {"は",   "が",   "を",   "の",     "に",       "と",
                                            "も",   "で",   "へ",   "や",     "から",     "など",
                                            "には", "では", "です", "として", "について", NULL};
    for (size_t place = 1; place < sample->starts[sample->documents]; place++) {
        const char *key = tp_key_at(sample, place);
        usage->words[sample->words[place - 1]].before_kana +=
            (sample->tokens[place] & TP_AFTER_NOTHING) &&
            g_unichar_get_script(g_utf8_get_char(key)) == G_UNICODE_SCRIPT_HIRAGANA &&
            !g_strv_contains(particles, key);
    }
}

void tp_usage_clear(tp_usage *usage)
{
    g_free(usage->words);
    tp_buffer_clear(&usage->marked);
}

gboolean tp_is_unit(const tp_word_usage *usage)
{
    return usage->after_number >= TP_USAGE_LEAST_USES &&
           usage->after_number >= tp_usage_unit_share * usage->count;
}

gboolean tp_is_mostly_hyphenated(const tp_word_usage *usage)
{
    return usage->hyphenated >= TP_USAGE_LEAST_USES &&
           usage->hyphenated >= tp_usage_hyphen_share * usage->count;
}

gboolean tp_is_suffix(const tp_word_usage *usage)
{
    return usage->after_hyphen >= TP_USAGE_LEAST_USES &&
           usage->after_hyphen >= tp_usage_suffix_share * usage->count;
}

gboolean tp_is_byline(uint32_t documents, uint32_t count, uint32_t in_margin)
{
    return documents >= TP_USAGE_LEAST_BYLINES && in_margin >= tp_usage_byline_share * count;
}
