#include "model/query/hits.h"

#include <math.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/order.h"
#include "model/shares.h"

static const float typicality_lead = 3; /* puts any typicality above any share */

gboolean tp_rank_hits(tp_buffer *hits, GError **error)
{
    const size_t count = tp_count(hits, tp_hit);
    g_autofree tp_keyed *order = tp_new(tp_keyed, count, error);
    g_autofree tp_hit *unranked = tp_new(tp_hit, count, error);
    if (!tp_buffer_finish(hits, error) || !order || !unranked)
        return FALSE;
    for (uint32_t i = 0; i < count; i++) {
        unranked[i] = tp_items(hits, tp_hit)[i];
        order[i] = (tp_keyed){tp_descending(unranked[i].score), i};
    }
    if (!tp_sort_keyed(order, count, error))
        return FALSE;
    for (size_t i = 0; i < count; i++)
        tp_items(hits, tp_hit)[i] = unranked[order[i].index];
    return TRUE;
}

double tp_bm25(double count, double length, double holders, double documents)
{
    static const double saturation = 1.2, length_weight = 0.75; /* the usual k1 and b */
    const double damping = saturation * (1 - length_weight + length_weight * length);
    return log((1 + documents) / (holders + 0.5)) * count * (saturation + 1) / (count + damping);
}

gboolean tp_intersect_hits(const tp_model *model, tp_buffer *hits, const tp_buffer *others,
                           GError **error)
{
    g_autofree guchar *is_other = tp_new0(guchar, model->data.corpus->document_count, error);
    if (!is_other)
        return FALSE;
    for (size_t i = 0; i < tp_count(others, tp_hit); i++)
        is_other[tp_items(others, tp_hit)[i].document] = TRUE;
    tp_hit *all = tp_items(hits, tp_hit);
    size_t kept = 0;
    for (size_t i = 0; i < tp_count(hits, tp_hit); i++)
        if (is_other[all[i].document])
            all[kept++] = all[i];
    tp_limit_hits(hits, kept);
    return TRUE;
}

void tp_list_records(const tp_model *model, gboolean only_left_out, tp_buffer *hits)
{
    for (uint32_t i = 0; i < model->data.corpus->document_count; i++)
        if (tp_is_distinct_record(model, i) && !(only_left_out && model->documents[i].topics[0]))
            tp_push(hits, tp_hit, i, TP_NONE, model->documents[i].shares[0]);
}

/* Knuth's selection sampling. */
void tp_sample_hits(tp_buffer *hits, size_t count, uint64_t seed)
{
    const size_t total = tp_count(hits, tp_hit);
    size_t kept = 0;
    for (size_t i = 0; i < total; i++)
        if (tp_random_unit(&seed) * (double)(total - i) < (double)(count - kept))
            tp_items(hits, tp_hit)[kept++] = tp_items(hits, tp_hit)[i];
    tp_limit_hits(hits, kept);
}

/* For each topic by number, a bit for each of its subtopics that is listed, and bit 0 for its rows
 * in none. The caller frees the result. */
static uint16_t *flag_topics(const GPtrArray *topics)
{
    uint16_t *flags = g_new0(uint16_t, TP_LAST_TOPIC_NUMBER + 1);
    for (guint t = 0; t < topics->len; t++) {
        const tp_topic *topic = topics->pdata[t];
        flags[topic->number] |= topic->subtopic ? 1U << topic->subtopic : UINT16_MAX;
    }
    return flags;
}

static gboolean is_listed(const uint16_t *flags, const tp_placement *placement)
{
    return flags[placement->topics[0]] >> placement->subtopic & 1;
}

static uint32_t most_typical_row(const tp_model *model, const uint16_t *flags, uint32_t document,
                                 uint32_t topic)
{
    uint32_t best = TP_NONE;
    size_t row = 0, end = 0;
    for (tp_document_rows(model->data.counts, document, &row, &end); row < end; row++)
        if (model->rows[row].topics[0] == topic && is_listed(flags, &model->rows[row]) &&
            (best == TP_NONE ||
             tp_typicality(&model->rows[row]) > tp_typicality(&model->rows[best])))
            best = row;
    return best;
}

typedef struct {
    uint32_t topic; /* 0 for a document that is not listed */
    float share;
} membership;

typedef struct {
    const GPtrArray *topics;
    float least_share;
    membership *memberships; /* for each document */
} listing;

/* A document goes with its own topic if that is listed, or else with the one that has most of it.
 */
static void choose_topic(void *data, uint32_t document, const float *shares)
{
    const listing *self = data;
    membership *own = &self->memberships[document];
    if (own->topic) {
        own->share = shares[own->topic];
        return;
    }
    for (guint t = 0; t < self->topics->len; t++) {
        const uint32_t topic = ((const tp_topic *)self->topics->pdata[t])->number;
        if (shares[topic] >= self->least_share && shares[topic] > own->share)
            *own = (membership){topic, shares[topic]};
    }
}

gboolean tp_list_topics(tp_context *context, const tp_model *model, const GPtrArray *topics,
                        float least_share, tp_buffer *hits, GError **error)
{
    const size_t count = model->data.corpus->document_count;
    g_autofree uint16_t *flags = flag_topics(topics);
    g_autofree membership *memberships = tp_new0(membership, count, error);
    for (size_t i = 0; memberships && i < count; i++)
        if (is_listed(flags, &model->documents[i]))
            memberships[i] =
                (membership){model->documents[i].topics[0], model->documents[i].shares[0]};
    listing self = {topics, least_share, memberships};
    if (!memberships ||
        (least_share > 0 && !tp_each_document_shares(context, model, choose_topic, &self, error)))
        return FALSE;
    for (uint32_t i = 0; i < count; i++) {
        const tp_placement *own = &model->documents[i];
        if (memberships[i].topic)
            tp_push(hits, tp_hit, i, TP_NONE,
                    is_listed(flags, own) ? typicality_lead + tp_typicality(own)
                                          : memberships[i].share);
    }
    if (!tp_rank_hits(hits, error))
        return FALSE;
    for (size_t i = 0; i < tp_count(hits, tp_hit); i++) {
        tp_hit *hit = tp_items(hits, tp_hit) + i;
        hit->score = memberships[hit->document].share;
        if (tp_model_is_split(model))
            hit->row =
                most_typical_row(model, flags, hit->document, memberships[hit->document].topic);
    }
    return TRUE;
}

gboolean tp_list_passages(const tp_model *model, const GPtrArray *topics, tp_buffer *hits,
                          GError **error)
{
    const tp_counts *counts = model->data.counts;
    g_autofree uint16_t *flags = flag_topics(topics);
    for (uint32_t row = 0; row < counts->rows; row++)
        if (is_listed(flags, &model->rows[row]))
            tp_push(hits, tp_hit, counts->passages[row].document, row,
                    tp_typicality(&model->rows[row]), TRUE);
    if (!tp_rank_hits(hits, error))
        return FALSE;
    for (size_t i = 0; i < tp_count(hits, tp_hit); i++) {
        tp_hit *hit = tp_items(hits, tp_hit) + i;
        hit->score = model->rows[hit->row].shares[0];
    }
    return TRUE;
}

typedef struct {
    const tp_topics *topics;
    float **rows; /* by document: where its shares go, or NULL */
} share_table;

static void keep_shares(void *data, uint32_t document, const float *shares)
{
    const share_table *self = data;
    for (size_t t = 0; self->rows[document] && t < self->topics->count; t++)
        self->rows[document][t] = shares[self->topics->items[t].number];
}

float *tp_hit_shares(tp_context *context, const tp_model *model, const tp_buffer *hits,
                     GError **error)
{
    const tp_topics *topics = model->topics;
    g_autofree float *shares = tp_new0(float, tp_count(hits, tp_hit) * topics->count, error);
    g_autofree float **rows = tp_new0(float *, model->data.corpus->document_count, error);
    if (!shares || !rows)
        return NULL;
    for (size_t i = 0; i < tp_count(hits, tp_hit); i++) {
        const tp_hit *hit = tp_items(hits, tp_hit) + i;
        float *own = shares + i * topics->count;
        if (hit->is_passage)
            own[tp_topic_numbered(topics, model->rows[hit->row].topics[0]) - topics->items] = 1;
        else
            rows[hit->document] = own;
    }
    return tp_each_document_shares(context, model, keep_shares, &(share_table){topics, rows}, error)
               ? g_steal_pointer(&shares)
               : NULL;
}
