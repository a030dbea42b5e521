/* Whether two citations are of one work. docs/guide/duplicates.md gives the rules. */
#ifndef TP_TEXT_DUPLICATES_EVIDENCE_H
#define TP_TEXT_DUPLICATES_EVIDENCE_H

#include "text/corpus/corpus.h"
#include "text/duplicates/citation.h"

/* The bits of a tp_clues. Saved models hold them. */
typedef enum {
    TP_CLUE_PMID = 1 << 0,
    TP_CLUE_DOI = 1 << 1,
    TP_CLUE_TITLE = 1 << 2,
    TP_CLUE_AUTHORS = 1 << 3,
    TP_CLUE_YEAR = 1 << 4,
    TP_CLUE_JOURNAL = 1 << 5,
    TP_CLUE_VOLUME = 1 << 6,
    TP_CLUE_ISSUE = 1 << 7,
    TP_CLUE_PAGES = 1 << 8,
    TP_CLUE_ABSTRACT = 1 << 9,
} tp_clue;

/* From the weakest. The last four are certain. */
typedef enum {
    TP_UNRELATED,
    TP_DOUBTFUL,
    TP_SAME_DESCRIPTION, /* title, authors and journal, with nothing to fix the place */
    TP_SAME_PLACE,       /* in a journal */
    TP_SAME_DOI,
    TP_SAME_PMID,
} tp_verdict;

tp_verdict tp_compare_citations(const tp_citation *a, const tp_citation *b, tp_clues *evidence);

/* Appends the clues in words, parted by "; ". */
void tp_put_clues(tp_buffer *out, uint16_t clues);

#endif
