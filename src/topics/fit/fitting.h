/* What a fit is given, and the matrices that follow from it. */
#ifndef TP_TOPICS_FIT_FITTING_H
#define TP_TOPICS_FIT_FITTING_H

#include "topics/guide/guide.h"
#include "topics/votes/votes.h"
#include "topics/weights/sample.h"
#include "topics/weights/weighting.h"

typedef struct {
    const tp_dataset *data;
    const tp_sample *sample;
    const tp_weighting *weighting;
    const tp_topic_options *options;
    const tp_nmf_method *solver;
    const tp_guide *guide; /* or NULL; its topics become the first components */
    tp_method_id method;
    gboolean drops_surplus; /* whether a cluster of a handful of rows may be given up */
} tp_fitting;

/* How many rows to find so many topics in, however many there are. */
size_t tp_sample_size(const tp_topic_options *options, size_t topics);

/* X and Y of the sample's first rows, with --across applied. The caller owns both, even after a
 * failure. */
gboolean tp_weigh_sample(tp_context *context, const tp_fitting *fitting, size_t rows,
                         tp_weighted **x, tp_weighted **y, GError **error);

/* The user's solver, with the iterations that it needs from the start that it names. */
tp_nmf_method tp_full_solver(const tp_fitting *fitting);

/* How many rounds of votes to take on these rows, with --effort applied. A small matrix gets
 * more, since its votes are both noisier and cheaper. */
size_t tp_round_count(const tp_fitting *fitting, const tp_sparse *x, size_t clusters, size_t least);

#endif
