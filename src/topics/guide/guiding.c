/* Left to refinement, a small guided topic drifts to whatever subject lacks a cluster, and keeps
 * its name. So it gains a group of rows only if many of them hold its words. */
#include "topics/guide/guide.h"

#include <math.h>

#include "base/memory.h"
#include "base/order.h"
#include "base/tuning.h"
#include "matrix/matrix.h"
#include "topics/fit/merging.h"

typedef struct {
    size_t rows, holders; /* the latter hold one of a topic's words */
} group;

typedef struct {
    size_t guided, clusters;
    tp_dense *scores; /* rows × guided: each row's evidence for the topic's words */
    size_t *holders;  /* by topic */
    uint32_t *labels;
} guiding;

static void add_row(const guiding *self, size_t row, size_t topic, group *own)
{
    own->rows++;
    own->holders += tp_dense_row(self->scores, row)[topic] > 0;
}

/* How well the topic's words describe the group; 0 if it is not about them. */
static double aptness(const guiding *self, size_t topic, group own)
{
    const double overall = (double)self->holders[topic] / (double)self->scores->rows;
    const double inside = (double)own.holders / (double)MAX(own.rows, 1);
    return own.holders && inside >= overall + tp_guide_least_excess * (1 - overall)
               ? (double)own.holders * log(inside / overall)
               : 0;
}

static gboolean score_rows(const tp_guide *guide, const tp_sparse *y, guiding *self, GError **error)
{
    g_autoptr(tp_dense) words = tp_dense_new(y->columns, self->guided, error);
    if (!words)
        return FALSE;
    for (guint i = 0; i < guide->terms->len; i++) {
        const tp_guide_term *own = &g_array_index(guide->terms, tp_guide_term, i);
        tp_dense_row(words, own->term)[own->topic] = 1;
    }
    tp_sparse_times(y, 0, y->rows, words, self->scores->values);
    for (size_t row = 0; row < y->rows; row++)
        for (size_t topic = 0; topic < self->guided; topic++)
            self->holders[topic] += tp_dense_row(self->scores, row)[topic] > 0;
    return TRUE;
}

/* Each guided topic takes over the free cluster that is most about its words, if one is. The other
 * clusters are numbered from `guided` on; `left` gets how many those are. */
static gboolean adopt_clusters(guiding *self, size_t *left, GError **error)
{
    const size_t pairs = self->clusters * self->guided;
    g_autofree group *groups = tp_new0(group, pairs, error);
    g_autofree tp_keyed *order = tp_new(tp_keyed, pairs, error);
    g_autofree uint32_t *numbers = g_new(uint32_t, self->clusters);
    g_autofree uint8_t *has_adopted = g_new0(uint8_t, self->guided);
    if (!groups || !order)
        return FALSE;
    for (size_t row = 0; row < self->scores->rows; row++)
        for (size_t topic = 0; topic < self->guided; topic++)
            add_row(self, row, topic, &groups[self->labels[row] * self->guided + topic]);
    size_t count = 0;
    for (uint32_t pair = 0; pair < pairs; pair++) {
        const float own = (float)aptness(self, pair % self->guided, groups[pair]);
        if (own > 0)
            order[count++] = (tp_keyed){tp_descending(own), pair};
    }
    if (!tp_sort_keyed(order, count, error))
        return FALSE;
    memset(numbers, 0xff, self->clusters * sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        const size_t cluster = order[i].index / self->guided, topic = order[i].index % self->guided;
        if (numbers[cluster] == TP_NONE && !has_adopted[topic]) {
            numbers[cluster] = topic;
            has_adopted[topic] = TRUE;
        }
    }
    for (size_t cluster = 0; cluster < self->clusters; cluster++)
        numbers[cluster] =
            numbers[cluster] == TP_NONE ? self->guided + (*left)++ : numbers[cluster];
    for (size_t row = 0; row < self->scores->rows; row++)
        self->labels[row] = numbers[self->labels[row]];
    return TRUE;
}

/* Lists the rows that hold the topic's words, the strongest first. Those that suit another topic
 * better come later, and those that another has anchored last. */
static gboolean rank_holders(const guiding *self, size_t topic, const uint8_t *anchors,
                             tp_keyed *order, GError **error)
{
    size_t count = 0;
    for (uint32_t row = 0; row < self->scores->rows; row++) {
        const float *scores = tp_dense_row(self->scores, row);
        float best = 0;
        for (size_t other = 0; other < self->guided; other++)
            best = MAX(best, scores[other]);
        const uint64_t class = anchors[row] ? 2 : scores[topic] < best;
        if (scores[topic] > 0)
            order[count++] = (tp_keyed){class << 32 | tp_descending(scores[topic]), row};
    }
    return tp_sort_keyed(order, count, error);
}

/* Anchors the rows that do more than mention a topic's words: those with at least half the score of
 * the upper quartile's. A topic takes at least one, and up to half an average topic. */
static gboolean drop_anchors(guiding *self, uint8_t *anchors, GError **error)
{
    const size_t rows = self->scores->rows, most = (rows / self->clusters + 1) / 2;
    g_autofree tp_keyed *order = tp_new(tp_keyed, rows, error);
    for (uint32_t topic = 0; order && topic < self->guided; topic++) {
        const size_t count = self->holders[topic];
        if (!rank_holders(self, topic, anchors, order, error))
            return FALSE;
        for (size_t i = 0; i < MIN(count, most); i++) {
            const uint32_t row = order[i].index, quartile = order[count / 4].index;
            if (i && (anchors[row] || 2 * tp_dense_row(self->scores, row)[topic] <
                                          tp_dense_row(self->scores, quartile)[topic]))
                break;
            self->labels[row] = topic;
            anchors[row] = TRUE;
        }
    }
    return order != NULL;
}

/* Merges the `left` free clusters until the guided ones have room. */
static gboolean make_room(tp_context *context, guiding *self, const tp_sparse *y, size_t left,
                          uint32_t *free_labels, GError **error)
{
    const size_t wanted = self->clusters - self->guided;
    for (size_t row = 0; row < y->rows; row++)
        free_labels[row] = self->labels[row] < self->guided || !wanted
                               ? TP_NONE
                               : self->labels[row] - self->guided;
    if (wanted) {
        g_autofree tp_merge *merges = tp_plan_merges(context, y, free_labels, left, wanted, error);
        if (!merges)
            return FALSE;
        tp_apply_merges(merges, left, wanted, free_labels, y->rows, free_labels);
    }
    for (size_t row = 0; row < y->rows; row++)
        if (self->labels[row] >= self->guided)
            self->labels[row] = wanted ? free_labels[row] + self->guided : TP_NONE;
    return TRUE;
}

/* Of a pass's newcomers to a guided topic, sends back those without its words, unless the
 * newcomers are about them as a whole. With no free topic, some have nowhere to go back to. */
static void turn_away_strangers(guiding *self, const uint32_t *before)
{
    g_autofree group *newcomers = g_new0(group, self->guided);
    uint32_t *labels = self->labels;
    for (size_t row = 0; row < self->scores->rows; row++)
        if (labels[row] < self->guided && labels[row] != before[row])
            add_row(self, row, labels[row], &newcomers[labels[row]]);
    for (size_t row = 0; row < self->scores->rows; row++)
        if (labels[row] < self->guided && before[row] != TP_NONE &&
            tp_dense_row(self->scores, row)[labels[row]] == 0 &&
            aptness(self, labels[row], newcomers[labels[row]]) == 0)
            labels[row] = before[row];
}

gboolean tp_follow_guide(tp_context *context, const tp_guide *guide, tp_evidence evidence,
                         size_t clusters, uint32_t *labels, GError **error)
{
    const size_t rows = evidence.y->rows, guided = guide->names->len;
    g_autoptr(tp_dense) scores = tp_dense_new(rows, guided, error);
    g_autofree size_t *holders = g_new0(size_t, guided);
    g_autofree uint8_t *anchors = tp_new0(uint8_t, rows, error);
    g_autofree uint32_t *spare = tp_new(uint32_t, rows, error);
    guiding self = {guided, clusters, scores, holders, labels};
    size_t left = 0;
    if (!scores || !anchors || !spare || !score_rows(guide, evidence.y, &self, error) ||
        !adopt_clusters(&self, &left, error) || !drop_anchors(&self, anchors, error) ||
        !make_room(context, &self, evidence.y, left, spare, error))
        return FALSE;
    evidence.anchors = anchors;
    evidence.prior_strength *= tp_guide_prior;
    for (int pass = 0; pass < TP_GUIDE_PASSES; pass++) {
        memcpy(spare, labels, rows * sizeof *labels);
        if (!tp_refine(context, &evidence, clusters, 1, labels, error))
            return FALSE;
        turn_away_strangers(&self, spare);
    }
    /* One free pass is too little to drift, and admits a topic's own rows that lack its words. */
    return tp_refine(context, &evidence, clusters, 1, labels, error);
}
