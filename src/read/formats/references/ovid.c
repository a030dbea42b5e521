/* Ovid's tagged text ("Reprint/Medlars", "EndNote", "Citavi"): MEDLINE's lines, with a number such
 * as "<1>" or "<1. >" before each record. */
#include "read/record/identifiers.h"
#include "read/syntax/tagged.h"

static gboolean split(tp_span line, tp_span *tag, tp_span *value)
{
    if (!tp_starts(line, "<"))
        return tp_split_medline(line, tag, value);
    *tag = tp_span_first(line, 1);
    tp_span number = tp_digits((tp_span){tag->end, line.end});
    *value = (tp_span){line.end, line.end};
    return !tp_span_empty(number) &&
           tp_is_one_of(tp_trim((tp_span){number.end, line.end}), ">|. >");
}

/* As in "J Name. 74(3):279-85, 2016 Jun." */
static void read_source(tp_builder *builder, tp_role role, tp_span value)
{
    const char *comma = tp_find_last(value, ",");
    tp_offer(builder, role, (tp_span){value.at, tp_until(value, '.')});
    if (comma)
        tp_offer(builder, (tp_role){TP_SLOT_YEAR, 2}, (tp_span){comma, value.end});
}

static void find_pmid(tp_builder *builder, tp_span record)
{
    tp_span database = tp_tagged_value(record, "\nDB  -");
    if (tp_span_empty(database) ? tp_find(record, "\nST  - ") != NULL : tp_is_from_pubmed(database))
        tp_fill(builder, TP_SLOT_PMID, tp_tagged_value(record, "\nUI  -"));
}

static const tp_tag tags[] = {
    {"UI", .role = {TP_SLOT_LOCAL_ID, 0}},
    {"AN", .role = {TP_SLOT_LOCAL_ID, 1}},
    {"PM", .role = {TP_SLOT_PMID, 0}},
    {"TI", .role = {TP_SLOT_TITLE, 0}},
    {"OT", .role = {TP_SLOT_TITLE, 1}},
    {"AB", .role = {TP_SLOT_ABSTRACT, 0}},
    {"FA", .role = {TP_SLOT_AUTHORS, 0}},
    {"AU", .role = {TP_SLOT_AUTHORS, 1}},
    {"YR", .role = {TP_SLOT_YEAR, 0}},
    {"DP", .role = {TP_SLOT_YEAR, 1}},
    {"JN", .role = {TP_SLOT_JOURNAL, 0}},
    {"SO", .role = {TP_SLOT_JOURNAL, 1}, .read = read_source},
    {"VO", .role = {TP_SLOT_VOLUME, 0}},
    {"IP", .role = {TP_SLOT_ISSUE, 0}},
    {"PG", .role = {TP_SLOT_PAGES, 0}},
    {"DO", .role = {TP_SLOT_DOI, 0}},
    {"PT", .role = {TP_SLOT_TYPE, 0}},
    {"MH", .role = {TP_SLOT_MESH, 0}, .read = tp_read_descriptor},
    {"KW", .role = {TP_SLOT_KEYWORDS, 0}},
    {.tag = ""},
};

static const tp_tagging tagging = {split, "<", NULL, tags, find_pmid};

const tp_format tp_ovid_format = TP_TAGGED_FORMAT(&tagging);
