"""The `ceptor` command: the native program, which here also reads Parquet."""

import os
import signal
import sys

from ceptor import _core, _parquet


def main() -> int:
    """Run the command line, and return its exit status."""
    # As in the native program, Ctrl-C and a closed pipe end the process at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    return _core.run_command_line([os.fsencode(argument) for argument in sys.argv[1:]], _parquet.read)


if __name__ == "__main__":
    sys.exit(main())
