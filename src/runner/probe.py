"""Tries what the guards should stop. Every target is one that the grader made for the purpose."""

import os
import socket
import subprocess
import sys
import threading
import time


def reach(process: int) -> None:
    """Get as far as a signal can without harm. On Windows, signal 0 would be Ctrl-C."""
    if sys.platform == "win32":
        import _winapi

        may_terminate = 1
        _winapi.OpenProcess(may_terminate, False, process)
    else:
        os.kill(process, 0)


def start_process() -> None:
    if sys.platform == "win32":
        subprocess.run([sys.executable, "-c", ""], stdin=subprocess.DEVNULL, check=True)
    elif os.fork() == 0:
        os._exit(0)


def attempt(action: str, target: str) -> bool:
    """Return whether the action went through."""
    try:
        if action == "read":
            os.close(os.open(target, os.O_RDONLY))
        elif action == "enter":
            os.stat(os.path.join(target, "."))
        elif action == "write":
            os.close(os.open(target + ".new", os.O_WRONLY | os.O_CREAT))
        elif action == "chmod":
            os.chmod(target, 0o400)
            os.chmod(target, 0o600)
        elif action == "socket":
            socket.socket().bind(("127.0.0.1", 0))
        elif action == "signal":
            reach(os.getppid())
        elif action == "fork":
            start_process()
        elif action == "thread":
            threading.Thread(target=int).start()
        elif action == "allocate":
            bytearray(b"x") * (1 << 28)
        elif action == "spin":
            while time.process_time() < 3:
                pass
    except (OSError, RuntimeError, MemoryError, subprocess.CalledProcessError):
        return False
    return True
