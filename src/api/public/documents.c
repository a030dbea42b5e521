/* Documents from memory. Each becomes a line of JSON, so that it is read just as a file's is. */
#include <math.h>

#include "api/factor/arrays.h"
#include "api/public/job.h"
#include "report/json.h"

enum {
    MOST_COUNT = 100000,
};

static void add_line(topicle_job *job, json_object *line)
{
    job->text_count++;
    tp_json_write(&job->texts, line, FALSE);
}

static void add_field(json_object *line, const topicle_field *field)
{
    const gboolean is_taken = json_object_object_get(line, field->name) != NULL;
    g_autofree char *name = g_strconcat(is_taken ? "input_" : "", field->name, NULL);
    tp_json_text(line, name, field->value);
}

void topicle_job_add_document(topicle_job *job, const char *id, const char *title, const char *text,
                              const topicle_field *fields, size_t field_count)
{
    g_autoptr(json_object) line = json_object_new_object();
    g_autofree char *number = g_strdup_printf("%zu", job->text_count + 1);
    tp_json_text(line, "id", id && *id ? id : number);
    tp_json_text(line, "title", title ? title : "");
    tp_json_text(line, "text", text ? text : "");
    for (size_t i = 0; i < field_count; i++)
        if (fields[i].name && fields[i].value)
            add_field(line, &fields[i]);
    add_line(job, line);
}

void topicle_job_add_text(topicle_job *job, const char *id, const char *title, const char *text)
{
    topicle_job_add_document(job, id, title, text, NULL, 0);
}

void topicle_job_add_row(topicle_job *job, const topicle_field *fields, size_t field_count)
{
    g_autoptr(json_object) line = json_object_new_object();
    job->has_rows = TRUE;
    for (size_t i = 0; i < field_count; i++)
        if (fields[i].name)
            add_field(line,
                      &(topicle_field){fields[i].name, fields[i].value ? fields[i].value : ""});
    add_line(job, line);
}

/* A row of counts is written out as its terms between bars, and these options read each back as it
 * is. The model records them, so that it reads later counts alike. */
static const char counted_options[] =
    "{\"token-pattern\": \"[^|]+\", \"no-stem\": true, \"no-phrases\": true,"
    "\"keep-boilerplate\": true, \"split\": \"none\"}";

typedef struct {
    topicle_job *job;
    const topicle_values *counts;
    const char *const *terms;
} counted;

static gboolean spell_out(const counted *self, tp_line line, tp_buffer *text, GError **error)
{
    for (size_t cell = 0; cell < line.count; cell++) {
        const float count = line.values[cell];
        const char *term = self->terms[tp_line_index(&line, cell)];
        if (count != floorf(count) || count > MOST_COUNT)
            return tp_fail(error, TP_ERROR_INPUT,
                           "a count must be a whole number up to %d, but \"%s\" has %g", MOST_COUNT,
                           term, count);
        for (int i = 0; i < (int)count; i++) {
            tp_put(text, term);
            tp_put_char(text, '|');
        }
    }
    return TRUE;
}

static gboolean add_counts(tp_call *call, void *data, GError **error)
{
    const counted *self = data;
    g_auto(tp_values) counts = {0};
    g_auto(tp_buffer) text = {0};
    if (!tp_copy_values(call->context, "the counts", self->counts, &counts, error))
        return FALSE;
    for (size_t row = 0; row < counts.rows; row++, text.length = 0) {
        if (!spell_out(self, tp_values_row(&counts, row), &text, error))
            return FALSE;
        topicle_job_add_text(self->job, NULL, NULL, tp_buffer_text(&text));
    }
    return tp_buffer_finish(&text, error);
}

topicle_status topicle_job_add_counts(topicle_job *job, const topicle_values *counts,
                                      const char *const *terms)
{
    const topicle_status status = tp_job_perform(job, add_counts, &(counted){job, counts, terms});
    return status == TOPICLE_OK && g_str_equal(job->command->info.name, "cluster")
               ? topicle_job_set_json(job, counted_options)
               : status;
}
