"""Sets a table's cells in HTML. A page has hundreds, and a template would take four times as long."""

from collections.abc import Mapping
from html import escape

from markupsafe import Markup

from cladewalk.steps.keys import Key
from cladewalk.steps.step import Cell, Heading, Table
from cladewalk.web.rendering.step_view import StepView
from cladewalk.web.rendering.table_widths import LONGEST_LINE

_LONG_HEADING = 14  # letters; a longer one may wrap on a phone


def table_rows(table: Table, panels: StepView, select: str | None, widgets: Mapping[Key, Markup]) -> Markup:
    """`select` followed by a key is the link that selects that number; without it nothing links.

    A widget takes the place of its cell's text.
    """
    roles, outlines, link = panels.step.roles, panels.outlines, select and escape(select)

    def th(heading: Heading, scope: str) -> str:
        text, full, node = heading
        role = None if node is None else roles.get(node)
        classes = _classes(f"as-{role}" if role else "", "long" if len(text) > _LONG_HEADING else "")
        title = f' title="{escape(full)}"' if full else ""
        return f'<th scope="{scope}"{classes}{title}>{_wrapped(text)}</th>'

    def td(cell: Cell) -> str:
        text, key, computed, mark = cell
        content, outline = _wrapped(text) if mark == "words" else text and escape(text), ""
        if key:
            outline = outlines.get(key, "")
            if key in widgets:
                content = widgets[key]
            elif computed and link:
                current = ' aria-current="true"' if outline == "selected" else ""
                content = f'<a href="{link}{key}"{current}>{content}</a>'
        return f"<td{_classes(mark, outline)}>{content}</td>"

    head = "".join([th(column, "col") for column in table.columns])
    body = "".join([f"<tr>{th(row.heading, 'row')}{''.join(map(td, row.cells))}</tr>" for row in table.rows])
    return Markup(f"<thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody>")


def _wrapped(name: str) -> str:
    return f'<span class="wrapped">{escape(name)}</span>' if len(name) > LONGEST_LINE else escape(name)


def _classes(first: str, second: str) -> str:
    return f' class="{f"{first} {second}".strip()}"' if first or second else ""
