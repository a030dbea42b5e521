/* The questions that list documents. --topic, --search, --mark and --like narrow one list. */
#ifndef TP_API_REQUESTS_DOCUMENTS_H
#define TP_API_REQUESTS_DOCUMENTS_H

#include "api/requests/lists.h"

gboolean tp_show_documents(const tp_asking *self, GError **error);

#endif
