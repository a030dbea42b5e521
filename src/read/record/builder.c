#include "read/record/builder.h"

#include "read/record/abstract.h"
#include "read/record/dates.h"
#include "read/record/identifiers.h"
#include "read/record/tidy.h"
#include "read/syntax/markup.h"

static const char *const slot_names[TP_SLOT_COUNT] = {
    [TP_SLOT_YEAR] = TP_FIELD_YEAR,       [TP_SLOT_PMID] = TP_FIELD_PMID,
    [TP_SLOT_VERSION] = TP_FIELD_VERSION, [TP_SLOT_DOI] = TP_FIELD_DOI,
    [TP_SLOT_JOURNAL] = TP_FIELD_JOURNAL, [TP_SLOT_VOLUME] = TP_FIELD_VOLUME,
    [TP_SLOT_ISSUE] = TP_FIELD_ISSUE,     [TP_SLOT_PAGES] = TP_FIELD_PAGES,
    [TP_SLOT_AUTHORS] = TP_FIELD_AUTHORS, [TP_SLOT_TYPE] = TP_FIELD_TYPE,
    [TP_SLOT_MESH] = TP_FIELD_MESH,       [TP_SLOT_KEYWORDS] = TP_FIELD_KEYWORDS,
};

const char *tp_slot_name(tp_slot slot)
{
    return slot_names[slot];
}

void tp_builder_clear(tp_builder *builder)
{
    for (int slot = 0; slot < TP_SLOT_COUNT; slot++)
        tp_buffer_clear(&builder->values[slot]);
    tp_buffer_clear(&builder->fields);
    tp_buffer_clear(&builder->scratch);
}

/* The part of the value that the slot wants, which may lie in the scratch buffer. */
static tp_span wanted_part(tp_builder *self, tp_slot slot, tp_span value)
{
    self->scratch.length = 0;
    if (slot == TP_SLOT_PMID)
        return tp_pmid_of(tp_plain_number(value, &self->scratch));
    if (slot == TP_SLOT_DOI)
        return tp_doi_of(value);
    if (slot == TP_SLOT_YEAR) {
        int year = tp_year_of(tp_plain_number(value, &self->scratch));
        self->scratch.length = 0;
        for (int unit = 1000; year && unit; unit /= 10)
            tp_put_char(&self->scratch, (char)('0' + year / unit % 10));
        return tp_span_in(&self->scratch);
    }
    if ((slot == TP_SLOT_TITLE || slot == TP_SLOT_ABSTRACT) &&
        (tp_has(value, '<') || tp_has(value, '&'))) {
        tp_put_unmarked(&self->scratch, value, TP_KNOWN_TAGS);
        return tp_span_in(&self->scratch);
    }
    if (slot == TP_SLOT_TITLE && tp_is_placeholder(value))
        value.end = value.at;
    return value;
}

gboolean tp_offer(tp_builder *builder, tp_role role, tp_span value)
{
    tp_buffer *held = &builder->values[role.slot];
    int *rank = &builder->ranks[role.slot];
    gboolean joins = role.slot >= TP_SLOT_AUTHORS || role.slot == TP_SLOT_ABSTRACT;
    if (!role.slot || (held->length && role.rank >= *rank + joins))
        return FALSE;
    value = wanted_part(builder, role.slot, tp_trim(value));
    if (tp_span_empty(value))
        return FALSE;
    if (role.rank < *rank)
        held->length = 0;
    if (held->length)
        tp_put(held, role.slot == TP_SLOT_ABSTRACT ? " " : TP_VALUE_SEPARATOR);
    *rank = role.rank;
    /* An abstract is tidied once, when it is whole. */
    if (role.slot == TP_SLOT_ABSTRACT)
        tp_put_span(held, value);
    else
        tp_put_tidy(held, value, role.slot == TP_SLOT_TEXT);
    return TRUE;
}

void tp_keep_field(tp_builder *builder, const char *name, tp_span value)
{
    size_t before = builder->fields.length;
    if (!*name)
        return;
    if (strcmp(name, "id") == 0 || strcmp(name, "title") == 0 || strcmp(name, "text") == 0)
        tp_put(&builder->fields, "original_");
    tp_put_bytes(&builder->fields, name, strlen(name) + 1);
    size_t value_at = builder->fields.length;
    tp_put_tidy(&builder->fields, value, FALSE);
    if (builder->fields.length == value_at)
        builder->fields.length = before;
    else
        tp_put_char(&builder->fields, '\0');
}

static tp_span final_text(tp_builder *self)
{
    tp_buffer *text = &self->values[TP_SLOT_TEXT];
    if (!text->length && tp_filled(self, TP_SLOT_ABSTRACT)) {
        self->batch->has_abstracts = TRUE;
        self->scratch.length = 0;
        tp_put_unlabelled(&self->scratch,
                          tp_main_abstract(tp_span_in(&self->values[TP_SLOT_ABSTRACT])));
        tp_put_tidy(text, tp_span_in(&self->scratch), TRUE);
    }
    return tp_without_notice(tp_span_in(text));
}

static tp_span final_id(tp_builder *self)
{
    static const tp_slot choices[] = {TP_SLOT_ID, TP_SLOT_PMID, TP_SLOT_DOI, TP_SLOT_LOCAL_ID};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        if (tp_filled(self, choices[i]))
            return tp_span_in(&self->values[choices[i]]);
    self->unnamed++;
    return tp_span_of("");
}

static void join_pages(tp_builder *self)
{
    tp_buffer *pages = &self->values[TP_SLOT_PAGES];
    tp_span last = tp_span_in(&self->values[TP_SLOT_LAST_PAGE]);
    if (pages->length && !tp_span_empty(last) && !tp_has(tp_span_in(pages), '-') &&
        !tp_span_equal(tp_span_in(pages), last)) {
        tp_put_char(pages, '-');
        tp_put_span(pages, last);
    }
}

static void put_string(tp_buffer *out, tp_span text)
{
    tp_put_span(out, text);
    tp_put_char(out, '\0');
}

static void forget_record(tp_builder *self)
{
    int failure = self->fields.failure | self->scratch.failure;
    for (int slot = 0; slot < TP_SLOT_COUNT; slot++) {
        failure |= self->values[slot].failure;
        self->values[slot].length = 0;
    }
    self->fields.length = 0;
    if (failure)
        self->batch->records.failure = failure;
}

void tp_end_record(tp_builder *builder)
{
    tp_buffer *out = &builder->batch->records;
    tp_span text = final_text(builder);
    join_pages(builder);
    put_string(out, final_id(builder));
    put_string(out, tp_span_in(&builder->values[TP_SLOT_TITLE]));
    put_string(out, text);
    for (int slot = 0; slot < TP_SLOT_COUNT; slot++) {
        if (slot_names[slot] && tp_filled(builder, slot)) {
            put_string(out, tp_span_of(slot_names[slot]));
            put_string(out, tp_span_in(&builder->values[slot]));
        }
    }
    if (builder->folder)
        tp_keep_field(builder, TP_FIELD_FOLDER, tp_span_of(builder->folder));
    put_string(out, tp_span_in(&builder->fields));
    builder->with_text += !tp_span_empty(text);
    builder->batch->count++;
    forget_record(builder);
}

void tp_builder_restart(tp_builder *builder)
{
    forget_record(builder);
    builder->batch->count = builder->batch->records.length = builder->batch->deletions.length = 0;
    builder->unnamed = builder->with_text = 0;
}

void tp_number_records(tp_batch *batch, size_t first)
{
    tp_buffer numbered = {0};
    tp_buffer_reserve(&numbered, batch->records.length + 8 * batch->count);
    const char *packed = batch->records.data;
    for (size_t i = 0; i < batch->count; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        char number[24];
        if (!*record.id) {
            g_snprintf(number, sizeof number, "%zu", first + i);
            record.id = number;
        }
        tp_record_pack(&numbered, &record);
    }
    tp_buffer_clear(&batch->records);
    batch->records = numbered;
}
