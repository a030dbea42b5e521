#include "read/formats/news/news.h"

enum {
    LONGEST_OPENING = 2000, /* bytes before the header of an export's only article */
};

gboolean tp_is_word_count(tp_span text)
{
    const char *space = tp_span_empty(tp_digits(text)) ? NULL : tp_find_last(text, " ");
    return space && space - text.at < 8 &&
           tp_is_one_of((tp_span){space + 1, text.end},
                        "words|Wörter|mots|palabras|palavras|parole|woorden");
}

gboolean tp_is_copyright_line(tp_span line)
{
    return tp_starts_like(line, "Copyright") || tp_starts_like(line, "(Copyright") ||
           tp_starts_like(line, "(c)") || tp_starts(line, "©");
}

void tp_read_news_date(tp_builder *builder, tp_span date)
{
    if (tp_fill(builder, TP_SLOT_YEAR, date))
        tp_keep_field(builder, "date", date);
}

void tp_read_byline(tp_builder *builder, tp_span byline)
{
    tp_skip(&byline, "By ");
    tp_fill(builder, TP_SLOT_AUTHORS, byline);
}

/* Takes all up to the next mark off `rest`. The mark is empty if there is none. */
static tp_span take_part(const tp_news_layout *layout, tp_span *rest, tp_span *mark)
{
    const char *start = rest->at;
    while (tp_next_filled_line(rest, mark))
        if (layout->is_mark(*mark))
            return tp_trim((tp_span){start, mark->at});
    *mark = *rest;
    return tp_trim((tp_span){start, rest->end});
}

static gboolean has_header(const tp_news_layout *layout, tp_span part)
{
    for (tp_span line; tp_next_filled_line(&part, &line);)
        if (layout->is_header(line))
            return TRUE;
    return FALSE;
}

/* A text may quote an article. An export starts with one, or has several. */
static gboolean has_layout(const tp_news_layout *layout, tp_span text)
{
    tp_span mark, first = take_part(layout, &text, &mark);
    if (tp_span_empty(mark))
        return FALSE;
    const char *start = first.at;
    if (layout->mark_opens)
        first = take_part(layout, &text, &mark);
    tp_span second = take_part(layout, &text, &mark);
    return has_header(layout, tp_span_first((tp_span){start, first.end}, LONGEST_OPENING)) ||
           has_header(layout, second);
}

const tp_news_layout *tp_find_news_layout(tp_span text)
{
    static const tp_news_layout *const layouts[] = {&tp_old_nexis_layout, &tp_nexis_layout,
                                                    &tp_coded_factiva_layout, &tp_factiva_layout};
    /* Every mark has this word, which spares most texts a closer look. */
    if (!tp_find(text, "Document") && !tp_find(text, "DOCUMENT") && !tp_find(text, "Dokument"))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++)
        if (has_layout(layouts[i], text))
            return layouts[i];
    return NULL;
}

/* What may follow the last article. */
static gboolean is_back_page(tp_span part)
{
    return tp_starts_like(part, "Search Summary") || tp_find(part, "Factiva") ||
           tp_find(part, "Nexis");
}

void tp_read_news(tp_piece *piece, const tp_news_layout *layout, tp_span text)
{
    tp_builder *builder = piece->builder;
    tp_span mark;
    if (layout->mark_opens)
        take_part(layout, &text, &mark);
    while (!tp_span_empty(text)) {
        tp_span part = take_part(layout, &text, &mark);
        gboolean is_article = has_header(layout, part);
        gboolean unclosed = !layout->mark_opens && tp_span_empty(mark);
        if (tp_span_empty(part) || (unclosed && !is_article && is_back_page(part)))
            continue;
        if (is_article)
            layout->read(builder, part, mark);
        else
            tp_fill(builder, TP_SLOT_TEXT, part);
        piece->seems_cut = unclosed;
        if (!builder->batch->count && tp_span_empty(tp_trim(text)))
            tp_end_document(piece);
        else
            tp_end_record(builder);
    }
}
