"""The formgrader's pages: our script on each, plain refusals, and markdown as in the feedback."""

import re
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from jinja2 import pass_context
from nbgrader.server_extensions.formgrader import apihandlers, handlers
from nbgrader.server_extensions.formgrader.base import BaseApiHandler, BaseHandler
from tornado import web

from pcacourse.course.errors import CourseError
from pcacourse.marking.handlers import ROUTES
from pcacourse.reports import markup
from pcacourse.seam.deadline import require_unmoved
from pcacourse.seam.patching import Function, replaces

# Every page loads this after Backbone, and before its own views.
ANCHOR = 'backbone_xsrf.js"></script>'
SCRIPT = files(__package__).joinpath("formgrader.js").read_text(encoding="utf-8")

handlers.default_handlers.extend(ROUTES)  # the page for marking by question


@replaces(handlers.Template404)
def prepare(stock: Function, self: BaseHandler) -> None:
    """A server that was started outside the course had made its routes before it met ours."""
    routes = [(re.escape(self.base_url) + pattern, handler) for pattern, handler in ROUTES]
    if not any(re.fullmatch(pattern, self.request.path) for pattern, _ in routes):
        stock(self)
        return
    self.application.add_handlers(".*$", routes)
    rules = self.application.default_router.rules
    rules.insert(0, rules.pop(-2))  # from before the last rule to before nbgrader's catch-all
    self.redirect(self.request.uri, status=307)


@replaces(BaseHandler)
def write(stock: Function, self: BaseHandler, chunk: Any) -> None:
    if isinstance(chunk, str):
        chunk = chunk.replace(ANCHOR, f"{ANCHOR}<script>{SCRIPT}</script>", 1)
    stock(self, chunk)


@replaces(BaseHandler)
def on_finish(stock: Function, self: BaseHandler) -> None:
    """nbgrader would keep one session for good, and miss what other programs write."""
    if gradebook := self.settings["nbgrader_gradebook"]:
        self.settings["nbgrader_gradebook"] = None
        gradebook.close()
    stock(self)


@replaces(BaseApiHandler)
def write_error(stock: Function, self: BaseApiHandler, status_code: int, **details: Any) -> None:
    match details.get("exc_info"):
        case (_, CourseError() as error, _):
            self.set_status(409)
            self.finish({"refusal": str(error)})
        case _:
            stock(self, status_code, **details)


@replaces(BaseApiHandler)
def log_exception(stock: Function, self: BaseApiHandler, kind: Any, error: Any, trace: Any) -> None:
    if isinstance(error, CourseError):
        self.log.warning("%s", error)
    else:
        stock(self, kind, error, trace)


@replaces(apihandlers.AssignmentHandler)
def put(stock: Function, self: BaseApiHandler, assignment_id: str) -> None:
    if not self.current_user:
        raise web.HTTPError(403)
    form = self.get_json_body()
    date, zone = form.get("duedate_notimezone"), form.get("duedate_timezone") or ""
    require_unmoved(self.coursedir, assignment_id.strip(), date and f"{date} {zone}".strip())
    stock(self, assignment_id)


@replaces(handlers.SubmissionNavigationHandler)
def _assignment_notebook_list_url(stock: Function, self: BaseHandler, *names: str) -> Any:
    return stock(self, *map(quote, names))


@replaces(handlers.SubmissionHandler)
def get(stock: Function, self: BaseHandler, submission_id: str) -> None:
    self.exporter.register_filter("markdown2html", _markdown)
    stock(self, submission_id)


@pass_context
def _markdown(context: Any, source: str) -> str:
    """With its attached pictures, and with formulas that need no network."""
    return str(markup.markdown(source, context.get("cell", {}).get("attachments")))
