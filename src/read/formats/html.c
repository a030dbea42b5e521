/* A web page: its main part or else its body, without scripts, menus and footers. */
#include "read/formats/news/news.h"
#include "read/syntax/xml.h"

static const tp_sax_rule rules[] = {
    {"head/title", .role = {TP_SLOT_TITLE, 0}},
    {"h1", TP_SAX_BLOCK, .role = {TP_SLOT_TITLE, 1}},
    {"main", .role = {TP_SLOT_TEXT, 0}},
    {"html", .role = {TP_SLOT_TEXT, 1}},
    {"script|style|noscript|template|svg|math|iframe|nav|footer|aside|select|button|title|rt",
     .action = TP_SAX_SKIP},
    {"p|div|h2|h3|h4|h5|h6|li|dt|dd|tr|pre|hr|blockquote|section|article|header|figcaption|caption|"
     "table|ul|ol|address|summary|center",
     .action = TP_SAX_BLOCK},
    {"br|td|th|img|option|label", .action = TP_SAX_SPACE},
    {0},
};

static gboolean probe(tp_file *file, tp_span head)
{
    return tp_starts_like(head, "<!doctype html") ||
           tp_is_one_of(tp_xml_root(head), "html|head|body") ||
           tp_is_one_of(tp_span_of(file->extension), "html|htm|xhtml");
}

static gboolean parse(tp_piece *piece)
{
    static const tp_sax_handler handler = {.rules = rules};
    g_autoptr(tp_sax) sax = tp_sax_new(&handler, NULL, piece->builder);
    if (!tp_sax_html(sax, piece->bytes))
        return tp_piece_fail_sax(piece, sax);
    tp_span text = tp_span_in(&piece->builder->values[TP_SLOT_TEXT]);
    const tp_news_layout *news = tp_find_news_layout(text);
    if (news) {
        tp_put_span(piece->scratch, text);
        tp_builder_restart(piece->builder);
        tp_read_news(piece, news, tp_span_in(piece->scratch));
    } else {
        tp_end_document(piece);
    }
    return TRUE;
}

const tp_format tp_html_format = {.probe = probe, .parse = parse};
