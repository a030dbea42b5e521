#include "topics/place/settle.h"

#include <math.h>

#include "base/order.h"
#include "base/tuning.h"

typedef struct {
    size_t rows;
    uint64_t fit;  /* in millionths, so that the order of the sum has no say */
    uint64_t hash; /* of its members, to break ties */
} tally;

/* While components and topics still share their numbers. Returns how many are empty. */
static size_t take_tally(const tp_dataset *data, const tp_classifier *classifier,
                         const tp_placement *rows, tally *tallies)
{
    size_t empty = 0;
    memset(tallies, 0, (tp_component_count(classifier) + 1) * sizeof *tallies);
    for (size_t row = 0; row < data->counts->rows; row++) {
        tally *own = &tallies[rows[row].topics[0]];
        own->rows++;
        own->fit += (uint64_t)(rows[row].fit * 1e6);
        own->hash += tp_row_document(data, row)->hash;
    }
    for (size_t a = 0; a < tp_component_count(classifier); a++)
        empty += classifier->components[a].topic && !tallies[a + 1].rows;
    return empty;
}

static gboolean is_worse(const tp_dataset *data, const tp_placement *rows, size_t row, size_t than)
{
    const int little = rows[row].marks & TP_LITTLE_TEXT, other = rows[than].marks & TP_LITTLE_TEXT;
    if (little != other || rows[row].fit != rows[than].fit)
        return little != other ? other != 0 : rows[row].fit < rows[than].fit;
    return tp_row_document(data, row)->hash < tp_row_document(data, than)->hash;
}

static uint32_t worst_row(const tp_dataset *data, const tp_placement *rows, const tally *tallies)
{
    uint32_t worst = TP_NONE;
    for (uint32_t row = 0; row < data->counts->rows; row++)
        if (tp_row_counts_once(data, row) && rows[row].fit < tp_perfect_fit &&
            (!rows[row].topics[0] || tallies[rows[row].topics[0]].rows > 1) &&
            (worst == TP_NONE || is_worse(data, rows, row, worst)))
            worst = row;
    return worst;
}

static gboolean copy_row(tp_context *context, const tp_dataset *data, uint32_t row,
                         tp_classifier *classifier, size_t component, GError **error)
{
    g_autoptr(tp_sparse) counts = tp_counts_gather(context, data->counts, &row, 1, error);
    g_autoptr(tp_weighted) x =
        counts ? tp_weighted_new(context, &classifier->weighting, TP_FORM_X, counts, error) : NULL;
    if (!x)
        return FALSE;
    double squares = 0;
    for (size_t cell = 0; cell < x->starts[1]; cell++)
        squares += x->values[cell] * x->values[cell];
    for (size_t cell = 0; cell < x->starts[1]; cell++)
        tp_dense_row(classifier->h, x->indices[cell])[component] = x->values[cell] / sqrt(squares);
    return TRUE;
}

static gboolean fill_or_drop(tp_context *context, const tp_dataset *data, gboolean may_fill,
                             tp_placement *rows, tally *tallies, tp_classifier *classifier,
                             GError **error)
{
    for (size_t a = 0; a < tp_component_count(classifier); a++) {
        if (tallies[a + 1].rows || !classifier->components[a].topic)
            continue;
        for (size_t term = 0; term < classifier->h->rows; term++)
            tp_dense_row(classifier->h, term)[a] = 0;
        const uint32_t row = may_fill ? worst_row(data, rows, tallies) : TP_NONE;
        if (row == TP_NONE) {
            classifier->components[a].topic = 0;
            continue;
        }
        tallies[rows[row].topics[0]].rows--;
        rows[row].fit = 1;
        classifier->components[a].steadiness *= 0; /* no vote found it */
        if (!copy_row(context, data, row, classifier, a, error))
            return FALSE;
    }
    g_clear_pointer(&classifier->gram, tp_dense_free);
    g_clear_pointer(&classifier->h_sums, g_free);
    return tp_classifier_prepare(context, classifier, error);
}

static gboolean number_by_size(const tally *tallies, tp_classifier *classifier, tp_placement *rows,
                               size_t row_count, GError **error)
{
    const size_t count = tp_component_count(classifier);
    g_autofree tp_keyed *order = g_new(tp_keyed, count);
    for (uint32_t a = 0; a < count; a++)
        order[a] =
            (tp_keyed){~((uint64_t)tallies[a + 1].rows << 32 | tallies[a + 1].hash >> 32), a};
    if (!tp_sort_keyed(order, count, error))
        return FALSE;
    for (size_t place = 0; place < count && tallies[order[place].index + 1].rows; place++) {
        const tally *own = &tallies[order[place].index + 1];
        classifier->components[order[place].index].topic = place + 1;
        classifier->components[order[place].index].usual_fit =
            (double)own->fit / 1e6 / (double)own->rows;
    }
    for (tp_placement *row = rows; row < rows + row_count; row++) {
        if (row->topics[0] && tp_fits_poorly(&classifier->components[row->topics[0] - 1], row->fit))
            row->marks |= TP_POOR_FIT;
        for (size_t place = 0; place < TP_MIX && row->topics[place]; place++)
            row->topics[place] = classifier->components[row->topics[place] - 1].topic;
    }
    return TRUE;
}

tp_placement *tp_settle_classifier(tp_context *context, const tp_dataset *data,
                                   tp_classifier *classifier, GError **error)
{
    g_autofree tally *tallies = g_new(tally, tp_component_count(classifier) + 1);
    for (int round = 0;; round++) {
        g_autofree tp_placement *rows = tp_place_rows(context, classifier, data->counts, error);
        if (!rows)
            return NULL;
        if (!take_tally(data, classifier, rows, tallies))
            return number_by_size(tallies, classifier, rows, data->counts->rows, error)
                       ? g_steal_pointer(&rows)
                       : NULL;
        if (!fill_or_drop(context, data, round < TP_SETTLING_ROUNDS, rows, tallies, classifier,
                          error))
            return NULL;
    }
}
