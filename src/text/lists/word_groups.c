#include "text/lists/word_groups.h"

#include "base/span.h"
#include "text/lists/word_table.h"

typedef struct {
    const char *path;
    GPtrArray *groups; /* at first, each row's cells that hold words, the leading one first */
    tp_word_header columns;
    gboolean tabular; /* cells, not colons, set the names apart */
    char separator;
} groups_file;

static void add_words(const char *cell, GStrvBuilder *group)
{
    g_auto(GStrv) parts = g_strsplit_set(cell, ":=>,;|\t\n", -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_strv_builder_add(group, *part);
}

/* A list of stop words may well hold "name" and "topic" among others. */
static gboolean is_all_headings(const tp_row *row)
{
    for (size_t c = 0; c < row->count; c++)
        if (*row->cells[c] && tp_heading_kind_of(row->cells[c]) == TP_HEADS_UNKNOWN)
            return FALSE;
    return TRUE;
}

/* Words may run on past the last heading, or lie under none. */
static gboolean holds_words(const tp_word_header *columns, size_t column)
{
    return column >= columns->count || columns->kinds[column] >= TP_HEADS_FURTHER_WORDS;
}

/* Whether the row cannot be a line such as "name: word, word" that was cut at its commas. */
static gboolean shows_table(const tp_row *row, char **cells)
{
    if (!cells[1] || row->separator == ' ')
        return FALSE;
    if (row->in_sheet || row->separator == '\t' || (!row->spaced && !strpbrk(*cells, ":=")))
        return TRUE;
    for (char **cell = cells + (row->separator != ','); *cell; cell++)
        if (strchr(*cell, ','))
            return TRUE;
    return FALSE;
}

static gboolean read_group_row(void *data, const tp_row *row, GError **error)
{
    groups_file *file = data;
    GPtrArray *groups = file->groups;
    if (*row->cells[0] == '#')
        return TRUE;
    /* A single entry above a header was a title. */
    if (!file->columns.count &&
        (!groups->len || (groups->len == 1 && g_strv_length(groups->pdata[0]) == 1)) &&
        is_all_headings(row) && tp_read_word_header(row->cells, row->count, &file->columns)) {
        g_ptr_array_set_size(groups, 0);
        for (size_t c = 0; c < file->columns.count; c++)
            file->columns.kinds[c] =
                *row->cells[c] ? file->columns.kinds[c] : TP_HEADS_FURTHER_WORDS;
        return TRUE;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (*tp_cell_at(row, file->columns.lead))
        g_strv_builder_add(builder, row->cells[file->columns.lead]);
    for (size_t c = 0; c < row->count && *row->cells[c] != '#'; c++)
        if (c != file->columns.lead && *row->cells[c] && holds_words(&file->columns, c))
            g_strv_builder_add(builder, row->cells[c]);
    g_auto(GStrv) cells = g_strv_builder_end(builder);
    file->separator = row->separator;
    if (*cells) {
        file->tabular |= file->columns.count || shows_table(row, cells);
        g_ptr_array_add(groups, g_steal_pointer(&cells));
    }
    return tp_within_entry_limit(file->path, groups->len, error);
}

static void add_name(const char *name, size_t length, GStrvBuilder *group)
{
    g_autofree char *copy = g_strstrip(g_strndup(name, length));
    tp_span own = tp_span_of(copy);
    own.end -= tp_ends(own, ":");
    if (tp_span_length(own) > 2 && tp_starts(own, "\"") && tp_ends(own, "\""))
        own = (tp_span){own.at + 1, own.end - 1};
    copy[own.end - copy] = '\0';
    if (*own.at)
        g_strv_builder_add(group, own.at);
}

/* In a typed line, the name runs to the last colon, as in "Theme 2: Bread, buns: dough, oven". */
static void add_named(const groups_file *file, char **cells, GStrvBuilder *group)
{
    const char gap[] = {file->separator, file->separator == ' ' ? '\0' : ' ', '\0'};
    g_autofree char *line = g_strjoinv(gap, cells);
    const char *end = g_strrstr(line, ": ");
    end = end ? end : strchr(line, ':');
    if (cells[1] && (file->tabular || (!end && !strpbrk(*cells, "=\t") && file->separator != ' ')))
        end = line + strlen(*cells);
    if (end)
        add_name(line, (size_t)(end - line), group);
    add_words(end ? end : line, group);
}

static GPtrArray *read_groups(const char *path, const char *encoding, gboolean named,
                              GError **error)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    groups_file file = {path, rows};
    if (!tp_read_table(path, encoding, read_group_row, &file, error))
        return NULL;
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 0; i < rows->len; i++) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        if (named)
            add_named(&file, rows->pdata[i], builder);
        for (char **cell = rows->pdata[i]; !named && *cell; cell++)
            add_words(*cell, builder);
        g_auto(GStrv) group = g_strv_builder_end(builder);
        if (*group)
            g_ptr_array_add(groups, g_steal_pointer(&group));
    }
    return groups;
}

GPtrArray *tp_read_word_groups(const char *path, const char *encoding, GError **error)
{
    return read_groups(path, encoding, FALSE, error);
}

GPtrArray *tp_read_named_groups(const char *path, const char *encoding, GError **error)
{
    return read_groups(path, encoding, TRUE, error);
}
