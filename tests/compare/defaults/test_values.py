import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doclint.compare.defaults.values import same_value


@pytest.mark.parametrize(
    ("actual", "written"),
    [
        ("3.0 / 4", "0.75"),
        ("1e-5", "1e-05"),
        ("2**23", "8388608"),
        ("1 << 4", "2^4"),
        ("0", "0."),
        ("'a'", "“a”"),
        ("'NCHW'", "NCHW"),
        ("'cpu-fast'", "cpu-fast"),
        ("(3.0 / 4, 4.0 / 3)", "[0.75, 1.33]"),
        ("np.pi / 2", "π / 2"),
        ("float('inf')", "inf"),
        ("True", "true"),
        ("True", "1"),
        ("lib.Mode.FAST", "Mode.FAST"),
        ("np.float32", "'float32'"),
        ("lib.Noise(0.1)", "Noise( 0.1 )"),
        ("list()", "[]"),
    ],
)
def test_equal_values(actual, written):
    assert same_value(actual, written) is True


@pytest.mark.parametrize(
    ("actual", "written"),
    [
        ("0.999", "0.99"),
        ("1e-8", "1e-6"),
        ("1 / 3", "0.3"),
        ("0", "True"),
        ("None", "False"),
        ("' '", "''"),
        ("'NCDHW'", "NCHW"),
        ("(1, 2)", "(1, 2, 3)"),
        ("Mode.FAST", "Mode.SLOW"),
        ("1.0", "True"),
        ("False", "Flase"),
        ("nn.Relu()", "nn.Tanh()"),
        ("nn.ReLU()", "ReLu()"),
    ],
)
def test_different_values(actual, written):
    assert same_value(actual, written) is False


@pytest.mark.parametrize(
    ("actual", "written"),
    [
        ("LIMIT", "3"),
        ("make()", "None"),
        ("None", "size"),
        ("1", "9**9**9**9"),
        ("1", "1/0"),
        ("Noise(0.1)", "Noise(sigma=0.1)"),
        ("make()", "build()"),
    ],
)
def test_values_that_cannot_be_compared(actual, written):
    assert same_value(actual, written) is None


@settings(derandomize=True, max_examples=300)
@given(*[st.text("0123456789.e-*/<()[]{},:' aπ\\\0", max_size=12)] * 2)
def test_any_text_gets_a_verdict(actual, written):
    assert same_value(actual, written) in (True, False, None)
    assert same_value(actual, actual)
