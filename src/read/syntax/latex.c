#include "read/syntax/latex.h"

#include "read/syntax/markup.h"

enum {
    LONGEST_ARGUMENT = 300,
};

/* Symbols that HTML names differently, or not at all. */
static const struct {
    const char *command, *text;
} symbols[] = {
    {"ss", "ß"},
    {"o", "ø"},
    {"O", "Ø"},
    {"l", "ł"},
    {"L", "Ł"},
    {"ae", "æ"},
    {"AE", "Æ"},
    {"oe", "œ"},
    {"OE", "Œ"},
    {"aa", "å"},
    {"AA", "Å"},
    {"i", "i"},
    {"j", "j"},
    {"dj", "đ"},
    {"DJ", "Đ"},
    {"dh", "ð"},
    {"DH", "Ð"},
    {"th", "þ"},
    {"TH", "Þ"},
    {"ng", "ŋ"},
    {"endash", "–"},
    {"emdash", "—"},
    {"quoteright", "’"},
    {"quoteleft", "‘"},
    {"quotesingle", "'"},
    {"quotedblleft", "“"},
    {"quotedblright", "”"},
    {"quotedbl", "\""},
    {"asciiacute", "´"},
    {"less", "<"},
    {"greater", ">"},
    {"slash", "/"},
    {"backslash", "\\"},
    {"bar", "|"},
    {"underscore", "_"},
    {"asciitilde", "~"},
    {"dollar", "$"},
    {"percent", "%"},
    {"ampersand", "&"},
    {"copyright", "©"},
    {"registered", "®"},
    {"trademark", "™"},
    {"degree", "°"},
    {"circ", "°"},
    {"celsius", "°C"},
    {"perthousand", "‰"},
    {"sterling", "£"},
    {"pounds", "£"},
    {"S", "§"},
    {"section", "§"},
    {"bullet", "•"},
    {"periodcentered", "·"},
    {"cdot", "·"},
    {"ldots", "…"},
    {"dots", "…"},
    {"cdots", "…"},
    {"ellipsis", "…"},
    {"pm", "±"},
    {"mp", "∓"},
    {"div", "÷"},
    {"leq", "≤"},
    {"leqslant", "≤"},
    {"geq", "≥"},
    {"geqslant", "≥"},
    {"neq", "≠"},
    {"approx", "≈"},
    {"simeq", "≃"},
    {"ll", "≪"},
    {"gg", "≫"},
    {"infty", "∞"},
    {"to", "→"},
    {"rightarrow", "→"},
    {"leftarrow", "←"},
    {"leftrightarrow", "↔"},
    {"uparrow", "↑"},
    {"downarrow", "↓"},
    {"hyphen", "-"},
    {"LaTeX", "LaTeX"},
    {"TeX", "TeX"},
    {"par", "\n\n"},
};

static gunichar accent_of(tp_span command)
{
    static const char names[] = "`'^~=u.\"rHvdckb";
    static const gunichar marks[] = {0x300, 0x301, 0x302, 0x303, 0x304, 0x306, 0x307, 0x308,
                                     0x30a, 0x30b, 0x30c, 0x323, 0x327, 0x328, 0x331};
    const char *name = tp_span_length(command) == 1 ? strchr(names, *command.at) : NULL;
    return name && *name ? marks[name - names] : 0;
}

/* Takes the letter in "o", "{o}", " o" or "{\i}". */
static void put_accented(tp_buffer *out, gunichar accent, tp_span *rest)
{
    tp_span letter = *rest;
    tp_skip(&letter, " ");
    tp_skip(&letter, "{");
    if (tp_starts(letter, "\\i"))
        letter.at++;
    gunichar composed;
    if (tp_span_empty(letter) || !g_ascii_isalpha(*letter.at) ||
        !g_unichar_compose((gunichar)*letter.at, accent, &composed))
        return;
    tp_put_unichar(out, composed);
    rest->at = letter.at + 1;
}

static gboolean put_symbol(tp_buffer *out, tp_span name, tp_span *rest)
{
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (tp_is(name, symbols[i].command)) {
            tp_put(out, symbols[i].text);
            /* Within a word, a space only ends the command. */
            if (g_unichar_islower(g_utf8_get_char(symbols[i].text)) || tp_span_length(name) == 1 ||
                tp_is_one_of(name, "AE|OE|AA|DJ|DH|TH|slash|quotesingle"))
                tp_skip(rest, " ");
            return TRUE;
        }
    }
    /* Greek letters and several signs have the same names in HTML. */
    gunichar character = tp_entity(name);
    if (character)
        tp_put_unichar(out, character);
    return character != 0;
}

/* Drops what follows a command such as \cite[p. 3]{key}. */
static void skip_arguments(tp_span *rest)
{
    tp_skip(rest, "*");
    for (gboolean braced = FALSE; !braced && (tp_starts(*rest, "[") || tp_starts(*rest, "{"));) {
        braced = *rest->at == '{';
        tp_span argument = tp_span_first(*rest, LONGEST_ARGUMENT);
        const char *close = tp_until(argument, braced ? '}' : ']');
        if (close == argument.end)
            return;
        rest->at = close + 1;
    }
}

/* A command that is not known, such as \emph, leaves only its argument. */
static void put_named(tp_buffer *out, tp_span name, tp_span *rest)
{
    if (tp_is_one_of(name, "hspace|vspace|cite|citep|citet|ref|eqref|label|href|begin|end")) {
        skip_arguments(rest);
        tp_put_char(out, ' ');
    } else if (tp_is_one_of(name, "newline|linebreak|quad|qquad|space|thinspace|enspace|item")) {
        tp_put_char(out, ' ');
    } else if (tp_starts(name, "Up") && tp_entity((tp_span){name.at + 2, name.end})) {
        tp_put_unichar(out, g_unichar_toupper(tp_entity((tp_span){name.at + 2, name.end})));
    } else {
        /* As in \textbeta, \upbeta, \varepsilon and \upvarphi. */
        while (!put_symbol(out, name, rest) &&
               (tp_skip(&name, "text") || tp_skip(&name, "up") || tp_skip(&name, "var")))
            continue;
    }
}

/* `rest` starts just after the backslash. */
static void put_command(tp_buffer *out, tp_span *rest)
{
    if (tp_span_empty(*rest) || *rest->at & 0x80)
        return;
    tp_span name = tp_span_first(*rest, 1);
    gboolean word = g_ascii_isalpha(*name.at);
    while (word && name.end < rest->end && g_ascii_isalpha(*name.end))
        name.end++;
    rest->at = name.end;
    gunichar accent = accent_of(name);
    if (accent)
        put_accented(out, accent, rest);
    else if (word)
        put_named(out, name, rest);
    else if (*name.at != '-')
        tp_put_char(out, strchr("&%$#_{}", *name.at) ? *name.at : ' ');
}

void tp_put_unlatexed(tp_buffer *out, tp_span text)
{
    static const gboolean special[256] = {
        ['\\'] = TRUE, ['{'] = TRUE, ['}'] = TRUE, ['$'] = TRUE, ['~'] = TRUE, ['\n'] = TRUE};
    while (text.at < text.end) {
        const char *at = text.at;
        while (at < text.end && !special[(unsigned char)*at])
            at++;
        tp_put_span(out, (tp_span){text.at, at});
        if (at == text.end)
            break;
        text.at = at + 1;
        if (*at == '\\')
            put_command(out, &text);
        else if (*at == '$' && (tp_starts(text, "_") || tp_starts(text, "^")))
            text.at++; /* as in CO$_2$ */
        else if (*at == '~' || *at == '\n')
            tp_put_char(out, ' ');
    }
}
