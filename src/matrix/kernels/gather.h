/* Copies chosen rows of a factor, transposed. */
#include "matrix/kernels/vector.h"

KERNEL void gather(const tp_dense *factor, const uint32_t *indices, size_t count, float *out)
{
    const size_t padded = tp_stride(count);
    for (size_t first = 0; first < padded; first += LANES) {
        for (size_t a = 0; a < factor->columns; a += LANES) {
            vector square[LANES];
            UNROLLED
            for (int i = 0; i < LANES; i++) {
                const size_t cell = MIN(first + i, count - 1);
                const float *row = tp_dense_row(factor, indices ? indices[cell] : cell);
                square[i] = where((mask){0} - (first + i < count), *vectors(row + a));
            }
            transpose(square);
            UNROLLED
            for (int i = 0; i < LANES; i++)
                *vectors(out + (a + i) * padded + first) = square[i];
        }
    }
}
