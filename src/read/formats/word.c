/* The XML within a docx or odt file. Tracked deletions and comments are left out. */
#include "read/record/prose.h"
#include "read/syntax/xml.h"

enum {
    RUN = 1,
    SPACE,
    LINE_BREAK,
    HYPHEN,
    PARAGRAPH,
    STYLE,
};

typedef struct {
    tp_piece *piece;
    size_t paragraph_at;
    gboolean is_title;
} state;

static const tp_sax_rule docx_rules[] = {
    {"del|moveFrom|Fallback|oMath|rt", .action = TP_SAX_SKIP},
    {"t", .event = RUN},
    {"r/tab|ptab", TP_SAX_EVENT, .event = SPACE},
    {"br|cr", TP_SAX_EVENT, .event = LINE_BREAK},
    {"noBreakHyphen", TP_SAX_EVENT, .event = HYPHEN},
    {"p", TP_SAX_EVENT, .event = PARAGRAPH},
    {"pStyle", TP_SAX_EVENT, .event = STYLE},
    {0},
};

static const tp_sax_rule odt_rules[] = {
    {"body/text", .event = RUN},
    {"annotation|tracked-changes|note|table-of-content", .action = TP_SAX_SKIP},
    {"p|h", .action = TP_SAX_BLOCK},
    {"s|tab|line-break", .action = TP_SAX_SPACE},
    {0},
};

static gboolean open_element(void *data, int event, const tp_sax *sax)
{
    state *self = data;
    if (event == STYLE)
        self->is_title = tp_is(tp_sax_attribute(sax, "val"), "Title");
    return TRUE;
}

static void end_paragraph(state *self)
{
    tp_buffer *text = self->piece->scratch;
    tp_span paragraph = tp_span_last(tp_span_in(text), text->length - self->paragraph_at);
    if (self->is_title && tp_fill(self->piece->builder, TP_SLOT_TITLE, paragraph))
        text->length = self->paragraph_at;
    tp_put(text, "\n\n");
    self->paragraph_at = text->length;
    self->is_title = FALSE;
}

static void close_element(void *data, int event, tp_span text)
{
    static const char *const marks[] = {[SPACE] = " ", [LINE_BREAK] = "\n", [HYPHEN] = "-"};
    state *self = data;
    if (event == RUN)
        tp_put_span(self->piece->scratch, text);
    else if (event == PARAGRAPH)
        end_paragraph(self);
    else if (event != STYLE)
        tp_put(self->piece->scratch, marks[event]);
}

static gboolean parse(tp_piece *piece)
{
    gboolean odt = tp_is(tp_xml_root(tp_trim(piece->bytes)), "document-content");
    tp_sax_handler handler = {odt ? odt_rules : docx_rules, open_element, close_element, FALSE};
    state self = {.piece = piece};
    g_autoptr(tp_sax) sax = tp_sax_new(&handler, &self, piece->builder);
    if (!tp_sax_feed(sax, piece->bytes, TRUE))
        return tp_piece_fail_sax(piece, sax);
    return tp_end_prose(piece, tp_span_in(piece->scratch));
}

const tp_format tp_word_format = {.parse = parse};
