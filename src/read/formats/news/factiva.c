/* Articles from Factiva, with or without the two-letter codes of their fields. */
#include "read/formats/news/news.h"

enum {
    SHORTEST_NUMBER = 6,
    MOST_LINES_TO_COPYRIGHT = 8,
    LONGEST_DETAIL = 40,
};

/* Whether the line starts with one of the codes, as in "HD A headline", or is only that code. */
static gboolean is_coded(tp_span line, const char *codes, tp_span *value)
{
    tp_span code = {line.at, line.at};
    while (code.end < line.end && g_ascii_isupper(*code.end))
        code.end++;
    *value = tp_trim((tp_span){code.end, line.end});
    return (code.end == line.end || value->at > code.end) && tp_is_one_of(code, codes);
}

/* The number in an article's last line, "Document ABCD000020200604eg6400001"; else empty. */
static tp_span accession_number(tp_span line)
{
    tp_span value, none = {line.at, line.at};
    if (is_coded(line, "AN", &value))
        line = value;
    if (!tp_skip(&line, "Document ") && !tp_skip(&line, "Dokument ") &&
        !tp_skip(&line, "Documento "))
        return none;
    gboolean has_digit = FALSE;
    for (const char *at = line.at; at < line.end; at++) {
        if (!g_ascii_isalnum(*at))
            return none;
        has_digit = has_digit || g_ascii_isdigit(*at);
    }
    return has_digit && tp_span_length(line) >= SHORTEST_NUMBER ? line : none;
}

static gboolean is_closing(tp_span line)
{
    return !tp_span_empty(accession_number(line));
}

/* With codes. */

static gboolean has_code(tp_span line)
{
    tp_span value;
    return is_coded(line, "HD|LP", &value);
}

/* A paragraph may open in capitals, as in "IN THE night" or "CT scans". So within the text, a code
 * must stand alone, before a tab, or before a list such as "uk : United Kingdom". */
static gboolean starts_field(tp_span line, gboolean in_text, tp_span *value)
{
    if (is_coded(line, "LP|TD|IPC|IPD", value))
        return TRUE;
    if (is_coded(line, "CO|IN|NS|RE|RF|AN|CT|ART|PUB", value))
        return !in_text || tp_span_empty(*value) || value->at[-1] == '\t' || tp_find(*value, " : ");
    return !in_text &&
           is_coded(line, "SE|CLM|HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|NGC|GC", value);
}

static gboolean is_text(tp_span line)
{
    return tp_starts(line, "LP") || tp_starts(line, "TD");
}

/* `line` is the one that opens the field. */
static void read_field(tp_builder *builder, tp_span line, tp_span value, tp_buffer *text)
{
    value = tp_trim(value);
    if (is_text(line)) {
        tp_put_span(text, value);
        tp_put(text, "\n\n");
    } else if (tp_starts(line, "HD")) {
        tp_fill(builder, TP_SLOT_TITLE, value);
    } else if (tp_starts(line, "BY")) {
        tp_read_byline(builder, value);
    } else if (tp_starts(line, "PD")) {
        tp_read_news_date(builder, value);
    } else if (tp_starts(line, "SN")) {
        tp_fill(builder, TP_SLOT_JOURNAL, value);
    } else if (tp_starts(line, "SE") || tp_starts(line, "LA")) {
        tp_keep_field(builder, *line.at == 'S' ? "section" : "language", value);
    }
}

static void read_coded_article(tp_builder *builder, tp_span article, tp_span mark)
{
    tp_buffer text = {0};
    tp_span field = {article.at, article.at}, content = field;
    for (tp_span line, value; tp_next_filled_line(&article, &line); content.end = line.end) {
        if (starts_field(line, is_text(field), &value)) {
            read_field(builder, field, content, &text);
            field = line;
            content = value;
        }
    }
    read_field(builder, field, content, &text);
    tp_fill(builder, TP_SLOT_TEXT, tp_span_in(&text));
    tp_fill(builder, TP_SLOT_ID, accession_number(mark));
    builder->fields.failure |= text.failure;
    tp_buffer_clear(&text);
}

const tp_news_layout tp_coded_factiva_layout = {is_closing, FALSE, has_code, read_coded_article};

/* Without codes: section, title, byline, length, date, time, source, details, copyright, text. */

/* Takes all up to the length. Of the three lines above it, any but the title may be missing. The
 * title is taken to be the longest that is not plainly a byline. */
static void take_heading(tp_builder *builder, tp_span *article)
{
    tp_span none = {article->at, article->at}, above[3] = {none, none, none}, line;
    while (tp_next_filled_line(article, &line) && !tp_is_word_count(line)) {
        memmove(above + 1, above, 2 * sizeof *above);
        above[0] = line;
    }
    int title = tp_starts_like(above[0], "By ") && !tp_span_empty(above[1]);
    for (int i = title + 1; i < 3; i++)
        if (tp_span_length(above[i]) > tp_span_length(above[title]))
            title = i;
    tp_fill(builder, TP_SLOT_TITLE, above[title]);
    if (title)
        tp_read_byline(builder, above[0]);
}

static void read_article(tp_builder *builder, tp_span article, tp_span mark)
{
    tp_span line;
    take_heading(builder, &article);
    if (tp_next_filled_line(&article, &line))
        tp_read_news_date(builder, line);
    while (!tp_filled(builder, TP_SLOT_JOURNAL) && tp_next_filled_line(&article, &line))
        if (tp_span_empty(tp_digits(line)) || !tp_has(line, ':'))
            tp_fill(builder, TP_SLOT_JOURNAL, line);
    tp_span rest = article;
    for (int i = 0; i < MOST_LINES_TO_COPYRIGHT && tp_next_filled_line(&rest, &line); i++) {
        if (tp_is_copyright_line(line) || tp_find(line, "©") || tp_find(line, "ights reserved") ||
            tp_find(line, "ights Reserved")) {
            article = rest;
            break;
        }
        if (tp_span_length(line) > LONGEST_DETAIL)
            break;
    }
    tp_fill(builder, TP_SLOT_TEXT, article);
    tp_fill(builder, TP_SLOT_ID, accession_number(mark));
}

const tp_news_layout tp_factiva_layout = {is_closing, FALSE, tp_is_word_count, read_article};
