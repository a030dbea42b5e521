/* New and old rows are clustered together, by a fit that is not told which are which. If the new
 * ones are more of the same, every cluster gets about its share of them. A cluster that is
 * mostly new is a new subject, unless an old topic is about it already. */
#include "model/update/novelty.h"

#include <math.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/tuning.h"
#include "model/edit/split.h"

enum {
    MILLION = 1000000,
};

/* Of a cluster, or of all rows. */
typedef struct {
    size_t old, new;
    uint64_t old_fit, new_fit; /* sums in millionths, so that the rows' order has no say */
    uint64_t swept;            /* likewise, over the new rows: see add_sweeps */
} tally;

static gboolean is_new_row(const tp_model *model, size_t row)
{
    return tp_row_document(&model->data, row)->arrival == model->update_count;
}

static uint64_t fit_of(const tp_model *model, size_t row)
{
    return (uint64_t)(MAX(0, (double)model->rows[row].fit) * MILLION);
}

static void add_row(const tp_model *model, size_t row, tally *own)
{
    const gboolean is_new = is_new_row(model, row);
    (*(is_new ? &own->new : &own->old))++;
    *(is_new ? &own->new_fit : &own->old_fit) += fit_of(model, row);
}

/* Marks a sample of the old rows and one of the new, by their content's hash. */
static guchar *draw_rows(const tp_model *model, size_t topics, tally all, tally *drawn,
                         GError **error)
{
    const size_t new = MIN(all.new, TP_UPDATE_MOST_ROWS);
    const size_t old = MAX(TP_UPDATE_OLD_ROWS_A_NEW_ONE * new, TP_UPDATE_OLD_ROWS_A_TOPIC * topics);
    guchar *is_drawn = tp_new0(guchar, model->data.counts->rows, error);
    for (size_t row = 0; is_drawn && row < model->data.counts->rows; row++) {
        const tp_document *document = tp_row_document(&model->data, row);
        const uint64_t lot = tp_mix(document->hash + model->data.counts->passages[row].begin + 1);
        is_drawn[row] = tp_row_counts_once(&model->data, row) &&
                        (is_new_row(model, row) ? lot % all.new < new : lot % all.old < old);
        if (is_drawn[row])
            add_row(model, row, drawn);
    }
    return is_drawn;
}

/* As many as there are topics, and room for new ones about as large. */
static size_t count_clusters(size_t topics, tally all, tally drawn)
{
    const double growth = (double)all.new / (double)all.old;
    const size_t extra = (size_t)ceil((double)topics * MIN(growth, sqrt(growth)));
    const size_t wanted =
        MAX(topics + MAX(TP_UPDATE_EXTRA_CLUSTERS, extra), TP_UPDATE_LEAST_CLUSTERS);
    return CLAMP((drawn.old + drawn.new) / TP_UPDATE_ROWS_A_CLUSTER, 2,
                 MIN(wanted, TP_MOST_TOPICS));
}

/* Chernoff's bound on the chance of so many new rows, as minus its logarithm. */
static double surprise(tally own, tally drawn)
{
    const double rows = (double)(own.old + own.new), all = (double)(drawn.old + drawn.new);
    const double new = (double)own.new, expected = rows *(double)drawn.new / all;
    if (new <= expected)
        return 0;
    return new *log(new / expected) +
           (own.old ? (rows - new) * log((rows - new) / (rows - expected)) : 0);
}

/* How much of the cluster would be new, had all rows been drawn. */
static double new_share(tally own, tally drawn, tally all)
{
    const double old = (double)own.old * (double)all.old / (double)MAX(drawn.old, 1);
    const double new = (double)own.new *(double)all.new / (double)drawn.new;
    return own.new ? new / (old + new) : 0;
}

static gboolean is_merged(const tp_model *model, uint32_t topic)
{
    for (guint i = 0; i < model->edits->len; i++) {
        const tp_edit *edit = model->edits->pdata[i];
        if (edit->kind == TP_EDIT_MERGE && edit->topics[0] == topic)
            return TRUE;
    }
    return FALSE;
}

/* A flood of rows on an old topic's subject sweeps that topic's old rows into clusters that are
 * mostly new. A subject that only lodges in the topic leaves them be. Each new row gives its
 * cluster the share of its old topic that was swept up, or all if that is not known. A merged
 * topic holds several subjects on purpose, so a row that fits it well is at home there. */
static void add_sweeps(const tp_model *model, const guchar *is_drawn, const tp_placement *places,
                       tally drawn, tally all, tally *tallies)
{
    const size_t width = tp_topic_width(model->classifier, model->edits);
    g_autofree uint64_t *held = g_new0(uint64_t, width), *swept = g_new0(uint64_t, width);
    for (size_t row = 0; row < model->data.counts->rows; row++) {
        if (!is_drawn[row] || is_new_row(model, row))
            continue;
        const size_t topic = model->rows[row].topics[0];
        held[topic]++;
        swept[topic] += new_share(tallies[places[row].topics[0]], drawn, all) >= 0.5;
    }
    for (size_t row = 0; row < model->data.counts->rows; row++) {
        if (!is_drawn[row] || !is_new_row(model, row))
            continue;
        const uint32_t topic = model->rows[row].topics[0];
        const gboolean is_at_home = !held[topic] || (is_merged(model, topic) &&
                                                     fit_of(model, row) >= all.old_fit / all.old);
        tallies[places[row].topics[0]].swept +=
            is_at_home ? MILLION : MILLION * swept[topic] / held[topic];
    }
}

static gboolean is_new_subject(tally own, tally drawn, tally all)
{
    const double share = new_share(own, drawn, all);
    if (own.new < TP_NOVEL_LEAST_ROWS || share < 0.5 || surprise(own, drawn) < tp_novel_surprise)
        return FALSE;
    const double fit = (double)own.new_fit / (double)own.new;
    const double usual_fit = (double)all.old_fit / (double)all.old;
    const double swept = (double)own.swept / MILLION / (double)own.new;
    /* The more old rows it has drawn in, the stranger its new ones must be. */
    const gboolean is_strange = fit <= usual_fit * MIN(tp_novel_fit, share);
    /* A few forerunners can teach a topic on something else enough of its words to fit it well. */
    const gboolean is_lodger = share >= tp_lodger_share && swept <= tp_lodger_swept;
    return is_strange || is_lodger;
}

/* The number of a new subject that the cluster is much like, or 0. There may be more clusters than
 * subjects, and then one is cut in two. */
static uint32_t find_twin(const tp_classifier *child, const uint32_t *numbers, size_t cluster)
{
    for (size_t a = 0; a < tp_component_count(child); a++)
        for (size_t b = 0; child->components[a].topic == cluster && b < tp_component_count(child);
             b++)
            if (numbers[child->components[b].topic] &&
                tp_dense_row(child->gram, a)[b] >= tp_novel_twin_cosine)
                return numbers[child->components[b].topic];
    return 0;
}

/* Numbers the new subjects from 1, the largest first, and gives all other clusters the number after
 * theirs. `tallies` are by the clusters' numbers. */
static uint32_t number_subjects(tp_classifier *child, const tally *tallies, tally drawn, tally all,
                                size_t room)
{
    const size_t width = tp_classifier_width(child);
    g_autofree uint32_t *numbers = g_new0(uint32_t, width);
    uint32_t count = 0;
    for (size_t cluster = 1; cluster < width && count < room; cluster++) {
        if (!is_new_subject(tallies[cluster], drawn, all))
            continue;
        const uint32_t twin = find_twin(child, numbers, cluster);
        numbers[cluster] = twin ? twin : ++count;
    }
    for (size_t a = 0; a < tp_component_count(child); a++) {
        uint32_t *topic = &child->components[a].topic;
        *topic = !*topic ? 0 : numbers[*topic] ? numbers[*topic] : count + 1;
    }
    return count;
}

static void add_edit(tp_model *model, tp_classifier *child, uint32_t count, uint32_t first)
{
    tp_edit *edit = tp_edit_new(TP_EDIT_NEW_TOPICS, tp_copy_names(model->given_names));
    edit->child = child;
    edit->arrival = model->update_count;
    edit->topics = g_new(uint32_t, count);
    edit->topic_count = count;
    for (uint32_t i = 0; i < count; i++)
        edit->topics[i] = first + i;
    edit->account = count == 1 ? g_strdup_printf("update %u added topic %u", edit->arrival, first)
                               : g_strdup_printf("update %u added topics %u to %u", edit->arrival,
                                                 first, first + count - 1);
    g_ptr_array_add(model->edits, edit);
}

gboolean tp_add_new_topics(tp_context *context, tp_model *model, size_t topics, GError **error)
{
    const size_t rows = model->data.counts->rows;
    tally all = {0}, drawn = {0};
    for (size_t row = 0; row < rows; row++)
        if (tp_row_counts_once(&model->data, row))
            add_row(model, row, &all);
    if (all.new < TP_NOVEL_LEAST_ROWS || !all.old)
        return TRUE;
    g_autofree guchar *is_drawn = draw_rows(model, topics, all, &drawn, error);
    g_autofree tp_placement *places = NULL;
    g_autoptr(tp_classifier) child =
        is_drawn ? tp_learn_among(context, model, is_drawn, count_clusters(topics, all, drawn),
                                  &places, error)
                 : NULL;
    if (!child)
        return FALSE;
    g_autofree tally *tallies = g_new0(tally, tp_classifier_width(child));
    for (size_t row = 0; row < rows; row++)
        if (is_drawn[row])
            add_row(model, row, &tallies[places[row].topics[0]]);
    add_sweeps(model, is_drawn, places, drawn, all, tallies);
    const uint32_t first = tp_topic_width(model->classifier, model->edits);
    const uint32_t count = number_subjects(
        child, tallies, drawn, all, MIN(TP_MOST_TOPICS - topics, TP_LAST_TOPIC_NUMBER + 1 - first));
    if (count)
        add_edit(model, g_steal_pointer(&child), count, first);
    return TRUE;
}
