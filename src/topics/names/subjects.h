/* The terms and MeSH headings that a group's name may be made of. */
#ifndef TP_TOPICS_NAMES_SUBJECTS_H
#define TP_TOPICS_NAMES_SUBJECTS_H

#include "topics/names/census.h"

enum {
    TP_JUDGED_ROWS = 256, /* the group's first, which are a fair sample of it */
    TP_JUDGED_WORDS = TP_JUDGED_ROWS / 64,
    TP_MOST_SUBJECTS = 40,
};

typedef struct {
    uint32_t key; /* of the term or heading */
    gboolean is_heading;
    float recall;  /* the share of the judged rows that hold it */
    float outside; /* the other rows that hold it, for each row of the group */
    float quality; /* how well it reads as a subject */
    float score;
    float single;     /* the count of one mention: 2 for a term that comes with its abbreviation */
    uint32_t repeats; /* judged rows that hold it more than once */
    uint64_t holders[TP_JUDGED_WORDS]; /* among the judged rows */
    char *wording;
    float width; /* of the wording, in characters */
} tp_subject;

typedef struct {
    tp_subject items[TP_MOST_SUBJECTS]; /* the best first */
    size_t count, judged;               /* subjects, and rows */
} tp_subjects;

/* Those that tell the group from the rest of the whole. The caller clears them. */
void tp_find_subjects(const tp_naming *naming, const tp_census *group, const tp_census *whole,
                      tp_subjects *subjects);
void tp_subjects_clear(tp_subjects *subjects);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_subjects, tp_subjects_clear)

/* The F score, with a beta of 1.5, of a search that finds `recall` of a group's rows, and `outside`
 * others for each row of the group. */
static inline float tp_f_score(float recall, float outside)
{
    const float weight = 1.5F * 1.5F;
    return (1 + weight) * recall / (weight + recall + outside);
}

static inline float tp_count_bits(const uint64_t holders[TP_JUDGED_WORDS])
{
    int count = 0;
    for (size_t i = 0; i < TP_JUDGED_WORDS; i++)
        count += __builtin_popcountll(holders[i]);
    return (float)count;
}

#endif
