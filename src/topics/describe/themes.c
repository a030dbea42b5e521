/* The topics are the nodes of a graph, and the themes its communities. As in Newman's modularity, a
 * link counts by how far it exceeds what the two topics' links to all others would predict, which
 * keeps one theme from taking in everything. */
#include "topics/describe/themes.h"

#include <math.h>

#include "base/tuning.h"
#include "topics/fit/profiles.h"

/* The Bhattacharyya coefficient of each pair of topics' distributions of terms. */
static tp_dense *measure_likeness(tp_context *context, const tp_sparse *y, const uint32_t *labels,
                                  size_t count, GError **error)
{
    g_autoptr(tp_dense) profiles = tp_profiles_new(y, labels, count, error);
    g_autofree double *scales = g_new(double, tp_stride(count));
    if (!profiles || !tp_dense_column_sums(context, profiles, FALSE, scales, error))
        return NULL;
    for (size_t a = 0; a < count; a++)
        scales[a] = scales[a] > 0 ? 1 / scales[a] : 0;
    tp_dense_scale_columns(profiles, scales);
    for (size_t i = 0; i < profiles->rows * profiles->stride; i++)
        profiles->values[i] = sqrtf(profiles->values[i]);
    return tp_dense_gram(context, profiles, error);
}

/* Takes each topic's own level out of its likenesses, by least squares. */
static void centre_links(tp_dense *links)
{
    const size_t count = links->rows;
    g_autofree double *sums = g_new0(double, count);
    double total = 0, squares = 0;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++)
            sums[a] += a == b ? 0 : tp_dense_row(links, a)[b];
        total += sums[a];
    }
    for (size_t a = 0; a < count; a++) {
        float *row = tp_dense_row(links, a);
        for (size_t b = 0; b < count; b++) {
            row[b] -= (sums[a] + sums[b] - total / (double)(count - 1)) / (double)(count - 2);
            squares += a == b ? 0 : row[b] * row[b];
        }
    }
    const double cost = tp_theme_resolution * sqrt(squares / (double)(count * (count - 1)));
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < count; b++)
            tp_dense_row(links, a)[b] = a == b ? 0 : (float)(tp_dense_row(links, a)[b] - cost);
}

/* Joins the two groups with the strongest mean link, while that is positive or there are too many.
 * A group goes by the place of its first topic. `means` starts as the links, and is used up. */
static void join_groups(tp_dense *means, uint32_t *groups)
{
    const size_t count = means->rows;
    g_autofree float *sizes = g_new(float, count);
    for (uint32_t a = 0; a < count; a++) {
        groups[a] = a;
        sizes[a] = 1;
    }
    for (size_t left = count; left > 2; left--) {
        uint32_t kept = 0, absorbed = 0;
        float best = -INFINITY;
        for (uint32_t a = 0; a < count; a++)
            for (uint32_t b = a + 1; groups[a] == a && b < count; b++)
                if (groups[b] == b && tp_dense_row(means, a)[b] > best)
                    best = tp_dense_row(means, kept = a)[absorbed = b];
        if (best <= 0 && left <= TP_MOST_THEMES)
            return;
        const float share = sizes[absorbed] / (sizes[kept] += sizes[absorbed]);
        float *own = tp_dense_row(means, kept);
        for (size_t a = 0; a < count; a++) {
            own[a] += share * (tp_dense_row(means, absorbed)[a] - own[a]);
            tp_dense_row(means, a)[kept] = own[a];
            groups[a] = groups[a] == absorbed ? kept : groups[a];
        }
    }
}

/* Moves each topic to the group that it has most links with, which mends early joins. */
static void move_topics(const tp_dense *links, uint32_t *groups)
{
    const size_t count = links->rows;
    g_autofree float *pulls = g_new(float, count);
    for (size_t step = 0; step < TP_THEME_PASSES * count; step++) {
        const size_t a = step % count;
        memset(pulls, 0, count * sizeof *pulls);
        for (size_t b = 0; b < count; b++)
            pulls[groups[b]] += tp_dense_row(links, a)[b];
        for (size_t b = 0; b < count; b++)
            if (pulls[groups[b]] > pulls[groups[a]])
                groups[a] = groups[b];
    }
}

/* Numbers the groups as themes, the largest first. */
static void list_themes(const uint32_t *groups, tp_topics *topics)
{
    g_autofree size_t *sizes = g_new0(size_t, topics->count);
    for (size_t t = 0; t < topics->count; t++)
        sizes[groups[t]] += topics->items[t].size;
    topics->themes = g_new0(tp_theme, TP_MOST_THEMES);
    for (;;) {
        uint32_t next = TP_NONE;
        for (size_t t = 0; t < topics->count; t++)
            if (!topics->items[t].theme && (next == TP_NONE || sizes[groups[t]] > sizes[next]))
                next = groups[t];
        if (next == TP_NONE)
            return;
        topics->themes[topics->theme_count++].size = sizes[next];
        for (size_t t = 0; t < topics->count; t++)
            if (groups[t] == next)
                topics->items[t].theme = topics->theme_count;
    }
}

gboolean tp_find_themes(tp_context *context, const tp_sparse *y, const uint32_t *labels,
                        tp_topics *topics, GError **error)
{
    g_autofree uint32_t *groups = g_new0(uint32_t, topics->count);
    for (uint32_t t = 0; t < topics->count; t++)
        groups[t] = t;
    if (topics->count >= TP_THEME_LEAST_TOPICS) {
        g_autoptr(tp_dense) links = measure_likeness(context, y, labels, topics->count, error);
        if (!links)
            return FALSE;
        centre_links(links);
        g_autoptr(tp_dense) means = tp_dense_copy(links, error);
        if (!means)
            return FALSE;
        join_groups(means, groups);
        move_topics(links, groups);
    }
    list_themes(groups, topics);
    return TRUE;
}
