import pytest

from puzzlemill.config.loading import load_config
from puzzlemill.contract.errors import InputError


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "config.yaml").write_text(text)
        return load_config(tmp_path / "config.yaml")

    return load


def test_a_config_replaces_the_default_but_borrows_its_dictionaries(load, tmp_path):
    config = load("letterboxed: {mine: {puzzles: a.txt, dictionary: wordfreq_english}}")
    assert (list(config.dictionaries), config.wordle) == (["wordfreq_english"], {})
    assert config.letterboxed["mine"].puzzles == [tmp_path / "a.txt"]
    assert config.artifacts == tmp_path / "artifacts"


def test_the_cache_takes_a_folder_of_its_own(load, tmp_path):
    assert load("work: data").work_folder == tmp_path / "data/.puzzlemill/artifacts"


def test_words_stay_words(load):
    config = load(
        "dictionaries: {d: {language: no, sources: [[yes, off]]}}\n"
        "wordle: {2024: {simulate: {greedy: [FALSE]}}}"
    )
    assert (config.dictionaries["d"].language, config.dictionaries["d"].sources[0].words) == (
        "no",
        ["yes", "off"],
    )
    assert config.wordle["2024"].simulate.greedy.also == ["FALSE"]


def test_null_in_a_list_is_a_word(load):
    dictionary = load("dictionaries: {d: {sources: [[null]], block: [null], allow: null}}").dictionaries["d"]
    assert (dictionary.sources[0].words, dictionary.block.words, dictionary.allow) == (
        ["null"],
        ["null"],
        None,
    )


def test_merge_keys_may_be_chained(load):
    config = load(
        "wordle:\n"
        "  a: &a {mode: hard, length: 4, depth: &depth {<<: {steps: 2}, steps: 3}}\n"
        "  b: &b {<<: *a, length: 6}\n"
        "  c: {<<: *b, mode: strict, depth: {<<: *depth}}\n"
    )
    last = config.wordle["c"]
    assert (last.mode, last.length, last.depth.steps) == ("strict", 6, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wordel: {}", "unknown key 'wordel'; the nearest valid key is 'wordle'"),
        (
            "wordle: {g: {depth: {opener: 5}}}",
            "wordle.g.depth: unknown key 'opener'; the nearest valid key is 'openers'",
        ),
        ("wordle: {g: {simulate: {greedy: {top: 3, alsoo: []}}}}", "the nearest valid key is 'also'"),
        (
            "wordle: {g: {guesses: englsh}}",
            "wordle.g.guesses: no dictionary is named 'englsh'; the nearest is 'english'",
        ),
        ("wordle: {g: {length: 12}}", "wordle.g.length: .* 11"),
        ("wordle: {g: {mode: easy}}", "wordle.g.mode: .*'strict', not 'easy'"),
        ("wordle: {g: {simulate: {greedy: salet}}}", r"\[salet\]"),
        ("wordle: {g: {past_answers: {file: a, before: 5}}}", "wordle.g.past_answers.before"),
        ("wordle: {../x: {}}", "'../x' cannot be a name"),
        ("wordle: {a: {}, A: {}}", "differ only in case"),
        ("wordle: {}\nwordle: {}", "line 2: the key 'wordle' appears twice"),
        ("wordle:\n\tg: {}", "line 2"),
        ("- a", "expected keys and values"),
        ("letterboxed: {a: {puzzles: .}}", "overlaps the results"),
        ("{artifacts: ., letterboxed: {a: {puzzles: letterboxed/a}}}", "overlaps the results"),
        ("dictionaries: {d: {sources: [{file: artifacts/dictionaries/d.parquet}]}}", "overlaps the results"),
        ("dictionaries: {d: {sources: [a.txt]}}", "such as {file: …}"),
        ("dictionaries: {d: {sources: [[a]], language: french}}", "give a code such as fr"),
        ("dictionaries: {d: {sources: [{file: a, encoding: klingon}]}}", "no encoding is named 'klingon'"),
        ("dictionaries: {d: {sources: [{file: a, pattern: '(a'}]}}", "not a regular expression"),
        ("wordle: {g: {depth: off}}", "or null for none"),
        ("wordle: {g: {hard: true}}", "of preset, guesses, answers, length, mode"),
        ("work: artifacts/work", "outside the artifacts"),
        ("dictionaries: {d: {sources: [{url: 'https://example.invalid/a'}]}}", "url and sha256 go together"),
    ],
)
def test_mistakes_are_named(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_the_preset_proves_openers_unless_it_has_other_words(load):
    own, other = (
        load(f"wordle: {{g: {{preset: nyt{keys}}}}}").wordle["g"] for keys in ("", ", answers: english")
    )
    assert ("adieu" in own.simulate.optimal.also, other.simulate.optimal) == (True, None)
