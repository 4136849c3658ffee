"""Reading and writing the boards, positions and links that players have: see docs/formats.md."""

from sapper._base import whole_file
from sapper.formats._assumptions import Assumption, assumptions, confirmed, resting_on_edges
from sapper.formats._files import is_link
from sapper.formats._folder import dump_folder
from sapper.formats._load import load, load_all, loads, read, read_all, read_pixels, read_source
from sapper.formats._opening import after_start
from sapper.formats._picture import DoubtWarning, Picture
from sapper.formats._reading import Reading
from sapper.formats._registry import FORMATS, PACKABLE, READABLE, SUFFIXES, WRITABLE, format_of
from sapper.formats._save import LossWarning, dump_all, dumps, losses, require_packable
from sapper.formats._sheet import sheet
from sapper.formats._topologies import load_holes, load_topology, save_topology
from sapper.formats.codecs._share import decode as decode_link
from sapper.formats.codecs._share import encode as encode_link
from sapper.formats.codecs._svg import proof_svg
from sapper.formats.codecs._topology import geometry_of, topology_fields, topology_in
from sapper.formats.replays._load import REPLAY_SUFFIXES, load_replay

__all__ = [
    "FORMATS",
    "PACKABLE",
    "READABLE",
    "REPLAY_SUFFIXES",
    "SUFFIXES",
    "WRITABLE",
    "Assumption",
    "DoubtWarning",
    "LossWarning",
    "Picture",
    "Reading",
    "after_start",
    "assumptions",
    "confirmed",
    "decode_link",
    "dump_all",
    "dump_folder",
    "dumps",
    "encode_link",
    "format_of",
    "geometry_of",
    "is_link",
    "load",
    "load_all",
    "load_holes",
    "load_replay",
    "load_topology",
    "loads",
    "losses",
    "proof_svg",
    "read",
    "read_all",
    "read_pixels",
    "read_source",
    "require_packable",
    "resting_on_edges",
    "save_topology",
    "sheet",
    "topology_fields",
    "topology_in",
    "whole_file",
]
