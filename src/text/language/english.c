#include "text/language/english.h"

#include <pthread.h>

#include "text/language/fold.h"
#include "text/lists/wordlist.h"

enum {
    SHORTEST_BASE = 3, /* letters */
};

typedef struct {
    tp_names words;
    GArray *bases; /* uint32_t, by word: the word that it is read as, or TP_NONE if it is regular */
} exceptions;

static exceptions built_in;

static void read_exceptions(void)
{
    g_auto(tp_names) entries = {0};
    tp_wordlist_built_in("english-forms", &entries);
    built_in.bases = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *entry = tp_name(&entries, i), *space = strchr(entry, ' ');
        uint32_t word = tp_names_add(&built_in.words, entry, strcspn(entry, " "));
        uint32_t base = space ? tp_names_add_text(&built_in.words, space + 1) : word;
        while (built_in.bases->len < built_in.words.count)
            g_array_append_vals(built_in.bases, &(uint32_t){TP_NONE}, 1);
        if (word != TP_NONE)
            g_array_index(built_in.bases, uint32_t, word) = base;
    }
}

static uint32_t base_of(uint32_t word)
{
    return word == TP_NONE ? TP_NONE : g_array_index(built_in.bases, uint32_t, word);
}

/* The regular word that this one stands for. *is_key says that it must not be stemmed. */
static const char *base_form(const char *word, gboolean *is_key)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_exceptions);
    size_t length = strlen(word);
    uint32_t base = base_of(tp_names_find(&built_in.words, word, length));
    if (base == TP_NONE && length > SHORTEST_BASE && word[length - 1] == 's')
        base = base_of(tp_names_find(&built_in.words, word, length - 1));
    *is_key = base != TP_NONE && base_of(base) == base;
    return base == TP_NONE ? word : tp_name(&built_in.words, base);
}

static inline gboolean ends_with(const char *word, size_t length, const char *ending)
{
    return length >= strlen(ending) &&
           !memcmp(word + length - strlen(ending), ending, strlen(ending));
}

/* Shortens *length by the ending, if the word has it. */
static inline gboolean cut(const char *word, size_t *length, const char *ending)
{
    gboolean fits = *length > strlen(ending) && ends_with(word, *length, ending);
    *length -= fits ? strlen(ending) : 0;
    return fits;
}

static gboolean is_vowel(char c)
{
    return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u';
}

/* The length of the word without -s, -ed, -ing or an adverb's -ly, and without the silent e or the
 * doubled consonant that come and go with those. */
static size_t uninflected_length(const char *word)
{
    size_t length = strlen(word);
    if (!ends_with(word, length, "ss") && !ends_with(word, length, "us"))
        cut(word, &length, "s");
    if (!cut(word, &length, "ly"))
        cut(word, &length, "lie");
    gboolean is_verb = cut(word, &length, "ed") || cut(word, &length, "ing");
    if (!is_verb)
        cut(word, &length, "e");
    gboolean doubled = length > SHORTEST_BASE && word[length - 1] == word[length - 2];
    return length -
           (doubled && !strchr("fsz", word[length - 1]) && (is_verb || word[length - 1] == 'l'));
}

static size_t drop_letter(char *key, size_t length, size_t at)
{
    memmove(key + at, key + at + 1, length - at - 1);
    return length - 1;
}

/* Rewrites anaemia, oedema, tumour and sulphate. Short words such as "poet" and "hour" stay. */
static size_t americanise_letters(char *key, size_t length)
{
    gboolean after_vowel = FALSE;
    for (size_t i = 0; i + 2 < length; i++) {
        char own = key[i], next = key[i + 1], third = key[i + 2];
        if (next == 'e' && third != 'r' &&
            ((own == 'a' && third != 'l') || (own == 'o' && length > 4)))
            length = drop_letter(key, length, i);
        else if (own == 'o' && next == 'u' && third == 'r' && after_vowel)
            length = drop_letter(key, length, i + 1);
        else if (own == 'l' && next == 'p' && third == 'h' && i >= 2 &&
                 !memcmp(key + i - 2, "su", 2)) {
            key[i + 2] = 'f';
            length = drop_letter(key, length, i + 1);
        }
        after_vowel |= is_vowel(own);
    }
    return length;
}

/* Rewrites organise, organisation, analyse, centre and catalogue, which have lost their last e.
 * A key is never shown, so it does no harm that "promise" is rewritten too. */
static size_t americanise_ending(char *key, size_t length)
{
    static const char *const after_is[] = {"", "ation", "ational", "er", "abl"};
    for (size_t i = 0; i < G_N_ELEMENTS(after_is); i++) {
        size_t end = length;
        if (cut(key, &end, after_is[i]) && end > 4 && key[end - 1] == 's' &&
            (key[end - 2] == 'i' || key[end - 2] == 'y'))
            key[end - 1] = 'z';
    }
    if (length > 4 && (ends_with(key, length, "ter") || ends_with(key, length, "ber")))
        return drop_letter(key, length, length - 2);
    return length - ends_with(key, length, "ogu");
}

void tp_english_key(struct sb_stemmer *snowball, const char *word, tp_buffer *key)
{
    gboolean is_key = FALSE;
    g_autofree char *unaccented = tp_unaccented(word);
    word = base_form(unaccented && *unaccented ? unaccented : word, &is_key);
    if (is_key) {
        tp_put(key, word);
        return;
    }
    size_t start = key->length, length = uninflected_length(word);
    /* Snowball knows when to restore an e (hoping) or a y (flies), and what is no ending (news). */
    if (word[length] || g_str_has_suffix(word, "y"))
        tp_snowball_stem(snowball, word, key);
    if (length > key->length - start) {
        key->length = start;
        tp_put_bytes(key, word, length);
    }
    if (key->failure)
        return;
    char *own = key->data + start;
    length = key->length - start;
    if (length > SHORTEST_BASE && own[length - 1] == 'y')
        own[length - 1] = 'i';
    /* "diagnosis" has the plural "diagnoses", but "basis" is not "base". */
    length -= length > strlen("basis") && g_str_has_suffix(word, "sis");
    key->length = start + americanise_ending(own, americanise_letters(own, length));
}
