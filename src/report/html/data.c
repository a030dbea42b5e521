#include "report/html/data.h"

#include "base/memory.h"
#include "read/record/retraction.h"
#include "text/language/fold.h"

static void number_words(tp_page_data *self, const tp_topic *topic)
{
    for (size_t i = 0; i < topic->keyword_count; i++)
        if (!self->keyword_of_term[topic->keywords[i].term])
            self->keyword_of_term[topic->keywords[i].term] = ++self->keywords;
    for (size_t i = 0; i < topic->heading_count; i++) {
        const char *heading = topic->headings[i].text;
        g_autofree char *key = tp_caseless(heading, strlen(heading));
        tp_names_add_text(&self->headings, key);
    }
}

static gboolean mark_block(void *data, size_t index, int worker, GError **error)
{
    const tp_page_data *self = data;
    const tp_corpus *corpus = self->model->data.corpus;
    const tp_block *block = &corpus->blocks[index];
    g_auto(tp_buffer) scratch = {0};
    const char *packed = tp_block_records(corpus, index, &scratch, error);
    for (size_t i = block->first; packed && i < block->first + block->count; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        if (self->model->documents[i].topics[0])
            self->own_marks[i] = (tp_is_retracted(&record) ? TP_PAGE_RETRACTED : 0) |
                                 (corpus->documents[i].has_text ? 0 : TP_PAGE_TITLE_ONLY);
    }
    return packed != NULL;
}

tp_page_data *tp_page_data_new(tp_context *context, const tp_model *model,
                               const tp_crosstabs *crosstabs, GError **error)
{
    const tp_corpus *corpus = model->data.corpus;
    g_autoptr(tp_page_data) self = g_new(tp_page_data, 1);
    *self = (tp_page_data){model, crosstabs};
    if (!(self->keyword_of_term = tp_new0(uint32_t, model->data.counts->columns, error)) ||
        !(self->own_marks = tp_new0(uint8_t, corpus->document_count, error)))
        return NULL;
    for (size_t t = 0; t < model->topics->count; t++)
        number_words(self, &model->topics->items[t]);
    return tp_names_ok(&self->headings, error) &&
                   tp_parallel(context, corpus->block_count, mark_block, self, error)
               ? g_steal_pointer(&self)
               : NULL;
}

void tp_page_data_free(tp_page_data *data)
{
    if (!data)
        return;
    g_free(data->keyword_of_term);
    g_free(data->own_marks);
    tp_names_clear(&data->headings);
    g_free(data);
}

uint32_t tp_page_heading(const tp_page_data *data, const char *heading, size_t length)
{
    g_autofree char *key = tp_caseless(heading, length);
    return tp_names_find(&data->headings, key, strlen(key));
}
