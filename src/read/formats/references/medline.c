/* MEDLINE text, which PubMed saves as its "PubMed" format and as .nbib. ERIC and others
 * write it too, without PMIDs. */
#include "read/record/retraction.h"
#include "read/syntax/tagged.h"

static void read_doi(tp_builder *builder, tp_role role, tp_span value)
{
    if (tp_ends(value, "[doi]"))
        tp_offer(builder, role, value);
}

/* PubMed ends every record but a book's with its source. */
static gboolean lacks_source(tp_span before, tp_span record)
{
    return tp_find(before, "\nSO  -") && !tp_find(record, "\nSO  -") && !tp_find(record, "\nBTI -");
}

static const tp_tag tags[] = {
    {"PMID", .role = {TP_SLOT_PMID, 0}},
    {"TI", .role = {TP_SLOT_TITLE, 0}},
    {"TT", .role = {TP_SLOT_TITLE, 1}},
    {"BTI", .role = {TP_SLOT_TITLE, 2}},
    {"AB", .role = {TP_SLOT_ABSTRACT, 0}},
    {"DP", .role = {TP_SLOT_YEAR, 0}},
    {"FAU", .role = {TP_SLOT_AUTHORS, 0}},
    {"CN", .role = {TP_SLOT_AUTHORS, 0}},
    {"AU", .role = {TP_SLOT_AUTHORS, 1}},
    {"JT", .role = {TP_SLOT_JOURNAL, 0}},
    {"TA", .role = {TP_SLOT_JOURNAL, 1}},
    {"VI", .role = {TP_SLOT_VOLUME, 0}},
    {"IP", .role = {TP_SLOT_ISSUE, 0}},
    {"PG", .role = {TP_SLOT_PAGES, 0}},
    {"PT", .role = {TP_SLOT_TYPE, 0}},
    {"RIN", .read = tp_read_retraction},
    {"OT", .role = {TP_SLOT_KEYWORDS, 0}},
    {"MH", .role = {TP_SLOT_MESH, 0}, .read = tp_read_descriptor},
    {"AID", .role = {TP_SLOT_DOI, 0}, .read = read_doi},
    {"LID", .role = {TP_SLOT_DOI, 1}, .read = read_doi},
    {.tag = ""},
};

static const tp_tagging tagging = {tp_split_medline, "PMID", NULL, tags, .lacks_end = lacks_source};
static const tp_tagging without_pmids = {tp_split_medline, "OWN", NULL, tags, NULL};

const tp_format tp_medline_format = TP_TAGGED_FORMAT(&tagging);
const tp_format tp_nbib_format = TP_TAGGED_FORMAT(&without_pmids);
