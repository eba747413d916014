"""The views of the Chain tab, by topic."""

from painter.gui.chain.view import ChainView
from painter.gui.chain.views import compare, diagram, flow, forecast, matrix, samples, solved, walkthrough

TOPICS: dict[str, tuple[type[ChainView], ...]] = {
    "Samples": (samples.SamplesView,),
    "Transitions": (matrix.MatrixView, diagram.DiagramView, flow.FlowView),
    "Forecast": (forecast.ForecastView,),
    "Long run": (solved.SteadyView, forecast.ConvergenceView),
    "First passage": (solved.AbsorptionView, solved.PassageView),
    "Facts": (solved.FactsView, solved.EigenvaluesView),
    "Memory": (solved.MemoryView, solved.OrderView),
    "Compare": (compare.CompareView, compare.IdentifyView),
    "This painting": (walkthrough.WalkthroughView, samples.MoodsView),
}
VIEWS = {kind.title: kind for kinds in TOPICS.values() for kind in kinds}
