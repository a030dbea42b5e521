/* Topics that the user starts from a name and a few words. */
#ifndef TP_TOPICS_GUIDE_GUIDE_H
#define TP_TOPICS_GUIDE_GUIDE_H

#include "text/terms/lexicon.h"
#include "topics/fit/refine.h"

typedef struct {
    uint32_t topic, term;
} tp_guide_term;

typedef struct {
    GPtrArray *names; /* strings, one for each topic */
    GArray *terms;    /* tp_guide_term */
} tp_guide;

/* `lines` come from tp_read_named_groups. Notes the words that match no term, and refuses a line in
 * which none does. */
tp_guide *tp_guide_new(tp_context *context, const char *path, const GPtrArray *lines,
                       const tp_lexicon *lexicon, const char *token_pattern, GError **error);

void tp_guide_free(tp_guide *guide);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_guide, tp_guide_free)

/* Turns a free clustering into one of the same size whose first clusters are the guide's. If
 * all are, the rows that belong to none of them are left at TP_NONE. */
gboolean tp_follow_guide(tp_context *context, const tp_guide *guide, tp_evidence evidence,
                         size_t clusters, uint32_t *labels, GError **error);

#endif
