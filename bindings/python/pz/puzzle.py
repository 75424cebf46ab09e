"""A puzzle's rules, and all that can be asked of them."""

import errno
import os
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from . import background, batch, request
from ._library import Handle, lib
from .errors import LimitError
from .request import Request
from .result import Result
from .session import Session

Task = Callable[..., int]

# Options that make other answers than a plain `pz check` would draw.
_NOT_FOR_DRAWING = ("list", "random", "forced", "checkpoint", "engine")


def _draw(asked: Request, task: Task, *texts: str) -> str | None:
    def work(session: Session) -> str | None:
        session.ask(asked)
        return session.text(session.run(task, session.only_job(), *texts), lib.PZ_SVG)

    return background.call(work)


def _draw_answer(asked: Request, result: Result) -> str | None:
    """A picture costs more than many a search, so it is made from the answer when it is wanted."""
    options = {name: it for name, it in asked.options.items() if name not in _NOT_FOR_DRAWING}
    if result.instance:
        options["only"] = str(result.instance)
    swept = {name: str(value) for name, value in (result.params or {}).items()}
    asked = replace(asked, options=options, params={**asked.params, **swept})
    return _draw(asked, lib.pz_check, result.answer) if result.answer else None


def _draw_instance(asked: Request, result: Result) -> str | None:
    files = {**asked.files, request.DATA: result.data or ""}
    return _draw(replace(asked, data=request.DATA, files=files, options={}), lib.pz_show)


def _run(asked: Request, task: Task, *texts: str) -> Result:
    def draw(result: Result) -> str | None:
        is_answer = task in (lib.pz_solve, lib.pz_prove) and result.forced is None
        return _draw_answer(asked, result) if is_answer else _draw(asked, task, *texts)

    def work(session: Session) -> Result:
        session.ask(asked)
        result = session.run(task, session.only_job(), *texts)
        return Result(session.json(result), draw, session.text(result, lib.PZ_PLAIN))

    return background.call(work)


def _list(
    asked: Request, task: Task, draw: Callable[[Request, Result], str | None]
) -> Generator[Result, None, None]:
    def work(session: Session, put: Callable[[Result], bool]) -> None:
        def on_listed(answer: Handle) -> bool:
            return put(Result(session.json(answer), partial(draw, asked)))

        session.on_listed = on_listed
        session.ask(asked)
        end = Result(session.json(session.run(task, session.only_job())), lambda result: None)
        if end.status == "unknown":
            raise LimitError(end.reason)

    return background.stream(work)


class Puzzle:
    """Made by `load` or `parse`. Any number of threads may use one at once.

    Each method takes the name of an `ask`, by default the first. Its keywords set params, and those
    that are no params set the options of the pz command, such as `time=10` or `count=True`.
    """

    def __init__(self, path: str, files: Mapping[str, str]) -> None:
        self._base = Request(path, files)

        def work(session: Session) -> tuple[list[str], dict[str, Any]]:
            session.ask(self._base)
            return session.question_names(), session.describe()

        self.questions, facts = background.call(work)
        self.title: str = facts["title"]
        self.params: dict[str, str] = {each["name"]: each["type"] for each in facts["params"]}
        """The type of each param, in words."""

    def _request(
        self, ask: str | None, settings: Mapping[str, Any], proves: bool = False
    ) -> Request:
        asked = request.build(replace(self._base, ask=ask), self.params, settings)
        if "proof" in asked.options and not proves:
            raise TypeError("only solve() writes a proof, and check_proof() reads one")
        return asked

    def solve(self, ask: str | None = None, /, **settings: Any) -> Result:
        """Answers the question. A limit gives the status "unknown"."""
        asked = self._request(ask, settings, proves=True)
        return _run(asked, lib.pz_prove if "proof" in asked.options else lib.pz_solve)

    def solve_all(
        self, ask: str | None = None, /, **settings: Any
    ) -> Generator[Result, None, None]:
        """Yields a result for each instance of `data`, and for each step of a sweep."""
        asked = self._request(ask, settings)
        draw = partial(_draw_answer, asked)
        runs: Generator[list[bytes], None, None] = background.stream(
            lambda session, put: batch.solve_all(session, asked, put)
        )
        with closing(runs):
            for lines in runs:
                for line in lines:
                    yield Result(line, draw)

    def answers(self, ask: str | None = None, /, **settings: Any) -> Generator[Result, None, None]:
        """Yields every answer, or `random=N` of them, lazily. A limit raises LimitError."""
        asked = self._request(ask, settings)
        asked = asked if "random" in asked.options else asked.with_options(list="yes")
        return _list(asked, lib.pz_solve, _draw_answer)

    def check(self, answer: str, ask: str | None = None, /, **settings: Any) -> Result:
        """Judges an answer: see `valid` and `reason`."""
        return _run(self._request(ask, settings), lib.pz_check, answer)

    def check_proof(
        self, path: str | os.PathLike[str], ask: str | None = None, /, **settings: Any
    ) -> Result:
        """Judges what `solve(proof=path)` has written: see `valid`, `certified` and `reason`."""
        return _run(self._request(ask, settings), lib.pz_check_proof, os.fspath(path))

    def show(self, ask: str | None = None, /, **settings: Any) -> Result:
        """The puzzle as it is set, to print or to see in a notebook."""
        return _run(self._request(ask, settings), lib.pz_show)

    def play(self, so_far: str = "", ask: str | None = None, /, **settings: Any) -> Result:
        """The state of a game after a partial answer, with all that may be done next."""
        return _run(self._request(ask, settings), lib.pz_play, so_far)

    def hint(self, so_far: str = "", ask: str | None = None, /, **settings: Any) -> Result:
        """The easiest next deduction or a best move. Its `answer` has that added."""
        return _run(self._request(ask, settings), lib.pz_hint, so_far)

    def grade(self, ask: str | None = None, /, **settings: Any) -> Result:
        """How hard the puzzle is for a person: see `grade`."""
        return _run(self._request(ask, settings), lib.pz_grade)

    def generate(
        self, count: int = 1, ask: str | None = None, /, **settings: Any
    ) -> Generator[Result, None, None]:
        """Yields new instances, each of which can be given as `data`. A limit raises LimitError."""
        asked = self._request(ask, settings).with_options(n=str(count))
        return _list(asked, lib.pz_generate, _draw_instance)

    def _repr_svg_(self) -> str | None:
        return _draw(self._base, lib.pz_show)

    def __repr__(self) -> str:
        return f"<pz.Puzzle {self.title!r}: {', '.join(self.questions)}>"


def load(path: str | os.PathLike[str]) -> Puzzle:
    """Reads rules from a file."""
    whole = os.path.abspath(path)
    if not os.path.exists(whole):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
    with Session() as session:
        return Puzzle(whole, {whole: session.read(whole)})


def parse(source: str, files: Mapping[str, str] | None = None) -> Puzzle:
    """Reads rules from a string. `files` has the texts of any that it has in a `use`."""
    return Puzzle("puzzle.pz", {**(files or {}), "puzzle.pz": source})
