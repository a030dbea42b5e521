/* The values of fields, as users name them, for records and for their passages. */
#ifndef TP_TEXT_CORPUS_FIELDS_H
#define TP_TEXT_CORPUS_FIELDS_H

#include "text/corpus/passages.h"

#define TP_FIELD_DATE "date"

/* The record's value of the field, or NULL. Letter case, spaces and punctuation in the name do not
 * matter, usual other names such as "type" and "author" work, and so do "id" and "title". */
const char *tp_field_value(const tp_record *record, const char *name);

/* Takes the next of a field's several values off `rest`. FALSE when none is left. */
gboolean tp_next_value(const char **rest, const char **value, size_t *length);

/* Start one with {0}. It remembers the turns of the last document that it was used for. */
typedef struct {
    const char *text;
    uint32_t document;
    tp_buffer turns, value;
} tp_field_cache;

void tp_field_cache_clear(tp_field_cache *cache);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_field_cache, tp_field_cache_clear)

/* Lends, until the next call, a passage's value of the field, or NULL. That is its record's value,
 * but in a transcript the speaker is the one who says most of the passage. */
const char *tp_passage_field(tp_field_cache *cache, const tp_record *record, tp_passage passage,
                             const char *name);

#endif
