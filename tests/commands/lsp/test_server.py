"""The server as a process of its own, spoken to by a real client."""

import asyncio
import json
import shutil
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient

from projects import GUIDE, doclint, function, make_guides, make_project, page, write

pytestmark = pytest.mark.asyncio

MODULE, PAGE = "src/lib/_f.py", "docs/lib/f_cn.rst"
EXTRA = "Every row is sorted in descending order before the sum is computed on the device."


class Editor:
    def __init__(self, client, root):
        self.client, self.root = client, root
        self.texts, self.version = {}, 0

    def uri(self, path):
        return (self.root / path).resolve().as_uri()

    def document(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    def type(self, path, text=None):
        """Open a file, or change an open one."""
        self.version += 1
        text = (self.root / path).read_text("utf-8") if text is None else text
        if path in self.texts:
            document = types.VersionedTextDocumentIdentifier(self.version, self.uri(path))
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(self.uri(path), "text", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[path] = text

    def close(self, path):
        del self.texts[path]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(path)))

    async def shows(self, path, *rules):
        """Wait until a file has been given the diagnostics of just these rules."""
        for _ in range(1200):
            found = self.client.diagnostics.get(self.uri(path))
            if found is not None and sorted(it.code for it in found) == sorted(rules):
                return found
            await asyncio.sleep(0.05)
        pytest.fail(f"{path} shows {found}; messages: {self.client.messages}")

    def position(self, path, words):
        before = self.texts[path].partition(words)[0].split("\n")
        return types.Position(len(before) - 1, len(before[-1].encode("utf-16-le")) // 2)

    async def action(self, path, diagnostic, title):
        context = types.CodeActionContext([diagnostic])
        params = types.CodeActionParams(self.document(path), diagnostic.range, context)
        actions = await self.client.text_document_code_action_async(params)
        return next(action for action in actions if action.title.startswith(title))

    def edited(self, path, action):
        (edit,) = action.edit.changes[self.uri(path)]
        lines = self.texts[path].split("\n")
        start, end = (
            len("\n".join([*lines[: at.line], ""]).encode("utf-16-le")) + 2 * at.character
            for at in (edit.range.start, edit.range.end)
        )
        units = self.texts[path].encode("utf-16-le")
        return units[:start].decode("utf-16-le") + edit.new_text + units[end:].decode("utf-16-le")


@pytest_lsp.fixture(config=ClientServerConfig([sys.executable, "-m", "doclint", "lsp"]))
async def client(lsp_client: LanguageClient, tmp_path):
    root = make_project(tmp_path / "repository")
    capabilities = types.ClientCapabilities()
    await lsp_client.initialize_session(
        types.InitializeParams(capabilities, root_uri=root.as_uri())
    )
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, tmp_path):
    return Editor(client, tmp_path / "repository")


async def test_typing_in_a_docstring_marks_the_page_until_the_file_is_closed(editor):
    editor.type(MODULE, function("f").replace("0", "2"))
    found = await editor.shows(PAGE, "wrong-default", "wrong-signature")
    default = next(it for it in found if it.code == "wrong-default")
    assert editor.uri(MODULE) in [it.location.uri for it in default.related_information]
    editor.close(MODULE)
    await editor.shows(PAGE)
    await editor.shows(MODULE)


async def test_columns_and_a_fix_count_in_utf_16(editor):
    good = page("f").replace("轴。", "轴😀𠀀。")
    editor.type(PAGE, good.replace("为 0", "为 7"))
    (found,) = await editor.shows(PAGE, "wrong-default")
    assert found.range.start == editor.position(PAGE, "7")
    assert editor.edited(PAGE, await editor.action(PAGE, found, "Fix")) == good


@pytest.mark.parametrize("path", [MODULE, PAGE])
async def test_a_suppression_goes_into_the_file_at_hand(editor, path):
    editor.type(PAGE, page("f", faulty=True))
    editor.type(MODULE)
    (found,) = await editor.shows(path, "wrong-default")
    text = editor.edited(path, await editor.action(path, found, "Suppress"))
    assert "doclint: ignore[wrong-default:axis]" in text
    editor.type(path, text)
    await editor.shows(PAGE)


async def test_a_missing_sentence_can_be_drafted_or_accepted(editor):
    text = function("f").replace("the input.\n", f"the input. {EXTRA}\n", 1)
    write(editor.root, {MODULE: text})
    editor.type(PAGE)
    (found,) = await editor.shows(PAGE, "one-sided-sentence")
    assert EXTRA in editor.edited(PAGE, await editor.action(PAGE, found, "Draft"))
    command = await editor.action(PAGE, found, "Accept")
    params = types.ExecuteCommandParams(command.command, command.arguments)
    await editor.client.workspace_execute_command_async(params)
    await editor.shows(PAGE)
    editor.type(MODULE, text.replace("Returns the input.", "Returns a shuffled copy of the input."))
    await editor.shows(PAGE, "one-sided-sentence", "stale-translation")


async def test_hover_and_definition_cross_to_another_repository(editor):
    shutil.move(editor.root / "docs", editor.root.parent / "pages")
    write(editor.root, {"doclint.toml": 'source = "src"\ndocs = "../pages"\npreset = "paddle"\n'})
    other = "../pages/lib/f_cn.rst"
    editor.type(MODULE)
    editor.type(other)
    for here, words, there, theirs in (
        (MODULE, "The axis.", other, "轴。"),
        (other, "返回输入。", MODULE, "Returns the input."),
    ):
        place = editor.document(here), editor.position(here, words)
        hover = await editor.client.text_document_hover_async(types.HoverParams(*place))
        assert hover.contents.value == theirs
        target = await editor.client.text_document_definition_async(types.DefinitionParams(*place))
        assert (target.uri, target.range.start) == (
            editor.uri(there),
            editor.position(there, theirs),
        )


async def test_a_fix_is_placed_by_what_a_closed_file_holds_now(editor):
    write(editor.root, {MODULE: function("f", faulty=True)})
    editor.type(PAGE)
    (diagnostic,) = await editor.shows(PAGE, "missing-optional")
    write(editor.root, {MODULE: "import os\n" + function("f", faulty=True)})
    action = await editor.action(PAGE, diagnostic, "")
    editor.texts[MODULE] = (editor.root / MODULE).read_text()
    assert editor.edited(MODULE, action) == "import os\n" + function("f")


async def test_half_typed_python_leaves_no_old_diagnostics(editor):
    editor.type(MODULE, function("f", faulty=True))
    await editor.shows(MODULE, "missing-optional")
    editor.type(MODULE, function("f").replace("):", "", 1))
    await editor.shows(MODULE, "unreadable-file")
    editor.type(MODULE, function("f"))
    await editor.shows(MODULE)


async def test_new_renamed_and_deleted_files(editor):
    editor.type("docs/lib/h_cn.rst", page("h"))
    await editor.shows("docs/lib/h_cn.rst", "unknown-api")
    editor.close("docs/lib/h_cn.rst")
    write(editor.root, {PAGE: page("f", faulty=True)})
    editor.type(MODULE)
    await editor.shows(PAGE, "wrong-default")
    (editor.root / "docs/more").mkdir()
    (editor.root / PAGE).rename(editor.root / "docs/more/f_cn.rst")
    await editor.shows(PAGE)
    await editor.shows(MODULE, "wrong-default")
    (editor.root / "docs/more/f_cn.rst").unlink()
    await editor.shows(MODULE)
    await editor.shows("docs/more/f_cn.rst")


async def test_a_changed_or_broken_configuration_and_a_baseline(editor):
    settings = (editor.root / "doclint.toml").read_text()
    editor.type(PAGE, page("f", faulty=True))
    await editor.shows(PAGE, "wrong-default")
    write(editor.root, {"doclint.toml": "source = "})
    await editor.shows(PAGE)
    assert "doclint.toml" in editor.client.messages[-1].message
    write(editor.root, {"doclint.toml": settings})
    await editor.shows(PAGE, "wrong-default")
    entry = {"api": "lib.f", "rule": "wrong-default", "where": "axis", "side": "zh"}
    known = json.dumps({"version": 1, "entries": [{**entry, "key": "`1` for 0"}]})
    write(editor.root, {"known.json": known, "doclint.toml": f'{settings}baseline = "known.json"'})
    await editor.shows(PAGE)


async def test_each_project_is_checked_and_accepts_into_its_own_record(editor):
    text = function("f").replace("the input.\n", f"the input. {EXTRA}\n", 1)
    other = write(make_project(editor.root.parent / "other"), {MODULE: text})
    editor.type(PAGE, page("f", faulty=True))
    editor.type(f"../other/{PAGE}")
    (found,) = await editor.shows(f"../other/{PAGE}", "one-sided-sentence")
    before = set(editor.root.iterdir())
    command = await editor.action(f"../other/{PAGE}", found, "Accept")
    params = types.ExecuteCommandParams(command.command, command.arguments)
    await editor.client.workspace_execute_command_async(params)
    await editor.shows(f"../other/{PAGE}")
    await editor.shows(PAGE, "wrong-default")
    assert set(editor.root.iterdir()) == before
    write(other, {"doclint.toml": "source = "})
    editor.type(PAGE, page("f"))
    await editor.shows(PAGE)


@pytest.mark.parametrize("broken", ["own.toml", "shared/base.toml"])
async def test_diagnostics_return_once_a_broken_preset_is_mended(editor, broken):
    files = {
        "doclint.toml": 'source = "src"\ndocs = "docs"\npreset = "own.toml"\n',
        "own.toml": 'extends = "shared/base.toml"\n',
        "shared/base.toml": 'extends = "paddle"\n',
    }
    write(editor.root, files)
    editor.type(PAGE, page("f", faulty=True))
    await editor.shows(PAGE, "wrong-default")
    write(editor.root, {broken: "extends = "})
    await editor.shows(PAGE)
    assert broken in editor.client.messages[-1].message
    write(editor.root, {broken: files[broken]})
    await editor.shows(PAGE, "wrong-default")


async def test_diagnostics_return_with_a_folder_that_was_gone(editor):
    editor.type(PAGE, page("f", faulty=True))
    await editor.shows(PAGE, "wrong-default")
    (editor.root / "src").rename(editor.root / "away")
    await editor.shows(PAGE)
    (editor.root / "away").rename(editor.root / "src")
    await editor.shows(PAGE, "wrong-default")


TWINS = ENGLISH, CHINESE = "docs/en/loading.md", "docs/zh/loading.md"
IN_GUIDE = "guide-code-mismatch", "guide-missing-part"


@pytest.mark.parametrize(("here", "there"), [TWINS, TWINS[::-1]])
async def test_a_guide_marks_both_twins_and_takes_a_suppression(editor, here, there):
    make_guides(editor.root)
    editor.type(here)
    await editor.shows(there, *IN_GUIDE)
    found = next(it for it in await editor.shows(here, *IN_GUIDE) if it.code == IN_GUIDE[0])
    text = editor.edited(here, await editor.action(here, found, "Suppress"))
    assert "<!-- doclint: ignore[guide-code-mismatch] -->\n```shell" in text
    editor.type(here, text)
    await editor.shows(there, IN_GUIDE[1])


async def test_a_guide_has_fixes_hovers_and_jumps(editor):
    make_guides(editor.root)
    editor.type(ENGLISH)
    editor.type(CHINESE, GUIDE["zh"].replace("读取整个", "**读取（整个）**"))
    found = await editor.shows(CHINESE, "broken-markdown", *IN_GUIDE)
    bold = next(it for it in found if it.code == "broken-markdown")
    assert "**读取（整个）** 文件" in editor.edited(
        CHINESE, await editor.action(CHINESE, bold, "Fix")
    )
    place = editor.document(ENGLISH), editor.position(ENGLISH, "How long")
    hover = await editor.client.text_document_hover_async(types.HoverParams(*place))
    assert "等待的时长。" in hover.contents.value
    place = editor.document(ENGLISH), editor.position(ENGLISH, "---|")
    target = await editor.client.text_document_definition_async(types.DefinitionParams(*place))
    assert (target.uri, target.range.start.line) == (editor.uri(CHINESE), 10)


@pytest.mark.parametrize(("methods", "status"), [(["exit"], 1), (["shutdown", "exit"], 0)])
async def test_the_exit_status_says_whether_it_was_shut_down(tmp_path, methods, status):
    start = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}
    rest = [{"method": it} | ({"id": 2} if it == "shutdown" else {}) for it in methods]
    bodies = [json.dumps({"jsonrpc": "2.0", **it}) for it in (start, *rest)]
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    assert doclint(tmp_path, "lsp", input=sent).returncode == status


async def test_no_draft_puts_restructured_text_into_a_guide(editor):
    make_guides(editor.root)
    editor.type(ENGLISH, GUIDE["en"].partition("## Removal")[0] + "```python\nlib.load(5)\n```\n")
    found = next(it for it in await editor.shows(ENGLISH, *IN_GUIDE) if it.code == IN_GUIDE[1])
    assert (await editor.action(ENGLISH, found, "")).title.startswith("Suppress")
