/* topicle pubmed: downloads a search, or a list of PMIDs. */
#include "fetch/pubmed.h"
#include "api/commands/command.h"

#define EXAMPLE "topicle pubmed \"psoas abscess\" -o psoas.xml.gz"

static gboolean run(tp_call *call, GError **error)
{
    const tp_pubmed_options *options = tp_settings_values(call->settings, &tp_pubmed_option_group);
    g_autofree char *words = call->arguments ? g_strjoinv(" ", (char **)call->arguments) : NULL;
    const char *query = words && *g_strstrip(words) ? words : NULL;
    if (query && options->ids)
        return tp_fail(error, TP_ERROR_OPTION, "pubmed takes a QUERY or --ids, not both");
    if ((!query && !options->ids) || !options->output)
        return tp_fail(error, TP_ERROR_OPTION, "pubmed needs %s, as in: " EXAMPLE,
                       query || options->ids ? "-o FILE" : "a QUERY or --ids");
    if (query && !g_utf8_validate(query, -1, NULL))
        return tp_fail(error, TP_ERROR_OPTION, "the query is not UTF-8 text");
    guint32 written = 0;
    if (!tp_download_pubmed(call->context, options,
                            tp_settings_values(call->settings, &tp_eutils_option_group), query,
                            &written, error))
        return FALSE;
    tp_printf(call->out, "Saved %u record%s in %s\n", written, written == 1 ? "" : "s",
              options->output);
    return TRUE;
}

const tp_command tp_pubmed_command = {
    .info = {"pubmed", "QUERY -o FILE", "Download the records of a PubMed search", EXAMPLE},
    .groups = (const tp_option_group *const[]){&tp_pubmed_option_group, &tp_eutils_option_group,
                                               &tp_job_option_group, NULL},
    .run = run,
};
