/* The MeSH headings and author keywords that tell each topic from the rest. */
#ifndef TP_TOPICS_DESCRIBE_MESH_H
#define TP_TOPICS_DESCRIBE_MESH_H

#include "topics/describe/topics.h"
#include "topics/place/placement.h"

gboolean tp_choose_headings(tp_context *context, const tp_corpus *corpus,
                            const tp_placement *documents, tp_topics *topics, GError **error);

#endif
