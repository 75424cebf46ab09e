"""A question with its params, options and DATA, spelt as the library takes them."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .result import Result

DATA = "<data>"

_OPTIONS = {
    *("data", "only", "format", "genre", "time", "memory", "threads", "checkpoint", "proof"),
    *("count", "unique", "explore", "hardest", "list", "random", "forced", "up_to"),
    *("engine", "skip", "backend", "confirm"),
    *("seed", "vary", "size", "symbols", "symmetry", "grade", "length"),
}


@dataclass(frozen=True)
class Request:
    path: str
    files: Mapping[str, str]
    ask: str | None = None
    data: str | None = None
    params: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)
    seconds: float = 0
    bytes: int = 0
    threads: int = 1

    def with_options(self, **options: str) -> "Request":
        return replace(self, options={**self.options, **options})


def _to_json(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be the value of a param")


def _spell_param(name: str, value: Any) -> str:
    if isinstance(value, os.PathLike):
        return f"@{os.path.abspath(value)}"
    if isinstance(value, range):
        return f"{value.start}..{value.stop - 1}" if value.step == 1 else str(list(value))
    return json.dumps({name: value}, default=_to_json, ensure_ascii=False, allow_nan=False)


def _spell_option(value: Any) -> str:
    if isinstance(value, range):
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, list | tuple | set):
        return ",".join(map(str, value))
    return str(value)


def _spell_instance(instance: Any) -> str:
    if isinstance(instance, Result) and instance.data:
        return instance.data
    if isinstance(instance, Mapping):
        return json.dumps(dict(instance), default=_to_json, ensure_ascii=False, allow_nan=False)
    if isinstance(instance, str):
        return instance
    raise TypeError("an instance is a text, a dict of params, or a result of generate()")


def _with_data(request: Request, data: Any) -> Request:
    if isinstance(data, str | os.PathLike):
        return replace(request, data=os.path.abspath(data))
    if hasattr(data, "read"):
        text = data.read()
    else:
        instances = [data] if isinstance(data, Result | Mapping) else data
        text = "\n\n".join(map(_spell_instance, instances))
    return replace(request, data=DATA, files={**request.files, DATA: text})


def _limit(options: dict[str, Any], name: str, default: int) -> Any:
    value = options.pop(name, default)
    if value is not default and (isinstance(value, str) or value <= 0):
        raise ValueError(f"{name} must be a positive number, not {value!r}")
    return value


def build(base: Request, declared: Iterable[str], settings: Mapping[str, Any]) -> Request:
    """A name is that of a param, unless only an option has it or it stands in `options`."""
    params = dict(settings)
    options = dict(params.pop("options", {}))
    for name in (params.keys() & _OPTIONS).difference(declared):
        options[name] = params.pop(name)
    options = {name: it for name, it in options.items() if it is not None and it is not False}
    request = _with_data(base, options.pop("data")) if "data" in options else base
    return replace(
        request,
        seconds=float(_limit(options, "time", 0)),
        bytes=int(_limit(options, "memory", 0)),
        threads=int(_limit(options, "threads", len(os.sched_getaffinity(0)))),
        params={name: _spell_param(name, value) for name, value in params.items()},
        options={name.replace("_", "-"): _spell_option(it) for name, it in options.items()},
    )
