#include "topics/describe/names.h"

#include "base/memory.h"

gboolean tp_take_census(const tp_naming *naming, const uint32_t *rows, size_t count,
                        tp_census *census, GError **error)
{
    const tp_sparse *counts = naming->sample->counts;
    *census = (tp_census){rows, count, tp_new0(uint32_t, counts->columns, error)};
    if (!census->terms)
        return FALSE;
    tp_add_frequencies(counts, rows, count, census->terms);
    return TRUE;
}

void tp_census_clear(tp_census *census)
{
    g_free(census->terms);
    g_free(census->headings);
}

char **tp_propose_names(const tp_naming *naming, const tp_census *group, const tp_census *whole)
{
    tp_keyword keywords[8];
    const tp_background background = tp_background_of(naming, whole);
    const size_t count = tp_choose_keywords(&background, group->terms, group->count,
                                            G_N_ELEMENTS(keywords), keywords);
    char **names = g_new0(char *, count + 1);
    for (size_t extra = 0; extra < count; extra++)
        names[extra] = tp_name_from_keywords(background.lexicon, keywords, count, extra);
    return names;
}

char *tp_take_name(GHashTable *taken, char **proposals, const char *kind, const char *label)
{
    while (proposals && *proposals && g_hash_table_contains(taken, *proposals))
        proposals++;
    char *name = proposals && *proposals ? g_strdup(*proposals)
                                         : g_strdup_printf("%s %s", kind, label);
    g_hash_table_add(taken, name);
    return name;
}
