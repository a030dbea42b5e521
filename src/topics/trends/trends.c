#include "topics/trends/trends.h"

#include <math.h>

enum {
    YEARS = 10000,
    FULL_PERIOD = 8, /* documents */
    LEAST_PERIODS = 5,
};

static const double false_alarms = 0.05; /* the chance of any, among all the topics */

static size_t count_period(const size_t *by_year, size_t first, size_t span)
{
    size_t documents = 0;
    for (size_t year = first; year < first + span; year++)
        documents += by_year[year];
    return documents;
}

/* The shortest span that puts most documents in full periods, if it leaves enough of those. */
static int choose_span(const size_t *by_year, size_t dated)
{
    static const int spans[] = {1, 2, 5, 10, 20, 50};
    int chosen = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(spans); i++) {
        size_t periods = 0, in_full = 0;
        for (size_t first = 0; first < YEARS; first += spans[i]) {
            const size_t documents = count_period(by_year, first, spans[i]);
            periods += documents > 0;
            in_full += documents >= FULL_PERIOD ? documents : 0;
        }
        if (periods < LEAST_PERIODS)
            break;
        chosen = spans[i];
        if (2 * in_full > dated)
            break;
    }
    return chosen;
}

static tp_breakdown *tabulate(const uint16_t *years, const size_t *by_year, size_t span,
                              const tp_mixes *mixes, GError **error)
{
    g_autofree uint16_t *slice_of = g_new0(uint16_t, YEARS / span);
    size_t count = 0;
    for (size_t first = 0; first < YEARS; first += span)
        if (count_period(by_year, first, span))
            slice_of[first / span] = count++;
    tp_breakdown *table =
        tp_breakdown_new(span > 1 ? "period" : TP_FIELD_YEAR, count, mixes->topics, error);
    for (size_t i = 0; table && i < mixes->documents; i++) {
        if (!years[i])
            continue;
        const size_t first = years[i] / span * span;
        tp_slice *slice = &table->slices[slice_of[first / span]];
        if (!slice->label)
            slice->label = span > 1 ? g_strdup_printf("%zu–%zu", first, first + span - 1)
                                    : g_strdup_printf("%zu", first);
        slice->year = (double)first + (double)(span - 1) / 2;
        tp_breakdown_add(table, slice_of[first / span], mixes, i);
        table->covered++;
    }
    if (table)
        tp_breakdown_finish(table);
    return table;
}

/* The number of slices that best halves the documents. */
static size_t find_halfway(const tp_breakdown *years)
{
    size_t half = 1, before = years->slices[0].documents;
    for (; half + 1 < years->count && 2 * before + years->slices[half].documents < years->covered;
         half++)
        before += years->slices[half].documents;
    return half;
}

/* Tests the correlation of the documents' shares with their years' ranks, which for whole documents
 * is the Cochran-Armitage test. */
static tp_trend test_trend(const tp_breakdown *years, size_t half, size_t place)
{
    const double n = (double)years->covered;
    double amounts[2] = {0}, documents[2] = {0}, product = 0, rank_spread = 0, squares = 0;
    for (size_t s = 0; s < years->count; s++) {
        const double size = (double)years->slices[s].documents;
        const double amount = years->amounts[s * years->topics + place];
        const double rank = documents[0] + documents[1] + (size - n) / 2;
        squares += years->squares[s * years->topics + place];
        product += rank * amount;
        rank_spread += rank * rank * size;
        amounts[s >= half] += amount;
        documents[s >= half] += size;
    }
    const double sum = amounts[0] + amounts[1], spread = squares - sum * sum / n;
    const double z = spread > 1e-6 ? product / sqrt(rank_spread * spread / n) : 0;
    tp_trend trend = {0, amounts[0] / documents[0], amounts[1] / documents[1],
                      erfc(fabs(z) / G_SQRT2)};
    if (trend.p * (double)years->topics < false_alarms && z * (trend.late - trend.early) > 0)
        trend.direction = z > 0 ? 1 : -1;
    return trend;
}

static void test_trends(tp_trends *trends)
{
    const size_t half = find_halfway(trends->years);
    trends->pivot = (int)trends->years->slices[half].year;
    trends->topics = g_new(tp_trend, trends->years->topics);
    for (size_t t = 0; t < trends->years->topics; t++)
        trends->topics[t] = test_trend(trends->years, half, t);
}

gboolean tp_find_trends(const uint16_t *years, const tp_mixes *mixes, tp_trends *trends,
                        GError **error)
{
    g_autofree size_t *by_year = g_new0(size_t, YEARS);
    for (size_t i = 0; i < mixes->documents; i++)
        by_year[years[i]] += years[i] != 0;
    trends->years = tabulate(years, by_year, 1, mixes, error);
    if (!trends->years)
        return FALSE;
    if (trends->years->count >= 2)
        test_trends(trends);
    trends->span = choose_span(by_year, trends->years->covered);
    return trends->span == 1 ||
           (trends->periods = tabulate(years, by_year, trends->span, mixes, error)) != NULL;
}

void tp_trends_clear(tp_trends *trends)
{
    tp_breakdown_free(trends->years);
    tp_breakdown_free(trends->periods);
    g_free(trends->topics);
}

const char *tp_trend_word(const tp_trends *trends, size_t place)
{
    const int direction = trends->topics ? trends->topics[place].direction : 0;
    return direction > 0 ? "rising" : direction < 0 ? "falling" : "";
}
