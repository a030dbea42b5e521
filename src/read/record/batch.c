#include "read/record/batch.h"

const char *tp_record_unpack(const char *packed, tp_record *record)
{
    record->id = packed;
    record->title = record->id + strlen(record->id) + 1;
    record->text = record->title + strlen(record->title) + 1;
    record->text_length = strlen(record->text);
    record->fields = record->text + record->text_length + 1;
    const char *end = record->fields, *name, *value;
    while (tp_next_field(&end, &name, &value))
        continue;
    record->fields_length = (size_t)(end - record->fields);
    return end + 1;
}

void tp_record_pack(tp_buffer *out, const tp_record *record)
{
    tp_put_bytes(out, record->id, strlen(record->id) + 1);
    tp_put_bytes(out, record->title, strlen(record->title) + 1);
    tp_put_bytes(out, record->text, record->text_length);
    tp_put_char(out, '\0');
    tp_put_bytes(out, record->fields, record->fields_length);
    tp_put_char(out, '\0');
}

void tp_field_pack(tp_buffer *fields, const char *name, const char *value)
{
    tp_put_bytes(fields, name, strlen(name) + 1);
    tp_put_bytes(fields, value, strlen(value) + 1);
}

const char *tp_record_field(const tp_record *record, const char *name)
{
    const char *cursor = record->fields, *field, *value;
    while (tp_next_field(&cursor, &field, &value))
        if (g_ascii_strcasecmp(field, name) == 0)
            return value;
    return NULL;
}

gboolean tp_next_field(const char **cursor, const char **name, const char **value)
{
    if (!**cursor)
        return FALSE;
    *name = *cursor;
    *value = *name + strlen(*name) + 1;
    *cursor = *value + strlen(*value) + 1;
    return TRUE;
}
