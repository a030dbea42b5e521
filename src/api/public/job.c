#include "api/public/job.h"

#include "base/mpi/mpi.h"
#include "read/read.h"
#include "report/json.h"

static const tp_option job_options[] = {
    {"threads", TP_INTEGER, offsetof(tp_job_options, threads), "N",
     .help = "Use N threads instead of one for each core; the results stay the same", .min = 1,
     .max = 1024, .unrecorded = TRUE},
    {0},
};

const tp_option_group tp_job_option_group = {"Running", sizeof(tp_job_options), job_options};

static int discard(void *user, const char *bytes, size_t length)
{
    return 0;
}

static topicle_status status_of(const topicle_job *job)
{
    if (!job->error)
        return TOPICLE_OK;
    if (g_error_matches(job->error, TP_ERROR, TP_ERROR_CANCELLED))
        return TOPICLE_CANCELLED;
    return g_error_matches(job->error, TP_ERROR, TP_ERROR_OPTION) ? TOPICLE_WRONG_CALL
                                                                  : TOPICLE_FAILED;
}

topicle_job *topicle_job_new(const char *command)
{
    const tp_command *found = tp_find_command(command);
    if (!found)
        return NULL;
    topicle_job *job = g_new0(topicle_job, 1);
    job->command = found;
    job->settings = tp_settings_new(found->groups);
    job->arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(job->arguments, NULL);
    return job;
}

void topicle_job_free(topicle_job *job)
{
    if (!job)
        return;
    tp_settings_free(job->settings);
    g_ptr_array_unref(job->arguments);
    tp_buffer_clear(&job->texts);
    tp_buffer_clear(&job->answer);
    g_clear_error(&job->error);
    g_free(job);
}

topicle_status topicle_job_set(topicle_job *job, const char *name, const char *value)
{
    g_clear_error(&job->error);
    tp_settings_set(job->settings, name, value, &job->error);
    return status_of(job);
}

topicle_status topicle_job_set_json(topicle_job *job, const char *options)
{
    g_clear_error(&job->error);
    g_autoptr(json_object) all = tp_parse_options(options, &job->error);
    if (all)
        tp_settings_set_all(job->settings, all, &job->error);
    return status_of(job);
}

void topicle_job_add_argument(topicle_job *job, const char *argument)
{
    g_ptr_array_insert(job->arguments, (int)job->arguments->len - 1, g_strdup(argument));
}

void topicle_job_on_output(topicle_job *job, topicle_output_callback callback, void *user)
{
    job->output = callback;
    job->output_user = user;
}

void topicle_job_on_note(topicle_job *job, topicle_note_callback callback, void *user)
{
    job->listener.note = callback;
    job->listener.note_user = user;
}

void topicle_job_on_progress(topicle_job *job, topicle_progress_callback callback, void *user)
{
    job->listener.progress = callback;
    job->listener.progress_user = user;
}

static gboolean offer_texts(topicle_job *job, tp_call *call, GError **error)
{
    static const char *const names[] = {"texts.jsonl", NULL};
    tp_read_options *reading = tp_settings_values(job->settings, &tp_read_option_group);
    if (!reading || job->arguments->pdata[0])
        return tp_fail(error, TP_ERROR_OPTION,
                       "texts need a job that reads documents, and has no arguments");
    reading->texts = &job->texts;
    reading->texts_are_rows = job->has_rows;
    call->arguments = names;
    return tp_buffer_finish(&job->texts, error);
}

topicle_status tp_job_perform(topicle_job *job, tp_job_work work, void *data)
{
    g_clear_error(&job->error);
    const tp_job_options *options = tp_settings_values(job->settings, &tp_job_option_group);
    g_autoptr(tp_context) context = tp_context_new((int)options->threads, &job->listener);
    g_auto(tp_buffer)
        out = {.drain = job->output ? job->output : discard, .user = job->output_user};
    tp_call call = {context, job->settings,           (const char *const *)job->arguments->pdata,
                    &out,    job->command->info.name, &job->answer};
    if (!job->text_count || offer_texts(job, &call, &job->error))
        work(&call, data, &job->error);
    if (!job->error)
        tp_speak_remarks(context);
    tp_buffer_finish(&out, &job->error);
    job->listener.cancelled = FALSE;
    return status_of(job);
}

static gboolean run_command(tp_call *call, void *data, GError **error)
{
    topicle_job *job = data;
    const topicle_command_info *info = &job->command->info;
    if (g_strv_length((char **)call->arguments) < job->command->least_arguments)
        return tp_fail(error, TP_ERROR_OPTION, "%s needs %s, as in: %s", info->name,
                       info->arguments, info->example);
    if (tp_mpi_begin(&job->listener, job->command->is_shared))
        job->command->run(call, error);
    tp_mpi_end(error);
    return !*error;
}

topicle_status topicle_job_run(topicle_job *job)
{
    return tp_job_perform(job, run_command, job);
}

int topicle_job_cancel(topicle_job *job)
{
    job->listener.cancelled = TRUE;
    return job->listener.unfinished_outputs > 0;
}

const char *topicle_job_error(const topicle_job *job)
{
    return job->error ? job->error->message : NULL;
}

topicle_error_kind topicle_job_error_kind(const topicle_job *job)
{
    static const topicle_error_kind kinds[] = {
        [TP_ERROR_OPTION] = TOPICLE_ERROR_CALL,
        [TP_ERROR_INPUT] = TOPICLE_ERROR_INPUT,
        [TP_ERROR_NOT_FOUND] = TOPICLE_ERROR_NOT_FOUND,
        [TP_ERROR_OVERWRITE] = TOPICLE_ERROR_OVERWRITE,
        [TP_ERROR_CONFLICT] = TOPICLE_ERROR_CONFLICT,
        [TP_ERROR_DAMAGED] = TOPICLE_ERROR_DAMAGED,
        [TP_ERROR_SYSTEM] = TOPICLE_ERROR_SYSTEM,
        [TP_ERROR_MEMORY] = TOPICLE_ERROR_MEMORY,
        [TP_ERROR_CANCELLED] = TOPICLE_ERROR_CANCELLED,
    };
    if (!job->error)
        return TOPICLE_ERROR_NONE;
    return job->error->domain == TP_ERROR ? kinds[job->error->code] : TOPICLE_ERROR_SYSTEM;
}
