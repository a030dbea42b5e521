#include "model/query/field_profiles.h"

#include "base/memory.h"
#include "base/order.h"
#include "text/corpus/blockwise.h"
#include "text/corpus/fields.h"
#include "topics/describe/keywords.h"
#include "topics/groups.h"
#include "topics/trends/fields.h"

enum {
    MOST_SAMPLED_ROWS = 200000,
};

typedef struct {
    size_t first_spelling; /* its place in the texts */
    uint32_t documents, last_document;
} tally;

typedef struct {
    const tp_model *model;
    const char *field;
    tp_field_profiles *field_profiles;
    tp_buffer texts;            /* for each use: its row, then its value and a NUL */
    tp_buffer use_rows, values; /* uint32_t, for each use */
    tp_buffer tallies;          /* for each value */
    tp_groups *uses;            /* by field_profile */
    tp_sample *sample;
    uint32_t *sampled; /* by row: its place in the sample, or TP_NONE */
    tp_background background;
} profiling;

static void clear_profiling(profiling *self)
{
    tp_buffer_clear(&self->texts);
    tp_buffer_clear(&self->use_rows);
    tp_buffer_clear(&self->values);
    tp_buffer_clear(&self->tallies);
    tp_groups_free(self->uses);
    tp_sample_free(self->sample);
    g_free(self->sampled);
    g_free((void *)self->background.frequencies);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(profiling, clear_profiling)

static gboolean list_block(const void *data, size_t index, tp_buffer *texts, GError **error)
{
    const profiling *self = data;
    const tp_dataset *dataset = &self->model->data;
    const tp_count_block *block = &dataset->counts->blocks[index];
    g_auto(tp_buffer) records = {0};
    g_auto(tp_field_cache) cache = {0};
    const char *packed = tp_block_records(dataset->corpus, index, &records, error);
    tp_record record = {0};
    size_t next = dataset->corpus->blocks[index].first, length = 0;
    for (uint32_t row = block->first; packed && row < block->first + block->count; row++) {
        const tp_passage passage = dataset->counts->passages[row];
        for (; next <= passage.document; next++)
            packed = tp_record_unpack(packed, &record);
        const char *rest = tp_passage_field(&cache, &record, passage, self->field), *value;
        while (self->model->rows[row].topics[0] && rest && tp_next_value(&rest, &value, &length)) {
            tp_put_bytes(texts, &row, sizeof row);
            tp_put_bytes(texts, value, length);
            tp_put_char(texts, '\0');
        }
    }
    return packed != NULL;
}

/* Values that differ only in letter case are one. */
static gboolean number_values(profiling *self, GError **error)
{
    g_auto(tp_names) keys = {0};
    for (size_t at = 0; at < self->texts.length; at += strlen(self->texts.data + at) + 1) {
        uint32_t row = 0;
        memcpy(&row, self->texts.data + at, sizeof row);
        at += sizeof row;
        const char *text = self->texts.data + at;
        g_autofree char *key =
            g_str_is_ascii(text) ? g_ascii_strdown(text, -1) : g_utf8_casefold(text, -1);
        const uint32_t value = tp_names_add_text(&keys, key);
        if (value == tp_count(&self->tallies, tally))
            tp_push(&self->tallies, tally, at, 0, TP_NONE);
        if (value >= tp_count(&self->tallies, tally))
            return tp_fail_memory(error);
        tally *own = tp_items(&self->tallies, tally) + value;
        const uint32_t document = self->model->data.counts->passages[row].document;
        own->documents += own->last_document != document;
        own->last_document = document;
        tp_push(&self->use_rows, uint32_t, row);
        tp_push(&self->values, uint32_t, value);
    }
    return tp_buffer_finish(&self->use_rows, error) && tp_buffer_finish(&self->values, error);
}

static gboolean choose_values(profiling *self, size_t most, GError **error)
{
    tp_field_profiles *field_profiles = self->field_profiles;
    const tally *tallies = tp_items(&self->tallies, tally);
    const size_t total = field_profiles->values = tp_count(&self->tallies, tally);
    g_autofree tp_keyed *order = tp_new(tp_keyed, total, error);
    g_autofree uint32_t *places = tp_new(uint32_t, total, error);
    if (!order || !places ||
        !(field_profiles->items = tp_new0(tp_field_profile, MIN(most, total), error)))
        return FALSE;
    for (uint32_t i = 0; i < total; i++)
        order[i] = (tp_keyed){UINT32_MAX - tallies[i].documents, i};
    if (!tp_sort_keyed(order, total, error))
        return FALSE;
    for (uint32_t i = 0; i < total; i++)
        places[order[i].index] = i;
    for (; field_profiles->count < MIN(most, total); field_profiles->count++) {
        const tally *own = &tallies[order[field_profiles->count].index];
        field_profiles->items[field_profiles->count] =
            (tp_field_profile){g_strdup(self->texts.data + own->first_spelling), own->documents};
    }
    uint32_t *values = tp_items(&self->values, uint32_t);
    const size_t uses = tp_count(&self->values, uint32_t);
    for (size_t i = 0; i < uses; i++)
        values[i] = places[values[i]];
    self->uses = tp_groups_new(values, uses, field_profiles->count, error);
    return self->uses != NULL;
}

static gboolean take_sample(tp_context *context, profiling *self, GError **error)
{
    const tp_dataset *data = &self->model->data;
    uint32_t *frequencies = tp_new0(uint32_t, data->counts->columns, error);
    self->background =
        (tp_background){data->lexicon, &self->model->classifier->weighting, frequencies};
    self->sampled = tp_new(uint32_t, data->counts->rows, error);
    self->sample =
        tp_sample_new(context, data, (tp_sampling){0, MOST_SAMPLED_ROWS, SIZE_MAX}, error);
    if (!frequencies || !self->sampled || !self->sample)
        return FALSE;
    const tp_sparse *counts = self->sample->counts;
    self->background.rows = counts->rows;
    memset(self->sampled, 0xff, data->counts->rows * sizeof *self->sampled);
    for (uint32_t i = 0; i < counts->rows; i++)
        self->sampled[self->sample->rows[i]] = i;
    for (size_t cell = 0; cell < counts->starts[counts->rows]; cell++)
        frequencies[counts->indices[cell]]++;
    return TRUE;
}

static void add_shares(const tp_model *model, const uint32_t *rows, size_t count,
                       tp_field_profile *field_profile)
{
    const tp_counts *counts = model->data.counts;
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        const uint32_t document = counts->passages[rows[begin]].document;
        double total = 0;
        for (; end < count && counts->passages[rows[end]].document == document; end++)
            total += counts->passages[rows[end]].words;
        for (size_t i = begin; i < end; i++) {
            const tp_topic *topic =
                tp_topic_numbered(model->topics, model->rows[rows[i]].topics[0]);
            field_profile->shares[topic - model->topics->items] +=
                counts->passages[rows[i]].words / MAX(total, 1) / (double)field_profile->documents;
        }
    }
}

static gboolean profile_value(void *data, size_t index, int worker, GError **error)
{
    const profiling *self = data;
    tp_field_profile *field_profile = &self->field_profiles->items[index];
    const uint32_t *uses = tp_group_rows(self->uses, index);
    g_autofree uint32_t *rows = tp_new(uint32_t, tp_group_size(self->uses, index), error);
    g_autofree uint32_t *frequencies = tp_new0(uint32_t, self->sample->counts->columns, error);
    field_profile->shares = tp_new0(double, self->model->topics->count, error);
    if (!rows || !frequencies || !field_profile->shares)
        return FALSE;
    for (size_t i = 0; i < tp_group_size(self->uses, index); i++) {
        const uint32_t row = tp_items(&self->use_rows, uint32_t)[uses[i]];
        if (!field_profile->rows ||
            rows[field_profile->rows - 1] != row) /* a list may repeat a value */
            rows[field_profile->rows++] = row;
    }
    add_shares(self->model, rows, field_profile->rows, field_profile);
    size_t sampled = 0;
    for (size_t i = 0; i < field_profile->rows; i++)
        if (self->sampled[rows[i]] != TP_NONE)
            rows[sampled++] = self->sampled[rows[i]];
    tp_add_frequencies(self->sample->counts, rows, sampled, frequencies);
    field_profile->word_count = tp_choose_keywords(&self->background, frequencies, sampled,
                                                   TP_FIELD_PROFILE_WORDS, field_profile->words);
    return TRUE;
}

gboolean tp_profile_field(tp_context *context, const tp_model *model, const char *field,
                          size_t most, tp_field_profiles *field_profiles, GError **error)
{
    const tp_corpus *corpus = model->data.corpus;
    g_auto(profiling) self = {model, field, field_profiles};
    if (!tp_write_blocks(context, corpus, list_block, &self, &self.texts, error) ||
        !tp_buffer_finish(&self.texts, error))
        return FALSE;
    if (!self.texts.length)
        return tp_check_fields(context, corpus, "by", (const char *const[]){field, NULL}, error) &&
               tp_fail(error, TP_ERROR_INPUT, "--by: no document in a topic has a %s", field);
    return number_values(&self, error) && choose_values(&self, most, error) &&
           take_sample(context, &self, error) &&
           tp_parallel(context, field_profiles->count, profile_value, &self, error);
}

void tp_field_profiles_clear(tp_field_profiles *field_profiles)
{
    for (size_t i = 0; i < field_profiles->count; i++) {
        g_free(field_profiles->items[i].label);
        g_free(field_profiles->items[i].shares);
    }
    g_free(field_profiles->items);
}
