#include "model/search/normalise.h"

#include <pthread.h>

const char *const tp_spelled_letters[] = {
    "ßss",      "æae",    "œoe",   "øo",       "łl",     "đd",     "ıi",     "αalpha", "βbeta",
    "γgamma",   "δdelta", "ζzeta", "εepsilon", "ηeta",   "θtheta", "ιiota",  "κkappa", "λlambda",
    "μmu",      "νnu",    "ξxi",   "οomicron", "πpi",    "ρrho",   "ςsigma", "σsigma", "τtau",
    "υupsilon", "φphi",   "χchi",  "ψpsi",     "ωomega", NULL,
};

static char ascii_forms[128];
static const char *spellings[U'ω' + 1];

static void fill_tables(void)
{
    for (size_t c = 0; c < sizeof ascii_forms; c++)
        ascii_forms[c] = g_ascii_isalnum(c) ? g_ascii_tolower((char)c) : c == '-' ? '-' : ' ';
    for (const char *const *entry = tp_spelled_letters; *entry; entry++)
        spellings[g_utf8_get_char(*entry)] = g_utf8_next_char(*entry);
}

static gunichar last_character(const tp_buffer *out)
{
    return out->length ? g_utf8_get_char(g_utf8_prev_char(out->data + out->length)) : ' ';
}

static inline gboolean is_gap(gunichar c)
{
    return c <= '-';
}

static void put_gap(char gap, tp_buffer *out)
{
    if (!is_gap(last_character(out)))
        tp_put_char(out, gap);
}

/* Accents, the vowel marks that Hebrew and Arabic may leave out, and what cannot be seen. */
static gboolean is_ignored(gunichar c)
{
    return (c >= 0x300 && c <= 0x36F) || (c >= 0x591 && c <= 0x5BD) || (c >= 0x64B && c <= 0x655) ||
           c == 0x640 || g_unichar_type(c) == G_UNICODE_FORMAT;
}

/* A change of script parts two words, as in "AI技术". */
static void put_letter(gunichar c, tp_buffer *out)
{
    char bytes[8] = {0};
    const gunichar last = last_character(out);
    gunichar composed = 0;
    if (c >= 0x900 && g_unichar_compose(last, c, &composed)) {
        out->length -= (size_t)g_unichar_to_utf8(last, NULL);
        c = composed;
    } else if (tp_is_unspaced(c) != tp_is_unspaced(last)) {
        put_gap('-', out);
    }
    g_unichar_to_utf8(c, bytes);
    tp_put(out, c < G_N_ELEMENTS(spellings) && spellings[c] ? spellings[c] : bytes);
}

static void put_character(gunichar whole, tp_buffer *out)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = {whole};
    if ((whole >= 0x4E00 && whole <= 0x9FFF) || (whole >= 0xAC00 && whole <= 0xD7A3)) {
        put_letter(whole, out);
        return;
    }
    /* The sign in "Aricept™" must not become two more letters. */
    const size_t count = g_unichar_type(whole) == G_UNICODE_OTHER_SYMBOL
                             ? 1
                             : g_unichar_fully_decompose(whole, TRUE, parts, G_N_ELEMENTS(parts));
    for (const gunichar *c = parts; c < parts + count; c++) {
        if (is_ignored(*c))
            continue;
        if (g_unichar_isalnum(*c) || g_unichar_ismark(*c))
            put_letter(g_unichar_tolower(*c), out);
        else
            put_gap(*c == '-' || (*c >= U'‐' && *c <= U'–') || *c == U'−' ? '-' : ' ', out);
    }
}

/* Nearly all text goes this way. Returns where it stopped. */
static const char *put_ascii(const char *at, const char *end, tp_buffer *out)
{
    gboolean after_gap = is_gap(last_character(out));
    char *room = tp_buffer_reserve(out, (size_t)(end - at));
    if (!room)
        return end;
    for (; at < end && (guchar)*at < sizeof ascii_forms && *at != '\''; at++) {
        const char form = ascii_forms[(guchar)*at];
        const gboolean gap = is_gap((gunichar)form);
        *room = form;
        room += !(gap & after_gap);
        after_gap = gap;
    }
    out->length = (size_t)(room - out->data);
    return at;
}

static gboolean is_possessive_s(const char *at, const char *end)
{
    return at < end && g_ascii_tolower(*at) == 's' &&
           (at + 1 == end || !g_unichar_isalnum(g_utf8_get_char(at + 1)));
}

void tp_normalise(tp_span text, tp_buffer *out)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    for (const char *at = text.at; at < text.end;) {
        const gunichar c = g_utf8_get_char(at);
        if (c == '\'' || c == U'’' || c == U'´' || c == U'ʼ') {
            at = g_utf8_next_char(at);
            if (is_possessive_s(at, text.end))
                at++;
            else
                put_gap('-', out);
        } else if (c < sizeof ascii_forms && !tp_is_unspaced(last_character(out))) {
            at = put_ascii(at, text.end, out);
        } else {
            put_character(c, out);
            at = g_utf8_next_char(at);
        }
    }
}

char *tp_normal_form(const char *text)
{
    g_auto(tp_buffer) form = {0};
    tp_normalise(tp_span_of(text), &form);
    form.length -= form.length && is_gap(last_character(&form));
    return g_strdup(tp_buffer_text(&form));
}
