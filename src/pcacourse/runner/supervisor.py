"""The grader's side of a run: send one step at a time, and stop any that runs away."""

import base64
import json
import re
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from fnmatch import fnmatchcase
from pathlib import PureWindowsPath
from typing import Any

import psutil
from pydantic import TypeAdapter

from pcacourse.runner.job import MB, GaveUp, Job, Reply, Room, Run, Runaway
from pcacourse.runner.launcher import Kernel, launch

MAX_NOTEBOOK_OUTPUT = 5  # times the limit for one cell

_REPLY = TypeAdapter(Reply)
_FILES = TypeAdapter(dict[str, str])


def run_all(jobs: list[Job]) -> list[Run]:
    return [run(job) for job in jobs]


def run(job: Job) -> Run:
    """Run the job's steps in order.

    After a runaway the job starts afresh without that step, so the steps before and after it
    find a whole process and a clean folder.
    """
    runaways: dict[str, Reply] = {}
    give_up_at = time.monotonic() + job.room.limits.total_seconds
    while True:
        with launch(job.room) as kernel, _Conversation(kernel, job.room, give_up_at) as talk:
            try:
                return _attempt(talk, job, runaways)
            except _RanAway as stop:
                runaways[stop.step] = Reply(runaway=stop.reason)


def _attempt(talk: "_Conversation", job: Job, runaways: dict[str, Reply]) -> Run:
    talk.begin(job.files)
    replies = dict(runaways)
    for step in job.steps:
        if step.name not in runaways:
            replies[step.name] = talk.ask(step.name, step.kind, step.request)
    files = {}
    if "collect" not in runaways:
        found = talk.ask("collect", "collect", {"patterns": job.collect}).value
        with suppress(ValueError):
            files = {
                name: base64.b64decode(content)
                for name, content in _FILES.validate_python(found).items()
                if _wanted(name, job.collect)
            }
    for step in job.hidden_steps:
        if step.name not in runaways:
            replies[step.name] = Reply(value=talk.ask(step.name, step.kind, step.request).value)
    return Run(replies, files)


def _wanted(name: str, patterns: list[str]) -> bool:
    is_plain = PureWindowsPath(name).name == name and name.isprintable() and len(name) < 64
    return is_plain and any(fnmatchcase(name, pattern) for pattern in patterns)


class _RanAway(Exception):
    def __init__(self, step: str, reason: Runaway) -> None:
        self.step, self.reason = step, reason


class _Conversation:
    """Requests and replies, with a watchdog that kills a kernel that is past a limit."""

    def __init__(self, kernel: Kernel, room: Room, give_up_at: float) -> None:
        self._kernel, self._room, self._give_up_at = kernel, room, give_up_at
        self._deadline = give_up_at
        self._output_left = MAX_NOTEBOOK_OUTPUT * room.limits.output_mb * MB
        self._killed_for: Runaway | None = None
        self._over = threading.Event()

    def __enter__(self) -> "_Conversation":
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def begin(self, files: dict[str, bytes]) -> None:
        sizes = {name: len(content) for name, content in files.items()}
        limits = asdict(self._room.limits)
        self._send({"files": sizes, "limits": limits, "confined": self._room.confined})
        self._kernel.writer.writelines(files.values())

    def ask(self, step: str, kind: str, request: dict[str, Any]) -> Reply:
        if time.monotonic() > self._give_up_at:
            raise GaveUp
        # Only the process that received this request can answer it.
        token = secrets.token_hex(8)
        self._deadline = time.monotonic() + self._room.limits.cell_seconds
        longest = min(2 * self._room.limits.output_mb * MB, max(self._output_left, MB))
        line = b""
        try:
            self._send(request | {"kind": kind, "token": token})
            line = self._kernel.reader.readline(longest)
            message = json.loads(line)
            if re.search(rb"(?i)\\ud[89a-f]|\xed", line):  # half a character could not be stored
                message = json.loads(
                    json.dumps(message, ensure_ascii=False).encode(errors="replace")
                )
            reply = _REPLY.validate_python(message)
            answered = message.get("token") == token
        except (OSError, ValueError, RecursionError):
            answered = False
        if not answered:
            too_long = len(line) == longest
            raise _RanAway(step, self._killed_for or ("output" if too_long else "crash"))
        if reply.runaway:
            raise _RanAway(step, reply.runaway)
        self._output_left -= len(line)
        return reply

    def _send(self, message: dict[str, Any]) -> None:
        self._kernel.writer.write(json.dumps(message).encode() + b"\n")
        self._kernel.writer.flush()

    def _watch(self) -> None:
        while not self._over.wait(0.25):
            if time.monotonic() > self._deadline:
                self._killed_for = "time"
            elif self._uses_too_much_memory():
                self._killed_for = "memory"
            else:
                continue
            self._kernel.kill(self._room.confined)
            return

    def _uses_too_much_memory(self) -> bool:
        family, limit = self._kernel.family(), self._room.limits.memory_mb * MB
        try:
            # Resident sizes count shared pages again and again, but are far quicker to read.
            if sum(process.memory_info().rss for process in family) <= limit:
                return False
            sizes = [process.memory_full_info() for process in family]
        except psutil.Error:
            return False  # a process has just ended; the next look will tell
        return sum(getattr(size, "pss", size.uss) for size in sizes) > limit
