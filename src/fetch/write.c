/* The downloaded file. */
#include <errno.h>
#include <isa-l/igzip_lib.h>

#include "base/output/output.h"
#include "fetch/records.h"

typedef struct {
    tp_buffer *file;
    struct isal_zstream stream;
    uint8_t scratch[ISAL_DEF_LVL3_DEFAULT];
} compressor;

static int compress(void *user, const char *bytes, size_t length)
{
    compressor *gzip = user;
    struct isal_zstream *stream = &gzip->stream;
    stream->next_in = (uint8_t *)bytes;
    stream->avail_in = (uint32_t)length;
    do {
        uint8_t packed[1 << 15];
        stream->next_out = packed;
        stream->avail_out = sizeof packed;
        if (isal_deflate(stream) != COMP_OK)
            return EIO;
        tp_put_bytes(gzip->file, packed, sizeof packed - stream->avail_out);
    } while (stream->avail_in ||
             (stream->end_of_stream && stream->internal_state.state != ZSTATE_END));
    return 0;
}

/* As an attribute's value, which can neither end the instruction nor span lines. */
static void put_escaped(tp_buffer *out, const char *text)
{
    for (const char *next; *text; text = next) {
        next = g_utf8_next_char(text);
        gunichar c = g_utf8_get_char(text);
        if (c == '"' || c == '&' || c == '<' || c == '>')
            tp_put(out, c == '"' ? "&quot;" : c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;");
        else if (g_unichar_iscntrl(c))
            tp_printf(out, "&#%u;", c);
        else if (c != 0xFFFE && c != 0xFFFF) /* not allowed in XML */
            tp_put_bytes(out, text, (size_t)(next - text));
    }
}

static void put_provenance(tp_buffer *out, const tp_provenance *provenance)
{
    tp_put(out, "<?topicle");
    if (provenance->query) {
        tp_put(out, " query=\"");
        put_escaped(out, provenance->query);
        tp_put_char(out, '"');
    }
    tp_printf(out, " date=\"%s\"", provenance->date);
    if (provenance->missing)
        tp_printf(out, " missing=\"%u\"", provenance->missing);
    tp_put(out, "?>\n");
}

static void put_line(tp_buffer *out, const char *text)
{
    if (text) {
        tp_put(out, text);
        tp_put_char(out, '\n');
    }
}

static gboolean put_document(tp_context *context, tp_buffer *out, const tp_provenance *provenance,
                             const tp_names *pmids, tp_spool *spool, GError **error)
{
    put_line(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    put_line(out, tp_spool_get(spool, TP_DOCTYPE_KEY));
    put_provenance(out, provenance);
    put_line(out, "<PubmedArticleSet>");
    for (guint32 i = 0; i < pmids->count; i++) {
        if (!tp_keep_going(context, error))
            return FALSE;
        tp_progress(context, "Writing", (double)i / pmids->count);
        put_line(out, tp_spool_get(spool, tp_name(pmids, i)));
    }
    put_line(out, "</PubmedArticleSet>");
    return tp_spool_save(spool, error);
}

static compressor *new_compressor(tp_buffer *file)
{
    compressor *gzip = g_new(compressor, 1);
    gzip->file = file;
    isal_deflate_init(&gzip->stream);
    gzip->stream.gzip_flag = IGZIP_GZIP;
    gzip->stream.level = 3;
    gzip->stream.level_buf = gzip->scratch;
    gzip->stream.level_buf_size = sizeof gzip->scratch;
    return gzip;
}

static gboolean finish_compressing(compressor *gzip, tp_buffer *text, GError **error)
{
    if (!tp_buffer_finish(text, error))
        return FALSE;
    gzip->stream.end_of_stream = 1;
    return compress(gzip, "", 0) == 0 || tp_fail(error, TP_ERROR_SYSTEM, "cannot compress");
}

gboolean tp_write_records(tp_context *context, const tp_destination *destination,
                          const tp_provenance *provenance, const tp_names *pmids, tp_spool *spool,
                          GError **error)
{
    const char *name = destination->name;
    g_autoptr(tp_output) output = tp_output_begin(context, destination, error);
    if (!output)
        return FALSE;
    tp_buffer *file = tp_output_file(output, name);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree compressor *gzip = g_str_has_suffix(lower, ".gz") ? new_compressor(file) : NULL;
    g_auto(tp_buffer) text = {.drain = compress, .user = gzip};
    return put_document(context, gzip ? &text : file, provenance, pmids, spool, error) &&
           (!gzip || finish_compressing(gzip, &text, error)) && tp_output_commit(output, error);
}
