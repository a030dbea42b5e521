#include "topics/options.h"

#include <string.h>

#include "base/error.h"
#include "base/os.h"
#include "base/store.h"

static const tp_option matrix_options[] = {
    {"weighting", TP_CHOICE, offsetof(tp_matrix_options, scheme), "auto|tfidf|count|binary", "auto",
     .help = "What the matrix holds; auto is tf-idf with damped counts, favouring bursty terms"},
    {"no-auto-weights", TP_FLAG, offsetof(tp_matrix_options, no_auto_weights),
     .help = "Let M hold only the weights that you give, and weigh all documents alike"},
    {"keep-methods", TP_FLAG, offsetof(tp_matrix_options, keep_methods),
     .help = "Give words of study design, such as \"randomized\", their full weight in abstracts"},
    {"memory", TP_STRING, offsetof(tp_matrix_options, memory), "SIZE",
     .help = "Work within about this much memory, such as 4G or 500M (default: half of all)"},
    {0},
};

const tp_option_group tp_matrix_option_group = {"Matrix", sizeof(tp_matrix_options),
                                                matrix_options};

static const tp_option topic_options[] = {
    {"topics", TP_STRING, offsetof(tp_topic_options, topics), "N|auto|A..B", "auto",
     .help = "How many topics to find; a range such as 5..40 prints a table to choose from",
     .letters = "kr", .common = TRUE},
    {"guide", TP_STRING, offsetof(tp_topic_options, guide), "FILE",
     .help = "Start a named topic from each line such as \"Sleep: insomnia, melatonin\"",
     .common = TRUE},
    {"across", TP_STRING, offsetof(tp_topic_options, across), "FIELD",
     .help = "Find themes that cut across a field such as speaker or journal"},
    {"top", TP_INTEGER, offsetof(tp_topic_options, top), "N",
     .help = "Give N keywords a topic (default: 10 printed, and 20 in files)", .min = 1,
     .max = 500},
    {"effort", TP_INTEGER, offsetof(tp_topic_options, effort), "N", "1",
     .help = "Spend N times the votes, for steadier topics", .min = 1, .max = 50},
    {"sample", TP_INTEGER, offsetof(tp_topic_options, sample), "N",
     .help = "Find the topics in N documents before refining them on all (default: 20000, or 300 a "
             "topic if that is more)",
     .min = 1, .max = 2e9},
    {"seed", TP_INTEGER, offsetof(tp_topic_options, seed), "N", "0",
     .help = "Seed the random numbers, to see what depends on chance", .max = 9e15},
    {"no-refine", TP_FLAG, offsetof(tp_topic_options, no_refine),
     .help = "Stop at plain weighted NMF, without refinement or consensus"},
    {0},
};

const tp_option_group tp_topic_option_group = {"Topics", sizeof(tp_topic_options), topic_options};

static const tp_option method_options[] = {
    {"method", TP_CHOICE, offsetof(tp_method_options, method), "weighted-nmf|nmf|kmeans|lda|lsi",
     "weighted-nmf", .help = "Find the topics another way; topicle compare tries them all"},
    {0},
};

const tp_option_group tp_method_option_group = {"Topics", sizeof(tp_method_options),
                                                method_options};

gboolean tp_parse_topic_count(const char *text, tp_topic_count *count, GError **error)
{
    *count = (tp_topic_count){0};
    if (g_ascii_strcasecmp(text, "auto") == 0)
        return TRUE;
    guint64 least = 0, most = 0;
    if (!tp_parse_range(text, TP_MOST_TOPICS, &least, &most))
        return tp_fail(error, TP_ERROR_OPTION,
                       "-k takes a number from 1 to %d, a range such as 5..40, or auto, not \"%s\"",
                       TP_MOST_TOPICS, text);
    *count = (tp_topic_count){least, most};
    return TRUE;
}

gboolean tp_memory_budget(const tp_matrix_options *options, size_t *bytes, GError **error)
{
    *bytes = tp_total_memory() / 2;
    if (!options->memory)
        return TRUE;
    char *unit = NULL;
    double size = g_ascii_strtod(options->memory, &unit);
    if (!(size > 0 && size < 1e9) ||
        !g_regex_match_simple("^ *[KMGT](i?B)?$", unit, G_REGEX_CASELESS, 0))
        return tp_fail(error, TP_ERROR_OPTION,
                       "--memory takes a size with its unit, such as 4G or 500M, not \"%s\"",
                       options->memory);
    static const char units[] = "KMGT";
    const char letter = g_ascii_toupper(unit[strspn(unit, " ")]);
    const double scaled = size * (double)(1024ULL << 10 * (strchr(units, letter) - units));
    *bytes = (size_t)MIN(scaled, MIN(0x1p60, SIZE_MAX / 2.0));
    return TRUE;
}
