#include "read/syntax/table.h"

#include "base/os.h"
#include "read/syntax/json_table.h"

#include "read/bounds.h"
#include "read/stream/container.h"
#include "read/syntax/rows.h"

enum {
    PIECE_BYTES = 256 << 10,
    SAMPLE_LINES = 64,
};

typedef struct {
    const char *name;
    gboolean sheet;
    int separator;
    size_t line;
    tp_row_visitor visit;
    void *data;
    tp_buffer cells; /* of a row that spaces separate */
} table;

void tp_text_file_close(tp_text_file *file)
{
    tp_stream_free(file->stream);
    tp_container_free(file->container);
}

gboolean tp_text_file_next_sheet(tp_text_file *file, GError **error)
{
    for (;;) {
        tp_member member;
        tp_span head;
        g_clear_pointer(&file->stream, tp_stream_free);
        if (!tp_container_next(file->container, &member, error))
            return FALSE;
        file->stream = member.stream;
        file->sheet = member.kind == TP_MEMBER_SHEET;
        file->sheet_name = member.path;
        if (!file->sheet || !member.path)
            return TRUE;
        if (!tp_stream_peek(file->stream, PIECE_BYTES, &head, error))
            return FALSE;
        if (!member.hidden && !tp_span_empty(tp_trim(head)))
            return TRUE;
    }
}

gboolean tp_text_file_open(tp_text_file *file, const char *path, const char *encoding,
                           GError **error)
{
    if (!tp_check_encoding(encoding, error) || !(file->stream = tp_stream_open(path, error)) ||
        !tp_stream_decompress(&file->stream, error) ||
        !tp_container_open(&file->stream, &file->container, error))
        return FALSE;
    if (file->container) {
        if (!tp_text_file_next_sheet(file, error))
            return FALSE;
        if (!file->sheet)
            return tp_fail(error, TP_ERROR_INPUT, "%s: expected plain text, CSV or a spreadsheet",
                           path);
    }
    return file->sheet || tp_stream_decode(&file->stream, encoding, error);
}

static gboolean check_text(const char *name, size_t line, tp_span text, GError **error)
{
    const char *invalid = tp_find_invalid(text);
    return !invalid || tp_fail(error, TP_ERROR_INPUT, "%s:%zu: %s", name,
                               line + tp_count_byte((tp_span){text.at, invalid}, '\n'),
                               tp_invalid_text_cause(*invalid));
}

static gboolean is_number(tp_span word)
{
    gboolean digit = FALSE;
    for (const char *at = word.at; at < word.end; at++) {
        if (!g_ascii_isdigit(*at) && !strchr("+-.,eE", *at))
            return FALSE;
        digit = digit || g_ascii_isdigit(*at);
    }
    return digit && tp_count_byte(word, ',') < 2;
}

/* The share of the first lines that end in a space and a number, with no separator before. */
static double spaced_share(tp_span head)
{
    size_t lines = 0, spaced = 0;
    for (tp_span line; lines < SAMPLE_LINES && tp_next_line(&head, &line);) {
        line = tp_trim(line);
        const char *space = tp_memrchr(line.at, ' ', tp_span_length(line));
        lines += !tp_span_empty(line);
        spaced += space && is_number((tp_span){space + 1, line.end}) && !strchr(",;\t", space[-1]);
    }
    return lines ? (double)spaced / (double)lines : 0;
}

static int choose_separator(tp_span head)
{
    double share, spaced = spaced_share(head);
    int separator = tp_choose_separator(head, &share);
    return spaced >= 0.5 && spaced > share + 0.1 ? ' ' : separator;
}

/* A row of numbers splits at every space; any other, only before a final number. */
static void split_at_spaces(tp_buffer *cells, char *row)
{
    gboolean numbers = row[strspn(row, "0123456789+-.,eE ")] == '\0';
    char *last = strrchr(row, ' ');
    cells->length = 0;
    if (numbers) {
        for (char *rest, *cell = strtok_r(row, " ", &rest); cell; cell = strtok_r(NULL, " ", &rest))
            tp_push(cells, char *, cell);
    } else if (last && is_number(tp_span_of(last + 1))) {
        *last = '\0';
        tp_push(cells, char *, g_strchomp(row));
        tp_push(cells, char *, last + 1);
    } else {
        tp_push(cells, char *, row);
    }
}

static int dialect_of(const table *self)
{
    return self->separator == ' ' ? TP_ONE_COLUMN : self->separator;
}

static const char *cut(const void *data, tp_span bytes)
{
    return tp_cut_rows(dialect_of(data), bytes);
}

static gboolean visit_row(table *self, tp_rows *rows, GError **error)
{
    char separator = (char)(self->separator == TP_ONE_COLUMN ? ',' : self->separator);
    tp_row row = {self->line,  rows->count,
                  rows->cells, separator,
                  self->sheet, tp_find(rows->row, (char[]){separator, ' ', '\0'}) != NULL};
    if (separator == ' ') {
        split_at_spaces(&self->cells, rows->text.data);
        row.count = tp_count(&self->cells, char *);
        row.cells = tp_items(&self->cells, const char *);
    }
    return tp_buffer_finish(&self->cells, error) &&
           (!row.count || self->visit(self->data, &row, error));
}

static gboolean visit_piece(table *self, tp_span piece, GError **error)
{
    if (tp_span_length(piece) > TP_MOST_RECORD_BYTES)
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s:%zu: a row is longer than %d MiB, which is the limit, or never ends",
                       self->name, self->line, TP_MOST_RECORD_BYTES / TP_MIB);
    if (!check_text(self->name, self->line, piece, error))
        return FALSE;
    g_auto(tp_rows) rows = {.rest = piece, .dialect = dialect_of(self)};
    for (; tp_rows_next(&rows); piece.at = rows.row.at) {
        self->line += tp_count_byte((tp_span){piece.at, rows.row.at}, '\n');
        if (!visit_row(self, &rows, error))
            return FALSE;
    }
    self->line += tp_count_byte((tp_span){piece.at, rows.rest.at}, '\n');
    if (rows.unclosed)
        return tp_fail(error, TP_ERROR_INPUT, "%s:%zu: " TP_UNCLOSED_QUOTE, self->name, self->line);
    return !rows.failed || tp_fail_memory(error);
}

gboolean tp_visit_table(tp_text_file *file, tp_row_visitor visit, void *data, GError **error)
{
    g_auto(tp_buffer) piece = {0};
    tp_span head;
    if (!tp_stream_peek(file->stream, PIECE_BYTES, &head, error))
        return FALSE;
    table self = {file->stream->name,
                  file->sheet,
                  file->sheet ? ',' : choose_separator(head),
                  1,
                  visit,
                  data,
                  {0}};
    gboolean ok = TRUE;
    for (gboolean last = FALSE; ok && !last;)
        ok = tp_stream_take(file->stream, PIECE_BYTES, cut, &self, &piece, &last, error) &&
             visit_piece(&self, tp_span_in(&piece), error);
    tp_buffer_clear(&self.cells);
    return ok;
}

gboolean tp_read_table(const char *path, const char *encoding, tp_row_visitor visit, void *data,
                       GError **error)
{
    g_autoptr(json_object) given = tp_parse_json_table(path);
    if (given)
        return tp_visit_json_table(given, visit, data, error);
    g_auto(tp_text_file) file = {0};
    return tp_text_file_open(&file, path, encoding, error) &&
           tp_visit_table(&file, visit, data, error);
}
