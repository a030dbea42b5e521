#include "read/outcome.h"

void tp_outcome_parse(tp_outcome *outcome)
{
    tp_piece *piece = &outcome->piece;
    const tp_format *format = piece->file->format;
    tp_builder *builder = piece->builder;
    outcome->batch.source = piece->file->name;
    builder->batch = &outcome->batch;
    builder->folder = piece->file->folder;
    tp_builder_restart(builder);
    piece->scratch->length = 0;
    size_t length = tp_span_length(piece->bytes);
    tp_buffer_reserve(&outcome->batch.records, format->markup ? length / 8 : length);
    if (format->markup || tp_check_text(piece, piece->bytes))
        format->parse(piece);
    if (piece->scratch->failure || outcome->batch.records.failure ||
        outcome->batch.deletions.failure) {
        g_clear_error(&piece->error);
        piece->error_line = 0;
        (void)tp_fail_memory(&piece->error);
    }
    outcome->lines = tp_count_byte(piece->bytes, '\n');
    outcome->records = outcome->batch.count;
    outcome->deletes = outcome->batch.deletions.length > 0;
    outcome->with_text = builder->with_text;
}

gboolean tp_outcome_record(tp_context *context, tp_tally *tally, tp_outcome *outcome,
                           GError **error)
{
    if (outcome->piece.first && tp_is_sound(outcome) && outcome->piece.file->remark)
        tp_note(context, "%s", outcome->piece.file->remark);
    if (outcome->piece.seems_cut)
        tp_note(context, "%s seems to be cut off within its last record; if so, export it again",
                outcome->piece.file->name);
    return tp_keep_going(context, error) && tp_tally_add(tally, outcome, error);
}

void tp_outcome_clear(tp_outcome *outcome)
{
    tp_buffer_clear(&outcome->batch.records);
    tp_buffer_clear(&outcome->batch.deletions);
    g_clear_error(&outcome->piece.error);
    tp_file_release(outcome->piece.file);
}
