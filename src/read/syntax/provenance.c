#include "read/syntax/provenance.h"

/* Bytes. */
enum {
    LATEST_START = 1 << 10,
    LONGEST_INSTRUCTION = 1 << 20
};

typedef struct {
    const char *name;
    GString *note;
} description;

static void describe(GMarkupParseContext *parser, const char *element, const char **names,
                     const char **values, void *data, GError **error)
{
    description *d = data;
    const char *query = NULL, *date = NULL, *missing = NULL;
    for (size_t i = 0; names[i]; i++) {
        if (g_str_equal(names[i], "query"))
            query = values[i];
        else if (g_str_equal(names[i], "date"))
            date = values[i];
        else if (g_str_equal(names[i], "missing"))
            missing = values[i];
    }
    if (!date)
        return;
    if (query)
        g_string_printf(d->note, "%s holds the PubMed search \"%s\" of %s", d->name, query, date);
    else
        g_string_printf(d->note, "%s holds PubMed records fetched by PMID on %s", d->name, date);
    if (missing)
        g_string_append_printf(d->note, ", less %s that PubMed did not send", missing);
}

char *tp_describe_provenance(const char *name, tp_span head)
{
    const char *start = tp_find(tp_span_first(head, LATEST_START), TP_PROVENANCE_OPENING);
    if (!start)
        return NULL;
    tp_span rest = {start + strlen("<?"), head.end};
    const char *end = tp_find(tp_span_first(rest, LONGEST_INSTRUCTION), "?>");
    if (!end || tp_find_invalid((tp_span){start, end}))
        return NULL;
    /* Its content has the form of a tag. */
    g_autofree char *tag = g_strdup_printf("<%.*s/>", (int)(end - rest.at), rest.at);
    description d = {name, g_string_new(NULL)};
    static const GMarkupParser events = {.start_element = describe};
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&events, 0, &d, NULL);
    g_markup_parse_context_parse(parser, tag, -1, NULL);
    return g_string_free(d.note, d.note->len == 0);
}
