/* Plain text: a file that is one document or, with --lines, a document on each line. */
#include "read/record/prose.h"

/* A file that the user names is always read. In a folder, only files named like prose are. */
static gboolean probe_plain(tp_file *file, tp_span head)
{
    if (tp_starts(head, "<?xml") || tp_starts(head, "{\\rtf") ||
        tp_is_one_of(tp_span_of(file->extension), "json|jsonl|ndjson") ||
        (tp_starts(head, "<") && strcmp(file->extension, "xml") == 0))
        return FALSE;
    return !file->found || tp_is_one_of(tp_span_of(file->extension), "|txt|text|rst|eml|story");
}

static gboolean parse_plain(tp_piece *piece)
{
    return tp_end_prose(piece, piece->bytes);
}

/* The dialect says whether blank lines count. One after every document is only spacing. */
static gboolean probe_lines(tp_file *file, tp_span head)
{
    if (!file->options->lines || !probe_plain(file, head))
        return FALSE;
    file->dialect = FALSE;
    for (tp_span line, above = {0}; !file->dialect && tp_next_line(&head, &line);
         above = tp_trim(line))
        file->dialect = !tp_span_empty(above) && !tp_span_empty(tp_trim(line));
    return TRUE;
}

/* A blank answer keeps its line's number, unless nothing follows it. */
static gboolean parse_lines(tp_piece *piece)
{
    tp_span rest = {piece->bytes.at, piece->last ? tp_trim(piece->bytes).end : piece->bytes.end},
            line;
    while (tp_next_line(&rest, &line))
        if (tp_fill(piece->builder, TP_SLOT_TEXT, line) || piece->file->dialect)
            tp_end_record(piece->builder);
    return TRUE;
}

const tp_format tp_plain_format = {.probe = probe_plain, .parse = parse_plain};
const tp_format tp_lines_format = {.probe = probe_lines, .cut = tp_cut_lines, .parse = parse_lines};
