/* What documents say that they are about: their MeSH headings, author keywords and titles. */
#ifndef TP_TOPICS_DESCRIBE_MESH_H
#define TP_TOPICS_DESCRIBE_MESH_H

#include "topics/describe/topics.h"
#include "topics/trends/distinct.h"

/* Start one with {0}. */
typedef struct {
    tp_distinct headings;
    tp_buffer uses;       /* uint32_t: each document's headings in turn */
    size_t *starts;       /* by document, and one more: its first use */
    uint8_t *is_indexed;  /* by document: whether it has MeSH headings */
    size_t carriers;      /* the documents that have any heading */
    tp_buffer titles;     /* each ends in a NUL, and has its ASCII letters in lower case */
    size_t *title_starts; /* by document; the first title is empty, and stands for any not kept */
} tp_heading_index;

/* Covers the documents that are in a topic; of a very large corpus, only a part. */
gboolean tp_index_headings(tp_context *context, const tp_corpus *corpus,
                           const tp_placement *documents, tp_heading_index *index, GError **error);
void tp_heading_index_clear(tp_heading_index *index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_heading_index, tp_heading_index_clear)

static inline const char *tp_lower_title(const tp_heading_index *index, size_t document)
{
    return index->titles.data + index->title_starts[document];
}

/* Adds one to the tally of each of the document's headings, and says whether it has any. */
gboolean tp_tally_headings(const tp_heading_index *index, size_t document, uint32_t *tallies);

/* Sets the headings of a topic or subtopic, whose documents are among those listed. */
gboolean tp_choose_headings(const tp_heading_index *index, const tp_placement *documents,
                            const uint32_t *listed, size_t count, tp_topic *topic, GError **error);

#endif
