/* Exports of news databases, which hold many articles in one document. They are laid out for
 * people to read, so text, Word, PDF and HTML files all come here as their text. */
#ifndef TP_READ_FORMATS_NEWS_NEWS_H
#define TP_READ_FORMATS_NEWS_NEWS_H

#include "read/format.h"

typedef struct {
    /* Whether the line, which is trimmed, stands between two articles. */
    gboolean (*is_mark)(tp_span line);
    gboolean mark_opens; /* else it closes an article */
    /* Whether the line is one that only an article's header has. */
    gboolean (*is_header)(tp_span line);
    /* Fills a record from an article that has such a line, and from its mark. */
    void (*read)(tp_builder *builder, tp_span article, tp_span mark);
} tp_news_layout;

extern const tp_news_layout tp_nexis_layout, tp_old_nexis_layout, tp_factiva_layout,
    tp_coded_factiva_layout;

/* NULL if the text is no such export. */
const tp_news_layout *tp_find_news_layout(tp_span text);

/* Makes a record of each article. */
void tp_read_news(tp_piece *piece, const tp_news_layout *layout, tp_span text);

/* For the layouts. */

/* As in "1,204 words". */
gboolean tp_is_word_count(tp_span text);
gboolean tp_is_copyright_line(tp_span line);
void tp_read_news_date(tp_builder *builder, tp_span date);
void tp_read_byline(tp_builder *builder, tp_span byline);

#endif
