#include "read/matrices/matrix_file.h"

#include "read/matrices/number.h"
#include "read/syntax/rows.h"

enum {
    HEAD_BYTES = 64 << 10,
    MANY_NUMBERS = 8,
};

/* A sheet of notes may have a date or a count here and there. */
static gboolean shows_matrix(tp_span head)
{
    g_auto(tp_rows) rows = {.rest = head, .dialect = ','};
    size_t wide_rows = 0, numbers = 0, texts = 0;
    while (tp_rows_next(&rows)) {
        const size_t before = numbers;
        for (size_t i = 0; i < rows.count; i++) {
            double value;
            const tp_cell_kind kind = tp_parse_cell(rows.cells[i], '.', &value);
            numbers += (kind & TP_CELL_NUMBER) != 0;
            texts += kind == TP_CELL_TEXT;
        }
        wide_rows += numbers > before + 1;
    }
    /* A header may fill the whole head. */
    return wide_rows > 1 || (numbers >= MANY_NUMBERS && numbers > texts) || !tp_has(head, '\n');
}

/* Reads the first sheet that holds a table of numbers, and names the others. */
static gboolean read_workbook(tp_context *context, const char *path, tp_text_file *file,
                              const tp_matrix_file_options *options, tp_matrix_file *matrix,
                              GError **error)
{
    g_autoptr(GString) others = g_string_new(NULL);
    const char *chosen = NULL;
    while (file->stream) {
        tp_span head;
        if (!tp_stream_peek(file->stream, HEAD_BYTES, &head, error))
            return FALSE;
        if (chosen || !shows_matrix(head))
            g_string_append_printf(others, "%s\"%s\"", others->len ? ", " : "", file->sheet_name);
        else if (tp_read_grid(context, file, options, matrix, error))
            chosen = file->sheet_name;
        else
            return FALSE;
        if (!tp_text_file_next_sheet(file, error))
            return FALSE;
    }
    if (chosen && others->len)
        tp_note(context, "%s: read the sheet \"%s\", and not %s", path, chosen, others->str);
    return chosen || tp_fail(error, TP_ERROR_INPUT, "%s: no sheet holds a table of numbers", path);
}

gboolean tp_read_matrix(tp_context *context, const char *path,
                        const tp_matrix_file_options *options, tp_matrix_file *matrix,
                        GError **error)
{
    g_auto(tp_text_file) file = {0};
    tp_span head;
    tp_progress(context, "Reading", -1);
    if (!tp_text_file_open(&file, path, options->encoding, error) ||
        !tp_stream_peek(file.stream, 1024, &head, error))
        return FALSE;
    if (file.sheet_name)
        return read_workbook(context, path, &file, options, matrix, error);
    return tp_is_market(head) ? tp_read_market(context, file.stream, &matrix->values, error)
                              : tp_read_grid(context, &file, options, matrix, error);
}

void tp_matrix_file_clear(tp_matrix_file *matrix)
{
    tp_values_clear(&matrix->values);
    tp_names_clear(&matrix->text);
    g_free(matrix->names[TP_ROWS]);
    g_free(matrix->names[TP_COLUMNS]);
    g_free(matrix->carried);
}

const char *tp_line_name(const tp_matrix_file *matrix, tp_side side, size_t line, char spare[24])
{
    if (matrix->names[side] && tp_name_length(&matrix->text, matrix->names[side][line]))
        return tp_name(&matrix->text, matrix->names[side][line]);
    g_snprintf(spare, 24, "%zu", line + 1);
    return spare;
}
