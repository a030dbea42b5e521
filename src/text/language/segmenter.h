/* Finds the words in scripts that put no space between them: Chinese, Japanese, Thai and others. */
#ifndef TP_TEXT_LANGUAGE_SEGMENTER_H
#define TP_TEXT_LANGUAGE_SEGMENTER_H

#include "base/error.h"

/* Those scripts' letters, as part of a PCRE2 class. */
#define TP_UNSPACED_LETTERS                                                                        \
    "\\x{E01}-\\x{E3A}\\x{E40}-\\x{E4E}\\x{E81}-\\x{ECE}\\x{1000}-\\x{103F}\\x{1780}-\\x{17D3}"    \
    "\\x{3005}-\\x{3007}\\x{3041}-\\x{309F}\\x{30A1}-\\x{30FA}\\x{30FC}-\\x{30FF}"                 \
    "\\x{3400}-\\x{9FFF}\\x{F900}-\\x{FAFF}\\x{FF66}-\\x{FF9F}\\x{20000}-\\x{323AF}"

/* For one thread at a time. */
typedef struct tp_segmenter tp_segmenter;

tp_segmenter *tp_segmenter_new(GError **error);
void tp_segmenter_free(tp_segmenter *segmenter);

/* Starts on a run of such letters, which must outlive its use. */
gboolean tp_segmenter_start(tp_segmenter *segmenter, const char *run, size_t length,
                            GError **error);

/* The end of the run's next word. */
const char *tp_segmenter_next(tp_segmenter *segmenter);

#endif
