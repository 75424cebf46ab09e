"""What comes of a task."""

import json
import math
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from typing import Any, Generic, TypeVar, overload

T = TypeVar("T")


def _to_count(digits: str) -> int | float:
    # int() refuses a string of over 4,300 digits.
    return math.inf if digits == "infinite" else int(Decimal(digits))


class _Key(Generic[T]):
    """An attribute for a key of pz's JSON, which is None where the result lacks the key."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, result: None, owner: type) -> "_Key[T]": ...

    @overload
    def __get__(self, result: "Result", owner: type) -> T | None: ...

    def __get__(self, result: "Result | None", owner: type) -> object:
        return self if result is None else result.record.get(self._name)


class Result:
    """It has the keys of `pz solve --json` as attributes, and all of them in `record`."""

    ask = _Key[str]()
    instance = _Key[int]()
    params = _Key[dict[str, Any]]()
    status = _Key[str]()
    reason = _Key[str]()
    optimum = _Key[Any]()
    best = _Key[Any]()
    bound = _Key[Any]()
    answers = _Key[int | float]()
    """An int, or math.inf."""
    positions = _Key[int | float]()
    depth = _Key[int]()
    layers = _Key[list[int]]()
    table = _Key[dict[str, int]]()
    answer = _Key[str]()
    values = _Key[dict[str, Any]]()
    other = _Key[str]()
    shown = _Key[Any]()
    start = _Key[str]()
    forced = _Key[Any]()
    valid = _Key[bool]()
    certified = _Key[str]()
    value = _Key[Any]()
    step = _Key[int]()
    line = _Key[int]()
    hint = _Key[str]()
    grade = _Key[float]()
    data = _Key[str]()
    """A generated instance, as the text of DATA."""
    confirmed = _Key[bool]()
    evidence = _Key[str]()
    methods = _Key[list[dict[str, Any]]]()
    shared = _Key[list[str]]()
    doubt = _Key[str]()
    engine = _Key[str]()
    seconds = _Key[float]()

    def __init__(
        self,
        line: bytes,
        draw: "Callable[[Result], str | None]",
        printed: str | None = None,
    ) -> None:
        self._line, self._draw, self._printed = line, draw, printed

    @cached_property
    def record(self) -> dict[str, Any]:
        record: dict[str, Any] = json.loads(self._line)
        for key in ("answers", "positions", "group_order"):
            if key in record:
                record[key] = _to_count(record[key])
        if "table" in record:
            record["table"] = {key: _to_count(digits) for key, digits in record["table"].items()}
        return record

    @cached_property
    def svg(self) -> str | None:
        """The picture of the answer, which a notebook shows; None if there is no answer."""
        return self._draw(self)

    def _repr_svg_(self) -> str | None:
        return self.svg

    def __getitem__(self, key: str) -> Any:
        return self.record[key]

    def __str__(self) -> str:
        return (self._printed or self.data or self.answer or repr(self)).rstrip("\n")

    def __repr__(self) -> str:
        left_out = ("values", "other_values", "engine", "backend", "seconds", "entries", "cells")
        pairs = json.loads(self._line).items()
        shown = (
            f"{key}={value if key in ('answers', 'positions') else repr(value)}"
            for key, value in pairs
            if key not in left_out
        )
        return f"<pz.Result {' '.join(shown)}>"
