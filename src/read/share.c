#include "read/share.h"

#include <sys/stat.h>

#include "base/hash.h"
#include "base/mpi/collective.h"
#include "base/mpi/mpi.h"

/* To share a file by pieces, every rank must parse all of it: about this much of the work. */
static const double parsing = 0.5;

/* A pipe reaches only one process. */
static gboolean is_pipe(const tp_input *input)
{
    struct stat status;
    return !input->size && !input->skipped &&
           (g_str_equal(input->path, "-") || stat(input->path, &status) != 0 ||
            !S_ISREG(status.st_mode));
}

/* Cuts the bytes into equal parts, and gives each file to the rank whose part holds its middle.
 * Returns the most bytes that any rank gets. */
static size_t deal_files(const tp_input *inputs, size_t count, size_t total, tp_range *own)
{
    size_t most = 0, next = 0, dealt = 0;
    for (int rank = 0; rank < tp_mpi_size(); rank++) {
        const size_t first = next, before = dealt, end = total * (rank + 1) / tp_mpi_size();
        while (next < count && dealt + inputs[next].size / 2 <= end)
            dealt += inputs[next++].size;
        most = MAX(most, dealt - before);
        if (rank == tp_mpi_rank())
            *own = (tp_range){first, next};
    }
    return most;
}

/* The first rank, which speaks for all, repeats the notes that the others made from `first` on. */
static gboolean pass_on_notes(tp_context *context, guint first, GError **error)
{
    const GPtrArray *notes = tp_notes(context);
    g_auto(tp_buffer) all = {0};
    for (guint i = first; tp_mpi_rank() && i < notes->len; i++)
        tp_put_bytes(&all, notes->pdata[i], strlen(notes->pdata[i]) + 1);
    if (!tp_all_join(&all, error))
        return FALSE;
    for (size_t at = 0; !tp_mpi_rank() && at < all.length; at += strlen(all.data + at) + 1)
        tp_note(context, "%s", all.data + at);
    return TRUE;
}

/* Every rank parses every piece, and so learns the numbers of all lines and records without asking
 * the others. This sink passes on the rank's own pieces and drops the rest. */
typedef struct {
    const tp_batch_sink *sink;
    size_t rank, ranks, turns;
} filter;

static gboolean prepare_own(void *data, tp_batch *batch, int worker, void **prepared,
                            GError **error)
{
    const filter *self = data;
    return batch->piece % self->ranks != self->rank || !self->sink->prepare ||
           self->sink->prepare(self->sink->data, batch, worker, prepared, error);
}

static gboolean accept_own(void *data, tp_batch *batch, void *prepared, GError **error)
{
    filter *self = data;
    batch->turn = self->turns++;
    return batch->piece % self->ranks != self->rank ||
           self->sink->accept(self->sink->data, batch, prepared, error);
}

static gboolean read_by_pieces(tp_context *context, const tp_read_options *options,
                               const tp_input *inputs, size_t count, const tp_batch_sink *sink,
                               GError **error)
{
    filter own = {sink, (size_t)tp_mpi_rank(), (size_t)tp_mpi_size()};
    const tp_batch_sink filtered = {prepare_own, accept_own, sink->release, &own};
    return tp_read_inputs(context, options, inputs, count, &filtered, error);
}

static gboolean read_share(tp_context *context, const tp_read_options *options,
                           const tp_input *inputs, size_t count, const tp_batch_sink *sink,
                           GError **error)
{
    size_t total = 0;
    uint64_t hash = 0;
    gboolean has_pipe = FALSE;
    for (const tp_input *input = inputs; input < inputs + count; input++) {
        total += input->size;
        hash = tp_hash(input->path, strlen(input->path), hash + input->size);
        has_pipe |= is_pipe(input);
    }
    if (!tp_mpi_agree(hash, error))
        return FALSE;
    tp_range own = {0, tp_mpi_rank() ? 0 : count};
    if (!has_pipe && (double)deal_files(inputs, count, total, &own) >
                         (double)total * (parsing + (1 - parsing) / tp_mpi_size()))
        return read_by_pieces(context, options, inputs, count, sink, error);
    const guint notes = tp_notes(context)->len;
    return (own.begin == own.end || tp_read_inputs(context, options, inputs + own.begin,
                                                   own.end - own.begin, sink, error)) &&
           pass_on_notes(context, notes, error);
}

gboolean tp_read_share(tp_context *context, const tp_read_options *options,
                       const char *const *inputs, const tp_batch_sink *sink, GError **error)
{
    if (tp_mpi_size() == 1)
        return tp_read(context, options, inputs, sink, error);
    tp_buffer list = {0};
    const gboolean done = tp_list_inputs(context, inputs, &list, error) &&
                          read_share(context, options, tp_items(&list, tp_input),
                                     tp_count(&list, tp_input), sink, error);
    tp_inputs_clear(&list);
    return done;
}
