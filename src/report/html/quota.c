#include "report/html/quota.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
    MOST_LEADERS = 25, /* of a topic: the first page of its list */
    ALL_LEADERS = 2000,
    MOST_DOCUMENTS = 200000, /* that a page keeps quick */
};

static const double text_part = 0.15; /* of the room is kept for text, however many the documents */

uint32_t *tp_typical_rows(const tp_model *model, size_t most)
{
    const tp_placement *rows = model->rows;
    uint32_t *lists = g_new(uint32_t, model->topics->count * most);
    memset(lists, 0xFF, model->topics->count * most * sizeof *lists);
    for (uint32_t row = 0; row < model->data.counts->rows; row++) {
        const tp_topic *topic = tp_topic_numbered(model->topics, rows[row].topics[0]);
        if (!topic)
            continue;
        uint32_t *list = lists + (topic - model->topics->items) * most;
        for (size_t i = most; i-- && (list[i] == TP_NONE ||
                                      tp_typicality(&rows[list[i]]) < tp_typicality(&rows[row]));) {
            if (i + 1 < most)
                list[i + 1] = list[i];
            list[i] = row;
        }
    }
    return lists;
}

static void set_priorities(const tp_model *model, uint16_t *priorities)
{
    const tp_corpus *corpus = model->data.corpus;
    for (size_t i = 0; i < corpus->document_count; i++) {
        uint64_t seed = corpus->documents[i].hash;
        priorities[i] = ALL_LEADERS + tp_random_unit(&seed) * (TP_PRIORITIES - ALL_LEADERS);
    }
    const size_t topics = model->topics->count, most = CLAMP(ALL_LEADERS / topics, 1, MOST_LEADERS);
    g_autofree uint32_t *leaders = tp_typical_rows(model, most);
    for (size_t i = 0; i < topics * most; i++) {
        if (leaders[i] == TP_NONE)
            continue;
        uint16_t *own = &priorities[model->data.counts->passages[leaders[i]].document];
        *own = MIN(*own, MIN(i % most * topics + i / most, ALL_LEADERS - 1));
    }
}

/* The number of priorities, from the first on, whose amounts add up to no more than `most`. */
static uint32_t afford(const double *amounts, double most)
{
    uint32_t count = 0;
    while (count < TP_PRIORITIES && (most -= amounts[count]) >= 0)
        count++;
    return count;
}

gboolean tp_fit_page_quota(const tp_model *model, tp_page_costs costs, size_t room,
                           tp_page_quota *quota, GError **error)
{
    const tp_corpus *corpus = model->data.corpus;
    if (!(quota->priorities = tp_new(uint16_t, corpus->document_count, error)))
        return FALSE;
    set_priorities(model, quota->priorities);
    g_autofree double *documents = g_new0(double, TP_PRIORITIES);
    g_autofree double *tokens = g_new0(double, TP_PRIORITIES);
    double all_tokens = 0;
    for (size_t i = 0; i < corpus->document_count; i++) {
        documents[quota->priorities[i]]++;
        tokens[quota->priorities[i]] += corpus->documents[i].tokens;
        all_tokens += corpus->documents[i].tokens;
    }
    const double for_text = MIN(text_part * (double)room, costs.token * all_tokens);
    const double most_held = MIN(((double)room - for_text) / costs.document, MOST_DOCUMENTS);
    const double held = MIN(most_held, (double)corpus->document_count);
    quota->documents = afford(documents, most_held);
    quota->texts = afford(tokens, ((double)room - held * costs.document) / MAX(costs.token, 1e-9));
    return TRUE;
}
