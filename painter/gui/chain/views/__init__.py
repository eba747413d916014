"""The views of the Chain tab, by topic."""

from painter.gui.chain.view import ChainView
from painter.gui.chain.views import diagrams, forecast, strokes, tables

TOPICS: dict[str, tuple[type[ChainView], ...]] = {
    "Samples": (strokes.SamplesView,),
    "Transitions": (tables.MatrixView, diagrams.DiagramView, diagrams.FlowView),
    "Forecast": (forecast.ForecastView,),
    "Long run": (tables.SteadyView, forecast.ConvergenceView),
    "First passage": (tables.AbsorptionView, tables.PassageView),
    "Facts": (tables.FactsView, tables.EigenvaluesView),
    "Memory": (tables.MemoryView, tables.OrderView),
    "Compare": (tables.CompareView, tables.IdentifyView),
    "This painting": (strokes.WalkthroughView, strokes.MoodsView),
}
VIEWS = {kind.title: kind for kinds in TOPICS.values() for kind in kinds}
