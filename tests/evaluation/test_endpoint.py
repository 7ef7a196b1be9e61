import json
import threading
import time

import httpx
import pytest

from jacrl import JacrlError
from jacrl.evaluation import EvalOptions, evaluate, load_evaluation
from jacrl.evaluation.endpoint import EndpointSource
from jacrl.evaluation.source import Completion, GroupSampling
from tests.evaluation.fakes import TASKS, answer_even_factors, parse_factor, reply, serve_chat

CHATS = [[{"role": "user", "content": text}] for text in "abc"]


def request_completions(url, chats=CHATS[:1], sampling=None, skip=(), **options):
    source = EndpointSource(url, "served", **{"backoff": 0.001, **options})
    return dict(source.complete(chats, sampling or GroupSampling(), skip))


def test_request_contains_the_chat_the_settings_and_the_api_key():
    with serve_chat(lambda _: reply("cut", "length")) as (url, requests):
        assert request_completions(f"{url}/", sampling=GroupSampling(max_new_tokens=9), api_key="k") == {
            0: [Completion("cut", True)]
        }
    expected = {"model": "served", "messages": CHATS[0], "temperature": 0, "max_tokens": 9}
    expected |= {"top_k": -1, "repetition_penalty": 1.0, "chat_template_kwargs": {"enable_thinking": False}}
    assert (expected | {"path": "/v1/chat/completions", "key": "Bearer k"}).items() <= requests[0].items()


def test_sample_seeds_are_distinct_and_independent_of_skip():
    sampling = GroupSampling(temperature=1, n=3)
    with serve_chat(lambda request: reply(str(request["seed"]))) as (url, _):
        all_groups, remaining_groups = (
            request_completions(url, CHATS, sampling),
            request_completions(url, CHATS, sampling, skip={0}),
        )
    assert len({completion.text for group in all_groups.values() for completion in group}) == 9
    assert remaining_groups == {1: all_groups[1], 2: all_groups[2]}


def test_requests_are_sent_concurrently():
    barrier = threading.Barrier(3, timeout=30)
    with serve_chat(lambda _: reply(str(barrier.wait()))) as (url, _):
        assert {group[0].text for group in request_completions(url, CHATS, attempts=1).values()} == {"0", "1", "2"}


def test_transient_errors_are_retried():
    transient_errors = [
        (429, {"Retry-After": "0"}, ""),
        (503, {}, "busy"),
        None,
        (200, {}, "<html>"),
        reply("hal", "abort"),
    ]
    responses = iter([*transient_errors, reply("whole")])
    with serve_chat(lambda _: next(responses)) as (url, requests):
        assert request_completions(url) == {0: [Completion("whole")]}
    assert len(requests) == 6


def test_waits_are_jittered_exponential_or_retry_after_and_at_most_60_seconds(monkeypatch):
    waits, retry_after_values = [], iter(["", "", "7", "0", "3600", "soon", ""])
    monkeypatch.setattr("tenacity.sleep_using_event", lambda _: waits.append)
    with (
        serve_chat(lambda _: (429, {"Retry-After": next(retry_after_values)}, "")) as (url, _),
        pytest.raises(JacrlError, match=r"no answer in 7 attempts \(HTTP 429\)"),
    ):
        request_completions(url, backoff=1)
    expected_ranges = [(0.5, 1), (1, 2), (7, 7), (4, 8), (60, 60), (16, 32)]
    assert all(low <= wait <= high for wait, (low, high) in zip(waits, expected_ranges, strict=True))


def test_stop_event_interrupts_the_wait_and_prevents_another_attempt():
    source, stop, timers = EndpointSource("http://127.0.0.1/v1", "served"), threading.Event(), []

    def post():
        timers.append(threading.Timer(0.05, stop.set))
        timers[-1].start()
        return httpx.Response(503, headers={"Retry-After": "60"})

    start = time.monotonic()
    with pytest.raises(JacrlError, match=r"no answer in 7 attempts \(HTTP 503\)"):
        source._request_with_retries(post, stop)
    assert len(timers) == 1
    assert time.monotonic() - start < 30


def test_timeouts_raise_after_the_last_attempt():
    release = threading.Event()
    with serve_chat(lambda _: release.wait(30) and None) as (url, _):
        with pytest.raises(JacrlError, match=r"no answer in 2 attempts \(\w+Timeout"):
            request_completions(url, attempts=2, timeout=0.05)
        release.set()


def test_persistent_server_error_raises_after_the_last_attempt():
    with serve_chat(lambda _: (500, {}, "out of memory")) as (url, requests), pytest.raises(JacrlError) as error:
        request_completions(url, attempts=3)
    assert len(requests) == 3
    assert "HTTP 500 out of memory" in str(error.value)


@pytest.mark.parametrize(
    ("status", "expected_hint"), [(401, "JACRL_API_KEY"), (404, "/v1"), (400, "token"), (307, "URL")]
)
def test_non_retryable_status_raises_immediately_with_the_api_key_redacted(status, expected_hint):
    response = status, {"Location": "/elsewhere"}, "no to s3cret"
    with serve_chat(lambda _: response) as (url, requests), pytest.raises(JacrlError, match=expected_hint) as error:
        request_completions(url, api_key="s3cret")
    assert len(requests) == (2 if status == 400 else 1), "a 400 is retried without the optional parameters"
    assert "s3cret" not in str(error.value)


def test_null_or_malformed_unicode_content_becomes_text():
    responses = iter([reply(None, "length"), reply("a\ud800")])
    with serve_chat(lambda _: next(responses)) as (url, _):
        assert request_completions(url, CHATS[:2], concurrency=1) == {0: [Completion("", True)], 1: [Completion("a?")]}


@pytest.mark.parametrize(
    "url", ["", "127.0.0.1:1/v1", "file:///v1", "http://me:s3cret@127.0.0.1/v1", "http://127.0.0.1:x"]
)
def test_invalid_url_is_rejected_before_any_request(url):
    with pytest.raises(JacrlError, match="URL") as error:
        EndpointSource(url, "served")
    assert "s3cret" not in str(error.value)


@pytest.mark.parametrize(
    ("rejected", "error_text"),
    [
        ("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        ("top_k", "Unrecognized request argument supplied: top_k"),
        ("min_p", "extra inputs are not permitted"),
        ("'system'", "System role not supported"),
    ],
)
def test_the_request_adapts_to_the_server_and_is_recorded(tmp_path, grader, rejected, error_text):
    def respond(request):
        return (400, {}, error_text) if rejected in repr(request) else reply(TASKS[0].answer)

    with serve_chat(respond) as (url, requests):
        assert (
            evaluate(EndpointSource(url, "served", concurrency=1), TASKS[:2], tmp_path, grader).answers[0].grade.passed
        )
    assert len(requests) == 3, "only the first request is rejected"
    assert TASKS[1].messages[0]["content"] in requests[-1]["messages"][0]["content"]
    recorded = load_evaluation(tmp_path).environment["request"]
    assert recorded["extra_parameters"].items() <= requests[-1].items()
    assert requests[-1][recorded["token_limit_parameter"]] == 512
    assert ("repetition_penalty" in requests[-1]) == (rejected != "min_p")


@pytest.mark.parametrize(
    ("message", "finish_reason", "outcome"),
    [
        (
            {"content": [{"type": "thinking", "thinking": "x"}, {"type": "text", "text": "return n * 2;"}]},
            "stop",
            "passed",
        ),
        ({"content": None}, "content_filter", "withheld"),
        ({"content": "return n *"}, "content_filter", "withheld"),
        ({"content": None, "reasoning": "return n * 2;"}, "stop", "withheld"),
        ({"content": "", "reasoning_content": "Let me"}, "length", "truncated"),
        ({"content": ""}, "stop", "no_code"),
    ],
)
def test_missing_answers_have_distinct_outcomes(tmp_path, grader, message, finish_reason, outcome):
    body = json.dumps({"choices": [{"message": message, "finish_reason": finish_reason}]})
    with serve_chat(lambda _: (200, {}, body)) as (url, _):
        evaluate(EndpointSource(url, "served"), TASKS[:1], tmp_path, grader)
    assert load_evaluation(tmp_path).summary()["memorize"].statuses == {outcome: 1}


@pytest.mark.parametrize("saved_count", [3, 6])
def test_answers_of_earlier_weights_are_archived_and_never_reused(tmp_path, grader, saved_count):
    template = ["return 0;"]
    with serve_chat(lambda request: reply(template[0].format(parse_factor(request["messages"])))) as (url, _):
        evaluate(EndpointSource(url, "served"), TASKS, tmp_path, grader)
        lines = (tmp_path / "answers.jsonl").read_text().splitlines(keepends=True)
        (tmp_path / "answers.jsonl").write_text("".join(lines[:saved_count]))
        template[0] = "return n * {};"
        answers = evaluate(EndpointSource(url, "served"), TASKS, tmp_path, grader).answers
    assert [answer.grade.passed for answer in answers] == [True] * 6
    assert [answer.completion for answer in load_evaluation(tmp_path / "earlier/1").answers] == [
        "return 0;"
    ] * saved_count


def test_server_that_ignores_temperature_is_rejected_and_a_memorizing_model_is_accepted(tmp_path, grader):
    def respond_from_memory(request):
        return reply(str(request["seed"]) if request["temperature"] > 1 else answer_even_factors(request["messages"]))

    with serve_chat(lambda request: reply(answer_even_factors(request["messages"]))) as (url, _):
        with pytest.raises(JacrlError, match="ignores temperature"):
            evaluate(EndpointSource(url, "served"), TASKS, tmp_path / "greedy", grader, EvalOptions(samples=3))
        assert load_evaluation(tmp_path / "greedy").get_sampled_answers() == []
    with serve_chat(respond_from_memory) as (url, _):
        assert evaluate(
            EndpointSource(url, "served"), TASKS, tmp_path / "memorized", grader, EvalOptions(samples=3)
        ).finished
