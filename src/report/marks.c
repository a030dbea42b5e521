#include "report/marks.h"

#include "read/record/retraction.h"

void tp_put_record_marks(tp_buffer *out, uint8_t marks, const tp_record *record)
{
    if (tp_is_retracted(record))
        tp_put(out, marks ? "retracted; " : "retracted");
    tp_put_marks(out, marks);
}
