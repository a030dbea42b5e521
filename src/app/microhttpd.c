#include "app/microhttpd.h"

#include <dlfcn.h>

#include "app/errors.h"

#define LOOK_UP(name) found = found && (mhd->name = dlsym(library, "MHD_" #name)) != NULL;

gboolean app_load_mhd(app_mhd *mhd, GError **error)
{
    static void *library;
    library = dlopen("libmicrohttpd.so.12", RTLD_LAZY);
    gboolean found = library != NULL;
    APP_MHD_FUNCTIONS(LOOK_UP)
    return found || app_fail(error, APP_FAILED, "the app needs libmicrohttpd: %s", dlerror());
}
