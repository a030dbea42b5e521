#include "text/terms/keyword.h"

#include "text/language/tokenizer.h"

struct tp_keyword_reader {
    tp_tokenizer *tokenizer;
    tp_normaliser *normaliser;
    const tp_names *known;
    tp_token_list list;
    tp_buffer pattern;
};

tp_keyword_reader *tp_keyword_reader_new(const tp_spelling_rules *rules, const char *token_pattern,
                                         const tp_names *known, GError **error)
{
    g_autoptr(tp_keyword_reader) reader = g_new0(tp_keyword_reader, 1);
    reader->known = known;
    reader->tokenizer = tp_tokenizer_new(token_pattern, error);
    reader->normaliser = tp_normaliser_new(rules, error);
    return reader->tokenizer && reader->normaliser ? g_steal_pointer(&reader) : NULL;
}

void tp_keyword_reader_free(tp_keyword_reader *reader)
{
    if (!reader)
        return;
    tp_tokenizer_free(reader->tokenizer);
    tp_normaliser_free(reader->normaliser);
    tp_token_list_clear(&reader->list);
    tp_buffer_clear(&reader->pattern);
    g_free(reader);
}

/* Puts the spelling's key at `start` in the pattern, and says whether it is known. */
static gboolean try_spelling(tp_keyword_reader *reader, size_t start, const char *spelling)
{
    tp_buffer *pattern = &reader->pattern;
    pattern->length = start;
    tp_word_key(reader->normaliser, spelling, pattern);
    return pattern->length > start &&
           tp_names_find(reader->known, pattern->data + start, pattern->length - start) != TP_NONE;
}

static void put_key(tp_keyword_reader *reader, const char *spelling)
{
    size_t start = reader->pattern.length;
    /* In the text, "TREATMENT" is a section label; typed, it is the word. */
    if (try_spelling(reader, start, spelling) &&
        !(reader->pattern.data[start] == '_' && g_ascii_isupper(spelling[1])))
        return;
    const char *bare = spelling + (*spelling == TP_ALL_CAPS);
    g_autofree char *lower = g_utf8_strdown(bare, -1), *upper = g_utf8_strup(bare, -1);
    if (!try_spelling(reader, start, lower) && !try_spelling(reader, start, upper))
        try_spelling(reader, start, spelling);
}

const char *tp_keyword_pattern(tp_keyword_reader *reader, const char *keyword)
{
    g_autofree char *text = g_utf8_make_valid(keyword, -1);
    tp_token_list *list = &reader->list;
    list->tokens.length = list->sentences.length = reader->pattern.length = 0;
    if (!tp_tokenize(reader->tokenizer, text, strlen(text), list, NULL) ||
        !tp_token_list_ok(list, NULL))
        return "";
    for (size_t i = 0; i < tp_count(&list->tokens, tp_token); i++) {
        if (i)
            tp_put_char(&reader->pattern, ' ');
        put_key(reader,
                tp_name(&list->spellings, tp_spelling_of(tp_items(&list->tokens, tp_token)[i])));
    }
    return tp_buffer_text(&reader->pattern);
}
