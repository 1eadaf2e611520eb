import re

import pytest

from html_samples import sphinx_build, sphinx_project
from projects import check_json, copy_example, function, page, write

COMPARE = "Guide\n=====\n\n.. _here:\n\n.. doclint-compare:: lib.f\n\nSee :ref:`it <here>`.\n"
EXAMPLES = '''\
def f_(x):
    """Returns the input.

    .. code-block:: text

        a sketch

    Examples:
        .. code-block:: python

            >>> first_example()

        .. code-block:: python
            :name: other

            >>> # doctest: +SKIP
            >>> second_example()
    """
'''


def read(root, path):
    return (root / "out" / path).read_text(encoding="utf-8")


def built(root, *options, **named):
    done = sphinx_build(root, *options, **named)
    assert done.returncode == 0, done.stderr
    return done


def published(folder):
    files = (f for f in folder.rglob("*") if f.is_file())
    shown = {str(f.relative_to(folder)): f for f in files}
    return {name: file.read_bytes() for name, file in shown.items() if name[0] != "."}


def test_without_the_preview_the_pages_are_unchanged(tmp_path):
    built(sphinx_project(tmp_path, faulty=["f"]), out="with")
    built(write(tmp_path, {"docs/conf.py": ""}), out="without")
    assert published(tmp_path / "with") == published(tmp_path / "without")


def test_the_preview_adds_a_panel_to_each_api_page_and_an_index(tmp_path):
    built(sphinx_project(tmp_path, "doclint_preview = True", faulty=["f"]))
    faulty, sound = read(tmp_path, "lib/f_cn.html"), read(tmp_path, "lib/g_cn.html")
    assert 'data-dl-lang="en" open>' in faulty
    assert "wrong-default" in faulty
    assert "../_static/doclint.css" in faulty
    assert 'data-dl-lang="en">' in sound
    assert "Returns the input." in sound
    assert "doclint" not in read(tmp_path, "index.html")
    assert 'href="lib/f_cn.html#doclint-lib.f"' in read(tmp_path, "doclint-index.html")
    assert "suggest" not in read(tmp_path, "searchindex.js").lower()


def test_turning_the_preview_off_takes_the_panels_away(tmp_path):
    built(sphinx_project(tmp_path), "-D", "doclint_preview=1")
    assert "dl-panel" in read(tmp_path, "lib/f_cn.html")
    built(tmp_path)
    assert "dl-panel" not in read(tmp_path, "lib/f_cn.html")


def test_a_changed_docstring_rewrites_just_the_pages_that_show_it(tmp_path):
    write(sphinx_project(tmp_path, "doclint_preview = True"), {"docs/lib/guide.rst": COMPARE})
    built(tmp_path, "-d", "trees")
    untouched = (tmp_path / "out/lib/g_cn.html").stat().st_mtime_ns
    write(tmp_path, {"src/lib/_f.py": function("f", faulty=True)})
    built(tmp_path, "-d", "trees", builder="text", out="text")  # It must not use up the change.
    built(tmp_path, "-d", "trees")
    assert "missing-optional" in read(tmp_path, "lib/f_cn.html")
    assert "missing-optional" in read(tmp_path, "lib/guide.html")
    assert "dl-error" in read(tmp_path, "doclint-index.html")
    assert (tmp_path / "out/lib/g_cn.html").stat().st_mtime_ns == untouched


def test_the_directive_works_without_the_preview_and_names_an_unknown_api(tmp_path):
    guide = f"{COMPARE}\n.. doclint-compare:: lib.gg\n"
    done = built(write(sphinx_project(tmp_path), {"docs/lib/guide.rst": guide}))
    assert 'id="doclint1-lib.f"' in read(tmp_path, "lib/guide.html")
    assert 'id="here"' in read(tmp_path, "lib/guide.html")
    assert "dl-panel" not in read(tmp_path, "lib/f_cn.html")
    assert re.search(r"guide.rst:10: WARNING: .*'lib.gg'; did you mean 'lib.g'", done.stderr)


def test_a_parallel_build_gives_what_a_serial_one_gives(tmp_path):
    names = "abcdefgh"
    sphinx_project(tmp_path, "doclint_preview = doclint_copy_from = True", names=names, faulty="af")
    write(tmp_path, {f"docs/lib/guide{n}.rst": COMPARE.replace("here", f"h{n}") for n in "12"})
    serial, parallel = built(tmp_path), built(tmp_path, "-j", "2", out="parallel")
    assert serial.stderr == parallel.stderr != ""
    assert published(tmp_path / "out/lib") == published(tmp_path / "parallel/lib")


@pytest.mark.parametrize("builder", ["text", "latex", "man", "xml", "gettext", "epub"])
def test_other_builders_warn_and_leave_the_views_out(tmp_path, builder):
    sphinx_project(tmp_path, "doclint_preview = doclint_copy_from = True", faulty=["f"])
    done = built(write(tmp_path, {"docs/lib/guide.rst": COMPARE}), builder=builder)
    assert "lib.f (axis)" in done.stderr
    assert not any(b"dl-view" in content for content in published(tmp_path / "out").values())


@pytest.mark.parametrize(
    ("builder", "path"), [("singlehtml", "index.html"), ("dirhtml", "lib/f_cn/index.html")]
)
def test_the_other_html_builders_have_the_panels(tmp_path, builder, path):
    built(sphinx_project(tmp_path, "doclint_preview = True"), builder=builder)
    assert 'id="doclint-lib.f"' in read(tmp_path, path)
    assert "_static/doclint.js" in read(tmp_path, path)


def test_copy_from_lines_become_the_english_examples(tmp_path):
    lines = "见 ``f`` 的\n示例：\nCOPY-FROM: lib._f.f_\n"
    lines += "COPY-FROM: lib._f.f_:other\n\nCOPY-FROM: lib.gone"
    files = {
        "src/lib/_f.py": function("f") + EXAMPLES,
        "docs/lib/f_cn.rst": f"{page('f')}\n{lines}",
    }
    write(sphinx_project(tmp_path, "doclint_copy_from = True"), files)
    assert "Unknown target" not in built(tmp_path, builder="text").stderr
    assert " ".join(read(tmp_path, "lib/f_cn.txt").split()).endswith(
        '见 "f" 的 示例： >>> first_example() >>> second_example() COPY-FROM: lib.gone'
    )
    write(tmp_path, {"src/lib/_f.py": function("f") + EXAMPLES.replace("first", "newer")})
    built(tmp_path, builder="text")
    assert "newer_example" in read(tmp_path, "lib/f_cn.txt")


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_a_later_build_without_the_preview_leaves_nothing_of_it(tmp_path, builder):
    write(sphinx_project(tmp_path), {"src/lib/broken.py": "def ("})
    built(tmp_path, "-D", "doclint_preview=1", builder=builder)
    assert len(list((tmp_path / "out").rglob("doclint*"))) == 4
    built(tmp_path, builder=builder)
    assert list((tmp_path / "out").rglob("doclint*")) == []


def test_a_panel_names_the_broken_source_file_that_it_needs(tmp_path):
    built(write(sphinx_project(tmp_path, "doclint_preview = True"), {"src/lib/_f.py": "def ("}))
    assert "_f.py:1" in read(tmp_path, "lib/f_cn.html")
    assert "No new findings" not in read(tmp_path, "lib/f_cn.html")
    assert "No new findings" in read(tmp_path, "lib/g_cn.html")


@pytest.mark.parametrize("example", ["bilingual-docstrings", "gettext-catalogues"])
def test_chinese_outside_the_pages_has_its_panel_where_the_api_is_declared(tmp_path, example):
    root = copy_example(example, tmp_path)
    first, *others = [api["name"] for api in check_json(root)[1]["apis"] if api["page"]]
    index = f"T\n=\n\n.. py:function:: {first}\n"
    conf = 'extensions = ["doclint_sphinx"]\ndoclint_preview = True'
    built(write(root, {"docs/conf.py": conf, "docs/index.rst": index}))
    assert re.findall('data-api="(.+?)"', read(root, "index.html")) == [first]
    extra = "".join(html.decode() for html in published(root / "out/doclint-pages").values())
    assert sorted(re.findall('data-api="(.+?)"', extra)) == sorted(others)
