/* The public model: what a job found, opened or assigned. */
#include <pthread.h>

#include "api/commands/assign.h"
#include "model/file/file.h"

/* Counted by reference, since an assignment borrows from the model that made it. */
struct topicle_model {
    tp_model *model;
    topicle_model *lender; /* if `model` is an assignment */
    size_t *counts;        /* of documents, by topic's place */
    pthread_mutex_t lock;
    const char ***ids; /* by block; read when one is first asked for */
};

static topicle_model *wrap(tp_model *model, topicle_model *lender)
{
    if (!model)
        return NULL;
    topicle_model *self = g_atomic_rc_box_new0(topicle_model);
    self->model = model;
    self->lender = lender ? g_atomic_rc_box_acquire(lender) : NULL;
    self->counts = tp_count_by_topic(model);
    self->ids = g_new0(const char **, model->data.corpus->block_count);
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

static void clear_model(void *data)
{
    topicle_model *self = data;
    for (size_t b = 0; b < self->model->data.corpus->block_count; b++)
        g_free(self->ids[b]);
    (self->lender ? tp_assignment_free : tp_model_free)(self->model);
    topicle_model_free(self->lender);
    g_free(self->ids);
    g_free(self->counts);
    pthread_mutex_destroy(&self->lock);
}

void topicle_model_free(topicle_model *model)
{
    if (model)
        g_atomic_rc_box_release_full(model, clear_model);
}

typedef struct {
    const char *path;
    topicle_model *source;
    tp_model *result;
} request;

static gboolean check_call(const tp_call *call, const char *command, GError **error)
{
    if (!g_str_equal(call->command, command))
        return tp_fail(error, TP_ERROR_OPTION, "topicle_job_%s needs a job made for \"%s\"",
                       command, command);
    return call->arguments[0] ||
           tp_fail(error, TP_ERROR_OPTION, "the job has no input and no text");
}

static gboolean cluster(tp_call *call, void *data, GError **error)
{
    call->model = &((request *)data)->result;
    return check_call(call, "cluster", error) && tp_find_command("cluster")->run(call, error);
}

static gboolean open_model(tp_call *call, void *data, GError **error)
{
    request *self = data;
    self->result = tp_model_open(call->context, self->path, error);
    return self->result != NULL;
}

static gboolean assign(tp_call *call, void *data, GError **error)
{
    request *self = data;
    return check_call(call, "assign", error) &&
           (self->result = tp_assign_call(call, self->source->model, call->arguments, error));
}

static topicle_status perform(topicle_job *job, tp_job_work work, request self,
                              topicle_model **result)
{
    const topicle_status status = tp_job_perform(job, work, &self);
    *result = wrap(self.result, self.source);
    if (status != TOPICLE_OK)
        g_clear_pointer(result, topicle_model_free);
    return status;
}

topicle_status topicle_job_cluster(topicle_job *job, topicle_model **model)
{
    return perform(job, cluster, (request){0}, model);
}

topicle_status topicle_job_open(topicle_job *job, const char *path, topicle_model **model)
{
    return perform(job, open_model, (request){.path = path}, model);
}

topicle_status topicle_job_assign(topicle_job *job, topicle_model *model, topicle_model **assigned)
{
    return perform(job, assign, (request){.source = model}, assigned);
}

int topicle_model_topic(const topicle_model *model, size_t index, topicle_topic_info *info)
{
    if (index >= model->model->topics->count)
        return 0;
    const tp_topic *topic = &model->model->topics->items[index];
    *info = (topicle_topic_info){(int)topic->number, topic->name, model->counts[index],
                                 topic->coherence};
    return 1;
}

int topicle_model_keyword(const topicle_model *model, int topic, size_t index,
                          topicle_keyword_info *info)
{
    const tp_topic *own = tp_model_topic(model->model, topic, NULL);
    if (!own || index >= own->keyword_count)
        return 0;
    const tp_keyword *keyword = &own->keywords[index];
    *info = (topicle_keyword_info){tp_term_label(model->model->data.lexicon, keyword->term),
                                   keyword->score};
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

static const char *id_of(topicle_model *self, size_t document)
{
    const tp_corpus *corpus = self->model->data.corpus;
    const size_t block = tp_corpus_block_of(corpus, document);
    pthread_mutex_lock(&self->lock);
    const char **ids = self->ids[block] =
        self->ids[block] ? self->ids[block] : read_ids(corpus, block);
    pthread_mutex_unlock(&self->lock);
    return ids ? ids[document - corpus->blocks[block].first] : NULL;
}

int topicle_model_document(const topicle_model *model, size_t index, topicle_document_info *info)
{
    const tp_corpus *corpus = model->model->data.corpus;
    if (index >= corpus->document_count)
        return 0;
    const tp_placement *own = &model->model->documents[index];
    *info = (topicle_document_info){.id = id_of((topicle_model *)model, index),
                                    .topic = own->topics[0],
                                    .fits_poorly = (own->marks & TP_POOR_FIT) != 0,
                                    .share = own->shares[0],
                                    .reason = tp_reason_text(corpus->documents[index].reason)};
    return 1;
}
