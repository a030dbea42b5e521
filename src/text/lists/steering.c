#include "text/lists/steering.h"

#include "text/lists/word_groups.h"

enum {
    MOST_NAMED = 50,
    LONGEST_STOP_PHRASE = 5, /* words */
};

/* An entry too long for a phrase is a list with spaces between its words. */
static void add_stop_words(const char *entry, GPtrArray *words)
{
    g_auto(GStrv) parts = g_strsplit(entry, " ", -1);
    g_ptr_array_add(words, g_strdup(entry));
    if (g_strv_length(parts) > LONGEST_STOP_PHRASE)
        for (char **part = parts; *part; part++)
            g_ptr_array_add(words, g_strdup(*part));
}

static gboolean read_stop_words(const char *path, const char *encoding, GPtrArray *words,
                                GError **error)
{
    g_autoptr(GPtrArray) groups = tp_read_word_groups(path, encoding, error);
    for (guint i = 0; groups && i < groups->len; i++)
        for (char **entry = groups->pdata[i]; *entry; entry++)
            add_stop_words(*entry, words);
    return groups != NULL;
}

static void clear_weight_line(void *line)
{
    g_free(((tp_weight_line *)line)->keyword);
}

tp_steering *tp_steering_read(const tp_text_options *options, const char *encoding, GError **error)
{
    g_autoptr(tp_steering) steering = g_new0(tp_steering, 1);
    steering->weights = g_array_new(FALSE, FALSE, sizeof(tp_weight_line));
    g_array_set_clear_func(steering->weights, clear_weight_line);
    steering->stop_words = g_ptr_array_new_with_free_func(g_free);
    steering->synonyms = options->synonyms ? tp_read_word_groups(options->synonyms, encoding, error)
                                           : g_ptr_array_new();
    if (!steering->synonyms)
        return NULL;
    for (char **path = options->weights; path && *path; path++) {
        g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(tp_weight_line));
        g_array_set_clear_func(lines, clear_weight_line);
        if (!tp_read_weights(*path, encoding, lines, error))
            return NULL;
        g_array_append_vals(steering->weights, lines->data, lines->len);
        g_array_set_clear_func(lines, NULL);
    }
    for (char **path = options->stop_words; path && *path; path++)
        if (!read_stop_words(*path, encoding, steering->stop_words, error))
            return NULL;
    return g_steal_pointer(&steering);
}

void tp_steering_free(tp_steering *steering)
{
    if (!steering)
        return;
    g_array_unref(steering->weights);
    g_ptr_array_unref(steering->stop_words);
    g_clear_pointer(&steering->synonyms, g_ptr_array_unref);
    g_free(steering);
}

void tp_note_unmatched(tp_context *context, const char *what, const GPtrArray *keywords)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(keywords->len, MOST_NAMED); i++)
        g_string_append_printf(list, "%s\"%s\"", i ? ", " : "", (const char *)keywords->pdata[i]);
    if (keywords->len > MOST_NAMED)
        g_string_append_printf(list, " and %u more", keywords->len - MOST_NAMED);
    if (keywords->len)
        tp_note(context, "%s that match nothing in the text: %s", what, list->str);
}
