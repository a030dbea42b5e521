/* Markdown: the prose, without its marks, addresses and blocks of code. */
#include "read/format.h"
#include "read/syntax/markup.h"

enum {
    LONGEST_ADDRESS = 2000,
};

static gboolean probe(tp_file *file, tp_span head)
{
    tp_span extension = tp_span_of(file->extension);
    return tp_is_one_of(extension, "md|markdown|rmd|qmd") ||
           (tp_span_empty(extension) && tp_starts(head, "# "));
}

static void read_setting(tp_builder *builder, tp_span line)
{
    const char *colon = tp_until(line, ':');
    if (colon == line.end || !g_ascii_isalpha(*line.at) || colon - line.at > 40)
        return;
    tp_span key = {line.at, colon}, value = tp_trim((tp_span){colon + 1, line.end});
    if (tp_span_length(value) > 1 && strchr("\"'", *value.at) && value.end[-1] == *value.at)
        value = (tp_span){value.at + 1, value.end - 1};
    if (tp_is_one_of(key, "date|year"))
        tp_fill(builder, TP_SLOT_YEAR, value);
    g_autofree char *name = g_strndup(key.at, tp_span_length(key));
    if (tp_is_one_of(key, "title"))
        tp_fill(builder, TP_SLOT_TITLE, value);
    else if (!tp_is_one_of(key, "year"))
        tp_keep_field(builder, name, value);
}

/* The settings between two lines of "---" at the top. */
static void read_front_matter(tp_builder *builder, tp_span *rest)
{
    tp_span block = *rest, line;
    if (!tp_next_line(&block, &line) || !tp_is(line, "---") || !tp_find(block, "\n---") ||
        !tp_has((tp_span){block.at, tp_until(block, '\n')}, ':'))
        return;
    while (tp_next_line(&block, &line) && !tp_starts(line, "---"))
        read_setting(builder, line);
    *rest = block;
}

static gboolean is_made_of(tp_span line, const char *characters)
{
    while (line.at < line.end && strchr(characters, *line.at))
        line.at++;
    return tp_span_empty(line);
}

/* Passes what follows a link's text: "(address)" or "[reference]". */
static const char *link_end(const char *bracket, const char *end, const char **unclosed_until)
{
    tp_span target = tp_span_first((tp_span){bracket + 1, end}, LONGEST_ADDRESS);
    if (tp_span_empty(target) || !strchr("([", *target.at) || bracket < *unclosed_until)
        return bracket;
    const char *close = tp_until(target, *target.at == '(' ? ')' : ']');
    if (close == target.end)
        *unclosed_until = close;
    return close < target.end ? close : bracket;
}

static void put_inline(tp_buffer *out, tp_span line)
{
    char *start = tp_buffer_reserve(out, tp_span_length(line)), *to = start;
    const char *unclosed_until = line.at;
    for (const char *at = line.at; start && at < line.end; at++) {
        gboolean inner = at > line.at && at + 1 < line.end;
        if (*at == '\\' && at + 1 < line.end && g_ascii_ispunct(at[1]))
            *to++ = *++at;
        else if (*at == ']')
            at = link_end(at, line.end, &unclosed_until);
        else if (*at == '_' && inner && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]))
            *to++ = '_';
        else if (*at == '|')
            *to++ = ' ';
        else if (*at != '*' && *at != '_' && *at != '`' && *at != '[' &&
                 (*at != '!' || at[1] != '['))
            *to++ = *at;
    }
    out->length += (size_t)(to - start);
}

/* Takes the marks of quotes, lists and headings off the line; returns whether it starts a block. */
static gboolean strip_block_marks(tp_span *line, gboolean *heading)
{
    while (tp_skip(line, ">"))
        *line = tp_trim(*line);
    const char *marks = line->at;
    while (marks < line->end && *marks == '#')
        marks++;
    *heading = marks > line->at && marks < line->end && *marks == ' ';
    if (*heading) {
        line->at = marks;
        while (tp_ends(*line, "#") && !g_ascii_isalpha(line->end[-2]))
            line->end--;
    }
    return *heading || tp_skip(line, "- ") || tp_skip(line, "* ") || tp_skip(line, "+ ");
}

static gboolean is_link_definition(tp_span line)
{
    return tp_starts(line, "[") && !tp_starts(line, "[^") &&
           tp_starts((tp_span){tp_until(line, ']'), line.end}, "]: ") && tp_has(line, '/');
}

static void read_line(tp_piece *piece, tp_buffer *prose, tp_span line, gboolean underlined)
{
    gboolean heading, top = tp_starts(line, "# ") || underlined;
    gboolean block = strip_block_marks(&line, &heading);
    if (is_made_of(line, "-=*_|: ") || is_link_definition(line)) {
        tp_put(prose, prose->length ? "\n\n" : "");
    } else if (top && !prose->length && !tp_filled(piece->builder, TP_SLOT_TITLE)) {
        put_inline(prose, line);
        tp_fill(piece->builder, TP_SLOT_TITLE, tp_span_in(prose));
        prose->length = 0;
    } else {
        tp_put(prose, block ? "\n\n" : "\n");
        put_inline(prose, line);
        tp_put(prose, heading ? "\n\n" : "");
    }
}

static gboolean parse(tp_piece *piece)
{
    g_auto(tp_buffer) prose = {0};
    tp_span rest = tp_trim(piece->bytes), line;
    read_front_matter(piece->builder, &rest);
    for (const char *fence = NULL; tp_next_line(&rest, &line);) {
        line = tp_trim(line);
        if (fence)
            fence = tp_starts(line, fence) ? NULL : fence;
        else if ((tp_starts(line, "```") && !tp_find((tp_span){line.at + 3, line.end}, "```")) ||
                 tp_starts(line, "~~~"))
            fence = *line.at == '`' ? "```" : "~~~";
        else
            read_line(piece, &prose, line, tp_starts(rest, "==="));
    }
    tp_put_unmarked(piece->scratch, tp_span_in(&prose), TP_KNOWN_TAGS);
    tp_fill(piece->builder, TP_SLOT_TEXT, tp_span_in(piece->scratch));
    tp_end_document(piece);
    return tp_buffer_finish(&prose, &piece->error);
}

const tp_format tp_markdown_format = {.probe = probe, .parse = parse};
