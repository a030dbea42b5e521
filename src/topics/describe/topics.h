/* The topics as people see them, with the themes above them and the subtopics below. */
#ifndef TP_TOPICS_DESCRIBE_TOPICS_H
#define TP_TOPICS_DESCRIBE_TOPICS_H

#include "topics/place/placement.h"

enum {
    TP_MOST_SUBTOPICS = 8, /* of one topic */
    TP_LABEL_SIZE = 24,
};

typedef struct {
    uint32_t term;
    float score;
    float inside, overall; /* the shares of the topic's rows, and of all rows, that hold it */
} tp_keyword;

typedef struct {
    char *text;
    size_t documents; /* of the topic that carry it */
} tp_heading;

typedef struct {
    uint32_t term;
    float weight;
} tp_centre_term;

/* A topic, or a subtopic of one. */
typedef struct tp_topic {
    uint32_t number;          /* from 1; edits may leave gaps. A subtopic has its topic's */
    uint32_t theme, subtopic; /* both from 1; a topic's subtopic is 0 */
    char *name;
    size_t size;      /* its passages, which are its documents unless those are split */
    size_t documents; /* whose largest topic it is */
    uint32_t typical; /* the most typical row, or TP_NONE if it has none */
    float coherence;  /* the mean NPMI of its first ten keywords' pairs */
    float clarity;    /* how well those keywords pick out its rows, from 0 to 1 */
    float steadiness; /* NaN if no votes were taken */
    tp_keyword *keywords;
    size_t keyword_count;
    tp_heading *headings; /* MeSH headings and author keywords, the most telling first */
    size_t heading_count;
    struct tp_topic *subtopics; /* none, or at least two, the largest first */
    size_t subtopic_count;
    tp_centre_term *centre; /* a subtopic's, in the space of X: rows go to the nearest */
    size_t centre_count;
} tp_topic;

typedef struct {
    char *name;
    size_t size;
} tp_theme;

/* A node below the number of topics is the topic in that place; the others are the branches. */
typedef struct {
    uint32_t children[2]; /* nodes, the larger first */
    size_t size;
    float loss; /* the information that joining them loses, in nats a row */
    char *name;
} tp_branch;

typedef struct {
    size_t count;
    tp_topic *items;     /* by number */
    tp_branch *branches; /* count - 1 of them, the closest pair first and the root last */
    tp_theme *themes;    /* the largest first */
    size_t theme_count;
} tp_topics;

void tp_topics_free(tp_topics *topics);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_topics, tp_topics_free)

/* The topic with that number, or NULL. */
const tp_topic *tp_topic_numbered(const tp_topics *topics, uint32_t number);

/* Gives a topic that has no subtopics copies of another's. */
void tp_copy_subtopics(const tp_topic *from, tp_topic *to);

/* Gives the same topics another description's hierarchy, and its themes without their names. */
void tp_copy_grouping(const tp_topics *from, tp_topics *to);

/* Gives topics that have no themes, subtopics or clarity those of another description of them. */
void tp_take_levels(tp_topics *topics, tp_topics *other);

/* "3" for a topic and "3.2" for a subtopic, written in `label`. */
const char *tp_topic_label(const tp_topic *topic, char label[TP_LABEL_SIZE]);

/* The subtopic of a row or document, or NULL. */
const tp_topic *tp_subtopic_of(const tp_topics *topics, const tp_placement *placement);

/* Whether a row or document is in the topic or subtopic. */
static inline gboolean tp_holds(const tp_topic *topic, const tp_placement *placement)
{
    return placement->topics[0] == topic->number &&
           (!topic->subtopic || placement->subtopic == topic->subtopic);
}

/* The fewest rows that a subtopic of so many may have. */
static inline size_t tp_least_subtopic(size_t rows)
{
    return MAX(10, rows / 25);
}

static inline uint32_t tp_root_node(const tp_topics *topics)
{
    return 2 * topics->count - 2;
}

static inline size_t tp_node_size(const tp_topics *topics, uint32_t node)
{
    return node < topics->count ? topics->items[node].size
                                : topics->branches[node - topics->count].size;
}

#endif
