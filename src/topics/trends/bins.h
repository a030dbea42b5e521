/* Pools the values of a field that measures something, such as age, into ranges. */
#ifndef TP_TOPICS_TRENDS_BINS_H
#define TP_TOPICS_TRENDS_BINS_H

#include "topics/trends/fields.h"

/* If the field's values are mostly numbers, too many to be groups, each becomes a round range such
 * as "20–24", and the field's `is_binned` is set. Other values, such as "unknown", stay. */
gboolean tp_bin_numbers(tp_field *field, GError **error);

#endif
