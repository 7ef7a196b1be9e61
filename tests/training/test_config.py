from types import SimpleNamespace

import pytest

from jacrl import JacrlError
from jacrl.config import loader
from jacrl.config.loader import iterate_setting_fields, read_config
from jacrl.io.files import get_package_path
from jacrl.models import hardware
from jacrl.models.memory_estimate import TARGET_MODEL
from jacrl.runs.inputs import parse_config


@pytest.fixture(autouse=True)
def use_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("gib", "name", "model"),
    [
        (None, "cpu", "HuggingFaceTB/SmolLM2-135M-Instruct"),
        (22.0, "qwen3-30b-24gb", TARGET_MODEL),
        (39.4, "qwen3-30b-24gb", TARGET_MODEL),
        (44.4, "qwen3-30b-48gb", TARGET_MODEL),
        (79.1, "qwen3-30b-80gb", TARGET_MODEL),
    ],
)
def test_first_line_names_the_config_that_suits_the_machine(monkeypatch, capsys, gib, name, model):
    monkeypatch.setattr(loader, "get_gpu_memory_gib", lambda: gib)
    assert parse_config([], "sft").model == model
    [line] = capsys.readouterr().out.splitlines()
    assert line.startswith(f"config {name} (") and model in line


@pytest.mark.parametrize(("init_status", "expected"), [(0, 24.0), (100, None)])
def test_gpu_memory_is_read_from_the_driver(monkeypatch, init_status, expected):
    def write_size(pointer, device):
        pointer._obj.value = 24 << 30
        return 0

    driver = SimpleNamespace(cuInit=lambda _: init_status, cuDeviceGet=lambda *_: 0, cuDeviceTotalMem_v2=write_size)
    monkeypatch.setattr(hardware.ctypes, "CDLL", lambda _: driver)
    assert hardware.get_gpu_memory_gib() == expected


@pytest.mark.skipif(hardware.get_gpu_memory_gib() is None, reason="needs a GPU")
def test_driver_and_torch_agree_on_the_gpu():
    import torch

    assert hardware.get_gpu_memory_gib() == torch.cuda.get_device_properties(0).total_memory / 2**30


def test_the_gpu_configs_differ_only_in_memory_settings():
    memory_settings = {"quantization": True, "sft": {"micro_batch_size", "max_length"}, "grpo": {"max_prompt_length"}}
    first, *others = (read_config(f"qwen3-30b-{size}gb").model_dump(exclude=memory_settings) for size in (24, 48, 80))
    assert others == [first, first]


def test_flags_override_the_file_which_overrides_what_it_extends(tmp_path):
    text = "extends: cpu\r\n\r\nrung: 5\r\ngrpo:\r\n  beta: 0.1\r\n  trl: {adam_epsilon: 1e-6, top_k: 5}\r\n"
    (tmp_path / "my.yaml").write_bytes(text.encode("utf-8-sig"))
    flags = ["--max_steps=4", "--trl.top_k", "9", "--grpo.temperature", "0.5", "--seed", "3", "--output-dir", "1e3"]
    config = parse_config(["--config", str(tmp_path / "my.yaml"), *flags, "--library"], "grpo")
    assert (config.rung, config.seeds, config.output_dir, config.library) == ("5", (3,), "1e3", True)
    assert (config.grpo.max_steps, config.grpo.beta, config.grpo.temperature) == (4, 0.1, 0.5)
    assert config.grpo.trl == {"adam_epsilon": 1e-6, "top_k": 9}
    assert config.grpo.learning_rate == read_config("cpu").grpo.learning_rate


def test_lists_take_commas_or_spaces():
    config = parse_config(["--config", "cpu", "--rungs", "1,03", "all", "1", "--more_models.big", "org/big"])
    assert (config.rungs, config.more_models) == (("1", "3", "all"), {"big": "org/big"})


@pytest.mark.parametrize(
    ("stage", "flags", "expected_error"),
    [
        ("sft", "--max_steps 0", "sft.max_steps = '0': .*greater than or equal to 1"),
        ("grpo", "--max_steps -1", "grpo.max_steps = '-1'"),
        ("grpo", "--learning_rate nan", "finite"),
        ("sft", "--learning_rat 1", "did you mean sft.learning_rate"),
        ("sft", "--rung 0", "a number of training tasks"),
        ("sft", "--rung", "expected one argument"),
        ("sft", "stray", "unexpected argument 'stray'"),
        ("sft", "--gold false", "set harvest"),
        ("sft", "--rungs 1 3", "--rungs has no effect"),
        ("sft", "--trl.num_train_epochs 2", "use the setting epochs"),
        ("sft", "--trl.packing true", "cannot be changed"),
        ("grpo", "--trl.beta 1", "use the setting beta"),
        ("grpo", "--num_iterations 3 --max_steps 10", "multiple of num_iterations"),
        ("grpo", "--unseen --start base", "start cannot be base"),
        ("grpo", "--trl.multi_objective_aggregation normalize_then_sum", "set advantage to dense"),
        (None, "--max_steps 4", "did you mean sft.max_steps or grpo.max_steps"),
        (None, "--conditions sft,dpo", "conditions = 'dpo'"),
        (None, "--models other", "none is named other"),
        (None, "--more_models.a/b x", "more_models"),
        (None, "--eval.split train", "'holdout' or 'dev'"),
        (None, "--config absent", "no such config"),
    ],
)
def test_bad_flag_is_refused_in_one_line(stage, flags, expected_error):
    with pytest.raises(JacrlError, match=expected_error) as error:
        parse_config(["--config", "cpu", *flags.split()], stage)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("model: m\nsft: {learnig_rate: 1}", "sft.learnig_rate is not a setting; did you mean sft.learning_rate"),
        ("model: m\nrung: 1\nrung: 3", r"my\.yaml:3: .*rung is set twice"),
        ("model: [m", r"my\.yaml:1: not valid YAML"),
        ("model: m\0", "not valid YAML"),
        ("rung: 1", "model is not set"),
        ("", "a mapping of settings"),
        ("extends: my.yaml", "extends itself"),
        ("model: !!python/name:os.getcwd", "not valid YAML"),
    ],
)
def test_bad_file_is_refused(tmp_path, text, expected_error):
    (tmp_path / "my.yaml").write_text(text)
    with pytest.raises(JacrlError, match=expected_error):
        read_config(tmp_path / "my.yaml")


def test_help_and_manual_explain_every_setting(capsys):
    for stage in (None, "sft", "grpo"):
        with pytest.raises(SystemExit):
            parse_config(["--help"], stage)
    help_text, manual = capsys.readouterr().out, get_package_path("docs/training.md").read_text()
    for name, field in iterate_setting_fields():
        assert field.description and f"--{name}" in help_text and f"`{name}`" in manual, name


@pytest.mark.parametrize(("name", "machines"), [("multi_gpu", 1), ("multi_node", 2)])
def test_accelerate_reads_its_configs(name, machines):
    from accelerate.commands.config.config_args import load_config_from_file

    config = load_config_from_file(str(get_package_path(f"recipes/configs/accelerate/{name}.yaml")))
    assert (config.distributed_type, config.num_machines) == ("MULTI_GPU", machines)


@pytest.mark.parametrize(
    "field", ["eval_steps", "per_device_eval_batch_size", "push_to_hub", "vllm_gpu_memory_utilization"]
)
def test_a_trl_field_that_would_be_ignored_is_refused(field):
    with pytest.raises(JacrlError, match=f"trl.{field} would have no effect"):
        parse_config([f"--grpo.trl.{field}", "1"], "grpo")


@pytest.mark.parametrize(
    ("stage", "flag", "expected_hint"),
    [
        ("grpo", "model_name_or_path", "use --model$"),
        (None, "lora_r", "use --lora.rank$"),
        ("sft", "per_device_train_batch_size", "use --sft.batch_size or --sft.micro_batch_size"),
        ("grpo", "per-device-train-batch-size", "use --grpo.prompts_per_step or --grpo.micro_batch_size"),
        ("sft", "resume_from_checkpoint", "use --output_dir: the same command again resumes"),
        ("grpo", "gradient_checkpointing", "use --activation_checkpointing"),
        ("grpo", "loss_type", "use --grpo.trl.loss_type"),
    ],
)
def test_a_flag_of_trls_scripts_names_ours(stage, flag, expected_hint):
    with pytest.raises(JacrlError, match=expected_hint):
        parse_config(["--config", "cpu", f"--{flag}", "1"], stage)


@pytest.mark.parametrize(
    "flags",
    [["--reward.weights.output", "0.5"], ["--reward.weights", "output=0.5"], ["--reward.weights", '{"output": 0.5}']],
)
def test_a_mapping_has_three_spellings(flags):
    assert parse_config(["--config", "cpu", *flags]).reward.weights == {"output": 0.5}
