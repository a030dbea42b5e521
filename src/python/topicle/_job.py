"""A job of the engine: its options, its callbacks, Ctrl-C, and its errors as exceptions."""

import ctypes
import json
import logging
import os
import queue
import sys
import threading
import time
import weakref
from collections.abc import Callable, Mapping

from . import _library
from ._library import lib

log = logging.getLogger("topicle")

ProgressCallback = Callable[[str, float | None], object]
"""Takes the stage's name, and how far it has got from 0 to 1, if that is known."""

QUIET_SECONDS = 1.0
POLL_SECONDS = 0.1


class NotFoundError(LookupError, FileNotFoundError):
    """There is no such file, or the model has no such topic, document, term or field."""


class ConflictError(FileExistsError):
    """Someone else has changed the saved model since this one was opened or saved."""


class DamagedModelError(ValueError):
    """A model's file is not as it was saved."""


# By topicle_error_kind, from 1.
EXCEPTIONS: dict[int, type[Exception]] = dict(enumerate(
    [ValueError, ValueError, NotFoundError, FileExistsError, ConflictError, DamagedModelError,
     OSError, MemoryError, InterruptedError], 1))


def encode(text: str) -> bytes:
    """A NUL would end the text early in C, and a lone surrogate is not UTF-8."""
    return text.replace("\0", " ").encode(errors="replace")


def encode_path(path: "str | os.PathLike[str]") -> bytes:
    encoded = os.fsencode(os.path.expanduser(path))
    if b"\0" in encoded:
        raise ValueError("a path cannot hold a NUL")
    return encoded


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    for method in "to_dict", "tolist":
        if hasattr(value, method):
            return getattr(value, method)()
    raise TypeError(f"an option cannot be of type {type(value).__name__}")


def to_json(options: Mapping[str, object]) -> bytes:
    """Options under the command line's names. None leaves one at its default."""
    given = {name.replace("_", "-"): value for name, value in options.items() if value is not None}
    return encode(json.dumps(given, default=_plain, allow_nan=False, ensure_ascii=False))


class _ProgressLine:
    """One line on standard error, which appears once the work has taken a while."""

    def __init__(self) -> None:
        self.due = time.monotonic() + QUIET_SECONDS
        self.width = 0

    def __call__(self, stage: str, done: float | None) -> None:
        if time.monotonic() >= self.due:
            self.show(f"{stage}…" if done is None else f"{stage}… {done:.0%}")

    def show(self, text: str) -> None:
        if text or self.width:
            print(f"\r{text:{self.width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self.width = len(text)


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class _Listener:
    """Keeps what the engine's threads report, for the caller's thread to act on."""

    def __init__(self) -> None:
        self.output: list[bytes] = []
        # Notes, and at last the call's status.
        self.events: queue.SimpleQueue[str | int | Exception] = queue.SimpleQueue()
        self.stage = b"", -1.0

    def on_output(self, user: None, address: int, size: int) -> int:
        self.output.append(ctypes.string_at(address, size))
        return 0

    def on_note(self, user: None, text: bytes) -> None:
        self.events.put(text.decode(errors="replace"))

    def on_progress(self, user: None, stage: bytes, done: float) -> int:
        self.stage = stage, done
        return 0


class Job:
    """Runs the engine on another thread, so that this one is free to take Ctrl-C."""

    def __init__(self, command: str = "show", options: Mapping[str, object] | None = None,
                 progress: bool | ProgressCallback | None = None) -> None:
        self.handle: int = lib.topicle_job_new(command.encode())
        weakref.finalize(self, lib.topicle_job_free, self.handle).atexit = False
        shown = _is_watched() if progress is None else progress
        self._progress = shown if callable(shown) else _ProgressLine() if shown else None
        self._heard = heard = _Listener()
        self.output = heard.output
        self._callbacks = (_library.Output(heard.on_output), _library.Note(heard.on_note),
                           _library.Progress(heard.on_progress))
        lib.topicle_job_on_output(self.handle, self._callbacks[0], None)
        lib.topicle_job_on_note(self.handle, self._callbacks[1], None)
        if self._progress:
            lib.topicle_job_on_progress(self.handle, self._callbacks[2], None)
        self.check(lib.topicle_job_set_json(self.handle, to_json(options or {})))

    def check(self, status: int) -> None:
        if status:
            kind = EXCEPTIONS.get(lib.topicle_job_error_kind(self.handle), RuntimeError)
            raise kind(lib.topicle_job_error(self.handle).decode(errors="replace"))

    def run(self, function: Callable[..., int], *arguments: object) -> None:
        """Calls one of topicle_job_*, and raises its error."""
        worker = threading.Thread(target=self._work, args=(function, arguments))
        try:
            worker.start()
            status = self._wait()
        except BaseException:
            # The engine may be writing to the caller's arrays, so it must end first.
            while worker.is_alive():
                lib.topicle_job_cancel(self.handle)
                worker.join(POLL_SECONDS)
            raise
        finally:
            self._clear_line()
        if isinstance(status, Exception):
            raise status
        self.check(status)

    def _work(self, function: Callable[..., int], arguments: tuple[object, ...]) -> None:
        try:
            self._heard.events.put(function(self.handle, *arguments))
        except Exception as error:
            self._heard.events.put(error)

    def _wait(self) -> int | Exception:
        while True:
            try:
                event = self._heard.events.get(timeout=POLL_SECONDS)
            except queue.Empty:
                event = None
            stage, done = self._heard.stage
            if self._progress and stage:
                self._progress(stage.decode(), done if done >= 0 else None)
            if isinstance(event, str):
                self._clear_line()
                log.warning("%s", event)
            elif event is not None:
                return event

    def _clear_line(self) -> None:
        if isinstance(self._progress, _ProgressLine):
            self._progress.show("")
