import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import doclint
from doclint.engine.checker import Checker
from projects import doclint as command
from projects import function, make_project, page, write

TOGETHER = function("f", faulty=True) + function("g", faulty=True)


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_project(tmp_path, faulty=["f"])
    return write(tmp_path, {"src/lib/__init__.py": TOGETHER})


@pytest.fixture
def checked(monkeypatch):
    """The APIs that were really checked, not taken from the cache."""
    names = []
    check_pairs = Checker._check_pairs

    def noting(self, batch):
        names.extend(work.unit.name for work in batch)
        return check_pairs(self, batch)

    monkeypatch.setattr(Checker, "_check_pairs", noting)
    return names


def rechecked(checked, **options):
    """Check with the cache, make sure that it changes nothing, and say what it did not cover."""
    fresh = doclint.check(**options)
    checked.clear()
    assert doclint.check(cache_dir="cache", **options) == fresh
    return checked


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, []),
        ({"docs/lib/g_cn.rst": page("g", faulty=True)}, ["lib.g"]),
        ({"src/lib/__init__.py": "# Moves every line.\n\n" + TOGETHER}, []),
        ({"src/lib/__init__.py": TOGETHER.replace("input.\n\n", "input.\n\n\n", 1)}, ["lib.f"]),
        ({"src/lib/__init__.py": function("g", faulty=True) + function("f")}, ["lib.f"]),
        ({"src/lib/__init__.py": function("f", faulty=True) + "from ._g import g\n"}, ["lib.g"]),
    ],
)
def test_only_what_changed_is_checked_again(root, checked, change, expected):
    assert rechecked(checked) == ["lib.f", "lib.g"]
    write(root, change)
    assert rechecked(checked) == expected
    assert rechecked(checked) == []


def test_change_to_another_api_that_a_rule_asked_about(root, checked):
    write(root, {"docs/lib/f_cn.rst": page("f") + "\n代码示例\n::::::::\n\nCOPY-FROM: lib.h\n"})
    rechecked(checked)
    write(root, {"src/lib/__init__.py": TOGETHER + function("h")})
    assert "lib.f" in rechecked(checked)


def test_nearest_name_follows_the_source(root, checked):
    write(root, {"docs/lib/total_cn.rst": page("total")})
    rechecked(checked)
    write(root, {"src/lib/__init__.py": TOGETHER + function("totals")})
    assert "lib.total" in rechecked(checked)


def test_change_to_an_included_file(root, checked):
    write(root, {"docs/lib/g_cn.rst": page("g") + "\n.. include:: more.txt\n"})
    rechecked(checked)
    write(root, {"docs/lib/more.txt": ".. note::\n    不支持稀疏的输入。\n"})
    assert rechecked(checked) == ["lib.g"]


@pytest.mark.parametrize("options", [{"preset": "generic"}, {"select": "optional"}])
def test_other_configuration_is_not_served_old_results(root, checked, options):
    rechecked(checked)
    assert rechecked(checked, **options) == ["lib.f", "lib.g"]


def test_partial_run_is_completed_by_a_whole_one(root, checked):
    assert rechecked(checked, apis="lib.g") == ["lib.g"]
    assert rechecked(checked) == ["lib.f"]


def scrambled(seed):
    def damage(data):
        chance, data = random.Random(seed), bytearray(data)
        for at in chance.sample([at for at, byte in enumerate(data) if byte], 1 + seed):
            data[at] = chance.randrange(256)
        return data

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda d: b"",
        lambda d: d[: len(d) // 2],
        lambda d: d.replace(b"error", b"xxxxx"),
        lambda d: b"no database" * 999,
        *map(scrambled, range(0, 200, 10)),
    ],
)
def test_a_damaged_store_gives_the_findings_of_a_fresh_run(root, checked, damage):
    rechecked(checked)
    (file,) = (root / "cache").glob("*.doclint-store")
    file.write_bytes(damage(file.read_bytes()))
    for scope in ({"files": "src/lib/__init__.py"}, {}):
        assert doclint.check(cache_dir="cache", **scope) == doclint.check(**scope)


def test_a_store_that_is_no_database_is_replaced(root, checked):
    rechecked(checked)
    (file,) = (root / "cache").glob("*.doclint-store")
    file.write_bytes(b"no database" * 999)
    assert rechecked(checked) == ["lib.f", "lib.g"]
    assert rechecked(checked) == []


def test_content_decides_though_the_time_and_size_stay(root, checked):
    rechecked(checked)
    file = root / "docs/lib/g_cn.rst"
    status = file.stat()
    file.write_text(page("g", faulty=True), "utf-8")
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert rechecked(checked) == ["lib.g"]


def test_cache_that_cannot_be_written_is_no_error(root, checked):
    write(root, {"cache": "a file in the folder's place"})
    assert rechecked(checked) == ["lib.f", "lib.g"]


def test_serial_parallel_cached_and_concurrent_runs_give_the_same_bytes(tmp_path):
    names = [f"f{number}" for number in range(40)]
    make_project(tmp_path, names, faulty=names[::3])
    ways = [["--no-cache", "-j1"], ["--no-cache", "-j2"], *[["--cache-dir", "cache", "-j2"]] * 4]
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda way: command(tmp_path, "check", "--format=json", *way), ways))
    assert {(run.returncode, run.stdout, run.stderr) for run in runs} == {(1, runs[0].stdout, "")}


def test_few_or_many_changes_to_a_large_project(tmp_path):
    names = [f"f{number}" for number in range(40)]
    make_project(tmp_path, names)
    assert command(tmp_path, "check", "--cache-dir", "cache", "-j2").returncode == 0
    for changed in (names[:1], names):
        write(tmp_path, {f"docs/lib/{name}_cn.rst": page(name, faulty=True) for name in changed})
        cached = command(tmp_path, "check", "--cache-dir", "cache", "-j2")
        assert f"errors {len(changed)}," in cached.stdout
        assert cached.stdout == command(tmp_path, "check", "--no-cache").stdout


def test_a_changed_module_of_a_large_project(tmp_path):
    make_project(tmp_path, [f"f{number}" for number in range(40)])
    assert command(tmp_path, "check", "--cache-dir", "cache", "-j2").returncode == 0
    (module,) = [file for file in tmp_path.rglob("*.py") if "def f0(" in file.read_text()]
    module.write_text("\n" + module.read_text().replace("def f0(", "def f0(extra, "))
    cached = command(tmp_path, "check", "--cache-dir", "cache", "-j2")
    assert cached.stdout.count("[wrong-signature]") == 1
    assert cached.stdout == command(tmp_path, "check", "--no-cache").stdout
