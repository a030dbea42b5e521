#include "read/record/retraction.h"

void tp_read_retraction(tp_builder *builder, tp_role role, tp_span citation)
{
    const tp_record so_far = {.fields = tp_buffer_text(&builder->fields)};
    citation = tp_trim(citation);
    if (!tp_record_field(&so_far, TP_FIELD_RETRACTION))
        tp_keep_field(builder, TP_FIELD_RETRACTION,
                      tp_span_empty(citation) ? tp_span_of("not cited") : citation);
}

static gboolean matches(const char *pattern, const char *title)
{
    return g_regex_match_simple(pattern, title, G_REGEX_CASELESS, 0);
}

/* The word must stand apart as a label, unlike in "Retracted eardrums in children". */
static gboolean is_labelled(const char *title)
{
    static const char label[] =
        "(?:^\\W*|[[(]|[.:?] )(?:article )?retracted(?: (?:article|paper|publication|chapter|in))?"
        "(?:\\s*(?:[]:.)|：–—]|- |$)| on \\w+ \\d)|^(?-i:RETRACTED(?: ARTICLE)? \\p{Lu}?\\p{Ll})";
    static const char notice[] =
        "^\\W*(?:(?:notice|statement) of retraction|retraction(?:\\s*:| (?:not[ei]|for|to)))";
    return strcasestr(title, "retracted") && matches(label, title) && !matches(notice, title);
}

gboolean tp_is_retracted(const tp_record *record)
{
    const char *types = tp_record_field(record, TP_FIELD_TYPE);
    if ((types && strcasestr(types, "retracted")) || tp_record_field(record, TP_FIELD_RETRACTION))
        return TRUE;
    /* Some publishers give the notice the paper's title, label and all. */
    return is_labelled(record->title) && !(types && strcasestr(types, "retraction"));
}
