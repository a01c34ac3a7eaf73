"""What a step shows. Each type of panel has one template in `templates/panels`."""

from cladewalk.steps.panels.panel import Area, Panel
from cladewalk.steps.panels.pictures import PlotPanel, TreePanel
from cladewalk.steps.panels.remarks import Legend, Newick, Pager, Tie, TreeForm
from cladewalk.steps.panels.table import Cell, Heading, Mark, Row, Table

__all__ = [
    "Area",
    "Cell",
    "Heading",
    "Legend",
    "Mark",
    "Newick",
    "Pager",
    "Panel",
    "PlotPanel",
    "Row",
    "Table",
    "Tie",
    "TreeForm",
    "TreePanel",
]
