import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

from html_samples import eventually, previewing
from projects import doclint, function, make_project, page, write


def get(address, path, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    try:
        connection.request("GET", path, headers=headers)
        answer = connection.getresponse()
        return answer.status, answer.getheader("Location") or answer.read().decode()
    finally:
        connection.close()


def test_only_the_named_pages_are_served_and_only_to_this_machine(tmp_path):
    make_project(tmp_path, faulty=["f"])
    with previewing(tmp_path, "lib.f") as address:
        assert address.startswith("http://127.0.0.1:")
        assert get(address, "/") == (302, "/lib/f_cn.html")
        assert "wrong-default" in get(address, "/lib/f_cn.html")[1]
        assert get(address, "/lib/g_cn.html")[0] == 404
        assert get(address, "/../doctrees/environment.pickle")[0] == 404
        assert get(address, "/lib/f_cn.html", Host="example.invalid")[0] == 403
    said = (tmp_path / "preview.log").read_text(encoding="utf-8").splitlines()
    assert [("WARNING: lib.f (axis)" in line) for line in said] == [True, True]
    assert [path.name for path in (tmp_path / "docs").iterdir()] == ["lib"]


def test_saving_rebuilds_and_a_broken_configuration_does_not_stop_it(tmp_path):
    config = (make_project(tmp_path) / "doclint.toml").read_text()
    with previewing(tmp_path) as address:
        assert get(address, "/") == (302, "/doclint-index.html")
        write(tmp_path, {"doclint.toml": "source = ["})
        eventually(lambda: "doclint.toml" in (tmp_path / "preview.log").read_text())
        write(tmp_path, {"doclint.toml": config, "src/lib/_f.py": function("f", faulty=True)})
        eventually(lambda: "missing-optional" in get(address, "/lib/f_cn.html")[1])
        write(tmp_path, {"docs/lib/new/h_cn.rst": page("h")})
        eventually(lambda: get(address, "/lib/new/h_cn.html")[0] == 200)


def test_pages_are_decoded_and_include_nothing_from_outside_the_docs(tmp_path):
    reads = ".. include:: part.txt\n\n.. include:: ../../secret\n\n.. literalinclude:: ../../secret"
    files = {"secret": "password", "docs/lib/part.txt": "片段。"}
    files["docs/lib/f_cn.rst"] = f"{page('f')}\n{reads}\n".encode("gbk")
    with previewing(write(make_project(tmp_path), files), "lib.f") as address:
        body = get(address, "/lib/f_cn.html")[1]
    assert "<p>返回输入。</p>" in body
    assert "<p>片段。</p>" in body
    assert "password" not in body


def test_an_unknown_api_exits_2(tmp_path):
    done = doclint(make_project(tmp_path), "preview", "lib.nothing")
    assert (done.returncode, done.stdout) == (2, "")
    assert "lib.nothing" in done.stderr


def test_a_port_in_use_exits_2(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = doclint(make_project(tmp_path), "preview", "--port", taken.getsockname()[1])
    assert done.returncode == 2
    assert "choose another with --port" in done.stderr


def test_a_mistyped_name_gets_a_suggestion(tmp_path):
    done = doclint(make_project(tmp_path, ["concat", "split"]), "preview", "lib.concta")
    assert done.returncode == 2
    assert "did you mean 'lib.concat'" in done.stderr
