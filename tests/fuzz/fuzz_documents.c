/* Every format of documents. The input's first line is the file's name, which may also switch
 * options on. With "parts" in it, the rest is zipped first, since a mutated zip file fails its
 * checksums: form feeds set the members apart, and each starts with a line that names it. */
#include <archive.h>
#include <archive_entry.h>

#include "base/span.h"
#include "fuzz.h"
#include "read/read.h"

static la_ssize_t keep_bytes(struct archive *archive, void *out, const void *bytes, size_t length)
{
    tp_put_bytes(out, bytes, length);
    return (la_ssize_t)length;
}

static void zip_parts(tp_buffer *out, tp_span parts)
{
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_zip_set_compression_store(zip);
    archive_write_set_bytes_per_block(zip, 0);
    archive_write_open(zip, out, NULL, keep_bytes, NULL);
    for (tp_span part, name; tp_next_part(&parts, '\f', &part) && tp_next_line(&part, &name);) {
        g_autofree char *path = g_strndup(name.at, tp_span_length(name));
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, *path ? path : "unnamed");
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)tp_span_length(part));
        if (archive_write_header(zip, entry) == ARCHIVE_OK)
            archive_write_data(zip, part.at, tp_span_length(part));
        archive_entry_free(entry);
    }
    archive_write_free(zip);
}

/* Later stages rely on whole records of valid UTF-8. */
static gboolean check_batch(void *data, tp_batch *batch, void *prepared, GError **error)
{
    const char *packed = batch->records.data;
    for (size_t i = 0; i < batch->count; i++) {
        tp_record record;
        const char *end = tp_record_unpack(packed, &record);
        g_assert(*record.id);
        for (; packed < end; packed += strlen(packed) + 1)
            g_assert(g_utf8_validate(packed, -1, NULL));
    }
    g_assert(packed == batch->records.data + batch->records.length);
    return TRUE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tp_span bytes = {(const char *)data, (const char *)data + size}, line;
    if (!tp_next_line(&bytes, &line) || tp_find(bytes, "%PDF-")) /* that is pdftotext's to read */
        return 0;
    g_autofree char *name = g_strndup(line.at, tp_span_length(line));
    g_auto(tp_buffer) zipped = {0};
    if (strstr(name, "parts")) {
        zip_parts(&zipped, bytes);
        bytes = tp_span_in(&zipped);
    }
    tp_read_options options = {
        .text_fields = strstr(name, "fields") ? (char *[]){"Title", NULL} : NULL,
        .id_field = strstr(name, "fields") ? "doi" : NULL,
        .encoding = strstr(name, "encoded") ? "shift_jis" : NULL,
        .lines = strstr(name, "lines") != NULL,
    };
    g_autoptr(tp_context) context = tp_context_new(1, NULL);
    g_autoptr(GError) error = NULL;
    gboolean ok = tp_read_bytes(context, &options, name, bytes.at, tp_span_length(bytes),
                                &(tp_batch_sink){.accept = check_batch}, &error);
    g_assert(ok == !error);
    return 0;
}
