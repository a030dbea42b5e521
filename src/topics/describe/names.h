/* Names for themes, topics and subtopics: a few terms or MeSH headings that read as subjects, that
 * most of the group's rows hold, and that few others do. */
#ifndef TP_TOPICS_DESCRIBE_NAMES_H
#define TP_TOPICS_DESCRIBE_NAMES_H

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

/* Names that tell a group from the rest of a whole: the best, then longer ones in case that is
 * taken. There may be none. The caller frees them. */
char **tp_propose_names(const tp_naming *naming, const tp_census *group, const tp_census *whole);

/* The first proposal that is not in the set `taken`, or else "`kind` `label`". The caller owns it,
 * and the set borrows it. */
char *tp_take_name(GHashTable *taken, char **proposals, const char *kind, const char *label);

#endif
