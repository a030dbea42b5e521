#include "topics/agreement.h"

#include <math.h>

#include "base/memory.h"
#include "base/order.h"

uint32_t *tp_contingency_table(const uint32_t *first, size_t rows, const uint32_t *second,
                               size_t columns, size_t items, GError **error)
{
    uint32_t *table = tp_allocate(rows, columns * sizeof *table, TRUE, error);
    for (size_t i = 0; table && i < items; i++)
        if (first[i] != TP_NONE && second[i] != TP_NONE)
            table[first[i] * columns + second[i]]++;
    return table;
}

/* Sums over the groups of one partition. */
typedef struct {
    double entropy, pairs;
} partition;

static size_t run_end(const tp_keyed *sorted, size_t count, size_t begin, int shift)
{
    size_t end = begin;
    while (end < count && sorted[end].key >> shift == sorted[begin].key >> shift)
        end++;
    return end;
}

/* A group is a run of keys that are equal but for their lowest `shift` bits. */
static partition sum_groups(const tp_keyed *sorted, size_t count, int shift)
{
    partition sums = {0};
    for (size_t begin = 0, end; begin < count; begin = end) {
        end = run_end(sorted, count, begin, shift);
        const double size = (double)(end - begin);
        sums.entropy += size / (double)count * log((double)count / size);
        sums.pairs += size * (size - 1) / 2;
    }
    return sums;
}

static size_t count_majorities(const tp_keyed *sorted, size_t count)
{
    size_t total = 0;
    for (size_t begin = 0; begin < count;) {
        size_t largest = 0;
        for (const size_t last = run_end(sorted, count, begin, 32); begin < last;) {
            const size_t end = run_end(sorted, count, begin, 0);
            largest = MAX(largest, end - begin);
            begin = end;
        }
        total += largest;
    }
    return total;
}

/* A field may have as many classes as there are items, so this sorts instead of making a table. */
gboolean tp_measure_agreement(const uint32_t *classes, const uint32_t *clusters, size_t items,
                              tp_agreement *agreement, GError **error)
{
    g_autofree tp_keyed *keys = tp_new(tp_keyed, items, error);
    size_t count = 0;
    for (size_t i = 0; keys && i < items; i++)
        if (classes[i] != TP_NONE && clusters[i] != TP_NONE)
            keys[count++] = (tp_keyed){(uint64_t)clusters[i] << 32 | classes[i]};
    if (!keys || !tp_sort_keyed(keys, count, error))
        return FALSE;
    const partition found = sum_groups(keys, count, 32), joint = sum_groups(keys, count, 0);
    const double purity = (double)count_majorities(keys, count) / (double)count;
    for (size_t i = 0; i < count; i++)
        keys[i].key &= UINT32_MAX;
    if (!tp_sort_keyed(keys, count, error))
        return FALSE;
    const partition given = sum_groups(keys, count, 0);
    if (given.pairs == joint.pairs && found.pairs == joint.pairs) {
        *agreement = (tp_agreement){purity, purity, purity};
        return TRUE;
    }
    const double apart = given.entropy + found.entropy;
    const double chance = given.pairs * found.pairs / ((double)count * ((double)count - 1) / 2);
    *agreement =
        (tp_agreement){MAX(0, 2 * (apart - joint.entropy) / apart),
                       (joint.pairs - chance) / ((given.pairs + found.pairs) / 2 - chance), purity};
    return TRUE;
}

/* The assignment problem, by shortest augmenting paths (Jonker and Volgenant, 1987). The prices
 * keep each row's own column the one that gains it most. */
typedef struct {
    int64_t price, distance;
    uint32_t row;      /* that holds it, or TP_NONE */
    uint32_t previous; /* the column before it on the path, or TP_NONE */
    gboolean is_reached;
} column;

static uint32_t nearest_unreached(const column *columns, size_t count)
{
    uint32_t nearest = TP_NONE;
    for (uint32_t c = 0; c < count; c++)
        if (!columns[c].is_reached &&
            (nearest == TP_NONE || columns[c].distance < columns[nearest].distance ||
             (columns[c].distance == columns[nearest].distance && columns[c].row == TP_NONE &&
              columns[nearest].row != TP_NONE)))
            nearest = c;
    return nearest;
}

static void assign_row(const uint32_t *gains, size_t count, uint32_t row, column *columns)
{
    for (size_t c = 0; c < count; c++)
        columns[c] = (column){columns[c].price, columns[c].price - gains[row * count + c],
                              columns[c].row, TP_NONE};
    uint32_t last;
    while (columns[last = nearest_unreached(columns, count)].row != TP_NONE) {
        const uint32_t *own = gains + columns[last].row * count;
        const int64_t base = columns[last].distance - columns[last].price + own[last];
        columns[last].is_reached = TRUE;
        for (size_t c = 0; c < count; c++) {
            if (!columns[c].is_reached && base + columns[c].price - own[c] < columns[c].distance) {
                columns[c].distance = base + columns[c].price - own[c];
                columns[c].previous = last;
            }
        }
    }
    for (size_t c = 0; c < count; c++)
        columns[c].price +=
            columns[c].is_reached ? columns[last].distance - columns[c].distance : 0;
    for (; columns[last].previous != TP_NONE; last = columns[last].previous)
        columns[last].row = columns[columns[last].previous].row;
    columns[last].row = row;
}

gboolean tp_match_clusters(const uint32_t *first, const uint32_t *second, size_t items,
                           size_t clusters, tp_match *matches, double *share, GError **error)
{
    g_autofree uint32_t *overlaps =
        tp_contingency_table(first, clusters, second, clusters, items, error);
    g_autofree column *columns = tp_new(column, clusters, error);
    if (!overlaps || !columns)
        return FALSE;
    size_t count = 0, paired = 0;
    for (size_t cell = 0; cell < clusters * clusters; cell++)
        count += overlaps[cell];
    for (size_t c = 0; c < clusters; c++)
        columns[c] = (column){.row = TP_NONE};
    for (uint32_t row = 0; row < clusters; row++)
        assign_row(overlaps, clusters, row, columns);
    for (uint32_t c = 0; c < clusters; c++) {
        const tp_match match = {c, overlaps[columns[c].row * clusters + c]};
        paired += match.shared;
        if (matches)
            matches[columns[c].row] = match;
    }
    *share = (double)paired / (double)count;
    return TRUE;
}
