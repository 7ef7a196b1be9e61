"""Validate a vLLM server before GRPO samples from it."""

import os
import re
from pathlib import Path
from typing import Any

from peft import PeftModel
from trl.generation import vllm_generation
from trl.generation.vllm_client import VLLMClient
from trl.generation.vllm_generation import select_adapter_sync
from trl.trainer.grpo_config import GRPOConfig

from jacrl.errors import JacrlError

_KEY_VARIABLE = "VLLM_API_KEY"  # which `vllm serve` reads too


class _AuthenticatedClient(VLLMClient):
    def check_server(self, *args: Any, **kwargs: Any) -> None:
        """Add the API key, which TRL's client lacks. TRL calls this after creating the session and before using it."""
        if key := os.environ.get(_KEY_VARIABLE, "").strip():
            self.session.headers["Authorization"] = f"Bearer {key}"
        super().check_server(*args, **kwargs)


def use_api_key() -> None:
    """Make the trainers that are built from now on send the key in ``VLLM_API_KEY``."""
    vars(vllm_generation)["VLLMClient"] = _AuthenticatedClient


def prepare_server(arguments: GRPOConfig, model: PeftModel) -> None:
    """Raise if the server would sample from weights other than ``model``'s; otherwise reset its prefix cache.

    Only the adapter is sent. Merged weights cannot be computed from NF4 experts, and would remain on the server for the
    next cell.
    """
    url, base = arguments.vllm_server_base_url, str(model.get_base_model().name_or_path)
    rank = model.peft_config["default"].to_dict()["r"]
    hint = (
        f"start it with VLLM_SERVER_DEV_MODE=1 VLLM_ALLOW_RUNTIME_LORA_UPDATING=1 vllm serve {base} "
        f"--enable-lora --max-lora-rank {rank} --max-loras 2 --logprobs-mode processed_logprobs"
    )
    try:
        client: Any = _AuthenticatedClient(base_url=url, connection_timeout=arguments.vllm_server_timeout)
        server = client.get_server_info()
        accepts_adapter = select_adapter_sync(server, model, max_staleness=0)
    except ImportError as error:
        raise JacrlError("grpo.vllm_server needs vLLM, which is not installed; install jacrl[vllm]") from error
    except Exception as error:  # TRL raises a plain Exception for an HTTP error
        if re.search(r"\b40[13]\b", str(error)[:30]):
            raise JacrlError(f"{url} refuses the request; put the server's --api-key in {_KEY_VARIABLE}") from error
        raise JacrlError(f"{url}: {error}; {hint}") from error
    served_model = server["model_config"]["model"]
    # Under HF_HUB_OFFLINE, vLLM replaces a hub id with its snapshot's path in the cache.
    is_snapshot = f"models--{base.replace('/', '--')}" in Path(served_model).parts
    if not is_snapshot and Path(served_model).resolve() != Path(base).resolve():
        raise JacrlError(f"{url} serves {served_model}, but the model in training is {base}; {hint}")
    if not accepts_adapter:
        raise JacrlError(f"{url} cannot take this adapter (LoRA on experts is never served); {hint}")
    client.reset_prefix_cache()  # each cell reuses the same adapter names
