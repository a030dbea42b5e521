/* Makes a fresh classifier fit to be shown. */
#ifndef TP_TOPICS_PLACE_SETTLE_H
#define TP_TOPICS_PLACE_SETTLE_H

#include "topics/place/placement.h"

/* Gives each empty component the row that fits its own worst, or drops it (topic 0) if the data
 * holds no more topics. Then numbers the topics from the largest, and learns their usual fits.
 * Returns the rows' placements, which the caller frees. */
tp_placement *tp_settle_classifier(tp_context *context, const tp_dataset *data,
                                   tp_classifier *classifier, GError **error);

#endif
