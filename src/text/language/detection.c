#include "text/language/detection.h"

#include <math.h>

#include "base/tuning.h"
#include "text/language/fold.h"
#include "text/lists/wordlist.h"

enum {
    SCRIPTS = 256,
};

/* The frequent words, folded. A word's count becomes 0 once it is in a chosen language's stop list.
 */
typedef struct {
    tp_names words;
    double counts[TP_LANGUAGE_RAREST], total;
    double by_script[SCRIPTS];
} word_counts;

typedef struct {
    const tp_language *language;
    double score, count; /* the score favours many different words over one common one */
    size_t words;
} evidence;

static GUnicodeScript script_of(const char *word)
{
    GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(word));
    if (script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA)
        return G_UNICODE_SCRIPT_HAN;
    return script >= 0 && (int)script < SCRIPTS ? script : G_UNICODE_SCRIPT_COMMON;
}

static void count_words(word_counts *self, const tp_corpus *corpus)
{
    for (uint32_t i = 0; i < corpus->spellings.count; i++)
        self->total += (double)corpus->spelling_counts[i];
    g_auto(tp_buffer) folded = {0};
    for (uint32_t i = 1; i < corpus->spellings.count; i++) {
        const char *spelling = tp_name(&corpus->spellings, i);
        double count = (double)corpus->spelling_counts[i];
        spelling += *spelling == TP_ALL_CAPS;
        self->by_script[script_of(spelling)] += count;
        if (count * TP_LANGUAGE_RAREST < self->total)
            continue;
        folded.length = 0;
        tp_fold(spelling, strlen(spelling), &folded);
        uint32_t number = tp_names_add_text(&self->words, tp_buffer_text(&folded));
        if (number < TP_LANGUAGE_RAREST)
            self->counts[number] += count;
    }
}

static evidence weigh(word_counts *self, const tp_language *language, gboolean removes_words)
{
    evidence found = {language};
    g_auto(tp_names) list = {0};
    tp_wordlist_folded(language->name, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t number = tp_names_find(&self->words, tp_name(&list, i), tp_name_length(&list, i));
        if (number >= TP_LANGUAGE_RAREST || !self->counts[number])
            continue;
        if (tp_name_length(&list, i) > 1) { /* letters also stand for quantities and list items */
            found.score += sqrt(self->counts[number]);
            found.words++;
        }
        found.count += self->counts[number];
        if (removes_words)
            self->counts[number] = 0;
    }
    return found;
}

static evidence best_language(word_counts *self, GUnicodeScript script)
{
    evidence best = {0};
    for (const tp_language *language = tp_all_languages; language->name; language++) {
        if (!tp_is_written_in(language, script))
            continue;
        evidence own = weigh(self, language, FALSE);
        if (!best.language || own.score > best.score)
            best = own;
    }
    return best;
}

static GUnicodeScript take_largest_script(word_counts *self, double *count)
{
    GUnicodeScript largest = G_UNICODE_SCRIPT_LATIN;
    for (int script = G_UNICODE_SCRIPT_INHERITED + 1; script < SCRIPTS; script++)
        if (self->by_script[script] > self->by_script[largest])
            largest = (GUnicodeScript)script;
    *count = self->by_script[largest];
    self->by_script[largest] = 0;
    return largest;
}

static void add_languages_of(word_counts *self, GUnicodeScript script, double count,
                             tp_languages *found)
{
    for (gboolean first = TRUE; found->count < TP_MOST_LANGUAGES; first = FALSE) {
        evidence best = best_language(self, script);
        gboolean is_sure = best.count >= tp_language_least_share_beside * self->total &&
                           best.words >= TP_LANGUAGE_LEAST_WORDS_BESIDE;
        /* A language without a list shares a few words with its neighbours, but not many. */
        gboolean is_varied = best.words >= MIN(count / TP_LANGUAGE_WORDS_PER_STOP_WORD,
                                               TP_LANGUAGE_LEAST_WORDS_BESIDE);
        if (first && script != G_UNICODE_SCRIPT_LATIN)
            is_sure = best.language && (is_varied || script == G_UNICODE_SCRIPT_HANGUL ||
                                        script == G_UNICODE_SCRIPT_HAN);
        else if (!found->count)
            is_sure = is_varied && best.count >= tp_language_least_share * count &&
                      best.words >= TP_LANGUAGE_LEAST_WORDS;
        if (!is_sure)
            return;
        found->items[found->count++] = weigh(self, best.language, TRUE).language;
    }
}

static void note_choice(tp_context *context, const tp_languages *found)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < found->count; i++) {
        const char *name = found->items[i]->name;
        g_string_append_printf(names, "%s%c%s",
                               i == 0   ? ""
                               : i == 1 ? " with some "
                                        : " and ",
                               g_ascii_toupper(*name), name + 1);
    }
    if (found->count)
        tp_remark(context, "the text was read as %s; --language chooses another language",
                  names->str);
    else
        tp_remark(context,
                  "no language was recognised, so the text was read as English; --language "
                  "chooses another");
}

tp_languages tp_detect_languages(tp_context *context, const tp_corpus *corpus)
{
    g_autofree word_counts *self = g_new0(word_counts, 1);
    count_words(self, corpus);
    tp_languages found = {0};
    double count = 0;
    for (GUnicodeScript script = take_largest_script(self, &count);
         count > 2 * tp_language_least_share_beside * self->total;
         script = take_largest_script(self, &count)) {
        add_languages_of(self, script, count, &found);
        if (!found.count)
            break;
    }
    tp_names_clear(&self->words);
    if (self->total)
        note_choice(context, &found);
    return found.count ? found : (tp_languages){{TP_ENGLISH}, 1};
}
