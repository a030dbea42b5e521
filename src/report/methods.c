#include "report/methods.h"

#include "model/query/duplicates.h"
#include "report/references.h"
#include "report/terminal/columns.h"
#include "topicle.h"

enum {
    MOST_SOURCES_NAMED = 12,
    MOST_EDITS_NAMED = 12,
};

typedef struct {
    const tp_model *model;
    json_object *settings;
    tp_buffer *out;
    unsigned cited; /* a bit for each tp_reference */
} writing;

/* NULL if the option has no value, or is a switch that is off. */
static const char *value_of(json_object *settings, const char *name)
{
    json_object *value = json_object_object_get(settings, name);
    return json_object_is_type(value, json_type_boolean) && !json_object_get_boolean(value)
               ? NULL
               : json_object_get_string(value);
}

static gboolean has(const writing *self, const char *name)
{
    return value_of(self->settings, name) != NULL;
}

static gboolean is(const writing *self, const char *name, const char *value)
{
    return g_strcmp0(value_of(self->settings, name), value) == 0;
}

static void say(const writing *self, const char *text)
{
    tp_put_visible(self->out, text, SIZE_MAX);
}

static void say_count(const writing *self, size_t count, const char *noun)
{
    char number[32];
    tp_printf(self->out, "%s %s%s", tp_grouped(count, number), noun, count == 1 ? "" : "s");
}

static void say_cited(writing *self, const char *text, tp_reference reference)
{
    self->cited |= 1U << reference;
    tp_printf(self->out, "%s (%s)", text, tp_references[reference].label);
}

/* What comes before the ith of so many items of a list. */
static const char *joint(size_t i, size_t count)
{
    return !i ? "" : i + 1 == count ? " and " : ", ";
}

static void say_file(const writing *self, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    say(self, g_str_equal(path, "-") ? "standard input" : name);
}

static void say_sources(const writing *self, const tp_record_counts *tally)
{
    const tp_names *sources = &self->model->data.corpus->sources;
    g_autofree tp_source_counts *counts = tp_count_sources(self->model);
    say(self, "We analysed ");
    say_count(self, tally->records, "record");
    say(self, " from ");
    if (sources->count > 1) {
        say_count(self, sources->count, "file");
        say(self, sources->count <= MOST_SOURCES_NAMED ? ": " : "");
    }
    for (uint32_t i = 0; sources->count <= MOST_SOURCES_NAMED && i < sources->count; i++) {
        say(self, joint(i, sources->count));
        say_file(self, tp_name(sources, i));
        if (sources->count == 1)
            break;
        say(self, " (");
        say_count(self, counts[i].records, "record");
        say(self, ", ");
        say_count(self, counts[i].duplicates, "duplicate");
        say(self, ")");
    }
    say(self, ". ");
}

/* As in "years ..2019; type!=Review". */
static void say_criteria(const writing *self, json_object *settings)
{
    json_object *where = json_object_object_get(settings, "where");
    const size_t count =
        json_object_is_type(where, json_type_array) ? json_object_array_length(where) : 0;
    const char *years = value_of(settings, "years");
    if (years) {
        say(self, "years ");
        say(self, years);
    }
    for (size_t i = 0; i < count; i++) {
        const char *condition = json_object_get_string(json_object_array_get_idx(where, i));
        say(self, i || years ? "; " : "");
        say(self, condition ? condition : "");
    }
}

static gboolean selects(json_object *settings)
{
    return value_of(settings, "years") || value_of(settings, "where");
}

static void say_exclusions(const writing *self, const tp_record_counts *tally)
{
    char number[32];
    size_t repeats = 0, kinds = 0, said = 0;
    for (tp_reason reason = TP_INCLUDED + 1; reason < TP_REASON_COUNT; reason++) {
        repeats += tp_is_repeat(reason) ? tally->by_reason[reason] : 0;
        kinds += !tp_is_repeat(reason) && tally->by_reason[reason];
    }
    if (selects(self->settings)) {
        say(self, self->model->update_count ? "At first, records" : "Records");
        say(self, " were selected by these criteria: ");
        say_criteria(self, self->settings);
        say(self, ". ");
    }
    if (repeats) {
        say(self, "We removed ");
        say_count(self, repeats, "duplicate");
        say(self, ", matched by identifier or citation");
    } else {
        say(self, "No record was removed as a duplicate");
    }
    for (tp_reason reason = TP_INCLUDED + 1; reason < TP_REASON_COUNT; reason++) {
        if (tp_is_repeat(reason) || !tally->by_reason[reason])
            continue;
        say(self, said ? joint(said, kinds) : "; we left out ");
        tp_printf(self->out, "%s (%s)", tp_grouped(tally->by_reason[reason], number),
                  tp_reason_text(reason));
        said++;
    }
    say(self, ". This gave ");
    say_count(self, tally->by_reason[TP_INCLUDED], "document");
    if (tally->duplicates)
        tp_printf(self->out, " (%s marked as possible duplicates)",
                  tp_grouped(tally->duplicates, number));
}

static void say_passages(const writing *self, const tp_record_counts *tally)
{
    const tp_split split = self->model->data.lexicon->split;
    if (split.kind != TP_SPLIT_NONE) {
        say(self, ", divided into ");
        say_count(self, tally->passages, "passage");
    }
    if (split.kind == TP_SPLIT_WORDS)
        tp_printf(self->out, " of about %u words", split.words);
    else if (split.kind != TP_SPLIT_NONE)
        say(self, split.kind == TP_SPLIT_TURNS ? " by speakers' turns" : " by paragraphs");
    say(self, ". ");
}

static void say_terms(writing *self)
{
    static const char *const lists[][2] = {{"stop-words", "stop words"},
                                           {"synonyms", "synonyms"},
                                           {"weights", "keyword weights"},
                                           {"guide", "keywords to guide some topics"}};
    const tp_lexicon *lexicon = self->model->data.lexicon;
    const tp_weighting_scheme scheme = self->model->classifier->weighting.scheme;
    say(self,
        has(self, "mesh") ? "Their text, subject headings and keywords were" : "Their text was");
    say(self, " represented by ");
    say_count(self, tp_term_count(lexicon), "term");
    say(self, has(self, "no-phrases") ? " (single words" : " (words and phrases");
    say(self, lexicon->spelling.stem ? ", with inflected forms joined" : "");
    say(self, has(self, "no-default-stop-words") ? ")" : ", without stop words)");
    if (scheme == TP_WEIGHTING_AUTO || scheme == TP_WEIGHTING_TFIDF)
        say_cited(self,
                  scheme == TP_WEIGHTING_AUTO ? ", weighted by a variant of tf-idf"
                                              : ", weighted by tf-idf",
                  TP_CITE_TFIDF);
    else
        say(self, scheme == TP_WEIGHTING_COUNT ? ", as counts" : ", as present or absent");
    say(self, ". ");
    size_t count = 0, said = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        count += has(self, lists[i][0]);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (has(self, lists[i][0])) {
            say(self, said ? joint(said, count) : "We supplied our own ");
            say(self, lists[i][1]);
            said++;
        }
    }
    say(self, count ? ". " : "");
}

static void say_method(writing *self)
{
    if (is(self, "method", "kmeans")) {
        say_cited(self, "spherical k-means", TP_CITE_KMEANS);
    } else if (is(self, "method", "lda")) {
        say_cited(self, "latent Dirichlet allocation", TP_CITE_LDA);
    } else if (is(self, "method", "lsi")) {
        say_cited(self, "latent semantic indexing", TP_CITE_LSI);
    } else {
        const gboolean is_weighted = !is(self, "method", "nmf");
        say(self, is_weighted ? "weighted " : "");
        say_cited(self, "non-negative matrix factorisation", TP_CITE_NMF);
        say(self, is(self, "loss", "kl") ? " under the Kullback-Leibler loss" : "");
        if (is_weighted && !has(self, "no-refine"))
            say_cited(self, ", as the refined consensus of several factorisations",
                      TP_CITE_CONSENSUS);
    }
}

static void say_fit(writing *self)
{
    const tp_model *model = self->model;
    const char *seed = value_of(self->settings, "seed"),
               *count = value_of(self->settings, "topics");
    say(self, "With topicle " TOPICLE_VERSION ", we found ");
    say_count(self, tp_classifier_width(model->classifier) - 1, "topic");
    say(self, model->update_count ? " in the first records by " : " by ");
    say_method(self);
    if (has(self, "across")) {
        say(self, ", discounting the words peculiar to each ");
        say(self, value_of(self->settings, "across"));
    }
    say(self, count && g_ascii_strcasecmp(count, "auto") != 0
                  ? ". We set the number of topics ourselves"
                  : ". The number of topics was chosen automatically");
    say(self, ", and the random seed was ");
    say(self, seed ? seed : "0");
    say(self, ". ");
}

static void say_update(const writing *self, size_t index)
{
    const tp_update *update = &self->model->updates[index];
    g_autoptr(json_object) settings = json_tokener_parse(update->settings);
    g_auto(GStrv) inputs = g_strsplit(update->inputs, "\n", -1);
    const size_t files = g_strv_length(inputs);
    char number[32];
    tp_printf(self->out, "Update %zu read ", index + 1);
    say_count(self, update->read, "record");
    say(self, files ? " from " : "");
    if (files > MOST_SOURCES_NAMED)
        say_count(self, files, "file");
    for (size_t i = 0; files <= MOST_SOURCES_NAMED && i < files; i++) {
        say(self, joint(i, files));
        say_file(self, inputs[i]);
    }
    if (selects(settings)) {
        say(self, " (criteria: ");
        say_criteria(self, settings);
        say(self, ")");
    }
    tp_printf(self->out, ": %s already held", tp_grouped(update->known + update->revised, number));
    if (update->revised)
        tp_printf(self->out, " (%zu since revised, of which %zu retracted)", update->revised,
                  update->retracted);
    say(self, ", ");
    say_count(self, update->duplicates, "duplicate");
    tp_printf(self->out, " and %s added", tp_grouped(update->added, number));
    if (update->deleted) {
        say(self, "; it deleted ");
        say_count(self, update->deleted, "record");
    }
    size_t topics = 0;
    for (guint e = 0; e < self->model->edits->len; e++) {
        const tp_edit *edit = self->model->edits->pdata[e];
        topics +=
            edit->kind == TP_EDIT_NEW_TOPICS && edit->arrival == index + 1 ? edit->topic_count : 0;
    }
    say(self, ". It kept the earlier topics and found ");
    if (topics)
        say_count(self, topics, "new one");
    say(self, topics ? ". " : "no new one. ");
}

static void say_edits(const writing *self)
{
    const tp_model *model = self->model;
    g_autoptr(GPtrArray) accounts = g_ptr_array_new();
    for (guint e = 0; e < model->edits->len; e++) {
        const tp_edit *edit = model->edits->pdata[e];
        if (edit->kind != TP_EDIT_NEW_TOPICS)
            g_ptr_array_add(accounts, edit->account);
    }
    if (accounts->len) {
        say(self, "We made ");
        say_count(self, accounts->len, "edit");
        say(self, " by hand");
    } else {
        say(self, "The topics were not edited by hand");
    }
    for (guint i = 0; accounts->len <= MOST_EDITS_NAMED && i < accounts->len; i++) {
        say(self, i ? "; " : ": ");
        say(self, accounts->pdata[i]);
    }
    say(self, ".");
    if (model->edits->len) {
        say(self, " The final map has ");
        say_count(self, model->topics->count, "topic");
        say(self, ".");
    }
}

/* They hold the settings that the paragraph passes over. */
static void say_commands(const writing *self)
{
    const tp_model *model = self->model;
    tp_put(self->out, "\n\nCommands, with every setting that is not the default:\n\n");
    for (size_t run = 0; run <= model->update_count; run++) {
        say(self, "    ");
        say(self, run ? model->updates[run - 1].command : model->command);
        tp_put_char(self->out, '\n');
    }
}

void tp_write_methods(const tp_model *model, tp_buffer *out)
{
    g_autoptr(json_object) settings = json_tokener_parse(model->settings);
    const tp_record_counts tally = tp_count_records(model);
    writing self = {model, settings, out};
    say_sources(&self, &tally);
    say_exclusions(&self, &tally);
    say_passages(&self, &tally);
    say_terms(&self);
    say_fit(&self);
    for (size_t i = 0; i < model->update_count; i++)
        say_update(&self, i);
    say_edits(&self);
    say_commands(&self);
    tp_put(out, "\nReferences:\n\n");
    for (int reference = 0; reference < TP_REFERENCE_COUNT; reference++)
        if (self.cited >> reference & 1)
            tp_printf(out, "%s\n", tp_references[reference].text);
}
