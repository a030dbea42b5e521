#include "read/record/identifiers.h"

tp_span tp_doi_of(tp_span text)
{
    for (const char *at = text.at; (at = tp_find((tp_span){at, text.end}, "10.")); at++) {
        tp_span registrant = tp_digits((tp_span){at + 3, text.end});
        if (tp_span_length(registrant) < 4)
            continue;
        tp_span doi = {at, registrant.end};
        while (doi.end < text.end && !g_ascii_isspace(*doi.end))
            doi.end++;
        while (strchr(".,;", doi.end[-1]) && doi.end > registrant.end)
            doi.end--;
        if (tp_until(doi, '/') + 1 < doi.end)
            return doi;
        at = doi.end - 1;
    }
    return (tp_span){text.at, text.at};
}

tp_span tp_leading_doi(tp_span text)
{
    static const char *const openings[] = {"https://", "http://", "dx.", "www.",
                                           "doi.org/", "doi",     ":"};
    text = tp_trim(text);
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++)
        tp_skip(&text, openings[i]);
    text = tp_trim(text);
    return tp_doi_of((tp_span){text.at, tp_starts(text, "10.") ? tp_until(text, ' ') : text.at});
}

tp_span tp_pmid_of(tp_span text)
{
    tp_span number = tp_trim(text);
    const char *site = tp_find(number, "ncbi.nlm.nih.gov/");
    if (site)
        number.at = site + strlen("ncbi.nlm.nih.gov/");
    if (tp_skip(&number, "pmid") || tp_skip(&number, "pubmed") || tp_skip(&number, "medline"))
        while (number.at < number.end && strchr(":/ ", *number.at))
            number.at++;
    tp_span digits = tp_digits(number), rest = {digits.end, number.end};
    /* Tables that have passed through a data frame write 123.0, and 0 for none. */
    if (!tp_is_one_of(rest, "|/|.0") || tp_span_length(digits) > 9 || !tp_span_number(digits))
        digits.end = digits.at;
    return digits;
}

gboolean tp_is_from_pubmed(tp_span database)
{
    return tp_is_one_of(database, "NLM|PubMed|MEDLINE|NCBI PubMed") ||
           tp_starts_like(database, "Ovid MEDLINE");
}
