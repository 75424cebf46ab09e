import doctest
import io
import itertools
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pz

ROOT = Path(__file__).resolve().parents[3]
queens = pz.load(ROOT / "examples/arrangements/queens.pz")
sudoku = pz.load(ROOT / "examples/logic/sudoku.pz")
ENDLESS = "board grid(9, 9); closed tour r by king; count"


def test_manual(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs/python.md").read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted > 10 and outcome.failed == 0


def test_the_library_is_the_packages_own():
    loaded = [line for line in Path("/proc/self/maps").read_text().splitlines() if "/lib" in line]
    own = [line for line in loaded if "libpz" in line or "libnauty" in line]
    assert own and all(str(Path(pz.__file__).parent) in line for line in own)
    assert ROOT not in Path(pz.__file__).parents


def test_counts_have_any_size():
    assert pz.parse("find x[1..100] in bool; count").solve().answers == 2**100
    assert pz.parse("board plane; walk r by king from a1 to c3; count").solve().answers == math.inf
    assert pz.parse("find x[1..3] in 0..1; count by x[1]").solve().table == {"0": 4, "1": 4}


@pytest.mark.parametrize("word", ["b", '"', "@" + __file__, " é\\ ", "1..3", "", "#"])
def test_a_text_stays_text(word):
    puzzle = pz.parse('param word = "a"; let b = "ccc"; find x in 0..0; maximize size(word)')
    assert puzzle.solve(word=word).optimum == len(word)


def test_params_take_python_values():
    puzzle = pz.parse(
        "param xs = [1]; param s = {1}; param p = (0, 0); param flag = false; param time = 1\n"
        "find x in 0..0; maximize sum(xs) + size(s) + p.y + time + (if flag then 1000 else 0)"
    )
    assert puzzle.solve(xs=(10, 20), s={4, 5}, p=(3, 100), flag=True, time=7).optimum == 1139
    assert puzzle.solve(xs=[], options={"time": 60}).optimum == 2
    with pytest.raises(pz.PuzzleError, match="'time' must be an int"):
        puzzle.solve(time=2.5)
    with pytest.raises(pz.PuzzleError, match="no param named 'xz'"):
        puzzle.solve(xz=[1])


def test_a_grid_in_each_spelling(tmp_path):
    digits = "".join(filter(str.isdigit, sudoku.solve().answer.split(":")[-1]))[-81:]
    line = "." * 9 + digits[9:]
    rows = [line[i : i + 9] for i in range(0, 81, 9)]
    (tmp_path / "grid").write_text("\r\n".join(rows))
    grids = [
        line,
        rows,
        "\n" + "".join(f"    {' '.join(row)}\n" for row in rows) + "    ",
        [[int(symbol.replace(".", "0")) for symbol in row] for row in rows],
        [[None if symbol == "." else symbol for symbol in row] for row in rows],
        tmp_path / "grid",
    ]
    assert {sudoku.solve(clues=grid).answer for grid in grids} == {sudoku.solve().answer}


def test_an_error_has_its_place():
    with pytest.raises(pz.PuzzleError) as caught:
        pz.parse("find x in 1..3\nrequire x > y\nrequire z")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == ("puzzle.pz", 2, 13)
    assert len(error.diagnostics) == 2 and "require x > y" in str(error)
    with pytest.raises(FileNotFoundError):
        pz.load("missing.pz")
    with pytest.raises(ValueError, match="positive"):
        queens.solve(time=0.0)


def test_a_list_is_lazy_and_a_limit_is_not_its_end():
    many = pz.parse("find x[1..60] in bool")
    assert len({each.answer for each in itertools.islice(many.answers(), 1000)}) == 1000
    with pytest.raises(pz.LimitError, match="time"):
        list(many.answers(time=0.05))


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_keeps_its_order(threads):
    sizes = [4 + i % 5 for i in range(300)]
    results = list(queens.solve_all("peaceful", data=[{"n": n} for n in sizes], threads=threads))
    assert [each.answers for each in results] == [[2, 10, 4, 40, 92][n - 4] for n in sizes]
    assert [each.instance for each in results] == list(range(1, 301))


@pytest.mark.parametrize("threads", [1, 3])
def test_a_bad_instance_comes_after_those_before_it(threads):
    data = io.StringIO('{"n": 5}\n' * 40 + '{"n": true}\n' + '{"n": 5}\n' * 40)
    results = queens.solve_all("peaceful", data=data, threads=threads)
    assert len(list(itertools.islice(results, 40))) == 40
    with pytest.raises(pz.PuzzleError) as caught:
        next(results)
    assert caught.value.line == 41


def test_no_figure_depends_on_the_threads_share_of_memory():
    knight = pz.load(ROOT / "examples/plays/knight_distance.pz")
    data = [{"n": n} for n in (8, 8, 3000, 8, 8, 8, 8, 8)]
    alone, shared = (
        [each.optimum for each in knight.solve_all(data=data, memory=64 << 20, threads=threads)]
        for threads in (1, 6)
    )
    assert alone == shared and None not in alone


def test_solve_drops_no_instance():
    with pytest.raises(pz.PuzzleError, match="solve_all"):
        queens.solve("peaceful", n=range(4, 8))


def test_threads_share_a_puzzle():
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda n: queens.solve("peaceful", n=n).answers, range(4, 11))
    assert list(counts) == [2, 10, 4, 40, 92, 352, 724]


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_search_which_left_the_gil_free(threads):
    # A shell's background job begins with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        pz.parse(ENDLESS).solve(threads=threads, memory=300 << 20, engine="steps")
    for thread in threading.enumerate():
        if thread.name == "pz":
            thread.join()
    assert queens.solve("peaceful", n=6).answers == 4


def test_an_unfinished_list_does_not_hold_up_the_exit():
    code = "import pz; answers = pz.parse('find x[1..60] in bool').answers(); next(answers)"
    assert subprocess.run([sys.executable, "-c", code], timeout=120).returncode == 0


def test_pictures_for_a_notebook():
    rush_hour = pz.load(ROOT / "examples/plays/rush_hour.pz")
    swept = list(pz.load(ROOT / "examples/plays/knight_distance.pz").solve_all(n=range(4, 6)))[1]
    shown = [
        sudoku,
        sudoku.solve(),
        sudoku.hint(),
        rush_hour.solve(),
        swept,
        next(queens.answers()),
    ]
    for each in [*shown, next(sudoku.generate(seed=1))]:
        assert ElementTree.fromstring(each._repr_svg_()).tag.endswith("svg")
    assert queens.solve("peaceful")._repr_svg_() is None
    assert "answers=92" in repr(queens.solve("peaceful", n=8))


def test_it_generates_what_the_command_does():
    words = ["generate", ROOT / "examples/logic/sudoku.pz", "-n", "3", "--seed", "5"]
    printed = subprocess.run([os.environ["PZ"], *words], capture_output=True, text=True).stdout
    made = list(sudoku.generate(3, seed=5))
    assert printed.split() == "".join(each.data for each in made).split()
    assert [each.answers for each in sudoku.solve_all(data=made)] == [1, 1, 1]


def test_certificates(tmp_path):
    path = tmp_path / "three.proof"
    assert queens.solve("peaceful", n=3, proof=path).certified == "not solved"
    assert queens.check_proof(path, "peaceful", n=3).valid
    assert queens.check_proof(path, "peaceful", n=4).valid is False
    with pytest.raises(TypeError):
        queens.check("", proof=path)
