#include "base/pool.h"

#include <cblas.h>
#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>

#include "base/os.h"

/* Loops follow each other faster than a sleeping thread wakes, so an idle thread spins first. */
enum {
    SPIN_MICROSECONDS = 150,
};

typedef struct offer {
    void (*work)(void *data, int worker);
    void *data;
    int joined;    /* helpers that ever came, each of which got the next worker number */
    int inside;    /* helpers still at work */
    gboolean open; /* false once anyone has run out of work */
    struct offer *next;
} offer;

struct tp_pool {
    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_uint changes;
    offer *offers;
    gboolean stopping;
    int size, callers_blas_threads;
    pthread_t *threads;
};

static void announce(tp_pool *pool)
{
    pool->changes++;
    pthread_cond_broadcast(&pool->wake);
}

static void await_change(tp_pool *pool)
{
    unsigned seen = pool->changes;
    pthread_mutex_unlock(&pool->lock);
    gint64 until = g_get_monotonic_time() + SPIN_MICROSECONDS;
    while (pool->changes == seen && g_get_monotonic_time() < until)
        continue;
    pthread_mutex_lock(&pool->lock);
    while (pool->changes == seen)
        pthread_cond_wait(&pool->wake, &pool->lock);
}

/* Helps with the newest open offer, of those made after `since`, or else waits. Holds the lock. */
static void help_or_wait(tp_pool *pool, const offer *since)
{
    offer *chosen = pool->offers;
    while (chosen != since && !(chosen->open && chosen->joined + 1 < pool->size))
        chosen = chosen->next;
    if (chosen == since) {
        await_change(pool);
        return;
    }
    int worker = ++chosen->joined;
    chosen->inside++;
    pthread_mutex_unlock(&pool->lock);
    chosen->work(chosen->data, worker);
    pthread_mutex_lock(&pool->lock);
    chosen->open = FALSE;
    chosen->inside--;
    announce(pool);
}

static void *serve(void *data)
{
    tp_pool *pool = data;
    pthread_mutex_lock(&pool->lock);
    openblas_set_num_threads(1); /* its OpenMP build keeps this count for each thread */
    while (!pool->stopping)
        help_or_wait(pool, NULL);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

tp_pool *tp_pool_new(int threads)
{
    tp_pool *pool = g_new0(tp_pool, 1);
    int wanted = threads > 0 ? threads : tp_usable_cores();
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    pool->callers_blas_threads = openblas_get_num_threads();
    openblas_set_num_threads(1);
    pool->threads = g_new(pthread_t, wanted);
    pthread_mutex_lock(&pool->lock);
    /* Results do not depend on the count, so make do with the threads that the system grants. */
    for (pool->size = 1; pool->size < wanted; pool->size++)
        if (pthread_create(&pool->threads[pool->size], NULL, serve, pool) != 0)
            break;
    pthread_mutex_unlock(&pool->lock);
    return pool;
}

void tp_pool_free(tp_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = TRUE;
    announce(pool);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 1; i < pool->size; i++)
        pthread_join(pool->threads[i], NULL);
    openblas_set_num_threads(pool->callers_blas_threads);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    g_free(pool->threads);
    g_free(pool);
}

int tp_pool_size(const tp_pool *pool)
{
    return pool->size;
}

void tp_pool_share(tp_pool *pool, void (*work)(void *data, int worker), void *data)
{
    pthread_mutex_lock(&pool->lock);
    offer mine = {.work = work, .data = data, .open = TRUE, .next = pool->offers};
    // cppcheck-suppress autoVariables ; it is unlinked below
    pool->offers = &mine;
    announce(pool);
    pthread_mutex_unlock(&pool->lock);

    work(data, 0);

    pthread_mutex_lock(&pool->lock);
    mine.open = FALSE;
    while (mine.inside)
        help_or_wait(pool, &mine);
    offer **link = &pool->offers;
    while (*link != &mine)
        link = &(*link)->next;
    *link = mine.next;
    pthread_mutex_unlock(&pool->lock);
}
