#include "model/edit/split.h"

#include "base/memory.h"
#include "base/os.h"
#include "topics/methods/method.h"
#include "topics/place/settle.h"

enum {
    BYTES_A_CELL = 64,
};

typedef struct {
    const tp_counts *all;
    tp_counts kept; /* the same rows, but the others are empty */
} subset;

static void clear_subset(subset *self)
{
    tp_store_free(self->kept.store);
    g_free(self->kept.lengths);
    g_free(self->kept.blocks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(subset, clear_subset)

static gboolean fetch_kept(void *user, uint64_t block, tp_buffer *bytes, GError **error)
{
    const subset *self = user;
    const uint32_t *lengths = self->kept.lengths + self->kept.blocks[block].first;
    g_auto(tp_buffer) scratch = {0};
    tp_sparse rows;
    if (!tp_counts_block(self->all, block, &scratch, &rows, error))
        return FALSE;
    tp_push(bytes, size_t, 0);
    for (size_t i = 0, cells = 0; i < rows.rows; i++)
        tp_push(bytes, size_t, cells += lengths[i]);
    for (size_t i = 0; i < rows.rows; i++)
        tp_put_bytes(bytes, rows.indices + rows.starts[i], lengths[i] * sizeof *rows.indices);
    for (size_t i = 0; i < rows.rows; i++)
        tp_put_bytes(bytes, rows.values + rows.starts[i], lengths[i] * sizeof *rows.values);
    return tp_buffer_finish(bytes, error);
}

static gboolean keep_rows(const tp_model *model, const guchar *is_member, subset *self,
                          GError **error)
{
    const tp_counts *all = self->all = model->data.counts;
    self->kept = *all;
    self->kept.store = tp_store_new_fetching(fetch_kept, self);
    self->kept.lengths = tp_new(uint32_t, all->rows, error);
    self->kept.blocks = tp_new(tp_count_block, all->block_count, error);
    if (!self->kept.lengths || !self->kept.blocks)
        return FALSE;
    for (size_t row = 0; row < all->rows; row++)
        self->kept.lengths[row] = is_member[row] ? all->lengths[row] : 0;
    for (size_t b = 0; b < all->block_count; b++)
        self->kept.blocks[b] =
            (tp_count_block){all->blocks[b].first, all->blocks[b].count, {.number = b}};
    return TRUE;
}

/* The words that all of the rows share must now count for little, so weights are learned anew. */
static gboolean weigh(const tp_model *model, const tp_matrix_options *options,
                      const tp_sample *sample, tp_weighting *weighting, GError **error)
{
    g_autoptr(tp_context) silent = tp_context_new(1, NULL);
    return tp_weighting_learn(silent, options, model->classifier->weighting.for_kl,
                              model->data.lexicon, sample->counts, weighting, error);
}

tp_classifier *tp_learn_among(tp_context *context, const tp_model *model, const guchar *is_member,
                              size_t parts, tp_placement **rows, GError **error)
{
    static const tp_option_group *const groups[] = {&tp_topic_option_group, &tp_method_option_group,
                                                    &tp_matrix_option_group, &tp_nmf_method_group,
                                                    NULL};
    g_autoptr(tp_settings) settings = tp_model_settings(model, groups, error);
    g_auto(subset) members = {0};
    if (!settings || !keep_rows(model, is_member, &members, error))
        return NULL;
    const tp_matrix_options *matrix = tp_settings_values(settings, &tp_matrix_option_group);
    const tp_method_options *method = tp_settings_values(settings, &tp_method_option_group);
    const tp_dataset data = {model->data.corpus, model->data.lexicon, &members.kept};
    const tp_sampling plan = {parts, SIZE_MAX, tp_total_memory() / 2 / BYTES_A_CELL};
    g_autoptr(tp_sample) sample = tp_sample_new(context, &data, plan, error);
    if (!sample)
        return NULL;
    g_auto(tp_weighting) weighting = {0};
    const tp_fitting fitting = {.data = &data,
                                .sample = sample,
                                .weighting = &weighting,
                                .options = tp_settings_values(settings, &tp_topic_option_group),
                                .solver = tp_settings_values(settings, &tp_nmf_method_group),
                                .method = method->method};
    g_autoptr(tp_classifier) classifier = weigh(model, matrix, sample, &weighting, error)
                                              ? tp_fit_by_method(context, &fitting, parts, error)
                                              : NULL;
    *rows = classifier ? tp_settle_classifier(context, &data, classifier, error) : NULL;
    return *rows ? g_steal_pointer(&classifier) : NULL;
}

tp_classifier *tp_learn_child(tp_context *context, const tp_model *model, uint32_t topic,
                              size_t parts, GError **error)
{
    g_autofree guchar *is_member = tp_new(guchar, model->data.counts->rows, error);
    g_autofree tp_placement *rows = NULL;
    size_t distinct = 0;
    if (!is_member)
        return NULL;
    for (size_t row = 0; row < model->data.counts->rows; row++) {
        is_member[row] = model->rows[row].topics[0] == topic;
        distinct += is_member[row] && tp_row_counts_once(&model->data, row);
    }
    if (distinct < parts)
        return tp_fail_null(error, TP_ERROR_INPUT,
                            "topic %u has %zu distinct text%s, too few for %zu topics", topic,
                            distinct, distinct == 1 ? "" : "s", parts);
    return tp_learn_among(context, model, is_member, parts, &rows, error);
}
