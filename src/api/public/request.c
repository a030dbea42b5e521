/* topicle_job_request: a question or an edit, in JSON. */
#include "api/requests/request.h"

#include "api/public/handle.h"
#include "model/file/file.h"

#define EDIT_KEY "edit"
#define STATE_KEY "state"

enum {
    STATE_BYTES = 17
};

/* What stands after the folder on the command line. */
static const tp_option word_table[] = {{EDIT_KEY, TP_LIST}, {0}};
static const tp_option_group word_group = {NULL, sizeof(char **), word_table};

static const tp_option state_table[] = {{STATE_KEY, TP_STRING}, {0}};
static const tp_option_group state_group = {NULL, sizeof(char *), state_table};

static const tp_option_group *const question_keys[] = {&tp_question_option_group, &state_group,
                                                       NULL};
static const tp_option_group *const page_keys[] = {&tp_page_option_group, &state_group, NULL};
static const tp_option_group *const edit_keys[] = {&word_group, &tp_edit_option_group, &state_group,
                                                   NULL};

typedef struct {
    topicle_model *model;
    const char *text, *answer;
} request;

static gboolean keep_answer(request *self, const tp_call *call, json_object *json, GError **error)
{
    call->answer->length = 0;
    tp_json_write(call->answer, json, FALSE);
    self->answer = tp_buffer_text(call->answer);
    return tp_buffer_finish(call->answer, error);
}

static void spell_state(const tp_model *model, char state[STATE_BYTES])
{
    g_snprintf(state, STATE_BYTES, "%016" G_GINT64_MODIFIER "x", (guint64)tp_stamp_of(model).state);
}

void topicle_model_state(const topicle_model *model, char state[STATE_BYTES])
{
    g_autoptr(tp_model) current = tp_current_model(model);
    spell_state(current, state);
}

static gboolean check_state(const tp_model *model, const char *expected, GError **error)
{
    char state[STATE_BYTES];
    if (!expected)
        return TRUE;
    spell_state(model, state);
    return g_str_equal(state, expected) ||
           tp_fail(error, TP_ERROR_CONFLICT, "the topics have been changed elsewhere");
}

/* The edited model takes the old one's place only when nothing can fail any more. */
static gboolean respond(request *self, const tp_call *call, const tp_settings *settings,
                        const char *const *words, GError **error)
{
    g_autoptr(tp_model) current = tp_current_model(self->model), edited = NULL;
    g_autoptr(json_object) json = json_object_new_object();
    const tp_response response = {call->context, current, json, call->out};
    if (!check_state(current, tp_settings_text(settings, STATE_KEY), error))
        return FALSE;
    if (tp_settings_values(settings, &tp_page_option_group))
        return tp_answer_page(&response, settings, &self->model->page, error) &&
               keep_answer(self, call, json, error);
    if (!words)
        return tp_ask(&response, settings, error) && keep_answer(self, call, json, error);
    if (!(edited = tp_apply_edit(&response, words, settings, error)) ||
        !tp_keep_going(call->context, error) || !keep_answer(self, call, json, error))
        return FALSE;
    pthread_mutex_lock(&self->model->lock);
    tp_model_free(self->model->current);
    self->model->current = g_steal_pointer(&edited);
    pthread_mutex_unlock(&self->model->lock);
    return TRUE;
}

static gboolean serve(tp_call *call, void *data, GError **error)
{
    request *self = data;
    g_autoptr(json_object) json = tp_parse_options(self->text, error);
    if (!json || !tp_check_not_assigned(self->model, error))
        return FALSE;
    const gboolean is_edit = json_object_object_get(json, EDIT_KEY) != NULL;
    const gboolean is_page = json_object_object_get(json, TP_PAGE_KEY) != NULL;
    g_autoptr(tp_settings) settings = tp_settings_new(is_edit   ? edit_keys
                                                      : is_page ? page_keys
                                                                : question_keys);
    if (!tp_settings_set_all(settings, json, error))
        return FALSE;
    if (!is_edit)
        return respond(self, call, settings, NULL, error);
    const char *const *words = *(const char *const **)tp_settings_values(settings, &word_group);
    if (!words)
        return tp_fail(error, TP_ERROR_OPTION, "an edit needs words, as in [\"merge\", 3, 7]");
    pthread_mutex_lock(&self->model->editing);
    const gboolean done = respond(self, call, settings, words, error);
    pthread_mutex_unlock(&self->model->editing);
    return done;
}

topicle_status topicle_job_request(topicle_job *job, topicle_model *model, const char *text,
                                   const char **answer)
{
    request self = {model, text};
    const topicle_status status = tp_job_perform(job, serve, &self);
    *answer = status == TOPICLE_OK ? self.answer : NULL;
    return status;
}
