from ._assumptions import Assumption, assumptions, confirmed, resting_on_edges
from ._files import is_link, whole_file
from ._folder import dump_folder
from ._load import load, load_all, loads, read, read_all, read_pixels, read_source
from ._opening import after_start
from ._picture import DoubtWarning, Picture
from ._reading import Reading
from ._registry import FORMATS, PACKABLE, READABLE, REPLAY_SUFFIXES, SUFFIXES, WRITABLE, format_of
from ._save import LossWarning, dump_all, dumps, losses, require_packable
from ._sheet import sheet
from ._topologies import load_holes, load_topology, save_topology
from .codecs._json_fields import json_fields
from .codecs._share import decode_link, encode_link
from .codecs._svg import proof_svg
from .codecs._topology import geometry_of, topology_fields, topology_in
from .replays._load import load_replay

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
    "json_fields",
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
