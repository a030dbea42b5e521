/* A name has up to three parts, and stands for the rows that hold any of them. It is scored as a
 * search for the group would be, by its recall and precision, and by how well the parts read. */
#include "topics/names/names.h"

#include <math.h>

#include "topics/names/subjects.h"
#include "topics/names/wording.h"

enum {
    COMBINED_PARTS = 14, /* the best subjects are tried together */
    MOST_PARTS = 3,
    SPARE_NAMES = 4,
    USUAL_WIDTH = 46, /* a longer name loses in proportion */
};

static const float enough_recall = 0.6F;      /* a name with less loses in proportion */
static const float full_recall = 0.85F;       /* more is not worth another part */
static const float part_recall = 0.3F;        /* a part that fewer hold is only an example */
static const float least_part_quality = 0.4F; /* against the best subject's */
static const float part_cost = 0.09F;
static const float vague_score = 0.7F, least_second_score = 0.4F, least_second_quality = 0.45F;
static const float least_theme_score = 0.52F;

/* A name reads about as well as its worst part. */
static float score_name(const tp_subjects *self, const tp_subject *const *parts, size_t count)
{
    uint64_t holders[TP_JUDGED_WORDS] = {0};
    float outside = 0, mean = 0, worst = INFINITY, width = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t w = 0; w < TP_JUDGED_WORDS; w++)
            holders[w] |= parts[i]->holders[w];
        outside += parts[i]->outside;
        const float quality = parts[i]->quality * sqrtf(MIN(1, parts[i]->recall / part_recall));
        mean += quality / (float)count;
        worst = MIN(worst, quality);
        width += parts[i]->width + (i ? 3.F : 0.F);
    }
    const float recall = tp_count_bits(holders) / (float)self->judged;
    return tp_f_score(MIN(recall, full_recall), outside) * MIN(1, recall / enough_recall) *
           (mean + worst) / 2 * MIN(1, USUAL_WIDTH / width) * (1 - part_cost * (float)(count - 1));
}

typedef struct {
    const tp_subject *parts[MOST_PARTS + SPARE_NAMES];
    size_t count;
    float score;
} name;

static gboolean can_add(const name *own, const tp_subject *next)
{
    for (size_t i = 0; i < own->count; i++)
        if (tp_wordings_overlap(own->parts[i]->wording, next->wording))
            return FALSE;
    return TRUE;
}

/* Tries every way to go on from `start` with the parts from `first` on. */
static void search(const tp_subjects *self, const name *start, size_t first, name *best)
{
    for (size_t i = first; i < MIN(self->count, COMBINED_PARTS); i++) {
        if (self->items[i].quality < least_part_quality * self->items[0].quality)
            continue;
        name own = *start;
        own.parts[own.count++] = &self->items[i];
        own.score = score_name(self, own.parts, own.count);
        const gboolean is_better = !best->count || own.score > best->score;
        if ((!is_better && own.count == MOST_PARTS) || !can_add(start, &self->items[i]))
            continue;
        if (is_better)
            *best = own;
        if (own.count < MOST_PARTS)
            search(self, &own, i + 1, best);
    }
}

static char *write_name(const tp_lexicon *lexicon, const name *own)
{
    const char *wordings[G_N_ELEMENTS(own->parts)];
    for (size_t i = 0; i < own->count; i++)
        wordings[i] = own->parts[i]->wording;
    return tp_join_wordings(lexicon, wordings, own->count);
}

static void add_part(name *own, const tp_subject *next)
{
    own->parts[own->count++] = next;
}

/* One part that is not the group's own, such as "world", says too little. */
static gboolean is_vague(const name *own)
{
    return own->count == 1 && own->score < vague_score;
}

static gboolean may_second(const tp_subject *first, const tp_subject *next)
{
    return next->score >= least_second_score * first->score &&
           next->quality >= least_second_quality && first->width + next->width < USUAL_WIDTH;
}

static tp_proposal propose(const tp_lexicon *lexicon, const tp_subjects *self)
{
    name best = {0};
    search(self, &(name){0}, 0, &best);
    tp_proposal proposal = {g_new0(char *, SPARE_NAMES + 2), .score = best.score};
    if (!best.count)
        return proposal;
    const tp_subject *next = self->items, *const end = self->items + self->count;
    for (; is_vague(&best) && next < end; next++)
        if (may_second(best.parts[0], next) && can_add(&best, next))
            add_part(&best, next);
    size_t count = 0;
    proposal.names[count++] = write_name(lexicon, &best);
    for (next = self->items; next < end && count <= SPARE_NAMES; next++) {
        if (can_add(&best, next)) {
            add_part(&best, next);
            proposal.names[count++] = write_name(lexicon, &best);
        }
    }
    return proposal;
}

tp_proposal tp_propose_names(const tp_naming *naming, const tp_census *group,
                             const tp_census *whole)
{
    g_auto(tp_subjects) subjects = {0};
    tp_find_subjects(naming, group, whole, &subjects);
    return propose(naming->data->lexicon, &subjects);
}

void tp_proposal_clear(tp_proposal *proposal)
{
    g_strfreev(proposal->names);
}

void tp_name_after_topics(const tp_topic *const *topics, size_t count, tp_proposal *theme)
{
    if (count < 2 || theme->score >= least_theme_score)
        return;
    size_t rows = 0, named = topics[0]->size;
    for (size_t t = 0; t < count; t++)
        rows += topics[t]->size;
    g_autoptr(GString) own = g_string_new(topics[0]->name);
    for (size_t t = 1; t < MIN(count, MOST_PARTS) && (t == 1 || 2 * named <= rows); t++) {
        g_string_append_printf(own, "; %s", topics[t]->name);
        named += topics[t]->size;
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add(names, own->str);
    g_strv_builder_addv(names, (const char **)theme->names);
    g_strfreev(theme->names);
    theme->names = g_strv_builder_end(names);
}

char *tp_take_name(GHashTable *taken, const tp_proposal *proposal, const char *kind,
                   const char *label)
{
    char **next = proposal->names;
    while (*next && g_hash_table_contains(taken, *next))
        next++;
    char *own = *next ? g_strdup(*next) : g_strdup_printf("%s %s", kind, label);
    g_hash_table_add(taken, own);
    return own;
}
