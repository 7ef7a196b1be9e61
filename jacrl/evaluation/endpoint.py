"""Generate answers with any OpenAI-compatible server, such as vLLM or Ollama."""

import random
import threading
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from queue import Empty, SimpleQueue

import httpx
import tenacity

from jacrl.errors import JacrlError
from jacrl.evaluation.chat_protocol import RequestFormat, parse_completion
from jacrl.evaluation.source import Chat, Completion, GroupSampling

KEY_VARIABLE = "JACRL_API_KEY"
_RETRYABLE_STATUSES = {408, 409, 425, 429}
_INVALID_REQUEST_STATUSES = {400, 422}
_MAX_WAIT_SECONDS = 60.0
_HINT_BY_STATUS = {
    401: f"put a valid key in {KEY_VARIABLE}",
    403: f"put a valid key in {KEY_VARIABLE}",
    404: "check the model's name, and that the URL ends in /v1",
}


class _TransientError(Exception):
    """A retryable failure. ``retry_after_seconds`` is the server's ``Retry-After`` value, or 0 without one."""

    def __init__(self, cause: str, retry_after_seconds: float = 0.0) -> None:
        super().__init__(cause)
        self.retry_after_seconds = retry_after_seconds


class EndpointSource:
    """A model served at ``url``, the prefix of ``/chat/completions``. A failed request never becomes an answer."""

    def __init__(
        self,
        url: str,
        model: str,
        api_key: str | None = None,
        concurrency: int = 8,
        attempts: int = 7,
        backoff: float = 0.5,
        timeout: float = 600.0,
        thinking: bool = False,
    ) -> None:
        self._base_url = _parse_base_url(url)
        if api_key and not (api_key.isascii() and api_key.isprintable()):
            raise JacrlError(f"{KEY_VARIABLE} contains a line break or a non-ASCII character; copy the key again")
        if min(concurrency, attempts) < 1:
            raise JacrlError(f"concurrency is {concurrency} and attempts is {attempts}; both must be 1 or more")
        self._model, self._api_key = model, (api_key or "").strip()
        self._concurrency, self._attempts, self._backoff, self._timeout = concurrency, attempts, backoff, timeout
        self._thinking, self._format = thinking, RequestFormat.build_default(thinking)

    @property
    def identity(self) -> Mapping[str, object]:
        return {"model": self._model, "endpoint": self._base_url, "thinking": self._thinking}

    def describe_environment(self) -> Mapping[str, object]:
        return {"thinking": self._thinking, "request": asdict(self._format)}

    def complete(
        self, chats: Sequence[Chat], sampling: GroupSampling, skip: Container[int] = ()
    ) -> Iterator[tuple[int, list[Completion]]]:
        # One request per sample: some servers ignore `n`, and each sample has its own seed.
        jobs: SimpleQueue[tuple[Chat, int, Future[Completion]]] = SimpleQueue()
        indices = [index for index in range(len(chats)) if index not in skip]
        pending = [(index, [Future[Completion]() for _ in range(sampling.n)]) for index in indices]
        for index, futures in pending:
            for sample, future in enumerate(futures):
                jobs.put((chats[index], sample, future))
        stop = threading.Event()

        def process_jobs() -> None:
            while not stop.is_set():
                try:
                    chat, sample, future = jobs.get_nowait()
                except Empty:
                    return
                try:
                    future.set_result(
                        self._request_with_retries(partial(self._post, client, chat, sampling, sample), stop)
                    )
                except Exception as error:
                    future.set_exception(error)

        with self._create_client() as client:
            # Daemon threads, not an executor: an interrupt must not wait for a slow server.
            for _ in range(min(self._concurrency, jobs.qsize())):
                threading.Thread(target=process_jobs, daemon=True).start()
            try:
                for index, futures in pending:
                    yield index, [future.result() for future in futures]
            finally:
                stop.set()

    def _create_client(self) -> httpx.Client:
        return httpx.Client(
            headers={"Authorization": f"Bearer {self._api_key}"} if self._api_key else {},
            timeout=httpx.Timeout(self._timeout, connect=min(10.0, self._timeout)),
            limits=httpx.Limits(max_connections=self._concurrency),
        )

    def _post(self, client: httpx.Client, chat: Chat, sampling: GroupSampling, sample: int) -> httpx.Response:
        """Send the request, adapting its format after each rejection. Store the format that succeeds."""
        initial_format = request_format = self._format
        while True:
            request = request_format.build_request(self._model, chat, sampling, sampling.derive_seed(chat, sample))
            response = client.post(f"{self._base_url}/chat/completions", json=request)
            if response.status_code == 200 and request_format is not initial_format:
                self._format = request_format
            is_rejected = response.status_code in _INVALID_REQUEST_STATUSES
            if not is_rejected or not (adapted_format := request_format.adapt_to_rejection(response.text)):
                return response
            request_format = adapted_format

    def _request_with_retries(self, post: Callable[[], httpx.Response], stop: threading.Event) -> Completion:
        """Call ``post`` until it gives a completion. Raise after the last attempt, or if ``stop`` ends a wait."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_TransientError),
            stop=tenacity.stop_after_attempt(self._attempts),
            wait=self._compute_wait_seconds,
            sleep=tenacity.sleep_using_event(stop),
        )
        last_error = None
        with suppress(tenacity.RetryError):
            for attempt in retrying:
                if last_error and stop.is_set():
                    break
                with attempt:
                    return self._request_once(post)
                last_error = _get_error(attempt.retry_state)
        raise JacrlError(
            f"{self._base_url}: no answer in {self._attempts} attempts ({last_error}); "
            "check the server, then run the same command again"
        )

    def _compute_wait_seconds(self, state: tenacity.RetryCallState) -> float:
        """Return the jittered exponential backoff or ``Retry-After``, whichever is longer, up to the maximum."""
        error = _get_error(state)
        retry_after_seconds = error.retry_after_seconds if isinstance(error, _TransientError) else 0.0
        backoff_seconds = tenacity.wait_exponential(self._backoff)(state) * random.SystemRandom().uniform(0.5, 1)
        return min(max(retry_after_seconds, backoff_seconds), _MAX_WAIT_SECONDS)

    def _request_once(self, post: Callable[[], httpx.Response]) -> Completion:
        try:
            return self._parse_response(post())
        except httpx.RequestError as error:
            raise _TransientError(f"{type(error).__name__}: {error}") from None

    def _parse_response(self, response: httpx.Response) -> Completion:
        status = response.status_code
        text = response.text.replace(self._api_key, "[key]") if self._api_key else response.text
        cause = f"HTTP {status} {' '.join(text[:300].split())}".strip()
        if status in _RETRYABLE_STATUSES or status >= 500:
            retry_after = response.headers.get("Retry-After", "")
            raise _TransientError(cause, float(retry_after) if retry_after.isdecimal() else 0.0)
        if status != 200:
            raise JacrlError(
                f"{self._base_url}: {cause}; {_HINT_BY_STATUS.get(status, 'check the URL, model and token limit')}"
            )
        try:
            return parse_completion(response.json())
        except ValueError as error:
            raise _TransientError(f"no text answer ({error}): {cause}") from None


def _get_error(state: tenacity.RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def _parse_base_url(text: str) -> str:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL as error:
        raise JacrlError(f"the endpoint is not a URL ({error}); give one like http://HOST:PORT/v1") from None
    if url.userinfo or url.query or url.fragment:
        raise JacrlError(
            "the endpoint's URL is saved with the results, so it must have no credentials, query or fragment; "
            f"put any key in {KEY_VARIABLE}"
        )
    if url.scheme not in ("http", "https") or not url.host:
        raise JacrlError(f"{text}: not an http or https URL; give one like http://HOST:PORT/v1")
    return str(url).rstrip("/").removesuffix("/chat/completions")
