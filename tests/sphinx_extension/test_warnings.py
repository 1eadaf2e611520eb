import re
from pathlib import Path

import pytest

from html_samples import sphinx_build, sphinx_project
from projects import check_json, copy_example, doclint, function, page, write

_WARNING = re.compile(r"^(.+?):(\d+): WARNING: (\w+\.[\w.]+) \((\w+)\): ", re.MULTILINE)


def warnings(done):
    """The file's name, the line, the API and the place of each of doclint's warnings."""
    found = _WARNING.findall(done.stderr)
    return sorted((Path(file).name, int(line), api, where) for file, line, api, where in found)


ENGLISH, CHINESE = ("_f.py", 7, "lib.f", "axis"), ("f_cn.rst", 14, "lib.f", "axis")


@pytest.mark.parametrize(
    "example",
    [
        "paddle-style",
        "mindspore-style",
        "module-pages",
        "bilingual-docstrings",
        "gettext-catalogues",
    ],
)
def test_the_warnings_are_the_findings_of_the_command_line(tmp_path, example):
    root = copy_example(example, tmp_path)
    write(root, {"docs/conf.py": 'extensions = ["doclint_sphinx"]', "docs/index.rst": "T\n="})
    expected = [
        (Path(f["locations"][0]["path"]).name, f["locations"][0]["line"], f["api"], f["where"])
        for f in check_json(root)[1]["findings"]
    ]
    assert warnings(sphinx_build(root)) == sorted(expected) != []


def test_conf_py_alone_is_enough(tmp_path):
    conf = 'doclint_source = "../src"\ndoclint_preset = "paddle"'
    (sphinx_project(tmp_path, conf, faulty=["f"]) / "doclint.toml").unlink()
    done = sphinx_build(tmp_path)
    assert (done.returncode, warnings(done)) == (0, [ENGLISH, CHINESE])
    assert f"{tmp_path.resolve()}/src/lib/_f.py:7: WARNING" in done.stderr


def test_warnings_fail_a_strict_build_unless_their_type_is_suppressed(tmp_path):
    sphinx_project(tmp_path, faulty=["f"])
    assert sphinx_build(tmp_path, "-W").returncode != 0
    one_rule = sphinx_build(tmp_path, "-D", "suppress_warnings=doclint.wrong-default")
    assert warnings(one_rule) == [ENGLISH]
    assert sphinx_build(tmp_path, "-W", "-D", "suppress_warnings=doclint").returncode == 0


def test_the_baseline_hides_old_faults_only(tmp_path):
    sphinx_project(tmp_path, 'doclint_baseline = "../known.json"', faulty=["f"])
    doclint(tmp_path, "check", "--baseline", "known.json", "--update-baseline")
    write(tmp_path, {"docs/lib/g_cn.rst": page("g", faulty=True)})
    assert warnings(sphinx_build(tmp_path)) == [("g_cn.rst", 14, "lib.g", "axis")]


def test_a_suppression_comment_applies(tmp_path):
    source = function("f", faulty=True).replace("=0):", "=0):  # doclint: ignore[missing-optional]")
    write(sphinx_project(tmp_path, faulty=["f"]), {"src/lib/_f.py": source})
    assert warnings(sphinx_build(tmp_path)) == [CHINESE]


def test_an_excluded_page_is_not_reported_unless_it_is_included(tmp_path):
    sphinx_project(tmp_path, 'exclude_patterns = ["lib/f_cn.rst"]', faulty=["f"])
    assert warnings(sphinx_build(tmp_path)) == []
    write(tmp_path, {"docs/lib/all.rst": ".. include:: f_cn.rst\n"})
    assert warnings(sphinx_build(tmp_path)) == [ENGLISH, CHINESE]


def test_an_incremental_build_repeats_warnings_and_follows_the_source(tmp_path):
    sphinx_project(tmp_path, faulty=["f"])
    assert (
        warnings(sphinx_build(tmp_path)) == warnings(sphinx_build(tmp_path)) == [ENGLISH, CHINESE]
    )
    write(tmp_path, {"src/lib/_f.py": function("f"), "src/lib/_g.py": function("g", faulty=True)})
    assert warnings(sphinx_build(tmp_path)) == [("_g.py", 7, "lib.g", "axis"), CHINESE]


@pytest.mark.parametrize(
    ("conf", "cause"),
    [
        ('doclint_source = "nowhere"', "nowhere"),
        ("doclint_source = 3", "doclint_source must be a path"),
        ('doclint_preset = "padle"', "did you mean 'paddle'"),
        ('doclint_baseline = "conf.py"', "conf.py"),
        ('doclint_config = "absent.toml"', "absent.toml"),
    ],
)
def test_a_check_that_cannot_be_done_fails_the_build_with_its_cause(tmp_path, conf, cause):
    done = sphinx_build(sphinx_project(tmp_path, f"{conf}\ndoclint_preview = True"))
    assert done.returncode == 2
    assert re.search(f"ERROR: doclint: .*{cause}", done.stderr)
    assert "Traceback" not in done.stderr


def test_catalogues_are_found_where_locale_dirs_says(tmp_path):
    root = copy_example("gettext-catalogues", tmp_path)
    expected = [finding["api"] for finding in check_json(root)[1]["findings"]]
    (root / "doclint.toml").unlink()
    conf = 'doclint_source, language, locale_dirs = "../src", "zh_CN", ["../locales"]'
    files = {"docs/conf.py": f'extensions = ["doclint_sphinx"]\n{conf}', "docs/index.rst": "T\n="}
    found = warnings(sphinx_build(write(root, files)))
    assert sorted(warning[2] for warning in found) == sorted(expected) != []
