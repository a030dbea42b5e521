/* Themes: a few groups of topics whose words are alike. */
#ifndef TP_TOPICS_DESCRIBE_THEMES_H
#define TP_TOPICS_DESCRIBE_THEMES_H

#include "matrix/sparse.h"
#include "topics/describe/topics.h"

/* Gives the topics their themes, which have no names yet. `labels` are the places of the topics of
 * Y's rows. */
gboolean tp_find_themes(tp_context *context, const tp_sparse *y, const uint32_t *labels,
                        tp_topics *topics, GError **error);

#endif
