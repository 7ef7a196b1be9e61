import pytest

from jacrl import JacrlError
from jacrl.runs.checkpoints import CheckpointStore


def write_checkpoint(outputs, step):
    folder = outputs.checkpoints / f"checkpoint-{step}"
    folder.mkdir(parents=True)
    (folder / "optimizer.pt").write_text("moments")
    return folder


def test_checkpoint_stays_until_a_later_one_is_complete(tmp_path):
    outputs = CheckpointStore(tmp_path)
    write_checkpoint(outputs, 9)
    outputs.mark_complete(9, ranks=1)
    later = write_checkpoint(outputs, 10)
    assert outputs.find_latest().step == 9
    outputs.mark_complete(10, ranks=1)
    assert list(outputs.checkpoints.iterdir()) == [later] == [outputs.find_latest().path]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("optimizer.pt", None),
        ("optimizer.pt", "mom"),
        ("optimizer.pt", "MOMENTS"),
        ("complete.json", "{"),
        ("complete.json", "{}"),
    ],
)
def test_damaged_checkpoint_is_an_error_and_is_never_deleted(tmp_path, name, content):
    outputs = CheckpointStore(tmp_path)
    folder = write_checkpoint(outputs, 2)
    outputs.mark_complete(2, ranks=1)
    (folder / name).unlink() if content is None else (folder / name).write_text(content)
    outputs.prune()
    with pytest.raises(JacrlError, match=f"{folder / name}.*restore it from a backup, or delete"):
        outputs.find_latest().verify()
    assert folder.is_dir()


def test_damaged_log_line_is_named(tmp_path):
    (tmp_path / "log.jsonl").write_text('{"step": 1}\n[\n')
    with pytest.raises(JacrlError, match=r"log.jsonl:2: .*delete that line"):
        CheckpointStore(tmp_path).read_log()


def test_torn_last_line_of_the_log_is_left_out(tmp_path):
    (tmp_path / "log.jsonl").write_text('{"step": 1}\n{"step": 2, "lo')
    assert CheckpointStore(tmp_path).read_log() == [{"step": 1}]
