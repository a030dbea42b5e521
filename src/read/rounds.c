#include "read/rounds.h"

#include <libxml/parser.h>

#include "base/parallel.h"
#include "read/outcome.h"

enum {
    PIECES_A_THREAD = 4, /* in a round */
};

typedef struct {
    size_t lines, records, with_text, ragged_rows, passed_rows, seems_cut, failed;
    long opened;
} digest;

typedef struct {
    tp_outcome outcome;
    tp_buffer bytes;
    gboolean is_own, needs_numbers;
    size_t records_before; /* in its file */
    void *prepared;
} slot;

typedef struct {
    tp_buffer scratch;
    tp_builder builder;
} workspace;

typedef struct {
    tp_context *context;
    const tp_read_options *options;
    const tp_batch_sink *sink;
    const tp_input *next, *end;
    tp_source *source;
    workspace *spaces; /* one for each worker */
    slot *slots;
    digest *digests;
    size_t room, filled, turns;
    tp_buffer passed; /* the bytes of another rank's piece */
    tp_tally tally;
} reader;

static void lend_space(tp_piece *piece, workspace *space)
{
    piece->builder = &space->builder;
    piece->scratch = &space->scratch;
}

static void cut_round(reader *self)
{
    for (self->filled = 0; self->filled < self->room && self->next < self->end; self->filled++) {
        slot *item = &self->slots[self->filled];
        tp_outcome *outcome = &item->outcome;
        *item = (slot){.bytes = item->bytes,
                       .is_own = (int)self->filled % tp_mpi_size() == tp_mpi_rank()};
        outcome->batch.turn = self->turns++;
        lend_space(&outcome->piece, self->spaces);
        if (!self->source)
            self->source = tp_source_new(self->next, self->options);
        if (!tp_source_next(self->source, item->is_own ? &item->bytes : &self->passed,
                            &outcome->piece, &outcome->skipped)) {
            g_clear_pointer(&self->source, tp_source_free);
            self->next++;
        }
    }
}

static gboolean parse(void *data, size_t index, int worker, GError **error)
{
    const reader *self = data;
    slot *item = &self->slots[index];
    tp_outcome *outcome = &item->outcome;
    const tp_piece *piece = &outcome->piece;
    self->digests[index] = (digest){0};
    if (!item->is_own || !tp_is_sound(outcome))
        return TRUE;
    lend_space(&outcome->piece, &self->spaces[worker]);
    tp_outcome_parse(outcome);
    item->needs_numbers = piece->builder->unnamed;
    self->digests[index] = (digest){
        outcome->lines,     outcome->records,         outcome->with_text,   piece->ragged_rows,
        piece->passed_rows, (size_t)piece->seems_cut, piece->error != NULL, piece->opened};
    return TRUE;
}

static gboolean record(reader *self, slot *item, const digest *told, GError **error)
{
    tp_outcome *outcome = &item->outcome;
    if (!item->is_own && told->failed)
        return tp_fail(error, TP_ERROR_CANCELLED, "another rank found a fault");
    outcome->lines = told->lines;
    outcome->records = told->records;
    outcome->with_text = told->with_text;
    outcome->piece.ragged_rows = told->ragged_rows;
    outcome->piece.passed_rows = told->passed_rows;
    outcome->piece.seems_cut = told->seems_cut > 0;
    outcome->piece.opened = told->opened;
    item->records_before = outcome->piece.first ? 0 : self->tally.records;
    return tp_outcome_record(self->context, &self->tally, outcome, error);
}

static gboolean prepare(void *data, size_t index, int worker, GError **error)
{
    const reader *self = data;
    slot *item = &self->slots[index];
    tp_batch *batch = &item->outcome.batch;
    if (!item->is_own || !tp_has_batch(&item->outcome))
        return TRUE;
    if (item->needs_numbers)
        tp_number_records(batch, item->records_before + 1);
    return tp_buffer_finish(&batch->records, error) &&
           (!self->sink->prepare ||
            self->sink->prepare(self->sink->data, batch, worker, &item->prepared, error));
}

static gboolean run_round(reader *self, GError **error)
{
    const tp_batch_sink *sink = self->sink;
    cut_round(self);
    gboolean done = tp_parallel(self->context, self->filled, parse, self, error) &&
                    tp_mpi_overlay(self->digests, self->filled * sizeof(digest), error);
    for (size_t i = 0; done && i < self->filled; i++)
        done = record(self, &self->slots[i], &self->digests[i], error);
    done = done && tp_parallel(self->context, self->filled, prepare, self, error);
    for (slot *item = self->slots; item < self->slots + self->filled; item++) {
        if (done && item->is_own && tp_has_batch(&item->outcome))
            done = sink->accept(sink->data, &item->outcome.batch, item->prepared, error);
        if (item->prepared && sink->release)
            sink->release(item->prepared);
        tp_outcome_clear(&item->outcome);
    }
    return done;
}

gboolean tp_read_in_rounds(tp_context *context, const tp_read_options *options,
                           const tp_input *inputs, size_t count, const tp_batch_sink *sink,
                           GError **error)
{
    size_t threads = (size_t)tp_threads(context), all_threads = threads;
    if (!tp_check_encoding(options->encoding, error) ||
        !tp_mpi_sum(&all_threads, 1, sizeof all_threads, error))
        return FALSE;
    const size_t room = PIECES_A_THREAD * all_threads;
    g_autofree workspace *spaces = g_new0(workspace, threads);
    g_autofree slot *slots = g_new0(slot, room);
    g_autofree digest *digests = g_new(digest, room);
    reader self = {context, options, sink,  inputs,  inputs + count,
                   NULL,    spaces,  slots, digests, room};
    xmlInitParser();
    gboolean done = TRUE;
    while (done && self.next < self.end)
        done = run_round(&self, error);
    if (done)
        tp_tally_report(&self.tally, context);
    for (size_t i = 0; i < room; i++)
        tp_buffer_clear(&slots[i].bytes);
    for (size_t i = 0; i < threads; i++) {
        tp_buffer_clear(&spaces[i].scratch);
        tp_builder_clear(&spaces[i].builder);
    }
    tp_source_free(self.source);
    tp_buffer_clear(&self.passed);
    tp_tally_clear(&self.tally);
    return done;
}
