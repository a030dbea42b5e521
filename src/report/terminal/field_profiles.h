/* What `topicle show --by` says. */
#ifndef TP_REPORT_TERMINAL_FIELD_PROFILES_H
#define TP_REPORT_TERMINAL_FIELD_PROFILES_H

#include "model/query/field_profiles.h"
#include "report/terminal/hits.h"

void tp_render_field_profiles(const tp_response *response, const char *field,
                              const tp_field_profiles *field_profiles);

#endif
