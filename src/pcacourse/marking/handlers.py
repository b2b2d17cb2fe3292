"""The marking page's addresses in Jupyter Server, which checks the token and the XSRF header."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from pydantic import ValidationError
from sqlalchemy.exc import DatabaseError
from tornado import web

from pcacourse.course.errors import CourseError
from pcacourse.course.paths import Assignment, Course
from pcacourse.marking.actions import REQUESTS, Reply, Request, respond
from pcacourse.marking.marks import Conflict
from pcacourse.marking.page import render_frame
from pcacourse.marking.rubric import RUBRIC_FILE
from pcacourse.marking.session import MarkingSession, file_version

ADDRESS = "/formgrader/mark/"

# Requests take turns in one thread, and JupyterLab goes on answering meanwhile.
_WORKER = ThreadPoolExecutor(max_workers=1)
_SESSIONS: dict[str, tuple[object, MarkingSession]] = {}


class MarkingHandler(JupyterHandler):
    @cached_property
    def nonce(self) -> str:
        return secrets.token_hex(16)

    @property
    def content_security_policy(self) -> str:
        """A second guard, behind the cleaning of students' markup: only our own script runs."""
        ours = (
            f"default-src 'none'; script-src 'nonce-{self.nonce}'; style-src 'unsafe-inline'; "
            "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
        )
        return f"{super().content_security_policy}, {ours}"

    @web.authenticated
    def get(self, name: str) -> None:
        problem, names = "", []
        try:
            names = self._course().assignment_names()
        except CourseError as error:
            problem = str(error)
        self.set_header("Cache-Control", "no-store")
        self.finish(
            render_frame(
                name=name,
                assignments=names,
                problem=problem,
                base_url=self.base_url,
                nonce=self.nonce,
                xsrf=self.xsrf_token.decode(),
            )
        )

    @web.authenticated
    async def post(self, name: str) -> None:
        try:
            request = REQUESTS.validate_json(self.request.body)
            reply = await asyncio.wrap_future(_WORKER.submit(self._respond, name, request))
        except ValidationError as error:
            problems = (f"{p['loc'][-1:] and p['loc'][-1]}: {p['msg']}." for p in error.errors())
            self._refuse(400, " ".join(problems))
        except Conflict as error:
            self._refuse(409, str(error))
        except (CourseError, OSError) as error:
            self._refuse(400, str(error))
        except DatabaseError as error:
            self._refuse(503, f"The gradebook cannot be used: {error.orig}. Try again.")
        else:
            self.finish(reply)

    def _respond(self, name: str, request: Request) -> Reply:
        session = _session(self._course().assignment(name))
        with session.connected():
            return respond(session, request, self.base_url)

    def _refuse(self, status: int, message: str) -> None:
        self.set_status(status)
        self.finish({"message": message})

    def _course(self) -> Course:
        formgrader = self.settings["nbgrader_formgrader"]
        return Course(formgrader.coursedir, formgrader.config)


def _session(assignment: Assignment) -> MarkingSession:
    """The same one from request to request, until the assignment's source or settings change."""
    files = sorted(path for path in assignment.source.iterdir() if path.is_file())
    versions = [(p, file_version(p)) for p in files if p.name != RUBRIC_FILE]
    version = assignment.settings, assignment.course.directory.db_url, versions
    if assignment.name not in _SESSIONS or _SESSIONS[assignment.name][0] != version:
        _SESSIONS[assignment.name] = version, MarkingSession(assignment)
    return _SESSIONS[assignment.name][1]


ROUTES: list[tuple[str, Any]] = [(rf"{ADDRESS}?([^/]*)", MarkingHandler)]
