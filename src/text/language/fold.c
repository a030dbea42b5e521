#include "text/language/fold.h"

#include <unicode/unorm2.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>

#include "text/language/tokenizer.h"

enum {
    ROOM = 4 * TP_LONGEST_TOKEN, /* UTF-16 units; a longer result is dropped */
    SOFT_HYPHEN = 0xAD,
    DOT_ABOVE = 0x307, /* left over when İ is folded */
    ALPHA = 0x3B1,
};

static const char greek_names[][8] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",   "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",    "rho",   "sigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega",
};

gboolean tp_is_greek_name(const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(greek_names); i++)
        if (word[0] == greek_names[i][0] && word[1] == greek_names[i][1] &&
            g_str_equal(word, greek_names[i]))
            return TRUE;
    return FALSE;
}

static gboolean is_ascii(const char *word, size_t length)
{
    guchar bits = 0;
    for (size_t i = 0; i < length; i++)
        bits |= (guchar)word[i];
    return bits < 0x80;
}

/* From U+4000 to U+DFFF lie Chinese characters and Hangul syllables, which have one form only. */
static gboolean is_uniform(const char *word, size_t length)
{
    for (size_t i = 0; i < length; i += 3)
        if ((guchar)word[i] < 0xE4 || (guchar)word[i] > 0xED)
            return FALSE;
    return TRUE;
}

static int32_t normalise(const UNormalizer2 *(*form)(UErrorCode *), const char *word, size_t length,
                         UChar normal[ROOM])
{
    UChar wide[ROOM];
    int32_t count = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(wide, ROOM, &count, word, (int32_t)length, &status);
    count = unorm2_normalize(form(&status), wide, count, normal, ROOM, &status);
    return U_SUCCESS(status) ? count : 0;
}

static void put_character(UChar32 c, tp_buffer *out)
{
    char bytes[6];
    tp_put_bytes(out, bytes, (size_t)g_unichar_to_utf8((gunichar)c, bytes));
}

/* Vowel marks that Arabic and Hebrew may write or leave out, and Arabic's stretching stroke. */
static gboolean is_optional(UChar32 c)
{
    return (c >= 0x591 && c <= 0x5C7) || (c >= 0x64B && c <= 0x652) || c == 0x670 || c == 0x640;
}

static void put_folded_ascii(const char *text, size_t length, tp_buffer *out)
{
    char *room = tp_buffer_reserve(out, length);
    size_t kept = 0;
    for (size_t i = 0; room && i < length; i++) {
        char c = text[i];
        room[kept] = g_ascii_isspace(c) ? '_' : g_ascii_isupper(c) ? c | 0x20 : c;
        kept += c != '-' && c != '.';
    }
    out->length += kept;
}

void tp_fold(const char *word, size_t length, tp_buffer *out)
{
    if (is_ascii(word, length)) {
        put_folded_ascii(word, length, out);
        return;
    }
    if (is_uniform(word, length)) {
        tp_put_bytes(out, word, length);
        return;
    }
    UChar normal[ROOM];
    int32_t count = normalise(unorm2_getNFKCCasefoldInstance, word, length, normal);
    gboolean scientific = count == 1;
    for (int32_t i = 0; i < count; i++)
        scientific |= normal[i] < 0x80 && g_ascii_isalnum(normal[i]);
    for (int32_t i = 0; i < count;) {
        UChar32 c = 0;
        U16_NEXT(normal, i, count, c);
        const char ascii = (char)(c == U'’' ? '\'' : c == U'‐' ? '-' : c < 0x80 ? c : 0);
        if (ascii)
            put_folded_ascii(&ascii, 1, out);
        else if (scientific && c >= ALPHA && c < ALPHA + (int)G_N_ELEMENTS(greek_names))
            tp_put(out, greek_names[c - ALPHA]);
        else if (!is_optional(c) && !(c == DOT_ABOVE && i > 1 && normal[i - 2] == 'i'))
            put_character(c, out);
    }
}

void tp_compose(const char *word, size_t length, tp_buffer *out)
{
    if (is_ascii(word, length) || is_uniform(word, length)) {
        tp_put_bytes(out, word, length);
        return;
    }
    UChar normal[ROOM];
    int32_t count = normalise(unorm2_getNFCInstance, word, length, normal);
    for (int32_t i = 0; i < count;) {
        UChar32 c = 0;
        U16_NEXT(normal, i, count, c);
        if (c != SOFT_HYPHEN)
            put_character(c, out);
    }
}

char *tp_unaccented(const char *word)
{
    char *plain = g_str_is_ascii(word) ? NULL : g_utf8_normalize(word, -1, G_NORMALIZE_NFD);
    for (char *at = plain; at && *at;) {
        char *next = g_utf8_next_char(at);
        if (g_unichar_ismark(g_utf8_get_char(at)))
            memmove(at, next, strlen(next) + 1);
        else
            at = next;
    }
    return plain;
}

char *tp_caseless(const char *text, size_t length)
{
    if (is_ascii(text, length))
        return g_ascii_strdown(text, (gssize)length);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
}
