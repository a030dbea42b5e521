#include "topics/guide/guide.h"

#include "base/error.h"
#include "text/lists/steering.h"
#include "text/terms/keyword.h"

static gboolean add_pattern(tp_guide *guide, const tp_lexicon *lexicon, const char *pattern)
{
    const tp_guide_term found = {guide->names->len, tp_lexicon_term(lexicon, pattern)};
    if (found.term != TP_NONE)
        g_array_append_val(guide->terms, found);
    return found.term != TP_NONE;
}

/* A phrase that is too rare to be a term counts as its words. */
static gboolean add_term(tp_guide *guide, tp_keyword_reader *reader, const tp_lexicon *lexicon,
                         const char *keyword)
{
    const char *pattern = tp_keyword_pattern(reader, keyword);
    if (add_pattern(guide, lexicon, pattern))
        return TRUE;
    g_auto(GStrv) words = g_strsplit(pattern, " ", -1);
    gboolean matched = FALSE;
    for (char **word = words; *word; word++)
        matched |= add_pattern(guide, lexicon, *word);
    return matched;
}

tp_guide *tp_guide_new(tp_context *context, const char *path, const GPtrArray *lines,
                       const tp_lexicon *lexicon, const char *token_pattern, GError **error)
{
    if (!lines->len) {
        tp_set_error(
            error, TP_ERROR_INPUT,
            "%s: there is no topic in it; write lines such as \"Sleep: insomnia, melatonin\"",
            path);
        return NULL;
    }
    g_autoptr(tp_guide) guide = g_new(tp_guide, 1);
    *guide = (tp_guide){g_ptr_array_new_with_free_func(g_free),
                        g_array_new(FALSE, FALSE, sizeof(tp_guide_term))};
    g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
    g_autoptr(tp_keyword_reader) reader =
        tp_keyword_reader_new(&lexicon->spelling, token_pattern, &lexicon->patterns, error);
    if (!reader)
        return NULL;
    for (guint i = 0; i < lines->len; i++) {
        char **line = lines->pdata[i];
        const guint before = guide->terms->len;
        for (char **word = line + (line[1] != NULL); *word; word++)
            if (!add_term(guide, reader, lexicon, *word))
                g_ptr_array_add(unmatched, *word);
        const gboolean repeated =
            g_ptr_array_find_with_equal_func(guide->names, line[0], g_str_equal, NULL);
        if (repeated || guide->terms->len == before) {
            tp_set_error(error, TP_ERROR_INPUT, "%s: the topic \"%s\" %s", path, line[0],
                         repeated ? "has two lines"
                                  : "has no word that is a term in these documents");
            return NULL;
        }
        g_ptr_array_add(guide->names, g_strdup(line[0]));
    }
    tp_note_unmatched(context, "guide words", unmatched);
    return g_steal_pointer(&guide);
}

void tp_guide_free(tp_guide *guide)
{
    if (!guide)
        return;
    g_ptr_array_unref(guide->names);
    g_array_unref(guide->terms);
    g_free(guide);
}
