#include "cli/arguments.h"

#include <getopt.h>
#include <string.h>

#include "cli/catalog.h"

/* What getopt_long returns, besides letters. */
enum {
    LONG_OPTION = 0,
    NO_VALUE = ':'
};

typedef struct {
    topicle_job *job;
    const char *command;
    const topicle_option_info *options;
    GHashTable *given; /* the options met so far */
    cli_arguments result;
} parser;

static void describe_options(const topicle_option_info *option, GString *letters, GArray *names)
{
    for (; option->name; option++) {
        int value = option->placeholder ? required_argument : optional_argument;
        g_array_append_vals(names, &(struct option){option->name, value, NULL, LONG_OPTION}, 1);
        for (const char *letter = option->letters; *letter; letter++)
            g_string_append_printf(letters, "%c%s", *letter, option->placeholder ? ":" : "");
    }
}

/* Keeps the first complaint, and takes ownership of the text. */
static void complain(parser *p, char *text)
{
    if (p->result.mistake)
        g_free(text);
    else
        p->result.mistake = text;
}

static void reject(parser *p, const char *word)
{
    const char *meant = cli_nearest_option(p->options, word + strspn(word, "-"));
    g_autofree char *advice = meant ? g_strdup_printf("did you mean --%s?", meant)
                                    : g_strdup_printf("see: topicle help %s", p->command);
    complain(p, g_strdup_printf("%s has no option %.*s; %s", p->command, (int)strcspn(word, "="),
                                word, advice));
}

/* The option that `word` names in full after so many dashes, or NULL. */
static const topicle_option_info *spelt_out(const parser *p, const char *word, size_t dashes)
{
    return strspn(word, "-") == dashes ? cli_find_option(p->options, word + dashes) : NULL;
}

/* getopt_long takes abbreviations, which a new option would break, and reads -output as -o utput.
 */
static const topicle_option_info *identify(const parser *p, const char *word, int letter)
{
    if (g_str_has_prefix(word, "--"))
        return spelt_out(p, word, 2);
    if (word[2] && spelt_out(p, word, 1))
        return NULL;
    for (const topicle_option_info *option = p->options; option->name; option++)
        if (strchr(option->letters, letter))
            return option;
    return NULL;
}

static void take_option(parser *p, const char *word, int found, const char *value)
{
    const topicle_option_info *option = identify(p, word, found == NO_VALUE ? optopt : found);
    if (!option) {
        reject(p, word);
        return;
    }
    if (found == NO_VALUE || (value && spelt_out(p, value, 2))) {
        complain(p, g_strdup_printf("%s needs a value: %s", word, option->placeholder));
        return;
    }
    if (!g_hash_table_add(p->given, (void *)option) && !option->repeatable) {
        g_autofree char *names = cli_option_names(option, " or ");
        complain(p, g_strdup_printf("%s can be given only once", names));
        return;
    }
    if (value == word + 2 && *value == '=') /* -k=20 */
        value++;
    if (topicle_job_set(p->job, option->name, value) != TOPICLE_OK)
        complain(p, g_strdup(topicle_job_error(p->job)));
    p->result.has_output |= strchr(option->letters, 'o') != NULL;
}

cli_arguments cli_parse(topicle_job *job, int argc, char **argv)
{
    g_autofree topicle_option_info *options = cli_options(argv[0]);
    g_autoptr(GString) letters = g_string_new("+:"); /* stop at each argument, and print nothing */
    g_autoptr(GArray) names = g_array_new(TRUE, TRUE, sizeof(struct option));
    describe_options(options, letters, names);
    g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);
    parser p = {job, argv[0], options, given, {0}};
    while (optind < argc) {
        const char *word = argv[optind];
        if (word[0] != '-' || !word[1]) { /* C libraries differ on what may follow a lone - */
            topicle_job_add_argument(job, argv[optind++]);
            continue;
        }
        int found = getopt_long(argc, argv, letters->str, (void *)names->data, NULL);
        if (found < 0)
            break;
        if (g_str_equal(word, "--help") || g_str_equal(word, "-h"))
            p.result.wants_help = TRUE;
        else
            take_option(&p, word, found, optarg);
    }
    for (int i = optind; i < argc; i++)
        topicle_job_add_argument(job, argv[i]);
    return p.result;
}
