/* Learns Korean nouns without a dictionary: a noun is what the corpus shows with particles. */
#ifndef TP_TEXT_LANGUAGE_KOREAN_NOUNS_H
#define TP_TEXT_LANGUAGE_KOREAN_NOUNS_H

#include "base/names.h"

/* Adds the nouns of these spellings to `nouns`, whose other entries must not start with Hangul.
 * `verbs` gets the forms of verbs that take particles too, such as 만들기. */
gboolean tp_learn_korean_nouns(const tp_names *spellings, const uint64_t *counts, tp_names *nouns,
                               tp_names *verbs, GError **error);

#endif
