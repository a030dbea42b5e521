/* Divides one topic's rows into the clusters that differ by more than chance, if it has any. */
#ifndef TP_TOPICS_DESCRIBE_DIVISION_H
#define TP_TOPICS_DESCRIBE_DIVISION_H

#include "topics/describe/topics.h"

/* Gives the topic subtopics that have only their centres, or none. `rows` are its rows of the
 * counts, in the sample's order. */
gboolean tp_divide_topic(tp_context *context, const tp_lexicon *lexicon,
                         const tp_weighting *weighting, const tp_sparse *counts,
                         const uint32_t *rows, size_t count, tp_topic *topic, GError **error);

#endif
