/* Embase's CSV with "fields by row": each row is a field's name and its values. */
#include "read/record/columns.h"
#include "read/syntax/rows.h"

enum {
    PROBED_ROWS = 30,
    LONGEST_LABEL = 40,
};

static gboolean opens_record(const tp_rows *rows)
{
    return rows->count > 1 && g_ascii_strcasecmp(rows->cells[0], "TITLE") == 0;
}

static tp_role role_of(const tp_rows *rows)
{
    const char *label = rows->cells[0];
    if (g_ascii_strcasecmp(label, "SOURCE") == 0) /* the citation */
        return (tp_role){TP_SLOT_YEAR, 2};
    return strlen(label) < LONGEST_LABEL ? tp_usual_role(label, FALSE) : (tp_role){0};
}

static gboolean probe(tp_file *file, tp_span head)
{
    head = tp_span_first(head, 16 << 10);
    if (!tp_find(head, "TITLE"))
        return FALSE;
    for (const char *separator = ",;\t"; *separator; separator++) {
        g_auto(tp_rows) rows = {.rest = head, .dialect = file->dialect = (unsigned char)*separator};
        int labels = 0;
        for (int i = 0; i < PROBED_ROWS && tp_rows_next(&rows); i++)
            labels += labels ? role_of(&rows).slot != TP_SLOT_NONE
                             : opens_record(&rows) && !tp_usual_role(rows.cells[1], FALSE).slot;
        if (labels >= 3)
            return TRUE;
    }
    return FALSE;
}

static const char *cut(const void *file, tp_span bytes)
{
    g_auto(tp_rows) rows = {.rest = bytes, .dialect = ((const tp_file *)file)->dialect};
    const char *last = NULL;
    while (tp_rows_next(&rows))
        last = opens_record(&rows) ? rows.row.at : last;
    return last;
}

static gboolean parse(tp_piece *piece)
{
    g_auto(tp_rows) rows = {.rest = piece->bytes, .dialect = piece->file->dialect};
    gboolean open = FALSE;
    while (tp_rows_next(&rows)) {
        if (open && opens_record(&rows))
            tp_end_record(piece->builder);
        open = open || opens_record(&rows);
        tp_role role = open ? role_of(&rows) : (tp_role){0};
        for (size_t i = 1; i < rows.count; i++)
            tp_offer(piece->builder, role, tp_span_of(rows.cells[i]));
    }
    if (open)
        tp_end_record(piece->builder);
    return tp_check_rows(piece, &rows);
}

const tp_format tp_embase_format = {.probe = probe, .cut = cut, .parse = parse};
