/* What a record says of the work that it cites, without the ways in which databases differ. */
#ifndef TP_TEXT_DUPLICATES_CITATION_H
#define TP_TEXT_DUPLICATES_CITATION_H

#include <stdint.h>

#include "read/record/batch.h"

enum {
    TP_CITED_CHARACTERS = 400, /* bytes of a title or a journal's name that are compared */
    TP_CITED_NAMES = 12,
    TP_ABSTRACT_BINS = 32,
};

/* 0, or "", stands for what the record does not say. */
typedef struct {
    const char *title, *journal; /* small letters and digits, with a space after each word */
    uint64_t doi;                /* a hash */
    uint32_t pmid, version;
    uint32_t year, volume, issue, first_page, last_page;
    uint16_t names[TP_CITED_NAMES];     /* hashes of the first words of the authors, but initials */
    uint8_t abstract[TP_ABSTRACT_BINS]; /* a MinHash sketch of its pairs of words */
    uint8_t has_abstract;
    uint8_t is_notice;  /* an erratum, reply or comment, whose title quotes another's */
    uint8_t is_meeting; /* a conference's abstract, or a part of a supplement */
} tp_citation;

/* Reads enough to look for copies: the identifiers, title, first author, volume and pages. `title`
 * holds the citation's. FALSE if the record is no citation, such as a speech or a post. */
gboolean tp_skim_citation(const tp_record *record, tp_citation *citation,
                          char title[TP_CITED_CHARACTERS]);

/* Reads all of it. The chunk holds its strings. */
void tp_read_citation(const tp_record *record, GStringChunk *strings, tp_citation *citation);

#endif
