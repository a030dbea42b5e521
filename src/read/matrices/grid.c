/* A matrix in a CSV file or a spreadsheet. The table is held whole, since what a column is, and
 * what a comma means, depend on all of it. */
#include <math.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "read/matrices/layout.h"
#include "read/matrices/number.h"

enum {
    TASK_CELLS = 1 << 16,
};

typedef struct {
    tp_context *context;
    tp_buffer text, rows;
    char separator, decimal;
    gboolean sheet;
    unsigned refused; /* the kinds of cell that are faults */
    tp_grid grid;
    tp_layout layout;
    tp_dense *dense;
} reading;

static void clear_reading(reading *self)
{
    tp_buffer_clear(&self->text);
    tp_buffer_clear(&self->rows);
    g_free(self->layout.columns);
    tp_dense_free(self->dense);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reading, clear_reading)

static void keep_cell(reading *self, tp_grid_row *row, const char *cell, size_t length)
{
    tp_put_bytes(&self->text, cell, length);
    tp_put_char(&self->text, '\0');
    row->count++;
    row->filled += length > 0;
}

static void keep_words(reading *self, tp_grid_row *row, const char *text)
{
    for (size_t length; text += strspn(text, " \""), (length = strcspn(text, " \""));
         text += length)
        keep_cell(self, row, text, length);
}

static gboolean keep_row(void *data, const tp_row *row, GError **error)
{
    reading *self = data;
    tp_grid_row kept = {row->line, self->text.length};
    /* Between spaces, a row's name arrives joined to its numbers. Plain words alone are a title. */
    const gboolean joined =
        row->separator == ' ' && (row->count == 2 || strchr(row->cells[0], '"'));
    for (size_t i = 0; i < row->count; i++) {
        if (joined)
            keep_words(self, &kept, row->cells[i]);
        else
            keep_cell(self, &kept, row->cells[i], strlen(row->cells[i]));
    }
    self->separator = row->separator;
    tp_put_bytes(&self->rows, &kept, sizeof kept);
    return tp_buffer_finish(&self->text, error) && tp_buffer_finish(&self->rows, error) &&
           tp_keep_going(self->context, error);
}

static size_t count_role(const tp_layout *layout, tp_column_role role)
{
    size_t count = 0;
    for (size_t i = 0; i < layout->width; i++)
        count += layout->columns[i].role == role;
    return count;
}

static void choose_decimal_mark(reading *self)
{
    unsigned kinds = 0;
    for (size_t i = 0; i < self->layout.width; i++)
        kinds |=
            self->layout.columns[i].role == TP_ROLE_NUMBERS ? self->layout.columns[i].kinds : 0;
    self->decimal = kinds & TP_CELL_COMMA && !(kinds & TP_CELL_POINT) ? ',' : '.';
    self->refused = TP_CELL_TEXT | TP_CELL_ROUGH;
    /* Unless the file shows one mark only, 1,234 may be a thousand times too large or too small.
     * Those who put commas between cells do not write decimal commas. */
    if (kinds & TP_CELL_COMMA ? kinds & TP_CELL_POINT
                              : !(kinds & TP_CELL_POINT) && self->separator != ',')
        self->refused |= TP_CELL_COMMA_THREE;
    /* Among decimal commas, 1.500 is as often a slip for 1,5 as it is 1500. */
    if (kinds & TP_CELL_COMMA)
        self->refused |= TP_CELL_POINT_THREE;
}

static gboolean refuse_cell(const reading *self, size_t row, size_t place, size_t column,
                            const char *cell, const char *fault, GError **error)
{
    const char *heading = self->layout.headed ? self->layout.columns[place].heading : "";
    g_autofree char *named = g_strdup_printf(*heading ? " (%s)" : "%s", heading);
    g_autofree char *shown = g_utf8_substring(cell, 0, MIN(g_utf8_strlen(cell, -1), 40));
    return tp_fail(error, TP_ERROR_INPUT, "%s:%zu: \"%s\" at row %zu, column %zu%s %s",
                   self->grid.name, self->grid.rows[self->layout.begin + row].line, shown, row + 1,
                   column + 1, named, fault);
}

static const char *fault_of(tp_cell_kind kind)
{
    return kind & (TP_CELL_COMMA_THREE | TP_CELL_POINT_THREE)
               ? "can be read in two ways; write decimal points, and nothing between thousands"
               : "is not a number; leave a missing value empty, or name a column of text with "
                 "--text-column";
}

static gboolean parse_row(const reading *self, size_t row, GError **error)
{
    const tp_layout *layout = &self->layout;
    tp_grid_cursor cursor = tp_grid_cells(&self->grid, layout->begin + row);
    for (size_t place = 0, column = 0; column < self->dense->columns; place++) {
        const char *cell = tp_next_cell(&cursor);
        if (layout->columns[place].role != TP_ROLE_NUMBERS)
            continue;
        double value = 0;
        const tp_cell_kind kind = tp_parse_cell(cell, self->decimal, &value);
        const gboolean missing = kind == TP_CELL_BLANK || kind == TP_CELL_MISSING;
        const char *fault = kind & self->refused ? fault_of(kind)
                            : missing            ? NULL
                                                 : tp_value_fault(value);
        if (fault)
            return refuse_cell(self, row, place, column, cell, fault, error);
        tp_dense_row(self->dense, row)[column++] = missing ? NAN : (float)value;
    }
    return TRUE;
}

static size_t task_rows(const reading *self)
{
    return TASK_CELLS / self->layout.width + 1;
}

static gboolean parse_rows(void *data, size_t index, int worker, GError **error)
{
    const reading *self = data;
    for (size_t row = index * task_rows(self);
         row < MIN((index + 1) * task_rows(self), self->dense->rows); row++)
        if (!parse_row(self, row, error))
            return FALSE;
    return TRUE;
}

/* A short or long row has lost or gained a separator, so its numbers may be in the wrong columns.
 * Only a spreadsheet leaves out the blanks at a row's end. */
static gboolean check_lengths(const reading *self, GError **error)
{
    const tp_layout *layout = &self->layout;
    size_t used = layout->width, headings = layout->width;
    while (used > 0 && layout->columns[used - 1].role == TP_ROLE_EMPTY)
        used--;
    while (headings > 0 && !*layout->columns[headings - 1].heading)
        headings--;
    const tp_grid_row *rows = self->grid.rows, *top = rows + layout->top;
    const gboolean top_is_short = top->count < used && headings < used;
    for (size_t row = layout->begin; !self->sheet && row < layout->end; row++)
        if (top_is_short ? rows[row].count >= used : rows[row].count < used)
            return tp_fail(error, TP_ERROR_INPUT,
                           "%s:%zu: this row has %zu cells, but line %zu has %zu", self->grid.name,
                           rows[row].line, rows[row].count, top->line, top->count);
    return TRUE;
}

/* Names the cells of one of the table's rows, or its headings, that have the role. */
static void keep_text(const reading *self, const tp_grid_cursor *row, tp_column_role role,
                      tp_names *text, uint32_t *out)
{
    tp_grid_cursor cursor = row ? *row : (tp_grid_cursor){0};
    for (size_t place = 0; place < self->layout.width && (!row || cursor.left); place++) {
        const tp_grid_column *column = &self->layout.columns[place];
        const char *cell = row ? tp_next_cell(&cursor) : self->layout.headed ? column->heading : "";
        if (column->role == role)
            *out++ = tp_names_add_text(text, cell);
    }
}

static gboolean keep_names(const reading *self, tp_matrix_file *matrix, GError **error)
{
    const size_t rows = self->dense->rows, carried = count_role(&self->layout, TP_ROLE_CARRIED);
    const gboolean named = count_role(&self->layout, TP_ROLE_NAMES) > 0;
    tp_names_add_text(&matrix->text, ""); /* number 0, for cells past a row's end */
    matrix->carried_count = carried;
    if (!(matrix->carried = tp_new0(uint32_t, (rows + 1) * carried, error)) ||
        (named && !(matrix->names[TP_ROWS] = tp_new0(uint32_t, rows, error))) ||
        (self->layout.headed &&
         !(matrix->names[TP_COLUMNS] = tp_new(uint32_t, self->dense->columns, error))))
        return FALSE;
    if (self->layout.headed)
        keep_text(self, NULL, TP_ROLE_NUMBERS, &matrix->text, matrix->names[TP_COLUMNS]);
    keep_text(self, NULL, TP_ROLE_CARRIED, &matrix->text, matrix->carried);
    for (size_t row = 0; row < rows; row++) {
        const tp_grid_cursor cells = tp_grid_cells(&self->grid, self->layout.begin + row);
        if (named)
            keep_text(self, &cells, TP_ROLE_NAMES, &matrix->text, matrix->names[TP_ROWS] + row);
        if (carried)
            keep_text(self, &cells, TP_ROLE_CARRIED, &matrix->text,
                      matrix->carried + (row + 1) * carried);
    }
    return tp_names_ok(&matrix->text, error);
}

gboolean tp_read_grid(tp_context *context, tp_text_file *file,
                      const tp_matrix_file_options *options, tp_matrix_file *matrix, GError **error)
{
    g_auto(reading) self = {context, .sheet = file->sheet};
    if (!tp_visit_table(file, keep_row, &self, error))
        return FALSE;
    const char *name = file->stream->name;
    self.grid = (tp_grid){name, self.text.data, tp_items(&self.rows, tp_grid_row),
                          tp_count(&self.rows, tp_grid_row)};
    if (self.grid.count && !tp_find_layout(context, &self.grid, options, &self.layout, error))
        return FALSE;
    const size_t rows = self.layout.end - self.layout.begin,
                 columns = count_role(&self.layout, TP_ROLE_NUMBERS);
    if (!tp_check_shape(name, rows, columns, error) || !check_lengths(&self, error))
        return FALSE;
    choose_decimal_mark(&self);
    self.dense = tp_dense_new(rows, columns, error);
    return self.dense &&
           tp_parallel(context, (rows - 1) / task_rows(&self) + 1, parse_rows, &self, error) &&
           keep_names(&self, matrix, error) &&
           tp_values_from_dense(g_steal_pointer(&self.dense), &matrix->values, error);
}
