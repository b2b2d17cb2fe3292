"""The grader's side of a run: send one step at a time, and go on after any that runs away."""

import base64
import errno
import json
import os
import re
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import PureWindowsPath
from typing import Any, NoReturn

from pydantic import TypeAdapter

from pcacourse.runner.job import MB, GaveUp, Job, MachineFault, Reply, Run, Runaway, Step
from pcacourse.runner.launcher import Kernel, launch
from pcacourse.runner.watchdog import TICK, Clock, Watchdog

MAX_NOTEBOOK_OUTPUT = 5  # times the limit for one cell
MAX_VALUE = 20 * MB  # in a reply, beside its outputs
TRIES = 3  # of a run that the machine cuts short
FROM_OUTSIDE = {1: "SIGHUP", 9: "SIGKILL", 15: "SIGTERM"}

_REPLY = TypeAdapter(Reply)
_FILES = TypeAdapter(dict[str, str])


class _RanAway(Exception):
    def __init__(self, step: str, reason: Runaway, checkpoints: int) -> None:
        self.step, self.reason = step, reason
        self.checkpoints = checkpoints  # that it passed: only the code before the last one is safe


class _OverLimit(Exception):
    """The run holds too much, perhaps since an earlier step."""


@dataclass
class _History:
    """What a job's earlier attempts have shown."""

    clock: Clock = field(default_factory=Clock)
    runaways: dict[str, _RanAway] = field(default_factory=dict)
    check_each_step: bool = False


def run_all(jobs: list[Job]) -> list[Run]:
    return [run(job) for job in jobs]


def run(job: Job) -> Run:
    """Run the job's steps in order.

    After a runaway the job starts afresh, and runs that step only up to the statement at fault.
    So the other steps find a whole process, a clean folder, and all that came before it.
    """
    history, faults = _History(), 0
    while True:
        try:
            with (
                launch(job.room, job.files) as kernel,
                Watchdog(kernel, job, history.clock) as watchdog,
            ):
                return _Attempt(job, history, kernel, watchdog).run()
        except _OverLimit:
            history.check_each_step = True
        except _RanAway as runaway:
            if earlier := history.runaways.get(runaway.step):
                runaway.checkpoints = min(runaway.checkpoints, earlier.checkpoints - 1)
            history.runaways[runaway.step] = runaway
        except MachineFault:
            faults += 1
            if faults == TRIES:
                raise
        history.clock.seconds += TICK  # so that even the shortest attempts cannot go on for ever


def _wanted(name: str, patterns: list[str]) -> bool:
    is_plain = PureWindowsPath(name).name == name and name.isprintable() and len(name) < 64
    return is_plain and any(fnmatchcase(name, pattern) for pattern in patterns)


class _Attempt:
    def __init__(self, job: Job, history: _History, kernel: Kernel, watchdog: Watchdog) -> None:
        self._job, self._limits, self._history = job, job.room.limits, history
        self._kernel, self._watchdog = kernel, watchdog
        self._output_left = MAX_NOTEBOOK_OUTPUT * self._limits.output_mb * MB
        self._step, self._checkpoints = "start", 0
        self._signalled_itself = False

    def run(self) -> Run:
        with suppress(OSError):  # the first step will find out why
            self._send({"files": list(self._job.files)})
        replies = {step.name: self._take(step) for step in self._job.steps}
        files = self._collect()
        for step in self._job.hidden_steps:
            reply = self._take(step)
            value = False if reply.failure else reply.value  # None would be a test's pass
            replies[step.name] = Reply(value=value, runaway=reply.runaway)
        if reason := self._watchdog.exceeded():  # the run may have been too quick for the watchdog
            self._past_limit(reason)
        return Run(replies, files)

    def _collect(self) -> dict[str, bytes]:
        patterns = self._job.collect
        found = self._take(Step("collect", "collect", {"patterns": patterns})).value
        try:
            return {
                name: base64.b64decode(content)
                for name, content in _FILES.validate_python(found).items()
                if _wanted(name, patterns)
            }
        except ValueError:
            return {}

    def _take(self, step: Step) -> Reply:
        if self._history.clock.seconds > self._limits.total_seconds:
            raise GaveUp
        if same := self._history.runaways.get(step.unless):
            return Reply(runaway=same.reason)
        runaway = self._history.runaways.get(step.name)
        if runaway is None:
            return self._ask(step, None)
        if step.kind != "cell" or runaway.checkpoints < 1:
            return Reply(runaway=runaway.reason)
        return replace(self._ask(step, runaway.checkpoints), runaway=runaway.reason)

    def _ask(self, step: Step, stop_at: int | None) -> Reply:
        self._step, self._checkpoints = step.name, 0
        self._watchdog.begin_step()
        token = secrets.token_hex(8)  # only the process that received the request can answer it
        output = min(self._limits.output_mb * MB, max(self._output_left, MB))
        extras = {"kind": step.kind, "token": token, "stop_at": stop_at, "output_bytes": output}
        try:
            self._send(step.request | extras)
            message = self._receive(output + MAX_VALUE)
            reply = _REPLY.validate_python(message)
        except (OSError, EOFError):
            self._explain_death()
        except (ValueError, TypeError, OverflowError, RecursionError):
            self._ran_away("crash")
        if self._watchdog.killed_for:  # just as it replied: the next step must not be blamed
            self._explain_death()
        if message.get("token") != token:
            self._ran_away("crash")
        if reply.runaway:
            self._ran_away(reply.runaway)
        if self._history.check_each_step and (reason := self._watchdog.exceeded()):
            self._ran_away(reason)
        if reply.failure and shutil.disk_usage(self._kernel.home.parent).free < MB:
            raise MachineFault(errno.ENOSPC, "The disk is full", str(self._kernel.home.parent))
        return reply

    def _send(self, message: dict[str, Any]) -> None:
        self._kernel.writer.write(json.dumps(message).encode() + b"\n")
        self._kernel.writer.flush()

    def _receive(self, longest: int) -> Any:
        """The step's reply. What the kernel says before that is dealt with on the way."""
        while True:
            line = self._kernel.reader.readline(longest)
            if len(line) == longest:
                self._ran_away("output")
            if not line.endswith(b"\n"):
                raise EOFError
            message = json.loads(line)
            match message:
                case {"checkpoint": True}:
                    self._checkpoints += 1
                case {"pid": int(pid), "signal": int(number)}:
                    self._relay(pid, number)
                case _:
                    break
        self._output_left -= len(line)
        if re.search(rb"(?i)\\ud[89a-f]|\xed", line):  # half a character could not be stored
            return json.loads(json.dumps(message, ensure_ascii=False).encode(errors="replace"))
        return message

    def _relay(self, pid: int, number: int) -> None:
        if pid == self._kernel.process.pid:
            self._signalled_itself = True
        elif self._kernel.confined and pid > 0 and self._kernel.has(pid):
            with suppress(OSError):
                os.kill(pid, number)

    def _explain_death(self) -> NoReturn:
        # Killing it now would hide its own end. If it lives on, the watchdog stops it in time.
        while self._kernel.is_alive() and not self._watchdog.killed_for:
            time.sleep(0.01)
        match self._watchdog.killed_for:
            case "held up" if not self._signalled_itself:
                raise MachineFault("a student's run got no processor time")
            case "time" | "held up":
                self._ran_away("time")
            case reason if reason:
                self._past_limit(reason)
        code = self._kernel.end()
        if code is None:
            raise MachineFault("the process that starts students' runs has died")
        if -code in FROM_OUTSIDE and not self._signalled_itself:
            raise MachineFault(
                f"a student's run was ended by {FROM_OUTSIDE[-code]} from outside, "
                "as when the machine is short of memory"
            )
        self._ran_away("crash")

    def _past_limit(self, reason: Runaway) -> NoReturn:
        if not self._history.check_each_step:
            raise _OverLimit
        self._ran_away(reason)

    def _ran_away(self, reason: Runaway) -> NoReturn:
        raise _RanAway(self._step, reason, self._checkpoints)
