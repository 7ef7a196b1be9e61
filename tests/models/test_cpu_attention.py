import pytest
import torch
from torch.nn.functional import cross_entropy

from jacrl.models.cpu import attention
from tests.training.tiny_training import open_adapted_model

LENGTHS = (300, 131)


def compute_gradients(model):
    """Return the gradients of the loss on two right-padded rows; the longer row spans three blocks."""
    ids = torch.randint(3, 259, (2, max(LENGTHS)), generator=torch.Generator().manual_seed(0))
    is_token = torch.arange(max(LENGTHS)) < torch.tensor(LENGTHS)[:, None]
    loss = cross_entropy(model(ids, attention_mask=is_token.long()).logits[is_token].float(), ids.roll(-1, 1)[is_token])
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    return torch.cat([gradient.flatten() for gradient in torch.autograd.grad(loss, weights)])


def test_gradient_error_against_fp32_is_comparable_to_the_stock_kernels():
    with open_adapted_model() as model:
        fp32_gradients = compute_gradients(model)
    with open_adapted_model(dtype="bfloat16") as model:
        stock_gradients = compute_gradients(model)
        with attention.use_cpu_attention(model, max(LENGTHS)):
            actual = compute_gradients(model)
        assert torch.equal(compute_gradients(model), stock_gradients) and not torch.equal(actual, stock_gradients)
    assert (
        (actual - fp32_gradients).norm() < 1.5 * (stock_gradients - fp32_gradients).norm() < 0.1 * fp32_gradients.norm()
    )


@pytest.mark.parametrize(("dtype", "max_length"), [("float32", 300), ("bfloat16", 5000)])
def test_fp32_and_long_rows_keep_the_stock_kernel(dtype, max_length):
    with open_adapted_model(dtype=dtype) as model:
        stock_gradients = compute_gradients(model)
        with attention.use_cpu_attention(model, max_length):
            assert torch.equal(compute_gradients(model), stock_gradients)
