/* topicle read: every record as it stands in the file, as JSON Lines. */
#include "read/read.h"

#include "api/commands/command.h"
#include "report/json.h"

static void put_record(tp_buffer *out, const tp_record *record)
{
    g_autoptr(json_object) line = json_object_new_object();
    tp_json_text(line, "id", record->id);
    tp_json_text(line, "title", record->title);
    tp_json_text(line, "text", record->text);
    for (const char *cursor = record->fields, *name, *value; tp_next_field(&cursor, &name, &value);)
        if (!json_object_object_get(line, name))
            tp_json_text(line, name, value);
    tp_json_write(out, line, FALSE);
}

static gboolean write_lines(void *data, tp_batch *batch, int worker, void **prepared,
                            GError **error)
{
    tp_buffer *lines = *prepared = g_new0(tp_buffer, 1);
    tp_buffer_reserve(lines, batch->records.length + batch->records.length / 4);
    const char *packed = batch->records.data;
    for (size_t i = 0; i < batch->count; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        put_record(lines, &record);
    }
    return tp_buffer_finish(lines, error);
}

static gboolean print_lines(void *data, tp_batch *batch, void *prepared, GError **error)
{
    const tp_buffer *lines = prepared;
    tp_buffer *out = data;
    tp_put_bytes(out, lines->data, lines->length);
    return !out->failure || tp_buffer_finish(out, error);
}

static void free_lines(void *prepared)
{
    tp_buffer_clear(prepared);
    g_free(prepared);
}

static gboolean run(tp_call *call, GError **error)
{
    tp_batch_sink sink = {write_lines, print_lines, free_lines, call->out};
    return tp_read(call->context, tp_settings_values(call->settings, &tp_read_option_group),
                   call->arguments, &sink, error);
}

const tp_command tp_read_command = {
    .info = {"read", "INPUT...", "Show the records that topicle finds in files, as JSON Lines",
             "topicle read export.ris"},
    .least_arguments = 1,
    .groups = (const tp_option_group *const[]){&tp_read_option_group, &tp_job_option_group, NULL},
    .run = run,
};
