#include "topics/place/placement.h"

#include "base/memory.h"
#include "base/tuning.h"

size_t tp_classifier_width(const tp_classifier *classifier)
{
    size_t last = 0;
    for (size_t a = 0; a < tp_component_count(classifier); a++)
        last = MAX(last, classifier->components[a].topic);
    return last + 1;
}

tp_placement tp_place_row(const tp_classifier *classifier, const float *w, const float *cosines,
                          size_t terms)
{
    const uint32_t leader = tp_leading_component(classifier, w);
    if (leader == TP_NONE)
        return (tp_placement){0};
    const tp_component *component = &classifier->components[leader];
    const float fit = MIN(1, cosines[leader]);
    const gboolean is_short =
        (float)terms < MAX(2, tp_little_text * classifier->weighting.usual_length);
    return (tp_placement){.topics = {component->topic},
                          .fit = fit,
                          .marks = (tp_fits_poorly(component, fit) ? TP_POOR_FIT : 0) |
                                   (is_short ? TP_LITTLE_TEXT : 0)};
}

void tp_add_shares(const tp_classifier *classifier, const float *w, const uint32_t *numbers,
                   float part, float *shares)
{
    float total = 0;
    for (size_t a = 0; a < tp_component_count(classifier); a++)
        total += w[a];
    for (size_t a = 0; a < tp_component_count(classifier); a++) {
        const uint32_t topic = classifier->components[a].topic;
        if (w[a] > 0 && topic)
            shares[numbers ? numbers[topic - 1] : topic] += part * (w[a] / total);
    }
}

void tp_keep_largest(const float *shares, size_t width, tp_placement *placement)
{
    const uint16_t own = placement->topics[0];
    *placement = (tp_placement){{own}, {MIN(1, shares[own])}, placement->fit, placement->marks};
    for (size_t topic = 1; own && topic < width; topic++) {
        if (!(shares[topic] > placement->shares[TP_MIX - 1]) || topic == own)
            continue;
        size_t place = TP_MIX - 1;
        for (; place > 1 && placement->shares[place - 1] < shares[topic]; place--) {
            placement->topics[place] = placement->topics[place - 1];
            placement->shares[place] = placement->shares[place - 1];
        }
        placement->topics[place] = topic;
        placement->shares[place] = shares[topic];
    }
}

typedef struct {
    const tp_classifier *classifier;
    const tp_sparse *counts;
    tp_placement *placements;
    float *shares;
    size_t width;
    tp_context *context;
    size_t total; /* rows */
} placing;

static void place_row(void *data, size_t row, const float *w, const float *cosines)
{
    const placing *self = data;
    const size_t terms = self->counts->starts[row + 1] - self->counts->starts[row];
    self->placements[row] = tp_place_row(self->classifier, w, cosines, terms);
    memset(self->shares, 0, self->width * sizeof *self->shares);
    tp_add_shares(self->classifier, w, NULL, 1, self->shares);
    tp_keep_largest(self->shares, self->width, &self->placements[row]);
}

static gboolean place_block(void *data, size_t first, const tp_sparse *rows, int worker,
                            GError **error)
{
    const placing *all = data;
    tp_progress(all->context, "Placing documents", (double)first / (double)all->total);
    const size_t width = tp_classifier_width(all->classifier);
    g_autofree float *shares = g_new(float, width);
    placing self = {all->classifier, rows, all->placements + first, shares, width};
    return tp_classifier_fit(all->classifier, rows, 0, rows->rows, place_row, &self, error);
}

tp_placement *tp_place_rows(tp_context *context, const tp_classifier *classifier,
                            const tp_counts *counts, GError **error)
{
    g_autofree tp_placement *placements = tp_new0(tp_placement, counts->rows, error);
    placing self = {.classifier = classifier,
                    .placements = placements,
                    .context = context,
                    .total = counts->rows};
    if (!placements || !tp_counts_each_own_block(context, counts, place_block, &self, error) ||
        !tp_all_complete(placements, counts->rows * sizeof *placements, error))
        return NULL;
    return g_steal_pointer(&placements);
}

/* 0 for a row that is in no topic. */
static float words_of(tp_document_span span, size_t i)
{
    const uint32_t words = span.data->counts->passages[span.first + i].words;
    return span.rows[i].topics[0] ? (float)MAX(words, 1) : 0;
}

void tp_text_shares(tp_document_span span, float *shares, size_t width)
{
    float total = 0;
    memset(shares, 0, width * sizeof *shares);
    for (size_t i = 0; i < span.count; i++) {
        shares[span.rows[i].topics[0]] += words_of(span, i);
        total += words_of(span, i);
    }
    for (size_t topic = 1; total && topic < width; topic++)
        shares[topic] /= total;
}

/* Format 1 chose a split document's topic by these sums, and its documents keep their topics. */
static void sum_passage_shares(tp_document_span span, float *sums, size_t width)
{
    memset(sums, 0, width * sizeof *sums);
    for (size_t i = 0; i < span.count; i++)
        for (size_t place = 0; place < TP_MIX; place++)
            sums[span.rows[i].topics[place]] += span.rows[i].shares[place] * words_of(span, i);
}

static uint32_t largest_topic(const float *shares, const uint32_t *among, size_t choices)
{
    uint32_t best = among ? among[0] : 1;
    for (uint32_t i = 1; i < choices; i++) {
        const uint32_t topic = among ? among[i] : i + 1;
        best = shares[topic] > shares[best] ? topic : best;
    }
    return best;
}

static tp_placement add_up(tp_document_span span, const uint32_t *among, size_t choices,
                           float *scratch, size_t width)
{
    tp_placement sum = {.marks = TP_POOR_FIT | TP_LITTLE_TEXT};
    float total = 0;
    uint8_t set_aside = 0;
    for (size_t i = 0; i < span.count; i++) {
        set_aside |= span.rows[i].marks & TP_SET_ASIDE;
        total += words_of(span, i);
        sum.fit += span.rows[i].fit * words_of(span, i);
        sum.marks &= span.rows[i].topics[0] ? span.rows[i].marks : UINT8_MAX;
    }
    if (!total)
        return (tp_placement){.marks = set_aside};
    sum.fit /= total;
    if (span.data->lexicon->split.counts_words)
        tp_text_shares(span, scratch, width);
    else
        sum_passage_shares(span, scratch, width);
    sum.topics[0] = largest_topic(scratch, among, among ? choices : width - 1);
    return sum;
}

tp_placement tp_place_document(tp_document_span span, const uint32_t *among, size_t choices,
                               float *scratch, size_t width)
{
    tp_placement own = span.count == 1 ? *span.rows : add_up(span, among, choices, scratch, width);
    const tp_document *document = tp_row_document(span.data, span.first);
    if (own.topics[0] && (document->original != TP_NONE || document->is_doubtful))
        own.marks |= TP_DUPLICATE;
    return own;
}

void tp_share_document(tp_document_span span, float *scratch, size_t width, tp_placement *document)
{
    if (span.data->lexicon->split.kind == TP_SPLIT_NONE) {
        memcpy(document->topics, span.rows->topics, sizeof document->topics);
        memcpy(document->shares, span.rows->shares, sizeof document->shares);
        return;
    }
    tp_text_shares(span, scratch, width);
    tp_keep_largest(scratch, width, document);
}

tp_placement *tp_place_documents(const tp_dataset *data, const tp_placement *rows, size_t width,
                                 GError **error)
{
    const tp_counts *counts = data->counts;
    g_autofree float *scratch = g_new(float, width);
    tp_placement *documents = tp_new0(tp_placement, data->corpus->document_count, error);
    for (size_t begin = 0, end = 0; documents && begin < counts->rows; begin = end) {
        end = tp_document_end(counts, begin);
        const tp_document_span span = {data, begin, end - begin, rows + begin};
        tp_placement *own = &documents[counts->passages[begin].document];
        *own = tp_place_document(span, NULL, 0, scratch, width);
        tp_share_document(span, scratch, width, own);
    }
    return documents;
}

void tp_mark_unplaced(const tp_dataset *data, const tp_placement *documents)
{
    for (size_t row = 0; row < data->counts->rows; row++) {
        const uint32_t document = data->counts->passages[row].document;
        tp_document *own = &data->corpus->documents[document];
        /* Other threads may be reading a corpus that was marked before. */
        if (!documents[document].topics[0] &&
            !(documents[document].marks & (TP_SETTLED_COPY | TP_SET_ASIDE)) &&
            own->reason != TP_NO_TERMS)
            own->reason = TP_NO_TERMS;
    }
}

void tp_put_marks(tp_buffer *out, uint8_t marks)
{
    static const char *const words[] = {"poor fit", "little text", "suspected duplicate",
                                        "moved by hand", "new"};
    const char *separator = "";
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (marks >> i & 1) {
            tp_put(out, separator);
            tp_put(out, words[i]);
            separator = "; ";
        }
    }
}

uint32_t *tp_labels_of(const tp_placement *placements, size_t count, GError **error)
{
    uint32_t *labels = tp_new(uint32_t, count, error);
    for (size_t i = 0; labels && i < count; i++)
        labels[i] = placements[i].topics[0] ? placements[i].topics[0] - 1U : TP_NONE;
    return labels;
}
