"""Signatures and docstrings, made from the engine's own tables of options."""

import ctypes
import inspect
import itertools
import textwrap
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

from ._library import OptionInfo, lib

Function = TypeVar("Function", bound=Callable[..., Any])


class Option(NamedTuple):
    form: str
    help: str
    repeatable: bool


@cache
def options_of(command: str) -> dict[str, Option]:
    """The command's options under their Python names, but for the number of topics, which is k."""
    options, info = {}, OptionInfo()
    for index in itertools.count():
        if not lib.topicle_option(command.encode(), index, ctypes.byref(info)):
            break
        form = info.placeholder.decode() if info.placeholder else "bool"
        default = f", default {info.fallback.decode()}" if info.fallback else ""
        options[info.name.decode().replace("-", "_")] = Option(
            form + default, info.help.decode(), bool(info.repeatable))
    options.pop("topics", None)
    return options


def checked(command: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Refuses an unknown name, as any Python function does."""
    for name in options.keys() - options_of(command).keys():
        raise TypeError(f"{command} got an unexpected keyword argument {name!r}")
    given = dict(options)
    # To the engine a list holds several files, and a list within it holds words.
    words = given.get("stop_words")
    if isinstance(words, list | tuple | set | frozenset) and all(type(w) is str for w in words):
        given["stop_words"] = [sorted(words)] if words else None
    return given


def takes_options(command: str) -> Callable[[Function], Function]:
    """Spells out a function's **options in its signature, and at {options} in its docstring."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        own = [p for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
        options = {name: option for name, option in options_of(command).items()
                   if name not in signature.parameters}
        added = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None)
                 for name in options]
        vars(function)["__signature__"] = signature.replace(parameters=own + added)
        function.__doc__ = with_options(function.__doc__, options)
        return function

    return decorate


def with_options(doc: str | None, options: Mapping[str, Option]) -> str:
    entries = (f"{name} : {option.form}\n" + textwrap.indent(textwrap.fill(option.help), "    ")
               for name, option in options.items())
    return inspect.cleandoc(doc or "").replace("{options}", "\n".join(entries))
