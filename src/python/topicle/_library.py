"""topicle.h, as ctypes sees it. ctypes releases the GIL during each call."""

import ctypes as c
from pathlib import Path

FOLDER = Path(__file__).parent / "engine"

Output = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_void_p, c.c_size_t)
Note = c.CFUNCTYPE(None, c.c_void_p, c.c_char_p)
Progress = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_char_p, c.c_double)

SAVE_FILE, SAVE_FORCE = 2, 4


def _fields(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


class Field(c.Structure):
    _fields_ = _fields(c.c_char_p, "name value")


class TopicInfo(c.Structure):
    _fields_ = [("number", c.c_int), ("name", c.c_char_p), ("documents", c.c_size_t),
                ("coherence", c.c_double)]


class TermInfo(c.Structure):
    _fields_ = [("term", c.c_char_p), ("weight", c.c_double)]


class OptionInfo(c.Structure):
    _fields_ = [*_fields(c.c_char_p, "name letters group help placeholder fallback"),
                *_fields(c.c_int, "common repeatable")]


class Shape(c.Structure):
    _fields_ = _fields(c.c_size_t, "documents topics rows rank terms")


class Arrays(c.Structure):
    _fields_ = [("shape", Shape), *_fields(c.c_void_p, "labels shares w h row_documents")]


class Values(c.Structure):
    _fields_ = [*_fields(c.c_size_t, "rows columns cells"),
                *_fields(c.c_void_p, "values starts indices"),
                *_fields(c.c_size_t, "value_size index_size")]


class Factors(c.Structure):
    _fields_ = [("rank", c.c_size_t), *_fields(c.c_void_p, "w h clusters"), ("loss", c.c_double)]


class Nmf(c.Structure):
    _fields_ = [("v", Values), ("weights", c.c_void_p), *_fields(Values, "cell_weights w h"),
                *_fields(c.c_double * 2, "l1 l2"), ("factors", Factors),
                ("iterations", c.c_size_t), ("converged", c.c_int)]


def _load() -> c.CDLL:
    library = c.CDLL(str(FOLDER / "libtopicle.so"))
    at, text, size, number = c.c_void_p, c.c_char_p, c.c_size_t, c.c_int
    # Each call's result, then its arguments.
    calls: dict[str, list[type | None]] = {
        "option": [number, text, size, at],
        "job_new": [at, text],
        "job_free": [None, at],
        "job_set_json": [number, at, text],
        "job_add_argument": [None, at, text],
        "job_add_text": [None, at, text, text, text],
        "job_add_row": [None, at, at, size],
        "job_add_counts": [number, at, at, at],
        "job_on_output": [None, at, Output, at],
        "job_on_note": [None, at, Note, at],
        "job_on_progress": [None, at, Progress, at],
        "job_cancel": [number, at],
        "job_error": [text, at],
        "job_error_kind": [number, at],
        "job_cluster": [number, at, at],
        "job_open": [number, at, text, at],
        "job_assign": [number, at, at, at],
        "job_update": [number, at, at, at],
        "job_request": [number, at, at, text, at],
        "job_save": [number, at, at, text, c.c_uint],
        "job_arrays": [number, at, at, at],
        "job_table": [number, at, at, text],
        "job_nmf": [number, at, at],
        "model_free": [None, at],
        "model_shape": [None, at, at],
        "model_topic": [number, at, size, at],
        "model_term": [number, at, size, at],
    }
    for name, (result, *arguments) in calls.items():
        function = getattr(library, f"topicle_{name}")
        function.restype, function.argtypes = result, arguments
    return library


lib = _load()
