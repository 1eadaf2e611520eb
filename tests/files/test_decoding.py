import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.files.decoding import decode
from doclint.model.errors import InputError

TEXT = "参数\n::::\n\n    - **x** (int，可选) - 输入的张量。\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.encode("gbk"),
        TEXT.encode("gb18030"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode("gbk"),
    ],
)
def test_saved_forms_give_the_same_text_and_their_bytes_back(data):
    decoded = decode("f.rst", data)
    assert decoded.text == TEXT
    assert decoded.bom + decoded.raw.encode(decoded.encoding) == data


@pytest.mark.parametrize("first", ["", "#!/usr/bin/env python\n"])
def test_python_coding_line(first):
    text = f"{first}# -*- coding: latin-1 -*-\nname = 'café'\n"
    assert decode("m.py", text.encode("latin-1")).text == text


@pytest.mark.parametrize("line", ["# -*-coding=utf-8-*-", "# coding: UTF-8-unix", "# coding=utf8"])
def test_spellings_of_utf_8(line):
    text = f"{line}\nname = '张量'\n"
    assert decode("m.py", text.encode()).text == text


def test_coding_line_after_code_is_only_a_comment():
    text = "x = 1\n# coding: latin-1\nname = '张量'\n"
    assert decode("m.py", text.encode()).text == text


@pytest.mark.parametrize(
    ("path", "data", "line", "cause"),
    [
        ("f.rst", b"title\n\x00\x01\x02", 2, "binary"),
        ("f.rst", "title\n".encode("utf-16-le"), 1, "UTF-16"),
        ("f.rst", TEXT.encode() + b"\xff\n", 5, "encoding"),
        ("f.rst", TEXT.encode() + b"\xb5\xc4\n", 5, "encoding"),
        ("m.py", b"# coding: hex\n", 1, "hex"),
        ("m.py", b"# coding: ascii\nx = '\xe9'\n", 2, "ascii"),
    ],
)
def test_what_cannot_be_decoded_names_its_cause_and_line(path, data, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        decode(path, data)
    assert (raised.value.path, raised.value.line) == (path, line)


@settings(derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=40))
def test_any_bytes_are_refused_or_survive(data):
    try:
        decoded = decode("f.rst", data)
    except InputError as error:
        assert error.line >= 1
    else:
        assert decoded.bom + decoded.raw.encode(decoded.encoding) == data
