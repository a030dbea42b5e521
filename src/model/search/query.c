#include "model/search/query.h"

#include <math.h>

#include "model/search/normalise.h"

#define OPERATOR "(?:AND|OR|NOT)(?![^\\s()\"“”])"
#define WORD "[^\\s()\"“”\\[\\]]+"
#define PLAIN_WORD "(?!" OPERATOR ")[^\\s()\"“”\\[\\]:]+"
#define NUMBER "(-?\\d+(?:\\.\\d+)?)"

/* A tag such as [mh] takes all the plain words before it, unless they end in a year. */
const char tp_query_token_pattern[] =
    "\\s*(?<token>(?<operator>" OPERATOR ")|(?<close>\\))|"
    "(?:(?<field>\\p{L}[\\p{L}\\p{N}_-]*):(?=\\S))?"
    "(?:(?<open>\\()|(?:[\"“”](?<phrase>[^\"“”]*)[\"“”]|"
    "(?<word>(?<!:)(?:" PLAIN_WORD "\\s+(?!\\d{4})){1,9}" PLAIN_WORD "(?=\\[)|" WORD "))"
    "(?:\\s*\\[(?<tag>[^\\[\\]]+)\\])?)|\\S|$)";

const tp_field_alias tp_field_aliases[] = {
    {"", "tiab|titleabstract|tw|textword|all|allfields"},
    {"title", "ti"},
    {"text", "abstract|ab"},
    {"authors", "author|au"},
    {"journal", "ta|jour"},
    {"year", "dp|pdat|publicationdate|datepublication"},
    {"mesh", "mh|meshterms"},
    {"keywords", "keyword|ot"},
    {"publicationtype", "type|pt"},
    {"mark", "marks"},
    {0},
};

enum {
    LONGEST_QUERY = 50000, /* bytes */
    MOST_DEPTH = 50,
    MOST_STARS = 2,
    SHOWN_CHARACTERS = 20,
};

typedef struct {
    tp_query *query;
    const tp_inflections *inflections;
    GRegex *tokens;
    GMatchInfo *token; /* the next to be read */
    size_t place, depth;
    gboolean is_negated;
    GError **error;
} parser;

gboolean tp_refuse_query(const tp_query *query, size_t place, const char *problem, GError **error)
{
    const char *rest = query->text + place;
    if (!*rest)
        return tp_fail(error, TP_ERROR_OPTION, "at the end of the search: %s", problem);
    g_autofree char *shown =
        g_utf8_substring(rest, 0, MIN(g_utf8_strlen(rest, -1), SHOWN_CHARACTERS));
    return tp_fail(error, TP_ERROR_OPTION, "at character %ld of the search (%s): %s",
                   g_utf8_pointer_to_offset(query->text, rest) + 1,
                   g_strdelimit(shown, "\r\n", ' '), problem);
}

static gboolean refuse(const parser *self, const char *problem)
{
    return tp_refuse_query(self->query, self->place, problem, self->error);
}

static void advance(parser *self)
{
    int start = 0, end = 0;
    if (self->token)
        g_match_info_fetch_pos(self->token, 0, NULL, &end);
    g_clear_pointer(&self->token, g_match_info_unref);
    g_regex_match_full(self->tokens, self->query->text, -1, end, G_REGEX_MATCH_ANCHORED,
                       &self->token, NULL);
    g_match_info_fetch_named_pos(self->token, "token", &start, NULL);
    self->place = (size_t)start;
}

static gboolean has(const parser *self, const char *part)
{
    int start = -1;
    return g_match_info_fetch_named_pos(self->token, part, &start, NULL) && start >= 0;
}

static gboolean is_at(const parser *self, const char *operator)
{
    return has(self, "operator") && g_str_has_prefix(self->query->text + self->place, operator);
}

static gboolean is_at_end(const parser *self)
{
    return has(self, "close") || !self->query->text[self->place];
}

static gboolean is_at_plain_word(const parser *self)
{
    return has(self, "word") && !has(self, "field") && !has(self, "tag");
}

static gboolean add_step(const parser *self, tp_query_step step)
{
    g_array_append_val(self->query->steps, step);
    return TRUE;
}

/* The token's own field, or else that of the brackets around it. The caller frees it. */
static char *field_of(const parser *self, const char *outer)
{
    if (!has(self, "field") && !has(self, "tag"))
        return g_strdup(outer);
    char *name = g_match_info_fetch_named(self->token, has(self, "tag") ? "tag" : "field");
    char *kept = name;
    for (const char *at = name; *at; at++)
        if (!strchr(" _-./", *at))
            *kept++ = g_ascii_tolower(*at);
    *kept = '\0';
    return name;
}

static const char *usual_field(const char *name)
{
    for (const tp_field_alias *alias = tp_field_aliases; alias->usual; alias++)
        if (tp_is_one_of(tp_span_of(name), alias->others))
            return alias->usual;
    return name;
}

static double bound(const GMatchInfo *range, int group, double missing)
{
    g_autofree char *number = g_match_info_fetch(range, group);
    return number && *number ? g_ascii_strtod(number, NULL) : missing;
}

/* Says whether the term is a range. */
static gboolean read_numbers(tp_query_term *term)
{
    g_autoptr(GRegex) regex = g_regex_new("^" NUMBER "?(\\.\\.|:)?" NUMBER "?$", 0, 0, NULL);
    g_autoptr(GMatchInfo) range = NULL;
    if (!strpbrk(term->text, G_CSET_DIGITS) || !g_regex_match(regex, term->text, 0, &range))
        return FALSE;
    if (strstr(term->text, "..") || strchr(term->text, ':')) {
        term->low = bound(range, 1, -INFINITY);
        term->high = bound(range, 3, INFINITY);
        return TRUE;
    }
    if (isnan(bound(range, 3, NAN)))
        term->low = term->high = bound(range, 1, NAN);
    return FALSE;
}

static gboolean is_prose(const char *field)
{
    return !*field || tp_is_one_of(tp_span_of(field), "title|text|mesh|keywords");
}

static const char *problem_with_words(const tp_query_term *term)
{
    g_autofree char *form = tp_normal_form(term->text);
    if (g_regex_match_simple("(?<![\\p{L}\\p{N}\\p{M}])\\*", term->text, 0, 0))
        return "a * must follow the start of a word, as in microgli*";
    if (tp_count_byte(tp_span_of(term->text), '*') > MOST_STARS)
        return "a word or phrase may have two * at most";
    if (!is_prose(term->usual) && strstr(term->text, ".."))
        return "a range takes numbers, as in year:2015..2020";
    if (isnan(term->low) && tp_is_one_of(tp_span_of(term->usual), "year|topic|theme|subtopic"))
        return "this field takes a number, or a range such as 2015..2020";
    return *form ? NULL : "there is no letter or digit to look for";
}

/* What other search engines would read as an operator must not pass for a word. */
static const char *problem_with_plain_word(const parser *self, const char *word)
{
    const char *rest = self->query->text + self->place + strlen(word);
    if (*word == '-' && g_ascii_isalpha(word[1]))
        return "to leave a word out, write NOT before it";
    if (tp_is_one_of(tp_span_of(word), "or|not") && !tp_span_empty(tp_trim(tp_span_of(rest))))
        return "write OR and NOT in capitals, or put quotes around a phrase";
    return NULL;
}

static gboolean compile_term(const parser *self, tp_query_term *term)
{
    if (g_str_equal(term->usual, "topic") && g_regex_match_simple("^\\d+\\.\\d$", term->text, 0, 0))
        term->usual = "subtopic";
    if (!is_prose(term->usual) && read_numbers(term))
        return term->low <= term->high || refuse(self, "the range ends before it starts");
    const char *problem = is_at_plain_word(self) ? problem_with_plain_word(self, term->text) : NULL;
    if (problem || (problem = problem_with_words(term)))
        return refuse(self, problem);
    const gboolean is_exact = has(self, "phrase") && !strchr(term->text, ' ');
    const gboolean ends_in_initial =
        g_str_equal(term->usual, "authors") && g_regex_match_simple(" \\p{L}$", term->text, 0, 0);
    g_autofree char *phrase = g_strconcat(term->text, ends_in_initial ? "*" : "", NULL);
    return tp_search_pattern_init(&term->pattern, phrase,
                                  is_prose(term->usual) && !is_exact ? self->inflections : NULL) ||
           refuse(self, "the phrase is too long");
}

static gboolean read_term(parser *self, const char *outer)
{
    GArray *terms = self->query->terms;
    if (terms->len == TP_MOST_QUERY_TERMS)
        return refuse(self, "a search may have 1,000 words or phrases at most");
    char *field = field_of(self, outer);
    const tp_query_term term = {
        field,
        usual_field(field),
        g_match_info_fetch_named(self->token, has(self, "phrase") ? "phrase" : "word"),
        .low = NAN,
        .high = NAN,
        .is_negated = self->is_negated,
        .place = self->place};
    g_array_append_val(terms, term);
    if (!compile_term(self, &g_array_index(terms, tp_query_term, terms->len - 1)))
        return FALSE;
    advance(self);
    return add_step(self, TP_STEP_TERM);
}

static gboolean read_expression(parser *self, const char *field);

static gboolean read_brackets(parser *self, const char *outer)
{
    g_autofree char *field = field_of(self, outer);
    const size_t start = self->place;
    if (++self->depth > MOST_DEPTH)
        return refuse(self, "the brackets lie too deep");
    advance(self);
    if (!read_expression(self, field))
        return FALSE;
    if (!has(self, "close"))
        return tp_refuse_query(self->query, start, "this bracket is never closed", self->error);
    self->depth--;
    advance(self);
    return TRUE;
}

/* Plain words in a row belong together: "insomnia OR sleep apnea". */
static gboolean read_operand(parser *self, const char *field)
{
    if (has(self, "open"))
        return read_brackets(self, field);
    if (has(self, "operator") || is_at_end(self))
        return refuse(self, "a word is missing");
    if (!has(self, "word") && !has(self, "phrase"))
        return refuse(self, strchr("[]", self->query->text[self->place])
                                ? "square brackets name a field, right after a word, as in tau[ti]"
                                : "this quotation mark is never closed");
    const gboolean is_plain = is_at_plain_word(self);
    gboolean done = read_term(self, field);
    while (done && is_plain && is_at_plain_word(self))
        done = read_term(self, field) && add_step(self, TP_STEP_AND);
    return done;
}

static gboolean read_signed_operand(parser *self, const char *field)
{
    if (!is_at(self, "NOT"))
        return read_operand(self, field);
    advance(self);
    self->is_negated = !self->is_negated;
    const gboolean done = read_operand(self, field);
    self->is_negated = !self->is_negated;
    return done && add_step(self, TP_STEP_NOT);
}

/* As in PubMed, operators go from left to right. */
static gboolean read_expression(parser *self, const char *field)
{
    gboolean done = read_signed_operand(self, field);
    while (done && !is_at_end(self)) {
        const gboolean is_or = is_at(self, "OR");
        if (is_or || is_at(self, "AND"))
            advance(self);
        done = read_signed_operand(self, field) && add_step(self, is_or ? TP_STEP_OR : TP_STEP_AND);
    }
    return done;
}

static void clear_term(void *data)
{
    const tp_query_term *term = data;
    g_free(term->field);
    g_free(term->text);
    pcre2_code_free(term->pattern.code);
}

tp_query *tp_query_new(const char *text, const tp_inflections *inflections, GError **error)
{
    if (strlen(text) > LONGEST_QUERY || !g_utf8_validate(text, -1, NULL))
        return tp_fail_null(error, TP_ERROR_OPTION, "a search must be UTF-8 text of up to %d bytes",
                            LONGEST_QUERY);
    g_autoptr(tp_query) query = g_new(tp_query, 1);
    *query = (tp_query){text, g_array_new(FALSE, FALSE, sizeof(tp_query_term)),
                        g_array_new(FALSE, FALSE, sizeof(tp_query_step))};
    g_array_set_clear_func(query->terms, clear_term);
    g_autoptr(GRegex) tokens = g_regex_new(tp_query_token_pattern, 0, 0, NULL);
    parser self = {query, inflections, tokens, .error = error};
    advance(&self);
    const gboolean done = read_expression(&self, "") &&
                          (!has(&self, "close") || refuse(&self, "this bracket was never opened"));
    g_match_info_unref(self.token);
    return done ? g_steal_pointer(&query) : NULL;
}

void tp_query_free(tp_query *query)
{
    if (!query)
        return;
    g_array_unref(query->terms);
    g_array_unref(query->steps);
    g_free(query);
}

gboolean tp_query_holds(const tp_query *query, const uint32_t *counts)
{
    guchar stack[2 * MOST_DEPTH] = {0}, *top = stack;
    for (guint i = 0; i < query->steps->len; i++) {
        const tp_query_step step = g_array_index(query->steps, tp_query_step, i);
        if (step == TP_STEP_TERM) {
            *++top = *counts++ > 0;
        } else if (step == TP_STEP_NOT) {
            *top = !*top;
        } else {
            top--;
            *top = step == TP_STEP_AND ? top[0] && top[1] : top[0] || top[1];
        }
    }
    return *top;
}
