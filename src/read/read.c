/* The read pipeline. Each thread repeatedly cuts a piece from the earliest input that is free,
 * parses and prepares it, and delivers whatever is ready in input order. */
#include "read/read.h"

#include <libxml/parser.h>
#include <pthread.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "read/bounds.h"
#include "read/outcome.h"

/* How far each thread may work ahead of what has been delivered. */
enum {
    PIECES_AHEAD = 4, /* in the earliest input */
    INPUTS_AHEAD = 32,
    BYTES_AHEAD = 24 * TP_MIB,
    MOST_WAITING_PIECES = 256, /* in any later input */
};

static const tp_option option_table[] = {
    {"text-field", TP_LIST, offsetof(tp_read_options, text_fields), "NAME",
     .help = "The column or JSON field that holds the text; repeat it to join several"},
    {"title-field", TP_STRING, offsetof(tp_read_options, title_field), "NAME",
     .help = "The column or JSON field that holds the title"},
    {"id-field", TP_STRING, offsetof(tp_read_options, id_field), "NAME",
     .help = "The column or JSON field that holds the id"},
    {"lines", TP_FLAG, offsetof(tp_read_options, lines),
     .help = "Take each line of a text file as a document"},
    {"encoding", TP_STRING, offsetof(tp_read_options, encoding), "NAME",
     .help = "The encoding of files that are not UTF-8, such as windows-1252"},
    {0},
};

const tp_option_group tp_read_option_group = {"Input", sizeof(tp_read_options), option_table};

typedef struct {
    tp_outcome outcome;
    void *prepared;
    gboolean parsed, numbered, ready;
    size_t records_before; /* in its file, once it is numbered */
    size_t weight, progress;
} pending_piece;

/* One input's pieces, from when they are cut until they are delivered. */
typedef struct {
    tp_source *source;
    gboolean busy, exhausted;
    GQueue pending;
    size_t pieces;  /* cut so far */
    size_t records; /* numbered so far in the present file */
} input_queue;

typedef struct {
    tp_buffer bytes, scratch;
    tp_builder builder;
} workspace;

typedef struct {
    tp_context *context;
    const tp_read_options *options;
    const tp_batch_sink *sink;
    const tp_input *inputs;
    size_t count, threads, total_bytes;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    /* Under the lock. */
    input_queue *queues;
    size_t earliest, waiting_bytes;
    gboolean delivering, stopped;
    /* For the thread that is delivering. */
    tp_tally tally;
    size_t delivered_bytes;
    GError *error;
} reader;

static input_queue *free_queue(reader *self)
{
    size_t end = MIN(self->count, self->earliest + INPUTS_AHEAD * self->threads);
    if (self->waiting_bytes > BYTES_AHEAD * self->threads)
        end = self->earliest + 1;
    for (size_t i = self->earliest; i < end; i++) {
        input_queue *candidate = &self->queues[i];
        size_t most = i == self->earliest ? PIECES_AHEAD * self->threads : MOST_WAITING_PIECES;
        if (!candidate->busy && !candidate->exhausted && candidate->pending.length < most)
            return candidate;
    }
    return NULL;
}

/* This and the other steps of `work` are entered and left with the lock held. */
static pending_piece *cut(reader *self, input_queue *from, workspace *space)
{
    const tp_input *input = &self->inputs[from - self->queues];
    pending_piece *item = g_new0(pending_piece, 1);
    g_queue_push_tail(&from->pending, item);
    item->outcome.batch.piece = (size_t)(from - self->queues) + from->pieces++;
    from->busy = TRUE;
    pthread_mutex_unlock(&self->lock);

    if (!from->source)
        from->source = tp_source_new(input, self->options);
    tp_piece *piece = &item->outcome.piece;
    piece->builder = &space->builder;
    piece->scratch = &space->scratch;
    size_t before = tp_source_progress(from->source);
    gboolean more = tp_source_next(from->source, &space->bytes, piece, &item->outcome.skipped);
    item->progress = (more ? tp_source_progress(from->source) : input->size) - before;
    if (!more)
        g_clear_pointer(&from->source, tp_source_free);

    pthread_mutex_lock(&self->lock);
    from->busy = FALSE;
    from->exhausted = !more;
    pthread_cond_broadcast(&self->changed);
    return item;
}

static void parse(reader *self, input_queue *from, pending_piece *item)
{
    pthread_mutex_unlock(&self->lock);
    if (tp_is_sound(&item->outcome))
        tp_outcome_parse(&item->outcome);
    pthread_mutex_lock(&self->lock);
    item->parsed = TRUE;
    for (GList *link = from->pending.head; link && ((pending_piece *)link->data)->parsed;
         link = link->next) {
        pending_piece *next = link->data;
        if (next->numbered)
            continue;
        next->records_before = next->outcome.piece.first ? 0 : from->records;
        from->records = next->records_before + next->outcome.records;
        next->numbered = TRUE;
    }
    pthread_cond_broadcast(&self->changed);
}

static void prepare(reader *self, pending_piece *item, int worker)
{
    tp_outcome *outcome = &item->outcome;
    GError **error = &outcome->piece.error;
    gboolean needs_numbers = tp_has_batch(outcome) && outcome->piece.builder->unnamed;
    while (needs_numbers && !item->numbered && !outcome->piece.first)
        pthread_cond_wait(&self->changed, &self->lock);
    size_t first_number = item->records_before + 1;
    item->weight = outcome->batch.records.length;
    self->waiting_bytes += item->weight;
    pthread_mutex_unlock(&self->lock);

    if (needs_numbers)
        tp_number_records(&outcome->batch, first_number);
    if (tp_has_batch(outcome) && tp_buffer_finish(&outcome->batch.records, error) &&
        self->sink->prepare)
        self->sink->prepare(self->sink->data, &outcome->batch, worker, &item->prepared, error);

    pthread_mutex_lock(&self->lock);
    item->ready = TRUE;
}

static void free_pending(const reader *self, pending_piece *item)
{
    if (item->prepared && self->sink->release)
        self->sink->release(item->prepared);
    tp_outcome_clear(&item->outcome);
    g_free(item);
}

static gboolean hand_over(reader *self, pending_piece *item)
{
    tp_outcome *outcome = &item->outcome;
    self->delivered_bytes += item->progress;
    tp_progress(self->context, "Reading",
                self->total_bytes ? (double)self->delivered_bytes / (double)self->total_bytes : -1);
    return tp_outcome_record(self->context, &self->tally, outcome, &self->error) &&
           (!tp_has_batch(outcome) ||
            self->sink->accept(self->sink->data, &outcome->batch, item->prepared, &self->error));
}

static void deliver(reader *self)
{
    while (!self->delivering && !self->stopped) {
        input_queue *from = &self->queues[self->earliest];
        pending_piece *item = g_queue_peek_head(&from->pending);
        if (!item || !item->ready)
            return;
        g_queue_pop_head(&from->pending);
        self->waiting_bytes -= item->weight;
        self->delivering = TRUE;
        pthread_mutex_unlock(&self->lock);
        gboolean accepted = hand_over(self, item);
        free_pending(self, item);
        pthread_mutex_lock(&self->lock);
        self->delivering = FALSE;
        self->earliest += from->exhausted && !from->pending.length;
        self->stopped = !accepted || self->earliest == self->count;
        pthread_cond_broadcast(&self->changed);
    }
}

/* Whether every piece has been cut, so that a thread is of more use to the sink's own loops. */
static gboolean all_cut(const reader *self)
{
    for (size_t i = self->earliest; i < self->count; i++)
        if (!self->queues[i].exhausted)
            return FALSE;
    return TRUE;
}

static gboolean work(void *data, size_t index, int worker, GError **error)
{
    reader *self = data;
    workspace space = {0};
    pthread_mutex_lock(&self->lock);
    while (!self->stopped && !all_cut(self)) {
        input_queue *from = free_queue(self);
        if (!from) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        pending_piece *item = cut(self, from, &space);
        parse(self, from, item);
        prepare(self, item, worker);
        deliver(self);
    }
    pthread_mutex_unlock(&self->lock);
    tp_buffer_clear(&space.bytes);
    tp_buffer_clear(&space.scratch);
    tp_builder_clear(&space.builder);
    return TRUE;
}

gboolean tp_read_inputs(tp_context *context, const tp_read_options *options, const tp_input *inputs,
                        size_t count, const tp_batch_sink *sink, GError **error)
{
    g_autofree input_queue *queues = tp_new0(input_queue, count, error);
    if (!queues || !tp_check_encoding(options->encoding, error))
        return FALSE;
    reader self = {context,
                   options,
                   sink,
                   inputs,
                   count,
                   (size_t)tp_threads(context),
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER,
                   .queues = queues};
    for (size_t i = 0; i < count; i++)
        self.total_bytes += inputs[i].size;
    xmlInitParser();
    gboolean ok = tp_parallel(context, self.threads, work, &self, error);
    if (ok && self.error)
        ok = tp_fail(error, self.error->code, "%s", self.error->message);
    if (ok)
        tp_tally_report(&self.tally, context);
    for (size_t i = self.earliest; i < count; i++) {
        tp_source_free(queues[i].source);
        while (queues[i].pending.length)
            free_pending(&self, g_queue_pop_head(&queues[i].pending));
    }
    tp_tally_clear(&self.tally);
    g_clear_error(&self.error);
    return ok;
}

gboolean tp_read(tp_context *context, const tp_read_options *options, const char *const *inputs,
                 const tp_batch_sink *sink, GError **error)
{
    const tp_read_options given = {(char *[]){"text", NULL}, "id", "title"};
    if (options->texts)
        return tp_read_bytes(context, options->texts_are_rows ? options : &given, *inputs,
                             options->texts->data, options->texts->length, sink, error);
    tp_buffer list = {0};
    gboolean ok = tp_list_inputs(context, inputs, &list, error) &&
                  tp_read_inputs(context, options, tp_items(&list, tp_input),
                                 tp_count(&list, tp_input), sink, error);
    tp_inputs_clear(&list);
    return ok;
}

gboolean tp_read_bytes(tp_context *context, const tp_read_options *options, const char *name,
                       const void *bytes, size_t length, const tp_batch_sink *sink, GError **error)
{
    g_autofree char *path = g_strdup(name);
    const char *start = length ? bytes : "";
    tp_input input = {path, .size = length, .bytes = {start, start + length}};
    return tp_read_inputs(context, options, &input, 1, sink, error);
}
