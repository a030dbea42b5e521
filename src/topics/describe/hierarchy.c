#include "topics/describe/hierarchy.h"

#include "base/memory.h"
#include "topics/fit/merging.h"

enum {
    NAMING_KEYWORDS = 3,
};

typedef struct {
    const tp_background *background;
    const tp_sparse *counts;
    const tp_groups *members;
    tp_topics *topics;
} tree;

/* Names the branches from `node` down, and leaves its rows' frequencies in a zeroed array. The
 * larger child works in that same array, so few are alive at once. */
static gboolean name_branches(const tree *self, uint32_t node, uint32_t *frequencies, size_t *rows,
                              GError **error)
{
    if (node < self->topics->count) {
        *rows = tp_group_size(self->members, node);
        tp_add_frequencies(self->counts, tp_group_rows(self->members, node), *rows, frequencies);
        return TRUE;
    }
    tp_branch *branch = &self->topics->branches[node - self->topics->count];
    if (!name_branches(self, branch->children[0], frequencies, rows, error))
        return FALSE;
    size_t more_rows = 0;
    g_autofree uint32_t *more = tp_new0(uint32_t, self->counts->columns, error);
    if (!more || !name_branches(self, branch->children[1], more, &more_rows, error))
        return FALSE;
    *rows += more_rows;
    for (size_t term = 0; term < self->counts->columns; term++)
        frequencies[term] += more[term];
    tp_keyword keywords[NAMING_KEYWORDS];
    const size_t count =
        tp_choose_keywords(self->background, frequencies, *rows, NAMING_KEYWORDS, keywords);
    branch->name = node == tp_root_node(self->topics)
                       ? g_strdup("all topics")
                       : tp_name_from_keywords(self->background->lexicon, keywords, count);
    return TRUE;
}

gboolean tp_grow_hierarchy(tp_context *context, const tp_background *background, const tp_sparse *y,
                           const uint32_t *labels, const tp_groups *members, tp_topics *topics,
                           GError **error)
{
    const size_t count = topics->count;
    g_autofree tp_merge *merges = tp_plan_merges(context, y, labels, count, 1, error);
    g_autofree uint32_t *frequencies = tp_new0(uint32_t, y->columns, error);
    if (!merges || !frequencies)
        return FALSE;
    g_autofree uint32_t *nodes = g_new(uint32_t, count);
    for (uint32_t t = 0; t < count; t++)
        nodes[t] = t;
    topics->branches = g_new0(tp_branch, count);
    for (size_t step = 0; step + 1 < count; step++) {
        const uint32_t a = nodes[merges[step].kept], b = nodes[merges[step].absorbed];
        const size_t sizes[2] = {tp_node_size(topics, a), tp_node_size(topics, b)};
        topics->branches[step] =
            (tp_branch){{sizes[0] >= sizes[1] ? a : b, sizes[0] >= sizes[1] ? b : a},
                        sizes[0] + sizes[1],
                        MAX(0, merges[step].loss) / (float)y->rows};
        nodes[merges[step].kept] = count + step;
    }
    const tree self = {background, y, members, topics};
    size_t rows = 0;
    return name_branches(&self, tp_root_node(topics), frequencies, &rows, error);
}
