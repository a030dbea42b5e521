#include "api/prepare.h"

#include "base/error.h"
#include "report/json.h"
#include "text/corpus/intake.h"
#include "text/terms/vocabulary.h"

enum {
    /* While fitting, a cell of the sample is held as a count, in X, in X's transpose and in Y. */
    BYTES_A_CELL = 32,
};

void tp_prepared_clear(tp_prepared *prepared)
{
    g_clear_pointer(&prepared->sample, tp_sample_free);
    tp_weighting_clear(&prepared->weighting);
}

static gboolean fail_for_lack_of_text(const tp_call *call, const tp_corpus *corpus, GError **error)
{
    size_t by_reason[TP_REASON_COUNT] = {0};
    for (size_t i = 0; i < corpus->document_count; i++)
        by_reason[corpus->documents[i].reason]++;
    const char *cause =
        by_reason[TP_NO_TERMS] ? "no word is left once stop words and the rarest and commonest are "
                                 "dropped; see --min-df and --max-df"
        : by_reason[TP_NOT_SELECTED] ? "no record is selected"
        : corpus->document_count     ? "no record has a title or a text; see --text-field"
                                     : "there are no records";
    return tp_fail(error, TP_ERROR_INPUT, "%s%s: no usable text: %s", call->arguments[0],
                   call->arguments[1] ? " and the other inputs" : "", cause);
}

gboolean tp_prepare(tp_call *call, gboolean for_kl, tp_sampling plan, tp_dataset *data,
                    tp_prepared *prepared, GError **error)
{
    const tp_read_options *reading = tp_settings_values(call->settings, &tp_read_option_group);
    const tp_text_options *text = tp_settings_values(call->settings, &tp_text_option_group);
    const tp_matrix_options *matrix = tp_settings_values(call->settings, &tp_matrix_option_group);
    size_t memory = 0;
    if (!tp_memory_budget(matrix, &memory, error) ||
        !tp_all_least(&memory, 1, sizeof memory, error) || /* all must draw the same sample */
        !tp_check_text_options(text, error))
        return FALSE;
    g_autoptr(tp_steering) steering = tp_steering_read(text, reading->encoding, error);
    if (!steering)
        return FALSE;
    /* Half of the memory holds tokens and counts, and the other half the sample. */
    data->corpus = tp_corpus_read(call->context, reading, text, call->arguments, memory / 2, error);
    if (!data->corpus || !tp_learn_terms(call->context, data->corpus, text, steering,
                                         &data->lexicon, &data->counts, error))
        return FALSE;
    plan.most_cells = memory / 2 / BYTES_A_CELL;
    prepared->sample = tp_sample_new(call->context, data, plan, error);
    if (!prepared->sample)
        return FALSE;
    if (!prepared->sample->eligible)
        return fail_for_lack_of_text(call, data->corpus, error);
    return tp_weighting_learn(call->context, matrix, for_kl, data->lexicon,
                              prepared->sample->counts, &prepared->weighting, error);
}

static void put_word(GString *command, const char *word)
{
    const gboolean is_plain = g_regex_match_simple("^[\\w./=:,+@%-]+\\z", word, G_REGEX_RAW, 0);
    g_autofree char *quoted = is_plain ? NULL : g_shell_quote(word);
    g_string_append_printf(command, " %s", quoted ? quoted : word);
}

static void put_option(void *command, const tp_option *option, const char *value, gboolean given)
{
    if (!given || !value || (option->kind == TP_FLAG && g_ascii_strcasecmp(value, "true") != 0))
        return;
    if (option->letters)
        g_string_append_printf(command, " -%c", *option->letters);
    else
        g_string_append_printf(command, " --%s", option->name);
    if (option->kind != TP_FLAG)
        put_word(command, value);
}

char *tp_command_line(const tp_call *call, const char *command)
{
    GString *line = g_string_new("topicle");
    put_word(line, command);
    for (const char *const *argument = call->arguments; *argument; argument++) {
        g_autofree char *path =
            g_strconcat(**argument == '-' && (*argument)[1] ? "./" : "", *argument, NULL);
        put_word(line, path);
    }
    tp_settings_each(call->settings, put_option, line);
    return g_string_free(line, FALSE);
}

char *tp_settings_json(const tp_settings *settings)
{
    g_autoptr(json_object) holder = json_object_new_object();
    tp_json_settings(holder, "settings", settings);
    return g_strdup(json_object_to_json_string(json_object_object_get(holder, "settings")));
}

void tp_record_notes(tp_context *context, tp_model *model)
{
    const GPtrArray *notes = tp_notes(context);
    for (guint i = 0; i < notes->len; i++)
        if (!g_ptr_array_find_with_equal_func(model->notes, notes->pdata[i], g_str_equal, NULL))
            g_ptr_array_add(model->notes, g_strdup(notes->pdata[i]));
}

void tp_record_call(const tp_call *call, const char *command, tp_model *model)
{
    model->command = tp_command_line(call, command);
    model->settings = tp_settings_json(call->settings);
    tp_record_notes(call->context, model);
}
