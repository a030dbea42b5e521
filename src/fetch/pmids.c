#include "fetch/pmids.h"

#include "read/syntax/table.h"

#define PMID_PATTERN                                                                               \
    "\\G(?:pmid:?\\s*|(?:https?://)?(?:pubmed|www)\\.ncbi\\.nlm\\.nih\\.gov/(?:pubmed/)?)?"        \
    "0*([1-9][0-9]{0,8})(?:[.,]0+|/)?(?:[\\s,;]+|$)"
#define HEADER_PATTERN "^(?:pmid|pubmed[ _-]?id)s?:?$"
#define NO_VALUE_PATTERN "^(?:#?n/?a|nan|null|none|-)$"

typedef struct {
    tp_names *pmids;
    GRegex *pmid, *header, *no_value;
    gboolean has_header;
    size_t column, end;  /* the cells that hold PMIDs */
    size_t rows;         /* that hold PMIDs */
    size_t skipped;      /* rows of a table that have no PMID */
    size_t title_line;   /* one that stands above a plain list */
    size_t crowded_line; /* the first with several numbers */
    size_t bad_line;     /* the first with something else */
} list;

void tp_add_pmid(tp_names *pmids, guint32 pmid)
{
    char digits[sizeof "4294967295"];
    tp_names_add(pmids, digits, (size_t)g_snprintf(digits, sizeof digits, "%u", pmid));
}

/* Adds to *count, and to `pmids` unless it is NULL. FALSE if the cell holds anything but PMIDs. */
static gboolean scan_cell(const list *l, const char *cell, tp_names *pmids, size_t *count)
{
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    for (g_regex_match(l->pmid, cell, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int first = 0, last = 0;
        g_match_info_fetch_pos(match, 0, NULL, &end);
        g_match_info_fetch_pos(match, 1, &first, &last);
        if (pmids)
            tp_names_add(pmids, cell + first, (size_t)(last - first));
        ++*count;
    }
    return !cell[end] || g_regex_match(l->no_value, cell, 0, NULL);
}

/* Whatever stood above a header was a title. */
static gboolean take_header(list *l, const tp_row *row)
{
    for (size_t i = 0; !l->has_header && l->rows <= 1 && i < row->count; i++) {
        if (g_regex_match(l->header, row->cells[i], 0, NULL)) {
            tp_names_clear(l->pmids);
            *l = (list){l->pmids,
                        l->pmid,
                        l->header,
                        l->no_value,
                        .has_header = TRUE,
                        .column = i,
                        .end = row->count > 1 ? i + 1 : SIZE_MAX};
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean take_cells(list *l, const tp_row *row, GError **error)
{
    if (take_header(l, row))
        return TRUE;
    size_t end = MIN(l->end, row->count);
    size_t count = 0;
    gboolean clean = TRUE;
    for (size_t i = l->column; i < end; i++)
        clean &= scan_cell(l, row->cells[i], NULL, &count);
    if (!clean && !l->rows && !l->has_header && !l->title_line) {
        l->title_line = row->line;
        return TRUE;
    }
    if (!clean && !l->bad_line)
        l->bad_line = row->line;
    if (count > 1 && !l->crowded_line)
        l->crowded_line = row->line;
    l->rows += clean && count;
    l->skipped += !count;
    for (size_t i = l->column; i < end; i++)
        scan_cell(l, row->cells[i], l->pmids, &count);
    return tp_names_ok(l->pmids, error);
}

/* A space, as in "PMID: 123", does not make columns here. */
static gboolean take_row(void *data, const tp_row *row, GError **error)
{
    if (row->separator != ' ')
        return take_cells(data, row, error);
    g_auto(tp_buffer) line = {0};
    for (size_t i = 0; i < row->count; i++)
        tp_printf(&line, "%s%s", i ? " " : "", row->cells[i]);
    const char *cell = tp_buffer_text(&line);
    return tp_buffer_finish(&line, error) &&
           take_cells(data, &(tp_row){row->line, 1, &cell, ' '}, error);
}

gboolean tp_read_pmids(tp_context *context, const char *path, tp_names *pmids, GError **error)
{
    GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_RAW;
    g_autoptr(GRegex) pmid = g_regex_new(PMID_PATTERN, flags, 0, NULL);
    g_autoptr(GRegex) header = g_regex_new(HEADER_PATTERN, flags, 0, NULL);
    g_autoptr(GRegex) no_value = g_regex_new(NO_VALUE_PATTERN, flags, 0, NULL);
    list l = {
        .pmids = pmids, .pmid = pmid, .header = header, .no_value = no_value, .end = SIZE_MAX};
    if (!tp_read_table(path, NULL, take_row, &l, error))
        return FALSE;
    size_t line = l.bad_line ? l.bad_line : l.rows > 1 || l.has_header ? l.crowded_line : 0;
    if (line && l.has_header)
        return tp_fail(error, TP_ERROR_INPUT, "%s:%zu: expected one PMID, in plain digits", path,
                       line);
    if (line)
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s:%zu: expected one PMID a line, or a table with a column named PMID",
                       path, line);
    if (!pmids->count)
        return tp_fail(error, TP_ERROR_INPUT, "%s: holds no PMIDs", path);
    if (l.title_line)
        tp_note(context, "%s:%zu: not a PMID, so taken as a title", path, l.title_line);
    if (l.skipped)
        tp_note(context, "%s: rows without a PMID are left out: %zu", path, l.skipped);
    return TRUE;
}
