#include "read/tally.h"

enum {
    MOST_NAMED = 8,
};

static void add_file(tp_file_list *list, const tp_file *file)
{
    if (list->count++ < MOST_NAMED)
        tp_printf(&list->names, "%s%s", list->count > 1 ? ", " : "", file->name);
}

static void end_table(tp_tally *self, const tp_file *file)
{
    size_t passed = file->table.passed_rows + self->passed_rows;
    self->asides += passed;
    if (passed)
        add_file(&self->with_asides, file);
    if (self->ragged_rows)
        add_file(&self->ragged, file);
    if (file->table.headerless)
        add_file(&self->headerless, file);
    if (file->table.doubtful_header)
        add_file(&self->doubtful_header, file);
}

static gboolean end_file(tp_tally *self, const tp_piece *piece, GError **error)
{
    const tp_file *file = piece->file;
    if (self->opened > 0)
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s:%zu: the file is cut off before its end; download or export it again",
                       file->name, self->lines + 1);
    if (!self->with_text && self->records && !file->format->cut)
        add_file(&self->textless, file);
    else if (!self->with_text && self->records > 1)
        add_file(&self->titles_only, file);
    else if (!self->records && !self->deletes)
        add_file(&self->recordless, file);
    end_table(self, file);
    self->files++;
    return TRUE;
}

gboolean tp_tally_add(tp_tally *tally, tp_outcome *outcome, GError **error)
{
    const tp_piece *piece = &outcome->piece;
    if (piece->first) {
        tally->lines = tally->records = tally->with_text = tally->opened = tally->deletes = 0;
        tally->ragged_rows = tally->passed_rows = 0;
    }
    if (piece->error && piece->error_line)
        return tp_fail(error, piece->error->code, "%s:%zu: %s", piece->file->name,
                       tally->lines + piece->error_line, piece->error->message);
    if (piece->error)
        return tp_fail(error, piece->error->code, "%s", piece->error->message);
    if (outcome->skipped)
        add_file(&tally->skipped[outcome->skipped], piece->file);
    if (outcome->skipped || !piece->file)
        return TRUE;
    outcome->batch.file = tally->files;
    tally->lines += outcome->lines;
    tally->records += outcome->records;
    tally->with_text += outcome->with_text;
    tally->deletes |= outcome->deletes;
    tally->ragged_rows += piece->ragged_rows;
    tally->passed_rows += piece->passed_rows;
    tally->opened += piece->opened;
    return !piece->last || end_file(tally, piece, error);
}

static const char *names_of(tp_file_list *list)
{
    if (list->count > MOST_NAMED)
        tp_printf(&list->names, " and %zu more", list->count - MOST_NAMED);
    return tp_buffer_text(&list->names);
}

static void report_tables(tp_tally *tally, tp_context *context)
{
    if (tally->with_asides.count)
        tp_remark(context, "passed over %zu %s of titles, headings, units or totals in %s",
                  tally->asides, tally->asides > 1 ? "rows" : "row", names_of(&tally->with_asides));
    if (tally->headerless.count)
        tp_remark(context, "found no header in %s, so the first row is a document",
                  names_of(&tally->headerless));
    if (tally->doubtful_header.count)
        tp_remark(
            context,
            "took the first row of %s as the header; if it is a document, put a header above it",
            names_of(&tally->doubtful_header));
    if (tally->ragged.count)
        tp_note(context,
                "some rows of %s have more cells than the header, so their last columns may be "
                "shifted",
                names_of(&tally->ragged));
}

void tp_tally_report(tp_tally *tally, tp_context *context)
{
    static const char *const kinds[TP_SKIPPED_COUNT][2] = {
        [TP_SKIPPED_HIDDEN] = {"hidden file", "hidden files"},
        [TP_SKIPPED_HIDDEN_SHEET] = {"hidden sheet", "hidden sheets"},
        [TP_SKIPPED_UNKNOWN] = {"file of no known format", "files of no known format"},
        [TP_SKIPPED_TEXTLESS] = {"table or list with no text", "tables or lists with no text"},
        [TP_SKIPPED_PDF] = {"PDF file, for want of pdftotext (in poppler-utils)",
                            "PDF files, for want of pdftotext (in poppler-utils)"},
        [TP_SKIPPED_EMPTY] = {"empty file", "empty files"},
        [TP_SKIPPED_OUTPUT] = {"folder of topicle's results", "folders of topicle's results"},
    };
    for (int reason = 0; reason < TP_SKIPPED_COUNT; reason++) {
        tp_file_list *list = &tally->skipped[reason];
        if (list->count)
            (reason == TP_SKIPPED_EMPTY ? tp_remark
                                        : tp_note)(context, "skipped %zu %s: %s", list->count,
                                                   kinds[reason][list->count > 1], names_of(list));
    }
    report_tables(tally, context);
    if (tally->recordless.count)
        tp_note(context, "found no records in %s", names_of(&tally->recordless));
    if (tally->textless.count)
        tp_note(context, "found no text in %s; scanned pages need text recognition (OCR) first",
                names_of(&tally->textless));
    if (tally->titles_only.count)
        tp_note(context,
                "found titles but no abstracts in %s; abstracts give better topics, so export "
                "again with them (in PubMed: Save, then the format \"PubMed\"), or name their "
                "column with --text-field",
                names_of(&tally->titles_only));
}

void tp_tally_clear(tp_tally *tally)
{
    for (int reason = 0; reason < TP_SKIPPED_COUNT; reason++)
        tp_buffer_clear(&tally->skipped[reason].names);
    tp_file_list *lists[] = {&tally->titles_only, &tally->textless,   &tally->recordless,
                             &tally->ragged,      &tally->headerless, &tally->doubtful_header,
                             &tally->with_asides};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        tp_buffer_clear(&lists[i]->names);
}
