#include "topics/trends/bins.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum {
    MOST_UNBINNED = 20, /* different numbers */
    MOST_BINS = 12,     /* apart from outliers' */
    OUTLIER_PARTS = 20, /* one part of the different numbers at each end does not set the width */
};

/* NaN unless it is a plain decimal number. With a leading zero, it is a code. */
static double number_in(const char *text)
{
    const char *digits = text + (*text == '-');
    char *end = NULL;
    const double number = g_ascii_strtod(text, &end);
    const gboolean is_plain = g_ascii_isdigit(*digits) && !digits[strspn(digits, "0123456789.")] &&
                              !(digits[0] == '0' && g_ascii_isdigit(digits[1]));
    return is_plain && !*end && fabs(number) < 1e12 ? number : NAN;
}

static int compare_numbers(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The least of 1, 2 or 5 times a power of ten that is not below `least`. */
static double round_width(double least)
{
    const double power = pow(10, floor(log10(least))), digit = least / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static void put_range(tp_buffer *label, double number, double width, gboolean are_whole)
{
    const double low = width * floor(number / width + 1e-9);
    if (are_whole)
        tp_printf(label, low < 0 ? "%.0f to %.0f" : "%.0f–%.0f", low, low + width - 1);
    else
        tp_printf(label, "%.12g to <%.12g", low, low + width);
}

static gboolean replace_values(tp_field *field, double width, gboolean are_whole, GError **error)
{
    tp_distinct ranges = {0};
    g_auto(tp_buffer) label = {0};
    tp_use *uses = tp_items(&field->uses, tp_use);
    size_t kept = 0;
    uint32_t range = 0;
    for (size_t i = 0; range != TP_NONE && i < tp_count(&field->uses, tp_use); i++) {
        const char *text = tp_distinct_label(&field->values, uses[i].value);
        label.length = 0;
        if (isnan(number_in(text)))
            tp_put(&label, text);
        else
            put_range(&label, number_in(text), width, are_whole);
        range = tp_distinct_add(&ranges, tp_buffer_text(&label), label.length);
        if (range != TP_NONE && tp_distinct_see(&ranges, range, uses[i].document))
            uses[kept++] = (tp_use){uses[i].document, range};
    }
    tp_distinct_clear(&field->values);
    field->values = ranges;
    field->uses.length = kept * sizeof *uses;
    field->is_binned = TRUE;
    return range == TP_NONE ? tp_fail_memory(error) : tp_buffer_finish(&label, error);
}

gboolean tp_bin_numbers(tp_field *field, GError **error)
{
    const size_t values = tp_distinct_count(&field->values), uses = tp_count(&field->uses, tp_use);
    if (values <= MOST_UNBINNED || field->voices || !g_ascii_strcasecmp(field->name, TP_FIELD_YEAR))
        return TRUE;
    g_autofree double *numbers = tp_new(double, values, error);
    if (!numbers)
        return FALSE;
    size_t count = 0;
    gboolean are_whole = TRUE;
    for (size_t i = 0; i < values; i++) {
        const double number = number_in(tp_distinct_label(&field->values, i));
        if (!isnan(number)) {
            numbers[count++] = number;
            are_whole &= number == floor(number);
        }
    }
    const gboolean are_identifiers = !field->is_chosen && are_whole && 10 * values > 9 * uses;
    if (count <= MOST_UNBINNED || 5 * count < 4 * values || are_identifiers)
        return TRUE;
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    const double range =
        numbers[count - 1 - count / OUTLIER_PARTS] - numbers[count / OUTLIER_PARTS];
    return range <= 0 || replace_values(field, round_width(range / MOST_BINS), are_whole, error);
}
