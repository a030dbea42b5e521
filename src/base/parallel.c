#include "base/parallel.h"

#include <pthread.h>
#include <string.h>

#include "base/memory.h"
#include "base/mpi/mpi.h"
#include "base/pool.h"

enum {
    MOST_PARTIAL_SUMS = 64,
};

typedef struct {
    tp_context *context;
    tp_task task;
    void *data;
    size_t count;
    atomic_size_t next;
    pthread_mutex_t lock;
    size_t failed_index;
    GError *error;
} loop;

typedef struct {
    tp_range_task task;
    void *data;
    size_t count, grain;
} ranges;

typedef struct {
    tp_sum_task task;
    void *data;
    size_t grain, stride;
    double *partials;
} reduction;

typedef struct {
    tp_task task;
    void *data;
    size_t ranks;
} dealing;

int tp_threads(const tp_context *context)
{
    return tp_pool_size(tp_context_pool(context));
}

static void run_tasks(void *data, int worker)
{
    loop *self = data;
    for (size_t index; (index = self->next++) < self->count;) {
        g_autoptr(GError) error = NULL;
        if (tp_keep_going(self->context, &error) && self->task(self->data, index, worker, &error))
            continue;
        self->next = self->count;
        pthread_mutex_lock(&self->lock);
        if (index < self->failed_index) {
            g_clear_error(&self->error);
            self->error = g_steal_pointer(&error);
            self->failed_index = index;
        }
        pthread_mutex_unlock(&self->lock);
    }
}

static gboolean run_loop(tp_context *context, tp_range tasks, tp_task task, void *data,
                         GError **error)
{
    loop self = {context, task, data, tasks.end, tasks.begin, PTHREAD_MUTEX_INITIALIZER, tasks.end};
    tp_mpi_pause();
    if (tasks.end - tasks.begin > 1 && tp_threads(context) > 1)
        tp_pool_share(tp_context_pool(context), run_tasks, &self);
    else
        run_tasks(&self, 0);
    tp_mpi_resume();
    if (self.error)
        g_propagate_error(error, self.error);
    return self.failed_index == tasks.end;
}

gboolean tp_parallel(tp_context *context, size_t count, tp_task task, void *data, GError **error)
{
    return run_loop(context, (tp_range){0, count}, task, data, error);
}

static gboolean run_range(void *data, size_t index, int worker, GError **error)
{
    const ranges *self = data;
    size_t begin = index * self->grain;
    self->task(self->data, begin, MIN(begin + self->grain, self->count), worker);
    return TRUE;
}

static tp_range all_parts(size_t count, size_t grain)
{
    return (tp_range){0, (count + grain - 1) / grain};
}

static tp_range own_parts(size_t count, size_t grain)
{
    const size_t parts = all_parts(count, grain).end, ranks = (size_t)tp_mpi_size();
    const size_t rank = ranks > 1 ? (size_t)tp_mpi_rank() : 0;
    return (tp_range){parts * rank / ranks, parts * (rank + 1) / ranks};
}

static gboolean gather_rows(void *rows, size_t row_bytes, size_t count, size_t grain,
                            GError **error)
{
    const tp_range own = own_parts(count, grain);
    return tp_mpi_gather(rows, row_bytes,
                         (tp_range){MIN(own.begin * grain, count), MIN(own.end * grain, count)},
                         error);
}

gboolean tp_parallel_ranges(tp_context *context, size_t count, size_t grain, tp_range_task task,
                            void *data, GError **error)
{
    ranges self = {task, data, count, MAX(grain, 1)};
    return run_loop(context, all_parts(count, self.grain), run_range, &self, error);
}

gboolean tp_shared_ranges(tp_context *context, size_t count, size_t grain, tp_range_task task,
                          void *data, void *rows, size_t row_bytes, GError **error)
{
    ranges self = {task, data, count, MAX(grain, 1)};
    return run_loop(context, own_parts(count, self.grain), run_range, &self, error) &&
           gather_rows(rows, row_bytes, count, self.grain, error);
}

/* Dealt back and forth, so that whoever got the longest task is the last to get another. The first
 * rank, which also writes the results, starts with the shortest. */
static gboolean run_if_dealt(void *data, size_t index, int worker, GError **error)
{
    const dealing *self = data;
    const size_t place = index % (2 * self->ranks);
    const size_t rank = place < self->ranks ? self->ranks - 1 - place : place - self->ranks;
    return (self->ranks > 1 && rank != (size_t)tp_mpi_rank()) ||
           self->task(self->data, index, worker, error);
}

gboolean tp_shared_tasks(tp_context *context, size_t count, tp_task task, void *data,
                         GError **error)
{
    return tp_parallel(context, count, run_if_dealt, &(dealing){task, data, (size_t)tp_mpi_size()},
                       error);
}

static void sum_range(void *data, size_t begin, size_t end, int worker)
{
    const reduction *self = data;
    double *sums = self->partials + begin / self->grain * self->stride;
    memset(sums, 0, self->stride * sizeof *sums);
    self->task(self->data, begin, end, worker, sums);
}

gboolean tp_shared_reduce(tp_context *context, size_t count, size_t grain, tp_sum_task task,
                          void *data, void *rows, size_t row_bytes, size_t width, double *total,
                          GError **error)
{
    grain = MAX(grain, count / MOST_PARTIAL_SUMS + 1);
    size_t parts = all_parts(count, grain).end;
    size_t stride = (width + 7) / 8 * 8; /* whole cache lines */
    g_autofree double *partials = tp_new(double, parts *stride, error);
    reduction self = {task, data, grain, stride, partials};
    if (!partials ||
        !tp_shared_ranges(context, count, grain, sum_range, &self, rows, row_bytes, error) ||
        !tp_mpi_gather(partials, stride * sizeof *partials, own_parts(count, grain), error))
        return FALSE;
    memset(total, 0, width * sizeof *total);
    for (size_t part = 0; part < parts; part++)
        for (size_t i = 0; i < width; i++)
            total[i] += partials[part * stride + i];
    return TRUE;
}

gboolean tp_reduce(tp_context *context, size_t count, size_t grain, tp_sum_task task, void *data,
                   size_t width, double *total, GError **error)
{
    tp_mpi_pause();
    const gboolean done =
        tp_shared_reduce(context, count, grain, task, data, NULL, 0, width, total, error);
    tp_mpi_resume();
    return done;
}
