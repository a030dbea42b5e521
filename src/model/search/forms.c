#include "model/search/forms.h"

#include "base/embedded.h"
#include "model/search/normalise.h"
#include "text/language/language.h"
#include "text/lists/wordlist.h"

/* "-" is no ending, and has an empty normal form. */
static void add_paradigm(tp_inflections *self, const char *stem, const tp_names *endings)
{
    const tp_paradigm paradigm = {g_regex_new(stem, 0, 0, NULL),
                                  g_ptr_array_new_with_free_func(g_free)};
    for (uint32_t i = 0; i < endings->count; i++)
        g_ptr_array_add(paradigm.endings, tp_normal_form(tp_name(endings, i)));
    g_array_append_val(self->paradigms, paradigm);
}

static void add_rules(tp_inflections *self, const tp_language *language)
{
    tp_span rest = tp_span_of(tp_embedded("stopwords/inflections.txt")), line, name, stem, word;
    while (tp_next_filled_line(&rest, &line)) {
        if (!tp_next_part(&line, ' ', &name) || !tp_is(name, language->name) ||
            !tp_next_part(&line, ' ', &stem))
            continue;
        g_autofree char *pattern = g_strndup(stem.at, tp_span_length(stem));
        g_autofree char *list = g_strconcat(language->name, "-endings", NULL);
        g_auto(tp_names) endings = {0};
        while (tp_next_part(&line, ' ', &word))
            tp_names_add(&endings, word.at, tp_span_length(word));
        tp_wordlist_built_in(list, &endings);
        add_paradigm(self, pattern, &endings);
    }
}

static void add_exceptions(tp_inflections *self, const tp_language *language)
{
    g_autofree char *list = g_strconcat(language->name, "-forms", NULL);
    g_auto(tp_names) entries = {0};
    tp_wordlist_built_in(list, &entries);
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *entry = tp_name(&entries, i), *space = strchr(entry, ' ');
        if (!space) {
            tp_names_add_text(&self->own_words, entry);
            continue;
        }
        g_ptr_array_add(self->pairs, g_strndup(entry, (size_t)(space - entry)));
        g_ptr_array_add(self->pairs, g_strdup(space + 1));
    }
}

static void clear_paradigm(void *data)
{
    const tp_paradigm *paradigm = data;
    g_regex_unref(paradigm->stem);
    g_ptr_array_unref(paradigm->endings);
}

tp_inflections *tp_inflections_new(const char *languages)
{
    tp_inflections *self = g_new0(tp_inflections, 1);
    self->paradigms = g_array_new(FALSE, FALSE, sizeof(tp_paradigm));
    self->pairs = g_ptr_array_new_with_free_func(g_free);
    g_array_set_clear_func(self->paradigms, clear_paradigm);
    tp_languages all = {0};
    tp_languages_parse(languages, &all, NULL);
    const tp_language *const used[] = {tp_latin_language(&all), tp_non_latin_language(&all)};
    for (size_t i = 0; i < G_N_ELEMENTS(used) && used[i]; i++) {
        add_rules(self, used[i]);
        add_exceptions(self, used[i]);
    }
    return self;
}

void tp_inflections_free(tp_inflections *inflections)
{
    if (!inflections)
        return;
    g_array_unref(inflections->paradigms);
    g_ptr_array_unref(inflections->pairs);
    tp_names_clear(&inflections->own_words);
    g_free(inflections);
}

/* The listed word that this is, or is the plural of; else TP_NONE. */
static uint32_t own_word(const tp_inflections *self, const char *word)
{
    const uint32_t found = tp_names_find_text(&self->own_words, word);
    return found == TP_NONE && g_str_has_suffix(word, "s")
               ? tp_names_find(&self->own_words, word, strlen(word) - 1)
               : found;
}

static void add_paradigm_forms(const tp_inflections *self, const tp_paradigm *paradigm,
                               const char *word, tp_names *forms)
{
    const char *const *endings = (const char *const *)paradigm->endings->pdata;
    for (guint i = 0; i < paradigm->endings->len; i++) {
        if (!g_str_has_suffix(word, endings[i]))
            continue;
        g_autofree char *stem = g_strndup(word, strlen(word) - strlen(endings[i]));
        if (!g_regex_match(paradigm->stem, stem, 0, NULL))
            continue;
        for (guint j = 0; j < paradigm->endings->len; j++) {
            g_autofree char *form = g_strconcat(stem, endings[j], NULL);
            if (own_word(self, form) == own_word(self, word))
                tp_names_add_text(forms, form);
        }
    }
}

static void add_regular_forms(const tp_inflections *self, const char *word, tp_names *forms)
{
    tp_names_add_text(forms, word);
    for (guint i = 0; i < self->paradigms->len; i++)
        add_paradigm_forms(self, &g_array_index(self->paradigms, tp_paradigm, i), word, forms);
}

void tp_inflect(const tp_inflections *inflections, const char *word, tp_names *forms)
{
    const char *const *pairs = (const char *const *)inflections->pairs->pdata;
    add_regular_forms(inflections, word, forms);
    for (guint i = 0; i < inflections->pairs->len; i += 2)
        if (g_str_equal(pairs[i], word))
            add_regular_forms(inflections, pairs[i + 1], forms);
    for (guint i = 0; i < inflections->pairs->len; i += 2)
        if (tp_names_find_text(forms, pairs[i + 1]) != TP_NONE)
            tp_names_add_text(forms, pairs[i]);
}
