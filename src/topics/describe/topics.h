/* The topics as people see them. */
#ifndef TP_TOPICS_DESCRIBE_TOPICS_H
#define TP_TOPICS_DESCRIBE_TOPICS_H

#include <glib.h>
#include <stdint.h>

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
    uint32_t number; /* from 1; edits may leave gaps */
    char *name;
    size_t size;      /* its passages, which are its documents unless those are split */
    size_t documents; /* whose largest topic it is */
    uint32_t typical; /* the most typical row, or TP_NONE if it has none */
    float coherence;  /* the mean NPMI of its first ten keywords' pairs */
    float steadiness; /* NaN if no votes were taken */
    tp_keyword *keywords;
    size_t keyword_count;
    tp_heading *headings; /* MeSH headings and author keywords, the most telling first */
    size_t heading_count;
} tp_topic;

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
} tp_topics;

void tp_topics_free(tp_topics *topics);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_topics, tp_topics_free)

/* The topic with that number, or NULL. */
const tp_topic *tp_topic_numbered(const tp_topics *topics, uint32_t number);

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
