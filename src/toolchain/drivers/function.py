"""Calls a function on each line of `cases`, and writes one line for each to `answers`.

Arguments: SOURCE KIND CLASS NAME...
"""

from __future__ import annotations

import bisect
import builtins
import collections
import copy
import datetime
import enum
import functools
import heapq
import io
import itertools
import json
import math
import operator
import os
import random
import re
import statistics
import string
import sys
import traceback
import types
import typing
from collections.abc import Callable, Iterator
from typing import Any

# LeetCode imports these, and everything in them. Where names clash, the later module wins.
IMPLICIT_MODULES = (
    typing, string, re, datetime, collections, heapq, bisect, copy, math,
    random, statistics, itertools, functools, operator, io, sys, json,
)  # fmt: skip


def load(path: str) -> dict[str, Any]:
    module = types.ModuleType("solution")
    scope = vars(module)
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    for library in IMPLICIT_MODULES:
        contents = vars(library)
        for key in contents.get("__all__", contents):
            if key in contents and not key.startswith("_") and not hasattr(builtins, key):
                scope[key] = contents[key]
    scope.update({library.__name__: library for library in IMPLICIT_MODULES})
    scope.update(__file__=path, xrange=range)
    sys.modules["solution"] = module
    sys.path[0] = os.path.dirname(path)
    sys.argv = [path]
    exec(code, scope)  # noqa: S102 - running the solution is the job
    return scope


def find(scope: dict[str, Any], holder: str, names: list[str]) -> Callable[..., Any]:
    """Returns what makes the function to call, from the arguments of a constructor."""

    def method(owner: Any) -> Callable[..., Any] | None:
        for name in names:
            if isinstance(owner, type) and hasattr(owner, name):
                return lambda *arguments: getattr(owner(*arguments), name)
        return None

    free = [scope[name] for name in names if callable(scope.get(name))]
    candidates = [method(scope.get(holder)), method(scope.get("Solution"))]
    candidates += [lambda: free[0]] if free else []
    candidates += [method(value) for value in scope.values()]
    for candidate in candidates:
        if candidate:
            return candidate
    sys.exit(f"the file defines no function {' or '.join(names)}")


def words(value: object, kind: str) -> str:
    if kind == "predicate" and (value is None or isinstance(value, int)):
        return "true" if value else "false"
    if isinstance(value, enum.Enum):
        return value.name.lower()
    return f'"{value}"' if isinstance(value, str) else repr(value)


def replies(make: Callable[..., Any], kind: str, case: Any, path: str) -> Iterator[str]:
    try:
        if kind == "engine":
            move = make(*case[0])
            for arguments in case[1:]:
                yield words(move(*arguments), kind)
        else:
            yield words(make()(case), kind)
    except Exception as error:  # noqa: BLE001 - any exception is the solution's reply
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == path]
        place = f" at line {lines[-1]}" if lines else ""
        yield f"error: {error}\t{type(error).__name__}{place}"


def main(path: str, kind: str, holder: str, *names: str) -> None:
    with open("cases") as cases, open("answers", "wb", buffering=0) as answers:
        make = find(load(path), holder, list(names))
        for case in cases:
            line = " ".join(replies(make, kind, json.loads(case), path))
            answers.write(line.replace("\n", " ").encode(errors="replace") + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
