/* What can be asked of an open model, and done to it. The commands show and edit and the library's
 * topicle_job_request all come here, so a row in either table serves every front end. */
#ifndef TP_API_REQUESTS_REQUEST_H
#define TP_API_REQUESTS_REQUEST_H

#include "report/terminal/hits.h"

/* Their names are the options of show and edit, and the keys of a request. */
extern const tp_option_group tp_question_option_group, tp_edit_option_group;

/* Both refuse a call that no model could serve, so that none is opened for it. */
gboolean tp_check_question(const tp_settings *settings, GError **error);
gboolean tp_check_edit(const char *const *words, const tp_settings *settings, GError **error);

gboolean tp_ask(const tp_response *response, const tp_settings *settings, GError **error);

/* `words` are the action and what follows it. Gives the caller the edited model; the response's own
 * stays as it is. */
tp_model *tp_apply_edit(const tp_response *response, const char *const *words,
                        const tp_settings *settings, GError **error);

#endif
