import pytest

from projects import copy_example


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "--baseline=b.json", "--update-baseline"], "已写入 b.json：8 个已知问题"),
        (["coverage", "--fail-under=90"], "覆盖率为 80.0%，低于要求的 90%。"),
        (["fix"], "已修复 4 个文件中的 4 处问题。"),
        (["new", "tinytensor.mean"], "已写入 docs"),
    ],
)
def test_commands_say_what_they_did_in_chinese(tmp_path, cli, arguments, message):
    done = cli(copy_example("paddle-style", tmp_path), *arguments, "--lang=zh")
    assert done.err.startswith(message)
