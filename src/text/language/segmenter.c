#include "text/language/segmenter.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

struct tp_segmenter {
    UBreakIterator *breaks;
    UText *text;
    const char *run;
    size_t length;
};

static gboolean check(UErrorCode status, GError **error)
{
    return U_SUCCESS(status) ||
           tp_fail(error, TP_ERROR_SYSTEM, "ICU cannot find words: %s", u_errorName(status));
}

tp_segmenter *tp_segmenter_new(GError **error)
{
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *breaks = ubrk_open(UBRK_WORD, "", NULL, 0, &status);
    return check(status, error) ? g_memdup2(&(tp_segmenter){breaks}, sizeof(tp_segmenter)) : NULL;
}

void tp_segmenter_free(tp_segmenter *segmenter)
{
    if (!segmenter)
        return;
    ubrk_close(segmenter->breaks);
    utext_close(segmenter->text);
    g_free(segmenter);
}

gboolean tp_segmenter_start(tp_segmenter *segmenter, const char *run, size_t length, GError **error)
{
    UErrorCode status = U_ZERO_ERROR;
    segmenter->run = run;
    segmenter->length = length;
    segmenter->text = utext_openUTF8(segmenter->text, run, (int64_t)length, &status);
    ubrk_setUText(segmenter->breaks, segmenter->text, &status);
    return check(status, error);
}

const char *tp_segmenter_next(tp_segmenter *segmenter)
{
    int32_t place = ubrk_next(segmenter->breaks);
    return segmenter->run + (place == UBRK_DONE ? segmenter->length : (size_t)place);
}
