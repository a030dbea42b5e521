#include "read/syntax/rows.h"

enum {
    SAMPLE_ROWS = 64,
};

typedef enum {
    ROW_QUOTED,
    ROW_BARE,     /* any quotes in it are ordinary characters */
    ROW_UNCLOSED, /* perhaps only so far */
    ROW_BROKEN,   /* a quoted cell runs into another row's quotes */
} row_kind;

static gboolean is_padding(char c, char separator)
{
    return (c == ' ' || c == '\t') && c != separator;
}

static gboolean opens_cell(const char *start, const char *quote, char separator)
{
    while (quote > start && is_padding(quote[-1], separator))
        quote--;
    return quote == start || quote[-1] == separator;
}

static gboolean closes_cell(const char *quote, const char *end, char separator)
{
    for (quote++; quote < end && is_padding(*quote, separator);)
        quote++;
    return quote == end || *quote == separator || *quote == '\n' || *quote == '\r';
}

/* Moves `rest` from a cell's opening quote to just past its closing one. Undoubled quotes are
 * tolerated within one line, as in "a "b" c"; if the cell does not close there, it was never
 * quoted. */
static row_kind skip_quoted(tp_span *rest, const char *line_end, char separator)
{
    gboolean stray = FALSE;
    for (const char *at = rest->at + 1;; at++) {
        const char *from = at;
        at = tp_until((tp_span){at, stray ? line_end : rest->end}, '"');
        if (stray && (at == line_end || (separator == '\t' && tp_has((tp_span){from, at}, '\t'))))
            return ROW_BARE;
        if (at == rest->end)
            return ROW_UNCLOSED;
        if (at + 1 < rest->end && at[1] == '"') {
            at++;
        } else if (closes_cell(at, rest->end, separator)) {
            rest->at = at + 1;
            return ROW_QUOTED;
        } else if (at > line_end) {
            return ROW_BROKEN;
        } else {
            stray = TRUE;
        }
    }
}

/* Sets *end to the newline that ends the row at the start of `bytes`, or to the end of those. */
static row_kind find_row(tp_span bytes, int dialect, const char **end)
{
    char separator = (char)(dialect & ~TP_UNQUOTED);
    row_kind kind = ROW_BARE;
    *end = tp_until(bytes, '\n');
    for (tp_span rest = bytes; !(dialect & TP_UNQUOTED);) {
        rest.at = tp_until((tp_span){rest.at, *end}, '"');
        if (rest.at == *end)
            break;
        if (!opens_cell(bytes.at, rest.at, separator))
            rest.at++;
        else if ((kind = skip_quoted(&rest, *end, separator)) != ROW_QUOTED)
            break;
        else if (rest.at > *end)
            *end = tp_until(rest, '\n');
    }
    return kind;
}

const char *tp_cut_rows(int dialect, tp_span bytes)
{
    const char *cut = NULL, *end;
    for (row_kind kind; (kind = find_row(bytes, dialect, &end)) != ROW_UNCLOSED && end < bytes.end;
         bytes.at = cut) {
        if (kind == ROW_BROKEN)
            return cut ? cut : end + 1;
        cut = end + 1;
    }
    return cut;
}

static void add_cell(void *cell, size_t length, void *data)
{
    tp_rows *self = data;
    const char *text = length ? cell : "";
    tp_span trimmed = tp_trim((tp_span){text, text + length});
    /* Exports write ="0012" so that a spreadsheet keeps the value as text. */
    if (tp_span_length(trimmed) > 2 && tp_starts(trimmed, "=\"") && tp_ends(trimmed, "\"") &&
        tp_count_byte(trimmed, '"') == 2)
        trimmed = (tp_span){trimmed.at + 2, trimmed.end - 1};
    if (!tp_buffer_reserve(&self->text, length + 1))
        return;
    tp_push(&self->pointers, const char *, self->text.data + self->text.length);
    tp_put_span(&self->text, trimmed);
    tp_put_char(&self->text, '\0');
}

static int is_never(unsigned char c)
{
    return 0;
}

static void split(tp_rows *self, gboolean quoted)
{
    struct csv_parser *parser = &self->parser;
    tp_span row = self->row;
    size_t length = tp_span_length(row);
    if (!self->text.data)
        csv_init(parser, 0);
    self->text.length = self->pointers.length = 0;
    /* Room for the whole row keeps the cells from moving, and libcsv from growing by steps. */
    tp_buffer_reserve(&self->text, length + 4);
    csv_set_blk_size(parser, length + 1);
    csv_set_term_func(parser, is_never);
    csv_set_delim(parser, (unsigned char)self->dialect);
    csv_set_quote(parser, quoted ? '"' : '\0');
    self->failed = csv_parse(parser, row.at, length, add_cell, NULL, self) != length;
    csv_fini(parser, add_cell, NULL, self);
    self->failed = self->failed || self->text.failure || self->pointers.failure;
    self->cells = tp_items(&self->pointers, const char *);
    self->count = tp_count(&self->pointers, const char *);
}

static gboolean is_separator_hint(tp_span row)
{
    return tp_starts_like(row, "sep=") && tp_span_length(row) == 5;
}

/* What is left of a Markdown block, as in "```csv". */
static gboolean is_fence(const tp_rows *self)
{
    return self->count == 1 && tp_starts(self->row, "```") && tp_span_length(self->row) < 12;
}

gboolean tp_rows_next(tp_rows *rows)
{
    while (rows->rest.at < rows->rest.end) {
        rows->row.at = rows->rest.at;
        row_kind kind = find_row(rows->rest, rows->dialect, &rows->row.end);
        rows->unclosed = kind == ROW_UNCLOSED || kind == ROW_BROKEN;
        if (rows->unclosed)
            return FALSE;
        rows->rest.at = rows->row.end + (rows->row.end < rows->rest.end);
        while (tp_ends(rows->row, "\r"))
            rows->row.end--;
        split(rows, kind == ROW_QUOTED);
        if (rows->failed)
            return FALSE;
        if ((rows->text.length > rows->count || rows->with_blanks) &&
            !is_separator_hint(rows->row) && !is_fence(rows))
            return TRUE;
    }
    return FALSE;
}

size_t tp_row_width(const tp_rows *rows)
{
    size_t width = rows->count;
    while (width && !*rows->cells[width - 1])
        width--;
    return width;
}

void tp_rows_clear(tp_rows *rows)
{
    csv_free(&rows->parser);
    tp_buffer_clear(&rows->text);
    tp_buffer_clear(&rows->pointers);
}

/* As in "tau;2,5". */
static gboolean has_only_decimal_commas(tp_span row)
{
    if (!tp_has(row, ';') && !tp_has(row, '\t'))
        return FALSE;
    for (const char *at = row.at; (at = tp_until((tp_span){at, row.end}, ',')) < row.end; at++)
        if (at == row.at || at + 1 == row.end || !g_ascii_isdigit(at[-1]) ||
            !g_ascii_isdigit(at[1]))
            return FALSE;
    return TRUE;
}

static double evenness(tp_span head, char separator)
{
    g_auto(tp_rows) rows = {.rest = head, .dialect = separator};
    size_t widths[SAMPLE_ROWS], count = 0, best = 0;
    if (!tp_has(head, separator))
        return 0;
    for (; count < SAMPLE_ROWS && tp_rows_next(&rows); count++)
        widths[count] = separator == ',' && has_only_decimal_commas(rows.row) ? 1 : rows.count;
    for (size_t i = 0; i < count; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < count; j++)
            alike += widths[i] > 1 && widths[j] == widths[i];
        best = MAX(best, alike);
    }
    /* The last row breaks a tie, since the first may be a title. */
    return count
               ? ((double)best + (best && widths[count - 1] > 1 ? 0.5 : 0)) / ((double)count + 0.5)
               : 0;
}

int tp_choose_separator(tp_span head, double *share)
{
    tp_span rest = head, line;
    *share = 1;
    if (tp_next_line(&rest, &line) && is_separator_hint(line))
        return (unsigned char)line.end[-1];
    int best = TP_ONE_COLUMN;
    *share = 0;
    for (const char *separator = "\t;,|"; *separator; separator++) {
        double even = evenness(head, *separator);
        if (even > *share && (*separator != '|' || even > 0.9)) {
            *share = even;
            best = (unsigned char)*separator;
        }
    }
    return best;
}
