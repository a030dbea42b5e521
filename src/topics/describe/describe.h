/* From placements to topics that people can read. */
#ifndef TP_TOPICS_DESCRIBE_DESCRIBE_H
#define TP_TOPICS_DESCRIBE_DESCRIBE_H

#include "topics/describe/topics.h"
#include "topics/place/placement.h"
#include "topics/weights/sample.h"

typedef struct {
    const tp_dataset *data;
    const tp_weighting *weighting;
    tp_placement *rows, *documents; /* their subtopics get set */
    const tp_component *components; /* every topic that they name is described, even if empty */
    size_t component_count;
    const GPtrArray *given_names; /* by topic number; a topic past the end, or at NULL, has none */
    size_t keywords;              /* for each topic */
    /* The same data's topics and rows before an edit, or NULL. They only save time: a topic that
     * has the same rows as then has the same subtopics. After an update there are no
     * such rows, and every earlier topic keeps its subtopics. */
    const tp_topics *earlier;
    const tp_placement *earlier_rows;
} tp_description;

/* Depends on nothing else, so it can be run again after an edit. The caller owns the result. */
tp_topics *tp_describe(tp_context *context, const tp_description *from, GError **error);

#endif
