#include "text/lists/weights_file.h"

#include <math.h>
#include <string.h>

#include "base/span.h"
#include "text/lists/word_table.h"

static const double least_weight = 1e-6, most_weight = 1e6;

typedef struct {
    const char *path;
    GArray *lines;
    tp_word_header columns;
    GError *suspect; /* about a line that may yet prove to be a title or a header */
    gboolean decimal_commas;
    GError *thousands; /* about a weight such as 1.500, which those make ambiguous */
} weights_file;

static gboolean parse_weight(const char *text, double *weight)
{
    g_autofree char *narrow = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autoptr(GString) plain = g_string_new(narrow);
    g_string_replace(plain, "\u2212", "-", 1);
    g_string_replace(plain, ",", ".", 1);
    char *end = NULL;
    *weight = g_ascii_strtod(plain->str, &end);
    return end != plain->str && !*end;
}

/* "1,000" is one or a thousand, and "tau,2,5" two or two and a half. */
static gboolean is_ambiguous(const weights_file *file, const tp_row *row, const char *number)
{
    double next = 0;
    if (row->separator == ',' && row->count > MAX(2, file->columns.count) &&
        g_regex_match_simple("^\\d+$", number, 0, 0) && parse_weight(row->cells[2], &next))
        return TRUE;
    return g_regex_match_simple("^[1-9]\\d{0,2},\\d{3}$", number, 0, 0);
}

static gboolean add_weight(weights_file *file, const tp_row *row, const char *keyword,
                           const char *number, GError **error)
{
    double weight = 0;
    parse_weight(number, &weight);
    if (is_ambiguous(file, row, number))
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s:%zu: the comma in the weight of \"%s\" can be read in two ways; write "
                       "it as 2.5 or 1000",
                       file->path, row->line, keyword);
    file->decimal_commas |= strchr(number, ',') != NULL;
    if (!file->thousands && g_regex_match_simple("^[1-9]\\d{0,2}\\.\\d{3}$", number, 0, 0))
        tp_set_error(&file->thousands, TP_ERROR_INPUT,
                     "%s:%zu: among decimal commas, %s can be read in two ways; write the weight "
                     "of \"%s\" with a decimal comma, or with nothing between thousands",
                     file->path, row->line, number, keyword);
    if (weight < 0)
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s:%zu: the weight of \"%s\" is negative; 0 removes a term", file->path,
                       row->line, keyword);
    if (weight != 0 && !(weight >= least_weight && weight <= most_weight))
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s:%zu: the weight of \"%s\" must be 0, or from 0.000001 to 1000000",
                       file->path, row->line, keyword);
    tp_weight_line line = {g_strdup(keyword), weight, row->line, file->path};
    g_array_append_val(file->lines, line);
    return tp_within_entry_limit(file->path, file->lines->len, error);
}

/* Without a header, the keyword is in the first cell that is filled, or else beside the number. */
static void find_keyword(const weights_file *file, const tp_row *row, const char **keyword,
                         const char **number)
{
    const tp_word_header *columns = &file->columns;
    if (columns->kinds[columns->weights] == TP_HEADS_WEIGHTS) {
        *keyword = tp_cell_at(row, columns->lead);
        *number = tp_cell_at(row, columns->weights);
        return;
    }
    size_t first = 0;
    while (first + 1 < row->count && !*row->cells[first])
        first++;
    double weight = 0;
    gboolean swapped = *tp_cell_at(row, first + 1) &&
                       parse_weight(tp_cell_at(row, first), &weight) &&
                       !parse_weight(tp_cell_at(row, first + 1), &weight);
    *keyword = tp_cell_at(row, first + swapped);
    *number = tp_cell_at(row, first + !swapped);
}

static gboolean read_weight_row(void *data, const tp_row *row, GError **error)
{
    weights_file *file = data;
    const char *cell = NULL, *number = NULL;
    find_keyword(file, row, &cell, &number);
    if (*row->cells[0] == '#' || (!*cell && !*number))
        return TRUE;
    g_autofree char *keyword = g_strdup(cell);
    if (!*number) { /* "tau 3", "tau: 3", or another separator than the other lines' */
        g_auto(GStrv) parts = g_regex_split_simple("^(.+?)[\\s:=;,]+([^\\s:=;,]+)$", keyword, 0, 0);
        if (g_strv_length(parts) > 2) {
            number = cell + strlen(keyword) - strlen(parts[2]);
            keyword[strlen(parts[1])] = '\0';
        }
    }
    double weight = 0;
    if (parse_weight(number, &weight))
        return add_weight(file, row, keyword, number, error);
    tp_word_header found;
    if (tp_read_word_header(row->cells, row->count, &found) ||
        tp_read_word_header((const char *[]){keyword, number}, 2, &found)) {
        if (!file->columns.count && file->lines->len <= 1) { /* what came before was a title */
            g_array_set_size(file->lines, 0);
            g_clear_error(&file->suspect);
        }
        file->columns = found;
        return TRUE;
    }
    /* Above the first weight, a line without a digit is a title or a header in any language. */
    gboolean may_be_title = !file->lines->len && (!file->columns.count || !*cell);
    if (!may_be_title || (row->count > 1 && *tp_cell_at(row, 1) && strpbrk(number, "0123456789")))
        tp_set_error(may_be_title ? &file->suspect : error, TP_ERROR_INPUT,
                     "%s:%zu: expected a keyword and a number, as in \"amyloid,5\", but \"%s\" has "
                     "no number beside it",
                     file->path, row->line, cell);
    return may_be_title;
}

/* A spreadsheet's sum is no keyword. */
static void drop_total(GArray *lines)
{
    if (lines->len < 3)
        return;
    const tp_weight_line *first = (const void *)lines->data, *last = first + lines->len - 1;
    double sum = 0;
    for (const tp_weight_line *line = first; line < last; line++)
        sum += line->weight;
    if (tp_is_one_of(tp_span_of(last->keyword), "total|sum") &&
        fabs(last->weight - sum) < 0.01 * sum)
        g_array_set_size(lines, lines->len - 1);
}

gboolean tp_read_weights(const char *path, const char *encoding, GArray *lines, GError **error)
{
    weights_file file = {path, lines};
    gboolean done = tp_read_table(path, encoding, read_weight_row, &file, error);
    drop_total(lines);
    g_autoptr(GError) suspect = file.suspect;
    g_autoptr(GError) thousands = file.thousands;
    if (done && (suspect || (thousands && file.decimal_commas)))
        return tp_fail(error, TP_ERROR_INPUT, "%s", (suspect ? suspect : thousands)->message);
    return done && (lines->len || tp_fail(error, TP_ERROR_INPUT,
                                          "%s: found no line such as \"amyloid,5\"", path));
}
