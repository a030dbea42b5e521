/* Articles from Nexis Uni and Lexis+, and from the older LexisNexis Academic. */
#include "read/formats/news/news.h"
#include "read/record/dates.h"

enum {
    LONGEST_LABEL = 24,
    LONGEST_DATE = 60,
};

#define LENGTH_LABELS "Length|Länge|LÄNGE|Longueur|Lengte"
#define HEADER_LABELS                                                                              \
    "Byline|Autor|Auteur|Section|Rubrik|Rubrique|Dateline|Highlight|Source|Edition|" LENGTH_LABELS
#define TRAILER_LABELS                                                                             \
    "Load-Date|Update|Date-Chargement|Language|Sprache|Langue|Publication-Type|Document-Type|"     \
    "Journal-Code|Graphic|Grafik|Correction-Date"

/* Whether the line is as in "Byline: A. Writer", with one of the labels. */
static gboolean is_labelled(tp_span line, const char *labels, tp_span *value)
{
    *value = (tp_span){tp_until(tp_span_first(line, LONGEST_LABEL), ':'), line.end};
    if (!tp_is_one_of(tp_trim((tp_span){line.at, value->at}), labels) || !tp_skip(value, ":"))
        return FALSE;
    *value = tp_trim(*value);
    return TRUE;
}

static gboolean is_length(tp_span line)
{
    tp_span value;
    return is_labelled(line, LENGTH_LABELS, &value) && tp_is_word_count(value);
}

static void read_fields(tp_builder *builder, tp_span lines)
{
    for (tp_span line, value; tp_next_filled_line(&lines, &line);) {
        if (is_labelled(line, "Byline|Autor|Auteur", &value))
            tp_read_byline(builder, value);
        else if (is_labelled(line, "Section|Rubrik|Rubrique", &value))
            tp_keep_field(builder, "section", value);
        else if (is_labelled(line, "Highlight", &value))
            tp_keep_field(builder, "highlight", value);
        else if (is_labelled(line, "Language|Sprache|Langue", &value))
            tp_keep_field(builder, "language", value);
        else if (is_labelled(line, "Publication-Type", &value))
            tp_fill(builder, TP_SLOT_TYPE, value);
        else if (is_labelled(line, "Load-Date", &value))
            tp_offer(builder, (tp_role){TP_SLOT_YEAR, 1}, value);
    }
}

/* Reads the text up to the first line that `ends` it, and the fields from there on. */
static void read_body(tp_builder *builder, tp_span body, gboolean (*ends)(tp_span line))
{
    const char *end = body.end;
    for (tp_span rest = body, line; end == body.end && tp_next_filled_line(&rest, &line);)
        if (ends(line))
            end = line.at;
    tp_fill(builder, TP_SLOT_TEXT, (tp_span){body.at, end});
    read_fields(builder, (tp_span){end, body.end});
}

/* Today's layout: title, source, date, copyright, fields, "Body", the text, more fields. */

static gboolean is_closing(tp_span line)
{
    return tp_is_one_of(line, "End of Document|Ende des Dokuments");
}

static gboolean is_header(tp_span line)
{
    return tp_is(line, "Body") || is_length(line);
}

static gboolean ends_body(tp_span line)
{
    tp_span value;
    return tp_is(line, "Classification") || tp_is(line, "Graphic") ||
           is_labelled(line, "Load-Date|Correction-Date", &value);
}

/* The date is found first, since a cover page may come before the title. */
static void read_heading(tp_builder *builder, tp_span header)
{
    tp_span none = {header.at, header.at}, above[2] = {none, none};
    tp_span title = none, source = none, date = none, line, value;
    for (tp_span rest = header; tp_next_filled_line(&rest, &line) && !is_length(line);) {
        if (!tp_span_empty(date) &&
            (tp_is_copyright_line(line) || is_labelled(line, HEADER_LABELS, &value)))
            break;
        if (!tp_span_empty(above[0]) && tp_span_length(line) < LONGEST_DATE &&
            !tp_is_copyright_line(line) && tp_year_of(line)) {
            title = above[1];
            source = above[0];
            date = line;
        }
        above[1] = above[0];
        above[0] = line;
    }
    if (tp_span_empty(date))
        tp_next_filled_line(&header, &title);
    else if (!tp_find(header, "Job Number") && !tp_find(header, "Client/Matter") &&
             !tp_find(header, "Page 1 of "))
        title.at = header.at; /* it may be wrapped */
    tp_fill(builder, TP_SLOT_TITLE, title);
    tp_fill(builder, TP_SLOT_JOURNAL, source);
    tp_read_news_date(builder, date);
}

static void read_article(tp_builder *builder, tp_span article, tp_span mark)
{
    const char *body = article.at;
    tp_span rest = article, line, value;
    gboolean found = FALSE;
    while (!found && tp_next_filled_line(&rest, &line)) {
        found = tp_is(line, "Body");
        /* Without that word, the text follows the header's last field. */
        if (found || is_length(line) ||
            (body == line.at && is_labelled(line, HEADER_LABELS, &value)))
            body = tp_trim(rest).at;
    }
    read_heading(builder, (tp_span){article.at, body});
    read_fields(builder, (tp_span){article.at, body});
    read_body(builder, (tp_span){body, article.end}, ends_body);
}

const tp_news_layout tp_nexis_layout = {is_closing, FALSE, is_header, read_article};

/* The older layout, in wrapped paragraphs: "1 of 9 DOCUMENTS", source, date, title, fields, the
 * text, more fields, copyright. */

static gboolean is_opening(tp_span line)
{
    gboolean named = tp_skip(&line, "Dokument ") || tp_skip(&line, "Document ");
    tp_span number = tp_digits(line);
    line.at = number.end;
    if (tp_span_empty(number) ||
        !(tp_skip(&line, " of ") || tp_skip(&line, " von ") || tp_skip(&line, " de ")))
        return FALSE;
    line.at = tp_digits(line).end;
    return named ? tp_span_empty(line) : tp_is_one_of(line, " DOCUMENTS| DOCUMENT");
}

static gboolean ends_old_body(tp_span line)
{
    tp_span value;
    return is_labelled(line, TRAILER_LABELS, &value) && g_ascii_isupper(line.at[1]);
}

/* Takes lines up to a blank or labelled one. */
static tp_span take_paragraph(tp_span *rest)
{
    *rest = tp_trim(*rest);
    tp_span paragraph = {rest->at, rest->at}, line, value;
    for (tp_span ahead = *rest; tp_next_line(&ahead, &line); *rest = ahead) {
        if (tp_span_empty(tp_trim(line)) ||
            (!tp_span_empty(paragraph) && is_labelled(line, HEADER_LABELS, &value)))
            break;
        paragraph.end = line.end;
    }
    return paragraph;
}

static void read_old_article(tp_builder *builder, tp_span article, tp_span mark)
{
    tp_span line, value;
    /* An edition may follow the date, and a note the source. */
    for (gboolean counted = FALSE; !tp_span_empty(article);) {
        tp_span rest = article, paragraph = take_paragraph(&rest);
        gboolean labelled = is_labelled(paragraph, HEADER_LABELS, &value);
        if (counted && !(labelled && g_ascii_isupper(paragraph.at[1])))
            break;
        article = rest;
        tp_span lines = paragraph;
        if (labelled) {
            read_fields(builder, paragraph);
            counted = counted || is_labelled(paragraph, LENGTH_LABELS, &value);
        } else if (tp_filled(builder, TP_SLOT_YEAR)) {
            tp_fill(builder, TP_SLOT_TITLE, paragraph);
        } else {
            while (tp_next_filled_line(&lines, &line))
                if (!tp_is_copyright_line(line) && !tp_fill(builder, TP_SLOT_JOURNAL, line))
                    tp_read_news_date(builder, line);
        }
    }
    read_body(builder, article, ends_old_body);
}

const tp_news_layout tp_old_nexis_layout = {is_opening, TRUE, is_length, read_old_article};
