/* Tells a corpus's languages from its script and its stop words. */
#ifndef TP_TEXT_LANGUAGE_DETECTION_H
#define TP_TEXT_LANGUAGE_DETECTION_H

#include "text/corpus/corpus.h"
#include "text/language/language.h"

/* Notes what it chose. */
tp_languages tp_detect_languages(tp_context *context, const tp_corpus *corpus);

#endif
