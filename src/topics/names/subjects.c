#include "topics/names/subjects.h"

#include <math.h>
#include <stdlib.h>

#include "topics/names/wording.h"

enum {
    MOST_TERMS = 28,        /* the other subjects are headings */
    LEAST_HOLDER_PARTS = 7, /* a subject is in at least a seventh of the rows */
    LEAST_HOLDERS = 3,      /* fewer may share a word by chance */
    LEAST_INDEXED = 8,      /* rows with MeSH headings, for those to be used */
    TITLES = 32,            /* that are searched for a term */
    LONGEST_WHOLE_ROOT = 6, /* a longer word is sought without its last two letters */
};

static const float least_indexed_share = 0.4F;
static const float phrase_share = 0.5F; /* of a word's rows, for a phrase to stand for it */
static const float phrase_bonus = 1.12F, fragment_quality = 0.3F, chance_quality = 0.6F;
/* A clear subject is in the titles of, or is repeated in, this share of the rows that hold it. */
static const float subject_title_share = 0.45F, subject_repeat_share = 0.55F;
static const float title_weight = 0.5F, repeat_weight = 0.45F, heading_title_weight = 0.25F;
/* A word for the kind of text, such as "address", may head it, but the text does not dwell on it.
 * Titles count in full for a term that is repeated at least this often, against the most repeated.
 */
static const float dwelling_share = 0.5F, mention_weight = 0.3F;

typedef struct {
    const tp_naming *naming;
    const tp_census *group, *whole;
    gboolean is_unsplit;    /* its rows are documents, so titles and headings speak for them */
    gboolean uses_headings; /* then only rows that have them are judged */
    size_t judged;
    const char *titles[TP_JUDGED_ROWS];
    tp_subject *items;
    size_t count;
} survey;

/* Keeps the best `most` subjects in order. */
static void rank_subject(tp_subject *best, size_t *count, size_t most, const tp_subject *own)
{
    if (*count == most && own->score <= best[most - 1].score)
        return;
    size_t place = *count < most ? (*count)++ : most - 1;
    for (; place > 0 && best[place - 1].score < own->score; place--)
        best[place] = best[place - 1];
    best[place] = *own;
}

/* Without a score if it is no commoner in the group than in the whole, unless those are the same.
 */
static tp_subject rate(uint32_t inside, uint32_t overall, size_t rows, size_t all_rows,
                       float quality)
{
    const float outside = (float)(overall - inside) / (float)rows;
    const float recall = (float)inside / (float)rows, usual = (float)overall / (float)all_rows;
    const float excess =
        rows == all_rows ? 1 : (recall - usual) / (recall * (1 - (float)rows / (float)all_rows));
    return (tp_subject){.outside = outside,
                        .quality = quality * sqrtf(MAX(excess, 0)),
                        .score = quality * MAX(excess, 0) * tp_f_score(recall, outside)};
}

static void list_terms(survey *self)
{
    const tp_lexicon *lexicon = self->naming->data->lexicon;
    const tp_census *group = self->group;
    const uint32_t least = MAX(1, group->count / LEAST_HOLDER_PARTS);
    for (uint32_t term = 0; term < tp_term_count(lexicon); term++) {
        if (group->terms[term] < least)
            continue;
        const float favour = self->naming->weighting->terms[term].favour;
        tp_subject own =
            rate(group->terms[term], self->whole->terms[term], group->count, self->whole->count,
                 tp_term_readability(lexicon, term) * sqrtf(sqrtf(favour)));
        own.key = term;
        own.single = tp_term_at(lexicon, term)->abbreviation == TP_NONE ? 1 : 2;
        if (own.score > 0)
            rank_subject(self->items, &self->count, MOST_TERMS, &own);
    }
}

static void list_headings(survey *self)
{
    const tp_distinct *headings = &self->naming->headings->headings;
    const tp_census *group = self->group;
    size_t count = 0;
    for (uint32_t key = 0; key < tp_distinct_count(headings); key++) {
        if (group->headings[key] < MAX(2, group->indexed / LEAST_HOLDER_PARTS))
            continue;
        tp_subject own = rate(group->headings[key], self->whole->headings[key], group->indexed,
                              self->whole->indexed, 1);
        own.key = key;
        own.is_heading = TRUE;
        /* Keys follow the order of the records, so ties go by the text. */
        own.score *= 1 + 1e-6F * (float)(g_str_hash(tp_distinct_label(headings, key)) % 997);
        if (own.score > 0)
            rank_subject(self->items + self->count, &count, TP_MOST_SUBJECTS - MOST_TERMS, &own);
    }
    self->count += count;
}

/* A small table from the low bits of a key to the subjects that may have it. */
typedef struct {
    uint64_t items[2][512]; /* terms, then headings */
} key_filter;

static void mark(survey *self, const key_filter *filter, gboolean is_heading, uint32_t key,
                 float count)
{
    for (uint64_t bits = filter->items[is_heading][key % G_N_ELEMENTS(filter->items[0])]; bits;
         bits &= bits - 1) {
        tp_subject *own = &self->items[__builtin_ctzll(bits)];
        if (own->key != key)
            continue;
        own->holders[self->judged / 64] |= 1ULL << self->judged % 64;
        own->repeats += count > own->single;
    }
}

static void find_holders(survey *self)
{
    const tp_sparse *counts = self->naming->sample->counts;
    const tp_heading_index *index = self->naming->headings;
    key_filter filter = {0};
    for (size_t i = 0; i < self->count; i++)
        filter
            .items[self->items[i].is_heading][self->items[i].key % G_N_ELEMENTS(filter.items[0])] |=
            1ULL << i;
    for (size_t i = 0; i < self->group->count && self->judged < TP_JUDGED_ROWS; i++) {
        const size_t row = self->group->rows[i], document = tp_document_of(self->naming, row);
        if (self->uses_headings && !index->is_indexed[document])
            continue;
        for (size_t cell = counts->starts[row]; cell < counts->starts[row + 1]; cell++)
            mark(self, &filter, FALSE, counts->indices[cell], counts->values[cell]);
        for (size_t use = index->starts[document]; use < index->starts[document + 1]; use++)
            mark(self, &filter, TRUE, tp_items(&index->uses, uint32_t)[use], 1);
        self->titles[self->judged++] = tp_lower_title(index, document);
    }
}

/* Whether the word mostly comes in one of the listed phrases. */
static gboolean is_fragment(const survey *self, uint32_t term)
{
    const uint32_t *holders = self->group->terms;
    for (const tp_subject *other = self->items; other < self->items + self->count; other++)
        if (!other->is_heading &&
            (float)holders[other->key] >= phrase_share * (float)holders[term] &&
            tp_phrase_holds(self->naming->data->lexicon, other->key, term))
            return TRUE;
    return FALSE;
}

static gboolean starts_word(const char *title, const char *root)
{
    for (const char *at = title; *root && (at = strstr(at, root)); at++)
        if (at == title || !g_ascii_isalnum(at[-1]))
            return TRUE;
    return FALSE;
}

/* The text in lower case and, if it is long, without its ending. The caller frees it. */
static char *root_of(const char *text, size_t length)
{
    return g_ascii_strdown(text, (gssize)(length > LONGEST_WHOLE_ROOT ? length - 2 : length));
}

/* How nearly enough of a subject's first holders have either root in their titles, from 0 to 1. */
static float title_evidence(const survey *self, const tp_subject *own, const char *root,
                            const char *other)
{
    size_t tried = 0, found = 0;
    for (size_t i = 0; i < self->judged && tried < TITLES; i++) {
        if (!(own->holders[i / 64] >> i % 64 & 1))
            continue;
        tried++;
        found += starts_word(self->titles[i], root) || starts_word(self->titles[i], other);
    }
    return MIN(1, (float)found / (float)(tried + 1) / subject_title_share);
}

static float term_in_titles(const survey *self, const tp_subject *own)
{
    const tp_lexicon *lexicon = self->naming->data->lexicon;
    const uint32_t brief = tp_term_at(lexicon, own->key)->abbreviation;
    const char *label = tp_term_label(lexicon, own->key);
    g_autofree char *root = root_of(label, strlen(label));
    g_autofree char *short_form =
        g_ascii_strdown(brief == TP_NONE ? "" : tp_name(&lexicon->labels, brief), -1);
    return title_evidence(self, own, root, short_form);
}

/* Indexers also note methods and side issues. The titles tell those from the subject. */
static void judge_headings(survey *self, size_t first, float weight)
{
    for (tp_subject *own = self->items + first; own < self->items + self->count; own++) {
        const char *label = tp_distinct_label(&self->naming->headings->headings, own->key);
        label += strspn(label, "*");
        g_autofree char *root = root_of(label, strcspn(label, " ,"));
        own->quality *= 1 - weight * (1 - title_evidence(self, own, root, ""));
    }
}

/* Authors put their subjects in their titles and come back to them, and mention other things once.
 * Each kind of evidence counts as far as any of the terms shows it.
 * Returns how far that is for the titles. */
static float judge_terms(survey *self, size_t count)
{
    const tp_lexicon *lexicon = self->naming->data->lexicon;
    float titled[MOST_TERMS], repeated[MOST_TERMS], most_titled = 0, most_repeated = 0;
    for (size_t i = 0; i < count; i++) {
        const tp_subject *own = &self->items[i];
        repeated[i] =
            MIN(1, (float)own->repeats / (1 + tp_count_bits(own->holders)) / subject_repeat_share);
        most_repeated = MAX(most_repeated, repeated[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const float dwelling = MIN(1, 1 - most_repeated + repeated[i] / dwelling_share);
        self->items[i].quality *= 1 - mention_weight * (1 - dwelling);
        titled[i] = self->is_unsplit ? dwelling * term_in_titles(self, &self->items[i]) : 0;
        most_titled = MAX(most_titled, titled[i]);
    }
    for (size_t i = 0; i < count; i++) {
        tp_subject *own = &self->items[i];
        own->quality *=
            (1 - title_weight * (most_titled - titled[i])) *
            (1 - repeat_weight * (1 - most_titled / 2) * (most_repeated - repeated[i])) *
            (tp_term_at(lexicon, own->key)->is_phrase ? phrase_bonus : 1) *
            (is_fragment(self, own->key) ? fragment_quality : 1);
    }
    return most_titled;
}

static int best_first(const void *one, const void *other)
{
    const tp_subject *a = one, *b = other;
    return a->score != b->score ? (a->score < b->score ? 1 : -1) : strcmp(a->wording, b->wording);
}

static void judge_subjects(survey *self)
{
    const tp_lexicon *lexicon = self->naming->data->lexicon;
    for (tp_subject *own = self->items; own < self->items + self->count; own++) {
        own->wording =
            own->is_heading
                ? tp_heading_wording(lexicon,
                                     tp_distinct_label(&self->naming->headings->headings, own->key))
                : g_strdup(tp_term_wording(lexicon, own->key));
        own->quality *= tp_subject_likeness(lexicon, own->wording);
        const float holders = tp_count_bits(own->holders);
        own->quality *= holders < LEAST_HOLDERS ? chance_quality : 1;
        own->width = (float)g_utf8_strlen(own->wording, -1);
        own->recall = holders / (float)self->judged;
        own->score = own->quality * tp_f_score(own->recall, own->outside);
    }
    qsort(self->items, self->count, sizeof *self->items, best_first);
}

void tp_find_subjects(const tp_naming *naming, const tp_census *group, const tp_census *whole,
                      tp_subjects *subjects)
{
    survey self = {naming, group, whole, .items = subjects->items};
    self.is_unsplit = naming->data->lexicon->split.kind == TP_SPLIT_NONE;
    self.uses_headings = self.is_unsplit && group->indexed >= LEAST_INDEXED &&
                         (float)group->indexed >= least_indexed_share * (float)group->count;
    list_terms(&self);
    const size_t terms = self.count;
    if (self.uses_headings)
        list_headings(&self);
    find_holders(&self);
    const float most_titled = judge_terms(&self, terms);
    judge_headings(&self, terms, heading_title_weight * most_titled);
    judge_subjects(&self);
    subjects->count = self.count;
    subjects->judged = self.judged;
}

void tp_subjects_clear(tp_subjects *subjects)
{
    for (size_t i = 0; i < subjects->count; i++)
        g_free(subjects->items[i].wording);
}
