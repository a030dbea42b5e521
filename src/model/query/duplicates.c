#include "model/query/duplicates.h"

const char *const tp_cited_fields[] = {TP_FIELD_AUTHORS, TP_FIELD_YEAR,  TP_FIELD_JOURNAL,
                                       TP_FIELD_VOLUME,  TP_FIELD_ISSUE, TP_FIELD_PAGES,
                                       TP_FIELD_DOI,     TP_FIELD_PMID,  NULL};

/* An assignment's pairs are its own, and no edit has settled them. */
static guint own_edits(const tp_model *model)
{
    return tp_is_assignment(model) ? 0 : model->edits->len;
}

tp_pair_status tp_pair_status_of(const tp_model *model, size_t pair)
{
    if (!tp_is_doubtful(tp_pair_at(model->data.corpus, pair)))
        return TP_PAIR_CERTAIN;
    for (guint i = 0; i < own_edits(model); i++) {
        const tp_edit *edit = model->edits->pdata[i];
        if (tp_edit_settles(edit) && edit->pair == pair)
            return edit->kind == TP_EDIT_SAME ? TP_PAIR_SAME : TP_PAIR_DIFFERENT;
    }
    return TP_PAIR_DOUBTFUL;
}

const char *tp_pair_status_text(tp_pair_status status)
{
    static const char *const texts[] = {"certain", "doubtful", "same", "different"};
    return texts[status];
}

size_t tp_doubtful_count(const tp_corpus *corpus)
{
    size_t count = 0;
    while (count < tp_pair_count(corpus) && tp_is_doubtful(tp_pair_at(corpus, count)))
        count++;
    return count;
}

static uint32_t settled_for(const tp_model *model, uint32_t document)
{
    for (guint i = 0; i < own_edits(model); i++) {
        const tp_edit *edit = model->edits->pdata[i];
        if (edit->kind == TP_EDIT_SAME &&
            tp_pair_at(model->data.corpus, edit->pair)->copy == document)
            return tp_pair_at(model->data.corpus, edit->pair)->kept;
    }
    return document;
}

uint32_t tp_duplicate_of(const tp_model *model, uint32_t document)
{
    if (!tp_is_repeat(tp_model_reason(model, document)))
        return TP_NONE;
    const tp_document *own = &model->data.corpus->documents[document];
    uint32_t kept = tp_is_repeat(own->reason) ? own->original : document;
    /* The kept record may itself have been left out by hand since. */
    for (guint i = 0;
         kept != TP_NONE && i < own_edits(model) && model->documents[kept].marks & TP_SETTLED_COPY;
         i++)
        kept = settled_for(model, kept);
    return kept;
}

gboolean tp_gather_pairs(tp_context *context, const tp_corpus *corpus, size_t first, size_t end,
                         tp_record_set *set, GError **error)
{
    g_auto(tp_buffer) wanted = {0};
    for (size_t i = first; i < end; i++) {
        tp_push(&wanted, uint32_t, tp_pair_at(corpus, i)->copy);
        tp_push(&wanted, uint32_t, tp_pair_at(corpus, i)->kept);
    }
    return tp_record_set_fill(context, set, corpus, &wanted, error);
}

tp_source_counts *tp_count_sources(const tp_model *model)
{
    const tp_corpus *corpus = model->data.corpus;
    tp_source_counts *counts = g_new0(tp_source_counts, corpus->sources.count);
    for (size_t b = 0; b < corpus->block_count; b++) {
        const tp_block *block = &corpus->blocks[b];
        tp_source_counts *own = &counts[block->source];
        own->records += block->count;
        for (size_t i = block->first; i < block->first + block->count; i++) {
            const tp_reason reason = tp_model_reason(model, i);
            ++*(reason == TP_INCLUDED  ? &own->documents
                : tp_is_repeat(reason) ? &own->duplicates
                                       : &own->others);
            own->doubtful +=
                corpus->documents[i].is_doubtful && model->documents[i].marks & TP_DUPLICATE;
        }
    }
    return counts;
}
