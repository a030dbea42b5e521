"""The `topicle` command, which the package carries."""

import os
import signal
import sys

from ._library import FOLDER


def main() -> None:
    # Python ignores SIGPIPE, and the command would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(FOLDER / "topicle", ["topicle", *sys.argv[1:]])


if __name__ == "__main__":
    main()
