/* topicle_job_table: one of a model's CSV files, to the job's output. */
#include "report/tables/tables.h"

#include "api/public/handle.h"

typedef struct {
    const tp_model *model;
    const char *name;
} request;

static gboolean write_table(tp_call *call, void *data, GError **error)
{
    const request *self = data;
    if (g_str_equal(self->name, "documents"))
        return tp_write_documents(call->context, self->model, call->out, error);
    if (g_str_equal(self->name, "passages") && tp_model_is_split(self->model))
        return tp_write_passages(call->context, self->model, call->out, error);
    return tp_fail(error, TP_ERROR_NOT_FOUND, "the model has no table of %s", self->name);
}

topicle_status topicle_job_table(topicle_job *job, const topicle_model *model, const char *name)
{
    g_autoptr(tp_model) current = tp_current_model(model);
    return tp_job_perform(job, write_table, &(request){current, name});
}
