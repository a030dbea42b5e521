/* Tables with a document in each row: CSV, TSV, Web of Science's tab-delimited form, sheets. */
#include "read/record/columns.h"
#include "read/record/header.h"

enum {
    PROBED_ROWS = 64,
    FEW_ROWS = 3,
    LONGEST_TYPED_HEADING = 3, /* words */
};

static gboolean is_web_of_science(tp_span head)
{
    tp_span line;
    return tp_next_line(&head, &line) && tp_starts_like(line, "PT\t") &&
           tp_count_byte(line, '\t') >= tp_span_length(line) / 4;
}

/* Prose has a space after each comma, and runs of words or a full stop among them. */
static gboolean is_prose(const tp_header *header, int dialect)
{
    tp_span rest = header->row, cell;
    if (dialect == '\t' || !tp_find(rest, (char[]){(char)dialect, ' ', '\0'}) ||
        tp_starts(rest, "\""))
        return FALSE;
    while (tp_next_part(&rest, (char)dialect, &cell))
        if (tp_count_words(tp_trim(cell)) > LONGEST_TYPED_HEADING)
            return TRUE;
    return tp_ends(tp_trim(header->row), ".") ||
           (header->place && 2 * header->known <= header->filled);
}

/* Counts the first rows below the header, and those of them that fill its width. */
static size_t count_rows(const tp_header *header, tp_span head, int dialect, size_t *full)
{
    g_auto(tp_rows) rows = {.rest = {header->row.end, head.end}, .dialect = dialect};
    size_t count = 0;
    for (*full = 0; count < PROBED_ROWS && tp_rows_next(&rows); count++)
        *full += rows.count >= header->width;
    return count;
}

/* As in "1.<tab>The first point" or "Ann:<tab>Hello". */
static gboolean is_labelled_paragraph(tp_span row)
{
    tp_span label = {row.at, tp_until(row, '\t')};
    return tp_count_words(label) < 3 &&
           (tp_has(label, ':') || tp_ends(label, ".") || tp_ends(label, ")"));
}

/* Text with an unknown name is a table only if rows as wide as its header follow. `share` is that
 * of the rows that have the commonest width. */
static gboolean is_table(const tp_file *file, tp_span head, const tp_header *header, double share)
{
    if (header->width < 2 || tp_is_one_of(tp_span_of(file->extension), "md|markdown") ||
        is_prose(header, file->dialect))
        return FALSE;
    size_t full, count = count_rows(header, head, file->dialect, &full);
    if (header->missing)
        return file->dialect == '\t' && !file->found && !header->place && share > 0.99 &&
               count >= FEW_ROWS && !is_labelled_paragraph(header->row);
    /* A row may be longer than the head. */
    if (header->names_content && header->known > 2 && 2 * header->known > header->filled &&
        !header->place)
        return TRUE;
    return 2 * full > count && ((header->names_content && (header->known > 2 || share > 0.6)) ||
                                (share > 0.95 && header->known && count > 1));
}

static gboolean probe(tp_file *file, tp_span head)
{
    if (is_web_of_science(head)) {
        file->dialect = '\t' | TP_UNQUOTED;
        return TRUE;
    }
    double share;
    file->dialect = tp_choose_separator(head, &share);
    tp_header best = tp_find_header(file->options, head, file->dialect);
    int even = file->dialect;
    for (const char *other = "\t;,\x1f"; *other; other++) {
        if (*other == even || (*other != TP_ONE_COLUMN && !tp_has(head, *other)))
            continue;
        tp_header rival = tp_find_header(file->options, head, *other);
        gboolean lone = *other == TP_ONE_COLUMN && rival.names_content && best.width < 2 &&
                        (share < 0.99 || best.row.end[-1] != even);
        if (rival.known > best.known || lone) {
            best = rival;
            file->dialect = (unsigned char)*other;
        }
    }
    if (tp_is_one_of(tp_span_of(file->extension), "csv|tsv|tab|xlsx")) {
        if (!best.known && share < 0.6)
            file->dialect = TP_ONE_COLUMN;
        return TRUE;
    }
    return is_table(file, head, &best, file->dialect == even ? share : 0);
}

/* Blank rows wait for the next piece, which shows whether the table goes on below them. */
static const char *cut(const void *data, tp_span bytes)
{
    while (bytes.end > bytes.at && strchr("\n\r\t ,;", bytes.end[-1]))
        bytes.end--;
    return tp_cut_rows(((const tp_file *)data)->dialect, bytes);
}

/* Web of Science's two-letter tags stay on in tables that spreadsheets and bibliometrix save. */
static gboolean has_tags(const tp_rows *rows)
{
    size_t known = 0;
    gboolean titled = FALSE;
    for (size_t i = 0; i < rows->count; i++) {
        tp_slot slot = tp_usual_role(rows->cells[i], TRUE).slot;
        known += slot != TP_SLOT_NONE;
        titled = titled || slot == TP_SLOT_TITLE;
    }
    return titled && known >= 5;
}

/* Adds the columns, and leaves `rows` before the first record. */
static tp_header read_header(tp_piece *piece, tp_rows *rows)
{
    tp_file *file = piece->file;
    tp_header found = {0};
    if (!(file->dialect & TP_UNQUOTED))
        found = tp_find_header(file->options, piece->bytes, file->dialect);
    gboolean any = TRUE;
    for (size_t i = 0; i <= found.place && any; i++)
        any = tp_rows_next(rows);
    file->columns = tp_columns_new(file->dialect & TP_UNQUOTED || (any && has_tags(rows)));
    if (!any)
        return found;
    for (size_t i = 0; i < rows->count; i++)
        tp_columns_add(file->columns, found.missing ? "" : rows->cells[i]);
    if (found.missing)
        rows->rest.at = rows->row.at;
    file->table.passed_rows = found.place + tp_skip_subheadings(&found, file->dialect, &rows->rest);
    file->table.headerless = found.missing;
    file->table.doubtful_header = found.doubtful;
    return found;
}

static gboolean survey(tp_piece *piece)
{
    tp_file *file = piece->file;
    if (!tp_check_text(piece, piece->bytes))
        return FALSE;
    g_auto(tp_rows) rows = {.rest = piece->bytes, .dialect = file->dialect};
    tp_header found = read_header(piece, &rows);
    /* Beside their data, workbooks have sheets of notes and sums. */
    piece->unreadable = file->sheet && !found.names_content &&
                        (found.missing || found.width < 2 || file->options->text_fields);
    if (piece->unreadable)
        return tp_piece_fail(piece, NULL, "the sheet holds no documents");
    file->preamble = (size_t)(rows.rest.at - piece->bytes.at);
    size_t records = 0, adjacent = 0;
    for (const char *next = NULL; records < TP_SURVEYED_RECORDS && tp_rows_next(&rows); records++) {
        adjacent += rows.row.at == next;
        next = rows.rest.at;
        for (size_t i = 0; i < rows.count; i++)
            tp_columns_see(file->columns, i, tp_span_of(rows.cells[i]));
    }
    if (!tp_check_rows(piece, &rows) || !tp_columns_decide(file->columns, records, piece))
        return FALSE;
    /* A blank row after every record is only spacing. */
    file->table.counts_blanks =
        !tp_columns_name_records(file->columns) && (adjacent || records < FEW_ROWS);
    return TRUE;
}

/* Exports that were joined end to end repeat their header. */
static gboolean repeats_header(const tp_columns *columns, const tp_rows *rows)
{
    size_t last = MIN(rows->count, 3) - 1;
    return last > 0 && tp_columns_find(columns, rows->cells[last]) == last &&
           tp_columns_find(columns, rows->cells[1]) == 1;
}

/* A row of sums, or a heading that stands alone between the rows of a wide table. */
static gboolean is_aside(const tp_columns *columns, const tp_rows *rows)
{
    tp_span first = tp_span_of(rows->cells[0]);
    if (rows->count == 1 && tp_columns_count(columns) > 4 && tp_has(first, ' '))
        return !tp_columns_is_text(columns, 0) && !tp_columns_is_title(columns, 0);
    if (!tp_is_one_of(first, "total|totals|grand total|sum"))
        return FALSE;
    for (size_t i = 0; i < rows->count; i++)
        if (*rows->cells[i] && tp_columns_is_text(columns, i))
            return FALSE;
    return TRUE;
}

/* Text that was typed last in its row without quotes keeps its separators. */
static void put_row(tp_piece *piece, const tp_rows *rows, size_t part)
{
    const tp_columns *columns = piece->file->columns;
    size_t count = tp_columns_count(columns), width = tp_row_width(rows);
    gboolean joined =
        width > count && tp_columns_is_text(columns, count - 1) && !piece->file->sheet;
    gboolean ragged = width > count && !joined;
    piece->ragged_rows += ragged;
    for (size_t i = 0; i < (joined ? count - 1 : width); i++)
        tp_columns_put(columns, part, i, tp_span_of(rows->cells[i]), ragged, piece->builder);
    if (!joined)
        return;
    piece->scratch->length = 0;
    for (size_t i = count - 1; i < width; i++) {
        if (i >= count)
            tp_put_bytes(piece->scratch, (char[]){(char)rows->dialect, ' '}, 2);
        tp_put(piece->scratch, rows->cells[i]);
    }
    tp_columns_put(columns, part, count - 1, tp_span_in(piece->scratch), FALSE, piece->builder);
}

static void end_blank_records(tp_piece *piece, size_t *count)
{
    for (; *count; --*count)
        tp_end_record(piece->builder);
}

/* A survey's blank answer keeps its row, so that results line up with the table. In a CSV file of
 * several columns, such a row still has its separators. */
static gboolean is_blank_record(const tp_file *file, const tp_rows *rows)
{
    return file->table.counts_blanks &&
           (file->from_workbook || rows->count >= tp_columns_count(file->columns) ||
            tp_columns_count(file->columns) == 1);
}

/* How the rows so far have ended. */
typedef struct {
    size_t rows, full, closed; /* those with every cell, and with a closing mark */
} endings;

/* CSV has no end marker. A file seems cut off if its last row has no line end and stops short of
 * all the others. */
static void watch_ending(tp_piece *piece, const tp_rows *rows, endings *seen)
{
    gboolean full = rows->count >= tp_columns_count(piece->file->columns);
    gboolean closed = strchr(".!?\"", rows->row.end[-1]) != NULL;
    if (rows->row.end == piece->bytes.end)
        piece->seems_cut =
            (!full && seen->full == seen->rows) ||
            (!closed && seen->rows >= FEW_ROWS && 10 * seen->closed >= 9 * seen->rows);
    *seen = (endings){seen->rows + 1, seen->full + full, seen->closed + closed};
}

static gboolean parse(tp_piece *piece)
{
    const tp_file *file = piece->file;
    g_auto(tp_rows) rows = {.rest = piece->bytes, .dialect = file->dialect, .with_blanks = TRUE};
    rows.rest.at += piece->first ? file->preamble : 0;
    endings seen = {0};
    size_t blanks = 0;
    while (tp_rows_next(&rows)) {
        if (!tp_row_width(&rows)) {
            blanks += is_blank_record(file, &rows);
            continue;
        }
        end_blank_records(piece, &blanks);
        watch_ending(piece, &rows, &seen);
        if (repeats_header(file->columns, &rows) || is_aside(file->columns, &rows)) {
            piece->passed_rows++;
            continue;
        }
        for (size_t part = 0; part < tp_columns_parts(file->columns); part++)
            put_row(piece, &rows, part);
        tp_end_record(piece->builder);
    }
    if (!piece->last)
        end_blank_records(piece, &blanks);
    return tp_check_rows(piece, &rows);
}

const tp_format tp_csv_format = {.probe = probe, .cut = cut, .survey = survey, .parse = parse};
