#include "cli/catalog.h"

#include <string.h>

enum {
    LONGEST_NAME = 48
};

gboolean cli_find_command(const char *name, topicle_command_info *info)
{
    for (size_t i = 0; topicle_command(i, info); i++)
        if (g_str_equal(info->name, name))
            return TRUE;
    return FALSE;
}

topicle_option_info *cli_options(const char *command)
{
    GArray *options = g_array_new(TRUE, TRUE, sizeof(topicle_option_info));
    guint common = 0;
    topicle_option_info option;
    for (size_t i = 0; topicle_option(command, i, &option); i++) {
        guint place = options->len;
        for (guint j = common; j < options->len; j++)
            if (g_str_equal(g_array_index(options, topicle_option_info, j).group, option.group))
                place = j + 1;
        if (option.common) {
            option.group = "Main options";
            place = common++;
        }
        g_array_insert_val(options, place, option);
    }
    return (topicle_option_info *)(void *)g_array_free(options, FALSE);
}

const topicle_option_info *cli_find_option(const topicle_option_info *options, const char *word)
{
    size_t length = strcspn(word, "=");
    for (; options->name; options++)
        if (strlen(options->name) == length && strncmp(options->name, word, length) == 0)
            return options;
    return NULL;
}

char *cli_option_names(const topicle_option_info *option, const char *separator)
{
    GString *names = g_string_new(NULL);
    for (const char *letter = option->letters; *letter; letter++)
        g_string_append_printf(names, "-%c%s", *letter, separator);
    g_string_append_printf(names, "--%s", option->name);
    return g_string_free(names, FALSE);
}

char *cli_option_help(const topicle_option_info *option)
{
    if (!option->fallback || !option->placeholder)
        return g_strdup(option->help);
    return g_strdup_printf("%s (default: %s)", option->help, option->fallback);
}

/* The edit distance, in which swapping two neighbours counts as one edit. */
static size_t count_edits(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_NAME), columns = strnlen(b, LONGEST_NAME);
    size_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t least = MAX(i, j);
            if (i && j)
                least = MIN(MIN(edits[i - 1][j], edits[i][j - 1]) + 1,
                            edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = MIN(least, edits[i - 2][j - 2] + 1);
            edits[i][j] = least;
        }
    }
    return edits[rows][columns];
}

typedef struct {
    const char *name;
    size_t edits;
} guess;

static void consider(guess *best, const char *typed, const char *name)
{
    g_autofree char *word = g_ascii_strdown(typed, (gssize)strcspn(typed, "="));
    size_t edits = count_edits(word, name);
    size_t shorter = MIN(strlen(word), strlen(name));
    if (shorter >= 3 && (strstr(name, word) || strstr(word, name)))
        edits = MIN(edits, g_str_has_prefix(name, word) ? 1 : 2);
    else if (edits > (shorter + 1) / 3)
        return;
    if (!best->name || edits < best->edits)
        *best = (guess){name, edits};
}

const char *cli_nearest_command(const char *typed)
{
    guess best = {0};
    topicle_command_info command;
    for (size_t i = 0; topicle_command(i, &command); i++)
        consider(&best, typed, command.name);
    consider(&best, typed, "help");
    consider(&best, typed, "--version");
    return best.name;
}

const char *cli_nearest_option(const topicle_option_info *options, const char *typed)
{
    guess best = {0};
    for (; options->name; options++)
        consider(&best, typed, options->name);
    consider(&best, typed, "help");
    return best.name;
}
