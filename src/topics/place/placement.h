/* Where the classifier puts each passage, and with them each document.
 *
 * A row's share in a topic is the topic's part of its W. A split document's is the part of its
 * words that lie in the topic's passages. An array of shares is indexed by the topics' numbers. */
#ifndef TP_TOPICS_PLACE_PLACEMENT_H
#define TP_TOPICS_PLACE_PLACEMENT_H

#include "topics/dataset.h"
#include "topics/place/classifier.h"

enum {
    TP_MIX = 4, /* the topics kept for each; model/shares.h gives them all */
};

typedef enum {
    TP_POOR_FIT = 1,
    TP_LITTLE_TEXT = 2,
    TP_DUPLICATE = 4,
    TP_MOVED = 8,         /* by hand */
    TP_NEW = 16,          /* the latest update brought it */
    TP_SETTLED_COPY = 32, /* left out by hand, so it has no topic and no other mark */
    TP_SET_ASIDE = 64,    /* likewise, with its discarded topic */
} tp_mark;

typedef struct {
    uint16_t topics[TP_MIX]; /* its own, then the others by share; 0 for none */
    float shares[TP_MIX];
    float fit;        /* the cosine of its angle with its topic */
    uint8_t marks;    /* tp_mark */
    uint8_t subtopic; /* of its topic, from 1; 0 for none */
} tp_placement;

/* One more than the classifier's highest topic number: the length of an array of its shares. */
size_t tp_classifier_width(const tp_classifier *classifier);

/* The topic, fit and marks of a row with so many distinct terms, without its shares. */
tp_placement tp_place_row(const tp_classifier *classifier, const float *w, const float *cosines,
                          size_t terms);

/* Shares `part` out among the topics in proportion to `w`. `numbers` stand for the classifier's
 * topics 1, 2..., unless NULL. */
void tp_add_shares(const tp_classifier *classifier, const float *w, const uint32_t *numbers,
                   float part, float *shares);

/* Gives a placement the share of its topic, and the largest others. */
void tp_keep_largest(const float *shares, size_t width, tp_placement *placement);

/* A placement for each row of the counts. The caller frees them. */
tp_placement *tp_place_rows(tp_context *context, const tp_classifier *classifier,
                            const tp_counts *counts, GError **error);

/* One document's rows. */
typedef struct {
    const tp_dataset *data;
    size_t first, count;
    const tp_placement *rows; /* from `first` on */
} tp_document_span;

/* Fills `shares` with a split document's. */
void tp_text_shares(tp_document_span span, float *shares, size_t width);

/* The document's topic, fit and marks, without its shares. The topic is the one with most of it, of
 * the `choices` in `among` or, if that is NULL, of all. `scratch` has room for `width` numbers. */
tp_placement tp_place_document(tp_document_span span, const uint32_t *among, size_t choices,
                               float *scratch, size_t width);

/* Gives a placed document its largest shares. */
void tp_share_document(tp_document_span span, float *scratch, size_t width, tp_placement *document);

/* A placement for each record, from rows that no edit has changed. The caller frees them. */
tp_placement *tp_place_documents(const tp_dataset *data, const tp_placement *rows, size_t width,
                                 GError **error);

/* Leaves out the documents that the classifier could not place. */
void tp_mark_unplaced(const tp_dataset *data, const tp_placement *documents);

/* The end of the rows of the document that this row begins. */
static inline size_t tp_document_end(const tp_counts *counts, size_t row)
{
    const uint32_t document = counts->passages[row].document;
    while (row < counts->rows && counts->passages[row].document == document)
        row++;
    return row;
}

/* Each one's topic counted from 0, or TP_NONE. The caller frees them. */
uint32_t *tp_labels_of(const tp_placement *placements, size_t count, GError **error);

static inline gboolean tp_fits_poorly(const tp_component *component, float fit)
{
    return fit < component->usual_fit / 2;
}

/* Larger is more typical. Those with little text come last, since a few words fit by luck. */
static inline float tp_typicality(const tp_placement *placement)
{
    return placement->fit * placement->shares[0] - (placement->marks & TP_LITTLE_TEXT ? 1.F : 0.F);
}

/* Appends the marks in words, parted by "; ". */
void tp_put_marks(tp_buffer *out, uint8_t marks);

#endif
