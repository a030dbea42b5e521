#include "base/mpi/collective.h"

#include "base/mpi/mpi.h"

gboolean tp_is_distributed(void)
{
    return tp_mpi_size() > 1;
}

gboolean tp_is_leader(void)
{
    return tp_mpi_rank() == 0;
}

gboolean tp_all_sum(void *numbers, size_t count, size_t size, GError **error)
{
    return tp_mpi_reduce(TP_MPI_SUM, numbers, count, size, error);
}

gboolean tp_all_least(void *numbers, size_t count, size_t size, GError **error)
{
    return tp_mpi_reduce(TP_MPI_LEAST, numbers, count, size, error);
}

gboolean tp_all_complete(void *data, size_t bytes, GError **error)
{
    return tp_all_sum(data, bytes / sizeof(uint32_t), sizeof(uint32_t), error);
}

gboolean tp_all_join(tp_buffer *bytes, GError **error)
{
    return tp_buffer_finish(bytes, error) && tp_mpi_join(bytes, error);
}

gboolean tp_all_wait(GError **error)
{
    return tp_mpi_agree(0, error);
}

gboolean tp_all_in_turn(gboolean (*step)(void *data, gboolean is_own, GError **error), void *data,
                        GError **error)
{
    for (int rank = 0; rank < tp_mpi_size(); rank++)
        if (!step(data, !tp_is_distributed() || rank == tp_mpi_rank(), error))
            return FALSE;
    return TRUE;
}

gboolean tp_leader_section_begin(void)
{
    tp_mpi_pause();
    return tp_is_leader();
}

gboolean tp_leader_section_end(gboolean done, GError **error)
{
    tp_mpi_resume();
    return done && tp_all_wait(error);
}
