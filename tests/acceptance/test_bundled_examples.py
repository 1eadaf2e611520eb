"""The bundled libraries report every fault that was planted in them, and nothing else."""

import pytest

from projects import EXAMPLES, copy_example

SAFELY_FIXED = {
    "paddle-style": [
        ("misnamed-parameter", "tinytensor.nn.AbsLoss.forward", "label", "zh"),
        ("missing-optional", "tinytensor.clip", "high", "en"),
        ("wrong-default", "tinytensor.clip", "low", "zh"),
        ("wrong-signature", "tinytensor.topk", "signature", "zh"),
    ],
    "mindspore-style": [("wrong-default", "tinyqubit.Circuit", "qubits", "zh")],
    "module-pages": [("wrong-default", "tinywave.io.load", "rate", "zh")],
    "bilingual-docstrings": [("wrong-default", "tinyspike.neuron.Neuron", "threshold", "zh")],
    "gettext-catalogues": [("wrong-default", "tinygrid.pad", "width", "zh")],
    "twin-guides": [("broken-markdown", "zh/start.md", "Run a worker", "zh")],
}
OTHERS = {
    "paddle-style": [
        ("dtype-mismatch", "tinytensor.clip", "x", "zh"),
        ("int-mapping-mismatch", "tinytensor.nn.AbsLoss", "reduction", "zh"),
        ("missing-page", "tinytensor.mean", "page", "zh"),
        ("one-sided-sentence", "tinytensor.topk", "description", "zh"),
    ],
    "mindspore-style": [
        ("one-sided-note", "tinyqubit.Circuit.append", "description", "zh"),
        ("range-mismatch", "tinyqubit.flip_probability", "raises", "both"),
        ("range-mismatch", "tinyqubit.flip_probability", "rate", "both"),
        ("type-mismatch", "tinyqubit.Circuit.append", "targets", "zh"),
    ],
    "module-pages": [("range-mismatch", "tinywave.io.Reader.read", "frames", "both")],
    "bilingual-docstrings": [
        ("one-language-docstring", "tinyspike.neuron.Neuron.reset", "page", "zh"),
        ("range-mismatch", "tinyspike.neuron.Neuron.charge", "current", "both"),
    ],
    "gettext-catalogues": [
        ("empty-entry", "tinygrid.flip", "page", "zh"),
        ("entry-markup", "tinygrid.pad", "page", "zh"),
        ("fuzzy-entry", "tinygrid.flip", "page", "zh"),
        ("outdated-entry", "tinygrid.crop", "description", "zh"),
    ],
    "twin-guides": [
        ("dead-link", "zh/start.md", "Add a job", "zh"),
        ("guide-code-mismatch", "zh/start.md", "Run a worker", "both"),
        ("guide-missing-part", "zh/start.md", "Back up", "zh"),
        ("guide-name-mismatch", "zh/start.md", "Add a job", "zh"),
        ("guide-number-mismatch", "zh/start.md", "Getting started", "both"),
    ],
}

pytestmark = pytest.mark.parametrize("example", OTHERS)


def test_check_reports_the_planted_faults(example, faults):
    assert faults(EXAMPLES / example) == sorted(SAFELY_FIXED[example] + OTHERS[example])


def test_fix_leaves_only_what_the_code_does_not_settle(example, tmp_path, cli, faults):
    project = copy_example(example, tmp_path)
    assert cli(project, "fix").code == 1
    assert faults(project) == OTHERS[example]


def test_init_writes_a_configuration_that_finds_the_same(example, tmp_path, cli, faults):
    project = copy_example(example, tmp_path)
    (project / "doclint.toml").unlink()
    assert cli(project, "init").code == 0
    assert faults(project / "src") == faults(EXAMPLES / example)
