/* The table of commands, and its public description. */
#include "api/commands/command.h"

extern const tp_command tp_app_command;
extern const tp_command tp_cluster_command;
extern const tp_command tp_show_command;
extern const tp_command tp_compare_command;
extern const tp_command tp_edit_command;
extern const tp_command tp_update_command;
extern const tp_command tp_assign_command;
extern const tp_command tp_matrix_command;
extern const tp_command tp_factor_command;
extern const tp_command tp_read_command;
extern const tp_command tp_pubmed_command;

static const tp_command *const commands[] = {
    &tp_cluster_command,
    &tp_show_command,
    &tp_edit_command,
    &tp_update_command,
    &tp_assign_command,
    &tp_compare_command,
    &tp_matrix_command,
    &tp_factor_command,
    &tp_read_command,
#ifndef TP_WITHOUT_FETCH /* the libraries do without the network */
    &tp_app_command,
    &tp_pubmed_command,
#endif
    NULL,
};

const tp_command *tp_find_command(const char *name)
{
    const tp_command *const *command = commands;
    while (*command && g_strcmp0((*command)->info.name, name) != 0)
        command++;
    return *command;
}

int topicle_command(size_t index, topicle_command_info *info)
{
    if (index + 1 >= G_N_ELEMENTS(commands))
        return 0;
    *info = commands[index]->info;
    return 1;
}

int topicle_option(const char *command, size_t index, topicle_option_info *info)
{
    const tp_command *found = tp_find_command(command);
    if (!found)
        return 0;
    for (const tp_option_group *const *group = found->groups; *group; group++) {
        for (const tp_option *option = (*group)->options; option->name; option++) {
            if (index-- > 0)
                continue;
            *info = (topicle_option_info){
                .name = option->name,
                .letters = option->letters ? option->letters : "",
                .group = (*group)->title,
                .help = option->help,
                .placeholder = option->placeholder,
                .fallback = option->fallback,
                .common = option->common,
                .repeatable = option->kind == TP_LIST,
            };
            return 1;
        }
    }
    return 0;
}
