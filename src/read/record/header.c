#include "read/record/header.h"

#include "read/record/columns.h"
#include "read/record/dates.h"

enum {
    MOST_ROWS_ABOVE_HEADER = 30,
    MOST_SUBHEADINGS = 3,
    LONGEST_HEADING = 60,
    LONGEST_QUESTION = 300,
    COMPARED_ROWS = 40,
    COMPARED_COLUMNS = 200,
    LONGEST_CODE = 40, /* bytes in a number, a date or an id */
};

/* What a column holds below one of its cells. */
typedef struct {
    size_t filled, words, single_words;
    size_t questions, requests; /* a request addresses the reader */
    size_t numbers, codes;      /* short values that start with a digit, and that have one later */
    size_t repeats;             /* of the cell */
} profile;

static void add_cell(profile *self, const char *text)
{
    tp_span cell = tp_span_of(text);
    if (tp_span_empty(cell))
        return;
    size_t words = tp_count_words(cell);
    gboolean brief = tp_span_length(cell) <= LONGEST_CODE && tp_count_byte(cell, ' ') < 4;
    gboolean number = brief && g_ascii_isdigit(text[strspn(text, "+-.")]);
    self->filled++;
    self->words += words;
    self->single_words += words < 2;
    gboolean question = tp_span_length(cell) <= LONGEST_QUESTION &&
                        (tp_has(cell, '?') || tp_find(cell, "？") || tp_ends(cell, ":"));
    self->questions += question;
    self->requests += (question && tp_find(cell, " you")) || tp_starts(cell, "Please ");
    self->numbers += number;
    self->codes += !number && brief && !tp_has(cell, ' ') && strpbrk(text, "0123456789");
}

static profile profile_of(const char *cell)
{
    profile own = {0};
    add_cell(&own, cell);
    return own;
}

/* Profiles the columns below the present row, and returns how many of them it has. */
static size_t profile_below(const tp_rows *top, profile below[static COMPARED_COLUMNS])
{
    g_auto(tp_rows) rows = {.rest = top->rest, .dialect = top->dialect};
    size_t count = MIN(top->count, COMPARED_COLUMNS);
    memset(below, 0, count * sizeof *below);
    for (size_t seen = 0; seen < COMPARED_ROWS && tp_rows_next(&rows); seen++) {
        for (size_t i = 0; i < MIN(count, rows.count) && !tp_span_equal(rows.row, top->row); i++) {
            add_cell(&below[i], rows.cells[i]);
            below[i].repeats += *rows.cells[i] && strcmp(rows.cells[i], top->cells[i]) == 0;
        }
    }
    return count;
}

static gboolean holds_numbers(const profile *column)
{
    return 2 * column->numbers > column->filled;
}

static gboolean asks(const profile *cell, const profile *below)
{
    return (cell->questions && 3 * below->questions <= below->filled) ||
           (cell->requests && 5 * below->requests <= below->filled);
}

/* Above 0 if the cell is unlike those below it, as a heading is; below 0 if it is like them. */
static int contrast(const char *text, const profile *below)
{
    profile cell = profile_of(text);
    if (!cell.filled)
        return 0;
    if (!below->filled)
        return -(cell.words > 4 && !cell.questions && !cell.requests);
    if (holds_numbers(below))
        return cell.numbers ? -2 : 2;
    if (below->repeats)
        return -2;
    if (2 * below->codes > below->filled)
        return cell.codes ? -1 : 2;
    if (asks(&cell, below))
        return cell.requests && !below->requests ? 2 : 1;
    if (below->words < 3 * below->filled)
        return 0;
    if (cell.words < 2)
        return below->single_words ? 1 : 2;
    return cell.words > 3 || 2 * cell.words * below->filled > below->words ||
                   strchr(".!", text[strlen(text) - 1])
               ? -1
               : 1;
}

/* Without usual headings, a header shows only by differing from the rows below it. */
static void weigh(const tp_read_options *options, tp_span head, int dialect, tp_header *header)
{
    g_auto(tp_rows) top = {.rest = {header->row.at, head.end}, .dialect = dialect};
    profile below[COMPARED_COLUMNS];
    int evidence = 2 * (int)header->known;
    if (header->known > 2 || !tp_rows_next(&top))
        return;
    for (size_t i = 0, count = profile_below(&top, below); i < count; i++) {
        if (tp_is_chosen(options, top.cells[i]))
            return;
        /* Columns of numbers may be headed by years. */
        if (!header->names_content || !holds_numbers(&below[i]) ||
            !tp_year_of(tp_span_of(top.cells[i])))
            evidence += contrast(top.cells[i], &below[i]);
    }
    header->missing = evidence < 0;
    header->doubtful = !header->missing && !header->known && evidence < 2;
    if (header->missing)
        header->known = header->names_content = 0;
}

static gboolean has_cell(const tp_rows *rows, const char *start)
{
    for (size_t i = 0; i < rows->count; i++)
        if (g_str_has_prefix(rows->cells[i], start))
            return TRUE;
    return FALSE;
}

/* SurveyMonkey's second row, or the third of Qualtrics. */
static gboolean is_from_survey_tool(const tp_rows *rows)
{
    return has_cell(rows, "Open-Ended Response") || has_cell(rows, "{\"ImportId\"") ||
           has_cell(rows, "{'ImportId'");
}

static tp_header judge_row(const tp_read_options *options, const tp_rows *rows, size_t place)
{
    tp_header row = {place, rows->row, tp_row_width(rows)};
    size_t wordy = 0;
    for (size_t i = 0; i < row.width; i++) {
        tp_span cell = tp_span_of(rows->cells[i]);
        gboolean is_long = tp_span_length(cell) > LONGEST_HEADING;
        row.filled += !tp_span_empty(cell);
        wordy += is_long || tp_all_digits(cell);
        if (i > COMPARED_COLUMNS || (is_long && !tp_is_chosen(options, cell.at)))
            continue;
        gboolean content = tp_names_content(options, cell.at);
        row.names_content = row.names_content || content;
        row.known += content || tp_usual_role(cell.at, FALSE).slot;
    }
    /* A record may hold a word such as "review" by chance. */
    if (place &&
        ((wordy && 4 * row.known < row.filled && row.known < 3) || is_from_survey_tool(rows)))
        row.known = row.names_content = 0;
    return row;
}

/* The header is the first row that is about as wide as those below it, unless one that is near the
 * top has more of the usual headings. */
tp_header tp_find_header(const tp_read_options *options, tp_span head, int dialect)
{
    g_auto(tp_rows) rows = {.rest = head, .dialect = dialect};
    tp_header seen[MOST_ROWS_ABOVE_HEADER] = {{0}};
    size_t count = 0, widest = 0, first = 0;
    for (; count < G_N_ELEMENTS(seen) && tp_rows_next(&rows); count++) {
        seen[count] = judge_row(options, &rows, count);
        widest = MAX(widest, seen[count].width);
    }
    while (first + 1 < count && !seen[first].names_content &&
           (2 * seen[first].width <= widest || (seen[first].width < 2 && widest > 1)))
        first++;
    tp_header best = seen[first];
    for (size_t i = 0; i < count; i++) {
        gboolean wider = seen[i].width > best.width;
        gboolean more_usual = seen[i].known > best.known &&
                              (seen[i].known > 1 || wider || i < first) &&
                              (wider || (!best.names_content && best.known < 2));
        gboolean lone = widest == 1 && i < 4 && seen[i].names_content && !best.names_content;
        if (more_usual || lone)
            best = seen[i];
    }
    if (count)
        weigh(options, head, dialect, &best);
    return best;
}

static size_t count_among(const tp_rows *rows, const char *words)
{
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++)
        count += tp_is_one_of(tp_span_of(rows->cells[i]), words);
    return count;
}

/* Orange may also give a column's type as the list of its values. */
static gboolean gives_types(const tp_rows *rows)
{
    size_t types = count_among(rows, "string|text|discrete|continuous|time|s|d|c|t");
    return types == rows->count
               ? types > 1 || count_among(rows, "string")
               : count_among(rows, "string|continuous") && 2 * types >= rows->count;
}

static gboolean gives_roles(const tp_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        tp_span rest = tp_span_of(rows->cells[i]), flag;
        while (tp_next_part(&rest, ' ', &flag))
            if (!tp_has(flag, '=') && !tp_is_one_of(flag, "|class|meta|ignore|weight|c|m|i|w"))
                return FALSE;
    }
    return TRUE;
}

static gboolean is_unit_filler(const char *cell)
{
    return !*cell ||
           ((strchr("([", *cell) && strchr(")]", cell[strlen(cell) - 1])) &&
            strlen(cell) < LONGEST_CODE) ||
           tp_is_one_of(tp_span_of(cell), "-|–|—|unit|units|text|string");
}

/* Whether the row names the columns again, asks their questions, or gives their units. */
static gboolean describes_columns(const tp_rows *header, const tp_rows *rows)
{
    profile below[COMPARED_COLUMNS];
    size_t echoes = 0, questions = 0, units = 0, others = 0, missing_texts = 0;
    for (size_t i = 0, count = MIN(profile_below(rows, below), header->count); i < count; i++) {
        const char *text = rows->cells[i], *heading = header->cells[i];
        profile cell = profile_of(text);
        gboolean numeric = holds_numbers(&below[i]);
        if (numeric && cell.numbers && !strpbrk(text, "/^"))
            return FALSE;
        if (tp_same_heading(text, heading) || (numeric && tp_usual_role(text, FALSE).slot))
            echoes += numeric || tp_usual_role(text, FALSE).slot == TP_SLOT_LOCAL_ID ? 2 : 1;
        questions += *heading == 'Q' && g_ascii_isdigit(heading[1]) && asks(&cell, &below[i]);
        missing_texts += !cell.filled && below[i].words > 3 * below[i].filled;
        if (numeric)
            units += cell.filled && !cell.numbers &&
                     !tp_is_one_of(tp_span_of(text), "na|n/a|nan|null|none|unknown|-");
        else
            others += !is_unit_filler(text);
    }
    return echoes > 1 || questions || (units && (!others || (missing_texts && !*rows->cells[0]))) ||
           (tp_same_heading("Respondent ID", header->cells[0]) && !*rows->cells[0]);
}

size_t tp_skip_subheadings(const tp_header *header, int dialect, tp_span *rest)
{
    g_auto(tp_rows) top = {.rest = header->row, .dialect = dialect};
    g_auto(tp_rows) rows = {.rest = *rest, .dialect = dialect};
    size_t skipped = 0;
    if (header->missing || !tp_rows_next(&top))
        return 0;
    /* A row that a survey tool marked shows that the rows above it are subheadings too. */
    for (size_t seen = 1; seen <= MOST_SUBHEADINGS && tp_rows_next(&rows); seen++) {
        gboolean typed = seen == 1 && gives_types(&rows);
        if (typed || is_from_survey_tool(&rows) || (seen == 1 && describes_columns(&top, &rows))) {
            skipped = seen;
            *rest = rows.rest;
        }
        /* Orange's row of roles may be blank. */
        rows.with_blanks = typed;
        if (typed && tp_rows_next(&rows) && gives_roles(&rows)) {
            *rest = rows.rest;
            return 2;
        }
    }
    return skipped;
}
