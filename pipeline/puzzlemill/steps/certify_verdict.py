import math

from puzzlemill.checker.claims import CertificateError
from puzzlemill.contract.diagnostics import log_warning
from puzzlemill.steps.game_words import todays_game
from puzzlemill.steps.step import Input, Inputs, Output, Step
from puzzlemill.wordle.certificates.checking import load_certificate, save_certificate, verify_certificate
from puzzlemill.wordle.certificates.schemas import CERTIFICATE
from puzzlemill.wordle.certificates.writer import write_certificate
from puzzlemill.wordle.game import lay_out
from puzzlemill.wordle.openers.rankings import rank_proof, rank_simulations
from puzzlemill.wordle.openers.recommendation import recommend
from puzzlemill.wordle.rules import Mode
from puzzlemill.wordle.schemas import OPENERS_GREEDY, PROOF, SIMULATIONS
from puzzlemill.wordle.strategies.consistency import compute_tolerance
from puzzlemill.wordle.strategies.errors import ConsistencyError
from puzzlemill.wordle.strategies.least_guesses import Searcher
from puzzlemill.wordle.strategies.simulation import tree_frame


class CertifyVerdict(Step):
    words: Input
    answers: Input
    entropy: Input
    played: Inputs
    proof: Inputs = ()
    certificate: Output
    mode: Mode
    max_guesses: int
    memo_mb: int = 64

    def run(self) -> None:
        game = todays_game(self.words, self.answers, self.mode, self.max_guesses)
        simulations = rank_simulations(SIMULATIONS.read(*self.played))
        proof = rank_proof(PROOF.read(*self.proof), len(game.answers), 1)
        verdict = recommend(simulations, proof, len(game.guesses), True).row(0, named=True)
        opener = verdict["opener"]
        if verdict["strategy"] != "optimal":
            problem = f"the verdict is {verdict['strategy']} play from {opener!r}, which cannot be certified"
            log_warning("verdict-not-certified", f"{problem}; add that opener to simulate.optimal")
            CERTIFICATE.write(None, self.certificate, self.metadata)
            return
        layout = lay_out(game, OPENERS_GREEDY.read(self.entropy)["word"].to_list())
        trees = Searcher(layout, None, self.threads, self.memo_mb).trees([opener], may_exceed_limit=True)
        (tree,) = (tree_frame(layout, tree, "optimal", opener) for tree in trees if tree)
        opening = [] if verdict["proven_best"] else opener.split()
        try:
            written = write_certificate(layout, tree, opening, self.memo_mb, self.progress)
            save_certificate(*written, self.certificate, self.metadata)
            conclusion = verify_certificate(
                *load_certificate(self.certificate), game, self.threads, self.progress
            )
        except CertificateError as error:
            raise ConsistencyError(f"the verdict for {opener!r} has no valid certificate: {error}") from error
        certified, claimed = conclusion.cost / layout.units, verdict["expected_guesses"]
        if not math.isclose(certified, claimed, abs_tol=compute_tolerance(game)):
            raise ConsistencyError(f"the verdict claims {claimed} guesses, and its certificate {certified}")
