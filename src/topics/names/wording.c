#include "topics/names/wording.h"

#include <pthread.h>

#include "base/embedded.h"

enum {
    LONGEST_LABEL = 30, /* bytes, if it has an abbreviation */
    ROOT_BYTES = 5,     /* words that agree this far count as one */
};

static const float modifier_likeness = 0.25F, code_likeness = 0.5F;

const char *tp_term_wording(const tp_lexicon *lexicon, uint32_t term)
{
    const uint32_t brief = tp_term_at(lexicon, term)->abbreviation;
    const char *label = tp_term_label(lexicon, term);
    return brief != TP_NONE && strlen(label) > LONGEST_LABEL ? tp_name(&lexicon->labels, brief)
                                                             : label;
}

static gboolean is_label(const tp_lexicon *lexicon, const char *word, const char *ending)
{
    g_autofree char *text = g_strconcat(word, ending, NULL);
    return tp_names_find_text(&lexicon->labels, text) != TP_NONE;
}

/* Lowers the capital of each plain word, unless the texts write that word with one. */
static void lower_words(const tp_lexicon *lexicon, char *text)
{
    for (char *word = text; *word; word += strspn(word, " -")) {
        const size_t length = strcspn(word, " -");
        g_autofree char *own = g_strndup(word, length);
        if (length > 1 && strspn(word + 1, "abcdefghijklmnopqrstuvwxyz,") == length - 1 &&
            !is_label(lexicon, own, "") && !is_label(lexicon, own, "'s"))
            *word = g_ascii_tolower(*word);
        word += length;
    }
}

char *tp_heading_wording(const tp_lexicon *lexicon, const char *heading)
{
    g_auto(GStrv) parts =
        g_strsplit(heading + strspn(heading, "*"), ", ", strstr(heading, " and ") ? 1 : 0);
    GString *text = g_string_new(NULL);
    for (guint i = g_strv_length(parts); i-- > 0;)
        g_string_append_printf(text, "%s%s", parts[i], i ? " " : "");
    /* An author's keyword in capitals may have lent the heading its spelling. */
    g_autofree char *lower = g_ascii_strdown(text->str, -1);
    if (is_label(lexicon, lower, ""))
        g_string_assign(text, lower);
    else if (!is_label(lexicon, text->str, ""))
        lower_words(lexicon, text->str);
    return g_string_free(text, FALSE);
}

static gboolean is_english(const tp_lexicon *lexicon)
{
    return g_ascii_strcasecmp(lexicon->spelling.language, "english") == 0;
}

static GHashTable *poor_names;

static void read_list(void)
{
    poor_names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char **lines = g_strsplit(tp_embedded("stopwords/english-subjects.txt"), "\n", -1);
    for (char **line = lines; *line; line++)
        g_hash_table_add(poor_names, *line);
}

/* Whether the list of poor names has a line with that mark and text. */
static gboolean lists(const char *mark, const char *text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_list);
    char line[64];
    g_strlcpy(g_stpcpy(line, mark), text, sizeof line - strlen(mark));
    return g_hash_table_contains(poor_names, line);
}

/* Whether the word spoils a name that it ends. Some do so only when they are all of it. */
static gboolean is_poor_head(const char *word, gboolean is_alone)
{
    if (lists("+", word))
        return FALSE;
    if (lists("!", word) || (is_alone && lists("", word)))
        return TRUE;
    for (const char *ending = word + MIN(strlen(word), 2); *ending; ending++)
        if (lists("-", ending))
            return TRUE;
    return FALSE;
}

float tp_subject_likeness(const tp_lexicon *lexicon, const char *wording)
{
    const char *space = strrchr(wording, ' ');
    g_autofree char *head = g_ascii_strdown(space ? space + 1 : wording, -1);
    /* "1990s", or a label such as "B2" that means something else in each text */
    if (g_ascii_isdigit(*head) ? !space : strlen(wording) == 2 && g_ascii_isdigit(wording[1]))
        return code_likeness;
    return is_english(lexicon) && is_poor_head(head, !space) ? modifier_likeness : 1;
}

static gboolean is_same_word(const char *one, const char *other)
{
    const size_t a = strcspn(one, " -"), b = strcspn(other, " -");
    if ((guchar)*one >= 0x80) /* a few bytes would be too few letters */
        return strncmp(one, other, MIN(a, b)) == 0;
    const size_t root = MIN(MIN(a, b), ROOT_BYTES);
    return g_ascii_strncasecmp(one, other, root) == 0 &&
           (root == ROOT_BYTES || MAX(a, b) <= root + (root > 2));
}

static const char *next_word(const char *word)
{
    word += strcspn(word, " -");
    return word + strspn(word, " -");
}

static gboolean has_all_words(const char *whole, const char *part)
{
    for (; *part; part = next_word(part)) {
        const char *word = whole;
        while (*word && !is_same_word(word, part))
            word = next_word(word);
        if (!*word)
            return FALSE;
    }
    return TRUE;
}

gboolean tp_wordings_overlap(const char *one, const char *other)
{
    return is_same_word(one, other) || has_all_words(one, other) || has_all_words(other, one);
}

char *tp_join_wordings(const tp_lexicon *lexicon, const char *const *wordings, size_t count)
{
    GString *name = g_string_new(wordings[0]);
    for (size_t i = 1; i < count; i++)
        g_string_append_printf(name, "%s%s", i + 1 == count && is_english(lexicon) ? " and " : ", ",
                               wordings[i]);
    return g_string_free(name, FALSE);
}
