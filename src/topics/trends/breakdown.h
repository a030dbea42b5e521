/* A table of the topics in each slice of the documents: those of one year, speaker or journal. */
#ifndef TP_TOPICS_TRENDS_BREAKDOWN_H
#define TP_TOPICS_TRENDS_BREAKDOWN_H

#include "topics/trends/fields.h"

typedef struct {
    char *label;
    size_t documents;
    double year; /* their mean, or NaN; for a span of time, its middle */
} tp_slice;

typedef struct {
    char *field;
    size_t topics, count;
    tp_slice *slices;
    double *amounts;     /* slices × topics: the sums of the documents' shares */
    double *squares;     /* likewise, of their squares */
    double *dispersions; /* by topic: how its shares vary within slices; 1 if all are 0 or 1 */
    size_t values;       /* that the field has; the rarest may have no slice */
    gboolean is_binned;  /* as the field is */
    size_t covered;      /* the documents that are in a slice */
    tp_buffer uses;      /* for a field, tp_use by document, each value a slice */
    uint32_t *voices;    /* likewise, the field's own */
} tp_breakdown;

/* `count` slices, all empty. */
tp_breakdown *tp_breakdown_new(const char *field, size_t count, size_t topics, GError **error);

void tp_breakdown_free(tp_breakdown *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_breakdown, tp_breakdown_free)

void tp_breakdown_add(tp_breakdown *table, size_t slice, const tp_mixes *mixes, size_t document);

/* Call it once all are added. */
void tp_breakdown_finish(tp_breakdown *table);

/* A table for each chosen field, then for those others that sort the documents into groups, the
 * most telling first. Slices go from the largest down. The caller owns the array. */
GPtrArray *tp_break_down(tp_fields *fields, const tp_mixes *mixes, gboolean is_split,
                         GError **error);

typedef struct {
    double amount, share;
    double low, high; /* the share's 95% Wilson interval, allowing for the dispersion */
} tp_cell;

tp_cell tp_breakdown_cell(const tp_breakdown *table, size_t slice, size_t place);

/* How far the slices and the topics go together, from 0 to 1: their mutual information, less what
 * chance gives with so many `observations`, over the smaller of their entropies. */
double tp_association(const tp_breakdown *table, size_t observations);

#endif
