/* Ranks on Open MPI. Its state belongs to the process, and so does ours.
 *
 * Every exchange opens with a meeting. A rank that has failed goes to just one more, at its end,
 * where the others learn of it whichever exchange they had come for. */
#include "base/mpi/mpi.h"

#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_BYTES = 1 << 28, /* in one call, since MPI counts in ints */
    SPIN_MICROSECONDS = 200,
    LONGEST_NAP_MICROSECONDS = 2000,
    MESSAGE_BYTES = 8192,
    ALARM = -1, /* in place of a shelf: the sender has failed */
    REQUEST_TAG = 0,
    REPLY_TAGS = 32767, /* the fewest that MPI promises */
};

typedef enum {
    FOR_AGREEMENT,
    FOR_COMBINING,
    FOR_GATHER,
    FOR_JOIN,
    FOR_END,
} purpose;

typedef struct {
    uint64_t purpose, size; /* on which all must agree */
    tp_range own;
    uint64_t failure; /* 0 for none; a cause is more than a cancellation that followed from it */
} handshake;

typedef struct {
    int64_t publication, item, tag;
} request;

typedef struct {
    tp_mpi_provider provide;
    void *data;
} provider;

static struct {
    int rank, size;
    gboolean shared;
    tp_listener *listener;
    handshake *handshakes; /* from the last exchange */
    GError *failure;       /* the failure that all have learned of */
    pthread_t server;
    atomic_bool ending;
    atomic_uint requests;
    GMutex publication_lock;
    GArray *publications;
} world;

/* 1 only on the thread that began a shared job, while it is not paused. */
static _Thread_local int together;

/* Rank 0 speaks for all. */
__attribute__((constructor)) static void start(void)
{
    int support = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &support);
    MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world.size);
    if (support < MPI_THREAD_MULTIPLE) {
        fputs("topicle: this Open MPI was built without MPI_THREAD_MULTIPLE\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    if (world.rank) {
        const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }
    world.handshakes = g_new(handshake, world.size);
    world.publications = g_array_new(FALSE, FALSE, sizeof(provider));
}

__attribute__((destructor)) static void stop(void)
{
    MPI_Finalize();
}

/* MPI's own waits spin, on a core that a working thread may need. */
static void rest(gint64 idle_since, gint64 spin)
{
    const gint64 idle = g_get_monotonic_time() - idle_since;
    if (idle >= spin)
        g_usleep(CLAMP(idle / 16, 1, LONGEST_NAP_MICROSECONDS));
}

static void await(MPI_Request pending)
{
    const gint64 since = g_get_monotonic_time();
    for (int done = 0; MPI_Request_get_status(pending, &done, MPI_STATUS_IGNORE), !done;)
        rest(since, SPIN_MICROSECONDS);
}

static void send_bytes(const void *bytes, size_t length, int rank, int tag)
{
    MPI_Send(bytes, (int)length, MPI_BYTE, rank, tag, MPI_COMM_WORLD);
}

static void broadcast(void *bytes, size_t length, int from)
{
    for (size_t done = 0; done < length; done += MOST_BYTES)
        MPI_Bcast((char *)bytes + done, (int)MIN(length - done, MOST_BYTES), MPI_BYTE, from,
                  MPI_COMM_WORLD);
}

/* A reply is the item and then one more byte, or else empty. */
static void answer(const request *asked, int rank, tp_buffer *reply)
{
    reply->length = 0;
    g_mutex_lock(&world.publication_lock);
    const provider *publication =
        asked->publication < world.publications->len
            ? &g_array_index(world.publications, provider, asked->publication)
            : NULL;
    const gboolean lent = publication && publication->provide &&
                          publication->provide(publication->data, asked->item, reply);
    g_mutex_unlock(&world.publication_lock);
    tp_put_char(reply, '\0');
    const gboolean whole = lent && !reply->failure && reply->length <= G_MAXINT;
    send_bytes(reply->data, whole ? reply->length : 0, rank, (int)asked->tag);
}

static void *serve(void *unused)
{
    g_auto(tp_buffer) reply = {0};
    for (gint64 since = g_get_monotonic_time(); !world.ending;) {
        int found = 0;
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, REQUEST_TAG, MPI_COMM_WORLD, &found, &status);
        if (!found) {
            rest(since, 0);
            continue;
        }
        request asked;
        MPI_Recv(&asked, sizeof asked, MPI_BYTE, status.MPI_SOURCE, REQUEST_TAG, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
        if (asked.publication == ALARM)
            world.listener->cancelled = TRUE;
        else
            answer(&asked, status.MPI_SOURCE, &reply);
        since = g_get_monotonic_time();
    }
    return NULL;
}

gboolean tp_mpi_fetch(int rank, uint32_t publication, uint32_t item, tp_buffer *into,
                      GError **error)
{
    const request asked = {publication, item, 1 + world.requests++ % REPLY_TAGS};
    send_bytes(&asked, sizeof asked, rank, REQUEST_TAG);
    const gint64 since = g_get_monotonic_time();
    MPI_Status status;
    for (int found = 0; MPI_Iprobe(rank, (int)asked.tag, MPI_COMM_WORLD, &found, &status), !found;)
        rest(since, SPIN_MICROSECONDS);
    int length = 0;
    MPI_Get_count(&status, MPI_BYTE, &length);
    into->length = 0;
    if (!tp_buffer_reserve(into, (size_t)length)) /* the lender cannot go on until it is taken */
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    MPI_Recv(into->data, length, MPI_BYTE, rank, (int)asked.tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    into->length = (size_t)MAX(length - 1, 0);
    /* If that rank has failed, its own message outranks this one. */
    return length || tp_fail(error, TP_ERROR_CANCELLED, "rank %d cannot read its own data", rank);
}

uint32_t tp_mpi_publish(tp_mpi_provider provide, void *data)
{
    g_mutex_lock(&world.publication_lock);
    const uint32_t publication = world.publications->len;
    g_array_append_vals(world.publications, &(provider){provide, data}, 1);
    g_mutex_unlock(&world.publication_lock);
    return publication;
}

void tp_mpi_withdraw(uint32_t publication)
{
    g_mutex_lock(&world.publication_lock);
    g_array_index(world.publications, provider, publication).provide = NULL;
    g_mutex_unlock(&world.publication_lock);
}

static void share_failure(int from, const GError *own)
{
    struct {
        int code;
        char message[MESSAGE_BYTES];
    } told = {0};
    if (from == world.rank && own) {
        told.code = own->code;
        g_strlcpy(told.message, own->message, sizeof told.message);
    }
    broadcast(&told, sizeof told, from);
    /* A fault in the input is the same wherever it is found; one in a machine is not. */
    if (from && (told.code == TP_ERROR_SYSTEM || told.code == TP_ERROR_MEMORY))
        tp_set_error(&world.failure, told.code, "rank %d: %s", from, told.message);
    else
        tp_set_error(&world.failure, told.code, "%s", told.message);
}

static gboolean synchronise(handshake own, const GError *failure, GError **error)
{
    if (!world.failure) {
        own.failure = !failure ? 0 : failure->code == TP_ERROR_CANCELLED ? 1 : 2;
        MPI_Request pending;
        MPI_Iallgather(&own, sizeof own, MPI_BYTE, world.handshakes, sizeof own, MPI_BYTE,
                       MPI_COMM_WORLD, &pending);
        await(pending);
        MPI_Wait(&pending, MPI_STATUS_IGNORE);
        int worst = 0;
        gboolean agreed = TRUE;
        for (int rank = 0; rank < world.size; rank++) {
            const handshake *other = &world.handshakes[rank];
            worst = other->failure > world.handshakes[worst].failure ? rank : worst;
            agreed &= other->purpose == own.purpose && other->size == own.size;
        }
        if (world.handshakes[worst].failure)
            share_failure(worst, failure);
        else if (!agreed)
            tp_set_error(&world.failure, TP_ERROR_SYSTEM,
                         "the ranks are out of step; they need the same program, options, files "
                         "and kind of processor");
    }
    return !world.failure || tp_fail(error, world.failure->code, "%s", world.failure->message);
}

gboolean tp_mpi_begin(tp_listener *listener, gboolean shared)
{
    world.listener = listener;
    world.shared = shared && world.size > 1;
    together = world.shared;
    /* If a signal ended one rank at once, the first could not get back to remove its files. */
    listener->unfinished_outputs += world.shared;
    if (world.shared && pthread_create(&world.server, NULL, serve, NULL) != 0)
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    return shared || !world.rank;
}

void tp_mpi_end(GError **error)
{
    if (!world.shared)
        return;
    g_autoptr(GError) own = g_steal_pointer(error);
    for (int rank = 0; own && !world.failure && rank < world.size; rank++)
        if (rank != world.rank)
            send_bytes(&(request){ALARM}, sizeof(request), rank, REQUEST_TAG);
    synchronise((handshake){FOR_END}, own, error);
    world.ending = TRUE;
    pthread_join(world.server, NULL);
    world.listener->unfinished_outputs--;
}

int tp_mpi_rank(void)
{
    return world.rank;
}

int tp_mpi_size(void)
{
    return together == 1 ? world.size : 1;
}

void tp_mpi_pause(void)
{
    together--;
}

void tp_mpi_resume(void)
{
    together++;
}

gboolean tp_mpi_agree(uint64_t value, GError **error)
{
    return tp_mpi_size() == 1 || synchronise((handshake){FOR_AGREEMENT, value}, NULL, error);
}

gboolean tp_mpi_reduce(tp_mpi_reduction how, void *numbers, size_t count, size_t size,
                       GError **error)
{
    if (tp_mpi_size() == 1)
        return TRUE;
    if (!synchronise((handshake){FOR_COMBINING, count * size}, NULL, error))
        return FALSE;
    for (size_t done = 0; done < count; done += MOST_BYTES / size)
        MPI_Allreduce(MPI_IN_PLACE, (char *)numbers + done * size,
                      (int)MIN(count - done, MOST_BYTES / size),
                      size == sizeof(uint64_t) ? MPI_UINT64_T : MPI_UINT32_T,
                      how == TP_MPI_SUM ? MPI_SUM : MPI_MIN, MPI_COMM_WORLD);
    return TRUE;
}

gboolean tp_mpi_gather(void *items, size_t size, tp_range own, GError **error)
{
    if (tp_mpi_size() == 1)
        return TRUE;
    if (!synchronise((handshake){FOR_GATHER, size, own}, NULL, error))
        return FALSE;
    for (int rank = 0; size && rank < world.size; rank++) {
        const tp_range part = world.handshakes[rank].own;
        broadcast((char *)items + part.begin * size, (part.end - part.begin) * size, rank);
    }
    return TRUE;
}

gboolean tp_mpi_join(tp_buffer *bytes, GError **error)
{
    const size_t length = bytes->length;
    if (tp_mpi_size() == 1)
        return TRUE;
    if (!synchronise((handshake){FOR_JOIN, 0, {0, length}}, NULL, error))
        return FALSE;
    size_t before = 0, total = 0;
    for (int rank = 0; rank < world.size; total += world.handshakes[rank++].own.end)
        before = rank == world.rank ? total : before;
    if (!tp_buffer_reserve(bytes, total - length))
        return tp_fail_memory(error);
    memmove(bytes->data + before, bytes->data, length);
    bytes->length = total;
    return tp_mpi_gather(bytes->data, 1, (tp_range){before, before + length}, error);
}
