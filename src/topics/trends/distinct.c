#include "topics/trends/distinct.h"

static gboolean learn_spelling(tp_distinct *distinct, uint32_t spelling)
{
    const char *text = tp_name(&distinct->spellings, spelling);
    g_autofree char *folded =
        g_str_is_ascii(text) ? g_ascii_strdown(text, -1) : g_utf8_casefold(text, -1);
    const uint32_t number = tp_names_add_text(&distinct->keys, folded);
    if (number == tp_count(&distinct->values, tp_value))
        tp_push(&distinct->values, tp_value, spelling, 0, TP_NONE);
    if (number >= tp_count(&distinct->values, tp_value))
        return FALSE;
    if (strcmp(text, tp_distinct_label(distinct, number)) < 0)
        tp_items(&distinct->values, tp_value)[number].spelling = spelling;
    tp_push(&distinct->value_of_spelling, uint32_t, number);
    return !distinct->value_of_spelling.failure;
}

uint32_t tp_distinct_add(tp_distinct *distinct, const char *text, size_t length)
{
    const uint32_t spelling = tp_names_add(&distinct->spellings, text, length);
    const size_t known = tp_count(&distinct->value_of_spelling, uint32_t);
    if (spelling > known || (spelling == known && !learn_spelling(distinct, spelling)))
        return TP_NONE;
    return tp_items(&distinct->value_of_spelling, uint32_t)[spelling];
}

gboolean tp_distinct_see(tp_distinct *distinct, uint32_t value, uint32_t document)
{
    tp_value *own = tp_items(&distinct->values, tp_value) + value;
    if (own->last_document == document)
        return FALSE;
    own->last_document = document;
    own->documents++;
    return TRUE;
}

void tp_distinct_clear(tp_distinct *distinct)
{
    tp_names_clear(&distinct->spellings);
    tp_names_clear(&distinct->keys);
    tp_buffer_clear(&distinct->value_of_spelling);
    tp_buffer_clear(&distinct->values);
}
