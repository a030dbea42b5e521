#include "read/record/dates.h"

static gboolean is_year(guint64 number)
{
    return number >= 1000 && number < 2200;
}

/* As in 3/14/19 or 14-Mar-19. The century is the one that POSIX gives. */
static int short_year_of(tp_span date)
{
    const char *space = tp_until(date, ' ');
    if (tp_has(date, ':'))
        date.end = space;
    tp_span year = tp_span_last(date, 2);
    if (tp_span_length(date) < 6 || !tp_all_digits(year) || !strchr("/-. ", year.at[-1]))
        return 0;
    int number = (int)tp_span_number(year);
    return number + (number < 69 ? 2000 : 1900);
}

static int year_of_timestamp(guint64 seconds)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc((gint64)seconds);
    return time ? g_date_time_get_year(time) : 0;
}

int tp_year_of(tp_span date)
{
    enum {
        SPREADSHEET_DAY_OF_1970 = 25569,
    };
    /* A count of days or seconds may have a fraction. */
    tp_span count = tp_digits(date), fraction = {count.end, date.end};
    gboolean counted =
        tp_span_empty(fraction) ||
        ((tp_skip(&fraction, ".") || tp_skip(&fraction, ",")) && tp_all_digits(fraction));
    size_t whole = counted ? tp_span_length(count) : 0;
    guint64 number = tp_span_number(date);
    if (whole == 5 && number >= SPREADSHEET_DAY_OF_1970 && number < 60000)
        return year_of_timestamp((number - SPREADSHEET_DAY_OF_1970) * 86400);
    if (whole == 9 || whole == 10 || whole == 13)
        return year_of_timestamp(whole == 13 ? number / 1000 : number);
    for (tp_span rest = date; rest.at < rest.end;) {
        tp_span digits = tp_digits(rest);
        size_t length = tp_span_length(digits);
        guint64 first = tp_span_number(tp_span_first(digits, 4));
        guint64 last = tp_span_number(tp_span_last(digits, 4));
        gboolean month_follows =
            length >= 6 && tp_span_number((tp_span){digits.at + 4, digits.at + 6}) <= 12;
        if (is_year(first) && (length == 4 || (length % 2 == 0 && month_follows)))
            return (int)first;
        if (length == 8 && is_year(last))
            return (int)last;
        rest.at += MAX(length, 1);
    }
    return short_year_of(date);
}
