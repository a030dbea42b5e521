/* The published work that topicle's methods rest on. */
#ifndef TP_REPORT_REFERENCES_H
#define TP_REPORT_REFERENCES_H

/* In the order of their first authors. */
typedef enum {
    TP_CITE_LDA,
    TP_CITE_LSI,
    TP_CITE_KMEANS,
    TP_CITE_NMF,
    TP_CITE_TFIDF,
    TP_CITE_CONSENSUS,
    TP_REFERENCE_COUNT,
} tp_reference;

typedef struct {
    const char *label, *text;
} tp_reference_text;

extern const tp_reference_text tp_references[TP_REFERENCE_COUNT];

#endif
