#include "text/corpus/fields.h"

#include "read/record/columns.h"
#include "text/corpus/turns.h"

static const char *skip_punctuation(const char *name)
{
    return name + strspn(name, " _-.");
}

static gboolean same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_punctuation(a);
        b = skip_punctuation(b);
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return !*a && !*b;
    }
}

const char *tp_field_value(const tp_record *record, const char *name)
{
    const char *cursor = record->fields, *field, *value;
    while (tp_next_field(&cursor, &field, &value))
        if (same_name(field, name))
            return value;
    if (same_name(name, "id"))
        return record->id;
    if (same_name(name, "title"))
        return record->title;
    if (tp_is_one_of(tp_span_of(name), "type|types|pt|pubtype"))
        return tp_record_field(record, TP_FIELD_TYPE);
    tp_role role = tp_usual_role(name, FALSE);
    const char *usual = role.rank == 0 ? tp_slot_name(role.slot) : NULL;
    return usual ? tp_record_field(record, usual) : NULL;
}

gboolean tp_next_value(const char **rest, const char **value, size_t *length)
{
    *value = *rest + strspn(*rest, TP_VALUE_SEPARATOR);
    *length = strcspn(*value, ";");
    *rest = *value + *length;
    while (*length && (*value)[*length - 1] == ' ')
        --*length;
    return **value != '\0';
}

void tp_field_cache_clear(tp_field_cache *cache)
{
    tp_buffer_clear(&cache->turns);
    tp_buffer_clear(&cache->value);
}

static gboolean lists(const char *values, const tp_turn *turn)
{
    const char *value;
    for (size_t length; tp_next_value(&values, &value, &length);)
        if (length == turn->speaker_length && memcmp(value, turn->speaker, length) == 0)
            return TRUE;
    return FALSE;
}

/* The turn that covers most of [begin, end), or NULL; *whole says whether it is just that range. */
static const tp_turn *main_turn(const tp_buffer *all, uint32_t begin, uint32_t end,
                                uint32_t text_end, gboolean *whole)
{
    const tp_turn *turns = tp_items(all, tp_turn), *best = NULL;
    size_t count = tp_count(all, tp_turn), low = 0;
    for (size_t high = count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(turns[middle].begin <= begin ? &low : &high) = middle;
    }
    int64_t most = 0;
    for (size_t i = low; i < count && turns[i].begin < end; i++) {
        uint32_t turn_end = i + 1 < count ? turns[i + 1].begin : text_end;
        int64_t overlap = (int64_t)MIN(end, turn_end) - MAX(begin, turns[i].begin);
        if (overlap > most) {
            most = overlap;
            best = &turns[i];
            *whole = count > 1 && begin == best->begin && end == turn_end;
        }
    }
    return best;
}

const char *tp_passage_field(tp_field_cache *cache, const tp_record *record, tp_passage passage,
                             const char *name)
{
    const char *value = tp_field_value(record, name);
    /* A record whose text was not saved has only an outline of its turns. */
    const uint32_t text_end = record->text_length ? record->text_length : UINT32_MAX;
    if (!same_name(name, TP_FIELD_SPEAKER) || (!passage.begin && passage.end >= text_end))
        return value;
    if (cache->text != record->text || cache->document != passage.document) {
        if (record->text_length)
            tp_find_turns(record, &cache->turns);
        else
            tp_read_turn_outline(tp_record_field(record, TP_FIELD_TURNS), &cache->turns);
        cache->text = record->text;
        cache->document = passage.document;
    }
    gboolean whole = FALSE;
    const tp_turn *turn =
        main_turn(&cache->turns, passage.begin, MIN(passage.end, text_end), text_end, &whole);
    /* A speech with a speaker field keeps that speaker, even in the questions at its end. */
    if (!turn || (value && !whole && !lists(value, turn) && turn->speaker_length))
        return value;
    cache->value.length = 0;
    tp_put_bytes(&cache->value, turn->speaker, turn->speaker_length);
    return turn->speaker_length ? tp_buffer_text(&cache->value) : NULL;
}
