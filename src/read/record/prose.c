#include "read/record/prose.h"

#include "read/formats/news/news.h"
#include "read/syntax/transcript.h"

gboolean tp_end_prose(tp_piece *piece, tp_span text)
{
    const tp_news_layout *news = tp_find_news_layout(text);
    if (news) {
        tp_read_news(piece, news, text);
        return TRUE;
    }
    if (tp_is_transcript(text))
        return tp_end_transcript(piece, text);
    tp_fill(piece->builder, TP_SLOT_TEXT, text);
    tp_end_document(piece);
    return TRUE;
}

/* Factiva's codes and tabs could pass for a table, but a table may hold articles in its cells. */
static gboolean probe_news(tp_file *file, tp_span head)
{
    return tp_is_one_of(tp_span_of(file->extension), "|txt|text") && tp_find_news_layout(head);
}

static gboolean parse_news(tp_piece *piece)
{
    return tp_end_prose(piece, piece->bytes);
}

const tp_format tp_news_format = {.probe = probe_news, .parse = parse_news};
