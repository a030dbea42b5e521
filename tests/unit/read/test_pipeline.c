/* The driver that cuts, parses and delivers pieces on several threads. Every sample is invented. */
#include "unit.h"

#include "read/read.h"

enum {
    RECORDS = 30000, /* several pieces */
};

typedef struct {
    size_t fail_at; /* the batch that `accept` refuses, from 1; or 0 */
    size_t batches, records, misplaced;
    atomic_int prepared, released;
} collector;

static gboolean prepare(void *data, tp_batch *batch, int worker, void **prepared, GError **error)
{
    collector *self = *prepared = data;
    self->prepared++;
    return TRUE;
}

static void release(void *prepared)
{
    ((collector *)prepared)->released++;
}

/* It runs on any thread, where cmocka cannot assert, so it only counts. */
static gboolean collect(void *data, tp_batch *batch, void *prepared, GError **error)
{
    collector *self = data;
    self->misplaced += batch->piece != self->batches;
    if (++self->batches == self->fail_at)
        return tp_fail(error, TP_ERROR_SYSTEM, "the sink is full");
    const char *packed = batch->records.data;
    for (size_t i = 0; i < batch->count; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        self->records++;
        self->misplaced += g_ascii_strtoull(record.id, NULL, 10) != self->records ||
                           g_ascii_strtoull(record.text, NULL, 10) != self->records;
    }
    return TRUE;
}

/* Record N has no id, and its text starts with N. Lines from `broken_from` on are not JSON. */
static gboolean read_lines(int threads, int broken_from, collector *self, GError **error)
{
    g_auto(tp_buffer) file = {0};
    for (int line = 1; line <= RECORDS; line++)
        tp_printf(&file,
                  line < broken_from ? "{\"text\": \"%d mosses%100s\"}\n"
                                     : "{\"text\": x%d%100s}\n",
                  line, "grow");
    g_autoptr(tp_context) context = tp_context_new(threads, NULL);
    const tp_batch_sink sink = {prepare, collect, release, self};
    const gboolean done = tp_read_bytes(context, &(tp_read_options){0}, "moss.jsonl", file.data,
                                        file.length, &sink, error);
    assert_int_equal(self->released, self->prepared);
    assert_int_equal(self->misplaced, 0);
    return done;
}

static void records_come_numbered_and_in_order_at_any_thread_count(void **state)
{
    collector one = {0}, many = {0};
    assert_true(read_lines(1, G_MAXINT, &one, NULL));
    assert_true(read_lines(5, G_MAXINT, &many, NULL));
    assert_int_equal(one.records, RECORDS);
    assert_int_equal(many.records, RECORDS);
    assert_true(one.batches > 2);
    assert_int_equal(many.batches, one.batches);
}

static void the_first_fault_is_reported_with_its_line(void **state)
{
    g_autoptr(GError) error = NULL;
    assert_false(read_lines(5, 17001, &(collector){0}, &error));
    assert_true(g_str_has_prefix(error->message, "moss.jsonl:17001: "));
}

static void a_failing_sink_stops_the_read(void **state)
{
    g_autoptr(GError) error = NULL;
    collector self = {.fail_at = 2};
    assert_false(read_lines(5, G_MAXINT, &self, &error));
    assert_string_equal(error->message, "the sink is full");
    assert_int_equal(self.batches, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_come_numbered_and_in_order_at_any_thread_count),
        cmocka_unit_test(the_first_fault_is_reported_with_its_line),
        cmocka_unit_test(a_failing_sink_stops_the_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
