import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jacrl import JacrlError
from jacrl.library import Hit, Leaf, load_library, semantic
from jacrl.library.calibration import calibrate_gate, exclude_queries, measure_gate, rank_queries
from jacrl.library.datafiles import Queries, read_aliases, read_queries
from jacrl.library.gate import Gate
from jacrl.library.index import Library
from jacrl.library.lexical import LexicalScorer
from jacrl.library.variants import get_api_name

both_languages = pytest.mark.parametrize("language", ["jac", "node"])
LEAVES = [Leaf("kettle.boil", "boil()", "Heats the water."), Leaf("door.lock", "lock()", "Turns the key.")]


def make_hits(*scores):
    return [Hit(Leaf(f"leaf{index}", "", ""), score) for index, score in enumerate(scores)]


@pytest.mark.parametrize(
    ("query", "expected_name"),
    [
        ("recursive mkdir", "fs/promises.mkdir"),
        ("delete a directory recursively", "fs/promises.rm"),
        ("delete a directory recursively and synchronously", "fs.rmSync"),
        ("delete a directory recursively, with a callback", "fs.rm"),
        ("how do I call fs.rm?", "fs.rm"),
        ("randomUUID", "crypto.randomUUID"),
        ("checkPrime", "crypto.checkPrimeSync"),
        ("get unique values", "idiom.unique"),
    ],
)
def test_relevant_leaf_ranks_first_in_the_requested_variant(node_library, query, expected_name):
    hits = node_library.search(query)
    assert hits[0].name == expected_name
    assert len({get_api_name(hit.name) for hit in hits}) == len(hits)


def test_json_is_not_returned_for_recursive_mkdir(node_library):
    assert not any("json" in hit.name.lower() for hit in node_library.search("recursive mkdir"))


@both_languages
@pytest.mark.parametrize("query", ["", " \n", "the of and", "bake a sourdough loaf", "🙂\ud800\x00"])
def test_empty_or_unrelated_query_returns_no_hits(library, query):
    assert library.search(query) == []


@both_languages
def test_the_shipped_gate_is_as_good_on_dev_as_a_fresh_calibration(library, language):
    dev = read_queries(language, "dev")
    rankings = rank_queries(library, dev)
    shipped, recalibrated = (
        measure_gate(library.gate, rankings, dev),
        measure_gate(calibrate_gate(rankings, dev), rankings, dev),
    )
    assert shipped.recall >= 0.85 and shipped.silence >= 0.9
    assert shipped.recall + shipped.silence >= recalibrated.recall + recalibrated.silence - 0.05


@both_languages
def test_aliases_and_labels_name_existing_leaves_and_no_test_query_has_leaked(library, language):
    dev, test = read_queries(language, "dev"), read_queries(language, "test")
    labels = {get_api_name(name) for queries in (dev, test) for names in queries.related.values() for name in names}
    assert labels <= set(map(get_api_name, library.leaves))
    assert library.unused_aliases == []
    seen = [*dev.related, *dev.unrelated, *(alias for group in read_aliases(language).values() for alias in group)]
    # Compare counts, so that a failure prints no test query.
    total, unseen = (len(queries.related) + len(queries.unrelated) for queries in (test, exclude_queries(test, seen)))
    assert total == unseen


def test_exclude_queries_ignores_case_and_punctuation():
    queries = Queries(format_version=1, related={"Copy a file.": ["a"], "copy files": ["a"]}, unrelated=["hi!", "bye"])
    unseen = exclude_queries(queries, ["copy a file", "Hi"])
    assert (unseen.related, unseen.unrelated) == ({"copy files": ["a"]}, ["bye"])


def test_rare_term_outweighs_common_terms():
    common = [[f"get the values of a {thing}, and get more values"] for thing in ("map", "header", "form", "url")]
    assert LexicalScorer([*common, ["unique items"]]).compute_similarities("get unique values").argmax() == 4


def test_gate_applies_floor_and_cliff():
    gate = Gate(floor=0.4, cliff=0.75)
    assert [hit.score for hit in gate.admit(make_hits(0.8, 0.65, 0.55))] == [0.8, 0.65]
    assert [hit.score for hit in gate.admit(make_hits(0.45, 0.4, 0.39))] == [0.45, 0.4]
    assert gate.admit(make_hits(0.39, 0.38)) == gate.admit([]) == []


@given(st.lists(st.floats(0, 1)), st.floats(0, 1), st.floats(0, 1))
def test_the_gate_admits_a_prefix_that_is_empty_only_below_the_floor(scores, floor, cliff):
    ranked = make_hits(*sorted(scores, reverse=True))
    admitted = Gate(floor, cliff).admit(ranked)
    assert admitted == ranked[: len(admitted)]
    assert bool(admitted) == any(score >= floor for score in scores)


@given(st.text(max_size=80))
def test_scores_are_sorted_and_between_0_and_1_for_any_text(jac_library, query):
    scores = [hit.score for hit in jac_library.rank(query)]
    assert scores == sorted(scores, reverse=True) and all(0 <= score <= 1 for score in scores)


def test_calibration_puts_the_floor_just_above_the_unrelated_hits():
    queries = Queries(format_version=1, related={"a": ["leaf0"], "b": ["leaf1"]}, unrelated=["c"])
    rankings = {"a": make_hits(0.9), "b": make_hits(0.7, 0.6), "c": make_hits(0.39)}
    assert calibrate_gate(rankings, queries) == Gate(floor=0.395, cliff=0.75)
    metrics = measure_gate(Gate(0.3, 0.9), rankings, queries)
    assert (metrics.missed, metrics.noisy, metrics.recall, metrics.silence) == (["b"], ["c"], 0.5, 0.0)


def test_calibration_allows_hits_for_a_few_unrelated_queries():
    rankings = {str(percent): make_hits(percent / 100) for percent in range(1, 101)}
    queries = Queries(format_version=1, related={"a": ["leaf0"]}, unrelated=list(rankings))
    assert calibrate_gate(rankings | {"a": make_hits(0.5)}, queries).floor == 0.935


def test_query_near_the_library_centroid_scores_higher_for_the_same_api(empty_cache):
    def score_first_api(*other_phrases):
        scorer = semantic.SemanticScorer([["boil water"], *([phrase] for phrase in other_phrases)], "test")
        return scorer.compute_similarities("make tea")[0]

    assert score_first_api("brew coffee", "pour a drink") > score_first_api("file a tax return", "sort an array")


@pytest.mark.parametrize("lexical_weight", [0.0, 1.0])
def test_alias_affects_lexical_and_semantic_scores(empty_cache, lexical_weight):
    def get_top_hit(aliases):
        return Library("jac", LEAVES, aliases).rank("keep burglars out", lexical_weight=lexical_weight)[0]

    assert get_top_hit({"kettle.boil": ["keep burglars out"]}).name == "kettle.boil"
    assert get_top_hit({"door.lock": ["keep burglars out"]}).score > 2 * get_top_hit({}).score


def test_only_new_phrases_are_embedded_and_a_corrupt_cache_is_rebuilt(empty_cache, monkeypatch):
    embed_texts, batch_sizes = semantic.embed_texts, []
    monkeypatch.setattr(semantic, "embed_texts", lambda texts: batch_sizes.append(len(texts)) or embed_texts(texts))
    for aliases in ({}, {}, {"door.lock": ["shut it"]}):
        Library("jac", LEAVES, aliases)
    (cache_file,) = empty_cache.iterdir()
    cache_file.write_bytes(cache_file.read_bytes()[:100])
    Library("jac", LEAVES, {})
    assert batch_sizes == [2, 1, 2]


def test_a_vector_does_not_depend_on_its_batch():
    unbatched, batched = (
        semantic.embed_texts(["a cat"])[0],
        semantic.embed_texts(["a much longer sentence about dogs", "a cat"])[1],
    )
    assert np.allclose(unbatched, batched, atol=1e-5) and np.linalg.norm(unbatched) == pytest.approx(1)


def test_edited_alias_file_with_bom_and_crlf_is_used_immediately(tmp_path):
    path = tmp_path / "aliases.yaml"
    for name in ("builtin.jid", "idiom.skip"):
        path.write_bytes(f"\ufeffformat_version: 1\r\n\r\naliases:\r\n  {name}: [frob it]\r\n  typo: [x]\r\n".encode())
        library = load_library("jac", aliases=path)
        assert (library.search("frob it")[0].name, library.unused_aliases) == (name, ["typo"])


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("format_version: 1\naliases:\n  a: [x]\n  a: [y]\n", ":4: .*a is set twice"),
        ("format_version: 1\naliases:\n  a: [x\n", ":3: not valid YAML"),
        ("format_version: 1\naliases:\n  a: x\n", r"aliases\.a: .*list"),
        ("format_version: 2\naliases: {}\n", "format_version"),
        ("", "the file"),
    ],
)
def test_invalid_alias_file_error_names_the_path_and_cause(tmp_path, text, expected_error):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(JacrlError, match=f"mine.yaml.*{expected_error}"):
        load_library("jac", aliases=tmp_path / "mine.yaml")


def test_invalid_arguments_are_rejected(jac_library):
    with pytest.raises(JacrlError, match="no library for 'rust'"):
        load_library("rust")
    with pytest.raises(JacrlError, match="10,001 characters"):
        jac_library.search("x" * 10_001)
    with pytest.raises(JacrlError, match="0 hits"):
        jac_library.search("visit", top=0)
