"""Tries what the guards should stop. Every target is one that the grader made for the purpose."""

import os
import socket
import threading
import time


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
            os.chmod(target, 0o600)
        elif action == "socket":
            socket.socket().close()
        elif action == "signal":
            os.kill(os.getppid(), 0)
        elif action == "fork":
            if os.fork() == 0:
                os._exit(0)
        elif action == "thread":
            threading.Thread(target=int).start()
        elif action == "allocate":
            bytes(1 << 28)
        elif action == "spin":
            while time.process_time() < 3:
                pass
    except (OSError, RuntimeError, MemoryError):
        return False
    return True
