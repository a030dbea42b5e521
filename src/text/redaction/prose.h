/* Tells what someone wrote or said from labels, such as names, dates and categories. */
#ifndef TP_TEXT_REDACTION_PROSE_H
#define TP_TEXT_REDACTION_PROSE_H

#include "read/record/batch.h"

/* In doubt, a value is prose; but those of the fields that topicle knows, such as authors, may be
 * long. */
gboolean tp_field_is_prose(const tp_record *record, const char *name, const char *value);

gboolean tp_is_known_field(const char *name);

/* Whether the title is the text's opening words, or a text itself, and not a heading. */
gboolean tp_title_is_text(const tp_record *record);

#endif
