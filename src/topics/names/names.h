/* Names for themes, topics and subtopics: a few terms or MeSH headings that read as subjects, that
 * most of the group's rows hold, and that few others do. */
#ifndef TP_TOPICS_NAMES_NAMES_H
#define TP_TOPICS_NAMES_NAMES_H

#include "topics/describe/topics.h"
#include "topics/names/census.h"

typedef struct {
    char **names; /* the best, then longer ones in case that is taken; there may be none */
    float score;  /* of the best: about 1 for a perfect name */
} tp_proposal;

/* Names that tell a group from the rest of a whole. The caller clears the result. */
tp_proposal tp_propose_names(const tp_naming *naming, const tp_census *group,
                             const tp_census *whole);
void tp_proposal_clear(tp_proposal *proposal);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_proposal, tp_proposal_clear)

/* A theme that no words cover well takes the whole names of the topics that hold most of it.
 * `topics` are all of its own, the largest first. */
void tp_name_after_topics(const tp_topic *const *topics, size_t count, tp_proposal *theme);

/* The first name that is not in the set `taken`, or else "`kind` `label`". The caller owns it,
 * and the set borrows it. */
char *tp_take_name(GHashTable *taken, const tp_proposal *proposal, const char *kind,
                   const char *label);

#endif
