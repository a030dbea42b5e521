#include "read/record/abstract.h"

enum {
    LONGEST_LABEL = 70,
    LONGEST_NOTICE = 400,
    LONGEST_PLACEHOLDER = 32,
    LONGEST_IMPRINT = 60,
    LONGEST_LANGUAGE = 14,
};

static gboolean is_heading_word(tp_span word)
{
    word.end -= g_ascii_tolower(word.end[-1]) == 's';
    return tp_is_one_of(
        word, "background|method|result|conclusion|objective|aim|purpose|introduction|design|"
              "setting|participant|patient|subject|intervention|outcome|measure|measurement|"
              "finding|interpretation|discussion|context|importance|relevance|significance|"
              "material|methodology|rationale|goal|limitation|implication|funding|registration|"
              "summary|abstract|source|selection|extraction|synthesi|criteria|analysi|evidence|"
              "exposure|case|presentation|report|review|hypothesi|observation|unlabelled|"
              "population|procedure|strategy|eligibility|question|motivation|approach|"
              "dissemination|availability");
}

/* A heading is made of heading words or, if it is in capitals, has one. */
static gboolean is_label(tp_span label)
{
    gboolean capitals = TRUE, only_heading_words = TRUE, any_heading_word = FALSE;
    if (tp_span_empty(label) || !g_ascii_isupper(*label.at))
        return FALSE;
    for (const char *at = label.at; at < label.end && (capitals || only_heading_words); at++) {
        tp_span word = {at, at};
        for (; word.end < label.end && g_ascii_isalnum(*word.end); word.end++)
            capitals = capitals && g_ascii_isupper(*word.end);
        if (tp_span_empty(word))
            continue;
        at = word.end - 1;
        if (is_heading_word(word))
            any_heading_word = TRUE;
        else if (!tp_is_one_of(word, "and|of|s|main|study|data|trial|key|principal|clinical"))
            only_heading_words = FALSE;
    }
    return any_heading_word && (capitals || only_heading_words);
}

static gboolean starts_sentence(tp_span text, const char *at)
{
    if (at > text.at && at[-1] == ' ')
        at--;
    return at == text.at || strchr(".?!\n)]", at[-1]);
}

void tp_put_unlabelled(tp_buffer *out, tp_span abstract)
{
    for (const char *colon = abstract.at;
         (colon = tp_until((tp_span){colon, abstract.end}, ':')) < abstract.end; colon++) {
        const char *start = colon;
        while (start > abstract.at && colon - start < LONGEST_LABEL && !strchr(".?!:\n", start[-1]))
            start--;
        tp_span label = tp_trim((tp_span){start, colon});
        if (starts_sentence(abstract, start) && is_label(label)) {
            tp_put_span(out, (tp_span){abstract.at, label.at});
            abstract.at = colon + 1;
        }
    }
    tp_put_span(out, abstract);
}

/* Takes a closing "(French)" off the text. */
static tp_span take_language(tp_span *text)
{
    const char *open = tp_find_last(tp_span_last(*text, LONGEST_LANGUAGE), "(");
    tp_span name = {text->end, text->end};
    if (!open || !tp_ends(*text, ")") || !g_ascii_isupper(open[1]) || !g_ascii_islower(open[2]))
        return name;
    name = (tp_span){open + 1, text->end - 1};
    *text = tp_trim((tp_span){text->at, open});
    return name;
}

/* EBSCO ends each abstract as in "(French) [ABSTRACT FROM AUTHOR]". */
static tp_span ebsco_abstract(tp_span rest)
{
    tp_span first = rest;
    const char *mark;
    for (int seen = 0; (mark = tp_find(rest, "[ABSTRACT FROM ")) && mark > rest.at; seen++) {
        tp_span abstract = tp_trim((tp_span){rest.at, mark});
        if (tp_is(take_language(&abstract), "English"))
            return abstract;
        first = seen ? first : abstract;
        rest.at = tp_until((tp_span){mark, rest.end}, ']');
        tp_skip(&rest, "]");
    }
    return first;
}

tp_span tp_main_abstract(tp_span abstracts)
{
    tp_span abstract = ebsco_abstract(abstracts);
    /* ProQuest's translations follow a heading, and PsycInfo's its notice. */
    const char *end = tp_find(abstract, "Alternate abstract:");
    if (end && end > abstract.at)
        abstract.end = end;
    for (end = abstract.at; (end = tp_find((tp_span){end, abstract.end}, "(PsycI")); end++)
        if (end > abstract.at && tp_starts_like((tp_span){end, abstract.end}, "(PsycInfo Database"))
            return (tp_span){abstract.at, end};
    return abstract;
}

gboolean tp_is_placeholder(tp_span value)
{
    if (tp_span_length(value) > LONGEST_PLACEHOLDER)
        return FALSE;
    tp_skip(&value, "[");
    while (value.end > value.at && strchr("].", value.end[-1]))
        value.end--;
    return tp_is_one_of(value, "not available|in process citation|no title available|"
                               "title not available|no abstract available|abstract not available");
}

static gboolean starts_with_year(tp_span text)
{
    text = tp_trim(text);
    return tp_span_length(tp_digits(text)) == 4 && (tp_starts(text, "19") || tp_starts(text, "20"));
}

static gboolean is_notice(tp_span text, const char *at)
{
    tp_span rest = {at, text.end};
    if (tp_skip(&rest, "©"))
        return starts_sentence(text, at) || starts_with_year(rest);
    if (tp_skip(&rest, "Copyright")) {
        if (tp_starts(rest, " of ") && tp_find(rest, " is the property of "))
            return TRUE;
        tp_skip(&rest, ":");
        rest = tp_trim(rest);
        return tp_starts(rest, "©") || tp_starts_like(rest, "(c)") ||
               (starts_sentence(text, at) && starts_with_year(rest));
    }
    if (tp_skip(&rest, "(c)"))
        return starts_sentence(text, at) &&
               (starts_with_year(rest) || tp_starts(rest, " The Author"));
    if (tp_starts(rest, "This article is protected by copyright"))
        return TRUE;
    if (tp_skip(&rest, "(Contains ")) /* ERIC counts a work's tables and references */
        return g_ascii_isdigit(*rest.at) && starts_sentence(text, at) && tp_ends(text, ")");
    if (tp_skip(&rest, "Published by Elsevier"))
        return starts_sentence(text, at) && tp_span_length(rest) < LONGEST_IMPRINT;
    if (tp_span_length(rest) < LONGEST_IMPRINT &&
        tp_is_one_of(rest, "(Author)|(Author abstract)|(As Provided)|(Publisher abstract)|"
                           "[PUBLICATION ABSTRACT]"))
        return TRUE;
    return tp_starts_like(rest, "(PsycINFO Database") || tp_starts(rest, "(ABSTRACT TRUNCATED") ||
           tp_starts(rest, "[ABSTRACT FROM ") || tp_starts(rest, "[Copyright ") ||
           tp_starts(rest, "[The dissertation citations ");
}

tp_span tp_without_notice(tp_span text)
{
    static const char *const openings[] = {"©", "Copyright",     "(", "This article is p",
                                           "[", "Published by E"};
    if (tp_span_length(text) <= LONGEST_PLACEHOLDER &&
        (tp_is_placeholder(text) || tp_is_one_of(text, "NA|N/A|#N/A|NaN|null")))
        return (tp_span){text.at, text.at};
    const char *from = tp_span_last(text, LONGEST_NOTICE).at, *end = text.end;
    if (tp_ends(text, "(Copyright applies to all Abstracts.)")) /* EBSCO's long one */
        from = tp_span_last(text, 3 * LONGEST_NOTICE).at;
    /* A notice is within the last paragraph. */
    const char *paragraph = tp_find_last((tp_span){from, end}, "\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        const char *at = paragraph ? paragraph : from;
        while ((at = tp_find((tp_span){at, end}, openings[i])) && !is_notice(text, at))
            at++;
        /* Some publishers put theirs first, before all that is worth keeping. */
        if (at && at > text.at)
            end = at;
    }
    if (end == text.end)
        return text;
    text = tp_trim((tp_span){text.at, end});
    if (tp_ends(text, ". Crown"))
        text.end -= strlen(" Crown");
    return text;
}
