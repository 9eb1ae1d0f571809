"""Writes the two networks as ONNX, the encoder with 8-bit weights."""

import os
import tempfile

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from network import WIDTH


def write(network, inputs, outputs, path):
    """`inputs` maps each name to a sample and the axes that vary."""
    torch.onnx.export(
        network,
        tuple(sample for sample, _ in inputs.values()),
        path,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes={name: axes for name, (_, axes) in inputs.items()},
        opset_version=17,
        dynamo=False,
    )


def export(encoder, reader, features, folder):
    os.makedirs(folder, exist_ok=True)
    tokens = (torch.ones(1, 9, dtype=torch.int32), {1: "tokens"})
    pooling = (torch.ones(3, 9), {0: "sentences", 1: "tokens"})
    with tempfile.TemporaryDirectory() as scratch:
        exact = os.path.join(scratch, "encoder.onnx")
        write(encoder, {"ids": tokens, "sides": (tokens[0].clone(), tokens[1]), "pooling": pooling}, ["vectors", "salience"], exact)
        quantize_dynamic(
            exact,
            os.path.join(folder, "encoder.onnx"),
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            weight_type=QuantType.QInt8,
        )
    rows = {0: "sentences"}
    inputs = {"vectors": (torch.ones(3, WIDTH), rows), "features": (torch.ones(3, features), rows)}
    write(reader, inputs, ["moves", "links"], os.path.join(folder, "reader.onnx"))
