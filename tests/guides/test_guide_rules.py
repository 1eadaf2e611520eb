"""What two pages of a guide may differ in, and what they may not."""

import pytest

from doclint.readers.guides.twins import find_twins
from doclint.testing import check_files
from projects import doclint, write

LIBRARY = {"lib/__init__.py": "def load(path, max_retries=3):\n    pass\n"}


def findings(english, chinese, **others):
    docs = {"en/a.md": f"# Loading\n\n{english}\n", "zh/a.md": f"# 加载\n\n{chinese}\n", **others}
    return [
        it for it in check_files(LIBRARY, docs, preset="generic").findings if it.severity != "info"
    ]


def code(text, language="python"):
    return f"```{language}\n{text}\n```"


TABLE = "|Name|Size|\n|-|-|\n|small|1|\n|large|9|"


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        (code('print("Done")  # At last.'), code("# 终于\nprint( '完成' )")),
        (code('print("The size is: ", n)'), code('print(f"The size is", n)')),
        (code("lib run -a -b", "sh"), code("lib run -b \\\n  -a", "sh")),
        (code('pip install "lib[all]"', "sh"), code("pip install lib[all]", "sh")),
        (code("lib serve", "sh"), code("lib serve --lang zh", "sh")),
        (
            code("git clone https://github.com/a/b", "sh"),
            code("git clone https://gitee.com/a/b", "sh"),
        ),
        (
            code("make\ncd lib", "sh") + "\n\nThen:\n\n" + code("lib run", "sh"),
            code("make", "sh") + "\n\n然后：\n\n" + code("cd lib\nlib run", "sh"),
        ),
        ("Add `Hooks` to a `ToyModel`.", "把 `Hook` 加入 `model`。"),
        ("Open `view-en.json`.", "打开 `view-zh-CN.json`。"),
        (
            f"{code('load(1)')}\n\nOr:\n\n{code('save(2)')}",
            f"{code('save(2)')}\n\n或者：\n\n{code('load(1)')}",
        ),
        (code("greet('caf\u00e9')"), code("greet('cafe\u0301')")),
        (
            code("lib --help\n  --id  The class (0 is a person in coco)", "sh"),
            code("lib --help\n  --id  类别 (0 在 coco 中是 person)", "sh"),
        ),
        (code("wget a.org/global/Dockerfile", "sh"), code("wget a.org/china/Dockerfile", "sh")),
        (
            "See [it](https://example.org/docs_en/a.md).",
            "见[此](https://example.org/docs_ch/a.md)。",
        ),
        (
            "It splits the text.",
            "它切分文本。\n\n    提取特征时先切分文本，再用 text2vec 或 faiss 保存到本地。",
        ),
        (
            "Get [it](https://example.org/x/blob/main/a.pth).",
            "下载[它](https://example.org/x/raw/refs/heads/main/a.pth)。",
        ),
        (
            "> [!WARNING]\n> Never train the model twice on this data.",
            "不要用这些数据训练模型两次。",
        ),
        ("It has zero pass@1.", "准确率为 0。"),
        ("Do step 3. Install it.", "执行第 4 步。安装。"),
        (
            "Set `net_config.timeout` in `judge.models`.",
            "在 `judge` 的 `models.net_config` 中设置 `timeout`。",
        ),
        (code("lib run --size=3 ...", "sh"), code("lib run --size 3 ......", "sh")),
        ("Get the wheel and`lib_lite` now.", "下载 wheel 和`lib_lite`tar包。"),
        (code("from lib.your_model import Net"),) * 2,
        ("Since 2031 it is on.", "自 31 年起默认开启。"),
        ("Use `int8/int4`.", "使用 `int4/int8`。"),
        (
            "See [it](https://example.org/x/tree/main/a.py).",
            "见[此](https://example.org/x/blob/main/a.py)。",
        ),
        (
            "- [A](https://example.org/a)\n- [B](https://example.org/b)",
            "- [乙](https://example.org/b)\n- [甲](https://example.org/a)",
        ),
        ("[简体中文](../zh/a.md) | English", "简体中文 | [English](../en/a.md)"),
        ("::: lib.a\n\n::: lib.b", "说明\n\n::: lib.b\n\n::: lib.a"),
        ("It is quick. It needs little memory, and it never blocks.", "它很快。"),
        ("All workers reuse Python3 here.", "这里每个 worker 都 reused Python。"),
        ("In this mode it trains.\n\nThe model is small.", "此时训练 model。\n\nmodel 很小。"),
        ("It has 175 billion weights.", "它有 1750 亿个参数。"),
        ("It has 1 billion weights and 10 million rows.", "它有十亿个参数和 1000 万行。"),
        ("It needs 2.0 GB.", "它需要 2G 内存。"),
        ("|a|b|c|\n|-|-|-|\n|net_1|Yes|-|", "|甲|乙|丙|\n|-|-|-|\n|net_1|✅|❌|"),
        ("<div>a</div>\n\n**Note**", "<div>甲</div>\n\n**注意**"),
        ("Load it.", '加载它。\n\n<img src="chat_icon.png" width="3%"/>'),
        ("Pass `fallback` to the callbacks.", "把 `fallback` 传给这些 callback。"),
        (code("lib run -v=3", "sh"), code("lib run -v 3", "sh")),
        (code("Reply:\n    ```json\n    {}\n    ```", "text"),) * 2,
        ("Run `export LIB=/path/to/lib/`.", "运行 `export LIB=/download/lib/`。"),
        ("Load it.", "加载它。文件很大时，请加上 `--no-cache`。"),
        ("Load it.\n\nFor a file that is very large, set `max_retries` first.", "加载它。"),
        ("It runs on TensorRT.", "它在 TRT 上运行。"),
        ("Pass `--save-all`.", "传入 `save-all`。"),
        ("It runs with TRT-FP16.", "它用 TensorRT-FP16 运行。"),
        ("Set `batch size` to it.", "把 `batch_size` 设为它。"),
        ("It takes many `paths`.", "它接受多个 `path`。"),
        ("It fills `self._rows`.", "它填充 `_rows`，然后调用 `compute_all`。"),
        ("It calls the label converter.", "它会先调用 `label_converter`，然后再返回所得的结果。"),
        ("Set `a_key` and `b_key`.", "设置 `a_key`。\n\n再设置 `b_key`。"),
        ("Open `log_<run_id>` and `a_b`.", "打开 `log_<编号>` 和 `a_b`。"),
        ("- `a_size`: It is 3.\n- `b_size`: It is 5.", "- `b_size`：为 5。\n- `a_size`：为 3。"),
        ("|a|b|c|\n|-|-|-|\n|net_1|11.5|12.5|", "|甲|乙|\n|-|-|\n|net_1|11.5/12.5|"),
        (code("lib run \\\n  -a", "sh"), code("lib run -a", "sh")),
        ("See [it](../../demo/colab/).", "见[此](../../demo/colab/README_zh.md)。"),
        (
            "|a|b|c|\n|-|-|-|\n|small_1|net|11.5|\n|small_2|net|12.5|\n|big_3|wide|13.5|",
            "|甲|乙|丙|\n|-|-|-|\n|small_1|net|11.5|\n|small_2|net|12.5|\n\n大模型：\n\n"
            "|甲|乙|丙|\n|-|-|-|\n|big_3|wide|13.5|",
        ),
        ("It is quick at `encoding`.", "它 `encode` 很快。"),
        ("It needs CUDA version 12.9.", "它需要 cuda129 及以上的版本。"),
        (
            code("net = load(1)") + "\n\n" + code("# Start with the saved weights.\nnet.start()"),
            code("net = load(1)\nnet.start()"),
        ),
        (
            "Sizes:\n\n|a|b|\n|-|-|\n|small_1|11.5|\n|small_2|12.5|\n|small_3|13.5|",
            "速度：\n\n|甲|乙|\n|-|-|\n|quick_7|70.1|\n|quick_8|80.1|",
        ),
        ("Run `python docs/en/demo.py`.", "运行 `python docs/zh/demo.py`。"),
        ("Call `load(path)` now.", "现在调用 `load(path, 1)`。"),
        ("There are twenty two of 4 kinds.", "共有 22 个，分四种。"),
        ("It has two parts and 3 modes.", "它有 2 个部分和三种模式。"),
        ("Lib 1.x is out.", "它已于2031年发布。"),
        ("It needs lib >= v2.0.", "需要 lib 2.0 或更高的版本。"),
        ("It is 3 x 3 and not 5x5.", "它是 3×3，不是 5*5。"),
        ("- size (list of int): How many.", "- size (list[int])：个数。"),
        ("Cache (on by default): It is quick.", "Cache (default on)：它很快。"),
        ("Put a ` round it.", "用 ` 包围它。"),
        (code("a:\n- b\nc: 1", "yaml"), code("a:\n    - b\nc: 1  # 一", "yaml")),
        (code("if a:\n  f(1,\n    2)"), code("if a:\n    f(1,\n2)")),
        ("|a|b|\n|-|-|\n|x\\|y|2|",) * 2,
        (
            "Call it.\n\nNote: please use lib>=1.12, as nothing older can read it.",
            "调用它。\n注意：请使用 lib>=1.12。",
        ),
        (
            "Use `out/<run>` or \\<run>.<br>Press <kbd>q</kbd>.",
            "用 `out/<run>`。<br>按 <key>q</key>。",
        ),
        (code("make ^\n  -a", "bat"), code("make \\\n  -a", "bat")),
        (code("size = a /b"), code("size = a/b")),
        (code("f(a='1, 2')"), code("f(a='1,2')")),
        (code("f(a=1,\n  ...\n  )"), code("f(a=1,\n  ......\n  )")),
        (code("# Needs Python 3.10.\nf()"), code("# 需要 Python 3.10。\nf()")),
        ('````python\nask = """\n```json\n{}\n```\n"""\n````',) * 2,
        ("See [it](../_static/a.py).", "见[此](../_static/a.py)。"),
        (
            "Call it.\n\n- It reads a file.\n- It is the quickest way that there is to read one.",
            "调用它。\n\n- 它读取文件。",
        ),
    ],
)
def test_a_faithful_translation_raises_nothing(english, chinese):
    assert findings(english, chinese) == []


@pytest.mark.parametrize(
    ("english", "chinese", "rule", "side"),
    [
        (code('load("big.bin")'), code('load("small.bin")'), "guide-code-mismatch", "both"),
        ("{* a/one.py *}", "示例\n\n{* a/two.py *}", "guide-code-mismatch", "both"),
        ("Set `max_retries`.", "设置 `max_retires`。", "guide-name-mismatch", "zh"),
        ("Set `max_retires`.", "设置 `max_retries`。", "guide-name-mismatch", "en"),
        ("Set `min_size`.", "设置 `max_size`。", "guide-name-mismatch", "both"),
        ("Run `lib --dry_run`.", "运行 `lib --dry-run`。", "guide-name-mismatch", "both"),
        (code("rows = [1, 2"), code("rows = [1, 2]"), "guide-code-mismatch", "en"),
        ("\\*\\*Note:\\*\\*It waits.", "**注意**：它会等待。", "broken-markdown", "en"),
        ("It needs v2.1 now.", "现在需要 v2.0 版。", "guide-number-mismatch", "both"),
        (TABLE, "|名称|大小|\n|-|-|\n|small|1|", "guide-missing-part", "zh"),
        ("Load it.\n\n```{warning}\nIt is slow.\n```", "加载它。", "guide-missing-part", "zh"),
        ("Load it.", "加载它。\n\n![](flow_chart.png)", "guide-missing-part", "en"),
        ("See [more](TODO).", "详见后文。", "dead-link", "en"),
        ("See it.", "参见[此处]（https://example.org/a）。", "broken-markdown", "zh"),
        ("Install it.", "安装：\n\n```pip install lib\n```", "broken-markdown", "zh"),
        ("See [it](https://example.org/a - b).", "见后文。", "broken-markdown", "en"),
        (code("f()") + "\n\nDone.", "````python\nf()\n```完成。\n````", "broken-markdown", "zh"),
        (code("f(a=1,\n  b=2)"), code("f(a=1\n  b=2)"), "guide-code-mismatch", "zh"),
        (code("if a:\nf()"), code("if a:\n    f()"), "guide-code-mismatch", "en"),
        (
            code("lib -c conf /a.yml", "sh"),
            code("lib -c conf/a.yml", "sh"),
            "guide-code-mismatch",
            "both",
        ),
        (code("f('big - net')"), code("f('big-net')"), "guide-code-mismatch", "both"),
        (code("# CUDA 11.8\nf()"), code("# 需要 CUDA 10.2\nf()"), "guide-code-mismatch", "both"),
        (
            code("lib out/your_file", "sh"),
            code("lib outs/your_file", "sh"),
            "guide-code-mismatch",
            "both",
        ),
        ("Set `path` and `max_retries`.", "设置 `path`。", "guide-missing-name", "zh"),
        (
            "Set `path` and `max_wait`.",
            "设置 `a_key` 和 `path`。好了。",
            "guide-missing-name",
            "both",
        ),
        ("- `is_lazy`: It waits.", "- 是否等待一下再加载。", "guide-missing-name", "zh"),
        (
            "|a|b|Log|\n|-|-|-|\n|net_1|11.5|[log](https://example.org/run_7)|",
            "|甲|乙|\n|-|-|\n|net_1|11.5|",
            "guide-missing-part",
            "zh",
        ),
        (code("a: int | None = 1"), code("a: int | None = 2"), "guide-code-mismatch", "both"),
        (code("ls | head -1", "sh"), code("ls | head -2", "sh"), "guide-code-mismatch", "both"),
        (
            code("lib run \\\n  -a", "sh"),
            code("lib run \\ # 运行\n  -a", "sh"),
            "guide-code-mismatch",
            "zh",
        ),
        ("See [it](.. /b.md).", "见后文。", "broken-markdown", "en"),
        ("See [it]（ https://example.org/a ）.", "见后文。", "broken-markdown", "en"),
        ("- **Quick**", "-**快速**", "broken-markdown", "zh"),
        ("It has 10 billion weights.", "它有 10 多亿个参数。", "guide-number-mismatch", "both"),
        ("It needs 3G of memory.", "它需要 1.5G 内存。", "guide-number-mismatch", "both"),
        ("|a|b|\n|-|-|\n|net_1|√|", "|甲|乙|\n|-|-|\n|net_1| |", "guide-tick-mismatch", "both"),
        ("<details><summary>a</summary>\n**Note**", "甲", "broken-markdown", "en"),
        ("It is done.\n---", "## 完成了。", "broken-markdown", "en"),
        (
            "> [!WARNING]\n> Never train a model twice, since that can shift its distribution.",
            "打开这个页面的时候，你大概想让它在自己的数据集上表现更好。",
            "guide-missing-part",
            "zh",
        ),
        (
            code("save:\n  path: out\n  workers: 2", ""),
            code("save:\n  path: out", ""),
            "guide-code-mismatch",
            "both",
        ),
        ("<div>a</div>\n**Note**", "<div>甲</div>", "broken-markdown", "en"),
        (
            code("lib /path/to/net.onnx", "sh"),
            code("lib /path/to/net.bin", "sh"),
            "guide-code-mismatch",
            "both",
        ),
        (
            "See [it](https://example.org/run_big.html) or [us](https://example.org/us).",
            "见[此](https://example.org/run_small.html)。",
            "guide-link-mismatch",
            "both",
        ),
        ("It runs Net-4.7 well.", "它能运行 Net-4.6。", "guide-name-mismatch", "both"),
        ("It needs Python3.10 now.", "需要 Python 3.8。", "guide-number-mismatch", "both"),
        ("Load it.\n\n- gcc >= 8.2 is needed", "加载它。", "guide-missing-part", "zh"),
        (code("net = net.cuda()"), code("net = net.cuda"), "guide-code-mismatch", "both"),
        ("**Note: ** It waits.", "**注意**：它会等待。", "broken-markdown", "en"),
        ("It is in `/opt' now.", "它位于 `/opt`。", "broken-markdown", "en"),
        ("[A](../../nets/big/a)", "[甲](../../nets/a)", "guide-link-mismatch", "both"),
        (
            "Load it.",
            "加载它。\n\n## 容器\n\n我们提供了装好所有依赖的镜像，拉取之后即可使用。",
            "guide-missing-part",
            "en",
        ),
        ("It runs on Ubuntu.", "它在 Ubantu 上运行。", "guide-name-mismatch", "both"),
        ("Pass `-save-all`.", "传入 `--save-all`。", "guide-name-mismatch", "both"),
        ("See `out/<run>/log`.", "参见 out/<run>/log。", "broken-markdown", "zh"),
        (
            "\n\n".join(
                code(f"lib run --model big --data all --size 4 --seed 7 --out here {it}", "sh")
                for it in ("", "--remote host")
            ),
            "运行：\n\n"
            + code("lib run --model big --data all --size 4 --seed 7 --out here", "sh"),
            "guide-missing-part",
            "zh",
        ),
        (
            "Use FastLoad.\n\nThen stop FastLod now.",
            "使用 FastLoad。\n\n然后停止 FastLoad。",
            "guide-name-mismatch",
            "en",
        ),
        ("It reads `.csv` files.", "它读取 `.tsv` 文件。", "guide-name-mismatch", "both"),
        ("Set `use_fast=True`.", "设置 `fast=True`。", "guide-name-mismatch", "both"),
        ("Set `_keep_=True`.", "设置 `_keep=True`。", "guide-name-mismatch", "both"),
        ("It is in `/opts/lib`.", "它位于 `/opt/lib`。", "guide-name-mismatch", "both"),
        ("Set `max_retries`.", "设置 `max_retrie`。", "guide-name-mismatch", "zh"),
        ("It is `1e-4` at first.", "起初是 `1e-5`。", "guide-number-mismatch", "both"),
        ("It has five keys.", "它有六个键。", "guide-number-mismatch", "both"),
        ("It stops at 10000 steps.", "它在运行 1000 步后停止。", "guide-number-mismatch", "both"),
        ("Get data V1.4 here.", "在此下载 1.2 版数据。", "guide-number-mismatch", "both"),
        ("A matrix. (4x4 list)", "一个矩阵。（3x3 列表）", "guide-number-mismatch", "both"),
        ("Use lib >= 2.5, < 3.1.", "请使用 lib >= 2.5。", "guide-number-mismatch", "zh"),
        (
            "- `ids` (list of int): All.",
            "- `ids` (list of float)：全部。",
            "guide-type-mismatch",
            "both",
        ),
        (
            "See the [site](https://example.org/a) and the [paper](https://example.org/b).",
            "参见[主页](https://example.org/a)和[论文](https://example.org/a)。",
            "guide-link-mismatch",
            "both",
        ),
        (
            "[Home](https://example.org/), [Set-up](https://example.org/setup.html)",
            "[主页](https://example.org/)，[安装](https://example.org/models.html)",
            "guide-link-mismatch",
            "both",
        ),
        (
            "Load it.\n\n[How Files Are Loaded Quickly, a Survey](https://example.org/p/77)",
            "加载它。",
            "guide-missing-part",
            "zh",
        ),
        (code("a:\nb: 1", "yaml"), code("a:\n  b: 1", "yaml"), "guide-code-mismatch", "both"),
        ("See [it](<(https://example.org/a)>).", "见后文。", "dead-link", "en"),
        ("Run `lib --help'.", "运行 `lib --help`。", "broken-markdown", "en"),
        ("## Use\n\nCall it.", "##用法\n\n调用它。", "broken-markdown", "zh"),
        ("- Open it\n-Write it down", "- 打开\n- 写下", "broken-markdown", "en"),
        ("|a|b|\n|-|-|\n|x|y|z|", "|甲|乙|\n|-|-|\n|x|y|", "broken-markdown", "en"),
        ("Sizes:\n\n|a|b|\n|-|-|-|", "大小：", "broken-markdown", "en"),
        ("It is in `./data/set/a1`.", "它位于 `data/a1`。", "guide-name-mismatch", "both"),
        ("See [it](../../demo/a.py).", "见[此](../demo/a.py)。", "guide-link-mismatch", "both"),
        ('<p><a href="gone.md">More</a></p>', "更多", "dead-link", "en"),
        (
            "Load it.",
            "加载它。\n\n**注意**：文件损坏时不会加载任何内容。",
            "guide-missing-part",
            "en",
        ),
        (
            "- It reads a file.\n- It tries again as often as `max_retries` says.\n"
            "- It waits for as long as `max_delay` says in between.",
            "- 它读取文件。",
            "guide-missing-part",
            "zh",
        ),
    ],
)
def test_a_difference_is_reported_on_the_side_to_change(english, chinese, rule, side):
    assert [(it.rule, it.side) for it in findings(english, chinese)] == [(rule, side)]


@pytest.mark.parametrize(
    ("call", "rule"), [("lib.load()", "example-arguments"), ("lib.save(1)", "example-unknown-name")]
)
def test_both_pages_are_held_against_the_code(call, rule):
    example = code(f"import lib\n{call}")
    found = findings(example, example)
    assert {(it.rule, it.side) for it in found} == {(rule, "en"), (rule, "zh")}


@pytest.mark.parametrize(("method", "count"), [("__init__", 2), ("__new__", 0)])
def test_a_class_with_its_own_new_may_make_objects_with_any_method(method, count):
    library = {"lib/__init__.py": f"class Module:\n    def {method}(cls, name):\n        pass\n"}
    example = code("import lib\nmodel = lib.Module('a')\nmodel.predict()")
    docs = {"en/a.md": f"# Use\n\n{example}\n", "zh/a.md": f"# 用法\n\n{example}\n"}
    found = check_files(library, docs, preset="generic").findings
    assert [it.rule for it in found] == ["example-unknown-name"] * count


def test_pages_with_little_in_common_get_one_finding():
    english, chinese = (
        "\n\n".join(f"## {title} {n}\n\n{code(f'{a}{n}({b}{n}, {c}{n})')}" for n in range(12))
        for title, (a, b, c) in (("Part", "abc"), ("部分", "xyz"))
    )
    assert [it.message for it in findings(english, chinese)] == [
        "the two pages have little in common"
    ]


def test_code_that_stands_elsewhere_is_not_held_against_its_neighbour():
    english = f"{code('pip install extras', 'sh')}\n\nDone."
    chinese = f"{code('show version', 'sh')}\n\n完成。\n\n也可以用 `pip install extras` 安装。"
    assert "guide-code-mismatch" not in [it.rule for it in findings(english, chinese)]
    lacking = chinese.replace("pip install extras", "conda")
    assert "guide-code-mismatch" in [it.rule for it in findings(english, lacking)]


def test_a_syntax_error_is_shown_on_the_line_that_differs():
    example = "net = dict(  # {}\n    neck=[\n        1,\n    ]{}\n    head=2)"
    (found,) = findings(code(example.format("A net", "")), code(example.format("网络", ",")))
    assert [(it.side, it.line) for it in found.locations] == [("en", 7), ("zh", 7)]


def test_a_pipe_in_a_cell_s_code_is_one_fault_and_none_with_mkdocs(tmp_path):
    table = "|a|b|\n|-|-|\n|`int | None`|x|"
    (found,) = findings(table, table.replace(" | ", " \\| ") + "\n\n说明。")
    assert found.message == "the `|` in `int | None` ends the cell"
    assert [(it.span.column, it.text) for it in found.fix.edits] == [(7, "\\")]
    pages = {"docs/en/a.md": f"# A\n\n{table}\n", "docs/zh/a.md": f"# 甲\n\n{table}\n"}
    write(tmp_path, {**pages, "doclint.toml": 'docs = "docs"\nbuilder = "mkdocs"\n'})
    assert doclint(tmp_path, "check", "--fail-on", "warning").returncode == 0


@pytest.mark.parametrize(("times", "status"), [(1, "paired"), (20, "no-source")])
def test_a_copy_of_the_chinese_page_is_no_english(times, status):
    pages = dict.fromkeys(("en/a.md", "zh/a.md"), f"# 加载\n\n{'调用一次即可。' * times}\n")
    assert [it.status for it in check_files({}, pages, preset="generic").apis] == [status]


def test_a_repeated_section_is_not_called_missing():
    text = "\n\n## Errors\n\nA damaged file raises an `OSError`, and nothing at all is loaded."
    (found,) = findings(
        f"Call it.{text}{text}",
        "调用它。\n\n## 错误\n\n文件损坏时抛出 `OSError`，不会加载任何内容。",
    )
    assert (found.side, found.message) == ("en", 'the English has the section "Errors" twice')


def test_sections_that_only_stand_in_one_place_get_one_finding():
    english = "Call it.\n\n## Errors\n\nA damaged file raises an error, and nothing is loaded."
    lens = code("camera.focus(lens_id, zoom_level, 2.5, auto_mode)\n" * 9)
    (found,) = findings(english, f"调用它。\n\n### 镜头\n\n{lens}")
    assert found.side == "both"
    assert [(it.side, it.line) for it in found.locations] == [("zh", 5), ("en", 5)]


def test_a_lost_section_is_reported_once_with_its_subsections():
    first = "Call it, and know that one call is all that it needs."
    text = "A damaged file raises an error, and nothing at all is loaded."
    english = f"{first}\n\n## Errors\n\n### Early\n\n{text}\n\n### Late\n\n{text} Retry."
    (found,) = findings(english, "调用它，而且只需要调用一次就够了。")
    assert found.message == 'only the English has the section "Errors"'
    assert found.omitted.endswith("Retry.")


def test_only_the_row_that_is_lost_is_reported_and_not_one_that_moved():
    english, chinese = (
        "|a|b|\n|-|-|\n" + "".join(f"|{name}_size|{text}|\n" for name in names.split())
        for names, text in (("aa bb cc dd ee", "The size"), ("bb cc dd aa", "大小"))
    )
    (found,) = findings(english, chinese)
    assert "ee_size" in found.message


def test_rows_that_a_table_repeats_are_not_called_missing():
    rows = "|net_1|big_set|\n|net_2|wide_set|\n"
    (found,) = findings(f"|a|b|\n|-|-|\n{rows}", f"|甲|乙|\n|-|-|\n{rows * 2}")
    assert (found.side, found.message) == (
        "zh",
        'the Chinese has the table row "net_1 | big_set" twice',
    )


def test_a_section_is_not_surely_lost_if_the_other_page_has_its_heading():
    example = code("scores = train_model(big_set, max_steps=2000, seed=7)")
    english = (
        "## Results\n\nThe reward rises all the time, and then it stays where it is.\n\n"
        f"### Samples\n\n{example}"
    )
    assert findings(english, f"## 结果\n\n{example}") == []


def test_mkdocs_allows_a_space_in_an_address(tmp_path):
    link = "[b](../Best Practice/b.py)"
    assert [it.rule for it in findings(link, f"见 {link}")] == ["broken-markdown"] * 2
    pages = {"docs/en/a.md": f"# A\n\n{link}\n", "docs/zh/a.md": f"# 甲\n\n{link}\n"}
    write(tmp_path, {**pages, "doclint.toml": 'docs = "docs"\nbuilder = "mkdocs"\n'})
    assert doclint(tmp_path, "check", "--fail-on", "warning").returncode == 0


def test_the_numbers_of_rows_are_not_compared():
    english, chinese = (
        "|n|a|\n|-|-|\n" + "".join(f"|{n}|{it}_size|\n" for n, it in enumerate(names.split(), 1))
        for names in ("aa bb cc dd", "aa cc dd")
    )
    (found,) = findings(english, f"{chinese}\n大小。")
    assert "bb_size" in found.message


def test_the_ticks_that_a_table_lacks_are_one_fault():
    table = "|a|b|\n|-|-|\n|net_1|{0}|\n|net_2|{0}|\n"
    (found,) = findings(table.format("✅"), table.format("❌") + "\n支持情况。")
    assert found.message == "only the English has a tick for `net_1, net_2`"


def test_one_of_many_dead_links_is_sure_if_the_twin_reaches_its_page():
    made = " ".join(f"[{n}](made/{n}.md)" for n in range(6))
    other = {"en/b.md": "# Saving\n", "zh/b.md": "# 保存\n"}
    (dead,) = findings(f"{made} [Save](more/b.md)", f"{made} [保存](b.md)", **other)
    assert dead.message == "there is no page `more/b.md`"


@pytest.mark.parametrize(
    ("suffix", "toctree"),
    [("rst", ".. toctree::\n\n   {}\n"), ("md", "```{{toctree}}\n   {}\n```\n")],
)
def test_a_page_that_one_toctree_lacks_is_reported_if_it_is_there(suffix, toctree):
    entries = {"en": "a.md\n   Saving <b>\n   c", "zh": "a"}
    titles = {"en": "Lib\n===\n\n", "zh": "文档\n====\n\n"}
    pages = {f"{it}/index.{suffix}": titles[it] + toctree.format(entries[it]) for it in entries}
    pages |= {"en/b.md": "# Saving\n", "zh/b.md": "# 保存\n", "en/c.md": "# Copying\n"}
    (found,) = findings("Call it.", "调用它。", **pages)
    assert (found.side, found.message) == ("zh", "the Chinese `toctree` lacks the page `zh/b.md`")
    pages["zh/a.md"] = "# 加载\n\n调用它。\n\n```{toctree}\nb\n```\n"
    assert findings("Call it.", "调用它。", **pages) == []


def test_examples_in_opposite_order_are_held_against_their_own_counterparts():
    first, second = "net = load_model(path, 1)", "keys = read_config(name)"
    english = f"{code(first)}\n\nOr:\n\n{code(second)}"
    (found,) = findings(english, f"{code(second)}\n\n或者：\n\n{code(first.replace('1', '2'))}")
    assert found.message == "the English has the code `1` where the Chinese has `2`"


def test_language_switchers_are_not_compared():
    other = {"en/b.md": "# Saving\n", "zh/b.md": "# 保存\n"}
    assert findings("[中文](../zh/a.md)", "[English](../en/b.md)", **other) == []


def test_the_titles_of_two_pages_are_counterparts():
    text = "It loads `a_1`, `b_2` and `c_3` from any disk that there is."
    chinese = "## 目录\n\n- 简介\n\n## 简介\n\n它从任何磁盘加载 `a_1`、`b_2` 和 `c_3`。"
    assert not any("加载" in it.message for it in findings(text, chinese))


@pytest.mark.parametrize("entry", ["zoo/all.md", "zoo/*"])
def test_a_page_that_the_build_makes_is_no_dead_link(entry):
    index = {f"{it}/index.rst": f"Lib\n===\n\n.. toctree::\n\n   {entry}\n" for it in ("en", "zh")}
    links = "[Models](zoo/all.md).", "[模型](zoo/all.md)。"
    assert findings(*links, **index) == []
    assert [it.rule for it in findings(*links)] == ["dead-link"] * 2


@pytest.mark.parametrize(("folder", "rules"), [("_templates", []), ("api", ["broken-block"])])
def test_a_template_is_no_page(folder, rules):
    page = {f"zh/{folder}/class.rst": "{% if x %}\n.. toctree::\n\n   a\n\n{% endif %}\n"}
    assert [it.rule for it in findings("Call it.", "调用它。", **page)] == rules


def test_twins_may_share_a_label(tmp_path):
    pages = {
        "a.rst": "Use\n===\n\n中文 is beside this.\n",
        "a_zh.rst": "用法\n====\n\n这是中文。\n",
    }
    write(tmp_path, {f"docs/{name}": f".. _use:\n\n{text}" for name, text in pages.items()})
    assert doclint(tmp_path, "init").returncode == 0
    assert "duplicate-label" not in doclint(tmp_path, "check").stdout


def test_a_link_to_a_page_that_is_there_lives():
    other = {"en/b.md": "# Saving\n\n## To disk\n", "zh/b.md": "# 保存\n\n## 存到磁盘\n"}
    assert findings("[Save](b.md#to-disk).", "[保存](b.md#存到磁盘)。", **other) == []
    (dead,) = findings("[Save](b.md#to-disk).", "[保存](b.md#to-disk)。", **other)
    assert (dead.rule, dead.locations[0].path, dead.locations[0].line) == (
        "dead-link",
        "zh/a.md",
        3,
    )


@pytest.mark.parametrize(
    ("paths", "twins"),
    [
        ("README.md README_CH.md", {"README.md": "README_CH.md"}),
        ("en/u/a_en.md en/b_en.md cn/u/a.md cn/b.md", {"en/*_en.md": "cn/*.md"}),
        ("doc_en/a_en.md doc_ch/a.md", {"doc_en/*_en.md": "doc_ch/*.md"}),
        (
            "en/a.md en/b.md en/c.md cn/a.md cn/b.md cn/c_zh.md",
            {"en/*": "cn/*", "en/c.md": "cn/c_zh.md"},
        ),
    ],
)
def test_a_page_may_name_its_language_in_its_folder_and_its_ending(paths, twins):
    assert find_twins(paths.split(), lambda path: "en" not in path) == twins


def test_a_page_about_english_keeps_its_own_twin():
    twins = find_twins(["x.md", "x_zh.md", "x_en.md", "x_en_zh.md"], lambda path: "zh" in path)
    assert twins == {"x.md": "x_zh.md", "x_en.md": "x_en_zh.md"}
