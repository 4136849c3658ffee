from . import shapes
from .grids import analysis_svg, board_svg, position_svg
from .panels import Panel, document
from .shapes import Canvas

__all__ = ["Canvas", "Panel", "analysis_svg", "board_svg", "document", "position_svg", "shapes"]
