"""The `ninehole` command."""

import glob
import os
import signal
import sys

from ninehole import _native


def expanded(word: str) -> list[str]:
    """Expand `~`, `*` and `?` as a Unix shell would. Those of Windows leave that to the program."""
    word = os.path.expanduser(word) if word.startswith(("~/", "~\\")) else word
    matches = glob.glob(word.replace("[", "[[]")) if "*" in word or "?" in word else []
    return sorted(matches) or [word]


def main() -> int:
    """Run the command line and return its exit code."""
    # Python's own handler would act on Ctrl-C only once the whole command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    words = sys.argv[1:]
    if os.name == "nt":
        words = [each for word in words for each in expanded(word)]
    return _native.main(["ninehole", *words])


if __name__ == "__main__":
    sys.exit(main())
