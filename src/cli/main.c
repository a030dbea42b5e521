/* The command line: finds the command, and runs it or prints help. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/catalog.h"
#include "cli/help.h"
#include "cli/memory.h"
#include "cli/run.h"
#include "cli/signals.h"
#include "cli/terminal.h"

static topicle_status reject_command(const char *word)
{
    const char *meant = cli_nearest_command(word);
    if (g_file_test(word, G_FILE_TEST_EXISTS) || strpbrk(word, "./") || g_str_equal(word, "-")) {
        g_autofree char *quoted = g_shell_quote(word);
        cli_say("a command comes first; to find topics, run: topicle cluster %s",
                strpbrk(word, " \t\n\"'`\\$&;|<>()[]{}*?!#~") ? quoted : word);
    } else if (meant) {
        cli_say("there is no command \"%s\"; did you mean %s?", word, meant);
    } else {
        cli_say("there is no command \"%s\"; see: topicle help", word);
    }
    return TOPICLE_WRONG_CALL;
}

static gboolean asks_for_help(const char *word)
{
    return g_strv_contains((const char *const[]){"help", "--help", "-h", NULL}, word);
}

static topicle_status print_help(const char *subject)
{
    g_autoptr(GString) out = g_string_new(NULL);
    topicle_command_info command;
    if (!subject || asks_for_help(subject))
        cli_overview(out);
    else if (g_str_equal(subject, "--version"))
        g_string_append(out, "topicle " TOPICLE_VERSION "\n");
    else if (g_str_equal(subject, "--man"))
        cli_manual_page(out);
    else if (g_str_equal(subject, "--completion"))
        cli_bash_completion(out);
    else if (cli_find_command(subject, &command))
        cli_command_help(out, &command);
    else
        return reject_command(subject);
    return cli_print(out);
}

static topicle_status run_command(int argc, char **argv)
{
    topicle_job *job = topicle_job_new(argv[0]);
    if (!job)
        return reject_command(argv[0]);
    cli_arguments arguments = cli_parse(job, argc, argv);
    topicle_status status = TOPICLE_WRONG_CALL;
    if (arguments.wants_help)
        status = print_help(argv[0]);
    else if (arguments.mistake)
        cli_say("%s", arguments.mistake);
    else
        status = cli_run(job, arguments.has_output);
    g_free(arguments.mistake);
    topicle_job_free(job);
    return status;
}

/* Options may stand before the command. */
static void move_command_first(char **words)
{
    topicle_command_info command;
    for (size_t i = 1; words[0][0] == '-' && words[i]; i++) {
        char *word = words[i];
        if (cli_find_command(word, &command)) {
            memmove(words + 1, words, i * sizeof *words);
            words[0] = word;
        }
    }
}

/* Otherwise a results file could get the descriptor of a closed stream, and receive its
 * messages. */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)!open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    cli_guard_memory();
    occupy_closed_streams();
    cli_survive_failed_writes();
    if (argc < 2 || g_str_equal(argv[1], "--version"))
        return (int)print_help(argv[1]);
    if (asks_for_help(argv[1]))
        return (int)print_help(argv[2]);
    move_command_first(argv + 1);
    return (int)run_command(argc - 1, argv + 1);
}
