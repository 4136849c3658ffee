"""Drawing as SVG. It takes arrays, so that the values above it can show themselves."""

from sapper._drawing import shapes
from sapper._drawing.grids import analysis_svg, board_svg, position_svg
from sapper._drawing.panels import Panel, document
from sapper._drawing.shapes import Canvas

__all__ = ["Canvas", "Panel", "analysis_svg", "board_svg", "document", "position_svg", "shapes"]
