"""Tiny real models, which learn a small task in seconds."""

import json

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

SPECIAL = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
_ENCODER = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
_BART = {
    f"{side}_{size}": value
    for side in ("encoder", "decoder")
    for size, value in (("layers", 1), ("attention_heads", 2), ("ffn_dim", 64))
}
CONFIGS = {
    "bert": lambda **ids: transformers.BertConfig(**_ENCODER, **ids),
    "roberta": lambda **ids: transformers.RobertaConfig(**_ENCODER, type_vocab_size=1, **ids),
    "bart": lambda **ids: transformers.BartConfig(d_model=48, init_std=0.1, **_BART, **ids),
    "gpt2": lambda **ids: transformers.GPT2Config(n_embd=16, n_layer=1, n_head=2, **ids),
}
_KINDS = {"bart": transformers.AutoModelForSeq2SeqLM, "gpt2": transformers.AutoModelForCausalLM}


def tiny_model(folder, architecture, texts):
    """An untrained model that knows the words of these texts."""
    splitter = pre_tokenizers.Sequence([pre_tokenizers.Metaspace(), pre_tokenizers.Punctuation()])
    words = sorted({word for text in texts for word, _ in splitter.pre_tokenize_str(text)})
    vocabulary = {word: number for number, word in enumerate([*SPECIAL.values(), *words])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokenizer.pre_tokenizer, tokenizer.decoder = splitter, decoders.Metaspace()
    second = int(architecture == "bert")
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", f"<s> $A </s> $B:{second} </s>:{second}", [("<s>", 0), ("</s>", 2)]
    )
    inputs = ["input_ids", "attention_mask", *["token_type_ids"] * second]
    fast = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, model_input_names=inputs, **SPECIAL)
    fast.save_pretrained(folder)
    torch.manual_seed(0)
    config = CONFIGS[architecture](vocab_size=len(vocabulary), bos_token_id=0, pad_token_id=1, eos_token_id=2)
    _KINDS.get(architecture, transformers.AutoModel).from_config(config).save_pretrained(folder)
    return folder


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def read_rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def validation_of(folder):
    return json.loads((folder / "training.json").read_text())["validation"]
