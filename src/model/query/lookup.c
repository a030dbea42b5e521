#include "model/query/lookup.h"

#include "base/memory.h"
#include "text/corpus/blockwise.h"

typedef struct {
    const tp_corpus *corpus;
    tp_names ids;
    uint32_t *firsts; /* by id: its first record, or TP_NONE */
    uint32_t *nexts;  /* by record: the next with its id, or TP_NONE */
} id_search;

typedef struct {
    uint32_t id, document;
} id_use;

static gboolean search_block(const void *data, size_t index, tp_buffer *found, GError **error)
{
    const id_search *self = data;
    const tp_block *block = &self->corpus->blocks[index];
    g_auto(tp_buffer) scratch = {0};
    const char *packed = tp_block_records(self->corpus, index, &scratch, error);
    for (uint32_t i = block->first; packed && i < block->first + block->count; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        const uint32_t id = tp_names_find_text(&self->ids, record.id);
        if (id != TP_NONE)
            tp_push(found, id_use, id, i);
    }
    return packed != NULL;
}

static gboolean link_records(tp_context *context, id_search *self, GError **error)
{
    g_auto(tp_buffer) uses = {0};
    if (!tp_names_ok(&self->ids, error) ||
        !(self->firsts = tp_new(uint32_t, self->ids.count, error)) ||
        !(self->nexts = tp_new(uint32_t, self->corpus->document_count, error)) ||
        !tp_write_blocks(context, self->corpus, search_block, self, &uses, error))
        return FALSE;
    memset(self->firsts, 0xff, self->ids.count * sizeof *self->firsts);
    for (size_t i = tp_count(&uses, id_use); i-- > 0;) {
        const id_use use = tp_items(&uses, id_use)[i];
        self->nexts[use.document] = self->firsts[use.id];
        self->firsts[use.id] = use.document;
    }
    return tp_buffer_finish(&uses, error);
}

/* Adds a uint32_t for each record with the id, and says whether there is one. */
static gboolean find_all(const id_search *self, const char *id, size_t length, tp_buffer *found)
{
    const uint32_t number = tp_names_find(&self->ids, id, length);
    for (uint32_t i = self->firsts ? self->firsts[number] : TP_NONE; i != TP_NONE;
         i = self->nexts[i])
        tp_push(found, uint32_t, i);
    return found->length > 0;
}

static gboolean choose_among(const tp_corpus *corpus, const char *id, const tp_buffer *found,
                             uint32_t *document, GError **error)
{
    const uint32_t *all = tp_items(found, uint32_t);
    const size_t count = tp_count(found, uint32_t);
    *document = all[0];
    for (size_t i = 1; i < count; i++) {
        const tp_document *chosen = &corpus->documents[*document];
        const tp_document *own = &corpus->documents[all[i]];
        if (chosen->reason != TP_INCLUDED)
            *document = own->reason == TP_INCLUDED ? all[i] : *document;
        else if (own->reason == TP_INCLUDED && own->hash != chosen->hash)
            return tp_fail(error, TP_ERROR_INPUT,
                           "%zu documents have the id \"%s\"; name one by its order in "
                           "documents.csv, from %s@1 to %s@%zu",
                           count, id, id, id, count);
    }
    return TRUE;
}

/* The number after an @, if it is from 1 to `most`; else 0. */
static size_t place_after(const char *mark, size_t most)
{
    guint64 place = 0;
    return *mark == '@' && g_ascii_string_to_unsigned(mark + 1, 10, 1, MAX(most, 1), &place, NULL)
               ? (size_t)place
               : 0;
}

static gboolean resolve(const id_search *self, const char *id, uint32_t *document, GError **error)
{
    g_auto(tp_buffer) found = {0};
    const char *mark = strrchr(id, '@');
    size_t place = place_after(id, self->corpus->document_count);
    if (place)
        *document = (uint32_t)place - 1;
    else if (find_all(self, id, strlen(id), &found))
        return choose_among(self->corpus, id, &found, document, error);
    else if (mark && find_all(self, id, (size_t)(mark - id), &found) &&
             (place = place_after(mark, tp_count(&found, uint32_t))))
        *document = tp_items(&found, uint32_t)[place - 1];
    return place || tp_fail(error, TP_ERROR_NOT_FOUND,
                            "no document has the id \"%s\"; documents.csv lists the ids", id);
}

gboolean tp_find_documents(tp_context *context, const tp_model *model, const char *const *ids,
                           size_t count, uint32_t *documents, GError **error)
{
    id_search self = {model->data.corpus};
    gboolean needs_ids = FALSE;
    for (size_t i = 0; i < count; i++) {
        const char *mark = strrchr(ids[i], '@');
        if (place_after(ids[i], self.corpus->document_count))
            continue;
        needs_ids = TRUE;
        tp_names_add_text(&self.ids, ids[i]);
        if (mark)
            tp_names_add(&self.ids, ids[i], (size_t)(mark - ids[i]));
    }
    gboolean done = !needs_ids || link_records(context, &self, error);
    for (size_t i = 0; done && i < count; i++)
        done = resolve(&self, ids[i], &documents[i], error);
    tp_names_clear(&self.ids);
    g_free(self.firsts);
    g_free(self.nexts);
    return done;
}

gboolean tp_find_document(tp_context *context, const tp_model *model, const char *id,
                          uint32_t *document, GError **error)
{
    return tp_find_documents(context, model, &id, 1, document, error);
}

tp_keyword_reader *tp_model_reader_new(const tp_model *model, GError **error)
{
    const tp_lexicon *lexicon = model->data.lexicon;
    g_autofree char *pattern = tp_model_setting(model, "token-pattern");
    return tp_keyword_reader_new(&lexicon->spelling, pattern, &lexicon->patterns, error);
}

static const char *abbreviation_of(const tp_lexicon *lexicon, uint32_t term)
{
    const uint32_t label = tp_term_at(lexicon, term)->abbreviation;
    return label == TP_NONE ? NULL : tp_name(&lexicon->labels, label);
}

uint32_t tp_find_term(const tp_model *model, tp_keyword_reader *reader, const char *words)
{
    const tp_lexicon *lexicon = model->data.lexicon;
    const uint32_t found = tp_lexicon_term(lexicon, tp_keyword_pattern(reader, words));
    /* Whatever was shown as a keyword can be typed back. */
    for (uint32_t term = 0; found == TP_NONE && term < tp_term_count(lexicon); term++) {
        const char *brief = abbreviation_of(lexicon, term);
        if (g_ascii_strcasecmp(tp_term_label(lexicon, term), words) == 0 ||
            (brief && g_ascii_strcasecmp(brief, words) == 0))
            return term;
    }
    return found;
}

static gboolean starts_with_term(const tp_lexicon *lexicon, const char *pattern, uint32_t term)
{
    g_autofree char *start = g_strdup(pattern);
    for (char *end = start + strlen(start); end; end = strrchr(start, ' ')) {
        *end = '\0';
        if (tp_lexicon_term(lexicon, start) == term)
            return TRUE;
    }
    return FALSE;
}

const char *tp_locate_term(const tp_model *model, tp_keyword_reader *reader, uint32_t term,
                           const char *text)
{
    static const char gaps[] = " \t\n-/(";
    const tp_lexicon *lexicon = model->data.lexicon;
    size_t words = 1;
    for (const char *at = tp_name(&lexicon->keys, term); *at; at++)
        words += *at == ' ';
    for (const char *at = text; *(at += strspn(at, gaps)); at += strcspn(at, gaps)) {
        const char *end = at;
        for (size_t i = 0; i < words; i++) {
            end += strspn(end, gaps);
            end += strcspn(end, gaps);
        }
        g_autofree char *window = g_strndup(at, (size_t)(end - at));
        if (starts_with_term(lexicon, tp_keyword_pattern(reader, window), term))
            return at;
    }
    return strcasestr(text, tp_term_label(lexicon, term)); /* in a script without spaces */
}
