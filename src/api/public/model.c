/* A public model's topics, terms and documents, one at a time. */
#include "api/public/handle.h"

int topicle_model_topic(const topicle_model *model, size_t index, topicle_topic_info *info)
{
    g_autoptr(tp_model) current = tp_current_model(model);
    if (index >= current->topics->count)
        return 0;
    const tp_topic *topic = &current->topics->items[index];
    *info = (topicle_topic_info){(int)topic->number, topic->name,
                                 model->assigned ? model->assigned[index] : topic->documents,
                                 topic->coherence};
    return 1;
}

int topicle_model_keyword(const topicle_model *model, int topic, size_t index,
                          topicle_keyword_info *info)
{
    g_autoptr(tp_model) current = tp_current_model(model);
    const tp_topic *own = tp_model_topic(current, topic, NULL);
    if (!own || index >= own->keyword_count)
        return 0;
    const tp_keyword *keyword = &own->keywords[index];
    *info =
        (topicle_keyword_info){tp_term_label(current->data.lexicon, keyword->term), keyword->score};
    return 1;
}

int topicle_model_term(const topicle_model *model, size_t index, topicle_term_info *info)
{
    g_autoptr(tp_model) current = tp_current_model(model);
    if (index >= tp_term_count(current->data.lexicon))
        return 0;
    *info = (topicle_term_info){tp_term_label(current->data.lexicon, index),
                                current->classifier->weighting.terms[index].m};
    return 1;
}

/* One allocation: the pointers, and then the ids that they point to. */
static const char **read_ids(const tp_corpus *corpus, size_t block)
{
    const size_t count = corpus->blocks[block].count;
    g_auto(tp_buffer) scratch = {0}, all = {0};
    const char *packed = tp_block_records(corpus, block, &scratch, NULL);
    if (!packed || !tp_buffer_reserve(&all, count * sizeof(char *)))
        return NULL;
    all.length = count * sizeof(char *);
    for (size_t i = 0; i < count; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        tp_put_bytes(&all, record.id, strlen(record.id) + 1);
    }
    if (all.failure)
        return NULL;
    const char **ids = (void *)g_steal_pointer(&all.data), *at = (const char *)(ids + count);
    for (size_t i = 0; i < count; i++, at += strlen(at) + 1)
        ids[i] = at;
    return ids;
}

static const char *id_of(topicle_model *self, const tp_corpus *corpus, size_t document)
{
    const size_t block = tp_corpus_block_of(corpus, document);
    pthread_mutex_lock(&self->lock);
    const char **ids = self->ids[block] =
        self->ids[block] ? self->ids[block] : read_ids(corpus, block);
    pthread_mutex_unlock(&self->lock);
    return ids ? ids[document - corpus->blocks[block].first] : NULL;
}

int topicle_model_document(const topicle_model *model, size_t index, topicle_document_info *info)
{
    g_autoptr(tp_model) current = tp_current_model(model);
    const tp_corpus *corpus = current->data.corpus;
    if (index >= corpus->document_count)
        return 0;
    const tp_placement *own = &current->documents[index];
    *info = (topicle_document_info){.id = id_of((topicle_model *)model, corpus, index),
                                    .topic = own->topics[0],
                                    .fits_poorly = (own->marks & TP_POOR_FIT) != 0,
                                    .share = own->shares[0],
                                    .reason = tp_reason_text(tp_model_reason(current, index))};
    return 1;
}
