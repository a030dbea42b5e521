#include "model/query/lookup.h"

#include "text/corpus/blockwise.h"

typedef struct {
    const tp_corpus *corpus;
    const char *id;
} id_search;

static gboolean search_block(const void *data, size_t index, tp_buffer *found, GError **error)
{
    const id_search *self = data;
    const tp_block *block = &self->corpus->blocks[index];
    g_auto(tp_buffer) scratch = {0};
    const char *packed = tp_block_records(self->corpus, index, &scratch, error);
    for (uint32_t i = block->first; packed && i < block->first + block->count; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        if (strcmp(record.id, self->id) == 0)
            tp_push(found, uint32_t, i);
    }
    return packed != NULL;
}

/* `found` gets a uint32_t for each record with the id. */
static gboolean find_all(tp_context *context, const tp_corpus *corpus, const char *id,
                         tp_buffer *found, GError **error)
{
    return tp_write_blocks(context, corpus, search_block, &(id_search){corpus, id}, found, error) &&
           tp_buffer_finish(found, error);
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

gboolean tp_find_document(tp_context *context, const tp_model *model, const char *id,
                          uint32_t *document, GError **error)
{
    const tp_corpus *corpus = model->data.corpus;
    g_auto(tp_buffer) found = {0};
    if (!find_all(context, corpus, id, &found, error))
        return FALSE;
    if (found.length)
        return choose_among(corpus, id, &found, document, error);
    const char *mark = strrchr(id, '@');
    g_autofree char *bare = mark ? g_strndup(id, (size_t)(mark - id)) : NULL;
    if (bare && !find_all(context, corpus, bare, &found, error))
        return FALSE;
    guint64 place = 0;
    if (!bare || !found.length ||
        !g_ascii_string_to_unsigned(mark + 1, 10, 1, tp_count(&found, uint32_t), &place, NULL))
        return tp_fail(error, TP_ERROR_NOT_FOUND,
                       "no document has the id \"%s\"; documents.csv lists the ids", id);
    *document = tp_items(&found, uint32_t)[place - 1];
    return TRUE;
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
