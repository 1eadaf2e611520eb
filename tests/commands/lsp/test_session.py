import gc

from doclint.commands.lsp.session import EditorSession
from doclint.config.overrides import settings_with
from doclint.files.workspace import Workspace
from projects import function, make_project, page


def test_earlier_states_of_the_files_are_let_go(tmp_path):
    root = make_project(tmp_path)
    session = EditorSession(root, lambda start: settings_with(None, start, {}, cache=False), None)

    def workspaces_after(edits):
        for number in edits:
            source, written = function("f").replace("0", str(number)), page("f") + "字" * number
            session.check({root / "src/lib/_f.py": source, root / "docs/lib/f_cn.rst": written})
            assert session.report.findings
        gc.collect()
        return sum(type(it) is Workspace for it in gc.get_objects())

    few = workspaces_after(range(1, 3))
    assert workspaces_after(range(3, 12)) <= few
