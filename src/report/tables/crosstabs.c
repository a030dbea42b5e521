#include "report/tables/crosstabs.h"

#include "report/digits.h"
#include "report/tables/csv.h"

#define CELL_COLUMNS "topic,count,total,share,low,high,topic_name"

static void put_cell(const tp_breakdown *table, size_t slice, const tp_topics *topics, size_t place,
                     tp_buffer *out)
{
    const tp_cell cell = tp_breakdown_cell(table, slice, place);
    const double numbers[] = {topics->items[place].number,
                              cell.amount,
                              (double)table->slices[slice].documents,
                              cell.share,
                              cell.low,
                              cell.high};
    tp_csv_text(out, table->slices[slice].label);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        tp_put_decimal(out, numbers[i], 4);
        tp_put_char(out, ',');
    }
    tp_csv_text(out, topics->items[place].name);
}

void tp_write_trends(const tp_topics *topics, const tp_crosstabs *crosstabs, tp_buffer *out)
{
    tp_csv_begin(out);
    tp_put(out, "year," CELL_COLUMNS ",trend\n");
    for (size_t slice = 0; slice < crosstabs->trends.years->count; slice++) {
        for (size_t place = 0; place < topics->count; place++) {
            put_cell(crosstabs->trends.years, slice, topics, place, out);
            tp_csv_text(out, tp_trend_word(&crosstabs->trends, place));
            tp_csv_end_row(out);
        }
    }
}

static void put_table(const tp_breakdown *table, const tp_topics *topics, tp_buffer *out)
{
    for (size_t slice = 0; slice < table->count; slice++) {
        for (size_t place = 0; place < topics->count; place++) {
            tp_csv_text(out, table->field);
            put_cell(table, slice, topics, place, out);
            tp_csv_end_row(out);
        }
    }
}

void tp_write_fields(const tp_topics *topics, const tp_crosstabs *crosstabs, tp_buffer *out)
{
    tp_csv_begin(out);
    tp_put(out, "field,value," CELL_COLUMNS "\n");
    for (guint i = 0; i < crosstabs->tables->len; i++)
        put_table(crosstabs->tables->pdata[i], topics, out);
    if (crosstabs->trends.periods)
        put_table(crosstabs->trends.periods, topics, out);
}
