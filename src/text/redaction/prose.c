#include "text/redaction/prose.h"

#include "read/record/retraction.h"

enum {
    LEAST_PLAIN_WORDS = 3, /* of a sentence; a name has capitals, and a category few words */
    LEAST_WORDS = 4,
    MOST_LABEL_WORDS = 12,
    MOST_LABEL_BYTES = 300,
    MOST_KNOWN_PLAIN_WORDS = 25, /* in one journal's or group's name */
    LEAST_EXCERPT_WORDS = 5,
    MOST_TITLE_WORDS = 80,
    LETTERS_A_WORD = 2, /* in scripts without spaces */
};

typedef struct {
    size_t all, plain; /* the latter start with a letter that is no capital */
} word_count;

static gboolean needs_no_spaces(gunichar letter)
{
    return g_unichar_break_type(letter) == G_UNICODE_BREAK_IDEOGRAPHIC ||
           g_unichar_break_type(letter) == G_UNICODE_BREAK_COMPLEX_CONTEXT;
}

static word_count count_words(const char *text, size_t length)
{
    word_count count = {0};
    size_t unspaced = 0;
    gboolean is_start = TRUE;
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (needs_no_spaces(character)) {
            unspaced++;
        } else if (is_start && g_unichar_isalpha(character)) {
            count.all++;
            count.plain += !g_unichar_isupper(character);
        }
        is_start = g_unichar_isspace(character) || (is_start && g_unichar_ispunct(character));
    }
    count.all += unspaced / LETTERS_A_WORD;
    count.plain += unspaced / (2 * LETTERS_A_WORD);
    return count;
}

static gboolean is_prose(const char *value)
{
    const size_t length = strlen(value);
    if (length > MOST_LABEL_BYTES)
        return TRUE;
    const word_count words = count_words(value, length);
    return words.all > MOST_LABEL_WORDS ||
           (words.all >= LEAST_WORDS &&
            (words.plain >= LEAST_PLAIN_WORDS || strchr("!?", value[length - 1])));
}

gboolean tp_is_known_field(const char *name)
{
    static const char *const others[] = {TP_FIELD_SPEAKER, TP_FIELD_TURNS, TP_FIELD_FOLDER,
                                         TP_FIELD_RETRACTION, NULL};
    for (tp_slot slot = 0; slot < TP_SLOT_COUNT; slot++)
        if (g_strcmp0(tp_slot_name(slot), name) == 0)
            return TRUE;
    return g_strv_contains(others, name);
}

static gboolean has_long_item(const char *list)
{
    for (size_t length; *list; list += length + (list[length] != '\0')) {
        length = strcspn(list, ";");
        if (length > 2 * MOST_KNOWN_PLAIN_WORDS &&
            count_words(list, length).plain > MOST_KNOWN_PLAIN_WORDS)
            return TRUE;
    }
    return FALSE;
}

gboolean tp_field_is_prose(const tp_record *record, const char *name, const char *value)
{
    return g_str_equal(value, record->text) ||
           (tp_is_known_field(name) ? has_long_item(value) : is_prose(value));
}

gboolean tp_title_is_text(const tp_record *record)
{
    tp_span title = tp_span_of(record->title);
    const gboolean is_cut = tp_ends(title, "...") || tp_ends(title, "…");
    title.end -= is_cut ? strlen("...") : 0;
    title = tp_trim(title);
    const size_t length = tp_span_length(title);
    if (length > 2 * MOST_TITLE_WORDS && count_words(title.at, length).all > MOST_TITLE_WORDS)
        return TRUE;
    if (!length || length > record->text_length)
        return FALSE;
    for (size_t i = 0; i < length; i++)
        if (title.at[i] != record->text[i] && record->text[i] != '\n')
            return FALSE;
    const char next = record->text[length];
    return is_cut || !next ||
           (next != '\n' && count_words(title.at, length).all >= LEAST_EXCERPT_WORDS);
}
