/* The tree of topics, in which the most alike are joined first. */
#ifndef TP_TOPICS_DESCRIBE_HIERARCHY_H
#define TP_TOPICS_DESCRIBE_HIERARCHY_H

#include "topics/describe/keywords.h"
#include "topics/groups.h"

/* Sets the topics' branches, from the sample's rows as Y. A row's label, and its group, is its
 * topic's place. */
gboolean tp_grow_hierarchy(tp_context *context, const tp_background *background, const tp_sparse *y,
                           const uint32_t *labels, const tp_groups *members, tp_topics *topics,
                           GError **error);

#endif
