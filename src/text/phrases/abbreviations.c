#include "text/phrases/abbreviations.h"

#include "base/tuning.h"
#include "text/language/fold.h"

enum {
    LONGEST_ABBREVIATION = 12, /* letters, with Greek ones spelled out */
    MOST_PARTS = 3,            /* that hyphens join, as in α-syn */
    LONGEST_FUNCTION_WORD = 4,
};

/* One long form of an abbreviation. */
typedef struct {
    uint32_t length, count;
    uint32_t next; /* the abbreviation's next meaning, or TP_NONE */
    tp_spelling_vote usual;
} meaning;

typedef struct {
    tp_token_range span;
    uint32_t brackets,
        definitions; /* how often it is in brackets; and there fits the words before */
    uint32_t first_meaning;
} short_form;

typedef struct {
    const tp_token_sample *sample;
    const tp_usage *usage;
    tp_names short_words, long_words; /* word numbers; a long form's include its short form's */
    tp_buffer short_forms, meanings, folded;
} search;

/* Matches the last of the `left` letters backwards in the word. The first letter of all must start
 * a word. Returns how many are still left. */
static size_t match_word(search *self, size_t place, const char *letters, size_t left)
{
    const char *spelling = tp_spelling_at(self->sample, place);
    self->folded.length = 0;
    tp_fold(spelling, strlen(spelling), &self->folded);
    for (size_t i = self->folded.length; left && i-- > 0;)
        left -= self->folded.data[i] == letters[left - 1] && (left > 1 || !i);
    return left;
}

/* Only so may a long form start with a stop word: "in vitro fertilisation (IVF)". */
static gboolean spells_initials(const tp_token_sample *sample, tp_token_range span,
                                const char *letters)
{
    size_t same = 0;
    while (same < span.length &&
           g_ascii_tolower(*tp_spelling_at(sample, span.place + same)) == letters[same])
        same++;
    return same > 2 && same == span.length && !letters[same];
}

/* Schwartz and Hearst's rule (2003): the letters occur in order in the words before the bracket,
 * and the first starts a word. Returns how many words that takes, or 0. */
static uint32_t long_form_length(search *self, size_t end, size_t available, const char *letters)
{
    const tp_token_sample *sample = self->sample;
    size_t left = strlen(letters), most = MIN(MIN(left + 5, 2 * left), TP_LONGEST_PATTERN);
    for (uint32_t taken = 1; taken <= MIN(most, available); taken++) {
        size_t place = end - taken, unmatched = left;
        left = match_word(self, place, letters, left);
        if (taken == 1 && left == unmatched)
            return 0;
        if (!left && (tp_can_end_phrase(tp_kind_at(sample, place)) ||
                      spells_initials(sample, (tp_token_range){place, taken}, letters) ||
                      strlen(tp_key_at(sample, place)) > LONGEST_FUNCTION_WORD))
            return taken;
        left += !left; /* "and" does not start a long form; look further */
        if (sample->tokens[place] & TP_AFTER_BREAK)
            return 0;
    }
    return 0;
}

/* "β-amyloid (Aβ)": a Greek letter may stand on either side of its word. */
static uint32_t swapped_length(search *self, size_t end, size_t available, const char *letters)
{
    if (available < 2 || (self->sample->tokens[end - 1] & TP_AFTER_BREAK))
        return 0;
    gboolean has_greek = tp_is_greek_name(tp_key_at(self->sample, end - 2)) ||
                         tp_is_greek_name(tp_key_at(self->sample, end - 1));
    size_t length = strlen(letters),
           left = has_greek ? match_word(self, end - 2, letters, length) : length;
    return left < length && left && !match_word(self, end - 1, letters, left) ? 2 : 0;
}

static gboolean is_capitalised(const char *spelling)
{
    return g_ascii_isupper(spelling[0]) && g_ascii_islower(spelling[1]);
}

/* Each word of a name gives its initial. "Gerd Meyer (GER)" only has the letters by chance. */
static gboolean gives_initials(const tp_token_sample *sample, tp_token_range long_form,
                               const char *letters)
{
    size_t capitalised = 0, missing = 0;
    for (size_t place = long_form.place; place < long_form.place + long_form.length; place++) {
        const char *spelling = tp_spelling_at(sample, place);
        capitalised += is_capitalised(spelling);
        missing += !strchr(letters + (place > long_form.place), g_ascii_tolower(*spelling));
    }
    return capitalised < long_form.length || long_form.length > 3 || !missing;
}

/* Two capitals, or one and little else, or a Greek letter: MCI, Tg, Abeta, α-syn, p-tau. */
static gboolean looks_abbreviated(const tp_token_sample *sample, tp_token_range span,
                                  const char *letters)
{
    size_t capitals = 0, small = 0;
    for (const char *at = tp_spelling_at(sample, span.place); *at; at++) {
        capitals += g_ascii_isupper(*at) != 0;
        small += g_ascii_islower(*at) != 0;
    }
    if (span.length > 1)
        return g_ascii_isalpha(*letters);
    return tp_kind_at(sample, span.place) == TP_WORD_CONTENT &&
           (capitals >= 2 || (capitals && (small < 2 || tp_is_greek_name(letters + 1))));
}

/* Says whether the span could be an abbreviation, and writes its letters in lower case. */
static gboolean spell_short_form(const tp_token_sample *sample, tp_token_range span,
                                 char letters[LONGEST_ABBREVIATION + 1])
{
    size_t length = 0;
    for (size_t place = span.place; place < span.place + span.length; place++)
        for (const char *at = tp_key_at(sample, place); *at; at++) {
            if (length == LONGEST_ABBREVIATION)
                return FALSE;
            letters[length++] = g_ascii_tolower(*at);
        }
    letters[length] = '\0';
    return length > 1 && span.length <= MOST_PARTS && looks_abbreviated(sample, span, letters);
}

static uint32_t number_words(tp_names *seen, const tp_token_sample *sample, tp_token_range span)
{
    return tp_names_add(seen, (const char *)(sample->words + span.place),
                        span.length * sizeof *sample->words);
}

/* Whether each word of `part` is somewhere in `whole`. */
static gboolean holds_words(const tp_token_sample *sample, tp_token_range whole,
                            tp_token_range part)
{
    for (size_t i = part.place; i < part.place + part.length; i++) {
        gboolean found = FALSE;
        for (size_t j = whole.place; j < whole.place + whole.length; j++)
            found |= sample->words[i] == sample->words[j];
        if (!found)
            return FALSE;
    }
    return TRUE;
}

static void count_meaning(search *self, short_form *abbreviation, tp_token_range long_form)
{
    tp_token_range both = {long_form.place, long_form.length + abbreviation->span.length};
    uint32_t number = number_words(&self->long_words, self->sample, both);
    if (number == tp_count(&self->meanings, meaning)) {
        tp_push(&self->meanings, meaning, long_form.length, .next = abbreviation->first_meaning);
        abbreviation->first_meaning = number;
    }
    if (number < tp_count(&self->meanings, meaning)) {
        meaning *own = tp_items(&self->meanings, meaning) + number;
        own->count++;
        tp_vote(&own->usual, self->sample, long_form);
    }
    abbreviation->definitions++;
}

static void check_bracket(search *self, tp_token_range span, size_t available)
{
    const tp_token_sample *sample = self->sample;
    char letters[LONGEST_ABBREVIATION + 1];
    if (!spell_short_form(sample, span, letters))
        return;
    uint32_t number = number_words(&self->short_words, sample, span);
    if (number == tp_count(&self->short_forms, short_form))
        tp_push(&self->short_forms, short_form, span, .first_meaning = TP_NONE);
    if (number >= tp_count(&self->short_forms, short_form))
        return;
    short_form *abbreviation = tp_items(&self->short_forms, short_form) + number;
    abbreviation->brackets++;
    uint32_t length = swapped_length(self, span.place, available, letters);
    length = length ? length : long_form_length(self, span.place, available, letters);
    /* A long form does not start within a hyphenated word. */
    while (length && length < MIN(available, TP_LONGEST_PATTERN) &&
           (sample->tokens[span.place - length] & TP_AFTER_HYPHEN))
        length++;
    tp_token_range long_form = {span.place - length, length};
    if (length && !holds_words(sample, long_form, span) &&
        gives_initials(sample, long_form, letters))
        count_meaning(self, abbreviation, long_form);
}

static const meaning *meaning_at(const search *self, uint32_t number)
{
    return number == TP_NONE ? NULL : tp_items(&self->meanings, meaning) + number;
}

static tp_token_range span_of(const meaning *own)
{
    return (tp_token_range){own->usual.place, own->length};
}

/* The documents that hold the span's rarest word. */
static uint32_t most_documents(const search *self, tp_token_range span)
{
    uint32_t users = UINT32_MAX;
    for (size_t place = span.place; place < span.place + span.length; place++)
        users = MIN(users, self->usage->words[self->sample->words[place]].documents);
    return users;
}

static void choose_meaning(const search *self, const short_form *abbreviation,
                           tp_buffer *abbreviations)
{
    const tp_token_sample *sample = self->sample;
    const meaning *first = meaning_at(self, abbreviation->first_meaning), *best = first;
    for (const meaning *own = first; own; own = meaning_at(self, own->next))
        best = own->count >= best->count ? own : best;
    if (!best)
        return;
    /* "amyloid-β peptide" and "β-amyloid" both speak for "amyloid-β". */
    uint32_t support = 0;
    for (const meaning *own = first; own; own = meaning_at(self, own->next))
        if (holds_words(sample, span_of(own), span_of(best)) ||
            (own->length > 1 && holds_words(sample, span_of(best), span_of(own))))
            support += own->count;
    gboolean is_ambiguous =
        abbreviation->span.length == 1 && strlen(tp_key_at(sample, abbreviation->span.place)) <= 2;
    if (support > tp_abbreviation_main_meaning_share * abbreviation->definitions &&
        support * TP_ABBREVIATION_MOST_BRACKETS_PER_DEFINITION >= abbreviation->brackets &&
        (abbreviation->span.length > 1 ||
         support * (is_ambiguous ? TP_ABBREVIATION_MOST_USERS_OF_TWO_LETTERS
                                 : TP_ABBREVIATION_MOST_USERS_PER_DEFINITION) >=
             most_documents(self, abbreviation->span)))
        tp_push(abbreviations, tp_abbreviation, abbreviation->span, span_of(best),
                support * TP_ABBREVIATION_MOST_USERS_PER_DEFINITION >=
                    most_documents(self, span_of(best)));
}

gboolean tp_find_abbreviations(const tp_token_sample *sample, const tp_usage *usage,
                               tp_buffer *abbreviations, GError **error)
{
    search self = {sample, usage};
    for (size_t i = 0; i < tp_count(&usage->marked, tp_place); i++) {
        const tp_place at = tp_items(&usage->marked, tp_place)[i];
        if ((sample->tokens[at.place] & (TP_BRACKETED | TP_STARTS_SENTENCE)) != TP_BRACKETED)
            continue;
        tp_token_range span = {at.place, 1};
        while (at.place + span.length < sample->starts[at.document + 1] &&
               (sample->tokens[at.place + span.length] & TP_AFTER_HYPHEN))
            span.length++;
        check_bracket(&self, span, at.place - sample->starts[at.document]);
    }
    gboolean done = tp_names_ok(&self.short_words, error) && tp_names_ok(&self.long_words, error) &&
                    tp_buffer_finish(&self.short_forms, error) &&
                    tp_buffer_finish(&self.meanings, error) &&
                    tp_buffer_finish(&self.folded, error);
    for (size_t i = 0; done && i < tp_count(&self.short_forms, short_form); i++)
        choose_meaning(&self, tp_items(&self.short_forms, short_form) + i, abbreviations);
    tp_names_clear(&self.short_words);
    tp_names_clear(&self.long_words);
    tp_buffer_clear(&self.short_forms);
    tp_buffer_clear(&self.meanings);
    tp_buffer_clear(&self.folded);
    return done && tp_buffer_finish(abbreviations, error);
}
