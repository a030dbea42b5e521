/* A worksheet's XML, turned into CSV as it is read. */
#include "read/bounds.h"
#include "read/stream/workbook.h"
#include "read/syntax/markup.h"

/* The size of Excel's grid. */
enum {
    MOST_ROWS = 1 << 20,
    MOST_COLUMNS = 1 << 14,
};

enum {
    ROW = 1,
    CELL,
    VALUE,
};

typedef enum {
    NUMBER,
    DATE,
    SHARED_STRING,
    TRUTH,
    TEXT,
    FAULT,
} cell_type;

typedef struct {
    tp_stream stream;
    const tp_workbook *workbook;
    tp_sax *sax;
    gboolean last;
    tp_buffer csv;
    size_t given;
    size_t row, column;     /* the newlines and, in this row, the commas written */
    size_t cell, next_cell; /* columns, from 0 */
    cell_type type;
    tp_buffer value;
} sheet;

static const tp_sax_rule rules[] = {
    {"sheetData/row", TP_SAX_EVENT, .event = ROW},
    {"row/c", TP_SAX_EVENT, .event = CELL},
    {"c/v", .event = VALUE},
    {"is|r/t", .event = VALUE},
    {0},
};

gboolean tp_feed_part(tp_sax *sax, tp_stream *xml, gboolean *last, GError **error)
{
    char chunk[16 << 10];
    gssize count = tp_stream_read(xml, chunk, sizeof chunk, error);
    *last = count == 0;
    if (count < 0 || tp_sax_feed(sax, (tp_span){chunk, chunk + count}, *last))
        return count >= 0;
    size_t line;
    const char *cause = tp_sax_fault(sax, &line);
    return cause ? tp_fail(error, TP_ERROR_INPUT, "%s: %s", xml->name, cause)
                 : tp_fail_memory(error);
}

void tp_put_cell_text(tp_buffer *out, tp_span text)
{
    enum {
        ESCAPE_LENGTH = sizeof "_x000D_" - 1,
    };
    for (const char *at = text.at; (at = tp_find((tp_span){at, text.end}, "_x00"));) {
        tp_span escape = tp_span_first((tp_span){at++, text.end}, ESCAPE_LENGTH);
        if (tp_span_length(escape) < ESCAPE_LENGTH || !g_ascii_isxdigit(escape.at[4]) ||
            !g_ascii_isxdigit(escape.at[5]) || escape.at[6] != '_')
            continue;
        int code = 16 * g_ascii_xdigit_value(escape.at[4]) + g_ascii_xdigit_value(escape.at[5]);
        tp_put_span(out, (tp_span){text.at, escape.at});
        tp_put_unichar(out, code < ' ' && code != '\n' ? ' ' : (gunichar)code);
        at = text.at = escape.end;
    }
    tp_put_span(out, text);
}

static cell_type type_of(const sheet *self, const tp_sax *sax)
{
    tp_span type = tp_sax_attribute(sax, "t");
    if (tp_is(type, "s"))
        return SHARED_STRING;
    if (!tp_span_empty(type) && !tp_is(type, "n"))
        return tp_is(type, "b") ? TRUTH : tp_is(type, "e") ? FAULT : TEXT;
    const tp_buffer *dates = &self->workbook->date_styles;
    guint64 style = tp_span_number(tp_sax_attribute(sax, "s"));
    return style < dates->length && dates->data[style] ? DATE : NUMBER;
}

static gboolean open_element(void *data, int event, const tp_sax *sax)
{
    sheet *self = data;
    tp_span place = tp_sax_attribute(sax, "r");
    if (event == ROW) {
        for (; self->row + 1 < MIN(tp_span_number(place), MOST_ROWS); self->row++)
            tp_put_char(&self->csv, '\n');
        self->column = self->next_cell = 0;
    } else if (event == CELL) {
        size_t letters = 0;
        for (place = tp_span_first(place, 3); place.at < place.end && g_ascii_isupper(*place.at);)
            letters = 26 * letters + (size_t)(*place.at++ - 'A' + 1);
        self->cell = MAX(self->next_cell, MIN(letters, MOST_COLUMNS) - (letters > 0));
        self->next_cell = self->cell + 1;
        self->type = type_of(self, sax);
        self->value.length = 0;
    }
    return TRUE;
}

static void put_quoted(tp_buffer *out, tp_span text)
{
    gboolean quoted = tp_has(text, ',') || tp_has(text, '"') || tp_has(text, '\n');
    tp_put(out, quoted ? "\"" : "");
    for (const char *quote; (quote = tp_until(text, '"')) < text.end; text.at = quote + 1) {
        tp_put_span(out, (tp_span){text.at, quote});
        tp_put(out, "\"\"");
    }
    tp_put_span(out, text);
    tp_put(out, quoted ? "\"" : "");
}

static void put_number(sheet *self, tp_span value)
{
    enum {
        JULIAN_DAY_OF_SERIAL_0 = 693594, /* 30 December 1899 */
        DAYS_TO_1904 = 1462,
        LAST_SERIAL = 2958465,
    };
    double number = g_ascii_strtod(value.at, NULL);
    if (self->type == DATE && number >= 1 && number <= LAST_SERIAL) {
        GDate date = {0};
        g_date_set_julian(&date, JULIAN_DAY_OF_SERIAL_0 + (guint32)number +
                                     (self->workbook->from_1904 ? DAYS_TO_1904 : 0));
        tp_printf(&self->csv, "%04d-%02d-%02d", g_date_get_year(&date),
                  (int)g_date_get_month(&date), g_date_get_day(&date));
    } else if (tp_all_digits(value)) {
        tp_put_span(&self->csv, value);
    } else {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];                  /* as many as Excel shows */
        gboolean long_id = number >= 1e15 && number <= 0x1p53; /* still exact */
        tp_put(&self->csv,
               g_ascii_formatd(digits, sizeof digits, long_id ? "%.0f" : "%.15g", number));
    }
}

static void put_cell(sheet *self)
{
    const tp_workbook *book = self->workbook;
    tp_span value = tp_trim(tp_span_in(&self->value));
    if (tp_span_empty(value) || self->type == FAULT || self->csv.length > TP_MOST_RECORD_BYTES)
        return;
    for (; self->column < self->cell; self->column++)
        tp_put_char(&self->csv, ',');
    guint64 index = tp_span_number(value);
    if (self->type == NUMBER || self->type == DATE)
        put_number(self, value);
    else if (self->type == TRUTH)
        tp_put(&self->csv, index ? "TRUE" : "FALSE");
    else if (self->type == TEXT)
        put_quoted(&self->csv, value);
    else if (index < tp_count(&book->starts, size_t))
        put_quoted(&self->csv,
                   tp_span_of(book->strings.data + tp_items(&book->starts, size_t)[index]));
}

static void close_element(void *data, int event, tp_span text)
{
    sheet *self = data;
    if (event == VALUE) {
        tp_put_cell_text(&self->value, text);
    } else if (event == CELL) {
        put_cell(self);
    } else {
        tp_put_char(&self->csv, '\n');
        self->row++;
    }
}

static gboolean convert_more(sheet *self, GError **error)
{
    self->given = self->csv.length = 0;
    if (!tp_feed_part(self->sax, self->stream.below, &self->last, error))
        return FALSE;
    if (MAX(self->csv.length, self->value.length) > TP_MOST_RECORD_BYTES)
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s: near row %zu, the cells hold more than %d MiB, which is the limit",
                       self->stream.name, self->row, TP_MOST_RECORD_BYTES / TP_MIB);
    return tp_buffer_finish(&self->csv, error) && tp_buffer_finish(&self->value, error);
}

static gssize pull_csv(tp_stream *stream, char *into, size_t room, GError **error)
{
    sheet *self = (sheet *)stream;
    while (self->given == self->csv.length) {
        if (self->last)
            return 0;
        if (!convert_more(self, error))
            return -1;
    }
    size_t count = MIN(room, self->csv.length - self->given);
    memcpy(into, self->csv.data + self->given, count);
    self->given += count;
    return (gssize)count;
}

static void close_sheet(tp_stream *stream)
{
    sheet *self = (sheet *)stream;
    tp_sax_free(self->sax);
    tp_buffer_clear(&self->csv);
    tp_buffer_clear(&self->value);
}

tp_stream *tp_sheet_as_csv(const tp_workbook *workbook, tp_stream *xml)
{
    static const tp_sax_handler handler = {rules, open_element, close_element, TRUE};
    sheet *self = tp_stream_new(sizeof *self, xml, pull_csv);
    self->stream.below = xml;
    self->stream.close = close_sheet;
    self->stream.unpacks = TRUE; /* one shared string can fill any number of cells */
    self->workbook = workbook;
    self->sax = tp_sax_new(&handler, self, NULL);
    return &self->stream;
}
