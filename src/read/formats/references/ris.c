/* RIS, from reference managers and most literature databases. */
#include "read/record/identifiers.h"
#include "read/syntax/tagged.h"

static gboolean split(tp_span line, tp_span *tag, tp_span *value)
{
    gboolean indented = FALSE;
    for (; line.at < line.end && (unsigned char)*line.at <= ' '; line.at++)
        indented = TRUE;
    if (tp_span_length(line) < 2 || !g_ascii_isupper(line.at[0]) ||
        !(g_ascii_isupper(line.at[1]) || g_ascii_isdigit(line.at[1])))
        return FALSE;
    *tag = tp_span_first(line, 2);
    *value = (tp_span){tag->end, line.end};
    if (indented)
        return tp_skip(value, "  -");
    /* One space, which some exporters write, could also be a wrapped line's "AD - ...". */
    return tp_skip(value, "  -") || tp_is(line, "ER") ||
           (tp_is_one_of(*tag, "TY|ER|TI|T1|AB|N2|AU|PY|DO|KW") && tp_skip(value, " -"));
}

/* Some exporters put the DOI here, or a subject class with its code in brackets. */
static void read_type(tp_builder *builder, tp_role role, tp_span value)
{
    if (!tp_has(value, '[') && !tp_has(value, '/'))
        tp_offer(builder, role, value);
    tp_read_leading_doi(builder, (tp_role){TP_SLOT_DOI, 1}, value);
}

/* Takes a PMID only where the value says that it is one. */
static void read_marked_pmid(tp_builder *builder, tp_role role, tp_span value)
{
    if (!tp_span_empty(value) && !g_ascii_isdigit(*value.at) && !tp_offer(builder, role, value))
        for (tp_span link; tp_next_part(&value, ' ', &link);)
            if (tp_starts(link, "http"))
                tp_offer(builder, role, link);
}

static void read_links(tp_builder *builder, tp_role role, tp_span value)
{
    read_marked_pmid(builder, role, value);
    tp_read_leading_doi(builder, (tp_role){TP_SLOT_DOI, 2}, value);
}

/* Each database has its own tag for the PMID, which others use for other numbers. */
static void find_pmid(tp_builder *builder, tp_span record)
{
    tp_span database = tp_tagged_value(record, "\nDB  -");
    if (tp_is_one_of(database, "Scopus"))
        tp_fill(builder, TP_SLOT_PMID, tp_tagged_value(record, "\nC2  -"));
    if (tp_is_one_of(database, "Embase|Medline"))
        tp_fill(builder, TP_SLOT_PMID, tp_tagged_value(record, "\nC5  -"));
    if (tp_is_from_pubmed(database) || tp_is_from_pubmed(tp_tagged_value(record, "\nDP  -")))
        tp_fill(builder, TP_SLOT_PMID, tp_tagged_value(record, "\nAN  -"));
}

static void finish(tp_builder *builder, tp_span record)
{
    find_pmid(builder, record);
    /* Web of Science gives an early-access paper no other date. */
    if (!tp_filled(builder, TP_SLOT_YEAR) && tp_starts(tp_tagged_value(record, "\nAN  -"), "WOS:"))
        tp_fill(builder, TP_SLOT_YEAR, tp_tagged_value(record, "\nC6  -"));
}

static const tp_tag tags[] = {
    {"AU", .role = {TP_SLOT_AUTHORS, 0}, .by_line = TRUE},
    {"A1", .role = {TP_SLOT_AUTHORS, 0}, .by_line = TRUE},
    {"KW", .role = {TP_SLOT_KEYWORDS, 0}, .by_line = TRUE},
    {"TI", .role = {TP_SLOT_TITLE, 0}},
    {"T1", .role = {TP_SLOT_TITLE, 1}},
    {"CT", .role = {TP_SLOT_TITLE, 2}},
    {"BT", .role = {TP_SLOT_TITLE, 3}},
    {"AB", .role = {TP_SLOT_ABSTRACT, 0}},
    {"N2", .role = {TP_SLOT_ABSTRACT, 1}},
    {"PY", .role = {TP_SLOT_YEAR, 0}},
    {"Y1", .role = {TP_SLOT_YEAR, 1}},
    {"DA", .role = {TP_SLOT_YEAR, 2}},
    {"JF", .role = {TP_SLOT_JOURNAL, 0}},
    {"T2", .role = {TP_SLOT_JOURNAL, 1}},
    {"JO", .role = {TP_SLOT_JOURNAL, 2}},
    {"JA", .role = {TP_SLOT_JOURNAL, 3}},
    {"J2", .role = {TP_SLOT_JOURNAL, 4}},
    {"VL", .role = {TP_SLOT_VOLUME, 0}},
    {"IS", .role = {TP_SLOT_ISSUE, 0}},
    {"SP", .role = {TP_SLOT_PAGES, 0}},
    {"EP", .role = {TP_SLOT_LAST_PAGE, 0}},
    {"DO", .role = {TP_SLOT_DOI, 0}},
    {"AN", .role = {TP_SLOT_LOCAL_ID, 0}},
    {"ID", .role = {TP_SLOT_LOCAL_ID, 1}},
    {"PM", .role = {TP_SLOT_PMID, 0}},
    {"C3", .role = {TP_SLOT_PMID, 1}, .read = read_marked_pmid},
    {"UR", .role = {TP_SLOT_PMID, 1}, .read = read_links},
    {"M3", .role = {TP_SLOT_TYPE, 0}, .read = read_type},
    {"DI", .role = {TP_SLOT_DOI, 1}, .read = tp_read_leading_doi},
    {"L3", .role = {TP_SLOT_DOI, 1}, .read = tp_read_leading_doi},
    {"L1", .role = {TP_SLOT_DOI, 2}, .read = tp_read_leading_doi},
    {"L2", .role = {TP_SLOT_DOI, 2}, .read = tp_read_leading_doi},
    {"LK", .role = {TP_SLOT_DOI, 2}, .read = tp_read_leading_doi},
    {"M1", .role = {TP_SLOT_DOI, 3}, .read = tp_read_leading_doi},
    {"M2", .role = {TP_SLOT_DOI, 3}, .read = tp_read_leading_doi},
    {"N1", .role = {TP_SLOT_DOI, 3}, .read = tp_read_leading_doi},
    {"TT", .role = {TP_SLOT_TITLE, 4}},
    {"OP", .role = {TP_SLOT_TITLE, 5}},
    {.tag = ""},
};

static const tp_tagging tagging = {split, "TY", "ER", tags, finish, .loose = TRUE};

const tp_format tp_ris_format = TP_TAGGED_FORMAT(&tagging);
