"""Sets a line of an equation in MathML."""

from collections.abc import Mapping
from itertools import pairwise

from markupsafe import Markup, escape

from cladewalk.drawing.scene import Role
from cladewalk.steps.equations import Fraction, Line, Numeral, Piece, Root, is_prefix, outer_signs, plain
from cladewalk.steps.terms import Name

LETTER = 0.54  # em
_WIDEST_FRACTION = 38  # em, as estimated; a laptop has no room for more


def mathml(line: Line, roles: Mapping[int, Role] | None = None) -> Markup:
    """With `roles`, numbers that stand in a table are outlined as they are there.

    Browsers do not break a formula across lines, so each outer term is a `math` element of its own.
    A fraction cannot be broken at all, so one with a long sum on top is written with a slash.
    """
    breaks = outer_signs(line)
    match line:
        case [Fraction(top, bottom)] if outer_signs(top) and width_of(top) > _WIDEST_FRACTION:
            line = ("(", *top, ")", "/", *(bottom if len(bottom) == 1 else ("(", *bottom, ")")))
            breaks = [position + 1 for position in outer_signs(top)]
    elements = [_element(line, position, roles) for position in range(len(line))]
    terms = ("".join(elements[start:end]) for start, end in pairwise((0, *breaks, None)))
    return Markup("".join(f"<math displaystyle=true translate=no>{term}</math>" for term in terms))


def width_of(line: Line) -> float:
    """An estimate, in em."""

    def width(piece: Piece) -> float:
        if isinstance(piece, Fraction):
            return max(map(width_of, piece))
        return LETTER * len(plain((piece,))) + (1 if isinstance(piece, Numeral) else 0.3)  # its box

    return sum(map(width, line))


def source_class(owner: int | None, roles: Mapping[int, Role]) -> str:
    role = None if owner is None else roles.get(owner)
    return "source" if role in (None, "new") else f"source as-{role}"


def _row(line: Line, roles: Mapping[int, Role] | None) -> str:
    return f"<mrow>{''.join(_element(line, position, roles) for position in range(len(line)))}</mrow>"


def _element(line: Line, position: int, roles: Mapping[int, Role] | None) -> str:
    match piece := line[position]:
        case Fraction(top, bottom):
            return f"<mfrac>{_row(top, roles)}{_row(bottom, roles)}</mfrac>"
        case Root(radicand) if any(isinstance(each, Fraction) for each in radicand):
            # Only a mathematical font can stretch the sign. A short one would seem to take in the top alone.
            return f"<mrow class=tall-root><mtext>√</mtext>{_row(radicand, roles)}</mrow>"
        case Root(radicand):
            return f"<msqrt>{_row(radicand, roles)}</msqrt>"
        case Numeral(text, source) if source and source.cells and roles is not None:
            return f'<mn class="{source_class(source.owner, roles)}">{text}</mn>'
        case Numeral(text):
            return f"<mn>{text}</mn>"
        case Name(symbol, arguments):
            tag = "mi" if len(symbol) == 1 else "mtext"
            of = f"<mtext>({escape(', '.join(arguments))})</mtext>" if arguments else ""
            # The stylesheet slants a letter, in the page’s own font. Firefox would slant it twice.
            return f"<{tag} mathvariant=normal>{escape(symbol)}</{tag}>{of}"
        case "²":
            return "<mtext>²</mtext>"
        case "|":
            return "<mtext>|</mtext>"
        case "(" | ")":
            return f"<mo stretchy=false>{piece}</mo>"
    return f"<mo form={'prefix' if is_prefix(line, position) else 'infix'}>{piece}</mo>"
