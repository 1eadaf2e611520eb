import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import threading
from types import SimpleNamespace

import jsonschema
import pytest

from doclint import check
from doclint.commands.main import main
from doclint.compare.changes.statements import places_of
from doclint.compare.changes.unit_history import Objection, Verdict
from doclint.history.record.file import Record
from doclint.review import conversation
from doclint.review.chat import ChatModel
from projects import commit_all, write
from stand_in_model import Reply, completion, data_in, saying, serving

KEY = "secret-key-0123456789"
RECORD = "doclint-record.jsonl"
FUNCTION = '''
def {name}(rate):
    """Draws the {name} curve.

    Args:
        rate (float): The speed of the {name} pen.
    """
'''
PAGE = """\
.. py:function:: lib.{name}(rate)

    绘制 {name} 曲线。

    参数：
        - **rate** (float) - {name} 画笔的颜色。
"""
FAULT = {
    "en": "speed",
    "zh": "颜色",
    "side": "zh",
    "why": "Speed is not colour.",
    "why_zh": "不同。",
}


@pytest.fixture
def doclint(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    write(tmp_path, {f"docs/{name}.rst": PAGE.format(name=name) for name in "fg"})
    module = "".join(FUNCTION.format(name=name) for name in "fg")
    config = 'source = "src"\ndocs = "docs"\njobs = 1\n'
    write(tmp_path, {"src/lib/__init__.py": module, "doclint.toml": config})

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        run.out, run.err = capsys.readouterr()
        return code

    return run


def judge(data, fault=FAULT):
    return {it["id"]: [fault] if it["place"] == "rate" else [] for it in data["places"]}


def verdicts(doclint):
    doclint("check", "--select", "mistranslation", "--format", "json")
    return json.loads(doclint.out)["findings"]


def still_to_send(doclint, *options):
    assert doclint("review", "--model", "m", "--export", "-", *options) == 0, doclint.err
    requests = [data_in(json.loads(line)["body"]) for line in doclint.out.splitlines()]
    return [f"{data['api']}:{place['place']}" for data in requests for place in data["places"]]


def replace_in(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_verdicts_become_findings_that_check_reads_offline(doclint, tmp_path):
    with serving(judge) as server:
        assert doclint("review", *server.options) == 0
    assert doclint.err.startswith("To review: 4 place(s) of 2 API(s), in 2 request(s)")
    assert server.keys == [f"Bearer {KEY}"] * 2
    assert server.asked[0]["signature"] == "(rate)"
    first, _ = verdicts(doclint)
    assert (first["api"], first["where"], first["side"]) == ("lib.f", "rate", "zh")
    assert "Speed is not colour." in first["message"] and "stand-in" in first["message"]
    line = PAGE.format(name="f").split("\n")[5]
    assert (first["locations"][0]["line"], first["locations"][0]["column"]) == (
        6,
        line.index("颜") + 1,
    )
    assert KEY not in (tmp_path / RECORD).read_text("utf-8")


def test_only_changed_places_are_sent_again(doclint, tmp_path):
    with serving(judge) as server:
        doclint("review", *server.options)
    replace_in(tmp_path / "src/lib/__init__.py", "of the f pen", "of the\n            f pen")
    assert still_to_send(doclint) == []
    assert len(still_to_send(doclint, "--again")) == 4
    replace_in(tmp_path / "docs/g.rst", "颜色", "速度")
    assert still_to_send(doclint) == ["lib.g:rate"]
    assert [finding["api"] for finding in verdicts(doclint)] == ["lib.f"]


def test_equal_places_are_sent_once(doclint, tmp_path):
    replace_in(tmp_path / "src/lib/__init__.py", "g pen", "f pen")
    replace_in(tmp_path / "docs/g.rst", "g 画笔", "f 画笔")
    assert still_to_send(doclint) == ["lib.f:description", "lib.f:rate", "lib.g:description"]
    with serving(judge) as server:
        doclint("review", *server.options)
    assert len(verdicts(doclint)) == 2


def test_a_person_overrules(doclint):
    with serving(judge) as server:
        doclint("review", *server.options)
    doclint("accept", "lib.f:rate")
    assert [finding["api"] for finding in verdicts(doclint)] == ["lib.g"]
    assert "lib.f:rate" not in still_to_send(doclint, "--again")


def test_a_place_whose_verdict_is_suppressed_is_not_sent(doclint, tmp_path):
    replace_in(tmp_path / "docs/g.rst", ".. py:", ".. doclint: ignore[mistranslation]\n.. py:")
    assert still_to_send(doclint) == ["lib.f:description", "lib.f:rate"]


def test_a_verdict_lapses_only_with_an_edit_that_would_be_stale(doclint, tmp_path):
    record, module = Record(tmp_path / RECORD), tmp_path / "src/lib/__init__.py"
    objection = Objection("The speed", "颜色", "zh", "Speed is not colour.", "不同。")
    record.set_verdict(places_of(check().apis[0])["rate"], Verdict("m", (objection,)))
    record.save()
    replace_in(module, "The speed of the", "Speeds of a")
    assert len(verdicts(doclint)) == 1 and "lib.f:rate" not in still_to_send(doclint)
    replace_in(module, "Speeds", "Colour")
    assert verdicts(doclint) == [] and "lib.f:rate" in still_to_send(doclint)


def test_what_is_accepted_during_a_run_is_kept(doclint):
    def answer(data):
        subprocess.run([sys.executable, "-m", "doclint", "accept", "lib.g:rate"], check=True)
        return judge(data)

    with serving(answer) as server:
        doclint("review", *server.options, "--api", "lib.f")
    assert still_to_send(doclint) == ["lib.g:description"]


def test_it_takes_the_filters_of_check(doclint, tmp_path):
    only_g = ["lib.g:description", "lib.g:rate"]
    assert (
        still_to_send(doclint, "--api", "lib.g") == still_to_send(doclint, "docs/g.rst") == only_g
    )
    commit_all(tmp_path)
    replace_in(tmp_path / "src/lib/__init__.py", "f pen", "f brush")
    assert still_to_send(doclint, "--since", "HEAD") == ["lib.f:rate"]
    with (tmp_path / "doclint.toml").open("a") as config:
        config.write('[per-api-ignores]\n"lib.f" = ["mistranslation"]\n')
    assert still_to_send(doclint) == only_g


def test_requests_run_side_by_side(doclint):
    both = threading.Barrier(2, timeout=60)
    with serving(lambda data: [both.wait(), judge(data)][1]) as server:
        assert doclint("review", *server.options) == 0
    assert len(server.asked) == 2


UNUSABLE = {
    "rate limit": lambda data: Reply(status=429),
    "server error": lambda data: Reply(status=500),
    "moderated": lambda data: Reply(status=403),
    "too long": lambda data: Reply(status=400),
    "web page": lambda data: Reply(b"<html>"),
    "no choices": lambda data: Reply(b'{"choices": []}'),
    "cut off": lambda data: saying(judge(data), "length"),
    "half": lambda data: json.dumps(judge(data))[:40],
    "prose": lambda data: "They agree.",
    "deep": lambda data: '{"a":' + "[" * 100_000 + "}",
    "empty": lambda data: {},
    "no lists": lambda data: dict.fromkeys(judge(data), "fine"),
    "invented quote": lambda data: {key: [FAULT | {"zh": "重量"}] for key in judge(data)},
    "no quote": lambda data: {key: [{"why": "Wrong."}] for key in judge(data)},
    "odd types": lambda data: {key: [FAULT | {"en": ["speed"]}, 3] for key in judge(data)},
}


@pytest.mark.parametrize("bad", UNUSABLE.values(), ids=UNUSABLE)
def test_a_place_without_a_valid_answer_stays_unreviewed(doclint, bad):
    with serving(lambda data: (bad if data["api"] == "lib.f" else judge)(data)) as server:
        assert doclint("review", *server.options) == 1
    assert "2 place(s) stay unreviewed" in doclint.err
    assert still_to_send(doclint) == ["lib.f:description", "lib.f:rate"]


@pytest.mark.parametrize("first", [Reply(status=429), saying("Hm."), Reply(b'{"cho', length=99)])
def test_a_passing_fault_is_survived(doclint, first):
    replies = iter([first])
    with serving(lambda data: next(replies, None) or judge(data)) as server:
        assert doclint("review", *server.options) == 0
    assert len(verdicts(doclint)) == 2


def test_a_time_out_is_survived(doclint):
    again = threading.Event()

    def answer(data):
        if len(server.asked) == 1:
            again.wait(60)
        again.set()
        return judge(data)

    with serving(answer) as server:
        assert doclint("review", *server.options, "--timeout", 1, "--api", "lib.f") == 0
    assert len(server.asked) > 1


def test_thoughts_and_fences_round_an_answer_are_skipped(doclint):
    with serving(lambda it: f"<think>{{</think>```json\n{json.dumps(judge(it))}\n```") as server:
        assert doclint("review", *server.options) == 0


def test_an_answer_is_only_data(doclint):
    ids = {}

    def answer(data):
        ids.update(judge(data, FAULT | {"why": "a\x1b[2J\n::error::b" + "c" * 9999, "side": "x"}))
        return ids if data["api"] == "lib.g" else {}

    with serving(answer) as server:
        doclint("review", *server.options, "--parallel", 1)
    (finding,) = verdicts(doclint)
    assert (finding["api"], finding["side"]) == ("lib.g", "both")
    assert finding["message"].isprintable() and len(finding["message"]) < 400


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_keeps_the_verdicts_so_far(doclint):
    waiting, ended = threading.Event(), threading.Event()

    def answer(data):
        if data["api"] == "lib.g":
            waiting.set()
            ended.wait(120)
        return judge(data)

    with serving(answer) as server:
        command = [sys.executable, "-m", "doclint", "review", *server.options, "--parallel", "1"]
        # A suite that runs in the background ignores the signal, and its children would too.
        former = signal.signal(signal.SIGINT, signal.default_int_handler)
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        signal.signal(signal.SIGINT, former)
        with process:
            assert waiting.wait(120)
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=60)[1]
        ended.set()
    assert process.returncode == 130 and "Traceback" not in said
    assert still_to_send(doclint) == ["lib.g:description", "lib.g:rate"]


def test_a_refused_key_ends_the_run_and_is_not_printed(doclint):
    with serving(lambda data: Reply(f"bad key {KEY}".encode(), 401)) as server:
        assert doclint("review", *server.options, "--parallel", 1) == 2
    assert len(server.asked) == 1
    assert "HTTP 401 bad key ***" in doclint.err


def replying(body, status=200):
    return Reply(json.dumps(body).encode(), status)


@pytest.mark.parametrize(
    "body",
    [
        {"error": {"code": 502, "message": "overloaded"}},
        {"error": "overloaded"},
        {"error": {"metadata": "x" * 999, "message": "overloaded"}},
        {"choices": [{"error": {"message": "overloaded"}, "message": {"content": "{}"}}]},
        {"choices": [{"message": {"content": None, "refusal": "overloaded"}}]},
        {"code": 1302, "msg": "overloaded"},
    ],
)
def test_an_error_inside_a_200_is_named(doclint, tmp_path, body):
    with serving(lambda data: replying(body)) as server:
        assert doclint("review", *server.options) == 2
    assert "overloaded" in doclint.err
    write(tmp_path, {"results": json.dumps({"custom_id": "1-a", "response": {"body": body}})})
    assert (doclint("review", "--import", "results"), "overloaded" in doclint.err) == (2, True)


def test_an_error_inside_a_200_counts_as_its_code_does(doclint):
    replies = iter([replying({"error": {"code": 429}})])
    with serving(lambda data: next(replies, None) or judge(data)) as server:
        assert doclint("review", *server.options) == 0
    with serving(lambda data: replying({"error": {"code": "402"}})) as server:
        assert doclint("review", *server.options, "--again", "--parallel", 1) == 2
    assert len(server.asked) == 1


def test_only_the_text_parts_of_a_content_are_the_answer(doclint):
    def answer(data):
        text = json.dumps(judge(data))
        parts = [{"type": "thinking", "text": "{"}, {"type": "text", "text": text[:9]}, text[9:]]
        return replying({"choices": [{"message": {"content": parts}}]})

    with serving(answer) as server:
        assert doclint("review", *server.options) == 0


@pytest.mark.parametrize(
    ("read", "is_valid", "is_cut"),
    [
        (4096, True, True),
        (2050, True, True),
        (3000, False, True),
        (900, True, False),  # Some servers leave out the tokens that they had cached.
        (8192, True, False),
    ],
)
def test_a_cut_context_is_named_and_gives_no_verdict(doclint, tmp_path, read, is_valid, is_cut):
    replace_in(tmp_path / "docs/f.rst", "曲线。", "曲线" * 3800 + "。")

    def answer(data):
        said = completion(judge(data) if is_valid else "A curve.")
        return replying(said | {"usage": {"prompt_tokens": read}})

    with serving(answer) as server:
        code = doclint("review", *server.options, "--api", "lib.f")
    assert (code, "longer context" in doclint.err) == (2 * is_cut, is_cut)


def test_the_time_out_bounds_an_answer_that_never_ends(doclint):
    with serving(lambda data: Reply(b"\n", length=10**9, is_endless=True)) as server:
        assert doclint("review", *server.options, "--timeout", 1) == 2
    assert "within --timeout" in doclint.err


@pytest.mark.parametrize(("others_answered", "waited"), [(0, 10), (1, 19), (99, 37)])
def test_the_time_in_a_servers_queue_is_not_counted(monkeypatch, others_answered, waited):
    """Another request is answered 9 seconds into each wait, on a clock that the test sets."""
    model = ChatModel("m", "http://127.0.0.1/v1", "", parallel=4, timeout=10, request_fields={})
    talk = conversation.Conversation(model, None, None, None)
    clock, answers = SimpleNamespace(now=0), iter(range(others_answered))

    async def wait(tasks, timeout):
        clock.now += max(timeout, 0)
        if next(answers, None) is not None:
            talk._last_answer = clock.now - 1

    monkeypatch.setattr(conversation, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(asyncio, "wait", wait)
    with pytest.raises(asyncio.TimeoutError):
        asyncio.run(talk._in_time(asyncio.Event().wait()))
    assert clock.now == waited


@pytest.mark.parametrize(
    ("known", "tried"),
    [
        ("json_schema", ["json_schema"] * 2),
        ("json_object", ["json_schema", "json_object", "json_object"]),
        (None, ["json_schema", "json_object", None, None]),
    ],
)
def test_the_best_structured_output_that_the_server_has_is_used(doclint, known, tried):
    def formats():
        return [body.get("response_format", {}).get("type") for body in server.bodies]

    with serving(lambda it: judge(it) if formats()[-1] == known else Reply(status=400)) as server:
        assert doclint("review", *server.options, "--parallel", 1) == 0
    assert formats() == tried


def test_the_schema_fits_an_answer_and_can_be_left_out(doclint):
    with serving(judge) as server:
        doclint("review", *server.options, "--api", "lib.f")
        doclint("review", *server.options, "--request-field", "response_format=null")
    schema = server.bodies[0]["response_format"]["json_schema"]["schema"]
    jsonschema.validate(judge(server.asked[0], FAULT | {"mended": "速度"}), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({}, schema)
    assert "response_format" not in server.bodies[1]


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks"])
def test_no_proxy_is_used_for_this_machine(doclint, monkeypatch, scheme):
    with serving(judge) as proxy, serving(judge) as server:
        for name in [it for it in os.environ if it.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{proxy.server_port}")
        assert doclint("review", *server.options) == 0
    assert proxy.asked == []


def test_a_proxy_that_cannot_be_used_is_named(doclint, monkeypatch):
    monkeypatch.setattr("doclint.review.chat._is_loopback", lambda host: False)
    with serving(judge) as server:
        for name in [it for it in os.environ if it.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("ALL_PROXY", f"socks://127.0.0.1:{server.server_port}")
        assert doclint("review", *server.options) == 2
    assert "cannot use the proxy" in doclint.err


def test_a_redirection_is_not_followed(doclint):
    with serving(judge) as other:
        moved = Reply(status=307, headers=(("location", f"{other.url}/chat/completions"),))
        with serving(lambda data: moved) as server:
            assert doclint("review", *server.options) == 2
    assert other.asked == []


@pytest.mark.parametrize("form", ['base-url = "{}"', '[review]\nbase-url = "{}"', "# {}"])
def test_no_file_can_name_the_server(doclint, tmp_path, form):
    with serving(judge) as server:
        with (tmp_path / "doclint.toml").open("a") as config:
            config.write(form.format(server.url))
        (tmp_path / ".env").write_text(f"OPENAI_BASE_URL={server.url}\n")
        assert doclint("review", "--model", "m") == 2
    assert server.asked == []


def results_for(requests):
    rows = [json.loads(line) for line in requests.read_text("utf-8").splitlines()]
    assert {(row["method"], row["url"]) for row in rows} == {("POST", "/v1/chat/completions")}
    assert all(re.fullmatch(r"[\w-]{6,64}", row["custom_id"], re.ASCII) for row in rows)
    return [
        json.dumps(
            {
                "custom_id": row["custom_id"],
                "response": {"status_code": 200, "body": completion(judge(data_in(row["body"])))},
                "error": None,
            }
        )
        for row in rows
    ]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n\r\n")])
def test_batch_files_do_the_same_without_the_client(doclint, tmp_path, monkeypatch, encoding, end):
    monkeypatch.setitem(sys.modules, "openai", None)
    assert doclint("review", "--model", "m", "--export", "requests.jsonl") == 0
    assert not (tmp_path / RECORD).exists()
    lines = results_for(tmp_path / "requests.jsonl")
    (tmp_path / "results.jsonl").write_bytes(end.join(reversed(lines)).encode(encoding))
    assert doclint("review", "--import", "results.jsonl") == 0
    assert len(verdicts(doclint)) == 2


def test_an_import_takes_what_still_holds_and_names_the_bad_lines(doclint, tmp_path):
    doclint("review", "--model", "m", "--export", "requests.jsonl")
    f, g = results_for(tmp_path / "requests.jsonl")
    failed = json.dumps({"custom_id": "2:lib.g", "response": None, "error": {"code": "expired"}})
    (tmp_path / "results.jsonl").write_text("\n".join([g[:50], f, failed, "[]"]))
    replace_in(tmp_path / "docs/f.rst", "曲线", "直线")
    assert doclint("review", "--import", "results.jsonl") == 1
    assert all(f"results.jsonl:{number}:" in doclint.err for number in (1, 3, 4))
    assert still_to_send(doclint) == ["lib.f:description", "lib.g:description", "lib.g:rate"]
    assert doclint("review", "--import", "requests.jsonl") == 2
    assert "is this the file of requests?" in doclint.err


def test_a_long_api_is_divided_and_an_overlong_place_is_not_sent(doclint, tmp_path):
    replace_in(tmp_path / "docs/f.rst", "曲线。", "曲线" * 4100 + "。")
    replace_in(tmp_path / "docs/g.rst", "曲线。", "曲线" * 15100 + "。")
    assert still_to_send(doclint) == ["lib.f:description", "lib.f:rate", "lib.g:rate"]
    assert len(doclint.out.splitlines()) == 3
    assert "lib.g, description: not sent" in doclint.err
