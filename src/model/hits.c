#include "model/hits.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/order.h"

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

/* A long document may touch more topics than its placement holds. */
float tp_document_share(const tp_model *model, uint32_t document, uint32_t topic)
{
    const float listed = tp_share_in(&model->documents[document], topic);
    if (listed || !tp_model_is_split(model))
        return listed;
    float sum = 0, total = 0;
    size_t row = 0, end = 0;
    for (tp_document_rows(model->data.counts, document, &row, &end); row < end; row++) {
        const float length = model->rows[row].topics[0] ? model->data.counts->lengths[row] : 0;
        sum += length * tp_share_in(&model->rows[row], topic);
        total += length;
    }
    return total ? sum / total : 0;
}

static uint32_t most_typical_row(const tp_model *model, uint32_t document, uint32_t topic)
{
    uint32_t best = TP_NONE;
    size_t row = 0, end = 0;
    for (tp_document_rows(model->data.counts, document, &row, &end); row < end; row++)
        if (model->rows[row].topics[0] == topic &&
            (best == TP_NONE ||
             tp_typicality(&model->rows[row]) > tp_typicality(&model->rows[best])))
            best = row;
    return best;
}

/* The document's own topic if that is among them, or else the one with most of it. */
static uint32_t nearest_topic(const tp_model *model, uint32_t document, const GPtrArray *topics)
{
    uint32_t best = 0;
    for (guint t = 0; t < topics->len; t++) {
        const uint32_t topic = ((const tp_topic *)topics->pdata[t])->number;
        if (topic == model->documents[document].topics[0])
            return topic;
        if (!best ||
            tp_document_share(model, document, topic) > tp_document_share(model, document, best))
            best = topic;
    }
    return best;
}

gboolean tp_list_topics(const tp_model *model, const GPtrArray *topics, float least_share,
                        tp_buffer *hits, GError **error)
{
    for (uint32_t i = 0; i < model->data.corpus->document_count; i++) {
        const tp_placement *own = &model->documents[i];
        const uint32_t topic = nearest_topic(model, i, topics);
        const float share = least_share > 0 ? tp_document_share(model, i, topic) : 0;
        if (own->topics[0] == topic)
            tp_push(hits, tp_hit, i, TP_NONE, typicality_lead + tp_typicality(own));
        else if (share > 0 && share >= least_share)
            tp_push(hits, tp_hit, i, TP_NONE, share);
    }
    if (!tp_rank_hits(hits, error))
        return FALSE;
    for (size_t i = 0; i < tp_count(hits, tp_hit); i++) {
        tp_hit *hit = tp_items(hits, tp_hit) + i;
        const uint32_t topic = nearest_topic(model, hit->document, topics);
        hit->score = tp_document_share(model, hit->document, topic);
        if (tp_model_is_split(model))
            hit->row = most_typical_row(model, hit->document, topic);
    }
    return TRUE;
}
