"""`doclint check --model`, as the job of a pull request runs it."""

import pytest

from checkouts import COPY, COPY_ZH
from projects import write
from stand_in_model import Reply, fault, finding, serving

CODE, PAGE = "lib/__init__.py", "docs/f.rst"
SHARING = fault("is a copy of", "共享内存")
STALE, MISTRANSLATED = (1, [("stale-translation", "zh")]), (1, [("mistranslation", "zh")])


def gate(lib, server, *options):
    return lib.check("--since", "HEAD", *server.options, *options)


def test_only_the_changed_place_is_sent_and_only_once(lib):
    lib.edit(CODE, *COPY)
    with serving(finding(SHARING)) as server:
        assert gate(lib, server) == gate(lib, server) == MISTRANSLATED
        assert [it["place"] for data in server.asked for it in data["places"]] == ["description"]
        gate(lib, server, "--model", "another")
    assert len(server.asked) == 2
    assert not (lib.root / "doclint-record.jsonl").exists()


def test_an_old_fault_beside_the_change_does_not_fail_it(lib):
    lib.edit(CODE, *COPY)
    lib.edit(PAGE, *COPY_ZH)
    with serving(finding(fault("Reshapes", "形状"))) as server:
        assert gate(lib, server) == (0, [])
        assert lib.check(*server.options) == MISTRANSLATED


def test_a_sentence_whose_counterpart_is_deleted_fails_the_change(lib):
    lib.edit(PAGE, "结果与输入共享内存。", "")
    with serving(finding(fault("The result shares", "形状。"))) as server:
        assert gate(lib, server) == MISTRANSLATED


def test_without_a_key_the_offline_gate_runs(lib, monkeypatch, capsys):
    monkeypatch.setenv("OPENAI_API_KEY", "")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    lib.edit(CODE, *COPY)
    with serving(finding()) as server:
        assert gate(lib, server) == STALE
        comment = lib.run("check", "--since", "HEAD", *server.options, "--format", "markdown")[1]
    assert (server.asked, "1 place(s) went unreviewed" in comment) == ([], True)
    assert "\n::warning title=doclint::1 place(s) went unreviewed" in capsys.readouterr().err


@pytest.mark.parametrize("reply", [Reply(status=503), Reply(status=401), "Hm."])
def test_a_failing_server_neither_fails_nor_passes_a_change(lib, capsys, reply):
    lib.edit(CODE, *COPY)
    with serving(lambda data: reply) as server:
        assert gate(lib, server) == STALE
        lib.edit(PAGE, *COPY_ZH)
        assert gate(lib, server) == (0, [])
    assert capsys.readouterr().err.count("1 place(s) went unreviewed") == 2


def test_repeated_requests_do_not_pass_the_cap(lib, capsys):
    lib.edit(CODE, *COPY)
    with serving(lambda data: "Hm.") as server:
        assert gate(lib, server, "--token-cap", "1000") == STALE
    assert (len(server.asked), "the cap of 1,000" in capsys.readouterr().err) == (1, True)


@pytest.mark.parametrize("variable", ["GITHUB_REF", "CI_MERGE_REQUEST_ID"])
def test_the_cap_holds_for_all_pushes_of_one_pull_request(lib, monkeypatch, variable):
    monkeypatch.setenv(variable, "refs/pull/1/merge")
    lib.edit(CODE, *COPY)
    with serving(finding()) as server:
        assert gate(lib, server, "--token-cap", "1000") == (0, [])
        lib.edit(CODE, "a copy", "a view")
        assert gate(lib, server, "--token-cap", "1000") == STALE
        monkeypatch.setenv(variable, "refs/pull/2/merge")
        assert gate(lib, server, "--token-cap", "1000") == (0, [])


def test_damaged_kept_files_count_as_absent(lib, tmp_path):
    kept = write(tmp_path / "kept", {"verdicts.jsonl": "{", "tokens.json": "[1e999"})
    lib.edit(CODE, *COPY)
    with serving(finding(SHARING)) as server:
        for _ in range(2):
            assert gate(lib, server, "--verdict-dir", str(kept)) == MISTRANSLATED
    assert len(server.asked) == 1
