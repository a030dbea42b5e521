/* Gathers one record after another from what a format finds, and packs each into a batch. */
#ifndef TP_READ_RECORD_BUILDER_H
#define TP_READ_RECORD_BUILDER_H

#include "base/span.h"
#include "read/record/batch.h"

typedef enum {
    TP_SLOT_NONE,
    TP_SLOT_ID, /* a record without one takes its PMID, its DOI or its number */
    TP_SLOT_TITLE,
    TP_SLOT_TEXT,
    TP_SLOT_ABSTRACT, /* text that may hold headings and stray HTML; used if there is no other */
    TP_SLOT_LOCAL_ID, /* used if there is no id, PMID or DOI */
    TP_SLOT_LAST_PAGE,
    TP_SLOT_YEAR, /* any date */
    TP_SLOT_PMID,
    TP_SLOT_VERSION,
    TP_SLOT_DOI,
    TP_SLOT_JOURNAL,
    TP_SLOT_VOLUME,
    TP_SLOT_ISSUE,
    TP_SLOT_PAGES,
    /* From here on, slots hold lists. */
    TP_SLOT_AUTHORS,
    TP_SLOT_TYPE,
    TP_SLOT_MESH,
    TP_SLOT_KEYWORDS,
    TP_SLOT_COUNT,
} tp_slot;

/* Where a value goes. A lower rank is better, and replaces a higher one. At the same rank, a value
 * is appended to a list or an abstract, and is otherwise dropped. */
typedef struct {
    tp_slot slot;
    int rank;
} tp_role;

/* Start one with {0}, and set `batch`. A failure to allocate shows in the batch's buffer. */
typedef struct {
    tp_batch *batch;
    const char *folder;        /* each record's TP_FIELD_FOLDER, or NULL */
    size_t unnamed, with_text; /* counts of the batch's records */
    tp_buffer values[TP_SLOT_COUNT];
    int ranks[TP_SLOT_COUNT];
    tp_buffer fields, scratch;
} tp_builder;

void tp_builder_clear(tp_builder *builder);

/* Returns whether the value was used. */
gboolean tp_offer(tp_builder *builder, tp_role role, tp_span value);

static inline gboolean tp_fill(tp_builder *builder, tp_slot slot, tp_span value)
{
    return tp_offer(builder, (tp_role){slot, 0}, value);
}

static inline gboolean tp_filled(const tp_builder *builder, tp_slot slot)
{
    return builder->values[slot].length > 0;
}

/* Keeps a field under the name that the file gave it. */
void tp_keep_field(tp_builder *builder, const char *name, tp_span value);

/* The name of the field that a slot becomes, or NULL. */
const char *tp_slot_name(tp_slot slot);

void tp_end_record(tp_builder *builder);

/* Forgets the record in hand and all that the batch holds. */
void tp_builder_restart(tp_builder *builder);

/* Gives each record that has no id its number, counting from `first`. */
void tp_number_records(tp_batch *batch, size_t first);

#endif
