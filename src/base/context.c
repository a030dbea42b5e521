#include "base/context.h"

#include <pthread.h>

#include "base/pool.h"

struct tp_context {
    tp_pool *pool;
    tp_listener *listener, silent;
    pthread_mutex_t speaking;
    GPtrArray *notes, *remarks; /* remarks are notes that the listener has not yet been given */
};

tp_context *tp_context_new(int threads, tp_listener *listener)
{
    tp_context *context = g_new0(tp_context, 1);
    context->pool = tp_pool_new(threads);
    context->listener = listener ? listener : &context->silent;
    pthread_mutex_init(&context->speaking, NULL);
    context->notes = g_ptr_array_new_with_free_func(g_free);
    context->remarks = g_ptr_array_new();
    return context;
}

void tp_context_free(tp_context *context)
{
    if (!context)
        return;
    tp_pool_free(context->pool);
    pthread_mutex_destroy(&context->speaking);
    g_ptr_array_unref(context->notes);
    g_ptr_array_unref(context->remarks);
    g_free(context);
}

tp_listener *tp_context_listener(tp_context *context)
{
    return context->listener;
}

tp_pool *tp_context_pool(const tp_context *context)
{
    return context->pool;
}

void tp_progress(tp_context *context, const char *stage, double done)
{
    tp_listener *listener = context->listener;
    if (!listener->progress)
        return;
    pthread_mutex_lock(&context->speaking);
    if (listener->progress(listener->progress_user, stage, done))
        listener->cancelled = TRUE;
    pthread_mutex_unlock(&context->speaking);
}

gboolean tp_keep_going(tp_context *context, GError **error)
{
    return !context->listener->cancelled || tp_fail(error, TP_ERROR_CANCELLED, "cancelled");
}

static void speak(const tp_context *context, const char *text)
{
    if (context->listener->note)
        context->listener->note(context->listener->note_user, text);
}

__attribute__((format(printf, 3, 0))) static void add_note(tp_context *context, gboolean waits,
                                                           const char *format, va_list arguments)
{
    char *text = g_strdup_vprintf(format, arguments);
    pthread_mutex_lock(&context->speaking);
    g_ptr_array_add(context->notes, text);
    if (waits)
        g_ptr_array_add(context->remarks, text);
    else
        speak(context, text);
    pthread_mutex_unlock(&context->speaking);
}

void tp_note(tp_context *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_note(context, FALSE, format, arguments);
    va_end(arguments);
}

void tp_remark(tp_context *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_note(context, TRUE, format, arguments);
    va_end(arguments);
}

void tp_speak_remarks(tp_context *context)
{
    for (guint i = 0; i < context->remarks->len; i++)
        speak(context, context->remarks->pdata[i]);
    g_ptr_array_set_size(context->remarks, 0);
}

const GPtrArray *tp_notes(const tp_context *context)
{
    return context->notes;
}
