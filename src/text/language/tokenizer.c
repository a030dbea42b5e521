#include "text/language/tokenizer.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "text/corpus/turns.h"
#include "text/language/directions.h"
#include "text/language/korean.h"
#include "text/language/segmenter.h"

#define HANGUL "\\x{AC00}-\\x{D7A3}\\x{1100}-\\x{11FF}"
/* A letter, mark or digit of a script that has spaces, other than Hangul. */
#define LETTER "[^\\p{Z}\\p{P}\\p{S}\\p{C}" HANGUL TP_UNSPACED_LETTERS "]"
#define HYPHENS "\\x{2010}\\x{2011}-"
#define PREFIXES "non|anti|pre|post|co|re|multi|meta|semi|sub|micro|inter|intra"
#define PASS_OVER "(*SKIP)(*FAIL)"

/* A hyphen between plain words parts them, so that "amyloid-beta" and "amyloid beta" agree. */
static const char default_pattern[] =
    "(?:https?://|ftp://|www\\.|10\\.\\d{4,9}/)\\S++" PASS_OVER
    "|[A-Za-z0-9._+-]{1,64}+@[A-Za-z0-9-]++\\.[A-Za-z0-9.-]*[A-Za-z]" PASS_OVER
    "|(?:&|(?<=\\s)(?=#\\d|quot;))#?[a-z0-9]{2,6};" PASS_OVER            /* HTML entities */
    "|\\d\\d?(?::\\d\\d){1,2}(?: ?[AaPp]\\.?[Mm]\\b)?+(?!\\w)" PASS_OVER /* times */
    "|(?<=\\d)[" HANGUL "]++" PASS_OVER /* Korean units and counters */
    "|(?<=[" HANGUL "])\\([" TP_UNSPACED_LETTERS
    "]{1,16}+\\)" PASS_OVER /* a word again, in Hanja */
    "|[" HANGUL "]++|([" TP_UNSPACED_LETTERS "]{1,4096}+)"
    "|(?:[A-Za-z]\\.){2,8}+(?!" LETTER ")"              /* U.S. */
    "|(?:(?i:" PREFIXES ")[" HYPHENS "](?=[a-z]{3}))?+" /* non-invasive */
    LETTER "++(?:"
    "['\\x{2019}\\x{AD}\\x{200C}\\x{200D}]" LETTER "++"                /* don't */
    "|(?<=\\p{L}|\\p{L}\\d)[" HYPHENS "]\\d" LETTER "*+"               /* IL-6 */
    "|(?<=[A-Z0-9])[" HYPHENS "](?![A-Z]?[a-z]{2}|\\d)" LETTER "{2,}+" /* PD-L1 */
    "|(?<=[A-Z])&[A-Z]" LETTER "*+"                                    /* R&D */
    "){0,8}+(?:\\+\\+|(?<=\\b[A-Za-z])#)?+";                           /* C++ */

enum {
    LONGEST_SENTENCE = 120,     /* tokens; captions have no full stops, and must still split */
    LONGEST_NUMBER = 2,         /* digits; enough for "type 2 diabetes" */
    SHORTEST_WRAPPED_LINE = 40, /* bytes */
    LONGEST_WRAPPED_LINE = 100, /* characters; or twice as many bytes */
    LONGEST_NUMBER_TAIL = 16,   /* bytes */
    LONGEST_PREFIX = 5,
    LONGEST_BRACKETED_PART = 12, /* bytes */
    RECENT_BITS = 13,
    UNSPACED_RUN = 2, /* PCRE2's status when the pattern's one group has matched */
    NEW_SENTENCE = TP_AFTER_BREAK | TP_STARTS_SENTENCE,
    NEW_PARAGRAPH = NEW_SENTENCE | TP_STARTS_PARAGRAPH,
};

/* A spelling of up to 16 bytes, padded with zeros, and its number in a list. */
typedef struct {
    uint64_t bytes[2];
    uint32_t number, list;
} recent_spelling;

struct tp_tokenizer {
    pcre2_code *code;
    pcre2_match_data *match;
    tp_segmenter *segmenter; /* made when first needed */
    gboolean is_default, is_compiled;
    uint32_t lists; /* how many it has started */
    recent_spelling recent[1 << RECENT_BITS];
};

typedef struct {
    const char *text, *end;
    const char *word, *word_end;
    const char *judged_until; /* the end of the last stretch without lower case */
    gboolean all_caps;        /* in that stretch */
    const char *run_end;      /* of the letters that the segmenter is working through */
    const char *line;         /* the start of the line in hand */
    const tp_turn *turn, *turns_end;
    const char *next_turn; /* where `turn` begins; the text's end if none is left */
    tp_token marks;        /* for the next token */
    const char *opening;   /* where its sentence or turn begins, if that is not at the word */
} scan;

void tp_token_list_clear(tp_token_list *list)
{
    tp_names_clear(&list->spellings);
    tp_buffer_clear(&list->tokens);
    tp_buffer_clear(&list->sentences);
}

gboolean tp_token_list_ok(tp_token_list *list, GError **error)
{
    if (list->spellings.count > TP_SPELLING_MASK)
        return tp_fail(error, TP_ERROR_INPUT, "a record has over 16 million different words");
    return tp_names_ok(&list->spellings, error) && tp_buffer_finish(&list->tokens, error) &&
           tp_buffer_finish(&list->sentences, error);
}

static gboolean fail_in_pattern(tp_error_code code, int cause, GError **error)
{
    PCRE2_UCHAR message[256];
    pcre2_get_error_message(cause, message, sizeof message);
    return tp_fail(error, code, "--token-pattern: %s", (char *)message);
}

tp_tokenizer *tp_tokenizer_new(const char *pattern, GError **error)
{
    g_autoptr(tp_tokenizer) tokenizer = g_new0(tp_tokenizer, 1);
    int cause = 0;
    PCRE2_SIZE place = 0;
    uint32_t options = PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | (pattern ? PCRE2_UCP : 0);
    tokenizer->is_default = !pattern;
    tokenizer->code = pcre2_compile((PCRE2_SPTR)(pattern ? pattern : default_pattern),
                                    PCRE2_ZERO_TERMINATED, options, &cause, &place, NULL);
    tokenizer->match = pcre2_match_data_create(2, NULL);
    if (!tokenizer->code || !tokenizer->match) {
        fail_in_pattern(TP_ERROR_OPTION, tokenizer->code ? PCRE2_ERROR_NOMEMORY : cause, error);
        return NULL;
    }
    tokenizer->is_compiled = pcre2_jit_compile(tokenizer->code, PCRE2_JIT_COMPLETE) == 0;
    return g_steal_pointer(&tokenizer);
}

void tp_tokenizer_free(tp_tokenizer *tokenizer)
{
    if (!tokenizer)
        return;
    pcre2_code_free(tokenizer->code);
    pcre2_match_data_free(tokenizer->match);
    tp_segmenter_free(tokenizer->segmenter);
    g_free(tokenizer);
}

static inline gboolean is_letter(char c)
{
    return (guchar)((c | 0x20) - 'a') < 26;
}

/* The high bit of each of eight bytes that is not an ASCII letter. */
static inline uint64_t other_than_letters(uint64_t bytes)
{
    const uint64_t ones = 0x0101010101010101U, high = 0x80 * ones;
    uint64_t folded = (bytes | 0x20 * ones) & ~high;
    return (~(folded + (0x80 - 'a') * ones) | (folded + (0x7f - 'z') * ones) | bytes) & high;
}

static inline const char *skip_letters(const char *at, const char *end)
{
    for (uint64_t bytes; end - at >= 8; at += 8) {
        memcpy(&bytes, at, 8);
        uint64_t others = other_than_letters(GUINT64_FROM_LE(bytes));
        if (others)
            return at + __builtin_ctzll(others) / 8;
    }
    while (is_letter(*at))
        at++;
    return at;
}

enum {
    BEFORE = 1, /* it cannot start a match of the default pattern */
    AFTER = 2,  /* it cannot continue one that is all letters */
};

static const guchar plain_neighbours[256] = {
    [' '] = BEFORE | AFTER,  [','] = BEFORE | AFTER, ['\n'] = BEFORE | AFTER,
    ['\r'] = BEFORE | AFTER, ['('] = BEFORE | AFTER, [')'] = BEFORE | AFTER,
    ['['] = BEFORE | AFTER,  [']'] = BEFORE | AFTER, ['"'] = BEFORE | AFTER,
    ['/'] = BEFORE | AFTER,  ['?'] = BEFORE | AFTER, ['!'] = BEFORE | AFTER,
    ['%'] = AFTER,           ['='] = AFTER,          ['<'] = AFTER,
    ['>'] = AFTER,           ['.'] = BEFORE,         [':'] = BEFORE,
    [';'] = BEFORE,          ['-'] = BEFORE,         ['\0'] = AFTER,
};

static gboolean ends_plain_word(const char *word, const char *end)
{
    if (*end == '.' || *end == ':' || (*end == ';' && *word != 'q'))
        return end[1] == ' ' || end[1] == '\n' || !end[1];
    return *end == '-' && g_ascii_islower(end[-1]) && is_letter(end[1]) &&
           end - word > LONGEST_PREFIX;
}

/* Nearly all words are plain letters, which the default pattern would give more slowly. */
static inline gboolean find_plain_word(scan *self, const char *from)
{
    from += *from == ' ';
    while (plain_neighbours[(guchar)*from] & BEFORE)
        from++;
    const char *end = skip_letters(from, self->end);
    self->word = from;
    self->word_end = end;
    return end > from && ((plain_neighbours[(guchar)*end] & AFTER) || ends_plain_word(from, end));
}

/* The same short cut for Korean, once find_plain_word has found where the word would start. */
static inline gboolean find_plain_hangul(scan *self)
{
    const char *end = self->word;
    while (tp_is_hangul(end))
        end += 3;
    self->word_end = end;
    return end > self->word && self->word > self->text && self->word[-1] == ' ' && !(*end & 0x80);
}

/* The same short cut for the digits of "12", "0.05" or "3-4", which start no DOI, time or address.
 */
static inline gboolean find_plain_number(scan *self)
{
    while (*self->word && plain_neighbours[(guchar)*self->word])
        self->word++;
    const char *end = self->word;
    while (g_ascii_isdigit(*end))
        end++;
    const char *rest = end;
    while (rest - end < LONGEST_NUMBER_TAIL &&
           (g_ascii_isdigit(*rest) || *rest == '.' || *rest == '-'))
        rest++;
    self->word_end = end;
    return end > self->word && self->word > self->text && !(self->word[-1] & 0x80) &&
           (plain_neighbours[(guchar)*rest] & AFTER) && (rest == end || *rest != '/');
}

/* Returns PCRE2's status. */
static int find_match(tp_tokenizer *tokenizer, scan *self, const char *from)
{
    int status = (tokenizer->is_compiled ? pcre2_jit_match : pcre2_match)(
        tokenizer->code, (PCRE2_SPTR)self->text, (size_t)(self->end - self->text),
        (size_t)(from - self->text), PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY, tokenizer->match, NULL);
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(tokenizer->match);
    if (status >= 0) {
        self->word = self->text + span[0];
        self->word_end = self->text + span[1];
    }
    return status;
}

/* Finds the first word from `from` on, or leaves self->word NULL. */
static gboolean find_other_word(tp_tokenizer *tokenizer, scan *self, const char *from,
                                GError **error)
{
    if (from >= self->run_end) {
        if (tokenizer->is_default && (find_plain_hangul(self) || find_plain_number(self)))
            return TRUE;
        int status = find_match(tokenizer, self, from);
        if (status < 0) {
            self->word = NULL;
            return status == PCRE2_ERROR_NOMATCH || fail_in_pattern(TP_ERROR_INPUT, status, error);
        }
        if (status != UNSPACED_RUN || !tokenizer->is_default)
            return TRUE;
        if (!tokenizer->segmenter && !(tokenizer->segmenter = tp_segmenter_new(error)))
            return FALSE;
        from = self->word;
        self->run_end = self->word_end;
        if (!tp_segmenter_start(tokenizer->segmenter, from, (size_t)(self->run_end - from), error))
            return FALSE;
    }
    self->word = from;
    self->word_end = tp_segmenter_next(tokenizer->segmenter);
    return TRUE;
}

/* "Mr." and the "F." of "John F. Kennedy" end no sentence. */
static gboolean follows_title(const scan *self, const char *dot)
{
    static const char *const titles[] = {"Mr", "Mrs", "Ms", "Dr", "St", "Gen", "Prof", NULL};
    const char *begin = dot;
    while (begin > self->text && dot - begin < 5 && is_letter(begin[-1]))
        begin--;
    if (!g_ascii_isupper(*begin) || dot - begin > 4)
        return FALSE;
    if (dot - begin > 1) {
        char word[5] = {0};
        memcpy(word, begin, (size_t)(dot - begin));
        return g_strv_contains(titles, word);
    }
    if (begin == self->text || *--begin != ' ')
        return FALSE;
    while (begin > self->text && g_ascii_islower(begin[-1]))
        begin--;
    return begin > self->text && g_ascii_isupper(begin[-1]) && g_ascii_islower(*begin);
}

static gboolean ends_sentence(const scan *self, const char *at)
{
    if (*at == '.' || *at == '!' || *at == '?')
        return (g_ascii_isspace(at[1 + strspn(at + 1, "\"')]")]) || (guchar)at[1] >= 0xC2) &&
               !(*at == '.' && follows_title(self, at));
    if ((guchar)*at < 0xD0)
        return FALSE;
    static const gunichar stops[] = {U'。', U'！', U'？', U'．', U'।', U'؟', U'۔', U'։', U'።'};
    for (size_t i = 0; i < G_N_ELEMENTS(stops); i++)
        if (g_utf8_get_char(at) == stops[i])
            return TRUE;
    return FALSE;
}

/* A line too long to have been wrapped is a paragraph, if it ends with its sentence. A phrase runs
 * on only from a line that may have been wrapped, and not into a capital, as in a table or list. */
static tp_token marks_of_line_end(scan *self, const char *at, tp_token marks)
{
    const char *line = self->line;
    self->line = at + 1;
    if (at - line <= (*line == '\r'))
        return NEW_PARAGRAPH;
    if (at - line > LONGEST_WRAPPED_LINE && (at - line > 2L * LONGEST_WRAPPED_LINE ||
                                             g_utf8_strlen(line, at - line) > LONGEST_WRAPPED_LINE))
        return marks & TP_STARTS_SENTENCE ? NEW_PARAGRAPH : TP_AFTER_BREAK;
    gboolean runs_on = at - line >= SHORTEST_WRAPPED_LINE && !g_ascii_isdigit(*self->word) &&
                       !g_unichar_isupper(g_utf8_get_char(self->word));
    return runs_on ? 0 : TP_AFTER_BREAK;
}

/* Whether a bracket's content ends here, or after a part joined by a hyphen, as in "(α-syn)". */
static gboolean closes_bracket(const char *at)
{
    static const char ends[] = ")];,";
    if (*at == '-')
        for (const char *limit = at + LONGEST_BRACKETED_PART;
             at < limit && (guchar)*at > ' ' && !strchr(ends, *at);)
            at++;
    return *at && strchr(ends, *at);
}

/* The word's marks, from the spaces and punctuation before it. */
static tp_token marks_between(const char *gap, scan *self)
{
    size_t length = (size_t)(self->word - gap);
    if (!length)
        return TP_AFTER_NOTHING;
    if ((length == 1 && *gap == '-') || (length == 3 && g_str_has_prefix(gap, "\u2010")))
        return TP_AFTER_HYPHEN;
    tp_token marks = 0;
    for (const char *at = gap; at < self->word; at++) {
        if (*at == '\n')
            marks |= marks_of_line_end(self, at, marks);
        else if (at[0] == '\xC2' && at[1] == '\xA0')
            at++;
        else if (*at != ' ' && *at != '\r')
            marks |= ends_sentence(self, at) ? NEW_SENTENCE : TP_AFTER_BREAK;
    }
    if ((self->word[-1] == '(' || self->word[-1] == '[') && closes_bracket(self->word_end))
        marks |= TP_BRACKETED;
    return marks;
}

/* The end of the stage direction that the word opens, or NULL. */
static const char *direction_end(const char *gap, const char *word)
{
    const char *after = word - (word > gap && word[-1] == ' ');
    gboolean opens =
        (after > gap && (after[-1] == '(' || after[-1] == '[')) ||
        (after - gap >= 3 && (!memcmp(after - 3, "（", 3) || !memcmp(after - 3, "【", 3)));
    return opens ? tp_direction_end(word) : NULL;
}

static void pass_over(scan *self, const char *end)
{
    self->word_end = self->run_end = end;
    self->marks = (self->marks & ~(tp_token)TP_BRACKETED) | TP_AFTER_BREAK;
}

static void start_turn(scan *self, const char *gap)
{
    self->opening = self->next_turn;
    self->marks = NEW_PARAGRAPH | TP_STARTS_TURN;
    pass_over(self, MAX(gap, self->text + self->turn->speech));
    self->next_turn = ++self->turn < self->turns_end ? self->text + self->turn->begin : self->end;
}

/* A sentence starts with any quotation mark or bracket before its first word. */
static const char *sentence_start(const scan *self, const char *gap)
{
    const char *at = self->word;
    while (at > gap && !g_ascii_isspace(at[-1]))
        at--;
    return self->opening ? self->opening : at > gap ? at : self->word;
}

static gboolean is_caseless(const char *at)
{
    return (guchar)*at >= 0xD0 && (guchar)*at != 0xE2; /* past Latin and Greek; not punctuation */
}

/* Capitals are a style, not acronyms, where they fill a line or run on for several words. */
static gboolean is_all_caps(scan *self)
{
    if (self->word < self->judged_until)
        return self->all_caps;
    const char *begin = self->word, *end = self->word;
    while (begin > self->text && !g_ascii_islower(begin[-1]) && (guchar)begin[-1] < 0xC4 &&
           begin[-1] != '\n' && begin > self->judged_until)
        begin--;
    size_t joins = 0;
    for (; *end && !g_ascii_islower(*end) && *end != '\n' && !is_caseless(end); end++)
        joins += end > begin && *end == ' ' && g_ascii_isupper(end[-1]) &&
                 g_ascii_isupper(end[1]) && !g_ascii_islower(end[2]);
    gboolean whole_line = (begin == self->text || begin[-1] == '\n') && (!*end || *end == '\n');
    self->judged_until = end;
    self->all_caps = joins >= (whole_line ? 1 : 3);
    return self->all_caps;
}

static gboolean is_number(const char *word, size_t length)
{
    return g_ascii_isdigit(*word) && strspn(word, "0123456789") >= length;
}

/* The spelling's number. A small cache finds most short ones without hashing them in full. */
static inline uint32_t number_of(tp_tokenizer *tokenizer, const scan *self, size_t length,
                                 tp_names *spellings)
{
    static const guchar ones[32] = {255, 255, 255, 255, 255, 255, 255, 255,
                                    255, 255, 255, 255, 255, 255, 255, 255};
    uint64_t bytes[2], mask[2];
    if (length > sizeof bytes || (size_t)(self->end - self->word) < sizeof bytes)
        return tp_names_add(spellings, self->word, length);
    memcpy(bytes, self->word, sizeof bytes);
    memcpy(mask, ones + sizeof mask - length, sizeof mask);
    uint64_t head = bytes[0] & mask[0], tail = bytes[1] & mask[1];
    recent_spelling *recent =
        &tokenizer->recent[(head + 31 * tail) * 0x9e3779b97f4a7c15U >> (64 - RECENT_BITS)];
    if ((recent->bytes[0] ^ head) | (recent->bytes[1] ^ tail) | (recent->list ^ tokenizer->lists))
        *recent = (recent_spelling){
            {head, tail}, tp_names_add(spellings, self->word, length), tokenizer->lists};
    return recent->number;
}

static inline uint32_t add_spelling(tp_tokenizer *tokenizer, scan *self, size_t length,
                                    tp_names *spellings)
{
    const char *word = self->word;
    if ((guchar)(word[1] - 'A') >= 26 || length < 2 || g_ascii_islower(self->word_end[-1]) ||
        !is_all_caps(self))
        return number_of(tokenizer, self, length, spellings);
    char marked[TP_LONGEST_TOKEN + 1] = {TP_ALL_CAPS};
    memcpy(marked + 1, word, length);
    return tp_names_add(spellings, marked, length + 1);
}

gboolean tp_tokenize_turns(tp_tokenizer *tokenizer, const char *text, size_t length,
                           const tp_buffer *turns, tp_token_list *list, GError **error)
{
    scan self = {text,
                 text + length,
                 .word_end = text,
                 .judged_until = text,
                 .run_end = text,
                 .line = text,
                 .next_turn = text + length,
                 .marks = NEW_PARAGRAPH};
    if (turns->length) {
        self.turn = tp_items(turns, tp_turn);
        self.turns_end = self.turn + tp_count(turns, tp_turn);
        self.next_turn = text + self.turn->begin;
    }
    tokenizer->lists += !list->spellings.count;
    size_t sentence_length = 0;
    while (self.word_end < self.end) {
        const char *gap = self.word_end;
        if (!tokenizer->is_default || !find_plain_word(&self, gap)) {
            if (!find_other_word(tokenizer, &self, gap, error))
                return FALSE;
            if (!self.word)
                break;
        }
        if (self.word >= self.next_turn && self.turn) {
            start_turn(&self, gap);
            continue;
        }
        if (self.word != gap + 1 || *gap != ' ') {
            tp_token marks = marks_between(gap, &self);
            if (marks & self.marks &
                TP_AFTER_BREAK) /* the number was passed over, and is parted from it */
                self.marks &= ~TP_AFTER_NUMBER;
            self.marks |= marks;
            const char *end = direction_end(gap, self.word);
            if (end) {
                pass_over(&self, end);
                continue;
            }
        }
        size_t word_length = (size_t)(self.word_end - self.word);
        tp_token number = is_number(self.word, word_length) ? TP_AFTER_NUMBER : 0;
        if (word_length > TP_LONGEST_TOKEN ||
            (number && tokenizer->is_default && word_length > LONGEST_NUMBER)) {
            pass_over(&self, self.word_end);
            self.marks |= number;
            continue;
        }
        if ((self.marks & TP_STARTS_SENTENCE) || ++sentence_length == LONGEST_SENTENCE) {
            self.marks |= TP_STARTS_SENTENCE;
            sentence_length = 0;
            tp_push(&list->sentences, uint32_t, (uint32_t)(sentence_start(&self, gap) - text));
            self.opening = NULL;
        }
        tp_token token = add_spelling(tokenizer, &self, word_length, &list->spellings) | self.marks;
        tp_push(&list->tokens, tp_token, token);
        self.marks = number;
    }
    return TRUE;
}

gboolean tp_tokenize(tp_tokenizer *tokenizer, const char *text, size_t length, tp_token_list *list,
                     GError **error)
{
    return tp_tokenize_turns(tokenizer, text, length, &(tp_buffer){0}, list, error);
}
