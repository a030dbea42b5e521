#include "text/corpus/passages.h"

#include "base/tuning.h"

static gboolean is_mostly_very_long(const tp_corpus *corpus)
{
    size_t words = 0, in_very_long = 0;
    for (size_t i = 0; i < corpus->document_count; i++) {
        const tp_document *document = &corpus->documents[i];
        size_t own = document->reason == TP_INCLUDED ? document->tokens : 0;
        words += own;
        in_very_long += own > TP_PASSAGE_VERY_LONG ? own : 0;
    }
    return 2 * in_very_long > words;
}

static tp_token marks_within(const tp_document_tokens *view)
{
    tp_token present = 0;
    for (size_t i = view->document->title_tokens + 1; i < view->document->tokens; i++)
        present |= view->tokens[i];
    return present;
}

static tp_token mark_of(tp_split_kind kind)
{
    return kind == TP_SPLIT_TURNS        ? TP_STARTS_TURN
           : kind == TP_SPLIT_PARAGRAPHS ? TP_STARTS_PARAGRAPH
                                         : 0;
}

typedef struct {
    tp_token mark;
    size_t unmarked;
} mark_census;

static void count_unmarked(void *data, const tp_document_tokens *view)
{
    mark_census *census = data;
    census->unmarked += view->document->tokens > 3 * TP_PASSAGE_USUAL_WORDS / 2 &&
                        !(marks_within(view) & census->mark);
}

static gboolean note_fallback(tp_context *context, const tp_corpus *corpus, tp_split_kind kind,
                              GError **error)
{
    mark_census census = {mark_of(kind)};
    for (size_t block = 0; census.mark && block < corpus->block_count; block++)
        if (!tp_block_each_tokens(corpus, block, count_unmarked, &census, error))
            return FALSE;
    if (census.unmarked)
        tp_note(context, "%zu long document%s no %s, and %s split into passages of about %d words",
                census.unmarked, census.unmarked == 1 ? " has" : "s have",
                kind == TP_SPLIT_TURNS ? "speakers' turns" : "paragraphs",
                census.unmarked == 1 ? "was" : "were", TP_PASSAGE_USUAL_WORDS);
    return TRUE;
}

static gboolean is_word(const char *option, const char *word)
{
    size_t length = strlen(word);
    return g_ascii_strncasecmp(option, word, length) == 0 &&
           (!option[length] || g_ascii_strcasecmp(option + length, "s") == 0);
}

gboolean tp_choose_split(tp_context *context, const char *option, const tp_corpus *corpus,
                         tp_split *split, GError **error)
{
    guint64 words = TP_PASSAGE_USUAL_WORDS;
    tp_split_kind kind = TP_SPLIT_NONE;
    if (is_word(option, "paragraph")) {
        kind = TP_SPLIT_PARAGRAPHS;
    } else if (is_word(option, "turn")) {
        kind = TP_SPLIT_TURNS;
    } else if (g_ascii_string_to_unsigned(option, 10, 1, G_MAXINT32, &words, NULL)) {
        kind = TP_SPLIT_WORDS;
    } else if (g_ascii_strcasecmp(option, "auto") == 0) {
        if (corpus && is_mostly_very_long(corpus)) {
            kind = TP_SPLIT_WORDS;
            tp_remark(context,
                      "the documents are very long, so they were split into passages of about %d "
                      "words; --split none keeps them whole",
                      TP_PASSAGE_USUAL_WORDS);
        }
    } else if (g_ascii_strcasecmp(option, "none") != 0) {
        return tp_fail(error, TP_ERROR_OPTION,
                       "--split takes paragraph, turn, none or a number of words, not \"%s\"",
                       option);
    }
    *split = (tp_split){kind, (uint32_t)words, TRUE};
    return !corpus || note_fallback(context, corpus, kind, error);
}

void tp_each_passage(tp_split split, const tp_document_tokens *document, tp_passage_visitor visit,
                     void *data)
{
    size_t count = document->document->tokens, text = document->document->title_tokens, first = 0;
    tp_passage passage = {document->index, 0, UINT32_MAX};
    if (split.kind != TP_SPLIT_NONE) {
        /* A text without the marks is cut by length. */
        tp_token mark = mark_of(split.kind) ? mark_of(split.kind) & marks_within(document) : 0;
        const uint32_t *sentence = document->sentences;
        for (size_t i = text; i < count; i++) {
            if (!(document->tokens[i] & TP_STARTS_SENTENCE))
                continue;
            uint32_t place = *sentence++;
            gboolean long_enough = 10 * (i - MAX(first, text)) >= 9 * (size_t)split.words &&
                                   2 * (count - i) >= split.words;
            if (i > text && (mark ? (document->tokens[i] & mark) != 0 : long_enough)) {
                visit(data, (tp_passage){passage.document, passage.begin, place}, first, i);
                passage.begin = place;
                first = i;
            }
        }
    }
    visit(data, passage, first, count);
}
