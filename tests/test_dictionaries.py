import hashlib
import math
import re
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from importlib.resources import files
from pathlib import Path

import polars as pl
import pytest
import wordfreq

from puzzlemill.contract.errors import InputError
from puzzlemill.wordle.answers.settings import Weights
from puzzlemill.wordle.answers.weights import base_weights, likeliest
from puzzlemill.words.credits import list_credits
from puzzlemill.words.dictionary import build_dictionary
from puzzlemill.words.frequency import Frequencies
from puzzlemill.words.inflection import are_inflected
from puzzlemill.words.settings import DictionarySettings
from puzzlemill.words.sources.hunspell import Hunspell
from puzzlemill.words.spelling import Spelling
from tests import obvious


def build(*sources, **settings):
    return build_dictionary(DictionarySettings(sources=list(sources), **settings))


def test_union_intersection_allow_and_block():
    sources = {"words": ["the", "cat"], "name": "a"}, {"words": ["cat", "xqzzy"], "name": "b"}
    frame = build(*sources, allow=["Dog"], block=["the"]).frame
    assert frame["word", "sources"].rows() == [("cat", ["a", "b"]), ("dog", ["allow"]), ("xqzzy", ["b"])]
    assert frame["zipf"].to_list() == pytest.approx(
        [wordfreq.zipf_frequency(w, "en") for w in frame["word"]], abs=0.011
    )
    assert frame["confidence"][1] == 1
    assert build(*sources, combine="all").frame["word"].to_list() == ["cat"]


def test_spellings_that_fold_together_add_their_frequencies():
    known = wordfreq.get_frequency_dict("fr")
    expected = math.log10(sum(known[word] for word in ("cote", "côte", "côté", "coté"))) + 9
    assert build(["côté"], language="fr").frame["word", "zipf"].row(0) == (
        "cote",
        pytest.approx(expected, abs=0.002),
    )


def test_words_that_only_end_like_plurals_and_past_tenses():
    plain = ["alias", "atlas", "shred", "embed", "biped", "naked", "focus", "speed", "seed", "lens", "series"]
    inflected = ["pleas", "baked", "tried", "freed", "menus", "wives", "zymes", "aahed", "pants", "panicked"]
    frame = build(plain + inflected).frame
    assert frame.filter("inflected")["word"].to_list() == sorted(inflected)


@pytest.mark.parametrize(
    ("language", "word"),
    [("sr", "школа"), ("de", "straße"), ("fa", "کِتاب"), ("el", "λόγος"), ("tr", "İnsan")],
)
def test_words_are_looked_up_as_wordfreq_does(language, word):
    spelling = Spelling(language, accents="keep")
    zipf = Frequencies(spelling).zipfs(pl.Series([spelling.normalise(word)])).item()
    assert 4 < zipf == pytest.approx(wordfreq.zipf_frequency(word, language), abs=0.011)


def test_swedish_hunspell_has_no_parts_of_compounds_and_has_its_credit(tmp_path):
    whole = Path(str(files("spylls.hunspell") / "data/sv/sv_SE.dic"))
    stems = re.findall(r"^(?:flicka|vidja|kvinno)/.*\n", whole.read_text("utf-8"), re.MULTILINE)
    (tmp_path / "some.dic").write_text("".join(stems), "utf-8")
    forms = set(Hunspell(tmp_path / "some.dic", whole.with_suffix(".aff")).forms())
    assert {"flicka", "flickor", "vidja", "vidjan"} <= forms
    assert not {"vidje", "kvinno"} & forms
    credits = " ".join(list_credits(DictionarySettings(language="sv", sources=[{"packaged": "hunspell"}])))
    assert "Göran Andersson" in credits
    assert "Lebedev" not in credits


def test_wordfreq_source_is_strictly_above_its_threshold():
    threshold = wordfreq.zipf_frequency("that", "en")
    expected = [w for w in wordfreq.top_n_list("en", 50) if wordfreq.zipf_frequency(w, "en") > threshold]
    assert build({"wordfreq": {"top": 50, "min_zipf": threshold}}).frame["word"].to_list() == sorted(expected)


def test_a_language_that_wordfreq_lacks():
    assert build(["etxea"], language="eu").frame["zipf"].item() == 0
    with pytest.raises(InputError, match="wordfreq has no list"):
        build("wordfreq", language="eu")


def test_absent_optional_list_gives_a_notice(tmp_path):
    assert "absent" in build(["cat"], {"file": tmp_path / "none", "optional": True}).notices[0]


def test_url_is_downloaded_once_and_checked(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEMILL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "list.txt").write_bytes(content := b"crane\nslate\n")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        source = {
            "url": f"http://127.0.0.1:{server.server_port}/list.txt",
            "sha256": hashlib.sha256(content).hexdigest(),
        }
        with pytest.raises(InputError, match="sha256"):
            build(source | {"sha256": "0" * 64})
        assert build(source).frame["word"].to_list() == ["crane", "slate"]
        server.shutdown()
    assert build(source).frame["word"].to_list() == ["crane", "slate"]


def test_weights():
    words = pl.DataFrame(
        {"zipf": [6.0, 4, 2.2, 0, 6], "count": [8, 4, 2, None, 0], "inflected": [False] * 4 + [True]}
    )
    listed, unlisted = (
        base_weights(words, Weights(), every_guess, "en").to_list() for every_guess in (False, True)
    )
    assert listed == pytest.approx([1, 1, 0.5, 0, 1], abs=0.001)
    assert listed[3] >= Weights().floor
    assert unlisted[4] == pytest.approx(0.01, abs=0.001)
    assert base_weights(words, Weights(kind="counts"), True, "en").to_list() == [8, 4, 2, 2, 2]


def test_the_commonest_words_are_not_the_first_in_the_alphabet():
    words = pl.DataFrame({"word": ["akvo", "kato", "suno"], "zipf": 0.0, "count": None})
    with pytest.raises(InputError, match="no frequencies or counts"):
        likeliest(words, 2, "frequency")
    counted = words.with_columns(count=pl.Series([1, 5, 3]))
    assert likeliest(counted, 2, "frequency")["word"].to_list() == ["kato", "suno"]


def test_inflected_words_are_those_of_the_plain_rules():
    words = sorted(word for word in wordfreq.top_n_list("en", 30_000) if word.isascii() and word.isalpha())
    uses = wordfreq.get_frequency_dict("en")

    def zipf(word):
        return round(math.log10(uses[word]) + 9, 2) if word in uses else 0.0

    found = are_inflected(pl.Series(words), lambda words: pl.Series(map(zipf, words)))
    assert found.to_list() == [obvious.is_inflected(word, zipf) for word in words]
    assert 5000 < found.sum() < 15_000
