#include "read/matrices/layout.h"

#include <math.h>

#include "base/memory.h"
#include "read/matrices/number.h"

enum {
    LONG_AXIS = 8, /* so many numbers in order are no accident */
};

static const char naming_headings[] =
    "id|name|names|row|rows|rowname|rownames|row.names|index|no|no.|nr|#|sample|sample id|"
    "sample_id|pmid|column|component|topic|unnamed: 0";

static const char total_names[] = "total|totals|total:|grand total|sum";

static tp_cell_kind kind_of(const char *text)
{
    double value;
    return tp_parse_cell(text, '.', &value);
}

static size_t count_numbers(const tp_grid *grid, size_t row)
{
    size_t numbers = 0;
    for (tp_grid_cursor cursor = tp_grid_cells(grid, row); cursor.left;)
        numbers += (kind_of(tp_next_cell(&cursor)) & (TP_CELL_NUMBER | TP_CELL_MISSING)) != 0;
    return numbers;
}

/* A title or a footnote: text that is far from filling a row. */
static gboolean is_remark(const tp_grid *grid, size_t row, size_t fullest)
{
    const tp_grid_row *own = &grid->rows[row];
    if (own->filled >= fullest)
        return FALSE;
    tp_grid_cursor cursor = tp_grid_cells(grid, row);
    if (kind_of(tp_next_cell(&cursor)) != TP_CELL_TEXT)
        return own->filled == 1 && own->filled + 1 < fullest && count_numbers(grid, row) == 0;
    return own->filled == 1 || (2 * own->filled < fullest && own->count + 1 < fullest);
}

static gboolean is_total(const tp_grid *grid, size_t row)
{
    tp_grid_cursor cursor = tp_grid_cells(grid, row);
    return tp_is_one_of(tp_span_of(tp_next_cell(&cursor)), total_names);
}

static void trim_rows(tp_context *context, const tp_grid *grid, tp_layout *layout)
{
    size_t fullest = 0;
    for (size_t row = 0; row < grid->count; row++)
        fullest = MAX(fullest, grid->rows[row].filled);
    layout->end = grid->count;
    while (is_remark(grid, layout->begin, fullest))
        layout->begin++;
    /* A single column of numbers has only its last line of text as a header. */
    while (fullest == 1 && layout->begin + 2 < layout->end && !count_numbers(grid, layout->begin) &&
           !count_numbers(grid, layout->begin + 1))
        layout->begin++;
    while (layout->end > layout->begin + 1 &&
           (is_total(grid, layout->end - 1) ||
            (is_remark(grid, layout->end - 1, fullest) && !count_numbers(grid, layout->end - 1)))) {
        layout->end--;
        tp_note(context, "%s:%zu: left out as a total or a footnote", grid->name,
                grid->rows[layout->end].line);
    }
    for (size_t row = layout->begin; row < layout->end; row++)
        layout->width = MAX(layout->width, grid->rows[row].count);
}

static void tally_row(const tp_grid *grid, size_t row, tp_grid_column *column)
{
    for (tp_grid_cursor cursor = tp_grid_cells(grid, row); cursor.left; column++) {
        const tp_cell_kind kind = kind_of(tp_next_cell(&cursor));
        column->kinds |= kind;
        column->texts += kind == TP_CELL_TEXT;
        column->numbers += (kind & (TP_CELL_NUMBER | TP_CELL_ROUGH)) != 0;
    }
}

static gboolean holds_text(const tp_grid_column *column)
{
    return column->texts > column->numbers;
}

/* How a row's numbers run, as those of an axis would. */
typedef struct {
    size_t numbers, texts;
    gboolean rising, falling, years, counting;
} run_of_numbers;

static run_of_numbers follow_row(const tp_grid *grid, size_t row, const tp_layout *layout)
{
    run_of_numbers run = {0, 0, TRUE, TRUE, TRUE, TRUE};
    tp_grid_cursor cursor = tp_grid_cells(grid, row);
    double last = NAN, value = 0;
    for (size_t i = 0; i < layout->width; i++) {
        const tp_cell_kind kind = tp_parse_cell(tp_next_cell(&cursor), '.', &value);
        if (holds_text(&layout->columns[i]))
            continue;
        run.texts += kind == TP_CELL_TEXT;
        if (!(kind & TP_CELL_NUMBER))
            continue;
        run.rising = run.rising && !(value <= last);
        run.falling = run.falling && !(value >= last);
        run.years = run.years && kind == TP_CELL_PLAIN && value >= 1700 && value <= 2200;
        run.counting = run.counting && (run.numbers ? value == last + 1 : value == 0 || value == 1);
        run.numbers++;
        last = value;
    }
    return run;
}

/* Whether the first column, under the first row, counts the rows from 0 or 1. */
static gboolean counts_rows(const tp_grid *grid, const tp_layout *layout, size_t first)
{
    double offset = 0, value = 0;
    for (size_t row = first; row < layout->end; row++) {
        tp_grid_cursor cursor = tp_grid_cells(grid, row);
        if (tp_parse_cell(tp_next_cell(&cursor), '.', &value) != TP_CELL_PLAIN)
            return FALSE;
        offset = row == first ? MIN(value, 1) : offset;
        if (value != offset + (double)(row - first))
            return FALSE;
    }
    return first < layout->end;
}

/* Headings may be numbers: years, wavelengths, or the columns' own numbers. */
static gboolean heads_with_numbers(const tp_grid *grid, const tp_layout *layout,
                                   run_of_numbers first)
{
    const run_of_numbers next = follow_row(grid, layout->begin + 1, layout);
    const tp_grid_column *corner = layout->columns;
    if (first.numbers < 1 || !(first.rising || first.falling))
        return FALSE;
    if (holds_text(corner)
            ? !*corner->heading ||
                  (first.counting && tp_is_one_of(tp_span_of(corner->heading), naming_headings))
            : !*corner->heading && first.counting && counts_rows(grid, layout, layout->begin + 1))
        return TRUE;
    unsigned kinds = 0;
    for (size_t i = 0; i < layout->width; i++)
        kinds |= layout->columns[i].kinds;
    return (first.years && first.numbers >= 2 && !next.years) ||
           (first.counting && first.numbers >= 4 && kinds & (TP_CELL_POINT | TP_CELL_COMMA)) ||
           (first.numbers >= LONG_AXIS && !next.rising && !next.falling);
}

static gboolean has_header(tp_context *context, const tp_grid *grid, const tp_layout *layout)
{
    const run_of_numbers first = follow_row(grid, layout->begin, layout);
    if (layout->end == layout->begin + 1)
        return first.numbers == 0;
    /* One word among unordered numbers is probably a typing error, so it is refused rather than
     * taken as a name. */
    if (first.texts)
        return 2 * first.texts >= first.numbers || first.rising || first.falling;
    if (!heads_with_numbers(grid, layout, first))
        return FALSE;
    tp_note(context,
            "%s:%zu: these numbers were taken as the header; if they are data, use --header no",
            grid->name, grid->rows[layout->begin].line);
    return TRUE;
}

static void set_headings(const tp_grid *grid, tp_layout *layout, size_t first)
{
    tp_grid_cursor cursor = tp_grid_cells(grid, layout->begin);
    for (size_t i = 0; i < layout->width; i++)
        layout->columns[i].heading = i < first ? "" : tp_next_cell(&cursor);
}

/* R writes no heading over its rows' names. */
static gboolean lacks_corner(const tp_grid *grid, const tp_layout *layout)
{
    return grid->rows[layout->begin].count + 1 == layout->width &&
           layout->columns[layout->width - 1].numbers + layout->columns[layout->width - 1].texts >
               (layout->end - layout->begin) / 2 - 1 &&
           (holds_text(layout->columns) || counts_rows(grid, layout, layout->begin + 1));
}

static gboolean choose_text_column(const tp_grid *grid, tp_layout *layout, const char *wanted,
                                   GError **error)
{
    size_t i = layout->headed ? 0 : layout->width;
    while (i < layout->width && g_ascii_strcasecmp(layout->columns[i].heading, wanted) != 0)
        i++;
    if (i == layout->width && tp_all_digits(tp_span_of(wanted)))
        i = (size_t)MIN(tp_span_number(tp_span_of(wanted)) - 1, layout->width);
    if (i >= layout->width)
        return tp_fail(error, TP_ERROR_INPUT, "%s has no column \"%s\"", grid->name, wanted);
    layout->columns[i].role = TP_ROLE_CARRIED;
    return TRUE;
}

static gboolean set_roles(tp_context *context, const tp_grid *grid, char **wanted,
                          tp_layout *layout, GError **error)
{
    tp_grid_column *columns = layout->columns;
    size_t first = 0, end = layout->width;
    for (size_t i = 0; i < layout->width; i++)
        columns[i].role = holds_text(&columns[i]) ? TP_ROLE_CARRIED : TP_ROLE_NUMBERS;
    for (; end > 0 && columns[end - 1].kinds <= TP_CELL_BLANK; end--)
        columns[end - 1].role = TP_ROLE_EMPTY;
    for (; first < end && columns[first].kinds <= TP_CELL_BLANK; first++)
        columns[first].role = TP_ROLE_EMPTY;
    for (size_t i = first; layout->headed && i < end; i++)
        if (columns[i].kinds <= TP_CELL_BLANK && !*columns[i].heading)
            columns[i].role = TP_ROLE_EMPTY;
    for (; wanted && *wanted; wanted++)
        if (!choose_text_column(grid, layout, *wanted, error))
            return FALSE;
    if (first == end)
        return TRUE;
    if (end > first + 2 && columns[end - 1].role == TP_ROLE_NUMBERS &&
        tp_is_one_of(tp_span_of(columns[end - 1].heading), total_names)) {
        columns[end - 1].role = TP_ROLE_CARRIED;
        tp_note(context, "%s: the last column was left out as a total; if it is data, rename it",
                grid->name);
    }
    const tp_span heading = tp_span_of(columns[first].heading);
    if (columns[first].role == TP_ROLE_CARRIED ||
        (layout->headed && first + 1 < end &&
         (tp_span_empty(heading) || tp_is_one_of(heading, naming_headings))))
        columns[first].role = TP_ROLE_NAMES;
    return TRUE;
}

/* Under a header of words, a row of units has words where the numbers go, and no name. */
static gboolean has_units(const tp_grid *grid, const tp_layout *layout)
{
    const size_t row = layout->begin + 1;
    if (row + 1 >= layout->end || count_numbers(grid, row - 1) || count_numbers(grid, row))
        return FALSE;
    tp_grid_cursor cursor = tp_grid_cells(grid, row), below = tp_grid_cells(grid, row + 1);
    for (size_t i = 0; cursor.left; i++) {
        const char *cell = tp_next_cell(&cursor);
        const gboolean over_number = (kind_of(tp_next_cell(&below)) & TP_CELL_NUMBER) != 0;
        if (*cell && over_number)
            return TRUE;
        if (i == 0 && *cell && !strchr("([-", *cell) && !tp_starts_like(tp_span_of(cell), "unit"))
            return FALSE;
    }
    return FALSE;
}

gboolean tp_find_layout(tp_context *context, const tp_grid *grid,
                        const tp_matrix_file_options *options, tp_layout *layout, GError **error)
{
    trim_rows(context, grid, layout);
    layout->columns = tp_new0(tp_grid_column, layout->width, error);
    if (!layout->columns)
        return FALSE;
    const gboolean units = options->header != TP_HEADER_NO && has_units(grid, layout);
    layout->top = layout->begin;
    for (size_t row = MIN(layout->begin + 1 + units, layout->end - 1); row < layout->end; row++)
        tally_row(grid, row, layout->columns);
    set_headings(grid, layout, 0);
    layout->headed =
        units || (options->header == TP_HEADER_AUTO ? has_header(context, grid, layout)
                                                    : options->header == TP_HEADER_YES);
    if (units)
        tp_note(context, "%s:%zu: left out as a row of units", grid->name,
                grid->rows[layout->top + 1].line);
    if (layout->headed && lacks_corner(grid, layout))
        set_headings(grid, layout, 1);
    if (layout->headed)
        layout->begin += 1 + units;
    else
        tally_row(grid, layout->begin, layout->columns);
    return set_roles(context, grid, options->text_columns, layout, error);
}
