import polars as pl
import pyarrow.parquet as pq

from puzzlemill.steps.game_words import players_game
from puzzlemill.steps.step import Input, Inputs, Output, Step
from puzzlemill.wordle import schemas
from puzzlemill.wordle.game import Game
from puzzlemill.wordle.openers.loss_probability import compute_loss_probability
from puzzlemill.wordle.openers.rankings import compare, rank_by, rank_guarantees, rank_proof, rank_simulations
from puzzlemill.wordle.openers.recommendation import recommend
from puzzlemill.wordle.rules import Mode
from puzzlemill.wordle.strategies.consistency import check_feasibility, check_ranking, check_trees
from puzzlemill.wordle.strategies.tree_games import games_of
from puzzlemill.words.schemas import read_alphabet
from puzzlemill.words.settings import SpellingSettings


class TabulateGame(Step):
    likelihoods: Input
    forecast: Input
    answers: Input
    entropy: Input
    depth: Inputs = ()
    played: Inputs = ()
    shard_trees: Inputs = ()
    proof: Inputs = ()
    guaranteed: Inputs = ()
    certificate: Inputs = ()
    recommendation: Output
    openers_depth: Output
    simulations: Output
    trees: Output
    tree_texts: Output
    games: Output
    comparison: Output
    best_opener: Output
    guarantees: Output
    keep: int
    keep_guarantees: int
    named: dict[str, list[str]]
    rank_count: int
    mode: Mode
    max_guesses: int
    boards: list[int] | None
    spelling: SpellingSettings

    def run(self) -> None:
        answers = schemas.ANSWERS.read(self.answers).filter(pl.col("weight") > 0)
        depth = rank_by(schemas.OPENERS_DEPTH.read(*self.depth), "depth_entropy")
        simulations = rank_simulations(schemas.SIMULATIONS.read(*self.played))
        guarantees = rank_guarantees(schemas.GUARANTEES.read(*self.guaranteed))
        comparison = compare(schemas.OPENERS_GREEDY.read(self.entropy), depth, simulations)
        proof = rank_proof(schemas.PROOF.read(*self.proof), len(answers), self.rank_count)
        capitals, trees = self.spelling.spelling().upper, self._kept_trees(simulations, guarantees)
        is_all_scored = answers["scored"].all()
        game = players_game(self.likelihoods, self.answers, self.mode, self.max_guesses)
        check_trees(game, answers.filter("scored")["word"].to_list(), trees, simulations, guarantees)
        check_feasibility(simulations, guarantees)
        if is_all_scored:
            check_ranking(game, simulations, proof)
        # `certify_verdict` chose this same verdict, and wrote no rows that the checker has not accepted.
        is_certified = any(pq.read_metadata(str(path)).num_rows for path in self.certificate)
        verdict = recommend(
            simulations, proof, len(comparison), is_all_scored, capitals, bool(self.boards), is_certified
        )
        verdict = self._add_loss_probability(verdict, game)
        for table, frame, path in (
            (schemas.RECOMMENDATION, verdict, self.recommendation),
            (schemas.OPENERS_DEPTH, depth, self.openers_depth),
            (schemas.SIMULATIONS, simulations, self.simulations),
            (schemas.TREES, trees, self.trees),
            (schemas.GAMES, self._play_out(trees, answers.filter("scored")["word"]), self.games),
            (schemas.GUARANTEES, guarantees, self.guarantees),
            (schemas.COMPARISON, comparison, self.comparison),
            (schemas.BEST_OPENER, proof, self.best_opener),
        ):
            table.write(frame, path, self.metadata)

    def _add_loss_probability(self, verdict: pl.DataFrame, game: Game) -> pl.DataFrame:
        tree = schemas.TREES.read(*self.shard_trees).join(verdict, ["strategy", "opener"], "semi")
        probabilities = dict(schemas.FORECAST.read(self.forecast).iter_rows())
        loss_probability = compute_loss_probability(game, tree, probabilities) if len(tree) else None
        return verdict.with_columns(loss_probability=loss_probability)

    def _kept_trees(self, simulations: pl.DataFrame, guarantees: pl.DataFrame) -> pl.DataFrame:
        """Those of each stage's best openers, and of the openers that the config names for it."""
        ranked = simulations["strategy", "opener", "rank"].rows()
        ranked += [("guarantee", word, rank) for rank, word in enumerate(guarantees["opener"], 1)]
        most = {"guarantee": self.keep_guarantees}
        kept = [
            (stage, word)
            for stage, word, rank in ranked
            if rank <= most.get(stage, self.keep) or word in self.named[stage]
        ]
        wanted = pl.DataFrame(kept, {"strategy": pl.String, "opener": pl.String}, orient="row")
        return wanted.join(schemas.TREES.read(*self.shard_trees), wanted.columns, maintain_order="left_right")

    def _play_out(self, trees: pl.DataFrame, scored: pl.Series) -> pl.DataFrame | None:
        """Write each tree as text, and return the games that are scored."""
        alphabet, games = read_alphabet(self.answers), []
        self.tree_texts.mkdir()
        for (strategy, opener), tree in trees.group_by("strategy", "opener", maintain_order=True):
            played = games_of(tree, alphabet).with_columns(strategy=pl.lit(strategy), opener=pl.lit(opener))
            lines = played["guesses"].list.join(",").str.join("\n").item()
            (self.tree_texts / schemas.tree_file(strategy, opener)).write_text(lines + "\n", "utf-8")
            if strategy != "guarantee":
                turns = pl.col("guesses").list.len()
                played = played.filter(pl.col("answer").is_in(scored.implode()))
                games.append(played.with_columns(turns=turns, solved=turns <= self.max_guesses))
        return pl.concat(games) if games else None
