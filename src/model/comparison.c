#include "model/comparison.h"

#include "base/memory.h"
#include "model/learn.h"
#include "text/corpus/fields.h"
#include "text/language/fold.h"
#include "topics/describe/coherence.h"

enum {
    LEAST_OVERLAP_PARTS = 4, /* matched topics share at least a quarter of what either holds */
};

typedef struct {
    const char *field;
    const tp_dataset *data;
    size_t next_row;
    tp_names *names;
    uint32_t *classes; /* by document */
} labelling;

static gboolean read_class(void *data, size_t document, const tp_record *record, GError **error)
{
    labelling *self = data;
    const tp_counts *counts = self->data->counts;
    gboolean has_terms = FALSE;
    while (self->next_row < counts->rows && counts->passages[self->next_row].document == document)
        has_terms |= counts->lengths[self->next_row++] > 0;
    const char *value = has_terms ? tp_field_value(record, self->field) : NULL;
    g_autofree char *key = value ? g_strstrip(tp_caseless(value, strlen(value))) : NULL;
    self->classes[document] = key && *key ? tp_names_add_text(self->names, key) : TP_NONE;
    return tp_names_ok(self->names, error);
}

static uint32_t *read_classes(tp_context *context, tp_comparison *self, GError **error)
{
    const tp_dataset *data = &self->model->data;
    g_autofree uint32_t *classes = tp_new(uint32_t, data->corpus->document_count, error);
    g_auto(tp_names) names = {0};
    labelling reading = {self->field, data, 0, &names, classes};
    if (!classes || !tp_corpus_each_record(context, data->corpus, read_class, &reading, error))
        return NULL;
    size_t unlabelled = 0;
    for (size_t i = 0; i < data->corpus->document_count; i++) {
        self->labelled += classes[i] != TP_NONE;
        unlabelled += classes[i] == TP_NONE && data->corpus->documents[i].reason == TP_INCLUDED;
    }
    self->classes = names.count;
    if (self->classes < 2) {
        tp_set_error(error, TP_ERROR_INPUT,
                     "--labels needs a field that differs among the documents, and \"%s\" does not",
                     self->field);
        return NULL;
    }
    if (unlabelled)
        tp_note(context, "%zu document%s no \"%s\", and %s not scored against it", unlabelled,
                unlabelled == 1 ? " has" : "s have", self->field, unlabelled == 1 ? "is" : "are");
    return g_steal_pointer(&classes);
}

static gboolean run_method(tp_context *context, tp_model *model, tp_fitting fitting, size_t topics,
                           tp_method_result *method_result, GError **error)
{
    fitting.guide = fitting.method == TP_METHOD_WEIGHTED_NMF ? fitting.guide : NULL;
    const gint64 start = g_get_monotonic_time();
    if (!tp_model_learn(context, model, &fitting, topics, error))
        return FALSE;
    *method_result = (tp_method_result){
        tp_method_at(fitting.method), model->topics,
        .scores = {[TP_SCORE_SECONDS] = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
                   [TP_SCORE_NPMI] = tp_mean_coherence(model->topics),
                   [TP_SCORE_DIVERSITY] = tp_keyword_diversity(model->topics)}};
    model->topics = NULL;
    if (method_result->topics->count < topics)
        tp_note(context, "%s found only %zu distinct topic%s, not %zu", method_result->method->name,
                method_result->topics->count, method_result->topics->count == 1 ? "" : "s", topics);
    method_result->rows = tp_labels_of(model->rows, model->data.counts->rows, error);
    method_result->documents =
        tp_labels_of(model->documents, model->data.corpus->document_count, error);
    return method_result->rows && method_result->documents;
}

/* The documents that a method could not place count as one more cluster, so that leaving hard ones
 * out cannot raise its score. */
static gboolean score(const uint32_t *classes, size_t documents, tp_method_result *method_result,
                      GError **error)
{
    g_autofree uint32_t *clusters = tp_new(uint32_t, documents, error);
    for (size_t i = 0; clusters && i < documents; i++)
        clusters[i] = MIN(method_result->documents[i], method_result->topics->count);
    tp_agreement agreement;
    if (!clusters || !tp_measure_agreement(classes, clusters, documents, &agreement, error))
        return FALSE;
    method_result->scores[TP_SCORE_NMI] = agreement.nmi;
    method_result->scores[TP_SCORE_ARI] = agreement.ari;
    method_result->scores[TP_SCORE_PURITY] = agreement.purity;
    return TRUE;
}

/* Sets one method's agreement and matches with each method up to it. */
static gboolean compare_with_earlier(void *data, size_t index, int worker, GError **error)
{
    tp_comparison *self = data;
    tp_method_result *own = &self->method_results[index];
    const size_t rows = self->model->data.counts->rows;
    for (size_t i = 0; i <= index; i++) {
        own->matches[i] = g_new(tp_match, self->most_topics);
        tp_method_result *other = &self->method_results[i];
        tp_method_agreement agreement;
        if (!tp_match_clusters(other->rows, own->rows, rows, self->most_topics, own->matches[i],
                               &agreement.matched, error) ||
            !tp_measure_agreement(other->rows, own->rows, rows, &agreement.agreement, error))
            return FALSE;
        own->agreements[i] = agreement;
        other->agreements[index] = agreement;
    }
    return TRUE;
}

/* A method's topic joins the first line whose leader it is paired with, if the two overlap enough
 * to be called the same. Its other topics start lines of their own. */
static void add_to_lines(tp_comparison *self, size_t method)
{
    const tp_method_result *own = &self->method_results[method];
    g_autofree gboolean *is_taken = g_new0(gboolean, own->topics->count);
    for (tp_matched_topic *line = self->lines; line < self->lines + self->line_count; line++) {
        const tp_topic *leader = line->topics[line->leader];
        const tp_match match =
            own->matches[line->leader][leader - self->method_results[line->leader].topics->items];
        if (match.partner >= own->topics->count || is_taken[match.partner])
            continue;
        const tp_topic *topic = &own->topics->items[match.partner];
        if (LEAST_OVERLAP_PARTS * match.shared < leader->size + topic->size - match.shared)
            continue;
        is_taken[match.partner] = TRUE;
        line->topics[method] = topic;
        line->shared[method] = match.shared;
        line->found_by++;
    }
    for (size_t t = 0; t < own->topics->count; t++) {
        if (is_taken[t])
            continue;
        tp_matched_topic *line = &self->lines[self->line_count++];
        *line = (tp_matched_topic){.leader = method, .found_by = 1};
        line->topics[method] = &own->topics->items[t];
        line->shared[method] = own->topics->items[t].size;
    }
}

tp_comparison *tp_compare(tp_context *context, tp_model *model, const tp_fitting *fitting,
                          size_t topics, const tp_method_id *methods, size_t count,
                          const char *field, GError **error)
{
    g_autoptr(tp_comparison) self = g_new(tp_comparison, 1);
    *self = (tp_comparison){model, .count = count, .field = field};
    g_autofree uint32_t *classes = NULL;
    if (field && !(classes = read_classes(context, self, error)))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        tp_method_result *method_result = &self->method_results[i];
        tp_fitting own = *fitting;
        own.method = methods[i];
        if (!run_method(context, model, own, topics, method_result, error) ||
            (classes && !score(classes, model->data.corpus->document_count, method_result, error)))
            return NULL;
        self->most_topics = MAX(self->most_topics, method_result->topics->count);
    }
    if (!tp_parallel(context, count, compare_with_earlier, self, error))
        return NULL;
    self->lines = g_new0(tp_matched_topic, count * self->most_topics);
    for (size_t i = 0; i < count; i++)
        add_to_lines(self, i);
    return g_steal_pointer(&self);
}

void tp_comparison_free(tp_comparison *comparison)
{
    if (!comparison)
        return;
    for (size_t i = 0; i < comparison->count; i++) {
        tp_topics_free(comparison->method_results[i].topics);
        g_free(comparison->method_results[i].rows);
        g_free(comparison->method_results[i].documents);
        for (size_t other = 0; other <= i; other++)
            g_free(comparison->method_results[i].matches[other]);
    }
    g_free(comparison->lines);
    g_free(comparison);
}
