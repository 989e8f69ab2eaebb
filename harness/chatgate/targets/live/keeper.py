"""Ends a sandbox's processes and removes its folder once chatgate is gone, even if that was killed.

Run with the folder as its argument. It reads process ids until its input ends.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress

import psutil


def end_tree(leader: psutil.Process) -> None:
    """Kill the leader of a process group, the group, and descendants that have left it."""
    family = []
    with suppress(psutil.Error):
        family = leader.children(recursive=True)
    # A dead leader's id is not given out again while its group has members.
    if leader.is_running() or not psutil.pid_exists(leader.pid):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()


def _keep(folder: str) -> None:
    leaders = []
    for line in sys.stdin:
        with suppress(psutil.Error):
            leaders.append(psutil.Process(int(line)))
    for leader in leaders:
        end_tree(leader)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _keep(sys.argv[1])
