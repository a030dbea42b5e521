#include "text/language/korean_nouns.h"

#include "text/language/fold.h"
#include "text/language/korean.h"

enum {
    AMPLE_WORDS = 50000, /* in this many, a noun that matters has been seen with a particle */
    AMPLE_HINTS = 4,     /* different ambiguous endings that together prove a noun */
    LEAST_BARE_USES = 5, /* of a name that is never seen with a particle */
    BARE_ODDS = 4,       /* a name is this much more often bare than with a particle; a noun less */
    /* A word that could be a noun with an ending is its own noun, unless that is far commoner. */
    RIVAL_ODDS = 5,
    SHORT_RIVAL_ODDS = 100, /* for a noun of one syllable */
    NOUN_ENDING = TP_ENDING_PROOF | TP_ENDING_HINT,
};

/* No verb ends in these particles, though a few nouns do: 회의, 효과, 도로. */
static const char plain_particles[] = "의과로";
/* 되다 and 시키다, unlike 하다, make verbs only of nouns. */
static const char passive_starts[] = "되된될됐돼시";
static const char conjunctive_ends[] = "다까죠며던듯고서게여지면어아야히해요니는록데든져워려러쳐켜";

/* How a possible noun has been seen. */
typedef struct {
    uint64_t count;        /* before an ending that proves or hints at a noun */
    uint64_t bare;         /* as a whole word */
    uint64_t as_adjective; /* before 히 or 하게 */
    uint32_t hints;        /* the number of different endings in `count` */
    guchar particles;      /* a bit for each of plain_particles */
    guchar is_proven, is_passive;
    guchar is_cut; /* it stood before an ending that is cut from any word */
    guchar is_attested;
} evidence;

typedef struct {
    const tp_names *spellings;
    tp_names stems;
    tp_buffer evidence;
    gboolean is_ample;
} learner;

static evidence *evidence_at(const learner *self, uint32_t number)
{
    return number < tp_count(&self->evidence, evidence)
               ? tp_items(&self->evidence, evidence) + number
               : NULL;
}

static evidence *evidence_of(const learner *self, const char *stem, size_t length)
{
    return evidence_at(self, tp_names_find(&self->stems, stem, length));
}

static evidence *add_stem(learner *self, const char *stem, size_t length)
{
    uint32_t number = tp_names_add(&self->stems, stem, length);
    if (number == tp_count(&self->evidence, evidence))
        tp_push(&self->evidence, evidence, 0);
    return evidence_at(self, number);
}

/* The syllable's place in the list, from 1, or 0. */
static inline unsigned place_in(const char *list, const char *syllable)
{
    for (unsigned place = 1; *list; list += TP_SYLLABLE, place++)
        if (!memcmp(list, syllable, TP_SYLLABLE))
            return place;
    return 0;
}

static void observe(learner *self, const char *word, size_t length, uint64_t count)
{
    const tp_korean_word parts = tp_korean_analyse(word, length);
    gboolean was_cut = FALSE;
    for (size_t cut = 1; cut < parts.count; cut++) {
        const guchar traits = parts.cuts[cut];
        const char *ending = word + cut * TP_SYLLABLE;
        const gboolean is_adverb =
            traits && (!memcmp(ending, "히", TP_SYLLABLE) ||
                       ((traits & TP_ENDING_OPEN) && g_str_equal(ending, "하게")));
        if (!(traits & (NOUN_ENDING | TP_ENDING_SURE)) && !is_adverb)
            continue;
        evidence *seen =
            tp_korean_is_inflected(word, cut) ? NULL : add_stem(self, word, cut * TP_SYLLABLE);
        if (!seen)
            return;
        seen->count += traits & NOUN_ENDING ? count : 0;
        seen->hints += (traits & NOUN_ENDING) != 0;
        seen->as_adjective += is_adverb ? count : 0;
        seen->is_cut |= (traits & TP_ENDING_SURE) != 0;
        seen->is_proven |= (traits & TP_ENDING_PROOF) != 0;
        seen->is_passive |= (traits & TP_ENDING_OPEN) && place_in(passive_starts, ending);
        if (!was_cut && cut + 1 == parts.count)
            seen->particles |= 1U << place_in(plain_particles, ending) >> 1;
        was_cut |= traits & TP_ENDING_SURE;
    }
    if (parts.count > 2 && count >= LEAST_BARE_USES && !tp_korean_is_inflected(word, parts.count))
        add_stem(self, word, length);
}

/* Whether the stem came before a plain particle that was not the end of a noun like 회의. */
static gboolean takes_plain_particle(const learner *self, const char *last, const evidence *seen)
{
    for (size_t i = 0; seen->particles >> i; i++) {
        char tail[2 * TP_SYLLABLE];
        memcpy(tail, last, TP_SYLLABLE);
        memcpy(tail + TP_SYLLABLE, plain_particles + i * TP_SYLLABLE, TP_SYLLABLE);
        const evidence *noun = evidence_of(self, tail, sizeof tail);
        if ((seen->particles >> i & 1) && (seen->bare || !noun || !noun->is_proven))
            return TRUE;
    }
    return FALSE;
}

static gboolean occurs_with(const learner *self, const char *stem, size_t length,
                            const char *ending)
{
    char word[(TP_LONGEST_KOREAN_WORD + TP_LONGEST_KOREAN_ENDING) * TP_SYLLABLE + 1];
    memcpy(word, stem, length);
    g_strlcpy(word + length, ending, sizeof word - length);
    return tp_names_find_text(self->spellings, word) != TP_NONE;
}

/* Whether all but the last syllable is conjugated elsewhere, as 만들기 is in 만들고 and 만들면. */
static gboolean is_verb_form(const learner *self, const char *word, size_t length)
{
    length -= TP_SYLLABLE;
    return occurs_with(self, word, length, "고") &&
           (occurs_with(self, word, length, "면") || occurs_with(self, word, length, "으면") ||
            occurs_with(self, word, length, "지") || occurs_with(self, word, length, "겠습니다"));
}

static gboolean has_sure_ending(const char *word, size_t length)
{
    const tp_korean_word parts = tp_korean_analyse(word, length);
    for (size_t cut = 0; cut < parts.count; cut++)
        if (parts.cuts[cut] & TP_ENDING_SURE)
            return TRUE;
    return FALSE;
}

/* Many names end as verbs do: 코로나, 김정은, 연평도. They are mostly bare, and not conjugated. */
static gboolean is_name(const learner *self, const char *stem, size_t length, const evidence *seen)
{
    const char *last = stem + length - TP_SYLLABLE;
    if (place_in(conjunctive_ends, last))
        return FALSE;
    /* A verb before a noun ends in a consonant, and a subject in 이 or 가. */
    gboolean is_bare = length > 2 * (size_t)TP_SYLLABLE && seen->bare >= LEAST_BARE_USES &&
                       seen->bare >= BARE_ODDS * seen->count && tp_korean_ends_in_vowel(last) &&
                       place_in("이가", last) != 1U + tp_korean_ends_in_vowel(last - TP_SYLLABLE) &&
                       !has_sure_ending(stem, length);
    return (is_bare || takes_plain_particle(self, last, seen)) && !is_verb_form(self, stem, length);
}

/* Whether the stem behaves as a noun. In little text, less will do. */
static gboolean is_attested(const learner *self, const char *stem, size_t length,
                            const evidence *seen)
{
    const char *last = stem + length - TP_SYLLABLE;
    const gboolean is_varied = seen->hints && seen->hints + (seen->bare > 0) >= 2;
    if (seen->as_adjective > seen->count + seen->bare)
        return FALSE;
    if (seen->is_proven || seen->hints >= AMPLE_HINTS)
        return TRUE;
    if (!self->is_ample)
        return seen->is_cut || is_varied;
    if (last == stem)
        return FALSE;
    return tp_korean_may_end_verb(last)
               ? is_name(self, stem, length, seen)
               : is_varied || seen->is_passive || takes_plain_particle(self, last, seen);
}

/* Whether a stem is better read as the shorter noun `rival` and an ending with these traits. */
static gboolean yields_to(const evidence *seen, const evidence *rival, guchar traits, size_t cut)
{
    if (traits & (cut > 1 ? TP_ENDING_PROOF | TP_ENDING_SUFFIX | TP_ENDING_OPEN : TP_ENDING_PROOF))
        return TRUE;
    /* No particle follows the copula 인, so 기업인을 shows a noun of its own. */
    if ((traits & TP_ENDING_LAST) && seen->is_proven && BARE_ODDS * seen->count >= seen->bare)
        return FALSE;
    const uint64_t shared = traits & NOUN_ENDING ? seen->bare : 0;
    if (!seen->count)
        return BARE_ODDS * (rival->count - shared) > seen->bare || !seen->bare;
    return rival->count > shared + (cut > 1 ? RIVAL_ODDS : SHORT_RIVAL_ODDS) * seen->count;
}

/* 국민들 takes particles too, but is 국민 and an ending; 한반도 and 김정은 only look like that. */
static gboolean is_noun(const learner *self, const char *stem, size_t length, const evidence *seen)
{
    tp_korean_word parts = tp_korean_analyse(stem, length);
    if (parts.count > 2 && !memcmp(stem + length - TP_SYLLABLE, "하", TP_SYLLABLE))
        parts.cuts[parts.count - 1] |= TP_ENDING_OPEN; /* the stem of a verb in 하다 */
    for (size_t cut = 1; cut < parts.count; cut++) {
        const evidence *rival = parts.cuts[cut] ? evidence_of(self, stem, cut * TP_SYLLABLE) : NULL;
        if (rival && rival->is_attested && yields_to(seen, rival, parts.cuts[cut], cut))
            return FALSE;
    }
    return TRUE;
}

/* Lends the spelling, composed, if it is Korean; else NULL. */
static const char *composed(const tp_names *spellings, uint32_t number, size_t *length,
                            tp_buffer *scratch)
{
    enum {
        JAMO_LEAD = 0xE1
    }; /* the first byte of each separate letter */
    const char *spelling = tp_name(spellings, number);
    *length = tp_name_length(spellings, number);
    if ((guchar)*spelling >= JAMO_LEAD && memchr(spelling, JAMO_LEAD, *length)) {
        scratch->length = 0;
        tp_compose(spelling, *length, scratch);
        spelling = tp_buffer_text(scratch);
        *length = strlen(spelling);
    }
    return tp_is_hangul(spelling) ? spelling : NULL;
}

static gboolean gather_evidence(learner *self, const uint64_t *counts, GError **error)
{
    g_auto(tp_buffer) scratch = {0};
    uint64_t total = 0;
    size_t length = 0;
    for (uint32_t i = 0; i < self->spellings->count; i++) {
        const char *word = composed(self->spellings, i, &length, &scratch);
        if (word)
            observe(self, word, length, counts[i]);
        total += word ? counts[i] : 0;
    }
    for (uint32_t i = 0; total && i < self->spellings->count; i++) {
        const char *word = composed(self->spellings, i, &length, &scratch);
        evidence *seen = word ? evidence_of(self, word, length) : NULL;
        if (seen)
            seen->bare += counts[i];
    }
    self->is_ample = total >= AMPLE_WORDS;
    return tp_names_ok(&self->stems, error) && tp_buffer_finish(&self->evidence, error) &&
           tp_buffer_finish(&scratch, error);
}

static void choose_nouns(const learner *self, tp_names *nouns, tp_names *verbs)
{
    for (uint32_t i = 0; i < self->stems.count; i++)
        evidence_at(self, i)->is_attested = is_attested(
            self, tp_name(&self->stems, i), tp_name_length(&self->stems, i), evidence_at(self, i));
    if (self->is_ample)
        tp_names_add_text(nouns, TP_KOREAN_AMPLE);
    for (uint32_t i = 0; i < self->stems.count; i++) {
        const char *stem = tp_name(&self->stems, i);
        const size_t length = tp_name_length(&self->stems, i);
        if (length > 2 * (size_t)TP_SYLLABLE &&
            !memcmp(stem + length - TP_SYLLABLE, "기", TP_SYLLABLE) &&
            is_verb_form(self, stem, length) && !has_sure_ending(stem, length))
            tp_names_add(verbs, stem, length);
        else if (evidence_at(self, i)->is_attested &&
                 is_noun(self, stem, length, evidence_at(self, i)))
            tp_names_add(nouns, stem, length);
    }
}

gboolean tp_learn_korean_nouns(const tp_names *spellings, const uint64_t *counts, tp_names *nouns,
                               tp_names *verbs, GError **error)
{
    learner self = {spellings};
    gboolean done = gather_evidence(&self, counts, error);
    if (done)
        choose_nouns(&self, nouns, verbs);
    tp_names_clear(&self.stems);
    tp_buffer_clear(&self.evidence);
    return done;
}
