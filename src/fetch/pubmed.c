#include "fetch/pubmed.h"

#include <errno.h>
#include <sys/stat.h>

#include "fetch/pmids.h"
#include "fetch/records.h"

enum {
    MOST_NAMED = 20
};

static const tp_option options_table[] = {
    {"output", TP_STRING, offsetof(tp_pubmed_options, output), "FILE",
     .help = "Save the records in FILE, as PubMed XML; compressed if its name ends in .gz",
     .letters = "o", .common = TRUE},
    {"ids", TP_STRING, offsetof(tp_pubmed_options, ids), "FILE",
     .help = "Instead of searching, download the PMIDs in FILE: a list, or a table with a column "
             "named PMID",
     .common = TRUE},
    {"allow-missing", TP_FLAG, offsetof(tp_pubmed_options, allow_missing),
     .help = "Save a download even if PubMed fails to send some of its records"},
    TP_FORCE_OPTION(offsetof(tp_pubmed_options, force)),
    {0},
};

const tp_option_group tp_pubmed_option_group = {"Download", sizeof(tp_pubmed_options),
                                                options_table};

typedef struct {
    tp_context *context;
    const tp_pubmed_options *options;
    const char *query;
    tp_eutils *eutils;
    tp_spool *spool;
    tp_destination destination;
    tp_names pmids;
    tp_search_result search; /* a list has only the date */
    tp_shortfall missing;
    guint32 received;
} download;

/* Finds out now what would otherwise fail after the download. */
static gboolean check_output(download *d, GError **error)
{
    const char *path = d->options->output;
    struct stat file;
    gboolean exists = stat(path, &file) == 0;
    if (!*path || g_str_equal(path, "-") || g_str_has_suffix(path, "/") ||
        (exists && !S_ISREG(file.st_mode)))
        return tp_fail(error, TP_ERROR_OPTION,
                       "-o takes the name of a file, such as search.xml.gz, not \"%s\"", path);
    tp_destination_set_file(&d->destination, path, d->options->force);
    if (d->options->ids)
        tp_destination_add_input(&d->destination, d->options->ids);
    if (tp_destination_reads(&d->destination, path))
        return tp_fail(error, TP_ERROR_OPTION, "-o would overwrite the list of PMIDs, %s", path);
    return tp_destination_check(&d->destination, error);
}

static tp_spool *open_spool(const download *d, const char *source, GError **error)
{
    const char *folder = d->destination.folder;
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        tp_set_error(error, TP_ERROR_SYSTEM, "%s: %s", folder, g_strerror(errno));
        return NULL;
    }
    g_autofree char *path = g_strconcat(d->options->output, TP_SPOOL_SUFFIX, NULL);
    return tp_spool_open(d->context, path, source, error);
}

static void name_missing(const download *d)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint32 i = 0; i < MIN(d->missing.pmids.count, MOST_NAMED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", tp_name(&d->missing.pmids, i));
    if (d->missing.pmids.count > MOST_NAMED)
        g_string_append_printf(list, " and %u more", d->missing.pmids.count - MOST_NAMED);
    tp_note(d->context, "PubMed sent no record for PMID %s", list->str);
}

/* A list may name PMIDs that do not exist, but a search must come whole. */
static gboolean check_count(const download *d, guint32 expected, GError **error)
{
    const GError *failure = d->missing.failure;
    if (d->missing.pmids.count)
        name_missing(d);
    if (failure && (!d->received || !d->options->allow_missing))
        return tp_fail(error, failure->code, "%s%s", failure->message,
                       d->received ? "; try again, or add --allow-missing to save the rest" : "");
    if (d->query && d->received < expected) /* PubMed may have withdrawn some since the search */
        tp_forget_search(d->spool);
    if (!d->received)
        return tp_fail(error, TP_ERROR_INPUT, "PubMed sent none of the records");
    if (d->received >= expected || !d->query)
        return TRUE;
    if (!d->options->allow_missing)
        return tp_fail(error, TP_ERROR_SYSTEM,
                       "PubMed counted %u records but sent %u; try again, or add --allow-missing "
                       "to save those",
                       expected, d->received);
    tp_note(d->context, "PubMed counted %u records but sent %u", expected, d->received);
    return TRUE;
}

static gboolean transfer(download *d, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *today = g_date_time_format(now, "%F");
    g_strlcpy(d->search.date, today, sizeof d->search.date);
    if (d->query &&
        !tp_search_pmids(d->context, d->eutils, d->spool, d->query, &d->pmids, &d->search, error))
        return FALSE;
    if (!tp_fetch_records(d->context, d->eutils, &d->pmids, d->spool, &d->missing, error))
        return FALSE;
    guint32 expected = MAX(d->search.count, d->pmids.count);
    d->received = d->pmids.count - d->missing.pmids.count;
    tp_provenance provenance = {d->query, d->search.date, expected - d->received};
    return check_count(d, expected, error) &&
           tp_write_records(d->context, &d->destination, &provenance, &d->pmids, d->spool, error);
}

static gboolean run(download *d, const tp_eutils_options *connection, GError **error)
{
    if (!check_output(d, error) ||
        (!d->query && !tp_read_pmids(d->context, d->options->ids, &d->pmids, error)))
        return FALSE;
    g_autoptr(tp_eutils) eutils = d->eutils = tp_eutils_new(d->context, connection, error);
    if (!eutils)
        return FALSE;
    g_autoptr(tp_spool) spool = d->spool = open_spool(d, connection->base_url, error);
    if (!spool)
        return FALSE;
    if (transfer(d, error)) {
        tp_spool_discard(spool);
        return TRUE;
    }
    if (!tp_spool_is_empty(spool))
        tp_note(d->context,
                "what has arrived is kept in %s" TP_SPOOL_SUFFIX "; run the same command to resume",
                d->options->output);
    return FALSE;
}

gboolean tp_download_pubmed(tp_context *context, const tp_pubmed_options *options,
                            const tp_eutils_options *connection, const char *query,
                            guint32 *written, GError **error)
{
    download d = {.context = context, .options = options, .query = query};
    gboolean ok = run(&d, connection, error);
    *written = d.received;
    tp_names_clear(&d.pmids);
    tp_names_clear(&d.missing.pmids);
    g_clear_error(&d.missing.failure);
    tp_destination_clear(&d.destination);
    return ok;
}
