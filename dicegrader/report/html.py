"""report.html: one offline page for the whole class.

The overview is plain HTML. Each student's page is data that the script turns into elements when it is opened, so a
class of a thousand loads at once.
"""

from __future__ import annotations

import base64
import hashlib
import json
from functools import cache
from importlib.resources import files
from typing import BinaryIO

from jinja2 import Environment, StrictUndefined, Template
from markupsafe import Markup

from dicegrader.model.results import ClassResults
from dicegrader.report.html_charts import criterion_rates, group_rates, histogram, overview
from dicegrader.report.html_groups import accept_block, mistake_groups, review_groups, shortened
from dicegrader.report.html_student import badges, display_name, student_page, views
from dicegrader.text.display import counted, format_points, printable


def write_html(results: ClassResults, file: BinaryIO) -> None:
    """Write the report as UTF-8, a few students at a time."""
    style, script = _asset("report.css"), _asset("report.js")
    review = review_groups(results)
    stream = _template().stream(
        results=results,
        policy=(
            f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
            "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
        ),
        style=Markup(style),
        script=Markup(script),
        names=[display_name(student) for student in results.submissions],
        overview=overview(results),
        histogram=histogram(results),
        criterion_rates=criterion_rates(results),
        group_rates=group_rates(results),
        mistakes=mistake_groups(results),
        review=review,
        accept_block=accept_block(line for group in review for line in group.accept),
        badges=badges,
        views=lambda student: views(student, results),
        pages=(_script_data(student_page(student, results)) for student in results.submissions),
    )
    stream.enable_buffering(200)
    for text in stream:
        file.write(text.encode())


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True, finalize=_visible, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(points=format_points, counted=counted, shortened=shortened)
    return environment.from_string(_asset("report.html.jinja"))


def _visible(value: object) -> object:
    """Applied to everything that the template prints, so that no name can reverse or hide its neighbours."""
    return printable(value, keep="\n") if isinstance(value, str) and not isinstance(value, Markup) else value


def _asset(name: str) -> str:
    return (files("dicegrader.report") / "templates" / name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _script_data(value: object) -> Markup:
    # Only a `<` can end a script element or open a comment in it.
    return Markup(json.dumps(value, separators=(",", ":")).replace("<", "\\u003c"))
