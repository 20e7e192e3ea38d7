"""The `ninehole` command."""

import signal
import sys

from ninehole import _native


def main() -> int:
    """Run the command line and return its exit code."""
    # Python's own handler would act on Ctrl-C only once the whole command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["ninehole", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
