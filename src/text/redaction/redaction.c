#include "text/redaction/redaction.h"

#include "text/corpus/fields.h"
#include "text/corpus/turns.h"
#include "text/language/korean.h"
#include "text/phrases/notices.h"
#include "text/redaction/prose.h"

enum {
    MOST_FIELDS_NAMED = 8,
};

typedef struct {
    tp_corpus *corpus;
    gboolean all;
    const char *const *wanted;
    tp_names prose; /* the names of fields */
} redaction;

static gboolean is_wanted(const redaction *self, const tp_record *record, const char *value)
{
    for (const char *const *name = self->wanted; name && *name; name++)
        if (tp_field_value(record, *name) == value)
            return TRUE;
    return FALSE;
}

/* One answer in sentences condemns its whole column, whose short answers are as private. */
static gboolean find_prose(void *data, size_t document, const tp_record *record, GError **error)
{
    redaction *self = data;
    for (const char *cursor = record->fields, *name, *value; tp_next_field(&cursor, &name, &value);)
        if (!tp_is_known_field(name) && tp_names_find_text(&self->prose, name) == TP_NONE &&
            tp_field_is_prose(record, name, value) && !is_wanted(self, record, value))
            tp_names_add_text(&self->prose, name);
    return tp_names_ok(&self->prose, error);
}

/* So that each passage keeps its speaker. A record is redacted where it lies, and must not grow. */
static gboolean outline_turns(const tp_record *record, tp_buffer *fields)
{
    g_auto(tp_buffer) turns = {0}, outline = {0};
    tp_find_turns(record, &turns);
    tp_put_turn_outline(&outline, &turns);
    if (!outline.length || outline.length + sizeof TP_FIELD_TURNS >= record->text_length)
        return FALSE;
    tp_field_pack(fields, TP_FIELD_TURNS, tp_buffer_text(&outline));
    return TRUE;
}

static gboolean stays(const redaction *self, const tp_record *record, const char *name,
                      const char *value)
{
    return tp_is_known_field(name) ? !tp_field_is_prose(record, name, value)
                                   : tp_names_find_text(&self->prose, name) == TP_NONE;
}

static void redact(const redaction *self, tp_record *record, tp_buffer *fields)
{
    fields->length = 0;
    const gboolean has_outline = self->all && outline_turns(record, fields);
    for (const char *cursor = record->fields, *name, *value; tp_next_field(&cursor, &name, &value);)
        if (stays(self, record, name, value) && !(has_outline && g_str_equal(name, TP_FIELD_TURNS)))
            tp_field_pack(fields, name, value);
    const char *title = tp_title_is_text(record) ? "" : record->title;
    *record = (tp_record){
        record->id, title, "", 0, tp_buffer_text(fields), fields->failure ? 0 : fields->length};
}

/* A copy shares the fate of the record that stands for it. */
static gboolean is_unselected(const tp_corpus *corpus, const tp_document *document)
{
    if (tp_is_repeat(document->reason) && document->original != TP_NONE)
        document = &corpus->documents[document->original];
    return document->reason == TP_NOT_SELECTED;
}

static gboolean redact_block(void *data, size_t index, int worker, GError **error)
{
    const redaction *self = data;
    tp_block *block = &self->corpus->blocks[index];
    g_auto(tp_buffer) scratch = {0}, bare = {0}, fields = {0};
    char *place = (char *)tp_block_records(self->corpus, index, &scratch, error);
    if (!place)
        return FALSE;
    const char *packed = place;
    for (size_t i = block->first; i < block->first + block->count; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        if (self->all || is_unselected(self->corpus, &self->corpus->documents[i]))
            redact(self, &record, &fields);
        tp_record_pack(&bare, &record);
    }
    return tp_buffer_finish(&bare, error) && tp_buffer_finish(&fields, error) &&
           (!bare.length ||
            tp_store_shorten(self->corpus->text_store, &block->records,
                             memcpy(place, bare.data, bare.length), bare.length, error));
}

static void note_fields(tp_context *context, const tp_names *fields)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(fields->count, MOST_FIELDS_NAMED); i++)
        g_string_append_printf(names, "%s\"%s\"", i ? ", " : "", tp_name(fields, i));
    tp_note(context, "--no-text also leaves out the fields of prose: %s%s; --by FIELD keeps one",
            names->str, fields->count > MOST_FIELDS_NAMED ? "…" : "");
}

gboolean tp_redact_records(tp_context *context, tp_corpus *corpus, gboolean all,
                           const char *const *wanted, GError **error)
{
    gboolean is_needed = all;
    for (size_t i = 0; i < corpus->document_count && !is_needed; i++)
        is_needed = corpus->documents[i].reason == TP_NOT_SELECTED;
    if (!is_needed)
        return TRUE;
    redaction self = {corpus, all, wanted};
    const gboolean done =
        tp_corpus_each_record(context, corpus, find_prose, &self, error) && tp_all_wait(error) &&
        tp_corpus_each_own_block(context, corpus, redact_block, &self, error) && tp_all_wait(error);
    if (done && all && self.prose.count)
        note_fields(context, &self.prose);
    tp_names_clear(&self.prose);
    return done;
}

/* With the beginnings of Korean words, since a shorter noun decides where a word is cut. */
static void add_words(const tp_names *patterns, tp_names *words)
{
    for (uint32_t i = 0; i < patterns->count; i++) {
        for (const char *word = tp_name(patterns, i); *word; word += *word == ' ') {
            const size_t length = strcspn(word, " ");
            tp_names_add(words, word, length);
            for (const char *end = word; end < word + length && tp_is_hangul(word);
                 end = g_utf8_next_char(end))
                tp_names_add(words, word, (size_t)(end - word));
            word += length;
        }
    }
}

/* Drops those of the candidates that became no term. */
static void relabel(tp_lexicon *lexicon)
{
    g_auto(tp_names) old = lexicon->labels;
    lexicon->labels = (tp_names){0};
    for (size_t i = 0; i < tp_term_count(lexicon); i++) {
        tp_term *term = tp_items(&lexicon->terms, tp_term) + i;
        term->label = tp_names_add_text(&lexicon->labels, tp_name(&old, term->label));
        if (term->abbreviation != TP_NONE)
            term->abbreviation =
                tp_names_add_text(&lexicon->labels, tp_name(&old, term->abbreviation));
    }
}

static gboolean sort_patterns(tp_lexicon *lexicon, GError **error)
{
    g_autofree uint32_t *order = tp_names_order(&lexicon->patterns, error);
    if (!order)
        return FALSE;
    g_auto(tp_names) patterns = lexicon->patterns;
    g_auto(tp_buffer) entries = lexicon->entries, yields = lexicon->yields;
    lexicon->patterns = (tp_names){0};
    lexicon->entries = lexicon->yields = (tp_buffer){0};
    for (uint32_t i = 0; i < patterns.count; i++) {
        const tp_lexicon_entry *entry = tp_items(&entries, tp_lexicon_entry) + order[i];
        tp_lexicon_add_entry(lexicon, tp_name(&patterns, order[i]),
                             tp_items(&yields, uint32_t) + entry->first, entry->count,
                             entry->consumes);
    }
    return TRUE;
}

gboolean tp_redact_terms(tp_context *context, tp_lexicon *lexicon, tp_counts *counts,
                         GError **error)
{
    g_auto(tp_names) words = {0};
    add_words(&lexicon->patterns, &words);
    add_words(&lexicon->notices, &words);
    relabel(lexicon);
    return tp_names_ok(&words, error) && sort_patterns(lexicon, error) &&
           tp_spelling_rules_narrow(&lexicon->spelling, &words, error) &&
           tp_hash_notices(&lexicon->notices, error) && tp_lexicon_ok(lexicon, error) &&
           tp_counts_sort(context, counts, error);
}
