"""The procedure in general terms, for the head of a worksheet. Each formula is the one that is run."""

from cladewalk.core.wording import counted
from cladewalk.steps.procedure import Rule
from cladewalk.steps.walkthrough import Walkthrough


def rules_of(walk: Walkthrough) -> list[Rule]:
    return [rule for procedure in walk.chain for rule in procedure.rules()]


def remarks_on(walk: Walkthrough) -> list[str]:
    """What follows the rules."""
    remarks = [walk.procedure.notation()]
    if (paper := walk.options.paper) is not None:
        decimals = counted(paper, "decimal") if paper else "a whole number"
        remarks.append(f"Round each computed entry to {decimals} before you use it.")
    return remarks
