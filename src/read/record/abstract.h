/* What publishers add to an abstract: headings within it, translations, and a closing notice. */
#ifndef TP_READ_RECORD_ABSTRACT_H
#define TP_READ_RECORD_ABSTRACT_H

#include "base/span.h"

/* Appends an abstract without headings such as "METHODS:". */
void tp_put_unlabelled(tp_buffer *out, tp_span abstract);

/* Where a vendor has joined abstracts in several languages: the one marked as English, or else the
 * first. */
tp_span tp_main_abstract(tp_span abstracts);

/* Whether the value, such as "[Not Available].", only says that there is no title or abstract. */
gboolean tp_is_placeholder(tp_span value);

/* The text without a closing copyright notice; empty if it only says that there is no abstract. */
tp_span tp_without_notice(tp_span text);

#endif
