#include "report/html/blocks.h"

#include <errno.h>
#include <isa-l/igzip_lib.h>

#include "report/html/entries.h"
#include "report/html/quota.h"
#include "report/html/records.h"

enum {
    /* The first rows of a list may each lie in another block, so blocks must be quick to inflate.
     * Smaller ones would compress worse. */
    RECORD_BLOCK_BYTES = 64 << 10,
    LEAST_GROUP_BYTES = 1 << 20,
    MOST_GROUPS = 256,
    TRIAL_GROUPS = 6,
    MOST_ATTEMPTS = 4,
    USUAL_ENTRY_BYTES = 40,
};

static const double tolerance = 1.04;

/* A run of the corpus's blocks, which one task writes. A folder of small files has a block each. */
typedef struct {
    size_t first, end;
    tp_buffer out;
} group;

typedef struct {
    const tp_page_data *data;
    const tp_page_quota *quota;
    group *groups;
    size_t step; /* from one group that is written to the next */
} writing;

typedef struct {
    const writing *all;
    tp_buffer out, entries, records, scratch;
    uint32_t first_record;
} group_writer;

/* Appends the bytes, deflated and in base64, and empties their buffer. */
static void put_deflated(tp_buffer *out, tp_buffer *bytes, tp_buffer *scratch)
{
    const size_t most = bytes->length + bytes->length / 64 + ISAL_DEF_MAX_HDR_SIZE;
    uint8_t *memory = (uint8_t *)tp_buffer_reserve(scratch, ISAL_DEF_LVL2_DEFAULT + most);
    char *text = tp_buffer_reserve(out, (most / 3 + 2) * 4);
    g_autofree struct isal_zstream *stream = g_new0(struct isal_zstream, 1);
    isal_deflate_stateless_init(stream);
    stream->level = 2;
    stream->level_buf = memory;
    stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = (uint8_t *)bytes->data;
    stream->avail_in = bytes->length;
    stream->next_out = memory ? memory + ISAL_DEF_LVL2_DEFAULT : NULL;
    stream->avail_out = most;
    if (!memory || !text || bytes->failure || isal_deflate_stateless(stream) != COMP_OK) {
        out->failure = out->failure ? out->failure : ENOMEM;
        return;
    }
    int state = 0, saved = 0;
    out->length += g_base64_encode_step(memory + ISAL_DEF_LVL2_DEFAULT, stream->total_out, FALSE,
                                        text, &state, &saved);
    out->length += g_base64_encode_close(FALSE, out->data + out->length, &state, &saved);
    bytes->length = 0;
}

static void put_block(group_writer *self, const char *kind, tp_buffer *bytes)
{
    if (!bytes->length && !bytes->failure)
        return;
    tp_printf(&self->out, "<script type=\"text/plain\" data-block=\"%s\" data-first=\"%u\">", kind,
              self->first_record);
    put_deflated(&self->out, bytes, &self->scratch);
    tp_put(&self->out, "</script>\n");
}

static void add_document(void *data, const tp_page_document *document)
{
    group_writer *self = data;
    const tp_page_data *page = self->all->data;
    const tp_page_holding holding = tp_page_holds(self->all->quota, document->number);
    if (holding == TP_HOLDS_NOTHING)
        return;
    if (!self->records.length)
        self->first_record = document->number;
    tp_put_page_entry(&self->entries, page, document, holding == TP_HOLDS_TEXT);
    tp_put_page_record(&self->records, page, document->number, &document->record,
                       holding == TP_HOLDS_TEXT ? TP_PAGE_WITH_TEXT : 0);
    if (self->records.length >= RECORD_BLOCK_BYTES)
        put_block(self, "records", &self->records);
}

static gboolean write_group(void *data, size_t index, int worker, GError **error)
{
    const writing *all = data;
    group *own = &all->groups[index * all->step];
    group_writer self = {all};
    const gboolean done =
        tp_each_page_document(all->data->model, own->first, own->end, add_document, &self, error);
    put_block(&self, "records", &self.records);
    put_block(&self, "entries", &self.entries);
    tp_buffer_clear(&self.entries);
    tp_buffer_clear(&self.records);
    tp_buffer_clear(&self.scratch);
    tp_buffer_clear(&own->out);
    own->out = self.out;
    return done && tp_buffer_finish(&own->out, error);
}

/* Fills `groups`, which has room for MOST_GROUPS + 1, and returns their number. */
static size_t form_groups(const tp_corpus *corpus, uint64_t total, group *groups)
{
    const uint64_t least = MAX(LEAST_GROUP_BYTES, total / MOST_GROUPS + 1);
    size_t count = 0;
    for (size_t end = 0; end < corpus->block_count; count++) {
        groups[count].first = end;
        for (uint64_t bytes = 0; bytes < least && end < corpus->block_count; end++)
            bytes += corpus->blocks[end].records.length;
        groups[count].end = end;
    }
    return count;
}

/* Writes a few groups without their text and then with it, to learn what each costs. */
static gboolean measure(tp_context *context, writing self, size_t count, tp_page_costs *costs,
                        GError **error)
{
    const tp_corpus *corpus = self.data->model->data.corpus;
    const size_t tried = MIN(count, TRIAL_GROUPS);
    double bytes[2] = {0}, documents = 0, tokens = 0;
    self.step = count / MAX(tried, 1);
    for (int has_text = 0; has_text < 2; has_text++) {
        self.quota =
            &(tp_page_quota){.documents = TP_PRIORITIES, .texts = has_text ? TP_PRIORITIES : 0};
        if (!tp_parallel(context, tried, write_group, &self, error))
            return FALSE;
        for (size_t i = 0; i < tried; i++)
            bytes[has_text] += (double)self.groups[i * self.step].out.length;
    }
    for (size_t i = 0; i < tried; i++) {
        const group *own = &self.groups[i * self.step];
        const tp_block *last = &corpus->blocks[own->end - 1];
        for (size_t d = corpus->blocks[own->first].first; d < last->first + last->count; d++) {
            documents++;
            tokens += corpus->documents[d].tokens;
        }
    }
    *costs = (tp_page_costs){bytes[0] / MAX(documents, 1), (bytes[1] - bytes[0]) / MAX(tokens, 1)};
    return TRUE;
}

/* The costs are estimates, so a corpus of unlike parts may need another try. */
static gboolean write_within(tp_context *context, writing self, size_t count, size_t room,
                             GError **error)
{
    tp_page_costs costs;
    if (!measure(context, self, count, &costs, error))
        return FALSE;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        g_auto(tp_page_quota) quota = {0};
        self.quota = &quota;
        if (!tp_fit_page_quota(self.data->model, costs, room, &quota, error) ||
            !tp_parallel(context, count, write_group, &self, error))
            return FALSE;
        double part = 0; /* of the room */
        for (size_t i = 0; i < count; i++)
            part += (double)self.groups[i].out.length / (double)room;
        if (part <= tolerance)
            break;
        costs = (tp_page_costs){costs.document * part, costs.token * part};
    }
    return TRUE;
}

gboolean tp_write_page_blocks(tp_context *context, const tp_page_data *data, size_t room,
                              tp_buffer *out, GError **error)
{
    const tp_corpus *corpus = data->model->data.corpus;
    uint64_t total = 0;
    for (size_t i = 0; i < corpus->block_count; i++)
        total += corpus->blocks[i].records.length;
    g_autofree group *groups = g_new0(group, MOST_GROUPS + 1);
    const size_t count = form_groups(corpus, total, groups);
    writing self = {data, &(tp_page_quota){.documents = TP_PRIORITIES, .texts = TP_PRIORITIES},
                    groups, 1};
    /* Compression makes up for base64, so a corpus that is no larger than the room fits in it. */
    const gboolean done = total + USUAL_ENTRY_BYTES * data->model->data.counts->rows <= room
                              ? tp_parallel(context, count, write_group, &self, error)
                              : write_within(context, self, count, room, error);
    for (size_t i = 0; i < count; i++) {
        if (done)
            tp_put_bytes(out, groups[i].out.data, groups[i].out.length);
        tp_buffer_clear(&groups[i].out);
    }
    return done;
}
