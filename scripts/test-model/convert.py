"""Writes a SmolLM2 model from Hugging Face as an 8-bit GGUF file: convert.py REPOSITORY FILE"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 - it teaches numpy the bfloat16 that the weights are in
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

Q8 = gguf.GGMLQuantizationType.Q8_0


def describe(writer, config):
    heads = config["num_attention_heads"]
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // heads)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def add_tokenizer(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    ids = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def paired(rows, heads):
    """Transformers rotates each row of a head with the one half a head on; llama.cpp, with its neighbour."""
    return rows.reshape(heads, 2, -1, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)


def add_weights(writer, config, path):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with safe_open(path, "numpy") as weights:
        for key in weights.keys():
            name = names.get_name(key, try_suffixes=[".weight"])
            values = weights.get_tensor(key).astype(np.float32)
            if heads := rotated.get(key.split(".")[-2]):
                values = paired(values, heads)
            if values.ndim == 1:
                writer.add_tensor(name, values)
            else:
                writer.add_tensor(name, gguf.quantize(values, Q8), raw_dtype=Q8)


def main(repository, file):
    needed = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
    *_, weights = [Path(hf_hub_download(repository, name)) for name in needed]
    config = json.loads((weights.parent / "config.json").read_text(encoding="utf-8"))
    if "smollm2" not in repository.lower() or config["model_type"] != "llama":
        sys.exit(f"{repository} is no SmolLM2 model. Convert it with llama.cpp's own script.")

    writer = gguf.GGUFWriter(file, "llama")
    writer.add_name(repository.split("/")[-1])
    describe(writer, config)
    add_tokenizer(writer, weights.parent)
    add_weights(writer, config, weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
