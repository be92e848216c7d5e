"""The local embedding model. Everything here blocks, so it belongs on a thread."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from minehive_brain.retrieval.lazy_numpy import np

if TYPE_CHECKING:
    from numpy.typing import NDArray


REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# At a fixed revision, stored vectors stay valid, and a downloaded copy is used without asking the hub.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FOLDER_SETTING = "MINEHIVE_EMBEDDING_FOLDER"
TOKENIZER = "tokenizer.json"
WEIGHTS = "onnx/model_quantized.onnx"
MAX_TOKENS = 256


def chosen_folder() -> str:
    return os.environ.get(FOLDER_SETTING, "").strip()


class MiniLM:
    def __init__(self) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(model_file(TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the bots need the other cores
        weights = model_file(WEIGHTS)
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One by one: in a batch, quantization would make each vector depend on its neighbours."""
        return np.array([self._embed(text) for text in texts])

    def _embed(self, text: str) -> NDArray[np.float32]:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: NDArray[np.float32] = self._session.run(None, inputs)[0][0].mean(axis=0)
        return vector


def model_file(name: str) -> str:
    if folder := chosen_folder():
        path = Path(folder).expanduser() / name
        if not path.is_file():
            raise FileNotFoundError(f"{path} is missing")
        return str(path)
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    return hf_hub_download(REPOSITORY, name, revision=REVISION)
