#include "text/corpus/headings.h"

#include "base/embedded.h"
#include "text/corpus/fields.h"

void tp_check_tags(tp_names *tags)
{
    /* Headings contain commas, so only line ends separate this list's entries. */
    g_auto(GStrv) lines = g_strsplit(tp_embedded("stopwords/mesh-check-tags.txt"), "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line != '#')
            tp_names_add_text(tags, *line);
}

void tp_each_heading(const tp_record *record, const tp_names *skipped, tp_heading_visitor visit,
                     void *data)
{
    static const char *const fields[] = {TP_FIELD_MESH, TP_FIELD_KEYWORDS};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *list = tp_record_field(record, fields[i]);
        const char *heading = NULL;
        for (size_t length = 0; list && tp_next_value(&list, &heading, &length);)
            if (tp_names_find(skipped, heading, length) == TP_NONE)
                visit(data, heading, length);
    }
}
