/* libmicrohttpd, loaded only when the app starts. Linked in the usual way, it would bring GnuTLS
 * and nine more libraries to the start-up of every command. */
#ifndef TP_APP_MICROHTTPD_H
#define TP_APP_MICROHTTPD_H

#include <glib.h>
#include <microhttpd.h>

#define APP_MHD_FUNCTIONS(each)                                                                    \
    each(start_daemon) each(stop_daemon) each(lookup_connection_value)                             \
        each(create_response_from_buffer) each(add_response_header) each(queue_response)           \
            each(destroy_response)

#define APP_MHD_MEMBER(name) __typeof__(MHD_##name) *(name);

/* Its functions, named without "MHD_". */
typedef struct {
    APP_MHD_FUNCTIONS(APP_MHD_MEMBER)
} app_mhd;

/* The library then stays loaded. */
gboolean app_load_mhd(app_mhd *mhd, GError **error);

#endif
