/* Subtopics: finding their centres, and putting rows in the nearest. */
#ifndef TP_TOPICS_DESCRIBE_SUBTOPICS_H
#define TP_TOPICS_DESCRIBE_SUBTOPICS_H

#include "topics/describe/topics.h"

/* Gives the topic its subtopics, the largest first and with only their centres; or none. `rows`
 * are its rows of the counts, in the sample's order. */
gboolean tp_find_subtopics(tp_context *context, const tp_lexicon *lexicon,
                           const tp_weighting *weighting, const tp_sparse *counts,
                           const uint32_t *rows, size_t count, tp_topic *topic, GError **error);

/* Sets the subtopic of each document, and of each row that has none. A row that holds no term of
 * any centre stays without. */
gboolean tp_place_in_subtopics(tp_context *context, const tp_dataset *data,
                               const tp_weighting *weighting, const tp_topics *topics,
                               tp_placement *rows, tp_placement *documents, GError **error);

/* A classifier that puts one subtopic's rows in its topic 2, and its siblings' in its topic 1. The
 * caller owns it. */
tp_classifier *tp_subtopic_classifier(tp_context *context, const tp_weighting *weighting,
                                      const tp_topic *topic, uint32_t subtopic, GError **error);

#endif
