#include "app/calls.h"

#include "app/guards.h"

enum {
    SAMPLE_RECORDS = 20,
    SAMPLE_BYTES = 4 << 20,
};

typedef struct {
    app_desk *desk;
    json_object *body, *answer;
    topicle_job *job;
    GString *output; /* the job's */
    size_t lines;
} call;

static json_object *member(const call *self, const char *key)
{
    return json_object_object_get(self->body, key);
}

static const char *text_of(const call *self, const char *key)
{
    return member(self, key) ? json_object_get_string(member(self, key)) : "";
}

static int batch_of(const call *self)
{
    return json_object_get_int(member(self, "batch"));
}

static void answer_text(const call *self, const char *key, const char *text)
{
    json_object_object_add(self->answer, key, json_object_new_string(text));
}

static gboolean check(const call *self, topicle_status status, GError **error)
{
    return app_check(self->job, status, error);
}

static gboolean set_options(const call *self, GError **error)
{
    json_object *options = member(self, "options");
    return app_check_options(options, error) &&
           (!options ||
            check(self, topicle_job_set_json(self->job, text_of(self, "options")), error));
}

static gboolean set_inputs(const call *self, GError **error)
{
    return set_options(self, error) &&
           app_batch_offer(self->desk->home, batch_of(self), self->job, error);
}

static app_results *results_of(const call *self, GError **error)
{
    return app_home_results(self->desk->home, text_of(self, "results"), error);
}

/* Getting started */

static gboolean list(call *self, GError **error)
{
    app_home_describe(self->desk->home, self->answer);
    return TRUE;
}

static gboolean new_batch(call *self, GError **error)
{
    const int batch = app_batch_new(self->desk->home, error);
    json_object_object_add(self->answer, "batch", json_object_new_int(batch));
    return batch > 0;
}

static gboolean download(call *self, GError **error)
{
    g_autofree char *path =
        app_batch_file(self->desk->home, batch_of(self), text_of(self, "name"), error);
    topicle_job_add_argument(self->job, text_of(self, "query"));
    if (!path || !check(self, topicle_job_set_json(self->job, self->desk->connection), error) ||
        !check(self, topicle_job_set(self->job, "output", path), error))
        return FALSE;
    const gboolean done = check(self, topicle_job_run(self->job), error);
    g_autofree char *partial = g_strconcat(path, ".topicle-partial", NULL);
    (void)remove(partial); /* or it would be read with the batch's other files */
    return done;
}

/* Counts the lines, and keeps the first. */
static int keep_sample(void *user, const char *bytes, size_t length)
{
    call *self = user;
    for (const char *end = bytes + length, *next; bytes < end; bytes = next) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        next = newline ? newline + 1 : end;
        if (self->lines < SAMPLE_RECORDS && self->output->len < SAMPLE_BYTES)
            g_string_append_len(self->output, bytes, next - bytes);
        self->lines += newline != NULL;
    }
    return 0;
}

static gboolean read_batch(call *self, GError **error)
{
    topicle_job_on_output(self->job, keep_sample, self);
    if (!set_inputs(self, error) || !check(self, topicle_job_run(self->job), error))
        return FALSE;
    json_object_object_add(self->answer, "records", json_object_new_int64((gint64)self->lines));
    answer_text(self, "sample", self->output->str);
    return TRUE;
}

static gboolean add_results(const call *self, app_model *made, GError **error)
{
    g_autofree char *name =
        app_home_add(self->desk->home, text_of(self, "name"), self->job, made, error);
    if (name)
        answer_text(self, "results", name);
    return name != NULL;
}

static gboolean cluster(call *self, GError **error)
{
    topicle_model *model = NULL;
    if (!set_inputs(self, error) || !check(self, topicle_job_cluster(self->job, &model), error))
        return FALSE;
    g_autoptr(app_model) made = app_model_new(model);
    if (!add_results(self, made, error))
        return FALSE;
    app_batch_keep(self->desk->home, batch_of(self));
    return TRUE;
}

/* An open model */

static gboolean tell_state(call *self, GError **error)
{
    app_results *results = results_of(self, error);
    g_autoptr(app_model) own = results ? app_results_model(results, self->job, NULL, error) : NULL;
    char state[17];
    if (!own)
        return FALSE;
    topicle_model_state(own->model, state);
    answer_text(self, "state", state);
    return TRUE;
}

static int keep_output(void *output, const char *bytes, size_t length)
{
    g_string_append_len(output, bytes, (gssize)length);
    return 0;
}

static gboolean ask(call *self, GError **error)
{
    json_object *request = member(self, "request");
    if (!app_check_request(request, error))
        return FALSE;
    if (json_object_object_get(request, "edit"))
        return app_fail(error, APP_BAD_REQUEST, "an edit must be saved, so it is no question");
    app_results *results = results_of(self, error);
    g_autoptr(app_model) own = results ? app_results_model(results, self->job, NULL, error) : NULL;
    const char *answer = NULL;
    topicle_job_on_output(self->job, keep_output, self->output);
    if (!own ||
        !check(self, topicle_job_request(self->job, own->model, text_of(self, "request"), &answer),
               error))
        return FALSE;
    if (!self->output->len && !g_str_has_prefix(answer, "{}"))
        g_string_assign(self->output, answer);
    return TRUE;
}

static gboolean edit(call *self, GError **error)
{
    app_results *results =
        app_check_request(member(self, "request"), error) ? results_of(self, error) : NULL;
    const char *answer = NULL;
    if (!results || !app_results_edit(results, self->job, text_of(self, "request"), &answer, error))
        return FALSE;
    json_object_object_add(self->answer, "edit", json_tokener_parse(answer));
    return TRUE;
}

/* Another model in its place */

/* The new model is saved by now, so a failure here must not be taken for the run's. */
static void answer_contrast(const call *self, const app_model *old, const app_results *results)
{
    g_autoptr(json_object) request = json_object_new_object();
    json_object_object_add(request, "against", json_object_new_string(app_results_path(results)));
    json_object_object_add(request, "top", json_object_new_int(SAMPLE_RECORDS));
    const char *answer = NULL;
    if (topicle_job_request(self->job, old->model, json_object_get_string(request), &answer) ==
        TOPICLE_OK)
        json_object_object_add(self->answer, "contrast", json_tokener_parse(answer));
}

typedef app_model *(*maker)(const call *self, app_results *results, const app_model *old,
                            GError **error);

/* With a "name", the new model gets a folder of its own. */
static gboolean remake(const call *self, maker make, gboolean force, GError **error)
{
    const char *state = text_of(self, "state");
    app_results *results = results_of(self, error);
    g_autoptr(app_model) old = results ? app_results_model(results, self->job, state, error) : NULL;
    g_autoptr(app_model) made = old ? make(self, results, old, error) : NULL;
    if (!made)
        return FALSE;
    answer_text(self, "results", text_of(self, "results"));
    if (!(member(self, "name")
              ? add_results(self, made, error)
              : app_results_replace(results, self->job, made, state, force, error)))
        return FALSE;
    const char *name = json_object_get_string(json_object_object_get(self->answer, "results"));
    const app_results *saved = app_home_results(self->desk->home, name, NULL);
    if (saved)
        answer_contrast(self, old, saved);
    return TRUE;
}

static app_model *make_anew(const call *self, app_results *results, const app_model *old,
                            GError **error)
{
    topicle_model *model = NULL;
    return set_options(self, error) &&
                   check(self, topicle_job_recluster(self->job, old->model, &model), error)
               ? app_model_new(model)
               : NULL;
}

static app_model *take_earlier(const call *self, app_results *results, const app_model *old,
                               GError **error)
{
    app_model *earlier = app_results_earlier(results, text_of(self, "state"));
    if (!earlier)
        app_fail(error, APP_FAILED, "the app no longer has the earlier topics");
    return earlier;
}

static app_model *make_updated(const call *self, app_results *results, const app_model *old,
                               GError **error)
{
    topicle_model *model = NULL;
    return set_inputs(self, error) &&
                   check(self, topicle_job_update(self->job, old->model, &model), error)
               ? app_model_new(model)
               : NULL;
}

/* The new model has all the old one's edits. */
static gboolean update(call *self, GError **error)
{
    if (!remake(self, make_updated, TRUE, error))
        return FALSE;
    app_batch_keep(self->desk->home, batch_of(self));
    return TRUE;
}

static gboolean rerun(call *self, GError **error)
{
    return remake(self, make_anew, json_object_get_boolean(member(self, "dropEdits")), error);
}

static gboolean revert(call *self, GError **error)
{
    return remake(self, take_earlier, TRUE, error);
}

static gboolean watch(call *self, GError **error)
{
    app_task_watch(&self->desk->tasks, text_of(self, "watched"),
                   json_object_get_boolean(member(self, "cancel")), self->answer);
    return TRUE;
}

typedef struct {
    const char *name;
    gboolean (*run)(call *self, GError **error);
    const char *command; /* of its job */
} handler;

static const handler handlers[] = {
    {"list", list, "show"},       {"batch", new_batch, "show"},    {"pubmed", download, "pubmed"},
    {"read", read_batch, "read"}, {"cluster", cluster, "cluster"}, {"state", tell_state, "show"},
    {"ask", ask, "show"},         {"edit", edit, "edit"},          {"rerun", rerun, "cluster"},
    {"revert", revert, "show"},   {"update", update, "update"},    {"watch", watch, "show"},
};

static void keep_note(void *notes, const char *text)
{
    json_object_array_add(notes, json_object_new_string(text));
}

static gboolean perform(app_desk *desk, const handler *own, json_object *body, GString *reply,
                        GError **error)
{
    g_autoptr(json_object) answer = json_object_new_object();
    g_autoptr(topicle_job) job = topicle_job_new(own->command);
    call self = {desk, body, answer, job, reply};
    json_object *notes = json_object_new_array();
    json_object_object_add(answer, "notes", notes);
    topicle_job_on_note(job, keep_note, notes);
    app_task task;
    app_task_begin(&desk->tasks, &task, json_object_get_string(member(&self, "task")), job);
    const gboolean done = own->run(&self, error);
    app_task_end(&task);
    if (done && own->run != ask)
        g_string_assign(reply, json_object_to_json_string_ext(answer, JSON_C_TO_STRING_PLAIN));
    return done;
}

gboolean app_call(app_desk *desk, const char *name, const char *body, GString *reply,
                  GError **error)
{
    g_autoptr(json_object) json = json_tokener_parse(body);
    if (!json_object_is_type(json, json_type_object))
        return app_fail(error, APP_BAD_REQUEST, "expected a JSON object");
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++)
        if (g_str_equal(handlers[i].name, name))
            return perform(desk, &handlers[i], json, reply, error);
    return app_fail(error, APP_NOT_FOUND, "there is no such call");
}
