/* Lists of documents, as answers to questions about a model. */
#ifndef TP_MODEL_QUERY_HITS_H
#define TP_MODEL_QUERY_HITS_H

#include "model/model.h"

/* A list is a tp_buffer of these. */
typedef struct {
    uint32_t document;
    uint32_t row; /* the passage that earned its place, or TP_NONE for all of it */
    float score;
    gboolean is_passage; /* it stands for that passage alone, and its document may come again */
} tp_hit;

static inline const tp_placement *tp_hit_placement(const tp_model *model, const tp_hit *hit)
{
    return hit->is_passage ? &model->rows[hit->row] : &model->documents[hit->document];
}

/* The highest score first; equal ones keep their order. */
gboolean tp_rank_hits(tp_buffer *hits, GError **error);

/* What a word adds to a document's score. `length` is the document's over the usual one. */
double tp_bm25(double count, double length, double holders, double documents);

/* Keeps the hits whose documents are also among `others`. */
gboolean tp_intersect_hits(const tp_model *model, tp_buffer *hits, const tp_buffer *others,
                           GError **error);

/* Adds the distinct records in their order, or only those in no topic. Each scores its share. */
void tp_list_records(const tp_model *model, gboolean only_left_out, tp_buffer *hits);

/* Keeps only the first. */
static inline void tp_limit_hits(tp_buffer *hits, size_t most)
{
    hits->length = MIN(tp_count(hits, tp_hit), most) * sizeof(tp_hit);
}

/* Keeps `count` of them, drawn evenly at random, in their order. */
void tp_sample_hits(tp_buffer *hits, size_t count, uint64_t seed);

/* Lists the documents of the topics (tp_topic), the most typical first; then, unless `least_share`
 * is 0, the others with at least that share in one, the largest first. Each scores its share. */
gboolean tp_list_topics(tp_context *context, const tp_model *model, const GPtrArray *topics,
                        float least_share, tp_buffer *hits, GError **error);

/* Lists the passages of the topics, the most typical first. Each scores its share. */
gboolean tp_list_passages(const tp_model *model, const GPtrArray *topics, tp_buffer *hits,
                          GError **error);

/* Hits × topics, by their places: each hit's exact shares. A passage lies wholly in its topic, as
 * it does in its document's shares. The caller frees the result. */
float *tp_hit_shares(tp_context *context, const tp_model *model, const tp_buffer *hits,
                     GError **error);

#endif
