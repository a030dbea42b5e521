/* The documents' years, and the values of the fields that might sort them into groups. */
#ifndef TP_TOPICS_TRENDS_FIELDS_H
#define TP_TOPICS_TRENDS_FIELDS_H

#include "topics/trends/distinct.h"
#include "topics/trends/mixes.h"

/* A document has a value. */
typedef struct {
    uint32_t document, value;
} tp_use;

typedef struct {
    char *name;
    gboolean is_chosen;    /* by the user */
    gboolean is_abandoned; /* it holds prose or identifiers, and was not read to the end */
    gboolean holds_lists;
    gboolean is_binned; /* its numbers have become ranges */
    tp_distinct values;
    tp_buffer uses; /* tp_use, by document */
    /* For speakers, if a split document has several: by row, the value plus 1, TP_NONE if it is
     * unknown, or 0 in the other documents. Else NULL. */
    uint32_t *voices;
} tp_field;

typedef struct {
    uint16_t *years;   /* by document; 0 for none */
    GPtrArray *fields; /* tp_field, the chosen ones first */
} tp_fields;

/* Fills a zeroed `fields` from the documents that are in a topic. `chosen` is NULL, or ends so. */
gboolean tp_read_fields(tp_context *context, const tp_corpus *corpus, const tp_mixes *mixes,
                        const char *const *chosen, tp_fields *fields, GError **error);

void tp_fields_clear(tp_fields *fields);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_fields, tp_fields_clear)

/* Fails, naming the fields that there are, unless a document has each of the chosen ones. */
gboolean tp_check_fields(tp_context *context, const tp_corpus *corpus, const char *option,
                         const char *const *chosen, GError **error);

#endif
