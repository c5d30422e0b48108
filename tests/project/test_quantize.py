"""Models in 8 bits answer as the float ones do, and either kind can be trained further."""

import numpy as np
import pytest

from sudokulens.vision.network import BUNDLED_MODELS, OnnxNetwork

torch = pytest.importorskip("torch", reason="needs the extra train")

from training import export, networks, quantize, warm_start  # noqa: E402


def started_from(model, kind, inputs):
    network = kind()
    warm_start.start_from(model, network, lambda: network(torch.from_numpy(inputs)))
    return network


def is_near(given, expected, tolerance):
    return np.linalg.norm(given - expected) < tolerance * np.linalg.norm(expected)


@pytest.mark.filterwarnings("ignore::FutureWarning")  # PyTorch's exporter warns of its own code.
@pytest.mark.parametrize(
    ("model", "kind", "output", "shape"),
    [
        ("hands", networks.HandNetwork, "classes", (64, 1, 32, 32)),
        ("locator", networks.LocatorNetwork, "maps", (1, 1, 96, 96)),
    ],
)
def test_a_quantized_model_keeps_its_answers_and_its_weights(model, kind, output, shape, tmp_path):
    inputs = np.random.default_rng(1).standard_normal(shape, np.float32)
    exact, rounded = tmp_path / "float.onnx", tmp_path / "int8.onnx"
    write = export.export_locator if model == "locator" else export.export_cells
    write(started_from(BUNDLED_MODELS / f"{model}.onnx", kind, inputs), exact)
    quantize.quantize(exact, rounded, [inputs])
    assert rounded.stat().st_size < exact.stat().st_size / 2

    [expected], [given] = (OnnxNetwork(path, 1).run(inputs, [output]) for path in (exact, rounded))
    assert is_near(given, expected, 0.1)
    for path, tolerance in ((exact, 1e-4), (rounded, 0.1)):
        restored = started_from(path, kind, inputs)(torch.from_numpy(inputs))
        restored = restored.sigmoid() if model == "locator" else restored[0]
        assert is_near(restored.detach().numpy(), expected, tolerance)
    with pytest.raises(ValueError, match="already quantized"):
        quantize.quantize(rounded, tmp_path / "twice.onnx", [inputs])
