"""Compare generation with the model's own forward pass on one prompt at a time."""

import gc
import random
import weakref

import pytest
import torch
from peft import LoraConfig, PromptTuningConfig, get_peft_model
from transformers import AutoModelForCausalLM, BitsAndBytesConfig

from jacrl.errors import JacrlError
from jacrl.io.log import configure_logging
from jacrl.models import LoraSettings, fresh_adapter, load_base
from jacrl.models.attention import ARCHITECTURES, get_unsupported_reason
from jacrl.models.generate import Sampling, generate
from jacrl.models.inference import batch_size as batch_size_module
from jacrl.models.inference.model_runner import ModelRunner, get_idle_runner
from jacrl.models.inference.sampler import draw_uniforms, sample_tokens
from tests.models.decoding import add_lora, assert_logits_match, compute_last_logits, draw_prompts
from tests.models.random_model import build_random_model
from tests.tiny_models import get_tiny_checkpoint, tiny_tokenizer

TOKENIZER = tiny_tokenizer()
STOP_IDS = range(0, 259, 6)  # so that samples end at many different lengths
SAMPLING = Sampling(max_new_tokens=12, temperature=1.0, seed=3)


def generate_reference(model, prompt, index, sampling):
    """Return the sample from one full forward pass per token, without a cache or batching."""
    tokens = []
    for uniform in torch.from_numpy(draw_uniforms(sampling, prompt, index)):
        tokens += sample_tokens(sampling, compute_last_logits(model, prompt + tokens)[None], uniform[None])[0].tolist()
        if tokens[-1] in STOP_IDS:
            break
    return tokens


def generate_tokens(model, prompts, sampling=SAMPLING, **options):
    samples = generate(model, TOKENIZER, prompts, sampling, stop_ids=STOP_IDS, **options)
    return {(sample.prompt, sample.index): sample.token_ids for sample in samples}


@pytest.mark.parametrize("packed", [True, False], ids=["packed", "as-on-a-gpu"])
@pytest.mark.parametrize(("seed", "architecture"), list(enumerate(ARCHITECTURES)))
def test_logits_match_a_plain_forward_pass_while_rows_finish(monkeypatch, seed, architecture, packed):
    if not packed:
        monkeypatch.setattr("jacrl.models.inference.torch_model._MAX_PACKED_BYTES", 0)
    model = add_lora(build_random_model(architecture))
    assert get_unsupported_reason(model) is None
    assert_logits_match(model, seed)


@pytest.mark.parametrize(
    "settings", [{"use_dora": True}, {"lora_bias": True}, {"use_rslora": True}, {"lora_dropout": 0.5}], ids=str
)
def test_logits_match_for_lora_variants(settings):
    assert_logits_match(add_lora(build_random_model(attention_bias=True, mlp_bias=True), **settings))


def test_logits_match_with_a_disabled_merged_or_second_adapter():
    model = add_lora(build_random_model())
    with model.disable_adapter():
        assert_logits_match(model)
    model.add_adapter("second", LoraConfig(target_modules=["k_proj"], init_lora_weights=False))
    model.set_adapter("second")
    assert_logits_match(model)
    model.merge_adapter()
    assert_logits_match(model)


@pytest.mark.parametrize("kind", ["dense", "moe"])
def test_logits_match_for_nf4_weights_with_an_adapter(kind):
    base = load_base(get_tiny_checkpoint(kind), quantization="nf4", dtype="float32")
    with fresh_adapter(base, LoraSettings(targets="attention+mlp")) as model:
        for parameter in filter(lambda parameter: parameter.requires_grad, model.parameters()):
            parameter.data.normal_(std=0.05, generator=torch.Generator(base.device).manual_seed(0))
        assert_logits_match(model.eval())


def test_logits_match_with_a_hook_on_a_projection():
    model = build_random_model()
    model.model.layers[0].self_attn.v_proj.register_forward_hook(lambda _, inputs, output: -output)
    assert_logits_match(model)


def test_stock_4_bit_weights_are_not_rewritten():
    quantization = BitsAndBytesConfig(load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype="bfloat16")
    model = AutoModelForCausalLM.from_pretrained(
        get_tiny_checkpoint(), quantization_config=quantization, device_map="cpu"
    )
    before = [parameter.data.clone() for parameter in model.parameters()]
    generate_tokens(model.train(), [[5, 6]])
    assert all(map(torch.equal, before, model.parameters()))


def test_prompts_that_are_prefilled_in_several_passes_match(monkeypatch):
    monkeypatch.setattr("jacrl.models.inference.torch_model.TorchModel.prefill_tokens", 1)
    assert_logits_match(build_random_model())


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-3), (torch.bfloat16, 0.08)])
def test_the_pytorch_path_matches_on_cuda(monkeypatch, dtype, tolerance):
    monkeypatch.setenv("JACRL_KERNELS", "torch")
    assert_logits_match(add_lora(build_random_model("qwen3").to("cuda", dtype)), tolerance=tolerance)


def test_logits_match_with_scaled_rotary_embeddings():
    yarn = {"rope_type": "yarn", "rope_theta": 100.0, "factor": 4.0, "original_max_position_embeddings": 32}
    assert_logits_match(build_random_model(rope_parameters=yarn))


def test_bf16_logits_match_within_rounding():
    assert_logits_match(add_lora(build_random_model().bfloat16()), tolerance=0.08)


@pytest.mark.parametrize("batch_size", [1, 5, 64])
def test_a_sample_does_not_depend_on_its_batch(batch_size):
    model, prompts, counts = add_lora(build_random_model()), draw_prompts(3), [2, 9, 1]
    expected = {
        (p, i): generate_reference(model, prompts[p], i, SAMPLING)
        for p, count in enumerate(counts)
        for i in range(count)
    }
    assert generate_tokens(model, prompts, n=counts, batch_size=batch_size) == expected
    assert len({tuple(tokens) for tokens in expected.values()}) == len(expected)


def test_greedy_chat_completions_match_transformers():
    model, chat = build_random_model("qwen3_moe"), [{"role": "user", "content": "héllo"}]
    (sample,) = generate(model, TOKENIZER, [chat], Sampling(max_new_tokens=8))
    inputs = TOKENIZER.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
    expected = model.generate(**inputs, max_new_tokens=8, do_sample=False)[0, -8:]
    assert (sample.token_ids, sample.truncated) == (expected.tolist(), True)
    assert sample.text == TOKENIZER.decode(expected, skip_special_tokens=True)


def test_samples_are_yielded_as_they_finish_and_flag_truncation():
    samples = list(generate(build_random_model(), TOKENIZER, draw_prompts(1), SAMPLING, n=32, stop_ids=STOP_IDS))
    lengths = [len(sample.token_ids) for sample in samples]
    assert lengths == sorted(lengths)
    assert {sample.truncated for sample in samples} == {True, False}
    assert all(sample.truncated == (sample.token_ids[-1] not in STOP_IDS) for sample in samples)


def test_the_prompt_is_computed_once_and_finished_rows_not_at_all():
    model, (prompt,), token_counts = build_random_model(), draw_prompts(1), []
    model.get_input_embeddings().register_forward_pre_hook(lambda _, inputs: token_counts.append(inputs[0].numel()))
    completions = generate_tokens(model, [prompt], n=12)
    assert sum(token_counts) == len(prompt) + sum(len(tokens) - 1 for tokens in completions.values())


def test_a_waiting_prompt_refills_a_finished_row_while_the_others_still_decode():
    model, prompts, token_counts = build_random_model(), draw_prompts(12), []
    model.get_input_embeddings().register_forward_pre_hook(lambda _, inputs: token_counts.append(inputs[0].numel()))
    completions = generate_tokens(model, prompts, batch_size=4)
    lengths = [len(completions[key]) for key in sorted(completions, key=lambda key: -len(prompts[key[0]]))]
    assert sum(token_counts) == sum(map(len, prompts)) + sum(lengths) - len(lengths)
    passes_without_refill = sum(max(lengths[start : start + 4]) for start in range(0, 12, 4))
    assert len(token_counts) - len(prompts) < passes_without_refill - 3  # each prompt adds at most one prefill


@pytest.mark.parametrize("seed", range(6))
def test_samples_match_the_reference_for_any_burst_length_and_batch_size(monkeypatch, seed):
    rng, model, prompts = random.Random(seed), build_random_model(), draw_prompts(5, seed)
    counts, burst_steps, initialize = [rng.randint(1, 6) for _ in prompts], rng.randint(2, 8), ModelRunner.__init__

    def initialize_with_bursts(runner, model):
        initialize(runner, model)
        runner.burst_steps = burst_steps

    monkeypatch.setattr(ModelRunner, "__init__", initialize_with_bursts)
    expected = {
        (p, i): generate_reference(model, prompts[p], i, SAMPLING)
        for p, count in enumerate(counts)
        for i in range(count)
    }
    assert generate_tokens(model, prompts, n=counts, batch_size=rng.randint(1, 17)) == expected


def test_log_probabilities_are_the_models_at_the_temperature_and_before_filtering():
    model, (prompt,) = build_random_model(), draw_prompts(1)
    for sample in generate(model, TOKENIZER, [prompt], Sampling(max_new_tokens=5, temperature=0.7, top_k=9), n=3):
        logits = model(torch.tensor([prompt + sample.token_ids])).logits[0, len(prompt) - 1 : -1]
        expected = (logits / 0.7).log_softmax(-1)[range(len(logits)), sample.token_ids]
        assert sample.log_probs == pytest.approx(expected.tolist(), abs=1e-4)


def test_the_default_batch_follows_free_memory_and_stores_a_prompt_once(monkeypatch):
    shapes = []
    for free_bytes in (2**40, int(2**30 / 0.9) + 400_000, 0):
        model = build_random_model()
        monkeypatch.setattr(batch_size_module, "get_free_bytes", lambda _, free_bytes=free_bytes: free_bytes)
        assert len(generate_tokens(model, draw_prompts(2), n=20, keep_cache=True)) == 40
        shapes.append(get_idle_runner(model).cache.shape)
    assert [(shape.rows, shape.prompt_slots) for shape in shapes] == [(40, 2), (16, 2), (1, 1)]


def test_the_cache_is_freed_by_default_and_reused_with_keep_cache():
    model, prompts = build_random_model(), draw_prompts(2)
    expected = generate_tokens(model, prompts)
    cache = get_idle_runner(model).cache
    assert cache.byte_count == 0
    generate_tokens(model, draw_prompts(3, seed=1), keep_cache=True)
    first_layer = cache.completions.layers[0]
    assert generate_tokens(model, prompts, keep_cache=True) == expected
    assert cache.completions.layers[0] is first_layer


def test_interleaved_generations_do_not_share_a_cache_and_do_not_keep_the_model_alive():
    model, prompt_sets = build_random_model(), [draw_prompts(3, seed) for seed in (0, 1)]
    expected = [generate_tokens(model, prompts) for prompts in prompt_sets]
    pairs = list(
        zip(*(generate(model, TOKENIZER, prompts, SAMPLING, stop_ids=STOP_IDS) for prompts in prompt_sets), strict=True)
    )
    assert [{(s.prompt, s.index): s.token_ids for s in column} for column in zip(*pairs, strict=True)] == expected
    weight = weakref.ref(model.lm_head.weight)
    del model
    gc.collect()
    assert weight() is None


def test_resuming_after_any_sample_yields_exactly_the_rest(monkeypatch):
    model, prompts = build_random_model().bfloat16(), draw_prompts(4)
    monkeypatch.setattr("jacrl.models.generate._BATCHES_PER_WINDOW", 2)
    all_samples = list(generate_tokens(model, prompts, n=2, batch_size=3).items())
    for saved_count in range(len(all_samples) + 1):
        assert (
            list(generate_tokens(model, prompts, n=2, batch_size=3, done=dict(all_samples[:saved_count])).items())
            == all_samples[saved_count:]
        )


def test_generation_does_not_modify_the_model_or_the_global_state():
    model, prompts = add_lora(build_random_model(), lora_dropout=0.5), draw_prompts(2)
    before, expected = compute_last_logits(model, prompts[0]), generate_tokens(model, prompts)
    model.train().gradient_checkpointing_enable()
    random_state = torch.get_rng_state()
    abandoned = generate(model, TOKENIZER, prompts, SAMPLING, stop_ids=STOP_IDS)
    next(abandoned)
    assert torch.is_grad_enabled() and all(module.training for module in model.modules())
    assert generate_tokens(model, prompts) == expected
    assert torch.equal(torch.get_rng_state(), random_state)
    assert torch.equal(compute_last_logits(model.eval(), prompts[0]), before)


@pytest.mark.parametrize(
    ("architecture", "overrides", "reason"),
    [("mistral", {"sliding_window": 4}, "sliding-window"), ("gpt2", {}, "architecture gpt2")],
)
def test_unsupported_models_fall_back_to_transformers_with_a_warning(capsys, architecture, overrides, reason):
    model, prompts = build_random_model(architecture, **overrides), draw_prompts(2)
    model.generation_config.repetition_penalty = 5.0
    configure_logging()
    assert generate_tokens(model, prompts, n=2) == {
        (p, i): generate_reference(model, prompts[p], i, SAMPLING) for p in (0, 1) for i in (0, 1)
    }
    assert reason in capsys.readouterr().err
    assert model.generation_config.repetition_penalty == 5.0


def test_dynamic_rotary_embeddings_and_prompt_tuning_are_unsupported():
    assert "rotary" in get_unsupported_reason(
        build_random_model(rope_parameters={"rope_type": "dynamic", "rope_theta": 1e4, "factor": 2.0})
    )
    tuned = get_peft_model(build_random_model(), PromptTuningConfig(task_type="CAUSAL_LM", num_virtual_tokens=2))
    assert "adapter" in get_unsupported_reason(tuned)


@pytest.mark.parametrize(
    ("prompts", "options", "expected_error"),
    [
        ([[1], [1] * 120], {}, "prompt 2 of 2 has 120 tokens.*context of 128"),
        ([[]], {}, "empty"),
        ([[1]], {"n": 0}, "1 or more"),
        ([[1]], {"batch_size": 0}, "1 or more"),
    ],
)
def test_invalid_requests_are_rejected(prompts, options, expected_error):
    with pytest.raises(JacrlError, match=expected_error):
        generate_tokens(build_random_model(), prompts, **options)


def test_non_finite_logits_raise_an_error():
    model = build_random_model()
    model.lm_head.weight.data[5, 0] = torch.nan
    with pytest.raises(JacrlError, match="not finite"):
        generate_tokens(model, [[1]], Sampling(max_new_tokens=2))
