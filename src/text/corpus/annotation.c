#include "text/corpus/annotation.h"

#include "base/names.h"
#include "text/corpus/fields.h"
#include "text/corpus/filename.h"
#include "text/corpus/turns.h"

void tp_annotator_clear(tp_annotator *annotator)
{
    tp_buffer_clear(&annotator->turns);
    tp_buffer_clear(&annotator->fields);
}

static const char *find(const char *fields, const char *name)
{
    return tp_record_field(&(tp_record){.fields = fields}, name);
}

/* If several sources give a field, the first wins. */
static void offer(tp_buffer *fields, const char *name, const char *value)
{
    if (*value && !find(tp_buffer_text(fields), name))
        tp_field_pack(fields, name, value);
}

static void offer_speakers(tp_annotator *self)
{
    g_auto(tp_names) seen = {0};
    g_auto(tp_buffer) list = {0};
    for (size_t i = 0; i < tp_count(&self->turns, tp_turn); i++) {
        const tp_turn *turn = tp_items(&self->turns, tp_turn) + i;
        uint32_t known = seen.count;
        if (!turn->speaker_length ||
            tp_names_add(&seen, turn->speaker, turn->speaker_length) < known)
            continue;
        tp_put(&list, list.length ? TP_VALUE_SEPARATOR : "");
        tp_put_bytes(&list, turn->speaker, turn->speaker_length);
    }
    offer(&self->fields, TP_FIELD_SPEAKER, tp_buffer_text(&list));
    self->fields.failure = list.failure ? list.failure : self->fields.failure;
}

/* The document of such a file has the file's path as its id, and the file's name as its title. */
static gboolean is_whole_file(const tp_annotator *self, const tp_record *record)
{
    return self->is_alone && *record->title && g_str_has_suffix(self->source, record->id) &&
           record->id[strspn(record->id, "0123456789")];
}

gboolean tp_annotate(tp_annotator *self, tp_record *record)
{
    const char *row = self->table ? tp_metadata_fields(self->table, record, self->source) : NULL;
    gboolean whole_file = is_whole_file(self, record);
    tp_find_turns(record, &self->turns);
    self->title_is_label = FALSE;
    if (!row && !whole_file && !self->turns.length)
        return FALSE;

    tp_buffer *fields = &self->fields;
    fields->length = 0;
    const char *name, *value;
    gboolean named_after_file = whole_file && strstr(record->id, record->title);
    for (const char *cursor = row ? row : ""; tp_next_field(&cursor, &name, &value);) {
        if (!g_str_equal(name, "title")) {
            offer(fields, name, value);
        } else if (named_after_file || !*record->title) {
            record->title = value;
            named_after_file = FALSE;
        }
    }
    for (const char *cursor = record->fields; tp_next_field(&cursor, &name, &value);) {
        if (!row || !find(row, name))
            tp_put_bytes(fields, name, (size_t)(cursor - name));
    }
    tp_name_facts facts = tp_read_file_name(whole_file ? record->id : "");
    if (tp_count(&self->turns, tp_turn) < 2) /* "THE PRESIDENT:" says less than "1961-Kennedy" */
        offer(fields, TP_FIELD_SPEAKER, facts.speaker);
    offer_speakers(self);
    if (!find(tp_buffer_text(fields), TP_FIELD_YEAR))
        offer(fields, TP_FIELD_DATE, facts.date);
    offer(fields, TP_FIELD_YEAR, facts.year);
    self->title_is_label = named_after_file && facts.is_only_label;
    record->fields = tp_buffer_text(fields);
    record->fields_length = fields->failure ? 0 : fields->length;
    return TRUE;
}
