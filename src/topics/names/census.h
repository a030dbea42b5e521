/* How many of a group's rows hold each term and each heading. */
#ifndef TP_TOPICS_NAMES_CENSUS_H
#define TP_TOPICS_NAMES_CENSUS_H

#include "topics/describe/keywords.h"
#include "topics/describe/mesh.h"
#include "topics/weights/sample.h"

/* What there is to go by. Threads may share one. */
typedef struct {
    const tp_dataset *data;
    const tp_weighting *weighting;
    const tp_sample *sample;
    const tp_heading_index *headings;
} tp_naming;

/* Some rows of the sample, and how many of them hold each term and heading. */
typedef struct {
    const uint32_t *rows; /* borrowed */
    size_t count;
    uint32_t *terms;
    uint32_t *headings; /* among the rows that have MeSH headings */
    size_t indexed;     /* how many those are */
} tp_census;

/* The caller clears it, even after a failure. */
gboolean tp_take_census(const tp_naming *naming, const uint32_t *rows, size_t count,
                        tp_census *census, GError **error);
void tp_census_clear(tp_census *census);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_census, tp_census_clear)

static inline tp_background tp_background_of(const tp_naming *naming, const tp_census *census)
{
    return (tp_background){naming->data->lexicon, naming->weighting, census->terms, census->count};
}

static inline size_t tp_document_of(const tp_naming *naming, uint32_t row)
{
    return naming->data->counts->passages[naming->sample->rows[row]].document;
}

#endif
