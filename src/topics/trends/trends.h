/* The topics over the years. */
#ifndef TP_TOPICS_TRENDS_TRENDS_H
#define TP_TOPICS_TRENDS_TRENDS_H

#include "topics/trends/breakdown.h"

typedef struct {
    int direction;      /* 1 rising, -1 falling, or 0 if chance could explain it */
    double early, late; /* its share before the trends' pivot, and from then on */
    double p;           /* of no trend, not corrected for the number of topics */
} tp_trend;

typedef struct {
    tp_breakdown *years;   /* those that have documents, in order */
    tp_breakdown *periods; /* where most years are thin, the same in spans; else NULL */
    int span;              /* the years in a period */
    int pivot;             /* the year that best halves the documents */
    tp_trend *topics;      /* NULL with fewer than two years */
} tp_trends;

/* Fills a zeroed `trends`. `years` is by document, with 0 for none. */
gboolean tp_find_trends(const uint16_t *years, const tp_mixes *mixes, tp_trends *trends,
                        GError **error);

void tp_trends_clear(tp_trends *trends);

/* "rising", "falling" or "". */
const char *tp_trend_word(const tp_trends *trends, size_t place);

#endif
